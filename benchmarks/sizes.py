"""How the work on one system grows with its bodies: `python -m benchmarks.sizes`."""

from collections.abc import Callable
from time import process_time

from dashpot.drawing.mechanics.lumped.schematic import schematic
from dashpot.dynamics.equations import equations
from dashpot.errors import InputError
from dashpot.mechanics.lumped.system import MOST_BODIES, System
from dashpot.problems.files.problem_file import problem_from_data
from dashpot.problems.files.system_table import read_system_table
from dashpot.problems.sampling.chance import Chance

SIZES = (2, 3, 5, 10, 15, MOST_BODIES)
USUAL_PARTS = ["fbd", "eom", "state_space"]


def chain(bodies: int) -> dict:
    """Blocks in a row from a wall, with a spring and a damper in each gap."""
    lines, left = {}, "ground"
    for number in range(1, bodies + 1):
        ends = [left, left := f"m_{number}"]
        lines[left] = {"mass": "2 to 9 by 0.1 kg", "moves": f"x_{number}"}
        lines[f"k_{number}"] = {"spring": "100 to 900 by 10 N/m", "ends": ends}
        lines[f"b_{number}"] = {"damper": "4 to 40 N*s/m", "ends": ends}
    return lines | {"f": {"force": "10 N", "on": left}}


def timed(work: Callable[[], object]) -> str:
    start = process_time()
    try:
        work()
    except InputError:
        return f"refused in {process_time() - start:.2f} s"
    return f"{process_time() - start:.2f} s"


def system_of(lines: dict) -> System:
    return System(*read_system_table(lines).elements)


def first_variant(lines: dict, parts: list[str]) -> None:
    data = {"title": "A chain", "ask": parts, "system": lines}
    problem_from_data(data, "chain").draw(Chance("size"), {})


def row(bodies: int) -> str:
    lines = chain(bodies)
    cells = [timed(lambda: equations(system_of(lines).model).balances)]
    if bodies <= MOST_BODIES:
        system = system_of(lines)
        cells += [
            timed(lambda: schematic(system)),
            timed(lambda: first_variant(lines, USUAL_PARTS)),
        ]
    return f"| {bodies} | {' | '.join(cells)} |"


def main() -> None:
    row(1)  # imports and first calls
    print(f"| bodies | equations | figure | keys and mistakes of {', '.join(USUAL_PARTS)} |")
    for bodies in (*SIZES, MOST_BODIES + 1, 1000):
        print(row(bodies), flush=True)


if __name__ == "__main__":
    main()
