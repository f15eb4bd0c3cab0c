"""Compare two formulas at sample points, when their normal forms cannot decide."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain

from flint import arb

from dashpot.grader.algebra.balls import BITS, Ball, Point, is_nonzero, precision, shown
from dashpot.grader.algebra.budget import Budget, UndefinedError
from dashpot.grader.algebra.domain import Domain
from dashpot.notation.tables.spellings import INVERSES
from dashpot.notation.tree import Call, Number, Power, Tree, calls_in, children, symbols_in, walk

POINTS = 32
DIGITS = 60
_TRIES = 400
_FAR_POINTS = 96
_CLOSE_LOOKS = 8  # points, of the near and of the far, at which the expanded gap is worked out too
_MOST_SWITCHES = 10
_PLAIN_NUMBER = 1_000
STEPS = ("sign", "heaviside", "atan2")
_BRANCHING = ("abs", "sqrt", "ln", "log10", *STEPS, *INVERSES.values())


@dataclass(frozen=True)
class Comparison:
    equal: bool | None  # None if neither could be shown
    witness: str = ""
    sampled: bool = False


UNDECIDED = Comparison(None)


@dataclass(frozen=True)
class Sampler:
    domain: Domain
    budget: Budget
    answer: Tree
    key: Tree
    # Zero exactly where they agree. With what they share cancelled, it shows tiny differences.
    gap: Tree | None = None
    complex_key: bool = False

    def compare(self, keeps_sign: Callable[[Tree], bool]) -> Comparison:
        """Compare answer and key. `keeps_sign` proves that a formula has one sign everywhere."""
        with precision():
            agreed = self.near_points()
            if isinstance(agreed, Comparison):
                return agreed
            nodes = list(walk(self.answer, self.key))
            if not any(map(_branches, walk(self.gap) if self.gap else nodes)) or not agreed[0].free:
                return Comparison(True, sampled=True)
            for point in far_points(self.domain, self.budget, nodes):
                found = self.at(point)
                if found and found.equal is False:
                    return found
                agreed += [point] if found and found.equal else []
            return self.across_switches(agreed, keeps_sign)

    def near_points(self) -> list[Point] | Comparison:
        agreed: list[Point] = []
        failures = 0
        for index in (*range(_TRIES), *range(2 * _TRIES, 5 * _TRIES)):
            if index >= _TRIES and len(agreed) < POINTS // 4:
                break
            # Small values first; but a key may be real only where one value dwarfs another.
            # If it is real only in a narrow band, more small ones make up the number.
            point = Point(
                self.domain, self.budget, index, 8 if _TRIES // 2 <= index < _TRIES else 2
            )
            found = self.at(point)
            if found is None:
                continue
            if found.equal is False:
                return found
            if found.equal:
                agreed.append(point)
                if len(agreed) == POINTS or not point.free:
                    return UNDECIDED if failures else agreed
            elif (failures := failures + 1) == 3:
                if not agreed and not point.value(self.answer).is_finite():
                    raise UndefinedError("it has no value, or one too large to work out")
                break
        return UNDECIDED

    def at(self, point: Point) -> Comparison | None:
        """The comparison at one point, or None if the point is not admissible."""
        found = self.once_at(point)
        if found is not UNDECIDED:
            return found
        with precision(6 * BITS):
            self.budget.sample(200)
            return self.once_at(point.moved({}))

    def once_at(self, point: Point) -> Comparison | None:
        key = point.value(self.key) if self.complex_key else point.real(self.key)
        if not key.is_finite():
            return None
        answer = point.value(self.answer)
        if not point.admissible or not all(ball.is_finite() for ball in point.derived.values()):
            return None
        if not answer.is_finite():
            return UNDECIDED
        gap = answer - key
        closer = self.gap if point.index % _TRIES < _CLOSE_LOOKS else None
        if is_nonzero(gap) or (closer is not None and is_nonzero(point.value(closer))):
            return Comparison(False, _witness(point, answer, key))
        size = abs(key) if is_nonzero(key) else arb(1)
        return Comparison(True) if abs(gap) * 10**DIGITS < size else UNDECIDED

    def across_switches(
        self, agreed: list[Point], keeps_sign: Callable[[Tree], bool]
    ) -> Comparison:
        """Look on both sides of each place where the inside of an abs or a step changes sign."""
        switches = switches_in([self.gap] if self.gap else [self.answer, self.key], "abs", *STEPS)
        # It takes a finely tuned number to hide the far side of a branch cut between the samples.
        usual = _height(self.key, *self.domain.definitions.values())
        tuned = _height(self.gap or self.answer) > _PLAIN_NUMBER * usual**2
        covered = len(switches) <= _MOST_SWITCHES and not tuned
        for switch in switches[:_MOST_SWITCHES]:
            signs = {bool(point.real(switch) > 0): point for point in reversed(agreed)}
            if len(signs) == 1:
                covered = covered and (not symbols_in(switch) or keeps_sign(switch))
                continue
            for point in straddle(switch, signs[True], signs[False]):
                found = self.at(point)
                if found and found.equal is False:
                    return found
        return Comparison(True, sampled=True) if covered else UNDECIDED


def far_points(domain: Domain, budget: Budget, nodes: Iterable[Tree]) -> Iterator[Point]:
    """Points of all sizes, out to well beyond every number that is written."""
    numbers = [node.value for node in nodes if isinstance(node, Number) and node.value]
    octaves = [abs(n.numerator.bit_length() - n.denominator.bit_length()) for n in numbers]
    widest = min(900, 12 + 2 * max(octaves, default=0))
    for index in range(_FAR_POINTS):
        yield Point(domain, budget, _TRIES + index, widest if index % 2 else 6)


def switches_in(trees: Iterable[Tree], *functions: str) -> list[Tree]:
    """The formulas at whose changes of sign these functions have a corner or a jump."""
    insides = (
        children(call.argument) if call.function == "atan2" else [call.argument]
        for call in calls_in(trees, *functions)
    )
    return list(dict.fromkeys(chain(*insides)))


def straddle(tree: Tree, above: Point, below: Point, halvings: int = 60) -> tuple[Point, Point]:
    """Two close points between these, with the tree positive at the first and not at the second."""
    for _ in range(halvings):
        middle = above.moved(
            {symbol: (value + below.symbol(symbol)) / 2 for symbol, value in above.free.items()}
        )
        above, below = (middle, below) if middle.real(tree) > 0 else (above, middle)
    return above, below


def _height(*trees: Tree) -> int:
    values = [node.value for node in walk(*trees) if isinstance(node, Number)]
    return max([1, *(part for value in values for part in value.as_integer_ratio())])


def _branches(node: Tree) -> bool:
    if isinstance(node, Power):
        return not (isinstance(node.exponent, Number) and node.exponent.text.isdigit())
    return isinstance(node, Call) and node.function in _BRANCHING


def values_at(point: Point) -> str:
    values = {**point.free, **point.derived}
    return ", ".join(f"{symbol} = {shown(value)}" for symbol, value in values.items())


def _witness(point: Point, answer: Ball, key: Ball) -> str:
    values = f"it gives {shown(answer)} in place of {shown(key)}"
    if shown(answer) == shown(key):
        gap = answer - key
        values = f"the difference is {shown(gap) if is_nonzero(gap) else 'tiny, but not zero'}"
    return f"at {values_at(point)}, {values}" if point.free else values
