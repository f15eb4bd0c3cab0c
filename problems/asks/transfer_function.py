"""`transfer_function`: from one input to one output, in symbols."""

from collections.abc import Iterator, Sequence

from sympy import Expr, Symbol

from dashpot.documents.tree import Equations
from dashpot.dynamics.algebra import ONE, Form, substituted
from dashpot.dynamics.equilibrium import steady_state
from dashpot.dynamics.input_output import InputOutput
from dashpot.dynamics.model import Model
from dashpot.dynamics.symbols import order_of
from dashpot.dynamics.transfer import is_same_ratio, operator, transfer_function, transfer_ratio
from dashpot.errors import InputError
from dashpot.grader.follow_through.follows import either, transfer
from dashpot.grader.key import Mistake, ModelText
from dashpot.notation import tree
from dashpot.notation.printers.latex import to_latex
from dashpot.notation.printers.printing import to_text
from dashpot.notation.tree import negated
from dashpot.problems.asks.framework.ask import SymbolicAsk
from dashpot.problems.asks.framework.channel import ChannelAsk, ChannelOptions
from dashpot.problems.asks.framework.mistakes import carried, distinct
from dashpot.problems.asks.framework.one_output import OneOutput
from dashpot.problems.asks.framework.subject import Step
from dashpot.problems.asks.framework.vocabulary import Lesson
from dashpot.problems.sampling.values import Values
from dashpot.problems.variant import Blocks, Entry, Part
from dashpot.problems.writing.numbers import shown, shown_ratio
from dashpot.problems.writing.words import listed_names, maths, name_latex, plural

LONGEST_FRACTION = 110  # characters of a key's text that fit a line as one fraction


