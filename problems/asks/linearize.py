"""`linearize`: the linear equations of the deviations from the operating point."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from math import isclose

from sympy import Dummy, Expr, S, Symbol, powdenest

from dashpot.documents.tree import Equations, Plain
from dashpot.dynamics.algebra import ONE, Form
from dashpot.dynamics.analysis import poles
from dashpot.dynamics.equations import equations
from dashpot.dynamics.model import Model, Role
from dashpot.dynamics.symbols import base_name, order_of
from dashpot.grader.details import renamed
from dashpot.grader.follow_through.follows import same_model
from dashpot.grader.key import Key, Mistake
from dashpot.notation import tree
from dashpot.notation.printers.latex import to_latex
from dashpot.notation.printers.printing import equation_text
from dashpot.notation.tree import Equation, Tree
from dashpot.notation.values.substitution import rounded, standard_form
from dashpot.problems.asks.framework import operating
from dashpot.problems.asks.framework.ask import NEAR, Ask
from dashpot.problems.asks.framework.in_numbers import are_near
from dashpot.problems.asks.framework.kind_numbers import unkind_poles
from dashpot.problems.asks.framework.operating import deviation
from dashpot.problems.asks.framework.situation import Request, Situation
from dashpot.problems.asks.framework.subject import Step
from dashpot.problems.asks.framework.view import ModelView
from dashpot.problems.asks.framework.vocabulary import Lesson
from dashpot.problems.sampling.values import Values
from dashpot.problems.variant import Blocks, Entry, Part
from dashpot.problems.writing.bridge import sum_of
from dashpot.problems.writing.words import listed, name_latex, plural

Row = dict[str, float]  # the coefficient of each deviation, with all on the left
HINT = "Subtract the equations at the operating point from those near it."


class Linearization(Ask):
    numbers_by_default = says_small = gives_model = gives_equations = True
    lesson = Lesson(
        topic="linearisation",
        approach="Replace each law by its tangent at the operating point.",
        relation=r"f(\bar{x} + \delta x) \approx f(\bar{x}) + f'(\bar{x})\,\delta x",
        why="The steady terms balance at the operating point, so only the deviations are left, "
        "and for small ones a smooth law is as good as its tangent.",
        pitfall="The coefficient is the slope of a law at the operating point: not its slope at "
        "zero, and not the law divided by its argument.",
    )

    def __init__(
        self, request: Request, situation: Situation, exact: ModelView, earlier: Sequence[Ask]
    ) -> None:
        # Alone among the linear asks it can be in symbols, as `q` is free to be the steady input.
        self.wants_symbols = request.numbers is False and not exact.in_numbers
        numbers = None if self.wants_symbols else request.numbers
        super().__init__(replace(request, numbers=numbers), situation, exact, earlier)

    def derive(self) -> None:
        self.find = f"the linearised {plural(self.coordinates, 'equation')}"
        self.moving = operating.deviating(self.view)
        self.asked = [*self.coordinates, *self.model.inputs]
        if taken := [name for name in self.asked if name not in self.moving]:
            cause = f"{deviation(taken[0])}, the name of the deviation of {taken[0]}, is taken"
            raise self.refuse(cause, "Rename one of the two.")
        self.own = {name: deviation(name) for name in self.moving}
        tangent = self.view.tangent
        if self.wants_symbols and tangent and tangent.named and not tangent.motion.closed:
            cause = "the operating point has no simple formula, so the slopes are only numbers"
            raise self.refuse(cause, "Remove this setting.", "numbers")

    def _numbers(self, model: Model, values: Values) -> list[Row]:
        point = model.field.point(values)
        rows = ({n: at.value(point) for n, at in row.items()} for row in _rows(model))
        return [{name: at for name, at in row.items() if at} for row in rows]

    def _in_numbers(self, row: Row) -> Equation:
        """One equation, with the inputs and any constant on the right."""
        terms = [
            tree.multiply([tree.number(abs(at))] + [tree.symbol(name)] * (name != ONE))
            for name, at in row.items()
        ]
        signed = (
            t if at > 0 else tree.Negative(t) for t, at in zip(terms, row.values(), strict=True)
        )
        return standard_form(sum_of(signed), {}, self.model.inputs)

    @cached_property
    def _slopes(self) -> dict[Symbol, Expr]:
        """Each named slope in the constants and the steady inputs, all taken as positive."""
        tangent, found = self.view.tangent, {}
        for name, each in tangent.named.items() if tangent else ():
            assert tangent and tangent.motion.closed
            formula = tangent.motion.steady(each.formula).xreplace(tangent.motion.closed)
            positive = {symbol: Dummy(positive=True) for symbol in formula.free_symbols}
            simple = powdenest(formula.xreplace(positive).doit())
            found[Symbol(name)] = simple.xreplace({new: old for old, new in positive.items()})
        return found

    def _is_in_symbols(self, values: Values) -> bool:
        """Whether symbols are wanted, and hold for these values: a flow may go the other way."""
        if not self.wants_symbols:
            return False
        point = {**dict.fromkeys(self.model.inputs, 0.0), **values}
        with suppress(ArithmeticError, TypeError, ValueError):
            pairs = (
                (self.write.value(at, point), values[n.name]) for n, at in self._slopes.items()
            )
            return all(isclose(*pair, rel_tol=1e-6) for pair in pairs)
        return False

    def _in_symbols(self, model: Model, slopes: Mapping[Symbol, Expr]) -> list[Equation]:
        def side(row: Form, names: list[str], sign: int) -> Tree:
            factors = ((sign * model.field.expr(row[n])).xreplace(slopes) for n in names)
            own = (Symbol(renamed(name, self.own)) for name in names)
            return sum_of(self._term(a, x) for a, x in zip(factors, own, strict=True) if a != 0)

        found = []
        for row in _rows(model):
            names = sorted(row, key=lambda name: -order_of(name))
            given = [name for name in names if base_name(name) in self.model.inputs]
            found.append((side(row, [n for n in names if n not in given], 1), side(row, given, -1)))
        return found

    def _term(self, factor: Expr, variable: Symbol) -> Tree:
        stand_in = Symbol("#'")  # which is written last, as a variable is
        written = self.write.members([(factor, stand_in)])
        return tree.substitute(written, {str(stand_in): tree.symbol(variable.name)})

    def _equations(self, model: Model, values: Values, in_symbols: bool) -> list[Equation]:
        if in_symbols:
            return self._in_symbols(model, self._slopes)
        return [self._deviating(self._in_numbers(row)) for row in self._numbers(model, values)]

    def _deviating(self, equation: Equation) -> Equation:
        moving = tree.symbols_in(*equation)
        own = {each: tree.Symbol(self.own[each.name], each.order) for each in moving}
        left, right = (tree.substitute(side, own) for side in equation)
        return left, right

    def _latex(self, equation: Equation) -> str:
        """The equation with δx for dx. Each goes through the printer as a short name."""
        moving = [each for each in tree.symbols_in(*equation) if each.name in self.own.values()]
        marks = {each: tree.Symbol(f"delta_{number}z") for number, each in enumerate(moving)}
        text = " &= ".join(to_latex(rounded(tree.substitute(side, marks))) for side in equation)
        for each, mark in marks.items():
            plain = name_latex(str(each)[1:])
            fraction = re.sub(r"^(\\frac\{d(\^\S)?) ?", r"\1\\,\\delta ", plain)
            text = text.replace(
                to_latex(mark), fraction if fraction != plain else f"\\,\\delta {plain}"
            )
        return text

    def pose(self, values: Values) -> Part:
        in_symbols, count = self._is_in_symbols(values), len(self.coordinates)
        right = self._equations(self.model, values, in_symbols)
        first, last = deviation(self.asked[0]), name_latex(self.asked[0])
        how = ("One equation on each line. " * (count > 1) + f"Type $\\delta {last}$ as ",)
        entry = Entry(
            (*how, Plain(first, code=True), ", and its rate as ", Plain(f"{first}'", code=True))
        )
        key, prompt = self._key(right, values, in_symbols), self._prompt(values, in_symbols)
        answer = [self._latex(each) for each in right]
        return self.new_part(prompt, key, answer, replace(entry, lines=count + 1), 2 + count / 2, 3)

    def _prompt(self, values: Values, in_symbols: bool) -> str:
        view, words = self.view, self.words
        equations = plural(self.coordinates, words.equation, words.equations)
        prompt = f"Rewrite the {equations} about any one {words.motion}."
        if view.tangent:
            about = operating.described(self.subject, view.tangent.motion, values)
            prompt = f"Linearise the {equations} about {about}"
        elif view.is_linearized:
            prompt = f"Linearise the {equations}, for {self.subject.near_operating_point()}."
        names = listed(f"$\\delta {name_latex(name)}$" for name in self.asked)
        prompt += f" Write {plural(self.coordinates, 'it', 'them')} in the deviations {names}, "
        if not in_symbols:
            return f"{prompt}with numerical coefficients in SI units, to three figures or more."
        steady = [f"${name_latex(name)}$" for name in self.model.inputs if self._slopes]
        own = f" Write {listed(steady)} for the steady {plural(steady, 'input')}." * bool(steady)
        return f"{prompt}in symbols. Put in what the operating point equals.{own}"

    def _key(self, right: list[Equation], values: Values, in_symbols: bool) -> Key:
        view, rates = self.view, range(1, self.model.order + 1)
        # The rate of a variable is that of its deviation, so dx/dt will do.
        same = {n + "'" * k: self.own[n] + "'" * k for n in self.own for k in rates}
        details = {"deviations": self.own, "also_written": same, "numeric": not in_symbols}
        if synonyms := view.relations.get("relations"):
            details["relations"] = [renamed(each, self.own) for each in synonyms]
        wrong = list(self._mistakes(_text(right), same, values, in_symbols))
        key = view.key("system", _text(right), details, wrong, same_model(self.sources))
        key = replace(key, varying=(*key.varying, *self.own.values()))
        if not in_symbols:
            return replace(key, details={**details, "numbers": view.constants(values)})
        steady = self.model.inputs if self._slopes else ()
        varying = tuple(name for name in key.varying if name not in steady)
        positive = (*key.positive, *steady)
        return replace(key, symbols=key.symbols + steady, varying=varying, positive=positive)

    def _mistakes(
        self, right: str, same: Mapping[str, str], values: Values, in_symbols: bool
    ) -> Iterator[Mistake]:
        plain = renamed(renamed(right, {new: name for name, new in self.own.items()}), same)
        if plain != right and not in_symbols:
            first = self.asked[0]
            say = "The coefficients are right, but they hold for the deviations, not for the "
            hint = f"Write {deviation(first)} for the deviation of {first}, and so on."
            yield Mistake("no-deviations", plain, f"{say}variables themselves. {hint}", hint)
        true = self._numbers(self.model, values)
        for each in (each for each in self.view.mistakes if each.in_equations):
            with suppress(ArithmeticError, TypeError, ValueError):
                if not all(map(_is_near, rows := self._numbers(each.model, values), true)) and all(
                    rows
                ):
                    text = _text(self._equations(each.model, values, in_symbols))
                    yield Mistake(each.id, text, each.say, each.hint)
        for id, say, constants in () if in_symbols else self._constants(values):
            rows = [
                row | {ONE: -at} if at else row for row, at in zip(true, constants, strict=True)
            ]
            if any(constants):
                text = _text([self._deviating(self._in_numbers(row)) for row in rows])
                yield Mistake(id, text, f"{say} At the operating point these balance.", HINT)

    def _constants(self, values: Values) -> Iterator[tuple[str, str, list[float]]]:
        """The steady terms that a student may leave in, as their sum in each equation."""
        if not (tangent := self.view.tangent):
            return
        point = tangent.motion.point(values).values
        for id, roles, which in (
            ("bias-kept", {Role.BIAS}, self.words.bias),
            ("inputs-kept", {Role.BIAS, Role.SOURCE}, "the steady inputs"),
            ("laws-kept", set(Role) - {Role.BIAS, Role.SOURCE}, "the steady terms of the elements"),
        ):
            sums = (
                sum((term.expr for term in each.terms if term.role in roles), S.Zero)
                for each in tangent.motion.equations.balances
            )
            constants = [self.write.result(each, point) for each in sums]
            yield id, f"A constant is left in: {which}, without what cancels them.", constants

    def unfair(self, values: Values) -> Iterator[str]:
        # A search is too slow where each draw needs a numerical solution.
        is_quick = not self.view.tangent or self.view.tangent.motion.point(values).is_closed
        if self.in_numbers and is_quick:
            yield from unkind_poles(poles(self.model, values))
        true = self._numbers(self.model, values)
        for each in self.view.tangent.wrong_slopes if self.view.tangent else ():
            wrong = self._numbers(each.model, values)
            if wrong != true and all(map(_is_near, wrong, true)):  # at zero it is no mistake
                yield f"the mistake {each.id} would pass for {self.find}"
        if self.wants_symbols and not self._is_in_symbols(values):
            yield "the formula for the operating point does not hold"

    def steps(self, values: Values, answer: Blocks) -> Iterator[Step]:
        if not self.view.tangent:
            yield from self.recalled
        named = [Equations(tuple(self._latex(each) for each in self._in_symbols(self.model, {})))]
        prose = "Write each variable as its steady value plus a deviation, and subtract the steady "
        yield "Deviations", f"{prose}equations.", named
        if not self._is_in_symbols(values):
            yield "In numbers", "With the values in SI units,", answer
            return
        true = self.view.tangent.slopes.values() if self.view.tangent else ()
        lines = self.write.equalities({str(n): at for n, at in self._slopes.items() if n in true})
        slopes = f"At the operating point, {listed(f'${each}$' for each in lines)}." * bool(lines)
        yield "Result", slopes, answer


def _rows(model: Model) -> list[Form]:
    """The equations without their constants, each with its own coordinate first."""
    derived = equations(model)
    return [
        {n: row[n] for n in sorted(row, key=lambda each: base_name(each) != own) if n != ONE}
        for own, row in zip(derived.coordinates, derived.rows, strict=True)
    ]


def _text(found: Sequence[Equation]) -> str:
    return "; ".join(map(equation_text, found))


def _is_near(wrong: Row, right: Row) -> bool:
    return are_near(wrong, right, within=2 * NEAR)
