"""Letters that mean something if the problem has not declared them: e, i, j, u(t) and delta(t).

Such a letter may as well be a slip, or a symbol of the student's own. Each use is therefore noted
on the source, and the grader refuses a wrong answer in which the key gives no reason for it.
"""

import re
from collections.abc import Collection

from dashpot.notation.source import Source
from dashpot.notation.tables.spellings import GREEK, IMAGINARY, NOT_COMPLEX, SPARE_FUNCTIONS

_SPARE = "spare "
_LATIN = re.compile("[A-Za-z']+")


def imaginary_letter(names: Collection[str]) -> str:
    """The letter in which to print the imaginary unit, so that it cannot be read as a name."""
    return next(each for each in IMAGINARY if each not in names and each.upper() not in names)


def spare_meaning(word: str, start: int, timed: bool, inner: bool) -> str:
    """What the word has at this place: e, i, a key of SPARE_FUNCTIONS, or nothing.

    `timed` says that a bracket with t in it follows, and `inner` that the word is glued to a
    number or a sign before it, as in e^(it).
    """
    if timed and word[start:] in SPARE_FUNCTIONS:
        return word[start:]
    if word == "e":
        return "e"
    if word[start] not in "ij" or word in GREEK or re.fullmatch("i[0-9]", word):
        return ""
    if word in NOT_COMPLEX and not (inner and word == "it"):
        return ""
    inside = word[start] == "i" and 0 < start < len(word) - 1
    return "" if inside and _LATIN.fullmatch(word) else "i"


def note_spare(source: Source, index: int, spelling: str) -> None:
    source.doubts[index, _SPARE + spelling] = None


def spare_uses(source: Source) -> list[tuple[int, str]]:
    """Where each spare letter was read in the source so far, and how it was spelt."""
    return [(at, form.removeprefix(_SPARE)) for at, form in source.doubts if _SPARE in form]
