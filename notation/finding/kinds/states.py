"""Find a list of states, and a state-space model in matrices or in scalar equations."""

import re
from collections.abc import Sequence
from dataclasses import replace

from dashpot.notation.engineering import table
from dashpot.notation.engineering.named import definition, name_of
from dashpot.notation.finding.claim import DENIED, IN_WORDS, UNCLEAR, Asked, Claim, Finder, Working
from dashpot.notation.finding.kinds.formulas import vector_of
from dashpot.notation.finding.kinds.state_equations import rate_in, read_state_equations
from dashpot.notation.finding.names import is_used
from dashpot.notation.finding.text.english import says
from dashpot.notation.finding.text.statements import Statement, with_words
from dashpot.notation.pieces import is_label, split
from dashpot.notation.source import Passage
from dashpot.notation.tree import (
    symbols_in,
)

_NEXT_MATRIX = r"(?<=[\]'T]) +(?=[A-Za-z] ?= ?\[)"
_NEXT_LIST = r"(?<=[\]']) +(?=\[)"
_COPIED = "The states could not be read, and were taken to be those of the question."
_A_LIST = r"(?s)[^=]*?[\[({].*[,;\n].*|\(?\[.*"


def _joined(pieces: Sequence[Passage]) -> tuple[Passage | str, ...]:
    return tuple(each for piece in pieces for each in (piece, "\n"))


def _is_list(statement: Statement) -> bool:
    return bool(re.fullmatch(_A_LIST, statement.members[-1].text))


def _is_a_state(statement: Statement, working: Working) -> bool:
    """Whether it is the v_C of "State: v_C"."""
    is_named = not statement.members[1:] and says(r"\bstate\b", statement.lead[-60:])
    return is_named and _varies(statement.passage, working)


def _is_an_output(statement: Statement, working: Working) -> bool:
    return definition(statement.passage)[0] in working.names.declared.varying


def _is_own_definition(statement: Statement, working: Working) -> bool:
    name = definition(statement.passage)[0]
    return bool(name) and name not in working.names.declared.names and not _is_list(statement)


def _varies(passage: Passage, working: Working) -> bool:
    """Whether it holds a varying name, or one that cannot be read."""
    tree, varying = working.names.tree(passage), working.names.declared.varying
    return tree is None or any(each.name in varying for each in symbols_in(tree))


def _find_states(working: Working, asked: Asked) -> Claim | None:
    stated = [each for each in working.statements if _varies(each.members[-1], working)]
    defining = [each for each in stated if _is_own_definition(each, working)]
    lists = [each for each in stated if _is_list(each)]
    if lists := [each for each in lists if not each.is_remark] or lists:
        used = " ".join(each.members[-1].text for each in lists)
        needed = [each.passage for each in defining if is_used(definition(each.passage)[0], used)]
        claims = [Claim(_joined([each.members[-1], *needed])) for each in lists]
        hedged = [
            claim
            for claim, each in zip(claims[:-1], lists, strict=False)
            if each.is_hedged or lists[-1].is_hedged or lists[-1].is_bare
        ]
        return replace(
            claims[-1],
            offered=tuple(hedged),
            earlier=tuple(claims[:-1]),
            doubt=DENIED * lists[-1].is_denied,
        )
    if len(defining) > 1 and not any(each.stands_alone for each in stated):
        listing = defining
    else:
        # The list ends with its sentence, or where a reason begins.
        listing = []
        for each in (each for each in stated if not each.in_brackets):
            words = "".join(
                other.lead
                for other in working.statements
                if listing and listing[-1].passage.end < other.passage.start <= each.passage.start
            )
            if says(r"\b(?:because|since|as|which|so|but|not)\b|[.!]\s+[A-Za-z]{2}", words):
                break
            listing.append(each)
    hedges = any(each.is_hedged for each in listing[1:])
    return (
        Claim(_joined([each.passage for each in listing]), doubt=UNCLEAR * hedges)
        if listing
        else None
    )


