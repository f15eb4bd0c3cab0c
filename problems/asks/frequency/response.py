"""`frequency_response`: the gain and the phase at one frequency."""

from cmath import phase
from collections.abc import Iterator
from dataclasses import replace
from math import log, radians

from dashpot.documents.tree import Equations, Figure
from dashpot.drawing.plots.bode import bode_plot
from dashpot.dynamics.numeric.frequency import phase_in_degrees
from dashpot.notation.units import Unit, parse_unit
from dashpot.problems.asks.framework import readings
from dashpot.problems.asks.framework.ask import typing_guide
from dashpot.problems.asks.framework.readings import Reading, WrongNumbers
from dashpot.problems.asks.framework.subject import Step
from dashpot.problems.asks.framework.vocabulary import Lesson
from dashpot.problems.asks.frequency.ask import AtFrequency
from dashpot.problems.asks.frequency.working import direct_check, phasor_steps
from dashpot.problems.formulas.measures import read_measure
from dashpot.problems.sampling.values import Values
from dashpot.problems.variant import Blocks, Part, named_entry
from dashpot.problems.writing.numbers import shown


class FrequencyResponse(AtFrequency):
    find = "the gain and phase at one frequency"
    lesson = Lesson(
        topic="frequency response",
        approach=r"Put $s = j\omega$ in the transfer function, and take its magnitude and angle.",
        relation=r"\sin\omega t \;\to\; |G(j\omega)|\sin\big(\omega t + \angle G(j\omega)\big)",
        why="A linear system changes only the size and the timing of a sine, so one complex "
        "number says all that it does at that frequency.",
        pitfall=r"A gain in decibels is $20\log_{10}|G|$, and $\omega$ is in rad/s, not in Hz.",
    )

    @property
    def gain_unit(self) -> str:
        """That of the output over that of the input."""
        powers = dict(parse_unit(self.effect_unit).powers)
        for name, power in parse_unit(self.model.unit(self.cause)).powers:
            powers[name] = powers.get(name, 0) - power
        return Unit(tuple((name, power) for name, power in powers.items() if power)).text

    def _readings(self, values: Values) -> list[Reading]:
        value = self.phasor(values)
        angle = radians(phase_in_degrees(self.transfer(values), self.frequency(values)))
        shift = readings.phase_reading("phase", "\\text{phase}", angle)
        return [
            readings.gain_reading("gain", "\\text{gain}", abs(value), self.gain_unit),
            shift if value else replace(shift, atol=180.0),  # no output has any phase
        ]

    def pose(self, values: Values) -> Part:
        self.require_sense(values)
        found = self._readings(values)
        follows = self.follows_poles_too(
            "frequency_response", values, {"frequency": self.frequency(values)}
        )
        key = readings.readings_key(self, found, self._mistakes(values), follows)
        unit = read_measure(self.gain_unit, "").latex
        ratio = f"as a ratio in ${unit}$, or in dB of that ratio" if unit else "as a ratio or in dB"
        prompt = (
            f"Find the gain and the phase {self.channel}, at the frequency "
            f"${self.stated(values)}$. Give the gain {ratio}. "
            "The phase is negative if the output lags."
        )
        example = typing_guide("Each with its unit, like", "gain = 12.3 dB; phase = -234 deg")
        boxes = typing_guide("Each with its unit, as in", "12.3 dB")
        entry = named_entry(("gain", "phase"), example, in_boxes=boxes)
        return self.new_part(prompt, key, readings.reading_lines([found]), entry, 2, room=3.5)

    def _mistakes(self, values: Values) -> Iterator[WrongNumbers]:
        for id, say, hint, value in self.wrong_phasors(values):
            yield WrongNumbers(id, say, hint, {"gain": abs(value), "phase": phase(value)})
        gain, hint = abs(self.phasor(values)), "Check the definition of the decibel."
        say = "This is 10 log of the gain. A ratio of amplitudes is 20 log of it, in dB."
        yield WrongNumbers("ten-log", say, hint, {"gain": gain**0.5})
        say = "This has the natural logarithm. Decibels take the logarithm to base 10."
        yield WrongNumbers("natural-log", say, hint, {"gain": gain ** log(10)})

    def steps(self, values: Values, answer: Blocks) -> Iterator[Step]:
        yield from phasor_steps(self, values)
        gain = abs(self.phasor(values))
        if not gain:
            yield "Result", "No sine gets through, so any phase is right.", answer
            return
        line = f"20\\log_{{10}}({shown(gain)}) = {shown(gain, 'dB')}"
        prose = f"The gain is ${shown(gain, self.gain_unit)}$, which in decibels is"
        yield "Result", prose, [Equations((line,)), *answer]
        plot = bode_plot(self.transfer(values), at=self.frequency(values))
        yield "Other frequencies", "The answer is one point of the Bode plot.", [Figure((plot,))]

    def check(self, values: Values) -> str:
        return direct_check(self, values)
