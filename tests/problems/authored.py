"""Problem files for the tests, and a short way to load one."""

import re
from pathlib import Path

import pytest

from dashpot.errors import InputError
from dashpot.problems.loading import load_problem
from dashpot.problems.sampling.chance import Chance

DOCS = Path(__file__).parents[2] / "docs/authoring"


def examples(page, language="toml"):
    text = (DOCS / page).read_text(encoding="utf-8")
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", text)


CARTS = examples("README.md")[0]
REBOUND = examples("formulas.md")[0]


def load(folder, text, name="problem.toml"):
    (folder / name).write_text(text, encoding="utf-8")
    return load_problem(name, folder=folder)


def refusal(folder, text):
    with pytest.raises(InputError) as caught:
        load(folder, text).draw(Chance("any"), {})
    assert caught.value.file.endswith("problem.toml")
    assert caught.value.cure
    return caught.value


def edited(text, old, new):
    assert old in text
    return text.replace(old, new)


def draws(problem, count):
    return [problem.draw(Chance(str(seed)), {}) for seed in range(count)]


def keys(variant):
    return {part.name: part.key for part in variant.parts}
