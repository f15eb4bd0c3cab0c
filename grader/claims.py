"""What an answer claims: its strict reading if that is plain, or else what a search finds."""

import re
from dataclasses import replace

from dashpot.grader.details import FormulaDetails, ModelDetails
from dashpot.grader.dimensions import dimension_of
from dashpot.grader.key import Key, per_key
from dashpot.grader.kinds.kind import form_of, key_reading
from dashpot.grader.kinds.table import has_members, kind_of
from dashpot.grader.kinds.values import members_of
from dashpot.notation.answers import Reading, rephrased
from dashpot.notation.finding.claim import Asked
from dashpot.notation.finding.search import Found, search
from dashpot.notation.finding.text.units import with_marking_read
from dashpot.notation.names import canonical_symbol
from dashpot.notation.quantities import Quantity
from dashpot.notation.source import Passage, UnreadableError
from dashpot.notation.special.spare import spare_uses
from dashpot.notation.spelling import passage_of
from dashpot.notation.tree import is_complex

LONGEST_SEARCHED = 6_000  # characters


@per_key()
def asked_by(key: Key) -> Asked | None:
    """All that the search may know of a key: its shape, and none of its values."""
    kind = kind_of(key)
    if kind.finder is None:
        return None
    asked = Asked(kind.finder, kind.read, form_of(key, kind))
    if has_members(key):
        members = {name: asked_by(each) for name, each in members_of(key).items()}
        return replace(asked, members={name: each for name, each in members.items() if each})
    reading = key_reading(key, kind)
    words = set(re.findall(r"[A-Za-z]\w*", reading.text))
    return replace(
        asked,
        count=len(reading.value) if isinstance(reading.value, list | tuple) else 1,
        unit=reading.value.unit if isinstance(reading.value, Quantity) else None,
        dimension=dimension_of(key) if kind.is_one_formula else None,
        positive=key.details.get("positive", ""),
        is_complex=isinstance(reading.value, Quantity) and is_complex(reading.value.number),
        in_numbers=key.is_put_in_numbers
        or (words - {"s"}).isdisjoint(asked.form.vocabulary.symbols),
        names=tuple(re.findall(r"(?:^|; )([^;:=]+?)(?::| =)", reading.text)),
        unknowns=_unknowns(key),
        eliminated=_eliminated(key) if kind.is_equations else (),
    )


def _unknowns(key: Key) -> tuple[str, ...]:
    model = ModelDetails.of(key).model
    text = model.equations if model else key.text * kind_of(key).is_equations
    return tuple(dict.fromkeys(re.findall(r"([A-Za-z]\w*)'", text)))


def _eliminated(key: Key) -> tuple[str, ...]:
    allowed = {str(canonical_symbol(name)) for name in FormulaDetails.of(key).in_terms_of}
    return tuple(name for name in key.names.vocabulary.varying if allowed and name not in allowed)


def _is_plain(passage: Passage, strict: Reading, asked: Asked) -> bool:
    may_be_a_current = spare_uses(passage.source) and any(x[0] == "i" for x in asked.unknowns)
    return not (strict.faults or may_be_a_current) and asked.finder.is_plain(passage, strict, asked)


def claim_in(answer: str, key: Key) -> tuple[Found, Reading]:
    """The claim and its reading, with each doubtful form read the usual way."""
    kind = kind_of(key)
    form, asked = form_of(key, kind), asked_by(key) if len(answer) <= LONGEST_SEARCHED else None
    answer = rephrased(answer, form)
    answer = with_marking_read(answer, asked.unit) if asked and asked.unit else answer
    passage = passage_of(answer)
    if not passage.text and not kind.is_manual:
        raise passage.refusal("empty")
    whole = Found(passage, kind.read)
    strict: Reading | UnreadableError
    try:
        strict = kind.read(passage, form)
        if not asked or _is_plain(passage, strict, asked):
            return whole, strict
    except UnreadableError as error:
        if not asked:
            raise
        strict = error
    working, found = search(answer, asked)
    if found:
        try:
            reading = found.read(found.passage, form)
            if isinstance(strict, UnreadableError) or strict.faults:
                return found, reading
            if not reading.faults:
                return replace(
                    found, whole=whole if asked.finder.may_stand_whole else None
                ), reading
        except UnreadableError:
            if isinstance(strict, UnreadableError):
                raise
    if isinstance(strict, Reading):
        return whole, strict
    has_words = any(re.search("[A-Za-z]{2}", each.lead + each.tail) for each in working.statements)
    if (
        not found
        and (has_words or not working.statements)
        and re.search("[a-z] [a-z]", passage.text)
    ):
        raise passage.refusal("only words")
    raise strict
