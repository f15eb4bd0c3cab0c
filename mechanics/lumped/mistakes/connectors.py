"""Mistakes with springs, dampers, friction and links."""

from collections.abc import Iterator

from sympy import S, Symbol, sin

from dashpot.dynamics.mistakes import (
    Edit,
    WrongModel,
    dropped,
    edited,
    flipped,
    of_element,
    with_term,
)
from dashpot.dynamics.model import Balance, Size, Term
from dashpot.dynamics.symbols import base_name, rate
from dashpot.mechanics.bodies import Body
from dashpot.mechanics.lumped.mistakes.editing import (
    Way,
    free_ends,
    neighbours,
    stretched,
    with_coefficient,
    without_arm,
)
from dashpot.mechanics.lumped.spans import Span
from dashpot.mechanics.lumped.system import System
from dashpot.mechanics.lumped.wording import body_words, span_words
from dashpot.mechanics.quantities import GRAVITY


def of_law(system: System, span: Span) -> Iterator[WrongModel]:
    """The mistakes in a spring's, damper's or friction's force: on both ends, and on each."""
    ends = free_ends(system, span)
    for body in ("", *ends) if len(ends) > 1 else ends:
        one_of_two = body if len(ends) > 1 else ""
        on = " and ".join(body_words(system, each) for each in ([body] if body else ends))
        for kind, edit, say, hint in _ways(system, span, on, bool(one_of_two)):
            broken = edited(system.model, of_element(span.name), edit, one_of_two)
            name = f"{kind}:{span.name}:{one_of_two}".rstrip(":")
            yield WrongModel(name, say, hint, broken)
    for body in ends if span.formula is None else ():
        yield from _wrong_neighbour(system, span, body)


def _ways(system: System, span: Span, on: str, one_of_two: bool) -> Iterator[Way]:
    force = "force" if span.direction else "torque"
    motion = ("displacement", "velocity", "acceleration")[span.order or 0]
    this = f"The {force} of {span_words(system, span)} on {on}"
    pair = f" The {force}s on its two ends are equal and opposite." if one_of_two else ""
    if one_of_two and span.over:
        pair = " It pulls on both of its ends alike."
    yield "missing", dropped, f"{this} is missing.{pair}", f"Count all that touches {on}."
    hint = f"Check the direction of each {force} on {on}."
    yield "sign", flipped, f"{this} has the wrong sign.{pair}", hint
    hint = f"Check which motions each {force} on {on} depends on."
    both = f"It depends on the {motion} of one end relative to the other."
    say = f"{this} uses the body's own {motion} alone. {both}"
    yield "absolute", _one_end(system, own=True), say, hint
    say = f"{this} uses the other end's {motion} alone. {both}"
    yield "far-end", _one_end(system, own=False), say, hint
    if span.order == 1 and not one_of_two:
        verb = "is proportional to" if span.formula is None else "depends on"
        say = f"{this} {verb} a velocity, not {verb[-2:]} a displacement."
        yield "not-a-rate", _undifferentiated, say, hint
    say = f"{this} combines two motions with the wrong sign between them."
    yield "relative-sign", _others_reversed, say, "Check which way each coordinate is positive."
    say = f"{this} needs its lever arm to become a moment."
    yield "no-arm", without_arm, say, f"Check the units of each term for {on}."


def _one_end(system: System, own: bool) -> Edit:
    def edit(term: Term, balance: Balance) -> Term:
        mine = system.bodies[balance.element].coordinates
        members = (each for each in term.size.argument if (base_name(each[1].name) in mine) == own)
        return stretched(term, tuple(members))

    return edit


def _others_reversed(term: Term, balance: Balance) -> Term:
    members = (
        (factor if base_name(variable.name) == balance.coordinate else -factor, variable)
        for factor, variable in term.size.argument
    )
    return stretched(term, tuple(members))


def _undifferentiated(term: Term, balance: Balance) -> Term:
    members = ((factor, Symbol(base_name(each.name))) for factor, each in term.size.argument)
    return stretched(term, tuple(members))


