"""What the asks that follow a system in time share: its inputs, its start and its end."""

from typing import Any

from pydantic import Field

from dashpot.dynamics.algebra import ONE
from dashpot.dynamics.signals import Signal
from dashpot.dynamics.symbols import base_name, canonical, order_of
from dashpot.errors import suggest
from dashpot.problems.asks.framework.ask import Ask
from dashpot.problems.asks.framework.situation import Request
from dashpot.problems.asks.timed.inputs import excitations
from dashpot.problems.asks.timed.plots import duration
from dashpot.problems.files.toml_file import Strict
from dashpot.problems.sampling.values import Values
from dashpot.problems.writing.listings import Piece

USUAL_START = (0.1, 1.0)  # of a coordinate or a rate, where nothing else would start a response


class TimedOptions(Strict):
    until: float | None = Field(
        None, gt=0, le=1e6, description="The end, in seconds; by default, when the motion settles."
    )
    start: dict[str, float | str] = Field(
        {}, description="Initial values that are not zero: SI numbers, or names under [given]."
    )


class Timed(Ask):
    Options = TimedOptions
    runs_inputs = obeys_small = True

    def written_options(self, request: Request) -> dict[str, Any]:
        """The options, with any `until` and `start` of the section's `rhs` or `response`."""
        requests, common = self.situation.requests, TimedOptions.model_fields
        beside = (each.options for each in requests if each.kind in ("rhs", "response"))
        shared = {name: at for each in beside for name, at in each.items() if name in common}
        return shared | dict(request.options)

    def derive(self) -> None:
        self.excitations, self.states = excitations(self), self.view.states
        self.initial: dict[str, float | str] = {}
        for written, value in self.options.start.items():
            name = canonical(base_name(written)) + "'" * order_of(written)
            if name not in self.states:
                cause = f"{written!r} has no initial value of its own"
                raise self.refuse(cause, suggest(written, self.states), "start")
            if isinstance(value, str) and canonical(value) not in self.view.names.symbols:
                cure = "Write a number in SI units, or the name of a value under [given]."
                raise self.refuse(f"there is no value named {value!r}", cure, "start")
            self.initial[name] = canonical(value) if isinstance(value, str) else value
        if self.states and not (self.initial or self.excitations or ONE in self.view.felt):
            first = next((name for name in self.states if order_of(name)), self.states[0])
            self.initial[first] = USUAL_START[order_of(first)]

    def needed_values(self) -> list[str]:
        return [value for value in self.initial.values() if isinstance(value, str)]

    def start(self, values: Values) -> dict[str, float]:
        return {
            name: values[at] if isinstance(at, str) else at for name, at in self.initial.items()
        }

    def signals(self, values: Values) -> dict[str, Signal]:
        return {each.name: each.signal(values) for each in self.excitations}

    def formulas(self, values: Values) -> dict[str, list[Piece]]:
        return {each.name: each.pieces(values) for each in self.excitations}

    def numbers(self, values: Values) -> dict[str, float]:
        """The constants of the system and of its inputs."""
        names = [*self.model.constants, *(n for each in self.excitations for n in each.names)]
        return {name: values[name] for name in names if name in values}

    def until(self, values: Values) -> float:
        signals = self.signals(values).values()
        return self.options.until or duration(self.view.linear.model, values, signals)
