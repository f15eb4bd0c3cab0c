"""The domain of blocks, disks and levers, joined by springs, dampers and links."""

from collections.abc import Sequence

from pydantic import Field

from dashpot.mechanics.elements import KINDS, Element, Node
from dashpot.mechanics.lumped.system import System
from dashpot.problems.domains.domain import Domain
from dashpot.problems.domains.lumped import driving_force, energy, equations, fbd, response
from dashpot.problems.domains.lumped.subject import LumpedSubject
from dashpot.problems.domains.mechanical import USUAL, with_friction_forces
from dashpot.problems.files.description import SystemProblem, Words


class SystemFile(SystemProblem):
    keep: Words = Field((), description="The coordinates to keep where links tie them together.")


def _system(elements: Sequence[Element], written: SystemFile) -> System:
    elements = with_friction_forces(elements, written.given)
    return System(*elements, zero=written.zero, keep=written.keep)


def _subject(written: SystemProblem, sampler: object) -> LumpedSubject:
    moved = "zero" in written.model_fields_set and written.zero != written.system.zero
    return LumpedSubject(written.system.with_zero(written.zero) if moved else written.system)


DOMAIN = Domain(
    System,
    build=_system,
    subject=_subject,
    elements=KINDS,
    others=(Node,),
    own_asks={
        "fbd": fbd.FreeBodies,
        "eom": equations.NewtonsLaw,
        "state_count": equations.CountOfStates,
        "equilibrium": response.Statics,
        "response": response.Motion,
        "driving_force": driving_force.DrivingForce,
        "blocks": equations.Blocks,
        "energy": energy.Energies,
    },
    File=SystemFile,
    usual=USUAL,
)
