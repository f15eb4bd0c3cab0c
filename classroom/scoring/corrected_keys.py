"""A key with a corrected answer: its model, its mistakes and its follow-through are made to fit."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace

from dashpot.classroom.scoring.followed_keys import Sources, followed_verdict, source_equations
from dashpot.grader.details import ModelDetails
from dashpot.grader.follow_through.models import equations_of
from dashpot.grader.follow_through.rules import NO_ANSWER
from dashpot.grader.judge import judge
from dashpot.grader.key import Key, Mistake, per_key
from dashpot.grader.kinds.choice import lettered
from dashpot.grader.kinds.forces.corrected import with_typed_arrows
from dashpot.grader.kinds.table import has_members, kind_of
from dashpot.grader.kinds.values import members_of
from dashpot.grader.numbered import posed_in_numbers
from dashpot.notation.names import Vocabulary
from dashpot.notation.printers.printing import equation_text, to_text
from dashpot.notation.reading import parse_equations, parse_expression
from dashpot.notation.source import UnreadableError
from dashpot.notation.values.folding import folded
from dashpot.notation.values.placeholders import PLACEHOLDER, with_values


def corrected_key(key: Key, written: str, values: Mapping[str, float], sources: Sources) -> Key:
    """`sources` are the problem's earlier parts. Raises ValueError for text that is no key."""
    text = filled(written, key, values)
    numbered = posed_in_numbers(key, _in_exact_case(written, values), values)
    return _corrected(numbered, text, sources)


def filled(written: str, key: Key, values: Mapping[str, float]) -> str:
    """An answer with this paper's values put in, and tidied if it is a formula or equations."""
    if not PLACEHOLDER.search(written):
        return lettered(written, key)
    kind, vocabulary = kind_of(key), key.names.vocabulary
    members = members_of(key).values() if has_members(key) else [key]
    is_measured = any(each.kind == "quantity" or "unit" in each.details for each in members)
    text = with_values(_in_exact_case(written, values), values, "", exact=not is_measured)
    with suppress(UnreadableError):
        if kind.is_one_formula:
            return to_text(folded(parse_expression(text, vocabulary)))
        if kind.is_equations:
            equations = parse_equations(text, vocabulary)
            return "; ".join(equation_text((folded(x), folded(y))) for x, y in equations)
    return text


def _in_exact_case(written: str, values: Mapping[str, float]) -> str:
    """An amendment of format 1 may have a value's name in the wrong case."""

    def respelt(found: re.Match[str]) -> str:
        with suppress(UnreadableError):
            return f"{{{{{to_text(parse_expression(found[1], Vocabulary(values), exact=False))}}}}}"
        return found[0]

    return written if "\\" in written else PLACEHOLDER.sub(respelt, written)


def is_right(answer: str, key: Key) -> bool:
    try:
        return judge(answer, key).status == "correct"
    except ValueError:
        return False


@per_key(16)
def _corrected(key: Key, text: str, sources: Sources) -> Key:
    details = {name: value for name, value in key.details.items() if name != "leaders"}
    if key.is_put_in_numbers:
        details["symbolic"] = text
    new = replace(key, text=text, details=details, mistakes=(), follows={})
    if kind_of(key).is_manual:
        return new
    if key.kind == "forces":
        new = with_typed_arrows(new)
    elif kind_of(key).is_realization and ModelDetails.of(key).model:
        new = _with_model_of_text(new, key, sources)
    elif kind_of(key).is_open and not is_right(text, new):  # the specification is overruled
        new = replace(new, details={})
    elif has_members(key) == has_members(new):
        new = _without_other_crests(new, key)
    return replace(new, mistakes=tuple(_mistakes(key, new)), follows=_follows(key, new, sources))


def _with_model_of_text(new: Key, old: Key, sources: Sources) -> Key:
    """A realization is judged by its stored model, so that must be one that the text realizes."""
    model = old.details["model"]

    def candidates() -> Iterator[str | None]:
        yield model["equations"]
        yield source_equations(old, sources)
        with suppress(*NO_ANSWER):
            yield equations_of(old, new.text, model["equations"])

    for equations in filter(None, candidates()):
        trial = replace(new, details={**new.details, "model": {**model, "equations": equations}})
        if is_right(new.text, trial):
            return trial
    return replace(new, details={name: x for name, x in new.details.items() if name != "model"})


def _without_other_crests(new: Key, old: Key) -> Key:
    """What was also right beside a value is no longer so, once that value is corrected."""
    if not has_members(old):
        return replace(new, details={name: x for name, x in new.details.items() if name != "also"})
    before, after = members_of(old), members_of(new)
    members = {}
    for name, rules in old.details.get("members", {}).items():
        stays = name in after and after[name].text == before[name].text
        members[name] = {rule: value for rule, value in rules.items() if stays or rule != "also"}
    return replace(new, details={**new.details, "members": members}) if members else new


def _mistakes(old: Key, new: Key) -> Iterator[Mistake]:
    """Those that are still wrong. In the lines that one leaves right, it takes the correction."""
    if kind_of(old).is_realization:  # its mistakes are slips in the model
        yield from old.mistakes if old.details.get("model") == new.details.get("model") else ()
        return
    corrections = _corrections(old, new)
    for mistake in old.mistakes:
        lines = [corrections.get(line, line) for line in mistake.answer.split("; ")]
        answer = "; ".join(lines)
        with suppress(ValueError):
            if judge(answer, new).status == "incorrect":
                yield replace(mistake, answer=answer)


def _corrections(old: Key, new: Key) -> dict[str, str]:
    """The line of the new key that stands for each of the old one: by its name, or its place."""
    if has_members(old) and has_members(new):
        before, after = members_of(old), members_of(new)
        shared = before.keys() & after.keys()
        return {f"{name} = {before[name].text}": f"{name} = {after[name].text}" for name in shared}
    if not kind_of(old).is_equations:
        return {}
    lines = old.text.split("; ")
    corrected = [each.strip() for each in new.text.replace("\n", ";").split(";") if each.strip()]
    return dict(zip(lines, corrected, strict=True)) if len(lines) == len(corrected) else {}


def _follows(old: Key, new: Key, sources: Sources) -> Mapping[str, object]:
    """The part's rule, if on the true earlier answers it gives the corrected key."""
    if not old.follows or bool(old.details.get("model")) != bool(new.details.get("model")):
        return {}
    if is_right(new.text, old):
        return old.follows
    if not followed_verdict(new.text, old, sources):
        return {}
    follows = dict(old.follows)
    if "model" in follows and (equations := source_equations(old, sources)):
        follows["model"] = {**follows["model"], "equations": equations}
    return follows
