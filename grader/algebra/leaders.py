"""Solve an equation for its leader: the first candidate symbol in which it is linear."""

from collections.abc import Iterable

from dashpot.grader.algebra.ratio import Ratio
from dashpot.notation.tree import Symbol, Tree


def solve_for_leader(residual: Ratio, candidates: Iterable[Symbol]) -> tuple[Symbol, Tree] | None:
    ring, polynomial = residual.ring, residual.cancelled().numerator
    degrees = polynomial.degrees()
    functions = [atom for atom in ring.atoms_of(polynomial) if not isinstance(atom.tree, Symbol)]
    enclosed = {symbol for atom in functions for symbol in atom.symbols}
    for candidate in candidates:
        atom = ring.atoms.get(candidate)
        if atom and degrees[atom.variable] == 1 and candidate not in enclosed:
            slope = polynomial.derivative(atom.variable)
            rest = slope * ring.variables[atom.variable] - polynomial
            return candidate, Ratio(ring, rest, slope).tree()
    return None
