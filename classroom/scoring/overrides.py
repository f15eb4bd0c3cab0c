"""What becomes of an override when the points change after it."""

from collections.abc import Iterator, Sequence

from dashpot.classroom.scoring.leftovers import Leftover, identity
from dashpot.classroom.scoring.results import PartResult, rounded, shown
from dashpot.record.decisions import Decision, Decisions

CURE = "Set it again with `dashpot override`, or withdraw it with --undo."


def override_score(override: Decision, points: float) -> float:
    """A part's override keeps its share of the points."""
    if not override.out_of or rounded(override.out_of) == rounded(points):
        return float(override.value)
    return float(override.value * points / override.out_of)


def stale_overrides(
    student: str, parts: Sequence[PartResult], decisions: Decisions, amendments: Sequence[Decision]
) -> Iterator[Leftover]:
    """Those that cannot be scaled: of a total, or of a part whose points then are not recorded."""
    changes = [each for each in amendments if each.kind == "points"]
    places = [(part.label, part.problem, part.name, part.points) for part in parts]
    for label, problem, name, points in [*places, ("", "", "", sum(p.points for p in parts))]:
        override = decisions.find("override", student, problem, name)
        if override is None or (label and override.out_of):
            continue
        if override.out_of is None:
            later = [each for each in changes if each.at > override.at]
            is_stale = any(not label or (e.problem, e.part) == (problem, name) for e in later)
        else:
            is_stale = rounded(override.out_of) != rounded(points)
        if is_stale:
            why = f"the {'score' if label else 'total'} was set to {shown(override.value)}"
            why += f" before the points became {shown(points)}"
            id = identity(override.id, rounded(points))
            yield Leftover("override" if label else "total", label, why, cure=CURE, id=id)
