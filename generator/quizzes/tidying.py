"""Writes the right answer and the mistakes in one style, so that its form gives neither away."""

import re
from contextlib import suppress

import sympy
from sympy import Expr

from dashpot.documents.tree import Inline, Plain
from dashpot.dynamics.reading import from_tree
from dashpot.grader.details import NameDetails, WrittenForm
from dashpot.grader.diagnosis.members import NO_VALUE, member_keys
from dashpot.grader.key import Key, per_key
from dashpot.notation.printers.display import latex_lines
from dashpot.notation.printers.latex import symbol_latex
from dashpot.notation.printers.printing import to_text
from dashpot.notation.reading import parse_expression, parse_matrix
from dashpot.notation.tree import (
    ONE,
    Call,
    Constant,
    Matrix,
    Negative,
    Number,
    Product,
    Quotient,
    Tree,
    number,
    rebuild,
    walk,
)
from dashpot.notation.values.folding import folded
from dashpot.notation.values.substitution import rounded, substituted
from dashpot.problems.writing.bridge import product_of, sum_of, tidy, to_tree

LARGEST_FACTORED = 150  # nodes; SymPy may take long over more
_FORMULAS = ("expression", "energy", "equation", "matrix", "state_space")
_EQUATIONS = ("equation", "system")
_DECIMAL = re.compile(r"(?<![\w.])\d+\.\d+(?:e[-+]?\d+)?")
_S = sympy.Symbol("s")


@per_key(512)
def tidied(key: Key, text: str, figures: int) -> str:
    """An answer with its formulas in a normal form, and its decimals to so many figures."""
    members = member_keys(key)

    def line_of(line: str) -> str:
        *names, side = line.split(" = ")
        if key.kind in _EQUATIONS and key.details.get("numeric"):
            return " = ".join(_side(each, key, figures) for each in (*names, side))
        member = members.get("".join(names), key)
        return " = ".join(
            (*names, _side(side, member, figures) if member.kind in _FORMULAS else side)
        )

    text = "; ".join(map(line_of, text.split("; ")))
    return _DECIMAL.sub(lambda found: f"{float(f'{float(found[0]):.{figures}g}'):.12g}", text)


def typeset(text: str, key: Key) -> tuple[Inline, ...]:
    """An answer's lines as prose with maths in it. Empty if it cannot be typeset."""
    lines = [latex_lines(line) for line in text.split("; ")]
    if not all(lines):
        return ()
    shown = [", ".join(rf"$\displaystyle {x}$" for x in line) for (line,) in lines]
    for name, deviation in (NameDetails.of(key).deviations or {}).items():
        for order in (3, 2, 1, 0):
            typed, printed = symbol_latex(deviation, order), rf"\delta {symbol_latex(name, order)}"
            shown = [line.replace(typed, printed) for line in shown]
    is_one_object = key.kind in ("state_space", "blocks", "set")
    return (r",\quad ".join(shown),) if is_one_object else tuple(shown)


def as_typed(text: str) -> tuple[Inline, ...]:
    return tuple(Plain(line, code=True) for line in text.split("; "))


def _side(text: str, key: Key, figures: int) -> str:
    """A formula or a matrix in its normal form. Anything else, such as a list, stays as it is."""
    with suppress(*NO_VALUE, ValueError):
        if not re.match(r"\[(?!\[)", text):
            parse = parse_matrix if text.startswith("[") else parse_expression
            return to_text(_normal(parse(text, key.names.vocabulary), key, figures))
    return text


def _normal(formula: Tree, key: Key, figures: int, is_entry: bool = False) -> Tree:
    if isinstance(formula, Matrix):
        return rebuild(formula, lambda entry: _normal(entry, key, figures, is_entry=True))
    if key.details.get("numeric") or WrittenForm.of(key).written_form:
        # One routine has written these, in the form that the question asks for.
        if key.details.get("numeric"):
            formula = _in_decimals(formula)
            formula = _in_decimals(substituted(formula, {}) if is_entry else folded(formula))
        return rounded(_without_ones(formula), figures)
    expression, varying = from_tree(formula), key.varying
    if expression.has(sympy.zoo, sympy.nan, sympy.oo):
        return formula
    forms = [expression]
    if sum(1 for _ in walk(formula)) <= LARGEST_FACTORED:
        if expression.has(_S) and "s" not in key.units and expression.is_rational_function(_S):
            return _ratio_of_polynomials(expression)
        forms += [tidy(expression), sympy.factor_terms(expression), sympy.expand(expression)]
        if is_entry:  # matrices share most entries, which must then look the same
            forms = [tidy(expression)]
    trees = (_under_one_root(to_tree(each, varying, key.units)) for each in forms)
    return min(trees, key=lambda each: len(to_text(each)))


def _without_ones(formula: Tree) -> Tree:
    if isinstance(formula, Quotient) and formula.denominator == ONE:
        return formula.numerator
    return formula


def _in_decimals(formula: Tree) -> Tree:
    match formula:
        case Quotient(Number() as above, Number() as below):
            return number(float(above.value / below.value))
        case Call("atan2"):  # its argument is a pair
            return formula
        case Quotient(above, Number() as below) if below.value and Constant("pi") not in walk(
            above
        ):
            above = _in_decimals(above)
            share, *rest = above.factors if isinstance(above, Product) else (above,)
            if not isinstance(share, Number):
                share, rest = ONE, [share, *rest]
            return product_of([number(float(share.value / below.value)), *rest])
    return rebuild(formula, _in_decimals)


def _under_one_root(formula: Tree) -> Tree:
    """SymPy takes the 2 out of sqrt(2*h/g)."""
    formula = rebuild(formula, _under_one_root)
    factors = formula.factors if isinstance(formula, Product) else ()
    roots = [each for each in factors if isinstance(each, Call) and each.function == "sqrt"]
    if len(roots) != 2 or not any(isinstance(each.argument, Number) for each in roots):
        return formula
    root = Call("sqrt", to_tree(from_tree(roots[0].argument) * from_tree(roots[1].argument)))
    return product_of([*(each for each in factors if each not in roots), root])


def _ratio_of_polynomials(ratio: Expr) -> Tree:
    """A transfer function as textbooks write it, in falling powers of s."""
    above, below = (sympy.Poly(each, _S) for each in sympy.fraction(sympy.cancel(ratio)))
    if below.LC().could_extract_minus_sign():
        above, below = -above, -below
    is_negative = above.LC().could_extract_minus_sign()

    def polynomial(terms: sympy.Poly) -> Tree:
        return sum_of(
            product_of([to_tree(sympy.factor_terms(coefficient)), to_tree(_S**power)])
            if power
            else to_tree(coefficient)
            for (power,), coefficient in terms.terms()
        )

    size = _without_ones(Quotient(polynomial(-above if is_negative else above), polynomial(below)))
    return Negative(size) if is_negative else size
