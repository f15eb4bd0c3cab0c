"""The kind `function`: a pasted right-hand side, judged by the derivatives that it returns."""

import json
import math
import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import asdict, replace
from functools import partial

import numpy as np

from dashpot.grader.algebra.numeric import Values, first_order, in_numbers, matrix
from dashpot.grader.key import Key, ModelText, Names, Signal, per_key, signal_data
from dashpot.grader.kinds.function.findings import (
    credit_by_entries,
    credit_by_rows,
    explained,
    nonlinear_findings,
    undefined,
)
from dashpot.grader.kinds.function.nonlinear import NonlinearModel, generic_states
from dashpot.grader.kinds.function.probes import (
    ROUND_OFF,
    Difference,
    Rates,
    Trials,
    differ,
    gains_of,
    lost_term,
)
from dashpot.grader.kinds.function.reference import (
    FunctionDetails,
    Reference,
    Runner,
    WrongLengthError,
    distinct_values,
    reference_of,
)
from dashpot.grader.kinds.kind import Kind
from dashpot.grader.kinds.verdicts import Finding, invalid, undecided, wrong
from dashpot.grader.programs.program import Program
from dashpot.grader.programs.runtime import OutsideSubset, ProgramError
from dashpot.grader.verdict import Verdict
from dashpot.notation.answers import Form, Reading
from dashpot.notation.source import Passage

_FEW_TIMES = 8
_LONG_NUMBER = re.compile(r"\d+\.\d{3,}")


