"""Converts an author's picture to a format that an engine can read.

TeX cannot read SVG, and a browser or a tagged PDF cannot hold a PDF.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

import typst

from dashpot.documents.compiler import BARE_PAGE, typeset
from dashpot.documents.tree import Graphic
from dashpot.errors import InputError


class Redrawn:
    """A `Graphic` that Typst converts between PDF and SVG."""

    formats = ("pdf", "svg")

    def __init__(self, original: Graphic) -> None:
        self.original = original
        self.name, self.alt, self.width = original.name, original.alt, original.width

    def render(self, format: str) -> bytes:
        given = self.original.formats[0]
        with reading_picture(self.original):
            return _redraw(self.original.render(given), given, format)


@contextmanager
def reading_picture(picture: Graphic) -> Iterator[None]:
    """Blame this picture if Typst fails in the block."""
    try:
        yield
    except typst.TypstError as error:
        cause = f"the picture cannot be read ({error.message})"
        raise InputError(picture.alt, cause, "Save it again, or as PNG.") from error


@lru_cache(maxsize=16)
def _redraw(picture: bytes, given: str, wanted: str) -> bytes:
    page = f'{BARE_PAGE}\n#image("in.{given}")'
    return typeset({"main.typ": page.encode(), f"in.{given}": picture}, wanted)
