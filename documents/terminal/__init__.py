"""Writes blocks as plain text for a terminal."""

import textwrap
from collections.abc import Sequence
from itertools import zip_longest

from dashpot.documents import tree
from dashpot.documents.layout.measure import pieces
from dashpot.documents.subset.lenient import maths_or_source, prose_or_source
from dashpot.documents.subset.nodes import Break, Formula, Items, Piece, Prose, Span
from dashpot.documents.subset.tokens import without_controls
from dashpot.documents.terminal.displays import columns, display, padded
from dashpot.documents.terminal.maths import line

__all__ = ["inline_text", "maths_text", "to_text"]

NO_BREAK = str.maketrans("\u00a0\u202f", "  ")


def to_text(blocks: Sequence[tree.Block], width: int = 88) -> str:
    return "\n".join(text.rstrip() for text in _blocks(blocks, width)).translate(NO_BREAK)


def inline_text(text: tree.Inline) -> str:
    return _inline(text).translate(NO_BREAK)


def maths_text(latex: str) -> str:
    return line(maths_or_source(latex)).strip().translate(NO_BREAK)


def _inline(text: tree.Inline) -> str:
    written = (
        piece.text if isinstance(piece, tree.Plain) else _prose(prose_or_source(piece))
        for piece in pieces(text)
    )
    return without_controls("".join(written))


def _prose(prose: Prose) -> str:
    return "".join(map(_piece, prose))


def _piece(piece: Piece) -> str:
    match piece:
        case str():
            return piece
        case Formula(body, shown):
            text = line(body).strip()
            whole = text.replace(" ", "\u00a0") if len(text) < 30 else text
            return f"\n    {text}\n" if shown else whole
        case Span(style, body):
            return {"superscript": "^", "subscript": "_"}.get(style, "") + _prose(body)
        case Break(paragraph):
            return "\n\n" if paragraph else "\n"
        case Items(numbered, items):
            marks = [f"{n}." if numbered else "•" for n in range(1, len(items) + 1)]
            listed = [f"  {mark} {_prose(item)}" for mark, item in zip(marks, items, strict=True)]
            return "\n" + "\n".join(listed) + "\n"


def _wrapped(text: str, width: int, hanging: str = "") -> list[str]:
    wrapper = textwrap.TextWrapper(
        max(width, 20), subsequent_indent=hanging, break_long_words=False, break_on_hyphens=False
    )
    return [part for paragraph in text.splitlines() for part in wrapper.wrap(paragraph) or [""]]


def _blocks(blocks: Sequence[tree.Block], width: int) -> list[str]:
    lines: list[str] = []
    for block in blocks:
        if shown := _block(block, width):
            lines += [""] * bool(lines) + shown
    return lines


def _block(block: tree.Block, width: int) -> list[str]:
    match block:
        case tree.Paragraph(text, lead):
            title = _inline(lead)
            title += ":" if title[-1:].isalnum() and text else ""
            return _wrapped(f"{title} {_inline(text)}".strip(), width)
        case tree.Equations():
            return _equations(block, width)
        case tree.Figure(pictures, caption):
            described = inline_text(caption) or " ".join(picture.alt for picture in pictures)
            return _wrapped(f"[Figure: {described}]", width, " ")
        case tree.Table():
            return _table(block, width)
        case tree.Listing(code, _, filename):
            heading = [f"── {filename} ──"] if filename else []
            return _indented([*heading, *without_controls(code).strip("\n").splitlines()], "    ")
        case tree.Bullets(items):
            return [part for item in items for part in _wrapped(f"• {_inline(item)}", width, "  ")]
        case tree.Callout(_, title, inner):
            return _indented([*_wrapped(_inline(title), width), *_blocks(inner, width - 2)], "│ ")
        case tree.Heading(text, level, number, aside):
            title = "  ".join(filter(None, (number, _inline(text), aside and f"({aside})")))
            return [title, ("═" if level == 1 else "─") * min(columns(title), width)]
        case tree.Question(label, aside, inner):
            heading = [f"{label}  ({aside})" if aside else label]
            return heading + _indented(_blocks(inner, width - 4), "    ")
        case tree.AnswerBox(caption=caption):
            return _wrapped(_inline(caption), width)
    return []


def _indented(lines: list[str], indent: str) -> list[str]:
    return [indent + text for text in lines]


def _equations(equations: tree.Equations, width: int) -> list[str]:
    shown = display([maths_or_source(latex) for latex in equations.lines], width - 6)
    lines = [part for text in shown for part in _wrapped(text, width - 6, "      ") or [""]]
    if not equations.boxed or not lines:
        return _indented(lines, "    ")
    inner = max(map(columns, lines))
    framed = [f"│ {padded(text, inner)} │" for text in lines]
    return _indented([f"┌{'─' * (inner + 2)}┐", *framed, f"└{'─' * (inner + 2)}┘"], "  ")


def _table(table: tree.Table, width: int) -> list[str]:
    rows = [row for row in (table.header, *table.rows) if any(row)]
    count = max(map(len, rows), default=0)
    cells = [[" ".join(_inline(c).split()) for c in (*row, *[""] * count)[:count]] for row in rows]
    widths = [max(map(columns, column)) for column in zip(*cells, strict=True)]
    while sum(widths) + 3 * count - 1 > width and max(widths) > 24:
        widths[widths.index(max(widths))] -= 1
    lines = []
    for index, row in enumerate(cells):
        wrapped = map(_wrapped, row, widths)
        for texts in zip_longest(*wrapped, fillvalue=""):
            lines.append("   ".join(map(padded, texts, widths, table.align.ljust(count))))
        if index == 0 and any(table.header):
            lines.append("   ".join("─" * wide for wide in widths))
    return _indented([*_inline(table.caption).splitlines(), *lines], "  ")
