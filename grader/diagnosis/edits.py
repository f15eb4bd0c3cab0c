"""The small changes that turn a formula into a mistaken one, or a mistaken one back."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import combinations

from dashpot.notation.tree import (
    ONE,
    ZERO,
    Call,
    Negative,
    Power,
    Product,
    Quotient,
    Sum,
    Symbol,
    Tree,
    add,
    children,
    multiply,
    negated,
    number,
    rebuild,
    symbols_in,
    walk,
)

_PARTNERS = {"sin": "cos", "cos": "sin", "tan": "sin", "ln": "log10", "log10": "ln"}
_FACTORS = (number(2), number(Fraction(1, 2)))


@dataclass(frozen=True)
class Edit:
    kind: str  # drop, sign, double, factor, function, power, symbol, swap, reverse or linear
    tree: Tree  # the whole formula afterwards
    old: Tree  # the piece that was changed
    new: Tree = ONE
    within: Tree | None = None  # the function, or else the term of the whole, that holds it


def unsigned(tree: Tree) -> Tree:
    return tree.operand if isinstance(tree, Negative) else tree


def local_edits(tree: Tree, symbols: Sequence[Symbol] = ()) -> Iterator[Edit]:
    """Each change in one place, the outer ones first. `symbols` may replace one another."""
    yield from _of_node(tree, symbols)
    for place, child in enumerate(children(tree)):
        if isinstance(tree, Power) and place:
            continue
        for edit in local_edits(child, symbols):
            within = edit.within
            if isinstance(tree, Call) and tree.function in _PARTNERS:
                within = tree
            elif isinstance(tree, Sum) and unsigned(child) is not edit.old:
                within = within if isinstance(within, Call) else unsigned(child)
            yield replace(edit, tree=_with_child(tree, place, edit.tree), within=within)


def _with_child(tree: Tree, place: int, child: Tree) -> Tree:
    others = iter([*children(tree)[:place], child, *children(tree)[place + 1 :]])
    return rebuild(tree, lambda _: next(others))


def _of_node(tree: Tree, symbols: Sequence[Symbol]) -> Iterator[Edit]:
    match tree:
        case Sum(terms):
            for place, term in reversed(list(enumerate(terms))):
                yield Edit("sign", _with_child(tree, place, negated(term)), unsigned(term))
                yield Edit("drop", add([*terms[:place], *terms[place + 1 :]]), unsigned(term))
                for factor in _FACTORS:
                    scaled = _with_child(tree, place, Product((factor, term)))
                    yield Edit("double", scaled, unsigned(term), factor)
        case Product(factors):
            for place, factor in enumerate(factors):
                yield Edit("factor", multiply([*factors[:place], *factors[place + 1 :]]), factor)
        case Quotient(above, below):
            yield Edit("factor", above, below)
        case Power(base, _):
            yield Edit("power", base, tree, base)
        case Call(function, argument) if function in _PARTNERS:
            other = Call(_PARTNERS[function], argument)
            yield Edit("function", other, tree, other)
        case Call("sqrt", argument):
            yield Edit("power", argument, tree, argument)
        case Symbol():
            yield from (Edit("symbol", each, tree, each) for each in symbols if each != tree)


def global_edits(
    tree: Tree, symbols: Sequence[Symbol], coordinates: Sequence[str]
) -> Iterator[Edit]:
    """Each change that is made throughout a formula."""
    for names in [*([name] for name in coordinates), *[coordinates] * (len(coordinates) > 1)]:
        turned = {each: Negative(each) for each in symbols_in(tree) if each.name in names}
        yield Edit("reverse", _changed(tree, turned.get), Symbol(" and ".join(names)))
    yield Edit("function", _changed(tree, _cofunction), Symbol("sin"), Symbol("cos"))
    small = _changed(tree, _small_angle)
    yield from (Edit("linear", each, ONE) for each in (small, _changed(small, _small_rate)))
    sums = Counter(node for node in walk(tree) if isinstance(node, Sum))
    for bracket in (each for each, count in sums.items() if count > 1):
        last = bracket.terms[-1]
        wrong = Sum((*bracket.terms[:-1], negated(last)))
        yield Edit("sign", _changed(tree, {bracket: wrong}.get), unsigned(last), within=bracket)
    own = symbols_in(tree)
    for lost in (each for each in own if each.name not in coordinates):
        yield Edit("factor", _changed(tree, {lost: ONE}.get), lost)
    alike = [pair for pair in combinations(dict.fromkeys([*own, *symbols]), 2) if _are_alike(*pair)]
    for first, second in (sorted(pair, key=str) for pair in alike):
        yield Edit("symbol", _changed(tree, {first: second}.get), first, second)
        yield Edit("symbol", _changed(tree, {second: first}.get), second, first)
        yield Edit("swap", _changed(tree, {first: second, second: first}.get), first, second)


def _are_alike(first: Symbol, second: Symbol) -> bool:
    stems = {each.name.partition("_")[0].lower() for each in (first, second)}
    return len(stems) == 1 and first.order == second.order


def _changed(tree: Tree, change: Callable[..., Tree | None]) -> Tree:
    inner = rebuild(tree, lambda child: _changed(child, change))
    return change(inner) or inner


def _cofunction(node: Tree) -> Tree | None:
    if isinstance(node, Call) and node.function in ("sin", "cos"):
        return Call(_PARTNERS[node.function], node.argument)
    return None


def _small_rate(node: Tree) -> Tree | None:
    is_of_a_rate = isinstance(node, Power) and isinstance(node.base, Symbol) and node.base.order
    return ZERO if is_of_a_rate else None


def _small_angle(node: Tree) -> Tree | None:
    if isinstance(node, Call) and node.function in ("sin", "cos"):
        return node.argument if node.function == "sin" else ONE
    return None
