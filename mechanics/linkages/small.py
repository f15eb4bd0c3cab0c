"""Small motion about equilibrium. It is a linear model, so the linear analyses apply to it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache

from sympy import Add, Dummy, Expr, S, Symbol, cancel, factor_list, sqrt

from dashpot.dynamics import model
from dashpot.dynamics.algebra import restricted
from dashpot.dynamics.symbols import base_name, order_of
from dashpot.dynamics.vibration import matrices
from dashpot.errors import InputError
from dashpot.mechanics import quantities
from dashpot.mechanics.linkages.linkage import Linkage
from dashpot.mechanics.linkages.rest import home
from dashpot.mechanics.linkages.terms import Terms, summed


def linearised(linkage: Linkage, equations: Mapping[str, Terms]) -> dict[str, Terms]:
    """Each term to first order in the departures from equilibrium, in the same coordinates."""
    return {
        coordinate: tuple(
            replace(term, expr=expr) for term in terms if (expr := _first_order(term.expr, linkage))
        )
        for coordinate, terms in equations.items()
    }


@lru_cache(maxsize=2048)
def _first_order(expr: Expr, linkage: Linkage) -> Expr:
    position = home(linkage).position
    moving = (each for each in expr.free_symbols if base_name(each.name) in linkage.varying)
    at = {each: position.get(each.name, S.Zero) for each in moving}
    slopes = (expr.diff(each).xreplace(at) * (each - value) for each, value in at.items())
    return (expr.xreplace(at) + Add(*slopes)).expand()


def linear_model(linkage: Linkage, equations: Mapping[str, Terms]) -> model.Model:
    """The model of equations that are already linear."""
    constants = linkage.parameters
    angles = quantities.angles(constants)
    empty = model.Model((), linkage.inputs, {}, linkage.coordinates, tuple(constants), angles)
    field, balances = empty.field, []
    for member in linkage.free:
        form = field.form(summed(equations[member.coordinate]))
        members = [(field.expr(factor), name) for name, factor in sorted(form.items())]
        inertia = tuple((each, Symbol(name)) for each, name in members if order_of(name) == 2)
        # Gravity and the springs act as one spring, so that its stretch counts as a state.
        stretch = tuple(
            (each, Symbol(name)) for each, name in members if name in linkage.coordinates
        )
        others = [name for name in form if order_of(name) < 2 and name not in linkage.coordinates]
        rest = model.Size(field.sum(restricted(form, others)))
        terms = [model.Term(member.name, "force", -1, rest)]
        if stretch:
            terms.append(model.Term(member.name, "spring", -1, model.Size(S.One, stretch)))
        balances.append(model.Balance(member.name, member.coordinate, inertia, tuple(terms)))
    return replace(empty, balances=tuple(balances))


@dataclass(frozen=True)
class ExactMode:
    square: Expr  # of its frequency
    shape: tuple[Expr, ...]  # the first coordinate that moves is 1

    @property
    def frequency(self) -> Expr:
        return sqrt(self.square)


def exact_modes(linear: model.Model) -> tuple[ExactMode, ...]:
    """The undamped modes in symbols, in no order, where the frequency equation factors."""
    mass, _, stiffness = matrices(linear)
    square = Dummy()
    top, _ = cancel((stiffness - square * mass).det(method="berkowitz")).as_numer_denom()
    factors = [each.as_poly(square) for each, _ in factor_list(top)[1] if each.has(square)]
    if len(factors) < mass.rows or any(each.degree() > 1 for each in factors):
        cause = "the frequencies have no simple formulas, or two of them are equal"
        raise InputError("ask", cause, 'Ask for "modes", which gives them as numbers.')
    modes = []
    for slope, level in (each.all_coeffs() for each in factors):
        root = cancel(-level / slope)
        (shape,) = (stiffness - root * mass).applyfunc(cancel).nullspace(simplify=cancel)
        first = next(each for each in shape if each != 0)
        tidy = root.expand() if root.as_numer_denom()[1].is_Mul else root.factor()
        modes.append(ExactMode(tidy, tuple(cancel(each / first).factor() for each in shape)))
    return tuple(modes)
