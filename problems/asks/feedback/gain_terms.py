"""A loop's characteristic polynomial, sorted into a term for each product of its gains."""

from collections.abc import Mapping, Sequence
from math import log, prod

import numpy as np
from sympy import Poly, Symbol, fraction, together

from dashpot.dynamics.numeric.feedback import UNITY
from dashpot.dynamics.numeric.rational import RationalFunction
from dashpot.dynamics.reading import from_tree
from dashpot.grader.follow_through.analyses.rational import rational_of
from dashpot.problems.asks.framework.situation import Loop
from dashpot.problems.sampling.values import Values
from dashpot.problems.writing.bridge import to_tree
from dashpot.problems.writing.numbers import shown, shown_power
from dashpot.problems.writing.words import name_latex

Powers = tuple[int, ...]  # of each gain
Terms = Mapping[Powers, RationalFunction]  # polynomials in s


class GainTerms:
    def __init__(self, loop: Loop, gains: Sequence[str]) -> None:
        self.gains = gains
        sides = fraction(together(from_tree(loop.controller) * from_tree(loop.sensor)))
        polynomials = (Poly(each, *map(Symbol, gains)) for each in sides)
        self._sides = [[(n, to_tree(factor)) for n, factor in x.terms()] for x in polynomials]

    def around(self, plant: RationalFunction, values: Values, opened: bool = False) -> Terms:
        """If the loop is `opened`, the polynomial is the open loop's denominator alone."""
        found: dict[Powers, RationalFunction] = {}
        sides = list(zip(self._sides, (plant.numerator, plant.denominator), strict=True))
        scale = rational_of(self._sides[1][0][1], values).numerator.leading_coefficient() or 1
        for side, own in sides[opened:]:
            of_plant = RationalFunction(own / scale, UNITY.denominator)
            for powers, factor in side:
                term = rational_of(factor, values) * of_plant
                found[powers] = found[powers] + term if powers in found else term
        return {powers: found[powers] for powers in sorted(found, key=_order) if found[powers]}

    def balanced(self, terms: Terms, frequency: float) -> tuple[float, ...]:
        """The gains at which the terms are of one size at this frequency, so that each matters."""
        s = frequency * complex(0.31, 0.95)  # off both axes, where a root is likely to be
        rows = [[*powers, -1] for powers in terms]
        sizes = [-log(abs(each(s))) for each in terms.values()]
        levels = np.linalg.lstsq(np.array(rows, float), np.array(sizes), rcond=None)[0][:-1]
        return tuple(float(f"{each:.3g}") for each in np.exp(levels))

    def latex(self, terms: Terms) -> str:
        """In powers of s, with the gains as symbols."""
        pieces = []
        for power in reversed(range(degree(terms) + 1)):
            factor = self.coefficient(terms, power)
            if power and factor != "0":
                is_sum = sum(each.numerator[power] != 0 for each in terms.values()) > 1
                factor = f"({factor})" if is_sum else factor
                letter = shown_power("s", power)
                factor = letter if factor == "1" else f"{factor}\\,{letter}"
            pieces += [factor] * (factor != "0")
        return " + ".join(pieces).replace("+ -", "-")

    def coefficient(self, terms: Terms, power: int) -> str:
        """That of one power of s, as LaTeX."""
        sizes = {powers: float(each.numerator[power]) for powers, each in terms.items()}
        present = (self._term(size, powers) for powers, size in sizes.items() if size)
        return " ".join(present).removeprefix("+ ") or "0"

    def _term(self, size: float, powers: Powers) -> str:
        pairs = zip(map(name_latex, self.gains), powers, strict=True)
        names = [shown_power(name, power) for name, power in pairs if power]
        factors = [shown(abs(size))] * (shown(abs(size)) != "1" or not names) + names
        return ("- " if size < 0 else "+ ") + "\\,".join(factors)

    def locus(self, terms: Terms, point: Sequence[float]) -> tuple[int, RationalFunction] | None:
        """The first gain K, and L, for which the equation is 1 + K L = 0 with the others fixed."""
        for place in range(len(point)):
            if {powers[place] for powers in terms} == {0, 1}:
                others = [*point[:place], 1.0, *point[place + 1 :]]
                sums = [RationalFunction.of([0])] * 2
                for powers, term in terms.items():
                    size = prod(map(pow, others, powers))
                    sums[powers[place]] += term * RationalFunction.of([size])
                if all(sums) and ((ratio := sums[1] / sums[0]).poles or ratio.zeros):
                    return place, ratio
        return None


def degree(terms: Terms) -> int:
    return max(len(each.top) for each in terms.values()) - 1


def _order(powers: Powers) -> tuple[int, ...]:
    return (sum(powers), *(-each for each in powers))
