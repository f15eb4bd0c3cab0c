"""Match a body's arrows with the key's, allowing for forces that are split or merged."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import combinations

from dashpot.grader.algebra.linear import Algebra
from dashpot.grader.kinds.forces.bodies import Force, Terms, total

_MOST_GROUPED = 10  # arrows among which groups are looked for
_LARGEST_GROUP = 4


@dataclass
class Match:
    missing: list[Force]  # of the key
    extra: list[Force]  # of the answer
    net_only: bool = False  # the answer gives their sum and nothing else


def match(typed: Sequence[Force], wanted: Sequence[Force], algebra: Algebra) -> Match:
    missing, extra = list(wanted), []
    for force in typed:
        twin = next((other for other in missing if other.terms == force.terms), None)
        twin = twin or next((other for other in missing if _same([force], [other], algebra)), None)
        if twin:
            missing.remove(twin)
        else:
            extra.append(force)
    if not missing and not extra:
        return Match([], [])
    if missing and len(wanted) > 1 and _is_net_force(typed, wanted, algebra):
        return Match(list(wanted), [], net_only=True)
    if _regroups(extra, missing, algebra) or _regroups(typed, wanted, algebra):
        return Match([], [])
    if len(missing) + len(extra) > 1 and (single := _by_the_sum(typed, wanted, missing)):
        return Match(single.missing, [_traced(force, extra, typed) for force in single.extra])
    _strike_groups(missing, extra)
    if len(typed) > 1:
        _strike_groups(extra, missing)
    return Match(missing, extra)


def _by_the_sum(
    typed: Sequence[Force], wanted: Sequence[Force], missing: Sequence[Force]
) -> Match | None:
    """Find one missing or reversed force on each axis from the sum, however arrows are split."""
    allowed, given = _sum(wanted, sizes=True), _sum(typed, sizes=True)
    if len(typed) < 2 or any(size > allowed.get(term, 0) for term, size in given.items()):
        return None
    gap = _sum([*wanted, *map(_reversed, typed)])
    axes = {axis for axis, _ in gap}
    for times in (1, 2):
        found = {
            axis: force
            for axis in axes
            for force in missing
            if force.terms
            == {term: Fraction(size, times) for term, size in gap.items() if term[0] == axis}
        }
        lost = [found[axis] for axis in sorted(found)]
        if axes and len(found) == len(axes):
            return Match(lost, list(map(_reversed, lost)) if times == 2 else [])
    return None


def _traced(force: Force, unmatched: Sequence[Force], typed: Sequence[Force]) -> Force:
    """A reversed force that was found from the sum, with the places of the arrows that hold it."""

    def holds(other: Force) -> bool:
        return any(other.terms.get(term, 0) * value > 0 for term, value in force.terms.items())

    holders = list(filter(holds, unmatched)) or filter(holds, typed)
    return replace(force, places=tuple(place for each in holders for place in each.places))


def _reversed(force: Force) -> Force:
    return replace(force, terms={term: -value for term, value in force.terms.items()})


def opposite(force: Force, other: Force) -> bool:
    return force.terms == _reversed(other).terms


def _same(first: Sequence[Force], second: Sequence[Force], algebra: Algebra) -> bool:
    if _sum(first) == _sum(second):
        return True
    if all(force.is_plain for force in (*first, *second)):
        return False
    one, other = total(first, algebra), total(second, algebra)
    return set(one) == set(other) and all(algebra.vanishes(one[axis] - other[axis]) for axis in one)


def _regroups(typed: Sequence[Force], wanted: Sequence[Force], algebra: Algebra) -> bool:
    """Whether the arrows are the key's terms in other groups, with no added pair that cancels."""
    if not _same(typed, wanted, algebra):
        return False
    allowed, given = _sum(wanted, sizes=True), _sum(typed, sizes=True)
    if _sum(typed) != _sum(wanted):  # equal only by an identity, so the terms say nothing
        return len(typed) <= 2 * len(wanted)
    return all(size <= allowed.get(term, 0) for term, size in given.items())


def _is_net_force(typed: Sequence[Force], wanted: Sequence[Force], algebra: Algebra) -> bool:
    """Whether only the sum is drawn: as one arrow, as its components, or as shares of it."""
    if not typed or not _same(typed, wanted, algebra):
        return False
    shapes = {_shape(force.terms, axis) for force in typed for axis in force.parts}
    axes = [axis for force in wanted for axis in force.parts]
    merges = len(set(axes)) < len(axes)
    wanted_shapes = {_shape(force.terms, axis) for force in wanted for axis in force.parts}
    one_each = len(shapes) <= len({axis for force in typed for axis in force.parts})
    return merges and one_each and (len(typed) == 1 or wanted_shapes != shapes)


def _shape(terms: Terms, axis: int) -> frozenset[tuple[object, Fraction]]:
    own = {term: value for term, value in terms.items() if term[0] == axis}
    scale = own[min(own, key=str)]
    return frozenset((term, Fraction(value, scale)) for term, value in own.items())


def _strike_groups(wholes: list[Force], pieces: list[Force]) -> None:
    """Remove each whole that some of the pieces add up to, and those pieces."""
    for whole in list(wholes):
        near = [piece for piece in pieces if piece.terms.keys() <= whole.terms.keys()]
        groups = (
            group
            for size in range(2, _LARGEST_GROUP + 1)
            for group in combinations(near[:_MOST_GROUPED], size)
        )
        sizes = _sum([whole], sizes=True)
        for group in groups:
            if _sum(group) == whole.terms and _sum(group, sizes=True) == sizes:
                wholes.remove(whole)
                pieces[:] = [piece for piece in pieces if piece not in group]
                break


def _sum(forces: Iterable[Force], sizes: bool = False) -> Terms:
    terms: Terms = {}
    for force in forces:
        for term, value in force.terms.items():
            terms[term] = terms.get(term, 0) + (-value if sizes and value < 0 else value)
    return {term: value for term, value in terms.items() if value}
