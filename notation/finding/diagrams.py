"""Find the arrows of a free-body diagram, and the blanks or signals of a block diagram."""

import re
from collections.abc import Iterator

from dashpot.notation.answers import Reading
from dashpot.notation.engineering import table
from dashpot.notation.engineering.named import name_of
from dashpot.notation.finding import english
from dashpot.notation.finding.claim import UNCLEAR, Asked, Claim, Finder, Working
from dashpot.notation.finding.english import says
from dashpot.notation.finding.statements import Statement
from dashpot.notation.pieces import is_label, listed, split
from dashpot.notation.source import Passage
from dashpot.notation.tree import Symbol

_BODY = r"\b(?:mass|block|body|cart|disk|link|bar|rod|pendulum) ?([0-9])\b"
_ADJECTIVE = r"(?i)[ -](?:hand )?(?:spring|damper|dashpot|block|mass|body|pin|end|wall)\b"
_CONVENTION = (
    r"(?i)\b(up|down|left|right)\w*((?: the slope)?) ?(?:is |as |=|taken as )?(?:\+|positive)"
)
_CLAUSE_END = re.compile(table.FORCE_SEPARATOR)
_UNSIZED = "|".join(table.UNSIZED.values())


def _find_forces(working: Working, asked: Asked) -> Claim | None:
    pieces: list[Passage | str] = []
    positive, doubt = "", ""
    for line in split(working.passage, "\n"):
        pieces += ["\n"] * bool(line.text)
        if convention := re.search(_CONVENTION, line.text):
            positive = convention[1] + convention[2]
        for clause in split(line, _CLAUSE_END):
            inside = [each for each in working.statements if _is_within(each.passage, clause)]
            if body := _body_in(clause, inside, asked):
                pieces.append(f"\n{body}: ")
            sizes = [each for each in inside if _is_a_size(each, working, asked)]
            sizes = [each for each in sizes if not each.in_brackets or "=" in each.passage.text]
            directions = list(_directions(clause, sizes, convention is not None))
            if any(each.is_hedged or says(r"\bno\b|neglect|ignor", each.lead) for each in sizes):
                doubt = UNCLEAR
            pieces += _arrows(clause, sizes, directions, positive, pieces)
    if not any(isinstance(each, Passage) for each in pieces):
        return None
    lines = pieces.count("\n")
    if lines == len(asked.names) and not any(f"\n{name}: " in pieces for name in asked.names):
        bodies = iter(asked.names)  # a line each, in the order asked
        pieces = [f"\n{next(bodies)}: " if each == "\n" else each for each in pieces]
    return Claim(tuple(pieces), doubt=doubt)


def _is_within(piece: Passage, whole: Passage) -> bool:
    return whole.start <= piece.start < whole.end


def _body_in(clause: Passage, inside: list[Statement], asked: Asked) -> str:
    """The body that a clause names at the start of a line or a sentence."""
    before = clause.source.text[: clause.start].rstrip(" ")
    if before[-1:] not in ("", "\n", ".", ";"):
        return ""
    bodies = {name.lower(): name for name in asked.names}
    if inside and not says(r"\b(?:from|by|to|weight|due)\b", inside[0].lead.split("\n")[-1]):
        if name := bodies.get(name_of(inside[0].passage.text).lower()):
            return name
    numbered = re.search(
        _BODY, clause.text[: inside[0].passage.start - clause.start if inside else None], re.I
    )
    matching = [name for name in asked.names if numbered and name.endswith(numbered[1])]
    heading = re.match(r"([^:]{1,24}):", clause.text)
    if len(matching) == 1:
        return matching[0]
    return bodies.get(heading[1].lower(), "") if heading else ""


def _is_a_size(statement: Statement, working: Working, asked: Asked) -> bool:
    """Whether it is a force, and not the name of a body or a spring that the words mention."""
    text = statement.passage.text
    if (
        text.isdigit()
        or re.fullmatch(r"[-+=<> ]*", text)
        or statement.tail.startswith(":")
        and is_label(statement.passage)
        and name_of(text) not in working.names.declared.varying
    ):
        return False
    tree = working.names.tree(statement.passage)
    is_constant = isinstance(tree, Symbol) and re.match(r"(?i)[mkbcji](_|$)", tree.name)
    return not is_constant and name_of(text).lower() not in map(str.lower, asked.names)


