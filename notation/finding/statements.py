"""Cut an answer into its mathematical statements, each with the words around it."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from dashpot.notation.finding import english
from dashpot.notation.finding.units import is_unit
from dashpot.notation.names import Vocabulary
from dashpot.notation.pieces import enclosures, is_label, split
from dashpot.notation.source import Passage
from dashpot.notation.tables import patterns
from dashpot.notation.tables.spellings import FUNCTIONS, GREEK, LIMITS
from dashpot.notation.words import Context, splitter_for

_NUMBER = r"(?:[0-9]+(?:,[0-9]+)*(?:\.[0-9]+)?|\.[0-9]+)(?:[eE][+-]?[0-9]+)?"
_ITEM = (
    r"(?P<prose>[0-9]+(?:st|nd|rd|th)\b|\b(?:i\.e|e\.g|approx|eqn?s?|Eqn?s?|incl|w\.r\.t)\."
    r"|[A-Za-z]+'(?:s|t|m|re|ve|ll)\b(?<=[a-z]{2}'.)|I'(?:m|ve|ll|d)\b|[dD]'Alembert\w*"
    r"|[A-Za-z]{2,}(?:-[a-z]{3,})+\b(?![_'(]))"
    rf"|(?P<number>{_NUMBER})|(?P<word>{patterns.WORD})"
    r"|(?P<stop>[\n;,:]|\.(?!\S))|(?P<sign>[^ \x01])"
)
_MATHS_WORD = rf"(?i)[a-z]{{0,3}}?(?:{'|'.join((*GREEK, *filter(str.isalpha, FUNCTIONS)))}|d?dot)+"
_SENTENCE_END = r"[\n;]|[.?!](?!\S)"
_OPEN_ENDED = tuple("+-*/^=")


@dataclass(frozen=True, eq=False)
class Statement:
    passage: Passage
    lead: str  # as typed since the statement before
    tail: str  # as typed until the next statement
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
    def has_words(self) -> bool:
        """Whether its sentence has words before it."""
        return bool(re.search(r"(?<![\\{a-zA-Z])[A-Za-z]{2}", _last_sentence(self.lead)))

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
        return says(english.NOT_BEFORE, self.lead[-80:]) or says(english.NOT_AFTER, self.tail)

    @property
    def is_hedged(self) -> bool:
        words = f"{self.lead} {re.split(_SENTENCE_END, self.tail)[0]}"
        return self.is_alternative or self.is_denied or says(english.HEDGE, words)


def says(pattern: str, words: str) -> bool:
    return bool(re.search(pattern, words, re.IGNORECASE))


def _last_sentence(words: str) -> str:
    return re.split(_SENTENCE_END, words)[-1]


@dataclass
class _Item:
    kind: str  # prose, number, word, stop, sign, group or aside
    passage: Passage

    @property
    def text(self) -> str:
        return self.passage.text


def statements_in(
    passage: Passage, typed: str, vocabulary: Vocabulary, kept: Collection[str] = ()
) -> list[Statement]:
    """`typed` is the answer with its markup. The words of `kept` are never taken for prose."""
    found = list(_Cutter(vocabulary, kept).runs(passage, False))
    if len(found) > 2 * LIMITS["lines"]:
        raise passage.refusal("many", LIMITS["lines"])
    return with_words(found, typed)


def with_words(found: list[tuple[Passage, bool]], typed: str) -> list[Statement]:
    """The statements of these passages, each with whether it stands in brackets."""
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
        checks = says(english.CHECK, lead[-80:])
        tail = typed[spans[place][1] : spans[place + 1][0]]
        statement = Statement(each, lead, tail, in_brackets or in_reason or checks)
        statements.append(replace(statement, is_remark=False) if statement.is_final else statement)
    return statements


def span_of(passage: Passage) -> tuple[int, int]:
    """Where a passage was typed."""
    places = passage.source.positions[passage.start : passage.end]
    start = passage.source.position(passage.start)
    return (min(places), max(places) + 1) if places else (start, start)


@dataclass(frozen=True)
class _Cutter:
    vocabulary: Vocabulary
    kept: Collection[str]

    def runs(
        self, passage: Passage, in_brackets: bool, depth: int = 0
    ) -> Iterator[tuple[Passage, bool]]:
        """Each unbroken run of mathematics."""
        items = self.items(passage, depth)
        run: list[_Item] = []
        for place, item in enumerate([*items, _Item("stop", passage.part(0, 0))]):
            if item.text == "\n" and run and _goes_on(run, items[place + 1 :]):
                continue
            if item.kind not in ("prose", "stop", "aside", "list"):
                run.append(item)
                continue
            if any(each.kind != "sign" for each in run):
                yield (
                    Passage(passage.source, run[0].passage.start, run[-1].passage.end),
                    in_brackets,
                )
            run = []
            if item.kind in ("aside", "list"):
                inside = item.passage.part(1, len(item.text) - 1)
                yield from self.runs(inside, in_brackets or item.kind == "aside", depth + 1)

    def items(self, passage: Passage, depth: int) -> list[_Item]:
        text, items, index = passage.text, list[_Item](), 0
        closing = dict(enclosures(text))
        pattern = re.compile(_ITEM)
        while found := pattern.search(text, index):
            start, kind = found.start(), found.lastgroup or ""
            index = closing[start] + 1 if start in closing else found.end()
            piece = Passage(passage.source, passage.start + start, passage.start + index)
            items.append(_Item("group" if start in closing else kind, piece))
        self.mark_units(items)
        self.mark_prose(items)
        for place, item in enumerate(items):
            before, after = _beside(items, place)
            if item.kind == "group" and depth < 3:
                item.kind = self.bracket_kind(item, before, after, depth)
            elif item.text == "-" and _is_dash(item, before, after):
                item.kind = "stop"
        return items

    def mark_units(self, items: list[_Item]) -> None:
        """The words of a unit belong to the number before them: `2 metres per second`."""
        for place, item in enumerate(items):
            if item.kind != "number":
                continue
            source, words = item.passage.source, items[place + 1 : place + 8]
            for end in range(len(words), 0, -1):
                if words[end - 1].kind != "word" or any(w.kind == "stop" for w in words[:end]):
                    continue
                text = source.text[item.passage.end : words[end - 1].passage.end]
                goes_on = words[end:] and words[end].kind != "stop"
                if re.search(r"\bin\b" if goes_on else r"\bin .", text):
                    continue
                if is_unit(re.sub(" of [a-z]+ (?=per)", " ", text).strip()):
                    for word in words[:end]:
                        word.kind = "unit" if word.kind == "word" else word.kind
                    break

    def mark_prose(self, items: list[_Item]) -> None:
        wordy = {place for place, item in enumerate(items) if self.is_wordy(item)}
        for place in sorted(wordy):
            before, after = _beside(items, place)
            word = items[place].text
            in_sentence = bool({place - 1, place + 1} & wordy) or "prose" in (
                before.kind,
                after.kind,
            )
            if word.lower() in english.OPERATIONS:
                is_prose = {before.kind, after.kind} <= {"prose", "stop"} | (
                    {"word"} if place + 1 in wordy else set()
                )
            elif after.text in ("+", "*", "/", "^") and after.kind == "sign":
                is_prose = not _is_glued(items[place], after) and in_sentence and after.text != "+"
            elif before.text in ("*", "/", "^") and _is_glued(before, items[place]):
                is_prose = place - 2 in wordy
            else:
                alone = before.kind == "stop" and (after.kind == "stop" or len(word) > 3)
                follows_value = before.kind in ("unit", "number") and len(word) > 3
                is_prose = word.lower() in english.COMMON or in_sentence or alone or follows_value
            if is_prose:
                items[place].kind = "prose"
        for place, item in enumerate(items):
            before, after = _beside(items, place)
            if item.text in ("I", "a", "A") and after.kind == "prose":
                is_article = before.kind in ("prose", "stop") and after.text not in ("is", "and")
                item.kind = "prose" if is_article else item.kind
            elif re.fullmatch(r"\(?[0-9]{1,2}[a-z]?\)?", item.text) and before.kind == "prose":
                numbered = re.fullmatch(english.NUMBERED, before.text.rstrip("."), re.IGNORECASE)
                if (numbered or item.kind == "group") and after.kind != "unit":
                    item.kind = "prose"

    def is_wordy(self, item: _Item) -> bool:
        """Whether an item may be a word of a sentence."""
        word = item.text
        if item.kind != "word" or word.lower() in self.kept or word in self.vocabulary.names:
            return False
        if word.lower() in english.COMMON or word.lower() in english.OPERATIONS:
            return len(word) > 2 or word[1].islower()
        if not re.fullmatch("[A-Za-z][a-z]{2,}|[A-Z]{3,}", word) or not says("[aeiouy]", word):
            return False
        if len(word) > LIMITS["word"] or re.fullmatch(_MATHS_WORD, word):
            return False
        return not splitter_for(self.vocabulary).splits(word, Context(False, False, False, True))[0]

    def bracket_kind(self, group: _Item, before: _Item, after: _Item, depth: int) -> str:
        """Whether a bracket is an aside, a list of statements, or a part of a formula."""
        inside = group.passage.part(1, len(group.text) - 1)
        apart = after.kind in ("stop", "prose") and not _is_glued(before, group)
        if "=" in inside.text and before.kind == "stop" and apart:
            return "aside" if group.text[0] == "(" and before.text else "list"
        if group.text[0] not in "([" or before.text in _OPEN_ENDED or _is_glued(before, group):
            return "group"
        if before.kind == "number" and is_unit(inside.text):
            return "group"
        items = self.items(inside, 3)
        if any(item.kind == "prose" for item in items):
            return "aside"
        follows_value = before.kind not in ("stop", "prose")
        has_more = any(item.text == "=" or item.kind == "stop" for item in items)
        restates = before.kind == "unit" or (before.kind == "number" and len(items) > 1)
        is_aside = group.text[0] == "(" and ("=" in inside.text or (follows_value and has_more))
        return "aside" if apart and (is_aside or (restates and _has_unit(items))) else "group"


def _has_unit(items: list[_Item]) -> bool:
    return any(item.kind == "unit" or item.text in "°%" for item in items)


def _beside(items: list[_Item], place: int) -> tuple[_Item, _Item]:
    nothing = _Item("stop", Passage(items[place].passage.source, 0, 0))
    return items[place - 1] if place else nothing, (*items[place + 1 : place + 2], nothing)[0]


def _is_glued(first: _Item, second: _Item) -> bool:
    between = first.passage.source.text[first.passage.end : second.passage.start]
    return first.kind != "stop" and not between.strip("\x01")


def _is_dash(dash: _Item, before: _Item, after: _Item) -> bool:
    """Whether a minus sign is punctuation: "Mass 1 - m x'' = f", or "2 s - one full swing"."""
    if _is_glued(before, dash) or _is_glued(dash, after):
        return before.kind == "prose" == after.kind
    if before.kind == "prose":
        return not says(f"{english.MAIN_CLAUSE}|equals|and", before.text)
    source = dash.passage.source
    is_long = source.typed[source.position(dash.passage.start)] == "—"
    return after.kind == "prose" and (is_long or before.kind in ("unit", "number", "stop"))


def _goes_on(run: list[_Item], rest: list[_Item]) -> bool:
    """Whether a statement runs on to the next line."""
    start = next((place for place, item in enumerate(rest[:9]) if item.text != "\n"), 0)
    line = []
    for item in rest[start : start + 400]:
        if item.kind in ("stop", "prose"):
            break
        line.append(item.text)
    if not line:
        return False
    if line[0] == "=":
        return True
    if run[-1].text in _OPEN_ENDED:
        return "=" not in line or run[-1].text != "="
    return (
        "=" not in line
        and line[0] in _OPEN_ENDED
        and len(line) > 1
        and any(item.text == "=" for item in run)
    )
