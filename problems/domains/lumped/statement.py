"""A system in prose, and the conventions that fix its answers."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import TypeVar

from dashpot.drawing.mechanics.lumped.plan import plan_of
from dashpot.dynamics.model import ARGUMENT
from dashpot.mechanics.bodies import GROUND, Body
from dashpot.mechanics.directions import UP
from dashpot.mechanics.elements import TwoEnded
from dashpot.mechanics.lumped.spans import Span
from dashpot.mechanics.lumped.system import System
from dashpot.problems.domains.lumped.laws import law_clauses
from dashpot.problems.domains.lumped.names import called, carries, ends, noun, place
from dashpot.problems.domains.mechanical import restraint, way
from dashpot.problems.writing import bridge
from dashpot.problems.writing.words import (
    briefly,
    label,
    listed,
    listed_names,
    maths,
    name_latex,
    plural,
    sentence,
    serial,
)

T = TypeVar("T")


def describe(system: System) -> str:
    clauses = (*_bodies(system), *_links(system), *_connectors(system), *_loads(system))
    return " ".join(map(sentence, (*clauses, *restraints(system, system.bodies.values()))))


def conventions(system: System) -> str:
    clauses = (*_coordinates(system), *_viewpoint(system), *_zero(system), *_ideals(system))
    clauses += (*law_clauses(system),)
    return " ".join(map(sentence, clauses))


def _viewpoint(system: System) -> Iterator[str]:
    if any(chain.line is None for chain in plan_of(system).chains):
        yield "the sense of a turn is as seen along its shaft, from the right"


def restraints(system: System, bodies: Iterable[Body]) -> Iterator[str]:
    for body in bodies:
        if body.status != "free":
            named = [name for name in body.coordinates if name in system.variables]
            yield restraint(called(body, system), named, body.driven_coordinate)


def _grouped(items: Iterable[T], key: Callable[[T], Hashable]) -> list[list[T]]:
    groups: dict[Hashable, list[T]] = {}
    for item in items:
        groups.setdefault(key(item), []).append(item)
    return list(groups.values())


def _bodies(system: System) -> Iterator[str]:
    def likeness(body: Body) -> Hashable:
        named = called(body, system)[:4]
        return noun(body, system), _motion(body, system), _properties(body), named

    carriers_first = sorted(system.bodies.values(), key=lambda body: not carries(body, system))
    for group in _grouped(carriers_first, likeness):
        first = group[0]
        verb, rest = _motion(first, system)
        if len(group) == 1:
            yield f"{called(first, system)}{_properties(first)} {verb}s {rest}"
        else:
            word = noun(first, system)
            nouns = word + ("es" if word == "mass" else "s")
            subject = f"{nouns} {listed(label(body.name) for body in group)}"
            yield f"{subject}{_properties(first, 'each ')} {verb} {rest}"
        yield from (_points(body) for body in group if body.points)


def _properties(body: Body, each: str = "") -> str:
    """A clause on a body's mass, inertia and radii, less what its name already says."""
    held = [
        f"{quantity} {maths(symbol)}"
        for quantity, symbol in (("mass", body.mass), ("moment of inertia", body.inertia))
        if symbol != 0 and (str(symbol) != body.name or (body.turns and body.mass != 0))
    ]
    if body.radii:
        held.append(f"{plural(body.radii, 'radius', 'radii')} {listed_names(map(str, body.radii))}")
    if body.mass == 0 and body.inertia == 0 and body.status != "driven":
        held.append("negligible inertia" if body.turns else "negligible mass")
    elif body.inertia == 0 and body.turns and body.status != "driven":
        held.append("negligible moment of inertia")
    return f", {each}of {listed(held)}," if held else ""


