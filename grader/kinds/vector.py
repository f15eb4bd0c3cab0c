"""The kind `vector`: a direction, such as a mode shape, whose length does not matter."""

from collections.abc import Sequence

from dashpot.grader.algebra.budget import Budget, UndefinedError
from dashpot.grader.algebra.sampling import Comparison
from dashpot.grader.details import FormulaDetails
from dashpot.grader.key import Key, per_key
from dashpot.grader.kinds.formulas import KeyFormulas
from dashpot.grader.kinds.kind import Kind, key_reading
from dashpot.grader.kinds.quantity import value_of
from dashpot.grader.kinds.verdicts import correct, incorrect, out_of_terms, verdict_of
from dashpot.grader.verdict import Verdict
from dashpot.notation.answers import Reading, read_vector
from dashpot.notation.finding.kinds.formulas import ARRAY
from dashpot.notation.tree import ZERO, Quotient, Tree, is_complex, symbols_in
from dashpot.notation.values.evaluation import evaluate

_SMALL_ENTRY = 1e-3  # of the largest: what a vector in numbers may have for a zero
_WRONG_DIRECTION = "The entries are not in the right ratio."


@per_key()
def _formulas(key: Key) -> KeyFormulas:
    formulas = KeyFormulas.of(key, key_reading(key, KIND).value)
    space = formulas.space.fork(Budget())
    if all(space.same(tree, ZERO).equal for tree in formulas.trees):
        raise ValueError("a vector of zeros has no direction")
    return formulas


def _compare(reading: Reading, key: Key, budget: Budget) -> Verdict:
    """Right if it is the key times any factor but zero."""
    answer: Sequence[Tree] = reading.value
    formulas = _formulas(key).fork(budget)
    wanted, space = formulas.trees, formulas.space
    if len(answer) != len(wanted):
        sizes = f"it has {len(answer)}, not {len(wanted)}"
        return incorrect("The vector has the wrong number of entries.", sizes)
    if refusal := out_of_terms(answer, key):
        return refusal
    if not symbols_in(*answer, *wanted):
        return _compare_directions(answer, wanted, key)
    pivot = next(place for place, tree in enumerate(wanted) if not space.same(tree, ZERO).equal)
    if space.same(answer[pivot], ZERO).equal:
        return incorrect(_WRONG_DIRECTION, f"entry {pivot + 1} is zero")
    sampled = False
    for place, (given, right) in enumerate(zip(answer, wanted, strict=True)):
        ratios = Quotient(given, answer[pivot]), Quotient(right, wanted[pivot])
        found = formulas.compare(*ratios)
        if not found.equal:
            witness = f"for entry {place + 1} over entry {pivot + 1}, {found.witness}"
            return verdict_of(Comparison(found.equal, witness), _WRONG_DIRECTION)
        sampled = sampled or found.sampled
    return correct(sampled)


def _compare_directions(answer: Sequence[Tree], wanted: Sequence[Tree], key: Key) -> Verdict:
    try:
        given, right = (list(map(_value, trees)) for trees in (answer, wanted))
    except ArithmeticError:
        raise UndefinedError("an entry has no real value") from None
    largest = max(map(abs, right))
    pivot = [abs(value) for value in right].index(largest)
    if not given[pivot]:
        return incorrect(_WRONG_DIRECTION, f"entry {pivot + 1} is zero")
    for place, value in enumerate(right):
        scaled = given[place] / given[pivot] * right[pivot]
        near_zero = abs(value) < _SMALL_ENTRY * largest
        slack = key.atol or (_SMALL_ENTRY * largest if near_zero else 0)
        if not abs(scaled - value) <= max(key.rtol * abs(value), slack):
            witness = f"scaled like the key, entry {place + 1} is {scaled:.6g}, not {value:.6g}"
            return incorrect(_WRONG_DIRECTION, witness)
    return correct()


def _value(tree: Tree) -> complex:
    return value_of(tree, Budget()) if is_complex(tree) else evaluate(tree, {})


KIND = Kind(
    read_vector,
    _compare,
    FormulaDetails,
    prepare=_formulas,
    finder=ARRAY,
    how_to_type="A vector: [a, b].",
    can_be_member=True,
)
