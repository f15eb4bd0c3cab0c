"""Renders scenes, blocks and documents as pictures: for the gallery, or to inspect a change."""

from collections.abc import Sequence
from pathlib import Path

from dashpot.documents.compiler import typeset
from dashpot.documents.layout.blocks import natural_size
from dashpot.documents.layout.measure import TEXT_WIDTH
from dashpot.documents.scene import Scene
from dashpot.documents.tree import Block, Document, Figure
from dashpot.documents.typst import to_bare_scene, to_cutout, to_typst

Subject = Scene | Sequence[Scene] | Sequence[Block] | Document


def to_png(subject: Subject, ppi: float = 130) -> list[bytes]:
    """One picture, or one for each page of a document."""
    if isinstance(subject, Document):
        source = to_typst(subject)
    elif isinstance(subject, Scene):
        source = to_cutout([Figure((subject,))], natural_size(subject)[0] + 0.1, 0.3)
    elif scenes := tuple(item for item in subject if isinstance(item, Scene)):
        source = to_cutout([Figure(scenes)], 30, 0.5)
    else:
        blocks = [item for item in subject if not isinstance(item, Scene)]
        source = to_cutout(blocks, TEXT_WIDTH, 0.7)
    return typeset(source.everything(), "png", False, source.needs_system_fonts, ppi)


def save_png(subject: Subject, path: str | Path, ppi: float = 130) -> list[Path]:
    """Saves the pictures, and returns their paths. Further pages are NAME-2.png and so on."""
    first = Path(path)
    paths = []
    for number, picture in enumerate(to_png(subject, ppi), start=1):
        paths.append(first if number == 1 else first.with_stem(f"{first.stem}-{number}"))
        paths[-1].write_bytes(picture)
    return paths


def labels_svg(scene: Scene) -> str:
    """The SVG of a scene that holds only labels, on a transparent background."""
    source = to_bare_scene(scene)
    return typeset(source.everything(), "svg", False, source.needs_system_fonts)[0].decode()
