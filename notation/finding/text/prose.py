"""Tell the mathematics in a passage from its words.

A word that may be a mistyped symbol stays in its formula, which then cannot be read. So no part of
a formula is dropped unseen.
"""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from dashpot.notation.finding.text import english
from dashpot.notation.finding.text.english import says
from dashpot.notation.finding.text.units import is_unit, without_noun
from dashpot.notation.names import Vocabulary
from dashpot.notation.pieces import enclosures
from dashpot.notation.source import Passage
from dashpot.notation.tables import patterns
from dashpot.notation.tables.spellings import BRACKETS, FUNCTIONS, GREEK, LIMITS
from dashpot.notation.words import Context, splitter_for

Run = tuple[Passage, bool]  # unbroken mathematics, and whether it stands in an aside's brackets

_NUMBER = r"(?:[0-9]+(?:,[0-9]+)*(?:\.[0-9]+)?|\.[0-9]+)(?:[eE][+-]?[0-9]+)?"
_ITEM = (
    r"(?P<prose>[0-9]{1,2}(?:st|nd|rd|th)\b|\b(?:i\.e|e\.g|approx|[Ee]qn?s?|incl|w\.r\.t)\."
    r"|(?:[A-Za-z][a-z]{1,20}'s|[A-Za-z][a-z]{1,9}n't|I'(?:m|ve|ll|d)|[Ww]e'(?:re|ve|ll))\b"
    r"|[dD]'Alembert\w*|[A-Za-z]{2,20}(?:-[a-z]{3,20})+\b(?![_'(])(?<!dot)|degrees? of freedom)"
    rf"|(?P<number>{_NUMBER})|(?P<word>{patterns.WORD})"
    r"|(?P<stop>[\n;,:]|\.(?!\S))|(?P<sign>[^ \x01])"
)
_MATHS_NAMES = "|".join((*GREEK, *filter(str.isalpha, FUNCTIONS), "ddot", "dot"))
_OPEN_ENDED = tuple("+-*/^=")
_UNCLOSED_END = r"[\n;][^\n;]*=|\n[A-Za-z]"  # an open bracket reaches to the next statement
_VERBS = ("think", "guess", "got", "get", "used", "believe", "hope", "took", "found")
_DEEPEST = 3  # asides within asides


@dataclass
class _Item:
    kind: str  # prose, number, unit, word, stop or sign; a bracket is a group, an aside or a list
    passage: Passage

    @property
    def text(self) -> str:
        return self.passage.text


