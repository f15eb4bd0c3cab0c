"""Part the values that run together, and join the entries of a vector."""

import re
from collections.abc import Iterator
from dataclasses import replace

from dashpot.notation.answers import member_named
from dashpot.notation.finding.claim import Asked, Claim, Working
from dashpot.notation.finding.kinds.formulas import vector_of
from dashpot.notation.finding.kinds.numbers import stated_in, unit_beside
from dashpot.notation.finding.kinds.placing import meanings_in
from dashpot.notation.finding.text.prose import Run
from dashpot.notation.finding.text.statements import Statement, span_of, with_words
from dashpot.notation.finding.text.tables import headings_at
from dashpot.notation.finding.text.units import is_unit
from dashpot.notation.pieces import listed, split, unwrapped
from dashpot.notation.source import Passage
from dashpot.notation.tables import patterns

_NEXT_LABEL = rf"(?<=[^-+*/^=( ]) +(?=({patterns.WORD})(?:\(t\))? ?=)"
_NEXT_NUMBER = (
    r"(?<=[\w°\].)}]) +(?=[\[(]|-?\.?[0-9])(?!1 ?/)|(?<=[0-9.])\n *"
    r"|(?:(?<=\.[0-9])|(?<=\.[0-9]{2})|(?<=\.[0-9]{3})),"
)
_NUMBER = r"[-+]?[0-9.]+(?:e[-+]?[0-9]+)?"


def one_value_each(working: Working, asked: Asked) -> list[Statement]:
    pieces = [
        (piece, each.in_brackets) for each in working.statements for piece in _apart(each, asked)
    ]
    return with_words(_with_vectors_joined(pieces, working.typed, asked), working.typed)


def _with_vectors_joined(pieces: list[Run], typed: str, asked: Asked) -> list[Run]:
    """The entries of `1, -1` or of `x1 : x2 = 1 : -1` as one piece, where vectors are asked for."""
    if all(each.count == 1 for each in asked.members.values()):
        return pieces
    joined: list[Run] = []
    for piece, in_brackets in pieces:
        before = split(joined[-1][0], "=")[-1] if joined else piece.part(0, 0)
        gap = piece.source.text[before.end : piece.start].strip()
        is_entry = re.fullmatch(_NUMBER, piece.text) and re.fullmatch("[-+0-9., :]+", before.text)
        if is_entry and gap in (",", ":") and not headings_at(typed, span_of(piece)[0]):
            start = before.start if gap == ":" else joined[-1][0].start
            joined[-1] = Passage(piece.source, start, piece.end), in_brackets
        else:
            joined.append((piece, in_brackets))
    return joined


def _apart(statement: Statement, asked: Asked) -> Iterator[Passage]:
    """The pieces of a statement in which several values run together: `x1 = 2 m x2 = 3 m`."""
    passage, start = statement.passage, 0
    members = asked.form.extra["members"]
    for gap in re.finditer(_NEXT_LABEL, passage.text):
        before, label = passage.part(start, gap.start()), passage.part(gap.end(), gap.end(1))
        value = stated_in(split(before, "=")[-1], None)
        is_new = label.text not in label.source.text[: label.start]  # or else it may be a factor
        ends = (is_new and (value or member_named(label, members))) or (
            value and value.quantity.unit.powers
        )
        if "=" in before.text and ends:
            yield from _entries(before, statement, asked)
            start = gap.end()
    yield from _entries(passage.part(start), statement, asked)


def _entries(passage: Passage, statement: Statement, asked: Asked) -> list[Passage]:
    """The values that one statement lists: `w = [2, 3]`, `2 m 3 s`, or `x1 2 m`."""
    members = asked.members.values()
    first, *others = split(passage, "=")
    last = (first, *others)[-1]
    unit = re.fullmatch(r"(\[.*\]|\(.*\)) ?([^\W\d].*)", last.text, re.DOTALL)
    has_unit = unit and is_unit(unit[2])  # [2, 3] rad/s
    if unit and has_unit:
        last = last.part(0, unit.end(1))
    elif all(each.unit or each.count > 1 for each in members) and not stated_in(last, None):
        head, *rest = split(last, re.compile(_NEXT_NUMBER))
        if rest:
            return [Passage(passage.source, passage.start, head.end), *rest]
    inside = unwrapped(last, "[({")
    if inside == last or member_named(first, asked.form.extra["members"]) or "[" in inside.text:
        return [passage]
    # Beside vectors, a list is one of them, unless its name is that of the other values.
    words = meanings_in(statement.lead[-40:] + first.text * bool(others))
    scalars = [name for name, each in asked.members.items() if each.count == 1]
    units = [own for name in scalars if (own := asked.members[name].unit)]
    is_theirs = has_unit or any(name.partition("_")[0] in words for name in scalars)
    is_theirs = is_theirs or any(unit_beside(statement.lead, unit) for unit in units)
    if len(scalars) < len(members) and not is_theirs:
        return [passage]
    entries = listed(inside)
    entries = entries if entries[1:] else split(inside, re.compile(_NEXT_NUMBER))
    return entries if len(entries) == len(scalars) > 1 else [passage]


def columns(unnamed: list[Statement], missing: list[str], asked: Asked) -> dict[str, Claim]:
    """The missing vectors, if a square matrix of numbers has them as its columns."""
    names = [name for name in missing if asked.members[name].count > 1]
    for last in (each.members[-1] for each in reversed(unnamed)):
        numbers = [last.part(*each.span()) for each in re.finditer(_NUMBER, last.text)]
        size = len(names)
        if size > 1 and len(numbers) == size**2 and not re.search("[A-Za-df-z]", last.text):
            columns = [vector_of(numbers[place::size]) for place in range(size)]
            rows = [vector_of(numbers[place * size :][:size]) for place in range(size)]
            return {name: replace(columns[n], earlier=(rows[n],)) for n, name in enumerate(names)}
    return {}
