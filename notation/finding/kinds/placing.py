"""Decide which value a statement gives, when it does not give the name that is asked for."""

import re
from collections.abc import Sequence

from dashpot.notation.engineering.named import name_of
from dashpot.notation.finding.claim import Asked, Working
from dashpot.notation.finding.kinds.formulas import FORMULA, array_in, is_a_ratio, is_readable
from dashpot.notation.finding.kinds.numbers import stated_in, unit_beside
from dashpot.notation.finding.text.english import says
from dashpot.notation.finding.text.statements import Statement
from dashpot.notation.finding.text.units import fits
from dashpot.notation.names import SPELT_OUT
from dashpot.notation.pieces import is_label

LONGEST_PLACED = 1_000  # characters in a value, which is read once for each name
# Other words for the parts of a value's name.
_SYNONYMS = {
    "peak": "max maximum reaches peaks pk largest",
    "static": "ss steady final settle settles settling rest eq st stat inf",
    "time": "t tp tpeak tmax",
    "omega": "w wn om f freq freqs frequency frequencies omegas",
    "shape": "v u phi vector eigenvector shapes",
    "transfer": "tr trans ttransfer",
    "beat": "b tb tbeat beats",
    "1": "first lowest lower slow slower",
    "2": "second higher fast faster",
    "3": "third",
}


def meanings_in(text: str) -> set[str]:
    """The words of a text, and the parts of names that they may stand for."""
    words = _parts(text.translate(SPELT_OUT).replace("∞", " inf "))
    return words | {part for part, others in _SYNONYMS.items() if words & set(others.split())}


def _parts(name: str) -> set[str]:
    return set(re.findall("[a-z]+|[0-9]", name.lower()))


def are_alike(first: Asked, second: Asked) -> bool:
    """Whether one value could be taken for the other."""
    if first.unit and second.unit:
        return fits(first.unit, second.unit)
    return first.finder is second.finder


def is_a_value(statement: Statement) -> bool:
    """Whether it gives one thing's value, unlike an equation or a name that words mention."""
    first = statement.members[0]
    if statement.members[1:]:
        return not first.text or is_label(first) or is_a_ratio(statement)
    return not is_label(first) and not statement.is_heading


def placed(
    unnamed: Sequence[Statement], missing: list[str], working: Working, asked: Asked
) -> dict[str, Statement]:
    """The statement for each missing value: by the words beside it, or else by order."""
    members = asked.members
    values = [each for each in unnamed if is_a_value(each)]
    values = [each for each in values if not re.fullmatch(r"(?i)\W*or\W*", each.lead)]
    if any(len(each.members[-1].text) > LONGEST_PLACED for each in values):
        return {}
    for needs_unit in (True, False):
        suits = {
            each: [name for name in missing if _suits(each, working, members[name], needs_unit)]
            for each in values
        }
        with_units = sum(any(members[name].unit for name in names) for names in suits.values())
        has_own = any(
            (s := stated_in(each.members[-1], None)) and s.quantity.unit.powers for each in values
        )
        if has_own or with_units >= sum(members[name].unit is not None for name in missing):
            break
    values = [each for each in values if suits[each]]
    found: dict[str, Statement] = {}
    shared: dict[str, Statement] = {}  # "both settle at 5 m"
    for statement in values:
        words = meanings_in(_words_before(statement, working.statements, values))
        suits[statement] = [name for name in suits[statement] if not _contradicts(words, name)]
        scores = {name: _score(words, name) for name in suits[statement]}
        best = [name for name in scores if scores[name] == max(scores.values()) > (0, 0)]
        if len(best) == 1 and members[best[0]].finder is not FORMULA:
            found.setdefault(best[0], statement)
        elif words & {"both", "all"} or says(r"^ (?:for |in )?(?:both|all|each)\b", statement.tail):
            shared |= dict.fromkeys(best or suits[statement] * (len(values) == 1), statement)
    found = shared | found
    # In order: all that are left, or else those of each form.
    forms = [
        [each for each in missing if are_alike(members[each], members[name])] for name in missing
    ]
    for names in (missing, *forms):
        names = [name for name in names if name not in found]
        free = [
            each for each in values if each not in found.values() and set(suits[each]) & set(names)
        ]
        for fewer in (free, [each for each in free if not each.is_remark], _unused(free, working)):
            pairs = dict(zip(names, fewer, strict=False))
            if len(fewer) == len(names) and all(name in suits[pairs[name]] for name in names):
                found |= pairs
                break
    return found


def _unused(statements: list[Statement], working: Working) -> list[Statement]:
    """Those that define nothing that another needs."""
    needed = working.names.used_in([each.members[-1].text for each in statements])
    starts = [statement.passage.start for statement, _ in needed.values()]
    return [each for each in statements if each.passage.start not in starts]


def _suits(statement: Statement, working: Working, asked: Asked, needs_unit: bool) -> bool:
    """Whether the statement's value has the form that is asked for."""
    last = statement.members[-1]
    if statement.label and name_of(statement.label.text) in working.names.declared.symbols:
        return False  # it is one of the problem's data
    if asked.unit is not None:
        stated = stated_in(last, asked.unit)
        if stated and not stated.quantity.unit.powers and asked.unit.powers:
            return bool(unit_beside(statement.lead, asked.unit)) or not needs_unit
        return bool(stated and fits(stated.quantity.unit, asked.unit))
    if asked.finder is FORMULA:
        label = statement.label
        if (
            label
            and name_of(label.text) not in working.names.meanings
            and working.names.tree(label)
        ):
            return False  # it is the value of another of the problem's symbols
        claim = FORMULA.find(working.only([statement]), asked)
        return claim is not None and any(
            is_readable(m, working, asked) for m in statement.members[bool(statement.label) :]
        )
    return array_in(statement, working, asked) is not None


def _words_before(
    statement: Statement, statements: Sequence[Statement], values: list[Statement]
) -> str:
    """The words and names that lead up to a value."""
    place = statements.index(statement)
    text = statement.lead + (statement.label.text if statement.label else "")
    is_ratio = ":" in statement.passage.text  # the names before it are those of its entries
    while (
        place
        and not is_ratio
        and is_label((before := statements[place - 1]).passage)
        and before not in values
    ):
        place -= 1
        text = f"{before.lead} {before.passage.text} {text}"
    return "" if is_ratio else text[-80:]


def _score(words: set[str], name: str) -> tuple[int, int]:
    """How many parts of the name the words have, and then how few they lack."""
    shared = len(words & _parts(name))
    return (shared, -len(_parts(name) - words)) if shared else (0, 0)


def _contradicts(words: set[str], name: str) -> bool:
    """Whether the words give a number that is not the name's."""
    said, own = ({each for each in found if each.isdigit()} for found in (words, _parts(name)))
    return len(said) == 1 and bool(own) and not said & own
