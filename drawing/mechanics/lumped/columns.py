"""Orders a chain's bodies into columns, and lists the tracks that must run between them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from dashpot.drawing.canvas.geometry import dot
from dashpot.drawing.mechanics.connectors import CONNECTORS
from dashpot.drawing.mechanics.lumped.pieces import LANE, Tie, ends_on
from dashpot.drawing.mechanics.lumped.plan import Chain, Plan
from dashpot.mechanics.bodies import GROUND, Body
from dashpot.mechanics.lumped.spans import Applied, Span

# A cart is two posts with its riders between them. A seat is the room that a wheel takes on one.
Role = Literal["block", "plate", "joint", "post", "seat", "rotor", "gear"]


@dataclass
class Column:
    """The place of one body. `start` and `stop` are along the chain, `low` and `high` across."""

    body: Body
    role: Role
    level: int = 0  # how many carts lie under it
    width: float = 0
    base: float = 0  # the height of what it stands on
    low: float = 0
    high: float = 0
    start: float = 0
    arms: list[float] = field(default_factory=list)  # lanes that it reaches without growing
    rubs: list[Span] = field(default_factory=list)  # friction against what it lies on
    contacts: list[tuple[Tie, int]] = field(default_factory=list)  # ties that leave sideways

    @property
    def stop(self) -> float:
        return self.start + self.width

    @property
    def centre(self) -> float:
        return self.start + self.width / 2

    @property
    def middle(self) -> float:
        return (self.low + self.high) / 2


@dataclass
class Track:
    """A connector, force or tie that needs a lane, between the columns `before` and `after`.

    An end that is None is a wall, the tip of a force, or the way out of the chain.
    """

    before: int | None
    after: int | None
    gaps: range  # gap i lies just before column i
    span: Span | None = None
    load: Applied | None = None
    tie: Tie | None = None
    end: int = 0  # of the tie
    at: float = 0

    @property
    def columns(self) -> list[int]:
        return [index for index in (self.before, self.after) if index is not None]

    @property
    def lanes(self) -> int:
        is_rope = self.tie is not None and self.tie.kind == "bent" and self.end == 0
        return len(self.tie.spans) if self.tie and not is_rope else 1

    @property
    def half(self) -> float:
        """The distance from its middle to its outermost lane."""
        return LANE * (self.lanes - 1) / 2

    @property
    def is_wall(self) -> bool:
        return self.span is not None and len(self.columns) == 1


def arrange(
    plan: Plan, chain: Chain, ties: Sequence[Tie], mirrored: bool
) -> tuple[list[Column], list[Track]]:
    bodies = plan.system.bodies
    names = [name for name in bodies if name in chain.members or bodies[name].on in chain.members]
    rubbing = [span for span in chain.spans if _rubs_on_support(span, bodies, ties)]
    running = [span for span in chain.spans if span not in rubbing]
    forward = {
        span.name: dot(plan.vector(span.direction), chain.axis) > 0 if chain.line else not mirrored
        for span in running
    }
    steps = [_ends(span, forward) for span in running]
    columns = list(_columns(names, "", 0, steps, plan, ties))
    for span in rubbing:
        next(each for each in columns if each.body.name == span.second.body).rubs.append(span)
    tracks = [_span_track(span, *_ends(span, forward), columns) for span in running]
    _reach_common_wall(tracks, columns, is_shaft=chain.line is None)
    for tie in ties:
        for end, (port, way) in enumerate(zip(tie.ports, tie.ways, strict=True)):
            if port.body not in chain.members:
                continue
            first, last = _places(port.body, columns)
            if tie.kind == "contact" or abs(dot(way, chain.axis)) < 0.999:
                columns[first].contacts.append((tie, end))
            elif dot(way, chain.axis) > 0:
                tracks.append(
                    Track(last, None, range(last + 1, len(columns) + 1), tie=tie, end=end)
                )
            else:
                tracks.append(Track(None, first, range(first + 1), tie=tie, end=end))
    for load in plan.system.loads:
        way = dot(plan.vector(load.direction), chain.axis)
        if load.port.body in chain.members and abs(way) > 0.999:
            tracks.append(_load_track(load, way > 0, columns, tracks))
    return columns, tracks


def _rubs_on_support(span: Span, bodies: Mapping[str, Body], ties: Sequence[Tie]) -> bool:
    """Whether a span is drawn as a film under its body. Other friction is a dashpot."""
    slider = bodies[span.second.body] if CONNECTORS[span.kind].rubs else None
    if slider is None or span.first.body != (slider.on or GROUND):
        return False
    meshes = sum(tie.kind == "contact" for tie, _ in ends_on(slider.name, ties))
    return (slider.kind == "mass" or bool(slider.inertia or slider.radii)) and meshes < 2


def _ends(span: Span, forward: Mapping[str, bool]) -> tuple[str, str]:
    first, second = span.first.body, span.second.body
    return (first, second) if forward[span.name] else (second, first)


def _columns(
    names: Sequence[str],
    carrier: str,
    level: int,
    steps: Sequence[tuple[str, str]],
    plan: Plan,
    ties: Sequence[Tie],
) -> Iterator[Column]:
    bodies = plan.system.bodies
    here = [name for name in names if bodies[name].on == carrier]

    def lifted(name: str) -> str:
        """The body at this level that is, or carries, the named one."""
        while name in bodies and name not in here:
            name = bodies[name].on
        return name

    for name in _in_order(here, [(lifted(before), lifted(after)) for before, after in steps]):
        body = bodies[name]
        riders = list(_columns(names, name, level + 1, steps, plan, ties))
        if riders:
            yield from (Column(body, "post", level), *riders, Column(body, "post", level))
        else:
            yield Column(body, _role(body, plan, ties), level)


def _in_order(names: Sequence[str], steps: Sequence[tuple[str, str]]) -> list[str]:
    """Sorts bodies along the chain, keeping connected ones next to each other if possible."""
    order: list[str] = []
    waiting = list(names)

    def rank(name: str) -> tuple[int, int]:
        earlier = [before for before, after in steps if after == name != before]
        latest = max((order.index(each) for each in earlier if each in order), default=-1)
        return sum(each in waiting for each in earlier), -latest

    while waiting:
        order.append(min(waiting, key=rank))
        waiting.remove(order[-1])
    return order


def _role(body: Body, plan: Plan, ties: Sequence[Tie]) -> Role:
    if body.name in plan.faces:
        return "seat"
    meshes = any(tie.kind == "contact" for tie, _ in ends_on(body.name, ties))
    if body.turns and meshes:
        return "gear"
    if body.kind == "node" and not (meshes or body.radii):
        return "joint" if body.status == "free" or body.turns else "plate"
    return "rotor" if body.turns else "block"


def _places(name: str, columns: Sequence[Column]) -> tuple[int, int]:
    places = [index for index, column in enumerate(columns) if column.body.name == name]
    return places[0], places[-1]


def _span_track(span: Span, before: str, after: str, columns: Sequence[Column]) -> Track:
    if before == GROUND:
        first = _places(after, columns)[0]
        return Track(None, first, range(first, first + 1), span)
    if after == GROUND:
        last = _places(before, columns)[1]
        return Track(last, None, range(last + 1, last + 2), span)
    (near_first, near_last), (far_first, far_last) = (
        _places(each, columns) for each in (before, after)
    )
    if near_first < far_first < near_last:  # from a cart's near post to its rider
        left, right = near_first, far_first
    elif far_first < near_first < far_last:
        left, right = near_last, far_last
    else:
        left, right = (near_last, far_first) if near_last < far_first else (far_last, near_first)
    return Track(left, right, range(left + 1, right + 1), span)


def _reach_common_wall(tracks: Sequence[Track], columns: Sequence[Column], is_shaft: bool) -> None:
    """Extends a grounded connector out of its cart, or past one body to share a wall."""
    count = len(columns)
    walls = {(track.before, track.after) for track in tracks if track.is_wall}
    for track in tracks:
        if not track.is_wall or is_shaft:
            continue
        index = track.columns[0]
        if track.before is None:
            passed, gaps, shared = columns[:index], range(index + 1), (None, index - 1) in walls
        else:
            passed, gaps = columns[index + 1 :], range(index + 1, count + 1)
            shared = (index + 1, None) in walls
        solid = [column for column in passed if column.role != "post"]
        # Something that joins a passed body to one beyond would have to cross it.
        crosses = any(
            each.before is not None and each.before < index < (each.after or 0) for each in tracks
        )
        if len(solid) <= int(shared or columns[index].level > 0) and not crosses:
            track.gaps = gaps


def _load_track(
    load: Applied, forward: bool, columns: Sequence[Column], tracks: Sequence[Track]
) -> Track:
    """A force's track: pulling on one face, or pushing on the other if that is less crowded."""
    first, last = _places(load.port.body, columns)
    near = Track(None, first, range(first, first + 1), load=load)
    far = Track(last, None, range(last + 1, last + 2), load=load)

    def crowd(option: Track) -> int:
        gap = option.gaps[0]
        return sum(gap in (track.gaps[0], track.gaps[-1]) for track in tracks)

    return min((far, near) if forward else (near, far), key=crowd)
