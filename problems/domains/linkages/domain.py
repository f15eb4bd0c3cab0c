"""The domain of pendulums, carts and beads in a vertical plane."""

from pydantic import Field

from dashpot.mechanics.elements import KINDS, Bead, Node, Pendulum, Rod
from dashpot.mechanics.linkages.linkage import Linkage
from dashpot.problems.domains.domain import Domain
from dashpot.problems.domains.linkages import (
    beats,
    eom,
    equilibria,
    fbd,
    joints,
    modes,
    rhs,
    small_motion,
)
from dashpot.problems.domains.linkages.subject import LinkageSubject
from dashpot.problems.domains.mechanical import USUAL
from dashpot.problems.files.description import LinkageProblem, Words
from dashpot.problems.sampling.chance import Chance
from dashpot.problems.sampling.sampler import Sampler


class LinkageFile(LinkageProblem):
    axes: Words = Field(
        ("right", "up"), description="Of pendulums: the directions of x and y, for the reactions."
    )


def _subject(written: LinkageProblem, sampler: Sampler) -> LinkageSubject:
    parameters = sampler.parameters
    nominal = parameters.read_amounts(written.nominal, "nominal.")
    typical = parameters.changed(sampler.draw(Chance("figure")), nominal)
    return LinkageSubject(written.system, parameters, typical, getattr(written, "small", False))


DOMAIN = Domain(
    Linkage,
    build=lambda elements, written: Linkage(*elements, axes=written.axes),
    subject=_subject,
    elements={each.kind: each for each in (Pendulum, Rod, Bead)},
    others=(Node, *KINDS.values()),
    own_asks={
        "dof": joints.Freedoms,
        "fbd": fbd.FreeBodies,
        "reactions": joints.Reactions,
        "moments": joints.Moments,
        "driving_force": joints.DrivingForce,
        "energy": eom.Energies,
        "eom": eom.Motion,
        "equilibrium": equilibria.Equilibria,
        "stability": equilibria.Stability,
        "eom_small": small_motion.SmallMotion,
        "state_space": small_motion.SmallStates,
        "frequencies": modes.Frequencies,
        "modes": modes.NormalModes,
        "response": beats.FreeResponse,
        "rhs": rhs.LinkageRates,
        "beats": beats.Beats,
    },
    File=LinkageFile,
    usual=USUAL,
)
