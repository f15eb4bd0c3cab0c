"""`poles`: the roots of the characteristic equation, in numbers."""

from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np
from sympy import Expr

from dashpot.documents.tree import Equations, Table
from dashpot.dynamics.algebra import Form
from dashpot.dynamics.analysis import poles
from dashpot.dynamics.transfer import characteristic, operator
from dashpot.grader.follow_through.follows import Measure, measured
from dashpot.grader.key import Mistake
from dashpot.notation.latex import to_latex
from dashpot.problems.asks.framework.ask import NEAR, Ask, typing_guide
from dashpot.problems.asks.framework.mistakes import plausible, solved
from dashpot.problems.asks.framework.subject import Step
from dashpot.problems.asks.framework.vocabulary import Lesson
from dashpot.problems.sampling.values import Values
from dashpot.problems.variant import Blocks, Entry, Part
from dashpot.problems.writing.equations import matrix_latex
from dashpot.problems.writing.numbers import cleaned, shown, shown_pole, shown_polynomial, typed

MOST_IN_SYMBOLS = 3  # coordinates, for which the key writes out the determinant
LEAST_APART = 0.1  # of their size: nearer than this, two poles move a long way with any rounding
DETERMINANT = r"\det(Ms^2 + Cs + K) = 0"


class Poles(Ask):
    find = "the poles"
    lesson = Lesson(
        topic="poles and free motion",
        approach="Try motions $e^{st}$ with no input: they exist only where a determinant "
        "vanishes.",
        relation=DETERMINANT,
        why="Every free motion is a sum of terms $e^{st}$, one for each pole: its real part is a "
        "rate of decay, and its imaginary part a frequency.",
        pitfall="The poles are the roots themselves: the factor $s + a$ gives the pole $-a$.",
    )

    def derive(self) -> None:
        if not self.view.states:
            raise self.refuse(f"the system has no free {self.words.motion}", self.words.add_store)

    def _poles(self, values: Values) -> tuple[complex, ...]:
        return poles(self.model, values, minimal=False)

    def pose(self, values: Values) -> Part:
        view, roots = self.view, self._poles(values)
        follows = measured(self.sources, view.text, {"": Measure("poles")}, view.constants(values))
        key = view.key("set", _text(roots), {"unit": "1/s"}, self._mistakes(values), follows)
        upper = [shown_pole(root) for root in roots if root.imag >= 0]
        lines = (",\\quad ".join(upper[index : index + 3]) for index in range(0, len(upper), 3))
        prompt = "Find the poles of the system, in $\\mathrm{s}^{-1}$: all the roots of its "
        prompt += "characteristic equation, with any that are zero or repeated."
        entry = Entry(typing_guide("All of them, like", "-1.25 + 3.5i; -1.25 - 3.5i; -7"), lines=2)
        return self.new_part(prompt, key, (f"s &= {line}" for line in lines), entry, 2)

    def unfair(self, values: Values) -> Iterator[str]:
        roots = [root for root in self._poles(values) if root]
        for index, root in enumerate(roots):
            if any(abs(root - other) < LEAST_APART * abs(root) for other in roots[:index]):
                yield "two poles nearly coincide"

    def _mistakes(self, values: Values) -> Iterator[Mistake]:
        roots = self._poles(values)
        if not _are_near(mirrored := [-root for root in roots], roots):
            say = "The signs are reversed: the factor s + a gives the pole -a."
            hint = "Would these motions grow or die away?"
            yield Mistake("pole-sign", _text(mirrored), say, hint)
        for each, wrong in solved(plausible(self), lambda model: poles(model, values, False)):
            if wrong and not _are_near(wrong, roots):
                yield Mistake(each.id, _text(wrong), each.say, each.hint)

    @cached_property
    def _symbolic(self) -> tuple[Expr, ...]:
        few = len(self.coordinates) <= MOST_IN_SYMBOLS
        return characteristic(self.model, minimal=False) if few else ()

    def _coefficients(self, values: Values) -> list[float]:
        if found := [self.write.value(each, values) for each in self._symbolic]:
            return [each / found[0] for each in found]
        return cleaned(np.poly(self._poles(values)).real.tolist())

    def _operators(self, row: Form) -> list[str]:
        polynomials = (operator(self.model, row, name) for name in self.coordinates)
        return [to_latex(self.write.polynomial(each)) for each in polynomials]

    def steps(self, values: Values, answer: Blocks) -> Iterator[Step]:
        yield from self.recalled
        line, motion = DETERMINANT, self.words.motion
        if self._symbolic:
            entries = [self._operators(row) for row in self.equations.rows]
            line = f"\\det {matrix_latex(entries)} = 0" if entries[1:] else f"{entries[0][0]} = 0"
        prose = f"With no input, try a {motion} proportional to $e^{{st}}$. It can differ from zero"
        yield "Characteristic equation", f"{prose} only if", [Equations((line,))]
        line = f"{shown_polynomial(self._coefficients(values))} = 0"
        prose = "In SI units, and divided by its first coefficient, this is"
        yield "In numbers", prose, [Equations((line,))]
        yield "Roots", "Its roots, per second, are", answer
        rows = tuple(_meaning(root) for root in self._poles(values) if root.imag >= 0)
        table = Table(("Pole", f"Free {motion}"), rows, align="ll")
        yield "What they mean", f"Each real pole, and each pair, is one free {motion}.", [table]

    def check(self, values: Values) -> str:
        roots, coefficients = self._poles(values), self._coefficients(values)
        product, last = float(abs(np.prod(roots))), abs(coefficients[-1])
        # Without symbols the polynomial was made from the poles, and so proves nothing.
        if not self._symbolic or not (last or coefficients[1]):
            return ""
        return (
            f"The poles add up to ${shown(sum(root.real for root in roots))}$, and their sizes "
            f"multiply to ${shown(product)}$. So they must: the polynomial's second coefficient "
            f"is ${shown(coefficients[1])}$, and its last is ${shown(last)}$."
        )


def _meaning(root: complex) -> tuple[str, str]:
    if not root:
        words = "a drift that nothing restores"
    elif not root.imag:
        way = "decay" if root.real < 0 else "growth"
        words = f"{way} with the time constant ${shown(1 / abs(root.real), 's')}$"
    else:
        words = f"oscillation at ${shown(root.imag, 'rad/s')}$"
        words += f", with $\\zeta = {shown(-root.real / abs(root))}$" if root.real else ", undamped"
    return f"${shown_pole(root)}$", words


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
