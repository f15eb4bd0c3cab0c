"""Split a run of letters, such as m1gsinθ, into a problem's names and functions."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from dashpot.notation.names import RATE, SPELT_OUT, Vocabulary, name_pattern
from dashpot.notation.special.spare import imaginary_letter, spare_meaning
from dashpot.notation.tables.spellings import (
    CALLED,
    DEVIATIONS,
    FUNCTIONS,
    GREEK,
    IMAGINARY,
    LIMITS,
    MORE_FUNCTIONS,
    POLAR,
    RATES,
    SPARE_FUNCTIONS,
)

_NUMBER = re.compile(r"[0-9]+(?:\.[0-9]+)?")
_RATE = re.compile(RATE)
_LONG_SUBSCRIPT = re.compile(r"_[A-Za-z0-9]{2}")
_ONE_SUBSCRIPT = re.compile(r"_[A-Za-z0-9]$")
_DIGITS = tuple("0123456789")


class Piece(NamedTuple):
    kind: str  # name, constant, function, number, euler, ∠, d, dt or δ
    value: str
    start: int
    end: int
    order: int = 0
    slips: int = 0  # 1 if its case is forgiven
    spare: bool = False  # an undeclared letter, in its mathematical meaning


class Context(NamedTuple):
    latex: bool
    leibniz: bool  # the passage has a dt below a line
    raised: bool  # a ^ follows the word
    applied: bool  # what follows it could be an argument
    called: bool = False  # a bracket follows
    timed: bool = False  # and has t in it
    inner: bool = False  # it is glued to a number or a sign before it
    exact: bool = False  # letter case is not forgiven


Split = tuple[Piece, ...]


class Splitter:
    """Splits words by one vocabulary. It is shared, and remembers its latest splits."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self.entries: dict[str, list[tuple[str, str, re.Pattern[str], bool]]] = {}
        self.plain = [name for name in vocabulary.names if "_" not in name]
        for name in vocabulary.names:
            self._learn("name", name, name_pattern(name), name)
        for spelling, function in (FUNCTIONS | MORE_FUNCTIONS).items():
            self._learn("function", function, re.escape(spelling), spelling)
        for spelling, function in CALLED.items():
            if spelling not in vocabulary.names:
                self._learn("called", function, f"{spelling}$", spelling)
        self.imaginary = imaginary_letter(vocabulary.names)
        spare = [("constant", "pi", "pi"), ("constant", "pi", "π"), ("name", "t", "t")]
        spare += [("constant", "deg", word) for word in ("degrees", "degree", "deg")]
        spare += [("∠", word, word) for word in POLAR]
        if vocabulary.imaginary:
            spare += [("constant", self.imaginary, letter) for letter in "ij"]
        for kind, value, spelling in spare:
            if (spelling if value in IMAGINARY else value) not in vocabulary.names:
                self._learn(kind, value, spelling, spelling)
        self.splits = lru_cache(maxsize=512)(self._splits)
        self.plainly_spelt = dict(self._plain_spellings())

    def _plain_spellings(self) -> Iterator[tuple[str, tuple[str, int]]]:
        """The usual words for one name or its derivative, which need no search in any context."""
        for name in self.vocabulary.names:
            letter, _, subscript = name.partition("_")
            if letter.startswith("d") or name.replace("_", "") in FUNCTIONS or len(subscript) > 1:
                continue
            below = [subscript, f"_{subscript}", f"_{{{subscript}}}"] if subscript else [""]
            orders = range(3 if name in self.vocabulary.varying else 1)
            for above, tail, order in product({letter, GREEK.get(letter, letter)}, below, orders):
                word = above + tail + "'" * order
                splits, _ = self._splits(word, Context(False, False, False, False))
                if splits == [(Piece("name", name, 0, len(word), order),)]:
                    yield word, (name, order)

    def _learn(self, kind: str, value: str, pattern: str, spelling: str) -> None:
        greek = [letter for name, letter in GREEK.items() if spelling.startswith(name)]
        forgiving = value not in ("t", *IMAGINARY) and spelling != "π"
        for initial in dict.fromkeys(letter.lower() for letter in (spelling[0], *greek)):
            entry = kind, value, re.compile(pattern), forgiving
            self.entries.setdefault(initial, []).append(entry)

    def _splits(self, word: str, context: Context) -> tuple[list[Split], int]:
        """The complete splits of a word, the usual one first, and how far the best attempt came."""
        foreign = word in GREEK and len(word) > 3 and not self._declares(word)
        foreign &= not (self.vocabulary.deviations and word in DEVIATIONS)
        if word == "or" or (foreign and not (context.timed and word in SPARE_FUNCTIONS)):
            return [], 0
        splits, reach = self._search(word, context, False)
        if splits:
            return _without_rivals_of_a_name(splits), reach
        if not context.exact:
            splits, reach = self._search(word, context, True)
        if not (context.timed or word == "e" or "i" in word or "j" in word):
            return _without_rivals_of_a_name(splits), reach
        spare, _ = self._search(word, context, not context.exact, spare=True)
        spare = [split for split in spare[:1] if sum(piece.spare for piece in split) == 1]
        return _without_rivals_of_a_name(splits) + spare, reach

    def _declares(self, word: str) -> bool:
        return any(name.lower() == word.lower() for name in self.vocabulary.names)

    def _search(
        self, word: str, context: Context, forgive: bool, spare: bool = False
    ) -> tuple[list[Split], int]:
        tails: dict[int, list[Split]] = {len(word): [()]}

        def splits_from(start: int) -> list[Split]:
            if start not in tails:
                pieces = self._pieces(word, start, context, forgive)
                pieces += self._spare_pieces(word, start, context) if spare else []
                found = [(piece, *tail) for piece in pieces for tail in splits_from(piece.end)]
                tails[start] = (_fewest_slips(found) if forgive else found)[: LIMITS["splits"]]
            return tails[start]

        splits = splits_from(0)
        return splits, max(start for start in tails if start < len(word))

    def _pieces(self, word: str, start: int, context: Context, forgive: bool) -> list[Piece]:
        if number := _NUMBER.match(word, start):
            return [Piece("number", number[0], start, number.end())]
        pieces = _special_pieces(word, start, context, self.vocabulary)
        for kind, value, pattern, forgiving in self.entries.get(word[start].lower(), ()):
            if kind == "called":
                if not context.called:
                    continue
                kind = "function"
            match, slips = pattern.match(word, start), 0
            if not match and forgive and forgiving:
                match, slips = re.compile(pattern.pattern, re.IGNORECASE).match(word, start), 1
            if match:
                marks = "".join(match.groups())
                order = sum(RATES[mark] for mark in _RATE.findall(marks.lower())) if marks else 0
                pieces.append(Piece(kind, value, start, match.end(), order, slips))
        pieces = [piece for piece in pieces if _may_end(piece, word, context)]
        if len(pieces) < 2:
            return pieces

        def rank(piece: Piece) -> tuple[bool, int, bool]:
            # In LaTeX an unbraced subscript is one character, if that can be read at all.
            overlong = context.latex and _LONG_SUBSCRIPT.search(word, start, piece.end)
            # With l_n declared, ln is the logarithm where an argument follows.
            applied = piece.end < len(word) or context.applied
            misfit = (piece.kind == "function") != applied and piece.value not in self.plain
            return bool(overlong) and piece.kind == "name", -piece.end, misfit

        return sorted(pieces, key=rank)

    def _spare_pieces(self, word: str, start: int, context: Context) -> list[Piece]:
        meaning = spare_meaning(word, start, context.timed, context.inner)
        if meaning in SPARE_FUNCTIONS:
            piece = Piece("function", SPARE_FUNCTIONS[meaning], start, len(word), spare=True)
        elif meaning == "e":
            piece = Piece("euler", "e", start, start + 1, spare=True)
        else:
            piece = Piece("constant", self.imaginary, start, start + 1, spare=True)
        declared = word[start : piece.end].translate(SPELT_OUT) in self.vocabulary.names
        return [piece] if meaning and not declared else []


