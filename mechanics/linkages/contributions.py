"""What one element contributes to an equation, an energy or a joint's force."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from sympy import Add, Expr


@dataclass(frozen=True)
class Contribution:
    """One additive term. Its kind is that of a connector or a load, or one of a body's own.

    Those are its mass times an acceleration (inertia), the inertia about its mass centre (spin),
    the products of rates (rate), the energy of its mass centre's motion (motion), and its weight.
    """

    kind: str
    element: str  # the body, connector or load that causes it
    owner: str  # the body whose equation, joint or step of the chain it belongs to
    expr: Expr


Contributions = tuple[Contribution, ...]
Results = Mapping[str, Contributions]  # by the coordinate, energy or force that they add up to
OF_BODIES = ("inertia", "spin", "rate", "motion", "weight")


def summed(terms: Iterable[Contribution]) -> Expr:
    return Add(*(term.expr for term in terms))
