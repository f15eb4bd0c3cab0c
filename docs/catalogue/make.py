"""Writes docs/catalogue.md and its pictures: `python docs/catalogue/make.py`."""

import tomllib
from pathlib import Path

from dashpot.documents.picture import save_png
from dashpot.documents.scene import Scene
from dashpot.documents.terminal import inline_text, to_text
from dashpot.documents.tree import Equations, Figure, Paragraph
from dashpot.problems import catalog, starters
from dashpot.problems.loading import load_problem

HERE = Path(__file__).parent
OPENING = """\
# Catalogue of built-in problems

Name a problem in an assignment by its id, as in `use = "hanging-masses"`. Each student gets other
numbers than those shown here.

```sh
dashpot list motor                  # search the problems
dashpot preview hanging-masses      # a handout and a worked key
dashpot new --from hanging-masses   # a copy to change
```

[The ready-made courses](course.md) set most of them. If a file beside your assignment has the
name of a problem that was added after the first release, your own file is used.
`python docs/catalogue/make.py` writes this page.
"""


def uses() -> dict[str, list[str]]:
    """For each problem, a sentence on where each course sets it."""
    found: dict[str, list[str]] = {}
    for course in starters.courses():
        labels: dict[str, list[str]] = {}
        for name, text in starters.course(course).items():
            kind, number, *words = name.removesuffix(".toml").split("-")
            label = f"week {int(number)}" if kind == "week" else f"the {' '.join(words)}"
            for id in {problem["use"] for problem in tomllib.loads(text)["problem"]}:
                labels.setdefault(id, []).append(label)
        for id, places in labels.items():
            *others, last = sorted(places, key=lambda label: label.startswith("the"))
            where = f"{', '.join(others)} and {last}" if others else last
            found.setdefault(id, []).append(f"The course `{course}` sets it in {where}.")
    return found


def entry(problem: catalog.Listed, set_in: list[str]) -> str:
    variant = load_problem(problem.id).nominal({})
    shown = [*variant.statement, *(block for each in variant.sections for block in each.intro)]
    shown += [block for part in variant.parts for block in part.prompt]
    figures = (block.pictures[0] for block in shown if isinstance(block, Figure))
    scene = next((each for each in figures if isinstance(each, Scene)), None)
    first, *others = variant.statement
    lines = [f"### {problem.title}", inline_text(first.text) if type(first) is Paragraph else ""]
    if equations := [block for block in others[:2] if isinstance(block, Equations)]:
        lines.append(f"```\n{to_text(equations)}\n```")
    if scene:
        save_png(scene, HERE / f"{problem.id}.png", ppi=90)
        lines.append(f"![{scene.alt}](catalogue/{problem.id}.png)")
    facts = [f"**`{problem.id}`** asks for {', '.join(f'`{name}`' for name in problem.parts)}."]
    facts += set_in
    if problem.id.startswith("random-"):
        facts.append("Each student gets [another system](random-systems.md).")
    elif (HERE.parent / f"problems/{problem.id}.md").exists():
        facts.append(f"It has [notes and options](problems/{problem.id}.md).")
    return "\n\n".join(filter(None, [*lines, " ".join(facts)])) + "\n"


def main() -> None:
    for picture in HERE.glob("*.png"):
        picture.unlink()
    topics, set_in = catalog.by_topic(catalog.built_in()), uses()
    links = (f"[{topic}](#{topic.lower().replace(' ', '-')})" for topic in topics)
    parts = [OPENING, " · ".join(links) + "\n"]
    for topic, problems in topics.items():
        parts += [f"## {topic}\n", *(entry(each, set_in.get(each.id, [])) for each in problems)]
    (HERE.parent / "catalogue.md").write_text("\n".join(parts), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
