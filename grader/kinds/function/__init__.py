"""The kind `function`: a pasted right-hand side, judged by the derivatives that it returns."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

import numpy as np

from dashpot.grader.algebra.budget import ModelError
from dashpot.grader.algebra.numeric import Inputs, Values, first_order, in_numbers, matrix
from dashpot.grader.details import ModelDetails
from dashpot.grader.key import Key, ModelText, Names, Signal, per_key, signal_data
from dashpot.grader.kinds.function.probes import (
    ROUND_OFF,
    Difference,
    Rates,
    Sample,
    differ,
    gains_of,
    sample,
    state_for,
    times_around,
)
from dashpot.grader.kinds.function.rates import rates_of
from dashpot.grader.kinds.kind import Kind
from dashpot.grader.kinds.verdicts import Finding, invalid, undecided, wrong
from dashpot.grader.programs.program import Program
from dashpot.grader.programs.runtime import Budget, OutsideSubset, Parameters, ProgramError
from dashpot.grader.verdict import Verdict
from dashpot.notation.answers import Form, Reading
from dashpot.notation.names import canonical_keys
from dashpot.notation.source import Passage

Signals = Mapping[str, Callable[[float], float]]
_MOST_STATES = 12
_FEW_TIMES = 8


@dataclass(frozen=True)
class FunctionDetails(ModelDetails):
    states: Sequence[str] = ()  # the entries of y, in order
    values: Values = field(default_factory=dict)  # this student's numbers, in SI
    signals: Mapping[str, Signal] = field(default_factory=dict)  # the model's inputs


class _WrongLengthError(Exception):
    pass


@dataclass(frozen=True)
class _Reference:
    """The true right-hand side, with the numbers and inputs at which it is tried."""

    size: int
    values: Values
    signals: Signals  # inputs that code may read by name
    corners: list[float]
    rates: Callable[[Values], Rates]
    settled: frozenset[str] = frozenset()  # parameters of the input, which may be typed as numbers
    is_linear: bool = True


@dataclass
class _Runner:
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
                raise _WrongLengthError(len(result))
            return result

        return call


def function_key(
    names: Names,
    model: ModelText,
    states: Sequence[str],
    listing: str,
    values: Mapping[str, float],
    signals: Mapping[str, Signal],
) -> Key:
    """A right-hand-side function f(t, y, params), with y in the order of `states`.

    `listing` is the filled-in MATLAB function. `values` are this student's numbers in SI, and
    `signals` gives each input of the model.
    """
    details = FunctionDetails(
        model, states=list(states), values=dict(values), signals=signal_data(signals)
    )
    return names.key("function", listing, details.to_data())


def _read(passage: Passage, form: Form) -> Reading:
    """Parse the program. If it is not interpreted, the reading's value is the reason."""
    try:
        program = Program(passage.source.typed)
    except ProgramError as fault:
        cure = "Paste the whole function as it runs."
        raise passage.fault(f"the function cannot be read: {fault}", cure) from None
    except OutsideSubset as fault:
        return Reading(str(fault), "a function that is not interpreted")
    return Reading(program, program.description)


def _compare_function(reading: Reading, key: Key, _: object) -> Verdict:
    reference, program = _reference_of(key), reading.value
    try:
        if isinstance(program, str):
            raise OutsideSubset(program)
        with np.errstate(all="ignore"):
            return _compare(_Runner(program, reference.size, reference.signals), reference, key)
    except ProgramError as fault:
        return invalid(f"The function would stop with an error: {str(fault).rstrip('.?')}.")
    except OutsideSubset as fault:
        return undecided(f"The function is left to the instructor, because {fault}.")
    except _WrongLengthError as length:
        say = f"The function returns {length} values, but there are {reference.size} states."
        return wrong([Finding(say, say, "wrong-length")])


def _has_gains_of(reading: Reading, key: Key, model: ModelText) -> bool:
    """Whether the function's Jacobian is this model's matrix A, where there is one."""
    reference = _reference_of(key)
    states = tuple(FunctionDetails.of(key).states)
    if not reference.is_linear:
        return True
    true = matrix(in_numbers(first_order(key.names, model, states)[1], reference.values))
    return bool(
        (np.abs(_gains(key, reading.value) - true) <= key.rtol * np.abs(true) + ROUND_OFF).all()
    )


