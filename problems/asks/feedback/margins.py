"""`margins`: the gain margin and the phase margin of a loop."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from math import inf, isfinite, pi

from pydantic import Field, PositiveFloat

from dashpot.documents.tree import Equations, Figure
from dashpot.drawing.plots.bode import bode_plot
from dashpot.dynamics.numeric.feedback import UNITY, Feedback
from dashpot.dynamics.numeric.margins import Crossover, crossover_polynomials, margins
from dashpot.dynamics.numeric.rational import Polynomial, RationalFunction, coefficients
from dashpot.dynamics.symbols import canonical
from dashpot.grader.follow_through.analyses.margins import defensible_margins
from dashpot.grader.follow_through.follows import either
from dashpot.problems.asks.feedback.loop import LoopAsk
from dashpot.problems.asks.framework import readings
from dashpot.problems.asks.framework.ask import typing_guide
from dashpot.problems.asks.framework.channel import StartOptions
from dashpot.problems.asks.framework.readings import Reading, WrongNumbers
from dashpot.problems.asks.framework.subject import Step
from dashpot.problems.asks.framework.vocabulary import Lesson
from dashpot.problems.sampling.values import Values, per_draw
from dashpot.problems.variant import Blocks, Part, named_entry
from dashpot.problems.writing.numbers import shown, shown_polynomial, shown_ratio
from dashpot.problems.writing.words import listed, name_latex

_OMEGA, _INFINITY = "\\omega", "\\infty"


class MarginsOptions(StartOptions):
    gains: dict[str, PositiveFloat | str] = Field(
        {}, description="For each gain that has no value: a number, or a name under [given]."
    )


class Margins(LoopAsk):
    Options = MarginsOptions
    find = "the gain margin and the phase margin"
    lesson = Lesson(
        topic="stability margins",
        approach="Find where the loop's phase is $-180^\\circ$, and where its gain is 1.",
        relation=r"\mathrm{GM} = \frac{1}{|L(j\omega_p)|}, \qquad "
        r"\mathrm{PM} = 180^\circ + \angle L(j\omega_g)",
        why="The closed loop has a pole on the imaginary axis just when $L(j\\omega) = -1$.",
        pitfall="Margins are read from the open loop, with the controller and the sensor in it.",
    )

    def derive(self) -> None:
        super().derive()
        self.gains: dict[str, float | str] = dict.fromkeys(self.loop.free, 1.0)
        for name, value in self.options.gains.items():
            if canonical(name) not in self.loop.names:
                cure = f"Use {listed(self.loop.names, 'or') or 'none'}."
                raise self.refuse(f"the loop has no gain {name!r}", cure, "gains")
            if isinstance(value, str) and canonical(value) not in self.view.names.symbols:
                cure = "Write a number in SI units without quotes, or a name under [given]."
                raise self.refuse(f"there is no value named {value!r}", cure, "gains")
            self.gains[canonical(name)] = canonical(value) if isinstance(value, str) else value
        self._right = per_draw(lambda values: _readings(self._feedback(values).open))

    def needed_values(self) -> Iterable[str]:
        return [*self.valued, *(each for each in self.gains.values() if isinstance(each, str))]

    def _gains(self, values: Values) -> dict[str, float]:
        return {name: values[x] if isinstance(x, str) else x for name, x in self.gains.items()}

    def _feedback(self, values: Values, plant: RationalFunction | None = None) -> Feedback:
        return self.feedback(values, self._gains(values), plant)

    def pose(self, values: Values) -> Part:
        found, stored = self._right(values), self.stored_loop(values)
        stored["values"] |= self._gains(values)
        wrong_models = readings.of_wrong_models(
            self, lambda m: _readings(self._feedback(values, self.transfer_of(m, values)).open)
        )
        mistakes = [*self._slips(values), *self._other_loops(values), *wrong_models]
        wrong = (each for each in mistakes if not each.is_defensible(found, 0.0))
        rule = self.follows_by("margins", values, stored)
        closed = {"analysis": "margins_of_closed_loop", "values": rule["values"] | stored["values"]}
        later = self.from_closed_loop(rule | closed, values, self.gains)
        key = readings.readings_key(self, found, wrong, either(rule, *later))
        at = listed(f"${name_latex(n)} = {shown(x)}$" for n, x in self._gains(values).items())
        prompt = (
            f"{f'With {at}, find' if at else 'Find'} the gain margin and the phase margin of the "
            "loop, with their signs. A margin is infinite if it has no crossover. If it has "
            "several, give the margin that is nearest to 0 dB or to $0^\\circ$."
        )
        how = "In dB or as a ratio, and in degrees; inf if infinite."
        guide = typing_guide(f"{how} Like", "gain_margin = 7.5 dB; phase_margin = 25 deg")
        entry = named_entry(readings.measures(found), guide, in_boxes=how)
        return self.new_part(prompt, key, readings.reading_lines([found]), entry, 3, room=5)

    def unfair(self, values: Values) -> Iterator[str]:
        found = self._right(values)
        gain, phase = (each.value for each in found)
        if gain == phase == inf:
            yield "both margins are infinite"
        if any(each.also for each in found):
            yield "books would differ on which crossover gives a margin"
        if found[0].is_near(1.0) or found[1].is_near(0.0):
            yield "the loop is on the very edge of stability"

    def _slips(self, values: Values) -> Iterator[WrongNumbers]:
        found = margins(self._feedback(values).open)
        gain, phase, hint = found.gain, found.phase, "Check the definitions of the margins."
        if isfinite(gain):
            say = "This is the loop's gain at the phase crossover. The margin is its reciprocal."
            yield WrongNumbers("loop-gain", say, hint, {"gain_margin": 1 / gain})
            say = "A ratio of amplitudes in decibels is 20 log, not 10 log."
            yield WrongNumbers("ten-log", say, "Check the decibels.", {"gain_margin": gain**0.5})
        if isfinite(phase):
            say = "This is the loop's phase at the gain crossover. The margin is 180 degrees more."
            yield WrongNumbers("loop-phase", say, hint, {"phase_margin": phase - pi})
            say = "The sign is reversed: the margin is positive if the lag is under 180 degrees."
            yield WrongNumbers("margin-sign", say, hint, {"phase_margin": -phase})
            say = "This is the loop's lag at the gain crossover. The margin is 180 degrees less it."
            yield WrongNumbers("loop-lag", say, hint, {"phase_margin": pi - phase})

    def _other_loops(self, values: Values) -> Iterator[WrongNumbers]:
        feedback, hint = self._feedback(values), "Check which transfer function has the margins."
        loops = {
            "no-controller": (replace(feedback, controller=UNITY).open, "leave out the controller"),
            "no-sensor": (replace(feedback, sensor=UNITY).open, "leave out the sensor"),
        }
        if UNITY + feedback.open:
            loops["of-closed-loop"] = (feedback.closed, "are read from the closed loop")
        for id, (loop, fault) in loops.items():
            say = f"These margins {fault}. They belong to the product of all blocks in the loop."
            wrong = readings.values_of(_readings(loop))
            if any(each != inf for each in wrong.values()):  # or a guess would earn credit
                yield WrongNumbers(id, say, hint, wrong)

    def steps(self, values: Values, answer: Blocks) -> Iterator[Step]:
        feedback = self._feedback(values)
        loop, name = feedback.open, self.letters.open
        found, (is_one, is_real) = margins(loop), crossover_polynomials(loop)
        if not self.has_plant:
            yield from self.plant_steps(values)
        line = f"{name}(s) = {self.open_product} = {shown_ratio(loop)}"
        yield "The open loop", "With the data, the gain around the loop is", [Equations((line,))]

        prose = (
            f"The phase is $-180^\\circ$ where ${name}(j\\omega)$ is real and negative. Multiply "
            "it above and below by the conjugate of its denominator. "
        )
        lines = [self._gain_line(each) for each in found.phase_crossovers]
        prose += _where(is_real, "Its imaginary part is zero", bool(lines))
        yield "Phase crossover", prose, [Equations(tuple(lines))] * bool(lines)
        prose = f"The gain is 1 where the numerator and the denominator of ${name}(j\\omega)$ have "
        lines = [self._phase_line(each) for each in found.gain_crossovers]
        prose += "the same size. " + _where(is_one, "Their squares are equal", bool(lines))
        yield "Gain crossover", prose, [Equations(tuple(lines))] * bool(lines)

        at_phase, at_gain = (
            next((each.frequency for each in crossovers[:1] if isfinite(each.frequency)), None)
            for crossovers in (found.phase_crossovers, found.gain_crossovers)
        )
        plot = bode_plot(loop, phase_crossover=at_phase, gain_crossover=at_gain)
        figure = Figure((plot,), f"The Bode plot of ${name}(s)$.")
        yield "Result", _meaning(feedback, found.gain, found.phase), [*answer, figure]

    def _gain_line(self, crossover: Crossover) -> str:
        at, margin = crossover
        return (
            f"\\omega_p &= {shown(at, 'rad/s') if isfinite(at) else _INFINITY}: \\quad "
            f"{self.letters.open} = {shown(-1 / margin)}, \\quad \\mathrm{{GM}} = "
            f"\\frac{{1}}{{{shown(1 / margin)}}} = {shown(margin)} = {shown(margin, 'dB')}"
        )

    def _phase_line(self, crossover: Crossover) -> str:
        at, margin = crossover
        name = self.letters.open
        return (
            f"\\omega_g &= {shown(at, 'rad/s')}: \\quad \\angle {name} = "
            f"{shown(margin - pi, 'deg')}, \\quad \\mathrm{{PM}} = 180^\\circ + \\angle {name} = "
            f"{shown(margin, 'deg')}"
        )

    def check(self, values: Values) -> str:
        feedback = self._feedback(values)
        crossovers = margins(feedback.open).phase_crossovers
        if not crossovers or not 0 < crossovers[0].frequency < inf:
            return ""
        at, margin = crossovers[0]
        raised = replace(feedback, controller=feedback.controller * RationalFunction.of([margin]))
        pole = min(raised.poles, key=lambda each: abs(each - 1j * at))
        return (
            f"With the loop's gain multiplied by ${shown(margin)}$, the characteristic equation "
            f"has the roots $\\pm {shown(pole.imag)}\\,j$: it rings at the phase crossover."
        )


def _readings(loop: RationalFunction) -> list[Reading]:
    (gain, *gains), (phase, *phases) = defensible_margins(loop).values()
    level = readings.gain_reading("gain_margin", "\\mathrm{GM}", gain, margin=True)
    angle = readings.phase_reading("phase_margin", "\\mathrm{PM}", phase, margin=True)
    in_degrees = {**angle.details, "unit": "deg"}  # as the guide above the answer box says
    return [replace(level, also=(*gains,)), replace(angle, also=(*phases,), details=in_degrees)]


def _where(polynomial: Polynomial, condition: str, crosses: bool) -> str:
    """The condition as an equation in the frequency, and what comes of it."""
    if polynomial.degree() < 1:
        words = f"{condition} at {'every' if polynomial.is_zero() else 'no positive'} frequency."
    else:
        monic = coefficients(polynomial / polynomial.leading_coefficient())
        even = [each for one in monic for each in (one, 0.0)][:-1]
        words = f"{condition} where ${shown_polynomial(even, _OMEGA)} = 0$."
    never = " No frequency gives a crossover, so this margin is infinite."
    return words + (" That gives" if crosses else never)


def _meaning(feedback: Feedback, gain: float, phase: float) -> str:
    words = "The open loop is unstable, so the margins' signs alone do not decide stability. "
    words *= any(pole.real > 0 for pole in feedback.open.poles)
    if not feedback.is_stable:
        return f"{words}The closed loop is not stable: not all its poles lie left of the axis."
    limits = []
    if isfinite(gain):
        limits.append(f"its gain {'rises' if gain > 1 else 'falls'} to ${shown(gain)}$ times this")
    if isfinite(phase):
        limits.append(f"it {'lags' if phase > 0 else 'leads'} ${shown(abs(phase), 'deg')}$ more")
    edge = f" It reaches the edge of stability if {listed(limits, 'or if')}." * bool(limits)
    return f"{words}The closed loop is stable.{edge}"
