"""Print a tree in the plain syntax of keys, with no doubtful form in it."""

from dashpot.notation.tree import (
    Call,
    Constant,
    Derivative,
    Equation,
    Negative,
    Number,
    Power,
    Product,
    Quotient,
    Sum,
    Symbol,
    Tree,
    children,
)

_SIGNED = (Sum, Negative)
_LOOSER_THAN_PRODUCT = (*_SIGNED, Quotient)
_COMPOUND = (*_LOOSER_THAN_PRODUCT, Product, Power)


def to_text(tree: Tree) -> str:
    if isinstance(tree, Symbol):
        return tree.name + "'" * tree.order
    if isinstance(tree, Product):
        return "*".join([_within(factor, _LOOSER_THAN_PRODUCT) for factor in tree.factors])
    if isinstance(tree, Number):
        return tree.text
    if isinstance(tree, Sum):
        return _within(tree.terms[0], (Sum,)) + "".join(map(_later_term, tree.terms[1:]))
    if isinstance(tree, Negative):
        return "-" + _within(tree.operand, _SIGNED)
    if isinstance(tree, Quotient):
        above = _within(tree.numerator, _LOOSER_THAN_PRODUCT)
        return above + "/" + _within(tree.denominator, (*_LOOSER_THAN_PRODUCT, Product))
    if isinstance(tree, Power):
        return _within(tree.base, _COMPOUND) + "^" + _within(tree.exponent, _COMPOUND)
    if isinstance(tree, Call) and tree.function == "atan2":
        return f"atan2({', '.join(map(to_text, children(tree.argument)))})"
    if isinstance(tree, Call):
        return f"{tree.function}({to_text(tree.argument)})"
    if isinstance(tree, Constant):
        return tree.name
    if isinstance(tree, Derivative):
        return f"({to_text(tree.operand)})'"
    return "[" + ", ".join(f"[{', '.join(map(to_text, row))}]" for row in tree.rows) + "]"


def equation_text(equation: Equation) -> str:
    return " = ".join(map(to_text, equation))


def _within(tree: Tree, bracketed: tuple[type, ...]) -> str:
    return f"({to_text(tree)})" if type(tree) in bracketed else to_text(tree)


def _later_term(term: Tree) -> str:
    if isinstance(term, Negative):
        return " - " + _within(term.operand, _SIGNED)
    return " + " + _within(term, (Sum,))
