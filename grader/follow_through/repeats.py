"""A recognised mistake that is made again in a later part is charged only once."""

from collections.abc import Mapping
from dataclasses import replace

from dashpot.grader.details import ModelDetails
from dashpot.grader.diagnosis.mistakes import share_of_zeros
from dashpot.grader.graded_part import GradedPart
from dashpot.grader.key import Key
from dashpot.grader.kinds.choice import KIND as CHOICE
from dashpot.grader.kinds.table import kind_of
from dashpot.grader.kinds.verdicts import NON_MINIMAL
from dashpot.grader.verdict import Verdict

_COUNTED_TOO_MANY = "every-position"  # the mistake in a count of states that leads to spare ones

_BY_RULE: dict[object, str] = {
    "transfer": "transfer function",
    "input-output": "input-output equation",
    "transformed": "transform",
    "linearised": "equations of small motion",
}


def asks_for_smallest(key: Key) -> bool:
    """Whether the question asks for a smallest set of states, as the derived `states` part does."""
    return key.kind == "states" and key.details.get("smallest", bool(ModelDetails.of(key).model))


def as_repeated(
    part: GradedPart, earlier: Mapping[str, GradedPart], any_answer: bool
) -> list[GradedPart]:
    """The part as follow-through, if an earlier part has been charged for its mistake."""
    mistakes = part.mistakes
    if any_answer and part.verdict.mistake == NON_MINIMAL and asks_for_smallest(part.key):
        mistakes = frozenset([_COUNTED_TOO_MANY])
    charged = [each for each in earlier.values() if each.mistakes & mistakes]
    # The id of a general cause has a colon if it names a term, a symbol or a unit.
    if any_answer and part.is_recognised and not mistakes and ":" in part.verdict.mistake:
        charged = [e for e in earlier.values() if e.verdict.mistake == part.verdict.mistake]
    if not charged or share_of_zeros(part.key, mistakes):
        return []
    # A choice is easily hit by chance, so no other mistake may have had a say in it.
    if kind_of(part.key) is CHOICE and sum(e.is_wrong for e in earlier.values()) > len(charged):
        return []
    fault = part.fault if part.fault and part.fault.id not in mistakes else None
    read_as = (part.fault.typed if part.fault else part.verdict).read_as
    verdict = followed(Verdict("correct", 1.0, read_as), noun_of(charged[0].key))
    return [replace(part, verdict=verdict, fault=fault)]


def noun_of(key: Key) -> str:
    """What the feedback calls the answer to a part."""
    if "deviations" in key.details:
        return "linearised equations"
    if key.kind in ("system", "equation") and "''" not in key.exact_text:  # nothing accelerates
        return _BY_RULE.get(key.follows.get("rule"), "equations")
    return _BY_RULE.get(key.follows.get("rule"), kind_of(key).noun)


def followed(verdict: Verdict, source: str) -> Verdict:
    """A verdict against the student's own earlier answer, in words that say so."""
    if verdict.status == "correct":
        note = f"This follows correctly from your {source}. "
        note += "The mistake there costs points only once."
        return replace(verdict, message=note, hint=note, mistake="", follow_through=True)
    lead = f"This is graded against your own {source}."
    message, hint = f"{lead} {verdict.message}", f"{lead} {verdict.hint}"
    return replace(verdict, message=message, hint=hint, follow_through=True)
