"""The dimensions of an answer. They settle a doubtful form, such as `k a^2/m L^2`."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations, product
from typing import Any

from dashpot.grader.details import ModelDetails
from dashpot.grader.key import Key, per_key
from dashpot.grader.kinds.kind import form_of, key_reading
from dashpot.grader.kinds.table import kind_of
from dashpot.notation.answers import Chain, Reading
from dashpot.notation.engineering.states import TypedModel
from dashpot.notation.finding.search import Found
from dashpot.notation.grammar import TOSS_UP
from dashpot.notation.source import Doubt, Passage, UnreadableError
from dashpot.notation.tree import (
    ONE,
    Call,
    Derivative,
    Equation,
    Matrix,
    Negative,
    Number,
    Power,
    Product,
    Quotient,
    Sum,
    Symbol,
    Tree,
    children,
    subtract,
    symbols_in,
)
from dashpot.notation.units import parse_unit
from dashpot.notation.values.evaluation import evaluate

Dimension = tuple[float, ...]

_MOST_DOUBTS = 24
_LONGEST_RUN = 4  # of factors that go below one line
_LONGEST_ANSWER = 2_000  # characters
_PURE, _TIME = parse_unit("").dimension, parse_unit("s").dimension


def by_dimension(found: Found, reading: Reading, key: Key) -> tuple[Found, Reading]:
    """The reading whose dimensions agree, with as few forms as can be read the less usual way."""
    source = found.passage.source
    if (
        not key.units
        or not 0 < len(source.doubts) <= _MOST_DOUBTS
        or len(source.text) > _LONGEST_ANSWER
    ):
        return found, reading
    best, least = (found, reading), _clashes(reading, key)
    if not least and not any(form == TOSS_UP for _, form in source.doubts):
        return best
    settled = set()
    for doubt in list(source.doubts):
        others = [(_clashes(each[1], key), each) for each in _read_otherwise(best[0], doubt, key)]
        clashes, other = min(others, key=lambda pair: pair[0], default=(least, best))
        if clashes != least:
            settled.add(doubt)
        if clashes < least:
            best, least = other, clashes
    if least:
        return found, reading
    doubts = best[0].passage.source.doubts
    for doubt in settled | best[0].passage.source.rivals:
        doubts.pop(doubt, None)
    return best


def dimension_of(key: Key) -> Dimension | None:
    """That of a key which is one formula, if it is known."""
    trees = [tree for _, tree in _formulas(key_reading(key, kind_of(key)).value)]
    return _Count(_dimensions(key)).dimension(trees[0]) if trees and key.units else None


def has_wrong_dimensions(reading: Reading, key: Key) -> bool:
    """Whether the answer's dimensions clash, although the key's do not."""
    is_checked = bool(key.units) and not _clashes(key_reading(key, kind_of(key)), key)
    is_checked = is_checked and not isinstance(reading.value, TypedModel)  # its entries are named
    return is_checked and "." not in reading.text and _clashes(reading, key) > 0


def _read_otherwise(found: Found, doubt: Doubt, key: Key) -> Iterator[tuple[Found, Reading]]:
    """With this form read the other way; and then also with each form that this brings up."""
    passage, more = found.passage, [doubt]
    for _ in range(_LONGEST_RUN):
        source = replace(passage.source, rivals=passage.source.rivals | {more[0]}, doubts={})
        other = Passage(source, passage.start, passage.end)
        try:
            reading = found.read(other, form_of(key, kind_of(key)))
        except UnreadableError:
            return
        yield replace(found, passage=other), reading
        more = [each for each in source.doubts if each not in passage.source.doubts]
        if not more:
            return
        passage = other


@per_key()
def _dimensions(key: Key) -> dict[str, Dimension]:
    usual = {"t": _TIME, "s": parse_unit("1/s").dimension}
    return usual | {name: parse_unit(unit).dimension for name, unit in key.units.items()}


def _clashes(reading: Reading, key: Key) -> int:
    """How many pairs of things that must have one dimension do not."""
    count = _Count(_dimensions(key))
    wanted = dict(_formulas(key_reading(key, kind_of(key)).value))
    for name, tree in _formulas(_as_equations(reading.value, key)):
        own = count.dimension(tree)
        if name is not None and name in wanted:
            count.agreeing([own, _Count(count.known).dimension(wanted[name])])
    return count.clashes


def _as_equations(value: Any, key: Key) -> Any:
    """The rows of a state-space model as equations. Any other reading is left as it is."""
    if not isinstance(value, TypedModel):
        return value
    own = key_reading(key, kind_of(key)).value
    named, model = value.matrices.get("u") or own.matrices.get("u"), ModelDetails.of(key).model
    inputs = named.entries if named else tuple(map(Symbol, model.inputs if model else ()))
    factors = {"A": value.states or own.states, "b": (ONE,), "B": inputs}
    equations: list[Equation] = []
    for name, matrix in value.matrices.items():
        signals = factors.get(name, ())
        is_forcing = name != "b" or any(x.name in key.varying for x in symbols_in(matrix))
        if is_forcing and len(matrix.entries) == len(factors["A"]) * len(signals):
            pairs = zip(product(factors["A"], signals), matrix.entries, strict=True)
            equations += [(Derivative(x), Product((gain, by))) for (x, by), gain in pairs]
    return equations


def _formulas(value: Any, name: str | None = "") -> Iterator[tuple[str | None, Tree]]:
    """The formulas in a reading. One with a name has the dimension of the key's of that name."""
    match value:
        case Chain(last):
            yield name, last
        case (str(member), inner):
            yield from _formulas(inner, member)
        case tuple((left, right)) if isinstance(left, Tree):
            yield None, subtract(left, right) if name == "" else Matrix(((left, right),))
        case list():
            for each in value:
                yield from _formulas(each, name)


class _Count:
    """Works out dimensions, and counts the clashes on the way. None stands for any dimension."""

    def __init__(self, known: dict[str, Dimension]) -> None:
        self.known, self.clashes = known, 0

    def agreeing(self, dimensions: list[Dimension | None]) -> Dimension | None:
        known = [each for each in dimensions if each is not None]
        clashes = sum(first != second for first, second in combinations(known, 2))
        self.clashes += clashes
        return known[0] if known else None

    def dimension(self, tree: Tree) -> Dimension | None:
        parts = [self.dimension(child) for child in children(tree)]
        match tree:
            case Symbol(name, order):
                return _product([self.known.get(name), _TIME], [1, -order])
            case Sum() | Negative() | Call("abs"):
                return self.agreeing(parts)
            case Product():
                return _product(parts, [1] * len(parts))
            case Quotient():
                return _product(parts, [1, -1])
            case Derivative():
                return _product([*parts, _TIME], [1, -1])
            case Call("sqrt"):
                return _product(parts, [0.5])
            case Call():
                return self.agreeing([*parts, _PURE]) or _PURE
            case Power(_, exponent):
                try:
                    return _product(parts[:1], [evaluate(exponent, {})])
                except (ArithmeticError, KeyError):
                    return self.agreeing([*parts, _PURE]) or _PURE
            case Matrix() | Number("0"):
                return None
        return _PURE


def _product(parts: list[Dimension | None], powers: list[float]) -> Dimension | None:
    known = [part for part in parts if part is not None]
    if len(known) < len(parts):
        return None
    return tuple(
        round(sum(exponent * power for exponent, power in zip(base, powers, strict=True)), 6)
        for base in zip(*known, strict=True)
    )
