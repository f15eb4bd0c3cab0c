"""The analyses of the rule `analysed`. Their names are stored in the record, and never change.

Each gives a part's key for a transfer function, by the key's `follows["settings"]`. It raises
ArithmeticError or ValueError if that transfer function gives the part no answer.
"""

from collections.abc import Callable

from dashpot.dynamics.numeric.rational import RationalFunction
from dashpot.grader.follow_through.analyses.bode import bode
from dashpot.grader.follow_through.analyses.margins import own_margins
from dashpot.grader.key import Key

ANALYSES: dict[str, Callable[[Key, RationalFunction], Key]] = {
    "bode": bode,
    "margins": own_margins,
}
