"""Says what a cause is, in words that hold for everyone who has it."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from dashpot.classroom.scoring.results import PartResult, StudentResult
from dashpot.record.store import StoredRun

PAPERS_READ = 8  # for one cause: enough to show which of its words differ between papers
# Causes that are the same in any problem. A student's message has their own numbers and names.
GENERAL = {
    "missing-unit": "The unit is missing.",
    "wrong-unit": "The number is right, but its unit is wrong.",
    "kind-of-unit": "The unit is of the wrong kind for what is asked.",
    "two-pi": "It is off by a factor of 2π, as when Hz and rad/s are confused.",
    "degrees-and-radians": "Degrees and radians are confused.",
    "power-of-ten": "It is off by a power of ten, as when a unit's prefix is missed.",
    "wrong-sign": "The size is right, but the sign is wrong.",
    "reciprocal": "It is the reciprocal of the right value.",
    "twice": "It is twice the right value.",
    "half": "It is half the right value.",
    "squared": "It is the square of what is asked for: the root has not been taken.",
    "numbers-for-symbols": "Numbers are given where symbols are asked for.",
    "symbols-for-numbers": "Symbols are given where numbers are asked for.",
    "formula-for-number": "A formula is given where its value is asked for.",
    "rounded-early": "An earlier result was rounded too far.",
    "dimensions": "The dimensions of the terms do not agree.",
    "transposed": "The matrix is transposed.",
    "not-solved": "The equations are not solved for what is asked.",
    "not-given": "Some of the values that are asked for are not given.",
    "missing-equation": "An equation is missing.",
}
_WITH_DETAIL = ("wrong-unit", "power-of-ten", "not-given")  # which changes nothing for a teacher
_SENTENCE_END = re.compile(r"(?<=[.?]) +")
_FOLLOWED = re.compile(r"This is graded against your own [^.]*\. ")
_NUMBER = re.compile(r"(?<![\w.^])(\d+(?:\.\d+)?(?:e[-+]?\d+)?)")


@dataclass(frozen=True)
class Instance:
    """One cause, in one part of one student's work."""

    student: StudentResult
    part: PartResult
    id: str  # "a or b" if either would give the answer
    lost: float


def general_kind(id: str) -> str:
    kind = id.partition(":")[0]
    return kind if kind in _WITH_DETAIL or id in GENERAL else ""


class CauseWords:
    def __init__(self, stored: StoredRun | None) -> None:
        self.stored = stored
        self.listed: dict[str, dict[tuple[str, str], str]] = {}  # by paper, then label and id

    def __call__(self, instances: Sequence[Instance]) -> str:
        id = instances[0].id
        if kind := general_kind(id):
            return GENERAL[kind]
        on_papers = {each.student.paper: each for each in instances}
        says = [self._given(each) for each in islice(on_papers.values(), PAPERS_READ)]
        says = list(filter(None, says)) or list(filter(None, map(_told, instances)))
        name, _, subjects = id.replace("-", " ").partition(":")
        return in_common(says) if says else f"{name.capitalize()}: {subjects}".strip(": ") + "."

    def _given(self, instance: Instance) -> str:
        """By the rubric, or by the paper's list of typical mistakes."""
        part, paper = instance.part, instance.student.paper
        if item := next((each for each in part.items if each.id == instance.id), None):
            return item.cause
        if self.stored and paper not in self.listed:
            self.listed[paper] = {
                (label, mistake.id): mistake.say
                for label, issued in self.stored.paper(paper).parts.items()
                for mistake in reversed(issued.key.mistakes)
            }
        listed = self.listed.get(paper, {})
        says = [listed.get((part.label, id), "") for id in instance.id.split(" or ")]
        if not all(says):
            return ""
        return "Any one of these gives the same answer. " * bool(says[1:]) + " Or: ".join(says)


def _told(instance: Instance) -> str:
    """What the student's message says of this cause. Empty if that cannot be picked out."""
    part = instance.part
    ids, message = part.mistake.split(" and "), _FOLLOWED.sub("", part.message)
    if ids == [instance.id]:
        return message
    sentences = _SENTENCE_END.split(message)
    if instance.id in ids and len(sentences) == len(ids):
        return sentences[ids.index(instance.id)]
    return sentences[-1] if ids[-1] == instance.id and ":" in instance.id else ""


def in_common(says: Sequence[str]) -> str:
    """The sentences that all share; or else the usual wording, less the numbers that differ."""
    split = [_SENTENCE_END.split(say) for say in says]
    shared = [each for each in split[0] if all(each in other for other in split)]
    if split[0][0] in shared:  # the first names the cause, and the others only add to it
        return " ".join(shared)
    pieces = [_NUMBER.split(say) for say in says]
    [(usual, _)] = Counter(tuple(each[::2]) for each in pieces).most_common(1)
    alike = [each for each in pieces if tuple(each[::2]) == usual]
    if not alike[1:]:
        return _NUMBER.sub("…", "".join(alike[0]))
    return "".join(same[0] if len(set(same)) == 1 else "…" for same in zip(*alike, strict=True))
