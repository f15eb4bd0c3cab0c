"""Tells writing from paper, shadows and streaks. In doubt, it is writing."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFilter

from dashpot.classroom.paper.scanning.geometry import Points, area_of
from dashpot.record.printed import SPARE_MARGIN, Rectangle

SCALE = 6  # pixels a millimetre in a straightened page, which is about 150 dpi
FAINTEST = 0.11  # of the paper's brightness: pencil is darker, and show-through is lighter
BLACK = 0.3  # an area this dark is not a shadow
LEAST_INK = 0.6  # square millimetres within one window; a speck of dust has less
WINDOW = 5  # millimetres
EDGE = 7  # millimetres of a page in which a scanner leaves its own marks
STREAK = 0.06  # a line this dark, all along the picture, was not written
WIDEST_STREAK = 10  # pixels
CROWDED = 0.6  # when pages fill this much of a picture, there is no room for another
PAGE_AREA = 61_000  # square millimetres, near enough for letter and A4
LIKE_PAPER = 0.75  # of a page's brightness

Ink = NDArray[np.bool_]


def darkness(page: Image.Image) -> NDArray[np.float32]:
    """How much darker each pixel is than the paper around it, from 0 to 1."""
    cells = page.reduce(SCALE)
    lit = cells.filter(ImageFilter.MaxFilter(5)).filter(ImageFilter.MinFilter(7))
    floor = max(1, int(BLACK * np.percentile(np.asarray(lit), 90)))
    extent = (0, 0, page.width / SCALE, page.height / SCALE)
    paper = lit.point(lambda level: max(level, floor))
    paper = paper.resize(page.size, Image.Resampling.BILINEAR, extent)
    return 1 - np.asarray(page) / np.asarray(paper, np.float32)


def ink_of(page: Image.Image) -> Ink:
    """The pixels of a straightened page that have ink on them."""
    dark = darkness(without_streaks(page))
    grain = float(np.median(np.abs(dark[::9, ::9])))
    return dark > min(max(FAINTEST, 5 * grain), 2 * FAINTEST)


def without_streaks(grey: Image.Image, with_fringe: bool = True) -> Image.Image:
    """Paint out the lines that dirt on a scanner or a printer's drum draws right across a page.

    It is the same object if there are none.
    """
    pixels = original = np.asarray(grey)
    for _ in ("down", "across"):
        levels = np.percentile(pixels[:: max(1, len(pixels) // 60)], 85, axis=0)
        beside = np.minimum(np.roll(levels, WIDEST_STREAK), np.roll(levels, -WIDEST_STREAK))
        is_streak = levels < (1 - STREAK) * beside
        if with_fringe:
            is_streak |= np.roll(is_streak, 1) | np.roll(is_streak, -1)
        if is_streak.any() and not is_streak.all():
            clean, columns = np.flatnonzero(~is_streak), np.flatnonzero(is_streak)
            nearest = clean[abs(clean - columns[:, None]).argmin(axis=1)]
            pixels = pixels.copy()
            pixels[:, columns] = pixels[:, nearest]
        pixels = pixels.T
    return grey if np.may_share_memory(pixels, original) else Image.fromarray(pixels)


def is_written(ink: Ink, rectangle: Rectangle, inset: float) -> bool:
    """Whether a box has ink in it, further than `inset` millimetres from its frame."""
    left, top, right, bottom = (
        max(0, round(SCALE * each)) for each in np.add(rectangle, (inset, inset, -inset, -inset))
    )
    return densest(ink[top:bottom, left:right]) >= LEAST_INK


def looks_blank(ink: Ink) -> bool:
    inner = ink.copy()
    clear_edges(inner)
    return min(ink.shape) > 2 * SPARE_MARGIN * SCALE and densest(inner) < LEAST_INK


def is_written_beside(grey: Image.Image, outlines: Sequence[Points]) -> bool:
    """Whether a picture has writing on something as light as paper, outside these pages."""
    areas = [area_of(outline) for outline in outlines]
    if sum(areas) > CROWDED * grey.width * grey.height:
        return False
    zoom = min(1.5, SCALE * (PAGE_AREA / max(areas)) ** 0.5)
    picture = grey.resize((round(grey.width * zoom), round(grey.height * zoom)))
    cells = picture.reduce(SCALE).filter(ImageFilter.MaxFilter(5)).filter(ImageFilter.MinFilter(5))
    pages = Image.new("1", cells.size)
    for outline in outlines:
        ImageDraw.Draw(pages).polygon((outline * zoom / SCALE).ravel().tolist(), 1)
    levels, inside = np.asarray(cells), np.asarray(pages)
    is_paper = (levels > LIKE_PAPER * np.median(levels[inside])) & ~inside
    inner = Image.fromarray(is_paper.astype(np.uint8)).filter(ImageFilter.MinFilter(2 * EDGE + 1))
    beside = np.asarray(inner.resize(picture.size, Image.Resampling.NEAREST))
    return bool(beside.any()) and densest(ink_of(picture) * beside) >= 2 * LEAST_INK


def clear_edges(page: NDArray[Any]) -> None:
    """Wipe out a page's rim and its corners, which hold codes, staples and tears."""
    edge, corner = EDGE * SCALE, SPARE_MARGIN * SCALE
    for side in (page, page[::-1, ::-1]):
        side[:edge] = side[:, :edge] = side[:corner, :corner] = side[:corner, -corner:] = 0


def densest(ink: NDArray[Any]) -> float:
    """The most square millimetres of ink in any one window. Each pixel has from 0 to 1."""
    if not ink.any():
        return 0
    cells = np.asarray(Image.fromarray((ink * np.uint8(255)).astype(np.uint8)).reduce(SCALE)) / 255
    sums = np.pad(cells, WINDOW).cumsum(0).cumsum(1)
    rows = sums[WINDOW:] - sums[:-WINDOW]
    return float((rows[:, WINDOW:] - rows[:, :-WINDOW]).max())
