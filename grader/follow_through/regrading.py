"""Grade a wrong answer again, against the student's own earlier ones."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from dashpot.grader.algebra.budget import OverBudgetError
from dashpot.grader.diagnosis.causes import with_general_cause
from dashpot.grader.diagnosis.forms import assess_against
from dashpot.grader.follow_through.analyses import sines
from dashpot.grader.follow_through.input_output import cross_multiplied_keys, one_equation
from dashpot.grader.follow_through.invented import is_invented
from dashpot.grader.follow_through.joined import compared_keys, eliminated_keys
from dashpot.grader.follow_through.models import equations_of, keeps_structure
from dashpot.grader.follow_through.own_numbers import (
    in_own_values,
    inexact_numbers,
    keys_for_own_poles,
    with_own_values,
)
from dashpot.grader.follow_through.repeats import followed, noun_of
from dashpot.grader.follow_through.rules import (
    NO_ANSWER,
    derived_key,
    further_rules,
    linearised_key,
    true_model,
)
from dashpot.grader.follow_through.steady import OwnPoint
from dashpot.grader.follow_through.steps import reworked_keys
from dashpot.grader.follow_through.transforms import inverted_keys
from dashpot.grader.follow_through.trust import fault_of_rule
from dashpot.grader.graded_part import GradedPart, reading_of
from dashpot.grader.key import Key
from dashpot.notation.evaluation import evaluate
from dashpot.notation.quantities import Quantity

Earlier = Mapping[str, GradedPart]
# These rules also go on from answers that are right, as they were rounded.
_FROM_ROUNDED = ("phasor", "formula", "inverted", "poles", "identified")


class UncheckedError(Exception):
    """The answer may follow from an earlier one, but no rule can tell."""


class OwnKey(NamedTuple):
    """A key that is derived from a student's earlier answers."""

    key: Key
    source: str = "earlier results"
    is_mistaken: bool = True  # if not, it differs from the true key only by the student's rounding


def follow_through(
    part: GradedPart, answer: str, earlier: Earlier, values: Mapping[str, float], any_answer: bool
) -> tuple[list[GradedPart], bool]:
    """The gradings against earlier answers, and whether one that was due could not be made."""
    found: list[tuple[OwnKey, GradedPart]] = []
    untried = False
    for key in (part.key, *further_rules(part.key)):
        sources = [earlier[name] for name in key.follows.get("sources", ()) if name in earlier]
        is_due = any(source.is_wrong for source in sources)
        rule = key.follows.get("rule")
        # A series is followed within its own part.
        if not (is_due or (sources and rule in _FROM_ROUNDED) or rule == "series"):
            continue
        if key.follows["rule"] == "unchecked":
            untried |= _is_unlisted(sources, part.key)
            continue
        if fault_of_rule(key):
            untried |= is_due
            continue
        try:
            for own in _own_keys(key, part, earlier, any_answer):
                other = _against(own.key, part.key, answer, values)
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
            for other, is_mistaken in reworked_keys(key, earlier, any_answer):
                yield OwnKey(other, is_mistaken=is_mistaken)
        case "inverted":
            for other, is_mistaken in inverted_keys(key, earlier):
                yield OwnKey(other, "transform", is_mistaken)
        case "compared":
            yield from (OwnKey(other, "counts") for other in compared_keys(key, earlier))
        case "eliminated":
            source = "moment equations and joint forces"
            yield from (OwnKey(other, source) for other in eliminated_keys(key, earlier))
        case "cross-multiplied":
            source = "transfer function"
            yield from (OwnKey(other, source) for other in cross_multiplied_keys(key, earlier))
        case "identified":
            yield from _for_own_values(key, earlier)
        case "poles":
            yield from _for_own_poles(key, earlier)
        case "phasor":
            for each in (earlier[name] for name in key.follows["sources"] if name in earlier):
                if each.is_true or each.is_wrong:
                    own = sines.of_phasor(key, each)
                    yield OwnKey(own, "gain and phase", each.is_wrong)
        case "series":
            yield from (OwnKey(own, "coefficients") for own in sines.of_series(key, part))
        case "point":
            yield from _about_own_point(key, earlier)
        case _:
            yield from _rederived(key, earlier)


def _for_own_values(key: Key, earlier: Earlier) -> Iterator[OwnKey]:
    """The keys for the constants as the student read them, by the true model and by their own."""
    sources = [earlier[name] for name in key.follows["sources"] if name in earlier]
    own = {n: at for each in sources for n, at in inexact_numbers(each).items()}
    then, noun = key.follows["then"], "identified values"
    is_mistaken = any(each.is_wrong for each in sources)
    if not own:
        return
    if then.get("rule") == "numbers":
        yield OwnKey(in_own_values(key, own), noun, is_mistaken)
        return
    if not then or fault_of_rule(replace(key, follows=then)):
        raise UncheckedError
    keys = [replace(key, follows=with_own_values(at, own)) for at in (then, *then.get("also", ()))]
    if derived := derived_key(keys[0], true_model(keys[0]).equations):
        yield OwnKey(derived, noun, is_mistaken)
    for each in (each for each in keys if each.follows["rule"] == then["rule"]):
        yield from _rederived(each, earlier)


def _for_own_poles(key: Key, earlier: Earlier) -> Iterator[OwnKey]:
    for source in (earlier[name] for name in key.follows["sources"] if name in earlier):
        noun = "poles" if source.key.kind == "set" else "natural frequency and damping ratio"
        with suppress(*NO_ANSWER):
            for own in keys_for_own_poles(key, source) if source.is_wrong or source.is_true else ():
                yield OwnKey(own, noun, source.is_wrong)


def _about_own_point(key: Key, earlier: Earlier) -> Iterator[OwnKey]:
    """The key about the student's own operating point, unless that is zero and needs no work."""
    source = next((earlier[name] for name in key.follows["sources"] if name in earlier), None)
    if not source or not source.is_wrong:
        return
    data = key.follows["steady"]["values"]
    point = {
        name: value.si if isinstance(value, Quantity) else evaluate(value.last, data)
        for name, value in reading_of(source.answer, source.key).value
        if name
    }
    own = OwnPoint(key, true_model(key).equations, point)
    if any(point.values()) and (derived := linearised_key(key, own)):
        yield OwnKey(derived, "operating point")


def _rederived(key: Key, earlier: Earlier) -> Iterator[OwnKey]:
    true = true_model(key)
    for source in (earlier[name] for name in key.follows["sources"] if name in earlier):
        if source.is_true:
            return
        if not source.is_wrong:
            continue
        is_analysis = key.follows["rule"] in ("analysed", "transformed")
        if is_analysis and is_invented(source, key.follows["values"].values()):
            continue
        if "output" in key.follows:
            equations: str | None = one_equation(key, source)
        else:
            equations = equations_of(source.key, source.answer, true.equations)
        if not equations:
            continue
        try:
            fair = source.is_explained or keeps_structure(equations, true, key.names)
        except OverBudgetError:
            raise
        except NO_ANSWER:
            continue
        if fair and (derived := derived_key(key, equations)):
            yield OwnKey(derived, noun_of(source.key))
