"""Take named values such as T_x or D_xy from the vector or the matrix that has them."""

import re
from collections.abc import Sequence
from dataclasses import replace

from dashpot.notation.answers import member_named
from dashpot.notation.finding.claim import Asked, Claim
from dashpot.notation.finding.text.statements import Statement
from dashpot.notation.finding.text.units import is_unit
from dashpot.notation.pieces import listed, split, unwrapped
from dashpot.notation.source import Passage

_AXES = "xyz"
_COMPONENT = r"(.+?)_?([xyz]{1,2})"
# A sign or a number, the vector itself, and a mark that transposes it.
_VECTOR = r"(?s)(-? ?[0-9.]*) ?\*? ?([(\[].*[)\]])(?:'|\^\{?T\}?)?"
_ALONG = r"(?s)(.*[^-+ *])[ *]*(?<![A-Za-z_])([ijk]|[ijkxyz]_\{hat\}|e_\{?[xyz]\}?)"
_NEXT_TERM = r"(?<=[^-+*/^ ])(?<![0-9.][eE]) ?(?=[-+])"
Pieces = tuple[Passage | str, ...]


def components(statements: Sequence[Statement], asked: Asked) -> dict[Statement, dict[str, Claim]]:
    """The values that each gives as `T = -2 (a, b, c)`, `T = a i + b j` or `D = [...]`."""
    wholes: dict[str, dict[str, str]] = {}
    for name in asked.members:
        if found := re.fullmatch(_COMPONENT, name):
            wholes.setdefault(found[1], {})[found[2]] = name
    given = {}
    for statement in statements:
        stem = member_named(statement.label, {x: {} for x in wholes}) if statement.label else ""
        if not stem or statement.is_hedged or statement.is_remark:
            continue
        names = wholes[stem]
        entries = _entries(statement.members[-1], asked.members[min(names.values())])
        claims = {name: Claim(entries.pop(axes)) for axes, name in names.items() if axes in entries}
        for axes in [each for each in entries if each[::-1] in names]:  # it must be symmetric
            name = names[axes[::-1]]
            claims[name] = replace(claims[name], offered=(Claim(entries.pop(axes)),))
        spare = {x.text for each in entries.values() for x in each if isinstance(x, Passage)}
        if len(claims) == len(names) and spare <= {"0"}:
            given[statement] = claims
    return given


def _entries(body: Passage, asked: Asked) -> dict[str, Pieces]:
    """Each entry by its axes, with the factor and the unit that all of them share."""
    unit = ""
    for gap in re.finditer(r"(?<=['ijkxyzT}]) |(?<=[)\]]) ?", body.text) if asked.unit else ():
        if is_unit(rest := body.text[gap.end() :]):
            body, unit = body.part(0, gap.start()), f" {rest}"
            break
    found = _along_axes(unwrapped(body, "("), asked)
    if not found and (vector := re.fullmatch(_VECTOR, body.text)):
        whole = body.part(*vector.span(2))
        if unwrapped(whole, "([") == whole:
            return {}
        factor = vector[1].replace(" ", "")
        factor += "*" * bool(factor.strip("-"))
        cells = _cells(whole.part(1, len(whole.text) - 1), bool(asked.unit))
        axes = [a + b for a in _AXES for b in _AXES] if len(cells) == 9 else [*_AXES]
        if 1 < len(cells) <= len(axes):
            found = {
                name: (factor, "(", cell, ")") if factor else (cell,)
                for name, cell in zip(axes, cells, strict=False)
            }
    return {name: (*pieces, unit) for name, pieces in found.items()}


def _cells(inside: Passage, are_numbers: bool) -> list[Passage]:
    cells = listed(inside)
    if len(cells) == 3 and all(unwrapped(row, "[") != row for row in cells):
        cells = [cell for row in cells for cell in listed(unwrapped(row, "["))]
    if are_numbers:
        gap = re.compile(r"(?<=[0-9.]) +(?=-?[0-9.])")
        cells = [each for cell in cells for each in split(cell, gap)]
    return cells


def _along_axes(body: Passage, asked: Asked) -> dict[str, Pieces]:
    """The terms of `a i + b j - c k`, if each axis has one, and no symbol has its letter."""
    terms = split(body, re.compile(_NEXT_TERM))
    found: dict[str, Pieces] = {}
    for term in terms:
        along = re.fullmatch(_ALONG, term.text)
        if not along or along[2] in asked.form.vocabulary.names:
            return {}
        axis = _AXES["ijkxyz".index(re.findall("[ijkxyz]", along[2])[0]) % 3]
        found[axis] = (term.part(term.text.startswith("+"), along.end(1)),)
    return found if len(found) == len(terms) else {}
