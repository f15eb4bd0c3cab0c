"""The answers about a loop that follow from the student's own plant or closed loop."""

from collections.abc import Mapping
from typing import Any

from dashpot.dynamics.numeric.feedback import Feedback
from dashpot.dynamics.numeric.rational import RationalFunction
from dashpot.grader.follow_through.analyses.rational import rational_of
from dashpot.notation.names import canonical_keys, vocabulary_of
from dashpot.notation.reading import parse_expression


def loop_around(
    plant: RationalFunction, loop: Mapping[str, Any], gains: Mapping[str, float] | None = None
) -> Feedback:
    """The loop that a key stores, around this plant. `gains` add to its values or replace them."""
    values = {**loop["values"], **(gains or {})}
    vocabulary = vocabulary_of((*values, "s"), ())
    blocks = (parse_expression(loop[name], vocabulary) for name in ("controller", "sensor"))
    return Feedback(plant, *(rational_of(each, canonical_keys(values)) for each in blocks))
