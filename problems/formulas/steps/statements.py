"""What an author says of one step: its formula or its equation, read and checked."""

import re
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from dashpot.errors import InputError, suggest
from dashpot.notation.tree import (
    TIME,
    ZERO,
    Power,
    Quotient,
    Symbol,
    number,
    substitute,
    subtract,
    symbols_in,
)
from dashpot.problems.files import description
from dashpot.problems.formulas.conditions import Condition, holding, read_condition
from dashpot.problems.formulas.formula import Formula, UndefinedValueError, read_formula, read_name
from dashpot.problems.formulas.measures import Measure, read_measure, si_measure
from dashpot.problems.sampling.values import Values, read_range

IN_ORDER = "A step may use the given values and the steps above it."
EQUALS = re.compile(r"(?<![<>!=])==?(?!=)")
RATE = re.compile(r"['′]|/ ?dt")
RESIDUAL = 1e-8  # of an equation's largest term


class OtherCaseError(UndefinedValueError):
    """The values belong to another of a step's cases."""


@dataclass(frozen=True)
class Statement:
    name: str
    written: description.Step  # with its case laid over it
    place: str
    measure: Measure
    sides: tuple[Formula, ...]  # a formula alone, or the two sides of an equation
    at: Mapping[str, Formula] = field(default_factory=dict)
    start: tuple[Formula, ...] = ()  # of a differential equation: the value, and then the rate
    root: Condition | None = None
    conditions: tuple[Condition, ...] = ()  # those of all its cases
    case: int = 0
    also: tuple[Formula, ...] = ()  # other ways to it, which a student may take
    unmoved: tuple[
        Formula, ...
    ] = ()  # its sides as written, before earlier formulas were put into them
    variables: tuple[str, ...] = ()  # the free symbols in it. With any, it has no value

    @property
    def is_equation(self) -> bool:
        return len(self.sides) == 2

    @property
    def names(self) -> list[str]:
        """All that it mentions."""
        formulas = (*self.sides, *self.at.values(), *self.start)
        tested = (each.names for each in (*self.conditions, self.root) if each)
        return [name for names in (*(each.names for each in formulas), *tested) for name in names]

    @property
    def rates(self) -> list[Symbol]:
        """The derivatives in it, but for those of a differential equation's own unknown."""
        found = symbols_in(*(side.tree for side in self.sides))
        return [
            each for each in found if each.order and not (self.start and each.name == self.name)
        ]

    @property
    def takes_formulas(self) -> bool:
        """Whether it needs the formulas of earlier steps, and not only their results."""
        return bool(self.at or self.start or self.rates)

    @property
    def latex(self) -> str:
        return " &= ".join(side.latex() for side in self.sides)

    @property
    def residual(self) -> Formula:
        left, right = self.sides
        return Formula(subtract(left.tree, right.tree), self.place)

    def check_variables(self, free: Mapping[str, Collection[str]]) -> None:
        """`free` has the variables that each name depends on, if it has any."""
        for name in (name for each in self.conditions for name in each.names if name in free):
            cure = "A case may test only what has a value."
            raise InputError(f"{self.place}.when", f"{name} depends on a variable", cure)
        for rate in self.rates:
            if rate.name != self.name and "t" not in free.get(rate.name, ()):
                cause = f"{rate.name} is no earlier step that varies with t, so it has no rate"
                raise InputError(self.sides[0].place, cause, "Solve for it in a step above this.")

    def require_case(self, values: Values) -> None:
        if not self.conditions:
            return
        if not (cases := holding(self.conditions, values)):
            raise UndefinedValueError(f"steps.{self.name}.cases", "no case applies")
        if cases[0] != self.case:
            raise OtherCaseError(self.place, "another case applies")

    def require_solved(self, solution: Formula, values: Values) -> None:
        """A solution in symbols may not hold for these numbers. Then there is no key."""
        if self.start and self.variables == ("t",):
            solution.value({**values, "t": 0.0})
        elif self.is_equation and not (self.variables or self.is_met(values)):
            fitting = f"with {self.written.root}" if self.root else "that fits"
            raise UndefinedValueError(self.place, f"the equation has no solution {fitting}")

    def is_met(self, values: Values) -> bool:
        left, right = self.sides
        size = max(side.sized(values).size + side.largest_term(values) for side in self.sides)
        gap = (left.sized(values).value - right.sized(values).value) / (size or 1)
        return abs(gap) <= RESIDUAL and (not self.root or self.root.holds(values))

    def check_units(self, known: Mapping[str, Measure]) -> None:
        if not self.is_equation:
            self.sides[0].must_give(self.measure, known, self.place)
            return
        known = dict(known)
        if self.start:  # a model in pure numbers has a pure time too
            has_units = any(known[name].text for name in self.names if name != "t")
            known["t"] = read_measure("s" * has_units, "")
        own = Symbol(self.name)
        rates = {Symbol(self.name, n): Quotient(own, Power(TIME, number(n))) for n in range(1, 9)}
        pairs = [self.sides]
        pairs += [(Formula(Symbol(self.name, n), ""), each) for n, each in enumerate(self.start)]
        for pair in (each for each in pairs if ZERO not in (side.tree for side in each)):
            plain = (Formula(substitute(side.tree, rates), self.place) for side in pair)
            left, right = (si_measure(side.dimension(known, self.place)) for side in plain)
            if left.dimension != right.dimension:
                cause = f"{pair[0].text} is {left.words}, but {pair[1].text} is {right.words}"
                raise InputError(self.place, cause, "Mend the equation, or the unit of a step.")
        for side in self.sides:  # the other side may be a zero
            Formula(substitute(side.tree, rates), self.place).dimension(known, self.place)


