"""A formula with one student's numbers in place of its constants, and like terms gathered."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from fractions import Fraction

from dashpot.notation.printers.latex import to_latex
from dashpot.notation.tree import (
    ONE,
    TIME,
    Call,
    Constant,
    Equation,
    Matrix,
    Negative,
    Number,
    Power,
    Product,
    Quotient,
    Sum,
    Symbol,
    Tree,
    add,
    is_complex,
    multiply,
    number,
    rebuild,
    symbols_in,
)
from dashpot.notation.values.placeholders import exact_number
from dashpot.notation.values.round_off import sized_value

Terms = dict[tuple[Tree, ...], float]  # the coefficient of each product of factors that vary

CANCELLED = 1e-12  # a sum that is this share of its terms is round-off
LONGEST_SHOWN = 6  # figures of an exact number; a longer one is shown to four
SIMPLE = 12  # the largest denominator of a fraction that is shown as one


def substituted(tree: Tree, values: Mapping[str, float]) -> Tree:
    """Raises ArithmeticError if the formula has no value in these numbers."""
    if isinstance(tree, Matrix):
        return rebuild(tree, lambda entry: substituted(entry, values))
    return _sum(terms_of(tree, values))


def standard_form(residual: Tree, values: Mapping[str, float], inputs: Collection[str]) -> Equation:
    """The equation with its inputs and constants on the right, and the highest rates first."""

    def is_given(factors: tuple[Tree, ...]) -> bool:
        return all(each.name in inputs or each == TIME for each in symbols_in(*factors))

    terms = terms_of(residual, values)
    ranked = sorted(terms, key=lambda at: -max((x.order for x in symbols_in(*at)), default=-1))
    left = {factors: terms[factors] for factors in ranked if not is_given(factors)}
    right = {factors: -terms[factors] for factors in ranked if is_given(factors)}
    sign = -1.0 if next(iter(left.values()), 0) < 0 else 1.0
    return _sum(_scaled(left, sign)), _sum(_scaled(right, sign))


def terms_of(tree: Tree, values: Mapping[str, float]) -> Terms:
    match tree:
        case Number(text):
            return _gathered([((), float(text))])
        case Symbol() if str(tree) in values:
            return _gathered([((), values[str(tree)])])
        case Symbol():
            return {(tree,): 1.0}
        case Negative(operand):
            return _scaled(terms_of(operand, values), -1.0)
        case Sum(terms):
            return _gathered(pair for term in terms for pair in terms_of(term, values).items())
        case Product(factors):
            return _product([terms_of(factor, values) for factor in factors])
        case Quotient(above, below):
            return _quotient(terms_of(above, values), terms_of(below, values))
    if not is_complex(tree) and all(str(each) in values for each in symbols_in(tree)):
        return _gathered([((), sized_value(tree, values).value)])
    if isinstance(tree, Call) and tree.function == "atan2":  # its argument is a pair
        pair = rebuild(tree.argument, lambda each: substituted(each, values))
        return {(Call("atan2", pair),): 1.0}
    return {(rebuild(tree, lambda child: substituted(child, values)),): 1.0}


def latex_in_numbers(tree: Tree) -> str:
    """The formula as a key shows it: short numbers exactly, and the others to four figures."""
    return to_latex(rounded(tree))


def rounded(tree: Tree, figures: int = LONGEST_SHOWN) -> Tree:
    match tree:
        case Quotient(Number() as above, Number() as below):
            is_simple = below.value <= SIMPLE and above.value < 1000
            return tree if is_simple else _short(above.value / below.value, figures)
        case Number():
            return _short(tree.value, figures)
        case Symbol() | Constant():
            return tree
    return rebuild(tree, lambda child: rounded(child, figures))


def _short(value: Fraction, figures: int) -> Tree:
    exact = float(value)
    short = exact if float(f"{exact:.{figures}g}") == exact else float(f"{exact:.4g}")
    if short < 1e7:
        return number(short)
    mantissa, _, exponent = f"{short:.{figures - 1}e}".partition("e")
    return Number(f"{mantissa.rstrip('0').rstrip('.')}e{exponent}")


def _gathered(pairs: Iterable[tuple[tuple[Tree, ...], float]]) -> Terms:
    sums: Terms = {}
    sizes: Terms = {}
    for factors, value in pairs:
        sums[factors] = sums.get(factors, 0.0) + value
        sizes[factors] = sizes.get(factors, 0.0) + abs(value)
    return {factors: at for factors, at in sums.items() if abs(at) > CANCELLED * sizes[factors]}


def _scaled(terms: Terms, scale: float) -> Terms:
    return {factors: scale * value for factors, value in terms.items()} if scale else {}


def _is_constant(terms: Terms) -> bool:
    return not any(terms)


def _product(factors: list[Terms]) -> Terms:
    """A sum is multiplied out by a number, but keeps its brackets beside anything that varies."""
    scale, varying = 1.0, [each for each in factors if not _is_constant(each)]
    for each in filter(_is_constant, factors):
        scale *= each.get((), 0.0)
    if len(varying) == 1:
        return _scaled(varying[0], scale)
    kept: tuple[Tree, ...] = ()
    for each in varying:
        ((more, value),) = each.items() if len(each) == 1 else [((_sum(each),), 1.0)]
        kept, scale = kept + more, scale * value
    powers = (each if n == 1 else Power(each, number(n)) for each, n in Counter(kept).items())
    return _scaled({tuple(powers): 1.0}, scale)


def _quotient(above: Terms, below: Terms) -> Terms:
    if _is_constant(below):
        return _scaled(above, 1 / below.get((), 0.0))
    sign = -1.0 if all(value < 0 for value in above.values()) else 1.0
    return {(Quotient(_sum(_scaled(above, sign)), _sum(below)),): sign} if above else {}


def _sum(terms: Terms) -> Tree:
    signed = []
    for factors, value in terms.items():
        size = exact_number(abs(value))
        term = multiply([*factors] if size == ONE else [size, *factors])
        signed.append(Negative(term) if value < 0 else term)
    return add(signed)
