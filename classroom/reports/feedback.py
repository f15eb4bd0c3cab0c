"""What each student gets back: their answers as they were read, verdicts, causes and points."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from dashpot.classroom.reports.own_work import PictureFiles, own_pictures
from dashpot.classroom.reports.pages import counted
from dashpot.classroom.reports.part_feedback import Typeset, part_feedback
from dashpot.classroom.reports.typesetting import typeset_blocks
from dashpot.classroom.scoring.results import Results, StudentResult, shown
from dashpot.classroom.scoring.reuse import Fingerprints, digest
from dashpot.documents.plain import as_listing
from dashpot.documents.tree import Block, Document, Heading, Paragraph, Plain
from dashpot.errors import InputError
from dashpot.record.store import StoredRun
from dashpot.record.transaction import Stage
from dashpot.record.workers import Lost, work_through

SECONDS_PER_DOCUMENT = 120
# By a leftover's kind. Its own words are for the instructor, and may name other students.
STILL_TO_SEE = {
    "unreadable": "what could not be read",
    "text": "text of yours that is under no part's label",
    "file": "a file that may hold your work",
    "time": "when you handed in",
    "version": "which version you answered",
    "empty": "a box of yours that looks empty",
    "page": "a scanned page that may be yours",
    "loose": "the pages that you handed in",
    "missing": "a page of yours that was not among the scans",
    "copies": "which of several printed copies is yours",
}

ShowPicture = Callable[[str, str], Block]  # from its path, and what it is of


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
    wanted, pictures = {}, PictureFiles.of(reuse.out, stage)
    for student in results.students:
        # Left as text, the document says all that will be shown, and costs little.
        draft = feedback_document(stored, student, level, as_text, lambda *named: Paragraph(named))
        sizes = [pictures.size(path) for paths in own_pictures(student).values() for path in paths]
        made_from = digest(draft, sizes)
        if not all(reuse.has_file(name, made_from) for name in feedback_files(student.id)):
            wanted[student.id] = made_from
    students = [student for student in results.students if student.id in wanted]
    writer = FeedbackWriter(replace(stored, run=replace(stored.run, students=())), level, pictures)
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
    pictures: PictureFiles

    def __call__(self, student: StudentResult) -> tuple[dict[str, bytes], Sequence[str]]:
        """A student's feedback files by name, and the warnings from typesetting them."""
        from dashpot.documents.engines import make_pdfs
        from dashpot.documents.html import to_page

        show = self.pictures.shown
        document = feedback_document(self.stored, student, self.level, typeset_blocks, show)
        try:
            [pdf] = make_pdfs([document], "typst")
        except InputError:  # a formula that is nested too deeply to be typeset
            document = feedback_document(self.stored, student, self.level, as_text, show)
            [pdf] = make_pdfs([document], "typst")
        contents = (pdf.data, to_page(document).encode("utf-8", "replace"))
        return dict(zip(feedback_files(student.id), contents, strict=True)), pdf.warnings


def as_text(text: str) -> tuple[Block, ...]:
    return (as_listing(text),) if text else ()


def feedback_document(
    stored: StoredRun, student: StudentResult, level: str, typeset: Typeset, show: ShowPicture
) -> Document:
    titles = {problem.ref: problem.title for problem in stored.paper(student.paper).problems}
    blocks, pictures = list(opening(student)), own_pictures(student)
    for number, (ref, group) in enumerate(groupby(student.parts, lambda part: part.problem), 1):
        parts = list(group)
        earned = sum(part.score or 0 for part in parts)
        aside = f"{shown(earned)} of {shown(sum(part.points for part in parts))}"
        aside += " so far" if any(part.score is None for part in parts) else ""
        blocks.append(Heading(Plain(titles[ref]), number=str(number), aside=aside))
        for part in parts:
            paths = pictures.get(part.label, ())
            work = [show(path, f"your work on {part.label}") for path in paths]
            blocks.append(part_feedback(part, level, typeset, work))
    if loose := pictures.get(""):
        blocks += [Heading("Your other pages"), *(show(path, "a page of yours") for path in loose)]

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
