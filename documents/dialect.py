"""What the LaTeX and Typst writers share: each writes text, and collects what that text needs."""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import ClassVar, TypeVar

from dashpot.documents import fonts
from dashpot.documents.layout.measure import pieces
from dashpot.documents.redrawn import Redrawn
from dashpot.documents.scene import Scene
from dashpot.documents.tree import Graphic, Inline, Plain

Written = TypeVar("Written")


@dataclass(frozen=True, slots=True)
class Needs:
    """What a piece of source text brings with it. It is cached with the text, so is never lost."""

    files: tuple[tuple[str, Graphic], ...]
    warnings: tuple[str, ...]
    passages: tuple[str, ...]


class Dialect(ABC):
    """Writes text, maths and pictures in one typesetting language, for one document."""

    kind: ClassVar[str]  # its folder of templates
    formats: ClassVar[tuple[str, ...]]  # of the pictures that its engine reads, best first

    def __init__(self) -> None:
        self.files: dict[str, Graphic] = {}
        self.warnings: list[str] = []
        self.passages: list[str] = []  # an author's LaTeX that is passed to TeX unparsed

    @abstractmethod
    def write_text(self, text: str | Plain) -> str: ...

    @abstractmethod
    def write_displays(self, lines: tuple[str, ...], room: float) -> tuple[str, ...]: ...

    @abstractmethod
    def write_scene(self, scene: Scene) -> str: ...

    @abstractmethod
    def code(self, text: str) -> str:
        """Plain text in which every space is kept."""

    @abstractmethod
    def scene(self, scene: Scene, scale: float) -> str: ...

    @abstractmethod
    def graphic(self, graphic: Graphic, width: float) -> str: ...

    def with_needs(self, written: Written) -> tuple[Written, Needs]:
        needs = Needs(tuple(self.files.items()), tuple(self.warnings), tuple(self.passages))
        return written, needs

    def include(self, written: Written, needs: Needs) -> Written:
        """Returns cached text, after adding what it needs to this document."""
        self.files.update(needs.files)
        self.warnings += needs.warnings
        self.passages += needs.passages
        return written

    def inline(self, text: Inline) -> str:
        return "".join(self.include(*_text(type(self), piece)) for piece in pieces(text))

    def plain(self, text: str) -> str:
        return self.include(*_text(type(self), Plain(text)))

    def name(self, text: str) -> str:
        """Plain text, without the words that no font can print."""
        return self.plain(fonts.printable_name(text, self.warnings))

    def footer(self, text: str) -> str:
        return self.name(text)

    def body(self, blocks: list[str]) -> str:
        return "\n".join(blocks)

    def displays(self, lines: tuple[str, ...], room: float) -> Sequence[str]:
        return self.include(*_displays(type(self), lines, room))

    def drawing(self, scene: Scene) -> str:
        return self.include(*_scene(type(self), scene))

    def file(self, graphic: Graphic) -> str:
        """Adds a picture to the document's files, converted if need be, and returns its path."""
        if not set(self.formats) & set(graphic.formats):
            graphic = Redrawn(graphic)
        format = next(format for format in self.formats if format in graphic.formats)
        stem = re.sub("[^A-Za-z0-9-]", lambda odd: f"-{ord(odd[0]):x}-", graphic.name)
        path = f"figures/{stem}.{format}"
        self.files[path] = graphic
        return path


@lru_cache(maxsize=8192)
def _text(dialect: type[Dialect], text: str | Plain) -> tuple[str, Needs]:
    writer = dialect()
    return writer.with_needs(writer.write_text(text))


@lru_cache(maxsize=4096)
def _displays(
    dialect: type[Dialect], lines: tuple[str, ...], room: float
) -> tuple[tuple[str, ...], Needs]:
    writer = dialect()
    return writer.with_needs(writer.write_displays(lines, room))


@lru_cache(maxsize=256)
def _scene(dialect: type[Dialect], scene: Scene) -> tuple[str, Needs]:
    writer = dialect()
    return writer.with_needs(writer.write_scene(scene))
