"""The family `random-circuit`: a ladder with its sources, or an op-amp between two small ones."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from pydantic import Field

from dashpot.errors import InputError
from dashpot.problems import catalog
from dashpot.problems.files.description import Words
from dashpot.problems.files.toml_file import Strict, check_model
from dashpot.problems.sampling.chance import Chance
from dashpot.problems.structures.ladders import RETURN, Rung, draw_ladder
from dashpot.problems.structures.random_structure import Data, RandomStructure, check_elements

ID = "random-circuit"
STORES = ("inductor", "capacitor")
SOURCES = ("voltage_source", "current_source")
USUAL = ("resistor", *STORES, *SOURCES)
# RC, L/R and the root of LC are all near 0.1 ms, so that no element is negligible.
PASSIVE = {
    "resistor": "100 ohm to 1 kohm by E12",
    "inductor": "10 to 100 mH by E12",
    "capacitor": "100 nF to 1 uF by E12",
    "voltage_source": "3 to 24 V",
    "current_source": "5 to 40 by 5 mA",
}
ACTIVE = {  # the output stays under 12 V
    "resistor": "10 to 56 kohm by E12",
    "capacitor": "10 to 100 nF by E12",
    "voltage_source": "0.1 to 0.5 by 0.05 V",
}
NAMES = {  # the letter of each kind, and the key and the letter of its state
    "resistor": ("R", "", ""),
    "inductor": ("L", "through", "i"),
    "capacitor": ("C", "across", "v"),
}
NODES = "abdefghjk"  # v_c would be taken for v_C
WITH_OUTPUT = ("transfer_function", "io_equation")
MOST_TRIES = 1000  # choices of elements, since some cannot be arranged
EXACT_TRIES = 200  # after these, the options allow only circuits that are easier than usual


class Options(Strict):
    stores: int = Field(2, ge=1, le=3)  # four could make an undamped loop, at some values
    resistances: int | None = Field(None, ge=1, le=6)
    elements: Words = USUAL
    parts: Words = Field(catalog.CIRCUIT_PARTS, min_length=1)
    signs: bool = True


def build(options: Mapping[str, Any]) -> RandomStructure:
    chosen = check_model(options, Options, "options")
    check_elements(ID, chosen.elements, (*USUAL, "opamp"))
    needed = [("capacitor",), ("voltage_source",)] if "opamp" in chosen.elements else []
    for kinds in (("resistor",), *needed, STORES, SOURCES):
        if not set(kinds) & set(chosen.elements):
            cause = f"the circuit needs an element of the kind {' or '.join(kinds)}"
            raise InputError("options.elements", cause, f'Add "{kinds[0]}".')
    describe = partial(_describe, chosen)
    return RandomStructure(ID, describe(Chance("nominal")), describe)


def _describe(options: Options, chance: Chance) -> Data:
    resistors = ["resistor"] * (options.resistances or options.stores + 1)
    attempt = _active if "opamp" in options.elements else _passive
    attempts = (attempt(chance, options, resistors, n < EXACT_TRIES) for n in range(MOST_TRIES))
    if not (system := next(filter(None, attempts), None)):
        cause = f"no sound circuit has resistances = {len(resistors)} and stores = {options.stores}"
        cure = "Ask for another number of resistances, such as one more than there are stores."
        raise InputError("options.resistances", cause, cure)
    return {
        "title": catalog.PYTHON[ID].title,
        "ask": list(options.parts),
        "system": system,
        "parts": {name: {"output": "v_o"} for name in WITH_OUTPUT if name in options.parts},
    }


def _passive(chance: Chance, options: Options, resistors: list[str], exact: bool) -> Data:
    stores = [kind for kind in STORES if kind in options.elements]
    sources = [kind for kind in SOURCES if kind in options.elements]
    kinds = [chance.choice(stores) for _ in range(options.stores)]
    if not (ladder := draw_ladder(chance, sources[0], kinds + resistors, exact)):
        return {}
    nodes = _nodes(ladder)
    output = chance.choice(nodes[1:] or nodes)
    letters = iter(NODES)
    names = {RETURN: "ground"} | {at: "o" if at == output else next(letters) for at in nodes}
    lines: Data = {}
    for source in sources:  # the first drives the ladder, and the second feeds one of its nodes
        node = names[chance.choice(nodes[1:]) if lines else nodes[0]]
        is_voltage = source == "voltage_source"
        ends = _turned(chance, options, [node, "ground"] if is_voltage else ["ground", node])
        lines["v_s" if is_voltage else "i_s"] = {source: PASSIVE[source], "ends": ends}
    return lines | _lines(chance, options, _renamed(ladder, names), PASSIVE)


def _active(chance: Chance, options: Options, resistors: list[str], exact: bool) -> Data:
    """An op-amp's feedback carries a current that its input side sets, so both are ladders."""
    inverts = chance.choice((True, False))
    kinds = chance.shuffled(["capacitor"] * options.stores + resistors[not inverts :])
    share = 1 + chance.below(len(kinds))
    if "resistor" not in kinds[:share] or "resistor" not in kinds[share:]:
        return {}
    before = draw_ladder(chance, "voltage_source", kinds[:share], exact)
    feedback = before and draw_ladder(chance, "current_source", kinds[share:], exact)
    if not feedback or not (inverts or len(before) > 1):
        return {}
    names = {RETURN: "ground"} | dict(zip(_nodes(before), NODES, strict=False))
    rungs = _renamed(before, names)
    last = names[_nodes(before)[-1]]
    if inverts:  # the last rung ends on the virtual ground
        rungs[-1] = Rung((last, "n"), rungs[-1].kind)
    else:
        rungs.append(Rung(("n", "ground"), "resistor"))
    names = {RETURN: "o"} | dict(zip(_nodes(feedback), "npqruwxyz", strict=False))
    rungs += _renamed(feedback, names)
    return {
        "v_s": {"voltage_source": ACTIVE["voltage_source"], "ends": ["a", "ground"]},
        **_lines(chance, options, rungs, ACTIVE),
        "U": {"opamp": True, "plus": "ground" if inverts else last, "minus": "n", "out": "o"},
    }


def _nodes(ladder: Sequence[Rung]) -> list[str]:
    return sorted({node for rung in ladder for node in rung.ends} - {RETURN})


def _renamed(ladder: Sequence[Rung], names: Mapping[str, str]) -> list[Rung]:
    return [Rung((names[first], names[second]), kind) for (first, second), kind in ladder]


def _turned(chance: Chance, options: Options, ends: Sequence[str]) -> list[str]:
    return chance.shuffled(ends) if options.signs else list(ends)


def _lines(
    chance: Chance, options: Options, rungs: Sequence[Rung], values: Mapping[str, str]
) -> Data:
    lines, kinds = {}, [rung.kind for rung in rungs]
    for index, (ends, kind) in enumerate(rungs):
        letter, key, state = NAMES[kind]
        number = kinds[: index + 1].count(kind) if kinds.count(kind) > 1 else 0
        line: Data = {kind: values[kind], "ends": list(ends)}
        if state:
            line |= {"ends": _turned(chance, options, ends), key: f"{state}_{number or letter}"}
        lines[f"{letter}_{number}" if number else letter] = line
    return lines
