"""Writes text and pictures as Typst. Words go into string literals, so none is read as markup."""

import json

from dashpot.documents import fonts
from dashpot.documents.dialect import Dialect
from dashpot.documents.layout import equations, measure
from dashpot.documents.scene import Scene
from dashpot.documents.subset import symbols
from dashpot.documents.subset.nodes import Break, Formula, Items, Piece, Prose, Row, Span
from dashpot.documents.subset.prose import parse_prose
from dashpot.documents.tree import Graphic, Plain
from dashpot.documents.typst.maths import MathsWriter
from dashpot.documents.typst.scenes import scene_source

SPANS = {
    "bold": "strong", "italic": "emph", "code": "typed", "underline": "underline",
    "superscript": "super", "subscript": "sub",
}  # fmt: skip


class TypstDialect(Dialect):
    kind, formats = "typst", ("svg", "png", "jpg")

    def __init__(self) -> None:
        super().__init__()
        self.texts: dict[str, str] = {}  # the files that the main source reads, by name

    @property
    def maths(self) -> MathsWriter:
        # Not an attribute: that reference cycle would keep each document's text in memory.
        return MathsWriter(self.string)

    def write_text(self, text: str | Plain) -> str:
        if isinstance(text, str):
            return self.prose(parse_prose(text))
        words = self.words(text.text) if text.text else ""
        return f"#typed[{words}]" if text.code else words

    def write_displays(self, lines: tuple[str, ...], room: float) -> tuple[str, ...]:
        return tuple(map(self.display, equations.displays(lines, room)))

    def write_scene(self, scene: Scene) -> str:
        return f"{_alt(scene)}, {scene_source(scene, self.maths)}"

    def footer(self, text: str) -> str:
        self.texts["footer.json"] = json.dumps([self.name(text)], ensure_ascii=False)
        return '#{ import "parts.typ"; parts.footer }'

    def body(self, blocks: list[str]) -> str:
        self.texts["body.json"] = json.dumps(blocks, ensure_ascii=False)
        return '#{ import "parts.typ"; parts.part("body") }'

    def code(self, text: str) -> str:
        return "#" + self.string(text) if text else ""

    def scene(self, scene: Scene, scale: float) -> str:
        return f"scene({scale:g}, {self.drawing(scene)})"

    def graphic(self, graphic: Graphic, width: float) -> str:
        return f"graphic({_alt(graphic)}, {fonts.literal('/' + self.file(graphic))}, {width:g}cm)"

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


def _alt(picture: Scene | Graphic) -> str:
    return fonts.literal(fonts.cleaned(picture.alt).strip() or "Figure")
