"""Whether an answer is the key with its coefficients rightly rounded or cut, as 6.28 is 2 pi.

The decimals are taken for unknowns and solved for. Each must round, or be cut, to what was typed.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from functools import cached_property

from flint import acb, arb, arb_mat

from dashpot.grader.algebra.balls import Ball, Point, is_nonzero, precision
from dashpot.grader.algebra.budget import OverBudgetError
from dashpot.grader.algebra.closeness import Closeness
from dashpot.grader.algebra.sampling import (
    POINTS,
    STEPS,
    UNDECIDED,
    Comparison,
    far_points,
    straddle,
    switches_in,
)
from dashpot.grader.algebra.space import Space
from dashpot.notation.tree import (
    Negative,
    Number,
    Power,
    Symbol,
    Tree,
    is_complex,
    number,
    rebuild,
    subtract,
    symbols_in,
    walk,
)
from dashpot.notation.values.evaluation import evaluate

FIGURES = 3
ROUNDING = 0.011  # the most by which a number of three figures can be off
_MOST_DECIMALS = 12
_STEPS = 8
_TRIES = 200
_MOST_DRIFT = 0.1  # of a coefficient of the expanded answer
_EDGE = 1e-20

Span = tuple[float, float]  # of the true value, from the typed one, in halves of its last place
_ROUNDED, _CUT = (-1 + 1e-6, 1 - 1e-6), (-_EDGE, 2 - 1e-6)


def rounded(space: Space, answer: Tree, key: Tree, complex_key: bool = False) -> Comparison | None:
    """The comparison if the answer's decimals are roundings of the key's numbers, or else None."""
    numbers = long_decimals(answer, whole=True)
    if not numbers:
        return None
    # 2.00 and 125 are far more often exact than roundings, so they are unknowns only at need.
    decimals = [node for node in numbers if "." in node.text]
    long = [node for node in decimals if is_long(str(Decimal(node.text).normalize()))]
    unreal = complex_key or is_complex(answer, key)
    with precision():
        for unknowns in dict.fromkeys(map(tuple, (long, decimals, numbers))):
            fit = _Fit(space, answer, key, unknowns, unreal, len(unknowns) == len(long))
            found = fit.compare() if 0 < len(unknowns) <= _MOST_DECIMALS else None
            if found and (found.equal or len(unknowns) <= len(decimals)):
                return found
    return None


def long_decimals(tree: Tree, whole: bool = False) -> list[Number]:
    """The numbers that have enough figures to be roundings, perhaps with the whole ones."""
    numbers = dict.fromkeys(n for n in walk(tree) if type(n) is Number and len(n.text) >= FIGURES)
    return [node for node in numbers if (whole or "." in node.text) and is_long(node.text)]


def is_long(text: str) -> bool:
    return len(Decimal(text).as_tuple().digits) >= FIGURES


def half_unit(text: str) -> Fraction:
    """Half of a number's last place. That of 1260 is 5, since its zero may only fill a place."""
    _, digits, exponent = Decimal(text).as_tuple()
    filling = min(len(text) - len(text.rstrip("0")), len(digits) - FIGURES) if text.isdigit() else 0
    return Fraction(10) ** (int(exponent) + max(filling, 0)) / 2


def with_numbers(tree: Tree, values: Mapping[Number, Tree]) -> Tree:
    if isinstance(tree, Number):
        return values.get(tree, tree)
    return rebuild(tree, lambda child: with_numbers(child, values))


def to_figures(tree: Tree) -> Tree:
    """A formula in numbers as a message shows it: each coefficient to four figures."""
    if not symbols_in(tree):
        with suppress(ArithmeticError):
            return number(float(f"{evaluate(tree, {}):.4g}"))
    return tree if isinstance(tree, Symbol) else rebuild(tree, to_figures)


def _ball(value: Fraction) -> Ball:
    return arb(value.numerator) / value.denominator


