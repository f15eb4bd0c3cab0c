"""The random families: rows of blocks, of disks on a shaft, and of both."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import count
from typing import Any

from pydantic import Field

from dashpot.errors import InputError
from dashpot.problems import catalog
from dashpot.problems.files.description import Words
from dashpot.problems.files.toml_file import Strict, check_model
from dashpot.problems.sampling.chance import Chance
from dashpot.problems.structures import members
from dashpot.problems.structures.connections import Connection, Row, draw_connections
from dashpot.problems.structures.members import RowBody
from dashpot.problems.structures.random_structure import Data, RandomStructure, check_elements

CONNECTORS = ("spring", "damper", "friction")
VALUES = {  # by kind, and whether it is torsional
    ("spring", False): "100 to 900 by 10 N/m",
    ("spring", True): "20 to 180 by 2 N*m/rad",
    ("damper", False): "4 to 40 N*s/m",
    ("damper", True): "0.4 to 4 by 0.1 N*m*s/rad",
    ("force", False): "10 to 90 by 5 N",
    ("torque", True): "2 to 20 N*m",
}


class Options(Strict):
    bodies: int = Field(3, ge=1, le=6)
    springs: int | None = Field(None, ge=1, le=12)
    dampers: int | None = Field(None, ge=0, le=12)  # friction counts as a damper
    elements: Words = ()
    parts: Words = Field(catalog.RANDOM_PARTS, min_length=1)
    signs: bool = True


@dataclass(frozen=True)
class Family:
    id: str
    arrange: Callable[[Chance, Options], tuple[list[RowBody], Row]]
    usual: tuple[str, ...] = CONNECTORS  # the elements allowed by default
    special: tuple[str, ...] = ()  # in every draw, if they are listed
    extra_springs: int = 0  # beyond one for each degree of freedom

    def build(self, options: Mapping[str, Any]) -> RandomStructure:
        chosen = check_model(options, Options, "options")
        chosen = chosen.model_copy(update={"elements": chosen.elements or self.usual})
        describe = partial(self._describe, self._counted(chosen))
        return RandomStructure(self.id, describe(Chance("nominal")), describe)

    def _counted(self, options: Options) -> Options:
        check_elements(self.id, options.elements, (*self.usual, *self.special))
        if "spring" not in options.elements:
            cause = "without springs, nothing would hold the bodies in place"
            raise InputError("options.elements", cause, 'Add "spring".')
        freedoms = options.bodies - ("gear" in options.elements)
        damped = bool(_damping(options))
        springs = options.springs or freedoms + self.extra_springs
        dampers = freedoms * damped if options.dampers is None else options.dampers
        if springs < freedoms:
            cause = f"{springs} springs cannot hold {freedoms} degrees of freedom"
            raise InputError("options.springs", cause, f"Ask for {freedoms} or more.")
        if dampers and not damped:
            cause = "neither dampers nor friction are allowed"
            raise InputError("options.dampers", cause, 'Add "damper" or "friction" to elements.')
        return options.model_copy(update={"springs": springs, "dampers": dampers})

    def _describe(self, options: Options, chance: Chance) -> Data:
        bodies, row = self.arrange(chance, options)
        springs, dampers = options.springs or 0, options.dampers or 0
        connections = draw_connections(chance, row, springs, dampers, _damping(options))
        system = {name: line for body in bodies for name, line in body.lines.items()}
        if row.meshed:
            first, second = bodies[row.meshed - 1 : row.meshed + 1]
            system["F"] = {"link": "mesh", "ends": [f"{first.name}.bottom", f"{second.name}.top"]}
        return {
            "title": catalog.PYTHON[self.id].title,
            "ask": list(options.parts),
            "system": system | _connectors(connections, bodies) | _input(chance, options, bodies),
            "given": {name: value for body in bodies for name, value in body.given.items()},
        }


def _damping(options: Options) -> list[str]:
    return [kind for kind in ("damper", "friction") if kind in options.elements]


def _way(chance: Chance, options: Options) -> str:
    return chance.choice(("right", "left")) if options.signs else "right"


def _sense(chance: Chance, options: Options) -> str:
    return chance.choice(("counterclockwise", "clockwise")) if options.signs else "counterclockwise"


def _blocks(chance: Chance, options: Options) -> tuple[list[RowBody], Row]:
    places = range(1, options.bodies + 1)
    bodies = [members.block(place, _way(chance, options)) for place in places]
    return bodies, Row(options.bodies, bypassable=frozenset(places))


def _disks(chance: Chance, options: Options) -> tuple[list[RowBody], Row]:
    meshed, radii = 0, {}
    if "gear" in options.elements:
        _need_bodies(options, 2, "a pair of gears")
        meshed = 1 + chance.below(options.bodies - 1)
        radii = {meshed: members.SHORT, meshed + 1: members.LONG}  # as a mesh is drawn
    places = range(1, options.bodies + 1)
    bodies = [members.disk(at, _sense(chance, options), radii.get(at, "")) for at in places]
    return bodies, Row(options.bodies, meshed=meshed)


def _blocks_and_rotors(chance: Chance, options: Options) -> tuple[list[RowBody], Row]:
    """Arranges blocks with a stepped pulley or a lever (as many parameters each), or a roller."""
    makers = {"pulley": members.stepped_pulley, "lever": members.lever}
    allowed = [make for kind, make in makers.items() if kind in options.elements]
    rotors = [chance.choice(allowed)(chance, _sense(chance, options))] if allowed else []
    if "rolling" in options.elements:
        rotors.append(members.roller(_way(chance, options), _sense(chance, options)))
    if not rotors:
        cure = 'Add "pulley", "lever" or "rolling", or use random-translational.'
        raise InputError("options.elements", "none of these elements turns", cure)
    _need_bodies(options, len(rotors) + 1, "a block beside what turns")
    order = chance.shuffled(range(1, options.bodies + 1))
    placed, numbers = dict(zip(order, rotors, strict=False)), count(1)
    bodies = [
        placed.get(place) or members.block(next(numbers), _way(chance, options))
        for place in sorted(order)
    ]
    pivoted = frozenset(place for place, body in placed.items() if body.turns)
    return bodies, Row(options.bodies, frictionless=frozenset(placed), two_sided=pivoted)


def _need_bodies(options: Options, least: int, purpose: str) -> None:
    if options.bodies < least:
        cause = f"{options.bodies} is too few for {purpose}"
        raise InputError("options.bodies", cause, f"Ask for {least} or more.")


def _connectors(connections: Sequence[Connection], bodies: Sequence[RowBody]) -> Data:
    torsional = all(body.turns for body in bodies)
    from_left = ["ground", *(body.right for body in bodies)]
    from_right = [*(body.left for body in bodies), "ground"]
    lines: Data = {}
    for letter, law in (("k", "spring"), ("b", "damper")):
        like = [each for each in connections if (each.kind == "spring") == (law == "spring")]
        for number, connection in enumerate(like, start=1):
            line: Data = {connection.kind: VALUES[law, torsional]}
            if connection.kind == "friction":
                line["on"] = bodies[connection.left - 1].name
            else:
                line["ends"] = [from_left[connection.left], from_right[connection.right - 1]]
            lines[f"{letter}_{number}" if len(like) > 1 else letter] = line
    return lines


def _input(chance: Chance, options: Options, bodies: Sequence[RowBody]) -> Data:
    if all(body.turns for body in bodies):
        on, sense = chance.choice(bodies).name, _sense(chance, options)
        return {"tau": {"torque": VALUES["torque", True], "on": on, "sense": sense}}
    on = chance.choice([body for body in bodies if not body.turns]).name
    return {"f": {"force": VALUES["force", False], "on": on, "along": _way(chance, options)}}


TRANSLATIONAL = Family("random-translational", _blocks, extra_springs=1)
ROTATIONAL = Family("random-rotational", _disks, special=("gear",))
MIXED = Family("random-mixed", _blocks_and_rotors, (*CONNECTORS, "pulley", "lever"), ("rolling",))
