"""What the asks that step one input share: the size of the step, and the plot of the response."""

from collections.abc import Iterator, Sequence
from math import ceil, floor, log10

import numpy as np
from sympy import Symbol

from dashpot.documents.tree import Equations
from dashpot.drawing.plots import Axis, Mark, Panel, Plot, Rule, Series
from dashpot.dynamics.numeric.step import StepResponse
from dashpot.notation.printers.latex import to_latex
from dashpot.problems.asks.framework.channel import ChannelAsk
from dashpot.problems.asks.framework.situation import Waveform
from dashpot.problems.asks.framework.subject import Step
from dashpot.problems.asks.timed.plots import titled
from dashpot.problems.formulas.measures import read_measure
from dashpot.problems.sampling.values import Values
from dashpot.problems.writing.words import maths, name_latex


class Stepped(ChannelAsk):
    def size(self, values: Values) -> float:
        """The amplitude of the input's step, or else its own value, or another amplitude, or 1."""
        waveform = self.situation.inputs.get(self.cause, Waveform())
        given = waveform.amplitude
        amplitude = values.get(given, 0.0) if isinstance(given, str) else given
        own, measure = values.get(self.cause, 0.0), self.situation.measures.get(self.cause)
        if measure and self.cause in values:  # a temperature steps by so many of its own degrees
            own = own if measure.scale.is_proportional else measure.from_si(own) * measure.factor
        is_height = waveform.shape != "impulse" and (waveform.shape != "ramp" or waveform.times)
        amplitude *= bool(is_height)
        return (amplitude * (waveform.shape == "step")) or own or amplitude or 1.0

    @property
    def output(self) -> str:
        """The LaTeX of what is read."""
        name = self.write.latex(self.effect)
        if self.has_zero or self.view.is_linearized:
            return name
        return f"\\Delta {name}" if self.effect.is_Symbol else f"\\Delta({name})"

    def experiment(self, values: Values) -> str:
        """The sentences that say what steps, and what is read."""
        size = read_measure(self.model.unit(self.cause), "").given(self.size(values))
        cause = maths(self.cause)
        if self.has_zero:
            return f"The system is at rest until {cause} steps from zero to ${size}$ at $t = 0$."
        text = f"The system is steady until {cause} steps by ${size}$ at $t = 0$"
        text += f", while {self.others_stay}" if self.other_inputs else ""
        change = f" Let ${self.output}$ be the change in ${self.write.latex(self.effect)}$."
        return f"{text}." + change * (not self.view.is_linearized)

    @property
    def is_lag(self) -> bool:
        """Whether it is of plain first order, with no transform yet. Its key then needs none."""
        shape = len(self.numerator), len(self.denominator)
        has_transform = self.after("transfer_function", "laplace", "poles")
        return shape == (1, 2) and not has_transform

    def lag_steps(self) -> Iterator[Step]:
        """The steps that reach the standard form of its differential equation."""
        if not self.subject.in_numbers or self.view.is_linearized:  # or else it is printed
            yield from self.recalled
        (gain,), (storage, loss) = self.numerator, self.denominator
        y, u = self.y, self.u
        left = to_latex(self.write.members([(storage, Symbol(f"{y}'")), (loss, Symbol(y))]))
        line = f"{left} = {to_latex(self.write.members([(gain, Symbol(u))]))}"
        form = f"{self.tau}\\dot{{{y}}} + {y} = G_0 {u}"
        prose = f"Divide by the factor of ${y}$, to compare with ${form}$."
        if (self.output, self.cause) != (y, u):
            step = f"the step in {maths(self.cause)}"
            prose = f"Write ${y}$ for ${self.output}$, and ${u}$ for {step}. {prose}"
        yield "First order", prose, [Equations((line,))]

    def letter(self, *choices: str) -> str:
        """In LaTeX, the first that means nothing else in the problem. The output may be y."""
        names = self.view.names
        taken = {*names.symbols, *names.varying, *self.situation.measures}
        taken -= {"y"} if self.output == "y" else set()
        return name_latex(next((each for each in choices if each not in taken), choices[-1]))

    @property
    def tau(self) -> str:
        return self.letter("tau", "tau_c", "tau_0", "T_c")

    @property
    def y(self) -> str:
        return self.letter("y", "z", "w", "Y")

    @property
    def u(self) -> str:
        """The size of the step."""
        return "u" if self.cause == "u" else self.letter("u", "U", "u_0")

    def step_plot(
        self,
        step: StepResponse,
        size: float,
        end: float,
        marks: Sequence[Mark] = (),
        levels: Sequence[Rule] = (),
        readable: bool = False,
    ) -> Plot:
        """The marks are in SI. In their texts, {t} and {y} stand for the values on the axes."""
        times = sample_times(step, end)
        curve = size * step.at(times)
        across, up = self.unit_for("s", end / 2), self.unit_for(self.effect_unit, abs(curve).max())

        def scaled(mark: Mark) -> Mark:
            t, y = mark.x / across.factor, mark.y / up.factor
            return Mark(t, y, mark.text.replace("{t}", f"{t:.4g}").replace("{y}", f"{y:.4g}"))

        panel = Panel(
            (Series(np.append(0, times) / across.factor, np.append(0, curve) / up.factor),),
            titled(f"${self.output}$".replace("\\left", "").replace("\\right", ""), up),
            tuple(map(scaled, marks)),
            tuple(Rule(at.y, at.text) for at in (scaled(Mark(0, x.at, x.text)) for x in levels)),
            height=8 if readable else 5,
            y_axis=_ruled(np.hstack([0, curve, *(x.at for x in levels)]) / up.factor, readable),
        )
        axis = Axis((0, float(f"{end / across.factor:.6g}")), fine=readable)
        alt = "The output against time, after the step."
        return Plot((panel,), titled("$t$", across), alt, 15 if readable else 12, axis)


def _ruled(values: np.ndarray, readable: bool) -> Axis:
    """Graph paper that holds the values clear of its ends, except for a start at zero."""
    if not (readable and (span := 1.06 * np.ptp(values))):
        return Axis()
    scale = 10.0 ** floor(log10(span / 12))
    unit = next(each * scale for each in (1, 2, 5, 10) if span <= 12 * each * scale)
    low, high = floor(1.03 * values.min() / unit), ceil(1.03 * values.max() / unit)
    return Axis((low * unit, high * unit), fine=True, unit=unit)


def sample_times(step: StepResponse, end: float) -> np.ndarray:
    """Enough times for a smooth curve, which crowd where a fast pole acts."""
    ringing = max((pole.imag for pole in step.transfer.poles), default=0.0)
    even = np.linspace(0, end, int(np.clip(4 * ringing * end, 300, 3000)))
    return np.union1d(even, np.geomspace(1e-5 * end, 0.02 * end, 30))
