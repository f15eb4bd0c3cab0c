"""What all the questions on one system share."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, count
from typing import Any

from sympy import Expr

from dashpot.dynamics.equations import Equations, equations
from dashpot.dynamics.symbols import base_name, canonical, order_of
from dashpot.errors import InputError, suggest
from dashpot.grader.key import Key, Mistake, ModelText, Names
from dashpot.mechanics.lumped import mistakes
from dashpot.mechanics.lumped.system import System
from dashpot.notation.evaluation import evaluate
from dashpot.notation.latex import to_latex
from dashpot.problems.asks.framework.situation import Values
from dashpot.problems.formulas.measures import read_measure
from dashpot.problems.writing import bridge
from dashpot.problems.writing.equations import Writer, listed_names, shown


@dataclass(frozen=True, eq=False)
class Setting:
    system: System
    names: Names  # of the whole problem

    @cached_property
    def write(self) -> Writer:
        units = {name: each.unit for name, each in self.system.parameters.items()}
        return Writer(frozenset(self.names.varying), units)

    @property
    def equations(self) -> Equations:
        return equations(self.system)

    @property
    def coordinates(self) -> tuple[str, ...]:
        """Those that the equations keep."""
        return self.equations.coordinates

    @property
    def watched(self) -> tuple[str, ...]:
        """The coordinates from which an output is taken by default: those with inertia, if any."""
        heavy = tuple(each.coordinate for each in self.equations.balances if each.inertia)
        return heavy or self.coordinates

    @property
    def inputs(self) -> tuple[str, ...]:
        return self.system.model.inputs

    @cached_property
    def constraints(self) -> tuple[str, ...]:
        tied = self.equations.constraints
        return tuple(f"{name} = {self.write.text(formula)}" for name, formula in tied.items())

    @cached_property
    def held(self) -> tuple[str, ...]:
        """An answer may keep a held body's coordinate, since that is zero."""
        bodies = (body for body in self.system.bodies.values() if body.status == "held")
        names = (name for body in bodies for name in body.coordinates)
        return tuple(f"{name} = 0" for name in names if name in self.names.varying)

    @cached_property
    def model(self) -> ModelText:
        """As the grader takes it."""
        text = self.write.equations_text(self.equations.balances)
        return ModelText(text, self.inputs, self.constraints)

    @cached_property
    def broken(self) -> tuple[mistakes.Mistake, ...]:
        return tuple(mistakes.mistakes(self.system))

    @cached_property
    def wrong_equations(self) -> tuple[Mistake, ...]:
        texts = (self.write.equations_text(equations(each.model).balances) for each in self.broken)
        return tuple(
            Mistake(each.id, text, each.say, each.hint)
            for each, text in zip(self.broken, texts, strict=True)
        )

    @cached_property
    def letter(self) -> str:
        """The name of the state vector: one that the problem's own symbols do not use."""
        stems = {name.partition("_")[0] for name in (*self.names.symbols, *self.names.varying)}
        return next((letter for letter in "yqzwxpv" if letter not in stems), "Y")

    def unused(self, *names: str) -> str:
        """The first of these names that means nothing else in the problem."""
        taken = {*self.names.symbols, *self.names.varying}
        numbered = (f"{names[0].partition('_')[0]}_{number}" for number in count(1))
        return next(name for name in chain(names, numbered) if name not in taken)

    def key(self, kind: str, text: str, details: Mapping[str, Any] | None = None) -> Key:
        names = self.names
        return Key(kind, text, names.symbols, names.varying, names.positive, details=details or {})

    def unit(self, name: str) -> str:
        """The SI unit of a constant, a variable or a rate."""
        known = {**self.system.parameters, **self.system.variables}
        return known[base_name(name)].unit + ("", "/s", "/s^2")[order_of(name)]

    def stated(self, name: str, value: float) -> str:
        """A datum in full, with its unit, as LaTeX."""
        unit = "deg" if name in self.system.model.angles else self.unit(name)
        return read_measure(unit, "").given(value)

    def value(self, expression: Expr, values: Values) -> float:
        return evaluate(self.write.tree(expression), values)

    def substituted(self, expression: Expr, values: Values) -> str:
        """The formula with the student's numbers in it, as LaTeX."""
        angles = self.system.model.angles
        numbers = {
            name: shown(values[name], "deg") if name in angles else given(values[name])
            for name in map(str, expression.free_symbols)
        }
        return to_latex(self.write.tree(expression), replace=numbers)

    def working(
        self, name: str, expression: Expr, values: Values, unit: str, formula: bool = False
    ) -> str:
        """A line that runs from the formula, if wanted, through its numbers to the result."""
        members = [self.write.latex(expression)] if formula and expression.free_symbols else []
        if not expression.is_Atom:
            members.append(self.substituted(expression, values))
        members.append(shown(self.value(expression, values), unit))
        return f"{name} &= {' = '.join(members)}"

    def coordinate(self, name: str, place: str) -> str:
        """A free coordinate that an option names."""
        free = [*self.coordinates, *self.equations.constraints]
        if canonical(name) not in free:
            raise InputError(place, f"{name!r} is not a free coordinate here", suggest(name, free))
        return canonical(name)

    def input(self, name: str, place: str) -> str:
        if canonical(name) not in self.inputs:
            cure = suggest(name, self.inputs) if self.inputs else "There is none: remove it."
            raise InputError(place, f"{name!r} is not an input here", cure)
        return canonical(name)

    def linear(self, text: str, place: str) -> Expr:
        """An author's formula in the coordinates, their rates and the inputs."""
        try:
            expression = bridge.from_text(text)
            form = self.system.model.field.form(expression)
        except InputError as error:
            raise InputError(place, error.cause, error.cure) from None
        known = [*self.coordinates, *self.equations.constraints, *self.inputs]
        known += self.system.model.tensions
        for name in form or ["0"]:
            if base_name(name) not in known or order_of(name) > 2:
                cause = f"{name!r} is not a variable of this system"
                raise InputError(place, cause, suggest(name, known))
        return expression

    def in_kept_terms(self) -> dict[str, Any]:
        """For a key's details: an answer may hold nothing that the links eliminate."""
        if not self.system.model.ties:
            return {}
        variables = (*self.coordinates, *self.inputs)
        allowed = [name + "'" * order for name in variables for order in range(3)]
        return {"in_terms_of": [*self.names.symbols, *allowed]}

    def kept(self) -> str:
        """Where links tie coordinates together, the sentence that says which to use."""
        if not self.equations.constraints:
            return ""
        return f" Use {listed_names(self.coordinates)} and no other coordinate."


def given(value: float) -> str:
    """A datum in full, as LaTeX."""
    return f"{value:.6g}" if 1e-4 <= abs(value) < 1e6 else shown(value)
