"""Writes a document for print: template macros lay out each block, a dialect writes its text."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import groupby
from pathlib import Path
from typing import Any

from dashpot.documents import templating, tree
from dashpot.documents.dialect import Dialect, Needs
from dashpot.documents.layout import blocks as layout
from dashpot.documents.layout import measure
from dashpot.documents.layout.columns import LATER_ROOM, ROOM, in_columns
from dashpot.documents.scene import Scene

PLACEHOLDER = "dashpot:"
AREA = f"{PLACEHOLDER}area:"  # such a link only notes a place, and is then removed
TALLEST_KEPT = 17.0  # centimetres: a page holds 22, and the height is an estimate
SHORT = 4.5  # a callout or listing this short is not split
LONGEST_LEAD_IN = 2.1  # a longer paragraph can stand without what follows it


def write_document(
    document: tree.Document, dialect: Dialect, folder: Path | None, extra: dict[str, str]
) -> str:
    own = templating.overrides(folder, dialect.kind)
    with templating.locating_faults(folder, own):
        facts = [(dialect.plain(name), dialect.name(value)) for name, value in document.facts]
        return templating.template(dialect.kind, "document", own).render(
            title=dialect.plain(document.title),
            subtitle=dialect.plain(document.subtitle),
            course=dialect.plain(document.course),
            facts=[(name, value) for name, value in facts if value],
            header_left=dialect.plain(_shortened(document.course, 45)),
            header_right=dialect.plain(_shortened(document.title, 50)),
            footer=dialect.footer(document.footer),
            paper=document.paper,
            body=dialect.body(list(_body(document, dialect, own))),
            **extra,
        )


def _body(document: tree.Document, dialect: Dialect, own: templating.Sources) -> Iterator[str]:
    if document.one_page:
        writer, room = Writer(dialect, own), ROOM
        for is_break, page in groupby(document.blocks, lambda x: isinstance(x, tree.PageBreak)):
            yield writer.macros["page_break"](False) if is_break else writer.one_page([*page], room)
            room = LATER_ROOM
        return
    for block, sticks in _with_sticking(document.blocks, measure.TEXT_WIDTH):
        yield dialect.include(*_block(type(dialect), block, sticks, own))


@lru_cache(maxsize=512)
def _block(
    dialect: type[Dialect], block: tree.Block, sticks: bool, own: templating.Sources
) -> tuple[str, Needs]:
    """One top-level block. It is cached because most blocks are the same for a whole class."""
    writer = Writer(dialect(), own)
    return writer.dialect.with_needs(writer.block(block, measure.TEXT_WIDTH, sticks))


def _shortened(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1].rstrip() + "…"


def _with_sticking(blocks: Sequence[tree.Block], room: float) -> Iterator[tuple[tree.Block, bool]]:
    """Each block, and whether it must stay on a page with the next."""
    for block, following in zip(blocks, (*blocks[1:], None), strict=False):
        if isinstance(block, tree.Paragraph):
            yield block, _leads_into(block, following, room)
        else:
            yield block, isinstance(following, tree.AnswerBox)


def _leads_into(paragraph: tree.Paragraph, following: tree.Block | None, room: float) -> bool:
    if following is None or isinstance(following, tree.PageBreak | tree.Heading):
        return False
    if isinstance(following, tree.Paragraph):
        return not paragraph.text
    return measure.text_height(paragraph.text, room) <= LONGEST_LEAD_IN


def is_kept_whole(question: tree.Question, room: float = measure.TEXT_WIDTH) -> bool:
    """Whether a part is set on one page."""
    answered_here = any(isinstance(b, tree.AnswerBox | tree.Room) for b in question.blocks)
    inner = room - measure.QUESTION_INDENT
    return answered_here and layout.height(question.blocks, inner) < TALLEST_KEPT


def placeholder(field: str) -> str:
    """The address of the link that marks where a fillable field will go."""
    return PLACEHOLDER + field.encode().hex()


class Writer:
    """Writes blocks by calling the templates' macros; an instructor's replace the built-in ones."""

    def __init__(self, dialect: Dialect, own: templating.Sources = ()) -> None:
        self.dialect = dialect
        self.macros: dict[str, Any] = {}
        for name in ("dashpot/blocks", "blocks"):
            self.macros |= vars(templating.template(dialect.kind, name, own).module)

    def one_page(self, blocks: Sequence[tree.Block], room: float) -> str:
        columns, width = in_columns(blocks, room)
        return self.macros["one_page"]([self.blocks(each, width) for each in columns], width)

    def blocks(self, blocks: Sequence[tree.Block], room: float, opening: str = "") -> str:
        """Writes blocks in turn. `opening`, such as a question's label, starts the first."""
        if opening and not (blocks and isinstance(blocks[0], tree.Paragraph)):
            blocks = (tree.Paragraph(""), *blocks)
        return "\n".join(
            self.block(block, room, sticks, "" if index else opening)
            for index, (block, sticks) in enumerate(_with_sticking(blocks, room))
        )

    def block(self, block: tree.Block, room: float, sticks: bool, opening: str = "") -> str:
        macros, inline, plain = self.macros, self.dialect.inline, self.dialect.plain
        match block:
            case tree.Room(area=area) | tree.Figure(area=area) if area:
                body = self.block(replace(block, area=""), room, False)
                return macros["area"](AREA + area.encode().hex(), body, sticks)
            case tree.Paragraph(text, lead):
                return macros["paragraph"](inline(text), inline(lead), opening, sticks)
            case tree.Equations(lines, boxed):
                shown = self.dialect.displays(lines, room - layout.FRAME * boxed)
                tight = layout.is_tight(block, room)
                return "\n".join(macros["equations"](maths, boxed, tight) for maths in shown)
            case tree.Figure():
                return self.figure(block, room)
            case tree.Table():
                return self.table(block, room)
            case tree.Listing():
                return self.listing(block, room)
            case tree.Bullets(items):
                return macros["bullets"]([inline(item) for item in items]) if items else ""
            case tree.Callout():
                return self.callout(block, room)
            case tree.Heading(text, level, number, aside):
                return macros["heading"](inline(text), level, plain(number), plain(aside))
            case tree.Question():
                return self.question(block, room)
            case tree.AnswerBox(field, _, caption):
                tall = layout.box_height(block)
                return macros["answer_box"](placeholder(field), tall, inline(caption))
            case tree.Room(tall, framed):
                return macros["room"](round(min(tall, 20), 2), framed, sticks)
        return macros["page_break"](room < measure.TEXT_WIDTH)

    def question(self, question: tree.Question, room: float) -> str:
        plain = self.dialect.plain
        inner = room - measure.QUESTION_INDENT
        opening = self.macros["question_label"](plain(question.label), plain(question.aside))
        body = self.blocks(question.blocks, inner, opening)
        return self.macros["question"](body, is_kept_whole(question, room))

    def callout(self, callout: tree.Callout, room: float) -> str:
        inner = room - measure.CALLOUT_INSET
        title = self.dialect.inline(callout.title)
        opening = self.macros["callout_title"](callout.style, title) if title else ""
        runs_in = callout.blocks and callout.style != "solution"
        if opening and not (runs_in and getattr(callout.blocks[0], "lead", "") == ""):
            body = self.blocks((tree.Paragraph(""), *callout.blocks), inner, opening)
        else:
            body = self.blocks(callout.blocks, inner, opening)
        whole = len(callout.blocks) < 4 and layout.height(callout.blocks, inner) < SHORT
        return self.macros["callout"](callout.style, body, whole)

    def figure(self, figure: tree.Figure, room: float) -> str:
        rows = [list(map(self.picture, row)) for row in layout.picture_rows(figure.pictures, room)]
        return self.macros["figure"](rows, self.dialect.inline(figure.caption))

    def picture(self, placed: layout.Placed) -> str:
        if isinstance(placed.picture, Scene):
            return self.dialect.scene(placed.picture, placed.scale)
        return self.dialect.graphic(placed.picture, round(placed.width, 3))

    def table(self, table: tree.Table, room: float) -> str:
        inline = self.dialect.inline
        widths = layout.column_widths(table, room)
        if not widths:
            return ""
        columns = list(zip(table.align.ljust(len(widths), "l"), widths, strict=False))
        padding = [""] * (len(widths) - len(table.header))
        header = [*map(inline, table.header), *padding] if any(table.header) else []
        tight = layout.is_tight(table, room)
        written = []
        for index, rows in enumerate(layout.table_pieces(table, widths)):
            cells = [list(map(inline, row)) for row in rows]
            caption = "" if index else inline(table.caption)
            written.append(self.macros["table"](columns, header, cells, caption, tight))
        return "\n".join(written)

    def listing(self, listing: tree.Listing, room: float) -> str:
        code = self.dialect.code
        lines = layout.code_lines(listing, layout.code_columns(room))
        runs = [[(style, code(text)) for style, text in line] for line in lines]
        language = {"matlab": "MATLAB", "python": "Python", "text": ""}[listing.language]
        whole = len(lines) * layout.CODE_LINE < 2 * SHORT
        return self.macros["listing"](runs, code(listing.filename), language, whole)
