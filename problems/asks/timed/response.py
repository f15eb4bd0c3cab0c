"""`response`: the response in time, graded by values that are read off its plot."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain

from dashpot.documents.tree import Equations, Figure, Table
from dashpot.dynamics.analysis import matrix_of, modes
from dashpot.grader.follow_through.follows import Follows, Measure, measured, unchecked
from dashpot.problems.asks.framework import readings
from dashpot.problems.asks.framework.ask import NEAR, typing_guide
from dashpot.problems.asks.framework.mistakes import wrong_rests
from dashpot.problems.asks.framework.readings import Reading, WrongNumbers
from dashpot.problems.asks.framework.situation import Situation
from dashpot.problems.asks.framework.subject import Step, WrongRest
from dashpot.problems.asks.framework.vocabulary import Lesson
from dashpot.problems.asks.timed import wrong_runs
from dashpot.problems.asks.timed.curves import Curve, reading_name
from dashpot.problems.asks.timed.measuring import Measuring
from dashpot.problems.asks.timed.plots import against_time, panels
from dashpot.problems.asks.timed.wording import readings_wanted
from dashpot.problems.sampling.values import Values
from dashpot.problems.variant import Blocks, Part, named_entry
from dashpot.problems.writing.numbers import shown
from dashpot.problems.writing.words import listed, listed_names, maths, name_latex

SIMULATION = Lesson(
    topic="nonlinear response",
    approach="Integrate the equations as they stand, and read the results off the curves.",
    relation=r"\mathbf{y}(t) = \mathbf{y}(0) + \int_0^t \mathbf{f}(\tau, \mathbf{y})\,d\tau",
    why="A solver needs only the rates at each moment, so the equations need not be linear.",
    pitfall="Responses no longer add or scale: twice the input does not give twice the output.",
)


class TimeResponse(Measuring):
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
        if self.is_simulated:
            self.lesson = SIMULATION

    @cached_property
    def _wrong_rests(self) -> list[WrongRest]:
        return wrong_rests(self, self.static) if "static" in self.read and self.static else []

    def _rows(self, values: Values) -> list[list[Reading]]:
        return [[*map(curve.for_key, self.asked(curve))] for curve in self.curves(values)]

    def pose(self, values: Values) -> Part:
        self.check_run(values)
        if "static" in self.options.read and all(x.static is None for x in self.curves(values)):
            raise self.no_static()
        rows = self._rows(values)
        found = list(chain(*rows))
        measures = readings.measures(found)
        runs = (*wrong_runs.of_inputs(self, values), *wrong_runs.of_models(self, values))
        mistakes = [*self._of_statics(values, exact=True), *runs]
        key = readings.readings_key(self, found, mistakes, self._follows(measures, values))
        if not (has_units := any(self.model.variables[x.rstrip("'")].unit for x in self.outputs)):
            members = key.details["members"].items()  # a bare number is in seconds, or per second
            bare = {name: {**rules, "unit": measures[name].unit} for name, rules in members}
            key = replace(key, details={"members": bare})
        how = typing_guide(f"Each with its name{' and unit' * has_units}:", ", ".join(measures))
        entry = named_entry(measures, how)
        return self.new_part(self._prompt(values), key, readings.reading_lines(rows), entry, 2, 0.5)

    def _follows(self, measures: Mapping[str, Measure], values: Values) -> Follows:
        """The grader solves only linear equations. Others follow through by the listed mistakes."""
        if self.is_simulated:
            return unchecked([*self.after("rhs")[:1], *self.sources])
        end, signals = self.until(values), self.signals(values)
        run = (self.numbers(values), self.formulas(values, end), end, self.start(values))
        impulses = {
            name: [max(each.times, default=0.0), each.amplitude]
            for name, each in signals.items()
            if each.shape == "impulse"
        }
        rule = measured(self.sources, self.view.text, measures, *run)
        return rule | {"impulses": impulses} if impulses else rule

    def unfair(self, values: Values) -> Iterator[str]:
        if (faults := list(self.breakdowns(values))) and self.follows_scale:
            yield from faults
            return
        curves = self.curves(values)
        found = [curve.for_fairness(what) for curve in curves for what in self.asked(curve)]
        for curve in curves:
            is_timed = "peak_time" in self.read and "early" not in self.asked(curve)
            if is_timed and curve.margin < NEAR:
                yield f"the peak of {curve.name} has no clear time"
            if self.is_simulated and curve.is_still:
                yield f"{curve.name} never changes"
            if self.is_simulated and "static" in self.options.read and curve.static is None:
                yield f"{curve.name} has no static value"
        for mistake in self._of_statics(values):
            if mistake.passes(found):
                yield f"the mistake {mistake.id} would pass for the static value"
        yield from faults

    def _of_statics(self, values: Values, exact: bool = False) -> Iterator[WrongNumbers]:
        point, value_of = self.at_height(values), self.write.result if exact else self.write.value
        for id, say, hint, wrong in self._wrong_rests:
            found = {reading_name(n, "static"): value_of(wrong[n], point) for n in wrong}
            yield WrongNumbers(id, say, hint, found)

    @property
    def _plotted(self) -> list[str]:
        """The inputs that have a curve to draw."""
        return [each.name for each in self.varied if each.waveform.shape != "impulse"]

    def _prompt(self, values: Values) -> str:
        end = shown(self.until(values), self.time_unit(values))
        asked = {curve: self.asked(curve) for curve in self.curves(values)}
        text = (
            f"Simulate the {self.words.motion} {self.initial.words(values)} up to $t = {end}$, and "
            f"plot {listed_names([*self._plotted, *self.outputs])}. "
        )
        if self.is_simulated:
            text += "Do not linearise. "
        if self.can_stick:
            text += "A term with $\\operatorname{sgn}$ can stick: while its argument is zero, it "
            text += "takes any value, up to its full size, that keeps that so. "
        text += readings_wanted(asked, [each.name for each in self.varied], self.follows_scale)
        return text + " Leave out any impulse in a curve." * self.may_have_impulse

    def steps(self, values: Values, answer: Blocks) -> Iterator[Step]:
        yield from self.recalled
        curves, point = self.curves(values), self.at_height(values)
        settled = [each for each in curves if each.static is not None]
        if self.static and settled:
            lines = tuple(
                self.write.working(name_latex(name), formula, point, self.model.scale(name), True)
                for name, formula in self.static.items()
            )
            prose = "With any input at full height and nothing changing, the balances give"
            yield "Static values", prose, [Equations(lines)]
        elif settled:
            lines = tuple(f"{name_latex(x.name)} &= {shown(x.level, x.unit)}" for x in settled)
            prose = "With any input at full height and nothing changing, solve the balances in "
            yield "Static values", f"{prose}numbers.", [Equations(lines)]
        prose = f"Integrate the equations {self.initial.words(values).rstrip(',')}."
        if any(each.waveform.shape == "impulse" for each in self.varied):
            prose += " An impulse changes the state at once, so go on from the state just after it."
        if self.can_stick:
            prose += " Where the argument of a sign reaches zero, it stays there for as long as "
            prose += "that term can balance the others."
        if any(any(each.waveform.times) for each in self.excitations):
            prose += " Keep the solver's steps short, or it may pass over a corner of the input."
        yield "Simulate", prose, [self._figure(curves)]
        prose = "The plot gives"
        if curves[0].overshoot >= 0.5 and not self.initial.given:
            excess = f"{curves[0].overshoot:.0f}\\%"
            prose = f"At its peak, {maths(curves[0].name)} overshoots its static value by {excess}."
        yield "Read off", prose, answer

    def _figure(self, curves: Sequence[Curve]) -> Figure:
        response, marks = curves[0].response, {each.name: each.peak for each in curves}
        early = [each for each in curves if "early" in self.asked(each)]
        marks |= {each.name: (each.early, response.at(each.name, each.early)) for each in early}
        levels = {each.name: each.level for each in curves if each.static is not None}
        stacked = panels(self, response, self._plotted, height=2.2)
        stacked += panels(self, response, self.outputs, marks, levels)
        caption = f"Dots mark the {'readings' if early else 'peaks'}"
        caption += ", and dotted lines the static values" * bool(levels)
        plot = against_time(self, stacked, "The input and the response against time.")
        return Figure((plot,), f"{caption}.")

    def comparison(self, numbers: Mapping[Situation, Values]) -> Iterator[Step]:
        """A table of the response before and after a section changes a value."""
        before = next((each for each in self.earlier[::-1] if isinstance(each, TimeResponse)), None)
        changed = [name for name in self.situation.changed if name in self.model.constants]
        if not (before and changed and before.situation is not self.situation):
            return
        old, new = (each.summary(numbers[each.situation]) for each in (before, self))
        header = [
            listed(f"${name_latex(n)} = {self.view.stated(n, values[n])}$" for n in changed)
            for values in (numbers[before.situation], numbers[self.situation])
        ]
        if rows := tuple((row, old[row], new[row]) for row in new if row in old):
            table = Table(("", *header), rows, align="lrr")
            yield "Comparison", "The change has these effects.", [table]

    def summary(self, values: Values) -> dict[str, str]:
        rows = {}
        for curve in self.curves(values):
            name = maths(curve.name)
            rows[f"Peak of {name}"] = f"${shown(curve.peak[1], curve.unit)}$"
            if curve.level:
                rows[f"Static value of {name}"] = f"${shown(curve.level, curve.unit)}$"
                rows[f"Overshoot of {name}"] = f"{curve.overshoot:.0f}\\%"
        has_modes = not self.is_simulated and self.model.order == 2
        if has_modes and matrix_of(self.model, 2, values).any():
            frequencies = ",\\; ".join(shown(mode.frequency) for mode in modes(self.model, values))
            rows["Undamped frequencies (rad/s)"] = f"${frequencies}$"
        return rows
