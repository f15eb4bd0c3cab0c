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


def needing_help(
    students: Sequence[StudentResult], words: CauseWords
) -> tuple[list[Struggling], dict[str, list[StudentResult]]]:
    """Those who are behind, the lowest first; and by its words, others who repeat a mistake."""
    behind, habits = [], defaultdict(list)
    for student in sorted(filter(has_work, students), key=lambda student: _share(student)[0]):
        repeated = dict(_repeated(student, words))
        if reasons := list(_reasons(student)):
            reasons += [f"Made the same mistake in {at}: {say}" for say, at in repeated.items()]
            behind.append(Struggling(student, tuple(reasons)))
        else:
            for say in repeated:
                habits[say].append(student)
    behind += [Struggling(x, ("Handed in nothing.",)) for x in students if handed_in_nothing(x)]
    return behind, habits


def _share(student: StudentResult) -> tuple[float, bool]:
    """Of the points, before any late penalty; and whether it is of the whole paper."""
    if student.overridden and student.out_of:
        return student.score / student.out_of, True
    stands = student.final and not student.pending  # even the zero of an unreadable answer
    known = [part for part in student.parts if stands or known_score(part) is not None]
    possible = sum(part.points for part in known)
    if not possible or 2 * possible < student.out_of:  # too little to judge by
        return 1, False
    return sum(part.score or 0 for part in known) / possible, len(known) == len(student.parts)


def _reasons(student: StudentResult) -> Iterator[str]:
    share, is_whole = _share(student)
    if round(share, 6) < LOW:
        of = "the points" if is_whole else "the points in the parts that could be scored so far"
        yield f"Earned {floor(round(100 * share, 6))}% of {of}."
    blank = [
        part.label for part in student.parts if part.status == "blank" and not part.looks_empty
    ]
    if len(blank) >= max(2, MANY_BLANKS * len(student.parts)):
        yield f"Left {len(blank)} of {len(student.parts)} parts blank: {', '.join(blank)}."


def _repeated(student: StudentResult, words: CauseWords) -> Iterator[tuple[str, str]]:
    """The words of each mistake that recurs, and its parts."""
    by_id = defaultdict(list)
    for each in mistakes_of(student):
        by_id[general_kind(each.id) or each.id].append(each)
    by_words = defaultdict(list)  # two problems may use one id for different things
    for each in (each for same in by_id.values() if same[1:] for each in same):
        by_words[words([each])].append(each)
    for say, same in by_words.items():
        # Within one problem, a wrong model that is carried on is a single mistake.
        times = len({x.part.label if general_kind(x.id) else x.part.problem for x in same})
        is_costly = sum(each.lost for each in same) >= COSTLY * student.out_of
        if times >= OFTEN or (times > 1 and is_costly):
            yield say, ", ".join(dict.fromkeys(each.part.label for each in same))
