"""Read a free-body diagram: `m1: k x1 up, m1 g down`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from dashpot.notation.engineering import table
from dashpot.notation.engineering.named import (
    after,
    definition,
    fault,
    name_of,
    usual_rates,
    widened,
)
from dashpot.notation.names import Vocabulary
from dashpot.notation.parser import expression
from dashpot.notation.pieces import listed
from dashpot.notation.printing import to_text
from dashpot.notation.source import Passage, UnreadableError
from dashpot.notation.tree import Tree, substitute

_LAST, _FIRST, _REMARK, _BODY, _ALONG, _NOTHING = (
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        table.LAST_DIRECTION,
        table.FIRST_DIRECTION,
        table.REMARK,
        table.BODY,
        table.ALONG,
        table.NOTHING,
    )
)


@dataclass(frozen=True)
class TypedArrow:
    body: str  # as typed; empty before the first heading
    size: Tree  # with the answer's own definitions put in
    direction: str  # a name of table.DIRECTIONS, or "along +x_1", or empty

    @property
    def text(self) -> str:
        return f"{to_text(self.size)} {self.direction}".strip()


@dataclass(frozen=True)
class _Piece:
    body: str
    name: str
    formula: Passage
    direction: str


def read_forces(
    passage: Passage, vocabulary: Vocabulary
) -> tuple[list[TypedArrow], list[UnreadableError]]:
    """The arrows, and the faults of the pieces that could not be read."""
    pieces = list(_pieces(passage))
    normals = [name_of(text) for text in re.findall(table.NORMAL_FORCE, passage.text)]
    rates = usual_rates(vocabulary)
    wide = widened(vocabulary, [*(piece.name for piece in pieces), *normals, *rates, "g"])
    read: list[tuple[_Piece, Tree]] = []
    faults = []
    for piece in pieces:
        try:
            if not piece.formula.text:
                raise fault(piece.formula, "no force")
            read.append((piece, expression(piece.formula, wide)))
        except UnreadableError as error:
            faults.append(error)
    # A name means its latest definition so far, or else the first one that follows.
    meanings = rates | {piece.name: tree for piece, tree in reversed(read) if piece.name}
    arrows = []
    for piece, tree in read:
        if piece.name:
            meanings[piece.name] = tree
        if piece.direction or not piece.name:
            others = {name: meaning for name, meaning in meanings.items() if name != piece.name}
            new = {
                name: meaning for name, meaning in others.items() if name not in vocabulary.names
            }
            size = substitute(substitute(tree, others), new)
            arrows.append(TypedArrow(piece.body, size, piece.direction))
    return arrows, faults


def forces_text(arrows: list[TypedArrow]) -> str:
    bodies: dict[str, list[str]] = {}
    for arrow in arrows:
        bodies.setdefault(arrow.body, []).append(arrow.text)
    return "; ".join(f"{body}: " * bool(body) + ", ".join(texts) for body, texts in bodies.items())


def _pieces(passage: Passage) -> Iterator[_Piece]:
    body = heading = ""
    for line in listed(passage):
        line = after(after(line, table.BULLET), table.WHERE)
        starts_line = line.source.text[: line.start].rstrip(" ").endswith("\n")
        if starts_line and re.match(table.DASH, line.text) and line.source.takes_rival(0, "dashes"):
            line = line.part(1)
        match = _BODY.match(line.text)
        if match and not _describes(match[1]):
            body, heading, line = (
                name_of(match[1].strip()) or match[1].strip(),
                "",
                line.part(match.end()),
            )
        if not _FIRST.fullmatch(line.text.partition(":")[0]) or ":" not in line.text:
            line = after(line, table.DESCRIPTION)
        line = line.part(0, len(line.text.rstrip(".")))
        if remark := _REMARK.search(line.text):
            described = line.part(0, remark.start())
            line = (
                described if _LAST.search(described.text) or not _LAST.search(line.text) else line
            )
        direction = ""
        if last := _LAST.search(line.text):
            direction, line = _direction(last[1]), line.part(0, last.start())
            line = after(line, table.DESCRIPTION)
        elif first := _FIRST.match(line.text):
            direction, line = _direction(first[1]), line.part(first.end())
            if first[0].endswith(":"):  # a heading: "up: k x1, b x1'"
                heading, direction = direction, ""
        if direction or (line.text and not _NOTHING.fullmatch(line.text)):
            name, formula = definition(line)
            yield _Piece(body, name, formula, direction or heading)


def _describes(heading: str) -> bool:
    """Whether a heading names a direction or a force, and so no body."""
    described = re.fullmatch(table.DESCRIPTION, heading + ":", re.IGNORECASE)
    return bool(described or _FIRST.fullmatch(heading))


def _direction(words: str) -> str:
    for name, pattern in table.DIRECTIONS.items():
        if re.fullmatch(pattern, words, re.IGNORECASE):
            return name
    along = _ALONG.fullmatch(words)
    assert along
    sign = "-" if (along[1] or "").lower().startswith(("-", "neg")) else "+"
    return f"along {sign}{name_of(along[2]) or along[2]}"
