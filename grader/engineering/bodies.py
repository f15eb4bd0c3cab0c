"""The bodies of a `forces` key, and arrows as components along the ways that a body can move."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache

from dashpot.grader.algebra.budget import Budget
from dashpot.grader.algebra.ratio import Ratio
from dashpot.grader.engineering.keys import Arrow, FreeBody
from dashpot.grader.engineering.linear import Algebra, vocabulary_of
from dashpot.grader.key import Key
from dashpot.notation.engineering import table
from dashpot.notation.engineering.forces import TypedArrow, read_forces
from dashpot.notation.names import Vocabulary
from dashpot.notation.printing import to_text
from dashpot.notation.reading import parse_equations
from dashpot.notation.spelling import passage_of
from dashpot.notation.tree import Call, Symbol, Tree, symbols_in, walk

# A body's axes: 0 is right or up its slope, 1 is up or out of its slope, 2 is counterclockwise.
TURNING = 2
_LEVEL = {"right": (0, 1), "left": (0, -1), "up": (1, 1), "down": (1, -1)}
_TURNS = {"counterclockwise": (TURNING, 1), "clockwise": (TURNING, -1)}
_NORMALS = {"out of the slope": (1, 1), "into the slope": (1, -1)}
_SLOPED = {"up the slope": (0, 1), "down the slope": (0, -1), **_NORMALS}
_UNNAMED_SLOPE = "?slope"
_ANGLES = ("theta", "alpha", "beta", "phi")

Vector = dict[int, Ratio]  # by axis; no component is zero
Terms = dict[tuple[object, ...], Fraction]  # a vector multiplied out


class DirectionError(Exception):
    """A direction means nothing for this body. The argument says what to write instead."""


@dataclass(frozen=True, eq=False)
class Force:
    """An arrow, by its part along the motion."""

    text: str
    vector: Vector
    terms: Terms
    symbols: frozenset[Symbol]
    element: str = ""
    label: str = ""


@dataclass
class Frame:
    """One body's directions."""

    body: FreeBody
    algebra: Algebra
    axes: dict[str, tuple[int, int]] = field(init=False)  # each coordinate's axis and sign

    def __post_init__(self) -> None:
        self.axes = {name: self._own[words] for name, words in self.body.moves.items()}

    @property
    def _own(self) -> dict[str, tuple[int, int]]:
        return (_SLOPED if self.body.slope else _LEVEL | _NORMALS) | _TURNS

    @property
    def moving(self) -> list[int]:
        return [axis for axis, _ in self.axes.values()]

    def vector(self, size: Tree, direction: str) -> Vector:
        form = self.algebra.form(size)
        parts = {axis: (form * share).cancelled() for axis, share in self._unit(direction).items()}
        return {axis: part for axis, part in parts.items() if not self.algebra.vanishes(part)}

    def force(self, vector: Vector, text: str, element: str = "", label: str = "") -> Force:
        along = {axis: part for axis, part in vector.items() if axis in self.moving}
        symbols = frozenset(symbol for part in along.values() for symbol in part.symbols)
        return Force(text, along, terms_of(along), symbols, element, label)

    def key_force(self, arrow: Arrow) -> Force:
        text = f"{arrow.size} {arrow.direction}"
        return self.force(self.key_vector(arrow), text, arrow.element, arrow.label)

    def key_vector(self, arrow: Arrow) -> Vector:
        return self.vector(_size(arrow.size, self.algebra.vocabulary), arrow.direction)

    def _unit(self, direction: str) -> Vector:
        one, body = self.algebra.one, self.body
        if not direction and len(self.axes) == 1:
            direction = next(iter(body.moves.values()))
        if direction.startswith("along "):
            sign, name = direction[6], direction[7:]
            named = {**body.axes, **body.moves}
            # "+x" is the body's own x_1.
            found = [each for each in named if name in ("", each, each.partition("_")[0])]
            if name in named or len(found) == 1:
                unit = self._unit(named.get(name) or named[found[0]])
                return {axis: -part if sign == "-" else part for axis, part in unit.items()}
        if direction in self._own:
            axis, way = self._own[direction]
            return {axis: one if way > 0 else -one}
        if direction in _LEVEL and (body.rises or direction in ("up", "down")):
            sine, cosine = (self.algebra.form(Call(f, Symbol(body.slope))) for f in ("sin", "cos"))
            axis, way = _LEVEL[direction]
            along, across = (sine, cosine) if axis else (cosine, -sine)
            way *= -1 if body.rises == "left" and not axis else 1
            return {0: along, 1: across} if way > 0 else {0: -along, 1: -across}
        words = [word for word, (axis, _) in self._own.items() if axis in self.moving]
        shown = [word for word in words if body.slope or word not in _NORMALS]
        raise DirectionError(" or ".join(shown))


