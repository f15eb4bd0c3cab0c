"""Whether a part's follow-through works: from the true earlier answers, it must give the key."""

from dashpot.grader.follow_through.input_output import cross_multiplied
from dashpot.grader.follow_through.joined import without_forces
from dashpot.grader.follow_through.rules import (
    NO_ANSWER,
    derived_key,
    derived_members,
    further_rules,
    true_model,
)
from dashpot.grader.follow_through.steps import worked
from dashpot.grader.judge import judge
from dashpot.grader.key import Key, named_text, per_key
from dashpot.grader.kinds.table import has_members
from dashpot.grader.kinds.values import members_of
from dashpot.notation.source import UnreadableError

_NOTHING_TO_TRY = (
    "model",
    "unchecked",
    "inverted",
    "poles",
    "identified",
    "phasor",
    "series",
    "case",
)
_LONGEST_SHOWN = 120  # characters


def untrusted_reason(key: Key) -> str:
    """Why the part cannot be graded against earlier answers. Empty if it can, or never is."""
    used = (each for each in (key, *further_rules(key)) if each.follows.get("sources"))
    return next(filter(None, map(fault_of_rule, used)), "")


@per_key()
def fault_of_rule(key: Key) -> str:
    """The same for the key's first rule alone."""
    try:
        text = _true_answer(key)
    except (*NO_ANSWER, UnreadableError):
        return "its answer cannot be worked out from the right answers to the earlier parts"
    if not text or judge(text, key).status == "correct":
        return ""
    shown = text[:_LONGEST_SHOWN] + "..." * (len(text) > _LONGEST_SHOWN)
    return f"the right answers to the earlier parts lead to {shown}, which is not its key"


def _true_answer(key: Key) -> str:
    """Empty for a rule that takes over the student's own model, and so works nothing out."""
    rule = key.follows
    match rule["rule"]:
        case name if name in _NOTHING_TO_TRY:
            return ""
        case "compared":
            return "" if key.text in (rule["equal"], rule["less"]) else rule["equal"]
        case "driven":
            return str(rule["formula"])
        case "eliminated":
            return without_forces(key, "", {})
        case "tangent" | "point" | "analysed" | "transformed":
            if not (derived := derived_key(key, true_model(key).equations)):
                raise ArithmeticError
            return derived.text
        case "cross-multiplied":
            return cross_multiplied(key)
        case "formula" | "root":
            return _among_others(worked(key, {}), key)
    if not (members := derived_members(key, true_model(key).equations)):
        raise ArithmeticError
    return _among_others(members, key) if "output" in rule else named_text(members)


def _among_others(texts: dict[str, str], key: Key) -> str:
    """The key's text, for a rule that gives only some of its values."""
    others = members_of(key) if has_members(key) else {}
    return named_text({name: each.text for name, each in others.items()} | texts)
