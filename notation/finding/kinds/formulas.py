"""Find one formula, matrix, vector or set."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from dashpot.notation.answers import Reading
from dashpot.notation.engineering.named import name_of
from dashpot.notation.finding.claim import (
    ALTERED,
    CHANGED,
    UNCLEAR,
    Asked,
    Candidate,
    Claim,
    Finder,
    Working,
    final,
)
from dashpot.notation.finding.kinds.numbers import stated_in
from dashpot.notation.finding.names import is_used, with_meanings
from dashpot.notation.finding.text.english import says, sign_said
from dashpot.notation.finding.text.prose import Run
from dashpot.notation.finding.text.statements import Statement, with_words
from dashpot.notation.finding.text.units import is_unit
from dashpot.notation.pieces import is_label, listed, unwrapped
from dashpot.notation.source import Passage, UnreadableError
from dashpot.notation.tables import patterns
from dashpot.notation.tree import Number, symbols_in

_RATIO = r"[^\W\d]\w{0,9} ?/ ?[^\W\d]\w{0,9}"  # X/F
_UNIT_AFTER = r" [(\[]([A-Za-z][\w/^*]{0,12})[)\]]$"
ENDS_IN_A_UNIT = rf"(?m)[0-9]\.[0-9]+ m$|{_UNIT_AFTER}"
_UNREAD = "The last formula cannot be read, so an earlier one is shown."
_STANDS_FOR_MORE = (
    r"\b(?:double|triple|twice|thrice|repeat\w*|multiplicity|both|times|equal|coincid\w*|identical"
    r"|conj\w*|c\.c|pair)\b|\b(?:two|three|[23]) (?:\w+ )?(?:poles|roots) at"
    r"|[0-9], ?[0-9]\}? ?= ?[^±]*$|[0-9]\}? ?= ?[^\W\d]+\{?[0-9]\}? ?="
)
_MORE = "The words may say that a value stands for more than one member."


def is_readable(passage: Passage, working: Working, asked: Asked) -> bool:
    names = working.names
    try:
        form = replace(asked.form, vocabulary=names.vocabulary)
        return not asked.read(with_meanings(passage, names.meanings), form).faults
    except UnreadableError:
        return False


def _in_the_form_asked(statement: Statement, working: Working, asked: Asked) -> Claim | None:
    """The member of a chain that is the result: its last, before any numbers are put in."""
    members = [each for each in statement.members[bool(statement.label) :] if each.text]
    if not members:
        return None
    while not asked.in_numbers and members[1:] and _has_numbers_put_in(members, working):
        members.pop()
    last = members[-1]
    if (unit := re.search(_UNIT_AFTER, last.text)) and is_unit(unit[1]):  # mg/k [m]
        return Claim((last.part(0, unit.start()),), earlier=(Claim((last,)),))
    stated = stated_in(last, None)
    # In `0.164 m`, the m may be the mass, or a unit that has the right dimension.
    is_measured = (
        stated and stated.quantity.unit.powers and stated.quantity.unit.dimension == asked.dimension
    )
    if not is_measured and is_readable(last, working, asked):
        first = members[0]
        if (
            members[1:]
            and not statement.label
            and statement.members[0].text
            and working.names.tree(first)
            and not is_label(last)
        ):
            return Claim((first, " = ", last))  # the two must be equal
        passed = [Claim((each,)) for each in statement.members[:1] if is_label(last)]
        is_opposed = sign_said(statement.tail, asked.positive) < 0  # or its sign is only repeated
        return Claim((last,), earlier=tuple(passed), doubt=CHANGED * is_opposed)
    if stated and stated.quantity.unit.powers and stated.error is not None:
        factor = stated.quantity.unit.factor
        number = last.part(0, len(re.split("[^-+0-9. ]", last.text)[0]))
        is_plain = factor == 1 and not re.match("[eE*xX]", last.text[len(number.text) :].strip())
        return Claim((number,) if is_plain else (last.part(0, 0), f"{stated.quantity.si:.6g}"))
    return None


def _has_numbers_put_in(members: list[Passage], working: Working) -> bool:
    *earlier, last = members
    trees = [tree for each in earlier if (tree := working.names.tree(each))]
    most = max((len(symbols_in(tree)) for tree in trees), default=0)
    tree, stated = working.names.tree(last), stated_in(last, None)
    if not most or tree == Number("0"):
        return False
    if stated and (not tree or not symbols_in(tree) or re.search(r"\.[0-9]+ [A-Za-z]", last.text)):
        return True
    return bool(tree and len(symbols_in(tree)) < most and re.search(r"[0-9]\.[0-9]", last.text))


def _find_formula(working: Working, asked: Asked) -> Claim | None:
    """A formula counts before a number that is given beside it."""
    if asked.form.extra.get("inequality"):
        return _find_inequality(working, asked)
    numbers = [
        each
        for each in working.statements
        if len(each.members) == 1 + bool(each.label) and _ends_in_a_decimal(each)
    ]
    others = [each for each in working.statements if each not in numbers]
    claim = None
    if numbers and not asked.in_numbers and not any(each.is_hedged for each in numbers):
        claim = _find(working.only(others), lambda each: _in_the_form_asked(each, working, asked))
    return claim or _find(working, lambda each: _in_the_form_asked(each, working, asked))


def _find_inequality(working: Working, asked: Asked) -> Claim | None:
    """Bounds that only `and`, `or` or a comma parts make one statement."""
    runs: list[Run] = []
    for statement in working.statements:
        piece = statement.passage
        if not re.search(r"[<>≤≥≠∈]|^[\[\](].*,", piece.text):
            continue
        if runs and re.fullmatch(
            r",? *(?:and|or)? *", piece.source.text[runs[-1][0].end : piece.start]
        ):
            piece = Passage(piece.source, runs.pop()[0].start, piece.end)
        runs.append((piece, statement.in_brackets))
    statements = with_words(runs, working.typed)
    claim = final([(each, Claim((each.passage,))) for each in statements], statements)
    if claim is None:
        return None
    together = Claim(tuple(piece for each in statements for piece in (" and ", each.passage))[1:])
    return replace(claim, earlier=(*claim.earlier, together))


def _find(working: Working, claim_of: Callable[[Statement], Claim | None]) -> Claim | None:
    stating = [each for each in working.statements if _may_be_a_result(each)]
    stating = stating[:1] + [each for each in stating[1:] if not _says_where(each, working)]
    readable = [each for each in stating if claim_of(each)]
    stating = [each for each in stating if not _defines(each, readable)] or stating
    stating = stating or list(working.statements if len(working.statements) == 1 else ())
    claims = [(each, claim_of(each)) for each in stating]
    candidates: list[Candidate] = [
        (each, _noting_the_label(each, claim)) for each, claim in claims if claim
    ]
    if any(each.members[1:] and not each.is_remark for each in working.statements):
        candidates = [each for each in candidates if not each[0].is_remark] and candidates
    found = final(candidates, working.statements)
    main = [(each, claim) for each, claim in claims if not each.is_remark] or claims
    if main and main[-1][1] is None and (found is None or main[-1][0].members[1:]):
        # Its fault is what the student is to be told of.
        unread = Claim((main[-1][0].members[-1],))
        return replace(found, doubt_if_right=_UNREAD) if found else unread
    return found


def _says_where(statement: Statement, working: Working) -> bool:
    """Whether it is the `x = L` of `3 m g at x = L`, where x is one of the problem's symbols."""
    name = name_of(statement.label.text) if statement.label else ""
    return name in working.names.declared.symbols and says(r"^\W*at\W*$", statement.lead)


