"""Stamps QR codes on the pages of a finished PDF, and finds where its boxes are."""

import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from io import BytesIO
from itertools import compress
from pathlib import Path

import pikepdf
import zxingcpp

from dashpot.documents.fields import AREAS, INSET, Update, reference

MILLIMETRE = 72 / 25.4  # points
MODULES = 21  # along a side of the smallest QR code, which holds 17 digits at level H
SQUARES = tuple(f"{x} {y} 1 1 re\n" for y in range(MODULES) for x in range(MODULES))
QUIET_ZONE = 3  # modules of white around a code, in case a template prints there
NAME = "/DashpotStamp"  # marks the catalogue of a stamped PDF, and the streams that were added

Size = tuple[float, float]  # millimetres
Rectangle = tuple[float, float, float, float]  # left, top, right, bottom; from the top left


@dataclass(frozen=True)
class Stamp:
    """What one page gets: codes with their places, and a few words of ASCII at its foot."""

    codes: tuple[tuple[str, Rectangle], ...]
    words: str = ""


Stamper = Callable[[int, Size], Stamp]  # from a page's number and size


@dataclass(frozen=True)
class Place:
    name: str  # of a fillable field, or of an area
    page: int
    rectangle: Rectangle
    is_field: bool


@dataclass(frozen=True)
class Stamped:
    data: bytes
    pages: tuple[Size, ...]
    places: tuple[Place, ...]


def stamped(data: bytes, name: str, stamper: Stamper) -> Stamped:
    """The PDF with its stamps appended, as artifacts, so that its tags and fields are untouched."""
    with pikepdf.open(BytesIO(data), inherit_page_attributes=False) as pdf:
        update = Update(pdf)
        opening = update.add(_stream("q\n"))
        pages = list(enumerate(pdf.pages, start=1))
        sizes = tuple(_size(page) for _, page in pages)
        places = tuple(place for number, page in pages for place in _places(page, number))
        for (number, page), size in zip(pages, sizes, strict=True):
            own = page.obj.get("/Contents", pikepdf.Array())
            streams = map(reference, own if isinstance(own, pikepdf.Array) else [own])
            stamp = update.add(_stream("Q\n" + _drawing(stamper(number, size), page)))
            update.amend(page.obj, {"/Contents": f"[{opening} {' '.join(streams)} {stamp}]"})
        update.amend(pdf.Root, {NAME: f"({name})"})
        return Stamped(update.appended_to(data), sizes, places)


def stamp_name(path: Path) -> str:
    """The name under which a PDF was stamped; empty if it was not."""
    with pikepdf.open(path) as pdf:
        return str(pdf.Root.get(NAME, ""))


def restamp(pdf: pikepdf.Pdf, stamper: Stamper) -> None:
    """Replace the stamp of every page, in a PDF that is about to be saved anew."""
    font = pikepdf.Object.parse(b"<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>")
    for number, page in enumerate(pdf.pages, start=1):
        stamp, streams = stamper(number, _size(page)), page.obj.Contents
        if stamp.words:
            page.add_resource(font, pikepdf.Name.Font, pikepdf.Name(NAME))
        if isinstance(streams, pikepdf.Array) and NAME in streams[-1]:
            streams[-1].write(f"Q\n{_drawing(stamp, page)}".encode())
        else:
            page.contents_add(pdf.make_stream(_drawing(stamp, page).encode()))


def _size(page: pikepdf.Page) -> Size:
    left, bottom, right, top = map(float, page.mediabox)
    return round((right - left) / MILLIMETRE, 1), round((top - bottom) / MILLIMETRE, 1)


def _places(page: pikepdf.Page, number: int) -> Iterator[Place]:
    x, _, _, y = map(float, page.mediabox)

    def measured(corners: Sequence[pikepdf.Object], outset: float) -> Rectangle:
        left, bottom, right, top = map(float, corners)
        points = (left - x - outset, y - top - outset, right - x + outset, y - bottom + outset)
        left, top, right, bottom = (round(each / MILLIMETRE, 1) for each in points)
        return left, top, right, bottom

    for widget in page.obj.get("/Annots", ()):
        if widget.get("/Subtype") == "/Widget" and widget.Rect[0] != widget.Rect[2]:
            name = str(widget.get("/Parent", widget).get("/T", ""))
            yield Place(name, number, measured(list(widget.Rect), INSET), is_field=True)
    for area, *corners in page.obj.get(AREAS, ()):
        yield Place(str(area), number, measured(corners, 0), is_field=False)


def _drawing(stamp: Stamp, page: pikepdf.Page) -> str:
    left, bottom, right, top = map(float, page.mediabox)
    steps = ["/Artifact BMC"]
    for text, (x, y, far, _) in stamp.codes:
        module, white = (far - x) * MILLIMETRE / MODULES, MODULES + 2 * QUIET_ZONE
        origin = f"{left + x * MILLIMETRE:.3f} {top - y * MILLIMETRE:.3f}"
        steps.append(f"q {module:.4f} 0 0 {-module:.4f} {origin} cm")
        steps.append(f"1 g {-QUIET_ZONE} {-QUIET_ZONE} {white} {white} re f 0 g")
        steps += ["".join(compress(SQUARES, _black_modules(text))), "f Q"]
    if stamp.words:
        start = f"{(left + right) / 2 - 2 * len(stamp.words):.1f} {bottom + 9 * MILLIMETRE:.1f}"
        words = reference(pikepdf.String(stamp.words))
        steps.append(f"BT 0 g {NAME} 8 Tf {start} Td {words} Tj ET")
    return "\n".join([*steps, "EMC\n"])


def _black_modules(text: str) -> bytes:
    """A QR code, row by row, with a true byte for each black module."""
    code = zxingcpp.create_barcode(text, zxingcpp.BarcodeFormat.QRCode, ec_level="H")
    picture = zxingcpp.write_barcode_to_image(code, add_quiet_zones=False)
    return bytes(memoryview(picture)).translate(b"\1".ljust(256, b"\0"))


def _stream(content: str) -> str:
    packed = zlib.compress(content.encode(), 1).decode("latin-1")
    return f"<<{NAME} true/Filter/FlateDecode/Length {len(packed)}>>\nstream\n{packed}\nendstream"
