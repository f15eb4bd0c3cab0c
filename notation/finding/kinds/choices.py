"""Find which options an answer chooses, or what it counts."""

import re
from collections.abc import Sequence
from dataclasses import replace
from difflib import get_close_matches

from dashpot.notation.answers import Reading
from dashpot.notation.finding.claim import DENIED, UNCLEAR, Asked, Claim, Finder, Working, final
from dashpot.notation.finding.text import english
from dashpot.notation.finding.text.english import says
from dashpot.notation.finding.text.prose import Run
from dashpot.notation.finding.text.statements import with_words
from dashpot.notation.source import Passage, UnreadableError
from dashpot.notation.tables import patterns
from dashpot.notation.tables.units import COUNTED, NUMBER_WORDS

_OPENING = (
    r"(?i)(?:(?:the|my) )?(?:final )?(?:(?:answers?|choices?|options?)(?: is| are|:)? "
    r"|i (?:choose|pick|think|say)(?: it'?s| it is)? |it(?: is|'s) )*"
)
_LETTER = r"(?i)(?:^|[\s(])([a-z])\)|^([a-z])[.,:] |\b(?:option|choice) ([a-z])\b"
_MISSPELT = 0.8  # how alike a word must be to an option, and to no other
_EXPLAINED = r",? (?:because|since|as|not) |[.:](?: |\n)| - |\n| \("
_LARGER = r"\b(?:twenty|thirty|forty|fifty|hundred|thousand)\b"
_VERDICT = r"^\W*$|\b(?:system|it|this|answer)(?: is|'s| must be| would be)\W*(?:\w+ ){0,2}\W*$"
_COUNT_IN_WORDS = (
    rf"(?i)\b(?:{'|'.join(NUMBER_WORDS)})\b"
    r"(?<!\bone(?= (?!deg|dof|coord|state|var)))(?<!the one)"
    r"|(?<![\w.^/*+-])[0-9]+(?= ?dofs?\b|(?: - | ?\()[^0-9=]*$)"
)


def _find_choice(working: Working, asked: Asked) -> Claim | None:
    passage, options = working.passage, asked.form.extra.get("choices", ())
    if claim := _copied(working.typed, options, asked.form.extra.get("texts", ())):
        return claim
    if claim := _mentioned(working, options):
        letters = re.findall(_LETTER, passage.text)
        places = [ord("".join(each).lower()) - ord("a") for each in letters]
        differs = any((options[n],) != claim.pieces for n in places if n < len(options))
        return replace(claim, doubt=claim.doubt or UNCLEAR * differs)
    opening = re.match(_OPENING, passage.text)
    rest = passage.part(opening.end() if opening else 0)
    reason = re.search(_EXPLAINED, rest.text)
    chosen = rest.part(0, reason.start() if reason else None)
    try:
        asked.read(chosen, asked.form)
    except UnreadableError:
        word = chosen.text.lower()
        alike = [each for each in options if each[:3] == word[:3] and len(each) == len(word)]
        near = get_close_matches(word, alike, cutoff=_MISSPELT)
        return Claim((near[0],)) if len(near) == 1 and chosen.text == passage.text else None
    others = rest.text[len(chosen.text) :]
    hedges = says(rf"(?:\bor|{english.HEDGE}|\band|\balso|\bnot)\W+\(?[a-z]\)?(?!\w| \w)", others)
    is_denied = says(english.NOT_AFTER, others) or says(r"^not\b", chosen.text)
    return Claim((chosen,), doubt=DENIED if is_denied else UNCLEAR * hedges)


def _copied(typed: str, options: Sequence[str], texts: Sequence[str]) -> Claim | None:
    """The options whose printed words are copied, one on each line, with or without the letter."""
    printed = dict(zip(options, map(_as_printed, texts), strict=False))
    chosen, doubt = [], ""
    for line in filter(None, map(str.strip, typed.splitlines() if printed else ())):
        named = [each for each in printed if printed[each] == _as_printed(line)]
        lettered = re.match(patterns.LETTERED, line)
        if not named and lettered and (letter := lettered[1].lower()) in printed:
            words = _as_printed(lettered[2])
            named = [each for each in printed if printed[each] == words]
            named = named or [each for each in printed if words and words in printed[each]]
            if not named and re.match(rf"\(?\w\)?(?:{_EXPLAINED})", line):
                return None  # the words give a reason
            named, doubt = [letter], doubt or UNCLEAR * (named != [letter])
        if not named:
            return None
        chosen.append(named[0])
        doubt = doubt or UNCLEAR * (len(named) > 1)
    return Claim(("; ".join(chosen),), doubt=doubt) if chosen else None


def _as_printed(text: str) -> str:
    return re.sub(r"[\s$\\{}_]|,(?!\d)|\.\s*$", "", text.lower().replace("−", "-"))


