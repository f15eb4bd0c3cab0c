"""Find the blanks, or the signals, of a block diagram."""

import re
from dataclasses import replace

from dashpot.notation.answers import Reading
from dashpot.notation.engineering import table
from dashpot.notation.finding.claim import IN_WORDS, UNCLEAR, Asked, Claim, Finder, Working
from dashpot.notation.finding.text import english
from dashpot.notation.finding.text.english import says
from dashpot.notation.pieces import listed, split
from dashpot.notation.source import Passage

_LIST = rf"\b{table.BLANK}(?:(?: ?[=,&~-] ?|,? (?:and|to|through) |\.\.+){table.BLANK}\b)*"
_IS = r" {0,9}(?:[=:;]|is|are(?: all| both)?)? {0,9}"
_SIGN = (
    rf"(?i)['(]?({'|'.join(map(re.escape, table.SIGNS))})"
    r"(?:ve\b|['){}]*(?! ?[\w(⟦])|(?= [A-Za-z]{2}| ?[GSgs][_0-9]| \([a-z]{3}))"
)
_THE_REST = r"(?i)\b(?:rest|others?|remaining|else)(?: signs)?(?: are| is)?(?: all)?[ :=]*"


def _find_blocks(working: Working, asked: Asked) -> Claim | None:
    blanks = [name for name in asked.names if re.fullmatch(table.BLANK, name)]
    if not blanks:
        stated = [each.passage for each in working.statements if each.members[1:]]
        return Claim(tuple(piece for each in stated for piece in (each, "\n"))) if stated else None
    passage = working.passage
    if claim := _in_order(passage, blanks):
        return claim
    filled: list[tuple[str, Passage]] = []
    for found in re.finditer(f"({_LIST}){_IS}", passage.text):
        if value := _value_at(passage.part(found.end()), working):
            filled += [(name, value) for name in _blanks_in(found[1])]
    given = {name for name, _ in filled}
    rest = re.search(_THE_REST, passage.text)
    if rest and (sign := _sign_at(passage.part(rest.end()))):
        signs = (name for each in blanks for name in _blanks_in(each) if name[0] == "S")
        filled += [(name, sign) for name in signs if name not in given]
    pieces = tuple(piece for name, value in filled for piece in (f"{name} = ", value, "\n"))
    claim = Claim(pieces, doubt=UNCLEAR * says(rf"\bor\b|{english.HEDGE}", working.typed))
    is_whole = len(filled) == len(blanks)
    return replace(claim, doubt_if_wrong=IN_WORDS * (not is_whole)) if filled else None


def _blanks_in(listed: str) -> list[str]:
    """`S2 = S3`, `S2, S3 and S4`, or `S2 to S6`."""
    found = re.findall(r"([GS])\W*_?\W*([0-9]+)", listed.upper())
    if len(found) == 2 and says(r"[~-]|to|through|\.\.", listed):
        (letter, first), (_, last) = found
        return [f"{letter}{number}" for number in range(int(first), int(last) + 1)]
    return [letter + number for letter, number in found]


def _sign_at(rest: Passage) -> Passage | None:
    sign = re.match(_SIGN, rest.text)
    return rest.part(*sign.span(1)) if sign else None


def _value_at(rest: Passage, working: Working) -> Passage | None:
    if sign := _sign_at(rest):
        return sign
    for each in (statement.passage for statement in working.statements):
        if each.start <= rest.start < each.end:
            formula = Passage(rest.source, rest.start, each.end)
            return split(formula, re.compile(rf" (?={table.BLANK}\b)"))[0]
    return None


def _in_order(passage: Passage, blanks: list[str]) -> Claim | None:
    """The gains and then the signs, with no names: `G: 1/m, k, b` and `S: + - -`."""
    values = []
    for line in split(passage, "\n"):
        heading = re.match(
            r"(?i)(?:[gs]|gains|signs)(?:_?1 ?(?:-|to|\.+) ?[gs]?_?[0-9]+)? ?[:=]", line.text
        )
        line = line.part(heading.end()) if heading else line
        for each in listed(
            line.part(1, len(line.text) - 1) if re.fullmatch(r"\[.*\]", line.text) else line
        ):
            is_signs = re.fullmatch("[-+ ]+", each.text)
            values += (
                [each.part(*sign.span()) for sign in re.finditer("[-+]", each.text)]
                if is_signs
                else [each]
            )
    if len(values) != len(blanks) or any(re.search("[=:]", each.text) for each in values):
        return None
    lines = ((f"{name} = ", value, "\n") for name, value in zip(blanks, values, strict=True))
    return Claim(tuple(piece for line in lines for piece in line))


def _is_plain(passage: Passage, reading: Reading, asked: Asked) -> bool:
    """Whether no blank has run into the one before it."""
    has_blanks = any(re.fullmatch(table.BLANK, name) for name in asked.names)
    return not has_blanks or not re.search(rf"= [^;]*\b{table.BLANK}", reading.text)


BLOCKS = Finder(_find_blocks, _is_plain, brings_names=True, kept=tuple(table.INTEGRALS))
