"""The systems in the examples folder, and a row of any length."""

import tomllib
from functools import cache
from pathlib import Path

from dashpot.mechanics.elements import Damper, Force, Mass, Spring
from dashpot.mechanics.lumped.system import System
from dashpot.problems.files.system_table import read_system_table

EXAMPLES = Path(__file__).parents[2] / "examples" / "systems"
NAMES = sorted(path.stem for path in EXAMPLES.glob("*.toml"))


@cache
def example(name):
    data = tomllib.loads((EXAMPLES / f"{name}.toml").read_text(encoding="utf-8"))
    return System(*read_system_table(data["system"]).elements, zero=data.get("zero", "relaxed"))


def row_of_blocks(count, along="right"):
    """A spring before each block, and a damper before every third."""
    names = ["ground", *(f"m_{number}" for number in range(1, count + 1))]
    elements = []
    for number in range(1, count + 1):
        ends = (names[number - 1], names[number])
        elements += [Mass(names[number], f"x_{number}", along), Spring(f"k_{number}", ends)]
        elements += [Damper(f"b_{number}", ends)] * (number % 3 == 0)
    return System(*elements, Force("f", on=names[-1]))
