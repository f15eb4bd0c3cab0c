"""Writes blocks as self-contained HTML, with no other file, no script and no network."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from html import escape

from dashpot.documents import templating, tree
from dashpot.documents.html.mathml import mathml
from dashpot.documents.html.pictures import graphic_html, scene_svg, with_shared_glyphs
from dashpot.documents.layout.blocks import code_lines
from dashpot.documents.layout.equations import as_row, fitted, lines_of
from dashpot.documents.layout.measure import pieces, width
from dashpot.documents.layout.wrapping import wrapping_pieces
from dashpot.documents.scene import Scene
from dashpot.documents.subset import symbols
from dashpot.documents.subset.lenient import maths_or_source, prose_or_source
from dashpot.documents.subset.nodes import Break, Formula, Items, Marked, Piece, Prose, Row, Span
from dashpot.documents.subset.tokens import without_controls

__all__ = ["STYLE", "inline_html", "scene_svg", "to_html", "to_page"]

STYLE = templating.asset("html", "page.css")
TAGS = {
    "bold": "strong", "italic": "em", "code": "code", "underline": "u", "superscript": "sup",
    "subscript": "sub",
}  # fmt: skip
SIDES = {"c": ' class="centre"', "r": ' class="right"'}
LINE = 34  # ems
PHONE = 15  # wider maths wraps on a narrow screen, and scrolls where it cannot
SURELY_FITS = 13
# What scrolls must be within a keyboard's reach.
SCROLLS = ' tabindex="0"'

BoxWriter = Callable[[tree.AnswerBox], str]


def to_page(document: tree.Document) -> str:
    page = templating.template("html", "page")
    body = with_shared_glyphs(to_html(document.blocks))
    return page.render(document=document, style=STYLE, body=body)


def to_html(blocks: Sequence[tree.Block], answer_box: BoxWriter = lambda box: "") -> str:
    """The blocks as HTML. Working space is left out, as are answer boxes unless given a writer."""
    return "\n".join(filter(None, (_block(block, answer_box) for block in blocks)))


def inline_html(text: tree.Inline) -> str:
    return "".join(map(_inline_piece, pieces(text)))


def _text(text: str) -> str:
    return escape(without_controls(text))


@lru_cache(maxsize=4096)
def _inline_piece(piece: str | tree.Plain) -> str:
    if isinstance(piece, str):
        return _prose(prose_or_source(piece))
    return (
        f"<code>{_text(piece.text)}</code>"
        if piece.code
        else _text(piece.text).replace("\n", "<br>")
    )


def _prose(prose: Prose) -> str:
    return "".join(map(_piece, prose))


def _piece(piece: Piece) -> str:
    match piece:
        case str():
            return _text(piece)
        case Formula(body, True):
            return _display(body)
        case Formula(body) if width(body) > PHONE:
            return _wrapping(body)
        case Formula(body):
            return mathml(body)
        case Span(style, body) if style in TAGS:
            return f"<{TAGS[style]}>{_prose(body)}</{TAGS[style]}>"
        case Span(style, body):
            return f'<span style="color:{symbols.COLORS[style]}">{_prose(body)}</span>'
        case Break(paragraph):
            return '<span class="gap"></span>' if paragraph else "<br>"
        case Items(numbered, items):
            return html_list([_prose(item) for item in items], "ol" if numbered else "ul")


def html_list(items: Iterable[str], tag: str) -> str:
    return f"<{tag}>{''.join(f'<li>{item}</li>' for item in items)}</{tag}>"


def _display(row: Row, boxed: bool = False) -> str:
    """Wide maths is written twice: aligned, and in lines that wrap. The style sheet shows one."""
    whole = as_row(fitted(lines_of(row), LINE))
    kind = "display answer" if boxed else "display"
    if width(whole) <= PHONE:
        return f'<span class="{kind}">{mathml(whole, True)}</span>'
    lines = (tuple(node for cell in line for node in cell) for line in lines_of(row))
    narrow = "".join(f"<span>{_wrapping(line, True)}</span>" for line in lines)
    kind += " wide" + " widest" * (width(whole) > 1.15 * LINE)
    return (
        f'<span class="{kind}"{SCROLLS}>{mathml(whole, True)}</span>'
        f'<span class="narrow{" answer" * boxed}">{narrow}</span>'
    )


def _wrapping(row: Row, is_displayed: bool = False) -> str:
    """MathML does not wrap, so each piece is a formula of its own."""
    written = []
    for piece in wrapping_pieces(row, PHONE):
        maths = mathml((Marked("displaystyle", piece),) if is_displayed else piece)
        scrolls = width(piece) > SURELY_FITS
        written.append(f'<span class="long"{SCROLLS}>{maths}</span>' if scrolls else maths)
    return "<wbr>".join(written)


@lru_cache(maxsize=2048)
def _equations(block: tree.Equations) -> str:
    lines = tuple(line for latex in block.lines for line in lines_of(maths_or_source(latex)))
    return _display(as_row(lines), block.boxed) if lines else ""


def _block(block: tree.Block, answer_box: BoxWriter) -> str:
    match block:
        case tree.Paragraph(text, lead):
            title = f'<strong class="lead">{inline_html(lead)}</strong> ' if lead else ""
            return f'<div class="text">{title}{inline_html(text)}</div>'
        case tree.Equations():
            return _equations(block)
        case tree.Figure(pictures, caption):
            shown = [scene_svg(p) if isinstance(p, Scene) else graphic_html(p) for p in pictures]
            legend = f"<figcaption>{inline_html(caption)}</figcaption>" if caption else ""
            return f'<figure><div class="pictures">{"".join(shown)}</div>{legend}</figure>'
        case tree.Table():
            return _table(block)
        case tree.Listing():
            return _listing(block)
        case tree.Bullets(items):
            return html_list([inline_html(item) for item in items], "ul")
        case tree.Callout(style, title, inner):
            heading = f'<strong class="title">{inline_html(title)}</strong>' if title else ""
            return f'<div class="callout {style}">{heading}{to_html(inner, answer_box)}</div>'
        case tree.Heading(text, level, number, aside):
            title = f"<span>{_span('number', number)}{inline_html(text)}</span>"
            return f"<h{level + 1}>{title} {_span('aside', aside)}</h{level + 1}>"
        case tree.Question(label, aside, inner):
            heading = f'<div class="label">{_span("number", label)}{_span("aside", aside)}</div>'
            return f'<div class="question">{heading}{to_html(inner, answer_box)}</div>'
        case tree.AnswerBox():
            return answer_box(block)
    return ""


def _span(kind: str, text: str) -> str:
    return f'<span class="{kind}">{_text(text)}</span> ' if text else ""


def _table(table: tree.Table) -> str:
    def row(cells: Sequence[tree.Inline], tag: str) -> str:
        sides = table.align.ljust(len(cells))
        written = []
        for cell, side in zip(cells, sides, strict=False):
            name = tag if cell else "td"
            written.append(f"<{name}{SIDES.get(side, '')}>{inline_html(cell)}</{name}>")
        return f"<tr>{''.join(written)}</tr>"

    caption = f"<caption>{inline_html(table.caption)}</caption>" if table.caption else ""
    head = f"<thead>{row(table.header, 'th')}</thead>" if any(table.header) else ""
    body = "".join(row(cells, "td") for cells in table.rows)
    return f'<div class="table"{SCROLLS}><table>{caption}{head}<tbody>{body}</tbody></table></div>'


def _listing(listing: tree.Listing) -> str:
    lines = [
        "".join(
            _text(text) if style == "plain" else f'<span class="{style}">{_text(text)}</span>'
            for style, text in line
        )
        for line in code_lines(listing, len(listing.code) * 4)
    ]
    name = f'<div class="filename">{_text(listing.filename)}</div>' if listing.filename else ""
    code = "\n".join(lines)
    return f'<div class="callout listing">{name}<pre{SCROLLS}>{code}</pre></div>'