def _may_be_a_result(statement: Statement) -> bool:
    """Whether it gives a value, and is neither an equation nor a symbol that the words mention."""
    first = statement.members[0]
    if statement.members[1:]:
        is_altered = re.fullmatch(patterns.ALTERED_LABEL, first.text) or is_a_ratio(statement)
        is_turned = is_label(statement.members[-1]) or re.fullmatch(_RATIO, first.text)
        is_chain = statement.members[2:] or _ends_in_a_decimal(statement)
        return bool(not first.text or statement.label or is_altered or is_turned or is_chain)
    if statement.is_heading or (is_label(first) and not statement.is_hedged):
        return False
    ends_clause = not re.match(r"[ $]*[A-Za-z:]", statement.tail)
    return ends_clause or not statement.has_words or says(r"\b(?:is|get|gives)\W*$", statement.lead)


def _ends_in_a_decimal(statement: Statement) -> bool:
    last = statement.members[-1]
    return "." in last.text and stated_in(last, None) is not None


def _defines(statement: Statement, results: list[Statement]) -> bool:
    name = name_of(statement.label.text) if statement.label else ""
    others = [each for each in results if each is not statement]
    return bool(name) and any(is_used(name, each.members[-1].text) for each in others)


def _noting_the_label(statement: Statement, claim: Claim) -> Claim:
    first = statement.members[0]
    is_altered = statement.members[1:] and re.fullmatch(patterns.ALTERED_LABEL, first.text)
    is_negated = first.text.startswith("-") and is_label(first.part(1)) and statement.members[1:]
    return replace(claim, doubt_if_right=ALTERED) if is_altered or is_negated else claim


