"""The input of a PDF engine (source text and files), and its output."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from dashpot.documents import templating
from dashpot.documents.tree import Graphic


@dataclass(frozen=True)
class Source:
    text: str
    files: Mapping[str, Graphic]  # by their paths from the source's folder
    warnings: tuple[str, ...] = ()
    passages: tuple[str, ...] = ()  # an author's LaTeX outside the subset, as it stands in the text


@dataclass(frozen=True)
class Pdf:
    data: bytes
    warnings: tuple[str, ...] = ()


def file_bytes(path: str, graphic: Graphic) -> bytes:
    """The contents of one of a source's files."""
    return graphic.render(path.rpartition(".")[2])


@dataclass(frozen=True)
class TemplateFile:
    """A logo or a package that an instructor's template uses."""

    path: Path
    name: str = ""
    alt: str = ""
    width: float = 0
    formats: tuple[str, ...] = ()

    def render(self, format: str) -> bytes:
        return self.path.read_bytes()


def template_files(folder: Path | None, kind: str) -> dict[str, Graphic]:
    """The files beside an instructor's templates that those templates name."""
    texts = [text for _, text in templating.overrides(folder, kind)]
    if folder is None or not texts:
        return {}
    return {
        path.name: TemplateFile(path)
        for path in sorted(folder.iterdir())
        if path.is_file() and not path.is_symlink() and path.suffix != ".j2"
        if any(re.search(rf"[{{,\"]{re.escape(path.stem)}\b", text) for text in texts)
    }
