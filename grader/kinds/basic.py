"""The table of the basic kinds."""

from dashpot.grader.algebra.budget import Budget
from dashpot.grader.forms import key_reading, members_of
from dashpot.grader.key import Key
from dashpot.grader.kinds import formulas, numbers, sets, values
from dashpot.grader.kinds.equations import compare as equations
from dashpot.grader.kinds.kind import Kind
from dashpot.grader.verdict import Verdict
from dashpot.notation.answers import READERS, Reading


def _compare_values(reading: Reading, key: Key, budget: Budget) -> Verdict:
    return values.compare_values(reading, key, budget, KINDS)


def _prepare_values(key: Key) -> None:
    for member in members_of(key).values():
        if member.kind in ("values", "equation", "system") or member.kind not in KINDS:
            raise ValueError(f"a named value cannot be of the kind {member.kind!r}")
        (KINDS[member.kind].prepare or key_reading)(member)


KINDS = {
    name: Kind(READERS[name], compare, prepare)
    for name, compare, prepare in (
        ("expression", formulas.compare_expression, formulas.formulas_of),
        ("energy", formulas.compare_expression, formulas.formulas_of),
        ("matrix", formulas.compare_matrix, formulas.formulas_of),
        ("vector", formulas.compare_vector, formulas.prepare_vector),
        ("equation", equations.compare_equations, equations.prepare_equations),
        ("system", equations.compare_equations, equations.prepare_equations),
        ("quantity", numbers.compare_quantity, numbers.prepare_number),
        ("count", numbers.compare_count, numbers.prepare_number),
        ("choice", numbers.compare_choice, key_reading),
        ("set", sets.compare_set, sets.prepare_set),
        ("values", _compare_values, _prepare_values),
    )
}
