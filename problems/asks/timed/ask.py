"""What the asks that follow a motion in time share: its inputs, its start and its end."""

from collections.abc import Sequence
from typing import Any

from pydantic import Field

from dashpot.dynamics.algebra import ONE
from dashpot.dynamics.model import Modelled
from dashpot.dynamics.numeric.response import Response, simulate
from dashpot.dynamics.signals import Signal
from dashpot.dynamics.states import free_variables
from dashpot.dynamics.symbols import base_name, canonical, order_of
from dashpot.errors import suggest
from dashpot.problems.asks.framework.ask import Question
from dashpot.problems.asks.framework.situation import Ask, Values
from dashpot.problems.asks.timed import plots as transients
from dashpot.problems.asks.timed.inputs import Piece, excitations
from dashpot.problems.files.toml_file import Strict
from dashpot.problems.writing.equations import listed, name_latex, shown

USUAL_START = (0.1, 1.0)  # a displacement or a velocity, where nothing else would start a motion
SHARED = ("until", "start")


class TimedOptions(Strict):
    until: float | None = Field(
        None, gt=0, le=1e6, description="The end, in seconds; by default, when the motion settles."
    )
    start: dict[str, float | str] = Field(
        {}, description="Initial values that are not zero: SI numbers, or names under [given]."
    )


class Timed(Question):
    def written_options(self, ask: Ask) -> dict[str, Any]:
        """A section's function and its response are the same motion, unless told otherwise."""
        beside = (each.options for each in self.situation.asks if each.kind in ("rhs", "response"))
        shared = {name: at for each in beside for name, at in each.items() if name in SHARED}
        return shared | dict(ask.options)

    def derive(self) -> None:
        self.excitations = tuple(excitations(self.situation, self.setting))
        self.states = free_variables(self.system.model)
        self._start: dict[str, float | str] = {}
        for written, value in self.options.start.items():
            name = canonical(base_name(written)) + "'" * order_of(written)
            if name not in self.states:
                cause = f"{written!r} has no initial value of its own"
                raise self.refuse(cause, suggest(written, self.states), "start")
            if isinstance(value, str) and canonical(value) not in self.setting.names.symbols:
                cure = "Write a number in SI units, or the name of a value under [given]."
                raise self.refuse(f"there is no value named {value!r}", cure, "start")
            self._start[name] = canonical(value) if isinstance(value, str) else value

        if self.states and not (self._start or self.excitations or self.is_weighed):
            first = next((name for name in self.states if order_of(name)), self.states[0])
            self._start[first] = USUAL_START[order_of(first)]

    @property
    def needs(self) -> Sequence[str]:
        return [value for value in self._start.values() if isinstance(value, str)]

    @property
    def is_weighed(self) -> bool:
        return any(ONE in row for row in self.setting.equations.rows)

    def start(self, values: Values) -> dict[str, float]:
        return {name: values[at] if isinstance(at, str) else at for name, at in self._start.items()}

    def signals(self, values: Values) -> dict[str, Signal]:
        return {each.name: each.signal(values) for each in self.excitations}

    def formulas(self, values: Values) -> dict[str, list[Piece]]:
        return {each.name: each.pieces(values) for each in self.excitations}

    def numbers(self, values: Values) -> dict[str, float]:
        """The constants of the system and of its inputs."""
        names = [*self.system.parameters, *(n for each in self.excitations for n in each.names)]
        return {name: values[name] for name in names if name in values}

    def until(self, values: Values) -> float:
        signals = self.signals(values).values()
        return self.options.until or transients.duration(self.setting, values, signals)

    def simulated(self, values: Values, system: Modelled | None = None) -> Response:
        signals, start = self.signals(values), self.start(values)
        return simulate(system or self.system, values, signals, self.until(values), start)

    def start_words(self, values: Values) -> str:
        if not self._start:
            return "from rest at zero"
        given = (
            f"${name_latex(name)}(0) = "
            f"{name_latex(at) if isinstance(at, str) else shown(at, self.setting.unit(name))}$"
            for name, at in self._start.items()
        )
        others = len(self._start) < len(self.states)
        return f"from {listed(given)}" + ", with all else zero," * others
