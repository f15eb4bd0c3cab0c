"""What the asks that follow a system in time share: its inputs, its start and its end."""

from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from math import log2
from typing import Any

from pydantic import Field
from sympy import Expr, S, Symbol

from dashpot.dynamics.algebra import ONE
from dashpot.dynamics.analysis import poles, simulate
from dashpot.dynamics.model import Model
from dashpot.dynamics.numeric.response import Response
from dashpot.dynamics.signals import Signal
from dashpot.dynamics.simulation.first_order import first_order
from dashpot.dynamics.simulation.integration import RunawayError
from dashpot.dynamics.simulation.rates import FINE, ROUGH, TRIAL, Rates
from dashpot.dynamics.simulation.settling import Trial
from dashpot.dynamics.simulation.trajectory import Trajectory, trajectory
from dashpot.dynamics.symbols import order_of
from dashpot.errors import InputError
from dashpot.problems.asks.framework.ask import Ask
from dashpot.problems.asks.framework.situation import Request
from dashpot.problems.asks.timed.inputs import excitations
from dashpot.problems.asks.timed.plots import broken_limits, duration, round_end
from dashpot.problems.asks.timed.start import Start
from dashpot.problems.files.toml_file import Strict
from dashpot.problems.sampling.values import Values, per_draw
from dashpot.problems.systems.input_table import read_seconds
from dashpot.problems.writing.listings import Piece

Items = tuple[tuple[str, float], ...]  # one student's values

USUAL_START = (0.1, 1.0)  # of a position or a speed, where nothing else would start a response
FILLED = 5.0  # volts, kelvins or metres
LATEST_END = 1e7  # seconds
OTHER_VALUES = "Change the values, the inputs or `start`, or end sooner with `until`."


class TimedOptions(Strict):
    until: float | str | None = Field(
        None, description='The end: seconds, or such as "5 ms". By default, when it settles.'
    )
    start: dict[str, float | str] = Field(
        {}, description="Initial values: SI numbers, quantities, or names under [given]."
    )


