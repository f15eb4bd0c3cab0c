"""Read a free-body diagram: `m1: k x1 up, m1 g down`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from dashpot.notation.answers import Form, Reading, read_each
from dashpot.notation.engineering import table
from dashpot.notation.engineering.named import (
    after,
    before,
    definition,
    formula_of,
    name_of,
    put_in,
    usual_rates,
    widened,
)
from dashpot.notation.names import Vocabulary
from dashpot.notation.pieces import split, unwrapped
from dashpot.notation.printers.printing import to_text
from dashpot.notation.source import Passage
from dashpot.notation.tables.spellings import LIMITS
from dashpot.notation.tree import Symbol, Tree

_NEXT, _FIRST, _BODY, _BARE_BODY, _ALONG, _NOTHING, _SEPARATOR = (
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        table.NEXT_DIRECTION,
        table.FIRST_DIRECTION,
        table.BODY,
        table.BODY_WITHOUT_COLON,
        table.ALONG,
        table.NOTHING,
        table.FORCE_SEPARATOR,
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


def read_forces(passage: Passage, form: Form) -> Reading:
    """The arrows, and the faults of the pieces that could not be read."""
    vocabulary = form.vocabulary
    pieces = _joined(list(_pieces(passage, vocabulary.varying)))
    taken = [name.lower() for name in vocabulary.names]
    usual = re.findall(f"{table.NORMAL_FORCE}|{table.WEIGHT}", passage.text)
    unsized = [name for name in map(name_of, usual) if name.lower() not in taken]
    rates = usual_rates(vocabulary)
    wide = widened(vocabulary, [*(piece.name for piece in pieces), *unsized, *rates, "g"])
    read, faults = read_each(pieces, lambda piece: [(piece, _size(piece.formula, wide))])
    # A name means its latest definition so far, or else the first one that follows.
    meanings = rates | {piece.name: tree for piece, tree in reversed(read) if piece.name}
    arrows = []
    for piece, tree in read:
        if piece.name:
            meanings[piece.name] = tree
        if piece.direction or not piece.name:
            others = {name: meaning for name, meaning in meanings.items() if name != piece.name}
            size = put_in(tree, others, piece.formula)
            if size is not tree:
                new = {name: each for name, each in others.items() if name not in vocabulary.names}
                size = put_in(size, new, piece.formula)
            arrows.append(TypedArrow(piece.body, size, piece.direction))
    if not arrows:
        raise faults[0] if faults else passage.refusal("empty")
    return Reading(arrows, _text(arrows), faults)


def _size(formula: Passage, vocabulary: Vocabulary) -> Tree:
    if not formula.text:
        raise formula.refusal("no force")
    for name, words in table.UNSIZED.items():
        if re.fullmatch(words, formula.text, re.IGNORECASE):
            return Symbol(name)
    return formula_of(formula, vocabulary)


def _text(arrows: list[TypedArrow]) -> str:
    bodies: dict[str, list[str]] = {}
    for arrow in arrows:
        bodies.setdefault(arrow.body, []).append(arrow.text)
    return "; ".join(f"{body}: " * bool(body) + ", ".join(texts) for body, texts in bodies.items())


def _pieces(passage: Passage, varying: tuple[str, ...]) -> Iterator[_Piece]:
    body = heading = ""
    heads = _BODY if ":" in passage.text else _BARE_BODY
    bulleted = _is_bulleted(passage)
    waiting = split(passage, _SEPARATOR)[::-1]
    for _ in range(4 * LIMITS["lines"]):
        if not waiting:
            return
        line = after(after(waiting.pop(), table.BULLET), table.WHERE)
        starts_line = line.source.text[: line.start].rstrip(" ")[-1:] in ("", "\n")
        is_dashed = starts_line and re.match(table.DASH, line.text)
        if is_dashed and line.source.takes_rival(0, "dashes") != bulleted:
            line = line.part(1)
        match = heads.match(line.text)
        is_alone = line.text == passage.text
        if match and heads is _BARE_BODY and (name_of(match[1]) in varying or is_alone):
            match = None  # a torque M
        if match and not _describes(match[1]) and not _is_force(match[1], line.part(match.end())):
            body, heading = name_of(match[1].strip()) or match[1].strip(), ""
            line = line.part(match.end())
        inner = unwrapped(line, "{[(")
        if inner != line and ("=" in inner.text or _NEXT.search(inner.text)):
            waiting += split(inner, _SEPARATOR)[::-1]
            continue
        formula, direction, rest = _directed(line)
        if rest.text:
            waiting.append(after(rest, r"\+ "))
        elif not direction and (first := _FIRST.match(formula.text)):  # "up: k x1, b x1'"
            heading, formula = _direction(first[1]), formula.part(first.end())
        if direction or (formula.text and not _NOTHING.fullmatch(formula.text)):
            yield _Piece(body, *definition(formula), direction or heading)
    raise passage.refusal("many", LIMITS["lines"])


def _directed(line: Passage) -> tuple[Passage, str, Passage]:
    """The line's first force, its direction, and what follows them."""
    nothing = line.part(len(line.text))
    first = _FIRST.match(line.text)
    if first and first[0].endswith(":"):
        return line, "", nothing
    label = re.match(table.DESCRIPTION, line.text, re.IGNORECASE)
    if label and label[0].rstrip().endswith(":"):
        line = line.part(label.end())
        first = _FIRST.match(line.text)
    found = _NEXT.search(line.text, first.end() if first else 0)
    if first and not found:
        return _bare(line.part(first.end())), _direction(first[1]), nothing
    if not found:
        return _bare(line), "", nothing
    formula = _bare(before(line.part(0, found.start()), table.BEFORE_DIRECTION))
    return formula, _direction(found[1]), line.part(found.end())


