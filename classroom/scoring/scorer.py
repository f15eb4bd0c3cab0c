"""Scores one student: the grader's verdicts, then amendments, then marks and overrides."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from dashpot.classroom.intake.attempts import (
    Attempt,
    all_answers,
    gather_answers,
    versions_named,
)
from dashpot.classroom.intake.hand_in import Answer
from dashpot.classroom.paper.work import PaperWork
from dashpot.classroom.scoring.accounting import (
    Accounting,
    content,
    of_answers_without_a_label,
    of_parts,
)
from dashpot.classroom.scoring.amendments import (
    amendments_among,
    reaching,
)
from dashpot.classroom.scoring.lateness import Deadlines
from dashpot.classroom.scoring.leftovers import Leftover, identity, is_final, settled
from dashpot.classroom.scoring.marks import Marks, dispute_in_words, signed
from dashpot.classroom.scoring.overrides import stale_overrides
from dashpot.classroom.scoring.results import PartResult, StudentResult, rounded, shown
from dashpot.classroom.scoring.strays import StrayJudge
from dashpot.classroom.scoring.verdicts import ProblemScorer, Unmarked
from dashpot.grader.credit import Policy
from dashpot.grader.problem import with_decimals_settled
from dashpot.record.decisions import Decisions
from dashpot.record.paths import sheet_file
from dashpot.record.run import Paper, Student, paper_id, version_paper
from dashpot.record.store import StoredRun
from dashpot.record.workers import Lost, work_through

SECONDS_PER_STUDENT = 120
SECONDS_PER_ANSWER = 30
GIVEN_UP = "This answer could not be graded"


@dataclass(frozen=True)
class ScoringJob:
    student: Student
    attempt: Attempt
    given_up: Mapping[str, str] = field(default_factory=dict)  # by label: why it is not graded
    only: str = ""  # the one label to grade, when looking for the answer that cannot be

    @property
    def paper(self) -> str:
        return paper_id(replace(self.student, version=self.attempt.version))


class Scorer:
    """Called with a job, it gives that student's result. Each worker gets a copy."""

    def __init__(self, stored: StoredRun, decisions: Decisions) -> None:
        self.stored = stored
        self.decisions = decisions
        self.policy = Policy.from_data(stored.run.credit)
        self.calendar = Deadlines(stored.run, decisions)
        self.amendments = amendments_among(decisions.standing())
        self.disputes = decisions.disputes()

    def __call__(
        self, work: ScoringJob, kept: Sequence[PartResult] = (), unmarked: Unmarked | None = None
    ) -> StudentResult:
        """`kept` are the parts of those problems that need not be scored again.

        One who scores a student often keeps `unmarked`, so that their answers are judged once.
        """
        student, attempt = work.student, work.attempt
        paper = self.stored.paper(work.paper)
        answers, parts = self.graded(work, paper, kept, unmarked)
        judge = StrayJudge(paper.parts, answers, self.phrases(student, paper), self.blank(work))
        accounting = Accounting(student.id, attempt, paper.parts, answers, judge, self.calendar)
        leftovers = [
            *accounting.leftovers(),
            *of_answers_without_a_label(parts, paper.parts),
            *self.version_doubts(work, bool(answers)),
            *stale_overrides(student.id, parts, self.decisions, reaching(paper, self.amendments)),
            *self.disagreements(work, parts),
            *of_paper(parts, attempt.paper),
            *of_parts(parts, self.policy.hold_unreadable),
        ]
        notes = list(attempt.notes)
        if attempt.used and not (answers or attempt.paper.pages or attempt.paper.loose):
            notes.append("the sheet that was handed in is blank")
        return self.total(work, parts, leftovers, notes)

    def graded(
        self,
        work: ScoringJob,
        paper: Paper,
        kept: Sequence[PartResult] = (),
        unmarked: Unmarked | None = None,
    ) -> tuple[dict[str, Answer], list[PartResult]]:
        answers = gather_answers(work.attempt.used, paper.parts)
        if work.only:
            answers = {label: answer for label, answer in answers.items() if label == work.only}
        for label in answers.keys() & work.given_up.keys():
            doubt = f"{GIVEN_UP}: {work.given_up[label]}."
            answers[label] = replace(answers[label], doubt=doubt)

        typed = {label: each.text for label, each in answers.items() if not each.doubt}
        typed = with_decimals_settled({x: paper.parts[x].key for x in typed}, typed)
        marks = Marks(work.student.id, self.decisions, reaching(paper, self.amendments))
        unmarked = {} if unmarked is None else unmarked
        score = ProblemScorer(work.attempt, answers, typed, self.policy, marks, unmarked)
        return answers, [
            part
            for problem in paper.problems
            for part in [each for each in kept if each.problem == problem.ref] or score(problem)
        ]

    def phrases(self, student: Student, paper: Paper) -> list[str]:
        """What a student may write on a sheet without meaning it as an answer."""
        run = self.stored.run
        own = (student.id, student.email, *student.name.split(), *student.aliases.values())
        titles = (run.id, run.title, run.course, *(problem.title for problem in paper.problems))
        return [phrase for phrase in (student.name, *own, *titles) if len(phrase) > 2]

    def blank(self, work: ScoringJob) -> str:
        """The blank text sheet, which shows whether a student typed into its instructions."""
        path = self.stored.folder / sheet_file(work.paper, "txt")
        return path.read_text("utf-8", "replace") if path.is_file() else ""

    def version_doubts(self, work: ScoringJob, has_answers: bool) -> Iterator[Leftover]:
        versions, used = self.stored.run.versions, work.attempt.used
        named = versions_named(used)
        if len(versions) < 2 or len(named) == 1 or not has_answers:
            return
        why = f"it names no version, and was graded as {work.attempt.version} by the version list"
        if named:
            why = f"their files answer different versions, {' and '.join(named)}"
        scores = []
        for letter in versions:
            _, parts = self.graded(work, self.stored.paper(version_paper(letter)))
            scores.append(f"{shown(sum(part.score or 0 for part in parts))} as {letter}")
        cure = f"It earns {', '.join(scores)}. Say which with `dashpot assign --version`."
        id = identity("version", work.attempt.version, *map(content, used))
        every = tuple(part.label for part in parts)
        yield Leftover("version", used[0].file, why, cure=cure, id=id, parts=every)

    def disagreements(self, work: ScoringJob, parts: Sequence[PartResult]) -> Iterator[Leftover]:
        by_name = {(part.problem, part.name): part for part in parts}
        for rivals in self.disputes:
            first = rivals[0]
            if first.student in ("", work.student.id, work.paper) and first.kind != "comment":
                part = by_name.get((first.problem, first.part))
                yield Leftover("dispute", "", dispute_in_words(rivals, work.student.id, part))

    def total(
        self,
        work: ScoringJob,
        parts: Sequence[PartResult],
        found: Sequence[Leftover],
        notes: Sequence[str],
    ) -> StudentResult:
        student, attempt = work.student, work.attempt
        earned = rounded(sum(part.score or 0 for part in parts))
        out_of = rounded(sum(part.points for part in parts))
        pending = sum(part.score is None for part in parts)
        lateness = self.calendar.lateness(student.id, attempt.origin)
        penalty = min(earned, out_of * lateness.percent / 100)
        marked = [part.label for part in parts if part.decided]
        leftovers = settled(found, student.id, marked, self.decisions)
        doubts = [each.in_words for each in leftovers if each.is_open and not each.is_of_a_part]
        basis = [lateness.note] if lateness.note else []
        if extension := self.decisions.find("extension", student.id):
            basis.append(signed(f"extension until {extension.value.replace('T', ' ')}", extension))
        if override := self.decisions.find("override", student.id):
            basis.append(signed(f"total overridden to {shown(override.value)}", override))
        comment = self.decisions.find("comment", student.id)
        return StudentResult(
            id=student.id,
            score=rounded(override.value if override else earned - penalty),
            out_of=out_of,
            pending=pending,
            parts=tuple(parts),
            final=is_final(leftovers),
            name=student.name,
            email=student.email,
            paper=work.paper,
            files=tuple(hand_in.file for hand_in in attempt.used),
            submitted=attempt.origin.time,
            late=lateness.late,
            penalty=0 if override else rounded(penalty),
            overridden=bool(override),
            basis=tuple(basis),
            notes=(*doubts, *notes),
            comment=comment.value if comment else "",
            leftovers=leftovers,
            pages=(*attempt.paper.pages, *attempt.paper.loose),
        )


