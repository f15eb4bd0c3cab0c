"""What a later part's answer would be, had it been derived from a corrected key."""

from typing import NamedTuple

from dashpot.grader.follow_through.models import equations_of
from dashpot.grader.follow_through.rules import NO_ANSWER, derived_key, is_trusted, true_model
from dashpot.grader.follow_through.steps import reworked_keys
from dashpot.grader.graded_part import GradedPart
from dashpot.grader.key import Key, per_key
from dashpot.grader.verdict import Verdict

_RIGHT = Verdict("correct", 1.0)


class Source(NamedTuple):
    """An earlier part whose key was corrected to another answer."""

    name: str
    label: str
    key: Key


Sources = tuple[Source, ...]


def used_sources(key: Key, sources: Sources) -> list[Source]:
    """Those from which the key follows, nearest first."""
    return [
        each for name in key.follows.get("sources", ()) for each in sources if each.name == name
    ]


def source_equations(key: Key, sources: Sources) -> str | None:
    """The equations of motion that the nearest corrected source amounts to."""
    if key.follows.get("rule") == "formula":
        return None
    for source in used_sources(key, sources):
        try:
            if equations := equations_of(source.key, source.key.text, true_model(key).equations):
                return equations
        except NO_ANSWER:
            continue
    return None


@per_key(16)
def followed_key(key: Key, sources: Sources) -> Key | None:
    """The key derived again from the corrected sources, if it has any and its rule can do that."""
    used = used_sources(key, sources)
    if not used or not is_trusted(key):
        return None
    if key.follows["rule"] == "formula":
        earlier = {each.name: GradedPart(each.key.text, each.key, _RIGHT) for each in used}
        return next(reworked_keys(key, earlier), None)
    equations = source_equations(key, sources)
    return derived_key(key, equations) if equations else None