def _motion(body: Body, system: System) -> tuple[str, str]:
    """How a body moves: a verb, and the words after it."""
    if not body.along:
        if body.points:
            return "turn", "about a fixed pivot" + (" at its mass centre" if body.inertia else "")
        return "turn", "about a fixed axis"
    rolls = noun(body, system) in ("wheel", "cart")
    if body.on:
        return "slide", f"on top of {briefly(body.on)}"
    if body.along.angle:
        slope = f"on a slope at the angle {maths(body.along.angle)} to the horizontal"
        return "roll" if rolls else "slide" if body.mass else "move", slope
    line = "vertically" if body.along.axis == UP else "horizontally"
    if rolls:
        return "roll", line
    if body.turns and not body.hidden_angle:
        return "move", f"{line} and turns"
    return "move", line


def _points(body: Body) -> str:
    centre = "its mass centre" if body.moves else "the pivot"
    sides = ("above", "below") if body.lies == UP else ("to the right of", "to the left of")
    pieces = []
    for name, distance in body.points.items():
        behind = distance.could_extract_minus_sign()
        where = f"${bridge.to_latex(-distance if behind else distance)}$ {sides[behind]} {centre}"
        pieces.append(f"{label(name)} is {where if distance else f'at {centre}'}")
    return f"on {briefly(body.name)}, point {listed(pieces)}"


def _links(system: System) -> Iterator[str]:
    ropes = [
        f"{' over an ideal pulley' * span.over} to ".join(ends(span, system))
        for span in system.spans
        if span.kind == "rope"
    ]
    if ropes:
        routes = serial([f"from {route}" for route in ropes])
        yield f"{plural(ropes, 'a rope runs', 'ropes run')} {routes}"
    for span in system.spans:
        first, second = ends(span, system)
        if span.kind in ("rod", "shaft"):
            yield f"a rigid {span.kind} joins {first} to {second}"
        elif span.kind == "mesh":
            yield f"{first} meshes with {second}"
        elif span.kind == "rolling":
            wheel = next(port for port in span.ports[::-1] if port.kind == "rim")
            track = second if wheel is span.first else first
            yield f"{briefly(wheel.body)} does not slip on {track}"


def _two_ended(system: System) -> list[Span]:
    """The springs and dampers, with the springs first."""
    found = (span for span in system.spans if isinstance(span.law, TwoEnded))
    return sorted(found, key=lambda span: span.order or 0)


def _connectors(system: System) -> Iterator[str]:
    for group in _grouped(_two_ended(system), lambda span: (span.kind, span.direction is None)):
        word = ("torsional " if group[0].direction is None else "") + group[0].kind
        routes = [_route(span, system) for span in group]
        symbols = [maths(span.symbol) for span in group]
        if len(group) > 1 and len(set(symbols)) == 1 and all(s.formula is None for s in group):
            quantity = "stiffness" if group[0].kind == "spring" else "coefficient"
            yield f"{word}s, each of {quantity} {symbols[0]}, join {serial(routes)}"
        else:
            joins = [f"{maths(span.symbol)} {_role(span, system)}" for span in group]
            yield f"{word} {serial(joins)}"
    for group in _grouped((s for s in system.spans if s.kind == "friction"), _friction_noun):
        first, *others = (_friction(span, system) for span in group)
        later = (each.replace(" acts ", " ", 1) for each in others)
        yield f"{_friction_noun(group[0])} {serial([first, *later])}"


def _friction_noun(span: Span) -> str:
    if span.is_dry:
        return f"dry friction of {'coefficient' if span.needs_normal else 'size'}"
    return "viscous friction" if span.formula is None else "friction"


def _role(span: Span, system: System) -> str:
    springs = [each for each in system.spans if each.kind == "spring"]
    for spring in springs if span.kind == "damper" else ():
        is_alone = [each.symbol for each in springs].count(spring.symbol) == 1
        if is_alone and _route(spring, system) == _route(span, system):
            return f"acts side by side with {maths(spring.symbol)}"
    return f"joins {_route(span, system)}"


def _route(span: Span, system: System) -> str:
    route = " to ".join(ends(span, system))
    return f"{route} through a cable over an ideal pulley" if span.over else route


