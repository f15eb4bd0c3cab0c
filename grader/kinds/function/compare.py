"""Judge a pasted right-hand-side function by the derivatives that it returns."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial

import numpy as np

from dashpot.grader.algebra.linear import vocabulary_of
from dashpot.grader.algebra.numeric import Inputs, Values, first_order, in_numbers
from dashpot.grader.key import Key
from dashpot.grader.kinds.findings import Finding, undecided, wrong
from dashpot.grader.kinds.function import probes
from dashpot.grader.kinds.function.probes import Difference, Rates, Sample
from dashpot.grader.kinds.verdicts import invalid
from dashpot.grader.programs.program import Program
from dashpot.grader.programs.runtime import Budget, OutsideSubset, Parameters, ProgramError
from dashpot.grader.verdict import Verdict
from dashpot.notation.names import canonical_name
from dashpot.notation.tree import Symbol

Signals = Mapping[str, Callable[[float], float]]
_MOST_STATES = 12
_FEW_TIMES = 8


class _WrongLengthError(Exception):
    pass


@dataclass(frozen=True)
class _Truth:
    size: int
    values: Values
    signals: Signals  # inputs that code may read by name
    corners: list[float]
    rates: Callable[[Values], Rates]
    settled: frozenset[str] = frozenset()  # parameters of the input, which may be typed as numbers


@dataclass
class _Runner:
    program: Program
    size: int
    signals: Signals
    budget: Budget = field(default_factory=Budget)
    read: set[str] = field(default_factory=set)

    def rates(self, values: Values) -> Rates:
        def call(time: float, state: np.ndarray) -> np.ndarray:
            parameters = Parameters(values, self.signals, time, self.read)
            result = self.program.rates(list(state), parameters, self.budget)
            if len(result) != self.size:
                raise _WrongLengthError(len(result))
            return result

        return call


@lru_cache(maxsize=64)
def program_of(source: str) -> Program:
    return Program(source)


def compare_function(source: str, key: Key) -> Verdict:
    truth = truth_of(key)
    try:
        with np.errstate(all="ignore"):
            return _compare(_Runner(program_of(source), truth.size, truth.signals), truth, key)
    except ProgramError as fault:
        return invalid(f"The function would stop with an error: {str(fault).rstrip('.?')}.")
    except OutsideSubset as fault:
        return undecided(f"The function is left to the instructor, because {fault}.")
    except _WrongLengthError as length:
        say = f"The function returns {length} values, but there are {truth.size} states."
        return wrong([Finding(say, say, "wrong-length")])


def has_gains_of(source: str, key: Key, equations: str) -> bool:
    """A quick test that spares most of the work of holding a function against each mistake."""
    truth, model = truth_of(key), {**key.details["model"], "equations": equations}
    _, rows, _ = first_order(key, model, key.details["states"])
    true = in_numbers(rows, truth.size, truth.values).gains
    typed = _gains(source, truth.size, tuple(truth.values.items()), tuple(truth.signals))
    return bool((np.abs(typed - true) <= key.rtol * np.abs(true) + probes.ROUND_OFF).all())


@lru_cache(maxsize=8)
def _gains(
    source: str, size: int, values: tuple[tuple[str, float], ...], inputs: tuple[str, ...]
) -> np.ndarray:
    runner = _Runner(program_of(source), size, dict.fromkeys(inputs, math.cos))
    try:
        return probes.gains_of(runner.rates(dict(values)), size, 0.5)
    except (ProgramError, OutsideSubset, _WrongLengthError):
        return np.full((size, size), np.nan)


def _compare(runner: _Runner, truth: _Truth, key: Key) -> Verdict:
    times = probes.times_around(truth.corners, runner.program.literals)
    typed = probes.sample(runner.rates(truth.values), truth.size, times)
    true = probes.sample(truth.rates(truth.values), truth.size, times)
    if difference := probes.differ(typed, true, key.rtol, key.rtol):
        return _undefined(difference, typed, true) or _explained(
            difference, typed, true, runner.program.language
        )
    # What is read by name stays a symbol: the function must be right for other values too.
    named = [name for name in truth.values if name in runner.read and name not in truth.settled]
    few = times[:: len(times) // _FEW_TIMES + 1]
    if _under_other_values(runner, truth, named, few, key.rtol):
        used = [name for name in named if _matters(runner, truth, name, few)]
        if hidden := _under_other_values(runner, truth, used, few, key.rtol):
            rows = [row for row, _ in hidden.gains + hidden.forcing] + hidden.elsewhere
            say = (
                f"Entry {rows[0] + 1} is right only for your own numbers, so a parameter is "
                "missing from it or stands in another's place."
            )
            return wrong([Finding(say, say, "own-numbers-only")], _credit(hidden, true))
    if "model" in key.details and (inputs := sorted(runner.read & set(truth.signals))):
        return undecided(f"The function is right, but it takes {inputs[0]} as given.")
    row = runner.program.returned_a_row
    note = "Correct." + " It returns a row, though ode45 needs a column." * row
    return Verdict("correct", 1.0, message=note, hint=note, sampled=True)


def _under_other_values(
    runner: _Runner, truth: _Truth, names: list[str], times: list[float], rtol: float
) -> Difference | None:
    for trial in range(2 if names else 0):
        values = {**truth.values, **_distinct(names, trial)}
        typed = probes.sample(runner.rates(values), truth.size, times)
        true = probes.sample(truth.rates(values), truth.size, times)
        if difference := probes.differ(typed, true, rtol, rtol):
            return difference
    return None


def _matters(runner: _Runner, truth: _Truth, name: str, times: list[float]) -> bool:
    """A skeleton unpacks every parameter, whether or not the student then uses it."""
    before, after = runner.rates(truth.values), runner.rates({**truth.values, name: math.e / 2})
    state = probes.state_for(0, truth.size)
    return any(not np.array_equal(before(t, state), after(t, state), equal_nan=True) for t in times)


def _distinct(names: list[str], trial: int) -> dict[str, float]:
    """Values from 0.3 to about 3 that are far from 1, and from one another."""
    ladder = [0.31 * 9.7 ** (place / max(len(names), 2)) for place in range(len(names))]
    ladder = [value * 1.3 if value > 0.85 else value for value in ladder]
    order = sorted(range(len(names)), key=lambda place: (place + 1) ** (trial + 2) * math.pi % 1)
    return {name: ladder[place] for name, place in zip(names, order, strict=True)}


def _undefined(difference: Difference, typed: Sample, true: Sample) -> Verdict | None:
    """A NaN spoils every coefficient of its row, and none of those is the cause."""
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
    """As for a state-space model: zero entries and rows such as x' = v can only lose credit."""
    nonzero = np.abs(true.gains) > probes.ROUND_OFF * np.abs(true.gains).max()
    driven = np.nanmax(np.abs(true.forcing), axis=0) > 0
    copies = (nonzero.sum(axis=1) == 1) & np.isclose(true.gains.sum(axis=1), 1) & ~driven
    possible = nonzero[~copies].sum() + driven.sum()
    lost = len(difference.gains) + len(difference.forcing) + nonzero[difference.elsewhere].sum()
    return float(1 - lost / max(possible, 1))


