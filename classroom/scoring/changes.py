"""Whose score changed since the last grading, and why."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from dashpot.classroom.scoring.results import PartResult, Results, StudentResult, shown


@dataclass(frozen=True)
class Change:
    student: str
    name: str
    before: float
    after: float
    why: tuple[str, ...]


def changes_between(old: Results | None, new: Results) -> tuple[Change, ...]:
    earlier = old.by_id if old else {}
    changes = []
    for student in new.students:
        before = earlier.get(student.id)
        if before and (why := tuple(reasons(before, student))):
            changes.append(Change(student.id, student.name, before.score, student.score, why))
    return tuple(changes)


def reasons(old: StudentResult, new: StudentResult) -> Iterator[str]:
    earlier = {(part.problem, part.name): part for part in old.parts}
    moved = [
        (before, part)
        for part in new.parts
        if (before := earlier.get((part.problem, part.name))) and before.score != part.score
    ]
    if moved and new.files and not old.files:
        yield f"handed in {', '.join(new.files)}"
    else:
        for before, part in moved:
            scores = f"{shown(before.score)} to {shown(part.score)}"
            yield f"{part.label}: {scores}, {cause(before, part)}"
    if old.score != new.score:
        if differences := basis_changes(old.basis, new.basis):
            yield differences
        elif not moved:
            yield "the assignment's parts, points or late policy changed"


def cause(old: PartResult, new: PartResult) -> str:
    if old.answer != new.answer:
        return "another answer was handed in" if new.answer else "the new submission has no answer"
    if differences := basis_changes(old.basis, new.basis):
        return differences
    if (old.points, old.key) != (new.points, new.key):
        return "it has other points or another key, from another version or from generating again"
    if old.follow_through or new.follow_through:
        return "follow-through from an earlier part changed"
    return f"the verdict was {old.status} and is now {new.status}"


def basis_changes(old: Sequence[str], new: Sequence[str]) -> str:
    added = [words for words in new if words not in old]
    return "; ".join(added or [f"no longer: {words}" for words in old if words not in new])
