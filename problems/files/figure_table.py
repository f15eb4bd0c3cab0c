"""Reads a `[figure]` table, and draws it with a student's values."""

import re
from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass
from functools import cached_property
from math import degrees
from typing import Any

from dashpot.documents.scene import Scene
from dashpot.documents.speech import spoken
from dashpot.documents.subset.maths import parse_maths
from dashpot.documents.subset.nodes import Grid
from dashpot.documents.subset.tokens import OutsideSubset
from dashpot.drawing.sketches.kinds import KINDS
from dashpot.drawing.sketches.placing import WAYS, Item
from dashpot.drawing.sketches.sketch import draw_sketch
from dashpot.errors import InputError
from dashpot.problems.files.figure_item import FigureItem
from dashpot.problems.formulas.formula import Formula, UndefinedValueError, read_formula
from dashpot.problems.sampling.parameters import Parameters
from dashpot.problems.sampling.prose import check_prose, filled_prose, formulas_in
from dashpot.problems.sampling.values import Values

MOST_ITEMS = 60
FARTHEST = 100  # centimetres
SIZES = ("length", "height", "radius", "sweep")
NUMBERS = (*SIZES, "turn", "distance", "offset")
# Each of these keys settles what the others would.
EXCLUSIVE = (
    ({"on"}, {"at", "to"}),
    ({"at", "to"}, {"length", "along", "turn"}),
    ({"between"}, {"on", "along", "turn", "distance", "offset"}),
)


@dataclass(frozen=True)
class Line:
    """One item as it is written, with its formulas read."""

    place: str
    kind: str
    label: str
    settings: Mapping[str, Any]

    def item(self, parameters: Parameters, values: Values) -> Item:
        settings = {key: self._value(key, each, values) for key, each in self.settings.items()}
        sizes = {key: settings.pop(key) for key in SIZES if key in settings}
        place = f"{self.place}.{self.kind}"
        label = self.label and filled_prose(f"${self.label}$", parameters, values, place)[1:-1]
        try:
            fault = "there is a & or a new line" * any(type(x) is Grid for x in parse_maths(label))
        except OutsideSubset as error:  # web pages set labels without TeX
            fault = error.cause
        if fault:
            cure = r"Write one line of plain LaTeX maths, such as '\theta_1' or '\text{wall}'."
            raise InputError(place, f"in this label, {fault}", cure)
        return Item(self.kind, label, sizes, **settings)

    def _value(self, key: str, written: Any, values: Values) -> Any:
        if isinstance(written, list):
            return complex(*(self._value(key, each, values) for each in written))
        if not isinstance(written, Formula | float):
            return written
        is_angle, number = key in ("turn", "sweep"), written
        if isinstance(number, Formula):
            number = degrees(number.value(values)) if is_angle else number.value(values)
        if is_angle and abs(number) > 360.001:
            cure = 'Keep it within 360 degrees. In a formula, write the unit: "theta - 90 deg".'
            raise InputError(f"{self.place}.{key}", f"this is {number:.4g} degrees", cure)
        if not is_angle and abs(number) > FARTHEST:
            cure = "Lengths are centimetres on the page. Scale it down."
            raise InputError(f"{self.place}.{key}", f"this is {number:.4g} cm", cure)
        return number


@dataclass(frozen=True, eq=False)
class AuthorFigure:
    lines: Mapping[str, Line]
    alt: str
    parameters: Parameters
    varies: bool

    def scene(self, values: Values) -> Scene:
        return self._drawn(values) if self.varies else self._fixed

    @cached_property
    def _fixed(self) -> Scene:
        try:
            return self._drawn({})
        except UndefinedValueError as error:
            raise InputError(error.place, error.cause, "Mend the formula.") from None

    def _drawn(self, values: Values) -> Scene:
        items = {name: line.item(self.parameters, values) for name, line in self.lines.items()}
        return draw_sketch(items, self.alt or _described(items.values()))


