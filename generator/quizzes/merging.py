"""Makes two mistakes in one answer, where they touch different terms, arrows or entries."""

import re
from contextlib import suppress
from difflib import SequenceMatcher

from dashpot.grader.diagnosis.members import NO_VALUE
from dashpot.grader.key import Key
from dashpot.grader.kinds.table import kind_of
from dashpot.notation.printers.printing import to_text
from dashpot.notation.reading import parse_expression
from dashpot.notation.tree import negated

Edit = tuple[int, int, list[str]]  # the pieces from one place up to another, and what replaces them


def merged(true: str, one: str, other: str, key: Key) -> str:
    """The answer that has both mistakes. Empty if they overlap."""
    if kind_of(key).is_one_formula:
        return _with_wrong_sign(true, one, other, key)
    pieces, *mistaken = (_pieces(each, kind_of(key).is_equations) for each in (true, one, other))
    first, second = (_edits(pieces, each) for each in mistaken)
    for start, end, _ in first:
        if any(start == begin or (start < stop and begin < end) for begin, stop, _ in second):
            return ""
    for start, end, instead in sorted(first + second, reverse=True):
        pieces[start:end] = instead
    both = "".join(pieces).replace("= 0 + ", "= ").replace("= 0 - ", "= -")
    return "" if ": none, " in both else both


def _pieces(text: str, has_terms: bool) -> list[str]:
    """The text, cut before each separator that is outside round brackets."""
    pieces: list[str] = []
    for piece in re.split(r"(?=[;,:] | = | [-+] )" if has_terms else r"(?=[;,:] | = )", text):
        if pieces and pieces[-1].count("(") > pieces[-1].count(")"):
            pieces[-1] += piece
        else:
            pieces.append(piece)
    return pieces


def _edits(true: list[str], mistaken: list[str]) -> list[Edit]:
    if len(true) == len(mistaken):  # the zeros of a matrix would mislead the search below
        pairs = enumerate(zip(true, mistaken, strict=True))
        return [(place, place + 1, [new]) for place, (old, new) in pairs if old != new]
    changes = SequenceMatcher(None, true, mistaken, autojunk=False).get_opcodes()
    return [(a, b, mistaken[c:d]) for change, a, b, c, d in changes if change != "equal"]


def _with_wrong_sign(true: str, one: str, other: str, key: Key) -> str:
    """A single formula takes a second mistake only if that is the sign of the whole."""
    with suppress(*NO_VALUE):
        right, *wrong = (parse_expression(x, key.names.vocabulary) for x in (true, one, other))
        for sign, rest in (wrong, wrong[::-1]):
            if to_text(sign) == to_text(negated(right)):
                return to_text(negated(rest))
    return ""
