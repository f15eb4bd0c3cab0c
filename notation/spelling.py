"""Reduce pasted Unicode, LaTeX, MATLAB and Python to one plain spelling."""

import re
import unicodedata
from collections.abc import Sequence

from dashpot.notation.commands import Faults, Letters, fill, without_latex
from dashpot.notation.source import Passage, Source
from dashpot.notation.tables import spellings
from dashpot.notation.tables.spellings import CHARACTERS, FAULT, LIMITS, SUBSCRIPTS, SUPERSCRIPTS

Rules = list[tuple[re.Pattern[str], str, str]]

_UNUSUAL = re.compile(r'[^\n -~]|["`]')
_USUAL = re.compile(r"[\n -~Α-ΡΣ-Ωα-ω]")
_UNCHANGED = frozenset(filter(_USUAL.match, map(chr, range(ord("ω") + 1)))) - set(CHARACTERS)
_BEFORE_LATEX = [(re.compile(old, re.ASCII), new, cue) for old, new, cue in spellings.BEFORE_LATEX]
_AFTER_LATEX = [(re.compile(old, re.ASCII), new, cue) for old, new, cue in spellings.AFTER_LATEX]


def passage_of(typed: str) -> Passage:
    """The whole of a typed text. A part that makes no sense is refused only when it is parsed."""
    limit = LIMITS["characters"]
    if len(typed) > limit:
        raise Source(typed, "", range(limit + 1), {}).refusal(limit, "long", limit)
    faults: Faults = {}
    text = typed
    positions: Sequence[int] = range(len(typed))
    if _UNUSUAL.search(text):
        text, positions = _unzip(_without_unicode(typed, faults))
    latex = "\\" in text or "$" in text
    if latex:
        text, positions = _rewrite(text, positions, _BEFORE_LATEX)
        text, positions = _unzip(without_latex(text, positions, faults))
    text, positions = _rewrite(text, positions, _AFTER_LATEX)
    return Passage(Source(typed, text, positions, faults, latex), 0, len(text)).part(0)


def _unzip(letters: Letters) -> tuple[str, list[int]]:
    return "".join([letter for letter, _ in letters]), [position for _, position in letters]


def _without_unicode(typed: str, faults: Faults) -> Letters:
    letters: Letters = []
    script = ""
    for position, character in enumerate(typed):
        if not script and character in _UNCHANGED:
            letters.append((character, position))
            continue
        now = "_" if character in SUBSCRIPTS else "^" if character in SUPERSCRIPTS else ""
        plain = "" if typed.startswith("\r\n", position) else _plain(character)
        if plain.startswith("⟦") and position and typed[position - 1] in "0123456789":
            plain, faults[position] = FAULT, ("mixed number", "")
        if FAULT in plain:
            plain = FAULT
        if now != script:
            plain = ("}" if script else "") + (now + "{" if now else "") + plain
            script = now
        for letter in plain:
            letters.append((letter, position))
    if script:
        letters.append(("}", len(typed) - 1))
    return letters


def _plain(character: str) -> str:
    if character in CHARACTERS:
        return CHARACTERS[character]
    if _USUAL.match(character):
        return character
    pieces = unicodedata.normalize("NFKD", character)
    # Only letters, digits, spaces and single signs are what they decompose to: ⅞ and ⑵ are not.
    if pieces == character or (len(pieces) > 1 and not pieces[0].isalpha()):
        return FAULT
    return "".join(map(_plain, pieces))


def _rewrite(text: str, positions: Sequence[int], rules: Rules) -> tuple[str, Sequence[int]]:
    for pattern, template, cue in rules:
        if cue not in text or not pattern.search(text):
            continue
        old = list(zip(text, positions, strict=True))
        new: Letters = []
        done = 0
        for match in pattern.finditer(text):
            start = positions[match.start()]
            groups = [[(letter, start) for letter in group] for group in match.groups("")]
            new += old[done : match.start()] + fill(template, groups, start)
            done = match.end()
        text, positions = _unzip(new + old[done:])
    return text, positions
