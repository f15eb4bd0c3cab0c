"""Find a quantity, or a count."""

import re
from dataclasses import dataclass, replace

from dashpot.notation.answers import Reading
from dashpot.notation.finding import english
from dashpot.notation.finding.claim import UNCLEAR, Asked, Candidate, Claim, Finder, Working, final
from dashpot.notation.finding.statements import Statement, says, with_words
from dashpot.notation.finding.units import fits, is_unit, respelt
from dashpot.notation.names import canonical_name
from dashpot.notation.pieces import unwrapped
from dashpot.notation.quantities import Quantity, quantity_of
from dashpot.notation.source import Passage, UnreadableError
from dashpot.notation.spelling import passage_of
from dashpot.notation.tables.units import COUNTED, NUMBER_WORDS
from dashpot.notation.units import Unit, conversion

_DIGITS = r"~? ?[-+]? ?(?:[0-9]{1,3}(?: [0-9]{3})+(?:\.[0-9]+)?(?![0-9])|[0-9.,]*[0-9]\.?)"
_NUMBER = rf"{_DIGITS}(?:[eE][-+]?[0-9]+| ?[*xX] ?10 ?\^ ?[({{]?[-+]?[0-9]+[)}}]?)?"


@dataclass(frozen=True)
class Stated:
    """One number and its unit, as a member of a chain states it."""

    pieces: tuple[Passage | str, ...]
    quantity: Quantity
    size: complex  # in its own unit
    error: float | None  # half a unit of its last figure. None if it is a calculation


def stated_in(member: Passage, asked: Unit | None) -> Stated | None:
    member = unwrapped(member)
    text = member.text
    pieces: tuple[Passage | str, ...] = (member,)
    error = None
    if (both := re.fullmatch(r"([0-9]+) ?([a-z]+) ([0-9.]+) ?([a-z]+)", text)) and (
        total := _compound(both)
    ):
        pieces = (member.part(0, 0), total)
    elif number := re.match(_NUMBER, text):
        rest = re.sub(" of [a-z]+ (?=per)", " ", text[number.end() :]).strip(" \x01")
        unit = respelt(rest, asked) if asked and rest else rest
        if not rest or is_unit(unit):
            digits = re.sub(r"(?<=[0-9]) (?=[0-9]{3})", "", number[0])
            figures = re.match(r"[^0-9]*([0-9.,]*)", digits)
            error = _half_a_figure(figures[1] if figures else "")
            if digits != number[0] or unit != text[number.end() :].strip(" \x01"):
                shown = member.part(0, number.end()) if digits == number[0] else digits
                pieces = (member.part(0, 0), shown, f" {unit}")
    try:
        joined = "".join(each if isinstance(each, str) else each.text for each in pieces)
        quantity = quantity_of(member if len(pieces) == 1 else passage_of(joined))
        size = quantity.value
    except UnreadableError:
        return None
    except ArithmeticError:  # complex, or undefined: the comparison will tell
        return Stated(pieces, quantity, 0, None)
    return Stated(pieces, quantity, size, None if error is None else error * abs(size))


def _half_a_figure(digits: str) -> float:
    """As a share of the number."""
    figures = re.sub("[^0-9]", "", digits if "." in digits else digits.rstrip("0")).lstrip("0")
    return 0.5 / int(figures[:15]) if figures else 0.0


def _compound(found: re.Match[str]) -> str:
    """`4 min 1 s` in its smaller unit."""
    try:
        large, small = (quantity_of(passage_of(f"{found[n]} {found[n + 1]}")) for n in (1, 3))
    except UnreadableError:
        return ""
    factor = conversion(large.unit, small.unit) or 0
    return f"({found[1]}*{factor:.12g} + {found[3]}) {small.unit.text}" if factor > 1 else ""


def agree(first: Stated, second: Stated) -> bool:
    """Whether one is the other, rounded or in another unit."""
    factor = conversion(second.quantity.unit, first.quantity.unit)
    if factor is None or first.error is None or second.error is None:
        return False
    return abs(first.size - second.size * factor) <= 2 * max(first.error, second.error * factor)


def _precision(stated: Stated) -> float:
    return abs(stated.size) / stated.error if stated.error else 0


