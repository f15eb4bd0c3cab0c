"""A calculation's results for a key, in which round-off of a zero is zero.

Draws are tested on the plain results, so that this changes nobody's numbers.
"""

from collections.abc import Mapping

from dashpot.notation.values.round_off import Sized
from dashpot.problems.formulas.formula import UndefinedValueError
from dashpot.problems.formulas.steps.calculation import Calculation, WrongFormula
from dashpot.problems.sampling.values import Values

SUSPECT = 1e-6  # of the right result: a mistaken one that is larger is no round-off


def sized_results(
    calculation: Calculation, values: Values, mistake: WrongFormula | None = None
) -> dict[str, Sized]:
    """Each value and step with its size. With `mistake`, the steps are those that it leads to."""
    known = calculation.results(values)
    known |= calculation.with_mistake(known, mistake) if mistake else {}
    found = {name: Sized(value, abs(value)) for name, value in known.items()}
    sizes: dict[str, float] = {}
    for name, step in calculation.valued.items():
        formula = mistake.formulas.get(name, step.formula) if mistake else step.formula
        try:
            found[name] = formula.sized(known, sizes)
        except UndefinedValueError:
            continue  # it divides by a zero, and so keeps its plain result
        known[name], sizes[name] = found[name]
    return found


def mistaken_results(
    calculation: Calculation, right: Mapping[str, Sized], mistake: WrongFormula
) -> dict[str, float]:
    """The results that a mistake changes, by step."""
    results = {name: each.value for name, each in right.items()}
    changed = calculation.with_mistake(results, mistake)
    if all(abs(value) > SUSPECT * right[name].size for name, value in changed.items()):
        return changed
    try:
        wrong = sized_results(calculation, results, mistake)
    except UndefinedValueError:
        return changed
    return {name: wrong[name].value for name in changed if wrong[name].value != results[name]}
