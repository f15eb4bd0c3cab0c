"""What each student gets back: their answers as they were read, verdicts, causes and points."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from dashpot.classroom.intake.attempts import squeezed
from dashpot.classroom.reports.pages import counted, shortened
from dashpot.classroom.reports.typesetting import as_maths, one_a_line, with_code
from dashpot.classroom.scoring.results import PartResult, Results, StudentResult, shown
from dashpot.classroom.scoring.reuse import Fingerprints, digest
from dashpot.documents.tree import (
    Block,
    Callout,
    Document,
    Equations,
    Heading,
    Listing,
    Paragraph,
    Plain,
)
from dashpot.errors import InputError
from dashpot.record.store import StoredRun
from dashpot.record.transaction import Stage
from dashpot.record.workers import Lost, work_through

SECONDS_PER_DOCUMENT = 120
VERDICTS = {
    "correct": "Correct",
    "incorrect": "Incorrect",
    "invalid": "Could not be read",
    "review": "Awaiting the instructor",
    "blank": "No answer",
}
PARTLY = {"incorrect": "Partly correct", "invalid": "Could be read only in part"}
FOLLOWED = "This was graded against your own earlier answer, so that one mistake costs you once."
# By a leftover's kind. Its own words are for the instructor, and may name other students.
STILL_TO_SEE = {
    "unreadable": "what could not be read",
    "text": "text of yours that is under no part's label",
    "file": "a file that may hold your work",
    "time": "when you handed in",
    "version": "which version you answered",
}

Typeset = Callable[[str], tuple[str, ...]]


def feedback_files(student: str) -> tuple[str, str]:
    return f"feedback/{student}.pdf", f"feedback/{student}.html"


def write_feedback(
    stage: Stage,
    results: Results,
    level: str,
    reuse: Fingerprints,
    jobs: int,
    tick: Callable[[int], None],
) -> list[str]:
    """Write the feedback that has changed. Returns warnings about documents that went wrong."""
    stored, warnings = reuse.stored, []
    wanted = {}
    for student in results.students:
        # Left as text, the document says all that will be shown, and costs little.
        made_from = digest(feedback_document(stored, student, level, lambda text: (text,)))
        if not all(reuse.has_file(name, made_from) for name in feedback_files(student.id)):
            wanted[student.id] = made_from
    students = [student for student in results.students if student.id in wanted]
    writer = FeedbackWriter(replace(stored, run=replace(stored.run, students=())), level)
    made = work_through(writer, students, jobs, SECONDS_PER_DOCUMENT)
    for done, (student, feedback) in enumerate(made, len(results.students) - len(students) + 1):
        if isinstance(feedback, Lost):
            warnings.append(f"No feedback was made for {student.id}: {feedback.reason}.")
            continue
        files, faults = feedback
        for name, content in files.items():
            stage.write(name, content)
            if not faults:  # a missing font may be installed by the next time
                reuse.note_file(name, wanted[student.id], content)
        warnings += [f"Feedback for {student.id}: {fault}" for fault in faults]
        tick(done)
    return sorted(warnings)


@dataclass(frozen=True)
class FeedbackWriter:
    stored: StoredRun
    level: str

    def __call__(self, student: StudentResult) -> tuple[dict[str, bytes], Sequence[str]]:
        """A student's feedback files by name, and the warnings from typesetting them."""
        from dashpot.documents.engines import make_pdfs
        from dashpot.documents.html import to_page

        document = feedback_document(self.stored, student, self.level, as_maths)
        try:
            [pdf] = make_pdfs([document], "typst")
        except InputError:  # a formula that is nested too deeply to be typeset
            document = feedback_document(self.stored, student, self.level, lambda text: ())
            [pdf] = make_pdfs([document], "typst")
        contents = (pdf.data, to_page(document).encode("utf-8", "replace"))
        return dict(zip(feedback_files(student.id), contents, strict=True)), pdf.warnings


