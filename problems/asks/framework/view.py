"""A subject's model, exact or linearised, with what all the asks about it share."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import chain, count
from typing import Any

from sympy import Add, Expr, Symbol

from dashpot.dynamics.algebra import ONE
from dashpot.dynamics.equations import Equations, equations
from dashpot.dynamics.linearization import linearize
from dashpot.dynamics.mistakes import WrongModel, distinguishable
from dashpot.dynamics.model import Balance, Model
from dashpot.dynamics.reading import from_text
from dashpot.dynamics.states import free_variables
from dashpot.dynamics.steady.slopes import Tangent
from dashpot.dynamics.symbols import base_name, canonical, order_of, respelt
from dashpot.errors import InputError, suggest
from dashpot.grader.key import Key, Mistake, ModelText, Names
from dashpot.problems.asks.framework.subject import Subject
from dashpot.problems.formulas.measures import PURE, Dimension, read_measure, si_measure
from dashpot.problems.sampling.values import Values


@dataclass(frozen=True, eq=False)
class ModelView:
    """The model of a subject, exact or linearised, with the results that its asks share."""

    subject: Subject
    names: Names  # of the whole problem
    origin: "ModelView | None" = None  # the exact view, of which this is the linearised one
    tangent: Tangent | None = None  # where it is linearised about the steady motion

    @property
    def is_linearized(self) -> bool:
        return self.origin is not None

    @property
    def exact(self) -> "ModelView":
        return self.origin or self

    @property
    def is_linear(self) -> bool:
        return self.is_linearized or self.subject.is_linear

    @property
    def in_numbers(self) -> bool:
        """Whether its answers can only be in a student's numbers, never in symbols."""
        has_no_symbols = self.subject.in_numbers and not self.subject.model.constants
        return has_no_symbols or bool(self.tangent and self.tangent.named)

    @cached_property
    def linear(self) -> "ModelView":
        if self.is_linear:
            return self
        if self.subject.operating_point() is not None:
            return replace(self, origin=self)
        tangent = Tangent(self.model, unused_letter(self.names, "acKpw", "S"))
        names = replace(self.names, symbols=(*self.names.symbols, *tangent.named))
        return ModelView(self.subject, names, self, tangent)

    @cached_property
    def model(self) -> Model:
        return self.tangent.model if self.tangent else self._about_point(self.subject.model)

    def _about_point(self, model: Model) -> Model:
        return linearize(model, self.subject.operating_point() or {}) if self.origin else model

    def completed(self, values: Values) -> Values:
        """The values with the slopes. Raises InputError if they give no operating point."""
        return {**values, **self.slopes(values)} if self.tangent else values

    def slopes(self, values: Values) -> dict[str, float]:
        return self.tangent.values(self.tangent.motion.point(values).values) if self.tangent else {}

    @property
    def equations(self) -> Equations:
        return equations(self.model)

    @cached_property
    def watched(self) -> tuple[str, ...]:
        """The coordinates from which an output is taken by default: those that store, if any."""
        storing = tuple(each.coordinate for each in self.equations.balances if each.storage)
        return self.subject.watched or storing or self.equations.coordinates

    @cached_property
    def states(self) -> list[str]:
        """The coordinates and rates whose initial values can be chosen."""
        if self.is_linear:
            return free_variables(self.model)
        balances = self.equations.balances
        return [each.coordinate + "'" * n for each in balances for n in range(_order(each))]

    @cached_property
    def felt(self) -> set[str]:
        """The names that occur in the equations, with their primes."""
        if self.is_linear:
            return {name for row in self.equations.rows for name in row}
        sides = (each.left - each.right for each in self.equations.balances)
        return {symbol.name for side in sides for symbol in side.free_symbols}

    @cached_property
    def constraints(self) -> tuple[str, ...]:
        text = self.subject.write.text
        return tuple(f"{name} = {text(each)}" for name, each in self.equations.eliminated.items())

    @property
    def held(self) -> tuple[str, ...]:
        """An equation `x = 0` for each held variable, so that an answer may still contain it."""
        return tuple(f"{name} = 0" for name in self.model.held)

    @cached_property
    def text(self) -> ModelText:
        """The equations, inputs and constraints as text, for the grader."""
        return ModelText(self._text(self.model), self.model.inputs, self.constraints)

    def _text(self, model: Model) -> str:
        return self.subject.write.equations_text(equations(model).balances)

    @cached_property
    def mistakes(self) -> tuple[WrongModel, ...]:
        if not self.tangent:
            return self.subject.mistakes if self.subject.is_linear else tuple(self._distinct())
        models = ((each, self.tangent.of(each.model)) for each in self.subject.mistakes)
        carried = (replace(each, model=model) for each, model in models if model)
        return tuple(distinguishable(self.model, chain(self.tangent.wrong_slopes, carried)))

    def _distinct(self) -> Iterator[WrongModel]:
        """The mistakes whose equations differ from the right ones, but have the same orders."""
        seen, orders = {self.text.equations}, list(map(_order, self.model.balances))
        for mistake in self.subject.mistakes:
            model = self._about_point(mistake.model)
            if list(map(_order, model.balances)) == orders and self._text(model) not in seen:
                seen.add(self._text(model))
                yield replace(mistake, model=model)

    @cached_property
    def wrong_equations(self) -> tuple[Mistake, ...]:
        made = (each for each in self.mistakes if each.in_equations)
        return tuple(Mistake(each.id, self._text(each.model), each.say, each.hint) for each in made)

    @cached_property
    def letter(self) -> str:
        """The name of the state vector: one that the problem's own symbols do not use."""
        return unused_letter(self.names, self.subject.words.state_letters, "Y")

    def unused(self, *names: str) -> str:
        """The first of these names that means nothing else in the problem."""
        taken = {*self.names.symbols, *self.names.varying}
        numbered = (f"{names[0].partition('_')[0]}_{number}" for number in count(1))
        return next(name for name in chain(names, numbered) if name not in taken)

    def key(
        self,
        kind: str,
        text: str,
        details: Mapping[str, Any] | None = None,
        mistakes: Iterable[Mistake] = (),
        follows: Mapping[str, Any] | None = None,
    ) -> Key:
        key = self.names.key(kind, text, details or {})
        return replace(key, mistakes=tuple(mistakes), follows=follows or {})

    @cached_property
    def synonyms(self) -> dict[str, Expr]:
        """The outputs that are only other names, as a node's voltage may be for a capacitor's."""
        own = {*self.equations.coordinates, *self.model.inputs}
        outputs = self.model.outputs.items()
        return {n: at for n, at in outputs if at == 0 or str(at).removeprefix("-") in own}

    @property
    def relations(self) -> dict[str, list[str]]:
        """The details that let an answer use synonyms."""
        found = [f"{name} = {self.subject.write.text(at)}" for name, at in self.synonyms.items()]
        return {"relations": found} if found else {}

    def in_kept_terms(self) -> dict[str, Any]:
        """The details for a key whose answer may contain no eliminated variable."""
        if not (self.model.constraints or self.model.outputs):
            return {}
        variables = (*self.equations.coordinates, *self.model.inputs, *self.synonyms)
        allowed = [name + "'" * n for name in variables for n in range(self.model.order + 1)]
        return {"in_terms_of": [*self.names.symbols, *allowed]} | self.relations

    def constants(self, values: Values) -> dict[str, float]:
        return {name: values[name] for name in self.model.constants if name in values}

    def stated(self, name: str, value: float) -> str:
        """A given value with its unit, unrounded, as LaTeX."""
        unit = "deg" if name in self.model.angles else self.model.unit(name)
        return read_measure(unit, "").given(value)

    def unit_of(self, formula: Expr) -> str:
        """The SI unit of a sum of variables; for a temperature, that of a change."""
        term = Add.make_args(formula)[0].as_coeff_Mul()[1]
        if term.is_Symbol:
            return self.model.unit(term.name)
        return si_measure(self._dimension(term)).text

    def _dimension(self, formula: Expr) -> Dimension:
        if formula.is_Symbol:
            return read_measure(self.model.unit(formula.name), "").dimension
        if formula.is_Pow and formula.exp.is_Rational:
            return tuple(Fraction(str(formula.exp)) * n for n in self._dimension(formula.base))
        if formula.is_Add:
            return self._dimension(formula.args[0])
        factors = map(self._dimension, formula.args if formula.is_Mul else ())
        return tuple(sum(powers, Fraction()) for powers in zip(PURE, *factors, strict=True))

    def read_coordinate(self, name: str, place: str) -> str:
        free = [*self.equations.coordinates, *self.equations.eliminated]
        if (name := respelt(name, free)) not in free:
            cause = f"{name!r} is not a free {self.subject.words.coordinate} here"
            raise InputError(place, cause, suggest(name, free))
        return name

    def read_input(self, name: str, place: str) -> str:
        if canonical(name) not in (inputs := self.model.inputs):
            cure = suggest(name, inputs) if inputs else "There is none: remove it."
            raise InputError(place, f"{name!r} is not an input here", cure)
        return canonical(name)

    def read_sum(self, text: str, place: str) -> Expr:
        """Parses an author's linear formula in the variables and their rates."""
        try:
            expression = from_text(text)
            if expression.is_Matrix:
                raise InputError(place, f"{text!r} is a matrix", "Write one sum of variables.")
            written = (
                each for each in expression.free_symbols if each.name not in self.model.constants
            )
            meant = {each: Symbol(respelt(each.name, self.model.variables)) for each in written}
            form = self.model.field.form(expression := expression.xreplace(meant))
        except InputError as error:
            raise InputError(place, error.cause, error.cure) from None
        known = [*self.equations.coordinates, *self.equations.eliminated]
        known += [*self.model.inputs, *self.model.constraints]
        if ONE in form:
            raise InputError(place, f"{text!r} has a constant term", "Leave that term out.")
        for name in form or ["0"]:
            if base_name(name) not in known or order_of(name) > self.model.order:
                cause = f"{name!r} is not a variable of this system"
                cause += ", since it is held here" * (base_name(name) in self.model.held)
                raise InputError(place, cause, suggest(name, known))
        return expression


def unused_letter(names: Names, letters: str, otherwise: str) -> str:
    """The first of these letters that no name has, with or without an index."""
    stems = {name.partition("_")[0] for name in (*names.symbols, *names.varying)}
    return next((letter for letter in letters if letter not in stems), otherwise)


def _order(balance: Balance) -> int:
    """The highest derivative of its own coordinate that a balance stores."""
    own = (each.name for _, each in balance.storage if base_name(each.name) == balance.coordinate)
    return max(map(order_of, own), default=0)
