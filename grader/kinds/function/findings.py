"""The messages and the partial credit for a wrong right-hand side."""

from dataclasses import replace
from functools import partial

import numpy as np

from dashpot.grader.algebra.numeric import Values
from dashpot.grader.kinds.function.nonlinear import NonlinearModel, is_affine
from dashpot.grader.kinds.function.probes import ROUND_OFF, Difference, Sample
from dashpot.grader.kinds.function.reference import Runner
from dashpot.grader.kinds.verdicts import Finding, wrong
from dashpot.grader.verdict import Verdict


def undefined(difference: Difference, typed: Sample, true: Sample) -> Verdict | None:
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
    return wrong(
        [Finding(f"{say} {hint}", hint, "not-a-number")], credit_by_entries(difference, true)
    )


def _state(language: str, place: int) -> str:
    return f"y({place + 1})" if language == "MATLAB" else f"y[{place}]"


def nonlinear_findings(
    difference: Difference, runner: Runner, model: NonlinearModel, values: Values
) -> list[Finding]:
    if is_affine(runner.rates(values), model, 0.5):
        say = "The function is linear in the states, but the equations are not: do not linearise."
        return [Finding(say, say, "linearised")]
    states = (_state(runner.program.language, row) for row in difference.rows)
    return [Finding(f"The rate of {at} is wrong.", f"Check the rate of {at}.") for at in states]


def credit_by_rows(model: NonlinearModel, difference: Difference) -> float:
    """The share of right equations. A row such as x' = v can only lose credit."""
    return max(1 - len(difference.rows) / len(model.highest), 0.0)


def explained(difference: Difference, typed: Sample, true: Sample, language: str) -> Verdict:
    state = partial(_state, language)
    findings = [
        Finding(
            f"In the rate of {state(row)}, {state(column)} is multiplied by "
            f"{typed.gains[row, column] + 0:.4g}, not by {true.gains[row, column] + 0:.4g}.",
            f"Check the rate of {state(row)}.",
            f"entry:{row + 1}:{column + 1}",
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
    return wrong(findings, credit_by_entries(difference, true))


def credit_by_entries(difference: Difference, true: Sample) -> float:
    """The share of right entries. Zeros, and rows such as x' = v, can only lose credit."""
    nonzero = np.abs(true.gains) > ROUND_OFF * np.abs(true.gains).max()
    driven = np.nanmax(np.abs(true.forcing), axis=0) > 0
    copies = (nonzero.sum(axis=1) == 1) & np.isclose(true.gains.sum(axis=1), 1) & ~driven
    possible = nonzero[~copies].sum() + driven.sum()
    lost = len(difference.gains) + len(difference.forcing) + nonzero[difference.elsewhere].sum()
    return float(1 - lost / max(possible, 1))
