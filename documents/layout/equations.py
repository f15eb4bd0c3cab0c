"""Breaking displayed maths that is too wide or too tall for the page."""

from functools import lru_cache

from dashpot.documents.layout import measure
from dashpot.documents.subset.maths import parse_maths
from dashpot.documents.subset.nodes import Atom, Grid, Group, Marked, Row, Space, role_of

Lines = tuple[tuple[Row, ...], ...]

SHRINK = 1.08  # up to here a line is scaled down, which nobody notices, instead of broken
TALLEST = 30  # ems in one unbroken display
INDENT = (Space(2.0), Group(()))  # the empty group keeps a leading + spaced as a sum


def lines_of(row: Row) -> Lines:
    match row:
        case (Grid("aligned" | "gathered", rows),):
            return rows
    return ((row,),)


def as_row(lines: Lines) -> Row:
    if max(map(len, lines)) > 1:
        return (Grid("aligned", lines),)
    return (Grid("gathered", lines),) if len(lines) > 1 else lines[0][0]


@lru_cache(maxsize=2048)
def displays(lines: tuple[str, ...], room: float) -> tuple[Row, ...]:
    """The lines as one display, or as several if they could fill a page. Room is in centimetres."""
    parsed = tuple(row for line in lines for row in lines_of(parse_maths(line)))
    groups: list[list[tuple[Row, ...]]] = []
    used = float(TALLEST)
    for line in fitted(parsed, room / measure.EM) if lines else ():
        tall = max(map(measure.height, line)) + 0.3
        if used + tall > TALLEST:
            groups.append([])
            used = 0
        groups[-1].append(line)
        used += tall
    return tuple(as_row(tuple(group)) for group in groups)


def within_prose(row: Row) -> Row:
    """A display inside a paragraph, broken to fit the narrowest paragraph of a page."""
    room = measure.TEXT_WIDTH - measure.QUESTION_INDENT - measure.CALLOUT_INSET
    return as_row(fitted(lines_of(row), room / measure.EM))


def fitted(lines: Lines, room: float) -> Lines:
    if measure.width(as_row(lines)) <= room * SHRINK:
        return lines
    columns = max(map(len, lines))
    if columns == 1:
        return tuple(part for (line,) in lines for part in _centred(line, room, len(lines) == 1))
    if columns > 2:
        # Columns of like terms are a nicety, and give way to legible type.
        if measure.width(as_row(lines)) <= room * 1.3:
            return lines
        lines = tuple((line[0], _joined(line[1:])) for line in lines)
    return _aligned(tuple((*line, ())[:2] for line in lines), room)


def _joined(cells: tuple[Row, ...]) -> Row:
    row: Row = cells[0] if cells else ()
    for index, cell in enumerate(cells[1:]):
        starts_equation = index % 2 == 0 and cell and _role(cell[0]) not in ("binary", "relation")
        row += (Space(2.0), *cell) if starts_equation else cell
    return tuple(
        node for node in row if not (isinstance(node, Marked) and "phantom" in node.command)
    )


def _centred(line: Row, room: float, alone: bool) -> Lines:
    match line:
        case (Marked("boxed", body),):
            return (((Marked("boxed", as_row(fitted(lines_of(body), room - 1))),),),)
    relations = [at for at, node in enumerate(line) if _role(node) == "relation"]
    if alone and relations and measure.width(line[: relations[0]]) < room / 3:
        return _aligned(((line[: relations[0]], line[relations[0] :]),), room)
    first, *rest = _split(line, room)
    return ((first,), *(((Group(()), *piece),) for piece in rest))


def _aligned(lines: Lines, room: float) -> Lines:
    left_width, right_width = measure.column_widths(lines)
    left_room = min(left_width, max(room - right_width, room * 0.4))
    lefts = [_split(left, left_room) for left, _ in lines]
    left_width = max(measure.width(piece) for left in lefts for piece in left)
    right_room = max(room - left_width, room / 2)
    broken: list[tuple[Row, ...]] = []
    for left, (_, right) in zip(lefts, lines, strict=True):
        first, *rest = _split(right, right_room)
        broken += [(piece, ()) for piece in left[:-1]]
        broken.append((left[-1], first))
        for piece in rest:
            broken.append(((), piece if _role(piece[0]) == "relation" else INDENT + piece))
    return tuple(broken)


def _role(node: object) -> str:
    return node.role if isinstance(node, Atom) else ""


def _split(row: Row, room: float) -> list[Row]:
    parts: list[Row] = []
    while measure.width(row) > room + 0.01 and (at := _best_break(row, room - 2 * bool(parts))):
        parts.append(row[:at])
        row = row[at:]
    return [*parts, row]


def _best_break(row: Row, room: float) -> int:
    """Where to start a new line, or 0: late, outside brackets, and at a relation if one is near."""
    best, best_score = 0, float("-inf")
    used, depth = 0.0, 0
    for at, node in enumerate(row):
        role = _role(node)
        before = row[at - 1]
        after_gap = isinstance(before, Space) and before.ems >= 1 and not isinstance(node, Space)
        is_operator = role in ("binary", "relation")
        follows_operand = _role(before) not in ("binary", "relation", "open", "punctuation")
        if used > 2 and (after_gap or (is_operator and follows_operand)):
            if used > room:
                return best or at
            bonus = 0.6 if after_gap else 0.45 if role == "relation" else 0
            score = used / room + bonus - 0.6 * depth
            if score > best_score:
                best, best_score = at, score
        depth = max(0, depth + (role == "open") - (role_of(node) == "close"))
        used += measure.node_width(node)
    return best
