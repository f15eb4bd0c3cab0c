"""The analyses of the rule `analysed`. Their names are stored in the record, and never change.

Each gives a part's key for a transfer function, by the key's `follows["settings"]`. It raises
ArithmeticError or ValueError if that transfer function gives the part no answer.
"""

from collections.abc import Callable

from dashpot.dynamics.numeric.rational import RationalFunction
from dashpot.grader.follow_through.analyses import feedback, sines
from dashpot.grader.follow_through.analyses.bode import bode
from dashpot.grader.follow_through.analyses.design import design_of_closed_loop, own_design
from dashpot.grader.follow_through.analyses.margins import margins_of_closed_loop, own_margins
from dashpot.grader.follow_through.analyses.step import (
    for_own_model,
    for_own_reading,
    step_response,
)
from dashpot.grader.follow_through.transforms import over_own_poles
from dashpot.grader.key import Key
from dashpot.notation.tree import Tree

ANALYSES: dict[str, Callable[[Key, RationalFunction], Key]] = {
    "bode": bode,
    "transform": over_own_poles,
    "identify": for_own_reading,
    "step_response": step_response,
    "frequency_response": sines.gain_and_phase,
    "steady_sine": sines.steady_sine,
    "harmonics": sines.harmonics,
    "margins": own_margins,
    "margins_of_closed_loop": margins_of_closed_loop,
    "design": own_design,
}
# These take the transfer function as a formula, since their answers may hold symbols.
OF_FORMULAS: dict[str, Callable[[Key, Tree], Key]] = {
    "identify": for_own_model,
    "closed_loop": feedback.closed_loop_key,
    "stable_gain": feedback.stable_gain_key,
    "design_of_closed_loop": design_of_closed_loop,
    "steady_error": feedback.steady_error_key,
}
