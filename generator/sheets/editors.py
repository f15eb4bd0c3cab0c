"""A problem on a web page: its HTML, and the data and scripts of its parts' editors."""

import re
from collections.abc import Iterable
from html import escape

from dashpot.documents import templating
from dashpot.documents.html import inline_html, to_html
from dashpot.documents.html.scripts import script_data
from dashpot.documents.subset.symbols import COMMANDS
from dashpot.documents.terminal import inline_text
from dashpot.documents.tree import AnswerBox, Callout, Inline, Paragraph
from dashpot.generator.assignment.file import Assignment
from dashpot.generator.papers.drafting import AssignedPart, AssignedProblem
from dashpot.generator.papers.handout import hint_callout, opening
from dashpot.generator.papers.outline import questions
from dashpot.grader.judge import public_spec
from dashpot.grader.kinds.forces.bodies import ForcesDetails
from dashpot.grader.kinds.kind import key_reading
from dashpot.grader.kinds.quantity import QuantityDetails
from dashpot.grader.kinds.state_space import StateSpaceDetails
from dashpot.grader.kinds.table import has_members, kind_of
from dashpot.grader.kinds.values import members_of
from dashpot.notation import browser
from dashpot.notation.quantities import as_quantity
from dashpot.notation.spelling import passage_of
from dashpot.notation.units import conversion
from dashpot.problems.variant import Blocks, Part

# They define `showPart`, which practice uses too.
EDITORS = (
    *("page", "typeset", "reading", "checks", "views", "fields", "grid", "model", "forces"),
    *("bode_picture", "bode", "part"),
)
GRID = "One entry in each cell. An empty cell is 0."
# As in "such as 1.234 m/s" and "like h1 = 1.25 m; zeta = 0.25".
EXAMPLE = re.compile(r"(?:([\w']+) = |such as )(-?[\d.]+ ([^;]+))(?=;|$)")
ON_PAPER = Callout("note", "", (Paragraph("Answer this part on paper."),))


def problem_html(assignment: Assignment, problem: AssignedProblem) -> str:
    """A problem, with a place for the editor of each part that is typed."""

    def after_prompt(each: AssignedPart) -> Blocks:
        hint = hint_callout(each) if assignment.shows_hints else ()
        box = ON_PAPER if each.manual else AnswerBox(each.label, caption=each.part.entry.how)
        return (*hint, box)

    blocks = [*opening(problem, narrow=True), *questions(problem, after_prompt)]
    captions = {each.label: _box_caption(each.part) for each in problem.parts}
    return to_html(blocks, lambda box: _answer_place(box, captions[box.field]))


def _answer_place(box: AnswerBox, in_boxes: Inline) -> str:
    label = escape(box.field)
    captions = f'<span class="for-text">{inline_html(box.caption)}</span>'
    captions += f'<span class="for-boxes" hidden>{inline_html(in_boxes)}</span>'
    how = f'<div class="how" id="how-{label}">{captions}</div>'
    return f'<div class="part" id="part-{label}" role="group" aria-label="Part {label}">{how}</div>'


def part_data(each: AssignedPart) -> dict[str, object]:
    """A part's data for the page's script. It has what parsing needs, but not the answer."""
    entry = each.part.entry
    return {
        "label": each.label,
        "name": each.part.name,
        "kind": each.part.key.kind,
        "lines": entry.lines,
        "names": entry.names,
        "bodies": list(entry.bodies.items()),
        "angles": dict(entry.angles),
        "choices": entry.choices,
        "states": _listed_states(each.part),
        "frames": _frames(each.part),
        "units": _shown_units(each.part),
        "form": public_spec(each.part.key),
    }


def _listed_states(part: Part) -> int:
    """How many states the question lists. It is 0 where the student chooses them."""
    if part.key.kind != "state_space" or not StateSpaceDetails.of(part.key).fixed_states:
        return 0
    return len(key_reading(part.key, kind_of(part.key)).value.states)


def _box_caption(part: Part) -> Inline:
    """The line above a part's grids, blanks or choices. Arrows have a prompt of their own."""
    entry, kind = part.entry, part.key.kind
    if entry.choices:
        return "Tick what you choose."
    if kind == "matrix":
        return GRID
    if kind == "state_space":
        lists = entry.names[:1] != ("A",)
        return "List your states, and the grids will follow their number. " * lists + GRID
    if kind == "blocks":
        return "Type each gain, and choose each sign."
    if entry.in_boxes or not entry.names:
        return entry.in_boxes
    members = (public_spec(part.key) or {}).get("members", {}).values()
    units = ", with its unit if it has one" * any(each.get("needs_unit") for each in members)
    return f"One value in {'each' if len(entry.names) > 1 else 'the'} box{units}."


def _shown_units(part: Part) -> dict[str, str]:
    """By a value's name, or "" for a lone quantity: the unit that the caption's example has."""
    keys = members_of(part.key) if has_members(part.key) else {"": part.key}
    named = {name.replace("_", ""): name for name in keys}
    units = {}
    for typed, example, unit in EXAMPLE.findall(inline_text(part.entry.how)):
        name = named.get(typed.replace("_", ""))
        if name is None or keys[name].kind != "quantity":
            continue
        details = QuantityDetails.of(keys[name])
        shown, wanted = (as_quantity(passage_of(x), "", ()) for x in (example, keys[name].text))
        has_one_kind = details.gain_unit is None and not details.any_unit and unit != "dB"
        if has_one_kind and shown and wanted and conversion(shown.unit, wanted.unit):
            units[name] = unit
    return units


def _frames(part: Part) -> dict[str, dict[str, object]]:
    """By body: its other names, and what decides the directions that the grader can read."""
    bodies = ForcesDetails.of(part.key).bodies if part.entry.bodies else ()
    return {
        body.name: {
            "aliases": [*body.aliases, *body.moves],
            "moves": list(body.moves.values()),
            "axes": list({**body.axes, **body.moves}),
            "toward": list(body.toward),
            "slope": bool(body.slope),
            "rises": bool(body.rises),
        }
        for body in bodies
    }


def page_script(own: str) -> str:
    """The reader, and then the editors in one scope with a page's own script."""
    symbols = {name[1:]: (atom.text, atom.role) for name, atom in COMMANDS.items()}
    code = f"{joined_scripts('sheet', EDITORS)}\n{own}"
    page = f'(() => {{\n"use strict";\nconst SYMBOLS = {script_data(symbols)};\n{code}}})();'
    return browser.script() + page


def joined_scripts(folder: str, names: Iterable[str]) -> str:
    return "\n".join(templating.asset(folder, f"{name}.js") for name in names)
