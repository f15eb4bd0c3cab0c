"""The straight-line Bode plot of a student's own transfer function."""

from dashpot.dynamics.numeric.asymptotes import straight_lines
from dashpot.dynamics.numeric.rational import RationalFunction
from dashpot.grader.key import Key, with_text


def bode(key: Key, transfer: RationalFunction) -> Key:
    return with_text(key, straight_lines(transfer).text)
