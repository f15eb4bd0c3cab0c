"""The domain of circuits. With a motor, the same system holds a mechanism too."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from dashpot.dynamics.symbols import canonical
from dashpot.errors import InputError
from dashpot.mechanics.elements import KINDS, Node, Swinging
from dashpot.networks.elements import ELECTRICAL, Element
from dashpot.networks.motors import Drive, motor_loads
from dashpot.networks.system import Circuit
from dashpot.problems.asks.framework.ask import Ask
from dashpot.problems.asks.framework.situation import Request, Situation
from dashpot.problems.asks.framework.view import ModelView
from dashpot.problems.asks.table import ASKS
from dashpot.problems.domains.circuits.motors import DriveSubject
from dashpot.problems.domains.circuits.subject import CircuitSubject
from dashpot.problems.domains.domain import Domain
from dashpot.problems.domains.linkages import domain as linkages
from dashpot.problems.domains.lumped import domain as lumped
from dashpot.problems.domains.lumped.fbd import FreeBodyOptions
from dashpot.problems.sampling.sampler import Sampler


class CircuitFile(lumped.SystemFile):
    """`keep` may name a circuit's variables as well as a mechanism's."""

    axes: tuple[str, ...] = ("right", "up")


def _mechanical(elements: Sequence[Any]) -> Domain:
    return (linkages if any(isinstance(each, Swinging) for each in elements) else lumped).DOMAIN


def _build(elements: Sequence[Any], written: CircuitFile) -> Circuit:
    electrical = [each for each in elements if isinstance(each, Element)]
    mechanical = [each for each in elements if not isinstance(each, Element)]
    if not (loads := motor_loads(elements)):
        for each in mechanical:
            cause = f"no motor joins the {each.kind} {each.name} to the circuit"
            cure = 'Add one: K = { motor = "0.05 N*m/A", ends = ["a", "ground"], on = "J" }.'
            raise InputError(f"system.{each.name}", cause, cure)
        return Circuit(electrical, written.keep)
    written_as = (getattr(each, key, None) for each in mechanical for key in ("moves", "turns"))
    coordinates = {canonical(name) for name in written_as if name}
    own = [name for name in written.keep if canonical(name) not in coordinates]
    theirs = written.model_copy(update={"keep": [n for n in written.keep if n not in own]})
    mechanism = _mechanical(mechanical).build([*mechanical, *loads], theirs)
    return Drive(electrical, own, mechanism, loads)


def _subject(written: CircuitFile, sampler: Sampler) -> CircuitSubject:
    system, is_drawn = written.system, not (written.picture or written.figure)
    if not isinstance(system, Drive):
        return CircuitSubject(system, is_drawn)
    theirs = written.model_copy(update={"system": system.mechanism})
    return DriveSubject(
        system, _mechanical(system.mechanism.elements).subject(theirs, sampler), is_drawn
    )


@dataclass(frozen=True, eq=False)
class MechanismView(ModelView):
    circuit: tuple[str, ...] = ()  # its formulas, so that an answer may give a torque as K i

    @cached_property
    def constraints(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys([*super().constraints, *self.circuit]))


class OfMechanism(Ask):
    """Hands an ask to the mechanism, on which a motor is one more load."""

    def __new__(  # type: ignore[misc]
        cls, request: Request, situation: Situation, exact: ModelView, earlier: Sequence[Ask]
    ) -> Ask:
        if not isinstance(subject := situation.subject, DriveSubject):
            if request.kind in ASKS:
                return ASKS[request.kind](request, situation, exact, earlier)
            raise InputError("ask", f"a circuit has no {request.kind}", "Leave it out.")
        domain = _mechanical(subject.system.mechanism.elements)
        if domain is linkages.DOMAIN and request.kind == "fbd":
            raise InputError(
                "ask", "fbd cannot be asked of a pendulum with a motor", "Leave it out."
            )
        view = MechanismView(subject.mechanism, exact.names, circuit=exact.constraints)
        own = replace(situation, subject=subject.mechanism)
        ask = domain.asks[request.kind](request, own, view, ())
        ask.situation = situation
        return ask


class MechanismBodies(OfMechanism):
    Options = FreeBodyOptions


DOMAIN = Domain(
    Circuit,
    build=_build,
    subject=_subject,
    elements=ELECTRICAL,
    others=(Node, *KINDS.values()),
    own_asks={"fbd": MechanismBodies, "energy": OfMechanism},
    File=CircuitFile,
    usual=lumped.DOMAIN.usual,
)
