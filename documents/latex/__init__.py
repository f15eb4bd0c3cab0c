"""A document as LaTeX that compiles as it stands."""

from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path
from typing import TypeVar

from pylatex import Package

from dashpot.documents import fonts
from dashpot.documents.latex.text import Needs, convert, convert_displays
from dashpot.documents.latex.tikz import to_tikz
from dashpot.documents.layout.measure import pieces
from dashpot.documents.pages import write_document
from dashpot.documents.redrawn import Redrawn
from dashpot.documents.scene import Scene
from dashpot.documents.source import Source, figure_path, file_bytes, template_files
from dashpot.documents.tree import Document, Graphic, Inline, Plain

__all__ = ["Source", "file_bytes", "to_latex"]

Written = TypeVar("Written")

# All are in a small installation of TeX.
PACKAGES = "\n".join(
    Package(name).dumps()
    for name in ("lmodern", "amsmath", "amssymb", "array", "booktabs", "graphicx", "xcolor", "tikz")
)


def to_latex(document: Document, templates: Path | None = None) -> Source:
    dialect = LatexDialect()
    extra = {"packages": PACKAGES, "preamble": document.preamble.strip()}
    text = write_document(document, dialect, "latex", templates, extra)
    needs = dialect.needs
    letterings = {figure_path(lettering, ["pdf"]): lettering for lettering in needs.letterings}
    files = dialect.files | letterings | template_files(templates, "latex")
    return Source(text, files, tuple(dict.fromkeys(needs.warnings)), tuple(needs.passages))


class LatexDialect:
    def __init__(self) -> None:
        self.files: dict[str, Graphic] = {}
        self.needs = Needs()

    def absorb(self, other: "LatexDialect") -> None:
        self.files |= other.files
        self.noted(("", other.needs))

    def noted(self, converted: tuple[Written, Needs]) -> Written:
        written, needs = converted
        self.needs.warnings += needs.warnings
        self.needs.letterings += needs.letterings
        self.needs.passages += needs.passages
        return written

    def inline(self, text: Inline) -> str:
        return "".join(self.noted(convert(piece)) for piece in pieces(text))

    def plain(self, text: str) -> str:
        return self.noted(convert(Plain(text)))

    def name(self, text: str) -> str:
        return self.plain(fonts.printable_name(text, self.needs.warnings))

    def footer(self, text: str) -> str:
        return self.name(text)

    def body(self, blocks: list[str]) -> str:
        return "\n".join(blocks)

    def code(self, text: str) -> str:
        return self.plain(text).replace("\\kern0pt ", "\\kern0pt\\relax{}").replace(" ", "~")

    def displays(self, lines: tuple[str, ...], room: float) -> Sequence[str]:
        return self.noted(convert_displays(lines, room))

    def scene(self, scene: Scene, scale: float) -> str:
        tikz = self.noted(to_tikz(scene))
        return f"\\scene{{{sha256(tikz.encode()).hexdigest()[:16]}}}{{{scale:g}}}{{{tikz}}}"

    def graphic(self, graphic: Graphic, width: float) -> str:
        graphic = graphic if graphic.formats != ("svg",) else Redrawn(graphic)
        path = figure_path(graphic, ("pdf", "png", "jpg"))
        self.files[path] = graphic
        return f"\\graphic{{{path}}}{{{width:g}cm}}"
