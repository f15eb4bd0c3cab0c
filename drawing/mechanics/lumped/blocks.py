"""Draws the bodies of a chain that moves along a line: blocks, carts, racks and junctions."""

from dashpot.drawing.canvas import Canvas, annotations, sketch
from dashpot.drawing.canvas.geometry import DOWN, LEFT, RIGHT, UP, dot
from dashpot.drawing.canvas.pens import BODY, DASHED, RIGID, SUPPORT, THIN
from dashpot.drawing.mechanics import symbols
from dashpot.drawing.mechanics.labels import body_label, coordinate_label, tex
from dashpot.drawing.mechanics.lumped.columns import Column
from dashpot.drawing.mechanics.lumped.face_marks import name_at
from dashpot.drawing.mechanics.lumped.lanes import DECK, LIFT, Lanes
from dashpot.drawing.mechanics.lumped.pieces import RADIUS, Mark, Piece, Solid, Terminal
from dashpot.drawing.mechanics.lumped.plan import Plan
from dashpot.drawing.mechanics.symbols import FILM, TOOTH
from dashpot.mechanics.lumped.spans import Applied


def hub_height(seat: Column) -> float:
    return seat.base + RADIUS


def is_on_floor(column: Column, lanes: Lanes) -> bool:
    """Whether a body stands on the floor. A rack that lies on its pinion does not."""
    is_body = column.role in ("block", "post")
    return column.level == 0 and is_body and not lanes.is_touched(column, -1)


def draw_bodies(piece: Piece, plan: Plan, lanes: Lanes) -> None:
    in_lanes = [track.load for track in lanes.tracks]
    for first in lanes.columns:
        own = [each for each in lanes.columns if each.body.name == first.body.name]
        if first is not own[0] or first.role == "seat":
            continue
        last = own[-1]
        if first.role == "joint":
            _joint(piece, lanes, first)
        else:
            _block(piece, lanes, first, last)
        _contacts(piece, lanes, first, last)
        piece.marks.append(_coordinate(plan, lanes, first, last))
        for load in plan.loads_on(first.body.name):
            if load not in in_lanes:
                piece.marks.append(_slanting_force(plan, lanes, load, first, last))


def _joint(piece: Piece, lanes: Lanes, column: Column) -> None:
    low, high = (lanes.axis * complex(column.start, across) for across in (column.low, column.high))
    if column.high - column.low > 0.05:
        piece.canvas.line([low, high], RIGID)
    else:
        annotations.junction(piece.front, low)
    piece.marks.append(_name_beside(lanes, column))
    piece.solids.append(Solid.strip(column.body.name, low, high + lanes.axis * 0.8j, 0.5))


def _name_beside(lanes: Lanes, column: Column) -> Mark:
    """The name of a body that is too thin to hold it."""
    places = [
        (complex(column.start - 0.03, column.middle), LEFT),
        (complex(column.stop + 0.03, column.middle), RIGHT),
        (complex(column.centre, column.low - 0.04), DOWN),
        (complex(column.centre, column.high + 0.04), UP),
    ]
    spots = [(lanes.axis * near, lanes.axis * way) for near, way in places]
    return name_at(body_label(column.body), spots, rank=2)


def _block(piece: Piece, lanes: Lanes, first: Column, last: Column) -> None:
    axis, body, canvas = lanes.axis, first.body, piece.canvas
    start, stop, low = first.start, last.stop, first.low
    stands = lanes.standing and (first.level > 0 or is_on_floor(first, lanes))
    if stands and first.role != "plate" and (first.rubs or body.status == "held"):
        low = first.base + (FILM if first.rubs else 0)
    if first is last:
        outline = [complex(stop, first.high), complex(start, first.high)]
        centre = complex(start + stop, low + first.high) / 2
    else:
        deck = first.low + DECK
        far = [complex(stop, last.high), complex(last.start, last.high), complex(last.start, deck)]
        near = [
            complex(first.stop, deck),
            complex(first.stop, first.high),
            complex(start, first.high),
        ]
        outline = list(dict.fromkeys([*far, *near]))
        centre = complex(start + stop, low + deck) / 2
    outline = [complex(start, low), complex(stop, low), *outline]
    for tie, end in first.contacts:
        if tie.toothed and first is last:
            outline = _toothed(outline, dot(tie.ways[end], axis * UP) > 0)
    is_support = first.role == "plate" or body.status == "held"
    canvas.polygon([axis * corner for corner in outline], SUPPORT if is_support else BODY)
    label = body_label(body)
    if first.role == "plate":
        piece.marks.append(_name_beside(lanes, first))
    elif first is last:
        canvas.text(label, axis * centre)
    else:  # a cart's name makes way for those of the friction on its deck
        shifts = (share * (stop - start - 1.2) for share in (0, -0.25, 0.25, -0.5, 0.5))
        options = [sketch(Canvas.text, label, axis * (centre + shift)) for shift in shifts]
        piece.marks.append(Mark(options, on_face=True, rank=0))
    if first.rubs:
        _film(piece, lanes, first, stop, low, stands)
    elif stands and first.role != "plate" and body.status != "held":
        inset = min(0.6, (stop - start) * 0.23)
        for along in (start + inset, stop - inset):
            symbols.wheel(canvas, axis * complex(along, first.base + LIFT / 2))
    top = max(first.high, last.high) + (0.6 if lanes.standing and not first.contacts else 0.2)
    middle = (top + low - 0.2) / 2
    ends = (axis * complex(along, middle) for along in (start - 0.15, stop + 0.15))
    piece.solids.append(Solid.strip(body.name, next(ends), next(ends), top - low + 0.2))