def of_paper(parts: Sequence[PartResult], paper: PaperWork) -> Iterator[Leftover]:
    for part in parts:
        if part.looks_empty:
            yield Leftover("empty", part.label, "its box looks empty", parts=(part.label,))
    if paper.loose:  # they may answer, or correct, any part that lacks full marks
        labels = tuple(x.label for x in parts if x.computed is None or x.computed < x.points)
        why = "they handed in loose pages, which may answer any part"
        yield Leftover("loose", "", why, id=identity("loose", *paper.loose), parts=labels)


def score_all(scorer: Scorer, works: Sequence[ScoringJob], jobs: int) -> Iterator[StudentResult]:
    """Score the students in worker processes. The results come in no fixed order."""
    for work, result in work_through(scorer, works, jobs, SECONDS_PER_STUDENT):
        yield salvage(scorer, work, result, min(jobs, 1)) if isinstance(result, Lost) else result


def salvage(scorer: Scorer, work: ScoringJob, loss: Lost, jobs: int) -> StudentResult:
    """Try each answer alone, so that one that kills or stalls the grader costs only itself."""
    labels = sorted({answer.label for answer in all_answers(work.attempt.used)})
    trials = [replace(work, only=label) for label in labels]
    outcomes = work_through(scorer, trials, jobs, SECONDS_PER_ANSWER)
    given_up = {trial.only: lost.reason for trial, lost in outcomes if isinstance(lost, Lost)}
    rest = [replace(work, given_up=given_up)]
    [(_, result)] = work_through(scorer, rest, jobs, SECONDS_PER_STUDENT)
    if isinstance(result, Lost):
        return scorer(replace(work, given_up=dict.fromkeys(labels, loss.reason)))
    return result
