"""The normal forms of one part's formulas, under what is known in its problem."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache

from dashpot.grader.algebra import functions
from dashpot.grader.algebra.balls import Point, precision, rate_of
from dashpot.grader.algebra.budget import Budget, OverBudgetError, UndefinedError
from dashpot.grader.algebra.domain import Domain
from dashpot.grader.algebra.leaders import solve_for_leader
from dashpot.grader.algebra.rank import independent_rows
from dashpot.grader.algebra.ratio import Ratio
from dashpot.grader.algebra.ring import Polynomial, Ring, Values
from dashpot.grader.algebra.sampling import UNDECIDED, Comparison, Sampler
from dashpot.grader.algebra.signs import sign_of
from dashpot.grader.key import Key
from dashpot.notation.evaluation import evaluate
from dashpot.notation.names import Vocabulary, canonical_name
from dashpot.notation.printing import to_text
from dashpot.notation.reading import parse_equations, parse_expression
from dashpot.notation.tree import (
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
    number,
    subtract,
    symbols_in,
)

Pair = tuple[Polynomial, Polynomial]
_SPARE_ATOMS = 24
_SHORT_WITNESS = 5  # terms


class Space:
    def __init__(self, ring: Ring, domain: Domain) -> None:
        self.ring, self.domain = ring, domain
        self.leaders: tuple[Symbol, ...] = ()  # those that `given` solved for
        self._symbols: dict[Symbol, Pair | None] = {}
        self._kept: dict[int, tuple[Tree, Pair | None]] = {}  # by the identity of a key's tree

    @property
    def budget(self) -> Budget:
        return self.ring.budget

    def on(self, ring: Ring) -> "Space":
        """This space on a fork of its ring, with all that it has worked out."""
        space = Space(ring, self.domain)
        space.leaders, space._symbols, space._kept = self.leaders, dict(self._symbols), self._kept
        return space

    def fork(self, budget: Budget) -> "Space":
        return self.on(self.ring.fork(budget))

    def keep(self, tree: Tree) -> None:
        """Work out a key's form once, for every later fork."""
        pair = None
        with suppress(OverBudgetError):
            form = self.form(tree)
            pair = form.numerator, form.denominator
        self._kept = {**self._kept, id(tree): (tree, pair)}

    def form(self, tree: Tree) -> Ratio:
        """Raises OverBudgetError and UndefinedError."""
        if id(tree) not in self._kept:
            return self._form(tree)
        pair = self._kept[id(tree)][1]
        if pair is None:
            raise OverBudgetError
        return Ratio(self.ring, *pair)

    def _form(self, tree: Tree) -> Ratio:
        match tree:
            case Symbol():
                return self._symbol(tree)
            case Product(factors):
                product = self._form(factors[0])
                for factor in factors[1:]:
                    product = product * self._form(factor)
                return product
            case Sum(terms):
                total = self._form(terms[0])
                for term in terms[1:]:
                    total = total + self._form(term)
                return total
            case Negative(operand):
                return -self._form(operand)
            case Number(text):
                return self._number(text)
            case Quotient(numerator, denominator):
                return self._form(numerator) / self._form(denominator)
            case Power(base, Number("2")):
                return self._form(base) ** 2
            case Power(base, exponent):
                return functions.power(self._form(base), self._form(exponent))
            case Call(function, argument):
                return functions.call(function, self._form(argument))
            case Constant("i"):
                return Ratio(self.ring, self.ring.atom(tree, Values.ANY, square=-self.ring.one))
            case Constant(name):
                pi = self.ring.atom(functions.PI, Values.POSITIVE, independent=True)
                return Ratio(self.ring, pi if name == "pi" else pi / 180)
            case Derivative(operand):
                return self._form(rate_of(operand, self.domain, self.budget))
        raise TypeError(tree)

    def _number(self, text: str) -> Ratio:
        if text.isdigit() and len(text) < 20:
            return Ratio(self.ring, self.ring.context.constant(int(text)))
        self.budget.require(len(text) < 4_000)
        value = Fraction(text)
        bits = value.numerator.bit_length() + value.denominator.bit_length()
        if bits > 200:
            self.budget.lengthen(bits // 8)
        return Ratio.of(self.ring, value)

    def _symbol(self, symbol: Symbol) -> Ratio:
        pair = self._symbols.get(symbol)
        if pair is None:
            self.budget.require(symbol not in self._symbols)  # a definition came back to itself
            self._symbols[symbol] = None
            try:
                pair = self._symbols[symbol] = self._new_symbol(symbol)
            finally:
                if pair is None:
                    del self._symbols[symbol]
        return Ratio(self.ring, *pair)

    def _new_symbol(self, symbol: Symbol) -> Pair:
        definition = self.domain.definition(symbol)
        if definition is None:
            values = Values.POSITIVE if self.domain.is_positive(symbol) else Values.REAL
            return self.ring.atom(symbol, values, independent=True), self.ring.one
        form = self._form(definition).cancelled()
        return form.numerator, form.denominator

    def same(self, answer: Tree, key: Tree, complex_key: bool = False) -> Comparison:
        """Whether they are equal for all admissible values. Raises UndefinedError."""
        try:
            gap = self._gap(answer, key)
        except OverBudgetError:
            gap = None
        if isinstance(gap, Comparison):
            return gap
        try:
            sampler = Sampler(self.domain, self.budget, answer, key, gap, complex_key)
            return sampler.compare(self._keeps_sign)
        except OverBudgetError:
            return UNDECIDED

    def _gap(self, answer: Tree, key: Tree) -> Comparison | Tree | None:
        """The verdict of the normal forms, or else the numerator of the difference."""
        wanted = self.form(key)
        atoms = len(self.ring.atoms)
        gap = self.form(answer) - wanted
        if gap.is_zero:
            fresh = list(self.ring.atoms.values())[atoms:]
            if not all(atom.independent for atom in fresh):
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
        """What cancels from a normal form, as in 0*atanh(1), must still have a value."""
        with precision():
            points = [Point(self.domain, self.budget, index) for index in range(2)]
            defined = any(point.value(answer).is_finite() for point in points)
            if not defined and any(point.value(key).is_finite() for point in points):
                raise UndefinedError("it has no value, or one too large to work out")

    def _keeps_sign(self, tree: Tree) -> bool:
        """For what had one sign at every sample: whether a narrow dip can be ruled out."""
        symbols = symbols_in(tree)
        if all(not symbol.order and symbol.name in self.domain.ranges for symbol in symbols):
            return True
        form = self.form(tree)
        if all(sign_of(self.ring, part, False) for part in (form.numerator, form.denominator)):
            return True
        atoms = self.ring.atoms_of(form.numerator)
        positive = all(atom.values is Values.POSITIVE for atom in atoms)
        return positive and not form.is_independent and len(form.numerator) == 2

    def given(self, equations: Iterable[Equation], derivatives: bool = True) -> "Space":
        """The space in which these hold. Raises ValueError if one cannot be solved."""
        space = self
        for left, right in equations:
            residual = space.form(subtract(left, right))
            if residual.is_zero:
                continue
            symbols = symbols_in(Sum((left, right))) + residual.symbols
            moving = [symbol for symbol in symbols if self.domain.moves(symbol)]
            preferred = sorted(moving, key=lambda symbol: -symbol.order) or list(symbols)
            named = [left] if isinstance(left, Symbol) else []
            solved = solve_for_leader(residual, [*named, *preferred])
            if solved is None:
                raise ValueError(f"{to_text(left)} = {to_text(right)} cannot be solved for a name")
            space = space.defining(*solved, derivatives)
        return space

    def defining(self, leader: Symbol, tree: Tree, derivatives: bool) -> "Space":
        domain = self.domain.defining({leader: tree})
        space = Space(self.ring, domain.differentiating(leader, tree) if derivatives else domain)
        space.leaders = (*self.leaders, leader)
        return space

    def rank(self, rows: Sequence[Sequence[Ratio]]) -> int:
        """For almost all values of the symbols."""
        trees = [
            {column: entry.tree() for column, entry in enumerate(row) if not entry.is_zero}
            for row in rows
        ]
        return len(independent_rows(trees, self.domain, self.budget))


def space_of(key: Key, budget: Budget | None = None) -> Space:
    """A fresh space with the key's signs, ranges, numbers and relations."""
    return _base_space(key).fork(budget or Budget())


@lru_cache(maxsize=512)
def _base_space(key: Key) -> Space:
    vocabulary = Vocabulary(key.symbols, key.varying)
    ranges = {
        canonical_name(name): (_end(low, vocabulary), _end(high, vocabulary))
        for name, (low, high) in key.details.get("ranges", {}).items()
    }
    positive = [canonical_name(name) for name in key.positive]
    for name, (low, _) in ranges.items():
        if low is not None and not symbols_in(low) and evaluate(low, {}) >= 0:
            positive.append(name)
    numbers = key.details.get("numbers", {})
    definitions = {Symbol(canonical_name(name)): number(numbers[name]) for name in numbers}
    domain = Domain(frozenset(vocabulary.varying), frozenset(positive), ranges, definitions)
    size = len(vocabulary.symbols) + 3 * len(vocabulary.varying) + _SPARE_ATOMS
    relations = "; ".join(key.details.get("relations", ()))
    equations = parse_equations(relations, vocabulary)
    related = Space(Ring(size, Budget()), domain).given(equations)
    return Space(related.ring, related.domain)


def _end(end: str | float | None, vocabulary: Vocabulary) -> Tree | None:
    if isinstance(end, str):
        return parse_expression(end, vocabulary)
    return None if end is None else number(end)
