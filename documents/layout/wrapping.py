"""Cuts maths into short pieces, between which a narrow screen may begin a new line."""

from collections.abc import Iterator

from dashpot.documents.layout import measure
from dashpot.documents.subset.maths import parse_maths
from dashpot.documents.subset.nodes import (
    Atom,
    Fenced,
    Grid,
    Group,
    Node,
    Pair,
    Row,
    Space,
    role_of,
)

OPERATORS = ("binary", "relation")


def wrapping_pieces(row: Row, room: float) -> list[Row]:
    """Terms stay whole if they fit the room, which is in ems. A matrix or a root always does."""
    pieces: list[Row] = []
    for term in _cut(row, inside_brackets=False):
        fits = measure.width(term) <= room
        pieces += [term] if fits else _cut(tuple(_opened(term, room)), inside_brackets=True)
    pieces = [part for piece in pieces for part in _in_factors(piece, room)]
    # The empty group keeps a leading + spaced as a sum.
    return [
        (Group(()), *piece) if at and role_of(piece[0]) in OPERATORS else piece
        for at, piece in enumerate(pieces)
    ]


def _in_factors(row: Row, room: float) -> Iterator[Row]:
    """The last resort, for a long product."""
    start, used = 0, 0.0
    for at, node in enumerate(row):
        if used > room * 0.7 and role_of(node) == "letter" and measure.width(row[start:]) > room:
            yield row[start:at]
            start, used = at, 0
        used += measure.node_width(node)
    yield row[start:]


def _cut(row: Row, inside_brackets: bool) -> Iterator[Row]:
    start, depth = 0, 0
    for at, node in enumerate(row):
        role, before = role_of(node), row[at - 1]
        is_gap = role_of(before) == "punctuation" or (isinstance(before, Space) and before.ems >= 1)
        follows_operand = role_of(before) not in (*OPERATORS, "open", "punctuation")
        is_break = (is_gap and not isinstance(node, Space)) or (
            role in OPERATORS and follows_operand
        )
        if inside_brackets:
            is_break |= role_of(before) == "relation" or (role == "open" and follows_operand)
        if at and is_break and (inside_brackets or not depth):
            yield row[start:at]
            start = at
        depth = max(0, depth + (role == "open") - (role == "close"))
    if row:
        yield row[start:]


def _opened(row: Row, room: float) -> Iterator[Node]:
    """The row, with what is too wide brought to its top level. A fraction becomes (a)/(b)."""
    for at, node in enumerate(row):
        if measure.node_width(node) <= room:
            yield node
        elif isinstance(node, Group):
            yield from _opened(node.body, room)
        elif isinstance(node, Fenced) and not any(isinstance(each, Grid) for each in node.body):
            yield from _enclosed(node.body, room, node.open, node.close)
        elif isinstance(node, Pair) and node.command.endswith("frac"):
            quotient = (
                *_enclosed(node.first, room),
                *parse_maths("/"),
                *_enclosed(node.second, room),
            )
            is_last = all(
                role_of(each) in (*OPERATORS, "close", "punctuation")
                for each in row[at + 1 : at + 2]
            )
            yield from quotient if is_last else _enclosed(quotient, room)
        else:
            yield node


def _enclosed(row: Row, room: float, opening: str = "(", closing: str = ")") -> Row:
    fences = Atom(opening, "open", opening), Atom(closing, "close", closing)
    return (fences[0], *_opened(row, room), fences[1])
