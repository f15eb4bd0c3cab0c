"""Sets specifications that a known design meets, by python-control's measures, on random loops.

The ask `design` must find a design of its own, which python-control then checks, and must
accept the known one.

python -m benchmarks.oracles.designs [COUNT]
"""

import random
import sys
import warnings
from collections import Counter

import control
import numpy as np

from benchmarks.oracles.random_models import RandomModel, random_models
from dashpot.dynamics.numeric.specification import CANCELLED
from dashpot.errors import InputError
from dashpot.grader.judge import judge
from dashpot.problems.files.problem_file import problem_from_data

CONTROLLERS = {
    "K": lambda K: ([K], [1]),
    "K*(1 + 0.7/s)": lambda K: ([K, 0.7 * K], [1, 0]),
    "K + I/s": lambda K, i: ([K, i], [1, 0]),
    "K*(s + z)/(s + p)": lambda K, z, p: ([K, K * z], [1, p]),
}
NAMES = dict(zip(CONTROLLERS, ("K", "K", "KI", "Kzp"), strict=True))
SPARE = 1.1  # the factor by which the known design meets each limit
AGREES, SKIPPED = "agrees", "no stable design with a step response was drawn"


def measures(model: RandomModel, controller: str, gains: list[float]) -> dict[str, float]:
    """Empty unless the loop is stable, and can be sampled finely."""
    loop = control.tf(*CONTROLLERS[controller](*gains)) * control.tf(*model[:2])
    closed = control.feedback(loop)
    poles = closed.poles()
    if poles.real.max() > -1e-6 or abs(closed.dcgain()) < 1e-6:
        return {}
    if abs(poles).max() > -300 * poles.real.max() or len(closed.zeros()) >= len(poles):
        return {}
    times = np.linspace(0, -14 / poles.real.max(), 20_000)
    final, response = float(closed.dcgain()), control.step_response(closed, times).outputs
    with warnings.catch_warnings(action="ignore"):
        info = control.step_info(response, times, yfinal=final)
    zeros = closed.zeros()
    visible = [x.real for x in poles if all(abs(x - zeros) > -CANCELLED * x.real)]
    return {
        "overshoot": info["Overshoot"] / 100,
        "settling_time": info["SettlingTime"],
        "rise_time": info["RiseTime"],
        "steady_error": abs(1 - final),
        "time_constant": -1 / max(visible or poles.real),
    }


def outcome(model: RandomModel) -> str:
    chance = random.Random(repr(model))
    controller = chance.choice(list(CONTROLLERS))
    names = NAMES[controller]
    tries = ([float(f"{10 ** chance.uniform(-1.5, 1.5):.3g}") for _ in names] for _ in range(8))
    gains, known = next(((x, m) for x in tries if (m := measures(model, controller, x))), ([], {}))
    if not known:
        return SKIPPED
    limits = {name: SPARE * known[name] + 1e-3 for name in chance.sample(list(known), 3)}
    spec = [
        f"{n} <= {100 * x:.5g}%" if n == "overshoot" else f"{n} <= {x:.5g}"
        for n, x in limits.items()
    ]
    data = {"loop": {"controller": controller}, "parts": {"design": {"spec": spec}}}
    about = f"{model.equation} with {controller} = {gains}, {spec}"
    try:
        [part] = problem_from_data(model.data("design") | data, "random").nominal({}).parts
    except InputError:
        return f"{about}: no design is found"
    if judge("; ".join(map("{} = {}".format, names, gains)), part.key).status != "correct":
        return f"{about}: the known design is not accepted"
    own = measures(model, controller, [float(x.split("=")[1]) for x in part.key.text.split(";")])
    if own:
        own["settling_time"] = min(own["settling_time"], 4 * own["time_constant"])
    if any(own[name] > 1.01 * limit for name, limit in limits.items() if own):
        return f"{about}: the key {part.key.text} has {own}"
    return AGREES if own else f"{AGREES}, but the key's loop is too stiff to be sampled"


if __name__ == "__main__":
    outcomes = Counter(map(outcome, random_models(int(sys.argv[1]) if sys.argv[1:] else 300)))
    print(*(f"{count:4}  {words}" for words, count in outcomes.most_common()), sep="\n")
    sys.exit(any(not each.startswith((AGREES, SKIPPED)) for each in outcomes))
