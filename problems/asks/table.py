"""The asks, by the names that authors give in `ask`."""

from collections.abc import Mapping

from dashpot.problems.asks.blocks import BlockDiagram
from dashpot.problems.asks.damping import Damping
from dashpot.problems.asks.driving_force import DrivingForce
from dashpot.problems.asks.energy import Energies
from dashpot.problems.asks.equilibrium import Equilibrium
from dashpot.problems.asks.free_bodies import FreeBodies
from dashpot.problems.asks.function import RightHandSide
from dashpot.problems.asks.modes import Modes
from dashpot.problems.asks.motion import Motion
from dashpot.problems.asks.poles import Poles
from dashpot.problems.asks.question import Question
from dashpot.problems.asks.response import TimeResponse
from dashpot.problems.asks.state_space import StateSpaceModel
from dashpot.problems.asks.states import StateCount, States
from dashpot.problems.asks.transfer import Transfer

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
