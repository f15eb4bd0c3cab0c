"""The kind `matrix`: formulas that are compared entry by entry."""

from collections.abc import Sequence

from dashpot.grader.algebra.budget import Budget
from dashpot.grader.algebra.sampling import Comparison
from dashpot.grader.details import FormulaDetails
from dashpot.grader.key import Key, per_key
from dashpot.grader.kinds.formulas import KeyFormulas
from dashpot.grader.kinds.kind import Kind, key_reading
from dashpot.grader.kinds.verdicts import REVIEW, correct, incorrect, out_of_terms
from dashpot.grader.verdict import Verdict
from dashpot.notation.answers import Reading, read_matrix
from dashpot.notation.finding.kinds.formulas import ARRAY
from dashpot.notation.pieces import last_member
from dashpot.notation.reading import parse_matrix
from dashpot.notation.spelling import passage_of
from dashpot.notation.tree import ONE, ZERO, Matrix, Tree


def _form(key: Key) -> dict[str, bool]:
    text = last_member(passage_of(key.text)).text
    matrix = parse_matrix(text, key.names.vocabulary, exact=False)
    return {"column": matrix.shape[1] == 1}


@per_key()
def _formulas(key: Key) -> KeyFormulas:
    return KeyFormulas.of(key, key_reading(key, KIND).value.entries)


def _compare(reading: Reading, key: Key, budget: Budget) -> Verdict:
    """Credit is by entry. Zeros, and the ones of kinematic rows, can lose credit but earn none."""
    answer: Matrix = reading.value
    wanted: Matrix = key_reading(key, KIND).value
    if answer.shape != wanted.shape:
        shapes = ["{} by {}".format(*matrix.shape) for matrix in (answer, wanted)]
        return incorrect("The matrix has the wrong shape.", "it is {}, not {}".format(*shapes))
    if refusal := out_of_terms(answer.entries, key):
        return refusal
    formulas = _formulas(key).fork(budget)
    pairs = zip(answer.entries, wanted.entries, strict=True)
    found = [Comparison(True) if pair[0] == pair[1] else formulas.compare(*pair) for pair in pairs]
    if any(entry.equal is None for entry in found):
        return REVIEW
    wrong = [place for place, entry in enumerate(found) if not entry.equal]
    if not wrong:
        return correct(any(entry.sampled for entry in found))
    earning = sum(_earning_entries(row) for row in wanted.rows) or len(found)
    row, column = divmod(wrong[0], wanted.shape[1])
    hint = f"The entry in row {row + 1}, column {column + 1} is wrong"
    hint += f" (wrong entries in all: {len(wrong)})." if wrong[1:] else "."
    return incorrect(hint, found[wrong[0]].witness, max(0.0, 1 - len(wrong) / earning))


def _earning_entries(row: Sequence[Tree]) -> int:
    filled = [entry for entry in row if entry != ZERO]
    return 0 if filled == [ONE] and len(row) > 1 else len(filled)


KIND = Kind(
    read_matrix,
    _compare,
    FormulaDetails,
    _form,
    _formulas,
    how_to_type="A matrix, row by row: [a b; c d].",
    can_be_member=True,
    finder=ARRAY,
)
