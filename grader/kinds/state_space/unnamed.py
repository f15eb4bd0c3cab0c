"""A model in numbers whose states are not named, as in a canonical form.

It is judged by what no choice of states can change: its size and its transfer functions.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from dashpot.grader.algebra.linear import Span
from dashpot.grader.algebra.rounding import half_unit, long_decimals
from dashpot.grader.key import Key
from dashpot.grader.kinds.state_space.matrices import (
    Coefficients,
    MisshapenError,
    coefficients,
    rows_of,
)
from dashpot.grader.kinds.state_space.true_rows import key_model, true_rows
from dashpot.grader.kinds.verdicts import Finding, correct, undecided, wrong
from dashpot.grader.verdict import Verdict
from dashpot.notation.engineering.states import TypedModel
from dashpot.notation.tree import ZERO, Symbol, Tree, symbols_in
from dashpot.notation.values.evaluation import evaluate

_RIGHT_POLES = 0.5  # the credit for a right A with the wrong B, C or D
_ROUND_OFF = 1e-9
_NO_OUTPUT = "A has the right poles. With neither states nor an output, the rest cannot be checked."
Table = list[list[Tree]]  # A beside B, above C beside D


def by_transfer_functions(answer: TypedModel, key: Key) -> Verdict | None:
    """The verdict, or None if the answer is not matrices of numbers of the right size."""
    size, values = len(key_model(key).states), dict(key.names.numbers)
    if len(answer.matrices["A"].entries) < size**2:
        say = "A is too small for a model of this order."
        return wrong([Finding(say, say, "missing-state")])
    try:
        tables = _typed(answer, key), _true(key)
        given, true = (np.array([[evaluate(x, values) for x in row] for row in t]) for t in tables)
    except (MisshapenError, KeyError, ArithmeticError):
        return None
    if given.shape[1] != true.shape[1] or not np.abs(given).max() < 1e30:
        return None
    if "C" not in answer.matrices:
        return _without_output(given, true, tables[0], key.rtol)
    return _compared(given, true, tables[0], size, key.rtol) if given.shape == true.shape else None


def _without_output(given: np.ndarray, true: np.ndarray, typed: Table, rtol: float) -> Verdict:
    """Right if the output is one of the states, or if it is the controllable form."""
    size = len(given)
    outputs = (np.hstack([row, true[size, size:]]) for row in np.eye(size))
    verdicts = [_compared(np.vstack([given, row]), true, typed, size, rtol) for row in outputs]
    best = max(verdicts, key=lambda each: each.credit or 0)
    if best.credit != _RIGHT_POLES:
        return best
    return correct() if _is_a_chain(given[:, :size], given[:, size:]) else undecided(_NO_OUTPUT)


def _is_a_chain(a: np.ndarray, b: np.ndarray) -> bool:
    """Whether one input drives a chain of integrators. Some C then gives any numerator."""
    chain = np.eye(len(a), len(a) + 1, 1)
    ways = (np.hstack([a[::way, ::way], b[::way]]) for way in (1, -1))
    return b.shape[1] == 1 and any((x[:-1] == chain[:-1]).all() and x[-1, -1] == 1 for x in ways)


def _compared(given: np.ndarray, true: np.ndarray, typed: Table, size: int, rtol: float) -> Verdict:
    own, wanted = _polynomials(given, size), _polynomials(true, size)
    # Rounding in the entries may move a coefficient that is a small difference by far more.
    slack = rtol * np.abs(wanted) + _ROUND_OFF * _sizes(wanted)
    for place, share in _roundings(typed):
        nudged = given.copy()
        nudged[place] *= 1 + share
        slack = slack + np.abs(_polynomials(nudged, size) - own)
    is_right = (np.abs(own - wanted) <= slack).all(axis=1)
    if is_right.all():
        return correct()
    if is_right[0]:
        say = "A has the right poles, but B, C and D give another transfer function."
        return wrong([Finding(say, say, "other-zeros")], _RIGHT_POLES)
    say = "The eigenvalues of A are not the poles of the model."
    return wrong([Finding(say, say, "other-poles")])


def _typed(answer: TypedModel, key: Key) -> Table:
    reference = key_model(key)
    size, inputs, names = len(reference.states), reference.inputs, reference.names
    blocks = ("ABb", "CD") if "C" in answer.matrices else ("ABb",)
    rows = [row for each in blocks for row in rows_of(answer, size, inputs, names, each)]
    if any(name in answer.matrices for name in "ub") or symbols_in(*answer.matrices.values()):
        forcing = [_row(coefficients(row.forcing, names) or {}, inputs) for row in rows]
    else:  # as they are typed, since their figures tell how they were rounded
        entries = [
            x for name in "BD" if name in answer.matrices for x in answer.matrices[name].entries
        ]
        entries += [ZERO] * (len(rows) * len(inputs) - len(entries))
        forcing = [entries[n * len(inputs) : (n + 1) * len(inputs)] for n in range(len(rows))]
    return [[*row.gains, *more] for row, more in zip(rows, forcing, strict=True)]


def _true(key: Key) -> Table:
    reference = key_model(key)
    truth = true_rows(key, tuple(reference.states))
    columns = [*map(Span.tag, range(len(reference.states))), *reference.inputs]
    if truth.faults:
        raise MisshapenError
    return [_row(row, columns) for row in (*truth.rates, *truth.outputs)]


def _row(row: Coefficients, columns: Sequence[Tree]) -> list[Tree]:
    if not row.keys() <= set(columns):
        raise MisshapenError
    return [row.get(each, ZERO) if isinstance(each, Symbol) else ZERO for each in columns]


def _polynomials(table: np.ndarray, size: int) -> np.ndarray:
    """The denominator, and then the numerator from each input to each output."""
    a, b, c, d = table[:size, :size], table[:size, size:], table[size:, :size], table[size:, size:]
    below, above, adjugate = [1.0], [d], np.eye(size)
    for power in range(1, size + 1):  # the recursion of Faddeev and LeVerrier
        below.append(-np.trace(a @ adjugate) / power)
        above.append(c @ adjugate @ b + below[-1] * d)
        adjugate = a @ adjugate + below[-1] * np.eye(size)
    return np.vstack([below, np.array(above).reshape(size + 1, -1).T])


def _sizes(polynomials: np.ndarray) -> np.ndarray:
    """The size that each coefficient would have if nothing cancelled in it."""
    powers = np.arange(polynomials.shape[1])
    scales = (np.abs(np.roots(polynomials[0])).max(initial=0.0) or 1.0) ** powers
    return np.abs(polynomials / scales).max(axis=1, keepdims=True) * scales * (polynomials == 0)


def _roundings(table: Table) -> Iterator[tuple[tuple[int, int], float]]:
    """The place of each entry that may be rounded, and by what share at most."""
    for row, entries in enumerate(table):
        for column, entry in enumerate(entries):
            for each in long_decimals(entry, whole=True)[:1]:
                share = float(half_unit(each.text) / each.value)
                yield (row, column), share
