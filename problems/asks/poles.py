"""`poles`: the roots of the characteristic equation, in numbers."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np
from sympy import Expr

from dashpot.documents.tree import Equations, Table
from dashpot.dynamics.algebra import Form
from dashpot.dynamics.analysis import poles
from dashpot.dynamics.roots import exact_factors, exact_poles
from dashpot.dynamics.symbols import order_of
from dashpot.dynamics.transfer import characteristic, operator
from dashpot.grader.follow_through.follows import Measure, measured
from dashpot.grader.key import Mistake
from dashpot.notation.printers.latex import to_latex
from dashpot.problems.asks.framework.ask import NEAR, Ask, typing_guide
from dashpot.problems.asks.framework.mistakes import plausible, solved
from dashpot.problems.asks.framework.subject import Step
from dashpot.problems.asks.framework.vocabulary import Lesson
from dashpot.problems.sampling.values import Values
from dashpot.problems.variant import Blocks, Entry, Part
from dashpot.problems.writing.equations import matrix_latex
from dashpot.problems.writing.numbers import (
    cleaned,
    shown,
    shown_pole,
    shown_polynomial,
    shown_product,
    typed,
)

MOST_IN_SYMBOLS = 3  # coordinates, for which the key writes out the determinant
LEAST_APART = 0.1  # of their size: nearer than this, two poles move a long way with any rounding
DETERMINANT = r"\det(Ms^2 + Cs + K) = 0"
OF_STATES = r"\det(sI - A) = 0"
ANY_SIGN = (
    "Every free response is a sum of terms $e^{st}$, one for each pole: its real part is a rate "
    "of growth or decay, and its imaginary part a frequency."
)


class Poles(Ask):
    find = "the poles"
    shows_equations = True
    lesson: Lesson = Lesson(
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
        if max(map(order_of, self.view.felt)) != 2 or self.subject.in_numbers:
            self.lesson = replace(self.lesson, relation=OF_STATES, why=ANY_SIGN)

    def _poles(self, values: Values) -> tuple[complex, ...]:
        return exact_poles(self.model, values)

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
        if self.subject.in_numbers:  # its coefficients are exact, and so is a repeated pole
            roots = list(dict.fromkeys(roots))
        for index, root in enumerate(roots):
            if any(abs(root - other) < LEAST_APART * abs(root) for other in roots[:index]):
                yield "two poles nearly coincide"

    def _mistakes(self, values: Values) -> Iterator[Mistake]:
        roots = self._poles(values)
        if not _are_near(mirrored := [-root for root in roots], roots):
            say = "The signs are reversed: the factor s + a gives the pole -a."
            hint = "Would these motions grow or die away?"
            yield Mistake("pole-sign", _text(mirrored), say, hint)
        if len(once := list(dict.fromkeys(roots))) < len(roots) and roots.count(0) < 2:
            say = "A repeated pole is listed only once: give it as often as it is a root."
            yield Mistake("pole-once", _text(once), say, "Count the roots against the order.")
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
        line, motion = self.lesson.relation, self.words.motion
        if self._symbolic:
            entries = [self._operators(row) for row in self.equations.rows]
            line = f"\\det {matrix_latex(entries)} = 0" if entries[1:] else f"{entries[0][0]} = 0"
        prose = f"With no input, try a {motion} proportional to $e^{{st}}$. It can differ from zero"
        yield "Characteristic equation", f"{prose} only if", [Equations((line,))]
        if self.model.constants or self.coordinates[1:]:
            line = f"{shown_polynomial(self._coefficients(values))} = 0"
            prose = (
                "In SI units, and divided"
                if self.model.constants
                else "Multiplied out, and divided"
            )
            yield "In numbers", f"{prose} by its first coefficient, this is", [Equations((line,))]
        if self.subject.in_numbers and len(factors := exact_factors(self.model, values)) > 1:
            product = shown_product((shown_polynomial(x), n) for x, n in Counter(factors).items())
            yield "Factors", "It factors as", [Equations((f"{product} = 0",))]
        yield "Roots", "Its roots, per second, are", answer
        upper = [root for root in self._poles(values) if root.imag >= 0]
        rows = tuple(_meaning(root, upper[:n].count(root)) for n, root in enumerate(upper))
        table = Table(("Pole", f"Free {motion}"), rows, align="ll")
        yield "What they mean", f"Each real pole, and each pair, is one free {motion}.", [table]

    def check(self, values: Values) -> str:
        roots, coefficients = self._poles(values), self._coefficients(values)
        product, last = float(abs(np.prod(roots))), abs(coefficients[-1])
        # Without symbols the polynomial was made from the poles, and so proves nothing.
        if not self._symbolic or not (last or coefficients[1]):
            return ""
        if len(roots) == 1:
            constant = shown(coefficients[-1])
            return f"The one pole is minus the polynomial's constant term, which is ${constant}$."
        total = cleaned([sum(root.real for root in roots), *map(abs, roots)])[0]
        return (
            f"The poles add up to ${shown(total)}$, and their sizes "
            f"multiply to ${shown(product)}$. So they must: the polynomial's second coefficient "
            f"is ${shown(coefficients[1])}$, and its last is ${shown(coefficients[-1])}$."
        )


def _meaning(root: complex, repeats: int) -> tuple[str, str]:
    if not root:
        words = "a drift that nothing restores"
    elif not root.imag:
        way = "decay" if root.real < 0 else "growth"
        words = f"{way} with the time constant ${shown(1 / abs(root.real), 's')}$"
    else:
        words = f"{'growing ' * (root.real > 0)}oscillation at ${shown(root.imag, 'rad/s')}$"
        words += f", with $\\zeta = {shown(-root.real / abs(root))}$" if root.real else ", undamped"
    if repeats and root:
        words = f"the same, times $t{f'^{{{repeats}}}' * (repeats > 1)}$"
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
