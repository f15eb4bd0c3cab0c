"""Numbers as a key prints them, and as it stores them."""

from collections.abc import Callable, Iterable, Sequence

from dashpot.dynamics.numeric.rational import RationalFunction
from dashpot.problems.formulas.measures import read_measure
from dashpot.problems.writing.words import listed

ROUNDING = 1e-10  # what is smaller than this share of its neighbours is zero


def shown(value: float, unit: str = "") -> str:
    """A number and its unit as LaTeX maths, to four figures."""
    # A tie such as 1.4715 rounds up, whichever way the last bit of the arithmetic fell.
    return read_measure(unit, "").result(value * (1 + ROUNDING))


def typed(value: float, unit: str = "") -> str:
    """A number and its unit in the syntax of keys, to eight figures."""
    return read_measure(unit, "").typed(value)


def cleaned(values: Sequence[float]) -> list[float]:
    """The values with round-off set to zero, since it differs from machine to machine."""
    largest = max(map(abs, values), default=0.0)
    return [float(value) if abs(value) > ROUNDING * largest else 0.0 for value in values]


def shown_sum(values: Sequence[float], unit: str = "") -> str:
    """A sum as LaTeX: the terms that are not zero, and their total."""
    terms = (f"{'-' if each < 0 else '+'} {shown(abs(each))}" for each in cleaned(values) if each)
    total = cleaned([sum(values), *values])[0]
    return f"{' '.join(terms).removeprefix('+ ')} = {shown(total, unit)}"


def shown_pole(pole: complex, figure: Callable[[float], str] = shown) -> str:
    """A pole as LaTeX. The upper member of a complex pair stands for both."""
    if not pole.imag:
        return figure(pole.real)
    return f"{figure(pole.real) if pole.real else ''} \\pm {figure(pole.imag)}\\,j".strip()


def listed_roots(roots: Iterable[complex]) -> str:
    """In prose, with each complex pair as one item."""
    return listed(f"${shown_pole(each)}$" for each in roots if each.imag >= 0)


def shown_power(base: str, power: int) -> str:
    return base if power == 1 else f"{base}^{{{power}}}"


def shown_product(factors: Iterable[tuple[str, int]]) -> str:
    """Polynomials in s, as LaTeX, each in brackets and with its power."""
    return "".join(shown_power(x if x == "s" else f"({x})", power) for x, power in factors)


def shown_polynomial(coefficients: Sequence[float], variable: str = "s") -> str:
    terms = []
    for power, each in zip(reversed(range(len(coefficients))), coefficients, strict=True):
        letter = shown_power(variable, power) if power else ""
        size = "" if shown(abs(each)) == "1" and power else shown(abs(each))
        gap = "\\," * bool(size and letter)
        terms += [f"{'-' if each < 0 else '+'} {size}{gap}{letter}"] if each else []
    return " ".join(terms).removeprefix("+ ") or "0"


def shown_ratio(ratio: RationalFunction) -> str:
    top = shown_polynomial(ratio.top)
    return f"\\frac{{{top}}}{{{shown_polynomial(ratio.bottom)}}}" if ratio.order else top