class Timed(Ask):
    Options = TimedOptions
    needs_linear = False
    runs_inputs = obeys_small = True

    def written_options(self, request: Request) -> dict[str, Any]:
        """The options, with any `until` and `start` of the section's `rhs` or `response`."""
        requests, common = self.situation.requests, TimedOptions.model_fields
        beside = (each.options for each in requests if each.kind in ("rhs", "response"))
        shared = {name: at for each in beside for name, at in each.items() if name in common}
        return shared | dict(request.options)

    @property
    def is_simulated(self) -> bool:
        """Whether the model is integrated step by step. A linear one is solved exactly."""
        return not self.view.is_linear

    @property
    def can_stick(self) -> bool:
        """Whether a term jumps with the sign of something, as dry friction does."""
        return self.is_simulated and bool(first_order(self.model).switches)

    @property
    def follows_scale(self) -> bool:
        """Whether its solver, its tolerances and its limits go by the system's own sizes."""
        return self.is_simulated or not self.subject.has_fixed_scale

    def derive(self) -> None:
        self.excitations, self.states = excitations(self), self.view.states
        self.varied = [each for each in self.excitations if each.waveform.shape != "none"]
        if self.is_simulated:
            self.states = first_order(self.model).states
            self._check_simulation()
        self.end = self._read_end()
        self.initial = Start(self, self.states, self.options.start)
        if not (self.initial.given or self.varied or self.is_loaded):
            self._disturb()
        # A draw is tested and then used, but simulated only once.
        self._trial: Callable[[Items, bool], Trial]
        self.run: Callable[[Values], Response | Trajectory]
        self._trial = lru_cache(maxsize=4)(lambda items, held: self._new_trial(dict(items), held))
        self.run = per_draw(lambda values: self.respond(self.model, values))
        for other in self.earlier:
            if isinstance(other, Timed) and other._setting == self._setting:
                self._trial, self.run = other._trial, other.run

    @property
    def _setting(self) -> tuple[object, ...]:
        return self.situation, self.view, self.end, self.initial.given

    def _read_end(self) -> float:
        if self.options.until is None:
            return 0.0
        end = read_seconds(str(self.options.until), f"{self.place}.until")
        if not 0 < end <= LATEST_END:
            cure = f"Give a time above zero, and up to {LATEST_END:,.0f} s."
            raise self.refuse(f"a response cannot end at {end:g} s", cure, "until")
        return end

    def _check_simulation(self) -> None:
        form = first_order(self.model)
        try:
            form.check()
        except InputError as error:
            raise self.refuse(error.cause, error.cure) from None
        for each in self.varied:
            felt = (order for order in range(4) if each.name + "'" * order in form.felt)
            for order in (order for order in felt if order >= each.smoothness):
                name = each.name + "'" * order
                if order > each.smoothness or not form.is_proportional_to(name):
                    cause = f"{name} would be infinite, and the model is not linear"
                    cure = f'Under [inputs], give {each.name} a smoother shape, such as "sine".'
                    raise self.refuse(cause, cure)

    @property
    def is_loaded(self) -> bool:
        """Whether a constant term, such as a weight, moves the system away from zero."""
        if not self.is_simulated:
            return ONE in self.view.felt
        form = first_order(self.model)
        zeros = {
            Symbol(n): S.Zero for n in (*form.states, *form.unknowns, *form.given, *form.signs)
        }
        return any(each.xreplace(zeros) != 0 for each in form.residuals)

    def _disturb(self) -> None:
        """Gives one state a start, if any has a natural zero to return to."""
        free = [name for name in self.states if not self.is_on_rise(name)]
        if free and self.subject.has_fixed_scale:
            first = next((name for name in free if order_of(name)), free[0])
            self.initial.add(first, USUAL_START[order_of(first)])
        elif free:
            self.initial.add(min(free, key=lambda name: self.model.unit(name) == "A"), 1.0)

    def needed_values(self) -> list[str]:
        return self.initial.names

    def start(self, values: Values) -> dict[str, float]:
        return self.initial.state(values)

    def signals(self, values: Values) -> dict[str, Signal]:
        return {each.name: each.signal(values) for each in self.excitations}

    def formulas(self, values: Values, until: float = 0.0) -> dict[str, list[Piece]]:
        return {each.name: each.pieces(values, until=until) for each in self.excitations}

    def numbers(self, values: Values) -> dict[str, float]:
        """The constants of the system and of its inputs."""
        names = [*self.model.constants, *(n for each in self.excitations for n in each.names)]
        return {name: values[name] for name in names if name in values}

    def until(self, values: Values) -> float:
        if self.end:
            return self.end
        signals, by_clock = self.signals(values).values(), self.subject.has_own_time_unit
        is_endless = not any(each.times or each.frequency for each in signals)
        if self.is_simulated:
            span = self.trial(values).span
        elif self.follows_scale and is_endless and not any(poles(self.model, values)):
            span = self._filling_time(values)
        else:
            model = self.view.linear.model
            return duration(model, values, signals, self.subject.has_fixed_scale, by_clock)
        return min(round_end([span], signals, by_clock=by_clock), LATEST_END)

    def _filling_time(self, values: Values) -> float:
        """How long a model that only integrates takes to change by a few of its SI units."""
        start = self.start(values)
        run = simulate(self.model, values, self.signals(values), 2.0, start)
        first, second = (
            max((abs(run.at(x, time) - start.get(x, 0.0)) for x in self.states), default=0.0)
            for time in (1.0, 2.0)
        )
        return (FILLED / first) ** (1 / log2(second / first)) if 0 < 1.5 * first < second else 0.0

    def trial(self, values: Values, held: bool = False) -> Trial:
        """A long run in which a wave is a step. If `held`, each input stays at its full height."""
        steps = all(each.waveform.shape == "step" for each in self.varied)
        return self._trial(tuple(values.items()), held or steps)

    def _new_trial(self, values: Values, held: bool) -> Trial:
        signals = {each.name: each.levelled(values, held) for each in self.excitations}
        return Trial(Rates(first_order(self.model), values, TRIAL), signals, self.start(values))

    def respond(
        self, model: Model, values: Values, other: Mapping[str, Signal] | None = None
    ) -> Response | Trajectory:
        """The response of the model or of a wrong one, with any `other` shapes for the inputs."""
        signals = {**self.signals(values), **(other or {})}
        end, start = self.until(values), self.start(values)
        if not self.is_simulated:
            return simulate(model, values, signals, end, start)
        accuracy = FINE if model is self.model and not other else ROUGH
        return trajectory(Rates(first_order(model), values, accuracy), signals, end, start)

    def limits(self, values: Values) -> dict[str, Expr]:
        """The model's limits, and that no root is taken of a negative number."""
        found = dict(self.model.limits)
        for base in first_order(self.model).roots(values) if self.is_simulated else ():
            if base not in found.values():
                found[f"{self.write.text(base)} turns negative under a root"] = base
        return found

    def is_on_rise(self, name: str) -> bool:
        """Whether a variable has no natural zero, as a temperature has none."""
        return name in self.model.variables and bool(self.model.variables[name].scale)

    def breakdowns(self, values: Values) -> Iterator[str]:
        """The reasons for which the model does not hold throughout the run."""
        try:
            if self.is_simulated or self.model.limits:
                yield from broken_limits(self.limits(values), self.run(values))
        except RunawayError as error:
            yield error.cause

    def check_run(self, values: Values) -> None:
        """Refuses values that break a limit. They come this far only if all draws do."""
        for fault in self.breakdowns(values) if self.follows_scale else ():
            cause, cure = self.model.faults.get(fault, (fault, OTHER_VALUES))
            raise InputError(self.place, f"with these values, {cause}", cure)
