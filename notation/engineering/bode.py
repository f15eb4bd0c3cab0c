"""A straight-line Bode plot: `gain = 6 dB; corners = [2, 50] rad/s; slopes = [0, -20, -40]`."""

import re
from dataclasses import dataclass
from typing import Any

from dashpot.notation.answers import Form, Reading, read_each
from dashpot.notation.pieces import enclosures, last_member, split
from dashpot.notation.printers.printing import to_text
from dashpot.notation.quantities import Quantity, quantity_of
from dashpot.notation.source import Passage
from dashpot.notation.tables import patterns
from dashpot.notation.tree import Sum, Tree
from dashpot.notation.units import unit_of

NAMES = ("gain", "corners", "slopes")
# It has a group for each of the names.
LABEL = re.compile(
    r"(?<![A-Za-z_])[{\x01]{0,2}"
    r"(?:(gain)|((?:corner|break)s?(?:[ _]?frequenc(?:y|ies))?)|(slopes?))[} \x01]{0,3}[=:]",
    re.IGNORECASE,
)
_END = re.compile(r"(?:[;,.\n ]|(?<![A-Za-z])and){1,12}$")
_AT_ONE = re.compile(r",? \(?at (?:[wω] ?= ?)?1 ?rad ?/ ?s\)?$")
_REPEATED = re.compile(patterns.REPEATED, re.IGNORECASE)
_NONE = re.compile(r"(?:none|no corners?|n/a|-)", re.IGNORECASE)
_PER = re.compile(
    r"[({\x01]{0,2}db[} \x01]{0,2}(?:/|per)[{ \x01]{0,2}(?:dec(?:ades?)?|(oct)(?:ave)?)[)}]{0,2}$",
    re.IGNORECASE,
)
# Between entries. A comma before 000 to 099 groups thousands, and 1/s is a unit.
_BETWEEN = re.compile(
    r"[;\n]|(?<![0-9]),|,(?!0[0-9]{2})|(?<![A-Za-z])(?:and|then)(?![A-Za-z])"
    r"|(?<=[0-9]) (?=[-+]?\.?[0-9])(?!1 ?/ ?s)"
)

Entry = tuple[Tree, str]  # a number, and the text of its unit


@dataclass(frozen=True)
class TypedPlot:
    """What is not given is empty."""

    gain: Quantity | None = None
    corners: tuple[Entry, ...] = ()
    slopes: tuple[Entry, ...] = ()


def read_bode(passage: Passage, form: Form) -> Reading:
    labels = list(LABEL.finditer(passage.text))
    if not labels or labels[0].start():
        raise passage.refusal("no name", ", ".join(NAMES))
    given: dict[str, Passage] = {}
    for label, end in zip(labels, [*(each.start() for each in labels[1:]), None], strict=True):
        name = NAMES[(label.lastindex or 0) - 1]
        if name in given:
            raise passage.part(label.start()).refusal("twice")
        given[name] = _without(passage.part(label.end(), end), _END)
    bodies = [(name, given[name]) for name in NAMES if name in given and given[name].text]
    found, faults = read_each(bodies, lambda each: [_member(*each)])
    if not found:
        raise faults[0] if faults else passage.refusal("empty")
    plot = TypedPlot(**{name: value for name, value, _ in found})
    return Reading(plot, "; ".join(f"{name} = {text}" for name, _, text in found), faults)


def _without(passage: Passage, ending: re.Pattern[str]) -> Passage:
    match = ending.search(passage.text)
    return passage.part(0, match.start()) if match else passage


def _member(name: str, body: Passage) -> tuple[str, Any, str]:
    if name == "gain":
        gain = quantity_of(last_member(_without(body, _AT_ONE)))
        return name, gain, gain.text
    entries, usual = _entries(last_member(body), name == "slopes")
    numbers = [f"({to_text(x)})" if isinstance(x, Sum) else to_text(x) for x, _ in entries]
    if len({unit for _, unit in entries}) > 1:
        each = (f"{number} {unit}" for number, (_, unit) in zip(numbers, entries, strict=True))
        return name, entries, f"[{', '.join(each)}]"
    return name, entries, f"[{', '.join(numbers)}] {entries[0][1] if entries else usual}"


def _entries(body: Passage, are_slopes: bool) -> tuple[tuple[Entry, ...], str]:
    """A bare entry takes the unit after the list, or that of the last entry, or the usual one."""
    usual, stated = "dB/decade" if are_slopes else "rad/s", ""
    start, end = next(iter(enclosures(body.text)), (1, 0))
    after = body.part(end + 1)
    if not start and not re.match("[-+*/^,;0-9]", after.text):
        stated, body = _unit(after, are_slopes), body.part(1, end)
    read = [] if _NONE.fullmatch(body.text) else [_entry(x, are_slopes) for x in _pieces(body)]
    return tuple((number, unit or stated or read[-1][1] or usual) for number, unit in read), usual


def _pieces(body: Passage) -> list[Passage]:
    """A comma between digits parts two entries, unless semicolons do that."""
    pieces: list[Passage] = []
    for piece in (each for each in split(body, _BETWEEN) if each.text):
        gap = body.source.text[pieces[-1].end - 1 : piece.start + 1] if pieces else ""
        if re.fullmatch("[0-9],[0-9]", gap) and (
            ";" in body.text or body.source.takes_rival(piece.start - 1, "one number")
        ):
            piece = Passage(body.source, pieces.pop().start, piece.end)
        pieces.append(piece)
    return [each for piece in pieces for each in _repeated(piece)]


def _repeated(piece: Passage) -> list[Passage]:
    """The entry as often as a remark such as "(double)" says."""
    if not (said := _REPEATED.search(piece.text)):
        return [piece]
    times = patterns.REPEATS[said[1].lower()] if said[1] else int(said[2] or said[3])
    return [piece.part(0, said.start())] * times


def _entry(piece: Passage, is_slope: bool) -> Entry:
    number = _without(piece, _PER) if is_slope else piece
    quantity = quantity_of(number)
    if not is_slope:
        return quantity.number, quantity.unit.text
    if quantity.unit.text not in ("", "dB"):
        raise piece.refusal("no slope")
    return quantity.number, _unit(piece.part(len(number.text)), True)


def _unit(passage: Passage, is_slope: bool) -> str:
    if not is_slope:
        return unit_of(passage).text
    if passage.text.lower() in ("", "db"):
        return ""
    if not (per := _PER.fullmatch(passage.text)):
        raise passage.refusal("no slope")
    return "dB/octave" if per[1] else "dB/decade"
