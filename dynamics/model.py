"""The forces on each body and the balances that they enter, with their structure kept.

A model is what every analysis works on. It need not be true: a typical mistake is a model too.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Protocol

from sympy import Add, Expr, S, Symbol

from dashpot.dynamics.algebra import Field
from dashpot.mechanics.bodies import Port
from dashpot.mechanics.directions import Direction

Members = tuple[tuple[Expr, Symbol], ...]  # a sum of factor times variable, in the order written


def total(members: Members) -> Expr:
    return Add(*(factor * variable for factor, variable in members))


def gathered(members: Iterable[tuple[Expr, Symbol]]) -> Members:
    """Like members added up, in the order in which they first come."""
    factors: dict[Symbol, Expr] = {}
    for factor, variable in members:
        factors[variable] = factors[variable] + factor if variable in factors else factor
    return tuple((factor, variable) for variable, factor in factors.items() if factor != 0)


def positive_first(members: Members) -> tuple[int, Members]:
    """A sign, and the sum as a person writes it after that sign: `x_2 - x_1`, never `-x_1`."""
    ordered = sorted(members, key=lambda member: member[0].could_extract_minus_sign())
    if ordered and ordered[0][0].could_extract_minus_sign():
        return -1, tuple((-factor, variable) for factor, variable in ordered)
    return 1, tuple(ordered)


@dataclass(frozen=True)
class Size:
    """How large a force is: `k` times `x_2 - x_1`, or just `m*g`, `f` or `T_1`."""

    coefficient: Expr
    stretch: Members = ()

    @property
    def expr(self) -> Expr:
        return self.coefficient * total(self.stretch) if self.stretch else self.coefficient


@dataclass(frozen=True)
class Arrow:
    """One force or couple on a free body. It points as drawn while its size is positive."""

    element: str  # for a weight or a normal force, the body whose it is
    kind: str  # a span's kind, or force, torque, weight or normal
    body: str
    size: Size
    port: Port
    direction: Direction | None  # None for a couple
    sense: int = 0  # of a couple: +1 is counterclockwise
    other: str = ""  # the body that feels the reaction
    across: bool = False  # it does not enter the motion


@dataclass(frozen=True)
class Term:
    """What an arrow adds to a balance: sign times arm times size."""

    element: str
    kind: str
    sign: int
    size: Size
    arm: Expr = S.One  # a lever arm, a gear ratio, or the sine of a slope

    @property
    def expr(self) -> Expr:
        return self.sign * self.arm * self.size.expr


@dataclass(frozen=True)
class Balance:
    """Newton's second law along one coordinate: inertia on the left, forces on the right."""

    body: str
    coordinate: str
    inertia: Members
    terms: tuple[Term, ...]

    @property
    def left(self) -> Expr:
        return total(self.inertia)

    @property
    def right(self) -> Expr:
        return Add(*(term.expr for term in self.terms))


@dataclass(frozen=True, eq=False)
class Model:
    balances: tuple[Balance, ...]  # one for each free coordinate
    inputs: tuple[str, ...]  # forces, torques and driven coordinates
    ties: Mapping[str, Members]  # by the name of a link's force: its stretch, which is zero
    preferred: tuple[str, ...]  # the free coordinates, those first that links should not remove
    constants: tuple[str, ...]
    angles: tuple[str, ...]  # the constants that are slopes
    arrows: Mapping[str, tuple[Arrow, ...]] = field(default_factory=dict)
    driven: tuple[Balance, ...] = ()  # of the driven coordinates, less the force that drives them
    hidden: tuple[str, ...] = ()  # the coordinates that the author did not name

    @property
    def model(self) -> "Model":
        return self

    @property
    def coordinates(self) -> tuple[str, ...]:
        return tuple(balance.coordinate for balance in self.balances)

    @property
    def tensions(self) -> tuple[str, ...]:
        return tuple(self.ties)

    @cached_property
    def field(self) -> Field:
        return Field.over(self.constants, self.angles)


class Modelled(Protocol):
    """A system, or a model of one."""

    @property
    def model(self) -> Model: ...
