"""The situations that a system is put through: what is held, driven, changed and asked."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from dashpot.dynamics.model import Model
from dashpot.errors import InputError, suggest
from dashpot.notation.tree import number
from dashpot.problems.asks.framework.ask import Ask
from dashpot.problems.asks.framework.situation import Request, Situation
from dashpot.problems.asks.framework.subject import Subject
from dashpot.problems.catalog import part_name
from dashpot.problems.files import description
from dashpot.problems.files.part_settings import (
    check_asked,
    check_settings,
    is_own_question,
    refuse_options,
)
from dashpot.problems.formulas.formula import Formula, UndefinedValueError, read_formula, read_name
from dashpot.problems.formulas.measures import Measure, read_measure, si_measure
from dashpot.problems.sampling.parameters import Parameters
from dashpot.problems.sampling.values import Values, is_formula
from dashpot.problems.systems.input_table import check_inputs_act, one_quantity, read_inputs
from dashpot.problems.systems.loop import read_loop
from dashpot.problems.systems.values import Limits


class Asked(NamedTuple):
    """One part of a section, with the author's settings for it."""

    name: str
    settings: description.Part
    place: str


@dataclass(frozen=True, eq=False)
class PreparedSection:
    """One section of a problem, parsed and checked."""

    written: description.Section
    situation: Situation
    asked: tuple[Asked, ...]
    changes: Mapping[str, Formula]  # in terms of the values as they were drawn
    changes_place: str

    def numbers(self, values: Values, parameters: Parameters, limits: Limits) -> Values:
        if not self.changes:
            return values
        changes = {name: formula.value(values) for name, formula in self.changes.items()}
        changed = parameters.changed(values, changes) | changes
        for name in self.situation.changed:
            if name in limits and not limits[name].holds(changed):
                raise UndefinedValueError(self.changes_place, f"{limits[name].text!r} is not met")
        return changed


def read_sections(
    written: description.ModelledProblem,
    subject: Subject,
    table: Mapping[str, type[Ask]],
    parameters: Parameters,
) -> tuple[PreparedSection, ...]:
    prepared: list[PreparedSection] = []
    taken: list[str] = []
    loop = read_loop(written.loop, subject.model, parameters) if written.loop else None
    subjects = {subject.system: subject}  # sections that change it alike share their work
    for id, place, section in _chosen_sections(written):
        check_asked(section.ask, section.parts, f"{place}ask", f"{place}parts")
        asked = [_asked(name, id, taken, written, section, place) for name in section.ask]
        taken += [each.name for each in asked]
        changes, removed = _read_changes(section.set, subject, parameters, f"{place}set")
        try:
            changed = section.hold or section.drive or removed
            posed = subject.changed(section.hold, section.drive, removed) if changed else subject
        except InputError as error:
            where = error.place if error.place in ("hold", "drive") else ""
            raise InputError(f"{place}{where}".rstrip("."), error.cause, error.cure) from None
        inputs = read_inputs(written.inputs, subject.model, parameters, "inputs")
        inputs |= read_inputs(section.inputs, subject.model, parameters, f"{place}inputs")
        derived = (each for each in asked if not is_own_question(each.settings))
        situation = Situation(
            subjects.setdefault(posed.system, posed),
            tuple(_request(each, subject, table, f"{place}ask") for each in derived),
            {name: each for name, each in inputs.items() if name in posed.model.inputs},
            _changed_names(changes, parameters),
            f"{place}ask",
            parameters.measures,
            loop,
        )
        prepared.append(PreparedSection(section, situation, tuple(asked), changes, f"{place}set"))
        check_inputs_act(section.inputs, [situation], f"{place}inputs")
    if not written.sections:
        check_inputs_act(written.inputs, [each.situation for each in prepared], "inputs")
    check_settings([name.split(".")[0] for name in taken], written.parts, "parts")
    return tuple(prepared)


def _chosen_sections(
    written: description.ModelledProblem,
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
    written: description.ModelledProblem,
    section: description.Section,
    place: str,
) -> Asked:
    """One part of a section, with the section's settings for it merged over the problem's."""
    tables = [each[name] for each in (written.parts, section.parts) if name in each]
    dumps = (each.model_dump(exclude_unset=True) for each in tables)
    merged = {key: value for each in dumps for key, value in each.items()}
    where = f"{place}parts.{name}" if name in section.parts else f"parts.{name}"
    return Asked(part_name(name, id, taken), description.Part(**merged), where)


def _request(asked: Asked, subject: Subject, table: Mapping[str, type[Ask]], place: str) -> Request:
    settings, name = asked.settings, asked.name.split(".")[0]
    if not isinstance(settings.like, str):
        cause = "only a formula problem asks for several steps in one part"
        raise InputError(f"{asked.place}.like", cause, 'Name one ask, as in like = "eom".')
    kind = subject.stands_for(settings.like or name)
    if kind not in table:
        cure = suggest(kind, table)
        if settings.prompt and not settings.like:
            raise InputError(asked.place, "the question has no right answer", 'Add key = "...".')
        if not cure.startswith("Did"):
            cure += f" Or write the question under [parts.{name}]."
        where = f"{asked.place}.like" if settings.like else place
        raise InputError(where, f"there is no part named {kind!r}", cure)
    known = table[kind].Options.model_fields
    own = [each.alias or key for key, each in known.items()]
    refuse_options(settings, asked.place, own + ["output"] * ("outputs" in own))
    options = dict(settings.model_extra or {})
    if "outputs" in own and "output" in options:
        options.setdefault("outputs", options.pop("output"))
    options |= settings.model_dump(include={"kind", "unit"}, exclude_defaults=True)
    return Request(kind, asked.name, options, asked.place, settings.numbers)


def _measure_of(name: str, model: Model, parameters: Parameters, place: str) -> Measure:
    if name in model.variables and name not in parameters:
        return read_measure(model.variables[name].unit, place)
    return parameters.find(name, place).measure


def _read_changes(
    table: Mapping[str, str], subject: Subject, parameters: Parameters, place: str
) -> tuple[dict[str, Formula], list[str]]:
    """Parses a section's `set`: the new values, and the elements that a zero takes away."""
    changes, removed = {}, []
    for written, text in table.items():
        where = f"{place}.{written}"
        name = read_name(written, where)
        wanted = _measure_of(name, subject.model, parameters, where)
        formula = _read_change(text, name, wanted, parameters, where)
        if name in subject.removable and not formula.names and formula.value({}) == 0:
            removed.append(name)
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
    return Formula(number(one_quantity(text, name, wanted, place)), place)


def _changed_names(changes: Mapping[str, Formula], parameters: Parameters) -> tuple[str, ...]:
    following = (n for n in parameters.formulas if parameters.with_sources([n]) & {*changes})
    return tuple(dict.fromkeys([*changes, *following]))
