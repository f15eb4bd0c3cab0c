"""Finds the students who need help, and says why."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import floor

from dashpot.classroom.reports.analysis import handed_in_nothing, has_work, known_score
from dashpot.classroom.reports.cause_words import CauseWords, general_kind
from dashpot.classroom.reports.mistakes import mistakes_of
from dashpot.classroom.scoring.results import StudentResult

LOW = 0.6  # of the points
MANY_BLANKS = 0.25  # of the parts
OFTEN = 3  # parts with one mistake; two are enough if they are costly
COSTLY = 0.1  # of the points


@dataclass(frozen=True)
class Struggling:
    student: StudentResult
    reasons: tuple[str, ...]


def needing_help(students: Sequence[StudentResult], words: CauseWords) -> list[Struggling]:
    """The lowest scores first, and then those who handed in nothing."""
    at_work = sorted(filter(has_work, students), key=lambda student: _share(student)[0])
    found = [Struggling(student, tuple(_reasons(student, words))) for student in at_work]
    absent = [Struggling(x, ("Handed in nothing.",)) for x in students if handed_in_nothing(x)]
    return [each for each in found if each.reasons] + absent


def _share(student: StudentResult) -> tuple[float, bool]:
    """Of the points, before any late penalty; and whether it is of the whole paper."""
    if student.overridden and student.out_of:
        return student.score / student.out_of, True
    known = [part for part in student.parts if known_score(part) is not None]
    possible = sum(part.points for part in known)
    if not possible or 2 * possible < student.out_of:  # too little to judge by
        return 1, False
    return sum(part.score or 0 for part in known) / possible, len(known) == len(student.parts)


def _reasons(student: StudentResult, words: CauseWords) -> Iterator[str]:
    share, is_whole = _share(student)
    if round(share, 6) < LOW:
        of = "the points" if is_whole else "the points in the parts that could be scored so far"
        yield f"Earned {floor(round(100 * share, 6))}% of {of}."
    blank = [
        part.label for part in student.parts if part.status == "blank" and not part.looks_empty
    ]
    if len(blank) >= max(2, MANY_BLANKS * len(student.parts)):
        yield f"Left {len(blank)} of {len(student.parts)} parts blank: {', '.join(blank)}."
    by_cause = defaultdict(list)
    for each in mistakes_of(student):
        by_cause[general_kind(each.id) or each.id].append(each)
    for id, same in by_cause.items():
        # Within one problem, a wrong model that is carried on is a single mistake.
        times = len({each.part.label if general_kind(id) else each.part.problem for each in same})
        is_costly = sum(each.lost for each in same) >= COSTLY * student.out_of
        if times >= OFTEN or (times > 1 and is_costly):
            labels = ", ".join(dict.fromkeys(each.part.label for each in same))
            yield f"Made the same mistake in {labels}: {words(same)}"
