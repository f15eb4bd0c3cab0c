"""Whether an answer is the key with its endless decimals rightly rounded, as 6.28 is 2 pi.

The decimals are taken for unknowns and solved for. Each must then round to what was typed.
"""

from dataclasses import dataclass
from decimal import Decimal

from flint import arb, arb_mat

from dashpot.grader.algebra.balls import Ball, Point, precision
from dashpot.grader.algebra.sampling import POINTS, UNDECIDED, Comparison
from dashpot.grader.algebra.space import Space
from dashpot.notation.tree import Number, Symbol, Tree, rebuild, subtract, walk

FIGURES = 3
ROUNDING = 0.006  # the most by which a number of three figures can be off
_MOST_DECIMALS = 12
_STEPS = 8
_TRIES = 200


def rounded(space: Space, answer: Tree, key: Tree) -> Comparison | None:
    """The comparison if the answer's decimals are roundings of the key's numbers, or else None."""
    decimals = long_decimals(answer)
    if not decimals or len(decimals) > _MOST_DECIMALS:
        return None
    # 2.00 is far more often 2 than a rounding, so it is an unknown only at the second try.
    long = [node for node in decimals if _figures(str(Decimal(node.text).normalize())) >= FIGURES]
    with precision():
        for unknowns in [long, decimals] if 0 < len(long) < len(decimals) else [decimals]:
            if found := _Fit(space, answer, key, unknowns).compare():
                return found
    return None


def long_decimals(tree: Tree) -> list[Number]:
    """The numbers that have enough figures to be roundings."""
    numbers = dict.fromkeys(node for node in walk(tree) if isinstance(node, Number))
    return [node for node in numbers if "." in node.text and _figures(node.text) >= FIGURES]


def _figures(text: str) -> int:
    return len(Decimal(text).as_tuple().digits)


def _half_unit(decimal: Number) -> Ball:
    return arb(10) ** int(Decimal(decimal.text).as_tuple().exponent) / 2


@dataclass(frozen=True)
class _Fit:
    space: Space
    answer: Tree
    key: Tree
    decimals: list[Number]

    def compare(self) -> Comparison | None:
        names = {decimal: Symbol(f"#{place}") for place, decimal in enumerate(self.decimals)}

        def named(node: Tree) -> Tree:
            return names.get(node, node) if isinstance(node, Number) else rebuild(node, named)

        gap = subtract(named(self.answer), self.key)
        typed = [arb(decimal.text) for decimal in self.decimals]
        units = [_half_unit(decimal) for decimal in self.decimals]

        def gaps(shifts: list[Ball], points: list[Point]) -> list[Ball]:
            """Answer less key at each point. Shifts are in halves of a decimal's last place."""
            values = [typed[n] + shifts[n] * units[n] for n in range(len(shifts))]
            fixed = dict(zip(names.values(), values, strict=True))
            return [point.moved(fixed).real(gap) for point in points]

        points = self.points(len(names) + 2)
        shifts = [arb(0)] * len(names)
        nudge, unique = arb(2) ** -100, True
        for _ in range(_STEPS if points else 0):
            base = gaps(shifts, points)
            slopes = []
            for place in range(len(shifts)):
                nudged = [shift + nudge * (n == place) for n, shift in enumerate(shifts)]
                pairs = zip(gaps(nudged, points), base, strict=True)
                slopes.append([(new - old) / nudge for new, old in pairs])
            step, unique = _least_squares(slopes, base)
            shifts = [(shift - change).mid() for shift, change in zip(shifts, step, strict=True)]
            if not all(abs(shift) < 50 for shift in shifts):
                return None
        points = self.points(POINTS) if points else []
        before, after = gaps([arb(0)] * len(names), points), gaps(shifts, points)
        solved = all(
            abs(new) < abs(old) * 1e-30 + 1e-80 for new, old in zip(after, before, strict=True)
        )
        if not points or not solved or not all(abs(shift) < 1 for shift in shifts):
            return None
        if not unique:
            return UNDECIDED
        for value, shift, unit in zip(typed, shifts, units, strict=True):
            if abs(shift) > 1e-25 and _terminates((value + shift * unit) / unit):
                return None
        return Comparison(True, sampled=True)

    def points(self, count: int) -> list[Point]:
        points = []
        for index in range(_TRIES):
            point = Point(self.space.domain, self.space.budget, index)
            real = point.real(self.key).is_finite() and point.real(self.answer).is_finite()
            if real and point.admissible:
                points.append(point)
            if len(points) == count:
                return points
        return []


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


def _terminates(value: Ball) -> bool:
    scaled = value * 10**12
    return bool(abs(scaled - (scaled + 0.5).mid().floor()) < 1e-12)
