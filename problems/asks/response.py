"""`response`: a motion in time, graded by values that are read off its plot."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Annotated, Literal

import numpy as np
from pydantic import Field
from sympy import Expr

from dashpot.documents.tree import Equations, Figure, Paragraph, Table
from dashpot.errors import InputError
from dashpot.grader.teaching.follows import Measure, measured
from dashpot.mechanics.response import Response, simulate
from dashpot.mechanics.statics import equilibrium
from dashpot.mechanics.vibration import modes
from dashpot.problems.asks import checks, transients
from dashpot.problems.asks.motion import recalled
from dashpot.problems.asks.question import NEAR, Lesson
from dashpot.problems.asks.readings import (
    Reading,
    Slip,
    boxed,
    measures,
    readings_entry,
    readings_key,
)
from dashpot.problems.asks.situation import Values
from dashpot.problems.asks.slips import StaticSlip, plausible, static_slips
from dashpot.problems.asks.timed import Timed, TimedOptions
from dashpot.problems.asks.writing import (
    Step,
    listed,
    listed_names,
    maths,
    name_latex,
    plural,
    shown,
    worked,
)
from dashpot.problems.description import Words
from dashpot.problems.variant import Blocks, Part

MOST_OUTPUTS = 2  # by default
NEGLIGIBLE = 0.002  # of a curve's peak: the absolute tolerance of what is read off it
Read = Literal["peak", "peak_time", "static", "final"]


class ResponseOptions(TimedOptions):
    outputs: Words = Field(
        (), description="The coordinates to plot; by default the first and last."
    )
    read: Annotated[tuple[Read, ...], Field(description="What to read off each curve.")] = ()


@dataclass(frozen=True, eq=False)
class Outcome:
    response: Response
    readings: tuple[tuple[Reading, ...], ...]  # by output
    vague: tuple[str, ...]  # the outputs whose peak has no clear time

    @property
    def flat(self) -> list[Reading]:
        return [each for row in self.readings for each in row]


class TimeResponse(Timed):
    Options = ResponseOptions
    find = "the response in time"
    lesson = Lesson(
        topic="transient response",
        approach="Integrate the state equations, and read the results off the curves.",
        relation=r"\mathbf{y}(t) = e^{At}\mathbf{y}(0) + \int_0^t e^{A(t - \tau)}\mathbf{b}(\tau)\,d\tau",
        why="The motion is a steady part that follows the input, plus free motions that die away.",
        pitfall="A solver with long steps can pass over a short input and see nothing: limit its step.",
    )

    def derive(self) -> None:
        super().derive()
        setting, place = self.setting, f"{self.place}.outputs"
        if not (self.excitations or self.is_weighed or self.options.start):
            cure = "Add a force or a driven body, or give the part a start, such as "
            raise self.refuse(
                "nothing sets the system moving",
                f"{cure}start = {{ {setting.coordinates[0]} = 0.1 }}.",
            )
        ends = dict.fromkeys((setting.coordinates[0], setting.coordinates[-1]))
        self.outputs = [setting.coordinate(name, place) for name in self.options.outputs] or [*ends]
        self.static = self._static()
        if "static" in self.options.read and not self.static:
            cause = "there is no static deflection: that needs a unique rest position, and inputs that level off"
            raise self.refuse(cause, 'Read "final" instead.', "read")
        self.read = self.options.read or ("peak", "peak_time", "static" if self.static else "final")
        # A draw is tested and then used, so it is simulated only once.
        self._cached = lru_cache(maxsize=2)(lambda items: self._outcome(dict(items)))

    def _static(self) -> dict[str, Expr]:
        inputs = self.excitations
        dwell = {each.plateau for each in inputs if each.input.shape in ("pulse", "trapezoid")}
        if not all(each.levels_off for each in inputs) or (dwell and len(inputs) > 1):
            return {}
        try:
            rest = equilibrium(self.system, tied=True)
        except InputError:
            return {}
        return {name: rest[name] for name in self.outputs} if any(rest.values()) else {}

    @cached_property
    def _static_slips(self) -> tuple[StaticSlip, ...]:
        return tuple(static_slips(self.setting, self.static)) if "static" in self.read else ()

    def outcome(self, values: Values) -> Outcome:
        return self._cached(tuple(values.items()))

    def _outcome(self, values: Values) -> Outcome:
        response = self.simulated(values)
        rows, vague = [], []
        for name in self.outputs:
            clear = _has_clear_peak(response, name)
            if "peak_time" in self.read and not clear:
                vague.append(name)
            wanted = [each for each in self.read if clear or each != "peak_time"] or ["peak"]
            rows.append(tuple(self._reading(each, name, response, values) for each in wanted))
        return Outcome(response, tuple(rows), tuple(vague))

    def _reading(self, what: str, name: str, response: Response, values: Values) -> Reading:
        unit, latex, end = self.setting.unit(name), name_latex(name), float(response.times[-1])
        label, (time, peak) = f"{name.replace('_', '')}_{what}", _peak(response, name)
        small = NEGLIGIBLE * abs(peak)
        if what == "peak_time":
            return Reading(label, "t", time, Measure("peak_time", "s", name))
        if what == "peak":
            return Reading(label, f"\\text{{peak }} {latex}", peak, Measure("peak", unit, name))
        if what == "final":
            final = response.at(name, end)
            final = final if abs(final) > 1e-6 * abs(peak) else 0.0
            measure = Measure("value", unit, name, end)
            return Reading(label, f"{latex}({shown(end, 's')})", final, measure, small)
        value = self.setting.value(self.static[name], self._at_height(values))
        plateau = max((each.plateau for each in self.excitations), default=0.0)
        measure = Measure("static", unit, name, plateau)
        return Reading(label, f"\\text{{static }} {latex}", value, measure, 0.0 if value else small)

    def _at_height(self, values: Values) -> dict[str, float]:
        return {**values, **{name: each.amplitude for name, each in self.signals(values).items()}}

    def part(self, values: Values) -> Part:
        outcome = self.outcome(values)
        readings = outcome.flat
        slips = [*self._of_statics(values), *self._of_inputs(values), *self._of_models(values)]
        follows = measured(
            self.sources,
            self.setting.model,
            measures(readings),
            self.numbers(values),
            self.formulas(values),
            self.until(values),
            self.start(values),
        )
        answer = (boxed(outcome.readings),)
        return Part(
            self.name,
            (Paragraph(self._prompt(values, outcome)),),
            replace(readings_key(self.setting, readings, slips), follows=follows),
            answer,
            lambda: worked([*recalled(self), *self._steps(values, answer)]),
            weight=2,
            entry=readings_entry(
                readings,
                f"Each with its unit, to three figures: {', '.join(r.name for r in readings)}.",
            ),
            room=1,
        )

    def unfair(self, values: Values) -> Iterator[str]:
        outcome = self.outcome(values)
        yield from (f"the peak of {name} has no clear time" for name in outcome.vague)
        for slip in self._of_statics(values):
            if slip.passes(outcome.flat):
                yield f"the mistake {slip.id} would pass for the static deflection"
        yield from transients.slack_cables(self.setting, outcome.response)

    def _of_statics(self, values: Values) -> Iterator[Slip]:
        point = self._at_height(values)
        for slip in self._static_slips:
            wrong = {
                f"{name.replace('_', '')}_static": self.setting.value(formula, point)
                for name, formula in slip.wrong.items()
            }
            yield Slip(slip.id, slip.say, slip.hint, wrong)

    def _of_inputs(self, values: Values) -> Iterator[Slip]:
        signals = self.signals(values)
        for name, signal in signals.items():
            if signal.shape == "trapezoid":
                square = replace(signal, shape="pulse", times=signal.times[::3])
                wrong = signals | {name: square}
                response = simulate(
                    self.system, values, wrong, self.until(values), self.start(values)
                )
                say = (
                    f"These are the values for a square pulse. The input {name} has sloping sides."
                )
                yield Slip(
                    f"square-pulse:{name}",
                    say,
                    "Plot the input that you used.",
                    self._read_again(response, values),
                )

    def _of_models(self, values: Values) -> Iterator[Slip]:
        """After a part that models the system, the grader derives these from that part's."""
        for broken in () if self.follows("eom") else plausible(self.setting):
            try:
                wrong = self._read_again(self.simulated(values, broken.model), values)
                if "static" in self.read:
                    rest, point = equilibrium(broken.model, tied=True), self._at_height(values)
                    for name in self.outputs:
                        wrong[f"{name.replace('_', '')}_static"] = self.setting.value(
                            rest[name], point
                        )
            except (InputError, ArithmeticError):
                continue
            yield Slip(broken.id, broken.say, broken.hint, wrong)

    def _read_again(
        self, response: Response, values: Values
    ) -> dict[str, float | tuple[float, ...]]:
        readings = (
            self._reading(w, name, response, values) for name in self.outputs for w in self.read
        )
        return {each.name: each.value for each in readings}

    def _prompt(self, values: Values, outcome: Outcome) -> str:
        end = shown(self.until(values), "s")
        curves = listed_names([*(each.name for each in self.excitations), *self.outputs])
        inputs = listed_names(each.name for each in self.excitations)
        held = f", with {inputs} held at full height" if inputs else ""
        wanted = {
            "peak": "its peak (the value farthest from zero, with its sign)",
            "peak_time": "the time of the peak",
            "static": f"its static value (where it would rest{held})",
            "final": f"its value at $t = {end}$",
        }
        timed = [name for name in self.outputs if name not in outcome.vague]
        if outcome.vague:
            wanted["peak_time"] = f"the time of the peak of {listed_names(timed)} only"
        asked = [each for each in self.read if timed or each != "peak_time"] or ["peak"]
        subject = plural(self.outputs, "For", "For each of")
        return (
            f"Simulate the motion {self.start_words(values)} up to $t = {end}$, and plot {curves}. "
            f"{subject} {listed_names(self.outputs)}, give {listed(wanted[each] for each in asked)}."
        )

    def _steps(self, values: Values, answer: Blocks) -> Iterator[Step]:
        setting, outcome = self.setting, self.outcome(values)
        point, response = self._at_height(values), outcome.response
        if self.static:
            lines = tuple(
                setting.working(name_latex(name), formula, point, setting.unit(name), True)
                for name, formula in self.static.items()
            )
            prose = "With the input at full height and nothing moving, the springs carry the load."
            yield "Static deflection", prose, [Equations(lines)]
        inputs = [(name_latex(each.name), each.name, each.unit) for each in self.excitations]
        curves = [(name_latex(name), name, setting.unit(name)) for name in self.outputs]
        marks = {name_latex(name): _peak(response, name) for name in self.outputs}
        levels = {
            name_latex(name): setting.value(each, point) for name, each in self.static.items()
        }
        stacked = [
            *transients.panels(response, inputs, height=2.2),
            *transients.panels(response, curves, marks, levels),
        ]
        caption = "Dots mark the peaks" + (
            ", and dotted lines the static values." if levels else "."
        )
        figure = Figure(
            (transients.plot(stacked, "The input and the response against time."),), caption
        )
        prose = f"Integrate the equations {self.start_words(values).rstrip(',')}."
        if any(any(each.input.times) for each in self.excitations):
            prose += " Keep the solver's steps short, or it may pass over a corner of the input."
        yield "Simulate", prose, [figure]
        yield "Read off", self._overshoot(values), answer

    def _overshoot(self, values: Values) -> str:
        name, response = self.outputs[0], self.outcome(values).response
        static = (
            self.setting.value(self.static[name], self._at_height(values)) if self.static else 0
        )
        excess = _peak(response, name)[1] / static - 1 if static else 0.0
        if excess < 0.005:
            return "The plot gives"
        return f"Inertia carries {maths(name)} past its static value by {100 * excess:.0f}\\%."

    def compared(self, part: Part, numbers: Sequence[Values]) -> Part:
        return replace(part, steps=lambda: (*part.steps(), *self._comparison(numbers)))

    def _comparison(self, every: Sequence[Values]) -> Blocks:
        """Where a section changes a value, what that does."""
        before = next((each for each in self.earlier[::-1] if isinstance(each, TimeResponse)), None)
        changed = [name for name in self.situation.changed if name in self.system.parameters]
        if not (before and changed and before.outputs == self.outputs):
            return ()
        cases = [(question, every[question.section]) for question in (before, self)]
        columns = [question._summary(numbers) for question, numbers in cases]
        header = ("", *(
            ", ".join(f"${name_latex(n)} = {shown(numbers[n], self.setting.unit(n))}$" for n in changed)
            for _, numbers in cases
        ))  # fmt: skip
        rows = tuple(
            (row, columns[0][row], now) for row, now in columns[1].items() if row in columns[0]
        )
        return worked(
            [("Comparison", "The change has these effects.", [Table(header, rows, align="lrr")])]
        )

    def _summary(self, values: Values) -> dict[str, str]:
        response, rows = self.outcome(values).response, {}
        for name in self.outputs:
            unit, (_, peak) = self.setting.unit(name), _peak(response, name)
            rows[f"Peak of {maths(name)}"] = f"${shown(peak, unit)}$"
            static = (
                self.setting.value(self.static[name], self._at_height(values)) if self.static else 0
            )
            if static:
                rows[f"Static {maths(name)}"] = f"${shown(static, unit)}$"
                rows[f"Overshoot of {maths(name)}"] = f"{max(100 * (peak / static - 1), 0):.0f}\\%"
        if any(each.inertia for each in self.setting.equations.balances):
            frequencies = ",\\; ".join(shown(mode.frequency) for mode in modes(self.system, values))
            rows["Undamped frequencies (rad/s)"] = f"${frequencies}$"
        return rows

    def check(self, values: Values) -> Blocks:
        response = self.outcome(values).response
        time = _peak(response, self.outputs[0])[0]
        return checks.energy_balance(self.setting, values, response, time) if time else ()


@lru_cache(maxsize=16)
def _peak(response: Response, name: str) -> tuple[float, float]:
    return response.peak(name)


def _has_clear_peak(response: Response, name: str) -> bool:
    """Whether the curve comes near its peak only once, and not at either end."""
    sizes: Sequence[float] | np.ndarray = abs(response.of(name))
    high = np.flatnonzero(sizes >= (1 - NEAR) * max(sizes))
    return bool(high[0] > 0 and high[-1] < len(sizes) - 1 and (np.diff(high) == 1).all())
