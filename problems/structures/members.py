"""The bodies that a random row is made of, each as the lines of a problem file."""

from dataclasses import dataclass, field

from dashpot.problems.sampling.chance import Chance
from dashpot.problems.structures.random_structure import Data

MASS = "1.5 to 9 by 0.1 kg"
INERTIA = "0.15 to 0.85 by 0.01 kg*m^2"
LONG = "0.30 to 0.60 by 0.02 m"
SHORT = "0.10 to 0.26 by 0.02 m"


@dataclass(frozen=True)
class RowBody:
    name: str
    lines: Data  # under [system]
    left: str  # the port that connectors from the left end on
    right: str
    turns: bool = False  # friction and the input act on it as torques
    given: Data = field(default_factory=dict)


def block(number: int, way: str) -> RowBody:
    name = f"m_{number}"
    return RowBody(name, {name: {"mass": MASS, "moves": f"x_{number}", "along": way}}, name, name)


def disk(number: int, sense: str, radius: str = "") -> RowBody:
    """A disk on the shaft. With a radius it is a gear."""
    name = f"J_{number}"
    line = {"disk": INERTIA, "turns": f"theta_{number}", "sense": sense}
    if not radius:
        return RowBody(name, {name: line}, name, name, turns=True)
    line["radius"] = f"r_{number}"
    return RowBody(name, {name: line}, name, name, turns=True, given={f"r_{number}": radius})


def stepped_pulley(chance: Chance, sense: str) -> RowBody:
    line = {"disk": INERTIA, "turns": "theta", "radius": ["R", "r"], "sense": sense}
    left, right = (
        f"J.{radius}.{chance.choice(('top', 'bottom'))}" for radius in chance.shuffled("Rr")
    )
    return RowBody("J", {"J": line}, left, right, turns=True, given={"R": LONG, "r": SHORT})


def lever(chance: Chance, sense: str) -> RowBody:
    points = {"A": "a", "C": "-c"}
    line = {"bar": INERTIA, "turns": "theta", "points": points, "lies": "vertical", "sense": sense}
    left, right = (f"J.{point}" for point in chance.shuffled(list(points)))
    return RowBody("J", {"J": line}, left, right, turns=True, given={"a": LONG, "c": SHORT})


def roller(way: str, sense: str) -> RowBody:
    line = {"disk": INERTIA, "mass": "M", "radius": "r_w", "moves": "z", "turns": "phi"}
    lines = {
        "J_w": line | {"along": way, "sense": sense},
        "F": {"link": "rolling", "ends": ["ground", "J_w.bottom"]},
    }
    return RowBody("J_w", lines, "J_w", "J_w", given={"M": MASS, "r_w": LONG})
