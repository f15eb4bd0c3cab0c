"""Read a unit as it is typed in haste, where only one spelling has the dimension that is asked."""

import re

from dashpot.notation.source import UnreadableError
from dashpot.notation.tables.units import SYMBOLS
from dashpot.notation.units import Unit, conversion, parse_unit

PER_CYCLE = r" ?(?:/|per) ?(?:cycle|rev|revolution|turn)$"
_LONGEST = 60  # characters
# As a component's value is marked on a diagram: 4k7, 4.7k, 10u.
_MARKING = r"(?<![\w.])([0-9]+)(?:({0})([0-9]{{1,3}})(?: ?(?:{1}))?|(\.[0-9]+)? ?({0}))\s*$"
_MARKED = {"ohm": ("[kKM]", "Ω|Ω|[Oo]hms?"), "F": ("[uµμnp]", "F"), "H": ("[muµμ]", "H")}


def with_marking_read(typed: str, asked: Unit) -> str:
    """The answer with a last `4k7` or `4.7k` as 4.7 kohm, if a resistance is asked for."""
    for symbol, shapes in _MARKED.items():
        if (found := re.search(_MARKING.format(*shapes), typed)) and fits(unit_in(symbol), asked):
            decimals = f".{found[3]}" if found[3] else found[4] or ""
            prefix = (found[2] or found[5]).replace("K", "k")
            return f"{typed[: found.start()]}{found[1]}{decimals} {prefix}{symbol}"
    return typed


def unit_in(text: str) -> Unit | None:
    try:
        return parse_unit(text) if len(text) <= _LONGEST else None
    except UnreadableError:
        return None


def is_unit(text: str) -> bool:
    unit = unit_in(text)
    return bool(unit and unit.powers)


def without_noun(text: str) -> str:
    """`kg of air per second` as `kg per second`."""
    return re.sub(" of [a-z]+ (?=per)", " ", text).strip(" \x01")


def fits(unit: Unit | None, asked: Unit) -> bool:
    return unit is not None and conversion(unit, asked) is not None


def respelt(text: str, asked: Unit) -> str:
    """The unit with its case or its last `s` mended, if just one such unit is of the asked kind."""
    period = re.sub(PER_CYCLE, "", text)
    if not asked.angle and fits(unit_in(period), asked):
        return period
    if fits(unit_in(text), asked):
        return text
    words = list(re.finditer("[A-Za-z]+", text))
    spellings = [text]
    for word in reversed(words if len(words) <= 3 else []):
        others = [symbol for symbol in SYMBOLS if symbol.lower() == word[0].lower()]
        others += _with_final_s(word[0], text[word.end() :])
        spellings = [
            spelling[: word.start()] + other + spelling[word.end() :]
            for spelling in spellings
            for other in others or [word[0]]
        ]
    found = {unit: each for each in spellings if (unit := unit_in(each)) and fits(unit, asked)}
    return found.popitem()[1] if len({unit.factor for unit in found}) == 1 else text


def _with_final_s(word: str, after: str) -> list[str]:
    """What a last `s` can be: the second of `ms-1`, or the plural of `kgs`."""
    stem = unit_in(word[:-1].lower())
    if word[-1] not in "sS" or not (stem and stem.powers):
        return []
    parted = f"{word[:-1]} s"
    if re.match(r"[ ^*({⟦]*-", after):
        return [parted]
    if stem.angle or fits(unit_in(word.lower()), stem):  # rads and newtons
        return []
    # People write kgs and cms, but never ms, Ns or Pas for a plural.
    return [parted, stem.alone] if re.fullmatch("[kcm][gm]", stem.alone) else [parted]
