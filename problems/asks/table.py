"""The asks of every domain, by the names that authors give in `ask`."""

from dashpot.problems.asks.blocks.ask import BlockDiagram
from dashpot.problems.asks.bode.ask import Bode
from dashpot.problems.asks.damping import Damping
from dashpot.problems.asks.energy import StoredEnergy
from dashpot.problems.asks.eom import GoverningEquations
from dashpot.problems.asks.equilibrium import Equilibrium
from dashpot.problems.asks.equivalent import Equivalent
from dashpot.problems.asks.feedback.closed_loop import ClosedLoop
from dashpot.problems.asks.feedback.design import Design
from dashpot.problems.asks.feedback.margins import Margins
from dashpot.problems.asks.feedback.stable_gain import StableGain
from dashpot.problems.asks.feedback.steady_error import SteadyError
from dashpot.problems.asks.framework.ask import Ask
from dashpot.problems.asks.frequency.fourier import Fourier
from dashpot.problems.asks.frequency.response import FrequencyResponse
from dashpot.problems.asks.frequency.steady_sine import SteadySine
from dashpot.problems.asks.io_equation import InputOutputEquation
from dashpot.problems.asks.linearize import Linearization
from dashpot.problems.asks.modes import Modes
from dashpot.problems.asks.poles import Poles
from dashpot.problems.asks.stability import Stability
from dashpot.problems.asks.state_space import StateEquations
from dashpot.problems.asks.states import StateCount, States
from dashpot.problems.asks.step.identify import Identify
from dashpot.problems.asks.step.response import StepMeasures
from dashpot.problems.asks.timed.response import TimeResponse
from dashpot.problems.asks.timed.rhs import RightHandSide
from dashpot.problems.asks.transfer_function import TransferFunction
from dashpot.problems.asks.transforms.laplace import LaplaceTransform
from dashpot.problems.asks.transforms.partial_fractions import PartialFractions
from dashpot.problems.asks.transforms.solution import Solution

ASKS: dict[str, type[Ask]] = {
    "eom": GoverningEquations,
    "state_count": StateCount,
    "states": States,
    "state_space": StateEquations,
    "equilibrium": Equilibrium,
    "response": TimeResponse,
    "rhs": RightHandSide,
    "blocks": BlockDiagram,
    "transfer_function": TransferFunction,
    "poles": Poles,
    "modes": Modes,
    "damping": Damping,
    "energy": StoredEnergy,
    "io_equation": InputOutputEquation,
    "linearize": Linearization,
    "stability": Stability,
    "equivalent": Equivalent,
    "identify": Identify,
    "step_response": StepMeasures,
    "margins": Margins,
    "design": Design,
    "frequency_response": FrequencyResponse,
    "steady_sine": SteadySine,
    "bode": Bode,
    "fourier": Fourier,
    "closed_loop": ClosedLoop,
    "stable_gain": StableGain,
    "steady_error": SteadyError,
    "laplace": LaplaceTransform,
    "partial_fractions": PartialFractions,
    "solution": Solution,
}
