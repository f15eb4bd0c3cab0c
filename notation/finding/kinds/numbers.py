"""Find a number with its unit."""

import re
from dataclasses import dataclass
from functools import lru_cache

from dashpot.notation.answers import Reading
from dashpot.notation.finding.claim import (
    ALTERED,
    CHANGED,
    IN_WORDS,
    UNCLEAR,
    Asked,
    Claim,
    Finder,
    Working,
    final,
)
from dashpot.notation.finding.text import english
from dashpot.notation.finding.text.english import says, sign_said
from dashpot.notation.finding.text.statements import Statement
from dashpot.notation.finding.text.units import (
    PER_CYCLE,
    fits,
    is_unit,
    respelt,
    unit_in,
    without_noun,
)
from dashpot.notation.names import canonical_name
from dashpot.notation.pieces import unwrapped
from dashpot.notation.quantities import Quantity, quantity_of
from dashpot.notation.source import Passage, UnreadableError
from dashpot.notation.spelling import passage_of
from dashpot.notation.units import Unit, conversion

_DIGITS = r"~? ?[-+]? ?(?:[0-9]{1,3}(?: [0-9]{3})+(?:\.[0-9]+)?(?![0-9])|[0-9.,]*[0-9]\.?)"
_SPELT = r"[A-Za-z][\w/^*· ]{0,29}"
_NUMBER = rf"{_DIGITS}(?:[eE][-+]?[0-9]+| ?[*xX] ?10 ?\^ ?[({{]?[-+]?[0-9]+[)}}]?)?"


@dataclass(frozen=True)
class Stated:
    """One number and its unit, as a member of a chain states it."""

    pieces: tuple[Passage | str, ...]
    quantity: Quantity
    size: complex  # in its own unit
    error: float | None  # half a unit of its last figure. None if it is a calculation


def stated_in(member: Passage, asked: Unit | None, unit_words: str = "") -> Stated | None:
    """`unit_words` is the unit of a number that has none beside it."""
    member = unwrapped(member)
    text = member.text
    pieces: tuple[Passage | str, ...] = (member,)
    share = None
    if total := _compound(text):
        pieces = (member.part(0, 0), total)
    elif number := re.match(_NUMBER, text):
        typed = text[number.end() :].strip(" \x01")
        unit = without_noun(typed) or unit_words
        unit = respelt(unit, asked) if asked and unit else unit
        if not unit or is_unit(unit):
            digits = re.sub(r"(?<=[0-9]) (?=[0-9]{3})", "", number[0])
            share = _half_a_figure(re.split("[eE*xX]", digits)[0])
            if digits != number[0]:
                pieces = (member.part(0, 1), digits[1:], f" {unit}")
            elif unit != typed:
                pieces = (member.part(0, number.end()), f" {unit}")
    try:
        joined = "".join(each if isinstance(each, str) else each.text for each in pieces)
        quantity = quantity_of(member if len(pieces) == 1 else passage_of(joined))
        size = quantity.value
    except UnreadableError:
        return None
    except ArithmeticError:  # complex, or undefined: the comparison will tell
        return Stated(pieces, quantity, 0, None)
    return Stated(pieces, quantity, size, None if share is None else share * abs(size))


@lru_cache(maxsize=8)  # each line of an answer asks about the whole answer
def unit_beside(words: str, asked: Unit) -> str:
    """The one unit of the asked kind that a comment, a heading or a note gives."""
    found = re.findall(r"(?:[%#(\[]|\bin\b|\bunits?:?)[ $]*(?=([^\n,;$)\]]{1,30}))", words)
    found += re.findall(rf"(?m)^\W*({_SPELT})\W*$", words)  # a unit on a line of its own
    found += re.findall(rf"[\])] ?({_SPELT})(?=\n|$)", words)  # or after a list
    units = {
        unit_in(text): text
        for each in found
        for text in (each.strip(" ."), each.split()[0] if each.split() else "")
    }
    fitting = [text for unit, text in units.items() if unit and unit.powers and fits(unit, asked)]
    return passage_of(fitting[0]).text if len(fitting) == 1 else ""


def _half_a_figure(digits: str) -> float:
    """As a share of the number."""
    figures = re.sub("[^0-9]", "", digits if "." in digits else digits.rstrip("0")).lstrip("0")
    return 0.5 / int(figures[:15]) if figures else 0.0


def _compound(text: str) -> str:
    """`4 min 1 s` in its smaller unit."""
    found = re.fullmatch(r"([0-9]{1,9}) ?([a-z]{1,9}) +([0-9.]{1,9}) ?([a-z]{1,9})", text)
    if not found:
        return ""
    try:
        large, small = (quantity_of(passage_of(f"{found[n]} {found[n + 1]}")) for n in (1, 3))
    except UnreadableError:
        return ""
    factor = conversion(large.unit, small.unit) or 0
    return f"({found[1]}*{factor:.12g} + {found[3]}) {small.unit.text}" if factor > 1 else ""


def _agree(first: Stated, second: Stated, slack: float = 1.1) -> bool:
    """Whether one is the other, rounded or in another unit. A slack of 2 lets it be cut short."""
    factor = conversion(second.quantity.unit, first.quantity.unit)
    if factor is None or first.error is None or second.error is None:
        return False
    return abs(first.size - second.size * factor) <= slack * max(first.error, second.error * factor)


