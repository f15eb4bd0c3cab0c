"""The undamped modes of a linear model, in symbols."""

from dataclasses import dataclass

from sympy import Dummy, Expr, cancel, factor_list, sqrt

from dashpot.dynamics.model import Model
from dashpot.dynamics.transfer import matrices
from dashpot.errors import InputError


@dataclass(frozen=True)
class ExactMode:
    square: Expr  # of its frequency
    shape: tuple[Expr, ...]  # the first coordinate that moves is 1

    @property
    def frequency(self) -> Expr:
        return sqrt(self.square)


def exact_modes(linear: Model) -> tuple[ExactMode, ...]:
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
