"""The answer sheet as one HTML file, which works offline and holds no key."""

from dashpot.documents import templating
from dashpot.documents.html import STYLE, to_html
from dashpot.documents.html.scripts import script_data
from dashpot.documents.tree import Callout, Paragraph
from dashpot.generator.assignment.file import Assignment
from dashpot.generator.papers.drafting import Draft
from dashpot.generator.papers.handout import TYPING_GUIDE, instructions
from dashpot.generator.papers.job import Addressee
from dashpot.generator.papers.outline import titled
from dashpot.generator.sheets.editors import joined_scripts, page_script, part_data, problem_html
from dashpot.problems.sampling.chance import Chance

HANDING_IN = ("saved", "drafts", "old_drafts", "sheet")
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
    parts = [
        part_data(each) | {"key": f"{problem.ref} {each.part.name}"}  # names it in a draft
        for problem in draft.problems
        for each in problem.parts
        if not each.manual
    ]
    data = {
        "title": ", ".join(filter(None, (assignment.course, assignment.title))),
        "assignment": assignment.id,
        "student": to.student,
        "version": to.version,
        # It tells the drafts of two courses apart, and says no more of the seed than any draw.
        "tag": Chance(assignment.seed, assignment.id, "drafts").below(2**24),
        "parts": parts,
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
        script=page_script(joined_scripts("sheet", HANDING_IN)),
    )
