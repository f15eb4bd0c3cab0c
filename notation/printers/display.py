"""Print the text of a key, a reading or a mistake's answer as LaTeX."""

import re

from dashpot.notation.names import Vocabulary
from dashpot.notation.printers.latex import to_latex
from dashpot.notation.reading import authors_passage, parse_expression, parse_matrix
from dashpot.notation.source import UnreadableError
from dashpot.notation.special.inequalities import is_inequality, region_of
from dashpot.notation.tables.spellings import GREEK
from dashpot.notation.units import parse_unit

LONGEST_TYPESET = 1500  # characters
_BODY = re.compile(r"(\w[\w ]*): (.*)")
# A printed formula has spaces only beside its operators, so any other space ends it.
_END_OF_FORMULA = re.compile(r"(?<=[\w)\]']) (?=[\w%°])")
_DIRECTION = re.compile(r"(up|down|left|right|(counter)?clockwise|into|out|toward|away)\b[a-z ]*")
_NUMBERS = re.compile(r"(?:[-+*/^()\[\],.\d ]|(?<=\d)e|\b(?:[ij]|pi|inf|sqrt)\b)+")
_WORDS = re.compile(r"[A-Za-z]{3,}(?:[_ ][A-Za-z0-9]+)*")
_IS_MATHS = re.compile(r"[^A-Za-z,; -]|(?<!\w)-|^inf$")  # letters alone may name an option
_SIGNS = {r"\mathrm{int}": r"\int ", r"\mathrm{inf}": r"\infty "}


class _NotMaths(Exception):
    pass


def latex_lines(text: str) -> tuple[tuple[str, ...], ...]:
    """The LaTeX of each line, in pieces: one formula or value, or each of the forces on a body.

    Lines are separated by "; ". The result is empty if any of them is prose or code.
    """
    if len(text) > LONGEST_TYPESET or "\n" in text or not _IS_MATHS.search(text):
        return ()
    try:
        return tuple(map(_line, text.split("; ")))
    except (UnreadableError, _NotMaths):
        return ()


def changed_entries(text: str, key: str) -> str:
    """The text, with each matrix that differs little from the key's cut down to those entries."""
    right = dict(line.partition(" = ")[::2] for line in key.split("; "))

    def cut_down(line: str) -> str:
        name, _, matrix = line.partition(" = ")
        ours, theirs = _entries(matrix), _entries(right.get(name, ""))
        changed = [at for at in ours if ours[at] != theirs.get(at)]
        if ours.keys() != theirs.keys() or not 0 < len(changed) <= len(ours) / 2:
            return line
        return "; ".join(f"{name}_{row}_{column} = {ours[row, column]}" for row, column in changed)

    return "; ".join(map(cut_down, text.split("; ")))


def _entries(matrix: str) -> dict[tuple[int, int], str]:
    rows = _listed(matrix[1:-1]) if matrix.startswith("[[") else []
    return {
        (row, column): entry
        for row, entries in enumerate(rows, 1)
        for column, entry in enumerate(_listed(entries[1:-1]), 1)
    }


def _line(line: str) -> tuple[str, ...]:
    if found := _BODY.fullmatch(line):
        first, *others = map(_value, _listed(found[2]))
        return (rf"{_name(found[1])}\text{{: }} {first}", *others)
    if is_inequality(passage := authors_passage(line)) and not re.search(r" = |^\[.*\]$", line):
        return (_with_signs(region_of(passage, Vocabulary.found_in(line)).latex),)
    if " = " not in line:
        return tuple(map(_value, _listed(line)))
    first, *others = line.split(" = ")
    return (" = ".join((_name(first), *map(_value, others))),)


def _listed(text: str) -> list[str]:
    """The text, cut at the commas that are outside brackets."""
    pieces: list[str] = []
    for piece in text.split(", "):
        if pieces and sum(map(pieces[-1].count, "([")) > sum(map(pieces[-1].count, ")]")):
            pieces[-1] += f", {piece}"
        else:
            pieces.append(piece)
    return pieces


def _name(name: str) -> str:
    if _WORDS.fullmatch(name) and not name.startswith(tuple(GREEK)):
        return rf"\text{{{name.replace('_', ' ')}}}"
    return _value(name)


def _value(text: str) -> str:
    """A formula, with its unit or its direction if it has one."""
    formula, *rest = _END_OF_FORMULA.split(text, maxsplit=1)
    if not rest:
        return _formula(formula)
    if _DIRECTION.fullmatch(rest[0]):
        return rf"{_formula(formula)}\ \text{{{rest[0]}}}"
    if along := re.fullmatch(r"along ([-+])(\w*)", rest[0]):
        axis = _formula(along[2]) if along[2] else ""
        return rf"{_formula(formula)}\ \text{{along }} {{{along[1]}}}{axis}"
    if not _NUMBERS.fullmatch(formula):
        raise _NotMaths
    unit = r"\mathrm{dB/decade}" if rest[0] == "dB/decade" else parse_unit(rest[0]).latex
    number = _formula(formula)
    if formula.startswith("(") and re.search(" [-+] ", formula):  # a complex number
        number = rf"\left({number}\right)"
    return number + ("" if rest[0] == "deg" else r"\,") + unit


def _formula(text: str) -> str:
    if text in ("+", "-"):  # at a summing junction
        return f"{{{text}}}"
    vocabulary = Vocabulary.found_in(text)
    if text.startswith("[["):
        return to_latex(parse_matrix(text, vocabulary))
    if text.startswith("[") and text.endswith("]"):
        members = r",\; ".join(_value(each) for each in _listed(text[1:-1]) if each)
        return rf"\left[{members}\right]"
    return _with_signs(to_latex(parse_expression(text, vocabulary)))


def _with_signs(latex: str) -> str:
    for word, sign in _SIGNS.items():
        latex = latex.replace(word, sign)
    return latex
