"""Read scalar state equations as the matrices that they are."""

import re
from collections.abc import Sequence
from dataclasses import replace

from dashpot.notation import parser
from dashpot.notation.answers import Form, Reading
from dashpot.notation.calculus import partial_derivative
from dashpot.notation.engineering.named import name_of, put_in, usual_rates, widened
from dashpot.notation.engineering.states import TypedModel
from dashpot.notation.names import Vocabulary
from dashpot.notation.pieces import lines, split
from dashpot.notation.source import Passage
from dashpot.notation.tree import (
    ZERO,
    Matrix,
    Negative,
    Product,
    Quotient,
    Sum,
    Symbol,
    Tree,
    add,
    rebuild,
    substitute,
    symbols_in,
)

# The groups of each make the name: dy1/dt, y1' or ydot1, dy1 or dydt1, y1d.
_RATES = (
    r"d(\w+?)/dt(\w*)",
    r"(\w+?)(?:'|_?dot)(_?[0-9]*)",
    r"d([a-z])(?:dt)?(_?[0-9]+)",
    r"(\w+[0-9])_?d()",
)


def rate_in(side: Passage) -> tuple[str, Passage]:
    """The name whose rate ends one side of an equation, if any, and its coefficient."""
    coefficient = re.match(r"[^ *]+[ *]+(?=[^ *]+$)", side.text)
    start = coefficient.end() if coefficient else 0
    text = re.sub(r"[{}⟦⟧ \x01]|\(t\)", "", side.text[start:])
    text = re.sub(r"\(([0-9]{1,2})\)", r"\1", text)
    found = next(filter(None, (re.fullmatch(pattern, text) for pattern in _RATES)), None)
    name = name_of(found[1] + found[2]) if found and "ddot" not in text else ""
    return name, side.part(0, len(side.text[:start].rstrip(" *")))


def read_state_equations(passage: Passage, form: Form) -> Reading:
    """Read `y1 = x; y2 = x'; y1' = y2; m y2' = f - k y1`. A list may stand for the definitions."""
    found = [
        split(line, "=") for line in lines(_with_subscripts(passage), commas=False, continued=False)
    ]
    declared = form.vocabulary
    rates = {
        _as_declared(name, declared): line
        for line in found
        if line[1:] and (name := rate_in(line[0])[0])
    }
    is_free = bool(form.extra.get("any_states"))
    defined = {
        name_of(line[0].text): line[-1] for line in found if line[1:] and line not in rates.values()
    }
    output = [defined.pop(name) for name in list(defined) if name in declared.varying and is_free]
    wide = widened(declared, [*defined, *rates, *usual_rates(declared)])
    meanings = dict(usual_rates(declared))
    for entries in (
        parser.matrix(line[0], wide, True, "signals").entries for line in found if not line[1:]
    ):
        numbered = {str(place): entry for place, entry in enumerate(entries, 1)}
        own = [name for name in rates if name not in declared.names and name not in meanings]
        meanings |= {name: numbered[name[-1]] for name in own if name[-1] in numbered}
    meanings |= {name: parser.expression(each, wide) for name, each in defined.items()}
    undefined = [name for name in rates if name not in (*meanings, *declared.names)]
    is_canonical = is_free and len(undefined) == len(rates)
    if undefined and not is_canonical:
        raise rates[undefined[0]][0].refusal("no states")

    def meant(tree: Tree) -> Tree:
        tree = put_in(put_in(tree, meanings, passage), meanings, passage)
        return passage.source.mean(tree) if passage.source.mean else tree

    states = {Symbol(name): meant(Symbol(name)) for name in rates}
    # A state may be written by its own name, or by the symbol that it stands for.
    named = {state: name for name, state in states.items() if isinstance(state, Symbol)}
    others = {name: tree for name, tree in meanings.items() if name not in rates}
    gains, forcing = list[tuple[Tree, ...]](), list[tuple[Tree, ...]]()
    rows = [(formula, rate_in(side)[1]) for side, *_, formula in rates.values()]
    for formula, coefficient in rows + [(each, each.part(0, 0)) for each in output]:
        tree = parser.expression(formula, wide)
        tree = Quotient(tree, parser.expression(coefficient, wide)) if coefficient.text else tree
        tree = substitute(put_in(tree, others, passage), named)
        gains.append(tuple(meant(partial_derivative(tree, name)) for name in states))
        forcing.append((meant(_less(tree, list(states))),))
    size = len(rows)
    blocks = {"A": gains[:size], "b": forcing[:size], "C": gains[size:], "D": forcing[size:]}
    matrices = {name: Matrix(tuple(block)) for name, block in blocks.items() if block}
    model = TypedModel(() if is_canonical else tuple(states.values()), matrices)
    return Reading(model, model.text)


def _as_declared(name: str, declared: Vocabulary) -> str:
    """i_L for iL."""
    alike = [each for each in declared.varying if each.replace("_", "") == name]
    return alike[0] if alike else name


def _with_subscripts(passage: Passage) -> Passage:
    """y(2) as y_2, with each character in its place."""
    text = re.sub(r"\b([xyzq])\(([0-9])\)", r"\1_\2 ", passage.source.text)
    return Passage(replace(passage.source, text=text), passage.start, passage.end)


def _less(tree: Tree, states: Sequence[Symbol]) -> Tree:
    """What is left of a linear formula when the states are zero."""
    if not set(symbols_in(tree)) & set(states):
        return tree
    match tree:
        case Sum(terms):
            return add([rest for term in terms if (rest := _less(term, states)) != ZERO])
        case Negative(operand):
            return ZERO if (rest := _less(operand, states)) == ZERO else Negative(rest)
    rest = rebuild(tree, lambda child: _less(child, states))
    is_zero = (
        tree in states
        or (isinstance(rest, Product) and ZERO in rest.factors)
        or (isinstance(rest, Quotient) and rest.numerator == ZERO)
    )
    return ZERO if is_zero else rest
