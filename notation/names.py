"""The names of a problem, and the ways in which each may be spelt."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import TypeVar

from dashpot.notation.tables.spellings import (
    CALLED,
    FUNCTIONS,
    GREEK,
    IMAGINARY,
    MORE_FUNCTIONS,
    RATES,
)
from dashpot.notation.tree import Symbol

Value = TypeVar("Value")

_NAME = re.compile(r"([A-Za-z]+)_?((?:[A-Za-z0-9]+_)*[A-Za-z0-9]+)?")
_IDENTIFIER = re.compile(r"(?<![\w.\\])([^\W\d_]\w*)('*)")
_CALL = re.compile(rf"\b(?:{'|'.join(CALLED | MORE_FUNCTIONS)})\(|{IMAGINARY[-1]}")
SPELT_OUT = {ord(letter): name for name, letter in GREEK.items()}
RATE = "|".join(sorted(RATES, key=len, reverse=True))
_RATES = f"((?:_?(?:{RATE}))*)"


@lru_cache(maxsize=4096)
def canonical_name(name: str) -> str:
    """One spelling for each name: m1, m_1 and m_{1} are all m_1."""
    plain = re.sub(r"[{}\\]", "", name.strip()).translate(SPELT_OUT)
    match = _NAME.fullmatch(plain)
    if not match:
        raise ValueError(f"{name!r} is not a name: use letters, and then a subscript, as in m_1")
    return f"{match[1]}_{match[2]}" if match[2] else match[1]


def canonical_symbol(text: str) -> Symbol:
    """The symbol for a name with primes, however the name is spelt."""
    return Symbol(canonical_name(text.rstrip("'")), text.count("'"))


def canonical_keys(table: Mapping[str, Value]) -> dict[str, Value]:
    """The table with each name in its canonical spelling."""
    return {canonical_name(name): value for name, value in table.items()}


def name_pattern(name: str) -> str:
    """Matches the name however it is spelt. Its groups hold the marks of a derivative."""
    letter, _, subscript = name.partition("_")
    if not subscript and letter not in GREEK:
        greek = next((greek for greek in GREEK if letter.startswith(greek)), letter[0])
        letter, subscript = greek, letter[len(greek) :]
    if not subscript:
        return _either(letter) + _RATES
    below = "[_,]?".join(_either(piece) for piece in subscript.split("_"))
    return rf"{_either(letter)}{_RATES}(?:_?{below}|_\{{{below}\}}){_RATES}"


def _either(word: str) -> str:
    return f"(?:{word}|{GREEK[word]})" if word in GREEK else word


@dataclass(frozen=True)
class Vocabulary:
    """The declared names. `t` is always time, and `pi` is always known."""

    symbols: tuple[str, ...] = ()
    varying: tuple[str, ...] = ()
    imaginary: bool = False  # whether an undeclared i or j is the imaginary unit
    raised_orders: bool = False  # whether y^(4) is a derivative, as it is in a linear equation

    def __init__(
        self,
        symbols: Iterable[str] = (),
        varying: Iterable[str] = (),
        imaginary: bool = False,
        raised_orders: bool = False,
    ) -> None:
        moving = dict.fromkeys(name for name in map(canonical_name, varying) if name != "t")
        fixed = dict.fromkeys(name for name in map(canonical_name, symbols) if name not in moving)
        object.__setattr__(self, "symbols", tuple(fixed))
        object.__setattr__(self, "varying", tuple(moving))
        object.__setattr__(self, "imaginary", imaginary)
        object.__setattr__(self, "raised_orders", raised_orders)

    @cached_property
    def names(self) -> tuple[str, ...]:
        return self.symbols + self.varying

    @cached_property
    def deviations(self) -> tuple[str, ...]:
        """The names of deviations from an operating point: dx, where x varies too."""
        return tuple(name for name in self.varying if name[0] == "d" and name[1:] in self.varying)

    @classmethod
    def found_in(cls, *texts: str) -> "Vocabulary":
        """Takes every identifier for a name, and those with a prime to vary."""
        found = [pair for text in texts for pair in _IDENTIFIER.findall(_CALL.sub("(", text))]
        found = [
            (name, primes)
            for name, primes in found
            if name not in (*FUNCTIONS, "pi", "π", "deg")
            and _NAME.fullmatch(name.translate(SPELT_OUT))
        ]
        return cls([name for name, _ in found], [name for name, primes in found if primes])


@lru_cache(maxsize=1024)
def vocabulary_of(symbols: tuple[str, ...], varying: tuple[str, ...]) -> Vocabulary:
    """Equal vocabularies are one object, which spares canonicalising their names again."""
    return Vocabulary(symbols, varying)
