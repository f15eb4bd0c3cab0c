"""`response`: a motion in time, graded by values that are read off its plot."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import Literal

from pydantic import Field
from sympy import Expr

from dashpot.documents.tree import Equations, Figure, Paragraph, Table
from dashpot.dynamics.equilibrium import equilibrium
from dashpot.dynamics.model import Modelled
from dashpot.dynamics.numeric.response import Response, simulate
from dashpot.dynamics.vibration import modes
from dashpot.errors import InputError
from dashpot.grader.follow_through.follows import measured
from dashpot.problems.asks.eom import recalled
from dashpot.problems.asks.framework.ask import NEAR, Lesson, typing_guide
from dashpot.problems.asks.framework.mistakes import StaticSlip, plausible, static_slips
from dashpot.problems.asks.framework.readings import (
    Reading,
    Slip,
    boxed,
    measures,
    readings_entry,
    readings_key,
)
from dashpot.problems.asks.framework.situation import Values
from dashpot.problems.asks.timed import plots as transients
from dashpot.problems.asks.timed.ask import Timed, TimedOptions
from dashpot.problems.asks.timed.curves import Curve, reading_name
from dashpot.problems.domains.lumped import checks
from dashpot.problems.files.description import Words
from dashpot.problems.variant import Blocks, Part
from dashpot.problems.writing.equations import (
    Step,
    listed,
    listed_names,
    maths,
    name_latex,
    plural,
    shown,
    worked,
)


class ResponseOptions(TimedOptions):
    outputs: Words = Field(
        (), description="Coordinates or their rates; by default the first and last."
    )
    read: tuple[Literal["peak", "peak_time", "static", "final"], ...] = Field(
        (), description="What to read off each curve."
    )


class TimeResponse(Timed):
    Options = ResponseOptions
    find = "the response in time"
    lesson = Lesson(
        topic="transient response",
        approach="Integrate the state equations, and read the results off the curves.",
        relation=r"x(t) = x_{\text{forced}}(t) + \sum_n c_n e^{s_n t}",
        why="The motion is a part that follows the input, plus free motions that each change in "
        "the input sets off.",
        pitfall="A solver with long steps can pass over a short input and see nothing, so limit "
        "its step.",
    )

    def derive(self) -> None:
        super().derive()
        setting, options = self.setting, self.options
        first, last = setting.watched[0], setting.watched[-1]
        if not (self.excitations or self.states):
            raise self.refuse("nothing sets the system moving", "Add a force or a mass.")
        named = [
            setting.coordinate(name.removesuffix("'"), f"{self.place}.outputs")
            + "'" * ("'" in name)
            for name in options.outputs
        ]
        self.outputs = list(dict.fromkeys(named or (first, last)))
        self.static = self._static(self.system)
        if "static" in options.read and not self.static:
            cause = "a static value needs a unique rest position, and inputs that level off"
            raise self.refuse(cause, 'Read "final" instead.', "read")
        usual = ("peak", "peak_time", "static" if self.static else "final")
        self.read = list(dict.fromkeys(options.read or usual))
        # A draw is tested and then used, but simulated only once.
        self._remembered = lru_cache(maxsize=2)(self._solved)

    def _static(self, system: Modelled) -> dict[str, Expr]:
        inputs = self.excitations
        passing = any(each.input.shape in ("pulse", "trapezoid") for each in inputs)
        if not all(each.levels_off for each in inputs) or (passing and len(inputs) > 1):
            return {}
        try:
            rest = equilibrium(system, tied=True)
        except InputError:
            return {}
        positions = [name for name in self.outputs if name in rest]
        return {name: rest[name] for name in positions} if any(rest.values()) else {}

    @cached_property
    def _static_slips(self) -> tuple[StaticSlip, ...]:
        return tuple(static_slips(self.setting, self.static)) if "static" in self.read else ()

    def curves(self, values: Values) -> list[Curve]:
        return self._remembered(tuple(values.items()))

    def _solved(self, items: tuple[tuple[str, float], ...]) -> list[Curve]:
        values = dict(items)
        return self._curves(self.simulated(values), self.static, values)

    def _curves(self, response: Response, rest: Mapping[str, Expr], values: Values) -> list[Curve]:
        setting, point = self.setting, self._at_height(values)
        static = {name: setting.value(formula, point) for name, formula in rest.items()}
        plateau = max((each.plateau for each in self.excitations), default=0.0)
        return [
            Curve(name, setting.unit(name), response, static.get(name), plateau)
            for name in self.outputs
        ]

    def _at_height(self, values: Values) -> dict[str, float]:
        return {**values, **{name: each.amplitude for name, each in self.signals(values).items()}}

    def _asked(self, curve: Curve) -> list[str]:
        idle = {"peak_time"} if not curve.has_peak_time else set()
        if curve.name not in self.static:
            idle.add("static")
        if "final" in self.read and curve.peaks_at_the_end:
            idle.add("peak")
        return [each for each in self.read if each not in idle] or ["peak"]

    def _rows(self, values: Values) -> list[list[Reading]]:
        return [[*map(curve.reading, self._asked(curve))] for curve in self.curves(values)]

    def part(self, values: Values) -> Part:
        rows = self._rows(values)
        readings = [each for row in rows for each in row]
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
        answer = (boxed(rows),)
        how = typing_guide(
            "Each with its name and unit:", ", ".join(each.name for each in readings)
        )
        return Part(
            self.name,
            (Paragraph(self._prompt(values)),),
            replace(readings_key(self.setting, readings, slips), follows=follows),
            answer,
            lambda: worked([*recalled(self), *self._steps(values, answer)]),
            weight=2,
            entry=readings_entry(readings, how),
            room=0.5,
        )

    def unfair(self, values: Values) -> Iterator[str]:
        curves = self.curves(values)
        for curve in curves:
            if "peak_time" in self.read and curve.margin < NEAR:
                yield f"the peak of {curve.name} has no clear time"
        readings = [each for row in self._rows(values) for each in row]
        for slip in self._of_statics(values):
            if slip.passes(readings):
                yield f"the mistake {slip.id} would pass for the static deflection"
        yield from transients.slack_cables(self.setting, curves[0].response)

    def _of_statics(self, values: Values) -> Iterator[Slip]:
        point = self._at_height(values)
        for slip in self._static_slips:
            wrong = {
                reading_name(name, "static"): self.setting.value(formula, point)
                for name, formula in slip.wrong.items()
            }
            yield Slip(slip.id, slip.say, slip.hint, wrong)

    def _of_inputs(self, values: Values) -> Iterator[Slip]:
        signals, end, start = self.signals(values), self.until(values), self.start(values)
        for name, signal in signals.items():
            if signal.shape == "trapezoid":
                square = signals | {name: replace(signal, shape="pulse", times=signal.times[::3])}
                response = simulate(self.system, values, square, end, start)
                say = f"These values are those of a square pulse, but {name} has sloping sides."
                curves = self._curves(response, self.static, values)
                yield self._slip(f"square-pulse:{name}", say, "Plot the input you used.", curves)

    def _of_models(self, values: Values) -> Iterator[Slip]:
        for broken in plausible(self):
            try:
                response = self.simulated(values, broken.model)
                curves = self._curves(response, self._static(broken.model), values)
            except (InputError, ArithmeticError):
                continue
            yield self._slip(broken.id, broken.say, broken.hint, curves)

    def _slip(self, id: str, say: str, hint: str, curves: Sequence[Curve]) -> Slip:
        readings = (curve.reading(what) for curve in curves for what in self.read)
        return Slip(id, say, hint, {each.name: each.value for each in readings})

    def _prompt(self, values: Values) -> str:
        curves, end = self.curves(values), shown(self.until(values), "s")
        inputs = [each.name for each in self.excitations]
        held = f" if {listed_names(inputs)} stayed at full height" if inputs else ""
        peaked = [curve for curve in curves if "peak" in self._asked(curve)]
        even = [curve.name for curve in peaked if curve.is_two_sided]
        peak = "the value farthest from zero, with its sign"
        if even:
            only = f"{peak}; but for {listed_names(even)}, " * (len(even) < len(peaked))
            peak = f"{only}its greatest positive value"
        timed = [curve.name for curve in curves if curve.has_peak_time]
        whose = "the peak" if len(timed) == len(curves) else f"the peak of {listed_names(timed)}"
        some = f"the peak of {listed_names(curve.name for curve in peaked)}"
        static = "its static value"
        if len(self.static) < len(curves):
            static = f"the static value of {listed_names(self.static)}"
        words = {
            "peak": f"{'its peak' if len(peaked) == len(curves) else some} ({peak})",
            "peak_time": f"the time of {whose}",
            "static": f"{static} (where it would rest{held})",
            "final": f"its value at $t = {end}$",
        }
        asked = {what for curve in curves for what in self._asked(curve)}
        return (
            f"Simulate the motion {self.start_words(values)} up to $t = {end}$, and plot "
            f"{listed_names([*inputs, *self.outputs])}. {plural(curves, 'For', 'For each of')} "
            f"{listed_names(self.outputs)}, give {listed(words[w] for w in words if w in asked)}."
        )

    def _steps(self, values: Values, answer: Blocks) -> Iterator[Step]:
        setting, curves, point = self.setting, self.curves(values), self._at_height(values)
        if self.static:
            lines = tuple(
                setting.working(name_latex(name), formula, point, setting.unit(name), formula=True)
                for name, formula in self.static.items()
            )
            prose = "With any input at full height and nothing moving, the springs carry the load."
            yield "Static values", prose, [Equations(lines)]
        prose = f"Integrate the equations {self.start_words(values).rstrip(',')}."
        if any(any(each.input.times) for each in self.excitations):
            prose += " Keep the solver's steps short, or it may pass over a corner of the input."
        yield "Simulate", prose, [self._figure(curves)]
        prose = "The plot gives"
        if curves[0].overshoot >= 0.5 and not self.start(values):
            excess = f"{curves[0].overshoot:.0f}\\%"
            prose = f"At its peak, {maths(curves[0].name)} overshoots its static value by {excess}."
        yield "Read off", prose, answer

    def _figure(self, curves: Sequence[Curve]) -> Figure:
        response = curves[0].response
        inputs = [(name_latex(each.name), each.name, each.unit) for each in self.excitations]
        outputs = [(name_latex(each.name), each.name, each.unit) for each in curves]
        marks = {name_latex(each.name): each.peak for each in curves}
        levels = {name_latex(each.name): each.static for each in curves if each.static is not None}
        stacked = (
            *transients.panels(response, inputs, height=2.2),
            *transients.panels(response, outputs, marks, levels),
        )
        caption = "Dots mark the peaks" + ", and dotted lines the static values" * bool(levels)
        plot = transients.plot(stacked, "The input and the response against time.")
        return Figure((plot,), caption + ".")

    def compared(self, part: Part, numbers: Sequence[Values]) -> Part:
        return replace(part, steps=lambda: (*part.steps(), *self._comparison(numbers)))

    def _comparison(self, numbers: Sequence[Values]) -> Blocks:
        """Where a section changes a value, what that does."""
        before = next((each for each in self.earlier[::-1] if isinstance(each, TimeResponse)), None)
        changed = [name for name in self.situation.changed if name in self.system.parameters]
        if not (before and changed and before.section != self.section):
            return ()
        old, new = (each.summary(numbers[each.section]) for each in (before, self))
        header = [
            listed(f"${name_latex(n)} = {self.setting.stated(n, values[n])}$" for n in changed)
            for values in (numbers[before.section], numbers[self.section])
        ]
        rows = tuple((row, old[row], new[row]) for row in new if row in old)
        table = Table(("", *header), rows, align="lrr")
        return worked([("Comparison", "The change has these effects.", [table])]) if rows else ()

    def summary(self, values: Values) -> dict[str, str]:
        rows = {}
        for curve in self.curves(values):
            name = maths(curve.name)
            rows[f"Peak of {name}"] = f"${shown(curve.peak[1], curve.unit)}$"
            if curve.static:
                rows[f"Static value of {name}"] = f"${shown(curve.static, curve.unit)}$"
                rows[f"Overshoot of {name}"] = f"{curve.overshoot:.0f}\\%"
        if any(each.inertia for each in self.setting.equations.balances):
            frequencies = ",\\; ".join(shown(mode.frequency) for mode in modes(self.system, values))
            rows["Undamped frequencies (rad/s)"] = f"${frequencies}$"
        return rows

    def check(self, values: Values) -> Blocks:
        first = self.curves(values)[0]
        time = first.peak[0] or self.until(values)
        rise = simulate(self.system, values, self.signals(values), time, self.start(values))
        return checks.energy_balance(self.setting, values, rise)
