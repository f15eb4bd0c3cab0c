"""The Laplace transform of a linear model's output, its partial fractions and its inverse."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from math import comb, factorial, sqrt
from typing import Any, NamedTuple

from flint import ctx, fmpq, fmpq_poly

from dashpot.dynamics.numeric.rational import Polynomial, RationalFunction

# A sum of rational functions, each times exp(-s T), by their delay T. None of them is zero.
Transform = Mapping[float, RationalFunction]
ROOT_BITS = 200  # of an irrational pole, so that no residue loses its figures by cancellation
ROUND_OFF = 1e-12  # a coefficient that is this share of its neighbours is zero


def gathered(pieces: Iterable[tuple[float, RationalFunction]]) -> Transform:
    sums: dict[float, RationalFunction] = {}
    for delay, piece in pieces:
        sums[delay] = sums[delay] + piece if delay in sums else piece
    return {delay: sums[delay] for delay in sorted(sums) if sums[delay]}


def level_of(name: str) -> str:
    """The name of the value that an input has before t = 0 too."""
    return f"{name} before"


def gains(
    rates: Mapping[str, Mapping[str, Any]],
    output: Mapping[str, Any],
    s: Any,
    tidy: Callable[[Any], Any] = lambda ratio: ratio,
) -> dict[str, Any]:
    """What multiplies each source in the transform of an output, in numbers or in symbols.

    The rows give the factors of the states, of the inputs and their rates, and of the constant 1.
    A state's source is its initial value, and an input's is the transform of its change from
    `level_of` it. The sources of that level and of the constant are steps. `tidy` cancels a ratio.
    """

    def add(row: dict[str, Any], name: str, factor: Any) -> None:
        row[name] = tidy(row[name] + factor if name in row else factor)

    rows = {name: {**row, f"{name} start": s / s} for name, row in rates.items()}
    wanted = dict(output)
    for name in rates:
        own = rows.pop(name)
        pivot = s - own.pop(name) if name in own else s  # never zero: s has the highest power
        for row in (row for row in (*rows.values(), wanted) if name in row):
            share = tidy(row.pop(name) / pivot)
            for other, factor in own.items():
                add(row, other, share * factor)
    found: dict[str, Any] = {}
    for name, gain in wanted.items():
        if name.endswith(" start"):
            found[name.removesuffix(" start")] = gain
            continue
        found[level_of(name)] = gain  # that of a rate has no source
        for _ in range(name.count("'")):
            gain = gain * s
        add(found, name.rstrip("'"), gain)
    return found


def superposed(
    factors: Mapping[str, RationalFunction], sources: Mapping[str, Transform]
) -> Transform:
    acting = ((factors[name], source) for name, source in sources.items() if name in factors)
    return gathered((at, gain * piece) for gain, source in acting for at, piece in source.items())


class PartialFraction(NamedTuple):
    """A numerator over a power of a monic factor: linear, or quadratic with no real root."""

    numerator: Polynomial
    factor: Polynomial
    power: int


class Expansion(NamedTuple):
    polynomial: Polynomial  # not zero only if the function is improper
    fractions: tuple[PartialFraction, ...]  # by pole, slowest first. A numerator may be zero

    @property
    def terms(self) -> int:
        """How many are written."""
        numerators = (self.polynomial, *(each.numerator for each in self.fractions))
        return sum(not each.is_zero() for each in numerators)


def rational_factors(polynomial: Polynomial) -> list[tuple[Polynomial, int]]:
    """The monic factors that have rational coefficients, with their powers."""
    return _slowest_first((f / f.leading_coefficient(), n) for f, n in polynomial.factor()[1])


def real_factors(polynomial: Polynomial) -> list[tuple[Polynomial, int]]:
    """The linear and quadratic factors. Those that are irrational are exact to ROOT_BITS.

    Poles that only rounding has split are one repeated pole, as at a damping of 2 sqrt(k m).
    """
    found: list[tuple[Polynomial, int]] = []
    for factor, power in (
        (x, n) for whole, n in rational_factors(polynomial) for x in _split(whole)
    ):
        pole = pole_of(factor)
        if pole.imag and _coincide(pole, pole.conjugate()):
            factor, power = fmpq_poly([factor[1] / 2, 1]), 2 * power
        for other, times in list(found):
            if other.degree() == factor.degree() and _coincide(pole_of(other), pole):
                found.remove((other, times))
                factor, power = (factor * power + other * times) / (power + times), power + times
        found.append((factor, power))
    return _slowest_first(found)


def _coincide(one: complex, other: complex) -> bool:
    """Whether their terms die away long before they differ, or differ only by rounding."""
    return abs(one - other) <= max(-1e-3 * one.real, 1e-6 * abs(one))


def _slowest_first(factors: Iterable[tuple[Polynomial, int]]) -> list[tuple[Polynomial, int]]:
    def speed(factor: Polynomial) -> tuple[float, float]:
        size = abs(float(factor[0])) ** (1 / factor.degree())
        return float(f"{size:.10g}"), -float(factor[factor.degree() - 1])

    return sorted(factors, key=lambda pair: speed(pair[0]))


def _split(factor: Polynomial) -> Iterator[Polynomial]:
    if factor.degree() == 1 or (factor.degree() == 2 and factor[1] ** 2 < 4 * factor[0]):
        yield factor
        return
    with ctx.workprec(ROOT_BITS):
        for root, _ in factor.complex_roots():
            real, imaginary = _middle(root.real), _middle(root.imag)
            if imaginary >= 0:
                pair = [real**2 + imaginary**2, -2 * real, 1]
                yield fmpq_poly(pair if imaginary else [-real, 1])


def _middle(ball: Any) -> Any:
    mantissa, exponent = ball.mid().man_exp()
    return fmpq(0) if ball.contains(0) else fmpq(mantissa) * fmpq(2) ** int(exponent)


def expanded(function: RationalFunction) -> Expansion:
    polynomial, rest = divmod(function.numerator, function.denominator)
    factors, whole, fractions = real_factors(function.denominator), fmpq_poly([1]), []
    for factor, power in factors:
        whole *= factor**power
    for factor, power in factors:
        own = factor**power
        others, inexact = divmod(function.denominator, own)  # a rational pole is left exact
        above = rest * (whole // own if inexact else others).xgcd(own)[1] % own
        numerators = []
        for _ in range(power):
            above, numerator = divmod(above, factor)
            numerators.append(numerator)
        numerators = _cleaned(numerators, factor) if inexact else numerators
        fractions += [PartialFraction(top, factor, power - n) for n, top in enumerate(numerators)]
    return Expansion(polynomial, tuple(fractions))


def expansions_of(transform: Transform) -> dict[float, Expansion]:
    return {delay: expanded(piece) for delay, piece in transform.items()}


def is_expanded_already(transform: Transform) -> bool:
    """Whether each delay has only one term."""
    return all(expanded(piece).terms < 2 for piece in transform.values())


def _cleaned(numerators: list[Polynomial], factor: Polynomial) -> list[Polynomial]:
    """Those over a factor's falling powers, less what only the rounding of its pole leaves."""
    speed = abs(pole_of(factor))
    sizes = [
        [abs(float(top[n])) * speed ** (n + place * factor.degree()) for n in (0, 1)]
        for place, top in enumerate(numerators)
    ]
    least = max(map(max, sizes)) * (1e-6 if numerators[1:] else ROUND_OFF)
    pairs = zip(numerators, sizes, strict=True)
    return [fmpq_poly([top[n] if own[n] > least else 0 for n in (0, 1)]) for top, own in pairs]


