"""An answer that takes some of its lines from an earlier one: "y and A as in 2e"."""

import re
from collections.abc import Iterable

from dashpot.grader.graded_part import GradedPart
from dashpot.grader.key import Key
from dashpot.grader.kinds.table import kind_of
from dashpot.notation.finding.text.english import REFERS_BACK, says


def with_what_it_refers_to(answer: str, key: Key, earlier: Iterable[GradedPart]) -> str:
    """The answer, followed by the matrices that it says are those of the one earlier model."""
    if not kind_of(key).may_refer_back or not says(REFERS_BACK, answer):
        return answer
    models = [each for each in earlier if each.key.kind == key.kind and each.verdict.read_as]
    if len(models) != 1:
        return answer
    own = [line for line in answer.split("\n") if not says(REFERS_BACK, line) or "[" in line]
    given = re.findall(r"(\w)\W{0,9}= *(?:[(\[\\]|np\.)", "\n".join(own))
    given += ["x"] * bool({"y", "z"} & set(given)) + ["b", "B"] * bool({"b", "B"} & set(given))
    lines = models[0].verdict.read_as.split("; ")
    return "\n".join([*own, *(line for line in lines if line[0] not in given)]) if given else answer
