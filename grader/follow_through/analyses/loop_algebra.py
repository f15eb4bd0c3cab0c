"""The algebra of a loop whose blocks may hold symbols. Keys and follow-through both use it."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any, NamedTuple

from flint import fmpq, fmpq_poly

from dashpot.dynamics.numeric.feedback import REFERENCES, Feedback, routh_rows
from dashpot.dynamics.numeric.rational import RationalFunction, exact
from dashpot.grader.algebra.budget import Budget
from dashpot.grader.algebra.ratio import Ratio
from dashpot.grader.algebra.ring import Polynomial, Ring
from dashpot.grader.algebra.signs import sign_of
from dashpot.grader.algebra.space import Space, new_space
from dashpot.grader.details import FormulaDetails
from dashpot.grader.follow_through.analyses.rational import rational_of
from dashpot.grader.key import Names
from dashpot.notation.names import canonical_keys, vocabulary_of
from dashpot.notation.reading import parse_expression
from dashpot.notation.tree import (
    LAPLACE,
    Call,
    Constant,
    Power,
    Symbol,
    Tree,
    children,
    number,
    rebuild,
    symbols_in,
)
from dashpot.notation.values.evaluation import evaluate

HIGHEST_IN_SYMBOLS = 4  # the order of a loop whose stable gains are found as formulas
Bounds = tuple[Ratio | None, Ratio | None]  # of a gain, below and above


def loop_around(
    plant: RationalFunction, loop: Mapping[str, Any], gains: Mapping[str, float] | None = None
) -> Feedback:
    """The loop that a key stores, around this plant. `gains` add to its values or replace them."""
    values = {**loop["values"], **(gains or {})}
    vocabulary = vocabulary_of((*values, "s"), ())
    blocks = (parse_expression(loop[name], vocabulary) for name in ("controller", "sensor"))
    return Feedback(plant, *(rational_of(each, canonical_keys(values)) for each in blocks))


def space_with(names: Names, values: Mapping[str, float]) -> Space:
    """The space in which these names stand for exactly these values."""
    numbers: dict = {name: _fraction(value) for name, value in values.items()}
    return new_space(names, FormulaDetails(numbers=numbers)).fork(Budget())


def ratios_of(
    trees: Iterable[Tree], names: Names, values: Mapping[str, float] | None
) -> list[Ratio]:
    """The formulas in lowest terms: in symbols for None, and else with these values in them."""

    def rational(node: Tree) -> Tree:
        """With a number for pi, a root or a sine."""
        is_known = values is not None and all(each.name in values for each in symbols_in(node))
        if is_known and isinstance(node, Call | Constant | Power):
            return number(_fraction(evaluate(node, values or {})))
        return rebuild(node, rational) if children(node) else node

    space = space_with(names, values or {})
    return [space.form(rational(each)).cancelled() for each in trees]


def _fraction(value: float) -> Fraction:
    return Fraction(str(exact(value)))


class LoopBlocks(NamedTuple):
    """The three transfer functions of a loop, each in lowest terms."""

    plant: Ratio
    controller: Ratio
    sensor: Ratio

    @property
    def open(self) -> Ratio:
        return self.controller * self.plant * self.sensor

    @property
    def closed(self) -> Ratio:
        """Nothing is cancelled, so that its denominator is the characteristic polynomial."""
        forward, loop, ring = self.controller * self.plant, self.open, self.plant.ring
        above = ring.multiply(forward.numerator, self.sensor.denominator)
        return Ratio(ring, above, loop.denominator + loop.numerator)


def by_power(ring: Ring, polynomial: Polynomial, symbol: Symbol = LAPLACE) -> list[Ratio]:
    """The coefficient of each power of a symbol, highest first."""
    atom, found = ring.atoms.get(symbol), []
    while atom and not polynomial.is_zero():
        polynomial, rest = divmod(polynomial, ring.variables[atom.variable])
        found.append(Ratio(ring, rest))
    return found[::-1] or [Ratio(ring, polynomial)]


def has_common_factor(ratio: Ratio) -> bool:
    """Whether a zero cancels a pole."""
    return len(by_power(ratio.ring, ratio.numerator.gcd(ratio.denominator))) > 1


def at_origin(ratio: Ratio, poles: int = 0) -> Ratio | None:
    """The limit of s^poles times the ratio as s goes to zero, or None if that is infinite."""
    zero = ratio - ratio
    if ratio.is_zero:
        return zero
    sides = (enumerate(reversed(by_power(ratio.ring, side))) for side in ratio.pair)
    (up, above), (down, below) = (next(at for at in side if not at[1].is_zero) for side in sides)
    if up + poles == down:
        return (above / below).cancelled()
    return zero if up + poles > down else None


def final_error(closed: Ratio, reference: str) -> Ratio | None:
    """The limit of the reference less the output, in a stable loop. None if it is infinite."""
    return at_origin(Ratio.of(closed.ring, 1) - closed, -REFERENCES.index(reference))


def in_gain(ring: Ring, polynomial: Polynomial, gain: str) -> list[Polynomial]:
    """Its coefficients in s as FLINT's polynomials in the gain, which is its only other symbol."""
    found = []
    for each in by_power(ring, polynomial):
        numbers = [at.rational for at in reversed(by_power(ring, each.numerator, Symbol(gain)))]
        if None in numbers:
            raise ValueError("it has another symbol")
        found.append(fmpq_poly([fmpq(*at.as_integer_ratio()) for at in numbers if at is not None]))
    return found