def _bare(formula: Passage) -> Passage:
    formula = before(formula, table.REMARK)
    is_word = any(re.fullmatch(words, formula.text, re.I) for words in table.UNSIZED.values())
    return formula if is_word else after(formula, table.DESCRIPTION)


def _joined(pieces: list[_Piece]) -> list[_Piece]:
    """Give pieces the direction that follows them: `k x, left`, or `k x and b x' left`."""
    joined: list[_Piece] = []
    for piece in reversed(pieces):
        following = joined[-1] if joined else None
        if following and not piece.direction and following.body == piece.body:
            between = piece.formula.source.text[piece.formula.end : following.formula.start]
            if not following.formula.text:
                piece = replace(piece, direction=joined.pop().direction)
            elif between.strip() == "and" and not piece.name:
                piece = replace(piece, direction=following.direction)
        joined.append(piece)
    return joined[::-1]


def _is_bulleted(passage: Passage) -> bool:
    """Whether every line of forces begins with a dash, which is then no minus sign."""
    directed = [line.strip() for line in passage.text.split("\n") if _NEXT.search(line)]
    return len(directed) > 1 and all(re.match(table.DASH, line) for line in directed)


def _is_force(heading: str, rest: Passage) -> bool:
    """Whether a heading is really a force: `k x: left`, or one that runs into a heading."""
    found = _NEXT.search(heading)
    runs_on = bool(found and found.start())
    return runs_on or (":" not in rest.text and bool(_FIRST.fullmatch(rest.text)))


def _describes(heading: str) -> bool:
    """Whether a heading names a direction or a force, and so no body."""
    described = re.fullmatch(table.DESCRIPTION, heading + ":", re.IGNORECASE)
    return bool(described or _FIRST.fullmatch(heading))


@lru_cache(maxsize=256)
def _direction(words: str) -> str:
    for name, pattern in table.DIRECTIONS.items():
        if re.fullmatch(pattern, words, re.IGNORECASE):
            return name
    along = _ALONG.fullmatch(words)
    assert along
    sign = "-" if (along[1] or "").lower().startswith(("-", "neg")) else "+"
    return f"along {sign}{name_of(along[2] or '')}"
