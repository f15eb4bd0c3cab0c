"""Find which options an answer chooses."""

import re
from dataclasses import replace

from dashpot.notation.answers import Reading
from dashpot.notation.finding import english
from dashpot.notation.finding.claim import DENIED, UNCLEAR, Asked, Claim, Finder, Working, final
from dashpot.notation.finding.statements import says, with_words
from dashpot.notation.source import Passage, UnreadableError

_OPENING = (
    r"(?i)(?:(?:the|my) )?(?:final )?(?:(?:answers?|choices?|options?)(?: is| are|:)? "
    r"|i (?:choose|pick|think|say)(?: it'?s| it is)? |it(?: is|'s) )*"
)
_EXPLAINED = r",? (?:because|since|as) |[.:](?: |\n)| - |\n| \("


def _find_choice(working: Working, asked: Asked) -> Claim | None:
    passage, options = working.passage, asked.form.extra.get("choices", ())
    if claim := _mentioned(working, options):
        return claim
    opening = re.match(_OPENING, passage.text)
    rest = passage.part(opening.end() if opening else 0)
    reason = re.search(_EXPLAINED, rest.text)
    chosen = rest.part(0, reason.start() if reason else None)
    try:
        asked.read(chosen, asked.form)
    except UnreadableError:
        return None
    others = rest.text[len(chosen.text) :]
    hedges = says(rf"(?:\bor|{english.HEDGE}|\band|\balso)\W+\(?[a-z]\)?(?!\w| \w)", others)
    is_denied = says(english.NOT_AFTER, others) or says(r"^not\b", chosen.text)
    return Claim((chosen,), doubt=DENIED if is_denied else UNCLEAR * hedges)


def _mentioned(working: Working, options: list[str]) -> Claim | None:
    """The option that the words name as their result."""
    passage = working.passage
    named = [each for each in sorted(options, key=len, reverse=True) if len(each) > 1]
    spellings = ["[ -]?".join(map(re.escape, re.sub("[ -]", "", each))) for each in named]
    pattern = "|".join(f"({each})" for each in spellings)
    found = list(re.finditer(rf"(?i)\b(?:{pattern})\b", passage.text)) if named else []
    pieces = [
        (
            passage.part(*each.span()),
            passage.text.count("(", 0, each.start()) > passage.text.count(")", 0, each.start()),
        )
        for each in found
    ]
    statements = with_words(pieces, working.typed)
    candidates = [
        (statement, Claim((statement.passage.part(0, 0), named[(each.lastindex or 1) - 1])))
        for statement, each in zip(statements, found, strict=True)
    ]
    claim = final(candidates, statements) if candidates else None
    if claim is None:
        return None
    offered = tuple(each for each in claim.offered if each.pieces[1] != claim.pieces[1])
    return replace(claim, offered=offered)


def _is_plain(passage: Passage, reading: Reading, asked: Asked) -> bool:
    """Without a list of options, any words can be read as a choice."""
    return "choices" in asked.form.extra or not re.search(f"{_EXPLAINED}|(?i:answer)", passage.text)


CHOICE = Finder(_find_choice, _is_plain)
