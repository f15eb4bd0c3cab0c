"""Exact normal forms of formulas, under the signs, ranges and relations of their symbols."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from fractions import Fraction

from dashpot.grader.algebra import functions
from dashpot.grader.algebra.balls import Point, precision, without_rates
from dashpot.grader.algebra.budget import Budget, OverBudgetError, UndefinedError
from dashpot.grader.algebra.domain import Domain
from dashpot.grader.algebra.leaders import solve_for_leader
from dashpot.grader.algebra.ratio import Ratio
from dashpot.grader.algebra.ring import Polynomial, Ring, ValueRange
from dashpot.grader.algebra.sampling import UNDECIDED, Comparison, Sampler
from dashpot.grader.algebra.signs import sign_of
from dashpot.grader.details import FormulaDetails
from dashpot.grader.key import Key, Names, per_key
from dashpot.notation.names import Vocabulary, canonical_keys, canonical_name
from dashpot.notation.printers.printing import to_text
from dashpot.notation.reading import parse_equations, parse_expression
from dashpot.notation.tables.spellings import INVERSES
from dashpot.notation.tree import (
    TWO,
    ZERO,
    Call,
    Constant,
    Derivative,
    Equation,
    Negative,
    Number,
    Power,
    Product,
    Quotient,
    Sum,
    Symbol,
    Tree,
    children,
    is_complex,
    is_imaginary,
    number,
    subtract,
    symbols_in,
    walk,
)
from dashpot.notation.values.evaluation import evaluate

Pair = tuple[Polynomial, Polynomial]
_SPARE_ATOMS = 24
_SHORT_WITNESS = 5  # terms


class Space:
    """Turns trees into normal forms on one ring, and compares them over one domain."""

    def __init__(self, ring: Ring, domain: Domain) -> None:
        self.ring, self.domain = ring, domain
        self.leaders: tuple[Symbol, ...] = ()  # those that `given` solved for
        self._symbols: dict[tuple[str, int], Pair | None] = {}
        self._kept: dict[int, tuple[Tree, Pair | None]] = {}  # by the identity of a key's tree

    @property
    def budget(self) -> Budget:
        return self.ring.budget

    def on(self, ring: Ring) -> "Space":
        """This space on a fork of its ring, keeping the forms that are already worked out."""
        space = Space(ring, self.domain)
        space.leaders, space._symbols, space._kept = self.leaders, dict(self._symbols), self._kept
        return space

    def fork(self, budget: Budget) -> "Space":
        return self.on(self.ring.fork(budget))

    def keep(self, tree: Tree) -> None:
        """Work out a key's form once, for every later fork."""
        pair = None
        with suppress(OverBudgetError):
            pair = self.form(tree).pair
        self._kept = {**self._kept, id(tree): (tree, pair)}

    def form(self, tree: Tree) -> Ratio:
        """The tree's normal form. Raises OverBudgetError and UndefinedError."""
        if id(tree) not in self._kept:
            return self._form(tree)
        pair = self._kept[id(tree)][1]
        if pair is None:
            raise OverBudgetError
        return Ratio(self.ring, *pair)

    def _form(self, tree: Tree) -> Ratio:
        # Tests of the type, since a match statement takes several times as long.
        if type(tree) is Symbol:
            return Ratio(self.ring, *self._symbol(tree))
        if type(tree) is Product:
            return self._product(tree.factors)
        if type(tree) is Sum:
            total = self._form(tree.terms[0])
            for term in tree.terms[1:]:
                total = total + self._form(term)
            return total
        if type(tree) is Negative:
            return -self._form(tree.operand)
        if type(tree) is Number:
            return self._number(tree.text)
        if type(tree) is Quotient:
            return self._form(tree.numerator) / self._form(tree.denominator)
        if type(tree) is Call:
            if tree.function == "atan2":
                return functions.angle_of(*map(self._form, children(tree.argument)))
            inner = tree.argument
            inner = (self.domain.definition(inner) if type(inner) is Symbol else None) or inner
            if type(inner) is Call and inner.function == INVERSES.get(tree.function):
                return self._form(inner.argument)  # cos(acos(x))
            return functions.call(tree.function, self._form(tree.argument))
        if type(tree) is Power:
            base = self._form(tree.base)
            if tree.exponent == TWO:
                return base**2
            return functions.power(base, self._form(tree.exponent))
        if type(tree) is Derivative:
            return self._form(without_rates(tree, self.domain, self.budget))
        if type(tree) is not Constant:
            raise TypeError(tree)
        if is_imaginary(tree):
            unit = self.ring.atom(functions.IMAGINARY, ValueRange.ANY, square=-self.ring.one)
            return Ratio(self.ring, unit)
        pi = self.ring.atom(functions.PI, ValueRange.POSITIVE, independent=True)
        return Ratio(self.ring, pi if tree.name == "pi" else pi / 180)

    def _product(self, factors: Sequence[Tree]) -> Ratio:
        ring = self.ring
        above = below = ring.one
        for factor in factors:
            pair = self._symbol(factor) if type(factor) is Symbol else self._form(factor).pair
            above = ring.multiply(above, pair[0])
            if pair[1] is not ring.one:
                below = ring.multiply(below, pair[1])
        return Ratio(ring, above, below)

    def _number(self, text: str) -> Ratio:
        if text.isdigit() and len(text) < 20:
            return Ratio(self.ring, self.ring.context.constant(int(text)))
        self.budget.require(len(text) < 4_000)
        value = Fraction(text)
        bits = value.numerator.bit_length() + value.denominator.bit_length()
        if bits > 200:
            self.budget.lengthen(bits // 8)
        return Ratio.of(self.ring, value)

    def _symbol(self, symbol: Symbol) -> Pair:
        name = symbol.name, symbol.order
        pair = self._symbols.get(name)
        if pair is None:
            self.budget.require(name not in self._symbols)  # a definition came back to itself
            self._symbols[name] = None
            try:
                pair = self._symbols[name] = self._new_symbol(symbol)
            finally:
                if pair is None:
                    del self._symbols[name]
        return pair

    def _new_symbol(self, symbol: Symbol) -> Pair:
        definition = self.domain.definition(symbol)
        if definition is None:
            values = ValueRange.POSITIVE if self.domain.is_positive(symbol) else ValueRange.REAL
            return self.ring.atom(symbol, values, independent=True), self.ring.one
        return self._form(definition).cancelled().pair

    def same(self, answer: Tree, key: Tree, complex_key: bool = False) -> Comparison:
        """Whether they are equal for all admissible values. Raises UndefinedError."""
        try:
            gap = self._gap(answer, key)
        except OverBudgetError:
            gap = None
        if isinstance(gap, Comparison):
            return gap
        complex_key = complex_key or is_complex(key)
        try:
            sampler = Sampler(self.domain, self.budget, answer, key, gap, complex_key)
            return sampler.compare(
                lambda tree: self._keeps_sign(tree, ZERO if complex_key else key)
            )
        except OverBudgetError:
            return UNDECIDED

    def _gap(self, answer: Tree, key: Tree) -> Comparison | Tree | None:
        """The comparison if the normal forms decide it, or else the numerator of the difference."""
        wanted = self.form(key)
        dependent = len(self.ring.dependent)
        gap = self.form(answer) - wanted
        if gap.is_zero:
            if len(self.ring.dependent) > dependent:
                self._require_value(answer, key)
            return Comparison(True)
        if not gap.is_independent:
            return self.ring.tree(gap.numerator)
        if len(gap.numerator) + len(gap.denominator) <= _SHORT_WITNESS:
            return Comparison(False, f"the difference is {to_text(gap.tree())}")
        term = self.ring.context.term(gap.numerator.coefficient(0), gap.numerator.monomial(0))
        shown = to_text(self.ring.tree(term))
        return Comparison(False, f"over one denominator, the difference has the term {shown}")

    def _require_value(self, answer: Tree, key: Tree) -> None:
        """Refuse an answer with an undefined part that cancels, such as 0*atanh(1)."""
        with precision():
            points = [Point(self.domain, self.budget, index) for index in range(2)]
            defined = any(point.value(answer).is_finite() for point in points)
            if not defined and any(point.value(key).is_finite() for point in points):
                raise UndefinedError("it has no value, or one too large to work out")

    def _keeps_sign(self, tree: Tree, real: Tree) -> bool:
        """Whether a formula that had one sign at every sample provably has it everywhere."""
        symbols = symbols_in(tree)
        if all(not symbol.order and symbol.name in self.domain.ranges for symbol in symbols):
            return True
        form = self.form(tree)
        # What stands under a root or a logarithm in something real is not negative.
        calls = [node for node in walk(real) if isinstance(node, Call)]
        bounds = [self.form(call.argument) for call in calls if call.function in ("sqrt", "ln")]
        bounds = [bound for bound in bounds if not bound.is_zero]
        for ratio in (form, *(form * bound for bound in bounds), *(form / b for b in bounds)):
            if all(sign_of(self.ring, part, False) for part in ratio.cancelled().pair):
                return True
        if len(form.numerator) != 2 or not sign_of(self.ring, form.denominator):
            return False
        # A difference of two roots has the sign of the difference of their squares.
        first = self.ring.context.term(form.numerator.coefficient(0), form.numerator.monomial(0))
        conjugate = 2 * first - form.numerator
        squares = self.ring.multiply(form.numerator, conjugate)
        return bool(sign_of(self.ring, conjugate) and sign_of(self.ring, squares, False))

    def given(self, equations: Iterable[Equation]) -> "Space":
        """The space in which these hold. Raises ValueError if one cannot be solved."""
        space = self
        for left, right in equations:
            residual = space.form(subtract(left, right))
            if residual.is_zero:
                continue
            symbols = symbols_in(left, right) + residual.symbols
            moving = [symbol for symbol in symbols if self.domain.moves(symbol)]
            preferred = sorted(moving, key=lambda symbol: -symbol.order) or list(symbols)
            named = [left] if isinstance(left, Symbol) else []
            solved = solve_for_leader(residual, [*named, *preferred])
            if solved is None:
                raise ValueError(f"{to_text(left)} = {to_text(right)} cannot be solved for a name")
            space = space.defining(*solved, derivatives=True)
        return space

    def defining(self, leader: Symbol, tree: Tree, derivatives: bool) -> "Space":
        domain = self.domain.defining({leader: tree})
        space = Space(self.ring, domain.differentiating(leader, tree) if derivatives else domain)
        space.leaders = (*self.leaders, leader)
        return space


def space_of(key: Key, budget: Budget | None = None) -> Space:
    """A fresh space with the key's signs, ranges, numbers and relations."""
    return _key_space(key).fork(budget or Budget())


@per_key()
def _key_space(key: Key) -> Space:
    return new_space(key.names, FormulaDetails.of(key))


def new_space(names: Names, details: FormulaDetails) -> Space:
    vocabulary = names.vocabulary
    ranges = {
        canonical_name(name): (_end(low, vocabulary), _end(high, vocabulary))
        for name, (low, high) in details.ranges.items()
    }
    positive = [canonical_name(name) for name in names.positive]
    for name, (low, _) in ranges.items():
        if low is not None and not symbols_in(low) and evaluate(low, {}) >= 0:
            positive.append(name)
    numbers = canonical_keys(details.numbers or {})
    definitions = {Symbol(name): number(value) for name, value in numbers.items()}
    domain = Domain(frozenset(vocabulary.varying), frozenset(positive), ranges, definitions)
    size = len(vocabulary.symbols) + 3 * len(vocabulary.varying) + _SPARE_ATOMS
    relations = "; ".join(details.relations)
    equations = parse_equations(relations, vocabulary, exact=False) if relations else []
    related = Space(Ring(size, Budget()), domain).given(equations)
    return Space(related.ring, related.domain)


def _end(end: str | float | None, vocabulary: Vocabulary) -> Tree | None:
    if isinstance(end, str):
        return parse_expression(end, vocabulary, exact=False)
    return None if end is None else number(end)
