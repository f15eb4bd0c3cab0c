"""Grade a wrong answer again, against the student's own earlier ones."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from dashpot.grader.algebra.budget import OverBudgetError
from dashpot.grader.diagnosis.causes import with_general_cause
from dashpot.grader.diagnosis.forms import assess_against
from dashpot.grader.follow_through.analyses.sines import keys_for_own_phasor, keys_for_own_series
from dashpot.grader.follow_through.input_output import cross_multiplied_keys
from dashpot.grader.follow_through.joined import compared_keys, eliminated_keys
from dashpot.grader.follow_through.own_keys import Earlier, OwnKey, UncheckedError, sources_of
from dashpot.grader.follow_through.own_model import keys_about_own_point, rederived_keys
from dashpot.grader.follow_through.own_numbers import keys_for_own_poles, keys_for_own_values
from dashpot.grader.follow_through.repeats import followed
from dashpot.grader.follow_through.rules import NO_ANSWER, further_rules
from dashpot.grader.follow_through.steps import require_same_case, reworked_keys, solved_keys
from dashpot.grader.follow_through.transforms import inverted_keys
from dashpot.grader.follow_through.trust import fault_of_rule
from dashpot.grader.graded_part import GradedPart
from dashpot.grader.key import Key

# These rules also go on from answers that are right, as they were rounded.
_FROM_ROUNDED = ("phasor", "formula", "inverted", "poles", "identified")


def follow_through(
    part: GradedPart, answer: str, earlier: Earlier, values: Mapping[str, float], any_answer: bool
) -> tuple[list[GradedPart], bool]:
    """The gradings against earlier answers, and whether one that was due could not be made."""
    found: list[tuple[OwnKey, GradedPart]] = []
    untried = False
    for key in (part.key, *further_rules(part.key)):
        sources = sources_of(key, earlier)
        is_due = any(source.is_wrong for source in sources)
        rule = key.follows.get("rule")
        # A series is followed within its own part.
        if not (is_due or (sources and rule in _FROM_ROUNDED) or rule == "series"):
            continue
        if rule == "unchecked":
            untried |= _is_unlisted(sources, part.key)
            continue
        if fault_of_rule(key):
            untried |= is_due
            continue
        # A formula may lose its symbols by a slip, though no number was put in.
        is_exact = rule in ("formula", "root") and not any(each.fault for each in sources)
        try:
            for own in _own_keys(key, part, earlier, any_answer):
                other = _against(own.key, own.key if is_exact else part.key, answer, values)
                untried |= bool(other and other.verdict.status == "review" and own.is_mistaken)
                if other and other.verdict.status == "correct" and not other.fault:
                    return [replace(other, verdict=followed(other.verdict, own.source))], False
                if other and other.verdict.status in ("correct", "incorrect"):
                    found.append((own, other))
        except (OverBudgetError, UncheckedError):
            untried = True
        except NO_ANSWER:  # the student's own model may have no answer
            continue
    gradings = []
    for own, other in found:
        graded = with_general_cause(other) if own.is_mistaken else other
        # A doubtful answer stays doubtful, unless the student's own model gives it more.
        gains = (graded.verdict.credit or 0) > (part.verdict.credit or 0)
        if gains or (graded.verdict.mistake and part.verdict.status == "incorrect"):
            gradings.append(replace(graded, verdict=followed(graded.verdict, own.source)))
    return gradings, untried


def _is_unlisted(sources: list[GradedPart], key: Key) -> bool:
    """Whether the nearest answer is wrong in a way that none of the key's mistakes foresees."""
    nearest = next(each for each in sources if each.is_true or each.is_wrong)
    return nearest.is_wrong and nearest.mistakes.isdisjoint(each.id for each in key.mistakes)


def _against(own: Key, key: Key, answer: str, values: Mapping[str, float]) -> GradedPart | None:
    try:
        return assess_against(own, key, answer, values)
    except NO_ANSWER:  # the student's own model may give no key
        return None


def _own_keys(key: Key, part: GradedPart, earlier: Earlier, any_answer: bool) -> Iterator[OwnKey]:
    match key.follows["rule"]:
        case "formula":
            return reworked_keys(key, earlier, any_answer)
        case "case":
            return require_same_case(key, earlier)
        case "root":
            return solved_keys(key, part, earlier)
        case "inverted":
            return inverted_keys(key, earlier)
        case "compared":
            return compared_keys(key, earlier)
        case "eliminated":
            return eliminated_keys(key, earlier)
        case "cross-multiplied":
            return cross_multiplied_keys(key, earlier)
        case "identified":
            return keys_for_own_values(key, earlier)
        case "poles":
            return keys_for_own_poles(key, earlier)
        case "phasor":
            return keys_for_own_phasor(key, earlier)
        case "series":
            return keys_for_own_series(key, part)
        case "point":
            return keys_about_own_point(key, earlier)
    return rederived_keys(key, earlier)
