"""Statistics for the class report: the spread of scores, item analysis and common mistakes."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import correlation, fmean

from dashpot.classroom.scoring.results import PartResult, StudentResult

FEWEST_FOR_CORRELATION = 5


@dataclass(frozen=True)
class PartAnalysis:
    label: str
    name: str
    points: float
    statuses: Counter[str]
    difficulty: float | None  # the mean share of the points earned, so high is easy
    discrimination: float | None  # the correlation with the score on all other parts


@dataclass(frozen=True)
class CommonMistake:
    count: int  # of students
    labels: tuple[str, ...]
    words: str


def distribution(students: Sequence[StudentResult]) -> list[int]:
    """How many scores fall in each tenth of the points. Full marks count in the last."""
    tenths = Counter(
        min(9, int(round(10 * student.score / student.out_of, 6)))
        for student in students
        if student.out_of
    )
    return [tenths[tenth] for tenth in range(10)]


def analyse_parts(students: Sequence[StudentResult]) -> list[PartAnalysis]:
    taken: dict[tuple[str, str], list[tuple[PartResult, float]]] = defaultdict(list)
    for student in students:
        earned = sum(part.score or 0 for part in student.parts)
        for part in student.parts:
            taken[part.problem, part.name].append((part, round(earned - (part.score or 0), 6)))
    return [analyse_part(pairs) for pairs in taken.values()]


def analyse_part(taken: Sequence[tuple[PartResult, float]]) -> PartAnalysis:
    scored = [(part, rest) for part, rest in taken if part.score is not None and part.points]
    shares = [(part.score or 0) / part.points for part, _ in scored]
    rests = [rest for _, rest in scored]
    varies = len(set(shares)) > 1 and len(set(rests)) > 1
    enough = varies and len(scored) >= FEWEST_FOR_CORRELATION
    first = taken[0][0]
    return PartAnalysis(
        label=first.label,
        name=f"{first.problem}: {first.name}",
        points=first.points,
        statuses=Counter(part.status for part, _ in taken),
        difficulty=fmean(shares) if shares else None,
        discrimination=round(correlation(shares, rests), 9) + 0.0 if enough else None,
    )


def _wrong_answer(part: PartResult) -> str:
    """As it was read. The letter of a shuffled choice gives way to its place in the file."""
    if part.chosen and all(len(option) == 1 for option in part.read_as.split("; ")):
        return f"option {' and '.join(map(str, part.chosen))} in the problem's file"
    return part.read_as


def common_mistakes(students: Sequence[StudentResult]) -> list[CommonMistake]:
    """Recognised mistakes, and wrong answers that several gave. Each counts once a student."""
    seen: dict[tuple[str, ...], dict[str, PartResult]] = defaultdict(dict)
    for student in students:
        for part in student.parts:
            if part.status == "incorrect" and part.mistake:
                seen[part.problem, part.mistake].setdefault(student.id, part)
            elif part.status == "incorrect" and part.read_as:
                seen[part.problem, part.name, _wrong_answer(part)].setdefault(student.id, part)

    mistakes = []
    for parts in (list(by_student.values()) for by_student in seen.values()):
        first = parts[0]
        if first.mistake or len(parts) > 1:
            same = f"The same wrong answer: {_wrong_answer(first)}"
            words = first.message if first.mistake else same
            labels = tuple(sorted({part.label for part in parts}))
            mistakes.append(CommonMistake(len(parts), labels, words))
    return sorted(mistakes, key=lambda mistake: -mistake.count)