@dataclass(frozen=True)
class Cutter:
    vocabulary: Vocabulary
    kept: Collection[str]  # words that are never prose

    def runs(self, passage: Passage, in_brackets: bool = False, depth: int = 0) -> Iterator[Run]:
        items = self._items(passage, depth)
        run: list[_Item] = []
        for place, item in enumerate([*items, _Item("stop", passage.part(0, 0))]):
            if item.text == "\n" and run and _goes_on(run, items[place + 1 : place + 400]):
                continue
            if item.kind not in ("prose", "stop", "aside", "list"):
                run.append(item)
                continue
            if any(each.kind != "sign" for each in run):
                start, end = run[0].passage.start, run[-1].passage.end
                yield Passage(passage.source, start, end), in_brackets
            run = []
            if item.kind in ("aside", "list"):
                yield from self.runs(_inside(item), in_brackets or item.kind == "aside", depth + 1)

    def _items(self, passage: Passage, depth: int) -> list[_Item]:
        text, items, index = passage.text, list[_Item](), 0
        closing = dict(enclosures(text))
        pattern = re.compile(_ITEM)
        while found := pattern.search(text, index):
            start, kind = found.start(), found.lastgroup or ""
            if found[0] in BRACKETS and start not in closing:
                closing[start] = start + len(
                    re.split(_UNCLOSED_END, text[start + 1 :], maxsplit=1)[0]
                )
            index = closing[start] + 1 if start in closing else found.end()
            piece = Passage(passage.source, passage.start + start, passage.start + index)
            items.append(_Item("group" if start in closing else kind, piece))
        _mark_units(items)
        self._mark_prose(items)
        for place, item in enumerate(items):
            before, after = _beside(items, place)
            if item.kind == "group" and depth < _DEEPEST:
                item.kind = self._bracket_kind(item, before, after)
            elif item.text == "-" and _is_dash(item, before, after):
                item.kind = "stop"
        return items

    def _mark_prose(self, items: list[_Item]) -> None:
        wordy = {place for place, item in enumerate(items) if self._is_wordy(item)}
        wordy -= {place for place in wordy if self._is_a_name(items, place, wordy)}
        for place, item in enumerate(items):
            before, after = _beside(items, place)
            is_pronoun = item.text.lower() == "i" and after.text in _VERBS
            if is_pronoun or (item.text in ("I", "a", "A") and before.kind in ("prose", "stop")):
                is_symbol = item.text in "aA" and after.text in ("is", "and", "as", "matrix")
                is_article = item.text == "a" and before.kind == "prose" and after.kind == "number"
                is_worded = place + 1 in wordy or after.kind == "prose" or is_article
                item.kind = "prose" if is_worded and not is_symbol else item.kind
            elif before.kind in ("unit", "stop") and re.fullmatch("[AC]?CW|[ac]?cw", item.text):
                is_a_sense = after.kind == "stop" and item.text.lower() not in self.kept
                item.kind = "prose" if is_a_sense else item.kind
            elif place in wordy and _is_prose(items, place, wordy):
                item.kind = "prose"
            elif before.kind == "prose" and re.fullmatch(r"\(?[0-9]{1,2}[a-z]?\)?", item.text):
                is_numbered = re.fullmatch(english.NUMBERED, before.text.rstrip(".").lower())
                if (is_numbered or item.kind == "group") and after.kind != "unit":
                    item.kind = "prose"  # mass 2, or equation (1)

    def _is_a_name(self, items: list[_Item], place: int, wordy: set[int]) -> bool:
        """Whether a word such as "vs" or "is" stands in a formula, for v_s or i_s."""
        word, (before, after) = items[place].text.lower(), _beside(items, place)
        if all(word != name.replace("_", "").lower() for name in self.vocabulary.names):
            return False
        is_term = before.text in _OPEN_ENDED or after.text in ("=", "+", "*", "/", "^")
        is_first = before.kind == "stop" and after.text == "-"
        is_factor = after.kind == "stop" and bool(before.text) and place - 1 not in wordy
        return is_term or is_first or is_factor or word == "vs"

    def _is_wordy(self, item: _Item) -> bool:
        """Whether an item may be a word of a sentence."""
        word = item.text
        if item.kind != "word" or word.lower() in self.kept or word in self.vocabulary.names:
            return False
        if word.lower() in english.COMMON or word.lower() in english.OPERATIONS:
            return len(word) > 2 or word[1].islower()
        if not re.fullmatch("[A-Za-z][a-z]{2,}|[A-Z]{3,}", word) or not says("[aeiouy]", word):
            return False
        if len(word) > LIMITS["word"] or re.fullmatch(f"(?i)[a-z]?(?:{_MATHS_NAMES})+", word):
            return False
        return not splitter_for(self.vocabulary).splits(word, Context(False, False, False, True))[0]

    def _bracket_kind(self, group: _Item, before: _Item, after: _Item) -> str:
        """Whether a bracket is an aside, a list of statements, or a part of a formula."""
        inside, opening = _inside(group), group.text[0]
        is_apart = after.kind in ("stop", "prose") and not _is_glued(before, group)
        if "=" in inside.text and before.kind == "stop" and is_apart:
            return "aside" if opening == "(" and before.text else "list"
        if (
            opening not in "(["
            or group.text[-1] != BRACKETS[opening]
            or before.text in _OPEN_ENDED
            or _is_glued(before, group)
        ):
            return "group"
        if before.kind == "number" and is_unit(inside.text):
            return "group"
        items = self._items(inside, _DEEPEST)
        kinds = {item.kind for item in items}
        if "prose" in kinds or (before.kind == "number" and any(map(self._is_wordy, items))):
            return "aside"
        follows_value = before.kind not in ("stop", "prose")
        lists = follows_value and "stop" in kinds and bool(kinds & {"word"})
        restates = follows_value and ("unit" in kinds or inside.text.endswith(("°", "%")))
        restates = restates and (before.kind in ("unit", "number") or before.text in "°%")
        is_aside = restates or (opening == "(" and (lists or "=" in inside.text))
        return "aside" if is_apart and is_aside else "group"


