"""Cut a passage into tokens, guided by the declared names."""

import re
from typing import NamedTuple

from dashpot.notation.names import Vocabulary
from dashpot.notation.source import Passage, Source, UnreadableError
from dashpot.notation.special.spare import note_spare
from dashpot.notation.tables import patterns
from dashpot.notation.tables.spellings import BREAK, EULER, FAULT, IMAGINARY, LIMITS
from dashpot.notation.words import Context, Split, Splitter, nearest_name, splitter_for

_WORD = rf"({patterns.WORD})(?=( *\^)|({patterns.APPLIED})|)"
_TOKEN = re.compile(f"( *)(?:({patterns.NUMBER})|{_WORD}|([^ ]))")
_LEIBNIZ = re.compile(patterns.LEIBNIZ)
_BARE_POINT = re.compile(r"\.(?![0-9A-Za-z.])")  # as in 1.
_STRAY = re.compile(patterns.STRAY_NAME)
_OPENS, _TIMED = re.compile(patterns.OPENS), re.compile(patterns.TIMED)
_INNER = re.compile(r"(?<=[-0-9^{])|(?<=[\^p]\()")  # as in 2it, e^(it) and exp(it)
_OPERATORS = "+-*/^()[]{}⟦⟧|,;'°∠∥\n="
_BRACKETS = ("(", ")", "{", "}", "⟦", "⟧")


class Token(NamedTuple):
    kind: str  # as of a word's pieces, or "rate" for d/dt, or "end", or the sign itself
    text: str
    at: int  # in the source
    spaced: bool  # a space stands before it
    order: int = 0


def tokens_of(passage: Passage, vocabulary: Vocabulary, sign: str = "") -> list[Token]:
    """The tokens, closed by an "end". With a sign, ± is read as that sign."""
    source, tokens = passage.source, list[Token]()
    text, index, end = source.text, passage.start, passage.end
    leibniz = bool(_LEIBNIZ.search(text, index, end))
    splitter, spaced = splitter_for(vocabulary), False
    while match := _TOKEN.match(text, index, end):
        blanks, digits, word, raised, applied, other = match.groups()
        start, index = index + len(blanks), match.end()
        spaced = spaced or bool(blanks)
        if word:
            if name := splitter.plainly_spelt.get(word):
                tokens.append(Token("name", name[0], start, spaced, name[1]))
            else:
                called = bool(applied and _OPENS.match(text, index, end))
                timed = called and bool(_TIMED.match(text, index, end))
                inner = word == "it" and bool(_INNER.match(text, start))
                follows = bool(raised), bool(applied), called, timed
                context = Context(source.latex, leibniz, *follows, inner, source.exact)
                tokens += _word(word, start, spaced, source, splitter, context)
        elif digits:
            digits = _number(digits, start, tokens, source, vocabulary)
            tokens.append(Token("number", digits, start, spaced))
            index = start + len(digits)
            index += bool(_BARE_POINT.match(text, index, end))
        elif other in _OPERATORS:
            tokens.append(Token(other, other, start, spaced))
        elif other == BREAK:
            continue
        elif other == EULER:
            tokens.append(Token("euler", "e", start, spaced))
        elif other == IMAGINARY[-1]:
            tokens.append(Token("constant", splitter.imaginary, start, spaced))
        elif other in "±∓" and sign:
            chosen = sign if other == "±" else {"+": "-", "-": "+"}[sign]
            tokens.append(Token(chosen, chosen, start, spaced))
        else:
            raise stray_character(source, start)
        spaced = False
    tokens.append(Token("end", "", end, False))
    return _with_deviations(tokens, source, vocabulary) if vocabulary.deviations else tokens


def _with_deviations(tokens: list[Token], source: Source, vocabulary: Vocabulary) -> list[Token]:
    """The tokens with δx as the name dx, and with the dx of dx/dt as a d and an x."""
    plain: list[Token] = []
    for place, token in enumerate(tokens):
        before = plain[-1] if plain else token._replace(kind="")
        after = (each.kind for each in tokens[place + 1 : place + 6] if each.kind not in _BRACKETS)
        if before.kind == "δ":
            if token.kind != "name" or f"d{token.text}" not in vocabulary.deviations:
                raise unknown_name(before.text, before.at, source, vocabulary)
            plain[-1] = before._replace(kind="name", text=f"d{token.text}", order=token.order)
        elif (
            token.text in vocabulary.deviations and [*after][:2] == ["/", "dt"] and _is_bare(plain)
        ):
            variable = token._replace(text=token.text[1:], at=token.at + 1, spaced=False)
            plain += [token._replace(kind="d", text="d", order=0), variable]
        else:
            plain.append(token)
    return plain


