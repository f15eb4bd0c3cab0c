"""A part's rubric: its typical mistakes, each with its cause, its credit and its answer."""

from collections.abc import Mapping
from dataclasses import dataclass

from dashpot.grader.credit import Policy
from dashpot.grader.key import Key


@dataclass(frozen=True)
class Item:
    id: str
    cause: str  # may give the key away; what stands between backticks is code
    credit: float  # of an answer that has this fault alone
    answer: str = ""  # what it leads to, in this paper's numbers
    hint: str = ""  # gives nothing away
    is_model: bool = False  # `answer` is the wrong model's equations, which an answer restates


def rubric(key: Key, policy: Policy, values: Mapping[str, float]) -> tuple[Item, ...]:
    return tuple(
        Item(x.id, x.say, policy.recognised_mistake, x.answer, x.hint) for x in key.mistakes
    )
