"""Compare the key of `solution` with numerical integration, on random models.

    python -m benchmarks.oracles.against_integration [COUNT]

Each model is posed as a `[model]` problem with a random input. The key's text is evaluated as a
student's calculator would, and SciPy integrates the equation in observer form, which has no
transform in it. The keys of all three asks must earn full marks, and be followed through.
"""

import random
import sys
from collections.abc import Callable, Iterator
from itertools import pairwise
from math import cos, sin
from typing import Any, NamedTuple

import numpy as np
from scipy.integrate import solve_ivp

from benchmarks.oracles.random_models import RandomModel, random_models
from dashpot.grader.credit import Policy
from dashpot.grader.follow_through.trust import untrusted_reason
from dashpot.grader.problem import grade_problem
from dashpot.notation.tree import ZERO, Call, Tree, rebuild
from dashpot.notation.values.evaluation import evaluate
from dashpot.problems.files.problem_file import problem_from_data
from dashpot.problems.writing.bridge import reread

ASKS = ("laplace", "partial_fractions", "solution")
TIMES = np.linspace(0.013, 4.013, 41)  # none is at a corner of an input
TOLERANCE = 1e-5  # of the response's greatest size. A key has eight figures


class Input(NamedTuple):
    written: dict[str, Any]  # under [inputs]
    at: Callable[[float], float]  # less any impulse


def random_input(chance: random.Random) -> Input:
    size, speed = chance.choice((1, 2, 3, -2, 0.5)), chance.choice((1, 2, 3, 4))
    wave = {"frequency": f"{speed} rad/s"}
    shape, more, at = chance.choice(
        [
            ("step", {}, lambda t: 1),
            ("step", {}, lambda t: 1),
            ("impulse", {}, lambda t: 0),
            ("ramp", {}, lambda t: t),
            ("sine", wave, lambda t: sin(speed * t)),
            ("one_minus_cosine", wave, lambda t: 1 - cos(speed * t)),
            ("step", {"times": [1]}, lambda t: t > 1),
            ("pulse", {"times": [0.5, 2]}, lambda t: 0.5 < t < 2),
            ("ramp", {"times": [0, 1.5]}, lambda t: min(t / 1.5, 1)),
        ]
    )
    return Input({"shape": shape, "amplitude": str(size), **more}, lambda t: size * at(t))


def integrated(model: RandomModel, drive: Input) -> np.ndarray:
    """In observer form no state jumps at a step, whatever derivatives of the input there are."""
    below = np.array(model.denominator) / model.denominator[0]
    above = np.pad(model.numerator, (len(below) - len(model.numerator), 0)) / model.denominator[0]
    order, gain = len(below) - 1, above[1:] - above[0] * below[1:]
    state = np.convolve(below, model.start)[:order]
    if drive.written["shape"] == "impulse":
        state = state + gain * float(drive.written["amplitude"])

    def rates(time: float, x: np.ndarray, early: float, late: float) -> np.ndarray:
        inside = min(max(time, early + 1e-13), late - 1e-13)
        return np.append(x[1:], 0) - below[1:] * x[0] + gain * drive.at(inside)

    found: list[float] = []
    for span in pairwise(sorted({0, *drive.written.get("times", ()), TIMES[-1]})):
        run = solve_ivp(
            rates, span, state, "DOP853", args=span, dense_output=True, rtol=1e-10, atol=1e-12
        )
        state = run.y[:, -1]
        inside = (time for time in TIMES if span[0] < time <= span[1])
        found += [run.sol(time)[0] + above[0] * drive.at(time) for time in inside]
    return np.array(found)


def _without_impulses(node: Tree) -> Tree:
    is_impulse = isinstance(node, Call) and node.function == "dirac"
    return ZERO if is_impulse else rebuild(node, _without_impulses)


def compared(count: int) -> Iterator[tuple[str, float, list[str]]]:
    """For each model: what it is, the key's relative error, and the faults in grading its keys."""
    for number, model in enumerate(random_models(count)):
        drive = random_input(random.Random(number))
        data = model.data("state_space", *ASKS) | {"inputs": {"u": drive.written}}
        data["parts"] = {"laplace": {"start": model.initial_values}}
        variant = problem_from_data(data, "random").nominal({})
        keys = {part.name: variant.issued(part.key) for part in variant.parts}
        formula, right = _without_impulses(reread(keys["solution"].text)), integrated(model, drive)
        ours = np.array([evaluate(formula, {"t": time}) for time in TIMES.tolist()])
        marks = grade_problem(
            keys, {name: key.text for name, key in keys.items()}, Policy.from_data({})
        )
        faults = [
            f"{name} is {marks[name].status}" for name in ASKS if marks[name].status != "correct"
        ]
        faults += filter(None, (untrusted_reason(keys[name]) for name in ASKS))
        for part in variant.parts:
            part.steps()
        variant.commentary()
        about = f"{model.equation}, from {model.initial_values}, with {drive.written}"
        yield about, float(abs(ours - right).max() / abs(right).max()), faults


def main(count: int) -> int:
    results = list(compared(count))
    failed = [
        (about, error, faults) for about, error, faults in results if faults or error > TOLERANCE
    ]
    for each in failed:
        print(*each)
    print(f"{count - len(failed)} of {count} agree, and their keys earn full marks.")
    print(f"The largest error is {max(error for _, error, _ in results):.1e} of the response.")
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 500))
