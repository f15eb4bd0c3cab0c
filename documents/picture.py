"""Renders a scene by itself with Typst: as a PNG for the gallery, or its labels for a web page."""

from pathlib import Path

from dashpot.documents.compiler import BARE_PAGE, typeset
from dashpot.documents.layout.blocks import natural_size
from dashpot.documents.pages import Writer
from dashpot.documents.scene import Scene
from dashpot.documents.tree import Figure
from dashpot.documents.typst import source_of
from dashpot.documents.typst.dialect import TypstDialect

IMPORT = '#import "style.typ": *\n#show: house-style'
MARGIN = 0.3  # centimetres


def save_png(scene: Scene, path: Path, ppi: float) -> None:
    path.write_bytes(scene_png(scene, ppi))


def scene_png(scene: Scene, ppi: float) -> bytes:
    dialect, width = TypstDialect(), natural_size(scene)[0] + 0.1
    page = f"#set page(width: {width + 2 * MARGIN:.4f}cm, height: auto, margin: {MARGIN}cm)"
    figure = Writer(dialect).figure(Figure((scene,)), width)
    return _render(dialect, f"{page}\n{figure}", "png", ppi)


def labels_svg(scene: Scene) -> str:
    """The SVG of a scene that holds only labels, on a transparent background."""
    dialect = TypstDialect()
    return _render(dialect, f"{BARE_PAGE}\n#{dialect.scene(scene, 1)}", "svg").decode()


def _render(dialect: TypstDialect, body: str, format: str, ppi: float | None = None) -> bytes:
    source = source_of(dialect, f"{IMPORT}\n{body}")
    return typeset(source.everything(), format, False, source.needs_system_fonts, ppi)
