"""A document as Typst source, for the embedded engine."""

import re
from collections.abc import Sequence
from pathlib import Path

from dashpot.documents import fonts
from dashpot.documents.layout.measure import pieces
from dashpot.documents.pages import Writer, write_document
from dashpot.documents.redrawn import Redrawn
from dashpot.documents.scene import Scene
from dashpot.documents.source import Source, figure_path, template_files
from dashpot.documents.templating import environment
from dashpot.documents.tree import Block, Document, Graphic, Inline, Plain
from dashpot.documents.typst.scenes import scene_source
from dashpot.documents.typst.text import Converted, convert, convert_displays

__all__ = ["to_typst"]


def to_typst(document: Document, templates: Path | None = None) -> Source:
    """Raises OutsideSubset for LaTeX that only TeX can set."""
    dialect = TypstDialect()
    title = " ".join(fonts.cleaned(f"{document.title} {document.subtitle}").split())
    language = re.match("[a-z]{2,3}", document.language.lower())
    extra = {
        "title_string": fonts.literal(title or "Untitled"),
        "language": language[0] if language else "en",
    }
    text = write_document(document, dialect, "typst", templates, extra)
    files = dialect.files | template_files(templates, "typst")
    return Source(text, files, tuple(dict.fromkeys(dialect.warnings)))


def to_cutout(blocks: Sequence[Block], width: float, margin: float) -> Source:
    """Blocks alone, on a page just large enough for them. Lengths are centimetres."""
    dialect = TypstDialect()
    templates = environment("typst")
    writer = Writer(dialect, vars(templates.get_template("blocks.typ.j2").module))
    page = f"#set page(width: {width + 2 * margin:.4f}cm, height: auto, margin: {margin}cm)"
    style = templates.get_template("style.typ.j2").render()
    return Source("\n".join((style, page, writer.blocks(blocks, width))), dialect.files)


def to_bare_scene(scene: Scene) -> str:
    page = "#set page(width: auto, height: auto, margin: 0pt, fill: none)"
    style = environment("typst").get_template("style.typ.j2").render()
    return "\n".join((style, page, "#" + TypstDialect().scene(scene, 1)))


class TypstDialect:
    def __init__(self) -> None:
        self.files: dict[str, Graphic] = {}
        self.warnings: list[str] = []

    def noted(self, converted: Converted) -> str:
        self.warnings += converted[1]
        return converted[0]

    def inline(self, text: Inline) -> str:
        return "".join(self.noted(convert(piece)) for piece in pieces(text))

    def plain(self, text: str) -> str:
        return self.noted(convert(Plain(text)))

    def name(self, text: str) -> str:
        return self.plain(fonts.printable_name(text, self.warnings))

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
        return f"graphic({alt}, {fonts.literal(path)}, {width:g}cm)"
