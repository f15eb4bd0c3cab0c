"""The bodies of a `forces` key, and arrows as components along the ways that a body can move."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import lru_cache
from typing import Any, Self

from dashpot.grader.algebra.budget import Budget, ModelError
from dashpot.grader.algebra.linear import Algebra
from dashpot.grader.algebra.ratio import Ratio
from dashpot.grader.details import ModelDetails
from dashpot.grader.key import Key, per_key
from dashpot.notation.answers import Form, read_whole
from dashpot.notation.engineering import table
from dashpot.notation.engineering.forces import TypedArrow, read_forces
from dashpot.notation.printers.printing import to_text
from dashpot.notation.reading import parse_equations
from dashpot.notation.tree import Call, Negative, Symbol, Tree, symbols_in, walk

# A body's axes: 0 is right or up its slope, 1 is up or out of its slope, 2 is counterclockwise.
TURNING = 2
_LEVEL = {"right": (0, 1), "left": (0, -1), "up": (1, 1), "down": (1, -1)}
_TURNS = {"counterclockwise": (TURNING, 1), "clockwise": (TURNING, -1)}
_NORMALS = {"out of the slope": (1, 1), "into the slope": (1, -1)}
_SLOPED = {"up the slope": (0, 1), "down the slope": (0, -1), **_NORMALS}
_UNNAMED_SLOPE = "?slope"
_ANGLES = ("theta", "alpha", "beta", "phi")

_WORK_ON_AN_ARROW = 100_000

Vector = dict[int, Ratio]  # by axis; no component is zero
Terms = dict[tuple[int, str], Fraction | int]  # a vector multiplied out, by axis and monomial


@dataclass(frozen=True)
class Arrow:
    """One force or torque of a free-body diagram."""

    size: str  # "k*(x_2 - x_1)"
    direction: str  # see `FreeBody`
    element: str = ""  # its source, the same on both bodies of an action-reaction pair: "k_2"
    label: str = ""  # how a message names it, with no body: "the force of spring k_2"


@dataclass(frozen=True)
class FreeBody:
    """A body and the arrows on it.

    Directions are "right", "left", "up", "down", "clockwise" and "counterclockwise"; on a slope
    also "up the slope", "down the slope", "out of the slope" and "into the slope"; and
    "along +q" and "along -q" for each q of `moves` and `axes`; and "toward the p" and
    "away from the p" for each p of `toward`.
    What acts along no direction of `moves` is optional.
    """

    name: str
    moves: Mapping[str, str]  # each way it can move, and its positive direction: {"x_1": "down"}
    arrows: tuple[Arrow, ...]  # these make the key's text
    inertia: Mapping[str, str] = field(default_factory=dict)  # by `moves`: {"x_1": "m_1*x_1''"}
    across: tuple[Arrow, ...] = ()  # optional ones that the text leaves out: a cart's weight
    slope: str = ""  # the angle to the horizontal of the slope that it lies on
    rises: str = "right"  # the side to which that slope rises
    axes: Mapping[str, str] = field(default_factory=dict)  # more named directions: {"y": "right"}
    aliases: tuple[str, ...] = ()  # what else students may call it: "cart", "body 1"
    toward: Mapping[str, str] = field(default_factory=dict)  # where things lie: {"wall": "left"}


@dataclass(frozen=True)
class ForcesDetails(ModelDetails):
    """The model is given by its bodies, and not by equations."""

    bodies: Sequence[FreeBody] = ()
    constraints: Sequence[str] = ()

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> Self:
        def arrows(body: Mapping[str, Any]) -> dict[str, Any]:
            return {name: tuple(Arrow(**a) for a in body[name]) for name in ("arrows", "across")}

        bodies = [FreeBody(**{**body, **arrows(body)}) for body in data.get("bodies", ())]
        return super().from_data({**data, "bodies": bodies})


class DirectionError(ModelError):
    """A direction means nothing for this body. The argument says what to write instead."""


@dataclass(frozen=True, eq=False)
class Force:
    """An arrow resolved along and across the motion. It holds no `Ratio`, so it can be kept."""

    text: str
    parts: Mapping[int, Tree]  # by axis
    terms: Terms
    symbols: frozenset[Symbol]
    is_plain: bool  # it equals another such force only if their terms are the same
    across: Terms  # of its other part
    element: str = ""
    label: str = ""
    places: tuple[int, ...] = ()  # of the arrows that it stands for, among those typed for its body


class Frame:
    """One body's directions, and the key's forces on it."""

    def __init__(self, body: FreeBody, algebra: Algebra) -> None:
        self.body, self.algebra = body, algebra
        self._own = (_SLOPED if body.slope else _LEVEL | _NORMALS) | _TURNS
        self.axes = {name: self._own[words] for name, words in body.moves.items()}
        self.moving = [axis for axis, _ in self.axes.values()]
        self.force = lru_cache(maxsize=512)(self._force)
        self.known = [self._key_force(arrow) for arrow in body.arrows + body.across]
        self.wanted = [force for force in self.known[: len(body.arrows)] if force.terms]
        self.inertial = [
            self.force(algebra.tree_of(mass), f"along -{coordinate}").terms
            for coordinate, mass in body.inertia.items()
            if coordinate in self.axes
        ]

    def _force(self, size: Tree, direction: str) -> Force:
        algebra = self.algebra.fork(
            Budget(exact=_WORK_ON_AN_ARROW, sampled=_WORK_ON_AN_ARROW // 10)
        )
        form = algebra.form(size)
        shares = self._unit(direction, algebra).items()
        vector = {axis: (form * share).cancelled() for axis, share in shares}
        vector = {axis: part for axis, part in vector.items() if not algebra.vanishes(part)}
        along = {axis: part for axis, part in vector.items() if axis in self.moving}
        return Force(
            f"{to_text(size)} {direction}".strip(),
            {axis: part.tree() for axis, part in along.items()},
            terms_of(along),
            frozenset(symbol for part in along.values() for symbol in part.symbols),
            all(part.is_independent and len(part.denominator) == 1 for part in along.values()),
            terms_of({axis: part for axis, part in vector.items() if axis not in along}),
        )

    def size_of(self, arrow: Arrow) -> Tree:
        # Read as an arrow, since it may be a normal force that the problem does not declare.
        return read_whole(arrow.size, read_forces, Form(self.algebra.vocabulary)).value[0].size

    def _key_force(self, arrow: Arrow) -> Force:
        force = self.force(self.size_of(arrow), arrow.direction)
        return replace(force, element=arrow.element, label=arrow.label)

    def pointing(self, direction: str) -> tuple[str, int]:
        """The plain word that a direction comes to, and -1 if it is against that word."""
        body = self.body
        if not direction and len(self.axes) == 1:
            direction = next(iter(body.moves.values()))
        if direction.startswith("along "):
            sign, name = direction[6], direction[7:]
            named = {**body.axes, **body.moves}
            # "+x" is the body's own x_1.
            found = [each for each in named if name in ("", each, each.partition("_")[0])]
            if name in named or len(found) == 1:
                word, way = self.pointing(named.get(name) or named[found[0]])
                return word, -way if sign == "-" else way
        way_there, _, place = direction.partition(" the ")
        if place in body.toward:
            word, way = self.pointing(body.toward[place])
            return word, way if way_there == "toward" else -way
        return direction, 1

    def _unit(self, direction: str, algebra: Algebra) -> Vector:
        one, body = algebra.one, self.body
        direction, sign = self.pointing(direction)
        if direction in self._own:
            axis, way = self._own[direction]
            return {axis: one if way * sign > 0 else -one}
        if direction in _LEVEL and (body.rises or direction in ("up", "down")):
            sine, cosine = (algebra.form(Call(f, Symbol(body.slope))) for f in ("sin", "cos"))
            axis, way = _LEVEL[direction]
            along, across = (sine, cosine) if axis else (cosine, -sine)
            way *= -sign if body.rises == "left" and not axis else sign
            return {0: along, 1: across} if way > 0 else {0: -along, 1: -across}
        words = [word for word, (axis, _) in self._own.items() if axis in self.moving]
        shown = [word for word in words if body.slope or word not in _NORMALS]
        raise DirectionError(" or ".join(shown))


def terms_of(vector: Vector) -> Terms:
    terms: Terms = {}
    for axis, part in vector.items():
        ring, below = part.ring, part.denominator
        divisor = to_text(ring.tree(below)) if len(below) > 1 else ""
        shift = {} if divisor else {to_text(atom.tree): n for atom, n in ring.terms(below)[0][1]}
        for value, powers in ring.terms(part.numerator):
            factors = Counter({to_text(atom.tree): power for atom, power in powers})
            factors.subtract(shift)
            monomial = " ".join(f"{name}^{n}" for name, n in sorted(factors.items()) if n)
            terms[axis, f"{monomial} / {divisor}"] = int(value) if value % 1 == 0 else value
    return terms


def total(forces: Iterable[Force], algebra: Algebra) -> Vector:
    net: Vector = {}
    for force in forces:
        for axis, tree in force.parts.items():
            part = algebra.form(tree)
            net[axis] = net[axis] + part if axis in net else part
    return {axis: part.cancelled() for axis, part in net.items() if not algebra.vanishes(part)}


def is_normal(name: str) -> bool:
    return bool(re.fullmatch(table.NORMAL_FORCE, name))


def is_weight(name: str) -> bool:
    return bool(re.fullmatch(table.WEIGHT, name))


@per_key()
def frames_of(key: Key) -> list[Frame]:
    """A frame for each body. They share one algebra, which has the key's constraints."""
    named = [symbol.name for arrow in key_arrows(key) for symbol in symbols_in(arrow.size)]
    algebra = Algebra(key.names, Budget(), named)
    details = ForcesDetails.of(key)
    constraints = "; ".join(details.constraints)
    algebra.space = algebra.space.given(parse_equations(constraints, algebra.vocabulary))
    for arrow in key_arrows(key):
        algebra.form(arrow.size)
    names = dict.fromkeys(arrow.body for arrow in key_arrows(key))
    bodies = details.bodies or [_implied(name, key) for name in names]
    return [Frame(body, algebra) for body in bodies]


@per_key()
def key_arrows(key: Key) -> list[TypedArrow]:
    arrows = read_whole(key.text, read_forces, Form(key.names.vocabulary)).value
    if not all(arrow.direction for arrow in arrows):
        raise ValueError("each force needs a direction, as in `m: k*x left`")
    return arrows


def reversed_arrow(arrow: TypedArrow) -> TypedArrow:
    own = _SLOPED if arrow.direction in _SLOPED else _LEVEL | _TURNS
    if arrow.direction not in own:
        return replace(arrow, size=Negative(arrow.size))
    axis, way = own[arrow.direction]
    return replace(arrow, direction=next(words for words in own if own[words] == (axis, -way)))


def _implied(name: str, key: Key) -> FreeBody:
    """A body as far as the key's text shows it. Its coordinates' names are not known."""
    typed = [arrow for arrow in key_arrows(key) if arrow.body == name]
    sloped = any(arrow.direction in _SLOPED for arrow in typed)
    own = (_SLOPED if sloped else _LEVEL) | _TURNS
    varying = [each for each in key.names.vocabulary.varying if not is_normal(each)]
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
    declared = [name for name in key.names.vocabulary.symbols if name in _ANGLES]
    return (used or declared or [_UNNAMED_SLOPE])[0]