@dataclass(frozen=True)
class StatementReader:
    """Reads formulas and equations in the names of one problem."""

    given: Mapping[str, Measure]
    variables: Sequence[str]
    measures: Mapping[str, Measure]  # of the steps, in the author's order

    @property
    def names(self) -> list[str]:
        return [*self.variables, *self.given, *self.measures]

    def read(self, name: str, entry: description.Step, place: str, case: str) -> Statement:
        measures = {**self.given, **self.measures}
        conditions = tuple(
            read_condition(each.when, measures, f"{place}.cases.{id}.when")
            for id, each in entry.cases.items()
        )
        if entry.cases:
            if entry.formula or entry.equation:
                cause = "the step has cases, and also a formula or an equation for all of them"
                raise InputError(place, cause, "Give each case its own.")
            place, chosen = f"{place}.cases.{case}", entry.cases[case]
            entry = entry.model_copy(update=chosen.model_dump(exclude={"when"}, exclude_unset=True))
        for key in ("root", "start"):
            if getattr(entry, key) and not entry.equation:
                raise InputError(f"{place}.{key}", "this belongs to an equation", "Remove it.")
        return Statement(
            name,
            entry,
            place,
            self.measures[name],
            self.sides(entry.formula, entry.equation, place, [name] * bool(entry.start)),
            dict(self._replacement(*pair, f"{place}.at") for pair in entry.at.items()),
            tuple(self._value(text, f"{place}.start") for text in entry.start),
            read_condition(entry.root, measures, f"{place}.root") if entry.root else None,
            conditions,
            list(entry.cases).index(case) if entry.cases else 0,
            tuple(read_formula(text, self.names, f"{place}.also") for text in entry.also),
        )

    def restated(self, right: Statement, formula: str, equation: str, place: str) -> Statement:
        """A step as a mistake has it."""
        varying = [right.name] * bool(right.start and equation)
        sides = self.sides(formula, equation, place, varying)
        own = (x.order for x in symbols_in(*(side.tree for side in sides)) if x.name == right.name)
        order = max(own, default=0) if equation else 0
        return replace(right, place=place, sides=sides, start=right.start[:order])

    def sides(
        self, formula: str, equation: str, place: str, varying: Collection[str]
    ) -> tuple[Formula, ...]:
        if bool(formula) == bool(equation):
            cause = "there is both a formula and an equation" if formula else "there is no formula"
            raise InputError(place, cause, 'Give one: formula = "..." or equation = "... = ...".')
        # Any step may be differentiated, if it proves to depend on the time.
        varying = list(self.measures) if RATE.search(formula or equation) else varying
        if formula:
            text = formula.lstrip().removeprefix("=")
            return (read_formula(text, self.names, f"{place}.formula", varying),)
        if len(texts := EQUALS.split(equation)) != 2:
            cause = f"{equation!r:.90} is not one equation"
            raise InputError(f"{place}.equation", cause, "Write two formulas with one = between.")
        return tuple(read_formula(x, self.names, f"{place}.equation", varying) for x in texts)

    def _value(self, text: str, place: str) -> Formula:
        """A formula, in which "0 m" is no mass times zero."""
        with suppress(InputError):
            text = (
                "0" if (amount := read_range(text, place)).count == 1 and not amount.at(0) else text
            )
        return read_formula(text, self.names, place)

    def _replacement(self, written: str, text: str, place: str) -> tuple[str, Formula]:
        free = [*self.given, *self.variables]
        if (name := read_name(written, place)) not in free:
            cause = f"{name} is not a given value or a variable"
            raise InputError(f"{place}.{written}", cause, suggest(name, free))
        formula = self._value(text, f"{place}.{written}")
        if (
            name in self.given
            and formula.text != "0"
            and {*formula.names}.isdisjoint(self.variables)
        ):
            found = si_measure(formula.dimension({**self.given, **self.measures}, formula.place))
            found.must_match(self.given[name], name, formula.place)
        return name, formula


def in_groups(statements: Sequence[Statement], known: Collection[str]) -> list[list[Statement]]:
    """The steps in order. Equations that name each other's unknowns are one group."""
    groups: list[list[Statement]] = []
    known, waiting = set(known), set[str]()
    for index, each in enumerate(statements):
        if not waiting:
            groups.append([])
        ahead = set()
        for other in statements[index:]:
            if not other.is_equation or (other.start and other is not each):
                break
            ahead.add(other.name)
        above = known - {other.name for other in groups[-1]}
        for name in (name for one in each.conditions for name in one.names):
            if name not in above:
                cure = "A case may test the given values, and the steps that are solved above it."
                raise InputError(
                    f"{each.place}.when", f"{name} is not known yet at this step", cure
                )
        require_known(each, known | ({each.name} if each.start else ahead))
        known.add(each.name)
        waiting = (waiting | {*each.names}) - known
        groups[-1].append(each)
    return groups


def require_known(statement: Statement, known: Collection[str]) -> None:
    for name in statement.names:
        if name not in known:
            place = statement.sides[0].place
            cure = IN_ORDER + " Equations that are solved together stand next to each other." * (
                statement.is_equation
            )
            raise InputError(place, f"{name} is not known yet at this step", cure)
