"""Polynomials in atoms: symbols, and the sines, roots and other values that are made of them."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from enum import Enum
from fractions import Fraction
from functools import lru_cache
from typing import Any, TypeVar

from flint import fmpq_mpoly_ctx

from dashpot.grader.algebra.budget import MOST_TERMS, Budget
from dashpot.notation.tree import (
    Negative,
    Number,
    Power,
    Quotient,
    Symbol,
    Tree,
    add,
    multiply,
    number,
    symbols_in,
)

Polynomial = Any  # python-flint's fmpq_mpoly
Result = TypeVar("Result")

_GCD_TERMS, _GCD_DEGREE = 600, 60
_FACTOR_TERMS, _FACTOR_DEGREE = 300, 30
_MOST_DEGREE = 2_000


class ValueRange(Enum):
    POSITIVE = "positive"
    NOT_NEGATIVE = "not negative"
    WAVE = "from -1 to 1"
    REAL = "real"
    ANY = "perhaps complex"


@dataclass(frozen=True, slots=True)
class Atom:
    tree: Tree
    variable: int
    values: ValueRange
    # Polynomials in independent atoms are equal as functions only if they are equal as written.
    independent: bool
    symbols: tuple[Symbol, ...]


@lru_cache(maxsize=64)
def _context(size: int) -> tuple[Any, tuple[Polynomial, ...]]:
    context = fmpq_mpoly_ctx.get(("v", size), "lex")
    return context, tuple(context.gens())


class Ring:
    """A polynomial ring with one variable for each atom, and relations such as cos^2 = 1 - sin^2.

    Atoms take variables from the last to the first, so that a newer one leads its relation.
    """

    def __init__(self, size: int, budget: Budget) -> None:
        self.context, self.variables = _context(-(-size // 16) * 16)
        self.budget = budget
        self.zero, self.one = self.context.constant(0), self.context.constant(1)
        self.atoms: dict[Hashable, Atom] = {}
        self.by_variable: dict[int, Atom] = {}
        self.relations: list[tuple[int, Polynomial]] = []  # an atom, and its square less its value
        self.dependent: list[int] = []  # the variables of the atoms that are not independent
        self._remembered: dict[Hashable, Any] = {}

    def fork(self, budget: Budget) -> "Ring":
        """A copy for one answer, whose atoms must not reach the next answer."""
        ring = Ring.__new__(Ring)
        ring.context, ring.variables, ring.budget = self.context, self.variables, budget
        ring.zero, ring.one = self.zero, self.one
        ring.atoms, ring.by_variable = self.atoms.copy(), self.by_variable.copy()
        ring.relations, ring.dependent = self.relations.copy(), self.dependent.copy()
        ring._remembered = self._remembered.copy()
        return ring

    def remember(self, name: Hashable, work: Callable[[], Result]) -> Result:
        """The result of `work`, done once for each name. Answers repeat the key's functions."""
        if name not in self._remembered:
            self._remembered[name] = work()
        return self._remembered[name]

    def has_called(self, function: str) -> bool:
        """Whether a formula on this ring has had this function in it."""
        return any(type(name) is tuple and name[0] == function for name in self._remembered)

    def atom(
        self,
        tree: Tree,
        values: ValueRange,
        independent: bool = False,
        square: Polynomial | None = None,
    ) -> Polynomial:
        atom = self.atoms.get(tree)
        if atom is None:
            variable = len(self.variables) - 1 - len(self.atoms)
            self.budget.require(variable >= 0)
            symbols = (tree,) if isinstance(tree, Symbol) else symbols_in(tree)
            atom = Atom(tree, variable, values, independent, symbols)
            self.atoms[tree] = self.by_variable[variable] = atom
            if not independent:
                self.dependent.append(variable)
            if square is not None:
                self.relations.insert(0, (variable, self.variables[variable] ** 2 - square))
        return self.variables[atom.variable]

    def atoms_of(self, polynomial: Polynomial) -> list[Atom]:
        degrees = polynomial.degrees()
        return [atom for n, atom in self.by_variable.items() if degrees[n] and polynomial]

    def is_independent(self, polynomial: Polynomial) -> bool:
        return not any(polynomial.derivative(variable) for variable in self.dependent)

    def product(self, left: Polynomial, right: Polynomial) -> Polynomial:
        """The product, with no relation applied."""
        terms = len(left) * len(right)
        if terms > MOST_TERMS:
            self.budget.require(False)
        self.budget.spend(20 + terms * (1 + len(self.variables) // 32))
        return left * right

    def multiply(self, left: Polynomial, right: Polynomial) -> Polynomial:
        if left is self.one:
            return right
        if right is self.one:
            return left
        product = self.product(left, right)
        return self.reduced(product) if self.relations else product

    def reduced(self, polynomial: Polynomial) -> Polynomial:
        for variable, _ in self.relations:
            if polynomial.derivative(variable).derivative(variable):
                return self._reduced(polynomial)
        return polynomial

    def _reduced(self, polynomial: Polynomial) -> Polynomial:
        degrees = polynomial.degrees()
        for variable, relation in self.relations:
            if degrees[variable] > 1:
                terms = len(polynomial) * len(relation) ** (int(degrees[variable]) // 2)
                self.budget.require(terms <= 4 * MOST_TERMS)
                bits = int(polynomial.leading_coefficient().height_bits())  # long numbers are slow
                self.budget.spend(100 + 2 * terms + 400 * (bits // 1000) ** 2)
                polynomial %= relation
                degrees = polynomial.degrees()
        return polynomial

    def power(self, base: Polynomial, exponent: int) -> Polynomial:
        if base is self.one or exponent == 1:
            return base
        if exponent == 2 and len(base) == 1 and base.leading_coefficient() == 1:
            self.budget.require(base.total_degree() * 2 <= _MOST_DEGREE)
            return self.multiply(base, base)
        self.budget.require(base.total_degree() * exponent <= _MOST_DEGREE)
        bits = exponent * max((int(value.height_bits()) for value in base.coeffs()), default=0)
        if bits > 64:
            self.budget.lengthen(bits)
        power = self.one
        for digit in f"{exponent:b}":
            power = self.multiply(power, power)
            power = self.multiply(power, base) if digit == "1" else power
        return power

    def gcd(self, left: Polynomial, right: Polynomial) -> Polynomial:
        """A common divisor: the greatest, unless the polynomials are too large to try."""
        if len(left) == 1 or len(right) == 1:
            return left.term_content().gcd(right.term_content())
        terms, degree = len(left) + len(right), max(left.total_degree(), right.total_degree())
        if terms > _GCD_TERMS or degree > _GCD_DEGREE:
            return self.one
        self.budget.spend(20 * terms * int(degree))
        return left.gcd(right)

    def factors(self, polynomial: Polynomial) -> tuple[Any, list[tuple[Polynomial, int]]]:
        """The rational content, and the irreducible factors with their powers."""
        terms, degree = len(polynomial), int(polynomial.total_degree())
        self.budget.require(terms <= _FACTOR_TERMS and degree <= _FACTOR_DEGREE)
        self.budget.spend(500 + 50 * terms * degree)
        if terms == 1:
            content, powers = polynomial.leading_coefficient(), self.terms(polynomial)[0][1]
            return content, [(self.variables[atom.variable], power) for atom, power in powers]
        content, factors = polynomial.factor()
        return content, [(factor, int(power)) for factor, power in factors]

    def terms(self, polynomial: Polynomial) -> list[tuple[Fraction, list[tuple[Atom, int]]]]:
        """Each term's coefficient, and its atoms with their powers."""
        self.budget.spend(len(polynomial) * (200 + 2 * len(self.variables)))
        atoms, terms = self.by_variable, []
        for powers, coefficient in zip(polynomial.monoms(), polynomial.coeffs(), strict=True):
            present = [(atom, int(powers[n])) for n, atom in atoms.items() if powers[n]]
            terms.append((Fraction(int(coefficient.p), int(coefficient.q)), present))
        return terms[::-1]

    def tree(self, polynomial: Polynomial) -> Tree:
        """The polynomial as a tree. Equal polynomials give equal trees, which identify atoms."""
        return add([term_tree(*term) for term in self.terms(polynomial)])


def term_tree(coefficient: Fraction, powers: list[tuple[Atom, int]]) -> Tree:
    above, below = coefficient.as_integer_ratio()
    symbols: list[Tree] = [] if above in (1, -1) else [number(abs(above))]
    functions: list[Tree] = []
    for atom, power in powers:
        factor = atom.tree if power == 1 else Power(atom.tree, Number(str(power)))
        (symbols if type(atom.tree) is Symbol else functions).append(factor)
    term = multiply(symbols + functions)
    term = term if below == 1 else Quotient(term, number(below))
    return Negative(term) if above < 0 else term
