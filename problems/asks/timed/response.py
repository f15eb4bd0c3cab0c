"""`response`: the response in time, graded by values that are read off its plot."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from itertools import chain
from typing import Literal

from pydantic import Field
from sympy import Expr

from dashpot.documents.tree import Equations, Figure, Table
from dashpot.drawing.plots import Plot
from dashpot.dynamics.analysis import matrix_of, modes, simulate
from dashpot.dynamics.equilibrium import steady_state
from dashpot.dynamics.model import Model
from dashpot.dynamics.signals import Signal
from dashpot.errors import InputError
from dashpot.grader.follow_through.follows import measured
from dashpot.notation.round_off import sized_value
from dashpot.problems.asks.framework import readings
from dashpot.problems.asks.framework.ask import NEAR, named_entry, typing_guide
from dashpot.problems.asks.framework.mistakes import wrong_rests
from dashpot.problems.asks.framework.readings import Reading, WrongNumbers
from dashpot.problems.asks.framework.situation import Situation
from dashpot.problems.asks.framework.subject import Step, WrongRest
from dashpot.problems.asks.framework.vocabulary import Lesson
from dashpot.problems.asks.timed.ask import Timed, TimedOptions
from dashpot.problems.asks.timed.curves import Curve, reading_name
from dashpot.problems.asks.timed.plots import broken_limits, panels
from dashpot.problems.files.description import Words
from dashpot.problems.sampling.values import Values
from dashpot.problems.variant import Blocks, Part
from dashpot.problems.writing.numbers import shown
from dashpot.problems.writing.words import listed, listed_names, maths, name_latex, plural


class ResponseOptions(TimedOptions):
    outputs: Words = Field(
        (), description="Variables or their rates; by default the first and last."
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
        view, options, place = self.view, self.options, f"{self.place}.outputs"
        if not (self.excitations or self.states):
            raise self.refuse("nothing sets the system moving", self.words.add_input)
        named = [
            view.read_coordinate(name.removesuffix("'"), place) + "'" * ("'" in name)
            for name in options.outputs
        ]
        self.outputs = list(dict.fromkeys(named or (view.watched[0], view.watched[-1])))
        self.static = self._static(self.model)
        if "static" in options.read and not self.static:
            cause = f"a static value needs a unique {self.words.rest}, and inputs that level off"
            raise self.refuse(cause, 'Read "final" instead.', "read")
        usual = ("peak", "peak_time", "static" if self.static else "final")
        self.read = list(dict.fromkeys(options.read or usual))
        # A draw is tested and then used, but simulated only once.
        self._simulated = lru_cache(maxsize=2)(lambda items: self._curves(self.model, dict(items)))

    def _static(self, model: Model) -> dict[str, Expr]:
        inputs = self.excitations
        passing = any(each.waveform.shape in ("pulse", "trapezoid") for each in inputs)
        if not all(each.levels_off for each in inputs) or (passing and len(inputs) > 1):
            return {}
        try:
            rest = steady_state(model)
        except InputError:
            return {}
        return {name: rest[name] for name in self.outputs if name in rest and any(rest.values())}

    @cached_property
    def _wrong_rests(self) -> list[WrongRest]:
        return wrong_rests(self, self.static) if "static" in self.read else []

    def curves(self, values: Values) -> list[Curve]:
        return self._simulated(tuple(values.items()))

    def _curves(
        self, model: Model, values: Values, other: Mapping[str, Signal] | None = None
    ) -> list[Curve]:
        signals, point = {**self.signals(values), **(other or {})}, self._at_height(values)
        response = simulate(model, values, signals, self.until(values), self.start(values))
        rest = self.static if model is self.model else self._static(model)
        static = {name: self.write.value(formula, point) for name, formula in rest.items()}
        plateau = max((each.plateau for each in self.excitations), default=0.0)
        sizes = [sized_value(self.write.tree(formula), point).size for formula in rest.values()]
        scale = max([*sizes, *(float(abs(response.of(n)).max()) for n in model.coordinates)])
        return [
            Curve(name, model.unit(name), response, static.get(name), plateau, scale)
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
        return [[*map(curve.for_key, self._asked(curve))] for curve in self.curves(values)]

    def pose(self, values: Values) -> Part:
        rows = self._rows(values)
        found = list(chain(*rows))
        measures = readings.measures(found)
        run = (self.numbers(values), self.formulas(values), self.until(values), self.start(values))
        follows = measured(self.sources, self.view.text, measures, *run)
        of_models = readings.of_wrong_models(self, lambda m: self._read(self._curves(m, values)))
        mistakes = [*self._of_statics(values, exact=True), *self._of_inputs(values), *of_models]
        key = readings.readings_key(self, found, mistakes, follows)
        how = typing_guide("Each with its name and unit:", ", ".join(measures))
        entry = named_entry(measures, how)
        return self.new_part(self._prompt(values), key, readings.reading_lines(rows), entry, 2, 0.5)

    def unfair(self, values: Values) -> Iterator[str]:
        curves = self.curves(values)
        found = [curve.reading(what) for curve in curves for what in self._asked(curve)]
        for curve in curves:
            if "peak_time" in self.read and curve.margin < NEAR:
                yield f"the peak of {curve.name} has no clear time"
        for mistake in self._of_statics(values):
            if mistake.passes(found):
                yield f"the mistake {mistake.id} would pass for the static value"
        yield from broken_limits(self.model, curves[0].response)

    def _of_statics(self, values: Values, exact: bool = False) -> Iterator[WrongNumbers]:
        point, value_of = self._at_height(values), self.write.result if exact else self.write.value
        for id, say, hint, wrong in self._wrong_rests:
            found = {reading_name(n, "static"): value_of(wrong[n], point) for n in wrong}
            yield WrongNumbers(id, say, hint, found)

    def _of_inputs(self, values: Values) -> Iterator[WrongNumbers]:
        for name, signal in self.signals(values).items():
            if signal.shape == "trapezoid":
                square = {name: replace(signal, shape="pulse", times=signal.times[::3])}
                wrong = readings.values_of(self._read(self._curves(self.model, values, square)))
                say = f"These values are those of a square pulse, but {name} has sloping sides."
                yield WrongNumbers(f"square-pulse:{name}", say, "Plot the input you used.", wrong)

    def _read(self, curves: Sequence[Curve]) -> list[Reading]:
        return [curve.for_key(what) for curve in curves for what in self.read]

    def _start_words(self) -> str:
        if not self.initial:
            return self.words.from_zero
        given = (
            f"${name_latex(name)}(0) = "
            f"{name_latex(at) if isinstance(at, str) else shown(at, self.model.unit(name))}$"
            for name, at in self.initial.items()
        )
        others = ", with all else zero," * (len(self.initial) < len(self.states))
        return f"from {listed(given)}{others}"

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
            f"Simulate the {self.words.motion} {self._start_words()} up to $t = {end}$, and plot "
            f"{listed_names([*inputs, *self.outputs])}. {plural(curves, 'For', 'For each of')} "
            f"{listed_names(self.outputs)}, give {listed(words[w] for w in words if w in asked)}."
        )

    def steps(self, values: Values, answer: Blocks) -> Iterator[Step]:
        yield from self.recalled
        curves, point = self.curves(values), self._at_height(values)
        if self.static:
            lines = tuple(
                self.write.working(name_latex(name), formula, point, self.model.unit(name), True)
                for name, formula in self.static.items()
            )
            prose = "With any input at full height and nothing changing, the balances give"
            yield "Static values", prose, [Equations(lines)]
        prose = f"Integrate the equations {self._start_words().rstrip(',')}."
        if any(any(each.waveform.times) for each in self.excitations):
            prose += " Keep the solver's steps short, or it may pass over a corner of the input."
        yield "Simulate", prose, [self._figure(curves)]
        prose = "The plot gives"
        if curves[0].overshoot >= 0.5 and not self.initial:
            excess = f"{curves[0].overshoot:.0f}\\%"
            prose = f"At its peak, {maths(curves[0].name)} overshoots its static value by {excess}."
        yield "Read off", prose, answer

    def _figure(self, curves: Sequence[Curve]) -> Figure:
        response, marks = curves[0].response, {each.name: each.peak for each in curves}
        levels = {each.name: each.level for each in curves if each.static is not None}
        stacked = panels(self, response, self.model.inputs, height=2.2)
        stacked += panels(self, response, self.outputs, marks, levels)
        caption = "Dots mark the peaks" + ", and dotted lines the static values" * bool(levels)
        plot = Plot(stacked, alt="The input and the response against time.")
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
        if self.model.order == 2 and matrix_of(self.model, 2, values).any():
            frequencies = ",\\; ".join(shown(mode.frequency) for mode in modes(self.model, values))
            rows["Undamped frequencies (rad/s)"] = f"${frequencies}$"
        return rows
