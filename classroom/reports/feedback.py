"""What each student gets back: the questions, their answers as read, verdicts and causes."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path

from dashpot.classroom.reports.own_work import PictureFiles, own_pictures
from dashpot.classroom.reports.pages import counted
from dashpot.classroom.reports.part_feedback import message_to_mark, part_feedback
from dashpot.classroom.reports.questions import ShownQuestion, question_files, questions_in_order
from dashpot.classroom.scoring.amendments import amended_paper
from dashpot.classroom.scoring.results import Results, StudentResult, shown
from dashpot.classroom.scoring.reuse import Fingerprints, content_of, digest
from dashpot.documents.tree import Block, Document, Heading, Paragraph, Plain, Question
from dashpot.errors import InputError
from dashpot.grader.key import Key
from dashpot.grader.kinds.forces.marking import is_drawn
from dashpot.record.decisions import Decision
from dashpot.record.store import StoredRun, paper_file
from dashpot.record.transaction import Stage
from dashpot.record.workers import Lost, work_through

IN_THE_HANDOUT = "[See the handout for this passage.]"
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
    settings = replace(stored, run=replace(stored.run, students=()))
    writer = FeedbackWriter(settings, level, pictures, reuse.amendments)
    digests: dict[Path, str] = {}
    for student in results.students:
        made_from = writer.fingerprint(student, digests)
        if not all(reuse.has_file(name, made_from) for name in feedback_files(student.id)):
            wanted[student.id] = made_from
    students = [student for student in results.students if student.id in wanted]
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
    amendments: Sequence[Decision]

    def __call__(self, student: StudentResult) -> tuple[dict[str, bytes], Sequence[str]]:
        """A student's feedback files by name, and the warnings from typesetting them."""
        from dashpot.documents.engines import make_pdfs
        from dashpot.documents.html import to_page

        keys, questions, show = self.keys(student), self.questions(student), self.pictures.shown
        page = document = feedback_document(self.stored, student, self.level, keys, questions, show)
        try:
            [pdf] = make_pdfs([document], "typst")
        except InputError:  # an author's LaTeX needs TeX, or a formula is nested too deeply
            questions = {label: for_typst(each) for label, each in questions.items()}
            try:
                document = feedback_document(
                    self.stored, student, self.level, keys, questions, show
                )
                [pdf] = make_pdfs([document], "typst")
            except InputError:
                page = feedback_document(self.stored, student, self.level, {}, questions, show)
                [pdf] = make_pdfs([page], "typst")
        contents = (pdf.data, to_page(page).encode("utf-8", "replace"))
        return dict(zip(feedback_files(student.id), contents, strict=True)), pdf.warnings

    def keys(self, student: StudentResult) -> dict[str, Key]:
        """By label: the keys that the answers were graded by."""
        paper = amended_paper(self.stored.paper(student.paper), self.amendments)
        return {label: part.key for label, part in paper.parts.items()}

    def questions(self, student: StudentResult) -> Mapping[str, ShownQuestion]:
        return questions_in_order(self.stored, student.paper) if self.has_seen(student) else {}

    def has_seen(self, student: StudentResult) -> bool:
        """Whether they may see the questions. One who missed an exam may have still to sit it."""
        return self.stored.run.mode != "exam" or student.is_graded or bool(student.pages)

    def fingerprint(self, student: StudentResult, digests: dict[Path, str]) -> str:
        """Of all that the feedback is made from. `digests` keeps those of the record's files."""
        # Left as text, the document says nearly all that will be shown, and costs little.
        draft = feedback_document(self.stored, student, self.level, {}, {}, lambda *x: Paragraph(x))
        paths = [path for each in own_pictures(student).values() for path in each]
        files = [self.stored.folder / paper_file(student.paper)]
        files += question_files(self.stored, student.paper) if self.has_seen(student) else ()
        digests |= {file: digest(content_of(file)) for file in files if file not in digests}
        issued = self.stored.paper(student.paper).parts
        drawn = [
            (part.key, message_to_mark(part, self.level), self.level)
            for part in student.parts
            if part.read_as and is_drawn(issued[part.label].key)
        ]
        typed = [(part.answer, part.transcribed) for part in student.parts]
        sizes = list(map(self.pictures.size, paths))
        return digest(draft, sizes, [digests[file] for file in files], typed, drawn)


def for_typst(question: ShownQuestion) -> ShownQuestion:
    """The question, with a note in place of each block that only TeX can print."""
    from dashpot.documents.typst import to_typst

    def printed(block: Block) -> Block:
        try:
            to_typst(Document("", (block,)), None)
        except InputError:
            return Paragraph(IN_THE_HANDOUT)
        return block

    return ShownQuestion(
        tuple(map(printed, question.lead_in)), tuple(map(printed, question.prompt))
    )


def feedback_document(
    stored: StoredRun,
    student: StudentResult,
    level: str,
    keys: Mapping[str, Key],
    questions: Mapping[str, ShownQuestion],
    show: ShowPicture,
) -> Document:
    """With no keys, the answers and the grader's words are left as text."""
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
            verdict = part_feedback(part, level, work, keys.get(part.label))
            if asked := questions.get(part.label):
                blocks += [*asked.lead_in, Question(part.label, "", (*asked.prompt, verdict))]
            else:
                blocks.append(verdict)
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
