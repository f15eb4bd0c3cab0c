"""The constants and the variables of a lumped system, in the order in which they are listed."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from dashpot.dynamics.model import ARGUMENT, Quantity
from dashpot.mechanics.bodies import Bodies
from dashpot.mechanics.lumped.spans import Applied, Span
from dashpot.mechanics.quantities import coefficient, quantity


def constants(bodies: Bodies, spans: Sequence[Span], loads: Sequence[Applied]) -> list[Quantity]:
    found = list(_of_elements(bodies, spans, loads))
    # A law may use any other constant, such as a mass or a radius.
    taken = {each.name for each in found}
    for span in spans:
        names = sorted(map(str, span.formula.free_symbols - {ARGUMENT})) if span.formula else []
        own = Quantity("", f"{span.kind} constant", "", span.name, any_sign=True, any_unit=True)
        found += [replace(own, name=name) for name in names if name not in taken]
    return found


def _coefficient(span: Span) -> Quantity:
    assert span.law
    found = coefficient(span.symbol, span.law, span.name, span.direction is None)
    if span.is_dry:
        return replace(found, noun=span.law.noun if span.direction else "friction torque")
    return replace(found, any_unit=span.formula is not None)


def _of_elements(
    bodies: Bodies, spans: Sequence[Span], loads: Sequence[Applied]
) -> Iterator[Quantity]:
    for name, body in bodies.items():
        if body.inertia != 0:
            yield quantity(body.inertia, "moment of inertia", name)
        if body.mass != 0:
            yield quantity(body.mass, "mass", name)
    for span in spans:
        if span.law:
            yield _coefficient(span)
    for name, body in bodies.items():
        yield from (quantity(radius, "radius", name) for radius in body.radii)
        for distance in body.points.values():
            lengths = sorted(map(str, distance.free_symbols))
            yield from (quantity(length, "length", name) for length in lengths)
        if body.along and body.along.angle:
            yield quantity(body.along.angle, "angle", name)
    for load in loads:
        if load.direction and load.direction.angle:
            yield quantity(load.direction.angle, "angle", load.name)
    if any(body.mass != 0 for body in bodies.values()):
        yield quantity("g", "acceleration of gravity")


def variables(
    bodies: Bodies, spans: Sequence[Span], loads: Sequence[Applied]
) -> Iterator[Quantity]:
    for name, body in bodies.items():
        if body.moves:
            yield quantity(body.moves, "position", name)
        if body.turns and not body.hidden_angle:
            yield quantity(body.turns, "angle", name)
    yield from (quantity(load.symbol, load.kind, load.name) for load in loads)
    for span in spans:
        if not span.law:
            yield quantity(span.symbol, "force" if span.direction else "torque", span.name)
