"""Where a mechanical system rests."""

from sympy import Expr

from dashpot.dynamics.equations import equations
from dashpot.dynamics.equilibrium import steady_state
from dashpot.dynamics.linearization import linearize
from dashpot.mechanics.linkages.contributions import summed
from dashpot.mechanics.linkages.linkage import Linkage
from dashpot.mechanics.lumped.system import System


def equilibrium(
    system: System | Linkage, inputs: bool = True, tied: bool = False
) -> dict[str, Expr]:
    """The rest position, with the inputs constant, or with them zero if `inputs` is false.

    It gives the coordinates that the equations keep; with `tied`, the others and the forces in the
    links or joints. A linkage's is the one near its angles' zero, to first order in the inputs.
    """
    model = system.model
    if isinstance(system, Linkage):
        forces = {name: summed(terms) for name, terms in system.joint_forces.items() if tied}
        model = linearize(model.changed(outputs=forces), system.home.position)
    rest = steady_state(model, inputs)
    return rest if tied else {name: rest[name] for name in equations(model).coordinates}
