"""A term of an equation, an energy or a reaction, with the cause that it has."""

from collections.abc import Iterable
from dataclasses import dataclass

from sympy import Add, Expr

OF_BODIES = ("inertia", "spin", "rate", "motion", "weight")


@dataclass(frozen=True)
class Term:
    """Its kind is that of a connector or a load, or one of a body's own.

    Those are its mass times an acceleration (inertia), the inertia about its mass centre (spin),
    the products of rates (rate), the energy of its mass centre's motion (motion), and its weight.
    """

    kind: str
    element: str  # the body, connector or load that causes it
    owner: str  # the body whose equation, joint or step of the chain it belongs to
    expr: Expr


Terms = tuple[Term, ...]


def summed(terms: Iterable[Term]) -> Expr:
    return Add(*(term.expr for term in terms))