def _without_rivals_of_a_name(splits: list[Split]) -> list[Split]:
    whole = splits and len(splits[0]) == 1 and splits[0][0].kind != "function"
    return splits[:1] if whole else splits


def _special_pieces(word: str, start: int, context: Context, vocabulary: Vocabulary) -> list[Piece]:
    pieces = []
    if word[start:] == "e" and context.raised and "e" not in vocabulary.names:
        pieces.append(Piece("euler", "e", start, start + 1))
    if context.leibniz:
        for spelling in ("dt2", "dt3", "dt", "d2", "d3", "d"):
            if word.startswith(spelling, start):
                kind, end = spelling.rstrip("23"), start + len(spelling)
                pieces.append(Piece(kind, spelling, start, end, int(spelling[len(kind) :] or 0)))
    for spelling, name in DEVIATIONS.items() if vocabulary.deviations else ():
        is_taken = name in vocabulary.names or (name == "d" and context.leibniz)
        if word.startswith(spelling, start) and not is_taken:
            pieces.append(Piece("δ", spelling, start, start + len(spelling)))
    return pieces


def _may_end(piece: Piece, word: str, context: Context) -> bool:
    """Whether a piece may end here. A following digit belongs to the letter before it."""
    if not word.startswith(_DIGITS, piece.end):
        return True
    spelling = word[piece.start : piece.end]
    if spelling.endswith("}") or (piece.kind == "function" and spelling.isalpha()):
        return True
    if piece.kind == "∠" or (piece.kind == "constant" and piece.value in IMAGINARY):  # -1 + j2
        return True
    return context.latex and bool(_ONE_SUBSCRIPT.search(spelling))


def _fewest_slips(splits: list[Split]) -> list[Split]:
    slips = [sum(piece.slips for piece in split) for split in splits]
    return [split for split, count in zip(splits, slips, strict=True) if count == min(slips)]


@lru_cache(maxsize=256)
def splitter_for(vocabulary: Vocabulary) -> Splitter:
    return Splitter(vocabulary)


def nearest_name(word: str, names: tuple[str, ...]) -> str:
    """The name that differs from the word only in its subscript, or in one letter of several."""
    typed = re.sub(r"[_{}']", "", word).lower().translate(SPELT_OUT)
    best, least = "", 3
    for name in names:
        plain = name.replace("_", "").lower()
        if typed.rstrip("0123456789") == plain.rstrip("0123456789"):
            distance = 0 if _last_digit(typed) - _last_digit(plain) in (-1, 1) else 1
        elif len(typed) > 3 and len(plain) > 3 and _one_slip_apart(typed, plain):
            distance = 2
        else:
            continue
        if distance < least:
            best, least = name, distance
    return best


def _last_digit(word: str) -> int:
    return int(word[-1]) if word.endswith(_DIGITS) else 0


def _one_slip_apart(first: str, second: str) -> bool:
    def shortened(word: str) -> list[str]:
        return [word] + [word[:index] + word[index + 1 :] for index in range(len(word))]

    return any(word in shortened(second) for word in shortened(first))