def _are_turns_apart(first: Stated, second: Stated) -> bool:
    """Whether they may be one phase. Both are then judged."""
    is_in_degrees = first.quantity.unit.alone == second.quantity.unit.alone == "deg"
    return is_in_degrees and round(abs(first.size - second.size)) == 360


def _precision(stated: Stated) -> float:
    return abs(stated.size) / stated.error if stated.error else 0


def _find_quantity(working: Working, asked: Asked) -> Claim | None:
    unit = asked.unit or Unit()
    chains = [
        (statement, _stated_by(statement, unit, working.typed)) for statement in working.statements
    ]
    chains = [(each, found) for each, found in chains if found and _ends_in_a_number(each, unit)]
    given = asked.form.vocabulary.symbols
    own = [each for each in chains if _name(each[0]) not in given]
    # The result may have the name of one of the data: cos(theta) = 0.5, so theta = 60 deg.
    is_working = all(_is_a_bare_step(each, found[-1]) for each, found in own)
    chains = chains if is_working else own
    fitting = [(each, [s for s in found if fits(s.quantity.unit, unit)]) for each, found in chains]
    fitting = [(each, found) for each, found in fitting if found]
    # A last result without its unit is still the result, if the working had units.
    if chains and not chains[-1][1][-1].quantity.unit.powers and unit.powers:
        last = chains[-1][0]
        is_result = last.members[1:] or last.is_conclusion or last.is_final or last.is_hedged
        is_result = is_result or last.lead.rstrip().endswith(":")
        if is_result and not last.is_remark and last not in dict(fitting):
            fitting.append((last, chains[-1][1][-1:]))
    pool = fitting or [(each, found[-1:]) for each, found in chains]
    plain = [each for statement, found in pool for each in found if not statement.is_hedged]
    candidates = [(each, _claim(each, found, plain, asked.positive)) for each, found in pool]
    claim = final(candidates, working.statements)
    if claim is None:
        return None
    others = [Claim(found[-1].pieces) for each, found in chains if each not in dict(pool)]
    stated = {id(each.pieces): each for _, found in pool for each in found}
    chosen = stated[id(claim.pieces)]
    differs = any(
        not (_agree(other, chosen) or _are_turns_apart(other, chosen))
        for other in (stated[id(each.pieces)] for each in claim.offered)
        if other is not chosen
    )
    is_in_parts = asked.is_complex and len(working.statements) > 1 and chosen.error is not None
    is_bound = any(says(r"\bat least\W*$", each.lead) for each, _ in pool)
    doubt = claim.doubt or UNCLEAR * differs or CHANGED * (is_in_parts or is_bound)
    # Among several numbers, one of the wrong kind may not be the result at all.
    is_unsure = not fitting and len(working.statements) > 1 and chosen.quantity.unit.powers
    earlier = (*claim.earlier, *others)
    # A size may have its sign in words. After a sign, such words only repeat it.
    said = (each for each, found in pool if any(_agree(x, chosen) for x in found))
    is_opposite = chosen.size.real > 0 and any(
        sign_said(each.tail, asked.positive) < 0 for each in said
    )
    pieces = ("-", *claim.pieces) if is_opposite else claim.pieces
    return Claim(pieces, (), earlier, doubt, doubt_if_wrong=IN_WORDS * bool(is_unsure))


def _stated_by(statement: Statement, unit: Unit, whole: str) -> list[Stated]:
    """The numbers of a chain. The last may have its unit in the words nearest to it."""
    *others, last = statement.members
    around = (statement.tail.split("\n")[0], statement.lead, whole)
    words = next(filter(None, (unit_beside(each, unit) for each in around)), "")
    found = [*(stated_in(each, unit) for each in others), stated_in(last, unit, words)]
    return [each for each in found if each]


def _is_a_bare_step(statement: Statement, last: Stated) -> bool:
    return (
        bool(re.match("\x01?(?:sin|cos|tan)", statement.passage.text))
        and not last.quantity.unit.powers
    )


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


def _claim(statement: Statement, found: list[Stated], plain: list[Stated], positive: str) -> Claim:
    """A chain's last value, with the most figures that the answer gives for it anywhere."""
    last = found[-1]
    best = max((last, *(each for each in plain if _agree(each, last))), key=_precision)
    differs = any(each.error is not None and not _agree(each, last, 2) for each in found[:-1])
    earlier = []
    if says(english.SIGNED, statement.tail[:30]) and not sign_said(statement.tail, positive):
        earlier.append(Claim(("-", *best.pieces)))  # "0.5 m to the left"
    doubt = UNCLEAR * (differs and last.error is not None)
    is_negated = statement.members[1:] and re.fullmatch(r"- ?[^\W\d]\w*", statement.members[0].text)
    return Claim(best.pieces, earlier=tuple(earlier), doubt=doubt or ALTERED * bool(is_negated))


def _is_plain_quantity(passage: Passage, reading: Reading, asked: Asked) -> bool:
    is_one = not re.search(rf"=.*=|^\W*[0-9].*=|% |{PER_CYCLE}", passage.text)
    return is_one and (reading.value.is_infinite or fits(reading.value.unit, asked.unit or Unit()))


QUANTITY = Finder(_find_quantity, _is_plain_quantity, may_stand_whole=False)
