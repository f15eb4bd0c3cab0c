"""Tells a second scan of one sheet from another sheet, or from the same one written on since."""

from io import BytesIO
from itertools import product

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from dashpot.classroom.paper.scanning import ink

# Pixels of a straightened page.
TILE = 16 * ink.SCALE  # each is lined up by itself, since paper curls
DRIFT = 2 * ink.SCALE
STREAK_WIDTH = 3

FADING = 3  # a stroke may be this many times darker in one scan than in the other
MOST_TILT = 0.06
STREAK_LENGTH = 0.7  # of the page
LEAST_CHANGE = 0.2  # square millimetres of black: a faint "1" has more, and dust has less
SURE = 0.16  # a stroke this dark shows in any other scan that is worth keeping

Darkness = NDArray[np.float32]


def same_writing(first: bytes, second: bytes) -> bool:
    """Whether the pictures of two aligned pages show the same marks. In doubt, they do not."""
    one, other = (Image.open(BytesIO(each), formats=["JPEG"]) for each in (first, second))
    return one.size == other.size and _change(one, other) < LEAST_CHANGE


def _change(one: Image.Image, other: Image.Image) -> float:
    """The most ink that either page has within one window, and the other lacks."""
    darks = [ink.darkness(each.convert("L")).clip(0) for each in (one, other)]
    changes = []
    for dark, rest in (darks, darks[::-1]):
        added = _added(dark, rest)
        ink.clear_edges(added)
        changes.append(ink.densest(added * _without_lines(_without_lines(added > 0).T).T))
    return max(changes)


def _added(dark: Darkness, other: Darkness) -> Darkness:
    """The darkness of the first scan's marks, where the other has nothing to match them."""
    added = dark * (dark > SURE)
    padded = np.pad(other, ((DRIFT, DRIFT + TILE),) * 2)
    allowed = FADING * _thickened(padded)
    for top, left in product(range(0, len(dark), TILE), range(0, dark.shape[1], TILE)):
        tile = np.s_[top : top + TILE, left : left + TILE]
        if added[tile].any():
            around = padded[top : top + TILE + 2 * DRIFT, left : left + TILE + 2 * DRIFT]
            down, across = np.add((top, left), _best_shift(dark[tile], around))
            height, width = added[tile].shape
            added[tile] *= added[tile] > allowed[down : down + height, across : across + width]
    return added


def _without_lines(marks: ink.Ink) -> ink.Ink:
    """Less the straight lines down the whole page: a scanner's streaks, tilted by straightening."""
    height = len(marks)
    rows, columns = np.nonzero(marks)
    is_streak = np.zeros(len(rows), bool)
    for lean in range(-round(MOST_TILT * height), round(MOST_TILT * height)):
        lines = columns + height - lean * rows // height
        for line in np.flatnonzero(np.bincount(lines) > STREAK_LENGTH * height):
            is_streak |= abs(lines - line) <= STREAK_WIDTH
    marks[rows[is_streak], columns[is_streak]] = False
    return marks


def _best_shift(tile: Darkness, around: Darkness) -> tuple[int, int]:
    """Where the tile lies in the larger piece, by cross-correlation."""
    spectrum = np.fft.rfft2(around) * np.fft.rfft2(tile, around.shape).conj()
    likeness = np.fft.irfft2(spectrum, around.shape)[: 2 * DRIFT + 1, : 2 * DRIFT + 1]
    return divmod(int(likeness.argmax()), 2 * DRIFT + 1)


def _thickened(dark: Darkness) -> Darkness:
    for axis in (0, 1):
        dark = np.maximum(dark, np.maximum(np.roll(dark, 1, axis), np.roll(dark, -1, axis)))
    return dark
