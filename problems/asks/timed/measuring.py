"""The curves of a response's outputs, and which values are read off each."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Literal

import numpy as np
from pydantic import Field
from sympy import Expr, Symbol

from dashpot.dynamics.analysis import poles
from dashpot.dynamics.equilibrium import steady_state
from dashpot.dynamics.model import Model
from dashpot.dynamics.numeric.response import Response
from dashpot.dynamics.simulation.first_order import first_order
from dashpot.dynamics.simulation.integration import Sample
from dashpot.dynamics.simulation.rates import Accuracy, Rates
from dashpot.dynamics.simulation.settling import value_at
from dashpot.dynamics.simulation.trajectory import Trajectory, trajectory
from dashpot.dynamics.states import full_states, state_space
from dashpot.errors import InputError
from dashpot.notation.values.round_off import sized_value
from dashpot.problems.asks.timed.ask import Timed, TimedOptions
from dashpot.problems.asks.timed.curves import Curve
from dashpot.problems.asks.timed.inputs import LONG_UNITS, time_unit
from dashpot.problems.files.description import Words
from dashpot.problems.sampling.values import Values, per_draw

STILL = 0.1  # in SI: the size by which a zero is judged, where nothing at all moves
EARLY_SHARES = (0.2, 0.1, 0.4, 0.5, 0.6, 0.8, 0.05, 0.02)  # of the run, the best first
UNDER_WAY = (0.15, 0.85)  # of a curve's range
# A long run is made a second time, less exactly. It must end within this share of each range.
FEW_STEPS, SECOND, AGREEMENT = 700, Accuracy(1e-6, 100, 30_000), 0.005


class ResponseOptions(TimedOptions):
    outputs: Words = Field(
        (), description="Variables or their rates; by default the first and last."
    )
    read: tuple[Literal["peak", "peak_time", "static", "final", "early"], ...] = Field(
        (), description="What to read off each curve."
    )


class Measuring(Timed):
    """The part of `response` that does not depend on how it is put to the student."""

    Options = ResponseOptions

    def derive(self) -> None:
        super().derive()
        if not (self.varied or self.initial.given or self.is_loaded):
            start = f" Or give `start` under [{self.place}]." * bool(self.states)
            raise self.refuse("nothing sets the system moving", self.words.add_input + start)
        self.outputs = self._read_outputs()
        self.static = self._static(self.model)
        may_rest = self._levels_off if self.is_simulated else bool(self.static)
        if "static" in self.options.read and not may_rest:
            raise self.no_static()
        usual = ("peak", "peak_time", "static" if may_rest else "final")
        self.read = list(dict.fromkeys(self.options.read or usual))
        self.curves = per_draw(self._true_curves)
        self._repeats = per_draw(self._is_repeatable)

    def _read_outputs(self) -> list[str]:
        view, place = self.view, f"{self.place}.outputs"
        named = [
            view.read_coordinate(name.removesuffix("'"), place) + "'" * ("'" in name)
            for name in self.options.outputs
        ]
        watched = view.watched or list(self.equations.eliminated)[-1:]
        if not (named or watched):
            raise self.refuse("the system has no variable to plot", self.words.add_store)
        for name in named if self.is_simulated else ():
            if (form := first_order(self.model)).lacks(form.resolved(Symbol(name))):
                raise InputError(place, f"the simulation does not give {name}", "Leave it out.")
        return list(dict.fromkeys(named or (watched[0], watched[-1])))

    def no_static(self) -> InputError:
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
        off = (x.name for x in self.excitations if not (x in self.varied or x.quantity.ambient))
        zeros = dict.fromkeys(map(Symbol, off), 0)
        is_loaded = any(each.xreplace(zeros) != 0 for each in rest.values())
        return {name: rest[name] for name in self.outputs if name in rest and is_loaded}

    def breakdowns(self, values: Values) -> Iterator[str]:
        """Also that two good solvers would disagree, as they do in chaos."""
        yield from (faults := list(super().breakdowns(values)))
        if self.is_simulated and not faults and not self._repeats(values):
            yield "the response is so sensitive that solvers disagree on it"

    def _is_repeatable(self, values: Values) -> bool:
        if len((run := self.run(values)).times) < FEW_STEPS:
            return True
        rates = Rates(first_order(self.model), values, SECOND)
        other = trajectory(rates, self.signals(values), self.until(values), self.start(values))
        pairs = ((run.of(name), other.of(name)) for name in self.states)
        return all(abs(a[-1] - b[-1]) <= AGREEMENT * np.ptp(a) + 1e-9 for a, b in pairs)

    def at_height(self, values: Values) -> dict[str, float]:
        return {**values, **{name: each.height for name, each in self.signals(values).items()}}

    def time_unit(self, values: Values) -> str:
        return time_unit(self.until(values)) if self.subject.has_own_time_unit else "s"

    def _true_curves(self, values: Values) -> list[Curve]:
        rest = self.trial(values, True).rest if self.is_simulated and self._levels_off else None
        curves = self.curves_of(self.model, values, self.run(values), rest)
        if (
            self.follows_scale
            and self.static
            and any(x.real > 0 for x in poles(self.model, values))
        ):
            curves = [replace(each, static=None) for each in curves]  # it would never rest there
        if not (self.follows_scale or "early" in self.read):
            return curves
        wanting = [each for each in curves if not each.has_peak_time] or curves
        early = _early_time(wanting, self.until(values))
        return [replace(each, early=early) for each in curves]

    def curves_of(
        self,
        model: Model,
        values: Values,
        run: Response | Trajectory,
        rest: Sample | None = None,
        early: float = 0.0,
    ) -> list[Curve]:
        """`rest` is the steady state of a simulated model."""
        point = self.at_height(values)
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
                self.is_on_rise(name),
                self.time_unit(values),
                early,
            )
            for name in self.outputs
        ]

    def _scale(self, name: str, run: Response | Trajectory, sizes: Sequence[float]) -> float:
        """The size of all that is like this output. `sizes` are those of the static formulas."""
        model = self.model
        if not self.follows_scale:
            return max([*sizes, *(float(abs(run.of(n)).max()) for n in model.coordinates)])
        own = run.of(name)
        if not self.is_on_rise(name) and (size := float(abs(own).max())) > 1e-9:
            return size  # which spares working out the others
        named = (name, *self.coordinates, *model.inputs, *self.equations.eliminated)
        alike = [n for n in named if model.scale(n) == model.scale(name)]
        extremes = [float(of(run.of(each))) for each in alike for of in (np.min, np.max)]
        if self.is_on_rise(name):
            return max(extremes) - min(extremes) or 1.0
        return max(map(abs, extremes)) or STILL

    def asked(self, curve: Curve) -> list[str]:
        """What is read off a curve. One with no crest shows its pace by an early value."""
        read, idle = self.read, {"peak_time"} if not curve.has_peak_time else set()
        if self.follows_scale and not self.options.read:
            last = "final" if curve.static is None else "static"
            is_plain = not (curve.has_peak_time or curve.peaks_within or curve.is_still)
            read = ["early", last] if is_plain and self.states else ["peak", "peak_time", last]
        if curve.static is None:
            idle.add("static")
        if "final" in read and curve.peaks_at_the_end:
            idle.add("peak")
        return [each for each in read if each not in idle] or ["peak"]

    @cached_property
    def may_have_impulse(self) -> bool:
        """Whether an output may hold an impulse, which has no height to read."""
        rough = [x for x in self.varied if self.follows_scale or not x.smoothness]
        if not rough:
            return False
        if self.is_simulated:
            form = first_order(self.model)
            direct = {x.name for n in self.outputs for x in form.resolved(Symbol(n)).free_symbols}
            direct |= form.felt if direct & set(form.unknowns) else set()
        else:
            space = state_space(self.model, full_states(self.model), shifted=True)
            direct = {name for each in self.outputs for name in space.output_form(Symbol(each))}
        return any(x.name + "'" * n in direct for x in rough for n in range(4) if n >= x.smoothness)


def _early_time(curves: Sequence[Curve], end: float) -> float:
    """The round time at which most of these curves are well under way, and far from settled."""

    def under_way(share: float) -> int:
        count = 0
        for each in curves:
            heights = each.response.of(each.name)
            now = np.interp(share * end, each.response.times, heights) - heights.min()
            count += UNDER_WAY[0] * np.ptp(heights) < now < UNDER_WAY[1] * np.ptp(heights)
        return count

    size = next((size for unit, size, _ in LONG_UNITS if unit == curves[0].time_unit), 1)
    return size * float(f"{max(EARLY_SHARES, key=under_way) * end / size:.3g}")
