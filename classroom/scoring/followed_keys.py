"""What follows, in a later part, from the corrected keys of earlier ones."""

from dataclasses import replace
from typing import NamedTuple

from dashpot.grader.credit import Policy
from dashpot.grader.follow_through.models import equations_of
from dashpot.grader.follow_through.rules import NO_ANSWER, true_model
from dashpot.grader.key import Key, Mistake, per_key
from dashpot.grader.problem import grade_problem
from dashpot.grader.verdict import Verdict


class Source(NamedTuple):
    """An earlier part whose key was corrected to another answer."""

    name: str
    label: str
    issued: Key
    corrected: Key


Sources = tuple[Source, ...]


def source_names(key: Key) -> list[str]:
    """The earlier parts from which the key follows, nearest first."""
    rules = (key.follows, *key.follows.get("also", ()))
    return list(dict.fromkeys(name for rule in rules for name in rule.get("sources", ())))


def used_sources(key: Key, sources: Sources) -> list[Source]:
    return [each for name in source_names(key) for each in sources if each.name == name]


def source_equations(key: Key, sources: Sources) -> str | None:
    """The equations of motion that the nearest corrected source amounts to."""
    if key.follows.get("rule") == "formula":
        return None
    for _, _, _, source in used_sources(key, sources):
        try:
            if equations := equations_of(source, source.text, true_model(key).equations):
                return equations
        except NO_ANSWER:
            continue
    return None


def followed_verdict(answer: str, key: Key, sources: Sources) -> Verdict | None:
    """The verdict on an answer that is right by the corrected sources, and not by the issued key.

    That is ordinary follow-through, on the issued paper, from the corrected keys as answers.
    """
    used = used_sources(key, sources)
    if not used:
        return None
    keys = {each.name: _explaining(each.issued, each.corrected.text) for each in used}
    answers = {each.name: each.corrected.text for each in used}
    verdict = grade_problem({**keys, "": key}, {**answers, "": answer}, Policy())[""]
    return verdict if verdict.status == "correct" and verdict.follow_through else None


@per_key()
def _explaining(issued: Key, corrected: str) -> Key:
    """The issued key with the correction as a known answer, which is followed however far off."""
    return replace(issued, mistakes=(Mistake("corrected key", corrected, ""),), follows={})
