"""Find several named values: by their names, by the words beside them, or by their order."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, permutations

from dashpot.notation.answers import Reading, member_named
from dashpot.notation.finding.claim import Asked, Claim, Finder, Working
from dashpot.notation.finding.formulas import ALTERED, FORMULA, is_readable
from dashpot.notation.finding.numbers import stated_in
from dashpot.notation.finding.statements import Statement, says, with_words
from dashpot.notation.finding.units import fits
from dashpot.notation.names import SPELT_OUT
from dashpot.notation.pieces import is_label, listed, split, unwrapped
from dashpot.notation.quantities import Quantity
from dashpot.notation.source import Passage
from dashpot.notation.tables import patterns

# Other words for the parts of a value's name.
_SYNONYMS = {
    "peak": "max|maximum|peaks|pk|p|largest",
    "static": "ss|steady|final|settles|settling|rest|eq|st|stat|s|inf",
    "time": "t|tp|tpeak|tmax",
    "omega": "w|wn|om|f|freq|frequency|frequencies|mode",
    "shape": "mode|v|u|phi|vector|eigenvector",
    "transfer": "tr|trans|ttransfer",
    "beat": "b|tb|tbeat|beats",
    "1": "first|lowest|lower",
    "2": "second|higher",
    "3": "third",
}
_NEXT_LABEL = rf"(?<=[^-+*/^=( ]) +(?=({patterns.WORD})(?:\(t\))? ?=)"
Groups = dict[str, list[Statement]]


def _find_values(working: Working, asked: Asked) -> Claim | None:
    pieces = [
        (piece, statement.is_remark and says(r"\([^)]*$", statement.lead))
        for statement in working.statements
        for piece in _apart(statement, asked)
    ]
    statements = with_words(pieces, working.typed)
    groups: Groups = {name: [] for name in asked.members}
    squared: Groups = {name: [] for name in asked.members}
    unnamed = []
    for before, statement in zip([None, *statements], statements, strict=False):
        names = _names(statement, before, asked)
        for name in names:
            groups[name].append(statement)
        if name := _squared(statement, asked):
            squared[name].append(statement)
        elif not names and not (is_label(statement.passage) or statement.tail.startswith(":")):
            unnamed.append(statement)
    claims = {name: _claim(group, working, asked.members[name]) for name, group in groups.items()}
    missing = [name for name, claim in claims.items() if claim is None]
    placed = _placed(unnamed, statements, missing, working, asked)
    claims |= {name: _claim([each], working, asked.members[name]) for name, each in placed.items()}
    for name in asked.members:
        if claims[name] is None and (claim := _claim(squared[name], working, asked.members[name])):
            claims[name] = replace(claim, doubt_if_right=ALTERED)
        elif claims[name] is None and groups[name]:
            claims[name] = Claim((groups[name][-1].members[-1],))  # the reader names its fault
    found = {name: claim for name, claim in claims.items() if claim and claim.pieces}
    found = {
        name: each
        for name, each in found.items()
        if each.pieces
        != (groups[name] and groups[name][-1].passage.part(len(groups[name][-1].passage.text)),)
    }
    if not found:
        return None
    left = [each for each in unnamed if each not in placed.values() and _is_a_value(each)]
    hedges = [each for each in left if each.is_hedged and not each.members[1:]]
    whole = _together(found, list(placed), asked)
    if len(found) < len(claims) and left:  # the reader says that these have no name
        whole = replace(whole, pieces=(*whole.pieces, left[-1].passage))
    offered = [
        _together(found | {name: other}, [], asked)
        for each in hedges
        for name in _last_named(each, statements, groups, placed)
        if (other := _claim([each], working, asked.members[name]))
    ]
    return replace(whole, offered=(*whole.offered, *offered))


def _last_named(
    statement: Statement, statements: list[Statement], groups: Groups, placed: dict[str, Statement]
) -> list[str]:
    """The value that was given last before this statement."""
    for before in reversed(statements[: statements.index(statement)]):
        if names := [name for name in groups if before in (*groups[name], placed.get(name))]:
            return names
    return []


def _claim(group: Sequence[Statement], working: Working, asked: Asked) -> Claim | None:
    group = [each for each in group if each.members[-1].text]
    return asked.finder.find(working.only(group), asked) if group else None


def _together(found: dict[str, Claim], guessed: list[str], asked: Asked) -> Claim:
    def whole(claims: dict[str, Claim]) -> Claim:
        lines = ((f"{name} = ", *claim.pieces, "\n") for name, claim in claims.items())
        return Claim(tuple(piece for line in lines for piece in line))

    earlier = [whole(found | {name: e}) for name, claim in found.items() for e in claim.earlier]
    guessed = [name for name in guessed if name in found]
    orders = (
        dict(zip(guessed, order, strict=True)) for order in islice(permutations(guessed), 1, 720)
    )
    earlier += [
        whole(found | {name: found[other] for name, other in order.items()})
        for order in orders
        if all(_alike(asked.members[a], asked.members[b]) for a, b in order.items())
    ]
    return replace(
        whole(found),
        offered=tuple(whole(found | {n: e}) for n, claim in found.items() for e in claim.offered),
        earlier=tuple(earlier),
        doubt=next((each.doubt for each in found.values() if each.doubt), ""),
        doubt_if_right=max(each.doubt_if_right for each in found.values()),
    )


def _alike(first: Asked, second: Asked) -> bool:
    if first.unit and second.unit:
        return fits(first.unit, second.unit)
    return first.finder is second.finder


def _apart(statement: Statement, asked: Asked) -> Iterator[Passage]:
    """A statement in which several values run together: `x1 = 2 m x2 = 3 m`, or `w = [2, 3]`."""
    passage, start = statement.passage, 0
    for gap in re.finditer(_NEXT_LABEL, passage.text):
        before, label = passage.part(start, gap.start()), passage.part(gap.end(), gap.end(1))
        is_name = member_named(label, asked.form.extra["members"]) or stated_in(
            split(before, "=")[-1], None
        )
        if "=" in before.text and is_name:
            yield before
            start = gap.end()
    rest = passage.part(start)
    last = split(rest, "=")[-1]
    entries = listed(unwrapped(last, "[({"))
    entries = (
        entries
        if entries[1:]
        else split(unwrapped(last, "[({"), re.compile("(?<=[0-9.]) +(?=[-0-9])"))
    )
    has_lists = any(each.count > 1 for each in asked.members.values())
    if (
        entries[1:]
        and not has_lists
        and not member_named(split(rest, "=")[0], asked.form.extra["members"])
    ):
        yield from entries
    elif (
        len(statement.members) == 1
        and (label := re.match(rf"({patterns.WORD}) +(?=[-\[(0-9])", rest.text))
        and member_named(rest.part(0, label.end(1)), asked.form.extra["members"])
    ):
        yield from (rest.part(0, label.end(1)), rest.part(label.end()))
    else:
        yield rest


def _names(statement: Statement, before: Statement | None, asked: Asked) -> list[str]:
    """The values that a statement gives by name: `x1 = x2 = 0`, `x1: 2 m`, or `x1 is 2 m`."""
    members = asked.form.extra["members"]
    *heads, last = statement.members
    names = [name for head in heads if (name := member_named(head, members))]
    if names and (heads[0].text == "" or is_label(heads[0])):
        return names if member_named(heads[0], members) else names[:1]
    if len(heads) == 1 and not is_label(heads[0]) and (name := member_named(last, members)):
        return [name] if heads[0].text else []
    joined = says(r"^[\W_]*(?:is|equals|was|comes to|of)?[\W_]*$", statement.lead) and not says(
        "[,;]", statement.lead
    )
    if (
        before
        and joined
        and len(before.members) == 1
        and not member_named(statement.passage, members)
    ):
        return [name] if (name := member_named(before.passage, members)) else []
    return []


def _squared(statement: Statement, asked: Asked) -> str:
    first = statement.members[0]
    square = re.search(r"\^ ?\{?2\}?$", first.text)
    if not square or not statement.members[1:]:
        return ""
    return member_named(unwrapped(first.part(0, square.start()), "({"), asked.form.extra["members"])


def _is_a_value(statement: Statement) -> bool:
    first = statement.members[0]
    return not statement.is_remark and (
        len(statement.members) == 1 or not first.text or is_label(first)
    )


def _placed(
    unnamed: list[Statement],
    statements: list[Statement],
    missing: list[str],
    working: Working,
    asked: Asked,
) -> dict[str, Statement]:
    """The statements that give the missing values, though not by their names."""
    values = [each for each in unnamed if _is_a_value(each) or not each.members[1:]]
    suits = {
        each: [name for name in missing if _suits(each, working, asked.members[name])]
        for each in values
    }
    values = [each for each in values if suits[each] and not each.is_hedged] or values
    placed: dict[str, Statement] = {}
    for statement in values:
        words = _words(statement, statements, values)
        suits[statement] = [name for name in suits[statement] if not _contradicts(words, name)]
        scores = {name: len(words & _parts(name)) for name in suits[statement]}
        best = [name for name in scores if scores[name] == max(scores.values()) > 0]
        if len(best) == 1 and asked.members[best[0]].finder is not FORMULA:
            placed.setdefault(best[0], statement)
    for name in missing:
        alike = [
            each
            for each in missing
            if each not in placed and _alike(asked.members[each], asked.members[name])
        ]
        free = [
            each for each in values if each not in placed.values() and set(suits[each]) & set(alike)
        ]
        free = free if len(free) == len(alike) else [each for each in free if not each.is_remark]
        if len(free) == len(alike):
            placed |= dict(zip(alike, free, strict=True))
    bare = [each for each in values if not each.is_remark]
    if not placed and len(bare) == len(missing) and not any(each.members[1:] for each in bare):
        return dict(zip(missing, bare, strict=True))
    return placed


def _suits(statement: Statement, working: Working, asked: Asked) -> bool:
    """Whether the statement's value has the form that a member asks for."""
    last = statement.members[-1]
    if asked.unit is not None:
        stated = stated_in(last, asked.unit)
        return bool(stated and fits(stated.quantity.unit, asked.unit))
    if asked.finder is FORMULA:
        return _claim([statement], working, asked) is not None and not last.text.isdigit()
    return is_readable(last, working, asked)


