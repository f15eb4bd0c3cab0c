"""The situations that a system is put through: what is held, driven, changed and asked."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise

from dashpot.errors import InputError, suggest
from dashpot.mechanics.elements import Connector, Link, Load, symbol_of
from dashpot.mechanics.system import System
from dashpot.notation.tree import number
from dashpot.problems import description
from dashpot.problems.asks.situation import Ask, Input, Situation
from dashpot.problems.asks.table import ASKS
from dashpot.problems.catalog import part_name
from dashpot.problems.formulas import Formula, read_formula, read_name
from dashpot.problems.measures import Measure, read_measure, si_measure
from dashpot.problems.parameters import Parameters
from dashpot.problems.settings import check_asked, check_settings, is_own_question
from dashpot.problems.values import Values, is_formula, read_range

CORNERS = {"step": (0, 1), "pulse": (2,), "ramp": (2,), "trapezoid": (4,)}
WAVES = ("sine", "one_minus_cosine")


@dataclass(frozen=True)
class Asked:
    name: str
    settings: description.Part
    place: str


@dataclass(frozen=True, eq=False)
class Stage:
    """One section, as read."""

    written: description.Section
    situation: Situation
    asked: tuple[Asked, ...]
    changes: Mapping[str, Formula]  # in terms of the values as they were drawn

    def numbers(self, values: Values, parameters: Parameters) -> Values:
        if not self.changes:
            return values
        changes = {name: formula.value(values) for name, formula in self.changes.items()}
        return parameters.changed(values, changes) | changes


def read_stages(
    written: description.SystemProblem, system: System, parameters: Parameters
) -> tuple[Stage, ...]:
    stages: list[Stage] = []
    taken: list[str] = []
    for id, place, section in _chosen_sections(written):
        check_asked(section.ask, section.parts, f"{place}ask", f"{place}parts")
        asked = [_asked(name, id, taken, written, section, place) for name in section.ask]
        taken += [each.name for each in asked]
        changes, removed = _read_changes(section.set, system, parameters, f"{place}set")
        try:
            posed = system.hold(section.hold) if section.hold else system
            posed = posed.drive(section.drive) if section.drive else posed
            posed = posed.without(removed) if removed else posed
        except InputError as error:
            where = error.place if error.place in ("hold", "drive") else ""
            raise InputError(f"{place}{where}".rstrip("."), error.cause, error.cure) from None
        inputs = _read_inputs(written.inputs, system, parameters, "inputs")
        inputs |= _read_inputs(section.inputs, system, parameters, f"{place}inputs")
        situation = Situation(
            posed,
            tuple(
                _ask(each, f"{place}ask") for each in asked if not is_own_question(each.settings)
            ),
            {name: each for name, each in inputs.items() if name in posed.model.inputs},
            _changed_names(changes, parameters),
        )
        stages.append(Stage(section, situation, tuple(asked), changes))
    check_settings([name.split(".")[0] for name in taken], written.parts, "parts")
    return tuple(stages)


def _chosen_sections(
    written: description.SystemProblem,
) -> list[tuple[str, str, description.Section]]:
    if not written.section:
        check_asked(written.ask, (), "ask", "parts")
        every = [("", "", description.Section(ask=written.ask))]
    else:
        numbered = enumerate(written.section, start=1)
        every = [(each.id or str(n), f"section[{n}].", each) for n, each in numbered]
        if written.ask:  # asked of the system as it stands, before the sections
            every.insert(0, ("0", "", description.Section(ask=written.ask)))
    ids = [id for id, _, _ in every]
    for index, (id, place, _) in enumerate(every):
        if id in ids[:index]:
            raise InputError(f"{place}id", f"two sections have the id {id!r}", "Rename one.")
    for id in written.sections:
        if id not in ids:
            cure = suggest(id, ids) if written.section else "Remove it, or add [[section]] tables."
            raise InputError("sections", f"there is no section with the id {id!r}", cure)
    return [each for each in every if each[0] in (written.sections or ids)]


def _asked(
    name: str,
    id: str,
    taken: list[str],
    written: description.SystemProblem,
    section: description.Section,
    place: str,
) -> Asked:
    """A section's settings for a part are laid over the problem's."""
    tables = [each[name] for each in (written.parts, section.parts) if name in each]
    merged = {
        key: value for each in tables for key, value in each.model_dump(exclude_unset=True).items()
    }
    where = f"{place}parts.{name}" if name in section.parts else f"parts.{name}"
    return Asked(part_name(name, id, taken), description.Part(**merged), where)


def _ask(asked: Asked, place: str) -> Ask:
    settings, name = asked.settings, asked.name.split(".")[0]
    kind = settings.like or name
    if kind not in ASKS:
        cure = suggest(kind, ASKS)
        if settings.prompt and not settings.like:
            raise InputError(asked.place, "the question has no right answer", 'Add key = "...".')
        if not cure.startswith("Did"):
            cure += f" Or write the question under [parts.{name}]."
        where = f"{asked.place}.like" if settings.like else place
        raise InputError(where, f"there is no part named {kind!r}", cure)
    options = dict(settings.model_extra or {})
    options |= settings.model_dump(include={"kind", "unit"}, exclude_defaults=True)
    return Ask(kind, asked.name, options, asked.place)


def _measure_of(name: str, system: System, parameters: Parameters, place: str) -> Measure:
    if name in system.variables and name not in parameters:
        return read_measure(system.variables[name].unit, place)
    return parameters.find(name, place).measure


def _read_changes(
    table: Mapping[str, str], system: System, parameters: Parameters, place: str
) -> tuple[dict[str, Formula], list[str]]:
    """The new values, and the elements that a value of zero takes away."""
    changes, removed = {}, []
    for written, text in table.items():
        where = f"{place}.{written}"
        name = read_name(written, where)
        wanted = _measure_of(name, system, parameters, where)
        formula = _read_change(text, name, wanted, parameters, where)
        elements = [
            each.name
            for each in system.elements
            if isinstance(each, Connector | Load) and not isinstance(each, Link)
            if read_name(symbol_of(each), where) == name
        ]
        if elements and not formula.names and formula.value({}) == 0:
            removed += elements
        else:
            changes[name] = formula
    return changes, removed


def _read_change(
    text: str, name: str, wanted: Measure, parameters: Parameters, place: str
) -> Formula:
    if is_formula(text):
        formula = read_formula(text.lstrip()[1:], list(parameters), place)
        if formula.text != "0":
            found = si_measure(formula.dimension(parameters.measures, place))
            found.must_match(wanted, name, place)
        return formula
    return Formula(number(_one_quantity(text, name, wanted, place)), place)


def _one_quantity(text: str, name: str, wanted: Measure, place: str) -> float:
    amount = read_range(text, place)
    if amount.count > 1:
        cure = "Give the range a name under [given], and use that name here."
        raise InputError(place, "a range cannot stand here", cure)
    if amount.measure.text or amount.low:
        amount.measure.must_match(wanted, name, place)
    return amount.at(0) * amount.measure.per(wanted)


def _changed_names(changes: Mapping[str, Formula], parameters: Parameters) -> tuple[str, ...]:
    following = (
        name for name in parameters.formulas if parameters.with_sources([name]) & {*changes}
    )
    return tuple(dict.fromkeys([*changes, *following]))


def _read_inputs(
    table: Mapping[str, description.Input], system: System, parameters: Parameters, place: str
) -> dict[str, Input]:
    inputs = {}
    links = {str(span.symbol) for span in system.spans}
    possible = [name for name in system.variables if name not in links]
    for written, entry in table.items():
        where = f"{place}.{written}"
        if (name := read_name(written, where)) not in possible:
            cause = f"{written} is not a force, a torque or a coordinate"
            raise InputError(where, cause, suggest(name, possible))
        _check_timing(entry, where)
        size = read_measure(system.variables[name].unit, where)
        rate = read_measure("rad/s", where)
        inputs[name] = Input(
            entry.shape,
            _name_or_number(entry.amplitude, size, parameters, f"{where}.amplitude"),
            entry.times,
            _name_or_number(entry.frequency, rate, parameters, f"{where}.frequency") or 0.0,
        )
    return inputs


def _name_or_number(text: str, wanted: Measure, parameters: Parameters, place: str) -> str | float:
    role = f"the {place.rpartition('.')[2]}"
    word = text.strip().removeprefix("=").strip()
    if not word:
        return ""
    if word.isidentifier():
        parameter = parameters.find(word, place)
        parameter.measure.must_match(wanted, role, place)
        if parameter.measure.per(wanted) != 1:
            raise InputError(place, f"{word} is in hertz", "Give it in rad/s.")
        return parameter.name
    if is_formula(text):
        cure = "Give the formula a name under [given], and use that name here."
        raise InputError(place, "a formula cannot stand here", cure)
    return _one_quantity(text, role, wanted, place)


def _check_timing(entry: description.Input, place: str) -> None:
    counts = CORNERS.get(entry.shape, (0,))
    if len(entry.times) not in counts:
        example = [2, 4, 10, 12][: counts[-1]]
        cure = f"Write times = {example}, in seconds." if example else "Leave the times out."
        raise InputError(f"{place}.times", f"a {entry.shape} takes {counts[-1]} times", cure)
    if min(entry.times, default=0) < 0 or any(a >= b for a, b in pairwise(entry.times)):
        cure = "List them from the earliest, which may be 0."
        raise InputError(f"{place}.times", "the times do not increase from zero", cure)
    if bool(entry.frequency) != (entry.shape in WAVES):
        cause = f"a {entry.shape} {'needs a' if entry.shape in WAVES else 'has no'} frequency"
        cure = 'A sine or a one_minus_cosine takes one: frequency = "2 rad/s".'
        raise InputError(f"{place}.frequency", cause, cure)