def _mark_units(items: list[_Item]) -> None:
    """The words of a unit belong to the number before them: `2 metres per second`."""
    for place, item in enumerate(items):
        words = items[place + 1 : place + 8] if item.kind == "number" else []
        for end in range(len(words), 0, -1):
            if words[end - 1].kind != "word" or any(each.kind == "stop" for each in words[:end]):
                continue
            text = item.passage.source.text[item.passage.end : words[end - 1].passage.end]
            goes_on = words[end:] and words[end].kind != "stop"
            is_inch = not re.search(r"\bin\b" if goes_on else r"\bin .", text)
            if is_inch and is_unit(without_noun(text)):
                for word in (each for each in words[:end] if each.kind == "word"):
                    word.kind = "unit"
                break


def _is_prose(items: list[_Item], place: int, wordy: set[int]) -> bool:
    item, (before, after) = items[place], _beside(items, place)
    word = item.text.lower()
    in_sentence = bool({place - 1, place + 1} & wordy) or "prose" in (before.kind, after.kind)
    if after.text.startswith("(") and _is_glued(item, after):  # a function
        return in_sentence and word in english.COMMON
    if word in english.OPERATIONS:
        return before.kind in ("prose", "stop") and (place + 1 in wordy or after.kind == "stop")
    if after.text in ("+", "*", "/", "^"):
        return (
            word in english.LINKS
            or place + 2 == len(items)
            or (after.text == "/" and place + 2 in wordy)
        )
    if before.text in ("*", "/", "^") and _is_glued(before, item):
        return items[place - 2].kind == "prose"
    is_alone = before.kind == "stop" == after.kind
    # One word after a bare number may be a unit that is not known.
    is_long = before.kind != "number" and len(word) > (3 if before.kind in ("stop", "unit") else 6)
    return word in english.COMMON or in_sentence or is_alone or is_long


def _inside(bracket: _Item) -> Passage:
    return bracket.passage.part(1, len(bracket.text) - 1)


def _beside(items: list[_Item], place: int) -> tuple[_Item, _Item]:
    nothing = _Item("stop", Passage(items[place].passage.source, 0, 0))
    return items[place - 1] if place else nothing, (*items[place + 1 : place + 2], nothing)[0]


def _is_glued(first: _Item, second: _Item) -> bool:
    between = first.passage.source.text[first.passage.end : second.passage.start]
    return "stop" not in (first.kind, second.kind) and not between.strip("\x01")


def _is_dash(dash: _Item, before: _Item, after: _Item) -> bool:
    """Whether a minus sign is punctuation: "Mass 1 - m x'' = f", or "2 s - one full swing"."""
    source = dash.passage.source
    if source.typed[source.position(dash.passage.start)] == "—" and before.kind != "stop":
        return after.kind == "prose" or before.kind in ("unit", "number", "prose")
    if _is_glued(before, dash) or _is_glued(dash, after):
        return before.kind == "prose" == after.kind
    if before.kind == "prose":
        return before.text.lower() not in english.LINKS
    return after.kind == "prose" and before.kind in ("unit", "number", "stop")


def _goes_on(run: list[_Item], rest: list[_Item]) -> bool:
    """Whether a statement runs on to the next line."""
    line: list[str] = []
    for item in rest:
        if item.kind in ("stop", "prose") and (line or item.text != "\n"):
            break
        line += [item.text] * (item.text != "\n")
    if not line:
        return False
    if run[-1].text in _OPEN_ENDED:
        return "=" not in line or run[-1].text != "="
    is_equation = any(item.text == "=" for item in run)
    if run[-1].passage.source.latex and not is_equation and run[-1].text[0] == line[0][0] == "[":
        return True  # a product of matrices
    return line[0] == "=" or (is_equation and "=" not in line and line[0] in _OPEN_ENDED)
