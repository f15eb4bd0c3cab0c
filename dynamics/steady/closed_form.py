"""A steady motion in symbols, where each law that must be undone is a single power."""

from collections.abc import Mapping, Sequence

from sympy import Add, Dummy, Expr, S, Symbol, factor

from dashpot.dynamics.algebra import Field, Form, solve, substituted
from dashpot.dynamics.model import ARGUMENT, DRY, LINEAR, Balance, Term, total
from dashpot.dynamics.steady.formulas import power, shapes
from dashpot.errors import InputError

Law = tuple[Expr, Expr]  # a shape, and its argument in the unknowns


def closed_form(
    balances: Sequence[Balance], unknowns: Sequence[str], at: Mapping[Symbol, Expr], field: Field
) -> dict[Symbol, Expr] | None:
    """The value of each law is an unknown too. Once the balances fix it, its argument follows."""
    zeros = dict.fromkeys(map(Symbol, unknowns), S.Zero)
    if all((each.left - each.right).xreplace(at).xreplace(zeros) == 0 for each in balances):
        return zeros
    laws: dict[Law, Symbol] = {}

    def plain(term: Term) -> Expr:
        size, argument = term.size, total(term.size.argument).xreplace(at)
        if size.law == LINEAR or argument == 0:
            return term.expr.xreplace(at)
        parts = []
        for scale, shape in shapes(size.coefficient * size.law):
            known = {ARGUMENT: argument, S.One: S.One, DRY: S.One}
            if shape not in known:
                known[shape] = laws.setdefault((shape, argument), Symbol(f"law {len(laws)}"))
            parts.append(scale * known[shape])
        return term.sign * term.arm * Add(*parts)

    sums = [Add(*map(plain, each.terms)) - each.left.xreplace(at) for each in balances]
    try:
        return _solved(list(map(field.form, sums)), unknowns, laws, field)
    except InputError:  # a term is not linear, or the formulas are too long
        return None


def _solved(
    rows: list[Form], unknowns: Sequence[str], laws: Mapping[Law, Symbol], field: Field
) -> dict[Symbol, Expr] | None:
    every, waiting = [*unknowns, *map(str, laws.values())], dict(laws)
    found: dict[Symbol, Expr] = {}  # formulas that the linear algebra takes for variables

    def value(formula: Expr) -> Expr | None:
        form = substituted(field.form(formula), solved)
        return field.sum(form).xreplace(found) if form.keys().isdisjoint(every) else None

    while True:
        solved, _ = solve(rows, every)
        values = {Symbol(name): value(Symbol(name)) for name in unknowns}
        if None not in values.values():
            return values
        for (shape, argument), flow in waiting.items():
            if (known := value(argument)) is not None:
                settled, formula = flow, shape.xreplace({ARGUMENT: known})
            elif (known := value(flow)) is not None:
                settled, formula = argument, _undone(shape, known)
            else:
                continue
            break
        else:
            return None
        if formula is None:
            return None
        del waiting[shape, argument]
        found[stand_in := Symbol(f"root {len(found)}")] = formula
        rows.append(field.form(settled - stand_in))


def _undone(shape: Expr, value: Expr) -> Expr | None:
    """The argument at which a shape has this value. It is taken as positive unless it cannot be."""
    positive = {each: Dummy(positive=True) for each in value.free_symbols}
    side = -1 if value.xreplace(positive).is_negative else 1
    exponent = power(shape, side)
    return None if exponent is None else side * factor(side * value) ** (1 / exponent)
