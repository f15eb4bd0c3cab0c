"""The families `random-thermal` and `random-tanks`: a row of stores, and paths between them."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import count, pairwise
from typing import Any

from pydantic import Field

from dashpot.errors import InputError
from dashpot.problems import catalog
from dashpot.problems.files.description import Words
from dashpot.problems.files.toml_file import Strict, check_model
from dashpot.problems.sampling.chance import Chance
from dashpot.problems.structures.connections import MOST_TRIES, MOST_TWINS
from dashpot.problems.structures.ladders import RETURN, is_one_piece
from dashpot.problems.structures.random_structure import Data, RandomStructure, check_elements
from dashpot.problems.structures.steady import kept_between

IN_NUMBERS = ("equilibrium", "transfer_function", "io_equation")  # in symbols they fill lines
LONG_ROW = 4
ORIFICE = "0.010 to 0.030 by 0.002 m^2.5/s"


class Options(Strict):
    stores: int = Field(3, ge=1, le=5)
    resistances: int | None = Field(None, ge=1, le=12)
    elements: Words | None = None
    parts: Words = Field(catalog.LUMP_PARTS, min_length=1)


@dataclass(frozen=True)
class Medium:
    """The words and the ranges of heat, or of a liquid. Each range is a line's key and value."""

    id: str
    letter: str  # of a store
    potential: tuple[str, str]  # its key and its letter
    store: tuple[str, str]
    resistance: tuple[str, str]
    feed: tuple[str, str]
    sink: str  # where every draw loses heat or liquid
    driven: Mapping[str, tuple[str, str]]  # the potential of each driven place, and its range
    usual: tuple[str, str, str]  # the elements: a feed, a joint, and a second driven place
    steady: tuple[float, float]  # the least and the greatest steady potential, in SI
    steady_if_long: tuple[float, float]  # in a long row, whose ends must differ more
    special: tuple[str, ...] = ()

    def build(self, options: Mapping[str, Any]) -> RandomStructure:
        chosen = check_model(options, Options, "options")
        elements = self.usual if chosen.elements is None else chosen.elements
        check_elements(self.id, elements, (*self.usual, *self.special))
        feed, joint, other = self.usual
        if feed not in elements and other not in elements:
            cause = "nothing would keep up a flow"
            raise InputError("options.elements", cause, f'Add "{feed}" or "{other}".')
        least = chosen.stores + (joint in elements) + (other in elements)
        resistances = chosen.resistances or least + (chosen.stores > 1)
        if resistances < least:
            cause = f"{resistances} resistances cannot join {chosen.stores} stores and the rest"
            cure = f"Ask for {least} or more, or for fewer elements."
            raise InputError("options.resistances", cause, cure)
        describe = partial(self._describe, chosen, elements, resistances - least)
        is_long = chosen.stores + (joint in elements) + ("orifice" in elements) > LONG_ROW
        refine = partial(kept_between, *(self.steady_if_long if is_long else self.steady))
        return RandomStructure(self.id, describe(Chance("nominal")), describe, refine=refine)

    def _describe(self, options: Options, elements: Words, extra: int, chance: Chance) -> Data:
        (key, letter), (feed, joint, other) = self.potential, self.usual
        numbers = range(1, options.stores + 1)
        system: Data = {
            f"{self.letter}_{n}": dict([self.store]) | {key: f"{letter}_{n}"} for n in numbers
        }
        stores, outside = list(system), [other] * (other in elements) + [self.sink]
        paths, fed = _draw_paths(chance, stores, outside, extra, feed in elements)
        outlets = [at for at, path in enumerate(paths) if self.sink in path]
        orifice = chance.choice(outlets) if "orifice" in elements else None
        if joint in elements:
            system[joint] = {key: f"{letter}_{joint[0]}"}
            if not (splittable := [at for at in range(len(paths)) if at != orifice]):
                cause = "the only pipe is the orifice, which leaves none for a junction"
                raise InputError("options.elements", cause, f'Remove "{joint}".')
            paths[chance.choice(splittable)].insert(1, joint)
        driven = {name: self.driven[name] for name in outside if name in self.driven}
        system |= {name: {key: symbol, "driven": True} for name, (symbol, _) in driven.items()}
        system |= dict(self._resistances(paths, orifice))
        if fed:
            system["q"] = dict([self.feed]) | {"on": fed}
        parts: Data = {name: {"numbers": True} for name in IN_NUMBERS if name in options.parts}
        if fed and "transfer_function" in parts:
            parts["transfer_function"]["input"] = "q"
        return {
            "title": catalog.PYTHON[self.id].title,
            "ask": list(options.parts),
            "system": system,
            "given": dict(driven.values()),
            "parts": parts,
        }

    def _resistances(
        self, paths: Sequence[list[str]], orifice: int | None
    ) -> Iterator[tuple[str, Data]]:
        numbers = count(1)
        for at, path in enumerate(paths):
            path = path[::-1] if path[-1] == "reservoir" else path  # it is the higher
            if at == orifice:
                yield "c", {"orifice": ORIFICE, "ends": path}
                continue
            for start in range(len(path) - 1):
                yield f"R_{next(numbers)}", dict([self.resistance], ends=path[start : start + 2])


def _draw_paths(
    chance: Chance, stores: Sequence[str], outside: Sequence[str], extra: int, is_fed: bool
) -> tuple[list[list[str]], str]:
    """The paths, which join at least neighbours and each outside place, and the fed store."""
    chain = list(pairwise(stores))
    bypasses = list(zip(stores, stores[2:], strict=False))
    places = [*chain, *bypasses, *((store, place) for store in stores for place in outside)]
    order = [*outside, *stores]
    for _ in range(MOST_TRIES):
        paths = chain + [(chance.choice(stores), place) for place in outside]
        paths += [chance.choice(places) for _ in range(extra)]
        fed = chance.choice(stores) if is_fed else ""
        twins = (Counter(paths) - Counter(set(paths))).total()
        is_clear = twins <= MOST_TWINS and sum(path in bypasses for path in paths) <= 1
        # A store in a dead end would only share its neighbour's steady state.
        circuit = [*paths, *((place, RETURN) for place in (*outside, fed) if place)]
        if is_clear and is_one_piece(circuit):
            return sorted(map(list, paths), key=lambda path: list(map(order.index, path))), fed
    cause = f"{len(stores)} stores cannot be joined clearly by so many resistances"
    raise InputError("options.resistances", cause, "Ask for fewer of them, or for more stores.")


THERMAL = Medium(
    "random-thermal",
    letter="C",
    potential=("temperature", "T"),
    store=("heat_capacity", "400 to 4000 by 100 J/K"),
    resistance=("thermal_resistance", "0.10 to 0.85 by 0.05 K/W"),
    feed=("heat", "40 to 200 by 10 W"),
    sink="air",
    driven={"air": ("T_a", "18 to 30 degC"), "coolant": ("T_c", "4 to 12 degC")},
    usual=("heater", "surface", "coolant"),
    steady=(273.15, 393.15),
    steady_if_long=(273.15, 423.15),
)
TANKS = Medium(
    "random-tanks",
    letter="A",
    potential=("level", "h"),
    store=("tank", "1.2 to 5 by 0.1 m^2"),
    resistance=("valve", "30 to 300 by 10 s/m^2"),
    feed=("flow", "0.005 to 0.040 by 0.001 m^3/s"),
    sink="drain",
    driven={"reservoir": ("h_r", "3 to 6 by 0.5 m")},
    usual=("inflow", "junction", "reservoir"),
    steady=(1, 6),
    steady_if_long=(0.3, 9),
    special=("orifice",),
)
