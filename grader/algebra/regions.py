"""Compare the sets of values that two inequalities allow, by their edges along a symbol."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from itertools import islice, pairwise, product

from flint import arb

from dashpot.grader.algebra.balls import Ball, Point, precision
from dashpot.grader.algebra.budget import OverBudgetError
from dashpot.grader.algebra.edges import SAME, Edge, Line, allows, between, is_below
from dashpot.grader.algebra.functions import call
from dashpot.grader.algebra.rounding import half_unit, long_decimals, with_numbers
from dashpot.grader.algebra.sampling import far_points, values_at
from dashpot.grader.algebra.space import Space
from dashpot.notation.special.inequalities import Bound, Region
from dashpot.notation.tree import Sum, Symbol, number, subtract, symbols_in, walk

_NEAR_POINTS, _FAR_POINTS = 12, 24
_MOST_DECIMALS = 4
_NARROW = 0.02  # as much as rounding can move an edge, against the sum of the two places
_HAIR = Fraction(1, 10**9)


@dataclass(frozen=True)
class Difference:
    witness: str
    only_ends: bool = False  # a strict bound stands for a weak one, or the other way round


@dataclass(frozen=True)
class Regions:
    """Compares an answer's region with the key's. Their edges may be `rtol` apart.

    The answer's numbers may also be roundings of those that would give the key's edges.
    """

    space: Space
    answer: Region
    key: Region
    rtol: float

    def difference(self) -> Difference | None:
        """How the two differ, if they do. Raises OverBudgetError if that cannot be decided."""
        with precision():
            symbols = self._symbols()
            found, decided = None, self._alike()
            for symbol in () if decided else symbols:
                with suppress(OverBudgetError):
                    found, decided = self._along(symbol, alone=len(symbols) == 1), True
                    # A bound that this symbol is not in shows only along another.
                    if found or all(symbol in symbols_in(b.low, b.high) for b in self._bounds):
                        return found
            if not decided and not (found := self._at_samples()):
                raise OverBudgetError
            return found

    @property
    def _bounds(self) -> list[Bound]:
        return [*self.key.bounds, *self.answer.bounds]

    def _symbols(self) -> list[Symbol]:
        """The free symbols, first one that stands alone on a side."""
        sides = [*self.key.trees, *self.answer.trees]
        sides.sort(key=lambda side: not isinstance(side, Symbol))
        free = (symbol for side in sides for symbol in self.space.form(side).symbols)
        return list(dict.fromkeys(free))

    def _alike(self) -> bool:
        """Whether they have the same bounds, apart from positive factors."""

        def standard(bound: Bound) -> tuple[str, bool]:
            gap = self.space.form(subtract(bound.high, bound.low))
            return "" if gap.is_zero else str(call("sign", gap).pair), bound.strict

        def cases(region: Region) -> set[frozenset[tuple[str, bool]]]:
            return {frozenset(map(standard, case)) for case in region.cases}

        return cases(self.answer) == cases(self.key)

    def _points(self) -> Iterator[Point]:
        domain, budget = self.space.domain, self.space.budget
        far = far_points(domain, budget, walk(*self.answer.trees, *self.key.trees))
        yield from (Point(domain, budget, index) for index in range(_NEAR_POINTS))
        yield from islice(far, _FAR_POINTS)

    def _along(self, symbol: Symbol, alone: bool) -> Difference | None:
        given, wanted = (Line(self.space, region, symbol) for region in (self.answer, self.key))
        extremes: list[Line] = []
        only_ends, tried = None, 0
        for point in islice(self._points(), 1 if alone else None):
            if not all(point.value(tree).is_finite() for tree in self.key.trees):
                continue
            tried += 1
            ends = self._range(symbol, point)
            (starts, own), (right_start, right) = (
                given.edges(point, ends),
                wanted.edges(point, ends),
            )
            shapes = [[(edge.before, edge.after) for edge in edges] for edges in (own, right)]
            pairs = list(zip(own, right, strict=False))
            apart = [n for n, pair in enumerate(pairs) if not self._is_near(*pair)]
            if apart and shapes[0] == shapes[1]:
                extremes = extremes or [Line(self.space, r, symbol) for r in self._extremes()]
                moved = [line.edges(point, ends)[1] for line in extremes]
                moved = [edges for edges in moved if len(edges) == len(own)]
                apart = [n for n in apart if not _is_among(right[n], [e[n] for e in moved])]
            if starts != right_start or shapes[0] != shapes[1] or apart:
                return self._witness(given, wanted, point, [*own, *right], ends)
            for mine, theirs in pairs:
                if mine.there != theirs.there and not only_ends:
                    place = _place(point, symbol, theirs.at)
                    only_ends = Difference(f"{place} {_belongs(theirs.there)}", only_ends=True)
        self.space.budget.require(tried > 0)
        return only_ends

    def _is_near(self, mine: Edge, theirs: Edge) -> bool:
        return not abs(mine.at - theirs.at) > (SAME + self.rtol * (1 + 1e-9)) * abs(theirs.at)

    def _range(self, symbol: Symbol, point: Point) -> tuple[Ball, Ball]:
        domain = self.space.domain
        ends = domain.ranges.get(str(symbol), (None, None))
        low, high = (None if end is None else point.real(end) for end in ends)
        return (arb(0) if low is None and domain.is_positive(symbol) else low), high

    def _extremes(self) -> Iterator[Region]:
        """The answer with each long number at either end of what rounds, or is cut, to it."""
        numbers = long_decimals(Sum(tuple(self.answer.trees)), whole=True)
        self.space.budget.require(len(numbers) <= _MOST_DECIMALS)
        shifts = Fraction(-1) - _HAIR, Fraction(2) - _HAIR
        for chosen in product(shifts, repeat=len(numbers)) if numbers else ():
            pairs = zip(numbers, chosen, strict=True)
            values = {n: number(n.value + shift * half_unit(n.text)) for n, shift in pairs}
            yield self.answer.changed(partial(with_numbers, values=values))

    def _witness(
        self, given: Line, wanted: Line, point: Point, edges: list[Edge], ends: tuple[Ball, Ball]
    ) -> Difference:
        cuts = sorted((edge.at for edge in edges), key=lambda cut: cut.mid())
        gaps = [pair for pair in pairwise([ends[0], *cuts, ends[1]]) if is_below(*pair)]
        gaps.sort(key=lambda pair: _is_narrow(*pair))  # which may be no more than rounding
        for value in [*(between(*pair) for pair in gaps), *cuts]:
            if given.holds(point, value) != (right := wanted.holds(point, value)):
                return Difference(f"{_place(point, given.symbol, value)} {_belongs(right)}")
        raise OverBudgetError

    def _at_samples(self) -> Difference | None:
        """A point that only one of them allows, well away from every edge."""
        for point in self._points():
            sides = [(point.real(bound.low), point.real(bound.high)) for bound in self._bounds]
            if point.admissible and not any(_is_narrow(*pair) for pair in sides):
                given, right = (allows(region, point) for region in (self.answer, self.key))
                if given != right:
                    return Difference(f"{values_at(point)} {_belongs(right)}")
        return None


def _is_among(edge: Edge, others: list[Edge]) -> bool:
    """Whether it lies between some two of them, which must themselves be close together."""
    near = [other.at for other in others if _is_narrow(other.at, edge.at)]
    return any(at < edge.at for at in near) and any(at > edge.at for at in near)


def _is_narrow(low: Ball | None, high: Ball | None) -> bool:
    if low is None or high is None:
        return False
    return not abs(high - low) > _NARROW * (abs(low) + abs(high))


def _place(point: Point, symbol: Symbol, value: Ball) -> str:
    return values_at(point.moved({symbol: value}))


def _belongs(allowed: bool) -> str:
    return "should be allowed" if allowed else "should not be allowed"
