"""Finds why each student lost points, and which causes cost the class most."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from dashpot.classroom.reports.cause_words import CauseWords, Instance, general_kind
from dashpot.classroom.scoring.items import ALONE, FOLLOWS, RIGHT
from dashpot.classroom.scoring.results import READING, PartResult, StudentResult


@dataclass(frozen=True)
class CommonMistake:
    count: int  # of students
    lost: float  # points, by all of them
    labels: tuple[str, ...]
    words: str


def mistakes_of(student: StudentResult) -> Iterator[Instance]:
    """Causes that meet in one part share its lost points. A followed part has none of its own."""
    for part in student.parts:
        if part.score is None or (lost := part.points - part.score) <= 0:
            continue
        # A marker's items replace what the grader found.
        if part.items:
            shares = {
                item.id: 1 - item.credit
                for item in part.items
                if item.id not in (*ALONE, FOLLOWS) and not item.follow_through and item.credit < 1
            }
            whole = max(lost / part.points, sum(1 - item.credit for item in part.items))
        else:
            found = part.mistake or ("" if part.fault in (RIGHT, READING) else part.fault)
            shares = dict.fromkeys(filter(None, found.split(" and ")), 1)
            whole = len(shares)
        for id, share in shares.items():
            yield Instance(student, part, id, lost * share / whole)


def common_mistakes(
    students: Sequence[StudentResult], words: CauseWords | None = None
) -> list[CommonMistake]:
    """Known causes, and unexplained wrong answers that several gave. The costliest come first."""
    words = words or CauseWords(None)
    groups: dict[tuple[str, ...], list[Instance]] = defaultdict(list)
    for student in students:
        for each in mistakes_of(student):
            kind = general_kind(each.id)
            groups[(kind,) if kind else (each.part.problem, each.id)].append(each)
        for part in filter(_is_wholly_wrong, student.parts):
            unexplained = Instance(student, part, "", part.points - (part.score or 0))
            groups[part.problem, part.name, _wrong_answer(part)].append(unexplained)

    by_words: dict[str, list[Instance]] = defaultdict(list)  # problems may share a cause
    for group in groups.values():
        first = group[0]
        if first.id:
            by_words[words(group)] += group
        elif group[1:]:
            say = f"The same wrong answer to {first.part.label}: {_wrong_answer(first.part)}"
            by_words[say] += group
    mistakes = []
    for say, group in by_words.items():
        labels = sorted({each.part.label for each in group}, key=lambda label: (len(label), label))
        count, lost = len({each.student.id for each in group}), sum(each.lost for each in group)
        mistakes.append(CommonMistake(count, lost, tuple(labels), say))
    return sorted(mistakes, key=lambda mistake: -mistake.lost)


def _is_wholly_wrong(part: PartResult) -> bool:
    """With no known cause. What is read of an answer that earns something may be its right half."""
    is_unexplained = part.fault == READING and not (part.items or part.follow_through)
    return is_unexplained and bool(part.read_as) and part.score == 0 < part.points


def _wrong_answer(part: PartResult) -> str:
    """As it was read. The letter of a shuffled choice gives way to its place in the file."""
    if part.chosen and all(len(option) == 1 for option in part.read_as.split("; ")):
        return f"option {' and '.join(map(str, part.chosen))} in the problem's file"
    return part.read_as