def _friction(span: Span, system: System) -> str:
    surface, slider = ends(span, system)
    if span.first.body == GROUND and span.direction is None:
        return f"{maths(span.symbol)} acts in the bearing of {slider}"
    if span.first.body == GROUND and span.direction and span.direction.axis == UP:
        surface = "a fixed guide"
    return f"{maths(span.symbol)} acts between {slider} and {surface}"


def _loads(system: System) -> Iterator[str]:
    for load in system.loads:
        heading = way(load.direction, load.sense)
        along = system.bodies[load.port.body].along
        if load.direction and load.direction.angle and not (along and along.angle):
            rising = "above" if load.direction == load.direction.axis else "below"
            side = "right" if load.direction.quarter == 0 else "left"
            heading = f"to the {side}, at {maths(load.direction.angle)} {rising} the horizontal,"
        symbol = f"${name_latex(str(load.symbol))}(t)$"
        yield f"a {load.kind} {symbol} acts {heading} on {place(load.port, system)}"


def _coordinates(system: System) -> Iterator[str]:
    bodies = system.bodies.values()
    moving = [(body.moves, body, way(body.along)) for body in bodies if body.moves]
    turning = [(body.turns, body, way(None, body.sense)) for body in bodies if body.turns]
    turning = [each for each in turning if not each[1].hidden_angle]
    for word, found in (("absolute displacement", moving), ("angle", turning)):
        if not found:
            continue
        names = listed_names(name for name, _, _ in found)
        owners = listed(briefly(body.name) for _, body, _ in found)
        ways = _grouped(found, lambda each: each[2])
        signs = f"positive {ways[0][0][2]}"
        if len(ways) > 1:
            each_way = (
                f"{listed_names(n for n, _, _ in one)} positive {one[0][2]}" for one in ways
            )
            signs = f"with {serial([*each_way])}"
        yield f"the {plural(found, word)} of {owners} {plural(found, 'is', 'are')} {names}, {signs}"


def has_weight(system: System) -> bool:
    """Whether gravity pulls any body along its line."""
    bodies = [body for body in system.bodies.values() if body.mass != 0]
    return any(body.along and body.along.vector[1] != 0 for body in bodies)


def _zero(system: System) -> Iterator[str]:
    springs = [span for span in system.spans if span.kind == "spring"]
    named = [name for body in system.bodies.values() for name in body.coordinates]
    count = sum(name in system.variables for name in named)
    subject = {1: "it is", 2: "both are"}.get(count, "all are")
    if system.zero == "equilibrium":
        yield f"{subject} measured from static equilibrium with no input"
    elif springs:
        relaxed = plural(springs, "the spring is", "every spring is")
        preloaded = any(span.formula and span.formula.subs(ARGUMENT, 0) != 0 for span in springs)
        yield f"{subject} zero where {relaxed} {'unstretched' if preloaded else 'relaxed'}"
    elif system.model.constraints:
        yield f"{subject} zero at the start"
    if has_weight(system):
        yield "gravity $g$ acts downward"


def _ideals(system: System) -> Iterator[str]:
    kinds, bodies = {span.kind for span in system.spans}, system.bodies.values()
    linear = dict.fromkeys(f"{span.kind}s" for span in _two_ended(system))
    if any(span.formula is not None for span in _two_ended(system)):
        others = any(span.formula is None for span in _two_ended(system))
        yield f"{listed(linear)} are massless" + ", and linear unless a law is given" * others
    elif linear:
        yield f"{listed(linear)} are linear and massless"
    if "rope" in kinds or any(span.over for span in system.spans):
        ropes = "ropes" if "rope" in kinds else "cables"
        yield f"{ropes} are massless, stay taut, and neither stretch nor slip"
    if any(body.points for body in bodies):
        yield "bars are rigid and turn through small angles"
    if any(span.kind == "friction" and span.formula is None for span in system.spans):
        yield "viscous friction is proportional to the sliding velocity; neglect all other friction"
    elif "friction" in kinds:
        yield "neglect all other friction"
    elif any(body.turns or (body.along and body.along.axis != UP) for body in bodies):
        yield "neglect friction" if "rolling" not in kinds else "neglect all other friction"
