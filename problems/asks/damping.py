"""`damping`: the natural frequency and the damping ratio of a second-order system."""

from collections.abc import Iterator
from dataclasses import replace
from math import sqrt, tau

from sympy import Expr, Pow, S

from dashpot.documents.tree import Equations, Paragraph
from dashpot.dynamics.vibration import poles, second_order
from dashpot.errors import InputError
from dashpot.grader.follow_through.follows import Measure, measured
from dashpot.notation.latex import to_latex
from dashpot.problems.asks.eom import recalled
from dashpot.problems.asks.framework.ask import Lesson, Question, typing_guide
from dashpot.problems.asks.framework.mistakes import plausible
from dashpot.problems.asks.framework.readings import (
    Reading,
    Slip,
    boxed,
    measures,
    readings_entry,
    readings_key,
)
from dashpot.problems.asks.framework.situation import Values
from dashpot.problems.asks.transfer_function import operator, polynomial_tree
from dashpot.problems.domains.lumped.checks import pole_latex
from dashpot.problems.variant import Blocks, Part
from dashpot.problems.writing.equations import Step, shown, worked


class Damping(Question):
    find = "the natural frequency and the damping ratio"
    lesson = Lesson(
        topic="second-order systems",
        approach="Compare the characteristic equation with the standard second-order form.",
        relation=r"s^2 + 2\zeta\omega_n s + \omega_n^2 = 0",
        why="Two numbers fix the free motion of any second-order system: how fast it is, and "
        "how quickly it dies away.",
        pitfall="The factor of $s$ is $2\\zeta\\omega_n$, not $\\zeta\\omega_n$: do not "
        "lose the 2.",
    )

    def derive(self) -> None:
        try:
            self.coefficients = second_order(self.system)
        except InputError as error:
            raise self.refuse(error.cause, error.cure) from None
        setting = self.setting
        if len(setting.coordinates) == 1:  # as in the equation of motion, fractions and all
            self.coefficients = tuple(
                operator(setting, setting.equations.rows[0], setting.coordinates[0])
            )

    def _solved(self, coefficients: tuple[Expr, ...], values: Values) -> tuple[float, float]:
        inertia, damping, stiffness = (self.setting.value(each, values) for each in coefficients)
        return sqrt(stiffness / inertia), damping / (2 * sqrt(stiffness * inertia))

    def _readings(self, values: Values) -> list[Reading]:
        frequency, ratio = self._solved(self.coefficients, values)
        return [
            Reading("omega_n", "\\omega_n", frequency, Measure("frequency", "rad/s")),
            Reading("zeta", "\\zeta", ratio, Measure("damping_ratio"), 0.0 if ratio else 0.001),
        ]

    def part(self, values: Values) -> Part:
        setting, readings = self.setting, self._readings(values)
        constants = {name: values[name] for name in self.system.parameters if name in values}
        follows = measured(self.sources, setting.model, measures(readings), constants)
        key = readings_key(setting, readings, [*self._slips(values), *self._others(values)])
        answer = (boxed([readings]),)
        prompt = "Find the undamped natural frequency $\\omega_n$ and the damping ratio $\\zeta$."
        how = typing_guide("Like", "omega_n = 4.5 rad/s; zeta = 0.25")
        return Part(
            self.name,
            (Paragraph(prompt),),
            replace(key, follows=follows),
            answer,
            lambda: worked([*recalled(self), *self._steps(values, answer)]),
            weight=2,
            entry=readings_entry(readings, how),
        )

    def unfair(self, values: Values) -> Iterator[str]:
        for slip in self._slips(values):
            if slip.passes(self._readings(values)):
                yield f"the mistake {slip.id} would pass for the natural frequency"

    def _slips(self, values: Values) -> Iterator[Slip]:
        frequency, ratio = self._solved(self.coefficients, values)
        hint = "Compare your equation with the standard form."
        for id, wrong, say in (
            ("squared", frequency**2, "This is the square of omega_n."),
            ("inverted", 1 / frequency, "This is 1/omega_n: stiffness goes above inertia."),
            ("hertz", frequency / tau, "This number is in Hz, not in rad/s."),
        ):
            yield Slip(id, say, hint, {"omega_n": wrong})
        if ratio:
            say = "The 2 is missing: the factor of s in the standard form is 2 zeta omega_n."
            yield Slip("no-two", say, hint, {"zeta": 2 * ratio})

    def _others(self, values: Values) -> Iterator[Slip]:
        """These may lie too near the key to be told from it, with no harm to the question."""
        frequency, ratio = self._solved(self.coefficients, values)
        if ratio < 1:
            say = "This is the damped frequency. The undamped one does not depend on the damping."
            wrong = frequency * sqrt(1 - ratio**2)
            yield Slip("damped", say, "Check which frequency is asked for.", {"omega_n": wrong})
        for broken in plausible(self):
            try:
                frequency, ratio = self._solved(second_order(broken.model), values)
            except (InputError, ArithmeticError, ValueError):
                continue
            yield Slip(broken.id, broken.say, broken.hint, {"omega_n": frequency, "zeta": ratio})

    def _steps(self, values: Values, answer: Blocks) -> Iterator[Step]:
        setting, (inertia, damping, stiffness) = self.setting, self.coefficients
        line = f"{to_latex(polynomial_tree(self.coefficients, self.write))} = 0"
        yield (
            "Characteristic equation",
            "With no input, a motion $e^{st}$ needs",
            [Equations((line,))],
        )
        lines = tuple(
            setting.working(f"a_{power}", each, values, "", formula=True)
            for power, each in zip((2, 1, 0), self.coefficients, strict=True)
        )
        yield "Its coefficients", "In SI units,", [Equations(lines)]
        inertia, damping, stiffness = (
            shown(setting.value(each, values)) for each in self.coefficients
        )
        frequency, ratio = self._solved(self.coefficients, values)
        lines = (
            f"\\omega_n &= \\sqrt{{\\frac{{a_0}}{{a_2}}}} = "
            f"\\sqrt{{\\frac{{{stiffness}}}{{{inertia}}}}}"
            f" = {shown(frequency, 'rad/s')}",
            f"\\zeta &= \\frac{{a_1}}{{2\\sqrt{{a_0 a_2}}}} = \\frac{{{damping}}}"
            f"{{2\\sqrt{{{stiffness} \\cdot {inertia}}}}} = {shown(ratio)}",
        )
        prose = "Divide by $a_2$, and compare with $s^2 + 2\\zeta\\omega_n s + \\omega_n^2 = 0$."
        yield "Standard form", prose, [Equations(lines)]
        yield "Result", _regime(frequency, ratio), answer

    def check(self, values: Values) -> Blocks:
        first, second = poles(self.system, values)
        roots = (
            pole_latex(first) if first.imag else f"{shown(first.real)}$ and ${shown(second.real)}"
        )
        frequency = sqrt(abs(first * second))
        ratio = -(first + second).real / 2 / frequency
        text = (
            f"The eigenvalues of the state matrix are ${roots}$. The root of their product, "
            f"${shown(frequency, 'rad/s')}$, is $\\omega_n$; and minus their sum over "
            f"$2\\omega_n$, ${shown(ratio)}$, is $\\zeta$."
        )
        return (Paragraph(text),)


def root_of(expression: Expr) -> Expr:
    return Pow(expression, S.Half, evaluate=False)


def _regime(frequency: float, ratio: float) -> str:
    if not ratio:
        return "Nothing dissipates energy, so a free oscillation never dies away."
    if ratio < 0.9995:
        ringing = shown(frequency * sqrt(1 - ratio**2), "rad/s")
        return (
            f"The system is underdamped: it rings at $\\omega_n\\sqrt{{1 - \\zeta^2}} = {ringing}$."
        )
    regime = "critically damped" if ratio < 1.0005 else "overdamped"
    return f"The system is {regime}: it returns to rest without oscillating."
