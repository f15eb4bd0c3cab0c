"""Random structures: how many different ones a class gets, and whether every one is sound.

python -m benchmarks.structures [SYSTEMS]           the mechanical families
python -m benchmarks.structures networks [DRAWS]    circuits, heat and tanks
"""

import sys
import time
from collections import Counter
from itertools import cycle, permutations, product

from dashpot.drawing.canvas.overlaps import overlaps
from dashpot.drawing.mechanics.lumped.schematic import schematic
from dashpot.grader.judge import judge
from dashpot.mechanics.lumped.system import System
from dashpot.problems.files.system_table import read_system_table
from dashpot.problems.loading import load_problem
from dashpot.problems.proofreading import Proofreader
from dashpot.problems.sampling.chance import Chance
from tests.mechanics.lagrange import agrees_with_lagrange

CLASS = 300
NETWORKS = ("random-circuit", "random-thermal", "random-tanks")
CONNECTORS = ["spring", "damper", "friction"]
SETTINGS = [
    ("random-translational", {}),
    ("random-rotational", {}),
    ("random-mixed", {}),
    ("random-translational", {"bodies": 2}),
    ("random-rotational", {"bodies": 4, "elements": [*CONNECTORS, "gear"]}),
    ("random-mixed", {"bodies": 2}),
    ("random-translational", {"bodies": 4}),
    ("random-rotational", {"elements": [*CONNECTORS, "gear"]}),
    ("random-mixed", {"elements": [*CONNECTORS, "pulley", "lever", "rolling"]}),
]


def system_of(problem, chance):
    return System(*read_system_table(problem.description(chance)["system"]).elements)


def shape_of_equations(system, signs_count=True):
    """Equal for two systems whose equations differ only in the names of their symbols.

    Each coefficient is reduced to the pattern of signs with which it enters the equations, and the
    least such list over all orders of the coordinates is taken.
    """
    balances = system.model.balances
    coordinates = [balance.coordinate for balance in balances]
    entries = {}
    for row, balance in enumerate(balances):
        for term in balance.right.expand().as_ordered_terms():
            names = sorted(map(str, term.free_symbols))
            motion = next((name for name in names if name.rstrip("'") in coordinates), None)
            column = coordinates.index(motion.rstrip("'")) if motion else None
            owner = next(name for name in names if name != motion)
            kind = motion.count("'") if motion else -1
            entries.setdefault((kind, owner), []).append((row, column, term.as_coeff_Mul()[0]))

    def pattern(order, flips, input_sign):
        def entry(row, column, sign):
            if column is None:
                return order[row], -1, int(sign) * flips[row] * input_sign
            return order[row], order[column], int(sign) * flips[row] * flips[column]

        return sorted(
            (kind, sorted(entry(*e) for e in each)) for (kind, _), each in entries.items()
        )

    ways = (1,) if signs_count else (1, -1)
    size = len(coordinates)
    return repr(
        min(
            pattern(order, flips, input_sign)
            for order in permutations(range(size))
            for flips in product(ways, repeat=size)
            for input_sign in ways
        )
    )


def faults_of(problem, chance):
    system = system_of(problem, chance)
    if not agrees_with_lagrange(system):
        yield "differs from Lagrange's equations"
    if overlaps(schematic(system)):
        yield "figure has an overlap"
    yield from wrong_keys(problem.draw(chance, {}))


def wrong_keys(variant):
    for part in variant.parts:
        if (verdict := judge(part.key.text, part.key)).credit != 1:
            yield f"key of {part.name} is {verdict.status}: {verdict.message}"


def shape_of_network(lines):
    """Equal for two networks that differ only in names, or in the directions taken as positive."""
    edges = []
    for name, line in lines.items():
        ends = line.get("ends") or [line.get("on", name), "ground"]
        edges.append(("driven" if "driven" in line else next(iter(line)), ends))
    nodes = sorted({node for _, ends in edges for node in ends} - {"ground", "drain"})
    return repr(
        min(
            sorted((kind, sorted(names.get(end, -1) for end in ends)) for kind, ends in edges)
            for names in ({node: n for n, node in enumerate(row)} for row in permutations(nodes))
        )
    )


def network_faults(variant):
    return [*Proofreader().read(variant)[0], *wrong_keys(variant)]


def sweep_networks(count):
    print("| family | sound | different `eom` | different networks | longest answer, characters |")
    for family in NETWORKS:
        problem, sound, equations, shapes, longest = load_problem(family), 0, set(), set(), {}
        for student in range(count):
            chance = Chance("class", str(student))
            variant = problem.draw(chance, {})
            for fault in (faults := network_faults(variant)):
                print(f"{family} draw {student}: {fault}", file=sys.stderr)
            sound += not faults
            shapes.add(shape_of_network(problem.description(chance)["system"]))
            equations.add(variant.parts[0].key.text)
            for part in variant.parts:
                longest[part.name] = max(longest.get(part.name, 0), len(part.key.text))
        lengths = ", ".join(f"`{name}` {length}" for name, length in longest.items())
        print(f"| `{family}` | {sound} | {len(equations)} | {len(shapes)} | {lengths} |")


def sweep_mechanisms(count):
    problem = load_problem("random-translational")
    systems = [system_of(problem, Chance("class", str(student))) for student in range(CLASS)]
    for signs_count, apart in ((True, "names"), (False, "names and sign conventions")):
        shapes = {shape_of_equations(system, signs_count) for system in systems}
        print(f"{CLASS} students: {len(shapes)} sets of equations that differ in more than {apart}")

    started, found = time.process_time(), Counter()
    problems = [(load_problem(family, options), options) for family, options in SETTINGS]
    for number, (problem, options) in zip(range(count), cycle(problems)):
        for fault in faults_of(problem, Chance("sweep", str(number))):
            found[fault] += 1
            print(f"{problem.id} {options} draw {number}: {fault}", file=sys.stderr)
    seconds = time.process_time() - started
    print(f"{count} systems in {seconds:.0f} s of CPU: {dict(found) or 'no faults'}")


if __name__ == "__main__":
    if sys.argv[1:2] == ["networks"]:
        sweep_networks(int(sys.argv[2]) if sys.argv[2:] else CLASS)
    else:
        sweep_mechanisms(int(sys.argv[1]) if sys.argv[1:] else 1000)
