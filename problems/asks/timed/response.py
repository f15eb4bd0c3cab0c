"""`response`: the response in time, graded by values that are read off its plot."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, lru_cache
from itertools import chain
from typing import Literal

import numpy as np
from pydantic import Field
from sympy import Expr, Symbol

from dashpot.documents.tree import Equations, Figure, Table
from dashpot.dynamics.analysis import matrix_of, modes
from dashpot.dynamics.equilibrium import steady_state
from dashpot.dynamics.model import Model
from dashpot.dynamics.numeric.response import Response
from dashpot.dynamics.simulation.first_order import first_order
from dashpot.dynamics.simulation.integration import Sample
from dashpot.dynamics.simulation.rates import TangentRates
from dashpot.dynamics.simulation.settling import rest_near, value_at
from dashpot.dynamics.simulation.trajectory import ROUGH, Trajectory, trajectory
from dashpot.dynamics.states import full_states, state_space
from dashpot.errors import InputError
from dashpot.grader.follow_through.follows import Follows, Measure, measured
from dashpot.notation.round_off import sized_value
from dashpot.problems.asks.framework import readings
from dashpot.problems.asks.framework.ask import NEAR, named_entry, typing_guide
from dashpot.problems.asks.framework.mistakes import (
    MOST_COORDINATES,
    plausible,
    solved,
    wrong_rests,
)
from dashpot.problems.asks.framework.readings import Reading, WrongNumbers
from dashpot.problems.asks.framework.situation import Situation
from dashpot.problems.asks.framework.subject import Step, WrongRest
from dashpot.problems.asks.framework.vocabulary import Lesson
from dashpot.problems.asks.timed.ask import Timed, TimedOptions
from dashpot.problems.asks.timed.curves import Curve, reading_name
from dashpot.problems.asks.timed.inputs import time_unit
from dashpot.problems.asks.timed.plots import against_time, panels
from dashpot.problems.asks.timed.wording import readings_wanted
from dashpot.problems.files.description import Words
from dashpot.problems.sampling.values import Values
from dashpot.problems.variant import Blocks, Part
from dashpot.problems.writing.numbers import shown
from dashpot.problems.writing.words import listed, listed_names, maths, name_latex

MOST_SIMULATED = 10  # wrong models, for each student
STILL = 0.1  # in SI: the size by which a zero is judged, where nothing at all moves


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
        if not (self.varied or self.initial.given or self._is_loaded):
            cure = self.words.add_input + f" Or give `start` under [{self.place}]." * bool(
                self.states
            )
            raise self.refuse("nothing sets the system moving", cure)
        named = [
            view.read_coordinate(name.removesuffix("'"), place) + "'" * ("'" in name)
            for name in options.outputs
        ]
        watched = view.watched or list(self.equations.eliminated)[-1:]
        self.outputs = list(dict.fromkeys(named or (watched[0], watched[-1])))
        for name in self.outputs if self.is_simulated else ():
            form = first_order(self.model)
            if form.lacks(form.resolved(Symbol(name))):
                raise self.refuse(
                    f"the simulation does not give {name}", "Leave it out.", "outputs"
                )
        self.static = self._static(self.model)
        may_rest = self._levels_off if self.is_simulated else bool(self.static)
        if "static" in options.read and not may_rest:
            raise self._no_static()
        usual = ("peak", "peak_time", "static" if may_rest else "final")
        self.read = list(dict.fromkeys(options.read or usual))
        self._drawn = lru_cache(maxsize=2)(lambda items: self._true_curves(dict(items)))

    def _no_static(self) -> InputError:
        cause = f"a static value needs a unique {self.words.rest}, and inputs that level off"
        return self.refuse(cause, 'Read "final" instead.', "read")

    @property
    def _levels_off(self) -> bool:
        inputs = self.varied
        passing = any(each.waveform.shape in ("pulse", "trapezoid") for each in inputs)
        return all(each.levels_off for each in inputs) and not (passing and len(inputs) > 1)

    def _static(self, model: Model) -> dict[str, Expr]:
        """The static values in symbols. Those of a simulated model are found in numbers."""
        if self.is_simulated or not self._levels_off:
            return {}
        try:
            rest = steady_state(model)
        except InputError:
            return {}
        idle = {
            Symbol(x.name): 0
            for x in self.excitations
            if x not in self.varied and not x.quantity.ambient
        }
        is_loaded = any(each.subs(idle) != 0 for each in rest.values())
        return {name: rest[name] for name in self.outputs if name in rest and is_loaded}

    @cached_property
    def _wrong_rests(self) -> list[WrongRest]:
        return wrong_rests(self, self.static) if "static" in self.read and self.static else []

    def curves(self, values: Values) -> list[Curve]:
        return self._drawn(tuple(values.items()))

    def _true_curves(self, values: Values) -> list[Curve]:
        rest = self.trial(values, True).rest if self.is_simulated and self._levels_off else None
        return self._curves(self.model, values, self.run(values), rest)

    def _curves(
        self, model: Model, values: Values, run: Response | Trajectory, rest: Sample | None = None
    ) -> list[Curve]:
        """`rest` is the steady state of a simulated model."""
        point = self._at_height(values)
        formulas = self.static if model is self.model else self._static(model)
        static = {name: self.write.value(formula, point) for name, formula in formulas.items()}
        sizes = [sized_value(self.write.tree(each), point).size for each in formulas.values()]
        if rest and any(rest.state or [1]):
            found = {name: value_at(rest, name) for name in self.outputs}
            static = {n: x for n, x in found.items() if x is not None and (x or "'" not in n)}
        plateau = max((each.plateau for each in self.varied), default=0.0)
        return [
            Curve(
                name,
                model.scale(name),
                run,
                static.get(name),
                plateau,
                self._scale(name, run, sizes),
                self._is_on_rise(name),
                self._time_unit(values),
            )
            for name in self.outputs
        ]

    def _is_on_rise(self, name: str) -> bool:
        return name in self.model.variables and bool(self.model.variables[name].scale)

    def _scale(self, name: str, run: Response | Trajectory, sizes: Sequence[float]) -> float:
        """The size of all that is like this output. `sizes` are those of the static formulas."""
        model = self.model
        if not self.follows_scale:
            return max([*sizes, *(float(abs(run.of(n)).max()) for n in model.coordinates)])
        named = (name, *self.coordinates, *model.inputs, *self.equations.eliminated)
        alike = [n for n in named if model.scale(n) == model.scale(name)]
        extremes = [float(of(run.of(each))) for each in alike for of in (np.min, np.max)]
        if self._is_on_rise(name):
            return max(extremes) - min(extremes) or 1.0
        return max(map(abs, extremes)) or STILL

    def _time_unit(self, values: Values) -> str:
        return "s" if self.subject.has_fixed_scale else time_unit(self.until(values))

    def _at_height(self, values: Values) -> dict[str, float]:
        return {**values, **{name: each.height for name, each in self.signals(values).items()}}

    def _asked(self, curve: Curve) -> list[str]:
        read, idle = self.read, {"peak_time"} if not curve.has_peak_time else set()
        if curve.static is None and self.is_simulated and not self.options.read:
            read = ["peak", "peak_time", "final"]
        if curve.static is None:
            idle.add("static")
        if "final" in read and curve.peaks_at_the_end:
            idle.add("peak")
        return [each for each in read if each not in idle] or ["peak"]

    def _rows(self, values: Values) -> list[list[Reading]]:
        return [[*map(curve.for_key, self._asked(curve))] for curve in self.curves(values)]

    def pose(self, values: Values) -> Part:
        self.check_run(values)
        if "static" in self.options.read and all(x.static is None for x in self.curves(values)):
            raise self._no_static()
        rows = self._rows(values)
        found = list(chain(*rows))
        measures = readings.measures(found)
        of_models = self._of_models(values)
        mistakes = [*self._of_statics(values, exact=True), *self._of_inputs(values), *of_models]
        key = readings.readings_key(self, found, mistakes, self._follows(measures, values))
        has_units = any(each.unit for each in measures.values())
        how = typing_guide(f"Each with its name{' and unit' * has_units}:", ", ".join(measures))
        entry = named_entry(measures, how)
        return self.new_part(self._prompt(values), key, readings.reading_lines(rows), entry, 2, 0.5)

    def _follows(self, measures: Mapping[str, Measure], values: Values) -> Follows:
        """The grader solves only linear equations. Others follow through by the listed mistakes."""
        if self.is_simulated:
            return {}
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
        found = [curve.for_fairness(what) for curve in curves for what in self._asked(curve)]
        for curve in curves:
            if "peak_time" in self.read and curve.margin < NEAR:
                yield f"the peak of {curve.name} has no clear time"
            if self.is_simulated and curve.is_still:
                yield f"{curve.name} never changes"
            if self.is_simulated and "static" in self.options.read and curve.static is None:
                yield f"{curve.name} has no static value"
        for mistake in self._of_statics(values):
            if mistake.passes(found):
                yield f"the mistake {mistake.id} would pass for the static value"
        yield from faults

    def _of_models(self, values: Values) -> Iterator[WrongNumbers]:
        def read(model: Model) -> dict[str, readings.Number]:
            if self.is_simulated and first_order(model).states != self.states:
                raise ValueError
            return self._read(model, values, self.respond(model, values))

        wrong = plausible(self)
        if self.is_simulated and len(self.coordinates) <= MOST_COORDINATES:
            made = (x for x in self.view.mistakes if x.in_numbers or x.in_equations)
            wrong = sorted(made, key=lambda each: not each.in_numbers)[:MOST_SIMULATED]
        for each, found in solved(wrong, read):
            yield WrongNumbers(each.id, each.say, each.hint, found)
        if self.is_simulated:
            yield from self._of_linearising(values)

    def _of_linearising(self, values: Values) -> Iterator[WrongNumbers]:
        """The response of the model that is linearised where the inputs would leave it."""
        rest, form = self.trial(values, True).rest, first_order(self.model)
        if not rest or form.switches:
            return
        with suppress(InputError, ArithmeticError, ValueError):
            state = np.nan_to_num(rest.state).tolist()
            rates = TangentRates(rest.interval.rates, state, rest.interval.given(rest.time))
            run = (self.signals(values), self.until(values), self.start(values), ROUGH)
            curves = self._curves(self.model, values, trajectory(rates, *run), rest)
            say = "These values are those of the linearised model, which holds only near its "
            say += "operating point."
            yield WrongNumbers("linearised", say, "Simulate the exact equations.", self._of(curves))

    def _of_statics(self, values: Values, exact: bool = False) -> Iterator[WrongNumbers]:
        point, value_of = self._at_height(values), self.write.result if exact else self.write.value
        for id, say, hint, wrong in self._wrong_rests:
            found = {reading_name(n, "static"): value_of(wrong[n], point) for n in wrong}
            yield WrongNumbers(id, say, hint, found)

    def _of_inputs(self, values: Values) -> Iterator[WrongNumbers]:
        for name, signal in self.signals(values).items():
            if signal.shape == "trapezoid":
                square = {name: replace(signal, shape="pulse", times=signal.times[::3])}
                try:
                    wrong = self._read(self.model, values, self.respond(self.model, values, square))
                except InputError:
                    continue
                say = f"These values are those of a square pulse, but {name} has sloping sides."
                yield WrongNumbers(f"square-pulse:{name}", say, "Plot the input you used.", wrong)

    def _read(
        self, model: Model, values: Values, run: Response | Trajectory
    ) -> dict[str, readings.Number]:
        """The readings of a mistaken run. It is taken to rest near where the true model does."""
        rest = None
        if isinstance(run, Trajectory) and any(x.static is not None for x in self.curves(values)):
            true = self.trial(values, True).rest
            rest = true and rest_near(
                true._replace(interval=replace(true.interval, rates=run.rates))
            )
        return self._of(self._curves(model, values, run, rest))

    def _of(self, curves: Sequence[Curve]) -> dict[str, readings.Number]:
        if not self.is_simulated:
            return readings.values_of(curve.for_key(what) for curve in curves for what in self.read)
        kinds = (
            (x, ["peak", "peak_time", "final"] + ["static"] * (x.static is not None))
            for x in curves
        )
        return readings.values_of(curve.for_key(what) for curve, each in kinds for what in each)

    @property
    def _plotted(self) -> list[str]:
        """The inputs that have a curve to draw."""
        return [each.name for each in self.varied if each.waveform.shape != "impulse"]

    def _prompt(self, values: Values) -> str:
        end = shown(self.until(values), self._time_unit(values))
        asked = {curve: self._asked(curve) for curve in self.curves(values)}
        text = (
            f"Simulate the {self.words.motion} {self.initial.words(values)} up to $t = {end}$, and "
            f"plot {listed_names([*self._plotted, *self.outputs])}. "
        )
        if self.is_simulated:
            text += "Do not linearise. "
        if self.is_simulated and first_order(self.model).switches:
            text += "What dry friction can hold stays still: at rest it has the same limit. "
        text += readings_wanted(asked, [each.name for each in self.varied], end)
        return text + " Leave out any impulse in a curve." * self._may_have_impulse

    @cached_property
    def _may_have_impulse(self) -> bool:
        """Whether an output may hold an impulse, which has no height to read."""
        if self.is_simulated:
            form = first_order(self.model)
            direct = {x.name for n in self.outputs for x in form.resolved(Symbol(n)).free_symbols}
            direct |= form.felt if direct & set(form.unknowns) else set()
        else:
            space = state_space(self.model, full_states(self.model), shifted=True)
            direct = {name for each in self.outputs for name in space.output_form(Symbol(each))}
        return any(
            each.name + "'" * order in direct and (self.follows_scale or not each.smoothness)
            for each in self.varied
            for order in range(4)
            if order >= each.smoothness
        )

    def steps(self, values: Values, answer: Blocks) -> Iterator[Step]:
        yield from self.recalled
        curves, point = self.curves(values), self._at_height(values)
        if self.static:
            lines = tuple(
                self.write.working(name_latex(name), formula, point, self.model.scale(name), True)
                for name, formula in self.static.items()
            )
            prose = "With any input at full height and nothing changing, the balances give"
            yield "Static values", prose, [Equations(lines)]
        elif settled := [each for each in curves if each.static is not None]:
            lines = tuple(f"{name_latex(x.name)} &= {shown(x.level, x.unit)}" for x in settled)
            prose = "With any input at full height and nothing changing, solve the balances in "
            yield "Static values", f"{prose}numbers.", [Equations(lines)]
        prose = f"Integrate the equations {self.initial.words(values).rstrip(',')}."
        if any(each.waveform.shape == "impulse" for each in self.varied):
            prose += " An impulse changes the state at once, so go on from the state just after it."
        if self.is_simulated and first_order(self.model).switches:
            prose += " Where a sliding speed reaches zero, it stays zero for as long as friction "
            prose += "can balance the other terms."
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
        levels = {each.name: each.level for each in curves if each.static is not None}
        stacked = panels(self, response, self._plotted, height=2.2)
        stacked += panels(self, response, self.outputs, marks, levels)
        caption = "Dots mark the peaks" + ", and dotted lines the static values" * bool(levels)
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
        if (
            not self.is_simulated
            and self.model.order == 2
            and matrix_of(self.model, 2, values).any()
        ):
            frequencies = ",\\; ".join(shown(mode.frequency) for mode in modes(self.model, values))
            rows["Undamped frequencies (rad/s)"] = f"${frequencies}$"
        return rows