@lru_cache(maxsize=256)
def truth_of(key: Key) -> _Truth:
    if "model" not in key.details:
        return _truth_of_text(key)
    values = {canonical_name(name): value for name, value in key.details["values"].items()}
    inputs = Inputs(key, key.details["signals"], values)
    states, rows, _ = first_order(key, key.details["model"], key.details["states"])

    def rates(values: Values) -> Rates:
        numbers = in_numbers(rows, len(states), values)
        return lambda time, state: numbers.gains @ state + numbers.forcing(inputs, time)

    signals = {
        name: partial(inputs.at, Symbol(name)) for name in inputs.starts if name not in values
    }
    return _Truth(len(states), values, signals, inputs.corners, rates, inputs.parameters)


def _truth_of_text(key: Key) -> _Truth:
    """The key is itself a function. Its parameters and inputs get values that hide nothing."""
    vocabulary = vocabulary_of(key.symbols, key.varying)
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
            return _Truth(size, values, signals, [n for n in program.literals if n < 1e3], rates)
    raise ValueError(fault_found)


def _key_rates(program: Program, size: int, signals: Signals, values: Values) -> Rates:
    return _Runner(program, size, signals).rates(values)


def _wave(place: int, time: float) -> float:
    return 1.7 + math.sin((0.9 + place / 7) * time + place)
