"""The text of plots, as Computer Modern outlines that Matplotlib typesets once each."""

import re
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D

from dashpot.drawing.canvas.geometry import Box

_EM = text_to_path.FONT_SCALE
_FONT = FontProperties(
    family=["cmr10", "STIXGeneral"], style="normal", weight="normal", size=_EM, math_fontfamily="cm"
)
_PIECE = re.compile(r"\$[^$]+\$|.")
_NUMBER = re.compile(r"\$-?[0-9.]+\$")
DOT = "dot"


@dataclass(frozen=True)
class _Glyph:
    """The outline and size of one character or formula, in ems."""

    path: Path
    advance: float
    bottom: float
    top: float


@dataclass(frozen=True)
class Stamp:
    """One glyph, placed on a plot."""

    piece: str
    x: float
    y: float
    size: float
    upward: bool = False

    @property
    def matrix(self) -> str:
        """The transformation that puts the outline in place, as SVG and PDF both write it."""
        scale = f"{self.size / 1000:g}"
        turn = f"0 {scale} -{scale} 0" if self.upward else f"{scale} 0 0 {scale}"
        return f"{turn} {self.x:.2f} {self.y:.2f}"


def stamps_of(
    text: str, x: float, y: float, align: float, size: float, upward: bool
) -> list[Stamp]:
    """A line of text on the baseline through (x, y), with the share `align` before that point."""
    at, stamps = (y if upward else x) - align * extent(text, size).right, []
    for piece in _pieces(text):
        if piece.strip():
            stamps.append(Stamp(piece, *((x, at) if upward else (at, y)), size, upward))
        at += _glyph(piece).advance * size
    return stamps


@lru_cache(maxsize=2048)
def svg_outline(piece: str) -> str:
    """A glyph's SVG path data, in thousandths of an em."""
    letters = {Path.MOVETO: "M", Path.LINETO: "L", Path.CURVE3: "Q", Path.CURVE4: "C"}
    steps = []
    for vertices, code in _glyph(piece).path.iter_segments(simplify=False):
        numbers = " ".join(str(round(1000 * value)) for value in vertices)
        steps.append(letters[code] + numbers if code in letters else "Z")
    return "".join(steps)


@lru_cache(maxsize=2048)
def pdf_outline(piece: str) -> str:
    """A glyph's PDF path operators, in thousandths of an em."""
    path = _glyph(piece).path.transformed(Affine2D().scale(1000))
    steps, pen = [], np.zeros(2)
    for vertices, code in path.iter_segments(simplify=False):
        if code == Path.CURVE3:  # PDF has only cubic curves
            bend, end = vertices[:2], vertices[2:]
            vertices = np.concatenate([(pen + 2 * bend) / 3, (end + 2 * bend) / 3, end])
        numbers = " ".join(str(round(value)) for value in vertices)
        operator = {Path.MOVETO: "m", Path.LINETO: "l"}.get(code, "c")
        steps.append("h" if code == Path.CLOSEPOLY else f"{numbers} {operator}")
        pen = vertices[-2:]
    return " ".join(steps)


def extent(text: str, size: float) -> Box:
    """The bounding box of a text, in points from the start of its baseline."""
    glyphs = [_glyph(piece) for piece in _pieces(text)]
    bottom = min((glyph.bottom for glyph in glyphs), default=0)
    top = max((glyph.top for glyph in glyphs), default=0)
    return Box(0, bottom * size, sum(glyph.advance for glyph in glyphs) * size, top * size)


def _pieces(text: str) -> list[str]:
    pieces = []
    for piece in _PIECE.findall(text):
        if _NUMBER.fullmatch(piece):
            pieces += ["${-}$" if digit == "-" else digit for digit in piece[1:-1]]
        else:
            pieces.append(piece)
    return pieces


@lru_cache(maxsize=2048)
def _glyph(piece: str) -> _Glyph:
    if piece == DOT:
        return _Glyph(Path.unit_circle(), 2, -1, 1)
    if not piece.strip():
        return _Glyph(Path(np.zeros((1, 2)), readonly=True), 1 / 3, 0, 0)
    try:
        vertices, codes = text_to_path.get_text_path(_FONT, piece, ismath=len(piece) > 1)
    except ValueError:  # LaTeX beyond mathtext: better shown as typed than lost
        piece = piece.strip("$")
        vertices, codes = text_to_path.get_text_path(_FONT, piece, ismath=False)
    path = Path(np.array(vertices or [(0, 0)], dtype=float) / _EM, codes or None, readonly=True)
    drawn = np.asarray(path.vertices)[np.array(codes or [Path.MOVETO]) != Path.CLOSEPOLY]
    box = Box(*drawn.min(axis=0).tolist(), *drawn.max(axis=0).tolist())
    side_bearing = min(0.06, max(0.02, box.left))
    advance = 0.5 if piece.isdigit() else box.right + side_bearing
    return _Glyph(path, advance, box.bottom, box.top)