@lru_cache(maxsize=2048)
def _size(text: str, vocabulary: Vocabulary) -> Tree:
    """A key's force, which may be an undeclared normal one."""
    arrows, faults = read_forces(passage_of(text), vocabulary)
    if faults:
        raise faults[0]
    return arrows[0].size


def terms_of(vector: Vector) -> Terms:
    terms: Terms = {}
    for axis, part in vector.items():
        part.ring.budget.spend(50 * len(part.numerator))
        below = part.denominator
        shift = below.monomial(0) if len(below) == 1 else (0,) * len(part.ring.variables)
        for powers, value in part.numerator.terms():
            monomial = tuple(int(up - down) for up, down in zip(powers, shift, strict=True))
            shared = str(below) if len(below) > 1 else ""
            terms[axis, monomial, shared] = Fraction(int(value.p), int(value.q))
    return terms


def total(forces: Iterable[Force], algebra: Algebra) -> Vector:
    net: Vector = {}
    for force in forces:
        for axis, part in force.vector.items():
            net[axis] = net[axis] + part if axis in net else part
    return {axis: part.cancelled() for axis, part in net.items() if not algebra.vanishes(part)}


def is_normal(name: str) -> bool:
    return bool(re.fullmatch(table.NORMAL_FORCE, name))


def is_weight(name: str) -> bool:
    return bool(re.fullmatch(table.WEIGHT, name))


def algebra_for(arrows: Sequence[TypedArrow], key: Key, budget: Budget) -> Algebra:
    """With the normal forces that the answer or the key names, and the key's constraints."""
    sizes = [arrow.size for arrow in (*arrows, *key_arrows(key))]
    algebra = Algebra(key, budget, [symbol.name for size in sizes for symbol in symbols_in(size)])
    constraints = "; ".join(key.details.get("constraints", ()))
    algebra.space = algebra.space.given(parse_equations(constraints, algebra.vocabulary))
    return algebra


@lru_cache(maxsize=256)
def key_arrows(key: Key) -> list[TypedArrow]:
    arrows, faults = read_forces(passage_of(key.text), vocabulary_of(key.symbols, key.varying))
    if faults:
        raise faults[0]
    if not arrows or not all(arrow.direction for arrow in arrows):
        raise ValueError("each force needs a direction, as in `m: k*x left`")
    return arrows


@lru_cache(maxsize=256)
def bodies_of(key: Key) -> list[FreeBody]:
    if "bodies" not in key.details:
        names = dict.fromkeys(arrow.body for arrow in key_arrows(key))
        return [_implied(name, key) for name in names]
    lists = ("arrows", "across")
    return [
        FreeBody(**{**data, **{name: tuple(Arrow(**a) for a in data[name]) for name in lists}})
        for data in key.details["bodies"]
    ]


def _implied(name: str, key: Key) -> FreeBody:
    """A body as far as the key's text shows it. Its coordinates' names are not known."""
    typed = [arrow for arrow in key_arrows(key) if arrow.body == name]
    sloped = any(arrow.direction in _SLOPED for arrow in typed)
    own = (_SLOPED if sloped else _LEVEL) | _TURNS
    varying = [
        each for each in vocabulary_of(key.symbols, key.varying).varying if not is_normal(each)
    ]
    placed = [(own[arrow.direction][0], arrow) for arrow in typed if arrow.direction in own]
    driven = [
        axis for axis, arrow in placed if any(s.name in varying for s in symbols_in(arrow.size))
    ]
    axes = {*driven, *(axis for axis, _ in placed if axis != 1)} or {1}
    moves = {f"?{axis}": words for words, (axis, way) in own.items() if axis in axes and way > 0}
    pointed = {arrow.direction[7:] for arrow in typed if arrow.direction.startswith("along ")}
    if pointed and not placed:
        moves = dict(zip(sorted(pointed), ("right", "up", "counterclockwise"), strict=False))
    arrows = tuple(
        Arrow(to_text(arrow.size), arrow.direction, to_text(arrow.size), "") for arrow in typed
    )
    return FreeBody(name, moves, arrows, slope=_slope_angle(key) if sloped else "", rises="")


def _slope_angle(key: Key) -> str:
    calls = [
        node for arrow in key_arrows(key) for node in walk(arrow.size) if isinstance(node, Call)
    ]
    used = [call.argument.name for call in calls if isinstance(call.argument, Symbol)]
    declared = [name for name in vocabulary_of(key.symbols, key.varying).symbols if name in _ANGLES]
    return (used or declared or [_UNNAMED_SLOPE])[0]
