"""Compares the keys of the loop asks with python-control, on seeded random plants and controllers.

python -m benchmarks.oracles.against_control [COUNT]
"""

import math
import random
import re
import sys
from collections import Counter
from collections.abc import Callable, Iterator

import control
import numpy as np

from benchmarks.oracles import margins
from benchmarks.oracles.random_models import RandomModel, random_models
from dashpot.errors import InputError
from dashpot.grader.key import Key
from dashpot.notation.values.evaluation import evaluate
from dashpot.problems.files.problem_file import problem_from_data
from dashpot.problems.writing.bridge import reread

Sides = tuple[list[float], list[float]]
CONTROLLERS: dict[str, Callable[[float], Sides]] = {
    "K": lambda gain: ([gain], [1]),
    "K + 0.7/s": lambda gain: ([gain, 0.7], [1, 0]),
    "1.3 + K/s": lambda gain: ([1.3, gain], [1, 0]),
    "2.1 + K*s": lambda gain: ([gain, 2.1], [1]),
    "K*(s + 1.3)/(s + 11)": lambda gain: ([gain, 1.3 * gain], [1, 11]),
    "6*(s + 0.9)/(s + K)": lambda gain: ([6, 5.4], [1, gain]),
}
SENSORS: dict[str, Sides] = {"1": ([1], [1]), "0.8": ([0.8], [1]), "13/(s + 13)": ([13], [1, 13])}
REFERENCES = ("step", "ramp", "parabola")
STEP = 1e-4  # inside and outside a bound, as a share of it
MARGINAL = 1e-9  # a real part that is smaller than this share of the poles is zero


class Case:
    """One plant, with the controller and the sensor that it seeds."""

    def __init__(self, model: RandomModel) -> None:
        self.model, self.chance = model, random.Random(repr(model))
        self.controller = self.chance.choice(["K", "K", *CONTROLLERS])
        self.sensor = self.chance.choice(["1", "1", *SENSORS])

    def key(self, ask: str, **options: str) -> Key | None:
        """None if the ask is refused."""
        loop = {"controller": self.controller, "sensor": self.sensor}
        data = self.model.data(ask) | {"loop": loop, "parts": {ask: options}}
        try:
            [part] = problem_from_data(data, "random").nominal({}).parts
        except InputError:
            return None
        assert part.steps()
        return part.key

    def closed(self, gain: float) -> control.TransferFunction:
        plant = control.tf(self.model.numerator, self.model.denominator)
        forward = control.tf(*CONTROLLERS[self.controller](gain)) * plant
        return control.feedback(forward, control.tf(*SENSORS[self.sensor]))

    def is_stable(self, gain: float) -> bool:
        return all(pole.real < -MARGINAL * abs(pole) for pole in self.closed(gain).poles())

    def final_error(self, gain: float, order: int) -> float:
        """From the series of 1 - T(s) about zero."""
        closed = self.closed(gain)
        below = closed.den[0][0]
        above = np.polysub(below, closed.num[0][0])[::-1]
        for power, each in enumerate(above[: order + 1]):
            if abs(each) > 1e-11 * max(abs(below)):
                return each / below[-1] * (1 if power == order else math.inf)
        return 0.0


def intervals(key: Key | None) -> list[tuple[float, float]]:
    found = []
    for each in key.text.split(" or ") if key else ():
        ends = [evaluate(reread(at), {}) for at in re.split(" [<>] ", each) if at != "K"]
        found.append((ends[0], ends[1] if ends[1:] else math.inf))
    return found


def outcomes(model: RandomModel) -> Iterator[str]:
    """What was compared for one model. A disagreement starts with DIFFERS."""
    case = Case(model)

    def told(agrees: bool, words: str) -> str:
        where = f"{model.equation}, with {case.controller} and the sensor {case.sensor}"
        return words if agrees else f"DIFFERS: {words}: {where}"

    stable = intervals(case.key("stable_gain"))
    bounds = {at for each in stable for at in each} - {0, math.inf}
    gains = [at * (1 + side * STEP) for at in bounds for side in (-1, 1)]
    gains += [10 ** case.chance.uniform(-2, 3) for _ in range(12)]
    agrees = all(case.is_stable(at) == any(a < at < b for a, b in stable) for at in gains)
    shape = f"{len(bounds)} bounds" if bounds else "all gains" if stable else "no gain, and refused"
    yield told(agrees, f"stable gains: {shape}")

    key, point = case.key("closed_loop"), {"K": gains[-1], "s": case.chance.uniform(0.1, 3)}
    wanted = case.closed(point["K"])(point["s"]).real
    agrees = bool(key and math.isclose(evaluate(reread(key.text), point), wanted, rel_tol=1e-5))
    yield told(agrees, "closed loop")

    for low, high in stable[:1]:
        gain, order = (low + min(high, 2 * low + 9)) / 2, case.chance.choice((0, 0, 1, 1, 2))
        key = case.key("steady_error", reference=REFERENCES[order])
        wanted = case.final_error(gain, order)
        text = key.text if key else "nan"
        found = (
            float(text) if text.endswith(("inf", "nan")) else evaluate(reread(text), {"K": gain})
        )
        # A formula in the gain may leave open which way an infinite error grows.
        agrees = math.isclose(found, wanted, rel_tol=1e-5) or found == math.inf == -wanted
        size = "infinite" if math.isinf(wanted) else "finite" if wanted else "zero"
        yield told(agrees, f"steady error: {size}")

    fault = margins.disagreement(model)
    yield f"DIFFERS: margins: {fault}" if fault else "margins"


if __name__ == "__main__":
    models = random_models(int(sys.argv[1]) if sys.argv[1:] else 500)
    tally = Counter(each for model in models for each in outcomes(model))
    print(*(f"{count:4}  {words}" for words, count in sorted(tally.items())), sep="\n")
    sys.exit(any(each.startswith("DIFFERS") for each in tally))
