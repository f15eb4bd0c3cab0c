"""The answer sheet as one HTML file, which works offline and holds no key."""

from html import escape

from dashpot.documents import templating
from dashpot.documents.html import STYLE, inline_html, to_html
from dashpot.documents.html.scripts import script_data
from dashpot.documents.subset.symbols import COMMANDS
from dashpot.documents.tree import AnswerBox, Callout, Paragraph
from dashpot.generator.assignment.file import Assignment
from dashpot.generator.papers.drafting import AssignedPart, AssignedProblem, Draft
from dashpot.generator.papers.handout import TYPING_GUIDE, hint_callout, instructions, opening
from dashpot.generator.papers.job import Addressee
from dashpot.generator.papers.outline import questions, titled
from dashpot.grader.judge import public_spec
from dashpot.notation import browser
from dashpot.problems.variant import Blocks

# They define `showPart`, which practice uses too.
EDITORS = (
    *("page", "typeset", "fields", "grid", "forces", "bode_picture", "bode"),
    *("saved", "reading", "part"),
)
ON_PAPER = Callout("note", "", (Paragraph("Answer this part on paper."),))
GUIDE = Callout(
    "note",
    TYPING_GUIDE.title,
    (
        Paragraph(
            "Under each answer you see how it will be read, which says nothing of whether it is "
            "right. Use the symbols of the problem, and give numbers to four figures, with their "
            "units. This browser keeps a draft. When you have finished, save your answers and "
            "hand in that file."
        ),
        *TYPING_GUIDE.blocks[1:],
    ),
)


def html_sheet(assignment: Assignment, draft: Draft, to: Addressee) -> str:
    typed = [each for each in draft.parts if not each.manual]
    data = {
        "title": ", ".join(filter(None, (assignment.course, assignment.title))),
        "assignment": assignment.id,
        "student": to.student,
        "version": to.version,
        "parts": [part_data(each) for each in typed],
    }
    document = titled(assignment, draft, to, (), "Answer sheet")
    return templating.template("sheet", "sheet").render(
        document=document,
        heading=templating.template("html", "heading").render(document=document),
        asks_id=not to.student,
        style=STYLE + templating.asset("sheet", "sheet.css"),
        body=to_html([*instructions(assignment), GUIDE])
        + "".join(problem_html(assignment, problem) for problem in draft.problems),
        data=script_data(data),
        script=page_script(templating.asset("sheet", "sheet.js")),
    )


def problem_html(assignment: Assignment, problem: AssignedProblem) -> str:
    """A problem, with a place for the editor of each part that is typed."""

    def after_prompt(each: AssignedPart) -> Blocks:
        hint = hint_callout(each) if assignment.hints and assignment.mode != "exam" else ()
        box = ON_PAPER if each.manual else AnswerBox(each.label, caption=each.part.entry.how)
        return (*hint, box)

    blocks = [*opening(problem, narrow=True), *questions(problem, after_prompt)]
    return to_html(blocks, _answer_place)


def _answer_place(box: AnswerBox) -> str:
    label = escape(box.field)
    how = f'<div class="how" id="how-{label}">{inline_html(box.caption)}</div>'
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
        "form": public_spec(each.part.key),
    }


def page_script(own: str) -> str:
    """The reader, and then the editors in one scope with a page's own script."""
    symbols = {name[1:]: (atom.text, atom.role) for name, atom in COMMANDS.items()}
    code = "\n".join([*(templating.asset("sheet", f"{name}.js") for name in EDITORS), own])
    page = f'(() => {{\n"use strict";\nconst SYMBOLS = {script_data(symbols)};\n{code}}})();'
    return browser.script() + page
