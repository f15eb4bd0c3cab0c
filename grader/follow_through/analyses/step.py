"""Step responses and identified constants that follow from the student's own transfer function."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from dashpot.dynamics.numeric.identification import features_of, fitted
from dashpot.dynamics.numeric.rational import RationalFunction
from dashpot.dynamics.numeric.step import StepResponse
from dashpot.dynamics.numeric.step_values import right_values
from dashpot.grader.follow_through.analyses.rational import rational_of
from dashpot.grader.follow_through.own_values import quantity_text
from dashpot.grader.key import Key, named_text, with_text
from dashpot.grader.kinds.values import members_of
from dashpot.notation.names import canonical_keys, vocabulary_of
from dashpot.notation.reading import parse_expression
from dashpot.notation.tree import Tree


def step_response(key: Key, transfer: RationalFunction) -> Key:
    """settings: the `size` of the step, and the `units` of the values by name."""
    settings, step, found = key.follows["settings"], StepResponse(transfer), {}
    for name in settings["units"]:
        with suppress(ValueError):  # a response with no peak still has its other values
            found[name] = right_values(step, name, settings["size"])
    return with_right_values(key, found, settings["units"])


def with_right_values(
    key: Key, found: Mapping[str, Sequence[float]], units: Mapping[str, str]
) -> Key:
    """The key in which any of these values is right. Zeros alone need no work, and give none."""
    texts = {n: [quantity_text(at, units[n]) for at in each] for n, each in found.items()}
    own = {n: each.text for n, each in members_of(key).items()} | {n: texts[n][0] for n in texts}
    is_zero = not any(map(any, found.values()))
    if not found or (is_zero and named_text(own) != key.text):
        raise ValueError("it gives no values")
    members = dict(key.details["members"])
    members |= {name: {**members[name], "also": texts[name][1:]} for name in texts}
    return replace(with_text(key, named_text(own)), details={**key.details, "members": members})


def for_own_model(key: Key, formula: Tree) -> Key:
    """The constants for which the student's transfer function gives the plot."""
    return _identified(key, formula, key.follows["settings"]["targets"])


def for_own_reading(key: Key, transfer: RationalFunction) -> Key:
    """The constants for which the true model is the transfer function that the student read."""
    settings = key.follows["settings"]
    formula = parse_expression(settings["transfer"], vocabulary_of((*settings["known"], "s"), ()))
    return _identified(key, formula, features_of(transfer, settings["features"]))


def _identified(key: Key, formula: Tree, targets: Any) -> Key:
    """settings: the `features` of the plot, and `routes`, each a choice of them that suffices.

    A wrong model may give other values by each route.
    """
    settings, found = key.follows["settings"], []
    known, units = settings["known"], settings["units"]

    def family(own: Mapping[str, float]) -> RationalFunction:
        return rational_of(formula, canonical_keys({**known, **own}))

    for route in settings["routes"]:
        features, wanted = ([each[n] for n in route] for each in (settings["features"], targets))
        with suppress(ValueError, ArithmeticError):
            found.append(fitted(family, {name: known[name] for name in units}, features, wanted))
    return with_right_values(key, {n: [at[n] for at in found] for n in units if found}, units)
