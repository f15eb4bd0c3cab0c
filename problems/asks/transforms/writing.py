"""Transforms and functions of time as a key shows them."""

from collections.abc import Mapping

from dashpot.notation.printers.latex import to_latex
from dashpot.notation.tree import Call, Number, Power, Quotient, Sum, Symbol, Tree, add, rebuild
from dashpot.notation.values.placeholders import exact_number
from dashpot.notation.values.substitution import rounded

Labels = Mapping[str, str] | None  # LaTeX for some of the symbols
WIDEST = 150  # characters of LaTeX in a line


def latex(formula: Tree, labels: Labels = None) -> str:
    """Short numbers and simple fractions are exact, and other numbers have four figures."""
    names = list(labels or ())
    text = to_latex(_shown(formula, names))
    for place, name in enumerate(names):
        text = text.replace(to_latex(_stand_in(place)), (labels or {})[name])
    return text


def figure(value: float) -> str:
    return latex(exact_number(value))


def _stand_in(place: int) -> Symbol:
    return Symbol(f"label_{place + 10}")


def _shown(node: Tree, labelled: list[str]) -> Tree:
    match node:
        case Symbol(name) if name in labelled:
            return _stand_in(labelled.index(name))
        case Quotient(Number() as above, Number() as below):
            is_simple = above.value == 1 or max(above.value, below.value) < 100
            return node if is_simple else rounded(node)
        case Number():
            return rounded(node)
        case Call("exp", inner):
            return Power(Symbol("e"), _shown(inner, labelled))
        case Quotient(Quotient(Number() as above, Number() as below) as size, rest):
            if isinstance(_shown(size, []), Quotient):  # within a fraction, it is set on one line
                return Quotient(Number(f"{above.text}/{below.text}"), _shown(rest, labelled))
    return rebuild(node, lambda child: _shown(child, labelled))


def lines(label: str, *sides: Tree, labels: Labels = None) -> tuple[str, ...]:
    """`label = side = side`, in lines that fit the page. Like sides are shown once."""
    found: list[str] = []
    for first, *others in dict.fromkeys(wrapped(side, labels) for side in sides):
        found += [f"{'' if found else label} &= {first}", *(f"&\\quad {x}" for x in others)]
    return tuple(found)


def wrapped(formula: Tree, labels: Labels = None) -> tuple[str, ...]:
    rows: list[list[Tree]] = [[]]
    for term in formula.terms if isinstance(formula, Sum) else [formula]:
        if rows[-1] and len(latex(add([*rows[-1], term]), labels)) > WIDEST:
            rows.append([])
        rows[-1].append(term)
    first, *others = (latex(add(row), labels) for row in rows)
    return (first, *(row if row.startswith("-") else f"+ {row}" for row in others))
