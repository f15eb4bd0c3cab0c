"""Draws a chain: its bodies, and the connectors and forces in their lanes."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from dashpot.drawing.canvas import annotations
from dashpot.drawing.canvas.geometry import UP
from dashpot.drawing.canvas.pens import CONNECTOR, RIGID
from dashpot.drawing.mechanics import symbols
from dashpot.drawing.mechanics.labels import tex
from dashpot.drawing.mechanics.lumped import blocks, rotors
from dashpot.drawing.mechanics.lumped.columns import Column, Track, arrange
from dashpot.drawing.mechanics.lumped.connectors import connector, lead
from dashpot.drawing.mechanics.lumped.lanes import Lanes, lay_lanes
from dashpot.drawing.mechanics.lumped.pieces import (
    LANE,
    RADIUS,
    Floor,
    Knobs,
    Piece,
    Solid,
    Terminal,
    Tie,
)
from dashpot.drawing.mechanics.lumped.plan import Chain, Plan

_FORCE = 0.85


def chain_piece(plan: Plan, chain: Chain, ties: Sequence[Tie], knobs: Knobs) -> Piece:
    columns, tracks = arrange(plan, chain, ties, bool(knobs.get(("mirror", chain.members[0]))))
    level = chain.line is not None and chain.line.quarter % 2 == 0
    standing = level and any(column.role in ("block", "post") for column in columns)
    lanes = Lanes(columns, tracks, chain.axis, standing, is_shaft=chain.line is None)
    lay_lanes(lanes, knobs)
    piece = Piece()
    (rotors if lanes.is_shaft else blocks).draw_bodies(piece, plan, lanes)
    drawer = _TrackDrawer(piece, plan, lanes)
    for track in tracks:
        drawer.track(track)
    walls = drawer.walls()
    for column in columns:
        drawer.arms(column)
    if standing and any(blocks.is_on_floor(column, lanes) for column in columns):
        # A slope runs out far enough for its angle to be marked clear of what lies on it.
        before, after = (
            1.9 if rise > 0.01 else 0.45 for rise in (chain.axis.imag, -chain.axis.imag)
        )
        start = min(walls.get(-1, columns[0].start - before), columns[0].start - 0.45)
        stop = max(walls.get(1, columns[-1].stop + after), columns[-1].stop + 0.45)
        angle = chain.line.angle if chain.line else ""
        piece.floor = Floor(chain.axis * start, chain.axis * stop, angle)
        under = (chain.axis * complex(along, -0.1) for along in (start, stop))
        piece.solids.append(Solid.strip("floor", next(under), next(under), 0.25))
    return piece


@dataclass
class _TrackDrawer:
    piece: Piece
    plan: Plan
    lanes: Lanes

    def at(self, along: float, across: float) -> complex:
        return self.lanes.axis * complex(along, across)

    def face(self, index: int, track: Track) -> float:
        """Where along the chain a track meets a column."""
        column, is_far = self.lanes.columns[index], index == track.before
        if track.at in column.arms:
            return column.centre
        if column.role in ("rotor", "gear") and not is_far:
            return column.start - rotors.bulge(column, track.at)
        return column.stop if is_far else column.start

    def track(self, track: Track) -> None:
        faces = [self.face(index, track) for index in track.columns]
        outward = 1 if track.after is None else -1
        if track.tie:
            self._terminal(track, faces[0], outward)
        elif track.load:
            way = self.plan.vector(track.load.direction)
            root = self.at(faces[0], track.at)
            far = root + self.lanes.axis * outward * _FORCE
            symbols.force(self.piece.canvas, root, far, way, tex(track.load.symbol))
            self.piece.solids.append(Solid.strip("", root, far + (far - root) * 0.6, 0.4))
        elif track.span:
            ends = sorted([*faces, self.lanes.wall(track)] if track.is_wall else faces)
            start, end = (self.at(along, track.at) for along in ends)
            below = not self.lanes.standing and track.at < -0.01
            side = self.lanes.axis * UP * (-1 if below else 1)
            near, far = (self.at(along, track.at) for along in self._free_stretch(track, ends))
            lead(self.piece.canvas, [track.span], start, near)
            lead(self.piece.canvas, [track.span], far, end)
            connector(self.piece.canvas, track.span, near, far, side)
            self.piece.solids.append(Solid.strip("", start + side * 0.2, end + side * 0.2, 0.9))
            self._reach_hubs(track)

    def _free_stretch(self, track: Track, ends: Sequence[float]) -> tuple[float, float]:
        """The longest part of a track that no body's arm crosses."""
        passed = (self.lanes.columns[index] for index in track.gaps[:-1])
        cuts = [column.centre for column in passed if column.arms]
        return max(pairwise([ends[0], *cuts, ends[1]]), key=lambda pair: pair[1] - pair[0])

    def _reach_hubs(self, track: Track) -> None:
        for index in track.columns:
            column = self.lanes.columns[index]
            if column.role == "seat":
                hub = self.at(column.centre, blocks.hub_height(column))
                edge = self.face(index, track)
                yoke = self.at(edge, blocks.hub_height(column))
                self.piece.front.line([self.at(edge, track.at), yoke, hub], CONNECTOR)
                symbols.pin(self.piece.front, hub)

    def _terminal(self, track: Track, face: float, outward: int) -> None:
        assert track.tie
        columns = self.lanes.columns
        edge = columns[-1].stop if outward > 0 else columns[0].start
        clear = abs(edge - face) if len(track.gaps) > 1 else 0
        is_wide = track.lanes > 1 and not clear and columns[track.columns[0]].role != "seat"
        lift = 0.0
        if self.lanes.standing and track.at - track.half < RADIUS < track.at:
            lift = track.at - RADIUS  # level with the axle of a wheel on the same floor
        terminal = Terminal(self.at(face, track.at - lift), clear, is_wide, self.at(0, lift))
        self.piece.terminals[track.tie.name, track.end] = terminal

    def walls(self) -> dict[int, float]:
        """Draws a wall for each group of neighbouring lanes. Returns those on the floor."""
        lanes, standing = self.lanes, {}
        for gap in range(len(lanes.columns) + 1):
            here = sorted(
                (each for each in lanes.tracks if gap in each.gaps), key=lambda each: each.at
            )
            here = [each for each in here if not (each.load and gap in (0, len(lanes.columns)))]

            def wall_here(track: Track, gap: int = gap) -> int:
                facing = -1 if track.before is None else 1
                ends_here = gap == track.gaps[-1 if facing > 0 else 0]
                return facing if track.is_wall and ends_here else 0

            for facing, group in groupby(here, wall_here):
                row = list(group)
                if not facing:
                    continue
                along, low, high = lanes.wall(row[0]), row[0].at - 0.4, row[-1].at + 0.4
                outside = all(
                    column.level == 0 for column in lanes.columns[max(0, gap - 1) : gap + 1]
                )
                if lanes.standing and row[0] is here[0] and outside:
                    low = 0
                    if gap in (0, len(lanes.columns)):
                        standing[facing] = along
                elif (
                    not lanes.standing and len(row) == len(here) and gap in (0, len(lanes.columns))
                ):
                    low, high = low - LANE / 4, high + LANE / 4
                start, end = self.at(along, low), self.at(along, high)
                symbols.ground(self.piece.canvas, *((start, end) if facing > 0 else (end, start)))
                self.piece.solids.append(Solid.strip("", start, end, 0.4))
        return standing

    def arms(self, column: Column) -> None:
        middle = column.centre
        for lane in column.arms:
            root = column.high if lane > column.middle else column.low
            if not column.low <= lane <= column.high:
                self.piece.canvas.line([self.at(middle, root), self.at(middle, lane)], RIGID)
                annotations.junction(self.piece.front, self.at(middle, lane))
