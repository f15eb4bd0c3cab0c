"""Statistics for the class report: whose totals count, their spread, and item analysis."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import correlation, fmean, median, mode

from dashpot.classroom.scoring.results import PartResult, StudentResult

FEWEST_FOR_CORRELATION = 5


@dataclass(frozen=True)
class Average:
    count: int
    mean: float
    median: float
    out_of: float


@dataclass(frozen=True)
class PartAnalysis:
    label: str
    name: str
    points: float
    statuses: Counter[str]
    difficulty: float | None  # the mean share of the points earned, so high is easy
    discrimination: float | None  # the correlation with the score on all other parts
    scored: int  # students
    losing: int  # those of them who lost points
    lost: float  # by all of them


def has_work(student: StudentResult) -> bool:
    """Whether anything was handed in. Paper that was never scanned is known by its marks."""
    by_hand = any(part.decided and part.score for part in student.parts)
    return bool(student.files or student.pages or by_hand or (student.overridden and student.score))


def handed_in_nothing(student: StudentResult) -> bool:
    """And no file or page that awaits its owner may be theirs."""
    may_be_theirs = any(not each.is_of_a_part for each in student.open)
    return student.is_missing and not has_work(student) and not may_be_theirs


def has_total(student: StudentResult) -> bool:
    """Not while a part lacks its score, a box is unseen, or their work may yet be found."""
    if student.overridden:
        return True
    is_unseen = any(part.looks_empty for part in student.parts)
    return not (student.pending or is_unseen) and (student.final or has_work(student))


def with_totals(students: Sequence[StudentResult]) -> list[StudentResult]:
    """Those who count in the mean and the distribution."""
    return [student for student in students if has_work(student) and has_total(student)]


def average(students: Sequence[StudentResult]) -> Average | None:
    if not (counting := with_totals(students)):
        return None
    scores = [student.score for student in counting]
    return Average(len(scores), fmean(scores), median(scores), mode(x.out_of for x in counting))


def known_score(part: PartResult) -> float | None:
    """None unless it says what the student can do: an unseen box or a mistyped answer does not."""
    is_unread = part.status == "invalid" and not part.fault
    return None if is_unread or part.looks_empty else part.score


def distribution(students: Sequence[StudentResult]) -> list[int]:
    """How many scores fall in each tenth of the points. Full marks count in the last."""
    tenths = Counter(
        min(9, int(round(10 * student.score / student.out_of, 6)))
        for student in students
        if student.out_of
    )
    return [tenths[tenth] for tenth in range(10)]


def analyse_parts(students: Sequence[StudentResult]) -> list[PartAnalysis]:
    taken: dict[tuple[str, str], list[tuple[PartResult, float | None]]] = defaultdict(list)
    for student in students:
        earned = sum(part.score or 0 for part in student.parts)
        for part in student.parts:
            rest = None if student.pending else round(earned - (part.score or 0), 6)
            taken[part.problem, part.name].append((part, rest))
    return [analyse_part(pairs) for pairs in taken.values()]


def analyse_part(taken: Sequence[tuple[PartResult, float | None]]) -> PartAnalysis:
    scored = [(part, rest) for part, rest in taken if known_score(part) is not None and part.points]
    losses = [max(0, part.points - (part.score or 0)) for part, _ in scored]
    shares = [(part.score or 0) / part.points for part, _ in scored]
    # A student whose other parts await their marks would look weak.
    pairs = [(x, rest) for x, (_, rest) in zip(shares, scored, strict=True) if rest is not None]
    own, rests = [share for share, _ in pairs], [rest for _, rest in pairs]
    varies = len(set(own)) > 1 and len(set(rests)) > 1
    enough = varies and len(pairs) >= FEWEST_FOR_CORRELATION
    first = taken[0][0]
    return PartAnalysis(
        label=first.label,
        name=f"{first.problem}: {first.name}",
        points=first.points,
        statuses=Counter(part.status for part, _ in taken),
        difficulty=fmean(shares) if shares else None,
        discrimination=round(correlation(own, rests), 9) + 0.0 if enough else None,
        scored=len(scored),
        losing=sum(loss > 0 for loss in losses),
        lost=sum(losses),
    )
