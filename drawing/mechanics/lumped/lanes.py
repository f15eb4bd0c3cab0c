"""Gives each track of a chain a lane, enlarges the bodies to reach them, and spaces the bodies."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from dashpot.drawing.canvas.geometry import UP, dot
from dashpot.drawing.canvas.label_sizes import label_size
from dashpot.drawing.mechanics.connectors import CONNECTORS
from dashpot.drawing.mechanics.labels import body_label
from dashpot.drawing.mechanics.lumped.columns import Column, Track
from dashpot.drawing.mechanics.lumped.pieces import LANE, RADIUS, Knobs
from dashpot.drawing.mechanics.symbols import WHEEL_RADIUS

LIFT = 2 * WHEEL_RADIUS  # of a body over what it stands on
DECK = 0.62
EDGE = 0.33  # from a body's outermost lane to its edge
GEAR, GEAR_STEP = 0.3, 1.0  # a gear's width, and how far apart those of a compound gear are
_HEADROOM = 0.7  # for a coordinate's arrow
_BRANCH = 2.5  # between ties that lead to different pieces


@dataclass
class Lanes:
    """A chain in its own frame. Height 0 is the floor if it stands, and otherwise its axis."""

    columns: list[Column]
    tracks: list[Track]
    axis: complex
    standing: bool
    is_shaft: bool

    def adjacent(self, gap: int) -> list[Track]:
        here = [track for track in self.tracks if track.gaps == range(gap, gap + 1)]
        return sorted(
            here, key=lambda track: (not track.is_wall, bool(track.load), bool(track.tie))
        )

    def is_touched(self, column: Column, side: int) -> bool:
        """Whether a tie leaves a body across the chain, upward (1) or downward (-1)."""
        return any(dot(tie.ways[end], self.axis * UP) * side > 0.5 for tie, end in column.contacts)

    def wall(self, track: Track) -> float:
        """Where along the chain a track meets the ground."""
        gap = track.gaps[0 if track.before is None else -1]
        length = 1.7 if gap in (0, len(self.columns)) else 1.45
        if track.before is None:
            return self.columns[gap].start - length
        return self.columns[gap - 1].stop + length


def lay_lanes(lanes: Lanes, knobs: Knobs) -> None:
    gaps = [lanes.adjacent(gap) for gap in range(len(lanes.columns) + 1)]
    _size_columns(lanes, gaps, knobs)
    for gap, here in enumerate(gaps):
        _fill_gap(lanes, gap, here, knobs)
    if not (lanes.standing or any(_shift(track, knobs) for track in lanes.tracks)):
        for column in lanes.columns:
            if column.role in ("block", "plate"):  # it hangs level
                column.high = max(column.high, -column.low)
                column.low = -column.high
    _bypass(lanes, knobs)
    _space_out(lanes, gaps)


def _size_columns(lanes: Lanes, gaps: Sequence[Sequence[Track]], knobs: Knobs) -> None:
    tall = {
        lanes.columns[index].level
        for here in gaps
        for track in here
        for index in track.columns
        if sum(each.lanes for each in here) > 1 and lanes.columns[index].role == "block"
    }
    for column in lanes.columns:
        label = label_size(body_label(column.body))
        column.base = column.level * (LIFT + DECK)
        column.width, across = _size(column, label, lanes, knobs)
        if lanes.standing:
            across = LANE + 2 * EDGE if column.level in tall and column.role == "block" else across
            column.low = column.base + LIFT
            if column.role == "joint":
                height = LIFT + EDGE + LANE / 2 if column.level in tall else RADIUS
                column.low = column.base + height
            column.high = column.low + across
        else:
            column.low, column.high = -across / 2, across / 2


def _size(column: Column, label: complex, lanes: Lanes, knobs: Knobs) -> tuple[float, float]:
    """A body's size along the chain and across it."""
    if column.role == "block":
        racked = any(tie.kind == "contact" for tie, _ in column.contacts)
        if abs(lanes.axis.real) < 0.1:
            return 3.0 if racked else 0.85, max(0.8 if racked else 1.3, label.real + 0.35)
        return max(3.0 if racked else 1.25, label.real + 0.45), 1.0
    if column.role == "gear":
        steps = len(column.body.radii)
        driving = steps == 1 and any(end == 0 for _, end in column.contacts)
        radius = (0.62 if driving else 1.1) + 0.3 * knobs.get(("size", column.body.name), 0)
        return GEAR + GEAR_STEP * (steps - 1), 2 * radius
    return {
        "rotor": (max(0.7, label.real + 0.28), 1.4),
        "plate": (0.22, 1.0 if lanes.standing else 1.3),
        "post": (0.26, DECK),
        "seat": (2 * RADIUS + 0.5, 2 * RADIUS - LIFT),
        "joint": (0.0, 0.0),
    }[column.role]