def _words(statement: Statement, statements: list[Statement], values: list[Statement]) -> set[str]:
    """The words and names that lead up to a value, each as the part of a name that it may mean."""
    place = statements.index(statement)
    text = statement.lead + (statement.label.text if statement.label else "")
    while place and statements[place - 1] not in values and not statements[place - 1].members[1:]:
        place -= 1
        text = f"{statements[place].lead} {statements[place].passage.text} {text}"
    words = set(re.findall("[a-z]+|[0-9]", text[-80:].translate(SPELT_OUT).lower()))
    return words | {part for part, others in _SYNONYMS.items() if words & set(others.split("|"))}


def _parts(name: str) -> set[str]:
    return set(re.findall("[a-z]+|[0-9]", name.lower()))


def _contradicts(words: set[str], name: str) -> bool:
    """Whether the words give a number that is not the name's."""
    said, own = ({each for each in found if each.isdigit()} for found in (words, _parts(name)))
    return len(said) == 1 and bool(own) and not said & own


def _is_plain(passage: Passage, reading: Reading, asked: Asked) -> bool:
    names = [name for name, _ in reading.value]
    units = [
        (value.unit, asked.members[name].unit)
        for name, value in reading.value
        if isinstance(value, Quantity)
    ]
    return (
        all(names)
        and len(set(names)) == len(names) >= passage.text.count("=")
        and all(wanted is None or fits(unit, wanted) for unit, wanted in units)
    )


VALUES = Finder(_find_values, _is_plain)
