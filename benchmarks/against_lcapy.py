"""Compare the transfer functions of random circuits with lcapy's, exactly.

    pip install lcapy
    python -m benchmarks.against_lcapy [COUNT]

The circuits are arbitrary graphs, so they include floating sources, bridges, loops of capacitors,
inductors in series and op-amps. One that dashpot refuses is counted, and another is drawn.
"""

import random
import sys
from collections import Counter
from collections.abc import Iterator
from itertools import count, islice
from typing import NamedTuple

from sympy import Expr, Rational, Symbol, cancel, limit, oo

from dashpot.dynamics.transfer import transfer_ratio
from dashpot.errors import InputError
from dashpot.networks import elements as parts
from dashpot.networks.system import Circuit

LETTERS = {
    parts.Resistor: "R",
    parts.Inductor: "L",
    parts.Capacitor: "C",
    parts.VoltageSource: "V",
    parts.CurrentSource: "I",
}


class Case(NamedTuple):
    circuit: Circuit
    values: dict[str, Rational]
    source: str
    node: str


def random_elements(chance: random.Random) -> list[parts.Element]:
    nodes = ["ground", *"abcde"[: chance.randint(2, 5)]]
    ring = chance.sample(nodes, len(nodes))
    pairs = [*zip(ring, ring[1:] + ring[:1], strict=True)]
    pairs += [tuple(chance.sample(nodes, 2)) for _ in range(chance.randint(0, 3))]
    sources = (parts.VoltageSource, parts.VoltageSource, parts.CurrentSource)
    passive = (parts.Resistor, parts.Resistor, parts.Capacitor, parts.Inductor)
    kinds = [chance.choice(sources) for _ in range(chance.choice((1, 1, 2)))]
    kinds += [chance.choice(passive) for _ in pairs[len(kinds) :]]
    chance.shuffle(kinds)
    found: list[parts.Element] = [
        kind(f"{LETTERS[kind]}_{n}", ends)
        for n, (kind, ends) in enumerate(zip(kinds, pairs, strict=True), 1)
    ]
    if chance.random() < 0.5:
        minus, out = chance.sample(nodes[1:], 2)
        found.append(parts.Opamp("U", chance.choice([n for n in nodes if n != minus]), minus, out))
    return found


def cases(refused: Counter[str]) -> Iterator[Case]:
    for seed in count():
        chance = random.Random(seed)
        try:
            circuit = Circuit(random_elements(chance))
        except InputError:
            refused["refused"] += 1
            continue
        values = {name: Rational(chance.randint(2, 99), 7) for name in circuit.model.constants}
        node = chance.choice([*circuit.network.potentials])
        yield Case(circuit, values, chance.choice(circuit.model.inputs), node)


def ours(case: Case) -> Expr:
    ratio = transfer_ratio(case.circuit.model, Symbol(f"v_{case.node}"), case.source)
    return ratio.xreplace({Symbol(name): at for name, at in case.values.items()})


def lcapys(case: Case) -> Expr:
    """The response to a unit impulse, with the op-amp's gain taken to infinity."""
    import lcapy

    def node(name: str) -> str:
        return "0" if name == "ground" else name

    lines = []
    for each in case.circuit.network.branches:
        first, second = map(node, each.ends)
        if isinstance(each.element, parts.CurrentSource):  # lcapy's feeds its first node
            first, second = second, first
        value = f"s {int(each.name == case.source)}"
        value = f"{{{case.values[each.name]}}}" if each.name in case.values else value
        lines.append(f"{each.name.replace('_', '')} {first} {second} {value}")
    for each in case.circuit.network.opamps:
        lines.append(f"E1 {node(each.out)} 0 opamp {node(each.plus)} {node(each.minus)} A")
    found = lcapy.Circuit("\n".join(lines))[case.node].V(lcapy.s).sympy
    plain = cancel(found.xreplace({each: Symbol(each.name) for each in found.free_symbols}))
    return limit(plain, Symbol("A"), oo) if plain.has(Symbol("A")) else plain


def main() -> None:
    tally: Counter[str] = Counter()
    for case in islice(cases(tally), int(sys.argv[1]) if sys.argv[1:] else 500):
        mine, tableau = ours(case), case.circuit.tableau
        agrees = cancel(mine - lcapys(case)) == 0
        tally["agree" if agrees else "DIFFER"] += 1
        tally["not zero"] += mine != 0
        tally["with an op-amp"] += bool(case.circuit.network.opamps)
        tally["with dependent stores"] += len(tableau.independent) < len(tableau.stores)
        if not agrees:
            print("differs:", case.circuit.network, case.source, case.node)
    print(dict(tally))


if __name__ == "__main__":
    main()