@dataclass(frozen=True)
class _Fit:
    space: Space
    answer: Tree
    key: Tree
    decimals: Sequence[Number]
    unreal: bool
    all_rounded: bool  # none of the decimals looks exact

    def compare(self) -> Comparison | None:
        zeros = [arb(0)] * len(self.decimals)
        few = self.points(len(self.decimals) + 2)
        # If what was typed has no gap here, the two differ for some other reason.
        if not any(map(is_nonzero, self.gaps(zeros, few))):
            return None
        shifts, unique = self.solved(zeros, set(), few)
        if shifts and not unique:
            shifts = self.within(_ROUNDED, few) or self.within(_CUT, few)
        if not shifts or not all(-1 - arb(_EDGE) < shift < 2 - arb(_EDGE) for shift in shifts):
            return None
        points = self.points(POINTS)
        if not points or not _closes(self.gaps(zeros, points), self.gaps(shifts, points)):
            return None
        far = self.beside_corners(points)
        pairs = zip(self.gaps(shifts, far), self.gaps(zeros, far), strict=True)
        if any(abs(new) > abs(old) * 1e-20 + 1e-60 for new, old in pairs):
            return None
        sure = (unique or self.all_rounded) and self.stays_near(shifts)
        return Comparison(True, sampled=True) if sure else UNDECIDED

    @cached_property
    def names(self) -> dict[Number, Symbol]:
        return {decimal: Symbol(f"#{place}") for place, decimal in enumerate(self.decimals)}

    @cached_property
    def gap(self) -> Tree:
        return subtract(with_numbers(self.answer, self.names), self.key)

    @cached_property
    def units(self) -> list[tuple[Ball, Ball]]:
        return [(arb(each.text), _ball(half_unit(each.text))) for each in self.decimals]

    def gaps(self, shifts: list[Ball], points: list[Point]) -> list[Ball]:
        """Answer less key at each point. Shifts are in halves of a decimal's last place."""
        gap, fixed = self.gap, dict(zip(self.names.values(), self.values(shifts), strict=True))
        if not self.unreal:
            return [point.moved(fixed).real(gap) for point in points]
        values = [acb(point.moved(fixed).complex(gap)) for point in points]
        return [part for value in values for part in (value.real, value.imag)]

    def values(self, shifts: list[Ball]) -> list[Ball]:
        return [typed + n * unit for (typed, unit), n in zip(self.units, shifts, strict=True)]

    def solved(
        self, shifts: list[Ball], held: set[int], points: list[Point]
    ) -> tuple[list[Ball] | None, bool]:
        """The nearest shifts that close the gaps best, and whether they are the only ones."""
        free = [place for place in range(len(shifts)) if place not in held]
        nudge, unique, last = arb(2) ** -100, True, arb.pos_inf()
        for _ in range(_STEPS):
            base, slopes = self.gaps(shifts, points), []
            size = sum(map(abs, base), arb(0))
            if size > last / 2 and size > 1e-70:  # the gaps do not close
                return None, unique
            last = size
            for place in free:
                nudged = [shift + nudge * (n == place) for n, shift in enumerate(shifts)]
                pairs = zip(self.gaps(nudged, points), base, strict=True)
                slopes.append([(new - old) / nudge for new, old in pairs])
            step, unique = _least_squares(slopes, base)
            changes = dict(zip(free, step, strict=True))
            shifts = [(shift - changes.get(n, 0)).mid() for n, shift in enumerate(shifts)]
            if not all(abs(shift) < 50 for shift in shifts):
                return None, unique
            if all(abs(change) < 1e-45 for change in step):
                break
        return shifts, unique

    def within(self, span: Span, points: list[Point]) -> list[Ball] | None:
        """Of the many shifts that close the gaps, some in this span. One that leaves it is held."""
        middle = arb(sum(span) / 2)
        shifts: list[Ball] | None = [middle] * len(self.decimals)
        held: set[int] = set()
        while shifts and len(held) < len(shifts):
            shifts, _ = self.solved(shifts, held, points)
            if not shifts:
                return None
            if all(span[0] <= shift <= span[1] for shift in shifts):
                typed = self.gaps([arb(0)] * len(shifts), points)
                return shifts if _closes(typed, self.gaps(shifts, points)) else None
            sizes = [abs(float(shift - middle)) for shift in shifts]
            worst = sizes.index(max(sizes))
            shifts[worst] = arb(span[bool(shifts[worst] > middle)])
            held.add(worst)
        return None

    def stays_near(self, shifts: list[Ball]) -> bool:
        """Whether the decimals are coefficients: (1.01e9 - 1.00e9) m would fit almost any key."""
        values = (number(float(value)) for value in self.values(shifts))
        fitted = dict(zip(self.decimals, values, strict=True))
        raised = [node.exponent for node in walk(self.answer) if isinstance(node, Power)]
        exponents = {n: fitted[n] for n in fitted if n in raised or Negative(n) in raised}
        free = replace(self.space.domain, definitions={}, differentiated={})
        closeness = Closeness(Space(self.space.ring, free), _MOST_DRIFT)
        with suppress(OverBudgetError):
            right, typed = (
                closeness.form(with_numbers(self.answer, n)) for n in (fitted, exponents)
            )
            return not closeness.difference(typed, right)
        return False

    def beside_corners(self, near: list[Point]) -> list[Point]:
        """Points on both sides of each corner or jump, which may lie far from the usual points."""
        switches = switches_in([self.answer, self.key], "abs", *STEPS)
        far = far_points(self.space.domain, self.space.budget, walk(self.answer, self.key))
        points = [point for point in (*near, *far) if self.admits(point)] if switches else []
        found: list[Point] = []
        for switch in switches:
            sides = {bool(point.real(switch) > 0): point for point in reversed(points)}
            if len(sides) == 2:
                found += [*sides.values(), *straddle(switch, sides[True], sides[False])]
        return found

    def admits(self, point: Point) -> bool:
        value = point.complex if self.unreal else point.real
        return value(self.key).is_finite() and value(self.answer).is_finite() and point.admissible

    def points(self, count: int) -> list[Point]:
        points = []
        for index in range(_TRIES):
            point = Point(self.space.domain, self.space.budget, index)
            if self.admits(point):
                points.append(point)
            if len(points) == count:
                return points
        return []


def _closes(before: list[Ball], after: list[Ball]) -> bool:
    pairs = zip(after, before, strict=True)
    return all(abs(new) < abs(old) * 1e-30 + 1e-80 for new, old in pairs)


def _least_squares(slopes: list[list[Ball]], gaps: list[Ball]) -> tuple[list[Ball], bool]:
    """The least step that closes the gaps best, and whether it is the only one."""
    across = arb_mat([[slope.mid() for slope in row] for row in slopes])
    normal = across * across.transpose()
    diagonal = arb(1)
    for place in range(len(slopes)):
        diagonal *= normal[place, place]
    unique = bool(normal.det() > diagonal * 1e-40)
    for place in range(len(slopes)):
        normal[place, place] = normal[place, place] * (1 + arb(1e-30)) + arb(2) ** -900
    step = normal.solve(across * arb_mat([[gap.mid()] for gap in gaps]), nonstop=True)
    return step.entries(), unique
