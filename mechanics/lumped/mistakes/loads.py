"""Mistakes with weights and with applied forces and torques."""

from collections.abc import Iterator
from dataclasses import replace

from sympy import cos, sin

from dashpot.dynamics.mistakes import WrongModel, dropped, edited, flipped, of_element, with_term
from dashpot.dynamics.model import Balance, Role, Size, Term
from dashpot.mechanics.lumped.mistakes.editing import Way, neighbours, without_arm
from dashpot.mechanics.lumped.spans import Applied
from dashpot.mechanics.lumped.system import System
from dashpot.mechanics.lumped.wording import body_words
from dashpot.mechanics.quantities import GRAVITY

WHERE_ZERO = "Check where the coordinates are zero, and what acts there."


def of_load(system: System, load: Applied) -> Iterator[WrongModel]:
    body, model, chosen = load.port.body, system.model, of_element(load.name)
    on, this = body_words(system, body), f"The {load.kind} {load.symbol}"
    for kind, edit, say, hint in _load_ways(this, on):
        broken = edited(model, chosen, edit)
        yield WrongModel(f"{kind}:{load.name}", say, hint, broken)
    terms = [term for each in model.balances for term in each.terms if chosen(term)]
    for other in neighbours(system, body) if len(terms) == 1 and terms[0].arm == 1 else ():
        target = system.bodies[other]
        if coordinate := target.moves if load.direction else target.turns:
            say = f"{this} acts on {on}, not on {body_words(system, other)}."
            broken = with_term(edited(model, chosen, dropped), coordinate, terms[0])
            hint = f"Check where each {load.kind} is applied."
            yield WrongModel(f"wrong-body:{load.name}:{other}", say, hint, broken)


def of_merged_loads(system: System) -> Iterator[WrongModel]:
    """The mistake of reversing a block diagram's merged input: a body's weight and its loads."""
    for body in dict.fromkeys(load.port.body for load in system.loads):
        on = body_words(system, body)
        broken = edited(
            system.model, lambda term: term.role in (Role.BIAS, Role.SOURCE), flipped, body
        )
        say = f"The whole input to {on} has the wrong sign."
        hint = f"Check which way is positive for {on}."
        yield WrongModel(f"input-sign:{body}", say, hint, broken, in_formulas=False)


def _load_ways(this: str, on: str) -> Iterator[Way]:
    yield "missing", dropped, f"{this} on {on} is missing.", f"Count all that acts on {on}."
    hint = f"Compare the direction of all that acts on {on} with its coordinate."
    yield "sign", flipped, f"{this} on {on} has the wrong sign.", hint
    say = f"{this} needs its lever arm, or its component along the motion."
    yield "no-arm", without_arm, say, f"Check how each force on {on} enters."


def _is_weight(term: Term) -> bool:
    return term.role is Role.BIAS


def of_gravity(system: System) -> Iterator[WrongModel]:
    model = system.model
    if system.zero == "equilibrium":
        say = (
            "The coordinates are measured from equilibrium, "
            "where the static forces of the springs cancel the weights."
        )
        yield WrongModel("weights-kept", say, WHERE_ZERO, system.weighed_model)
        return
    weighed = [each.element for each in model.balances if any(map(_is_weight, each.terms))]
    say = (
        "Gravity is missing. The coordinates are not measured from equilibrium, "
        "so weight stays in the equations."
    )
    yield WrongModel("no-gravity", say, WHERE_ZERO, edited(model, _is_weight, dropped))
    for body in ("", *weighed) if len(weighed) > 1 else weighed:
        of = body_words(system, body) if body else "each body"
        for kind, edit, say, hint in _weight_ways(of):
            broken = edited(model, _is_weight, edit, body)
            yield WrongModel(f"{kind}:{body}".rstrip(":"), say, hint, broken)
    yield from _level_weights(system, weighed)


def _weight_ways(of: str) -> Iterator[Way]:
    this = f"The weight of {of}"
    yield "no-weight", dropped, f"{this} is missing.", f"Count all that acts on {of}."
    hint = f"Check which way is positive for {of}."
    yield "weight-sign", flipped, f"{this} has the wrong sign.", hint
    hint = f"Check how much of the weight of {of} acts along its motion."
    say = f"{this} acts along the slope through the sine of its angle, not the cosine."
    yield "cosine-for-sine", _cosine_for_sine, say, hint
    say = f"{this} acts along the slope only in part: through the sine of its angle."
    yield "whole-weight", without_arm, say, hint
    say = f"{this} is its mass times g, not g alone."
    yield "weight-without-mass", _without_mass, say, "Check the units of each term."


def _cosine_for_sine(term: Term, balance: Balance) -> Term:
    return replace(term, arm=term.arm.replace(sin, cos))


def _without_mass(term: Term, balance: Balance) -> Term:
    return replace(term, size=Size(GRAVITY))


def _level_weights(system: System, weighed: list[str]) -> Iterator[WrongModel]:
    """The mistake of treating a body on the level as if it lay on the slope too."""
    terms = (term for each in system.model.balances for term in each.terms)
    sloping = next((term for term in terms if _is_weight(term) and term.arm != 1), None)
    for name, body in system.bodies.items():
        if sloping and name not in weighed and body.mass != 0 and body.status == "free":
            term = replace(sloping, element=name, size=Size(body.mass * GRAVITY))
            of = body_words(system, name)
            say = f"The weight of {of} does not act along its motion, which is level."
            hint = f"Check how much of the weight of {of} acts along its motion."
            broken = with_term(system.model, body.moves, term)
            yield WrongModel(f"level-weight:{name}", say, hint, broken)
