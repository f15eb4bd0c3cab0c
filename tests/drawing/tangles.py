"""Systems tied together at random, with no thought for how they might be drawn."""

import random

from dashpot.errors import InputError
from dashpot.mechanics.elements import (
    Bar,
    Damper,
    Disk,
    Force,
    Friction,
    Link,
    Mass,
    Node,
    Pulley,
    Spring,
    Torque,
)
from dashpot.mechanics.lumped.system import System

WAYS = (("right", "left"), ("down", "up"), ("right", "down"), ("alpha", "right", "down"))


def _body(chance, number, ways):
    """A body, the places at which it may be tied, and whatever else it needs."""
    name, along = f"B_{number}", chance.choice(ways)
    moves, turns = f"x_{number}", f"theta_{number}"
    rim = [f"{name}.{side}" for side in ("top", "bottom", "left", "right")]
    mass = ([Mass(name, moves, along)], [name])
    return chance.choice(
        [
            mass,
            mass,
            mass,
            ([Mass(name, moves, along), Friction(f"d_{number}", on=name)], [name]),
            ([Node(name, moves, along=along, driven=chance.random() < 0.5)], [name]),
            ([Disk(name, turns, f"r_{number}")], [name, *rim]),
            ([Disk(name, turns, f"r_{number}"), Torque(f"tau_{number}", name)], [name, *rim]),
            ([Pulley(name, moves)], [name, *rim[2:]]),
            (
                [Bar(name, turns, {"A": f"-a_{number}", "C": f"c_{number}"})],
                [f"{name}.A", f"{name}.C"],
            ),
            (
                [
                    Disk(name, turns, f"r_{number}", moves, mass=f"m_{number}"),
                    Link(f"F_{number}", ("ground", f"{name}.bottom"), "rolling"),
                ],
                [name],
            ),
        ]
    )


def _attempt(chance, bodies, loops):
    ways = chance.choice(WAYS)
    made = [_body(chance, number, ways) for number in range(1, bodies + 1)]
    elements = [element for own, _ in made for element in own]
    places = [each for _, each in made]
    pairs = [(chance.choice(places[:index]), places[index]) for index in range(1, bodies)]
    pairs += [(["ground"], chance.choice(places)) for _ in range(chance.randint(1, 2))]
    pairs += [chance.sample(places, 2) for _ in range(loops)]
    for number, pair in enumerate(pairs):
        ends = tuple(chance.choice(each) for each in chance.sample(list(pair), 2))
        for kind in chance.choice([[Spring], [Spring], [Damper], [Spring, Damper], [Link]]):
            elements.append(kind(f"{ {Spring: 'k', Damper: 'b', Link: 'T'}[kind] }_{number}", ends))
    return System(*elements, Force("f", chance.choice(chance.choice(places))))


def tangle(seed, bodies=3, loops=0):
    """A system that the model accepts. Each loop is one more connector between two bodies."""
    chance = random.Random(seed)
    while True:
        try:
            return _attempt(chance, bodies, loops)
        except InputError:
            continue