def _find_quantity(working: Working, asked: Asked) -> Claim | None:
    unit = asked.unit or Unit()
    chains = [
        (statement, [each for each in (stated_in(m, unit) for m in statement.members) if each])
        for statement in working.statements
    ]
    chains = [(each, found) for each, found in chains if found and _ends_in_a_number(each, unit)]
    given = asked.form.vocabulary.symbols
    chains = [each for each in chains if _name(each[0]) not in given] or chains
    fitting = [(each, [s for s in found if fits(s.quantity.unit, unit)]) for each, found in chains]
    fitting = [(each, found) for each, found in fitting if found]
    # A last result without its unit is still the result, if the working had units.
    if chains and not chains[-1][1][-1].quantity.unit.powers and unit.powers:
        last = chains[-1][0]
        if not last.is_remark and last.members[1:] and last not in dict(fitting):
            fitting.append((last, chains[-1][1][-1:]))
    pool = fitting or [(each, found[-1:]) for each, found in chains]
    plain = [each for _, found in pool for each in found if each.error is not None]
    candidates = [(statement, _claim(statement, found, plain)) for statement, found in pool]
    claim = final(candidates, working.statements)
    if claim is None:
        return None
    others = [Claim(found[-1].pieces) for each, found in chains if each not in dict(pool)]
    offered = tuple(each for each in claim.offered if each.pieces != claim.pieces)
    return replace(claim, offered=offered, earlier=(*claim.earlier, *others))


def _name(statement: Statement) -> str:
    try:
        return canonical_name(statement.label.text) if statement.label else ""
    except ValueError:
        return ""


def _ends_in_a_number(statement: Statement, unit: Unit) -> bool:
    """Whether the chain ends in a value, or is turned round: `2 s = T`."""
    first, last = statement.members[0], statement.members[-1]
    is_turned = len(statement.members) == 2 and re.fullmatch(r"[^\W\d]\w*", last.text)
    return bool(stated_in(first if is_turned else last, unit))


def _claim(statement: Statement, found: list[Stated], plain: list[Stated]) -> Claim:
    """A chain's last value, with the most figures that the answer gives for it anywhere."""
    last = found[-1]
    best = max((last, *(each for each in plain if agree(each, last))), key=_precision)
    differs = any(each.error is not None and not agree(each, last) for each in found[:-1])
    earlier = []
    if says(english.SIGNED, statement.tail[:30]):  # "0.5 m to the left"
        earlier.append(Claim(("-", *best.pieces)))
    doubt = UNCLEAR * (differs and last.error is not None)
    return Claim(best.pieces, earlier=tuple(earlier), doubt=doubt)


def _is_plain_quantity(passage: Passage, reading: Reading, asked: Asked) -> bool:
    return passage.text.count("=") < 2 and fits(reading.value.unit, asked.unit or Unit())


def _find_count(working: Working, asked: Asked) -> Claim | None:
    passage = working.passage
    spans = [each.passage for each in working.statements]
    found = [
        (each.passage, each.is_remark)
        for each in working.statements
        if re.fullmatch(r"\{?[0-9]+\}?", each.members[-1].text)
    ]
    for word in re.finditer(
        rf"(?i)\b(?:{'|'.join(NUMBER_WORDS)}|[0-9]+(?= ?dofs?))\b", passage.text
    ):
        piece = passage.part(*word.span())
        before = passage.text[: word.start()]
        is_part = word[0].lower() == "one" and re.match(
            " (?:for|per|of|is|about)", passage.text[word.end() :]
        )
        is_new = not any(each.start <= piece.start < each.end for each, _ in found)
        if (
            is_new
            and not is_part
            and not any(each.start < piece.start < each.end for each in spans)
        ):
            found.append((piece, before.count("(") > before.count(")")))
    statements = with_words(sorted(found, key=lambda each: each[0].start), working.typed)
    # What follows a colon or a dash lists what was counted.
    for place, statement in enumerate(statements):
        earlier = statements[place - 1] if place else None
        lists = earlier and (
            earlier.is_remark or says(r"^[^.\n]{0,40}(?::| [-–—] )", statement.lead)
        )
        if (
            lists
            and "\n" not in statement.lead
            and not statement.is_conclusion
            and not statement.members[1:]
        ):
            statements[place] = replace(statement, is_remark=True)
    candidates: list[Candidate] = [(each, Claim((each.members[-1],))) for each in statements]
    counted = [
        each for each in statements if says("^" + COUNTED.rstrip("$"), each.tail.lstrip("*"))
    ]
    if len(counted) == 1 and not any(each.is_conclusion or each.is_final for each in statements):
        candidates = [
            (each, claim)
            for each, claim in candidates
            if each in counted or each.is_hedged or each.stands_alone
        ]
    return final(candidates, statements) if statements else None


QUANTITY = Finder(_find_quantity, _is_plain_quantity)
COUNT = Finder(_find_count)
