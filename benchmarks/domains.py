"""What a paper costs in each domain, beside mechanical ones: `python -m benchmarks.domains`.

Every row is the CPU time of `dashpot generate` for a handout and its key, less start-up and the
first paper. The rows take turns, so that a busy machine slows them alike.
"""

import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pikepdf

from benchmarks.usage import DASHPOT, usage_of
from dashpot.problems.catalog import CIRCUIT_PARTS, LUMP_PARTS
from dashpot.problems.loading import load_problem

PAPERS = 30  # of a random structure; a fixed one is quicker, and has three times as many
ROUNDS = 2
FAMILIES = {  # a mechanical one has the same parts as the family that it names
    "two blocks, as the circuit": ("random-translational", {"bodies": 2, "parts": CIRCUIT_PARTS}),
    "three blocks, as the circuit": ("random-translational", {"parts": CIRCUIT_PARTS}),
    "circuit": ("random-circuit", {}),
    "three blocks, as heat and tanks": ("random-translational", {"parts": LUMP_PARTS}),
    "heat": ("random-thermal", {}),
    "tanks": ("random-tanks", {}),
}


def inline(value):
    """A value as TOML. No text in these tables has a colon."""
    return json.dumps(value).replace('": ', '" = ')


def assignment(folder, family, options, is_random):
    """An assignment of the family, or of its textbook instance as a problem file."""
    problem = {"use": family, "options": options, "points": 10}
    if not is_random:
        tables = load_problem(family, options).textbook.items()
        (folder / "fixed.toml").write_text("\n".join(f"{k} = {inline(v)}" for k, v in tables))
        problem = {"use": "fixed.toml", "points": 10}
    file = folder / "assignment.toml"
    file.write_text(f'title = "Cost"\nseed = "a benchmark"\nproblem = [{inline(problem)}]')
    return file


def cost(family, options, is_random, papers):
    """Seconds of CPU time for each paper, and its mean number of pages."""
    with TemporaryDirectory() as name:
        folder = Path(name)
        generate = (*DASHPOT, "generate", assignment(folder, family, options, is_random))
        *ones, many = (
            usage_of(*generate, "-o", folder / run, "--count", count, "--jobs", 1).cpu
            for run, count in (("first", 1), ("second", 1), ("class", 1 + papers))
        )
        pages = 0
        for path in (folder / "class").rglob("*.pdf"):
            with pikepdf.open(path) as pdf:
                pages += len(pdf.pages)
        return (many - min(ones)) / papers, pages / (1 + papers)


def main(papers):
    print("| system | structure | pages | CPU time for a paper | for a page |")
    for is_random, count in ((False, 3 * papers), (True, papers)):
        rounds = [
            [cost(family, options, is_random, count) for family, options in FAMILIES.values()]
            for _ in range(ROUNDS)
        ]
        for name, (seconds, pages) in zip(FAMILIES, map(min, *rounds), strict=True):
            times = f"{seconds * 1000:.0f} ms | {seconds / pages * 1000:.0f} ms"
            structure = "random" if is_random else "fixed"
            print(f"| {name} | {structure} | {pages:.1f} | {times} |", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else PAPERS)
