"""The form in which an answer is written, where a key's `form` makes that part of the question."""

from dashpot.grader.algebra.budget import Budget
from dashpot.grader.algebra.sampling import Comparison
from dashpot.grader.algebra.space import space_of
from dashpot.grader.details import WrittenForm
from dashpot.grader.key import Key
from dashpot.grader.kinds.formulas import KeyFormulas
from dashpot.grader.kinds.written_forms import complex_numbers, rational
from dashpot.grader.kinds.written_forms.terms import WrongFormError
from dashpot.grader.verdict import Verdict
from dashpot.notation.tree import Symbol, Tree

RATIONAL = {"partial_fractions": rational.partial_fractions, "factored": rational.factored}
COMPLEX = {"polar": complex_numbers.require_polar, "cartesian": complex_numbers.require_cartesian}
WORDS = {
    "partial_fractions": "in partial fractions",
    "factored": "in factored form",
    "polar": "in polar form",
    "cartesian": "in Cartesian form",
}
ONLY_THE_FORM = "wrong-form"  # the id of an answer that equals the key
FORM_AND_VALUE = "wrong-form-and-value"


def fault_of_form(tree: Tree, key: Key, budget: Budget) -> str:
    """Why a formula is not in the key's form, or "" if it is."""
    wanted = WrittenForm.of(key)
    try:
        if wanted.written_form in RATIONAL:
            RATIONAL[wanted.written_form](tree, Symbol(wanted.variable), space_of(key, budget))
        elif wanted.written_form:
            COMPLEX[wanted.written_form](tree)
    except WrongFormError as fault:
        return f"not {WORDS[wanted.written_form]}: {fault}"
    return ""


def require_own_form(tree: Tree, key: Key) -> None:
    """Raises ValueError for a key that is not in the form that it asks for."""
    wanted = WrittenForm.of(key)
    if wanted.written_form and wanted.written_form not in WORDS:
        raise ValueError(f"there is no form {wanted.written_form!r}, only {', '.join(WORDS)}")
    if wanted.written_form in RATIONAL and wanted.variable not in key.names.vocabulary.names:
        raise ValueError(f"it has no variable {wanted.variable}")
    if fault := fault_of_form(tree, key, Budget()):
        raise ValueError(f"it is {fault}")


def in_wrong_form(fault: str, is_equal: bool) -> Verdict:
    """The verdict on an answer with this fault. It has no other cause, which could earn credit."""
    hint = f"This is {fault}."
    message = f"This equals the key, but it is {fault}."
    if not is_equal:
        message = f"{hint} It also differs from the key."
    mistake = ONLY_THE_FORM if is_equal else FORM_AND_VALUE
    return Verdict("incorrect", 0.0, message=message, hint=hint, witness=hint, mistake=mistake)


def compare_as_written(answer: Tree, formulas: KeyFormulas, key: Key) -> Comparison:
    """Compares an answer that is in the key's form. It is the written numbers that are rounded."""
    wanted, right = WrittenForm.of(key), formulas.trees[0]
    if wanted.written_form not in RATIONAL:
        return formulas.compare(answer, right)
    if (exact := formulas.space.same(answer, right)).equal is not False:
        return exact
    compare = (
        rational.same_factors if wanted.written_form == "factored" else rational.same_fractions
    )
    return compare(answer, right, Symbol(wanted.variable), formulas)
