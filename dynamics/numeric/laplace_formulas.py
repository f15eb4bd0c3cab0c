"""Transforms, their partial fractions and their inverses as formulas, in the textbook's forms."""

from collections.abc import Callable, Iterable, Mapping
from itertools import groupby

from dashpot.dynamics.numeric.laplace import (
    Expansion,
    PartialFraction,
    Shape,
    Transform,
    expansions_of,
    inverse,
    rational_factors,
)
from dashpot.dynamics.numeric.rational import Polynomial, RationalFunction
from dashpot.notation.tree import (
    LAPLACE,
    ONE,
    TIME,
    ZERO,
    Call,
    Negative,
    Power,
    Product,
    Quotient,
    Sum,
    Tree,
    add,
    multiply,
    negated,
    number,
    subtract,
    terms_of,
)
from dashpot.notation.values.placeholders import exact_number

Inverse = Callable[[Iterable[PartialFraction]], Mapping[Shape, float]]


def total(terms: Iterable[Tree]) -> Tree:
    return add([term for each in terms for term in terms_of(each)])


def product(*factors: Tree) -> Tree:
    """With one sign in front, and no ones."""
    sizes = [each.operand if isinstance(each, Negative) else each for each in factors]
    flat = (x for each in sizes for x in (each.factors if isinstance(each, Product) else [each]))
    size = multiply([each for each in flat if each != ONE])
    if ZERO in sizes:
        return ZERO
    return Negative(size) if sum(isinstance(each, Negative) for each in factors) % 2 else size


def raised(base: Tree, power: int) -> Tree:
    return Power(base, number(power)) if power > 1 else base if power else ONE


def sign_out(formula: Tree) -> Tree:
    """A sum, with the sign of its first term in front of it all."""
    terms = terms_of(formula)
    is_negative = terms and isinstance(terms[0], Negative)
    return Negative(add([*map(negated, terms)])) if is_negative else formula


def over(above: Tree, below: Tree) -> Tree:
    if below == ONE or above == ZERO:
        return above
    above = sign_out(above)
    if isinstance(above, Negative):
        return Negative(Quotient(above.operand, below))
    return Quotient(above, below)


def polynomial(coefficients: Polynomial) -> Tree:
    pairs = reversed(list(enumerate(coefficients.coeffs())))
    return total(product(exact_number(float(at)), raised(LAPLACE, n)) for n, at in pairs)


def factored(factors: Iterable[tuple[Polynomial, int]]) -> Tree:
    return multiply([raised(polynomial(factor), power) for factor, power in factors])


def ratio(function: RationalFunction) -> Tree:
    """One fraction, whose denominator is factored as far as it can be exactly."""
    return over(polynomial(function.numerator), factored(rational_factors(function.denominator)))


def delayed(formula: Tree, delay: float) -> Tree:
    shift = Call("exp", product(exact_number(-delay), LAPLACE))
    return product(sign_out(formula), shift) if delay else formula


def in_fractions(expansion: Expansion) -> Tree:
    terms = (over(polynomial(top), factored([(f, n)])) for top, f, n in expansion.fractions)
    return total([polynomial(expansion.polynomial), *terms])


def in_time(terms: Mapping[Shape, float], time: Tree = TIME) -> Tree:
    """The terms of each pole share their exponential."""

    def call(function: str, rate: float) -> Tree:
        return Call(function, product(exact_number(rate), time)) if rate else ONE

    found = []
    for (rate, frequency), shapes in groupby(terms, lambda each: (each.rate, each.frequency)):
        inner = total(
            product(exact_number(terms[each]), raised(time, each.power), call(each.wave, frequency))
            for each in shapes
        )
        found.append(_with_decay(inner, call("exp", rate), is_wave=bool(frequency)))
    return total(found)


def _with_decay(inner: Tree, decay: Tree, is_wave: bool) -> Tree:
    if decay == ONE:
        return inner
    if not is_wave:
        return product(sign_out(inner), decay)
    if isinstance(inner, Sum):
        return product(decay, sign_out(inner))
    size = negated(inner) if isinstance(inner, Negative) else inner
    *before, wave = size.factors if isinstance(size, Product) else [size]
    return product(*before, decay, wave if size is inner else Negative(wave))


def transform_formula(transform: Transform) -> Tree:
    return total(delayed(ratio(piece), delay) for delay, piece in transform.items())


def fractions_formula(transform: Transform) -> Tree:
    return in_delayed_fractions(expansions_of(transform))


def in_delayed_fractions(expansions: Mapping[float, Expansion]) -> Tree:
    return total(delayed(in_fractions(each), delay) for delay, each in expansions.items())


def time_formula(transform: Transform) -> Tree:
    """The inverse for t > 0. Raises ValueError if it has the derivative of a later impulse."""
    return of_expansions(expansions_of(transform))


def of_expansions(expansions: Mapping[float, Expansion], invert: Inverse = inverse) -> Tree:
    terms = []
    for delay, expansion in expansions.items():
        since = subtract(TIME, exact_number(delay)) if delay else TIME
        terms.append(in_time(invert(expansion.fractions), since))
        if delay and expansion.polynomial.degree() > 0:
            raise ValueError("the output has the derivative of an impulse")
        if delay:
            terms[-1] = product(sign_out(terms[-1]), Call("heaviside", since))
            terms.append(product(polynomial(expansion.polynomial), Call("dirac", since)))
    return total(terms)


# By what a key's `follows["gives"]` calls them. These names are stored in the record.
FORMULAS = {"transform": transform_formula, "fractions": fractions_formula, "time": time_formula}
