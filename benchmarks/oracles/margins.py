"""Grades python-control's margins of seeded random loops as answers to the ask `margins`.

python -m benchmarks.oracles.margins [COUNT]
"""

import math
import random
import sys
import warnings
from collections import Counter

import control
import numpy as np

from benchmarks.oracles.random_models import RandomModel, random_models
from dashpot.grader.judge import judge
from dashpot.grader.kinds.values import members_of
from dashpot.problems.files.problem_file import problem_from_data

CONTROLLERS = {
    "K": ([1], [1]),
    "K*(1 + 0.7/s)": ([1, 0.7], [1, 0]),
    "K*(s + 1.3)/(s + 11)": ([1, 1.3], [1, 11]),
    "-K": ([-1], [1]),
}
AGREEMENT = 1e-4  # in dB, and in degrees


SAME, ALSO_RIGHT = "the same as the key", "another convention, which is graded as right"


def disagreement(model: RandomModel) -> str:
    """How the ask differs from python-control. Empty if its margins are ones that the key lists."""
    return "" if (found := outcome(model)) in (SAME, ALSO_RIGHT) else found


def outcome(model: RandomModel) -> str:
    """The model seeds its own controller."""
    chance = random.Random(repr(model))
    controller, gain = chance.choice(list(CONTROLLERS)), chance.choice((0.37, 1.9, 7.3, 41))
    data = model.data("margins") | {"loop": {"controller": controller}, "given": {"K": str(gain)}}
    [part] = problem_from_data(data, "random").nominal({}).parts
    plant = control.tf(model.numerator, model.denominator)
    wanted = oracle(gain * control.tf(*CONTROLLERS[controller]) * plant)
    answer = "gain_margin = {:.8g} dB; phase_margin = {:.8g} deg".format(*wanted)
    members = members_of(part.key).values()
    listed = [[each.text, *each.details.get("also", ())] for each in members]
    matches = [
        [math.isclose(float(text.split()[0]), value, abs_tol=AGREEMENT) for text in texts]
        for texts, value in zip(listed, wanted, strict=True)
    ]
    if not all(map(any, matches)) or judge(answer, part.key).status != "correct":
        return f"{model.equation} with {controller}, K = {gain}: {part.key.text}, not {answer}"
    return SAME if all(each[0] for each in matches) else ALSO_RIGHT


def oracle(loop: control.TransferFunction) -> tuple[float, float]:
    """The margins nearest to zero, in dB and degrees.

    Round-off makes python-control find a phase crossover at a pole or zero on the imaginary axis.
    """
    loop = loop.minreal(1e-9)
    with warnings.catch_warnings(action="ignore"):
        gains, phases, _, frequencies, *_ = control.stability_margins(loop, returnall=True)
    roots = [*loop.poles(), *loop.zeros()]
    crossovers = zip(gains, frequencies, strict=True)
    gains = [x for x, at in crossovers if all(abs(1j * at - root) > 1e-4 for root in roots)]
    gain = min(20 * np.log10(gains), key=abs, default=math.inf)
    phases = np.where(np.isclose(phases, -180), 180, phases)  # the same angle
    return gain, min(phases, key=abs, default=math.inf)


if __name__ == "__main__":
    outcomes = Counter(map(outcome, random_models(int(sys.argv[1]) if sys.argv[1:] else 500)))
    print(*(f"{count:4}  {words}" for words, count in outcomes.most_common()), sep="\n")
    sys.exit(bool(outcomes.keys() - {SAME, ALSO_RIGHT}))
