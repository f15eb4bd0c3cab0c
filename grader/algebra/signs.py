"""Prove the sign of a polynomial from what is known of its atoms."""

from fractions import Fraction

from dashpot.grader.algebra.ring import Atom, Polynomial, Ring, ValueRange

Term = tuple[Fraction, list[tuple[Atom, int]]]


def sign_of(ring: Ring, polynomial: Polynomial, strictly: bool = True) -> int:
    """1 or -1 if the polynomial is shown always to have that sign, and otherwise 0."""
    terms = ring.terms(polynomial)
    for sign in (1, -1):
        if _is_positive([(sign * coefficient, powers) for coefficient, powers in terms], strictly):
            return sign
    return 0


def is_real(ring: Ring, polynomial: Polynomial) -> bool:
    return all(atom.values is not ValueRange.ANY for atom in ring.atoms_of(polynomial))


def _is_positive(terms: list[Term], strictly: bool) -> bool:
    least: dict[tuple[tuple[int, int], ...], Fraction] = {}  # of each product of the other atoms
    positive = set()
    for coefficient, powers in terms:
        waves = [power for atom, power in powers if atom.values is ValueRange.WAVE]
        others = [(atom, power) for atom, power in powers if atom.values is not ValueRange.WAVE]
        for atom, power in others:
            if atom.values is ValueRange.ANY or (atom.values is ValueRange.REAL and power % 2):
                return False
        if waves:
            odd = any(power % 2 for power in waves)
            coefficient = -abs(coefficient) if odd else min(coefficient, Fraction(0))
        group = tuple((atom.variable, power) for atom, power in others)
        least[group] = least.get(group, 0) + coefficient
        if all(atom.values is ValueRange.POSITIVE for atom, _ in others):
            positive.add(group)
    if any(bound < 0 for bound in least.values()):
        return False
    return not strictly or any(least[group] > 0 for group in positive)
