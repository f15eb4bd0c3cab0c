"""Scores one student: the grader's verdicts, then amendments, then marks and overrides."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from dashpot.classroom.intake.attempts import (
    Attempt,
    all_answers,
    gather_answers,
    squeezed,
    versions_named,
)
from dashpot.classroom.intake.hand_in import Answer
from dashpot.classroom.scoring.accounting import (
    Accounting,
    content,
    of_answers_without_a_label,
    of_parts,
)
from dashpot.classroom.scoring.amendments import (
    WORDS,
    AmendedPart,
    amended,
    amendments_among,
    reaching,
    with_accepted,
)
from dashpot.classroom.scoring.lateness import Deadlines
from dashpot.classroom.scoring.leftovers import Leftover, identity, is_final, settled
from dashpot.classroom.scoring.overrides import override_score, stale_overrides
from dashpot.classroom.scoring.results import PartResult, StudentResult, rounded, shown
from dashpot.classroom.scoring.strays import StrayJudge
from dashpot.grader.credit import Policy
from dashpot.grader.judge import read_as
from dashpot.grader.key import Key
from dashpot.grader.kinds.choice import ChoiceDetails, numbers_of
from dashpot.grader.kinds.table import kind_of
from dashpot.grader.problem import grade_problem
from dashpot.grader.verdict import Verdict
from dashpot.notation.finding.text.decimals import decimals_of_the_sheet
from dashpot.record.decisions import Decision, Decisions
from dashpot.record.paths import sheet_file
from dashpot.record.run import IssuedProblem, Paper, Student, paper_id, version_paper
from dashpot.record.store import StoredRun
from dashpot.record.workers import Lost, work_through

SECONDS_PER_STUDENT = 120
SECONDS_PER_ANSWER = 30
GIVEN_UP = "This answer could not be graded"
BY_HAND = "This part is marked by hand."
UNREADABLE = "What was handed in could not be used, so this part awaits the instructor."
MISREAD = "The answer sheet showed this answer as {!r}, which is not how the grader reads it."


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

    def __call__(self, work: ScoringJob) -> StudentResult:
        student, attempt = work.student, work.attempt
        paper = self.stored.paper(work.paper)
        answers, parts = self.graded(work, paper)
        judge = StrayJudge(paper.parts, answers, self.phrases(student, paper), self.blank(work))
        accounting = Accounting(student.id, attempt, paper.parts, answers, judge, self.calendar)
        leftovers = [
            *accounting.leftovers(),
            *of_answers_without_a_label(parts, paper.parts),
            *self.version_doubts(work, bool(answers)),
            *stale_overrides(student.id, parts, self.decisions, reaching(paper, self.amendments)),
            *self.disagreements(work),
            *of_parts(parts, self.policy.hold_unreadable),
        ]
        notes = list(attempt.notes)
        if attempt.used and not answers:
            notes.append("the sheet that was handed in is blank")
        return self.total(work, parts, leftovers, notes)

    def graded(self, work: ScoringJob, paper: Paper) -> tuple[dict[str, Answer], list[PartResult]]:
        answers = gather_answers(work.attempt.used, paper.parts)
        if work.only:
            answers = {label: answer for label, answer in answers.items() if label == work.only}
        for label in answers.keys() & work.given_up.keys():
            doubt = f"{GIVEN_UP}: {work.given_up[label]}."
            answers[label] = replace(answers[label], doubt=doubt)

        amendments = reaching(paper, self.amendments)
        typed = {label: each.text for label, each in answers.items() if not each.doubt}
        # The decimals of a program say nothing of how its author writes.
        searched = [label for label in typed if kind_of(paper.parts[label].key).finder]
        typed |= decimals_of_the_sheet({label: typed[label] for label in searched})
        return answers, [
            self.with_decisions(part, work.student.id, amendments)
            for problem in paper.problems
            for part in self.computed(problem, answers, typed, amendments, work.attempt.is_unusable)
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

    def disagreements(self, work: ScoringJob) -> Iterator[Leftover]:
        for rivals in self.disputes:
            is_theirs = rivals[0].student in ("", work.student.id, work.paper)
            if is_theirs and rivals[0].kind != "comment":
                yield Leftover("dispute", "", dispute_in_words(rivals, work.student.id))

    def computed(
        self,
        problem: IssuedProblem,
        answers: Mapping[str, Answer],
        typed: Mapping[str, str],
        amendments: Sequence[Decision],
        unreadable: bool,
    ) -> Iterator[PartResult]:
        parts = [amended(part, problem, amendments) for part in problem.parts]
        keys = {each.part.name: each.part.graded_key for each in parts}
        texts = {each.part.name: typed.get(each.part.label, "") for each in parts}
        verdicts = {}
        if any(texts.values()):
            verdicts = grade_problem(keys, texts, self.policy, problem.parameters)

        for amendment in parts:
            part = amendment.part
            answer = answers.get(part.label, Answer(part.label, ""))
            verdict = verdicts.get(part.name, Verdict("blank", 0))
            if part.manual:
                verdict = for_review(BY_HAND)
            elif unreadable or answer.doubt:
                verdict = for_review(answer.doubt or UNREADABLE)
            elif is_misread(answer, part.key):
                verdict = for_review(MISREAD.format(answer.reading), verdict.read_as)
            else:
                verdict = with_accepted(verdict, answer.text, amendment)
            yield part_result(problem, amendment, verdict, answer)

    def with_decisions(
        self, part: PartResult, student: str, amendments: Sequence[Decision]
    ) -> PartResult:
        subject = (student, part.problem, part.name)
        if comment := self.decisions.find("comment", *subject):
            part = replace(part, comment=comment.value)
        for rivals in self.disputes:
            if rivals[0].subject[1:4] == subject and rivals[0].kind in ("mark", "override"):
                basis = (*part.basis, dispute_in_words(rivals, student))
                return replace(part, status="review", score=None, basis=basis)

        mark, override = (self.decisions.find(kind, *subject) for kind in ("mark", "override"))
        if override:
            score = override_score(override, part.points)
            words = signed(f"overridden to {shown(score)}", override)
            if score != override.value:
                words += f", scaled from {shown(override.value)} of {shown(override.out_of)}"
            if has_changed(override, part):
                words += ", when the answer was a different one"
            return decided(part, score, words)
        if mark and has_changed(mark, part):
            words = signed("a mark was given", mark) + " to a different answer, and does not count"
            return replace(part, basis=(*part.basis, words))
        if mark is None:
            return part
        score = mark.value * part.points
        words = signed(f"marked {shown(score)}", mark)
        if (part.score or 0) > score and any(amends(each, part, mark) for each in amendments):
            return replace(part, basis=(*part.basis, f"{words}, before an amendment gave more"))
        return decided(part, score, words)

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
        )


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


def for_review(reason: str, reading: str = "") -> Verdict:
    return Verdict("review", None, reading, reason, reason)


def is_misread(answer: Answer, key: Key) -> bool:
    """Whether the sheet showed another reading. Where it had none, the grader's stands."""
    if not answer.reading:
        return False
    return squeezed(answer.reading) != squeezed(read_as(answer.text, key).read_as)


