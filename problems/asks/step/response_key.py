"""The worked key of `step_response`: by formulas where they are exact, and else by the curve."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import inf, sqrt

from dashpot.documents.tree import Equations, Figure
from dashpot.drawing.plots import Mark, Rule
from dashpot.drawing.plots.pole_zero import WIDEST_MAP, pole_zero_map
from dashpot.dynamics.numeric.laplace_formulas import time_formula
from dashpot.dynamics.numeric.modes import standard_form
from dashpot.dynamics.numeric.rational import RationalFunction, S
from dashpot.dynamics.numeric.step import BAND, StepResponse
from dashpot.dynamics.numeric.step_values import estimates, is_standard, slowest
from dashpot.problems.asks.framework.subject import Step
from dashpot.problems.asks.step.stepped import Stepped
from dashpot.problems.asks.timed.plots import round_up
from dashpot.problems.asks.transforms import writing
from dashpot.problems.variant import Blocks
from dashpot.problems.writing.numbers import listed_roots, shown
from dashpot.problems.writing.words import plural

SYMBOLS = {
    "overshoot": "M_p",
    "peak_time": "t_p",
    "rise_time": "t_r",
    "settling_time": "t_s",
}


def symbol_of(name: str, ask: Stepped) -> str:
    return {"time_constant": ask.tau, "final": f"{ask.y}_\\infty", **SYMBOLS}[name]


@dataclass(frozen=True)
class ResponseKey:
    ask: Stepped
    step: StepResponse
    size: float
    names: Sequence[str]

    def steps(self, answer: Blocks) -> Iterator[Step]:
        transfer = self.step.transfer
        if self.ask.is_lag:
            yield from self._first_order()
        elif "final" in self.names:
            yield self._final()
        if list(self.names) != ["final"] and not self.ask.is_lag:
            if not is_standard(transfer):
                yield from self._general()
            else:
                yield from self._first_order() if transfer.order == 1 else self._second_order()
        if transfer.order:
            yield "The response", "The exact response shows these values.", [self._figure()]
        yield "Result", "Together,", answer

    @property
    def _step_size(self) -> str:
        return self.ask.letter("A", "U", "U_0")

    def _final(self) -> Step:
        transfer, final = self.step.transfer, self.size * self.step.final
        gain = f"\\frac{{{shown(transfer.top[-1])}}}{{{shown(transfer.bottom[-1])}}}"
        size = shown(self.size) if self.size > 0 else f"({shown(self.size)})"
        line = f"{self.ask.y}_\\infty = G(0)\\,{self._step_size} = {gain} \\cdot {size} = "
        line += shown(final, self.ask.effect_unit)
        prose = "The system is stable, so the final value theorem holds. "
        prose += f"For a step of size ${self._step_size}$,"
        return "Final value", prose, [Equations((line,))]

    def _asked(self, lines: dict[str, str]) -> list[Equations]:
        asked = tuple(
            f"{symbol_of(name, self.ask)} &= {lines[name]}" for name in lines if name in self.names
        )
        return [Equations(asked)] if asked else []

    def _first_order(self) -> Iterator[Step]:
        step, time = self.step, self.ask.time
        tau, lag, y = step.time_constant, self.ask.tau, self.ask.y
        form = f"G(s) &= \\frac{{G(0)}}{{{lag} s + 1}} = \\frac{{{shown(step.final)}}}"
        lines = (f"{form}{{{shown(tau)}\\,s + 1}}", f"{lag} &= {time(tau)}")
        prose, formulas = "Make the constant term of the denominator 1.", {}
        if self.ask.is_lag:
            prose, lines = "With the numbers put in,", (f"G_0 &= {shown(step.final)}", lines[1])
            product = f"{shown(step.final)} \\cdot ({shown(self.size)})"
            formulas["final"] = f"G_0 {self.ask.u} = {product} = " + shown(
                self.size * step.final, self.ask.effect_unit
            )
        yield "Standard form", prose, [Equations(lines)]
        formulas |= {
            "overshoot": "0",
            "rise_time": f"{lag}\\ln 10 - {lag}\\ln\\frac{{10}}{{9}} = 2.197\\,{lag} = "
            f"{time(step.rise_time)}",
            "settling_time": f"{lag}\\ln 50 = 3.912\\,{lag} = {time(step.settling_time)}",
        }
        prose = f"The response is ${y}_\\infty(1 - e^{{-t/{lag}}})$, which never passes its final "
        prose += f"value. A fraction $p$ of the way is left at $t = {lag}\\ln(1/p)$."
        if "settling_time" in self.names:
            prose += f" The usual estimate $t_s \\approx 4{lag} = {time(4 * tau)}$ is right too."
        if shows := self._asked(formulas):
            yield "The exponential", prose, shows

    def _second_order(self) -> Iterator[Step]:
        step, time, pole = self.step, self.ask.time, slowest(self.step.transfer)
        _, a_1, a_0 = step.transfer.bottom
        frequency, ratio = standard_form(1, a_1, a_0)
        lines = [
            f"\\omega_n &= \\sqrt{{{shown(a_0)}}} = {shown(frequency, 'rad/s')}",
            f"\\zeta &= \\frac{{{shown(a_1)}}}{{2 \\cdot {shown(frequency)}}} = {shown(ratio)}",
        ]
        if pole.imag:
            lines.append(
                f"\\omega_d &= \\omega_n\\sqrt{{1 - \\zeta^2}} = {shown(pole.imag, 'rad/s')}"
            )
        prose = "Compare the denominator with $s^2 + 2\\zeta\\omega_n s + \\omega_n^2$."
        yield "Standard form", prose, [Equations(tuple(lines))]
        if not pole.imag or step.peak[0] == inf:
            yield from self._general()
            return
        exponent = f"-\\pi \\cdot {shown(ratio)}/{shown(sqrt(1 - ratio**2))}"
        formulas = {
            "time_constant": f"\\frac{{1}}{{\\zeta\\omega_n}} = {time(step.time_constant)}",
            "peak_time": f"\\frac{{\\pi}}{{\\omega_d}} = \\frac{{\\pi}}{{{shown(pole.imag)}}} = "
            + time(step.peak_time),
            "overshoot": f"e^{{-\\pi\\zeta/\\sqrt{{1 - \\zeta^2}}}} = e^{{{exponent}}} = "
            + shown(step.overshoot, "%"),
        }
        prose = (
            "As $\\zeta < 1$, the response rings at $\\omega_d$ inside an envelope that decays as "
        )
        prose += "$e^{-\\zeta\\omega_n t}$. Its slope is first zero after half a period."
        if shows := self._asked(formulas):
            yield "The ringing", prose, shows
        if "rise_time" in self.names:
            yield self._formula()
        yield from self._crossings("\\frac{4}{\\zeta\\omega_n}")

    def _general(self) -> Iterator[Step]:
        step, transfer, time = self.step, self.step.transfer, self.ask.time
        pole = slowest(transfer)
        prose = (
            f"The {plural(transfer.poles, 'pole is', 'poles are')} {listed_roots(transfer.poles)}"
        )
        if transfer.zeros:
            zeros = plural(transfer.zeros, "zero is", "zeros are")
            prose += f", and the {zeros} {listed_roots(transfer.zeros)}"
        prose += f". The slowest term decays at a rate of ${shown(-pole.real)}$ per second, so"
        line = f"{self.ask.tau} = \\frac{{1}}{{{shown(-pole.real)}}} = {time(step.time_constant)}"
        sizes = [abs(root) for root in (*transfer.poles, *transfer.zeros) if root]
        is_telling = not is_standard(transfer) and max(sizes) < WIDEST_MAP * min(sizes)
        figure = [Figure((pole_zero_map(transfer.poles, transfer.zeros),))] if is_telling else []
        yield "Poles", prose, [Equations((line,)), *figure]
        if {*self.names} - {"final", "time_constant"}:
            yield self._formula()
        if {"overshoot", "peak_time"}.intersection(self.names):
            yield self._peak()
        yield from self._crossings(f"4{self.ask.tau}")

    def _formula(self) -> Step:
        transform = self.step.transfer * RationalFunction.of([self.size]) / S
        formula = time_formula({0.0: transform})
        prose = f"Expand $G(s)\\,{self._step_size}/s$ in partial fractions, and invert each"
        prose += ". In SI units," if self.ask.effect_unit else ":"
        return "The exact response", prose, [Equations(writing.lines(f"{self.ask.y}(t)", formula))]

    def _peak(self) -> Step:
        step, time, unit = self.step, self.ask.time, self.ask.effect_unit
        if step.peak[0] == inf:
            return "Overshoot", "The response never passes its final value, so $M_p = 0$.", []
        prose, pole = "", slowest(step.transfer)
        if pole.imag:
            guess = estimates(pole)
            prose = (
                "The second-order formulas hold only for two poles and no zero. For the slowest "
                f"pair alone they would give ${shown(guess['overshoot'], '%')}$ at "
                f"${time(guess['peak_time'])}$. "
            )
        peak, final = self.size * step.peak[1], self.size * step.final
        where = "where its slope is zero" if step.peak[0] else "just after the step"
        prose += f"The exact response peaks {where}, at ${shown(peak, unit)}$."
        lines = {"peak_time": time(step.peak[0])}
        if final:
            ratio = f"\\frac{{{shown(peak)}}}{{{shown(final)}}} - 1"
            lines["overshoot"] = f"{ratio} = {shown(step.overshoot, '%')}"
        return "The peak", prose, self._asked(lines)

    def _crossings(self, estimate: str) -> Iterator[Step]:
        step, time = self.step, self.ask.time
        if "rise_time" in self.names:
            early, late = (time(step.time_to(each)) for each in (0.1, 0.9))
            prose = (
                "Solve numerically for the times at which the exact response first reaches 10\\% "
            )
            line = f"t_r = {late} - {early} = {time(step.rise_time)}"
            yield "Rise time", f"{prose}and 90\\% of its final value.", [Equations((line,))]
        if "settling_time" in self.names:
            prose = (
                f"The exact response stays in the 2\\% band from ${time(step.settling_time)}$ on. "
            )
            prose += "The usual estimate, which uses $e^{-4} \\approx 0.02$, is right too:"
            line = f"t_s \\approx {estimate} = {time(4 * step.time_constant)}"
            yield "Settling time", prose, [Equations((line,))]

    def _figure(self) -> Figure:
        step, size, names = self.step, self.size, self.names
        times = {"$t_p$": step.peak[0]} if {"overshoot", "peak_time"}.intersection(names) else {}
        if "time_constant" in names and step.transfer.order == 1:
            times[f"${self.ask.tau}$"] = step.time_constant
        if "rise_time" in names:
            times |= {"10%": step.time_to(0.1), "90%": step.time_to(0.9)}
        levels = [Rule(size * step.final, f"${self.ask.y}_\\infty$")]
        if "settling_time" in names:
            times["$t_s$"], width = step.settling_time, BAND * (step.final or step.peak[1])
            levels = [Rule(size * (step.final + way * width)) for way in (-1, 1)]
        marks = [Mark(at, size * step.at(at), text) for text, at in times.items() if at < inf]
        end = round_up(max([5 * step.time_constant, *(1.2 * mark.x for mark in marks)]))
        return Figure((self.ask.step_plot(step, size, end, marks, levels),))