@per_key(1)
def _gains(key: Key, program: Program) -> np.ndarray:
    reference = _reference_of(key)
    runner = _Runner(program, reference.size, dict.fromkeys(reference.signals, math.cos))
    try:
        return gains_of(runner.rates(reference.values), reference.size, 0.5)
    except (ProgramError, OutsideSubset, _WrongLengthError):
        return np.full((reference.size, reference.size), np.nan)


def _compare(runner: _Runner, reference: _Reference, key: Key) -> Verdict:
    times = times_around(reference.corners, runner.program.literals)
    typed = sample(runner.rates(reference.values), reference.size, times)
    true = sample(reference.rates(reference.values), reference.size, times)
    if difference := differ(typed, true, key.rtol):
        if not reference.is_linear:  # it has no coefficients to name
            difference = Difference([], [], sorted(set(difference.rows)))
        return _undefined(difference, typed, true) or _explained(
            difference, typed, true, runner.program.language
        )
    # What is read by name stays a symbol: the function must be right for other values too.
    named = [
        name for name in reference.values if name in runner.read and name not in reference.settled
    ]
    few = times[:: len(times) // _FEW_TIMES + 1]
    if _under_other_values(runner, reference, named, few, key.rtol):
        used = [name for name in named if _matters(runner, reference, name, few)]
        if hidden := _under_other_values(runner, reference, used, few, key.rtol):
            say = (
                f"Entry {hidden.rows[0] + 1} is right only for your own numbers, so a parameter is "
                "missing from it or stands in another's place."
            )
            return wrong([Finding(say, say, "own-numbers-only")], _credit(hidden, true))
    if FunctionDetails.of(key).model and (inputs := sorted(runner.read & set(reference.signals))):
        return undecided(f"The function is right, but it takes {inputs[0]} as given.")
    row = runner.program.returned_a_row
    note = "Correct." + " It returns a row, though ode45 needs a column." * row
    return Verdict("correct", 1.0, message=note, hint=note, sampled=True)


def _under_other_values(
    runner: _Runner, reference: _Reference, names: list[str], times: list[float], rtol: float
) -> Difference | None:
    for trial in range(2 if names else 0):
        values = {**reference.values, **_distinct(names, trial)}
        typed = sample(runner.rates(values), reference.size, times)
        true = sample(reference.rates(values), reference.size, times)
        if difference := differ(typed, true, rtol):
            return difference
    return None


def _matters(runner: _Runner, reference: _Reference, name: str, times: list[float]) -> bool:
    """Whether a parameter affects the result. A skeleton unpacks them all, used or not."""
    before, after = (
        runner.rates(reference.values),
        runner.rates({**reference.values, name: math.e / 2}),
    )
    state = state_for(0, reference.size)
    return any(not np.array_equal(before(t, state), after(t, state), equal_nan=True) for t in times)


def _distinct(names: list[str], trial: int) -> dict[str, float]:
    """Values from 0.3 to about 3 that are far from 1, and from one another."""
    ladder = [0.31 * 9.7 ** (place / max(len(names), 2)) for place in range(len(names))]
    ladder = [value * 1.3 if value > 0.85 else value for value in ladder]
    order = sorted(range(len(names)), key=lambda place: (place + 1) ** (trial + 2) * math.pi % 1)
    return {name: ladder[place] for name, place in zip(names, order, strict=True)}


def _undefined(difference: Difference, typed: Sample, true: Sample) -> Verdict | None:
    """The verdict if the function returns NaN, which would make its whole row look wrong."""
    spoilt = [
        (time, row)
        for row, time in difference.forcing
        if np.isnan(typed.forcing[typed.times.index(time), row])
    ]
    if not spoilt:
        return None
    time, row = min(spoilt)
    say = f"At t = {time:.4g}, the function gives no number for entry {row + 1}."
    hint = "Look for a 0/0, or a time beyond the ends of an interpolation's table."
    return wrong([Finding(f"{say} {hint}", hint, "not-a-number")], _credit(difference, true))


def _explained(difference: Difference, typed: Sample, true: Sample, language: str) -> Verdict:
    def state(place: int) -> str:
        return f"y({place + 1})" if language == "MATLAB" else f"y[{place}]"

    findings = [
        Finding(
            f"In the rate of {state(row)}, {state(column)} is multiplied by "
            f"{typed.gains[row, column] + 0:.4g}, not by {true.gains[row, column] + 0:.4g}.",
            f"Check the rate of {state(row)}.",
        )
        for row, column in difference.gains
    ]
    for row, time in difference.forcing:
        given, wanted = (each.forcing[true.times.index(time), row] + 0 for each in (typed, true))
        say = f"At t = {time:.4g} the input adds {given:.4g} to the rate of {state(row)}"
        hint = "Check the input, and how it enters the equations."
        findings.append(Finding(f"{say}, which should be {wanted:.4g}.", hint, "input"))
    for row in difference.elsewhere:
        say = f"The rate of {state(row)} is right at some times or states and wrong at others."
        findings.append(Finding(say, say))
    if not difference.gains and not difference.elsewhere:
        findings = [replace(findings[0], say=" ".join(finding.say for finding in findings))]
    return wrong(findings, _credit(difference, true))


def _credit(difference: Difference, true: Sample) -> float:
    """The share of right entries. Zeros, and rows such as x' = v, can only lose credit."""
    nonzero = np.abs(true.gains) > ROUND_OFF * np.abs(true.gains).max()
    driven = np.nanmax(np.abs(true.forcing), axis=0) > 0
    copies = (nonzero.sum(axis=1) == 1) & np.isclose(true.gains.sum(axis=1), 1) & ~driven
    possible = nonzero[~copies].sum() + driven.sum()
    lost = len(difference.gains) + len(difference.forcing) + nonzero[difference.elsewhere].sum()
    return float(1 - lost / max(possible, 1))


@per_key()
def _reference_of(key: Key) -> _Reference:
    details = FunctionDetails.of(key)
    if not details.model:
        return _reference_of_text(key)
    values = canonical_keys(details.values)
    inputs = Inputs(key.names, details.signals, values)
    try:
        rates, is_linear = rates_of(key.names, details.model, tuple(details.states), inputs)
    except ModelError:
        raise ValueError("its equations do not fix the rates of its states") from None
    signals = {name: partial(inputs.at, name) for name in inputs.starts if name not in values}
    size = len(details.states)
    return _Reference(size, values, signals, inputs.corners, rates, inputs.parameters, is_linear)


def _reference_of_text(key: Key) -> _Reference:
    """The reference when the key is itself a function, tried at unremarkable values."""
    vocabulary = key.names.vocabulary
    values = _distinct([name for name in vocabulary.symbols if name != "t"], 2)
    signals = {name: partial(_wave, place) for place, name in enumerate(vocabulary.varying)}
    try:
        program = Program(key.text)
    except (ProgramError, OutsideSubset) as fault:
        raise ValueError(str(fault)) from None
    fault_found = "it returns no derivative for each state"
    for size in range(1, _MOST_STATES + 1):
        try:
            _Runner(program, size, signals).rates(values)(0.5, np.ones(size))
        except (ProgramError, OutsideSubset) as fault:
            fault_found = str(fault) if size == _MOST_STATES else fault_found
        except _WrongLengthError:
            continue
        else:
            rates = partial(_key_rates, program, size, signals)
            return _Reference(
                size, values, signals, [n for n in program.literals if n < 1e3], rates
            )
    raise ValueError(fault_found)


def _key_rates(program: Program, size: int, signals: Signals, values: Values) -> Rates:
    return _Runner(program, size, signals).rates(values)


def _wave(place: int, time: float) -> float:
    return 1.7 + math.sin((0.9 + place / 7) * time + place)


KIND = Kind(
    _read,
    _compare_function,
    FunctionDetails,
    prepare=_reference_of,
    is_read_in_browser=False,
    may_realize=_has_gains_of,
)