def part_result(
    problem: IssuedProblem, amendment: AmendedPart, verdict: Verdict, answer: Answer
) -> PartResult:
    part, credit = amendment.part, verdict.credit
    if amendment.least == 1 and verdict.status != "correct":
        words = "Everyone was given full credit for this part."
        verdict, credit = Verdict("correct", 1, verdict.read_as, words, words), 1
    score = None if credit is None else rounded(max(credit, amendment.least) * part.points)
    return PartResult(
        label=part.label,
        status=verdict.status,
        score=score,
        points=part.points,
        answer=answer.text,
        read_as=verdict.read_as,
        message=verdict.message,
        follow_through=verdict.follow_through,
        problem=problem.ref,
        name=part.name,
        key=part.key.text,
        hint=verdict.hint,
        witness=verdict.witness,
        mistake=verdict.mistake,
        sampled=verdict.sampled,
        set_aside=verdict.set_aside,
        manual=part.manual,
        doubt=answer.doubt,
        computed=score,
        basis=amendment.basis,
        order=tuple(ChoiceDetails.of(part.key).order),
        chosen=numbers_of(verdict.read_as, part.key),
    )


def amends(amendment: Decision, part: PartResult, mark: Decision) -> bool:
    """Whether what counts as right was changed after the marker had judged."""
    is_of_part = (amendment.problem, amendment.part) == (part.problem, part.name)
    return is_of_part and amendment.kind != "points" and amendment.at >= mark.at


def has_changed(decision: Decision, part: PartResult) -> bool:
    return decision.judged is not None and squeezed(decision.judged) != squeezed(part.answer)


def decided(part: PartResult, score: float, words: str) -> PartResult:
    status = "correct" if rounded(score) >= rounded(part.points) else "incorrect"
    basis = (*part.basis, words)
    return replace(part, status=status, score=rounded(score), basis=basis, decided=True)


def signed(words: str, decision: Decision) -> str:
    return f"{words} by {decision.by}" + (f" ({decision.reason})" if decision.reason else "")


def dispute_in_words(rivals: Sequence[Decision], student: str) -> str:
    subject = " ".join(filter(None, (rivals[0].kind, rivals[0].problem, rivals[0].part)))
    sides = ", ".join(f"{rival.by} gave {rival.value}" for rival in rivals)
    # An amendment for the whole class would not overrule one for this paper.
    how = f" with --student {student}" if rivals[0].student and rivals[0].kind in WORDS else ""
    return f"markers disagree on {subject}: {sides}; decide it again{how}"
