"""The true right-hand side of a key, and a student's program made callable like it."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np

from dashpot.grader.algebra.budget import ModelError
from dashpot.grader.algebra.linear import NonlinearError
from dashpot.grader.algebra.numeric import Inputs, Row, Values, first_order, in_numbers, matrix
from dashpot.grader.details import ModelDetails
from dashpot.grader.key import Key, ModelText, Names, Signal, per_key
from dashpot.grader.kinds.function.nonlinear import NonlinearModel
from dashpot.grader.kinds.function.probes import (
    Rates,
    Sample,
    Trials,
    sample,
    times_around,
    times_within,
)
from dashpot.grader.programs.program import Program
from dashpot.grader.programs.runtime import Budget, OutsideSubset, Parameters, ProgramError
from dashpot.notation.names import canonical_keys

Signals = Mapping[str, Callable[[float], float]]
_MOST_STATES = 12


@dataclass(frozen=True)
class FunctionDetails(ModelDetails):
    states: Sequence[str] = ()  # the entries of y, in order
    values: Values = field(default_factory=dict)  # this student's numbers, in SI
    signals: Mapping[str, Signal] = field(default_factory=dict)  # the model's inputs
    trials: Mapping[str, Any] | None = None  # the fields of `Trials`


class WrongLengthError(Exception):
    pass


@dataclass(frozen=True)
class Reference:
    """The true right-hand side, with the numbers and inputs at which it is tried."""

    size: int
    values: Values
    signals: Signals  # inputs that code may read by name
    corners: list[float]
    model: Callable[[Values], Rates] | NonlinearModel
    settled: frozenset[str] = frozenset()  # parameters of the input, which may be typed as numbers
    trials: Trials = field(default_factory=Trials)
    # Of a linear model: what each input and each constant term adds to the rates at a time.
    shares: Callable[[float], list[np.ndarray]] | None = None

    def times(self, literals: Iterable[float]) -> list[float]:
        """When to try a program that has these numbers in it."""
        if self.trials.until:
            return times_within(self.corners, literals, self.trials.until)
        return times_around(self.corners, literals)

    def sample(self, rates: Rates, times: Sequence[float]) -> Sample:
        return sample(rates, self.size, times, positive=bool(self.trials.defined))


@dataclass
class Runner:
    """Calls a program as a right-hand side, and notes which parameters it reads."""

    program: Program
    size: int
    signals: Signals
    budget: Budget = field(default_factory=Budget)
    read: set[str] = field(default_factory=set)

    def rates(self, values: Values) -> Rates:
        spellings: dict[str, str | None] = {}  # the same at every call

        def call(time: float, state: np.ndarray) -> np.ndarray:
            parameters = Parameters(values, self.signals, time, self.read, spellings)
            result = self.program.rates(list(state), parameters, self.budget)
            if len(result) != self.size:
                raise WrongLengthError(len(result))
            return result

        return call


@per_key()
def reference_of(key: Key) -> Reference:
    details = FunctionDetails.of(key)
    if not details.model and not details.states:
        return _reference_of_text(key)
    values = canonical_keys(details.values)
    inputs = Inputs(key.names, details.signals, values)
    signals = {name: partial(inputs.at, name) for name in inputs.starts if name not in values}
    size, trials = len(details.states), Trials(**details.trials or {})
    if not details.model:  # an amendment's function, which is tried at the student's numbers
        program = _program_of(key)
        corners = [*inputs.corners, *(n for n in program.literals if n < 1e3)]
        rates = partial(_key_rates, program, size, signals)
        try:
            rates(values)(0.5, np.ones(size))
        except (ProgramError, OutsideSubset) as fault:
            raise ValueError(str(fault).rstrip(".")) from None
        except WrongLengthError as length:
            raise ValueError(f"it returns {length} values for {size} states") from None
        return Reference(size, values, signals, corners, rates, inputs.parameters, trials)
    try:
        rows = _linear_rows(key.names, details.model, tuple(details.states))
        model: Callable[[Values], Rates] | NonlinearModel = (
            partial(_linear_rates, rows, inputs)
            if rows
            else NonlinearModel.of(key.names, details.model, tuple(details.states), inputs, trials)
        )
    except ModelError:
        raise ValueError("its equations do not fix the rates of its states") from None
    shares = partial(_shares, in_numbers(rows, values), inputs) if rows and trials.until else None
    known = (size, values, signals, inputs.corners, model, inputs.parameters)
    return Reference(*known, trials, shares)


def _linear_rows(names: Names, model: ModelText, states: tuple[str, ...]) -> Sequence[Row]:
    try:
        return first_order(names, model, states)[1]
    except NonlinearError:
        return ()


def _shares(rows: Sequence[Values], inputs: Inputs, time: float) -> list[np.ndarray]:
    terms = [(n, name) for n, row in enumerate(rows) for name in row if not name.startswith("#")]
    return [np.eye(len(rows))[n] * rows[n][name] * inputs.at(name, time) for n, name in terms]


def _linear_rates(rows: Sequence[Row], inputs: Inputs, values: Values) -> Rates:
    numbers = in_numbers(rows, values)
    gains = matrix(numbers)
    return lambda time, state: gains @ state + inputs.forcing(numbers, time)


def _reference_of_text(key: Key) -> Reference:
    """The reference when the key is itself a function, tried at unremarkable values."""
    vocabulary = key.names.vocabulary
    values = distinct_values([name for name in vocabulary.symbols if name != "t"], 2)
    signals = {name: partial(_wave, place) for place, name in enumerate(vocabulary.varying)}
    program = _program_of(key)
    fault_found = "it returns no derivative for each state"
    for size in range(1, _MOST_STATES + 1):
        try:
            Runner(program, size, signals).rates(values)(0.5, np.ones(size))
        except (ProgramError, OutsideSubset) as fault:
            fault_found = str(fault) if size == _MOST_STATES else fault_found
        except WrongLengthError:
            continue
        else:
            rates = partial(_key_rates, program, size, signals)
            return Reference(size, values, signals, [n for n in program.literals if n < 1e3], rates)
    raise ValueError(fault_found)


def _program_of(key: Key) -> Program:
    try:
        return Program(key.text)
    except (ProgramError, OutsideSubset) as fault:
        raise ValueError(str(fault)) from None


def _key_rates(program: Program, size: int, signals: Signals, values: Values) -> Rates:
    return Runner(program, size, signals).rates(values)


def _wave(place: int, time: float) -> float:
    return 1.7 + math.sin((0.9 + place / 7) * time + place)


def distinct_values(names: list[str], trial: int) -> dict[str, float]:
    """Values from 0.3 to about 3 that are far from 1, and from one another."""
    ladder = [0.31 * 9.7 ** (place / max(len(names), 2)) for place in range(len(names))]
    ladder = [value * 1.3 if value > 0.85 else value for value in ladder]
    order = sorted(range(len(names)), key=lambda place: (place + 1) ** (trial + 2) * math.pi % 1)
    return {name: ladder[place] for name, place in zip(names, order, strict=True)}