def _find_model(working: Working, asked: Asked) -> Claim | None:
    runs = [
        (piece, each.in_brackets)
        for each in working.statements
        for piece in split(each.passage, re.compile(_NEXT_MATRIX))
    ]
    statements = with_words(runs, working.typed)
    named = _matrices(statements)
    rates = [
        each for each in statements if each.members[1:] and _is_a_rate(each) and not _is_law(each)
    ]
    written_out = [each.passage for each in rates if _is_list(each)][-1:]
    states = [versions[-1][0] for name, versions in named.items() if name not in table.MATRIX_NAMES]
    # With a list of states, only the definitions that are used matter.
    formulas = " ".join(each.members[-1].text for each in statements)
    defining = [
        each.passage
        for each in statements
        if _is_own_definition(each, working)
        and each not in rates
        and not _is_law(each)
        and not _matrix_name(each, None, _scalars(statements))
        and (not states or is_used(definition(each.passage)[0], formulas))
    ]
    if "A" in named and not states and not defining and "A" in _scalars(statements):
        defining = [each.passage for each in statements if _is_a_state(each, working)][:1]
    if "A" not in named and rates and not written_out:
        scalar = [each.passage for each in rates if rate_in(each.members[0])[0]]
        outputs = [
            each.passage
            for each in statements
            if asked.form.extra.get("any_states") and _is_an_output(each, working)
        ]
        pieces = _joined([*states[-1:], *defining, *scalar, *outputs[-1:]])
        is_whole = all(
            each.passage in (*scalar, *defining) or _is_list(each) or "''" in each.passage.text
            for each in statements
            if each.members[1:]
        )
        return Claim(pieces, doubt_if_wrong=IN_WORDS * (not is_whole), read=read_state_equations)
    taken = [row for versions in named.values() for rows in versions for row in rows]
    lists = [piece for each in statements for piece in split(each.passage, re.compile(_NEXT_LIST))]
    lists = [
        each
        for each in lists
        if each.text.startswith(("[", "([")) and "=" not in each.text and each not in taken
    ]
    if len(lists) == 3 and not named and not rates:  # in the order asked
        named, lists = {name: [[each]] for name, each in zip("xAb", lists, strict=True)}, []
    if "A" not in named and not written_out:
        return None
    # The reader refuses a matrix that has no name, rather than do without it.
    others = _joined(
        [*defining, *written_out, *(lists if len(named) < 3 and not written_out else ())]
    )

    def claim_of(chosen: dict[str, list[Passage]]) -> Claim:
        lines = ((f"{name} = ", *_rows(rows)) for name, rows in chosen.items())
        return Claim((*(piece for line in lines for piece in line), *others))

    # States such as u - ū are copied from the question, which has fixed them.
    copied = [each for each in states if "bar" in each.text]
    named = {name: versions for name, versions in named.items() if versions[-1][0] not in copied}
    last = {name: versions[-1] for name, versions in named.items()}
    offered = [claim_of(last | {name: rows}) for name in named for rows in named[name][:-1]]
    hedges = any(each.is_alternative and each.passage in lists for each in statements)
    claim = replace(claim_of(last), offered=tuple(offered), doubt=UNCLEAR * hedges)
    return replace(claim, doubt_if_wrong=_COPIED * bool(copied))


def _scalars(statements: Sequence[Statement]) -> tuple[str, ...]:
    """The matrices that may lack brackets. A and C may in a model of one state."""
    is_bare = not any(_is_list(each) or _is_a_rate(each) for each in statements)
    return ("b", "B", "D", "u", *("A", "C") * is_bare)


def _matrices(statements: Sequence[Statement]) -> dict[str, list[list[Passage]]]:
    """Each version of each matrix that has a name, whole or row by row."""
    named: dict[str, list[list[Passage]]] = {}
    name, scalars = "", _scalars(statements)
    for before, statement in zip([None, *statements], statements, strict=False):
        if label := _matrix_name(statement, before, scalars):
            name = label
            named.setdefault(name, []).append([statement.members[-1]])
        elif (
            name
            and statement.stands_alone
            and _is_list(statement) == bool(re.fullmatch(_A_LIST, named[name][-1][0].text))
            and statement.passage.text not in table.MATRIX_NAMES
        ):
            named[name][-1].append(statement.passage)
        else:
            name = ""
    return named


def _rows(rows: list[Passage]) -> tuple[Passage | str, ...]:
    """MATLAB prints a column of formulas without brackets."""
    is_bare = len(rows) > 1 and not re.fullmatch(_A_LIST, rows[0].text)
    return (*vector_of(rows).pieces, "'\n") if is_bare else _joined(rows)


def _is_a_rate(statement: Statement) -> bool:
    first = statement.members[0]
    return bool(
        rate_in(first)[0] or (_is_list(statement) and re.fullmatch(table.RATE_LABEL, first.text))
    )


def _matrix_name(statement: Statement, before: Statement | None, scalars: Sequence[str]) -> str:
    """The name of the matrix or of the state vector that a statement gives."""
    first = statement.members[0]
    if not _is_list(statement) and not (statement.members[1:] and first.text in scalars):
        return ""
    if statement.members[1:] and first.text:
        name = name_of(first.text.strip("{}[]"))
        name = "A" if name == "a" else name
        return "" if not name or re.fullmatch(table.RATE_LABEL, first.text) else name
    if (
        before
        and is_label(before.passage)
        and says(r"^\W*(?:matrix|vector|T)?\W*(?:is)?\W*$", statement.lead)
    ):
        return name_of(before.passage.text)
    return "x" if says(r"\bstates?\b", statement.lead[-60:]) else ""


def _is_law(statement: Statement) -> bool:
    """Whether it is the y' = A y + b of the question."""
    return bool(re.match(r"\{?[AC]\}?[ *@]*\{?[a-z]\b", statement.members[-1].text))


STATES = Finder(_find_states, brings_names=True)
MODEL = Finder(_find_model, brings_names=True, kept=("eye", "zeros"))
