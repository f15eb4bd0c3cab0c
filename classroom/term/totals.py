"""One student's total for the term."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from dashpot.classroom.term.runs import Score
from dashpot.classroom.term.syllabus import Drop, Group

Points = Mapping[str, tuple[Fraction, Fraction]]  # earned and possible, by the run's name


@dataclass(frozen=True)
class Subtotal:
    earned: float
    out_of: float
    dropped: tuple[str, ...]

    @property
    def percent(self) -> float | None:
        return 100 * self.earned / self.out_of if self.out_of else None


def subtotal(group: Group, scores: Mapping[str, Score]) -> Subtotal:
    """Of the student's runs that have a score. One that is not final is never dropped."""
    points = {
        name: (Fraction(str(score.earned)), Fraction(str(score.out_of)))
        for name, score in scores.items()
        if name in group.runs and score.earned is not None
    }
    drops = []
    for drop in group.drops:
        own = [name for name in drop.among if name in points and points[name][1]]
        final = tuple(name for name in own if not scores[name].doubt)
        drops.append(Drop(max(0, min(drop.count, len(own) - 1)), final))
    dropped = best_to_drop(points, drops)
    earned, out_of = _sums(points, dropped)
    return Subtotal(float(earned), float(out_of), tuple(x for x in group.runs if x in dropped))


def best_to_drop(points: Points, drops: Sequence[Drop]) -> set[str]:
    """The runs whose loss leaves the highest percentage. None is dropped if that would lower it.

    The lowest percentage is not always the one: 50 of 100 may weigh more than 1 of 5. Dinkelbach's
    method drops those that fall most points short of the present percentage, until that is steady.
    """
    dropped: set[str] = set()
    while any(drop.count for drop in drops):
        share = Fraction(*_sums(points, dropped))
        surplus = {name: earned - share * out_of for name, (earned, out_of) in points.items()}
        dropped = {
            name
            for drop in drops
            for name in sorted(drop.among, key=surplus.__getitem__)[: drop.count]
            if surplus[name] <= 0
        }
        if Fraction(*_sums(points, dropped)) == share:
            break
    return dropped


def _sums(points: Points, dropped: Collection[str]) -> tuple[Fraction, Fraction]:
    kept = [pair for name, pair in points.items() if name not in dropped]
    return Fraction(sum(pair[0] for pair in kept)), Fraction(sum(pair[1] for pair in kept))


def weighted_percent(groups: Sequence[Group], subtotals: Sequence[Subtotal]) -> float | None:
    """Over the groups in which the student has a score."""
    pairs = zip(groups, subtotals, strict=True)
    known = [(group.weight, own.percent) for group, own in pairs if own.percent is not None]
    whole = sum(weight for weight, _ in known)
    return sum(weight * percent for weight, percent in known) / whole if whole else None
