"""Prepare tokens for the parser: pair the brackets and bars, and resolve dx/dt."""

from contextlib import suppress

from dashpot.notation.names import Vocabulary
from dashpot.notation.source import Source, UnreadableError
from dashpot.notation.tables.spellings import BRACKETS, LIMITS
from dashpot.notation.tokens import Token, unknown_name

CLOSINGS = frozenset(BRACKETS.values())
VALUE_ENDS = CLOSINGS | {"name", "number", "constant", "euler", "'", "°", "d", "dt"}
VALUE_STARTS = frozenset(BRACKETS) | {"name", "number", "constant", "euler", "function", "rate"}
_MOST_TOKENS = 200  # among which other pairings of bars are tried


class Cursor:
    """A place among the prepared tokens, and how deep the parser is there."""

    def __init__(self, tokens: list[Token], source: Source, vocabulary: Vocabulary) -> None:
        kinds = [token.kind for token in tokens]
        if "|" in kinds:
            tokens = without_bars(tokens, source)
        if "d" in kinds or "dt" in kinds:
            tokens = without_leibniz(tokens, source, vocabulary)
        self.tokens, self.source, self.vocabulary = tokens, source, vocabulary
        self.partners = partners_of(tokens, source)
        self.place, self.stop = 0, len(tokens) - 1
        self.depth = 0

    def kind(self, ahead: int = 0) -> str:
        place = self.place + ahead
        return self.tokens[place].kind if place < self.stop else "end"

    def take(self) -> Token:
        self.place += 1
        return self.tokens[self.place - 1]

    def refusal(self, message: str, *words: object) -> UnreadableError:
        return self.source.refusal(self.tokens[self.place].at, message, *words)

    def rival(self, form: str) -> bool:
        return self.source.takes_rival(self.tokens[self.place].at, form)

    def unexpected(self) -> UnreadableError:
        if self.kind() == "end":
            return self.refusal("unfinished")
        if self.kind() == ",":
            return self.refusal("comma")
        return self.refusal("unexpected", self.tokens[self.place].text.replace("\n", "↵"))

    def descend(self) -> None:
        self.depth += 1
        if self.depth > LIMITS["height"]:
            raise self.refusal("deep")

    def minus_signs(self) -> int:
        signs = ""
        while self.kind() in ("+", "-"):
            if len(signs) == 2:
                raise self.unexpected()
            signs += self.take().kind
        return signs.count("-")

    def glued(self, kinds: frozenset[str]) -> bool:
        return self.kind() in kinds and not self.tokens[self.place].spaced

    def skip_time(self) -> None:
        brackets = self.kind() == "(" and self.kind(2) == ")"
        if brackets and self.tokens[self.place + 1].text == "t":
            self.place += 3


def without_bars(tokens: list[Token], source: Source) -> list[Token]:
    """The tokens with |x| as abs(x). A bar closes when it can, unless the rest then fails."""
    bars = [place for place, token in enumerate(tokens) if token.kind == "|"]
    either = [
        place
        for place in bars[1:-2]
        if tokens[place - 1].kind in VALUE_ENDS and tokens[place + 1].kind in VALUE_STARTS
    ][: LIMITS["bars"]]
    if not either or len(tokens) > _MOST_TOKENS:
        return _paired(tokens, source, [])
    readings = []
    for choice in range(2 ** len(either)):
        opening = [place for bit, place in enumerate(either) if choice >> bit & 1]
        with suppress(UnreadableError):
            readings.append(_paired(tokens, source, opening))
    readings = [plain for plain in readings if not _opens_on_operator(plain)]
    if not readings:
        return _paired(tokens, source, [])
    return readings[bool(readings[1:]) and source.takes_rival(tokens[bars[0]].at, "bars")]


def _opens_on_operator(plain: list[Token]) -> bool:
    """Whether a bar opens on what joins two values, as the third does in |x + b|v| - c|."""
    return any(
        sign.kind in ("+", "*", "/", "^") or (sign.kind == "-" and value.spaced)
        for bar, sign, value in zip(plain, plain[1:], plain[2:], strict=False)
        if bar.text == "|" and bar.kind == "("
    )


