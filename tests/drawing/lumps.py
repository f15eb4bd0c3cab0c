"""Seeded networks of heat and of liquids, of any shape."""

from random import Random

from dashpot.networks import elements as e
from dashpot.networks.graph import Network
from dashpot.networks.reading import lumped_network


def _pairs(random: Random, places: list[str], outside: list[str], extra: int) -> list[tuple]:
    """A tree on the places, a way to each outside node, and extra edges; all turned at random."""
    order = random.sample(places, len(places))
    pairs = [(random.choice(order[max(0, n - 2) : n]), order[n]) for n in range(1, len(order))]
    pairs += [(random.choice(places), node) for node in outside]
    for first in random.choices(places, k=extra):
        pairs.append((first, random.choice([n for n in places + outside if n != first])))
    for node in places:  # what stores nothing is no dead end
        if node.startswith("s") and sum(node in pair for pair in pairs) < 2:
            pairs.append((node, random.choice(outside)))
    return [pair if random.random() < 0.75 else pair[::-1] for pair in pairs]


def _flow(random: Random, number: int) -> str | None:
    return random.choice([None, f"q_{number}"])


def thermal(seed: int, bodies: int, surfaces: int, extra: int) -> Network:
    random = Random(seed)
    places = [e.HeatCapacity(f"C_{n}", f"T_{n}") for n in range(1, bodies + 1)]
    places += [e.Surface(f"s_{n}", f"T_s{n}") for n in range(1, surfaces + 1)]
    around = [e.Surface("air", "T_a", True), e.Surface("coolant", "T_c", True)]
    around = around[: random.choice((1, 1, 2))]
    names = [each.name for each in places]
    pairs = _pairs(random, names, [each.name for each in around], extra)
    laws = [None] * 7 + ["sigma*across^4"]
    resistances = [
        e.ThermalResistance(f"R_{n}", ends, through=_flow(random, n), law=random.choice(laws))
        for n, ends in enumerate(pairs, start=1)
    ]
    heaters = [e.Heater(name, random.choice(names)) for name in ("q_in", "P")]
    return lumped_network([*places, *around, *resistances, *heaters[: random.choice((0, 1, 1, 2))]])


def liquid(seed: int, tanks: int, junctions: int, extra: int) -> Network:
    random = Random(seed)
    places = [e.Tank(f"A_{n}", f"h_{n}") for n in range(1, tanks + 1)]
    places += [e.Junction(f"s_{n}", f"h_j{n}") for n in range(1, junctions + 1)]
    lakes = [e.Junction("lake", "h_r", True)] * (random.random() < 0.3)
    names = [each.name for each in places]
    pipes = [
        e.Orifice(f"c_{n}", ends, through=_flow(random, n))
        if random.random() < 0.25
        else e.Valve(
            f"R_{n}", ends, None, _flow(random, n), law=random.choice([None] * 7 + ["across^3"])
        )
        for n, ends in enumerate(_pairs(random, names, ["drain"] + ["lake"] * len(lakes), extra), 1)
    ]
    inflows = [e.Inflow(name, random.choice(names)) for name in ("q_in", "q_d")]
    return lumped_network([*places, *lakes, *pipes, *inflows[: random.choice((1, 1, 2))]])
