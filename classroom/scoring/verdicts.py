"""Scores one problem: the grader's verdicts on what is typed or transcribed, and then marks."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from dashpot.classroom.intake.attempts import Attempt, squeezed
from dashpot.classroom.intake.hand_in import Answer
from dashpot.classroom.paper.work import PartOnPaper
from dashpot.classroom.scoring.accounting import content
from dashpot.classroom.scoring.amendments import AmendedPart, amended, with_accepted
from dashpot.classroom.scoring.items import RIGHT, Rubric
from dashpot.classroom.scoring.marks import Marks, with_verdict
from dashpot.classroom.scoring.results import NOTHING, READING, PartResult, rounded
from dashpot.grader.credit import Policy
from dashpot.grader.judge import read_as
from dashpot.grader.key import Key
from dashpot.grader.kinds.choice import ChoiceDetails, numbers_of
from dashpot.grader.problem import grade_problem
from dashpot.grader.verdict import Verdict
from dashpot.record.run import IssuedProblem, version_paper

BY_HAND = "This part is marked by hand."
ON_PAPER = "This answer is on paper, and awaits its mark."
LOOSE = "Nothing is typed for this part, but the pages that were handed in may answer it."
UNREADABLE = "What was handed in could not be used, so this part awaits the instructor."
MISREAD = "The answer sheet showed this answer as {!r}, which is not how the grader reads it."
NO_ANSWER = Verdict("blank", 0)

Unmarked = dict[str, list[PartResult]]  # by problem: its parts before any mark, override or comment


@dataclass(frozen=True)
class ProblemScorer:
    """Scores the problems of one student's paper."""

    attempt: Attempt
    answers: Mapping[str, Answer]  # by label
    typed: Mapping[str, str]  # those that the grader is given
    policy: Policy
    marks: Marks
    unmarked: Unmarked  # what is here is not judged again, and what is judged is added

    def __call__(self, problem: IssuedProblem) -> list[PartResult]:
        parts = [amended(part, problem, self.marks.amendments) for part in problem.parts]
        rubrics = [self.rubric(problem, each) for each in parts]
        if problem.ref not in self.unmarked:
            of_typed = self.verdicts(problem, parts, {})
            self.unmarked[problem.ref] = [self.computed(problem, each, of_typed) for each in parts]
        results = self.unmarked[problem.ref]
        pairs = zip(results, rubrics, strict=True)
        read = {x.name: text for x, rubric in pairs if (text := self.marks.as_read(x, rubric))}
        is_transcribed = any((mark := self.marks.find("mark", x)) and mark.text for x in results)
        has_text = is_transcribed or any(self.typed.get(x.label) for x in results)
        verdicts = self.verdicts(problem, parts, read) if read and has_text else {}
        scored: list[PartResult] = []
        for each, result, rubric in zip(parts, results, rubrics, strict=True):
            verdict = None
            if result.name in read.keys() & verdicts.keys():
                verdict = self.adjusted(verdicts[result.name], read[result.name], problem, each)
            elif read and result.answer:
                result = self.computed(problem, each, verdicts)
            scored.append(self.marks.applied(result, rubric, scored, verdict))
        return scored

    def rubric(self, problem: IssuedProblem, each: AmendedPart) -> Rubric:
        return Rubric(problem.ref, each.part.name, each.part.key, self.policy, self.marks.decisions)

    def verdicts(
        self, problem: IssuedProblem, parts: Sequence[AmendedPart], read: Mapping[str, str]
    ) -> dict[str, Verdict]:
        """By name. `read` are the answers that markers read, which replace what is typed."""
        issued = [each.part for each in parts]
        keys = {x.name: x.key if x.name in read else x.graded_key for x in issued}
        texts = {x.name: read.get(x.name) or self.typed.get(x.label, "") for x in issued}
        if not any(texts.values()):
            return {}
        return grade_problem(keys, texts, self.policy, problem.parameters)

    def adjusted(
        self, verdict: Verdict, answer: str, problem: IssuedProblem, each: AmendedPart
    ) -> Verdict:
        """The verdict, with the worth that markers gave to its mistake, and with amendments."""
        worth = self.marks.decisions.find("item", "", problem.ref, each.part.name, verdict.mistake)
        if worth and verdict.status == "incorrect" and not verdict.follow_through:
            status = "correct" if worth.value == 1 else "incorrect"
            verdict = replace(verdict, status=status, credit=worth.value)  # type: ignore[arg-type]
        return with_accepted(verdict, answer, each)

    def computed(
        self, problem: IssuedProblem, amendment: AmendedPart, verdicts: Mapping[str, Verdict]
    ) -> PartResult:
        part, paper = amendment.part, self.attempt.paper
        answer = self.answers.get(part.label, Answer(part.label, ""))
        box = paper.parts.get(part.label, PartOnPaper())
        verdict = verdicts.get(part.name, NO_ANSWER)
        fault, is_typed = "", bool(answer.text or answer.doubt)
        is_empty = bool(box.crop) and not (box.is_written or box.others or is_typed)
        if is_empty:
            verdict = NO_ANSWER
        elif box.is_written or box.others:
            verdict = for_review(ON_PAPER)
        elif not is_typed and (box.doubt or (paper.loose and not part.manual)):
            verdict = for_review(box.doubt or LOOSE)
        elif part.manual:
            verdict = for_review(BY_HAND)
        elif self.attempt.is_unusable or answer.doubt:
            verdict = for_review(answer.doubt or UNREADABLE)
        elif is_misread(answer, part.key):
            verdict = for_review(MISREAD.format(answer.reading), verdict.read_as)
        else:
            fault = self.fault(verdict, answer.text, part.key, problem)
            verdict = self.adjusted(verdict, answer.text, problem, amendment)
        unread = [content(each.hand_in) for each in self.attempt.doubtful if not each.is_earlier]
        has_files = self.attempt.used or unread or paper.pages or paper.loose
        return replace(
            part_result(problem, amendment, verdict, answer),
            doubt=answer.doubt or box.doubt,
            fault=fault,
            crop=box.crop,
            page=box.page,
            pictures=(*box.working, *paper.loose),
            rivals=box.others,
            is_empty=is_empty,
            unread=tuple(unread) if has_files else (NOTHING,),
            version=version_paper(letter) if has_files and (letter := self.attempt.version) else "",
        )

    def fault(self, verdict: Verdict, answer: str, key: Key, problem: IssuedProblem) -> str:
        if verdict.status == "invalid" and not self.policy.read_bare_numbers:
            lenient = replace(self.policy, read_bare_numbers=True)
            return grade_problem({"": key}, {"": answer}, lenient, problem.parameters)[""].mistake
        by_status = {"correct": RIGHT, "incorrect": verdict.mistake or READING}
        return by_status.get(verdict.status, "")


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
    result = PartResult(
        label=part.label,
        status=verdict.status,
        score=score,
        points=part.points,
        answer=answer.text,
        problem=problem.ref,
        name=part.name,
        key=part.key.text,
        manual=part.manual,
        computed=score,
        basis=amendment.basis,
        order=tuple(ChoiceDetails.of(part.key).order),
        chosen=numbers_of(verdict.read_as, part.key),
    )
    return with_verdict(result, verdict)
