"""Draws a bar or a lever, with its pins and dimensions."""

from collections.abc import Mapping, Sequence
from itertools import pairwise, permutations

from sympy import Expr, S

from dashpot.drawing.canvas import Canvas, annotations, sketch
from dashpot.drawing.canvas.geometry import DOWN, UP, unit
from dashpot.drawing.mechanics import symbols
from dashpot.drawing.mechanics.labels import body_label, name_label, tex
from dashpot.drawing.mechanics.lumped.face_marks import name_at
from dashpot.drawing.mechanics.lumped.pieces import Mark, Piece, Solid
from dashpot.mechanics.bodies import Body

Length = tuple[float, float, Expr, int]  # from, to, what it is called, and its tier


def stations(bar: Body, scale: float) -> dict[Expr, float]:
    """The drawn length of each distance on a bar. Capital letters are taken to be longer."""
    distances = list(dict.fromkeys([S.Zero, *bar.points.values()]))
    names = dict.fromkeys(name for each in distances for name in sorted(each.free_symbols, key=str))
    for step in (0.25, 0.9, 2.3):
        values = {
            name: (1 + step * index) * (3 if str(name)[0].isupper() else 1)
            for index, name in enumerate(names)
        }
        places = {each: float(each.xreplace(values)) for each in distances}
        ordered = sorted(places.values())
        least = min((far - near for near, far in pairwise(ordered)), default=1)
        longest = (ordered[-1] - ordered[0]) or 1
        if least > 0.3 * longest / len(ordered):
            break
    stretch = min(7.5 / longest, max(1.5 / (least or 1), 3.2 / longest))
    return {each: place * stretch * scale for each, place in places.items()}


def draw_bar(piece: Piece, body: Body, lies: complex, reach: Mapping[Expr, float]) -> None:
    first, last = lies * min(reach.values()), lies * max(reach.values())
    piece.tips = (last if last != first else lies, first)
    symbols.rod(piece.canvas, *piece.tips, 0.22)
    piece.solids.append(Solid.strip(body.name, first - lies * 0.2, last + lies * 0.2, 0.7))
    for distance in body.points.values():
        symbols.pin(piece.front, lies * reach[distance])
    (symbols.mass_centre if body.moves else symbols.pin)(piece.front, 0)
    sides = sorted((lies * UP, lies * DOWN), key=lambda side: side.real / 2 - side.imag)
    if lengths := _lengths(reach):
        # Each arm's dimensions may take their own side, away from what is tied to that arm.
        pairs = [*zip(sides, sides, strict=True), *permutations(sides)]
        places = [(pair, offset) for offset in (0.42, 0.95) for pair in pairs]
        piece.marks.append(
            Mark([sketch(_dimensions, lengths, lies, *at) for at in places], on_face=True, rank=0)
        )
    for name, distance in body.points.items():
        point = lies * reach[distance]
        ways = [lies * side for side, tip in ((1, last), (-1, first)) if point == tip]
        ways += [unit(side + lies * lean) for lean in (0, 1, -1) for side in sides[::-1]]
        piece.marks.append(
            name_at(name_label(name), [(point + way * 0.12, way) for way in ways], 1)
        )
    beside = [tip * share for share in (0.5, 0.3, 0.7) for tip in piece.tips if tip]
    spots = [(near + side * 0.12, side) for near in beside for side in sides[::-1]]
    piece.marks.append(name_at(body_label(body), spots, rank=3))


def fulcrum(lies: complex, reach: Mapping[Expr, float]) -> Mark:
    """The pivot's bracket: beside the bar, or beyond its end if it is pivoted there."""
    ways = [lies * side for side in (1, -1) if all(at * side <= 0 for at in reach.values())]
    ways += sorted((lies * UP, lies * DOWN), key=lambda way: way.imag - way.real)
    return Mark([sketch(symbols.pivot, 0, way) for way in ways], rank=-1)


def _lengths(reach: Mapping[Expr, float]) -> list[Length]:
    """The dimensions to draw: pin to pin if that length is one term, or else from the centre."""
    lengths = []
    for side in (-1, 1):
        outward = sorted(
            (each for each in reach if reach[each] * side > 0), key=lambda each: abs(reach[each])
        )
        tiers = 0
        for near, far in pairwise([S.Zero, *outward]):
            is_simple = near == 0 or not (far - near).is_Add
            tiers += not is_simple
            start = near if is_simple else S.Zero
            low, high = sorted((reach[start], reach[far]))
            if low != high:
                lengths.append((low, high, side * (far - start), 0 if is_simple else tiers))
    return lengths


def _dimensions(
    canvas: Canvas,
    lengths: Sequence[Length],
    lies: complex,
    sides: Sequence[complex],
    offset: float,
) -> None:
    for start, stop, length, tier in lengths:
        away, side = offset + 0.55 * tier, sides[stop > 0]
        ends = [lies * start, lies * stop]
        annotations.dimension(
            canvas, ends[0], ends[1], tex(length), away if side == lies * UP else -away
        )
