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
NEAR = 2  # ink this near to ink in the other scan is the same stroke
LEAST_CHANGE = 0.18  # square millimetres of black: a faint "1" has more, and dust has less
SURE = 0.16  # a stroke this dark shows in any other scan that is worth keeping


def same_writing(first: bytes, second: bytes) -> bool:
    """Whether the pictures of two aligned pages show the same marks. In doubt, they do not."""
    one, other = (Image.open(BytesIO(each), formats=["JPEG"]) for each in (first, second))
    if one.size != other.size:
        return False
    darks = [ink.darkness(ink.without_streaks(each.convert("L"))) for each in (one, other)]
    for dark in darks:
        ink.clear_edges(dark)
    return not _adds_to(darks[0], darks[1]) and not _adds_to(darks[1], darks[0])


def _adds_to(dark: NDArray[np.float32], other: NDArray[np.float32]) -> bool:
    """Whether the first scan has a mark that the other lacks."""
    marks = dark > SURE
    padded = np.pad(other.clip(0), ((DRIFT, DRIFT + TILE),) * 2)
    allowed = _thickened(padded > ink.FAINTEST)
    for top, left in product(range(0, len(dark), TILE), range(0, dark.shape[1], TILE)):
        tile = np.s_[top : top + TILE, left : left + TILE]
        if not marks[tile].any():
            continue
        around = padded[top : top + TILE + 2 * DRIFT, left : left + TILE + 2 * DRIFT]
        down, across = np.add((top, left), _best_shift(dark[tile].clip(0), around))
        height, width = marks[tile].shape
        new = marks[tile] & ~allowed[down : down + height, across : across + width]
        if ink.densest(new * dark[tile]) >= LEAST_CHANGE:
            return True
    return False


def _best_shift(tile: NDArray[np.float32], around: NDArray[np.float32]) -> tuple[int, int]:
    """Where the tile lies in the larger piece, by cross-correlation."""
    spectrum = np.fft.rfft2(around) * np.fft.rfft2(tile, around.shape).conj()
    likeness = np.fft.irfft2(spectrum, around.shape)[: 2 * DRIFT + 1, : 2 * DRIFT + 1]
    return divmod(int(likeness.argmax()), 2 * DRIFT + 1)


def _thickened(marks: ink.Ink) -> ink.Ink:
    for axis in (0, 1):
        marks = np.any([np.roll(marks, step, axis) for step in range(-NEAR, NEAR + 1)], axis=0)
    return marks
