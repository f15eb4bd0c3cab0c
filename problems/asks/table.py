"""The asks, by the names that authors give in `ask`."""

from collections.abc import Mapping

from dashpot.problems.asks.blocks.ask import BlockDiagram
from dashpot.problems.asks.damping import Damping
from dashpot.problems.asks.energy import Energies
from dashpot.problems.asks.eom import Motion
from dashpot.problems.asks.equilibrium import Equilibrium
from dashpot.problems.asks.framework.ask import Question
from dashpot.problems.asks.modes import Modes
from dashpot.problems.asks.poles import Poles
from dashpot.problems.asks.state_space import StateSpaceModel
from dashpot.problems.asks.states import StateCount, States
from dashpot.problems.asks.timed.response import TimeResponse
from dashpot.problems.asks.timed.rhs import RightHandSide
from dashpot.problems.asks.transfer_function import Transfer
from dashpot.problems.domains.lumped.driving_force import DrivingForce
from dashpot.problems.domains.lumped.fbd import FreeBodies

ASKS: Mapping[str, type[Question]] = {
    "fbd": FreeBodies,
    "eom": Motion,
    "state_count": StateCount,
    "states": States,
    "state_space": StateSpaceModel,
    "equilibrium": Equilibrium,
    "response": TimeResponse,
    "driving_force": DrivingForce,
    "rhs": RightHandSide,
    "blocks": BlockDiagram,
    "transfer_function": Transfer,
    "poles": Poles,
    "modes": Modes,
    "damping": Damping,
    "energy": Energies,
}
