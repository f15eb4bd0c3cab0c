"""`io_equation`: one differential equation in the output and the inputs alone."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from pydantic import Field
from sympy import Expr, S, Symbol

from dashpot.documents.tree import Equations
from dashpot.dynamics.algebra import ONE, Form, Ratio, combined
from dashpot.dynamics.input_output import InputOutput, eliminations, input_output, operators
from dashpot.dynamics.model import Model
from dashpot.dynamics.roots import exact_poles
from dashpot.dynamics.symbols import LAPLACE, base_name, order_of, rate
from dashpot.dynamics.transfer import cleared, transformed
from dashpot.grader.follow_through.follows import Follows, either
from dashpot.grader.follow_through.input_output import from_model, from_transfer
from dashpot.grader.key import Mistake, ModelText
from dashpot.notation import tree
from dashpot.notation.printers.latex import to_latex
from dashpot.notation.printers.printing import equation_text
from dashpot.notation.tables.spellings import LIMITS
from dashpot.notation.tree import negated
from dashpot.problems.asks.framework.ask import SymbolicAsk, typing_guide
from dashpot.problems.asks.framework.channel import ChannelOptions
from dashpot.problems.asks.framework.mistakes import carried, distinct
from dashpot.problems.asks.framework.one_output import OneOutput
from dashpot.problems.asks.framework.subject import Step
from dashpot.problems.asks.framework.vocabulary import Lesson
from dashpot.problems.asks.transfer_function import TransferFunction
from dashpot.problems.sampling.values import Values
from dashpot.problems.variant import Blocks, Entry, Part
from dashpot.problems.writing.bridge import product_of, sum_of
from dashpot.problems.writing.numbers import shown_pole, shown_polynomial
from dashpot.problems.writing.words import listed, listed_names, maths, name_latex, plural

MOST_ELIMINATED = 3  # variables, for which the key shows each substitution
HINT = "Carry every term through the elimination."


class EquationOptions(ChannelOptions):
    input: str = Field("", description="The one input that acts; by default all of them do.")


class InputOutputEquation(SymbolicAsk):
    Options = EquationOptions
    keeps_inputs = True
    find = "the input-output equation"
    lesson = Lesson(
        topic="input-output equations",
        approach="Treat $d/dt$ as a factor, and eliminate every variable but the output.",
        relation=r"a_n y^{(n)} + \dots + a_0 y = b_m u^{(m)} + \dots + b_0 u",
        why="With constant coefficients, $d/dt$ obeys the rules of algebra, so the equations can "
        "be combined like algebraic ones.",
        pitfall="Differentiating an equation differentiates its input too, so the input's rate "
        "may appear.",
    )

    def derive(self) -> None:
        view, options, self.causes = self.view, self.options, self.model.inputs
        if options.input:
            self.causes = (view.read_input(options.input, f"{self.place}.input"),)
        self.effect = view.read_sum(options.output or view.watched[-1], f"{self.place}.output")
        self.called = self.effect.name if self.effect.is_Symbol else view.unused("y", "z", "w")
        self.equation = input_output(self.model, self.effect, self.causes)
        if base_name(self.called) in self.model.inputs:
            raise self.refuse(f"{self.called} is an input", "Choose another output.", "output")
        if options.input and not self.equation.right:
            cause = f"{self.causes[0]} has no effect on {self.write.text(self.effect)}"
            raise self.refuse(cause, "Choose another input or output.", "output")
        if not self._can_be_typed(self.equation):
            cause = f"the equation would be of order {len(self.equation.left) - 1}"
            raise self.refuse(cause, f"Ask for it in a system of order {LIMITS['primes']} or less.")
        self.text = self.typable(self._text(self.equation))
        whole = input_output(self.model, self.effect, self.causes, lowest=False)
        self.uncancelled = whole if self._can_be_typed(whole) else self.equation
        # It is the whole model if nothing was eliminated, cancelled or set to zero.
        is_whole = self.causes == self.model.inputs and self.uncancelled == self.equation
        self.gives_model = is_whole and self.coordinates == (self.called,)
        self.one_output = OneOutput(self.name, self.called, self.equation)
        self.shows_equations = not self._transfers

    @cached_property
    def _transfers(self) -> list[TransferFunction]:
        """The earlier transfer functions that give this equation, nearest first."""
        if self.equation.constant != 0 or len(self.equation.left) == 1:
            return []
        return [
            each
            for each in reversed(self.earlier)
            if isinstance(each, TransferFunction) and each.view is self.view
            if each.effect == self.effect and [each.cause] == list(self.equation.right)
        ]

    def _can_be_typed(self, equation: InputOutput) -> bool:
        longest = max(
            [order_of(self.called) + len(equation.left), *map(len, equation.right.values())]
        )
        return longest - 1 <= LIMITS["primes"]

    def relation(self, cause: str, effect: Expr) -> ModelText | None:
        is_alike = effect == self.effect and effect.is_Symbol and cause in self.equation.right
        return (
            ModelText(self.text, self.model.inputs) if is_alike and not self.gives_model else None
        )

    def _sides(self, equation: InputOutput) -> tree.Equation:
        def applied(operator: Sequence[Expr], name: str) -> list[tuple[Expr, Expr]]:
            pairs = zip(operator, reversed(range(len(operator))), strict=True)
            return [(factor, rate(name, order)) for factor, order in pairs if factor != 0]

        right = [pair for name, each in equation.right.items() for pair in applied(each, name)]
        right += [(equation.constant, S.One)] if equation.constant != 0 else []
        return self.write.members(applied(equation.left, self.called)), self.write.members(right)

    def _text(self, equation: InputOutput) -> str:
        return equation_text(self._sides(equation))

    def _faults(self) -> Iterator[tuple[str, InputOutput, str, str]]:
        """The id, the equation, the explanation and the hint of each mistake of its own."""
        true, right = self.equation, self.equation.right
        for name, operator in right.items():
            if len(operator) > 1 and operator[-1] != 0:
                say = f"The rate of {name} is missing: the elimination differentiates it too."
                yield (
                    f"input-rate:{name}",
                    replace(true, right={**right, name: operator[-1:]}),
                    say,
                    HINT,
                )
            wrong = replace(true, right={**right, name: tuple(-each for each in operator)})
            yield f"input-sign:{name}", wrong, f"The terms in {name} have the wrong sign.", HINT
            if len(right) > 1:
                wrong = replace(true, right={**right, name: ()})
                yield f"no-input:{name}", wrong, f"The input {name} is missing.", HINT
            elif true.constant == 0:
                say = "The input and the output have changed places."
                hint = "Check which side the output's coefficients belong on."
                yield "swapped", InputOutput(operator, {name: true.left}), say, hint
        if true.constant != 0:
            yield (
                "no-constant",
                replace(true, constant=S.Zero),
                "The constant term is missing.",
                HINT,
            )
        higher = InputOutput((*true.left, S.Zero), {n: (*at, S.Zero) for n, at in right.items()})
        if higher != self.uncancelled and self._can_be_typed(higher):
            say = "This holds, but it is the derivative of an equation of lower order."
            yield "not-lowest", higher, say, "Look for an equation of lower order."

    def _mistakes(self) -> Iterator[Mistake]:
        def answer_of(model: Model) -> str:
            return self._text(input_output(model, self.effect, self.causes))

        own = {id: Mistake(id, self._text(at), say, hint) for id, at, say, hint in self._faults()}
        yield from own.values()
        if not self.has_equations:
            yield from (each for each in carried(self, answer_of) if each.id not in own)

    def _follows(self) -> Follows:
        effect = self.write.text(self.effect)
        rule = from_model(self.sources, self.view.text, self.causes, effect, self.called)
        if not (alike := self._transfers):
            return rule
        names = [each.name for each in alike]
        return either(rule, from_transfer(names, alike[0].text, alike[0].cause, self.called))

    def _synonyms(self) -> dict[str, str]:
        """Each other name of the output or of an input, with the equation that says so."""
        same = {name: Symbol(name) for name in self.coordinates} | self.view.synonyms
        output, found = same.get(self.called), {}
        for name, formula in same.items():
            if output and name != self.called and formula in (output, -output):
                found[name] = f"{name} = {'-' * (formula != output)}{self.called}"
            elif str(formula).removeprefix("-") in self.model.inputs and name != self.called:
                found[name] = f"{name} = {self.write.text(formula)}"
        return found

    def pose_once(self) -> Part:
        view, name, order = self.view, self.called, len(self.equation.left) - 1
        # An output that is a rate may be differentiated, but not integrated.
        own = [name + "'" * n for n in range(order + 2)] if order_of(name) else [name]
        off = [each for each in self.model.inputs if each not in self.causes]
        synonyms = self._synonyms()
        details = {
            "raised_orders": True,
            "leaders": [name + "'" * order],
            "in_terms_of": [*self.model.constants, *own, *self.model.inputs, *synonyms],
            "relations": [*synonyms.values(), *(f"{each} = 0" for each in off)],
        }
        if self.uncancelled != self.equation:
            details["also"] = [self._text(self.uncancelled)]
        mistakes = distinct(self._mistakes(), self.text)
        key = view.key("equation", self.text, details, mistakes, self._follows())
        if not self.effect.is_Symbol:
            key = replace(key, varying=(*key.varying, name))
        short = base_name(name).replace("_", "")
        how = typing_guide(
            "One equation. Type derivatives as", f"{short}', {short}'', {short}''', {short}^(4)"
        )
        answer = [" &= ".join(map(to_latex, self._sides(self.equation)))]
        weight = 2 + len(self.coordinates) / 2
        return self.new_part(self._prompt(off), key, answer, Entry(how, lines=2), weight, room=4)

    def _prompt(self, off: Sequence[str]) -> str:
        output = name_latex(self.called)
        output += "" if self.effect.is_Symbol else f" = {self.write.latex(self.effect)}"
        inputs = f" and the {plural(self.causes, 'input')} {listed_names(self.causes)}"
        prompt = f"Write one differential equation in the output ${output}$"
        prompt += f"{inputs * bool(self.causes)} alone, of the lowest order, in symbols."
        return prompt + f" Take {listed_names(off)} as zero." * bool(off)

    def steps_once(self, answer: Blocks) -> Iterator[Step]:
        if self._transfers:
            prose = "Take the transfer function found above. Multiply the output by its "
            prose += "denominator and the input by its numerator, and write each power of $s$ as "
            yield "From the transfer function", f"{prose}a derivative.", answer
            return
        yield from self.recalled
        if self.coordinates == (self.called,) and self.uncancelled == self.equation:
            yield (
                "Collect",
                "Put the output's terms on the left, and the rest on the right.",
                answer,
            )
            return
        rows = [transformed(row, self.model, (*self.causes, ONE)) for row in self.equations.rows]
        lines = [self._operator_line(row) for row in rows]
        prose = f"Write {maths(self._letter)} for $d/dt$, which then obeys the rules of algebra."
        unknowns = [name for name in self.coordinates if name != self.called]
        if self.called not in self.coordinates:
            one, formula = self.model.field.one, operators(self.model, self.effect, self.causes)
            rows.append(combined([(one, formula), (-one, {self.called: one})]))
            lines.append(f"{name_latex(self.called)} &= {self._sum(formula)}")
            prose += " The last line is the output."
        yield "Operator form", prose, [Equations(tuple(lines))]
        last = "Eliminate the other variables, by substitution or by Cramer's rule. Multiply out"
        if len(unknowns) <= MOST_ELIMINATED:
            steps = eliminations(rows, unknowns)
            if solved := tuple(f"{name_latex(n)} &= {self._sum(form)}" for n, form in steps):
                prose = "Solve the simplest equation for a variable that must go"
                prose += ", put that into the others, and repeat." if solved[1:] else "."
                yield "Eliminate", prose, [Equations(solved)]
            last = "In the equation that is left, clear the fractions"
        last += ", cancel the factor that both sides share" * (self.uncancelled != self.equation)
        last += f", and write each power of {maths(self._letter)} as a derivative."
        last += " The derivative of a constant is zero." * (ONE in self.view.felt)
        yield "One equation", last, answer

    @property
    def _letter(self) -> str:
        return self.view.unused("D", "p")

    def _operator_line(self, row: Form) -> str:
        own = {name: each for name, each in row.items() if name in self.coordinates}
        given = {name: -each for name, each in row.items() if name not in own}
        return f"{self._sum(own)} &= {self._sum(given)}"

    def _sum(self, form: Form) -> str:
        """A sum of operators, each applied to its variable, as LaTeX."""
        terms = [self._applied(operator, name) for name, operator in form.items()]
        terms.sort(key=lambda term: isinstance(term, tree.Negative))
        return to_latex(tree.substitute(sum_of(terms), {LAPLACE.name: tree.Symbol(self._letter)}))

    def _applied(self, operator: Ratio, name: str) -> tree.Tree:
        below, above = cleared(self.model.field, operator.denominator, operator.numerator)
        is_negative = all(each == 0 or each.could_extract_minus_sign() for each in above)
        size = self.write.polynomial([-each if is_negative else each for each in above])
        if below != (1,):
            size = tree.Quotient(size, self.write.polynomial(below))
        term = size if name == ONE else product_of([size, self.write.tree(Symbol(name))])
        return negated(term) if is_negative else term

    def check(self, values: Values) -> str:
        """Checks the left side against the state equations, which are found another way."""
        left = [self.write.value(each, values) for each in self.equation.left]
        roots = exact_poles(self.model, values)
        if not roots or len(left) != len(roots) + 1:
            return ""
        own = shown_polynomial([each / left[0] for each in left])
        found = listed(f"${shown_pole(root)}$" for root in roots if root.imag >= 0)
        return (
            f"The output's side has the characteristic polynomial ${own}$. Its roots are the "
            f"eigenvalues of the state matrix, {found}: every variable shares the same poles."
        )
