"""What both kinds of mechanical system share: their words, and how a section changes them."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from dashpot.dynamics.symbols import canonical
from dashpot.errors import InputError
from dashpot.mechanics.directions import Direction, sense_words
from dashpot.mechanics.elements import (
    DryFriction,
    Element,
    FrictionForce,
    Load,
    SpringOrDamper,
    symbol_of,
)
from dashpot.problems.asks.framework.subject import Subject
from dashpot.problems.asks.framework.vocabulary import Vocabulary
from dashpot.problems.files.description import Given
from dashpot.problems.sampling.parameters import read_parameters
from dashpot.problems.writing.words import name_latex

USUAL = {"g": Given(value="9.81 m/s^2")}
_WAYS = {"right": "to the right", "left": "to the left", "up": "upward", "down": "downward"}
LESSONS = {
    "state variables": {
        "pitfall": "Two states for each body is not a rule: a position that stores no energy "
        "needs none.",
    },
    "state-space models": {
        "approach": "Name each velocity as a state, so that every equation is of first order.",
        "why": "Naming each velocity turns one second-order equation into two of first order.",
        "pitfall": "Every term of a row, the input included, must be divided by that body's "
        "inertia.",
    },
    "block diagrams": {
        "relation": r"\dot{x} = \int \ddot{x}\,dt, \qquad x = \int \dot{x}\,dt",
        "pitfall": "The gain after a summing junction is the reciprocal of the mass, not the mass.",
    },
}
WORDS = Vocabulary(
    equation="equation of motion",
    equations="equations of motion",
    element="body",
    coordinate="coordinate",
    motion="motion",
    terms="forces",
    storage="inertia",
    stiffness="stiffness",
    highest="an acceleration",
    bias="the weights",
    passive="Springs and dampers",
    rest="rest position",
    at_rest="at static equilibrium",
    from_zero="from rest at zero",
    still="At rest there is no velocity and no acceleration",
    predicted="every force in the system and the speed of every body",
    stores="Inertia stores kinetic energy, and springs store elastic energy.",
    add_store="Add a mass, or a spring and a damper.",
    add_input="Add a force or a torque, or drive a body.",
    axes={"m": "displacement", "rad": "angle", "N": "force", "N*m": "torque"}
    | {"m/s": "velocity", "rad/s": "angular velocity"},
    lessons=LESSONS,
)


class MechanicalSubject(Subject):
    words = WORDS
    has_fixed_scale = True

    @property
    def removable(self) -> list[str]:
        return list(dict.fromkeys(canonical(symbol_of(each)) for each in self._attachments))

    @property
    def _attachments(self) -> list[Element]:
        """The loads, then the springs, dampers and friction."""
        kinds = (Load, SpringOrDamper)
        return [each for kind in kinds for each in self.system.elements if isinstance(each, kind)]

    def changed(self, hold: Sequence[str], drive: Sequence[str], zero: Sequence[str]) -> Subject:
        system = self.system.hold(hold) if hold else self.system
        system = system.drive(drive) if drive else system
        gone = [each.name for each in self._attachments if canonical(symbol_of(each)) in zero]
        return self.of(system.without(gone) if gone else system)

    def of(self, system: Any) -> Subject:
        return type(self)(system)


def with_friction_forces(elements: Sequence[Any], given: Mapping[str, str | Given]) -> list[Any]:
    """The elements, where dry friction whose value has a unit is a force and not a coefficient."""
    if not any(isinstance(each, DryFriction) for each in elements):
        return list(elements)
    try:
        measures = read_parameters({**USUAL, **given}).measures
    except InputError:  # it is reported later, with its place in the file
        return list(elements)
    sized = {name for name, measure in measures.items() if any(measure.dimension)}
    return [
        FrictionForce(**vars(each))
        if isinstance(each, DryFriction) and canonical(symbol_of(each)) in sized
        else each
        for each in elements
    ]


def way(direction: Direction | None, sense: int = 0) -> str:
    if direction is None:
        return sense_words(sense)
    return _WAYS.get(direction.words, direction.words)


def restraint(called: str, coordinates: Iterable[str], driven: str) -> str:
    """A clause saying that a body's motion is prescribed, or else that the body is held."""
    if driven:
        return f"the motion ${name_latex(driven)}(t)$ of {called} is prescribed: it is an input"
    zeros = " = ".join([*map(name_latex, coordinates), "0"])
    return f"{called} is held still" + (f", so ${zeros}$" if zeros != "0" else "")
