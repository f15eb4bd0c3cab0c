"""Compare formulas that are posed in numbers: each coefficient on its own, within a tolerance."""

from fractions import Fraction

from dashpot.grader.algebra.balls import Point, is_nonzero, precision
from dashpot.grader.algebra.functions import IMAGINARY, call, conjugate
from dashpot.grader.algebra.ratio import Ratio
from dashpot.grader.algebra.ring import Polynomial, term_tree
from dashpot.grader.algebra.space import Space
from dashpot.notation.printers.printing import to_text
from dashpot.notation.tree import (
    ONE,
    TIME,
    TWO,
    ZERO,
    Call,
    Constant,
    Negative,
    Number,
    Power,
    Product,
    Quotient,
    Sum,
    Symbol,
    Tree,
    calls_in,
    is_complex,
    number,
    rebuild,
    subtract,
    walk,
)


class Closeness:
    """Compares within `rtol`, treating functions of nearly equal arguments as the same function.

    The first argument seen is the one that later ones are compared with, so convert the key first.
    """

    def __init__(self, space: Space, rtol: float) -> None:
        self.space, self.rtol = space, Fraction(rtol)
        self.arguments: list[Ratio] = []
        self.phases: list[Fraction] = []

    def form(self, tree: Tree) -> Ratio:
        return self.space.form(self.plain(tree)).cancelled()

    def plain(self, tree: Tree) -> Tree:
        """The tree with numbers for its constant parts, and names for its functions."""
        self.space.budget.spend(300)
        if isinstance(tree, Constant | Call | Power) and not self._varies(tree):
            return self._number(tree)
        if isinstance(tree, Quotient) and is_complex(tree) and not self._varies(tree):
            return self._number(tree)
        if isinstance(tree, Call) and tree.function == "atan2":
            return self.plain(self.space.form(tree).tree())
        if isinstance(tree, Call):
            return self._call(tree.function, self.form(tree.argument))
        if isinstance(tree, Power):
            exponent = self.form(tree.exponent)
            if (value := exponent.rational) is None:
                return self.plain(Call("exp", Product((tree.exponent, Call("ln", tree.base)))))
            if value.denominator > 1:
                return self._root(self.form(tree.base), value)
        return rebuild(tree, self.plain)

    def _varies(self, tree: Tree) -> bool:
        definitions = self.space.domain.definitions
        return any(
            node not in definitions or self._varies(definitions[node])
            for node in walk(tree)
            if isinstance(node, Symbol)
        ) or bool(calls_in([tree], "dirac"))

    def _number(self, tree: Tree) -> Tree:
        with precision():
            point = Point(self.space.domain, self.space.budget)
            value = point.complex(tree) if is_complex(tree) else point.real(tree)
            self.space.budget.require(bool(abs(value) < 1e300))
            real, imaginary = (
                number(float(part)) if is_nonzero(part) else ZERO
                for part in (value.real, value.imag)
            )
        return real if imaginary is ZERO else Sum((real, Product((imaginary, IMAGINARY))))

    def _call(self, function: str, argument: Ratio) -> Tree:
        if function == "sqrt":
            return self._root(argument, Fraction(1, 2))
        if function in ("sign", "heaviside"):
            sign = self._sign(argument)
            return sign if function == "sign" else Quotient(Sum((ONE, sign)), TWO)
        mirrored = conjugate(argument.ring, argument.numerator) if function == "exp" else None
        if mirrored is not None and argument.denominator.is_one():
            return self._turning(argument, Ratio(argument.ring, mirrored))
        if function not in ("sin", "cos", "exp") or not argument.denominator.is_one():
            return self._name(function, argument)
        offset = self.coefficients(argument.numerator).get(Number("1"), Fraction(0))
        moving = argument - Ratio.of(argument.ring, offset)
        if moving.is_zero:
            return self._number(Call(function, number(offset)))
        if function == "exp":
            return Product((self._number(Call("exp", number(offset))), self._name("exp", moving)))
        backwards = moving.numerator.leading_coefficient() < 0
        if backwards:
            moving, offset = -moving, -offset
        offset = next((phase for phase in self.phases if self.near(offset, phase)), offset)
        self.phases.append(offset)
        sine, cosine = self._name("sin", moving), self._name("cos", moving)
        up, across = (self._number(Call(name, number(offset))) for name in ("sin", "cos"))
        if function == "cos":
            return subtract(Product((cosine, across)), Product((sine, up)))
        wave = Sum((Product((sine, across)), Product((cosine, up))))
        return Negative(wave) if backwards else wave

    def _sign(self, argument: Ratio) -> Tree:
        """That of a single term is put as |x|/x, so that x^2 sign(x) and x |x| are alike."""
        known = call("sign", argument).rational
        if known is not None:
            return number(known)
        lead = argument.numerator.leading_coefficient()
        monic = Ratio(argument.ring, argument.numerator / lead, argument.denominator)
        sign: Tree = self._name("sign", monic)
        if len(monic.numerator) == 1 and TIME not in monic.symbols:
            sign = Quotient(self._name("abs", monic), monic.tree())
        return sign if lead > 0 else Negative(sign)

    def _turning(self, exponent: Ratio, mirrored: Ratio) -> Tree:
        """A complex exponential, by Euler's formula."""
        two = Ratio.of(exponent.ring, 2)
        angle = ((exponent - mirrored) / two * self.space.form(Negative(IMAGINARY))).cancelled()
        wave = Sum((self._call("cos", angle), Product((IMAGINARY, self._call("sin", angle)))))
        return Product((self._call("exp", ((exponent + mirrored) / two).cancelled()), wave))

    def _root(self, base: Ratio, exponent: Fraction) -> Tree:
        if base.is_zero:
            return Power(ZERO, number(exponent))
        lead = abs(base.numerator.leading_coefficient())
        size = Fraction(int(lead.p), int(lead.q))
        name = self._name(f"^{abs(exponent)}", base / Ratio.of(base.ring, size))
        scale = self._number(Power(number(size), number(exponent)))
        return Product((scale, name)) if exponent > 0 else Quotient(scale, name)

    def _name(self, function: str, argument: Ratio) -> Symbol:
        close = (n for n, seen in enumerate(self.arguments) if not self.difference(argument, seen))
        place = next(close, len(self.arguments))
        if place == len(self.arguments):
            self.arguments.append(argument)
        return Symbol(f"#{function} {place}")

    def over_real(self, form: Ratio) -> Ratio:
        """The same number with a real denominator."""
        mirrored = conjugate(form.ring, form.denominator)
        return (
            form if mirrored is None else (form * Ratio(form.ring, mirrored, mirrored)).cancelled()
        )

    def near(self, value: Fraction, wanted: Fraction) -> bool:
        return abs(value - wanted) <= self.rtol * abs(wanted)

    def difference(self, answer: Ratio, key: Ratio) -> str:
        """A description of a coefficient that is out of tolerance, or "" if there is none."""
        ring = answer.ring
        ring.budget.spend(3_000)
        pairs = [(answer.numerator, key.numerator), (answer.denominator, key.denominator)]
        shapes = [part.monoms() for part in pairs[1]]
        if shapes[0] != shapes[1]:  # a factor that is common only to within rounding
            crossed = ring.multiply(answer.numerator, key.denominator)
            pairs = [(crossed, ring.multiply(key.numerator, answer.denominator))]
        faults = (self.term_out_of_tolerance(*pair) for pair in pairs)
        return next(filter(None, faults), "")

    def term_out_of_tolerance(self, answer: Polynomial, key: Polynomial) -> str:
        given, wanted = self.coefficients(answer), self.coefficients(key)
        for term in {**wanted, **given}:
            value, right = given.get(term, Fraction(0)), wanted.get(term, Fraction(0))
            if not self.near(value, right):
                name = "" if "#" in to_text(term) else f" of {to_text(term)}"
                return f"a coefficient{name} is {_shown(value)}, and should be {_shown(right)}"
        return ""

    def coefficients(self, polynomial: Polynomial) -> dict[Tree, Fraction]:
        terms = self.space.ring.terms(polynomial)
        return {term_tree(Fraction(1), powers): coefficient for coefficient, powers in terms}


def _shown(value: Fraction) -> str:
    return f"{float(value):.6g}" if abs(value) < 1e300 else "vast"
