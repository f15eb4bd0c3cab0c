"""What a key says about letters: their case, and whether an undeclared e, i or u(t) has a use."""

import re
from contextlib import suppress
from dataclasses import replace

from dashpot.grader.details import WrittenForm
from dashpot.grader.key import Key, per_key
from dashpot.grader.kinds.verdicts import invalid
from dashpot.grader.verdict import Verdict
from dashpot.notation.grammar import TRANSFORM
from dashpot.notation.names import Vocabulary
from dashpot.notation.reading import authors_passage
from dashpot.notation.source import Source, UnreadableError
from dashpot.notation.special.spare import spare_uses
from dashpot.notation.tables.spellings import SPARE_FUNCTIONS
from dashpot.notation.tokens import tokens_of, unknown_name

# How each spare letter shows in the plain syntax of readings, and what in a key gives it a use.
# A step has a use in any one formula in t.
_SIGNS = {
    "e": (r"exp\(1\)", r"(?:exp|e ?\^) ?[({]?-?[0-9./]+(?![0-9./* A-Za-zΑ-ω])|\be\b(?! ?\^)"),
    "i": (r"\b[ij]\b|ⅈ", r"[ⅈ∠]|\b(?:angle|cis)\b|sqrt\(-1\)"),
    "heaviside": (r"heaviside\(", r"[Hh]eaviside|[Ss]tep\(|^(?!.*[='])(?=.*\bt\b)"),
    "dirac": (r"dirac\(", r"[Dd]irac"),
}
_RUN = re.compile(r"[^<>≤≥≠∈∪∞:%=;\n]+")  # of a key of any kind, that may be a formula


def answer_vocabulary(key: Key) -> Vocabulary:
    """The key's names. If it is complex, a student's j is not taken for a careless J."""
    names = key.names.vocabulary
    if key.details.get("raised_orders"):
        return Vocabulary(names.symbols, names.varying, raised_orders=True)
    if ("I" in names.names or "J" in names.names) and "i" in _spare_in_key(key):
        return Vocabulary(names.symbols, names.varying, imaginary=True)
    return names


def _meaning(spelling: str) -> str:
    return "i" if spelling == "j" else SPARE_FUNCTIONS.get(spelling, spelling)


@per_key()
def _spare_in_key(key: Key) -> frozenset[str]:
    passage = authors_passage(key.text)
    for run in _RUN.finditer(passage.text):
        with suppress(UnreadableError):  # a label, a unit or a direction
            tokens_of(passage.part(*run.span()), key.names.vocabulary, "+")
    used = {_meaning(spelling) for _, spelling in spare_uses(passage.source)}
    written = {name for name, (_, sign) in _SIGNS.items() if re.search(sign, passage.text)}
    # Any of the forms may be written with complex numbers.
    return frozenset(used | written | ({"i"} if WrittenForm.of(key).written_form else set()))


def refusal_of_spare(source: Source, read: str, key: Key, verdict: Verdict) -> Verdict | None:
    """For an answer that is not right: the refusal of a spare letter that the key has no use for.

    The letter is then more likely a slip, or the student's own name for something.
    """
    for index, spelling in spare_uses(source):
        meaning = _meaning(spelling)
        if re.search(_SIGNS[meaning][0], read) and meaning not in _spare_in_key(key):
            message = unknown_name(spelling, index, source, key.names.vocabulary).message
            return replace(invalid(message), credit=verdict.credit or 0.0)
    return None


def refusal_of_transform(source: Source, read: str, key: Key, verdict: Verdict) -> Verdict | None:
    """For an answer that is not right: the refusal of a V(s) that the key has no use for."""
    wanted = _names_in(key.text)
    for index, form in source.doubts:
        name = form.removeprefix(TRANSFORM)
        has_use = name in key.names.vocabulary.varying and {name, "s"} <= wanted
        if name != form and name in _names_in(read) and not has_use:
            message = source.refusal(index, "transform", name).message
            return replace(invalid(message), credit=verdict.credit or 0.0)
    return None


def twins_in(read: str, key: Key) -> dict[str, str]:
    """The key's v_C for a v_c, which is another variable of the problem, but not of the key."""
    typed, wanted = _names_in(read), _names_in(key.text)
    varying = key.names.vocabulary.varying
    lacking = {name.lower(): name for name in varying if name in wanted - typed}
    return {x: lacking[x.lower()] for x in varying if x in typed - wanted and x.lower() in lacking}


def _names_in(text: str) -> set[str]:
    return set(re.findall(r"[A-Za-z]\w*", text))
