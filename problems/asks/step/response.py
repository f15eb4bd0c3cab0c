"""`step_response`: the final value, the overshoot and the times of a step response."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from math import exp, inf, log, pi
from typing import Literal

from pydantic import Field

from dashpot.dynamics.model import Model
from dashpot.dynamics.numeric.step import StepResponse
from dashpot.dynamics.numeric.step_values import estimates, is_standard, right_values, slowest
from dashpot.grader.follow_through.follows import Follows, Measure
from dashpot.problems.asks.framework import readings
from dashpot.problems.asks.framework.ask import typing_guide
from dashpot.problems.asks.framework.channel import StartOptions
from dashpot.problems.asks.framework.readings import Reading, WrongNumbers
from dashpot.problems.asks.framework.subject import Step
from dashpot.problems.asks.framework.vocabulary import Lesson
from dashpot.problems.asks.step.response_key import ResponseKey, symbol_of
from dashpot.problems.asks.step.stepped import Stepped
from dashpot.problems.sampling.values import Values, per_draw
from dashpot.problems.variant import Blocks, Part, named_entry
from dashpot.problems.writing.numbers import shown
from dashpot.problems.writing.words import listed, serial

Name = Literal["time_constant", "final", "overshoot", "peak_time", "rise_time", "settling_time"]
CLEAR_OVERSHOOT = 0.005
OVERSHOOT_ROUNDED = 0.0005  # it is usually given to a tenth of a percent
DEFINITION = "Check how each value is defined."


class StepOptions(StartOptions):
    read: list[Name] | Name = Field(
        [], description="The values; by default those that suit the response."
    )


class StepMeasures(Stepped):
    Options = StepOptions
    find = "the measures of the step response"
    lesson = Lesson(
        topic="step response",
        approach="Bring the model to a standard form, and read the response from that.",
        relation=r"y_\infty = G(0)\,A, \qquad t_s \approx 4\tau",
        why="The gain at $s = 0$ says where a step response ends. The poles say how fast it gets "
        "there, and whether it rings.",
        pitfall="The final value is the gain times the size of the step, which need not be 1.",
    )

    def derive(self) -> None:
        super().derive()
        self.step = per_draw(lambda values: StepResponse(self.transfer(values)))

    def names(self, step: StepResponse) -> list[str]:
        if read := self.options.read:
            return [read] if isinstance(read, str) else list(dict.fromkeys(read))
        if not step.transfer.order or len(step.transfer.top) > len(step.transfer.bottom):
            return ["final"]
        if step.final and step.overshoot >= CLEAR_OVERSHOOT and step.peak_time:
            return ["final", "overshoot", "peak_time", "settling_time"]
        return ["time_constant", "final", "settling_time"]

    def _senseless(self, step: StepResponse) -> tuple[str, str] | None:
        """The cause and the cure, if a value that is asked for does not exist."""
        transfer, output = step.transfer, self.write.text(self.effect)
        if 0 in transfer.poles:
            return f"{output} keeps growing after a step", "Take its rate as the `output`."
        if not transfer or not transfer.is_stable:
            cure = 'Choose values that make the system stable and damped, or ask for "solution".'
            return f"{output} does not settle after a step", cure
        has_impulse = len(transfer.top) > len(transfer.bottom)
        for name in self.names(step):
            try:
                if has_impulse and name not in ("final", "time_constant"):
                    raise ValueError("the step response holds an impulse")
                getattr(step, name)
            except ValueError as error:
                return f"{error}, so {output} has no {name}", f"Leave {name} out of `read`."
        return None

    def _readings(self, step: StepResponse, values: Values) -> list[Reading]:
        found, size = [], self.size(values)
        for name in self.names(step):
            value, *also = right_values(step, name, size)
            unit, atol, details = "s", 0.0, dict[str, bool]()
            if name == "overshoot":
                unit, atol, details = "%", OVERSHOOT_ROUNDED, {"is_percentage": True}
            elif name == "final":
                unit, details = self.effect_unit, {"rise": True} if self.effect_unit == "K" else {}
                atol = 0.0 if value else 1e-3 * abs(size * step.peak[1])
            elif not value:
                atol = 1e-3 * step.time_constant
            else:
                unit = self.unit_for("s", value).text
            reading = Reading(name, symbol_of(name, self), value, Measure("value", unit), atol)
            found.append(replace(reading, also=tuple(also), details=details))
        return found

    def pose(self, values: Values) -> Part:
        step = self.step(values)
        if fault := self._senseless(step):
            raise self.refuse(*fault, "read" if self.options.read else "output")
        found = self._readings(step, values)

        def of_model(model: Model) -> list[Reading]:
            wrong = StepResponse(self.transfer_of(model, values))
            size = self.size(values)
            return [replace(x, value=right_values(wrong, x.name, size)[0]) for x in found]

        every = (*self._mistakes(step, values), *readings.of_wrong_models(self, of_model))
        mistakes = [each for each in every if not each.is_defensible(found)]
        key = readings.readings_key(self, found, mistakes, self._follows(found, values))
        names = [each.name for each in found]
        how = typing_guide(
            f"Each with its name{' and unit' * bool(self.effect_unit)}:", ", ".join(names)
        )
        lines = readings.reading_lines(found[n : n + 3] for n in range(0, len(found), 3))
        weight = max(1, len(found) * 0.75)
        return self.new_part(
            self._prompt(step, values), key, lines, named_entry(names, how), weight, 4
        )

    def _follows(self, found: list[Reading], values: Values) -> Follows:
        settings = {"size": self.size(values), "units": {x.name: x.measure.unit for x in found}}
        return self.follows_poles_too("step_response", values, settings)

    def _prompt(self, step: StepResponse, values: Values) -> str:
        names, transfer = self.names(step), step.transfer
        of = "the final value" if step.final else "the peak"
        words = {
            "time_constant": "the time constant"
            + " of the slowest pole (one over its rate of decay)" * (transfer.order > 1),
            "final": "the final value",
            "overshoot": "the overshoot (in percent of the final value; it may be 0)",
            "peak_time": "the peak time (that of the largest peak)",
            "rise_time": "the rise time from 10\\% to 90\\% of the final value",
            "settling_time": f"the settling time for a band of 2\\% of {of} (exactly, or by "
            "the usual estimate from the slowest pole)",
        }
        join = serial if names[2:] else listed
        wanted = join([words[name] for name in names])
        text = f"{self.experiment(values)} For ${self.output}$, find {wanted}."
        is_lag = is_standard(transfer) and transfer.order == 1
        exact = {"overshoot", "peak_time"} if not is_standard(transfer) else set()
        if not is_lag and (exact | {"rise_time"}).intersection(names):
            text += " Work from the exact response where no formula is exact; a computer may help."
        return text

    def unfair(self, values: Values) -> Iterator[str]:
        step = self.step(values)
        if fault := self._senseless(step):
            yield from (fault[0], "the step response cannot be asked for")
        elif "peak_time" in self.names(step) and step.final and step.overshoot < CLEAR_OVERSHOOT:
            yield "the step response has no clear peak"

    def _mistakes(self, step: StepResponse, values: Values) -> Iterator[WrongNumbers]:
        size, final = self.size(values), self.size(values) * step.final
        hint = "Check the size of the step, and what is read."
        say = "This is for a unit step. Multiply by the size of the step."
        yield WrongNumbers("unit-step", say, hint, {"final": step.final})
        say = "This is the size of the step. Multiply it by the gain G(0)."
        yield WrongNumbers("no-gain", say, hint, {"final": size} if final else {})
        ambient = [n for n, each in self.model.variables.items() if each.ambient and n in values]
        for name in ambient[:1] if self.effect_unit == "K" else ():
            say = "This is a temperature. The question asks for its change."
            for zero in (0.0, 273.15):  # degrees Celsius are read as a rise
                yield WrongNumbers(
                    "not-the-rise", say, hint, {"final": final + values[name] - zero}
                )
        with suppress(ValueError):
            yield from self._of_times(step)
        with suppress(ValueError):
            yield from self._of_formulas(step)

    def _of_times(self, step: StepResponse) -> Iterator[WrongNumbers]:
        names, tau = self.names(step), step.time_constant
        say = "This is the rate of decay. The time constant is its reciprocal."
        yield WrongNumbers("rate-for-time", say, "Check the units.", {"time_constant": 1 / tau})
        fastest = -1 / min(pole.real for pole in step.transfer.poles)
        say = (
            "This comes from the fastest pole. The slowest one, nearest the imaginary axis, lasts."
        )
        wrong = {"time_constant": fastest, "settling_time": 4 * fastest}
        if fastest < 0.9 * tau:
            yield WrongNumbers("fastest-pole", say, "Which term dies away last?", wrong)
        say = "This settling time is for a band of 5%, not 2%."
        for time in (3 * tau, step.time_within(0.05)) if "settling_time" in names else ():
            yield WrongNumbers("five-percent", say, DEFINITION, {"settling_time": time})
        if "rise_time" in names:
            say = "The rise time is counted from 10% of the final value, not from zero."
            yield WrongNumbers("rise-from-zero", say, DEFINITION, {"rise_time": step.time_to(0.9)})
        if "rise_time" in names and step.peak[0] < inf:
            say = "This is the time to reach 100% of the final value, not that from 10% to 90%."
            yield WrongNumbers("rise-to-final", say, DEFINITION, {"rise_time": step.time_to(1)})

    def _of_formulas(self, step: StepResponse) -> Iterator[WrongNumbers]:
        transfer, pole = step.transfer, slowest(step.transfer)
        hint = "Check the formula, and whether it holds for this system."
        if transfer.order == 2 and not pole.imag and transfer.poles[0] != transfer.poles[1]:
            say = "4/(zeta omega_n) holds only below critical damping. Use the slower pole."
            yield WrongNumbers("overdamped", say, hint, {"settling_time": 8 / transfer.bottom[1]})
        if not pole.imag:
            return
        if not is_standard(transfer):
            say = "The second-order formulas leave out the zeros and the other poles."
            wrong = {name: estimates(pole)[name] for name in ("overshoot", "peak_time")}
            yield WrongNumbers("standard-formulas", say, hint, wrong)
        else:
            say = "The peak time needs the damped frequency, omega_n sqrt(1 - zeta^2), not omega_n."
            yield WrongNumbers("undamped", say, hint, {"peak_time": pi / abs(pole)})
            say = "This is a whole period. The first peak comes after half of one."
            yield WrongNumbers("whole-period", say, hint, {"peak_time": 2 * pi / pole.imag})
            say = "The exponent of the overshoot lacks its divisor, sqrt(1 - zeta^2)."
            yield WrongNumbers("no-root", say, hint, {"overshoot": exp(pi * pole.real / abs(pole))})
        say = "This is the whole peak. The overshoot is only the part beyond the final value."
        yield WrongNumbers("whole-peak", say, DEFINITION, {"overshoot": 1 + step.overshoot})

    def steps(self, values: Values, answer: Blocks) -> Iterator[Step]:
        yield from self.lag_steps() if self.is_lag else self.transfer_steps(values)
        step = self.step(values)
        yield from ResponseKey(self, step, self.size(values), self.names(step)).steps(answer)

    def check(self, values: Values) -> str:
        step, size = self.step(values), self.size(values)
        if not step.transfer.order or not step.final:
            return ""
        late, final = log(1000) * step.time_constant, shown(size * step.final, self.effect_unit)
        return (
            f"The exact response, at $t = {self.time(late)}$ or about seven time constants, is "
            f"${shown(size * step.at(late), self.effect_unit)}$, on its way to ${final}$."
        )
