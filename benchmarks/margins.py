"""Grades python-control's margins of seeded random loops as answers to the ask `margins`.

python -m benchmarks.margins [COUNT]
"""

import math
import random
import sys
import warnings

import control
import numpy as np

from benchmarks.random_models import RandomModel, random_models
from dashpot.grader.kinds.values import members_of
from dashpot.problems.files.problem_file import problem_from_data

CONTROLLERS = {
    "K": ([1], [1]),
    "K*(1 + 0.7/s)": ([1, 0.7], [1, 0]),
    "K*(s + 1.3)/(s + 11)": ([1, 1.3], [1, 11]),
    "-K": ([-1], [1]),
}
AGREEMENT = 1e-4  # in dB, and in degrees


def disagreement(model: RandomModel) -> str:
    """How the key differs from python-control, with a controller that the model seeds."""
    chance = random.Random(repr(model))
    controller, gain = chance.choice(list(CONTROLLERS)), chance.choice((0.37, 1.9, 7.3, 41))
    data = model.data("margins") | {"loop": {"controller": controller}, "given": {"K": str(gain)}}
    [part] = problem_from_data(data, "random").nominal({}).parts
    plant = control.tf(model.numerator, model.denominator)
    loop = (gain * control.tf(*CONTROLLERS[controller]) * plant).minreal()
    members = members_of(part.key)
    for name, wanted in zip(members, oracle(loop), strict=True):
        found = float(members[name].text.split()[0])
        if not math.isclose(found, wanted, abs_tol=AGREEMENT):
            return f"{model.equation} with {controller}, K = {gain}: {name} {found}, not {wanted}"
    return ""


def oracle(loop: control.TransferFunction) -> tuple[float, float]:
    """In dB and degrees."""
    with warnings.catch_warnings(action="ignore"):
        gain, phase, *_ = control.stability_margins(loop)
        return 20 * np.log10(gain), phase


if __name__ == "__main__":
    count = int(sys.argv[1]) if sys.argv[1:] else 500
    faults = [fault for model in random_models(count) if (fault := disagreement(model))]
    print(*faults, f"{count - len(faults)} of {count} agree", sep="\n")
    sys.exit(bool(faults))