def _is_bare(before: list[Token]) -> bool:
    """Whether the name that comes next has no d or d^2 of its own, as it has in d(dx)/dt."""
    kinds = [each.kind for each in before[-7:] if each.kind not in _BRACKETS]
    return kinds[-1:] != ["d"] and kinds[-3:] != ["d", "^", "number"]


def stray_character(source: Source, index: int) -> UnreadableError:
    position = source.position(index)
    if source.text[index] == FAULT and position in source.faults:
        return source.refusal(index, *source.faults[position])
    character = source.typed[position] if source.text[index] == FAULT else source.text[index]
    if character in "±∓":
        return source.refusal(index, "hedge", character)
    if character in "<>≤≥≠":
        return source.refusal(index, "inequality", character)
    printable = source.text[index] != FAULT or re.match(patterns.PRINTABLE, character)
    return source.refusal(index, "character", character if printable else f"U+{ord(character):04X}")


def _number(
    digits: str, start: int, before: list[Token], source: Source, vocabulary: Vocabulary
) -> str:
    """As much of the digits as makes one number."""
    mantissa, _, exponent = digits.lower().partition("e")
    if exponent and digits[len(mantissa)] in vocabulary.names:
        signed = exponent[0] in "+-"
        if signed and source.takes_rival(start, "exponent of ten"):
            return mantissa
    too_long = len(digits) > LIMITS["digits"] or abs(int(exponent or 0)) > LIMITS["decades"]
    if too_long or ("." in digits and source.text.startswith(".", start + len(digits))):
        raise source.refusal(start, "number", source.text[start : start + len(digits) + 2][:20])
    unbraced = source.latex and before and before[-1].kind == "^" and digits[0] != "."
    if unbraced and len(digits) > 1 and not source.takes_rival(start, "unbraced exponent"):
        return digits[0]
    return digits


def _word(
    word: str, start: int, spaced: bool, source: Source, splitter: Splitter, context: Context
) -> list[Token]:
    if len(word) > LIMITS["word"]:
        raise source.refusal(start, "words")
    splits, reach = splitter.splits(word, context)
    if source.exact and (not splits or any(piece.spare for piece in splits[0])):
        _require_case(word, start, source, splitter.splits(word, context._replace(exact=False))[0])
    if not splits:
        raise _unknown(word, reach, start, source, splitter.vocabulary)
    chosen = 0
    while chosen + 1 < len(splits) and source.takes_rival(start, f"split {chosen}"):
        chosen += 1
    tokens = []
    for kind, value, first, end, order, _, spare in splits[chosen]:
        tokens.append(Token(kind, value, start + first, spaced and not first, order))
        if spare:
            note_spare(source, start + first, word[first:end])
    return tokens


def _require_case(word: str, start: int, source: Source, forgiven: list[Split]) -> None:
    """Refuse an author's word that a student would be forgiven, unless it is plainly complex."""
    if not forgiven or not any(piece.slips for piece in forgiven[0]):
        return
    slip = next(piece for piece in forgiven[0] if piece.slips)
    typed = word[slip.start : slip.end]
    if typed not in ("e", "i", "j"):
        raise source.refusal(start + slip.start, "case", typed, slip.value)
    after_number = typed != "e" and source.text[start - 1 : start].isdigit() and not slip.start
    only_numbers = not re.search("(?![eij])[A-Za-zΑ-ω]", source.text)
    if not (after_number or only_numbers or re.search(rf"\b{slip.value}\b", source.text)):
        other = "exp(1)" if typed == "e" else f"1{typed}"
        raise source.refusal(start + slip.start, "twin", typed, slip.value, other)


def _unknown(
    word: str, reach: int, start: int, source: Source, vocabulary: Vocabulary
) -> UnreadableError:
    if word == "or":
        return source.refusal(start, "hedge", word)
    if word == "int":
        return source.refusal(start, "integral")
    stray = _STRAY.match(word, reach)
    whole = not stray or nearest_name(word, vocabulary.names) or re.fullmatch("[A-Za-z']{3,}", word)
    name, index = (stray[0], start + reach) if stray and not whole else (word.rstrip("'"), start)
    return unknown_name(name, index, source, vocabulary)


def unknown_name(name: str, index: int, source: Source, vocabulary: Vocabulary) -> UnreadableError:
    declared = tuple(each for each in vocabulary.names if each not in source.own)
    allowed, nearest = ", ".join(declared) or "numbers", nearest_name(name, declared)
    return source.refusal(index, "misspelt" if nearest else "unknown", name[:30], allowed, nearest)
