"""Find several named values."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, permutations

from dashpot.notation.answers import Reading, member_named
from dashpot.notation.finding.claim import ALTERED, IN_WORDS, UNCLEAR, Asked, Claim, Finder, Working
from dashpot.notation.finding.kinds.components import components
from dashpot.notation.finding.kinds.formulas import ENDS_IN_A_UNIT
from dashpot.notation.finding.kinds.lists import columns, one_value_each
from dashpot.notation.finding.kinds.placing import are_alike, is_a_value, placed
from dashpot.notation.finding.text.code import without_comments
from dashpot.notation.finding.text.edits import Piece
from dashpot.notation.finding.text.english import says
from dashpot.notation.finding.text.statements import Statement
from dashpot.notation.finding.text.units import fits
from dashpot.notation.pieces import is_label, unwrapped
from dashpot.notation.quantities import Quantity
from dashpot.notation.source import Passage

_MOST_ORDERS = 720
Groups = dict[str, list[Statement]]


def _find_values(working: Working, asked: Asked) -> Claim | None:
    working = working.only(one_value_each(working, asked))
    groups, squared, unnamed = _by_name(working.statements, asked)

    def claim_of(name: str, group: Sequence[Statement]) -> Claim | None:
        member = asked.members[name]
        return member.finder.find(working.only(group), member) if group else None

    claims = {name: claim_of(name, group) for name, group in groups.items()}
    vectors = components(unnamed, asked)
    stated = [name for each in vectors.values() for name in each]
    if len({*stated}) == len(stated) and not any(groups[name] for name in stated):
        claims |= {name: claim for each in vectors.values() for name, claim in each.items()}
        unnamed = [each for each in unnamed if each not in vectors]
    guessed = placed(unnamed, [name for name in claims if not claims[name]], working, asked)
    claims |= {name: claim_of(name, [each]) for name, each in guessed.items()}
    claims |= columns(unnamed, [name for name in claims if not claims[name]], asked)
    for name in (name for name in claims if not claims[name]):
        if groups[name]:  # the reader names its fault
            claims[name] = Claim((groups[name][-1].members[-1],))
        elif claim := claim_of(name, squared[name]):
            claims[name] = replace(claim, doubt_if_right=ALTERED)
    found = {name: claim for name, claim in claims.items() if claim}
    if not found:
        return None
    scalars = [name for name in guessed if name in found and asked.members[name].count == 1]
    whole = _together(found, scalars, asked)
    left = [each for each in unnamed if each not in guessed.values() and not is_label(each.passage)]
    is_short = len(found) < len(claims)
    if is_short and left:  # the reader says why it gives none of the others
        return replace(whole, pieces=(*whole.pieces, left[-1].passage))
    spare = [each for each in left if is_a_value(each)]
    spare = [each for each in spare if each.is_alternative or not each.passage.text.isdigit()]
    is_uneven = guessed and (spare or len(set(guessed.values())) < len(guessed))
    has_sentences = says(r"\b[a-z]{2,} [a-z]+ [a-z]{2,} [a-z]{2}", working.typed)
    kept = without_comments(working.typed, has_percent=True)
    has_comment = any(a.isdigit() and a != b for a, b in zip(working.typed, kept, strict=False))
    is_unsure = (has_sentences and (is_short or is_uneven)) or (has_comment and is_short)
    return replace(
        whole,
        pieces=(*whole.pieces, *_further_equations(left, whole, working)),
        doubt=whole.doubt or UNCLEAR * any(each.is_hedged for each in spare),
        doubt_if_wrong=IN_WORDS * bool(is_unsure),
    )


def _by_name(
    statements: Sequence[Statement], asked: Asked
) -> tuple[Groups, Groups, list[Statement]]:
    """The statements of each value, those of its square, and all others."""
    groups: Groups = {name: [] for name in asked.members}
    squared: Groups = {name: [] for name in asked.members}
    unnamed, names = [], list[str]()
    for place, statement in enumerate(statements):
        if not statement.is_alternative or statement.members[1:]:  # or it goes with the last
            names = _names(statement, statements[max(0, place - 2) : place], asked)
        if names and statement.members[-1].text:
            for name in names:
                groups[name].append(statement)
        elif name := _squared(statement, asked):
            squared[name].append(statement)
        else:
            unnamed.append(statement)
    return groups, squared, unnamed


def _further_equations(left: list[Statement], claim: Claim, working: Working) -> Iterator[Piece]:
    """A bare equation after the values is claimed too."""
    end = max((piece.end for piece in claim.pieces if isinstance(piece, Passage)), default=0)
    for each in left:
        is_equation = each.members[1:] and not is_a_value(each) and each.is_bare
        if is_equation and each.passage.start > end and all(map(working.names.tree, each.members)):
            yield from (each.passage, "\n")


def _together(found: dict[str, Claim], guessed: list[str], asked: Asked) -> Claim:
    def whole(claims: dict[str, Claim]) -> Claim:
        lines = ((f"{name} = ", *claim.pieces, "\n") for name, claim in claims.items())
        return Claim(tuple(piece for line in lines for piece in line))

    earlier = [whole(found | {name: each}) for name in found for each in found[name].earlier]
    earlier.append(whole({name: (*claim.earlier, claim)[0] for name, claim in found.items()}))
    for order in islice(permutations(guessed), 1, _MOST_ORDERS):
        others = dict(zip(guessed, order, strict=True))
        if all(are_alike(asked.members[name], asked.members[others[name]]) for name in guessed):
            earlier.append(whole(found | {name: found[others[name]] for name in guessed}))
    return replace(
        whole(found),
        offered=tuple(
            whole(found | {name: each}) for name in found for each in found[name].offered
        ),
        earlier=tuple(earlier),
        doubt=max(each.doubt for each in found.values()),
        doubt_if_right=max(each.doubt_if_right for each in found.values()),
    )


def _names(statement: Statement, before: Sequence[Statement], asked: Asked) -> list[str]:
    """The values that a statement gives by name: `x1 = x2 = 0`, `x1: 2 m`, or `x1 is 2 m`."""
    members = asked.form.extra["members"]
    *heads, last = statement.members
    names = [name for head in heads if (name := member_named(head, members))]
    if names and (not heads[0].text or is_label(heads[0])):
        return names
    if len(heads) == 1 and heads[0].text and not is_label(heads[0]):
        return list(filter(None, [member_named(last, members)]))  # mg/k = x
    is_joined = re.fullmatch(r"[^\w,;]*(?:is|equals|was|comes to|of)?[^\w,;]*", statement.lead)
    is_listed = (
        len(before) > 1 and all(is_label(each.passage) for each in before) and "," in before[1].lead
    )
    if (
        before
        and (is_joined or before[-1].is_heading)
        and not is_listed
        and not statement.label
        and not is_label(last)
    ):
        return list(filter(None, [member_named(before[-1].passage, members)]))
    return []


def _squared(statement: Statement, asked: Asked) -> str:
    first = statement.members[0]
    square = re.search(r"\^ ?\{?2\}?$", first.text)
    if not square or not statement.members[1:]:
        return ""
    return member_named(unwrapped(first.part(0, square.start()), "({"), asked.form.extra["members"])


def _is_plain(passage: Passage, reading: Reading, asked: Asked) -> bool:
    names = [name for name, _ in reading.value]
    has_formulas = any(each.dimension for each in asked.members.values())
    if (
        "% " in passage.text
        or not all(names)
        or (has_formulas and re.search(ENDS_IN_A_UNIT, passage.text))
    ):
        return False
    if not len(set(names)) == len(names) >= passage.text.count("="):
        return False
    return all(
        fits(value.unit, wanted) or value.is_infinite
        for name, value in reading.value
        if isinstance(value, Quantity) and (wanted := asked.members[name].unit)
    )


VALUES = Finder(_find_values, _is_plain)
