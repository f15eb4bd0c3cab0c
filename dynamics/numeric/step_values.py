"""The values that count as right for a step response: the exact ones, and the textbook's."""

from math import exp, isclose, log, pi, sqrt

from dashpot.dynamics.numeric.rational import RationalFunction
from dashpot.dynamics.numeric.step import BAND, StepResponse

CLOSE = 0.03  # an estimate from the slowest pole is right if it comes this near
GRAZING = 0.03  # of the band: rounding can put a crest this near its edge on either side


def slowest(transfer: RationalFunction) -> complex:
    """The pole that dies away last; of a pair, the upper."""
    return max(transfer.poles, key=lambda pole: (pole.real, pole.imag))


def is_standard(transfer: RationalFunction) -> bool:
    """Whether it is a gain over a polynomial of first or second order."""
    return len(transfer.top) == 1 and transfer.order in (1, 2)


def estimates(pole: complex) -> dict[str, float]:
    """What the textbook's formulas give for one pole or pair, with no zero."""
    if not pole.imag:
        return {"rise_time": -2.2 / pole.real}
    return {
        "overshoot": exp(pi * pole.real / pole.imag),
        "peak_time": pi / pole.imag,
        "rise_time": (0.6 - 2.16 * pole.real / abs(pole)) / abs(pole),
    }


def right_values(step: StepResponse, name: str, size: float) -> list[float]:
    """The exact value, and then any other that is right. Raises ValueError if there is none."""
    exact = getattr(step, name) * (size if name == "final" else 1)
    if name in ("final", "time_constant"):
        return [exact]
    pole = slowest(step.transfer)
    others = [each for n, each in estimates(pole).items() if n == name]
    others = [each for each in others if isclose(each, exact, rel_tol=CLOSE)]
    if name == "settling_time":
        others = [4 * step.time_constant]
        if pole.imag:
            crests = (step.time_within(BAND * (1 + way * GRAZING)) for way in (-1, 1))
            others += [each for each in crests if not isclose(each, exact, rel_tol=CLOSE)]
            others.append(log(BAND) / pole.real)
        if is_standard(step.transfer) and (ratio := -pole.real / abs(pole)) < 0.9:
            others.append(log(BAND * sqrt(1 - ratio**2)) / pole.real)  # when the envelope enters
    return [exact, *(each for each in others if not isclose(each, exact, rel_tol=1e-3))]