def feedback_document(
    stored: StoredRun, student: StudentResult, level: str, typeset: Typeset
) -> Document:
    titles = {problem.ref: problem.title for problem in stored.paper(student.paper).problems}
    blocks = list(opening(student))
    for number, (ref, group) in enumerate(groupby(student.parts, lambda part: part.problem), 1):
        parts = list(group)
        earned = sum(part.score or 0 for part in parts)
        aside = f"{shown(earned)} of {shown(sum(part.points for part in parts))}"
        aside += " so far" if any(part.score is None for part in parts) else ""
        blocks.append(Heading(Plain(titles[ref]), number=str(number), aside=aside))
        blocks += [part_feedback(part, level, typeset) for part in parts]

    score = f"{shown(student.score)} of {shown(student.out_of)}"
    facts = {
        "Student": student.name,
        "ID": student.id,
        "Score": score if student.final else f"{score} so far (not final)",
    }
    return Document(
        title=stored.run.title,
        blocks=tuple(blocks),
        course=stored.run.course,
        subtitle="Feedback",
        facts=tuple((name, value) for name, value in facts.items() if value),
        footer=student.id,
    )


def opening(student: StudentResult) -> Iterator[Block]:
    if student.is_missing and not student.pending and not student.overridden:
        yield Paragraph(
            "No answers of yours were found. If you handed some in, tell your instructor."
        )
    if student.pending and not student.overridden:
        yield Paragraph(f"The instructor has still to mark {counted(student.pending, 'part')}.")
    if to_see := still_to_see(student):
        yield Paragraph(f"Your total is not final. The instructor has still to look at {to_see}.")
    if student.penalty:
        yield Paragraph(f"{shown(student.penalty)} points were taken off for lateness.")
    if student.overridden:
        yield Paragraph("Your total was set by the instructor.")
    if student.comment:
        yield Paragraph(Plain(student.comment), lead="Comment")


def still_to_see(student: StudentResult) -> str:
    kinds = [each.kind for each in student.open if each.kind != "unmarked"]
    things = {kind: STILL_TO_SEE.get(kind, "a score that was set by hand") for kind in kinds}
    if labels := [each.where for each in student.open if each.kind == "unreadable"]:
        things["unreadable"] += f" in {', '.join(labels)}"
    return "; and at ".join(dict.fromkeys(things.values()))


def verdict_in_words(part: PartResult) -> str:
    return (PARTLY.get(part.status) if part.score else None) or VERDICTS[part.status]


def part_feedback(part: PartResult, level: str, typeset: Typeset) -> Callout:
    points = "" if part.score is None else f": {shown(part.score)} of {shown(part.points)}"
    title = Plain(f"{part.label}. {verdict_in_words(part)}{points}")
    blocks = tuple(explanation(part, level, typeset))
    if part.status in ("incorrect", "invalid"):
        return Callout("wrong", title, blocks)
    return Callout("right" if part.status == "correct" else "note", title, blocks)


def explanation(part: PartResult, level: str, typeset: Typeset) -> Iterator[Block]:
    if part.answer:
        yield Listing(shortened(part.answer))
    maths = typeset(part.read_as)
    as_typed = squeezed(part.read_as).replace(";", "") == squeezed(part.answer).replace(";", "")
    if maths or (part.read_as and not as_typed):
        yield from set_out("Read as", shortened(part.read_as), maths)
    if part.set_aside:
        yield Paragraph(Plain(shortened(" … ".join(part.set_aside))), lead="Set aside")
    if cause := cause_for_student(part, level):
        yield Paragraph(with_code(cause))
    if level == "full" and part.key and (part.status != "correct" or part.follow_through):
        yield from set_out("Key", part.key, typeset(part.key))
    if part.comment:
        yield Paragraph(Plain(part.comment), lead="Comment")


def set_out(lead: str, text: str, maths: tuple[str, ...]) -> list[Block]:
    lines = one_a_line(text)
    if maths or "\n" in lines:
        return [Paragraph("", lead=lead), Equations(maths) if maths else Listing(lines)]
    return [Paragraph(Plain(text, code=True), lead=lead)]


def cause_for_student(part: PartResult, level: str) -> str:
    if part.decided:
        return "This part was marked by the instructor."
    if part.status == "blank":
        return "Nothing was handed in for this part."
    if part.message.rstrip(".") == VERDICTS[part.status]:  # it would only repeat the verdict
        return ""
    if level == "full" and part.message:
        return shortened(part.message)
    # How to retype an answer gives nothing away, so it is said at every level.
    if part.hint and (level != "verdict" or part.status == "invalid"):
        return shortened(part.hint)
    return FOLLOWED if part.follow_through else ""