def _directions(clause: Passage, sizes: list[Statement], has_convention: bool) -> Iterator[Passage]:
    for found in re.finditer(table.NEXT_DIRECTION, clause.text, re.IGNORECASE):
        rest = clause.text[found.end(1) :]
        if not re.match(_ADJECTIVE, rest) and not (
            has_convention and re.match(_CONVENTION, clause.text[found.start(1) :])
        ):
            yield clause.part(*found.span(1))


def _arrows(
    clause: Passage,
    sizes: list[Statement],
    directions: list[Passage],
    positive: str,
    so_far: list[Passage | str],
) -> list[Passage | str]:
    """Each force of a clause with its direction, in the strict syntax."""
    formulas = [_without(each.passage, directions) for each in sizes]
    formulas = [each for each in formulas if each.text]
    if not formulas:
        word = re.search(rf"(?i)\b(?:{_UNSIZED})\b", clause.text)
        formulas = [clause.part(*word.span())] if word and directions else []
    if not formulas:
        # "k x, left" gives the direction apart. In a sentence of its own, it is a remark.
        is_owed = so_far[-1:] == [", "] and isinstance(so_far[-2], Passage) and so_far[-3] != " "
        return [directions[0], ", "] if directions and is_owed else []
    if len(directions) == len(formulas):
        return [
            piece
            for pair in zip(formulas, directions, strict=True)
            for piece in (pair[0], " ", pair[1], ", ")
        ]
    if len(directions) == 1 and directions[0].start < formulas[0].start:
        return [piece for each in formulas for piece in (each, " ", directions[0], ", ")]
    if directions:
        return [clause, ", "]  # the reader names the fault
    joins = " and " if clause.source.text[clause.end :].startswith(" and") else ", "
    return [
        piece
        for each in formulas
        for piece in (
            (each, f" {positive}", ", ") if positive and "=" not in each.text else (each, joins)
        )
    ]


def _without(formula: Passage, directions: list[Passage]) -> Passage:
    """The formula less a direction that is written in symbols, such as `->` or `+x`."""
    for direction in directions:
        if direction.start <= formula.start < direction.end:
            return formula.part(direction.end - formula.start)
        if formula.start < direction.start < formula.end:
            return formula.part(
                0, len(formula.text[: direction.start - formula.start].rstrip("(["))
            )
    return formula


def _find_blocks(working: Working, asked: Asked) -> Claim | None:
    blanks = [name for name in asked.names if re.fullmatch(table.BLANK, name)]
    if blanks and (claim := _in_order(working.passage, blanks)):
        return claim
    if not blanks:
        stated = [each.passage for each in working.statements if each.members[1:]]
        return Claim(tuple(piece for each in stated for piece in (each, "\n"))) if stated else None
    passage, pieces = working.passage, list[Passage | str]()
    signs = "|".join(map(re.escape, table.SIGNS))
    for found in re.finditer(rf"\b(?:{table.BLANK} ?(?:[=:]|is)? ?)+", passage.text):
        rest = passage.part(found.end())
        labels = " = ".join(re.findall(table.BLANK, found[0])) + " = "
        sign = re.match(
            rf"(?i)['(]?(?:{signs})['){{}}]*(?![ ]?[\w(⟦])|[-+](?= [A-Za-z]{{2,}}\b| ?[GSgs(])",
            rest.text,
        )
        value = next(
            (each.passage for each in working.statements if _is_within(rest, each.passage)), None
        )
        if sign:
            pieces += [labels, rest.part(0, sign.end()), "\n"]
        elif value:
            formula = Passage(rest.source, rest.start, value.end)
            pieces += [labels, split(formula, re.compile(table.BLANK_SEPARATOR))[0], "\n"]
    hedges = says(rf"\bor\b|{english.HEDGE}", working.typed)
    return Claim(tuple(pieces), doubt=UNCLEAR * hedges) if pieces else None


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
    """Whether every force has its body and its size, and no convention of signs is stated."""
    has_bodies = all(arrow.body for arrow in reading.value) or len(asked.names) < 2
    return has_bodies and "W" not in reading.text and not re.search(_CONVENTION, passage.text)


FORCES = Finder(_find_forces, _is_plain, arrows_point=True, brings_names=True)
BLOCKS = Finder(_find_blocks, brings_names=True, kept=tuple(table.INTEGRALS))
