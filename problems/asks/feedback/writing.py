"""A loop's formulas as a person leaves them: by powers of s, and factored if in symbols."""

from collections.abc import Iterable
from math import gcd, lcm
from typing import Any, NamedTuple

from flint import fmpq
from sympy import Expr, Mul, Rational

from dashpot.dynamics.numeric.laplace_formulas import raised
from dashpot.dynamics.numeric.rational import exact
from dashpot.dynamics.reading import from_tree
from dashpot.grader.algebra.ratio import Ratio
from dashpot.grader.algebra.ring import Polynomial, Ring
from dashpot.grader.follow_through.analyses.loop_algebra import by_power
from dashpot.notation import tree
from dashpot.notation.printers.printing import to_text
from dashpot.notation.tree import LAPLACE, negated
from dashpot.notation.values.substitution import latex_in_numbers, substituted
from dashpot.problems.writing.bridge import product_of, sum_of
from dashpot.problems.writing.equations import Writer


class LoopWriter(NamedTuple):
    write: Writer
    in_numbers: bool
    data_scale: float = 1.0  # a first coefficient below that the reader will recognise

    def formula(self, ratio: Ratio) -> tree.Tree:
        ring, sides = ratio.ring, ratio.cancelled().pair
        scale = _scale(ring, sides, self)
        above, below = (self._polynomial(ring, side / scale) for side in sides)
        if below == tree.ONE:
            return above
        if isinstance(above, tree.Negative):
            return negated(tree.Quotient(above.operand, below))
        return tree.Quotient(above, below)

    def text(self, ratio: Ratio) -> str:
        return to_text(self.formula(ratio))

    def latex(self, ratio: Ratio) -> str:
        return latex_in_numbers(self.formula(ratio))

    def characteristic(self, closed: Ratio) -> Ratio:
        """The denominator of a closed loop, on the scale on which it is shown."""
        below = closed.denominator
        return Ratio(closed.ring, below / _scale(closed.ring, [below], self))

    def _polynomial(self, ring: Ring, polynomial: Polynomial) -> tree.Tree:
        terms = []
        for power, each in enumerate(reversed(by_power(ring, polynomial))):
            if not each.is_zero:
                size = self._coefficient(each)
                terms.append(product_of([_signed(size), raised(LAPLACE, power)]) if power else size)
        return sum_of(reversed(terms))

    def _coefficient(self, size: Ratio) -> tree.Tree:
        if not self.in_numbers:
            return self.write.tree(_factored(size))
        plain = substituted(size.tree(), {})
        terms = plain.terms if isinstance(plain, tree.Sum) else [plain]
        return sum_of(sorted(terms, key=lambda term: isinstance(term, tree.Negative)))


def _scale(ring: Ring, sides: Iterable[Polynomial], writer: LoopWriter) -> Any:
    """What to divide both sides by, to leave whole numbers or short decimals; or else a first 1."""
    *_, below = sides = list(sides)
    powers = by_power(ring, below)
    first = powers[0].numerator.coeffs()[-1]
    numbers = [each for side in sides for each in side.coeffs()]
    whole = fmpq(gcd(*(int(at.p) for at in numbers)), lcm(*(int(at.q) for at in numbers)))
    if not writer.in_numbers:
        size = whole
    elif below.is_constant():
        size = first
    else:
        others = [each for power in reversed(powers) for each in power.numerator.coeffs()]
        sizes = [first, first / exact(writer.data_scale), *others, whole] if powers[1:] else [whole]
        size = next((at for at in sizes if all(_is_short(x / at) for x in numbers)), first)
    return abs(size) if first > 0 else -abs(size)


def _is_short(number: Any) -> bool:
    return float(f"{float(number):.4g}") == float(number)


def _factored(coefficient: Ratio) -> Expr:
    content, factors = coefficient.ring.factors(coefficient.numerator)
    product = Mul(*(from_tree(coefficient.ring.tree(each)) ** power for each, power in factors))
    return Rational(int(content.p), int(content.q)) * product


def _signed(size: tree.Tree) -> tree.Tree:
    """A sum of negative terms, with the sign drawn out."""
    if isinstance(size, tree.Sum) and isinstance(size.terms[0], tree.Negative):
        return negated(sum_of(map(negated, size.terms)))
    return size