def _is_plain_formula(passage: Passage, reading: Reading, asked: Asked) -> bool:
    """Whether it is no chain that may end with the numbers put in."""
    if asked.form.extra.get("inequality"):
        return True
    return not (reading.value.first or re.search(f"{ENDS_IN_A_UNIT}|=.*=", passage.text))


def array_in(statement: Statement, working: Working, asked: Asked) -> Claim | None:
    last = statement.members[-1]
    if is_readable(last, working, asked):
        return Claim((last,))
    if asked.count == 2 and is_a_ratio(statement) and working.names.tree(last):
        return Claim(("[1, ", last, "]"))
    entries = listed(unwrapped(last, "("))
    is_vector = len(entries) == asked.count > 1 and all(map(working.names.tree, entries))
    return vector_of(entries) if is_vector else None


def is_a_ratio(statement: Statement) -> bool:
    """Whether it gives a vector's second entry over its first."""
    ratio = r"\W*([^\W\d_]+)\W*_?\W*2\W*/\W*\1\W*_?\W*1\W*"
    return bool(statement.members[1:] and re.fullmatch(ratio, statement.members[0].text))


def vector_of(entries: Sequence[Passage]) -> Claim:
    return Claim(("[", *[piece for each in entries for piece in (", ", each)][1:], "]"))


def _find_array(working: Working, asked: Asked) -> Claim | None:
    return _find(working, lambda each: array_in(each, working, asked))


def _is_an_equation(statement: Statement) -> bool:
    """Whether it is one such as s^2 + 3 s + 2 = 0, whose last member is no root."""
    first, last = statement.members[0], statement.members[-1]
    return last.text == "0" and first is not last and bool(first.text) and not is_label(first)


def _is_plain_set(passage: Passage, reading: Reading, asked: Asked) -> bool:
    return not re.search(r"= ?0\b(?!\.)|[a-z]{4}", passage.text)


def _find_set(working: Working, asked: Asked) -> Claim | None:
    """The values that end the answer: one list, or the last statement of each name."""
    more = _MORE * says(_STANDS_FOR_MORE, working.typed)
    if more and "0" not in re.findall(r"= ?([\w.]+)", working.typed) and _is_a_set(working, asked):
        is_vague = says(r"\brepeated\b", working.typed)
        return Claim((working.passage,), doubt_if_wrong=more * is_vague)
    results = [each for each in working.statements if not each.is_remark and _may_be_a_result(each)]
    results = [each for each in results if not _is_an_equation(each)]
    results = [
        each
        for each in results
        if is_readable(each.members[-1], working, asked) or stated_in(each.members[-1], None)
    ]
    concluded = [place for place, each in enumerate(results) if each.is_conclusion or each.is_final]
    last = results[concluded[-1] :] if concluded else results
    labels = [each.label.text for each in last if each.label]
    if not last or any(each.is_denied for each in last):
        return None
    pieces = tuple(piece for each in last for piece in (each.members[-1], "; "))[:-1]
    whole = tuple(piece for each in results for piece in (each.members[-1], "; "))[:-1]
    # "s = -1 or s = -2" lists two roots, and hedges nothing.
    hedges = any(each.is_hedged and not each.is_alternative for each in last[1:])
    earlier = [Claim(whole), *(Claim((each.members[-1],)) for each in results)]
    is_mixed = len({label.rstrip("0123456789_{},") for label in labels}) > 1
    is_mixed = is_mixed or says(r"\bzeros?\b", working.typed)
    is_changed = any(each.is_changed for each in last)
    doubt = UNCLEAR * (hedges or is_mixed) or CHANGED * is_changed
    return Claim(pieces, earlier=tuple(earlier), doubt=doubt, doubt_if_wrong=more)


def _is_a_set(working: Working, asked: Asked) -> bool:
    """Whether the whole answer is a list of members, such as `-1, -2 (double)`."""
    is_remarked = re.search(
        patterns.REPEATED.removesuffix("$"), working.passage.text, re.IGNORECASE
    )
    return bool(is_remarked) and is_readable(working.passage, working, asked)


FORMULA = Finder(_find_formula, _is_plain_formula)
ARRAY = Finder(_find_array)
SET = Finder(_find_set, _is_plain_set, may_stand_whole=False)
