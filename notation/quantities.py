"""Read a number and its unit. The number comes first, so a symbol is never taken for a unit."""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import lru_cache

from dashpot.notation.grammar import TOSS_UP
from dashpot.notation.names import Vocabulary
from dashpot.notation.parser import expression
from dashpot.notation.pieces import unwrapped
from dashpot.notation.printers.printing import to_text
from dashpot.notation.source import Passage, UnreadableError
from dashpot.notation.tables import patterns
from dashpot.notation.tables.spellings import FAULT
from dashpot.notation.tables.units import ELECTRICAL
from dashpot.notation.tokens import stray_character
from dashpot.notation.tree import Number, Sum, Tree, is_infinite
from dashpot.notation.units import Unit, parse_unit, unit_of
from dashpot.notation.values.evaluation import evaluate

_PIECE = re.compile(patterns.NUMBER_PIECE)
_MIXED_NUMBER = re.compile(patterns.MIXED_NUMBER)
_TIMES_TEN = re.compile(patterns.TIMES_TEN)
_ASCII_ANGLE = re.compile(patterns.ASCII_ANGLE)
_COMMA_NUMBER = re.compile(patterns.COMMA_NUMBER)
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}(?:,[0-9]{3})+(?:\.[0-9]+)?")
# The commonest shape, which has no doubtful form in it: 3.13 rad/s
_PLAIN = re.compile(r"([0-9]{1,20}(?:\.[0-9]{1,20})?)(?: ([A-Za-z]{1,6}(?:/[A-Za-z]{1,6})?))?")
_REAL, _COMPLEX = Vocabulary(), Vocabulary(imaginary=True)


@dataclass(frozen=True)
class Quantity:
    number: Tree
    unit: Unit

    @property
    def value(self) -> float:
        """In its own unit."""
        return evaluate(self.number, {})

    @property
    def is_infinite(self) -> bool:
        return is_infinite(self.number)

    @property
    def si(self) -> float:
        return self.unit.to_si(self.value)

    @property
    def text(self) -> str:
        number = to_text(self.number)
        if not self.unit.powers:
            return number
        return (
            f"({number}) {self.unit.text}"
            if isinstance(self.number, Sum)
            else f"{number} {self.unit.text}"
        )


def quantity_of(passage: Passage, sign: str = "") -> Quantity:
    """Read a quantity. Its number may be complex. If `sign` is given, ± is that sign."""
    plain = _PLAIN.fullmatch(passage.text)
    if plain and (usual := _usual_unit(plain[2] or "")):
        return Quantity(Number(plain[1]), usual)
    passage = unwrapped(passage, "{(")
    if mixed := _MIXED_NUMBER.search(passage.text):
        raise passage.part(mixed.start()).refusal("mixed number")
    passage = _plain_numbers(passage.part(1) if passage.text.startswith("~") else passage)
    end = _end_of_number(passage.text)
    if not end:
        if FAULT in passage.text:
            raise stray_character(passage.source, passage.start + passage.text.index(FAULT))
        raise passage.refusal("no number")
    number = expression(passage.part(0, end), _COMPLEX if sign else _REAL, sign)
    unit = passage.part(end)
    return Quantity(number, unit_of(unit.part(1) if unit.text.startswith("*") else unit))


@lru_cache(maxsize=256)
def _usual_unit(text: str) -> Unit | None:
    try:
        return parse_unit(text)
    except UnreadableError:
        return None


def _end_of_number(text: str) -> int:
    """The end of the longest start of the text that is made of numbers, with no bracket open."""
    end = index = depth = 0
    in_angle = False
    while piece := _PIECE.match(text, index):
        per, value, opening, closing, polar, inner = piece.groups()
        # The 1/s of "2.5 1/s" is the unit. So is a degree sign, unless it is in 5∠30° or cos(30°).
        if per or (inner and depth <= 0 and (inner == "," or not in_angle)):
            break
        if inner and text[:index].rstrip().endswith(("(", "[", "{")):  # the unit of "7.2 [deg]"
            break
        in_angle = bool(polar) or (in_angle and not inner)
        depth += bool(opening) - bool(closing)
        index = piece.end()
        if depth <= 0 and (value or closing or inner):
            end = index
    return end


def _plain_numbers(passage: Passage) -> Passage:
    """The passage with points for decimal commas, no commas between thousands, * for x, ∠ for <."""
    source = passage.source
    letters = list(_ASCII_ANGLE.sub("∠", _TIMES_TEN.sub("*", passage.text)))
    for match in _COMMA_NUMBER.finditer(passage.text):
        commas = [index for index in range(*match.span()) if letters[index] == ","]
        grouped = bool(_THOUSANDS.fullmatch(match[0]))
        decimal = len(commas) == 1 and "." not in match[0]
        if grouped and decimal:
            decimal = source.takes_rival(passage.start + commas[0], TOSS_UP)
        elif not grouped and not decimal:
            raise passage.part(match.start()).refusal("number", match[0][:20])
        for index in commas:
            letters[index] = "." if decimal else ""
    text = "".join(letters)
    if text == passage.text:
        return passage
    kept = [source.positions[passage.start + index] for index, new in enumerate(letters) if new]
    plain = replace(
        source,
        text=source.text[: passage.start] + text,
        positions=[*source.positions[: passage.start], *kept],
    )
    return Passage(plain, passage.start, passage.start + len(text))


def as_quantity(passage: Passage, sign: str, names: Collection[str] = ()) -> Quantity | None:
    """A key's text as a quantity, or None: `2 m` has a unit, whereas `2*m` has a symbol.

    One of the problem's `names` is never taken for e, i or j, nor for an electrical unit.
    """
    try:
        quantity = quantity_of(passage, sign)
    except UnreadableError:
        return None
    taken = [name for name in names if name in ("e", "i", "j", *ELECTRICAL)]
    if any(
        word in taken for word in re.findall("(?<![A-Za-z°])[A-Za-z]+(?![-+]?[0-9])", passage.text)
    ):
        return None
    spaced = re.search(r"[0-9)ij](?: [A-Za-z1(μΩ]|[ ]?[%°])", passage.text)
    return quantity if spaced or not quantity.unit.powers else None
