"""Compare two formulas term by term, once both are multiplied out."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import product

import numpy as np

from dashpot.grader.diagnosis.cause import Cause
from dashpot.grader.diagnosis.samples import Samples, gap
from dashpot.notation.printers.printing import to_text
from dashpot.notation.tree import (
    ONE,
    Negative,
    Product,
    Quotient,
    Sum,
    Symbol,
    Tree,
    multiply,
    symbols_in,
)

CHECK_TERMS = "Check that each term is there, once."
CHECK_SIGNS = "Check the sign of each term."
CHECK_COEFFICIENTS = "Check the coefficient of each term."
_MOST_TERMS = 200
_MINUS = Negative(ONE)


@dataclass
class _Like:
    """The terms that differ only by a constant factor."""

    factors: tuple[Tree, ...]  # of the first of them
    values: np.ndarray
    sizes: list[float] = field(default_factory=lambda: [0.0, 0.0])  # in the key, and in the answer


def wrong_terms(
    right: Tree, given: Tree, samples: Samples, any_scale: bool, tolerance: float
) -> Cause | None:
    """The terms that are missing, extra or of the wrong size, if the others are right."""
    groups = _grouped(right, given, samples)
    ratios = [each.sizes[1] / each.sizes[0] for each in groups if all(each.sizes)]

    def agreeing(scale: float) -> int:
        return sum(math.isclose(ratio, scale, rel_tol=tolerance) for ratio in ratios)

    scale = max([1.0, -1.0, *ratios], key=agreeing) if any_scale else 1.0
    moves = samples.domain.varying.__contains__
    causes = [cause for each in groups if (cause := _fault(each, scale, tolerance, moves))]
    kinds, kept = {cause.id.partition(":")[0] for cause in causes}, agreeing(scale)
    is_one_kind = kinds in ({"missing-term"}, {"term-sign"}) and len(causes) <= 6
    if not causes or kept <= any_scale or not (is_one_kind or len(causes) <= min(kept, 3)):
        return None
    if len(causes) == 1:
        return replace(causes[0], is_recognised=kept > 1)
    ids, says = " and ".join(each.id for each in causes), " ".join(each.say for each in causes)
    return Cause(ids, says, causes[0].hint, is_recognised=False)


def _grouped(right: Tree, given: Tree, samples: Samples) -> list[_Like]:
    groups: list[_Like] = []
    for side, tree in enumerate((right, given)):
        for factors in _multiplied_out(tree):
            values = samples.of(multiply(list(factors)))
            if not np.isfinite(values).all():
                return []
            if not values.any():
                continue
            like = next((each for each in groups if gap(values, each.values, True) < 1e-9), None)
            if like is None:
                groups.append(like := _Like(factors, values))
            like.sizes[side] += float(values @ like.values / (like.values @ like.values))
    for each in groups:
        each.sizes = [size if abs(size) > 1e-9 else 0.0 for size in each.sizes]
    return groups


def _multiplied_out(tree: Tree) -> list[tuple[Tree, ...]]:
    """The factors of each term. Raises OverflowError if there are too many."""
    match tree:
        case Sum(terms):
            return [factors for term in terms for factors in _multiplied_out(term)]
        case Negative(operand):
            return [(_MINUS, *factors) for factors in _multiplied_out(operand)]
        case Quotient(above, below):
            return [(*factors, Quotient(ONE, below)) for factors in _multiplied_out(above)]
        case Product(parts):
            choices = list(map(_multiplied_out, parts))
            if math.prod(map(len, choices)) > _MOST_TERMS:
                raise OverflowError
            return [sum(chosen, ()) for chosen in product(*choices)]
    return [(tree,)]


def _fault(
    like: _Like, scale: float, tolerance: float, moves: Callable[[str], bool]
) -> Cause | None:
    wanted, given = like.sizes[0], like.sizes[1] / scale
    if math.isclose(given, wanted, rel_tol=tolerance):
        return None
    lettered = [each for each in like.factors if symbols_in(each)]
    moving = [each for each in lettered if any(moves(s.name) for s in symbols_in(each))]
    piece = multiply([each for each in moving or lettered if not isinstance(each, Quotient)])
    below = [each.denominator for each in moving or lettered if isinstance(each, Quotient)]
    piece = Quotient(piece, multiply(below)) if below else piece
    text = to_text(piece)
    term = f"{term_name(piece)} in {text}" if lettered else "The constant term"
    if not given:
        return Cause(f"missing-term:{text}", f"{term} is missing.", CHECK_TERMS)
    if not wanted:
        return Cause(f"extra-term:{text}", f"{term} does not belong.", CHECK_TERMS)
    if math.isclose(given, -wanted, rel_tol=tolerance):
        return Cause(f"term-sign:{text}", f"{term} has the wrong sign.", CHECK_SIGNS)
    return Cause(f"coefficient:{text}", f"{term} has the wrong coefficient.", CHECK_COEFFICIENTS)


def term_name(term: Tree) -> str:
    """A term's name in mechanics, if its factors are the rates of a slide and of an angle."""
    rates = [each for each in getattr(term, "factors", ()) if isinstance(each, Symbol)]
    angles = [each.name.startswith(("theta", "phi", "psi")) for each in rates if each.order == 1]
    return "The Coriolis term" if sorted(angles) == [False, True] else "The term"
