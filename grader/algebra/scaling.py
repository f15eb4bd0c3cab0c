"""Whether an equation was scaled only by something that cannot be zero."""

from collections.abc import Callable
from dataclasses import dataclass

from flint import arb

from dashpot.grader.algebra.balls import Point, precision
from dashpot.grader.algebra.ring import Polynomial
from dashpot.grader.algebra.signs import sign_of
from dashpot.grader.algebra.space import Space
from dashpot.notation.printers.printing import to_text
from dashpot.notation.tree import Call, Symbol, symbols_in

_TRIES = 40
_FAR = 2**100


@dataclass(frozen=True)
class Scale:
    harmless: bool | None  # None if neither could be shown
    factor: str = ""  # one that can be zero


@dataclass(frozen=True)
class Scales:
    """Judges the factors by which an equation was multiplied: harmless if never zero."""

    space: Space
    moves: Callable[[Symbol], bool]
    allowed: Polynomial  # where this is zero the key itself says nothing

    def is_constant(self, polynomial: Polynomial) -> bool:
        atoms = self.space.ring.atoms_of(polynomial)
        return not any(self.moves(symbol) for atom in atoms for symbol in atom.symbols)

    def doubtful_factors(self, polynomial: Polynomial) -> list[tuple[Polynomial, int]]:
        ring = self.space.ring
        if self.is_constant(polynomial) or (self.allowed % polynomial).is_zero():
            return []
        return [
            (factor, power)
            for factor, power in ring.factors(polynomial)[1]
            if not self.is_constant(factor)
            and not (self.allowed % factor).is_zero()
            and not sign_of(ring, factor)
        ]

    def judge(self, polynomial: Polynomial) -> Scale:
        scale = Scale(True)
        for factor, _ in self.doubtful_factors(polynomial):
            if self._divides_on_circles(factor):
                continue
            if self._can_vanish(factor):
                return Scale(False, to_text(self.space.ring.tree(factor))[:80])
            scale = Scale(None)
        return scale

    def _divides_on_circles(self, factor: Polynomial) -> bool:
        """Whether the factor is zero only where `allowed` is, given that sin^2 + cos^2 = 1.

        Factors are not unique under that relation, but they are in the tangent of the half angle.
        """
        if self.is_constant(self.allowed):
            return False
        ring = self.space.ring
        factors = [factor, self.allowed]
        for tree, atom in ring.atoms.items():
            if isinstance(tree, Call) and tree.function == "cos":
                sine = ring.atoms[Call("sin", tree.argument)].variable
                at_pi = [part.subs({sine: 0, atom.variable: -1}) for part in factors]
                if at_pi[0].is_zero() and not at_pi[1].is_zero():
                    return False
                factors = [self._by_half_angle(part, sine, atom.variable) for part in factors]
        rest, allowed = factors
        while not (common := ring.gcd(rest, allowed)).is_constant():
            rest = rest / common
        return self.is_constant(rest)

    def _by_half_angle(self, polynomial: Polynomial, sine: int, cosine: int) -> Polynomial:
        """The numerator after sin = 2u/(1 + u^2) and cos = (1 - u^2)/(1 + u^2), with u for sin."""
        ring = self.space.ring
        tangent = ring.variables[sine]
        terms = list(polynomial.terms())
        degree = max(powers[sine] + powers[cosine] for powers, _ in terms)
        ring.budget.require(degree <= 12)
        total = ring.zero
        for powers, coefficient in terms:
            ring.budget.spend(500)
            others = [0 if place in (sine, cosine) else power for place, power in enumerate(powers)]
            wave = (2 * tangent) ** powers[sine] * (1 - tangent**2) ** powers[cosine]
            wave *= (1 + tangent**2) ** (degree - powers[sine] - powers[cosine])
            total += ring.context.term(coefficient, others) * wave
        while not total.is_zero() and (total % (1 + tangent**2)).is_zero():
            total /= 1 + tangent**2
        return total

    def _can_vanish(self, factor: Polynomial) -> bool:
        """Whether it changes sign, or is zero with all that moves at rest or at a round angle."""
        domain, budget = self.space.domain, self.space.budget
        tree = self.space.ring.tree(factor)
        free = [
            symbol
            for symbol in symbols_in(tree)
            if self.moves(symbol)
            and not domain.is_positive(symbol)
            and (symbol.order or symbol.name not in domain.ranges)
        ]
        with precision():
            points = [Point(domain, budget, index, 2 + index // 4) for index in range(_TRIES)]
            for value in (0, 1, -1, arb.pi(), arb.pi() / 2, -arb.pi() / 2, _FAR, -_FAR):
                points.append(Point(domain, budget, fixed=dict.fromkeys(free, arb(value))))
            signs = set()
            for point in points:
                value = point.real(tree)
                if value.is_finite():
                    signs.add(1 if value > 0 else -1 if value < 0 else 0)
                if len(signs) > 1 or 0 in signs:
                    return True
        return False
