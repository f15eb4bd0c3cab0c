"""What every rule starts from, and what it gives: earlier answers, and keys from them."""

from collections.abc import Mapping
from typing import NamedTuple

from dashpot.grader.graded_part import GradedPart
from dashpot.grader.key import Key

Earlier = Mapping[str, GradedPart]


class UncheckedError(Exception):
    """The answer may follow from an earlier one, but no rule can tell."""


class OwnKey(NamedTuple):
    """A key that is derived from a student's earlier answers."""

    key: Key
    source: str = "earlier results"
    is_mistaken: bool = True  # if not, it differs from the true key only by the student's rounding


def sources_of(key: Key, earlier: Earlier) -> list[GradedPart]:
    """The parts that the key's rule follows from, nearest first, if they were set."""
    return [earlier[name] for name in key.follows.get("sources", ()) if name in earlier]


def read_sources(key: Key, earlier: Earlier) -> list[GradedPart]:
    """Those of them whose answer was read, and is right or wrong."""
    return [each for each in sources_of(key, earlier) if each.is_true or each.is_wrong]
