"""The unit in which a value is written, and how a number in it is typed and typeset."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache

from dashpot.errors import InputError
from dashpot.notation.names import canonical_keys
from dashpot.notation.tables.units import UNITS
from dashpot.notation.units import Unit, conversion, parse_unit

Dimension = tuple[Fraction, ...]  # the exponents of the base units
BASE_UNITS = ("m", "kg", "s", "K", "A")
PURE: Dimension = (Fraction(0),) * len(BASE_UNITS)
NAMED_UNITS = (
    *("N", "N/m", "N*s/m", "N*m", "W", "Pa", "N*m*s"),
    *("F", "H", "C", "ohm", "V", "S", "V/s", "V*s", "N/A"),
    *("J/K", "K/W", "W/K", "J/(kg*K)", "W/(m*K)", "W/(m^2*K)"),
)
PREFIXED = re.compile("([pnumkM]?)(ohm|[VAFHCS])")  # the units that are shown with natural prefixes
PREFIXES = ("", "k", "M", "m", "u", "n", "p")
SMALLER = {"m": ("mm", "um"), "m/s": ("mm/s",), "s": ("ms", "us", "ns"), "m^3/s": ("L/s",)}


@dataclass(frozen=True)
class Measure:
    """A unit: its spelling, its LaTeX, its factor to SI and its dimension."""

    text: str = ""
    latex: str = ""
    factor: float = 1.0  # to SI
    dimension: Dimension = PURE
    angle: bool = False
    scale: Unit = field(default_factory=Unit)  # which knows of the zero of degC, and of decibels

    @property
    def words(self) -> str:
        return f"in {self.text}" if self.text else "a pure number"

    @property
    def in_si(self) -> "Measure":
        if self.factor == 1 and self.scale.is_proportional:
            return self
        # A flow of mass has the dimension of a damping coefficient, but not its unit.
        own = ("rad", "rad/s", "rad/s^2") if self.angle else ("kg/s",) * ("g/" in self.text)
        alike = (measure for measure in map(_measure, own) if measure.dimension == self.dimension)
        return next(alike, None) or si_measure(self.dimension)

    def to_si(self, number: Fraction) -> float:
        if not self.scale.is_proportional:
            return self.scale.to_si(float(number))
        # In fractions, 30 cm is 0.3 m and not 0.30000000000000004.
        return float(number * Fraction(repr(self.factor)))

    def from_si(self, value: float) -> float:
        if self.scale.is_proportional:
            return value / self.factor
        return round(self.scale.from_si(value), 9)  # or 0 degC would be 5.7e-14

    def typed(self, value: float) -> str:
        """An SI value in this unit, as the text of a key, to at most eight digits."""
        return f"{self.from_si(value) + 0.0:.8g} {self.text}".strip()

    def given(self, value: float, digits: int = 6) -> str:
        """An SI value in this unit, as LaTeX for a statement: in full if round, else rounded."""
        shown = self.natural(value, digits)
        number = shown.from_si(value)
        is_round = float(f"{number:.9g}") == float(f"{number:.13g}")
        return shown._with_unit(_number_latex(number, 9 if is_round else digits))

    def result(self, value: float, digits: int = 4) -> str:
        shown = self.natural(value, digits)
        return shown._with_unit(_number_latex(shown.from_si(value), digits))

    def natural(self, value: float, digits: int) -> "Measure":
        """An electrical unit with the prefix that suits the value: 4700 ohm is 4.7 kohm."""
        if not (value and (found := PREFIXED.fullmatch(self.text))):
            return self
        for prefix in (found[1], *PREFIXES):
            if (symbol := prefix + found[2]) in UNITS:
                size = float(f"{abs(value) / UNITS[symbol][0]:.{digits}g}")
                is_usual = symbol == self.text == found[2]  # textbooks write 0.5 H and 0.25 A
                if (0.1 if is_usual else 1) <= size < 1000:
                    return _measure(symbol)
        return self

    def per(self, wanted: "Measure") -> float:
        """The factor from its SI value to that of `wanted`: 2 pi from hertz to rad/s, or else 1."""
        if "Hz" not in self.text + wanted.text:
            return 1.0
        ratio = conversion(parse_unit(self.text), parse_unit(wanted.text))
        return ratio * wanted.factor / self.factor if ratio else 1.0

    def must_match(self, wanted: "Measure", name: str, place: str) -> None:
        if self.dimension != wanted.dimension:
            cure = f"Give it in {wanted.text}." if wanted.text else "Leave out the unit."
            cause = f"{name} is {wanted.words}, but this is {self.words}"
            raise InputError(place, cause, cure)

    def _with_unit(self, number: str) -> str:
        if self.text in ("deg", "°"):
            return f"{{{number}}}^\\circ" if "^" in number else f"{number}^\\circ"
        return f"{number}\\,{self.latex}" if self.text else number


def read_measure(text: str, place: str) -> Measure:
    try:
        return _measure(text.strip())
    except InputError as error:
        raise InputError(place, error.cause, error.cure) from None


@lru_cache(maxsize=512)
def _measure(text: str) -> Measure:
    if not text:
        return Measure()
    unit = parse_unit(text)
    dimension = tuple(Fraction(power).limit_denominator(1000) for power in unit.dimension)
    return Measure(unit.text, unit.latex, float(unit.factor), dimension, bool(unit.angle), unit)


def fitting_measure(unit: str, size: float) -> Measure:
    """This SI unit, or a smaller one in which a value of this size has few leading zeros."""
    measures = [read_measure(each, "") for each in (unit, *SMALLER.get(unit, ()))]
    fitting = (each for each in measures if not size or abs(size) >= 0.1 * each.factor)
    return next(fitting, measures[-1])


def si_measure(dimension: Dimension) -> Measure:
    for text in NAMED_UNITS:
        if _measure(text).dimension == dimension:
            return _measure(text)
    powers = sorted(zip(BASE_UNITS, dimension, strict=True), key=lambda pair: pair[0] != "kg")
    unit = Unit(tuple((base, float(power)) for base, power in powers if power))
    return Measure(unit.text, unit.latex, 1.0, dimension)


def _number_latex(number: float, digits: int) -> str:
    rounded = float(f"{number:.{digits}g}") + 0.0
    if rounded == 0 or 1e-4 <= abs(rounded) < 1e7:
        return f"{rounded:.12f}".rstrip("0").rstrip(".") if abs(rounded) < 1 else f"{rounded:.12g}"
    mantissa, exponent = f"{number:.{digits - 1}e}".split("e")
    return f"{mantissa.rstrip('0').rstrip('.')} \\times 10^{{{int(exponent)}}}"


def si_units(measures: Mapping[str, Measure]) -> dict[str, str]:
    return canonical_keys({name: measure.in_si.text for name, measure in measures.items()})
