"""The linear model of small departures from an operating point."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from sympy import Expr, S, Symbol, powdenest

from dashpot.dynamics.model import (
    Balance,
    Members,
    Model,
    Role,
    Size,
    Term,
    gathered,
    kept_on_model,
    positive_first,
    total,
)
from dashpot.dynamics.symbols import base_name


def linearize(model: Model, about: Mapping[str, Expr]) -> Model:
    """The model to first order about a point. A variable that `about` leaves out is zero there.

    It goes term by term, so that a mistake in a term survives it.
    """
    point = tuple(about.items())

    def tangent(formula: Expr) -> tuple[Expr, Members]:
        return _tangent(model.original or model, formula, point)

    def linear(balance: Balance) -> Balance:
        terms = (new for term in balance.terms for new in tangent_terms(term, *tangent(term.expr)))
        return replace(balance, storage=tangent(balance.left)[1], terms=tuple(terms))

    outputs = {name: tangent(formula) for name, formula in model.outputs.items()}
    return model.changed(
        balances=tuple(map(linear, model.balances)),
        driven=tuple(map(linear, model.driven)),
        stores=tuple(replace(each, level=tangent(total(each.level))[1]) for each in model.stores),
        outputs={name: constant + total(slopes) for name, (constant, slopes) in outputs.items()},
    )


@kept_on_model  # a mistaken model shares most of its terms with the true one
def _tangent(
    model: Model, formula: Expr, point: tuple[tuple[str, Expr], ...]
) -> tuple[Expr, Members]:
    """The constant part of the formula's tangent, and its slope in each variable."""
    moving = [each for each in formula.free_symbols if base_name(each.name) in model.variables]
    at = {each: dict(point).get(each.name, S.Zero) for each in sorted(moving, key=str)}

    def there(expr: Expr) -> Expr:
        return powdenest(expr.xreplace(at), force=True).expand()  # the constants are positive

    slopes = gathered((there(formula.diff(each)), each) for each in at)
    return there(formula - total(slopes)), slopes


def tangent_terms(term: Term, constant: Expr, slopes: Members) -> Iterator[Term]:
    """Splits a tangent into terms: one for a sum such as `k (x_2 - x_1)`, else one per variable."""
    alike = slopes and all((slope / slopes[0][0]).is_Rational for slope, _ in slopes)
    for members in [slopes] if alike else [(each,) for each in slopes]:
        sign, members = positive_first(members)
        gain = members[0][0]
        argument = tuple((slope / gain, variable) for slope, variable in members)
        if term.role is Role.SOURCE and isinstance(total(argument), Symbol):
            yield Term(term.element, term.role, sign, Size(total(argument)), gain)
        else:
            yield Term(term.element, term.role, sign, Size(gain, argument))
    if constant != 0:
        sign = -1 if constant.could_extract_minus_sign() else 1
        yield Term(term.element, term.role, sign, Size(sign * constant))
