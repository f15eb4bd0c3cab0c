"""Works out where each item of a sketch lies, from the items before it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from dashpot.drawing.canvas.geometry import (
    DOWN,
    LEFT,
    RIGHT,
    UP,
    angle_of,
    cross,
    dot,
    heading,
    unit,
)
from dashpot.drawing.sketches.kinds import KINDS, Placed, flight
from dashpot.errors import InputError, suggest

WAYS = {"right": RIGHT, "up": UP, "left": LEFT, "down": DOWN}
SMALLEST, LARGEST = 0.05, 17  # centimetres
Place = str | complex


@dataclass(frozen=True)
class Item:
    """One line of a sketch. Lengths are in centimetres, and angles in degrees."""

    kind: str
    label: str
    sizes: Mapping[str, float]
    at: Place | None = None
    to: Place | None = None
    on: str = ""
    along: str = ""
    turn: float = 0
    distance: float | None = None
    offset: float = 0
    between: tuple[str, ...] = ()
    side: str = ""
    dashed: bool = False


@dataclass
class Layout:
    """The items that are placed so far. An error's place is a key of the item in hand."""

    placed: dict[str, tuple[str, Placed]] = field(default_factory=dict)

    def add(self, name: str, item: Item) -> Placed:
        kind = KINDS[item.kind]
        shape = Placed(0, kind.way, offset=item.offset, **{**kind.sizes, **item.sizes})
        shape = self._angle(item, shape) if item.between else self._position(item, shape)
        _check_sizes(item, shape)
        self.placed[name] = item.kind, shape
        return shape

    def _find(self, name: str, key: str, words: tuple[str, ...] = ()) -> tuple[str, Placed]:
        if name not in self.placed:
            known = [*words, *self.placed]
            cure = suggest(name, known) if known else "Give the first item's place as [x, y]."
            raise InputError(key, f"no item above this one is named {name!r:.60}", cure)
        return self.placed[name]

    def _point(self, place: Place, key: str) -> complex:
        if not isinstance(place, str):
            return place
        name, _, part = place.partition(".")
        kind, shape = self._find(name, key)
        points = points_of(kind, shape)
        if part and part not in points:
            cure = suggest(part, points) if points else f'Write "{name}" alone.'
            raise InputError(key, f"{name} has no point named {part!r:.60}", cure)
        return points.get(part, shape.at)

    def _way(self, name: str, key: str) -> complex:
        return WAYS.get(name) or self._find(name, key, tuple(WAYS))[1].way

    def _position(self, item: Item, shape: Placed) -> Placed:
        is_body = KINDS[item.kind].form == "body"
        kind, base = self._find(item.on, "on") if item.on else ("", shape)
        is_flat = bool(kind) and (KINDS[kind].form == "span" or kind == "block")
        way = self._way(item.along, "along") if item.along else base.way if is_flat else shape.way
        way *= heading(item.turn)
        at, shift = self._point(item.at or 0j, "at"), way * complex(item.distance or 0, item.offset)
        rise = shape.half.imag * is_body
        if is_flat and kind != "parabola":
            foot = base.middle if item.distance is None else base.at + base.way * item.distance
            if kind == "block":
                foot = base.at + base.way * (item.distance or 0)
            at, shift = foot + base.way * UP * (base.height / 2 + rise + item.offset), 0
        elif kind and base.radius:  # outside a body, or inside a track
            at = base.at + way * (base.radius + (rise if KINDS[kind].form == "body" else -rise))
        elif kind:
            raise InputError("on", f"nothing can rest on a {kind}", "Place this one with `at`.")
        elif item.to is not None and item.at is None:
            at = self._point(item.to, "to") - way * shape.length
        elif item.to is not None:
            run = self._point(item.to, "to") - at
            way, shape = unit(run or RIGHT), replace(shape, length=abs(run))
            shift = way * complex(item.distance or 0, item.offset)
        if is_body:  # it stays upright, unless it rests on a slope
            way = base.way if is_flat else RIGHT
        return replace(shape, at=at + shift, way=way)

    def _angle(self, item: Item, shape: Placed) -> Placed:
        """The angle at which two lines meet, on the side where more of each lies."""
        ways = [self._way(name, "between") for name in item.between]
        lines = [None if name in WAYS else self.placed[name][1] for name in item.between]
        if abs(cross(*ways)) < 0.01:
            raise InputError("between", "the two are parallel", "Name two lines that meet.")
        first, second = lines
        if item.at is not None or not (line := first or second):
            vertex = self._point(item.at or 0j, "at")
        elif first and second:
            vertex = first.at + first.way * cross(second.at - first.at, second.way) / cross(*ways)
        else:
            vertex = line.at
        start, stop = (
            -way if each and dot(each.middle - vertex, way) < -SMALLEST else way
            for each, way in zip(lines, ways, strict=True)
        )
        return replace(shape, at=vertex, way=start, sweep=angle_of(stop / start))


def points_of(kind: str, shape: Placed) -> dict[str, complex]:
    """The points of an item that have names."""
    at, way, half = shape.at, shape.way, shape.half
    match KINDS[kind].form:
        case "body":
            sides = {"right": half.real, "top": half.imag * UP}
            sides |= {"left": -half.real, "bottom": half.imag * DOWN}
            return {name: at + way * reach for name, reach in sides.items()}
        case "span" if kind == "parabola":
            return {"start": at, "top": flight(shape)[1], "end": shape.end}
        case "span":
            return {"start": at, "middle": shape.middle, "end": shape.end}
        case "arc":
            turns = {"start": 0, "middle": shape.sweep / 2, "end": shape.sweep}
            return {name: at + way * shape.radius * heading(x) for name, x in turns.items()}
    return {}


def _check_sizes(item: Item, shape: Placed) -> None:
    for key in KINDS[item.kind].sizes:
        least = {("spring", "length"): 0.6, ("damper", "length"): 0.6, ("parabola", "height"): 0}
        low, size = least.get((item.kind, key), SMALLEST), getattr(shape, key)
        if key == "sweep" and abs(size) < 1:
            raise InputError(key, f"the {item.kind} has no length", "Give it 1 degree or more.")
        if key != "sweep" and not low <= size <= LARGEST:
            cause = f"the {key} of this {item.kind} is {size:.3g} cm"
            cure = f"Make it {low} to {LARGEST} cm."
            raise InputError(key if key in item.sizes else "to", cause, cure)
