"""Reads the [system] table of a file: an element from each line, and the value on it."""

import dataclasses
import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, Literal, get_type_hints

from pydantic import Field, StrictBool, create_model

from dashpot.errors import InputError, suggest
from dashpot.mechanics.directions import COMPASS, SENSES
from dashpot.mechanics.elements import LINKS, Node
from dashpot.problems.domains.domain import Domain
from dashpot.problems.domains.table import all_domains, all_elements
from dashpot.problems.files.description import Given, Value
from dashpot.problems.files.toml_file import Strict, check_model
from dashpot.problems.formulas.formula import read_name
from dashpot.problems.sampling.values import is_formula

WITHOUT_VALUE = ("pulley", "lever", "rod")
MAY_LACK_VALUE = ("force", "torque")
NODE_KEYS = ("ends", "plus", "minus", "out")
BARE_PREFIX = re.compile(r"([\d.]+) ?([pnuµmkM])(\d*)")
NAMING_KEYS = ("radius", "mass", "along")


@dataclasses.dataclass
class SystemTable:
    elements: list[Any] = dataclasses.field(default_factory=list)
    given: dict[str, Given] = dataclasses.field(default_factory=dict)  # by symbol
    places: dict[str, str] = dataclasses.field(default_factory=dict)

    @property
    def domain(self) -> Domain:
        domains, kinds = all_domains(), {each.kind for each in self.elements}
        fitting = (each for each in domains.values() if kinds & {*each.elements})
        domain = next(fitting, domains["lumped"])
        own = (*domain.elements.values(), *domain.others)
        for each in self.elements:
            if not isinstance(each, own):
                cause = f"this {each.kind} cannot be in one system with the other elements"
                raise InputError(f"system.{each.name}", cause, "Describe one kind of system.")
        return domain


@lru_cache(maxsize=64)
def line_model(element: Any) -> type[Strict]:
    """The Pydantic model of one kind of [system] line: the element's fields, value and meaning."""
    hints = get_type_hints(element)
    fields: dict[str, Any] = {}
    value = getattr(element, "value", "required")
    if element.kind in WITHOUT_VALUE or value == "none":
        fields[element.kind] = (Literal[True], ...)
    elif element.kind in MAY_LACK_VALUE or value == "optional":
        words = "Its size: a quantity, a range or a formula; or true, for a symbol alone."
        fields[element.kind] = (StrictBool | Value, Field(description=words))
    elif element is not Node:
        fields[element.kind] = (Value, Field(description=Given.model_fields["value"].description))
    for each in dataclasses.fields(element)[1:]:
        default = ... if each.default is dataclasses.MISSING else each.default
        if each.default_factory is not dataclasses.MISSING:
            default = each.default_factory()
        hint = dict[str, Value] if each.name == "points" else hints[each.name]
        fields[each.name] = (hint, default)
    if element.kind == "link":
        fields["link"] = (Literal[LINKS], ...)
    fields["meaning"] = (str, Field("", description="The words beside it in the table of data."))
    return create_model(element.__name__, __base__=Strict, __doc__=element.__doc__, **fields)


def read_system_table(table: object) -> SystemTable:
    if not isinstance(table, Mapping):
        cure = "Write [system], then a line for each element."
        raise InputError("system", "this is not a table", cure)
    read, kinds = SystemTable(), all_elements()
    for name, line in table.items():
        place = f"system.{name}"
        element = _kind_of(name, line, kinds, place)
        keys = dict(check_model(_with_nodes_named(line), line_model(element), place))
        meaning = keys.pop("meaning")
        is_setting = any(each.name == element.kind for each in dataclasses.fields(element))
        value = None if is_setting else keys.pop(element.kind, None)
        _check_names(name, keys, place)
        read.elements.append(element(name, **keys))
        if isinstance(value, str):
            _check_prefix(value, element, f"{place}.{element.kind}")
            symbol = read_name(keys.get("symbol") or name, place)
            _add_value(read, symbol, Given(value=value, meaning=meaning), f"{place}.{element.kind}")
    return read


def _kind_of(name: str, line: object, kinds: Mapping[str, Any], place: str) -> Any:
    if not isinstance(line, Mapping):
        raise InputError(
            place,
            "this is not an element",
            f'An element is a table: {name} = {{ mass = "2 kg", moves = "x" }}. A plain value goes '
            "under [given], and a setting such as ask or zero goes above [system].",
        )
    for kind, element in kinds.items():
        if kind in line:
            return element
    for key in line:
        if key not in line_model(Node).model_fields:
            cause = f"the line names no kind of element, and {key!r} is not a setting of a junction"
            others = [other for other in line if other not in ("ends", "on", "symbol", "points")]
            word = next((each for each in others if each not in line_model(Node).model_fields), "")
            known = [*kinds, *line_model(Node).model_fields] if word else list(kinds)
            near = suggest(word, known)
            raise InputError(place, cause, near if near.startswith("Did") else suggest("", kinds))
    return Node


def _with_nodes_named(line: Mapping[str, Any]) -> dict[str, Any]:
    """The nodes of a circuit may be numbered."""

    def named(value: Any) -> Any:
        if isinstance(value, list):
            return [*map(named, value)]
        return str(value) if type(value) is int else value

    return {key: named(value) if key in NODE_KEYS else value for key, value in line.items()}


def _check_prefix(value: str, element: Any, place: str) -> None:
    """Refuses a value such as "10k" or "4k7", as a circuit simulator takes it."""
    if (unit := getattr(element, "unit", "")) in ("ohm", "H", "F") and (
        found := BARE_PREFIX.fullmatch(value)
    ):
        number = ".".join(filter(None, (found[1], found[3])))
        raise InputError(place, f"{value!r} has no unit", f'Write "{number} {found[2]}{unit}".')


def _check_names(name: str, keys: Mapping[str, Any], place: str) -> None:
    for key, way in (("moves", "along"), ("turns", "sense")):
        if keys.get(key) in (*COMPASS, *SENSES):
            cause = f"`{key}` names the coordinate, and {keys[key]!r} is a direction"
            coordinate = "x" if key == "moves" else "theta"
            cure = f'Write {key} = "{coordinate}", {way} = "{keys[key]}".'
            raise InputError(f"{place}.{key}", cause, cure)
    for key in NAMING_KEYS:
        value = keys.get(key)
        if isinstance(value, str) and value.lstrip("-")[:1].isdigit() and " " in value:
            symbol = {"radius": "r", "mass": "m", "along": "alpha"}[key]
            quantity = "slope" if key == "along" else key
            sign, size = "-" * value.startswith("-"), value.lstrip("-")
            raise InputError(
                f"{place}.{key}",
                f"the {quantity} of {name} must be a name, since the answers are in symbols",
                f'Write {key} = "{sign}{symbol}" here, and {symbol} = "{size}" under [given].',
            )


def _add_value(read: SystemTable, symbol: str, given: Given, place: str) -> None:
    formula = given.value.lstrip()[1:].strip()
    if is_formula(given.value) and formula.isidentifier() and read_name(formula, place) == symbol:
        return  # it shares a symbol whose value stands elsewhere
    if symbol in read.given and read.given[symbol].value != given.value:
        cause = f"the symbol {symbol} already has a value, at {read.places[symbol]}"
        raise InputError(place, cause, f'Write "= {symbol}" here, or give it a symbol of its own.')
    read.given.setdefault(symbol, given)
    read.places.setdefault(symbol, place)
