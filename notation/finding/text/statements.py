"""Cut an answer into its mathematical statements, each with the words around it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from dashpot.notation.finding.text import english
from dashpot.notation.finding.text.english import says
from dashpot.notation.finding.text.prose import Run
from dashpot.notation.finding.text.tables import headings_at
from dashpot.notation.pieces import is_label, split
from dashpot.notation.source import Passage
from dashpot.notation.tables.spellings import LIMITS

_SENTENCE_END = r"[\n;]|[.?!](?!\S)"


@dataclass(frozen=True, eq=False)
class Statement:
    passage: Passage
    lead: str  # as typed since the statement before
    tail: str  # as typed until the next statement
    in_brackets: bool = False
    is_remark: bool = False  # it stands in a reason, a check or brackets

    @cached_property
    def members(self) -> list[Passage]:
        """The members of its chain. The first is empty where words stand before the `=`."""
        return split(self.passage, "=")

    @property
    def label(self) -> Passage | None:
        first = self.members[0]
        return first if self.members[1:] and is_label(first) else None

    @property
    def is_heading(self) -> bool:
        return self.passage.source.text[self.passage.end :].lstrip(" \x01").startswith(":")

    @property
    def has_words(self) -> bool:
        """Whether its sentence has words before it."""
        return bool(re.search(r"(?<![\\{a-zA-Z])[A-Za-z]{2}", _last_sentence(self.lead)))

    @property
    def is_bare(self) -> bool:
        """Whether no word or mark says what it is, nor that it holds only roughly."""
        is_rough = says(r"≈|\\approx", self.passage.source.typed[slice(*span_of(self.passage))])
        return not (self.has_words or self.is_remark or self.is_conclusion or is_rough)

    @property
    def stands_alone(self) -> bool:
        return len(self.members) == 1 and not self.has_words

    @property
    def is_conclusion(self) -> bool:
        return says(english.CONCLUSION, self.lead)

    @property
    def is_final(self) -> bool:
        source = self.passage.source
        own = source.typed[source.position(self.passage.start) : source.position(self.passage.end)]
        return says(english.FINAL, self.lead[-60:] + own)

    @property
    def is_alternative(self) -> bool:
        return says(english.OR, self.lead[-80:])

    @property
    def is_denied(self) -> bool:
        if any(each.text.endswith(tuple("<>!+-")) for each in self.members[:-1]):  # as in !=
            return True
        return says(english.NOT_BEFORE, self.lead[-80:]) or says(english.NOT_AFTER, self.tail)

    @property
    def is_changed(self) -> bool:
        """Whether the words make something else of it: "half of 2 s", or "2 s, doubled"."""
        before = len(self.members) == 1 and says(english.CHANGES_BEFORE, self.lead[-60:])
        seems = says(r"\b(?:looks|seems|appears)\b", self.lead) and says(r"^\W*but\b", self.tail)
        return before or seems or says(english.CHANGES_AFTER, self.tail)

    @property
    def is_hedged(self) -> bool:
        words = f"{self.lead} {re.split(_SENTENCE_END, self.tail)[0]}"
        return self.is_alternative or self.is_denied or says(english.HEDGE, words)


def _last_sentence(words: str) -> str:
    return re.split(_SENTENCE_END, words)[-1]


def with_words(found: Sequence[Run], typed: str) -> list[Statement]:
    """The statements that these runs make. `typed` is the answer with its comments."""
    if len(found) > LIMITS["lines"]:
        raise found[-1][0].refusal("many", LIMITS["lines"])
    spans = [(0, 0), *(span_of(each) for each, _ in found), (len(typed), 0)]
    statements: list[Statement] = []
    in_reason = opens_sentence = False
    for place, (each, in_brackets) in enumerate(found, 1):
        lead = typed[spans[place - 1][1] : spans[place][0]]
        sentence = _last_sentence(lead)
        if place == 1 or sentence != lead:
            in_reason, opens_sentence = False, True
        elif not statements[-1].is_remark:
            opens_sentence = False
        ends = english.MAIN_CLAUSE if opens_sentence else english.CONCLUSION
        for cue in re.finditer(f"(?P<reason>{english.REASON})|{ends}", sentence, re.IGNORECASE):
            in_reason = bool(cue["reason"])
        checks = says(english.CHECK, _last_sentence(lead.rstrip()))
        if lead.strip() == "to" and statements and statements[-1].lead.rstrip().endswith("from"):
            lead, in_reason = " and then to ", False  # a change, and no range
        tail = typed[spans[place][1] : spans[place + 1][0]]
        if headings := headings_at(typed, spans[place][0]):
            lead = f"\n{headings}: "
        statement = Statement(each, lead, tail, in_brackets, in_brackets or in_reason or checks)
        statements.append(replace(statement, is_remark=False) if statement.is_final else statement)
    return statements


def span_of(passage: Passage) -> tuple[int, int]:
    """Where a passage was typed."""
    places = passage.source.positions[passage.start : passage.end]
    start = passage.source.position(passage.start)
    return (min(places), max(places) + 1) if places else (start, start)
