"""An exact rational function of atoms."""

from fractions import Fraction

from flint import fmpq

from dashpot.grader.algebra.budget import UndefinedError
from dashpot.grader.algebra.ring import Polynomial, Ring
from dashpot.notation.tree import Quotient, Symbol, Tree


class Ratio:
    """A quotient of two polynomials. Common factors are cancelled only by `cancelled`."""

    __slots__ = ("denominator", "numerator", "ring")

    def __init__(
        self, ring: Ring, numerator: Polynomial, denominator: Polynomial | None = None
    ) -> None:
        if denominator is None:
            denominator = ring.one
        elif denominator is not ring.one and denominator.is_constant():
            if denominator.is_zero():
                raise UndefinedError("it divides by zero")
            numerator, denominator = numerator / denominator, ring.one
        self.ring, self.numerator, self.denominator = ring, numerator, denominator

    @classmethod
    def of(cls, ring: Ring, value: int | Fraction) -> "Ratio":
        if value == 1:
            return cls(ring, ring.one)
        return cls(ring, ring.context.constant(fmpq(value.numerator, value.denominator)))

    @property
    def pair(self) -> tuple[Polynomial, Polynomial]:
        return self.numerator, self.denominator

    @property
    def is_zero(self) -> bool:
        return self.numerator.is_zero()

    @property
    def is_independent(self) -> bool:
        """Whether `is_zero` can be trusted. If not, it may be zero by an identity."""
        return self.ring.is_independent(self.numerator)

    @property
    def rational(self) -> Fraction | None:
        """Its value, if it is a plain number."""
        plain = self.cancelled()
        if plain.denominator is not self.ring.one or not plain.numerator.is_constant():
            return None
        value = plain.numerator.leading_coefficient() if not plain.is_zero else fmpq(0)
        return Fraction(int(value.p), int(value.q))

    @property
    def symbols(self) -> tuple[Symbol, ...]:
        """The symbols that it depends on, inside functions too."""
        plain = self.cancelled()
        atoms = self.ring.atoms_of(plain.numerator) + self.ring.atoms_of(plain.denominator)
        return tuple(dict.fromkeys(symbol for atom in atoms for symbol in atom.symbols))

    def cancelled(self) -> "Ratio":
        if self.denominator is self.ring.one:
            return self
        if self.is_zero:
            return Ratio(self.ring, self.numerator)
        common = self.ring.gcd(self.numerator, self.denominator)
        common = common * (self.denominator / common).leading_coefficient()
        return Ratio(self.ring, self.numerator / common, self.denominator / common)

    def __neg__(self) -> "Ratio":
        return Ratio(self.ring, -self.numerator, self.denominator)

    def __add__(self, other: "Ratio") -> "Ratio":
        ring, mine, theirs = self.ring, self.denominator, other.denominator
        if mine is theirs or mine == theirs:
            ring.budget.spend(20 + len(self.numerator) + len(other.numerator))
            return Ratio(ring, self.numerator + other.numerator, mine)
        if mine is not ring.one and theirs is not ring.one:
            common = ring.gcd(mine, theirs)
            if not common.is_one():
                mine, theirs = mine / common, theirs / common
            ring.budget.spend(4 * (len(self.numerator) + len(other.numerator)))
        numerator = ring.multiply(self.numerator, theirs) + ring.multiply(other.numerator, mine)
        return Ratio(ring, numerator, ring.multiply(self.denominator, theirs))

    def __sub__(self, other: "Ratio") -> "Ratio":
        if self.denominator is other.denominator:
            self.ring.budget.spend(20 + len(self.numerator) + len(other.numerator))
            return Ratio(self.ring, self.numerator - other.numerator, self.denominator)
        return self + -other

    def __mul__(self, other: "Ratio") -> "Ratio":
        ring = self.ring
        numerator = ring.multiply(self.numerator, other.numerator)
        return Ratio(ring, numerator, ring.multiply(self.denominator, other.denominator))

    def __truediv__(self, other: "Ratio") -> "Ratio":
        if other.is_zero:
            raise UndefinedError("it divides by zero")
        ring = self.ring
        numerator = ring.multiply(self.numerator, other.denominator)
        return Ratio(ring, numerator, ring.multiply(self.denominator, other.numerator))

    def __pow__(self, exponent: int) -> "Ratio":
        above = self.ring.power(self.numerator, abs(exponent))
        below = self.ring.power(self.denominator, abs(exponent))
        return Ratio(self.ring, above, below) if exponent >= 0 else Ratio(self.ring, below, above)

    def derivative(self, symbol: Symbol) -> "Ratio":
        """The partial derivative. What stands inside a function is held fixed."""
        ring, atom = self.ring, self.ring.atoms.get(symbol)
        if atom is None:
            return Ratio(ring, ring.zero)
        slope = Ratio(ring, self.numerator.derivative(atom.variable), self.denominator)
        below = self.denominator.derivative(atom.variable)
        return slope if below.is_zero() else slope - self * Ratio(ring, below, self.denominator)

    def tree(self) -> Tree:
        plain = self.cancelled()
        above = self.ring.tree(plain.numerator)
        if plain.denominator is self.ring.one:
            return above
        return Quotient(above, self.ring.tree(plain.denominator))
