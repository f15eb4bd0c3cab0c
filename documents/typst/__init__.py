"""A document as Typst source, for the embedded engine.

Typst remembers what it has evaluated and laid out, and most blocks are the same for a whole class.
It recognises a block only if the block's place in the source and the styles in force are the same.
So each block is evaluated from a string of its own, which has no place, and the footer, which
names the student, is kept out of the page's style.
"""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from dashpot.documents import fonts, templating
from dashpot.documents.layout.measure import pieces
from dashpot.documents.pages import Writer, write_document
from dashpot.documents.redrawn import Redrawn
from dashpot.documents.scene import Scene
from dashpot.documents.source import Source, figure_path, file_bytes, template_files
from dashpot.documents.tree import Block, Document, Graphic, Inline, Plain
from dashpot.documents.typst.scenes import scene_source
from dashpot.documents.typst.text import Converted, convert, convert_displays

__all__ = ["TypstSource", "to_typst"]

IMPORT = '#import "style.typ": *\n#show: house-style'
PARTS = """#import "style.typ"
#let scope = dictionary(style)
#let part(name) = for text in json(name + ".json") { eval(text, mode: "markup", scope: scope) }
#let footer = context part("footer")
"""


@dataclass(frozen=True)
class TypstSource(Source):
    texts: tuple[tuple[str, str], ...] = ()  # the other files that it reads, by name

    def everything(self) -> dict[str, bytes]:
        """Figures are numbered afresh, since Typst never frees a file whose name is not reused."""
        texts, files = dict((("main.typ", self.text), *self.texts)), {}
        for number, (path, graphic) in enumerate(self.files.items()):
            reused = re.sub(r"^figures/[^.]*", f"figures/{number}", path)
            texts = {name: text.replace(path, reused) for name, text in texts.items()}
            files[reused] = file_bytes(path, graphic)
        return {name: text.encode() for name, text in texts.items()} | files

    @property
    def needs_system_fonts(self) -> bool:
        return any(map(fonts.needs_system_fonts, (self.text, *dict(self.texts).values())))


def to_typst(document: Document, templates: Path | None = None) -> TypstSource:
    """Raises OutsideSubset for LaTeX that only TeX can set."""
    dialect = TypstDialect()
    title = " ".join(fonts.cleaned(f"{document.title} {document.subtitle}").split())
    language = re.match("[a-z]{2,3}", document.language.lower())
    extra = {
        "title_string": fonts.literal(title or "Untitled"),
        "language": language[0] if language else "en",
    }
    return dialect.source(write_document(document, dialect, "typst", templates, extra), templates)


def to_cutout(blocks: Sequence[Block], width: float, margin: float) -> TypstSource:
    """Blocks alone, on a page just large enough for them. Lengths are centimetres."""
    dialect = TypstDialect()
    macros = templating.environment("typst").get_template("blocks.typ.j2").module
    page = f"#set page(width: {width + 2 * margin:.4f}cm, height: auto, margin: {margin}cm)"
    body = Writer(dialect, vars(macros)).blocks(blocks, width)
    return dialect.source("\n".join((IMPORT, page, body)))


def to_bare_scene(scene: Scene) -> TypstSource:
    dialect = TypstDialect()
    page = "#set page(width: auto, height: auto, margin: 0pt, fill: none)"
    return dialect.source("\n".join((IMPORT, page, "#" + dialect.scene(scene, 1))))


@lru_cache(maxsize=8)
def _style(own: templating.Sources) -> str:
    return templating.environment("typst", own).get_template("style.typ.j2").render()


class TypstDialect:
    def __init__(self) -> None:
        self.files: dict[str, Graphic] = {}
        self.texts = {"parts.typ": PARTS}
        self.warnings: list[str] = []

    def source(self, text: str, templates: Path | None = None) -> TypstSource:
        own = templating.overrides(templates, "typst")
        with templating.blaming(templates, own):
            texts = (*self.texts.items(), ("style.typ", _style(own)))
        files = self.files | template_files(templates, "typst")
        return TypstSource(text, files, tuple(dict.fromkeys(self.warnings)), texts=texts)

    def absorb(self, other: "TypstDialect") -> None:
        self.files |= other.files
        self.warnings += other.warnings

    def noted(self, converted: Converted) -> str:
        self.warnings += converted[1]
        return converted[0]

    def inline(self, text: Inline) -> str:
        return "".join(self.noted(convert(piece)) for piece in pieces(text))

    def plain(self, text: str) -> str:
        return self.noted(convert(Plain(text)))

    def name(self, text: str) -> str:
        return self.plain(fonts.printable_name(text, self.warnings))

    def footer(self, text: str) -> str:
        self.texts["footer.json"] = json.dumps([self.name(text)], ensure_ascii=False)
        return '#{ import "parts.typ"; parts.footer }'

    def body(self, blocks: list[str]) -> str:
        self.texts["body.json"] = json.dumps(blocks, ensure_ascii=False)
        return '#{ import "parts.typ"; parts.part("body") }'

    def code(self, text: str) -> str:
        return "#" + fonts.literal(fonts.printable(text, self.warnings)) if text else ""

    def displays(self, lines: tuple[str, ...], room: float) -> Sequence[str]:
        return [self.noted(display) for display in convert_displays(lines, room)]

    def scene(self, scene: Scene, scale: float) -> str:
        return f"scene({scale:g}, {self.noted(scene_source(scene))})"

    def graphic(self, graphic: Graphic, width: float) -> str:
        graphic = graphic if graphic.formats != ("pdf",) else Redrawn(graphic)
        path = figure_path(graphic, ("svg", "png", "jpg"))
        self.files[path] = graphic
        alt = fonts.literal(fonts.cleaned(graphic.alt).strip() or "Figure")
        return f"graphic({alt}, {fonts.literal('/' + path)}, {width:g}cm)"