def routh_array(ring: Ring, characteristic: Polynomial) -> list[list[Ratio]]:
    rows = routh_rows(by_power(ring, characteristic), lambda entry: entry.is_zero)
    return [[entry.cancelled() for entry in row] for row in rows]


def gain_bounds(ring: Ring, characteristic: Polynomial, gain: str) -> Bounds:
    """The one interval of stable gains, in the other symbols and for all their values.

    Raises ValueError if Routh's conditions do not show that there is one.
    """
    if len(by_power(ring, characteristic)) > HIGHEST_IN_SYMBOLS + 1:
        raise ValueError("the order is too high")
    column = [row[0] for row in routh_array(ring, characteristic)]
    way = next(filter(None, map(_sign_of, column)), 0)
    known: list[Ratio] = []  # what the entries so far have shown to be positive
    for entry in column:
        sign, unknown = _sign(entry, known)
        if unknown is None and sign != way:
            raise ValueError("no gain is stable")
        known += [] if unknown is None else [unknown * Ratio.of(ring, sign * way)]
    ends: dict[int, list[Ratio]] = {1: [], -1: []}
    for condition in known:
        slope, rest = by_power(ring, condition.numerator, Symbol(gain))  # or it is not linear
        if not (side := sign_of(ring, slope.numerator)):
            raise ValueError("a bound may be an upper or a lower one")
        ends[side].append((-rest / slope).cancelled())
    low, high = _tightest(ends[1], 1), _tightest(ends[-1], -1)
    if high and (_sign_of(high) < 1 or (low and _sign_of(high - low) < 1)):
        raise ValueError("the interval may be empty")
    return low, high


def _sign_of(ratio: Ratio) -> int:
    above, below = ratio.cancelled().pair
    return sign_of(ratio.ring, above) * sign_of(ratio.ring, below)


def _sign(entry: Ratio, known: list[Ratio]) -> tuple[int, Ratio | None]:
    """The sign of an entry, apart from the one factor, if any, whose sign is not known."""
    ring = entry.ring
    if entry.is_zero:
        raise ValueError("no gain is stable")
    content, factors = ring.factors(ring.multiply(*entry.pair))
    sign, unknown = (1 if content > 0 else -1), []
    for factor, power in factors:
        plain = Ratio(ring, factor)
        own = _sign_of(plain)
        own = own or next(filter(None, (_sign_of(at / plain) for at in known)), 0)
        sign *= own**power or 1
        unknown += [plain] * power * (not own)
    if unknown[1:]:
        raise ValueError("the gains may form several intervals")
    return sign, next(iter(unknown), None)


def _tightest(bounds: list[Ratio], side: int) -> Ratio | None:
    for each in bounds:
        if all(other is each or _sign_of(each - other) == side for other in bounds):
            return each
    if bounds:
        raise ValueError("which bound holds depends on the values")
    return None
