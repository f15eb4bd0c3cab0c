"""`poles`: the roots of the characteristic equation, in numbers."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np
from sympy import Expr

from dashpot.documents.tree import Equations, Paragraph, Table
from dashpot.dynamics.states import full_states
from dashpot.dynamics.transfer import characteristic
from dashpot.dynamics.vibration import poles
from dashpot.errors import InputError
from dashpot.grader.follow_through.follows import Measure, measured
from dashpot.grader.key import Mistake
from dashpot.notation.latex import to_latex
from dashpot.problems.asks.eom import recalled
from dashpot.problems.asks.framework.ask import NEAR, Lesson, Question, typing_guide
from dashpot.problems.asks.framework.mistakes import plausible
from dashpot.problems.asks.framework.situation import Values
from dashpot.problems.asks.transfer_function import operator, polynomial_shown, polynomial_tree
from dashpot.problems.domains.lumped.checks import pole_latex
from dashpot.problems.variant import Blocks, Entry, Part
from dashpot.problems.writing.equations import Step, cleaned, matrix_latex, shown, typed, worked

MOST_IN_SYMBOLS = 3  # coordinates, for which the key writes out the determinant
LEAST_APART = 0.1  # of their size: nearer than this, two poles move a long way with any rounding


class Poles(Question):
    find = "the poles"
    lesson = Lesson(
        topic="poles and free motion",
        approach="Try motions $e^{st}$ with no input: they exist only where a determinant "
        "vanishes.",
        relation=r"\det(Ms^2 + Cs + K) = 0",
        why="Every free motion is a sum of terms $e^{st}$, one for each pole: its real part is a "
        "rate of decay, and its imaginary part a frequency.",
        pitfall="The poles are the roots themselves: the factor $s + a$ gives the pole $-a$.",
    )

    def derive(self) -> None:
        if not full_states(self.system):
            raise self.refuse("the system has no free motion", "Add a mass or a damper.")

    def _poles(self, values: Values) -> tuple[complex, ...]:
        return poles(self.system, values, minimal=False)

    def part(self, values: Values) -> Part:
        setting, roots = self.setting, self._poles(values)
        constants = {name: values[name] for name in self.system.parameters if name in values}
        follows = measured(self.sources, setting.model, {"": Measure("poles")}, constants)
        key = setting.key("set", _text(roots), {"unit": "1/s"})
        upper = [pole_latex(root) for root in roots if root.imag >= 0]
        lines = (",\\quad ".join(upper[index : index + 3]) for index in range(0, len(upper), 3))
        answer = (Equations(tuple(f"s &= {line}" for line in lines), boxed=True),)
        prompt = "Find the poles of the system, in $\\mathrm{s}^{-1}$: all the roots of its "
        prompt += "characteristic equation, with any that are zero or repeated."
        return Part(
            self.name,
            (Paragraph(prompt),),
            replace(key, mistakes=tuple(self._mistakes(values)), follows=follows),
            answer,
            lambda: worked([*recalled(self), *self._steps(values, answer)]),
            weight=2,
            entry=Entry(
                typing_guide("All of them, like", "-1.25 + 3.5i; -1.25 - 3.5i; -7"),
                lines=2,
            ),
        )

    def unfair(self, values: Values) -> Iterator[str]:
        roots = [root for root in self._poles(values) if root]
        for index, root in enumerate(roots):
            if any(abs(root - other) < LEAST_APART * abs(root) for other in roots[:index]):
                yield "two poles nearly coincide"

    def _mistakes(self, values: Values) -> Iterator[Mistake]:
        roots = self._poles(values)
        say = "The signs are reversed: the factor s + a gives the pole -a."
        found = [
            ("pole-sign", [-root for root in roots], say, "Would these motions grow or die away?")
        ]
        for broken in plausible(self):
            try:
                wrong = list(poles(broken.model, values, minimal=False))
            except InputError:
                continue
            found.append((broken.id, wrong, broken.say, broken.hint))
        for id, wrong, say, hint in found:
            if wrong and not _are_near(wrong, roots):
                yield Mistake(id, _text(wrong), say, hint)

    @cached_property
    def _symbolic(self) -> tuple[Expr, ...]:
        few = len(self.setting.coordinates) <= MOST_IN_SYMBOLS
        return characteristic(self.system, minimal=False) if few else ()

    def _coefficients(self, values: Values) -> list[float]:
        if self._symbolic:
            found = [self.setting.value(each, values) for each in self._symbolic]
            return [each / found[0] for each in found]
        return cleaned(np.poly(self._poles(values)).real.tolist())

    def _steps(self, values: Values, answer: Blocks) -> Iterator[Step]:
        setting = self.setting
        prose = (
            "With no input, try a motion proportional to $e^{st}$. It can differ from zero only if"
        )
        lines = []
        if self._symbolic:
            entries = [
                [
                    to_latex(polynomial_tree(operator(setting, row, name), self.write))
                    for name in setting.coordinates
                ]
                for row in setting.equations.rows
            ]
            lines.append(
                f"\\det {matrix_latex(entries)} = 0" if len(entries) > 1 else f"{entries[0][0]} = 0"
            )
        yield (
            "Characteristic equation",
            prose,
            [Equations(tuple(lines) or (r"\det(Ms^2 + Cs + K) = 0",))],
        )
        polynomial = f"{polynomial_shown(self._coefficients(values))} = 0"
        yield (
            "In numbers",
            "In SI units, and divided by its first coefficient, this is",
            [Equations((polynomial,))],
        )
        yield "Roots", "Its roots, per second, are", answer
        rows = tuple(_meaning(root) for root in self._poles(values) if root.imag >= 0)
        table = Table(("Pole", "Free motion"), rows, align="ll")
        yield (
            "What they mean",
            "Each real pole, and each pair, is one way of moving freely.",
            [table],
        )

    def check(self, values: Values) -> Blocks:
        if not self._symbolic:  # the polynomial was then made from the poles
            return ()
        roots, coefficients = self._poles(values), self._coefficients(values)
        product, last = float(abs(np.prod(roots))), abs(coefficients[-1])
        if not (last or coefficients[1]):
            return ()
        text = (
            f"The poles add up to ${shown(sum(root.real for root in roots))}$, and their sizes "
            f"multiply to ${shown(product)}$. So they must: the polynomial's second coefficient "
            f"is ${shown(coefficients[1])}$, and its last is ${shown(last)}$."
        )
        return (Paragraph(text),)


def _meaning(root: complex) -> tuple[str, str]:
    if not root:
        words = "a displacement that nothing restores"
    elif not root.imag:
        way = "decay" if root.real < 0 else "growth"
        words = f"{way} with the time constant ${shown(1 / abs(root.real), 's')}$"
    else:
        words = f"oscillation at ${shown(root.imag, 'rad/s')}$"
        words += f", with $\\zeta = {shown(-root.real / abs(root))}$" if root.real else ", undamped"
    return f"${pole_latex(root)}$", words


def _text(roots: Sequence[complex]) -> str:
    def one(root: complex) -> str:
        if not root.imag:
            return typed(root.real)
        imaginary = f"{typed(abs(root.imag))}*i"
        if not root.real:
            return "-" * (root.imag < 0) + imaginary
        return f"{typed(root.real)} {'-' if root.imag < 0 else '+'} {imaginary}"

    return "; ".join(map(one, roots))


def _are_near(wrong: Sequence[complex], right: Sequence[complex]) -> bool:
    near = (any(abs(each - root) <= NEAR * abs(root) for each in wrong) for root in right)
    return len(wrong) == len(right) and all(near)