def _mentioned(working: Working, options: list[str]) -> Claim | None:
    """The option that the words name as their result."""
    named = [each for each in sorted(options, key=len, reverse=True) if len(each) > 1]
    spellings = ["[ -]?".join(map(re.escape, re.sub("[ -]", "", each))) for each in named]
    pattern = "|".join(f"({each})" for each in spellings)
    found = list(re.finditer(rf"(?i)\b(?:{pattern})\b", working.passage.text)) if named else []
    statements = with_words([_run(working.passage, *each.span()) for each in found], working.typed)
    mentions = {
        statement: named[(each.lastindex or 1) - 1]
        for statement, each in zip(statements, found, strict=True)
    }
    if (
        len(options) == 2
        and len(set(mentions.values())) == 1
        and all(each.is_denied for each in statements)
    ):
        is_sure = not any(says(english.HEDGE, each.lead + each.tail) for each in statements)
        other = [each for each in options if each not in mentions.values()]
        return Claim(tuple(other), doubt=DENIED * (not is_sure))
    # To rule out one option and then to choose another is no hedge.
    stated = [each for each in statements if not each.is_denied] or statements
    if stated and says(_VERDICT, stated[0].lead) and not any(each.is_conclusion for each in stated):
        stated = [
            each
            for each in stated
            if each is stated[0]
            or each.is_hedged
            or says(_VERDICT, each.lead)
            or says(r"^\W*(?:and\W*)?$", each.lead)
        ]
    claim = final([(each, Claim((mentions[each],))) for each in stated], stated)
    if claim is None:
        return None
    is_ruled_out = any(each.is_denied and (mentions[each],) == claim.pieces for each in statements)
    offered = tuple(each for each in claim.offered if each.pieces != claim.pieces)
    return replace(claim, offered=offered, doubt=claim.doubt or DENIED * is_ruled_out)


def _run(passage: Passage, start: int, end: int) -> Run:
    before = passage.text[:start]
    return passage.part(start, end), before.count("(") > before.count(")")


def _find_count(working: Working, asked: Asked) -> Claim | None:
    passage = working.passage
    runs = [
        (each.passage, each.in_brackets)
        for each in working.statements
        if re.fullmatch(r"\{?[0-9]+\}?", each.members[-1].text)
    ]
    for each in working.statements:  # "5 coords"
        if found := re.fullmatch(r"([0-9]+) [A-Za-z]{3,}", each.passage.text):
            runs.append((each.passage.part(0, found.end(1)), each.in_brackets))
    for word in re.finditer(_COUNT_IN_WORDS, passage.text):
        run = _run(passage, *word.span())
        if not any(each.start <= run[0].start < each.end for each, _ in runs):
            runs.append(run)
    statements = with_words(sorted(runs, key=lambda run: run[0].start), working.typed)
    for place, statement in enumerate(statements[1:], 1):
        # What follows a colon or a dash lists what was counted.
        lists = statements[place - 1].is_remark or says(
            r"^[^.]{0,40}(?::| ?[-–—] )", statement.lead
        )
        is_new = "\n" in statement.lead or statement.is_conclusion or statement.is_final
        if lists and not is_new and not says(r"\.\s", statement.lead) and not statement.members[1:]:
            statements[place] = replace(statement, is_remark=True)
    counted = [each for each in statements if says(rf"^\W*{COUNTED.rstrip('$')}", each.tail)]
    if len(counted) == 1 and not any(each.is_conclusion or each.members[1:] for each in statements):
        kept = [each for each in statements if each in counted or each.is_hedged or each.is_final]
        statements = [each for each in statements if each in kept or each.stands_alone]
    claim = final([(each, Claim((each.members[-1],))) for each in statements], statements)
    main = [each for each in statements if not each.is_remark]
    is_a_sum = (
        main[1:] and says(r"\b(?:and|plus)\W*$", main[-1].lead) and not main[-1].is_conclusion
    )
    if claim and (is_a_sum or says(_LARGER, passage.text)):
        return replace(claim, doubt=UNCLEAR)
    if claim and (opening := re.match(r"[0-9]+ +[A-Za-z]", passage.text)):
        return replace(
            claim, earlier=(*claim.earlier, Claim((passage.part(0, opening.end() - 1),)))
        )
    return claim


def _is_plain(passage: Passage, reading: Reading, asked: Asked) -> bool:
    """Without a list of options, any words can be read as a choice."""
    has_words = re.search(f"{_EXPLAINED}|(?i:answer|option|choice|think|not )", passage.text)
    return "choices" in asked.form.extra or not has_words


CHOICE = Finder(_find_choice, _is_plain)
COUNT = Finder(_find_count)
