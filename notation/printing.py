"""Print a tree in the plain syntax of keys, with no doubtful form in it."""

from dashpot.notation.tree import (
    Call,
    Constant,
    Derivative,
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
)


def to_text(tree: Tree) -> str:
    match tree:
        case Symbol(name, order):
            return name + "'" * order
        case Product(factors):
            return "*".join([_within(factor, (Sum, Negative, Quotient)) for factor in factors])
        case Number(text) | Constant(text):
            return text
        case Sum(terms):
            return _within(terms[0], (Sum,)) + "".join(map(_later_term, terms[1:]))
        case Negative(operand):
            return "-" + _within(operand, (Sum, Negative))
        case Quotient(numerator, denominator):
            above = _within(numerator, (Sum, Negative, Quotient))
            return above + "/" + _within(denominator, (Sum, Negative, Quotient, Product))
        case Power(base, exponent):
            compound = (Sum, Negative, Quotient, Product, Power)
            return _within(base, compound) + "^" + _within(exponent, compound)
        case Call(function, argument):
            return f"{function}({to_text(argument)})"
        case Derivative(operand):
            return f"({to_text(operand)})'"
        case Matrix(rows):
            return "[" + ", ".join(f"[{', '.join(map(to_text, row))}]" for row in rows) + "]"


def equation_text(equation: Equation) -> str:
    return " = ".join(map(to_text, equation))


def _within(tree: Tree, bracketed: tuple[type, ...]) -> str:
    return f"({to_text(tree)})" if isinstance(tree, bracketed) else to_text(tree)


def _later_term(term: Tree) -> str:
    if isinstance(term, Negative):
        return " - " + _within(term.operand, (Sum, Negative))
    return " + " + _within(term, (Sum,))
