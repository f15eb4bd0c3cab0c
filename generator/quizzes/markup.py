"""Writes blocks as HTML that needs no style sheet."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from html import escape

from dashpot.documents import tree
from dashpot.documents.html import TAGS, html_list
from dashpot.documents.layout.equations import as_row, fitted, lines_of
from dashpot.documents.layout.measure import pieces
from dashpot.documents.scene import Scene
from dashpot.documents.subset import symbols
from dashpot.documents.subset.lenient import maths_or_source, prose_or_source
from dashpot.documents.subset.maths import parse_maths
from dashpot.documents.subset.nodes import Break, Formula, Items, Marked, Piece, Row, Span
from dashpot.documents.subset.prose import parse_prose
from dashpot.documents.subset.tokens import OutsideSubset
from dashpot.documents.xml import NOT_XML
from dashpot.generator.quizzes.pictures import Pictures, screen_width

LINE = 32  # ems
_DELIMITER = re.compile(r"(\\(?=[][()]|begin|(?:eq)?ref)|\$(?=\$))")
_SIDES = {"c": ' align="center"', "r": ' align="right"'}
_PARAGRAPH = '<div style="margin:0.6em 0">{}</div>'
_OWN_LINE = '<span style="display:block;margin-bottom:0.4em">{}</span>'
_ASIDE = '<div style="margin:0.8em 0;padding-left:0.8em;border-left:3px solid #a9b1bb">{}</div>'


@dataclass
class HtmlWriter:
    maths: Callable[[Row, bool], str]  # a formula, and whether it is displayed
    folder: str  # the address at which the platform keeps pictures
    pictures: Pictures = field(default_factory=Pictures)
    unread: dict[str, None] = field(default_factory=dict)  # LaTeX that is shown as its source

    def blocks(self, blocks: Iterable[tree.Block]) -> str:
        return "".join(map(self._block, blocks))

    def inline(self, text: tree.Inline) -> str:
        return "".join(map(self._inline_piece, pieces(text)))

    def lines(self, lines: Iterable[tree.Inline]) -> str:
        """Spans, since they may stand in a label. They keep the fractions of two lines apart."""
        return "".join(_OWN_LINE.format(self.inline(line)) for line in lines)

    def _inline_piece(self, piece: str | tree.Plain) -> str:
        if isinstance(piece, str):
            self._check(parse_prose, piece)
            return self._prose(prose_or_source(piece))
        return f"<code>{_text(piece.text)}</code>" if piece.code else _text(piece.text)

    def _check(self, parse: Callable[[str], object], latex: str) -> None:
        try:
            parse(latex)
        except OutsideSubset:
            self.unread[latex] = None

    def _prose(self, prose: Iterable[Piece]) -> str:
        return "".join(map(self._piece, prose))

    def _piece(self, piece: Piece) -> str:
        match piece:
            case str():
                return _text(piece)
            case Formula(body, display):
                return self._display(lines_of(body)) if display else self.maths(body, False)
            case Span(style, body) if style in TAGS:
                return f"<{TAGS[style]}>{self._prose(body)}</{TAGS[style]}>"
            case Span(style, body):
                return f'<span style="color:{symbols.COLORS[style]}">{self._prose(body)}</span>'
            case Break(paragraph):
                return "<br>" * (1 + paragraph)
            case Items(numbered, items):
                return html_list(map(self._prose, items), "ol" if numbered else "ul")

    def _display(self, lines: tuple[tuple[Row, ...], ...], boxed: bool = False) -> str:
        row = as_row(fitted(lines, LINE))
        shown = self.maths((Marked("boxed", row),) if boxed else row, True)
        return f'<div style="overflow-x:auto;padding:0.2em 0">{shown}</div>'

    def _block(self, block: tree.Block) -> str:
        match block:
            case tree.Paragraph(text, lead):
                title = f"<strong>{self.inline(lead)}</strong> " if lead else ""
                return paragraph(title + self.inline(text))
            case tree.Equations(latex, boxed) if latex:
                for line in latex:
                    self._check(parse_maths, line)
                lines = tuple(x for line in latex for x in lines_of(maths_or_source(line)))
                return self._display(lines, boxed)
            case tree.Figure(pictures, caption):
                legend = f"<br>{self.inline(caption)}" if caption else ""
                shown = " ".join(map(self._picture, pictures))
                return f'<div style="margin:0.8em 0;text-align:center">{shown}{legend}</div>'
            case tree.Table():
                return self._table(block)
            case tree.Listing(code):
                return f"<pre>{escape(code, quote=False)}</pre>"
            case tree.Bullets(items):
                return html_list(map(self.inline, items), "ul")
            case tree.Callout(_, title, inner):
                return _ASIDE.format(f"<em>{self.inline(title)}</em>{self.blocks(inner)}")
            case tree.Heading(text):
                return f"<h4>{self.inline(text)}</h4>"
            case tree.Question(label, _, inner):
                return f"<h5>Part {_text(label)}</h5>{self.blocks(inner)}"
        return ""

    def _picture(self, picture: Scene | tree.Graphic) -> str:
        name, alt = self.pictures.add(picture), escape(picture.alt or "Figure")
        size = f'width="{screen_width(picture)}" style="max-width:100%;height:auto"'
        return f'<img src="{self.folder}/{name}" alt="{alt}" {size}>'

    def _table(self, table: tree.Table) -> str:
        def row(cells: Sequence[tree.Inline], tag: str) -> str:
            sides = (
                _SIDES.get(side, ' align="left"' * (tag == "th"))
                for side in table.align.ljust(len(cells))
            )
            written = (
                f"<{tag}{side}>{self.inline(cell)}</{tag}>"
                for cell, side in zip(cells, sides, strict=False)
            )
            return f"<tr>{''.join(written)}</tr>"

        caption = f"<caption>{self.inline(table.caption)}</caption>" if table.caption else ""
        head = f"<thead>{row(table.header, 'th')}</thead>" if any(table.header) else ""
        body = "".join(row(cells, "td") for cells in table.rows)
        style = "margin:0.8em auto;border-top:1px solid;border-bottom:1px solid"
        inner = f"{caption}{head}<tbody>{body}</tbody>"
        return f'<table cellpadding="5" style="{style}">{inner}</table>'


def paragraph(html: str) -> str:
    """A `div`, since a `p` could hold no list and no displayed formula."""
    return _PARAGRAPH.format(html)


def _text(text: str) -> str:
    """Plain text, in which a platform's MathJax finds no formula."""
    return _DELIMITER.sub(r"<span>\1</span>", escape(NOT_XML.sub("", text), quote=False))
