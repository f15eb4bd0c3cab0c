"""Units: reading them, printing them, and converting between them."""

import math
import re
from dataclasses import dataclass

from dashpot.notation.source import Passage, UnreadableError
from dashpot.notation.spelling import passage_of
from dashpot.notation.tables import patterns
from dashpot.notation.tables.spellings import BRACKETS, FAULT
from dashpot.notation.tables.units import BASES, GLUED, POWERS, SYMBOLS, UNITS, WORDS, ZEROS
from dashpot.notation.tokens import stray_character

Powers = list[tuple[str, float]]

_TOKEN = re.compile(patterns.UNIT_TOKEN)
_IGNORED = re.compile("[{} \x01]")
_TIMES = ("*", ".", "-")
_MOST_TOKENS = 40


@dataclass(frozen=True)
class Unit:
    powers: tuple[tuple[str, float], ...] = ()  # symbols and their exponents, as written

    @property
    def factor(self) -> float:
        """Its size in SI. Here a hertz is 1/s, and a pound is a mass."""
        return math.prod(UNITS[symbol][0] ** power for symbol, power in self.powers)

    @property
    def dimension(self) -> tuple[float, ...]:
        """The exponents of m, kg, s, K and A."""
        return tuple(
            sum(UNITS[symbol][1][base] * power for symbol, power in self.powers)
            for base in range(len(BASES))
        )

    @property
    def angle(self) -> float:
        return sum(UNITS[symbol][2] * power for symbol, power in self.powers)

    @property
    def alone(self) -> str:
        """Its symbol, if it is not a compound."""
        return self.powers[0][0] if len(self.powers) == 1 and self.powers[0][1] == 1 else ""

    @property
    def is_proportional(self) -> bool:
        """Whether `factor` alone converts it to SI. In a compound such as J/degC, it does."""
        return self.alone not in (*ZEROS, "dB")

    def to_si(self, number: float) -> float:
        """Here degC is a temperature and not a rise, and dB is a ratio of amplitudes."""
        if self.alone == "dB":
            return 10 ** min(number / 20, 300)  # which a float can hold
        return number * self.factor + ZEROS.get(self.alone, 0)

    def from_si(self, value: float) -> float:
        if self.alone != "dB":
            return (value - ZEROS.get(self.alone, 0)) / self.factor
        if value <= 0:
            raise ArithmeticError("only a positive ratio has a level in decibels")
        return 20 * math.log10(value)

    @property
    def text(self) -> str:
        return self._printed("{}^{:g}", "*")

    @property
    def latex(self) -> str:
        if self.powers == (("deg", 1),):
            return r"{}^\circ"
        plain = self._printed("{}^{{{:g}}}", r"\cdot ")
        plain = re.sub(r"(?<![A-Za-z])u(?=[A-Za-z])", r"\\mu ", plain)
        plain = plain.replace("%", r"\%").replace("ohm", r"\Omega")
        plain = re.sub("deg(?=[CF])", r"{}^\\circ ", plain).replace("delta_", r"\Delta")
        return rf"\mathrm{{{plain}}}" if plain else ""

    def _printed(self, raised: str, times: str) -> str:
        def product(powers: Powers) -> str:
            return times.join(
                symbol if power == 1 else raised.format(symbol, power) for symbol, power in powers
            )

        above = product([(symbol, power) for symbol, power in self.powers if power >= 0])
        below = [(symbol, -power) for symbol, power in self.powers if power < 0]
        divisor = f"({product(below)})" if below[1:] else product(below)
        return f"{above or 1}/{divisor}" if below else above


def conversion(given: Unit, wanted: Unit) -> float | None:
    """How many of the wanted unit the given one makes, or None if they measure different things.

    Temperatures are converted as rises. `Unit.to_si` knows of their zeros, and of decibels.
    """
    if given == wanted:
        return 1.0
    if given.dimension != wanted.dimension:
        given, wanted = _weighed(given), _weighed(wanted)
    if given.dimension != wanted.dimension or _power(given, "dB") != _power(wanted, "dB"):
        return None
    factor = given.factor / wanted.factor
    if given.angle == wanted.angle:
        return factor
    # A hertz counts whole turns against an angle. Otherwise the radian may go unsaid.
    if given.angle and wanted.angle:
        return None
    if not any(wanted.dimension):
        return None
    turns = _power(given, "Hz") if wanted.angle else -_power(wanted, "Hz")
    return factor * math.tau**turns


