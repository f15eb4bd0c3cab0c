"""All the values of a problem: how they are read, drawn, overridden and shown."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter

from dashpot.errors import InputError, suggest
from dashpot.notation.printers.latex import symbol_latex
from dashpot.notation.tree import Symbol
from dashpot.problems.files import description
from dashpot.problems.formulas.formula import Formula, read_formula, read_name
from dashpot.problems.formulas.measures import Measure, read_measure, si_measure
from dashpot.problems.sampling.chance import Chance
from dashpot.problems.sampling.values import (
    Parameter,
    Range,
    Values,
    is_formula,
    read_amount,
    read_range,
)
from dashpot.problems.variant import Given

MOST_VALUES = 200


@dataclass(frozen=True, eq=False)
class Parameters(Mapping[str, Parameter]):
    """A problem's parameters, by name."""

    by_name: Mapping[str, Parameter]  # as the author lists them
    formulas: Mapping[str, Formula]  # each after those that it uses

    def __getitem__(self, name: str) -> Parameter:
        return self.by_name[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self.by_name)

    def __len__(self) -> int:
        return len(self.by_name)

    @property
    def measures(self) -> dict[str, Measure]:
        return {name: parameter.measure for name, parameter in self.items()}

    def draw(self, chance: Chance) -> dict[str, float]:
        """Draws all values. Each name has its own stream, so the order of lines does not matter."""
        drawn = {
            name: parameter.source.draw(chance.fork(name))
            for name, parameter in self.items()
            if isinstance(parameter.source, Range)
        }
        return self.changed(drawn, {})

    def changed(self, values: Values, changes: Values) -> dict[str, float]:
        """These values with some replaced, and the formulas worked out again."""
        result = {**values, **changes}
        for name, formula in self.formulas.items():
            if name not in changes:
                result[name] = formula.value(result)
        return {name: result[name] for name in self}

    def without_round_off(self, values: Values, fixed: Collection[str] = ()) -> dict[str, float]:
        """These values, with zero for each formula that is zero. `fixed` ones were overridden."""
        result = dict(values)
        for name, formula in self.formulas.items():
            if name not in fixed:
                result[name] = formula.sized(result).value
        return result

    def find(self, written: str, place: str) -> Parameter:
        name = read_name(written.strip(), place)
        if name not in self:
            raise InputError(place, f"there is no value named {written!r}", suggest(name, self))
        return self[name]

    def read_amounts(self, texts: Mapping[str, str], prefix: str) -> dict[str, float]:
        amounts = {}
        for written, text in texts.items():
            parameter = self.find(written, prefix + written)
            amounts[parameter.name] = read_amount(str(text), parameter, prefix + written)
        return amounts

    def with_sources(self, names: Iterable[str]) -> set[str]:
        """These names, and all that their formulas use."""
        needed = set(names)
        for name, formula in reversed(list(self.formulas.items())):
            if name in needed:
                needed |= set(formula.names)
        return needed

    def is_positive(self, name: str) -> bool:
        source = self[name].source
        if isinstance(source, Range):
            return source.low > 0
        return source.keeps_sign and all(map(self.is_positive, source.names))

    def givens(self, values: Values, names: Iterable[str] | None = None) -> tuple[Given, ...]:
        shown = (self[name] for name in (self if names is None else names))
        return tuple(
            Given(symbol_latex(each.name), each.measure.given(values[each.name]), each.meaning)
            for each in shown
            if not each.is_hidden
        )


def read_parameters(
    given: Mapping[str, str | description.Given], places: Mapping[str, str] | None = None
) -> Parameters:
    """Parses the given values. `places` locates in the file any that is not under [given]."""
    if len(given) > MOST_VALUES:
        cause = f"there are {len(given)} values"
        raise InputError("given", cause, f"A problem may have up to {MOST_VALUES}.")
    entries: dict[str, description.Given] = {}
    where: dict[str, str] = {}
    for written, entry in given.items():
        place = (places or {}).get(written, f"given.{written}")
        name = read_name(written, place)
        if name in entries:
            cause = f"{name} already has a value, at {where[name]}"
            raise InputError(place, cause, "Keep one of the two; m1 and m_1 are the same name.")
        entries[name] = (
            entry if isinstance(entry, description.Given) else description.Given(value=entry)
        )
        where[name] = place
    formulas = {
        name: read_formula(entry.value.lstrip()[1:], list(entries), where[name])
        for name, entry in entries.items()
        if is_formula(entry.value)
    }
    formulas = _in_order(formulas, where)
    sources: dict[str, Range | Formula] = dict(formulas)
    measures = {}
    for name in (name for name in entries if name not in formulas):
        sources[name] = drawn = read_range(entries[name].value, where[name])
        measures[name] = drawn.measure
    for name, formula in formulas.items():
        measures[name] = measure_of(formula, entries[name].unit, measures, where[name])
    by_name = {
        name: Parameter(
            name, sources[name], measures[name], where[name], entry.meaning, entry.hidden
        )
        for name, entry in entries.items()
    }
    return Parameters(by_name, formulas)


def measured(measures: Mapping[str, Measure], place: str) -> Parameters:
    """Values that are worked out elsewhere, such as a calculation's steps, for prose to show."""
    by_name = {
        name: Parameter(name, Formula(Symbol(name), place), measure, place)
        for name, measure in measures.items()
    }
    return Parameters(by_name, {})


def _in_order(formulas: Mapping[str, Formula], where: Mapping[str, str]) -> dict[str, Formula]:
    uses = {name: formula.names for name, formula in formulas.items()}
    try:
        order = list(TopologicalSorter(uses).static_order())
    except CycleError as error:
        circle = error.args[1]
        cause = f"the formulas go round in a circle: {' needs '.join(reversed(circle))}"
        raise InputError(where[circle[0]], cause, "Give one of them a number.") from None
    return {name: formulas[name] for name in order if name in formulas}


def measure_of(formula: Formula, unit: str, known: Mapping[str, Measure], place: str) -> Measure:
    """The unit that the author asks for, or that of a like value in the formula, or SI."""
    if unit:
        measure = read_measure(unit, f"{place}.unit")
        formula.must_give(measure, known, place)
        return measure
    dimension = formula.dimension(known, place)
    like = [known[name] for name in formula.names if known[name].dimension == dimension]
    if not all(each.scale.is_proportional for each in like) and formula.is_rise(known):
        return si_measure(dimension)  # a difference of temperatures has no zero
    if like and (any(dimension) or formula.scales(known)):
        return max(like, key=lambda measure: bool(measure.text))
    return si_measure(dimension)