class TransferFunction(ChannelAsk, SymbolicAsk):
    Options = ChannelOptions
    symbols = ("s",)
    find = "the transfer function"
    lesson = Lesson(
        topic="transfer functions",
        approach="Transform the equations, which turns each derivative into a factor $s$.",
        relation=r"G(s) = \frac{Y(s)}{U(s)}, \qquad \dot{x} \to sX(s)",
        why="From rest, the Laplace transform makes differential equations algebraic.",
        pitfall="A transfer function is the output over the input, and holds no constant load.",
    )

    def derive(self) -> None:
        super().derive()
        self.text = self.typable(to_text(self._ratio(self.numerator, self.denominator)))
        equation = InputOutput(self.denominator, {self.cause: self.numerator})
        self.one_output = OneOutput(self.name, str(self.effect), equation)
        self._own_steps = list(self.subject.transfer_steps(self.cause, self.effect))
        self.shows_equations = not self._own_steps

    def _ratio(self, numerator: Sequence[Expr], denominator: Sequence[Expr]) -> tree.Tree:
        top, bottom = self.write.polynomial(numerator), self.write.polynomial(denominator)
        if isinstance(top, tree.Negative):
            return negated(tree.Quotient(top.operand, bottom))
        return tree.Quotient(top, bottom)

    def _mistakes(self) -> Iterator[Mistake]:
        def answer_of(model: Model) -> str:
            return to_text(self._ratio(*transfer_function(model, self.effect, self.cause)))

        say = "This is upside down: a transfer function is the output over the input."
        wrong = self._ratio(self.denominator, self.numerator)
        right = transfer_ratio(self.model, self.effect, self.cause)
        if right not in (1, -1):
            yield Mistake("inverted", to_text(wrong), say, "Check its definition.")
        say = "The transfer function has the wrong sign."
        hint = "Check the directions of the input and the output."
        wrong = self._ratio([-each for each in self.numerator], self.denominator)
        yield Mistake("transfer-sign", to_text(wrong), say, hint)
        for id, ratio, say, hint in self.subject.transfer_mistakes(self.cause, self.effect):
            if not is_same_ratio(ratio, right):
                yield Mistake(id, self.write.text(ratio), say, hint)
        yield from () if self.has_equations else carried(self, answer_of)

    def pose_once(self) -> Part:
        view, words = self.view, self.words
        effect = self.write.text(self.effect)
        follows = transfer(self.sources, view.text, self.cause, effect)
        for name, equation in self._equations():
            follows = either(follows, transfer([name], equation, self.cause, effect))
        mistakes = distinct(self._mistakes(), self.text)
        key = view.key("expression", self.text, None, mistakes, follows)
        prompt = f"Find the transfer function $G(s)$ {self.channel}, in symbols."
        others = listed_names(name for name in self.model.inputs if name != self.cause)
        if any(each.scale or each.ambient for each in self.model.variables.values()):
            # A temperature has no natural zero.
            prompt += " Measure every variable from its steady value"
            prompt += f", and keep {others} constant." if others else "."
        elif others:
            prompt += f" Take {others} as zero."
        if ONE in view.felt:
            # A weight may also give a linearised model its stiffness, which must stay.
            constant = "the constant terms" if view.is_linearized else words.bias
            prompt += f" Leave out {constant}, which only shift the {words.rest}."
        entry = Entry("One expression in s. It need not be multiplied out.", lines=2)
        weight = 2 + len(self.coordinates) / 2
        return self.new_part(prompt, key, self._lines(), entry, weight, room=3.5)

    def _equations(self) -> Iterator[tuple[str, ModelText]]:
        """The earlier input-output equations that give this transfer function, by part."""
        for each in reversed(self.earlier):
            if each.view is self.view and (found := each.relation(self.cause, self.effect)):
                yield each.name, found

    def _lines(self) -> tuple[str, ...]:
        if len(self.text) <= LONGEST_FRACTION:
            return (f"G(s) = {to_latex(self._ratio(self.numerator, self.denominator))}",)
        present = [(n, each) for n, each in enumerate(self.denominator[::-1]) if each != 0][::-1]
        terms = (f"a_{{{n}}}" + {0: "", 1: " s"}.get(n, f" s^{{{n}}}") for n, _ in present)
        top = to_latex(self.write.polynomial(self.numerator))
        return (
            f"G(s) &= \\frac{{{top}}}{{{' + '.join(terms)}}}",
            *(f"a_{{{n}}} &= {self.write.latex(each)}" for n, each in present),
        )

    def steps_once(self, answer: Blocks) -> Iterator[Step]:
        if self._own_steps:
            yield from self._own_steps
            yield "Result", "As one ratio of polynomials in $s$, this is", answer
            return
        yield from self.recalled
        lines = tuple(
            f"{self._side(row, self.coordinates, 1)} &= {self._side(row, [self.cause], -1)}"
            for row in self.equations.rows
        )
        prose = "From rest, each derivative becomes a factor $s$."
        yield f"Transform the {plural(lines, 'equation')}", prose, [Equations(lines)]
        if str(self.effect) not in self.coordinates:
            yield "The output", "In the variables of the equations, the output is", [self._output()]
        several = "Eliminate the other transforms, by substitution or by Cramer's rule."
        yield "Solve", plural(lines, "Divide the output by the input.", several), answer

    def _output(self) -> Equations:
        effect, names = self.effect, [*self.coordinates, self.cause]
        right = self._side(
            substituted(self.model.field.form(effect), self.equations.known), names, 1
        )
        is_named = effect.is_Symbol and not order_of(effect.name)
        own = f"\\mathcal{{L}}\\left[{self.write.latex(effect)}\\right]"
        return Equations((f"{transform_latex(effect.name) if is_named else own} = {right}",))

    def _side(self, row: Form, names: Sequence[str], sign: int) -> str:
        terms = []
        for name in names:
            factors = [sign * each for each in operator(self.model, row, name)]
            if any(factors):
                negative = all(each == 0 or each.could_extract_minus_sign() for each in factors)
                size = self.write.polynomial([-each if negative else each for each in factors])
                factor = "" if size == tree.number(1) else to_latex(size)
                if isinstance(size, tree.Sum):
                    factor = f"\\left({factor}\\right)"
                terms.append(f"{'-' if negative else '+'} {factor} {transform_latex(name)}")
        return " ".join(terms).removeprefix("+ ") or "0"

    def steps_in_numbers(self, values: Values) -> Iterator[Step]:
        if self.in_numbers:
            return
        prose = "In SI units, and with the first coefficient below made 1,"
        yield "In numbers", prose, [Equations((f"G(s) = {shown_ratio(self.transfer(values))}",))]

    def check(self, values: Values) -> str:
        numerator, denominator, name = self.numerator[-1], self.denominator[-1], str(self.effect)
        if numerator == 0 or denominator == 0:
            return ""
        try:
            rest = steady_state(self.model).get(name)
        except InputError:
            return ""
        if rest is None:
            return ""
        gain = self.write.value(numerator, values) / self.write.value(denominator, values)
        slope = self.write.value(rest.diff(Symbol(self.cause)), values)
        shift = shown(slope, self.model.unit(name))
        return (
            f"At $s = 0$ the transfer function is ${shown(gain)}$. By statics alone, one unit of "
            f"{maths(self.cause)} shifts the {self.words.rest} {maths(name)} by ${shift}$."
        )


def transform_latex(name: str) -> str:
    """The LaTeX name of a Laplace transform: a capital, or a hat if there is no capital."""
    stem, _, index = name_latex(name).partition("_")
    if (len(stem) == 1 and stem.islower()) or stem in ("\\theta", "\\phi", "\\psi"):
        stem = stem.title()
    else:
        stem = f"\\hat{{{stem}}}"
    return f"{stem}{'_' * bool(index)}{index}(s)"