def _paired(tokens: list[Token], source: Source, opening_bars: list[int]) -> list[Token]:
    plain: list[Token] = []
    open_ones: list[Token] = []
    for place, token in enumerate(tokens):
        if token.kind == "|":
            closes = open_ones and open_ones[-1].kind == "|" and plain[-1].kind in VALUE_ENDS
            if closes and place not in opening_bars:
                open_ones.pop()
                plain.append(token._replace(kind=")"))
            else:
                open_ones.append(token)
                plain.append(token._replace(kind="function", text="abs"))
                plain.append(token._replace(kind="(", spaced=False))
            continue
        if token.kind in BRACKETS:
            open_ones.append(token)
        elif open_ones and (token.kind in CLOSINGS or token.kind == "end"):
            opening = open_ones.pop()
            if opening.kind == "|":
                raise source.refusal(opening.at, "unclosed", "|", "|")
        plain.append(token)
    return plain


def partners_of(tokens: list[Token], source: Source) -> dict[int, int]:
    """For each bracket, the place of the one that matches it."""
    partners: dict[int, int] = {}
    open_ones: list[int] = []
    for place, token in enumerate(tokens):
        if token.kind in BRACKETS:
            open_ones.append(place)
            if len(open_ones) > LIMITS["brackets"]:
                raise source.refusal(token.at, "deep")
        elif token.kind in CLOSINGS:
            if not open_ones:
                raise source.refusal(token.at, "unopened", token.text)
            start = open_ones.pop()
            opening = tokens[start].kind
            if BRACKETS[opening] != token.kind:
                raise source.refusal(token.at, "mismatched", opening, token.text, BRACKETS[opening])
            partners[start], partners[place] = place, start
    if open_ones:
        token = tokens[open_ones[-1]]
        raise source.refusal(token.at, "unclosed", token.text, BRACKETS[token.kind])
    return partners


def without_leibniz(tokens: list[Token], source: Source, vocabulary: Vocabulary) -> list[Token]:
    """The tokens with dx/dt as x', and d/dt as one token. Any other d is a name."""
    partners = partners_of(tokens, source)
    plain: list[Token] = []
    place = 0
    while place < len(tokens):
        token = tokens[place]
        found = _derivative(tokens, place, partners, source)
        if found:
            replacement, place = found
            plain += replacement
            continue
        if token.kind == "dt":
            if token.order or "d" not in vocabulary.names:
                raise source.refusal(token.at, "leibniz")
            plain.append(token._replace(kind="name", text="d"))
            token = token._replace(kind="name", text="t", at=token.at + 1, spaced=False)
        if token.kind == "d":
            name = token.text if token.text == "d" else f"d_{token.order}"
            if name not in vocabulary.names:
                raise unknown_name(token.text, token.at, source, vocabulary)
            token = token._replace(kind="name", text=name, order=0)
        plain.append(token)
        place += 1
    return plain


def _derivative(
    tokens: list[Token], start: int, partners: dict[int, int], source: Source
) -> tuple[list[Token], int] | None:
    """The tokens for a derivative that starts here, and the place after it."""
    place = start
    while tokens[place].kind in BRACKETS and place < start + 3:
        place += 1
    if tokens[place].kind != "d":
        return None
    opened = list(range(start, place))
    order, first = _order(tokens, place)
    place = first + (tokens[first].kind == "name")
    if tokens[place].kind in BRACKETS:
        place = partners[place] + 1
    operand = tokens[first:place]
    if opened and partners[opened[-1]] == place:
        opened.pop()
        place += 1
    if tokens[place].kind != "/" or any(token.kind in ("d", "dt") for token in operand):
        return None
    below = place + 1
    place = below + (tokens[below].kind in BRACKETS)
    if tokens[place].kind != "dt":
        return None
    order_below, place = _order(tokens, place)
    if order_below != order or order > 3:
        raise source.refusal(tokens[start].at, "leibniz")
    for opening in reversed(opened + ([below] if below in partners else [])):
        if partners[opening] != place:
            return None
        place += 1
    head = tokens[start]
    if not operand:
        return [head._replace(kind="rate", text="d/dt", order=order)], place
    primes = [head._replace(kind="'", text="'", spaced=False)] * order
    inside = [operand[0]._replace(spaced=False), *operand[1:], *primes]
    closing = head._replace(kind=")", text=")", spaced=False)
    return [head._replace(kind="(", text="("), *inside, closing], place


def _order(tokens: list[Token], place: int) -> tuple[int, int]:
    """The order that a d or a dt carries, and the place after it."""
    kinds = [token.kind for token in tokens[place + 1 : place + 5]]
    for shape in (["^", "number"], ["^", "{", "number", "}"]):
        if kinds[: len(shape)] == shape:
            digits = tokens[place + 1 + shape.index("number")].text
            return int(digits) if digits in ("1", "2", "3") else 4, place + 1 + len(shape)
    return tokens[place].order or 1, place + 1
