"""The draws, keys and mistakes that were released: `python -m tests.problems.pins` prints them.

Papers that are handed out depend on them. A new problem adds lines to data/pins.jsonl; a line
changes only to correct a wrong key.
"""

import json
import re
from hashlib import sha256
from pathlib import Path

from dashpot.problems.catalog import built_in_ids
from dashpot.problems.loading import load_problem
from dashpot.problems.sampling.chance import Chance

EXAMPLES = Path(__file__).parents[2] / "examples"
SEEDS = ("1", "2", "3")
WITH_OPTIONS = (
    ("cart", {"vary": True}),
    ("constraints", {"counting": True}),
    ("hanging-masses", {"vary": True}),
    ("incline-pulley", {"vary": "signs"}),
    ("pendulum-wall", {"inverse": True}),
    ("pendulum-wall", {"model": "exact", "wall": True, "force": True, "vary": True}),
    ("random-mixed", {"elements": ["spring", "damper", "lever", "rolling"]}),
    ("random-rotational", {"elements": ["spring", "friction", "gear"]}),
    ("random-translational", {"bodies": 2, "parts": ["energy", "poles", "modes", "rhs", "blocks"]}),
)
CASES = {
    f"{use} {json.dumps(options)}".removesuffix(" {}"): (use, options)
    for use, options in (
        *((id, {}) for id in built_in_ids()),
        *WITH_OPTIONS,
        *((f"{path.parent.name}/{path.name}", {}) for path in sorted(EXAMPLES.glob("*/*.toml"))),
    )
}


def rounded(text):
    """To five figures, since the last ones differ from machine to machine."""
    return re.sub(r"\d+\.\d{5,}(e[-+]?\d+)?", lambda number: f"{float(number[0]):.5g}", text)


def digest(data):
    return sha256(rounded(json.dumps(data, sort_keys=True)).encode()).hexdigest()[:12]


def pins(case):
    use, options = CASES[case]
    problem = load_problem(use, options, EXAMPLES)
    for seed in ("nominal", *SEEDS):
        variant = problem.draw(Chance(seed), {}) if seed in SEEDS else problem.nominal({})
        drawn = ", ".join(f"{name} = {value:.6g}" for name, value in variant.parameters.items())
        yield [case, seed, "draw", drawn]
        for part in variant.parts:
            key = part.key.to_data()
            mistakes = [[each["id"], each["answer"]] for each in key.pop("mistakes")]
            text = rounded(key.pop("text"))
            yield [case, seed, part.name, part.weight, text, digest(key), digest(mistakes)]


if __name__ == "__main__":
    print("\n".join(json.dumps(line) for case in CASES for line in pins(case)))
