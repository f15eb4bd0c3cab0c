"""Prose and plain text as Typst. All words go into strings, where nothing is markup."""

from functools import lru_cache

from dashpot.documents import fonts
from dashpot.documents.layout import equations, measure
from dashpot.documents.subset import parse_prose, symbols
from dashpot.documents.subset.nodes import Break, Formula, Items, Piece, Prose, Row, Span
from dashpot.documents.tree import Plain
from dashpot.documents.typst.maths import MathsWriter

SPANS = {
    "bold": "strong", "italic": "emph", "code": "typed", "underline": "underline",
    "superscript": "super", "subscript": "sub",
}  # fmt: skip

# What a conversion gives, kept together so that a cached one still warns.
Converted = tuple[str, tuple[str, ...]]


class TextWriter:
    def __init__(self) -> None:
        self.warnings: list[str] = []
        self.maths = MathsWriter(self.string)

    def string(self, text: str) -> str:
        return fonts.literal(fonts.printable(text, self.warnings))

    def words(self, text: str) -> str:
        stretches = measure.breakable(fonts.printable(text, self.warnings))
        return "#" + fonts.literal("\u200b".join(stretches))

    def prose(self, prose: Prose) -> str:
        return "".join(map(self.piece, prose))

    def piece(self, piece: Piece) -> str:
        match piece:
            case str():
                return self.words(piece)
            case Formula(body, False) if measure.fits_a_line(body):
                return "#" + self.maths.formula(body, "maths")
            case Formula(body):
                return f"#equations({self.display(equations.within_prose(body))})"
            case Span(style, body) if style in symbols.COLORS:
                return f'#tinted("{symbols.COLORS[style]}")[{self.prose(body)}]'
            case Span(style, body):
                return f"#{SPANS[style]}[{self.prose(body)}]"
            case Break(paragraph):
                return "#parbreak()" if paragraph else "#linebreak()"
            case Items(numbered, items):
                listed = "".join(f"[{self.prose(item)}]" for item in items)
                return f"#{'enum' if numbered else 'list'}{listed}"

    def display(self, row: Row) -> str:
        return self.maths.formula(row, "displayed")


@lru_cache(maxsize=4096)
def convert(piece: str | Plain) -> Converted:
    writer = TextWriter()
    if isinstance(piece, Plain):
        words = writer.words(piece.text) if piece.text else ""
        return (f"#typed[{words}]" if piece.code else words), tuple(writer.warnings)
    return writer.prose(parse_prose(piece)), tuple(writer.warnings)


@lru_cache(maxsize=2048)
def convert_displays(lines: tuple[str, ...], room: float) -> tuple[Converted, ...]:
    writer = TextWriter()
    rows = equations.displays(lines, room)
    return tuple((writer.display(row), tuple(writer.warnings)) for row in rows)
