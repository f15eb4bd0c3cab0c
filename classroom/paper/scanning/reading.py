"""Reads one page of a file: whose printout it is, its picture, and a crop of each box."""

from collections.abc import Sequence
from dataclasses import replace
from hashlib import sha256
from io import BytesIO
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

from dashpot.classroom.limits import MEGABYTE
from dashpot.classroom.paper.pages import PICTURES, Crop, Page, Scanned
from dashpot.classroom.paper.scanning import ink
from dashpot.classroom.paper.scanning.files import Source, head_of, load_page, size_of
from dashpot.classroom.paper.scanning.geometry import Map, corners_of, mapped, straightened
from dashpot.classroom.paper.scanning.locating import Sighting, locate
from dashpot.errors import InputError
from dashpot.record.printed import Layout, Rectangle

# Pixels along a picture's longer side.
FIRST_LOOK = 2000
CLOSER_LOOK = 3300
LOOSE_PAGE = 1900
BLANK_PAGE = 1200
# Millimetres.
BEYOND = 3  # a crop reaches this far beyond its box
INSET_FLAT, INSET_PHOTO = 1.2, 2.0  # ink this near a box's edge may be its frame
USUAL_LENGTH = 280  # of a page whose size is not known
QUALITY = 65


def read_page(source: Source, place: int, run: Path) -> Scanned:
    """The page at a place in a file, from 1. One that cannot be read has a `fault`."""
    try:
        return _read(source, place, run)
    except InputError as error:
        if error.file:  # the fault is in the run's record
            raise
        id = _id(b"%d %d " % (size_of(source), place) + head_of(source, MEGABYTE))
        return Scanned((Page(id, place, fault=f"{error.cause}. {error.cure}"),), {})


def _read(source: Source, place: int, run: Path) -> Scanned:
    grey = load_page(source, place, FIRST_LOOK, "L")
    page = Page(_id(b"%d " % grey.width + grey.tobytes()), place)
    grey, found = _sighted(grey, run)
    if not found and _is_blank(grey):
        grey.thumbnail((BLANK_PAGE, BLANK_PAGE))
        return _loose(replace(page, looks_blank=True), grey, ())
    colour = grey
    if _has_more(grey, found):
        colour = load_page(source, place, CLOSER_LOOK, "RGB")
        closer = _sighted(colour.convert("L"), run, sharpen=True)
        grey, found = max((grey, found), closer, key=lambda look: _worth(look[1]))
    pieces = [
        _cropped(page, index, grey, each, each.layout, each.matrix)
        for index, each in enumerate(found)
        if each.layout and each.matrix is not None
    ]
    if _has_more(grey, found):
        pieces.append(_loose(page, colour, [each for each in found if each.matrix is None]))
    pictures = {path: data for piece in pieces for path, data in piece.pictures.items()}
    return Scanned(tuple(piece.pages[0] for piece in pieces), pictures)


def _id(content: bytes) -> str:
    return sha256(content).hexdigest()[:16]


def _sighted(
    grey: Image.Image, run: Path, sharpen: bool = False
) -> tuple[Image.Image, list[Sighting]]:
    """The pages in a picture, and the picture, which is turned positive if it was a negative."""
    found = locate(grey, run, sharpen)
    if not found and np.median(np.asarray(grey)[::16, ::16]) < 128:
        positive = ImageOps.invert(grey)
        if found := locate(positive, run, sharpen):
            return positive, found
    return grey, found


def _has_more(grey: Image.Image, found: Sequence[Sighting]) -> bool:
    """Whether a picture shows more than pages that can be cropped, such as one's own paper."""
    outlines = [
        mapped(each.matrix, corners_of((0, 0, *each.layout.size_of(each.said.page))))
        for each in found
        if each.layout and each.matrix is not None
    ]
    return not found or len(outlines) < len(found) or ink.is_written_beside(grey, outlines)


def _worth(found: Sequence[Sighting]) -> tuple[int, int]:
    return sum(each.matrix is not None for each in found), sum(len(each.marks) for each in found)


def _is_blank(grey: Image.Image) -> bool:
    side = USUAL_LENGTH * ink.SCALE
    size = [max(1, each * side // max(grey.size)) for each in grey.size]
    page = grey.resize((size[0], size[1]), Image.Resampling.BILINEAR)
    # In a picture that is too dark, writing would not show.
    return bool(np.median(np.asarray(page)[::16, ::16]) > 128) and ink.looks_blank(ink.ink_of(page))


def _coded(page: Page, sighting: Sighting) -> Page:
    code, layout = sighting.said.code, sighting.layout
    page = replace(page, code=code, number=sighting.said.page)
    if layout is None:
        return page
    return replace(page, paper=layout.paper, copy=int(code[len(layout.number) :] or 0))


def _loose(page: Page, picture: Image.Image, found: Sequence[Sighting]) -> Scanned:
    """The whole picture. Codes that agree suggest whose it is, and which way up."""
    picture.thumbnail((LOOSE_PAGE, LOOSE_PAGE), Image.Resampling.HAMMING)
    if len({each.said.code for each in found}) == 1:
        page, corners = _coded(page, found[0]), found[0].marks[0].corners
        across, down = corners[1] - corners[0]
        picture = picture.rotate(90 * round(np.degrees(np.arctan2(down, across)) / 90), expand=True)
    page = replace(page, picture=f"{PICTURES}/{page.id}.jpg")
    return Scanned((page,), {page.picture: _jpeg(picture)})


def _cropped(
    page: Page, index: int, grey: Image.Image, sighting: Sighting, layout: Layout, matrix: Map
) -> Scanned:
    page = replace(_coded(page, sighting), id=_id(f"{page.id} {index}".encode()), is_aligned=True)
    whole = (0, 0, *layout.size_of(page.number))
    # What lies outside the picture is black, so a box that is cut off does not look empty.
    shown = straightened(grey, matrix, whole, ink.SCALE)
    clean = ink.without_streaks(grey)
    marks = ink.ink_of(shown if clean is grey else straightened(clean, matrix, whole, ink.SCALE))
    inset = INSET_FLAT if sighting.is_flat else INSET_PHOTO
    picture = f"{PICTURES}/{page.id}.jpg"
    pictures, crops = {picture: _jpeg(shown)}, []
    for number, box in enumerate(layout.boxes_on(page.number), start=1):
        path = f"{PICTURES}/{page.id}-{number}.jpg"
        pictures[path] = _jpeg(shown.crop(_pixels_around(box.rectangle)))
        is_written = box.is_printed_in or ink.is_written(marks, box.rectangle, inset)
        crops.append(Crop(box.kind, box.label, path, is_written))
    page = replace(page, picture=picture, crops=tuple(crops), looks_blank=ink.looks_blank(marks))
    return Scanned((page,), pictures)


def _pixels_around(rectangle: Rectangle) -> tuple[int, int, int, int]:
    edges = np.add(rectangle, (-BEYOND, -BEYOND, BEYOND, BEYOND)) * ink.SCALE
    left, top, right, bottom = map(round, edges)
    return left, top, right, bottom


def _jpeg(picture: Image.Image) -> bytes:
    """Encoded afresh, so that nothing of the student's file but its pixels is passed on."""
    output = BytesIO()
    picture.info.clear()
    picture.save(output, "JPEG", quality=QUALITY, optimize=True)
    return output.getvalue()