class Shape(NamedTuple):
    """The function t^power exp(rate t), times the sine or cosine of (frequency t) if it has one."""

    power: int
    rate: float
    frequency: float = 0.0
    wave: str = ""


def pole_of(factor: Polynomial) -> complex:
    """The root of a linear factor, or the upper root of a quadratic."""
    if factor.degree() == 1:
        return complex(float(-factor[0]))
    return complex(float(-factor[1] / 2), sqrt(float(factor[0] - factor[1] ** 2 / 4)))


def inverse(fractions: Iterable[PartialFraction]) -> dict[Shape, float]:
    """The function of time, as the coefficient of each shape."""
    terms: dict[Shape, list[float]] = {}
    for fraction in fractions:
        for shape, size in _inverse(fraction):
            terms.setdefault(shape, []).append(size)
    sums = {shape: (sum(sizes), max(map(abs, sizes))) for shape, sizes in terms.items()}
    return {shape: at for shape, (at, largest) in sums.items() if abs(at) > ROUND_OFF * largest}


def _inverse(fraction: PartialFraction) -> Iterator[tuple[Shape, float]]:
    above, factor, power = fraction
    pole = pole_of(factor)
    if not pole.imag:
        yield Shape(power - 1, pole.real), float(above[0]) / factorial(power - 1)
        return
    # The series about the upper pole, of the numerator over the powers of the lower pole's factor.
    value = complex(float(above(-factor[1] / 2)), float(above[1]) * pole.imag)
    gap, before = 2j * pole.imag, 0j
    for step in range(power):
        now = (-1) ** step * comb(power + step - 1, step) / gap ** (power + step)
        size = 2 * (value * now + float(above[1]) * before) / factorial(power - 1 - step)
        for wave, part in (("cos", size.real), ("sin", -size.imag)):
            if abs(part) > ROUND_OFF * abs(size):
                yield Shape(power - 1 - step, pole.real, pole.imag, wave), part
        before = now
