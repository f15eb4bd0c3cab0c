"""The keys of real problems, as a run stores them, and short ways to answer them."""

import json
import tomllib
from functools import cache
from pathlib import Path

from dashpot.grader.credit import Policy
from dashpot.grader.key import Key
from dashpot.grader.problem import grade_problem
from dashpot.problems.catalog import files
from dashpot.problems.files.problem_file import problem_from_data, read_data
from dashpot.problems.loading import load_problem
from dashpot.problems.sampling.chance import Chance

EXAMPLES = Path(__file__).parents[3] / "examples"

OWN_DIAGRAM = "parts.blocks.own = true"
CART_STATES = "y = [x1, x1', x2, x2']"
CART_A = "[0 1 0 0; -(K1+K2)/M1 -B1/M1 K2/M1 0; 0 0 0 1; K2/M2 0 -K2/M2 -B2/M2]"
CART_B = "b = [0; fa/M1; 0; 0]"


@cache
def problem(use, settings=""):
    """`use` is a built-in id or an example's name. `settings` is TOML that changes it."""
    example = EXAMPLES / "systems" / f"{use}.toml"
    if not settings:
        return load_problem(str(example) if example.exists() else use)
    data, _ = read_data(example if example.exists() else files()[use])
    return problem_from_data(data | tomllib.loads(settings), use)


def variant(use, settings="", seed="marking"):
    """The textbook instance if the seed is None."""
    return _posed(use, settings, seed)[0]


def keys_of(use, settings="", seed="marking"):
    return _posed(use, settings, seed)[1]


@cache
def _posed(use, settings, seed):
    posed = problem(use, settings)
    drawn = posed.nominal({}) if seed is None else posed.draw(Chance(seed), {})
    issued = {part.name: drawn.issued(part.key).to_data() for part in drawn.parts}
    stored = json.loads(json.dumps(issued))
    return drawn, {name: Key.from_data(data) for name, data in stored.items()}


def graded(keys, credit=None, **answers):
    keys = keys_of(keys) if isinstance(keys, str) else keys
    return grade_problem(keys, answers, Policy.from_data(credit or {}))


def verdict(keys, part, answer):
    return graded(keys, **{part: answer})[part]


def textbook(use, policy=None, **answers):
    """The verdicts on the textbook instance, graded with its values as a class is."""
    values = variant(use, seed=None).parameters
    return grade_problem(keys_of(use, seed=None), answers, policy or Policy(), values)
