"""The state of a system just before t = 0: as an author writes it, in numbers and in words."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from math import isfinite

from sympy import Expr, S, Symbol

from dashpot.dynamics.equilibrium import steady_state
from dashpot.dynamics.signals import Signal
from dashpot.dynamics.simulation.first_order import first_order
from dashpot.dynamics.simulation.rates import TRIAL, Rates
from dashpot.dynamics.simulation.settling import Trial
from dashpot.dynamics.symbols import base_name, canonical, rate, respelt
from dashpot.errors import InputError, suggest
from dashpot.problems.asks.framework.ask import Ask
from dashpot.problems.asks.timed.inputs import excitations
from dashpot.problems.formulas.measures import read_measure
from dashpot.problems.sampling.values import Values, per_draw
from dashpot.problems.systems.input_table import one_quantity
from dashpot.problems.writing.numbers import shown
from dashpot.problems.writing.words import listed, name_latex

Written = Mapping[str, float | str]  # a number, a quantity or the name of a value, by variable


class Start:
    """The initial values of an ask's states.

    One that is not given is zero. If there are ambient inputs, it is steady under those alone.
    """

    def __init__(self, ask: Ask, states: Sequence[str], written: Written) -> None:
        self.ask, self.model, self.states = ask, ask.model, states
        self.given: dict[str, float | str] = {}  # in SI, or the name of a value
        self._stands_for: dict[str, tuple[str, Expr]] = {}  # a state, and its multiple of that
        for name, value in written.items():
            self.add(name, value)
        variables = self.model.variables
        self._ambient = [each for each in excitations(ask) if each.quantity.ambient]
        # Zero is no place for a temperature to start from.
        self._unset = [name for name in self._others if name in variables and variables[name].scale]
        if self._unset and not (self._ambient and self._can_settle()):
            raise self._no_start()
        # Every run of a draw starts there, and a nonlinear model is simulated to find it.
        self._settled = per_draw(self._settle)

    @property
    def _others(self) -> list[str]:
        named = {state for state, _ in self._stands_for.values()}
        return [name for name in self.states if name not in named]

    @property
    def names(self) -> list[str]:
        """Of the values that it refers to."""
        return [value for value in self.given.values() if isinstance(value, str)]

    def add(self, written: str, value: float | str) -> None:
        name = respelt(written, self.model.variables)
        if name not in self._aliases:
            cause = f"{written!r} has no initial value of its own"
            raise self.ask.refuse(cause, suggest(written, self.states), "start")
        if (state := self._aliases[name][0]) not in self._others:
            cause = f"{written!r} gives {state} a second initial value"
            raise self.ask.refuse(cause, "Remove one of the two.", "start")
        self.given[name], self._stands_for[name] = self._read(name, value), self._aliases[name]

    @cached_property
    def _aliases(self) -> dict[str, tuple[str, Expr]]:
        """Each state, and each variable that is a multiple of one."""
        found, constants = {name: (name, S.One) for name in self.states}, self.model.constants
        for name, formula in self.ask.equations.eliminated.items():
            moving = [each for each in formula.free_symbols if each.name not in constants]
            if len(moving) == 1 and not (factor := formula / moving[0]).has(*moving):
                for order in range(self.model.order):
                    if (state := rate(moving[0], order).name) in self.states:
                        found[rate(name, order).name] = (state, factor)
        return found

    def _read(self, name: str, value: float | str) -> float | str:
        place, text = f"{self.ask.place}.start", str(value).strip()
        if isinstance(value, str) and text.isidentifier():
            valued = (each for each in self.model.inputs if each in self.ask.situation.measures)
            if canonical(text) not in (*self.ask.view.names.symbols, *valued):
                cure = "Write a number in SI units, a quantity, or a name under [given]."
                raise InputError(place, f"there is no value named {value!r}", cure)
            found = self.ask.situation.measures.get(canonical(text))
            if found and self.model.unit(base_name(name)) and not self.ask.subject.has_fixed_scale:
                found.must_match(read_measure(self.model.unit(name), place), name, place)
            return canonical(text)
        try:
            number = float(value)
        except ValueError:
            return one_quantity(text, name, read_measure(self.model.unit(name), place), place)
        if not isfinite(number):
            raise InputError(place, f"{name} cannot start at {number}", "Give a number.")
        return read_measure(self.model.scale(name), place).scale.to_si(number)

    def _can_settle(self) -> bool:
        try:
            return not self.ask.view.is_linear or bool(steady_state(self.model))
        except InputError:
            return False

    def _no_start(self) -> InputError:
        pairs = (f'{name} = "20 {self.model.scale(name)}"' for name in self._unset)
        cure = f"Give it, as in start = {{ {', '.join(pairs)} }}.".replace('"20 K"', '"293 K"')
        return self.ask.refuse(f"nothing says where {listed(self._unset)} starts", cure, "start")

    def state(self, values: Values) -> dict[str, float]:
        """The value of each state that does not start at zero, in SI."""
        found = self._steady(values)
        for name, at in self.given.items():
            state, factor = self._stands_for[name]
            value = values[at] if isinstance(at, str) else at
            found[state] = value if factor == 1 else value / self.ask.write.value(factor, values)
        return found

    def _steady(self, values: Values) -> dict[str, float]:
        return dict(self._settled(values)) if self._unset else {}

    def _settle(self, values: Values) -> dict[str, float]:
        levels = {each.name: each.signal(values).level for each in self._ambient}
        inputs = dict.fromkeys(self.model.inputs, 0.0) | levels
        if self.ask.view.is_linear:
            formulas, point = steady_state(self.model), {**values, **inputs}
            found = {name: self.ask.write.value(formulas[name], point) for name in self._unset}
        else:
            signals = {name: Signal("none", 0.0, level=level) for name, level in inputs.items()}
            guess = dict.fromkeys(self.states, sum(levels.values()) / len(levels))
            trial = Trial(Rates(first_order(self.model), values, TRIAL), signals, guess)
            found = {name: trial.static(Symbol(name)) or 0.0 for name in self._unset}
            if not all(found.values()):
                raise self._no_start()
        return {name: float(f"{value:.9g}") for name, value in found.items()}

    def words(self, values: Values) -> str:
        if not (known := {**self.given, **self._steady(values)}):
            return self.ask.words.from_zero
        given = (
            f"${name_latex(name)}(0) = "
            f"{name_latex(at) if isinstance(at, str) else shown(at, self.model.scale(name))}$"
            for name, at in known.items()
        )
        return f"from {listed(given)}" + ", with all else zero," * (len(known) < len(self.states))
