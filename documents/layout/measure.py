"""Estimates the sizes of text and maths. The engines scale down whatever still does not fit."""

import re
import unicodedata
from functools import lru_cache
from itertools import pairwise
from math import ceil

from dashpot.documents.subset import nodes
from dashpot.documents.subset.nodes import Node, Prose, Row
from dashpot.documents.subset.prose import parse_prose
from dashpot.documents.subset.tokens import OutsideSubset
from dashpot.documents.tree import Inline, Plain

# Centimetres. The templates use the same lengths.
TEXT_WIDTH = 16.4
QUESTION_INDENT = 1.0
CALLOUT_INSET = 0.7
EM = 0.386
LINE = 0.49

LONG_WORD = re.compile(r"\S{36,}")
LETTER = 0.47  # ems, the mean in running text
ROLE_WIDTHS = {"binary": 1.22, "relation": 1.33, "open": 0.39, "close": 0.39, "punctuation": 0.45}
WIDE_LETTERS = {"m": 0.88, "w": 0.74, "M": 1.05, "W": 1.08, "t": 0.36, "⟹": 2.7, "′": 0.4, ".": 0.3}


def width(row: Row) -> float:
    """The estimated width of maths, in ems."""
    return sum(map(node_width, row))


def node_width(node: Node) -> float:
    match node:
        case nodes.Atom(text, "number" | "function" | "limit"):
            return 0.5 * len(text)
        case nodes.Atom(text, role):
            return WIDE_LETTERS.get(text) or ROLE_WIDTHS.get(role, 0.77 if text.isupper() else 0.54)
        case nodes.Text(text):
            return LETTER * len(text)
        case nodes.Space(ems):
            return ems
        case nodes.Marked("boxed", body):
            return width(body) + 0.7
        case nodes.Group(body) | nodes.Marked(_, body):
            return width(body)
        case nodes.Pair(_, first, second):
            return max(width(first), width(second)) + 0.24
        case nodes.Root(body):
            return width(body) + 1
        case nodes.Scripts(base, below, above, limits):
            script = 0.78 * max(width(below), width(above)) + 0.05
            return max(node_width(base), script) if limits else node_width(base) + script
        case nodes.Fenced(_, body, _):
            return width(body) + 1.2
        case nodes.Big():
            return 0.6
        case nodes.Grid(kind, rows):
            columns = column_widths(rows)
            gaps = (len(columns) - 1) // 2 * 1.5 if kind == "aligned" else len(columns) - 1
            return sum(columns) + gaps


def column_widths(rows: tuple[tuple[Row, ...], ...]) -> list[float]:
    count = max(map(len, rows))
    return [max(width(row[at]) for row in rows if at < len(row)) for at in range(count)]


def height(row: Row) -> float:
    """The estimated height of maths, in ems."""
    return max(map(_node_height, row), default=1.2)


def _node_height(node: Node) -> float:
    match node:
        case nodes.Pair(_, first, second):
            return height(first) + height(second)
        case nodes.Grid(_, rows):
            return sum(max(map(height, row)) + 0.3 for row in rows)
        case nodes.Scripts(base, limits=limits):
            return _node_height(base) + 1.6 * limits
        case (
            nodes.Group(body) | nodes.Marked(_, body) | nodes.Root(body) | nodes.Fenced(_, body, _)
        ):
            return height(body)
    return 1.2


def has_fractions(row: Row) -> bool:
    return height(row) > 2


def fits_a_line(row: Row) -> bool:
    """Whether maths can stay inline: none of its unbreakable items is too wide for a line."""
    return all(node_width(node) < 30 for node in row)


def breakable(text: str) -> list[str]:
    """The text, cut at the places inside very long words where a line may break."""
    cuts = [
        at
        for word in LONG_WORD.finditer(text)
        for at in range(word.start() + 12, word.end() - 3, 12)
        if not unicodedata.category(text[at]).startswith("M")
    ]
    return [text[start:end] for start, end in pairwise([0, *cuts, len(text)])]


def pieces(text: Inline) -> tuple[str | Plain, ...]:
    return text if isinstance(text, tuple) else (text,)


@lru_cache(maxsize=4096)
def text_width(text: Inline) -> float:
    """The width of text on one line, in centimetres. A forced line counts as a full one."""
    return EM * sum(map(_piece_width, pieces(text)))


def _piece_width(piece: str | Plain) -> float:
    if isinstance(piece, Plain):
        lines = piece.text.count("\n") * TEXT_WIDTH / EM
        return (0.53 if piece.code else LETTER) * len(piece.text) + lines
    try:
        return _prose_width(parse_prose(piece))
    except OutsideSubset:
        return LETTER * len(piece)


def _prose_width(prose: Prose) -> float:
    full = TEXT_WIDTH / EM
    total = 0.0
    for piece in prose:
        match piece:
            case str():
                total += LETTER * len(piece)
            case nodes.Formula(body, display):
                total += full * (height(body) + 1) if display else width(body)
            case nodes.Span(_, body):
                total += 1.1 * _prose_width(body)
            case nodes.Break():
                total += full
            case nodes.Items(_, items):
                total += sum(_prose_width(item) + full for item in items)
    return total


@lru_cache(maxsize=4096)
def unbroken_width(text: Inline) -> float:
    """The width of the widest word or formula in a text, in centimetres."""
    proses = (parse_prose(p) if isinstance(p, str) else (p.text,) for p in pieces(text))
    return EM * max(map(_unbroken, proses), default=0)


def _unbroken(prose: Prose) -> float:
    widths = [0.0]
    for piece in prose:
        match piece:
            case str():
                widths += [0.56 * min(len(word), 36) for word in piece.split()]
            case nodes.Formula(body):
                widths.append(width(body))
            case nodes.Span(_, body):
                widths.append(_unbroken(body))
            case nodes.Items(_, items):
                widths += [2 + _unbroken(item) for item in items]
    return max(widths)


def text_height(text: Inline, room: float) -> float:
    return LINE * ceil(text_width(text) / room)
