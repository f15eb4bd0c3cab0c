"""An author's picture in the format that an engine needs.

TeX cannot read SVG, and a browser or a tagged PDF cannot hold a PDF.
"""

from dataclasses import dataclass
from functools import lru_cache

import typst

from dashpot.documents.compiler import typeset
from dashpot.documents.tree import Graphic
from dashpot.errors import InputError


@dataclass(frozen=True)
class Redrawn:
    original: Graphic
    formats: tuple[str, ...] = ("pdf", "svg")

    @property
    def name(self) -> str:
        return self.original.name

    @property
    def alt(self) -> str:
        return self.original.alt

    @property
    def width(self) -> float:
        return self.original.width

    def render(self, format: str) -> bytes:
        given = self.original.formats[0]
        try:
            return _redraw(self.original.render(given), given, format)
        except typst.TypstError as error:
            cause = f"the picture cannot be read ({error.message})"
            raise InputError(self.alt, cause, "Save it again, or as PNG.") from error


@lru_cache(maxsize=16)
def _redraw(picture: bytes, given: str, wanted: str) -> bytes:
    page = f'#set page(width: auto, height: auto, margin: 0pt, fill: none)\n#image("in.{given}")'
    return typeset({"main.typ": page.encode(), f"in.{given}": picture}, wanted)[0]