def _wrong_neighbour(system: System, span: Span, body: str) -> Iterator[WrongModel]:
    """The mistake of tying a connector to the next body, instead of the ground or the deck."""
    assert span.law
    own = system.bodies[body]
    anchor = span.first.body if span.second.body == body else span.second.body
    if (anchor in system.bodies and anchor != own.on) or span.first.offset or span.second.offset:
        return
    for other in (system.bodies[name] for name in neighbours(system, body) if name != anchor):
        if len(own.coordinates + other.coordinates) > 2 or bool(own.moves) != bool(other.moves):
            continue
        mine, theirs = (rate(each.coordinates[0], span.law.order) for each in (own, other))
        members = ((S.One, mine), (S.One if _opposed(own, other) else -S.One, theirs))
        term = Term(span.name, span.law.role, -1, Size(span.symbol, members))
        without = edited(system.model, of_element(span.name), dropped, body)
        on, wrong, right = (body_words(system, each) for each in (body, other.name, anchor))
        yield WrongModel(
            f"neighbour:{span.name}:{body}:{other.name}",
            f"The {'force' if own.moves else 'torque'} of {span_words(system, span)} on {on} "
            f"depends on its motion relative to {right}, not relative to {wrong}.",
            f"Check what each element on {on} is tied to.",
            with_term(without, own.coordinates[0], term),
        )


def _opposed(first: Body, second: Body) -> bool:
    return first.along == -second.along if second.along else first.sense != second.sense


def of_all_friction(system: System) -> Iterator[WrongModel]:
    rubbing = {span.name for span in system.spans if span.kind == "friction"}
    broken = edited(system.model, lambda term: term.element in rubbing, _one_end(system, own=True))
    say = "Friction depends on the velocity relative to the surface, not on the absolute velocity."
    hint = "Check which motions the friction depends on."
    yield WrongModel("absolute-friction", say, hint, broken)


def of_normal_force(system: System, span: Span) -> Iterator[WrongModel]:
    """The mistakes in the normal force that multiplies a coefficient of dry friction."""
    body = system.bodies[span.second.body]
    this = f"The normal force under {body_words(system, body.name)}"
    weight, slope = body.mass * GRAVITY, Symbol(body.along.angle if body.along else "")
    ways = [
        ("no-normal", S.One, f"The friction is {span.symbol} times the normal force, not alone."),
        ("normal-weight", weight, f"{this} is not just its weight: balance all that presses it."),
        ("normal-mass", body.mass, f"{this} is a force: it needs g as well as the mass."),
        ("normal-gravity", GRAVITY, f"{this} is a force: it needs the mass as well as g."),
    ]
    if slope.name:
        say = f"{this} has the cosine of the slope's angle, not the sine."
        ways.append(("normal-sine", weight * sin(slope), say))
    for kind, normal, say in ways:
        edit = with_coefficient(span.symbol * normal)
        broken = edited(system.model, of_element(span.name), edit)
        yield WrongModel(f"{kind}:{span.name}", say, "Check the forces across the motion.", broken)


def of_link(system: System, span: Span) -> Iterator[WrongModel]:
    model = system.model
    for body in free_ends(system, span):
        for kind, edit, say, hint in _ways(system, span, body_words(system, body), False):
            if kind in ("sign", "no-arm"):
                broken = edited(model, of_element(span.name), edit, body)
                yield WrongModel(f"{kind}:{span.name}:{body}", say, hint, broken)
    members = model.constraints.get(span.symbol.name, ())
    if len(members) != 2 or any(variable.name not in model.variables for _, variable in members):
        return
    (first, one), (second, other) = members
    for kind, tie, fault in (
        ("tie-sign", ((first, one), (-second, other)), "has the wrong sign"),
        ("tie-ratio", ((second, one), (first, other)), "has its ratio upside down"),
    ):
        say = f"The relation between {one} and {other} {fault}."
        broken = model.changed(constraints={**model.constraints, span.symbol.name: tie})
        hint = "Check how the coordinates are related."
        yield WrongModel(f"{kind}:{span.name}", say, hint, broken)
