"""Perspective maps, as 3 by 3 matrices, from millimetres on a page to pixels in a picture."""

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import Image

from dashpot.record.printed import Rectangle

Points = NDArray[np.float64]  # a row for each
Map = NDArray[np.float64]


def corners_of(rectangle: Rectangle) -> Points:
    """Clockwise from the top left."""
    left, top, right, bottom = rectangle
    return np.array([(left, top), (right, top), (right, bottom), (left, bottom)], float)


def mapped(matrix: ArrayLike, points: ArrayLike) -> Points:
    lifted = np.insert(np.asarray(points, float), 2, 1, axis=1) @ np.transpose(matrix)
    return lifted[:, :2] / lifted[:, 2:]


def fitted(sources: Points, targets: Points, perspective: bool = True) -> Map:
    """The map that takes the sources nearest to the targets, by least squares."""
    lifted = np.insert(sources, 2, 1, axis=1)
    zeros = np.zeros_like(lifted)
    rows = np.block([[lifted, zeros], [zeros, lifted]])
    if perspective:
        rows = np.hstack([rows, -np.vstack([sources * targets[:, :1], sources * targets[:, 1:]])])
    terms = np.linalg.lstsq(rows, targets.T.ravel(), rcond=None)[0]
    return np.concatenate([terms, np.zeros(8 - len(terms)), [1]]).reshape(3, 3)


def area_of(corners: Points) -> float:
    """Positive if the corners run clockwise in a picture, and negative if they are mirrored."""
    x, y = corners.T
    return float(x @ np.roll(y, -1) - y @ np.roll(x, -1)) / 2


def straightened(
    picture: Image.Image, matrix: Map, rectangle: Rectangle, scale: float, fill: int = 0
) -> Image.Image:
    """A rectangle of the page, at `scale` pixels a millimetre."""
    left, top, right, bottom = rectangle
    whole = matrix @ np.array([[1 / scale, 0, left], [0, 1 / scale, top], [0, 0, 1]])
    size = round((right - left) * scale), round((bottom - top) * scale)
    terms = (whole / whole[2, 2]).ravel()[:8].tolist()
    return picture.transform(
        size, Image.Transform.PERSPECTIVE, terms, Image.Resampling.BILINEAR, fillcolor=fill
    )
