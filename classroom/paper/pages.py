"""The data of a scanned page. A picture is a path from the folder of grades, with `/`."""

import re
from dataclasses import dataclass

PICTURES = "paper"  # the folder that holds them
HEAD_BYTES = 32  # enough of a file to tell its format
SIGNATURES = {
    "JPEG": rb"\xff\xd8\xff",
    "PNG": rb"\x89PNG\r\n",
    "TIFF": rb"II[*+]\x00|MM\x00[*+]",
    "WEBP": rb"RIFF....WEBP",
    "GIF": rb"GIF8[79]a",
    "BMP": rb"BM....\x00{4}",
    "HEIF": rb"....ftyp(hei[cxms]|hev[cx]|m[is]f1)",
}


@dataclass(frozen=True)
class Crop:
    kind: str  # "answer", "working" or "name"
    label: str  # of its part; empty for a name, and for spare room that belongs to no part
    picture: str
    is_written: bool  # true too where that cannot be told, as on graph paper


@dataclass(frozen=True)
class Page:
    """One sheet side in a file that was handed in."""

    id: str  # from its content, so that it is the same when the file is read again
    place: int  # in its file, from 1
    picture: str = ""  # the whole page, straightened if its codes allow
    code: str = ""  # of the printed copy, if any of its codes was read
    number: int = 0  # in that copy, from 1
    is_aligned: bool = False  # enough codes were read, the right way round, to crop it
    crops: tuple[Crop, ...] = ()
    looks_blank: bool = False
    fault: str = ""  # why there is no picture
    paper: str = ""  # what its code is a printout of; empty if the run does not know the code
    copy: int = 0  # of a lettered version; 0 if it was not numbered by `dashpot print`

    @property
    def is_shared(self) -> bool:
        """Whether it is of a lettered version, so that its code names no student."""
        return self.paper.startswith("version-")

    @property
    def is_foreign(self) -> bool:
        """Whether it carries a valid code that this run never printed."""
        return bool(self.code) and not self.paper


@dataclass(frozen=True)
class Scanned:
    """What one page of a file gives. A picture of two printed pages gives two, with one place."""

    pages: tuple[Page, ...]
    pictures: dict[str, bytes]  # JPEG, by the paths that the pages and their crops name


def picture_format(head: bytes) -> str:
    """Pillow's name for the format of a file that begins so; empty if it is not a picture."""
    return next((name for name, start in SIGNATURES.items() if re.match(start, head, re.S)), "")


def is_picture(head: bytes) -> bool:
    return bool(picture_format(head))
