"""Expressions, energies, matrices and vectors."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from dashpot.grader.algebra.budget import Budget, OverBudgetError, UndefinedError
from dashpot.grader.algebra.closeness import Closeness
from dashpot.grader.algebra.rounding import FIGURES, rounded
from dashpot.grader.algebra.sampling import UNDECIDED, Comparison
from dashpot.grader.algebra.space import Space, space_of
from dashpot.grader.forms import key_reading
from dashpot.grader.key import Key
from dashpot.grader.kinds.verdicts import (
    REVIEW,
    correct,
    incorrect,
    invalid,
    out_of_terms,
    verdict_of,
)
from dashpot.grader.verdict import Verdict
from dashpot.notation.answers import Chain, Reading
from dashpot.notation.evaluation import evaluate
from dashpot.notation.tree import (
    ONE,
    ZERO,
    Derivative,
    Matrix,
    Number,
    Power,
    Quotient,
    Symbol,
    Tree,
    symbols_in,
    walk,
)

_MEASURED = 1_000  # no law has a whole number this large in it
_SMALL_ENTRY = 1e-3  # of the largest: what a vector in numbers may have for a zero


@dataclass(frozen=True)
class Formulas:
    """A key's formulas, ready to be compared with."""

    key: Key
    space: Space
    trees: Sequence[Tree]
    numeric: bool

    def fork(self, budget: Budget) -> "Formulas":
        return Formulas(self.key, self.space.fork(budget), self.trees, self.numeric)

    def compare(self, answer: Tree, wanted: Tree, complex_key: bool = False) -> Comparison:
        """Exactly; failing that, within the tolerance or the rounding that the part allows."""
        exact = self.space.same(answer, wanted, complex_key)
        if exact.equal is not False:
            return exact
        try:
            if self.numeric:
                return self._close(answer, wanted)
            return rounded(self.space, answer, wanted) or exact
        except OverBudgetError:
            return UNDECIDED if self.numeric else exact

    def _close(self, answer: Tree, wanted: Tree) -> Comparison:
        closeness = Closeness(self.space, self.key.rtol)
        right = closeness.form(wanted)
        given = closeness.form(answer)
        gap = (given - right).rational
        if self.key.atol and gap is not None and abs(gap) <= self.key.atol:
            return Comparison(True)
        fault = closeness.difference(given, right)
        if fault:  # the normal forms know the identities, as that of sin(2 theta)
            forms = (self.space.form(tree).cancelled() for tree in (answer, wanted))
            fault = closeness.difference(*forms) and fault
        return Comparison(not fault, fault)


@lru_cache(maxsize=512)
def formulas_of(key: Key) -> Formulas:
    value = key_reading(key).value
    trees = value.entries if isinstance(value, Matrix) else value
    trees = [value.last] if isinstance(value, Chain) else list(trees)
    space = space_of(key)
    for tree in trees:
        space.keep(tree)
    return Formulas(key, space, trees, is_numeric(key, trees))


def is_numeric(key: Key, trees: Sequence[Tree]) -> bool:
    """Whether the part is posed in numbers. If the key does not say, its own numbers do."""
    if "numeric" in key.details or "numbers" in key.details:
        return bool(key.details.get("numeric", True))
    nodes = [node for tree in trees for node in walk(tree)]
    exponents = [id(n) for node in nodes if isinstance(node, Power) for n in walk(node.exponent)]
    numbers = [node for node in nodes if isinstance(node, Number) and id(node) not in exponents]
    if any("." in n.text and len(n.text.strip("0.").replace(".", "")) >= FIGURES for n in numbers):
        return True
    if any(n.value >= _MEASURED for n in numbers):
        return True
    parameters = [name for name in key.symbols if name not in ("t", "s", *key.varying)]
    return not parameters and any(n.value > 2 or n.value.denominator > 1 for n in numbers)


def compare_expression(reading: Reading, key: Key, budget: Budget) -> Verdict:
    chain: Chain = reading.value
    formulas = formulas_of(key).fork(budget)
    if refusal := out_of_terms([chain.last], key):
        return refusal
    verdict = verdict_of(formulas.compare(chain.last, formulas.trees[0]))
    if key.kind == "energy" and verdict.status == "incorrect":
        verdict = _up_to_a_constant(chain.last, formulas) or verdict
    turned = verdict.status == "incorrect" and isinstance(chain.last, Symbol)
    if turned and chain.first and formulas.compare(chain.first, formulas.trees[0]).equal:
        return invalid("What follows the last `=` is graded. Type the name first, or leave it out.")
    if verdict.status != "correct":
        return verdict
    if chain.altered or (chain.first and not formulas.compare(chain.last, chain.first).equal):
        return invalid("This is an equation, but an expression is wanted. Type it alone.")
    return verdict


def _up_to_a_constant(answer: Tree, formulas: Formulas) -> Verdict | None:
    rates = formulas.compare(Derivative(answer), Derivative(formulas.trees[0]))
    return None if rates.equal is False else verdict_of(rates)


def compare_matrix(reading: Reading, key: Key, budget: Budget) -> Verdict:
    """Zeros, and the ones of kinematic rows, can lose credit but earn none."""
    answer: Matrix = reading.value
    wanted: Matrix = key_reading(key).value
    if answer.shape != wanted.shape:
        shapes = ["{} by {}".format(*matrix.shape) for matrix in (answer, wanted)]
        return incorrect("The matrix has the wrong shape.", "it is {}, not {}".format(*shapes))
    if refusal := out_of_terms(answer.entries, key):
        return refusal
    formulas = formulas_of(key).fork(budget)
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


def prepare_vector(key: Key) -> None:
    formulas = formulas_of(key).fork(Budget())
    if all(formulas.space.same(tree, ZERO).equal for tree in formulas.trees):
        raise ValueError("a vector of zeros has no direction")


def compare_vector(reading: Reading, key: Key, budget: Budget) -> Verdict:
    """The same up to a factor that is not zero."""
    answer: Sequence[Tree] = reading.value
    formulas = formulas_of(key).fork(budget)
    wanted, space = formulas.trees, formulas.space
    if len(answer) != len(wanted):
        sizes = f"it has {len(answer)}, not {len(wanted)}"
        return incorrect("The vector has the wrong number of entries.", sizes)
    if refusal := out_of_terms(answer, key):
        return refusal
    if not any(symbols_in(tree) for tree in (*answer, *wanted)):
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


_WRONG_DIRECTION = "The entries are not in the right ratio."


def _compare_directions(answer: Sequence[Tree], wanted: Sequence[Tree], key: Key) -> Verdict:
    try:
        given, right = ([evaluate(tree, {}) for tree in trees] for trees in (answer, wanted))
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