def _weighed(unit: Unit) -> Unit:
    return Unit(tuple(("lbf" if name == "lb" else name, power) for name, power in unit.powers))


def _power(unit: Unit, name: str) -> float:
    return sum(power for symbol, power in unit.powers if symbol.endswith(name))


def parse_unit(text: str) -> Unit:
    return unit_of(passage_of(text))


def unit_of(passage: Passage) -> Unit:
    tokens = list(_TOKEN.finditer(passage.text))
    if len(tokens) > _MOST_TOKENS:
        raise passage.refusal("broken unit")
    if not tokens:
        return Unit()
    parser = _UnitParser(passage, tokens)
    powers = parser.product()
    if parser.tokens or any(abs(power) > 9 for _, power in powers):
        raise parser.refusal()
    return Unit(tuple(powers))


def _raised(powers: Powers, exponent: float) -> Powers:
    return [(symbol, power * exponent) for symbol, power in powers]


def _symbols(word: str) -> list[str]:
    """The units in a word: one known unit, or else several that are run together."""
    if known := SYMBOLS.get(word) or WORDS.get(word.lower()):
        return [known]
    symbols: list[str] = []
    while word and len(symbols) < 4:
        first = next((symbol for symbol in GLUED if word.startswith(symbol)), None)
        if first is None:
            return []
        symbols.append(SYMBOLS.get(first) or WORDS[first])
        word = word[len(first) :]
    return [] if word or len(set(symbols)) < len(symbols) else symbols


@dataclass(frozen=True)
class _UnitParser:
    passage: Passage
    tokens: list[re.Match[str]]  # those still to be read

    def next(self) -> str:
        return self.tokens[0][0] if self.tokens else ""

    def index(self) -> int:
        return self.passage.start + self.tokens[0].start() if self.tokens else self.passage.end

    def refusal(self) -> UnreadableError:
        if self.next() in (FAULT, "±", "∓", "<", ">"):
            return stray_character(self.passage.source, self.index())
        return self.passage.source.refusal(self.index(), "broken unit")

    def starts_factor(self) -> bool:
        return self.next() in BRACKETS or (bool(self.tokens) and bool(self.tokens[0][1]))

    def product(self) -> Powers:
        if self.next() == "1":
            self.tokens.pop(0)
            powers: Powers = []
        else:
            powers = [] if self.next() in ("/", "per") else self.factor()
        below = False
        while True:
            if self.next() in ("/", "per"):
                self.tokens.pop(0)
                below = True
            elif self.next() in _TIMES:
                # A raised dot is as doubtful as a space: kg/m·s. A star is not.
                source = self.passage.source
                below = below and source.typed[source.position(self.index())] != "*"
                below = below and source.takes_rival(self.index(), "below the line")
                self.tokens.pop(0)
            elif self.starts_factor():
                below = below and self.passage.source.takes_rival(self.index(), "below the line")
            else:
                return powers
            powers += _raised(self.factor(), -1 if below else 1)

    def factor(self) -> Powers:
        before: Powers = []
        if self.next() in BRACKETS:
            closing = BRACKETS[self.tokens.pop(0)[0]]
            powers = [] if self.next() == closing == "}" else self.product()
            if self.next() != closing:
                raise self.refusal()
        elif self.starts_factor():
            symbols = _symbols(_IGNORED.sub("", self.next()))
            if not symbols:
                raise self.passage.source.refusal(self.index(), "unit", self.next()[:30])
            *before, last = [(symbol, 1.0) for symbol in symbols]
            powers = [last]
        else:
            raise self.refusal()
        self.tokens.pop(0)
        return before + _raised(powers, self.exponent())

    def exponent(self) -> float:
        if self.next() in ("squared", "cubed"):
            return POWERS[self.tokens.pop(0)[0]]
        if not self.tokens or not self.tokens[0][2]:
            return 1
        return float(re.sub("[^-0-9.]", "", self.tokens.pop(0)[0]))