def _described(items: Iterable[Item]) -> str:
    """What a screen reader says if the author gives no `alt`."""
    shown = (each for each in items if each.label or each.kind != "point")
    words = (f"{x.kind.replace('_', ' ')} {spoken(parse_maths(x.label))}".strip() for x in shown)
    return f"A sketch that shows: {', '.join(dict.fromkeys(words))}."


def read_figure(table: Mapping[str, FigureItem | str], parameters: Parameters) -> AuthorFigure:
    written = {name: each for name, each in table.items() if name != "alt"}
    if len(written) > MOST_ITEMS:
        cure = f"A figure may have up to {MOST_ITEMS}. For more, use a `picture`."
        raise InputError("figure", f"there are {len(written)} items", cure)
    used: list[Formula] = []
    lines = {name: _read_line(name, each, parameters, used) for name, each in written.items()}
    if not isinstance(alt := table.get("alt", ""), str):
        cause = "`alt` is what a screen reader says of the figure"
        raise InputError("figure.alt", cause, "Write text in quotes, or rename the item.")
    figure = AuthorFigure(lines, " ".join(alt.split()), parameters, any(x.names for x in used))
    if not figure.varies:
        figure.scene({})  # its faults are found when the file is read
    return figure


def _read_line(
    name: str, written: FigureItem | str, parameters: Parameters, used: list[Formula]
) -> Line:
    """Checks one item, and adds its formulas to `used`."""
    place = f"figure.{name}"
    if name in WAYS or not re.fullmatch(r"[\w-]+", name):
        cure = "Use letters, digits and _, but not right, up, left or down."
        raise InputError(place, f"{name!r:.60} cannot be the name of an item", cure)
    settings = {} if isinstance(written, str) else written.model_dump(exclude_defaults=True)
    kinds = [key for key in settings if key in KINDS]
    if len(kinds) != 1:
        cause = f"an item has one kind, but this has {' and '.join(kinds) or 'none'}"
        cure = f'Write a kind and its label, as in {{ disc = "m" }}. Use one of {", ".join(KINDS)}.'
        raise InputError(place, cause, cure)
    kind = kinds[0]
    label = re.sub(r"(?s)^\$([^$]*)\$$", r"\1", settings.pop(kind).strip()).strip()
    _check_keys(kind, settings.keys(), place)
    if label:
        check_prose(f"${label}$", parameters, f"{place}.{kind}")
        used += formulas_in(f"${label}$", parameters, f"{place}.{kind}")

    def number(value: float | str, key: str) -> float | Formula:
        if not isinstance(value, str):
            return float(value)
        used.append(
            read_formula(value.lstrip("= ").removesuffix(" cm"), list(parameters), f"{place}.{key}")
        )
        return used[-1]

    for key, value in settings.items():
        if key in NUMBERS:
            settings[key] = number(value, key)
        elif key in ("at", "to") and not isinstance(value, str):
            settings[key] = [number(each, key) for each in value]
    return Line(place, kind, label, settings)


def _check_keys(kind: str, keys: Set[str], place: str) -> None:
    has = {*KINDS[kind].sizes, "to" * (KINDS[kind].form == "span"), "between" * (kind == "angle")}
    for key in (key for key in (*SIZES, "to", "between") if key in keys and key not in has):
        sizes = " and ".join(KINDS[kind].sizes)
        cure = f"Its size is set by {sizes}." if sizes and key in SIZES else "Remove it."
        raise InputError(f"{place}.{key}", f"this {kind} has no `{key}`", cure)
    if kind == "angle" and "between" not in keys:
        cure = 'Name its two lines: between = ["floor", "slope"].'
        raise InputError(f"{place}.between", "this is missing", cure)
    for settled, others in EXCLUSIVE:
        for key in sorted(others & keys) if settled <= keys else ():
            cause = f"`{key}` cannot go with `{'` and `'.join(sorted(settled))}`"
            raise InputError(f"{place}.{key}", cause, "Remove one of them.")
