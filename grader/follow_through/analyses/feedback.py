"""The answers about a loop that follow from the student's own plant or closed loop."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from math import isfinite

from dashpot.dynamics.numeric.feedback import Interval, stable_gains
from dashpot.grader.algebra.linear import expression_of
from dashpot.grader.algebra.ratio import Ratio
from dashpot.grader.follow_through.analyses.loop_algebra import (
    LoopBlocks,
    final_error,
    gain_bounds,
    in_gain,
    ratios_of,
)
from dashpot.grader.follow_through.own_values import quantity_text
from dashpot.grader.key import Key, with_text
from dashpot.notation.printers.printing import to_text
from dashpot.notation.tree import LAPLACE, Symbol, Tree
from dashpot.notation.values.evaluation import evaluate
from dashpot.notation.values.placeholders import exact_number


def closed_loop_key(key: Key, formula: Tree) -> Key:
    closed = _closed(key, formula)
    if closed.is_zero:
        raise ArithmeticError
    return with_text(key, to_text(closed.tree()))


def stable_gain_key(key: Key, formula: Tree) -> Key:
    closed, gain = _closed(key, formula), key.follows["settings"]["gain"]
    return with_text(key, stable_text(closed, gain, lambda bound: bound.tree()))


def steady_error_key(key: Key, formula: Tree) -> Key:
    """An error of zero or infinity needs no work, and so is not taken from a wrong answer."""
    settings = key.follows["settings"]
    error = final_error(_closed(key, formula), settings["reference"])
    if error is None or error.is_zero:
        return with_text(key, key.text)
    if key.kind == "expression":
        return with_text(key, to_text(error.tree()))
    value = evaluate(error.tree(), {})
    own = with_text(key, quantity_text(value, settings["unit"]))
    return replace(own, details={**key.details, **as_percentage(value)})


def as_percentage(error: float) -> dict[str, list[str]]:
    """The detail that lets an error be given as a share of the unit reference."""
    return {"also": [f"{100 * error:.8g} %"] if isfinite(error) else []}


def stable_text(closed: Ratio, gain: str, written: Callable[[Ratio], Tree]) -> str:
    """The stable gains as an inequality. Raises ValueError if there are none, or no formula."""
    ring, characteristic = closed.ring, closed.denominator
    if all(atom.tree in (LAPLACE, Symbol(gain)) for atom in ring.atoms_of(characteristic)):
        return intervals_text(stable_gains(in_gain(ring, characteristic, gain)), gain)
    bounds = gain_bounds(ring, characteristic, gain)
    low, high = (to_text(written(each)) if each else None for each in bounds)
    return _between(low or "0", gain, high)


def intervals_text(intervals: Sequence[Interval], gain: str) -> str:
    if not intervals:
        raise ValueError("no gain is stable")
    ends = (
        [to_text(exact_number(at)) if isfinite(at) else None for at in each] for each in intervals
    )
    return " or ".join(_between(low, gain, high) for low, high in ends)


def _between(low: str | None, gain: str, high: str | None) -> str:
    return f"{low} < {gain} < {high}" if high else f"{gain} > {low}"


def _closed(key: Key, formula: Tree) -> Ratio:
    """The closed loop, of which `formula` is the plant, or else the whole."""
    settings, is_in_symbols = key.follows["settings"], key.details.get("numeric") is False
    names = (name for name in ("controller", "sensor") if name in settings)
    trees = [formula, *(expression_of(settings[name], key.names.vocabulary) for name in names)]
    ratios = ratios_of(trees, key.names, None if is_in_symbols else key.follows["values"])
    return LoopBlocks(*ratios).closed if ratios[1:] else ratios[0]
