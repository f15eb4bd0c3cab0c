"""Names as SymPy symbols. A rate is a symbol of its own, named with primes: `x_1'`."""

import re
from collections.abc import Collection

from sympy import Symbol

from dashpot.errors import InputError

LAPLACE = Symbol("s")

NAME = re.compile(r"[A-Za-z][A-Za-z0-9_]*")


def canonical(name: str) -> str:
    """The standard spelling of a name: `m1` becomes `m_1`."""
    return re.sub(r"^([A-Za-z]+)(\d+)$", r"\1_\2", name)


def respelt(written: str, names: Collection[str]) -> str:
    """The name that is meant, however its subscript is written: `v_C1'` may be `v_C_1'`."""
    stem, primes = canonical(base_name(written)), "'" * order_of(written)
    alike = (name for name in names if name.replace("_", "") == stem.replace("_", ""))
    return (stem if stem in names else next(alike, stem)) + primes


def parameter(name: str) -> Symbol:
    """The symbol that stands for this name in every result."""
    return Symbol(canonical(name))


def parameters(names: str) -> tuple[Symbol, ...]:
    """The symbols for several names, which are separated by spaces."""
    return tuple(parameter(name) for name in names.split())


def rate(variable: Symbol | str, order: int = 1) -> Symbol:
    """The symbol of a time derivative."""
    return Symbol(str(variable) + "'" * order)


def base_name(name: str) -> str:
    return name.rstrip("'")


def order_of(name: str) -> int:
    return len(name) - len(base_name(name))


def checked_name(name: object, place: str) -> str:
    if not isinstance(name, str) or not NAME.fullmatch(name):
        raise InputError(
            place,
            f"{name!r} is not a name",
            "Write a symbol such as r or x_1: a letter, then letters, digits or underscores.",
        )
    return canonical(name)