def _fill_gap(lanes: Lanes, gap: int, here: list[Track], knobs: Knobs) -> None:
    if not here:
        return
    knob = lanes.columns[here[0].columns[0]].body.name
    if knobs.get(("swap", knob)):
        ties = [track for track in here if track.tie]
        here = [ties.pop() if track.tie else track for track in here]
    ends = [lanes.columns[index] for track in here for index in track.columns]
    branching = sum(bool(track.tie) for track in here) > 1 and not lanes.standing
    across = 0.0
    for previous, track in pairwise(here):
        across += previous.half + track.half + (0.85 if track.load and not lanes.standing else LANE)
        if previous.tie and track.tie:
            across += (_BRANCH - LANE) * branching + 0.6 * knobs.get(("spread", knob), 0)
        if previous.is_wall != track.is_wall:
            across += 0.1
        track.at = across
    lowest = -here[0].half
    middle = (lowest + across + here[-1].half) / 2
    shift = -middle
    if lanes.standing:
        top = max(ends, key=lambda column: (column.base, column.role == "post", column.middle))
        level = top.base + RADIUS if top.role == "seat" else top.middle
        if len(here) == 1 and here[0].tie and here[0].lanes == 1:
            level = min(level, top.base + RADIUS)
        shift = max(level - middle, top.base + LIFT + min(EDGE, DECK / 2) - lowest)
    else:  # what carries the chain on stays on its axis
        inside = 0 < gap < len(lanes.columns)
        on_axis = [each.at for each in here if not each.load and not (each.is_wall and inside)]
        shift = -(on_axis[0] + on_axis[-1]) / 2 if on_axis else shift
    for track in here:
        track.at += shift + _shift(track, knobs)
        for index in track.columns:
            _grow(lanes, lanes.columns[index], track.at, track.half)


def _shift(track: Track, knobs: Knobs) -> float:
    return knobs.get(("shift", f"{track.tie.name} {track.end}"), 0) if track.tie else 0


def _grow(lanes: Lanes, column: Column, at: float, half: float) -> None:
    margin = half + {"joint": 0, "seat": 0, "post": DECK / 2}.get(column.role, EDGE)
    column.high = max(column.high, at + margin)
    if not lanes.standing or column.role == "joint":
        column.low = min(column.low, at - margin)
    if lanes.is_shaft and column.role != "joint":
        column.high = max(column.high, -column.low)
        column.low = -column.high


def _skyline(lanes: Lanes, column: Column, side: int) -> float:
    """How far from the axis a track must be to pass this column on one side."""
    edge = column.high if side > 0 else -column.low
    if column.role == "post":
        return edge
    if lanes.is_touched(column, side):
        return edge + 2 * RADIUS + 0.6
    if lanes.is_shaft:
        return edge + (0.95 if side > 0 else 0.8)
    if side > 0:
        return edge + (_HEADROOM if lanes.standing else _HEADROOM + 0.1)
    return edge + (0.45 if column.rubs else 0.1)


def _bypass(lanes: Lanes, knobs: Knobs) -> None:
    """Gives outer lanes to the tracks that pass a body, the shortest first."""
    columns = lanes.columns
    sides = (1,) if lanes.standing else (-1, 1)
    done = [track for track in lanes.tracks if len(track.gaps) == 1]
    passing = [track for track in lanes.tracks if len(track.gaps) > 1]

    def passers(index: int, side: int) -> list[Track]:
        over = (each for each in done if index in each.gaps and index + 1 in each.gaps)
        return [each for each in over if each.at * side > 0]

    def lane(track: Track, side: int) -> float:
        limits = [_skyline(lanes, columns[index], side) + 0.3 for index in track.gaps[:-1]]
        for each in done:
            if each.gaps[0] <= track.gaps[-1] and track.gaps[0] <= each.gaps[-1]:
                limits.append(each.at * side + LANE * (each.lanes + 1) / 2)
        if lanes.standing:
            limits += [columns[index].base + RADIUS for index in track.columns]
        return max(limits) + track.half

    def trouble(track: Track, side: int) -> tuple[int, float]:
        guided = side < 0 and any(columns[index].rubs for index in track.gaps[:-1])
        crossed = sum(len(passers(index, side)) for index in track.columns)
        return crossed, lane(track, side) + guided

    for track in sorted(passing, key=lambda track: len(track.gaps)):
        side = min(sides, key=lambda side: trouble(track, side))
        if track.tie and knobs.get(("swap", columns[track.columns[0]].body.name)):
            side = -side if -side in sides else side
        track.at = side * (lane(track, side) + max(0, side * _shift(track, knobs)))
        for index in track.columns:
            blocked = passers(index, side) or (lanes.is_shaft and passers(index, -side))
            if blocked or columns[index].role in ("seat", "gear"):
                columns[index].arms.append(track.at)
            else:
                _grow(lanes, columns[index], track.at, track.half)
        done.append(track)


def _space_out(lanes: Lanes, gaps: Sequence[Sequence[Track]]) -> None:
    columns = lanes.columns
    usual = 1.85 if len(columns) <= 4 else 1.55
    for gap in range(1, len(columns)):
        before, after = columns[gap - 1], columns[gap]
        length = 0.45 if before.level != after.level else 1.3
        for track in gaps[gap]:
            rigid = track.span is not None and CONNECTORS[track.span.kind].is_link
            length = max(length, 2.05 if track.is_wall else 1.3 if rigid else usual)
        if before.level > after.level and before.rubs:
            length = max(length, 0.6)
        if not any(track.span for track in gaps[gap]) and before.level == after.level:
            length = max(length, 1.5)
        if "gear" in (before.role, after.role):  # a turning arrow may have to ring its shaft
            length += 0.6
        after.start = before.stop + length + (0.2 if lanes.is_shaft else 0)
