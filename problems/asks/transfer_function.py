"""`transfer_function`: from one input to one output, in symbols."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from pydantic import Field
from sympy import Expr, S, Symbol

from dashpot.documents.tree import Equations, Paragraph
from dashpot.dynamics.algebra import Form
from dashpot.dynamics.equilibrium import equilibrium
from dashpot.dynamics.model import Modelled
from dashpot.dynamics.symbols import LAPLACE
from dashpot.dynamics.transfer import transfer_function
from dashpot.errors import InputError
from dashpot.grader.follow_through.follows import transfer
from dashpot.grader.key import Mistake
from dashpot.notation import tree
from dashpot.notation.latex import to_latex
from dashpot.notation.printing import to_text
from dashpot.notation.tree import Tree
from dashpot.problems.asks.eom import recalled
from dashpot.problems.asks.framework.ask import Lesson, Question
from dashpot.problems.asks.framework.mistakes import carried, distinct
from dashpot.problems.asks.framework.situation import Values
from dashpot.problems.asks.framework.view import Setting
from dashpot.problems.files.toml_file import Strict
from dashpot.problems.variant import Blocks, Entry, Part
from dashpot.problems.writing.bridge import negated
from dashpot.problems.writing.equations import (
    Step,
    Writer,
    listed_names,
    maths,
    name_latex,
    plural,
    shown,
    worked,
)

LONGEST_FRACTION = 110  # characters of a key's text that fit a line as one fraction


class TransferOptions(Strict):
    input: str = Field(
        "", description="A force, torque or driven coordinate; by default the first."
    )
    output: str = Field(
        "", description="A coordinate or a formula; by default the last with inertia."
    )


class Transfer(Question):
    Options = TransferOptions
    find = "the transfer function"
    lesson = Lesson(
        topic="transfer functions",
        approach="Transform the equations, which turns each derivative into a factor $s$.",
        relation=r"G(s) = \frac{Y(s)}{U(s)}, \qquad \dot{x} \to sX(s)",
        why="From rest, the Laplace transform makes differential equations algebraic.",
        pitfall="A transfer function is the output over the input, and holds no constant load.",
    )

    def derive(self) -> None:
        setting, options = self.setting, self.options
        if not setting.inputs:
            raise self.refuse(
                "the system has no input", "Add a force or a torque, or drive a body."
            )
        self.cause = setting.input(options.input or setting.inputs[0], f"{self.place}.input")
        self.effect = setting.linear(options.output or setting.watched[-1], f"{self.place}.output")
        self.function = transfer_function(self.system, self.effect, self.cause)
        if not any(self.function.numerator):
            cause = f"{self.cause} has no effect on {self.write.text(self.effect)}"
            raise self.refuse(cause, "Choose another input or output.", "output")
        text = self.typable(self._answer_of(self.system))
        follows = transfer(self.sources, setting.model, self.cause, self.write.text(self.effect))
        wrong = [
            *self._slips(),
            *(() if self.follows("eom") else carried(setting, text, self._answer_of)),
        ]
        key = setting.key("expression", text)
        self._key = replace(key, mistakes=distinct(wrong, text), follows=follows)

    def _answer_of(self, system: Modelled) -> str:
        function = transfer_function(system, self.effect, self.cause)
        return to_text(self._ratio(function.numerator, function.denominator))

    def _ratio(self, above: Sequence[Expr], below: Sequence[Expr]) -> Tree:
        top, bottom = polynomial_tree(above, self.write), polynomial_tree(below, self.write)
        if isinstance(top, tree.Negative):
            return negated(tree.Quotient(top.operand, bottom))
        return tree.Quotient(top, bottom)

    def _slips(self) -> Iterator[Mistake]:
        above, below = self.function.numerator, self.function.denominator
        say = "This is upside down: a transfer function is the output over the input."
        yield Mistake("inverted", to_text(self._ratio(below, above)), say, "Check its definition.")
        say = "The transfer function has the wrong sign."
        hint = "Check the directions of the input and the output."
        yield Mistake(
            "transfer-sign", to_text(self._ratio([-each for each in above], below)), say, hint
        )

    def part(self, values: Values) -> Part:
        return replace(self._part, steps=lambda: worked([*self._steps, self._in_numbers(values)]))

    @cached_property
    def _part(self) -> Part:
        effect = self.write.latex(self.effect)
        prompt = f"Find the transfer function $G(s)$ from the input {maths(self.cause)} to the "
        prompt += f"output ${effect}$, in symbols."
        others = [name for name in self.setting.inputs if name != self.cause]
        if others:
            prompt += f" Take {listed_names(others)} as zero."
        if any("1" in row for row in self.setting.equations.rows):
            prompt += " Leave out the weights, which only shift the rest position."
        return Part(
            self.name,
            (Paragraph(prompt),),
            self._key,
            (Equations(self._lines(), boxed=True),),
            tuple,
            weight=2 + len(self.setting.coordinates) / 2,
            entry=Entry("One expression in s. It need not be multiplied out.", lines=2),
            room=3.5,
        )

    def _lines(self) -> tuple[str, ...]:
        above, below = self.function.numerator, self.function.denominator
        if len(self._key.text) <= LONGEST_FRACTION:
            return (f"G(s) = {to_latex(self._ratio(above, below))}",)
        names = [f"a_{{{power}}}" for power in reversed(range(len(below)))]
        powers = [{0: "", 1: " s"}.get(n, f" s^{{{n}}}") for n in reversed(range(len(below)))]
        present = [each for each in zip(names, powers, below, strict=True) if each[2] != 0]
        bottom = " + ".join(name + power for name, power, _ in present)
        top = to_latex(polynomial_tree(above, self.write))
        return (
            f"G(s) &= \\frac{{{top}}}{{{bottom}}}",
            *(f"{name} &= {self.write.latex(each)}" for name, _, each in present),
        )

    @cached_property
    def _steps(self) -> list[Step]:
        setting = self.setting
        lines = tuple(self._transformed(row) for row in setting.equations.rows)
        prose = "From rest, each derivative becomes a factor $s$."
        solve = "Divide the output by the input."
        if len(lines) > 1:
            solve = "Eliminate the other transforms, by substitution or by Cramer's rule."
        return [
            *recalled(self),
            (f"Transform the {plural(lines, 'equation')}", prose, [Equations(lines)]),
            ("Solve", solve, self._part.answer),
        ]

    def _transformed(self, row: Form) -> str:
        def side(names: Sequence[str], sign: int) -> str:
            terms = []
            for name in names:
                factors = [sign * each for each in operator(self.setting, row, name)]
                if any(factors):
                    negative = all(each == 0 or each.could_extract_minus_sign() for each in factors)
                    size = polynomial_tree(
                        [-each if negative else each for each in factors], self.write
                    )
                    factor = "" if size == tree.number(1) else to_latex(size)
                    if isinstance(size, tree.Sum):
                        factor = f"\\left({factor}\\right)"
                    terms.append(f"{'-' if negative else '+'} {factor} {_transform(name)}")
            return " ".join(terms).removeprefix("+ ") or "0"

        return f"{side(self.setting.coordinates, 1)} &= {side([self.cause], -1)}"

    def _in_numbers(self, values: Values) -> Step:
        leading = self.setting.value(self.function.denominator[0], values)
        top, bottom = (
            polynomial_shown([self.setting.value(each, values) / leading for each in coefficients])
            for coefficients in (self.function.numerator, self.function.denominator)
        )
        return (
            "In numbers",
            "In SI units, and with the first coefficient below made 1,",
            [Equations((f"G(s) = \\frac{{{top}}}{{{bottom}}}",))],
        )

    def check(self, values: Values) -> Blocks:
        above, below = self.function.numerator[-1], self.function.denominator[-1]
        if above == 0 or below == 0 or not self.effect.is_Symbol:
            return ()
        try:
            rest = equilibrium(self.system, tied=True)[str(self.effect)]
        except (InputError, KeyError):
            return ()
        gain = self.setting.value(above, values) / self.setting.value(below, values)
        shift = self.setting.value(rest.diff(Symbol(self.cause)), values)
        text = (
            f"At $s = 0$ the transfer function is ${shown(gain)}$. By statics alone, one unit of "
            f"{maths(self.cause)} shifts the rest position ${name_latex(str(self.effect))}$ by "
            f"${shown(shift, self.setting.unit(str(self.effect)))}$."
        )
        return (Paragraph(text),)


def _transform(name: str) -> str:
    """A capital, or a hat where there is no capital of its own."""
    stem, _, index = name_latex(name).partition("_")
    if (len(stem) == 1 and stem.islower()) or stem in ("\\theta", "\\phi", "\\psi"):
        stem = stem.title()
    else:
        stem = f"\\hat{{{stem}}}"
    return f"{stem}{'_' * bool(index)}{index}(s)"


def operator(setting: Setting, row: Form, name: str) -> list[Expr]:
    """The factors of a variable's second derivative, its rate and itself in an equation."""
    field = setting.system.model.field
    return [field.expr(row.get(name + primes, field.zero)) for primes in ("''", "'", "")]


def polynomial_tree(coefficients: Sequence[Expr], write: Writer) -> Tree:
    """From the highest power of s down."""
    powers = reversed(range(len(coefficients)))
    return write.members(
        (each, LAPLACE**power if power else S.One)
        for each, power in zip(coefficients, powers, strict=True)
        if each != 0
    )


def polynomial_shown(coefficients: Sequence[float], variable: str = "s") -> str:
    terms = []
    for power, each in zip(reversed(range(len(coefficients))), coefficients, strict=True):
        letter = {0: "", 1: variable}.get(power, f"{variable}^{{{power}}}")
        size = "" if shown(abs(each)) == "1" and power else shown(abs(each))
        if each:
            terms.append(
                f"{'-' if each < 0 else '+'} {size}" + "\\," * bool(size and letter) + letter
            )
    return " ".join(terms).removeprefix("+ ") or "0"
