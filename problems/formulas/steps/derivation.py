"""Turns an author's steps into a calculation, and derives it again with each mistake."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from dashpot.errors import InputError, suggest
from dashpot.problems.files import description
from dashpot.problems.formulas.formula import Formula, read_name
from dashpot.problems.formulas.measures import Measure, read_measure
from dashpot.problems.formulas.steps.calculation import (
    Calculation,
    CalculationStep,
    Formulas,
    WrongFormula,
    spelt_out,
)
from dashpot.problems.formulas.steps.statements import (
    EQUALS,
    Statement,
    StatementReader,
    in_groups,
    require_known,
)
from dashpot.problems.formulas.steps.substitution import with_earlier_formulas
from dashpot.problems.formulas.steps.trials import Trials

MOST_STEPS = 100


def read_calculation(
    written: description.FormulaProblem,
    measures: Mapping[str, Measure],
    trials: Trials,
    cases: Mapping[str, str],
) -> Calculation:
    """The calculation in which each step that has cases takes the one in `cases`."""
    if max(len(written.steps), len(written.mistakes)) > MOST_STEPS:
        cure = f"A problem may have up to {MOST_STEPS} of each."
        raise InputError("steps", "there are too many steps or mistakes", cure)
    variables, units = trials.variables, dict[str, Measure]()
    for key, entry in written.steps.items():
        if (name := read_name(key, f"steps.{key}")) in (*variables, *measures, *units):
            cause = f"{name} already has a value"
            raise InputError(f"steps.{key}", cause, "Give the step another name.")
        units[name] = read_measure(entry.unit, f"steps.{key}.unit")
    reader = StatementReader(measures, variables, units)
    stated = [
        reader.read(name, entry, f"steps.{key}", cases.get(key, ""))
        for name, (key, entry) in zip(units, written.steps.items(), strict=True)
    ]
    derivation = Derivation(reader, in_groups(stated, [*variables, *measures]), trials)
    steps = derivation.steps
    known = {name for entry in written.steps.values() for name in entry.cases}
    for id, each in written.mistakes.items():
        if each.case and each.case not in known:
            cure = suggest(each.case, known) if known else "Remove it."
            raise InputError(f"mistakes.{id}.case", f"there is no case named {each.case!r}", cure)
    made = {id: x for id, x in written.mistakes.items() if x.case in ("", *cases.values())}
    calculation = Calculation(
        {**measures, **{name: step.measure for name, step in steps.items() if not step.variables}},
        steps,
        tuple(derivation.mistaken(id, each) for id, each in made.items()),
    )
    if not any(each.is_equation for each in stated):
        return calculation
    return replace(calculation, tidy=trials.solver.tidy, relations=derivation.relations)


def find_step(written: str, steps: Mapping[str, CalculationStep], place: str) -> CalculationStep:
    name = read_name(written, place)
    if name not in steps:
        cure = suggest(name, steps) if steps else "Add it under [steps]."
        raise InputError(place, f"there is no step named {written!r}", cure)
    return steps[name]


@dataclass(frozen=True, eq=False)
class Derivation:
    reader: StatementReader
    groups: Sequence[Sequence[Statement]]
    trials: Trials

    @cached_property
    def steps(self) -> dict[str, CalculationStep]:
        steps: dict[str, CalculationStep] = {}
        for written in self.groups:
            above = {name: step.formula for name, step in steps.items()}
            group = self._checked(written, steps)
            by_name, solved = {each.name: each for each in group}, self._solved(group, above, {})
            first, *others = solved
            rests_on = (name for each in (*written, *group) for name in each.names if name in above)
            steps[first] = CalculationStep(by_name[first], solved[first], (*group,), (*rests_on,))
            steps |= {x: CalculationStep(by_name[x], solved[x], (), (first,)) for x in others}
        self._check_other_ways(steps)
        return steps

    def _checked(
        self, written: Sequence[Statement], steps: Mapping[str, CalculationStep]
    ) -> list[Statement]:
        """A group's statements, ready to be solved, and with the variables that they depend on."""
        free = {name: (name,) for name in self.reader.variables} | {
            name: step.variables for name, step in steps.items() if step.variables
        }
        for each in written:
            each.check_variables(free)
        group = [
            self._evaluated(x, {n: step.formula for n, step in steps.items()}) for x in written
        ]
        time = ["t"] * bool(group[0].start)
        unmeasured = [name for each in group for name in each.names if name in free]
        variables = dict.fromkeys([*(x for name in unmeasured for x in free[name]), *time])
        for each in group if {*unmeasured} <= {*time} else ():  # a variable has no unit
            each.check_units({**self.reader.given, **self.reader.measures})
        return [replace(each, variables=(*variables,)) for each in group]

    def _check_other_ways(self, steps: Mapping[str, CalculationStep]) -> None:
        formulas = {name: step.formula for name, step in steps.items()}
        for index, (name, step) in enumerate(steps.items()):
            for other in step.stated.also:
                usable = [*self.reader.variables, *self.reader.given, *list(steps)[:index]]
                require_known(replace(step.stated, sides=(other,), root=None, at={}), usable)
                if self.trials.differ([name], formulas, {name: other}):
                    cause = f"{other.text} is not equal to {name}"
                    raise InputError(other.place, cause, "Mend it, or list it as a mistake.")

    def mistaken(self, id: str, mistake: description.Mistake) -> WrongFormula:
        wrong = self._restated(mistake, f"mistakes.{id}")
        right = {name: step.formula for name, step in self.steps.items()}
        formulas: dict[str, Formula] = {}
        lost: list[str] = []
        for written in self.groups:
            names = [name for name in right if name in (each.name for each in written)]
            above = {name: formulas.get(name, right[name]) for name in self._above(names[0])}
            equations = {x: wrong[x] for x in names if x in wrong and wrong[x].is_equation}
            if equations or (formulas and any(each.takes_formulas for each in written)):
                group = [self._evaluated(equations.get(x.name, x), above) for x in written]
                try:
                    formulas |= spelt_out(self._solved(group, above, right))
                except InputError:
                    if equations:
                        raise
                    lost += names
            for name in (x for x in names if x in wrong and x not in equations):
                # It may name its own right value, "2*v_2", and those that are solved with it.
                own = spelt_out({x: formulas.get(x, right[x]) for x in names})
                formulas[name] = self._evaluated(wrong[name], above).sides[0].with_formulas(own)
        for name in (name for name in formulas if not self.steps[name].variables):
            for stray in formulas[name].names:
                if stray in self.reader.variables or (
                    stray in right and self.steps[stray].variables
                ):
                    cause = f"{stray} has no value, but {name} is a number"
                    raise InputError(formulas[name].place, cause, "Leave it out of the formula.")
        restated = {name: each for name, each in wrong.items() if each.is_equation}
        step = next(iter(wrong)) if mistake.formula else ""
        return WrongFormula(id, formulas, mistake.say, mistake.hint, step, lost, restated)

    def relations(self, known: str, wanted: str) -> list[Formula]:
        for step in self.steps.values():
            if {known, wanted} <= {each.name for each in step.opens}:
                return self.trials.solver.relations(step.opens, known, wanted)
        return []

    def _restated(self, mistake: description.Mistake, place: str) -> dict[str, Statement]:
        """The steps that a mistake replaces, as it has them."""
        if bool(mistake.formulas) == bool(mistake.step or mistake.formula or mistake.equation):
            cure = 'Give a step with its formula or equation, or else formulas = { F = "..." }.'
            raise InputError(place, "it is not clear what the mistake replaces", cure)
        texts = [
            (key, *(("", text) if EQUALS.search(text.lstrip()[1:]) else (text, "")))
            for key, text in mistake.formulas.items()
        ]
        wrong = {}
        for key, formula, equation in texts or [(mistake.step, mistake.formula, mistake.equation)]:
            name = find_step(key, self.steps, f"{place}.{'formulas' if texts else 'step'}").name
            group = next(each for each in self.groups if name in (x.name for x in each))
            right = next(each for each in group if each.name == name)
            wrong[name] = self.reader.restated(right, formula, equation, place)
            usable = [*self.reader.variables, *self.reader.given, *self._above(name)]
            require_known(wrong[name], [*usable, *(each.name for each in group)])
        return wrong

    def _above(self, name: str) -> list[str]:
        return list(self.steps)[: list(self.steps).index(name)]

    def _evaluated(self, statement: Statement, above: Formulas) -> Statement:
        return with_earlier_formulas(statement, above, self.groups, self.trials)

    def _solved(self, group: Sequence[Statement], above: Formulas, right: Formulas) -> Formulas:
        if group[0].is_equation:
            return self.trials.solver.solve(group, above, right)
        return {group[0].name: group[0].sides[0]}
