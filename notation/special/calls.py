"""The functions that programmers call, such as `pow(a, b)` and `sind(30)`, as ordinary trees."""

from collections.abc import Sequence

from dashpot.notation.source import Source
from dashpot.notation.tables.spellings import IMPEDANCES
from dashpot.notation.tree import (
    DEGREE,
    ONE,
    TWO,
    Call,
    Negative,
    Number,
    Power,
    Product,
    Quotient,
    Sum,
    Symbol,
    Tree,
    rebuild,
    symbols_in,
    walk,
)


def call_tree(function: str, arguments: Sequence[Tree]) -> Tree:
    """The tree for a call that has the right number of arguments."""
    first, last = arguments[0], arguments[-1]
    if function == "pow":
        return Power(first, last)
    if function in ("nthroot", "cbrt"):
        return Power(first, Quotient(ONE, last if arguments[1:] else Number("3")))
    if function == "hypot":
        return Call("sqrt", Sum((Power(first, TWO), Power(last, TWO))))
    if function == "atan2":
        return Call("atan2", Quotient(first, last))
    if function == "log2":
        return _logarithm(first, TWO)
    if function == "ln" and arguments[1:]:
        return _logarithm(first, last)
    if function in ("deg2rad", "rad2deg"):
        return first
    return Call(function, first)  # the second argument of NumPy's heaviside is its value at 0


def in_parallel(sides: Sequence[Tree], source: Source, at: int) -> Tree:
    """R_1 ∥ R_2. Springs and capacitors add up instead, so they are refused."""
    if not all(any(x.name[0] in IMPEDANCES for x in symbols_in(side)) for side in sides):
        raise source.refusal(at, "parallel")
    return Quotient(ONE, Sum(tuple(Quotient(ONE, side) for side in sides)))


def _logarithm(argument: Tree, base: Tree) -> Tree:
    if base == Number("10"):
        return Call("log10", argument)
    return Quotient(Call("ln", argument), Call("ln", base))


def has_symbols(tree: Tree) -> bool:
    return any(isinstance(node, Symbol) for node in walk(tree))


def numbers_as_degrees(angle: Tree) -> Tree:
    """The angle with its bare numbers in degrees. A symbol is an angle, in whatever unit."""
    if not has_symbols(angle):
        return Product((angle, DEGREE))
    return rebuild(angle, numbers_as_degrees) if isinstance(angle, Sum | Negative) else angle
