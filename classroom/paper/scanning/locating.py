"""Finds the codes in a picture, and from them where each printed page lies."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, islice
from pathlib import Path

import numpy as np
import zxingcpp
from PIL import Image, ImageFilter

from dashpot.classroom.paper.scanning.geometry import (
    Map,
    Points,
    area_of,
    corners_of,
    fitted,
    mapped,
    straightened,
)
from dashpot.classroom.paper.scanning.ink import without_streaks
from dashpot.record.printed import CODE_SIZE, Layout, PageCode, Size, parse_code, printed_layout

ENOUGH = 3  # codes, to crop by
MOST_ALIKE = 12  # codes of one printed page in one picture; sorting more would take too long
LEAST_CONTRAST = 0.3
ENLARGED = 8  # pixels a millimetre, where a missing code is sought
SHARPENING = ImageFilter.UnsharpMask(3, 250, 0)
CLEANINGS = (SHARPENING, ImageFilter.GaussianBlur(1))  # for a blurred code, and a speckled one
# Millimetres.
WORST_FIT = 1.5  # a code further than this from its place is on another sheet
FLAT_FIT = 0.3  # a map without perspective that fits this well is trusted more
SEARCHED = 14  # around the place where a missing code should be


@dataclass(frozen=True, eq=False)
class Mark:
    """One code in the picture."""

    said: PageCode
    corners: Points  # from its own top left


@dataclass(frozen=True, eq=False)
class Sighting:
    """One printed page in the picture."""

    marks: tuple[Mark, ...]
    layout: Layout | None  # None if the run does not know it
    matrix: Map | None = None  # None if it cannot be cropped
    is_flat: bool = False  # it lay on a scanner's glass

    @property
    def said(self) -> PageCode:
        return self.marks[0].said


def locate(grey: Image.Image, run: Path, sharpen: bool = False) -> list[Sighting]:
    """Each page whose codes show, in the order of its code and number."""
    # One streak can cross two codes, on every page of a stack.
    clean = without_streaks(grey, with_fringe=False)
    alike: dict[tuple[str, int], list[Mark]] = {}
    for mark in _marks(clean.filter(SHARPENING) if sharpen else clean):
        alike.setdefault((mark.said.code, mark.said.page), []).append(mark)
    found: list[Sighting] = []
    for (code, page), marks in sorted(alike.items()):
        layout = printed_layout(run, code)
        if layout and page <= len(layout.pages) + len(layout.pages) % 2:
            found += _sheets(marks, layout, grey)
        else:
            found.append(Sighting(tuple(marks), None))
    # Faint codes that make no page are showing through from the other side of the sheet.
    found = [
        s for s in found if s.matrix is not None or not all(_is_faint(m, grey) for m in s.marks)
    ]
    return [Sighting(s.marks, s.layout) if _is_covered(s, found) else s for s in found]


def _marks(grey: Image.Image) -> Iterator[Mark]:
    for code in zxingcpp.read_barcodes(grey, zxingcpp.BarcodeFormat.QRCode, try_invert=False):
        at = code.position
        points = (at.top_left, at.top_right, at.bottom_right, at.bottom_left)
        corners = np.array([(point.x, point.y) for point in points], float)
        if said := parse_code(code.text):
            yield Mark(said, corners)


def _is_faint(mark: Mark, grey: Image.Image) -> bool:
    patch = grey.crop((*mark.corners.min(0).tolist(), *mark.corners.max(0).tolist()))
    black, white = np.percentile(np.asarray(patch), (10, 90))
    return bool(black > (1 - LEAST_CONTRAST) * white)


def _sheets(marks: list[Mark], layout: Layout, grey: Image.Image) -> Iterator[Sighting]:
    """Sort the codes of one printed page into sheets: two printouts may lie side by side."""
    size = layout.size_of(marks[0].said.page)
    if len({mark.said.corner for mark in marks}) == len(marks):
        marks = _completed(marks, size, grey)
    while len(marks) <= MOST_ALIKE and (sheet := _best_sheet(marks, size)):
        flat, misfit = _fit(sheet, size, perspective=False)
        matrix = flat if misfit < FLAT_FIT and len(sheet) == ENOUGH else _fit(sheet, size)[0]
        yield Sighting(sheet, layout, matrix, misfit < FLAT_FIT)
        marks = [mark for mark in marks if mark not in sheet]
    if marks:
        yield Sighting(tuple(marks), layout)


def _best_sheet(marks: Sequence[Mark], size: Size) -> tuple[Mark, ...]:
    for count in (4, ENOUGH):
        sets = list(filter(_is_clockwise, combinations(marks, count)))
        misfits = {each: _fit(each, size)[1] for each in sets}
        if fitting := [each for each in sets if misfits[each] < WORST_FIT]:
            return min(fitting, key=misfits.__getitem__)
    return ()


def _is_clockwise(marks: Sequence[Mark]) -> bool:
    """Whether these can be the corners of one page, seen from the front."""
    centres = {mark.said.corner: mark.corners.mean(0) for mark in marks}
    in_order = np.array([centres[corner] for corner in sorted(centres)])
    return len(centres) == len(marks) and area_of(in_order) > 0


def _fit(marks: Sequence[Mark], size: Size, perspective: bool = True) -> tuple[Map, float]:
    """The map through these codes, and by how many millimetres it misses the worst corner."""
    printed = np.vstack([corners_of(mark.said.place(size)) for mark in marks])
    matrix = fitted(printed, np.vstack([mark.corners for mark in marks]), perspective)
    misses = (
        np.hypot(*(mapped(matrix, places) - mark.corners).T).max() / area_of(mark.corners) ** 0.5
        for mark, places in zip(marks, printed.reshape(-1, 4, 2), strict=True)
    )
    return matrix, float(max(misses)) * CODE_SIZE


def _completed(marks: list[Mark], size: Size, grey: Image.Image) -> list[Mark]:
    """Look harder where the missing codes should be: straightened, enlarged and smoothed."""
    for corner in sorted({0, 1, 2, 3} - {mark.said.corner for mark in marks}):
        wanted = replace(marks[0].said, corner=corner)
        marks = [*marks, *islice(_sought(wanted, marks, size, grey), 1)]
    return marks


def _sought(wanted: PageCode, marks: list[Mark], size: Size, grey: Image.Image) -> Iterator[Mark]:
    is_sure = len(marks) >= ENOUGH
    reach = SEARCHED if is_sure else 3 * SEARCHED
    left, top, right, bottom = wanted.place(size)
    around = (left - reach, top - reach, right + reach, bottom + reach)
    for perspective in (True,) if is_sure else (False, True):
        matrix = _fit(marks, size, perspective)[0]
        patch = straightened(grey, matrix, around, ENLARGED, fill=255)
        for cleaning in CLEANINGS:
            for mark in _marks(patch.filter(cleaning)):
                if mark.said == wanted:
                    yield Mark(wanted, mapped(matrix, mark.corners / ENLARGED + around[:2]))


def _is_covered(sighting: Sighting, everything: Sequence[Sighting]) -> bool:
    """Whether another sheet lies on this one, so that its boxes may show that sheet's writing."""
    others = [mark for each in everything if each is not sighting for mark in each.marks]
    if sighting.matrix is None or sighting.layout is None or not others:
        return False
    centres = mapped(np.linalg.inv(sighting.matrix), [mark.corners.mean(0) for mark in others])
    size = sighting.layout.size_of(sighting.said.page)
    return bool(((centres > 0) & (centres < size)).all(axis=1).any())