def function_key(
    names: Names,
    model: ModelText,
    states: Sequence[str],
    listing: str,
    values: Mapping[str, float],
    signals: Mapping[str, Signal],
    trials: Trials | None = None,
) -> Key:
    """A right-hand-side function f(t, y, params), with y in the order of `states`.

    `listing` is the filled-in MATLAB function. `values` are this student's numbers in SI, and
    `signals` gives each input of the model.
    """
    details = FunctionDetails(
        model,
        states=list(states),
        values=dict(values),
        signals=signal_data(signals),
        trials=asdict(trials) if trials and trials.until else None,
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
    verdict = _verdict(reading.value, key)
    if verdict.status == "incorrect" and (rounded := _as_rounded(key, reading.value.literals)):
        again = _verdict(reading.value, rounded)
        return again if again.status == "correct" else verdict
    return verdict


def _as_rounded(key: Key, literals: Collection[float]) -> Key | None:
    """The key with its inputs' numbers rounded as the student has them, if any are.

    A frequency to three figures is near enough, although its phase drifts away in time.
    """

    def own(number: re.Match[str]) -> str:
        roundings = (f"{float(number[0]):.{figures}g}" for figures in range(9, 2, -1))
        return next((each for each in roundings if float(each) in literals), number[0])

    signals = json.dumps(FunctionDetails.of(key).signals)
    if (changed := _LONG_NUMBER.sub(own, signals)) == signals:
        return None
    return replace(key, details={**key.details, "signals": json.loads(changed)})


def _verdict(program: Program | str, key: Key) -> Verdict:
    reference = reference_of(key)
    try:
        if isinstance(program, str):
            raise OutsideSubset(program)
        with np.errstate(all="ignore"):
            return _compare(Runner(program, reference.size, reference.signals), reference, key)
    except ProgramError as fault:
        return invalid(f"The function would stop with an error: {str(fault).rstrip('.?')}.")
    except OutsideSubset as fault:
        return undecided(f"The function is left to the instructor, because {fault}.")
    except WrongLengthError as length:
        say = f"The function returns {length} values, but there are {reference.size} states."
        return wrong([Finding(say, say, "wrong-length")])


def _may_realize(reading: Reading, key: Key, model: ModelText) -> bool:
    """A quick test against a wrong model: of its matrix A, or else of its rates at two states."""
    reference = reference_of(key)
    states = tuple(FunctionDetails.of(key).states)
    if isinstance(reference.model, NonlinearModel):
        other = NonlinearModel.of(
            key.names, model, states, reference.model.inputs, reference.trials
        )
        typed = Runner(reading.value, reference.size, reference.signals).rates(reference.values)
        probes = [(0.5, state) for state in other.typical]
        try:
            return not other.differs(typed, reference.values, probes, key.rtol).any()
        except (ProgramError, OutsideSubset, WrongLengthError):
            return False
    true = matrix(in_numbers(first_order(key.names, model, states)[1], reference.values))
    return bool(
        (np.abs(_gains(key, reading.value) - true) <= key.rtol * np.abs(true) + ROUND_OFF).all()
    )


@per_key(1)
def _gains(key: Key, program: Program) -> np.ndarray:
    reference = reference_of(key)
    runner = Runner(program, reference.size, dict.fromkeys(reference.signals, math.cos))
    try:
        return gains_of(runner.rates(reference.values), reference.size, 0.5)
    except (ProgramError, OutsideSubset, WrongLengthError):
        return np.full((reference.size, reference.size), np.nan)


def _compare(runner: Runner, reference: Reference, key: Key) -> Verdict:
    times, model = reference.times(runner.program.literals), reference.model
    if isinstance(model, NonlinearModel):
        runner.budget.steps *= 4  # it is called that much more often
        credit_of = partial(credit_by_rows, model)
        if difference := _difference(runner, reference, reference.values, times, key.rtol):
            findings = nonlinear_findings(difference, runner, model, reference.values)
            return wrong(findings, credit_of(difference))
        lost = model.has_lost_term(runner.rates(reference.values), reference.values, times)
    else:
        typed = reference.sample(runner.rates(reference.values), times)
        true = reference.sample(model(reference.values), times)
        credit_of = partial(credit_by_entries, true=true)
        if difference := differ(typed, true, key.rtol):
            language = runner.program.language
            return undefined(difference, typed, true) or explained(
                difference, typed, true, language
            )
        lost = _has_lost_input(runner, reference, model(reference.values), times)
    if lost is None:
        return undecided("The function is nearly right, but its error is as large as one term.")
    if lost:
        say = "A small term is missing from the function, or has the wrong sign."
        return wrong([Finding(say, say, "small-term")], 1 - 1 / (reference.size + 1))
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
            return wrong([Finding(say, say, "own-numbers-only")], credit_of(hidden))
    if FunctionDetails.of(key).states and (inputs := sorted(runner.read & set(reference.signals))):
        return undecided(f"The function is right, but it takes {inputs[0]} as given.")
    row = runner.program.returned_a_row
    note = "Correct." + " It returns a row, though ode45 needs a column." * row
    return Verdict("correct", 1.0, message=note, hint=note, sampled=True)


def _has_lost_input(
    runner: Runner, reference: Reference, true: Rates, times: list[float]
) -> bool | None:
    """Whether one input hides behind another, as a heater does behind the air's 293 K."""
    if not reference.shares or not (shares := np.array(list(map(reference.shares, times)))).size:
        return False
    typed, start = runner.rates(reference.values), np.array(reference.trials.states[0], float)
    reach = abs(shares).sum(axis=1).max(axis=0)
    errors = np.nan_to_num([typed(time, start) - true(time, start) for time in times])
    reach = np.where(reach > 0, reach, np.inf)
    return lost_term(errors / reach, shares.transpose(1, 0, 2) / reach)


def _under_other_values(
    runner: Runner, reference: Reference, names: list[str], times: list[float], rtol: float
) -> Difference | None:
    for trial in range(2 if names else 0):
        values = {**reference.values, **distinct_values(names, trial)}
        if difference := _difference(runner, reference, values, times, rtol):
            return difference
    return None


def _difference(
    runner: Runner, reference: Reference, values: Values, times: list[float], rtol: float
) -> Difference:
    model, typed = reference.model, runner.rates(values)
    if isinstance(model, NonlinearModel):
        return Difference([], [], model.wrong_rows(typed, values, times, rtol))
    return differ(reference.sample(typed, times), reference.sample(model(values), times), rtol)


def _matters(runner: Runner, reference: Reference, name: str, times: list[float]) -> bool:
    """Whether a parameter affects the result. A skeleton unpacks them all, used or not."""
    before, after = (
        runner.rates(reference.values),
        runner.rates({**reference.values, name: math.e / 2}),
    )
    model = reference.model
    state = (
        model.typical if isinstance(model, NonlinearModel) else generic_states(reference.size)
    )[0]
    return any(not np.array_equal(before(t, state), after(t, state), equal_nan=True) for t in times)


KIND = Kind(
    _read,
    _compare_function,
    FunctionDetails,
    prepare=reference_of,
    is_read_in_browser=False,
    may_realize=_may_realize,
)
