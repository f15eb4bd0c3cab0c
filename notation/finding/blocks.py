"""Find the blanks, or the signals, of a block diagram."""

import re
from dataclasses import replace

from dashpot.notation.answers import Reading
from dashpot.notation.engineering import table
from dashpot.notation.finding import english
from dashpot.notation.finding.claim import IN_WORDS, UNCLEAR, Asked, Claim, Finder, Working
from dashpot.notation.finding.english import says
from dashpot.notation.pieces import listed, split
from dashpot.notation.source import Passage


def _find_blocks(working: Working, asked: Asked) -> Claim | None:
    blanks = [name for name in asked.names if re.fullmatch(table.BLANK, name)]
    if blanks and (claim := _in_order(working.passage, blanks)):
        return claim
    if not blanks:
        stated = [each.passage for each in working.statements if each.members[1:]]
        return Claim(tuple(piece for each in stated for piece in (each, "\n"))) if stated else None
    passage, pieces = working.passage, list[Passage | str]()
    signs = "|".join(map(re.escape, table.SIGNS))
    for found in re.finditer(rf"\b(?:{table.BLANK} {{0,9}}(?:[=:;]|is)? {{0,9}})+", passage.text):
        rest = passage.part(found.end())
        labels = " = ".join(re.findall(table.BLANK, found[0])) + " = "
        sign = re.match(
            rf"(?i)['(]?(?:{signs})['){{}}]*(?![ ]?[\w(⟦])|[-+](?=ve\b| [A-Za-z]{{2,}}\b| ?[GSgs(])",
            rest.text,
        )
        value = next(
            (
                each.passage
                for each in working.statements
                if each.passage.start <= rest.start < each.passage.end
            ),
            None,
        )
        if sign:
            pieces += [labels, rest.part(0, sign.end()), "\n"]
        elif value:
            formula = Passage(rest.source, rest.start, value.end)
            pieces += [labels, split(formula, re.compile(rf" (?={table.BLANK}\b)"))[0], "\n"]
    hedges = says(rf"\bor\b|{english.HEDGE}", working.typed)
    filled = re.findall(table.BLANK, "".join(each for each in pieces if isinstance(each, str)))
    claim = Claim(tuple(pieces), doubt=UNCLEAR * hedges)
    return replace(claim, doubt_if_wrong=IN_WORDS * (len(filled) < len(blanks))) if pieces else None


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