def _toothed(outline: list[complex], on_top: bool) -> list[complex]:
    """A block's outline, counter-clockwise from its first corner, with teeth along one face."""
    start, end = (outline[-2], outline[-1]) if on_top else (outline[0], outline[1])
    way, middle = (-1 if on_top else 1), (start + end) / 2
    count = int(abs(end - start) / TOOTH / 2)
    profile = (-0.32 + 0.055j, -0.16 - 0.055j, 0.16 - 0.055j, 0.32 + 0.055j)
    teeth = [
        middle + way * complex((tooth + 0.5 + point.real) * TOOTH, point.imag)
        for tooth in range(-count, count)
        for point in profile
    ]
    edge = [start + way * 0.055j, *teeth, end + way * 0.055j]
    return [*outline[:-2], *edge] if on_top else [*edge, *outline[2:]]


def _film(
    piece: Piece, lanes: Lanes, column: Column, stop: float, low: float, stands: bool
) -> None:
    """Draws friction: under a block that stands, or else against a guide beside it."""
    axis, canvas = lanes.axis, piece.canvas
    taken = lanes.is_touched(column, -1)
    level, side = (column.high + FILM, -1) if taken and not stands else (low - FILM, 1)
    start, end = (axis * complex(along, level) for along in (column.start, stop)[::side])
    symbols.friction(canvas, start, end, all(span.is_dry for span in column.rubs))
    label = r",\,".join(tex(span.symbol) for span in column.rubs)
    forward, outward = axis * side, axis * UP * -side
    under = ((start + end) / 2 + outward * 0.2, outward)
    if not stands:
        symbols.ground(canvas, start - forward * 0.2, end + forward * 0.2)
        piece.solids.append(
            Solid.strip(column.body.name, start + outward * 0.4, end + outward * 0.4, 0.8)
        )
    if column.level:  # inside the deck, at the end of a leader
        root = end - forward * 0.55 - outward * FILM / 2
        elbow = root + forward * 0.2 + outward * 0.36
        canvas.line([root, elbow], THIN)
        canvas.label(label, elbow, forward, size=9)
    else:
        canvas.label(label, *under)


def _contacts(piece: Piece, lanes: Lanes, first: Column, last: Column) -> None:
    """Adds the terminals of the ties that leave a body at right angles to the chain."""
    for tie, end in first.contacts:
        way = tie.ways[end] / lanes.axis
        along, across = (first.start + last.stop) / 2, first.high if way.imag > 0 else first.low
        seats = [each for each in lanes.columns if each.body.name == tie.ports[1 - end].body]
        fellows = [each for each, index in first.contacts if each.ways[index] == tie.ways[end]]
        if seats and tie.kind == "contact":
            along, across = (seats[0].start + seats[0].stop) / 2, seats[0].base
        elif tie.kind != "contact" and abs(way.real) > 0.5:
            along, across = last.stop if way.real > 0 else first.start, across - way.imag * 0.3
        elif len(fellows) > 1:
            place = fellows.index(tie) / (len(fellows) - 1) - 0.5
            along += place * (last.stop - first.start - 0.9)
        piece.terminals[tie.name, end] = Terminal(lanes.axis * complex(along, across))


def _coordinate(plan: Plan, lanes: Lanes, first: Column, last: Column) -> Mark:
    axis, body = lanes.axis, first.body
    label, way = coordinate_label(body, body.moves), plan.vector(body.along)
    if not label:
        return Mark([])
    forward = dot(way, axis) > 0
    feet = []
    for column in (last, first) if forward else (first, last):
        inset = min(0.15, column.width / 2)
        places = [column.start + inset, column.stop - inset][:: 1 if forward else -1]
        for along in dict.fromkeys(places):
            feet.append((axis * complex(along, column.high), axis * UP))
            if not lanes.standing:
                feet.append((axis * complex(along, column.low), axis * DOWN))
    stems = [(foot, away, stem) for stem in (0.3, 0.6, 0.95) for foot, away in feet]
    if lanes.standing:
        foot = axis * complex(last.stop if forward else first.start, first.low)
        stems.append((foot, axis * DOWN, 0.85))
    return Mark([sketch(symbols.coordinate, *stem, way, label) for stem in stems])


def _slanting_force(plan: Plan, lanes: Lanes, load: Applied, first: Column, last: Column) -> Mark:
    """A force that is not along the motion, drawn at a corner."""
    assert load.direction
    way, label, options = plan.vector(load.direction), tex(load.symbol), []
    centre = complex(first.start + last.stop, first.low + first.high) / 2
    corners = (complex(last.stop, last.high), complex(first.start, first.high))
    for corner in (*corners, complex(last.stop, last.low), complex(first.start, first.low)):
        root, canvas = lanes.axis * corner, Canvas()
        outward = way if dot(way, lanes.axis * (corner - centre)) > 0 else -way
        symbols.force(canvas, root, root + outward * 1.2, way, label)
        if load.direction.angle and load.direction.quarter % 2 == 0:
            level = RIGHT if outward.real > 0 else -RIGHT
            angle = tex(load.direction.angle)
            annotations.slope_angle(canvas, root, level * 1.2, outward, angle, 0.7, DASHED)
        options.append(canvas)
    return Mark(options, rank=0)
