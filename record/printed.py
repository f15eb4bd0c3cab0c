"""Page codes, and the layout of every handout that was made: `record/printed/<number>.json`.

A layout is never removed, so that a printout still scans after the run is generated again.
"""

from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import Any
from zlib import crc32

from dashpot.record.paths import PRINTED
from dashpot.record.store import encode_data, read_data

# A code's 17 digits: 11 for the printed copy, 2 for the page, 1 for the corner and 3 to check.
CODE_DIGITS = 11
COPY_DIGITS = 5  # the last of the 11, on a lettered version
MOST_COPIES = 10**COPY_DIGITS - 1
MOST_PAGES = 98  # which leaves a number for the blank page that pads a copy
# Millimetres.
CODE_SIZE = 12
CODE_MARGIN = 8
SPARE_MARGIN = 22  # around the room on a blank page; it clears the codes

Size = tuple[float, float]  # millimetres
Rectangle = tuple[float, float, float, float]  # left, top, right, bottom; from the top left


@dataclass(frozen=True)
class Box:
    kind: str  # "answer", "working" or "name"
    label: str  # of its part, which a run never changes; empty for a name or for spare room
    page: int  # from 1
    rectangle: Rectangle
    is_printed_in: bool = False  # as graph paper is


@dataclass(frozen=True)
class Layout:
    number: str  # how its codes begin
    paper: str
    digest: str  # of the PDF without its codes
    pages: tuple[Size, ...]
    boxes: tuple[Box, ...]

    @property
    def file(self) -> str:
        return f"{PRINTED}/{self.number}.json"

    def encode(self) -> bytes:
        return encode_data(vars(self))

    def size_of(self, page: int) -> Size:
        return self.pages[min(page, len(self.pages)) - 1]

    def boxes_on(self, page: int) -> tuple[Box, ...]:
        """The blank page that pads a copy is spare room all over."""
        if page <= len(self.pages):
            return tuple(box for box in self.boxes if box.page == page)
        (width, height), margin = self.size_of(page), SPARE_MARGIN
        return (Box("working", "", page, (margin, margin, width - margin, height - margin)),)


@dataclass(frozen=True)
class PageCode:
    """What one of a page's four codes says."""

    code: str  # names the printed copy
    page: int
    corner: int  # clockwise, from 0 at the top left

    @property
    def text(self) -> str:
        said = f"{self.code}{self.page:02}{self.corner}"
        return f"{said}{crc32(said.encode()) % 1000:03}"

    def place(self, size: Size) -> Rectangle:
        far = CODE_MARGIN + CODE_SIZE
        left = size[0] - far if self.corner in (1, 2) else CODE_MARGIN
        top = size[1] - far if self.corner in (2, 3) else CODE_MARGIN
        return left, top, left + CODE_SIZE, top + CODE_SIZE


def parse_code(text: str) -> PageCode | None:
    """None for a text that dashpot did not write."""
    if len(text) != CODE_DIGITS + 6 or not (text.isascii() and text.isdigit()):
        return None
    said = PageCode(text[:CODE_DIGITS], int(text[-6:-4]), int(text[-4]))
    return said if said.text == text and said.page and said.corner < 4 else None


def numbered(pdf: bytes, is_shared: bool) -> tuple[str, str]:
    """A layout's number and digest. They come from the handout alone, so they give nothing away."""
    digest = sha256(pdf).hexdigest()
    digits = CODE_DIGITS - COPY_DIGITS * is_shared
    return str(int(digest, 16) % 10**digits).zfill(digits), digest


def copy_code(number: str, copy: int = 0) -> str:
    """The code of one copy of a layout. Only a lettered version has room to number its copies."""
    return f"{number}{copy:0{COPY_DIGITS}}"[:CODE_DIGITS]


def printed_layout(run: Path, code: str) -> Layout | None:
    """The layout that a code is a copy of; None if this run never made it."""
    for number in (code, code[:-COPY_DIGITS]):
        if (path := run / PRINTED / f"{number}.json").is_file():
            return read_data(path, layout_from)
    return None


def layout_from(data: dict[str, Any]) -> Layout:
    boxes = tuple(Box(**box | {"rectangle": tuple(box["rectangle"])}) for box in data["boxes"])
    pages = tuple((width, height) for width, height in data["pages"])
    return Layout(data["number"], data["paper"], data["digest"], pages, boxes)
