"""Edits that only a mechanical model has, and the bodies to which they apply."""

from dataclasses import replace

from sympy import Expr, S

from dashpot.dynamics.mistakes import Edit
from dashpot.dynamics.model import Balance, Members, Term
from dashpot.mechanics.lumped.spans import Span
from dashpot.mechanics.lumped.system import System

Way = tuple[str, Edit, str, str]  # the kind of mistake, how to make it, what to say, and a hint


def without_arm(term: Term, balance: Balance) -> Term:
    return replace(term, arm=S.One)


def with_coefficient(coefficient: Expr) -> Edit:
    return lambda term, balance: replace(term, size=replace(term.size, coefficient=coefficient))


def stretched(term: Term, members: Members) -> Term:
    """The term with its stretch replaced by `members`, unless that is empty."""
    sign, size = term.size.of(members or term.size.argument)
    return replace(term, sign=sign * term.sign, size=size)


def free_ends(system: System, span: Span) -> list[str]:
    free = {balance.element for balance in system.model.balances}
    return list(dict.fromkeys(port.body for port in span.ports if port.body in free))


def neighbours(system: System, body: str) -> list[str]:
    """The free bodies to which a connector joins this one."""
    joined = (free_ends(system, span) for span in system.spans)
    found = (end for ends in joined if body in ends for end in ends if end != body)
    return list(dict.fromkeys(found))
