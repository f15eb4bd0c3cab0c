"""Where a linkage can rest with its rods vertical, and whether it stays there."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import product

import numpy as np
from sympy import Expr, ImmutableMatrix, S, Symbol, linsolve, pi

from dashpot.dynamics.model import Role
from dashpot.errors import InputError
from dashpot.mechanics.linkages.contributions import summed
from dashpot.mechanics.linkages.kinematics import Kinematics
from dashpot.mechanics.linkages.lagrange import potential_energy


@dataclass(frozen=True, eq=False)
class Equilibrium:
    """A position of rest with no loads. A cart that may rest anywhere is not in `position`."""

    position: Mapping[str, Expr]
    potential: Expr

    @cached_property
    def stiffness(self) -> ImmutableMatrix:
        """The stiffness matrix: the second derivatives of the potential energy at this position."""
        at = {Symbol(name): value for name, value in self.position.items()}
        rows = [[self.potential.diff(a, b).xreplace(at).expand().factor() for b in at] for a in at]
        return ImmutableMatrix(rows)

    def margin(self, values: Mapping[str, float]) -> float:
        """The least eigenvalue of the scaled stiffness matrix: positive if this rest is stable."""
        numbers = {Symbol(name): value for name, value in values.items()}
        matrix = np.array(self.stiffness.xreplace(numbers), dtype=float)
        scale = np.sqrt(abs(matrix.diagonal()))
        return float(np.linalg.eigvalsh(matrix / np.outer(scale, scale))[0]) if scale.all() else 0.0


def equilibria(linkage: Kinematics) -> tuple[Equilibrium, ...]:
    """The equilibria with vertical rods, by angle. Others exist only if a spring turns a rod."""
    still = {Symbol(name): S.Zero for name in linkage.inputs}
    potential = summed(potential_energy(linkage)).xreplace(still)
    fixed = [each for each in linkage.free if each.swings or potential.has(Symbol(each.coordinate))]
    angles = [Symbol(each.coordinate) for each in fixed if each.swings]
    sliders = [Symbol(each.coordinate) for each in fixed if not each.swings]
    found = []
    for choice in product((S.Zero, pi), repeat=len(angles)):
        at = dict(zip(angles, choice, strict=True))
        slopes = [potential.diff(each).xreplace(at).expand() for each in sliders]
        for solution in linsolve(slopes, sliders) if sliders else [()]:
            at |= dict(zip(sliders, solution, strict=True))
            if any(value.has(*sliders) for value in solution):
                cause = "the linkage has no unique equilibrium: its carts can shift together"
                raise InputError("ask", cause, "Tie one of them to the ground by a spring.")
            if all(potential.diff(each).xreplace(at).expand() == 0 for each in angles):
                position = {each.coordinate: at[Symbol(each.coordinate)] for each in fixed}
                found.append(Equilibrium(position, potential))
    if not found:
        cause = "the linkage cannot rest with its rods vertical"
        raise InputError("ask", cause, "Hold each bead, and each cart on a slope, by a spring.")
    return tuple(found)


def springs_turn_rods(linkage: Kinematics) -> bool:
    angles = [Symbol(each.coordinate) for each in linkage.free if each.swings]
    return any(span.role is Role.RESTORING and span.stretch.has(*angles) for span in linkage.spans)
