"""Estimates a label's size before it is typeset. The estimate is close, and never too small."""

import re
from dataclasses import dataclass
from functools import lru_cache

CM_PER_POINT = 2.54 / 72

_TOKEN = re.compile(r"\\[A-Za-z]+|\\.|.", re.DOTALL)
_SCRIPT = 0.82  # script faces are cut wider than a plain reduction to 70%
_WIDTHS = {
    character: width
    for characters, width in (
        (".,'!:|", 0.3),
        ("()[]", 0.4),
        ("ijlt;", 0.47),
        ("0123456789/*bceorsq", 0.51),
        ("adfghknpuvxyz", 0.61),
        ("IJ", 0.67),
        ("wLS", 0.75),
        ("ABCEFGOPRTUVYZ", 0.83),
        ("m", 0.89),
        ("DHKNQX", 0.93),
        ("MW", 1.09),
        ("+-", 1.23),
        ("=<>", 1.34),
    )
    for character in characters
}
_SPACES = {r"\,": 0.17, r"\;": 0.28, r"\:": 0.23, "\\ ": 0.34, "~": 0.34, r"\!": 0.0}
_SPACES |= {r"\quad": 1.0, r"\qquad": 2.0, r"\right": 0.17, " ": 0.0}
_GREEK = (
    "alpha beta gamma delta epsilon varepsilon zeta eta theta vartheta iota kappa lambda mu nu "
    "xi pi rho sigma tau upsilon phi varphi chi psi omega ell"
)
_COMMANDS = {f"\\{name}": 0.7 for name in _GREEK.split()}
_COMMANDS |= {f"\\{name.capitalize()}": 0.85 for name in _GREEK.split()}
_COMMANDS |= {r"\cdot": 0.73, r"\circ": 0.51, r"\prime": 0.34, r"\int": 0.85}
_COMMANDS |= dict.fromkeys((r"\sin", r"\cos", r"\tan", r"\exp", r"\log", r"\ln"), 1.8)
_ACCENTS = (r"\dot", r"\ddot", r"\hat", r"\bar", r"\vec", r"\tilde", r"\overline")
_WORDS = (r"\text", r"\mathrm", r"\textrm", r"\operatorname", r"\mathit", r"\textit")
_BOLD = (r"\mathbf", r"\textbf", r"\boldsymbol")
_FRACTIONS = (r"\frac", r"\dfrac", r"\tfrac")


@dataclass(frozen=True)
class _Extent:
    """The size of a piece of a label, in ems, with height and depth from the baseline."""

    width: float = 0
    height: float = 0
    depth: float = 0

    def then(self, other: "_Extent") -> "_Extent":
        height, depth = max(self.height, other.height), max(self.depth, other.depth)
        return _Extent(self.width + other.width, height, depth)


@lru_cache(maxsize=4096)
def label_size(latex: str, points: float = 10) -> complex:
    """The label's width + j height, in centimetres."""
    tokens = _TOKEN.findall(latex)[::-1]
    extent = _Extent()
    while tokens:
        extent = extent.then(_group(tokens, words=False))
    # TeX's small sizes are cut wider, too.
    widening = 1 + max(0, 10 - points) * 0.04
    ems = complex(extent.width * widening + 0.04, max(extent.height, 0.72) + extent.depth + 0.04)
    return ems * points * CM_PER_POINT


def _group(tokens: list[str], words: bool) -> _Extent:
    """Consumes tokens, which are in reverse order, up to the closing brace."""
    extent = _Extent()
    while tokens and tokens[-1] != "}":
        is_sign = not extent.width and tokens[-1] in "+-"  # which has no space around it
        extent = extent.then(_atom(tokens, words)).then(_Extent(-0.43 * is_sign))
    if tokens:
        tokens.pop()
    return extent


def _argument(tokens: list[str], words: bool) -> _Extent:
    while tokens and tokens[-1] == " ":
        tokens.pop()
    return _atom(tokens, words) if tokens else _Extent()


def _atom(tokens: list[str], words: bool) -> _Extent:
    token = tokens.pop()
    if token == "{":
        return _group(tokens, words)
    if token == "_":
        inner = _argument(tokens, words)
        return _Extent(inner.width * _SCRIPT + 0.06, 0, 0.26 + inner.depth * 0.7)
    if token == "^":
        inner = _argument(tokens, words)
        return _Extent(inner.width * _SCRIPT + 0.06, 0.45 + inner.height * 0.7, 0)
    if token in _ACCENTS:
        inner = _argument(tokens, words)
        return _Extent(max(inner.width, 0.55), inner.height + 0.27, inner.depth)
    if token in _WORDS:
        return _argument(tokens, words=True)
    if token in _BOLD:
        inner = _argument(tokens, words=True)
        return _Extent(inner.width * 1.2, inner.height, inner.depth)
    if token in _FRACTIONS:
        above, below = _argument(tokens, words), _argument(tokens, words)
        height, depth = 0.68 + above.height, 0.7 + below.depth
        return _Extent(max(above.width, below.width) + 0.26, height + above.depth, depth)
    if token == r"\sqrt":
        inner = _argument(tokens, words)
        return _Extent(inner.width + 0.9, inner.height + 0.35, inner.depth + 0.25)
    return _glyph(token, words)


def _glyph(token: str, words: bool) -> _Extent:
    if token == r"\left":
        return _Extent(0.25, 1.0, 0.5)
    if token in _SPACES:
        return _Extent(0.34 if words and token == " " else _SPACES[token])
    if token == r"\int":
        return _Extent(1.2, 1.37, 0.87)
    if token.startswith("\\"):
        return _Extent(_COMMANDS.get(token, max(1.6, 0.5 * len(token))), 0.72, 0.21)
    height = 0.46 if token in "acegmnopqrsuvwxyz" else 0.85 if token == "'" else 0.75
    depth = 0.25 if token in "fgjpqyQ()[]/|,;" else 0.09 if token in "+-" else 0.02
    return _Extent(_WIDTHS.get(token, 1.0), height, depth)
