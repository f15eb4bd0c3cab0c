"""`damping`: the natural frequency and the damping ratio of a second-order system."""

from collections.abc import Iterator, Sequence
from math import sqrt, tau

from sympy import Expr

from dashpot.documents.tree import Equations
from dashpot.dynamics.analysis import poles
from dashpot.dynamics.numeric.modes import standard_form
from dashpot.dynamics.transfer import operator, second_order
from dashpot.errors import InputError
from dashpot.grader.follow_through.follows import Measure, measured
from dashpot.notation.printers.latex import to_latex
from dashpot.problems.asks.framework import readings
from dashpot.problems.asks.framework.ask import Ask, typing_guide
from dashpot.problems.asks.framework.readings import Reading, WrongNumbers
from dashpot.problems.asks.framework.subject import Step
from dashpot.problems.asks.framework.vocabulary import Lesson
from dashpot.problems.sampling.values import Values
from dashpot.problems.variant import Blocks, Part, named_entry
from dashpot.problems.writing.numbers import shown, shown_pole


class Damping(Ask):
    shows_equations = True
    find = "the natural frequency and the damping ratio"
    lesson = Lesson(
        topic="second-order systems",
        approach="Compare the characteristic equation with the standard second-order form.",
        relation=r"s^2 + 2\zeta\omega_n s + \omega_n^2 = 0",
        why="Two numbers fix the free motion of any second-order system: how fast it is, and "
        "how quickly it dies away.",
        pitfall=r"The factor of $s$ is $2\zeta\omega_n$, not $\zeta\omega_n$: do not lose the 2.",
    )

    def derive(self) -> None:
        try:
            self.coefficients = second_order(self.model)
        except InputError as error:
            raise self.refuse(error.cause, error.cure) from None
        if len(self.coordinates) == 1:  # as in the equation, fractions and all
            self.coefficients = (*operator(self.model, self.equations.rows[0], *self.coordinates),)
        if self.subject.typical:
            self._solved(self.coefficients, self.subject.typical)

    def _solved(self, coefficients: Sequence[Expr], values: Values) -> tuple[float, float]:
        a_2, a_1, a_0 = (self.write.value(each, values) for each in coefficients)
        if a_0 / a_2 <= 0:
            raise self.refuse(f"the {self.words.rest} is unstable", 'Ask for "poles" instead.')
        return standard_form(a_2, a_1, a_0)

    def _readings(self, coefficients: Sequence[Expr], values: Values) -> list[Reading]:
        frequency, ratio = self._solved(coefficients, values)
        return [
            Reading("omega_n", "\\omega_n", frequency, Measure("frequency", "rad/s")),
            Reading("zeta", "\\zeta", ratio, Measure("damping_ratio"), 0.0 if ratio else 0.001),
        ]

    def pose(self, values: Values) -> Part:
        view, found = self.view, self._readings(self.coefficients, values)
        measures = readings.measures(found)
        follows = measured(self.sources, view.text, measures, view.constants(values))
        mistakes = [*self._formula_mistakes(values), *self._other_mistakes(values)]
        key = readings.readings_key(self, found, mistakes, follows)
        prompt = "Find the undamped natural frequency $\\omega_n$ and the damping ratio $\\zeta$."
        entry = named_entry(measures, typing_guide("Like", "omega_n = 4.5 rad/s; zeta = 0.25"))
        return self.new_part(prompt, key, readings.reading_lines([found]), entry, 2)

    def unfair(self, values: Values) -> list[str]:
        try:
            right = self._readings(self.coefficients, values)
        except InputError as error:
            return [error.cause]
        passing = (each.id for each in self._formula_mistakes(values) if each.passes(right))
        return [f"the mistake {id} would pass for the natural frequency" for id in passing]

    def _formula_mistakes(self, values: Values) -> Iterator[WrongNumbers]:
        frequency, ratio = self._solved(self.coefficients, values)
        hint = "Compare your equation with the standard form."
        inverted = f"This is 1/omega_n: {self.words.stiffness} goes above {self.words.storage}."
        for id, wrong, say in (
            ("squared", frequency**2, "This is the square of omega_n."),
            ("inverted", 1 / frequency, inverted),
            ("hertz", frequency / tau, "This number is in Hz, not in rad/s."),
        ):
            yield WrongNumbers(id, say, hint, {"omega_n": wrong})
        if ratio:
            say = "The 2 is missing: the factor of s in the standard form is 2 zeta omega_n."
            yield WrongNumbers("no-two", say, hint, {"zeta": 2 * ratio})

    def _other_mistakes(self, values: Values) -> Iterator[WrongNumbers]:
        """Further mistakes, which are no reason to redraw if they lie too near the key."""
        frequency, ratio = self._solved(self.coefficients, values)
        if abs(ratio) < 1:
            say = "This is the damped frequency. The undamped one does not depend on the damping."
            wrong = {"omega_n": frequency * sqrt(1 - ratio**2)}
            yield WrongNumbers("damped", say, "Check which frequency is asked for.", wrong)
        yield from readings.of_wrong_models(self, lambda m: self._readings(second_order(m), values))

    def steps(self, values: Values, answer: Blocks) -> Iterator[Step]:
        yield from self.recalled
        line = f"{to_latex(self.write.polynomial(self.coefficients))} = 0"
        prose = f"With no input, a {self.words.motion} $e^{{st}}$ needs"
        yield "Characteristic equation", prose, [Equations((line,))]
        lines = tuple(
            self.write.working(f"a_{power}", each, values, "", formula=True)
            for power, each in zip((2, 1, 0), self.coefficients, strict=True)
        )
        yield "Its coefficients", "In SI units,", [Equations(lines)]
        a_2, a_1, a_0 = (shown(self.write.value(each, values)) for each in self.coefficients)
        frequency, ratio = self._solved(self.coefficients, values)
        lines = (
            f"\\omega_n &= \\sqrt{{\\frac{{a_0}}{{a_2}}}} = \\sqrt{{\\frac{{{a_0}}}{{{a_2}}}}}"
            f" = {shown(frequency, 'rad/s')}",
            f"\\zeta &= \\frac{{a_1}}{{2\\sqrt{{a_0 a_2}}}} = \\frac{{{a_1}}}"
            f"{{2\\sqrt{{{a_0} \\cdot {a_2}}}}} = {shown(ratio)}",
        )
        prose = "Divide by $a_2$, and compare with $s^2 + 2\\zeta\\omega_n s + \\omega_n^2 = 0$."
        yield "Standard form", prose, [Equations(lines)]
        yield "Result", _regime(frequency, ratio), answer

    def check(self, values: Values) -> str:
        first, second = poles(self.model, values)
        roots = shown_pole(first) + ("" if first.imag else f"$ and ${shown(second.real)}")
        frequency, ratio = standard_form(1, -(first + second).real, abs(first * second))
        return (
            f"The eigenvalues of the state matrix are ${roots}$. The root of their product, "
            f"${shown(frequency, 'rad/s')}$, is $\\omega_n$; and minus their sum over "
            f"$2\\omega_n$, ${shown(ratio)}$, is $\\zeta$."
        )


def _regime(frequency: float, ratio: float) -> str:
    if not ratio:
        return "Nothing dissipates energy, so a free oscillation never dies away."
    if ratio < 0.9995:
        damped = "\\omega_n\\sqrt{1 - \\zeta^2} = " + shown(frequency * sqrt(1 - ratio**2), "rad/s")
        return f"The system is underdamped: it rings at ${damped}$."
    regime = "critically damped" if ratio < 1.0005 else "overdamped"
    return f"The system is {regime}: it returns to rest without oscillating."
