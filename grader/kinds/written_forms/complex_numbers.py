"""The forms of a complex number: a + jb, and a size at an angle."""

from contextlib import suppress

from dashpot.grader.kinds.written_forms.terms import (
    MINUS,
    Factors,
    WrongFormError,
    factors_of,
    product_of,
    terms_of,
)
from dashpot.notation.tree import Call, Number, Tree, is_complex, is_imaginary, symbols_in
from dashpot.notation.values.evaluation import evaluate

_CARTESIAN = "give one real and one imaginary part, as in `1.2 + 3.4j`"
_POLAR = "give one size and one angle, as in `1.2∠34°` or `1.2 e^(0.59j)`"


def require_cartesian(tree: Tree) -> None:
    terms = terms_of(tree, is_complex)
    real = [term for term in terms if _is_real(term)]
    imaginary = [term for term in terms if _is_imaginary(term)]
    # A sum of complex numbers that is only copied has like terms left to add.
    numbers = [term for term in real if all(x == MINUS or type(x) is Number for x, _ in term)]
    constant = [term for term in imaginary if not symbols_in(product_of(term))]
    is_polar = not symbols_in(tree) and any(_is_turn(base) for base, _ in factors_of(tree))
    if len(real) + len(imaginary) < len(terms) or numbers[1:] or constant[1:] or is_polar:
        raise WrongFormError(_CARTESIAN)


def require_polar(tree: Tree) -> None:
    factors = factors_of(tree)
    turn = next((each for each in factors if each[1] == 1 and _is_turn(each[0])), None)
    size = [each for each in factors if each is not turn]
    if not _is_real(size):
        raise WrongFormError(_POLAR)
    with suppress(KeyError, ArithmeticError):  # the sign of a size in symbols is not known
        if evaluate(product_of(size), {}) < 0:
            raise WrongFormError("its size is negative")


def _is_real(factors: Factors) -> bool:
    tree = product_of(factors)
    try:
        return not is_complex(tree) and (bool(symbols_in(tree)) or evaluate(tree, {}) is not None)
    except ArithmeticError:  # as for sqrt(-4)
        return False


def _is_imaginary(factors: Factors) -> bool:
    others = [(base, power) for base, power in factors if not (is_imaginary(base) and power == 1)]
    return len(others) == len(factors) - 1 and _is_real(others)


def _is_turn(tree: Tree) -> bool:
    """Whether it is exp(j x), or cos(x) + j sin(x)."""
    if isinstance(tree, Call) and tree.function == "exp":
        return all(map(_is_imaginary, terms_of(tree.argument, is_complex)))
    terms = [[x for x, n in term if x != MINUS and n == 1] for term in terms_of(tree, is_complex)]
    match sorted(terms, key=len):
        case [[Call("cos", angle)], [first, second]] if not is_complex(angle):
            return any(map(is_imaginary, (first, second))) and Call("sin", angle) in (first, second)
    return False
