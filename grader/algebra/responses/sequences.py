"""Whether two formulas in n agree at every whole n from 1, as Fourier coefficients must."""

from collections.abc import Mapping

from dashpot.grader.algebra.budget import Budget
from dashpot.grader.algebra.sampling import Comparison
from dashpot.notation.tree import (
    ONE,
    Call,
    Constant,
    Negative,
    Power,
    Product,
    Tree,
    rebuild,
    symbols_in,
    walk,
)
from dashpot.notation.values.evaluation import evaluate_complex

_PLACES = (*range(1, 25), 101, 102)


def same_sequence(
    answer: Tree, key: Tree, values: Mapping[str, float], rtol: float, atol: float, budget: Budget
) -> Comparison | None:
    """None if a name has no value. `atol` is what counts as zero."""
    if any(str(each) not in (*values, "n") for each in symbols_in(answer, key)):
        return None
    budget.sample(len(_PLACES) * len(list(walk(answer))))
    for n in _PLACES:
        right, following = term(key, n, values), term(key, n + 1, values)
        try:
            given = term(answer, n, values)
        except ArithmeticError:
            return Comparison(False, f"it has no value at n = {n}")
        # Where the key is zero, rounded terms may fail to cancel.
        allowed = max(rtol * max(abs(right), abs(following) / 2), atol)
        if abs(given - right) > allowed:
            shown = [f"{x.real * (abs(x) > atol) + 0:.4g}" for x in (given, right)]
            return Comparison(False, f"at n = {n} it is {shown[0]}, and should be {shown[1]}")
    return Comparison(True, sampled=True)


def term(formula: Tree, n: int, values: Mapping[str, float]) -> complex:
    return evaluate_complex(_with_cosines(formula), {**values, "n": n})


def _with_cosines(tree: Tree) -> Tree:
    """With cos(pi x) for (-1)^x, which is then real where x = (n - 1)/2 is not whole."""
    if isinstance(tree, Power) and tree.base == Negative(ONE):
        return Call("cos", Product((Constant("pi"), tree.exponent)))
    return rebuild(tree, _with_cosines)
