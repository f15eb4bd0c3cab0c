"""The expression tree. It keeps the order and the grouping in which a formula was written."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction


@dataclass(frozen=True, slots=True)
class Number:
    """A decimal without a sign, as it was written."""

    text: str

    @property
    def value(self) -> Fraction:
        return Fraction(self.text)


@dataclass(frozen=True, slots=True)
class Symbol:
    name: str
    order: int = 0  # of the time derivative

    def __str__(self) -> str:
        return self.name + "'" * self.order


@dataclass(frozen=True, slots=True)
class Constant:
    name: str  # "pi", "deg" (one degree) or one of tables.IMAGINARY; Euler's number is exp(1)


@dataclass(frozen=True, slots=True)
class Negative:
    operand: "Tree"


@dataclass(frozen=True, slots=True)
class Sum:
    terms: tuple["Tree", ...]


@dataclass(frozen=True, slots=True)
class Product:
    factors: tuple["Tree", ...]


@dataclass(frozen=True, slots=True)
class Quotient:
    numerator: "Tree"
    denominator: "Tree"


@dataclass(frozen=True, slots=True)
class Power:
    base: "Tree"
    exponent: "Tree"


@dataclass(frozen=True, slots=True)
class Call:
    """A function of one argument. That of atan2(y, x) is the quotient y/x, never cancelled."""

    function: str  # a value of tables.FUNCTIONS, or sign, heaviside, dirac or atan2
    argument: "Tree"


@dataclass(frozen=True, slots=True)
class Derivative:
    """The rate of change of more than a name, as in d/dt(m v)."""

    operand: "Tree"


@dataclass(frozen=True, slots=True)
class Matrix:
    rows: tuple[tuple["Tree", ...], ...]

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.rows), len(self.rows[0])

    @property
    def entries(self) -> tuple["Tree", ...]:
        return tuple(entry for row in self.rows for entry in row)


Tree = (
    Number
    | Symbol
    | Constant
    | Negative
    | Sum
    | Product
    | Quotient
    | Power
    | Call
    | Derivative
    | Matrix
)
Equation = tuple[Tree, Tree]

ZERO, ONE, TWO = Number("0"), Number("1"), Number("2")
INFINITY = Number("inf")  # only ever a whole answer, or its negative
TIME, LAPLACE = Symbol("t"), Symbol("s")
DEGREE = Constant("deg")


def number(value: float | Fraction) -> Tree:
    """A tree for a number. A float becomes the decimal that Python prints for it."""
    if value < 0:
        return Negative(number(-value))
    if type(value) is int and value < 2**64:
        return Number(str(value))
    if isinstance(value, float):
        return Number(repr(abs(float(value))).removesuffix(".0"))
    # Decimal prints integers of any length, which str refuses to do.
    numerator, denominator = (str(Decimal(part)) for part in value.as_integer_ratio())
    if denominator == "1":
        return Number(numerator)
    return Quotient(Number(numerator), Number(denominator))


def symbol(text: str) -> Symbol:
    """The symbol that a canonical name with primes stands for."""
    name = text.rstrip("'")
    return Symbol(name, len(text) - len(name))


def add(terms: list[Tree]) -> Tree:
    if len(terms) > 1:
        return Sum(tuple(terms))
    return terms[0] if terms else ZERO


def multiply(factors: list[Tree]) -> Tree:
    if len(factors) > 1:
        return Product(tuple(factors))
    return factors[0] if factors else ONE


def subtract(left: Tree, right: Tree) -> Tree:
    return Sum((left, Negative(right)))


def negated(tree: Tree) -> Tree:
    return tree.operand if isinstance(tree, Negative) else Negative(tree)


def terms_of(tree: Tree) -> list[Tree]:
    """The terms of a sum, with any brackets around sums opened."""
    if isinstance(tree, Sum):
        return [term for each in tree.terms for term in terms_of(each)]
    if isinstance(tree, Negative):
        return [negated(term) for term in terms_of(tree.operand)]
    return [] if tree == ZERO else [tree]


def children(tree: Tree) -> tuple[Tree, ...]:
    if isinstance(tree, (Symbol, Number, Constant)):
        return ()
    if isinstance(tree, Product):
        return tree.factors
    if isinstance(tree, Sum):
        return tree.terms
    if isinstance(tree, (Negative, Derivative)):
        return (tree.operand,)
    if isinstance(tree, Quotient):
        return tree.numerator, tree.denominator
    if isinstance(tree, Power):
        return tree.base, tree.exponent
    return (tree.argument,) if isinstance(tree, Call) else tree.entries


def rebuild(tree: Tree, change: Callable[[Tree], Tree]) -> Tree:
    """The same node, with each of its children changed."""
    match tree:
        case Sum(parts) | Product(parts):
            return type(tree)(tuple(map(change, parts)))
        case Negative(operand) | Derivative(operand):
            return type(tree)(change(operand))
        case Quotient(first, second) | Power(first, second):
            return type(tree)(change(first), change(second))
        case Call(function, argument):
            return Call(function, change(argument))
        case Matrix(rows):
            return Matrix(tuple(tuple(map(change, row)) for row in rows))
    return tree


def walk(*trees: Tree) -> Iterator[Tree]:
    """Every node, in the order of writing."""
    waiting = [*trees[::-1]]
    while waiting:
        node = waiting.pop()
        yield node
        if type(node) is not Symbol and type(node) is not Number:  # which most nodes are
            waiting += children(node)[::-1]


def symbols_in(*trees: Tree) -> tuple[Symbol, ...]:
    """The distinct symbols, in the order of writing."""
    return tuple(dict.fromkeys(node for node in walk(*trees) if isinstance(node, Symbol)))


def is_infinite(tree: Tree) -> bool:
    return tree in (INFINITY, Negative(INFINITY))


def is_imaginary(node: Tree) -> bool:
    return type(node) is Constant and node.name not in ("pi", "deg")


def is_complex(*trees: Tree) -> bool:
    """Whether the imaginary unit is written in any of them."""
    return any(map(is_imaginary, walk(*trees)))


def calls_in(trees: Iterable[Tree], *functions: str) -> list[Call]:
    """The distinct calls of these functions, in the order of writing."""
    calls = (node for node in walk(*trees) if type(node) is Call and node.function in functions)
    return list(dict.fromkeys(calls))


def substitute(tree: Tree, replacements: Mapping[str, Tree] | Mapping[Symbol, Tree]) -> Tree:
    """Put trees in the place of symbols, all at once. "x" does not stand for "x'"."""
    by_name = {str(name): replacement for name, replacement in replacements.items()}

    def change(node: Tree) -> Tree:
        if isinstance(node, Symbol):
            return by_name.get(str(node), node)
        return rebuild(node, change)

    return change(tree)
