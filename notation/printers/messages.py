"""Cut a message of the grader into words, code and maths.

Formulas are set sign by sign, and are not parsed: a message also holds shorthand such as
`s X(s) - x(0)`, which is no answer, and a formula in a sentence reads best on one line.
"""

import re
from collections.abc import Iterator
from itertools import groupby

from dashpot.notation.names import Vocabulary
from dashpot.notation.printers.latex import FUNCTION_LATEX, number_latex, symbol_latex
from dashpot.notation.source import UnreadableError
from dashpot.notation.tables.spellings import GREEK, LIMITS
from dashpot.notation.units import parse_unit

Piece = tuple[str, str]  # "text", "code" or "maths", and its content

_NUMBER = r"[0-9]+(?:\.[0-9]+)?(?:e[-+]?[0-9]{1,4})?"
_NAME = r"[A-Za-z][A-Za-z0-9]*(?:_[A-Za-z0-9]+)*"
# An abbreviation, a label such as (a) or 2c, and a word with an apostrophe are each one token.
_TOKEN = re.compile(
    rf"(?:[a-z]\.){{2,}}|(?<!\S)\([a-z]\)(?![*/^])|[A-Za-z]{{2,}}'[a-z]+|(?<=\w)'s\b"
    rf"|(?:{_NUMBER}|{_NAME}'*)(?!\w)|\w+|[<>]=|.",
    re.DOTALL,
)
_SIGNS = {*"+-*/^=<>", "<=", ">="}
_CLOSING = {"(": ")", "[": "]"}
_CALLED = {*FUNCTION_LATEX, "sqrt", "abs", "log"}
_SPELT = {"<=": "≤", ">=": "≥", ",": ", ", "inf": r"\infty ", "pi": r"\pi "}
# None of these can follow an article, so an `a` before one is a symbol.
_AFTER_A_SYMBOL = re.compile(
    r"[,.:;?)]|$| (?:is|are|and|or|has|of|on|in|from|to|as|by|for|with|should|must|twice|both"
    r"|stands|belongs|where|does|acts)\b"
)
# A unit ends its formula, which tells 2 m from 2 m v.
_UNIT = re.compile(
    r"(?<= )((?:1/)?[A-Za-z](?:[A-Za-z0-9*/^]|\([\w*/^]+\))*)(?=[,.:;?)]|$| [a-z]{2,}\b)"
)
_VALUE = re.compile(rf"(?:^|[^-+] )(?:-?{_NUMBER}|[(\[][-+*,. 0-9eij]+[)\]]) $")
_ON_UNITS = re.compile(r"\bunit is\b|\ba usual symbol\b")
_ON_TYPING = re.compile(r"(?:Type|Retype|Begin each line|Write (?:it|them|the force|the matrix))\b")


def message_pieces(text: str, vocabulary: Vocabulary) -> list[Piece]:
    """The message in pieces, with LaTeX for its maths. What stands between backticks is code."""
    pieces: list[Piece] = []
    for index, stretch in enumerate(re.split("`(`|[^`]+)`", text)):
        if index % 2:
            pieces.append(("code", stretch))
            continue
        sentences = re.split(r"(?<=[.?] )(?=[A-Z][a-z])", stretch)
        found = (piece for each in sentences for piece in _sentence(each, vocabulary))
        for kind, group in groupby(found, lambda piece: piece[0]):
            pieces.append((kind, "".join(content for _, content in group)))
    return [piece for piece in pieces if piece[1]]


def _sentence(text: str, vocabulary: Vocabulary) -> Iterator[Piece]:
    if _ON_TYPING.match(text):
        yield from _words(text, vocabulary, are_typed=True)
        return
    start = 0
    for found in _UNIT.finditer(text):
        before, word = text[: found.start()], found[0]
        is_named = before.endswith(" in ") and "/" in word and word[0] != "1"  # "a speed in m/s"
        is_a_unit = is_named or _ON_UNITS.search(before) or _VALUE.search(before[-200:])
        if is_a_unit and (latex := _unit_latex(word)):
            yield from _words(text[start : found.start()], vocabulary)
            yield ("maths", latex) if re.search("[*^]", word) else ("text", word)
            start = found.end()
    yield from _words(text[start:], vocabulary)


def _unit_latex(text: str) -> str:
    try:
        return parse_unit(text).latex
    except (UnreadableError, ValueError):
        return ""


def _words(text: str, vocabulary: Vocabulary, are_typed: bool = False) -> Iterator[Piece]:
    found = list(_TOKEN.finditer(text))
    tokens = [each[0] for each in found]
    fits = [_is_of_a_formula(each, vocabulary) for each in found]
    at = 0
    while at < len(tokens):
        end = _end_of_formula(tokens, fits, at)
        formula = "".join(tokens[at:end])
        if not formula:
            is_a_label = "_" in tokens[at] and re.fullmatch(_NAME, tokens[at])  # settling_time
            yield "code" if is_a_label else "text", tokens[at]
        elif are_typed:
            yield "code", formula
        elif re.search(r"[A-Za-z*^]", formula):
            yield "maths", re.sub(" +", " ", _latex(tokens[at:end][::-1])).strip()
        else:
            yield "text", formula
        at = max(end, at + 1)


def _is_of_a_formula(found: re.Match[str], vocabulary: Vocabulary) -> bool:
    token, text = found[0], found.string
    before, after = text[max(0, found.start() - 3) : found.start()], text[found.end() :][:12]
    if token == "'":
        return before.endswith(")")
    if token == "^":
        return bool(re.search(r"[\w)']$", before) and re.match(r"-?[\w(]", after))
    if not re.fullmatch(rf"{_NAME}'*", token):
        return token in _SIGNS or token in "()[], " or bool(re.fullmatch(_NUMBER, token))
    name = token.rstrip("'")
    stem = re.split("[_0-9]", name)[0]
    is_joined = name != token or bool(
        re.search(r"(?:[*/^]\(?|[-+=<>] |\(-)$", before) or re.match(r"[*/^(]| [-+=<>] ", after)
    )
    if name in ("a", "A", "I"):
        is_known = name != "I" or name in vocabulary.names
        return is_joined or (is_known and bool(_AFTER_A_SYMBOL.match(after)))
    if name in _CALLED:
        return after.startswith("(")
    if (len(stem) == 1 or stem in GREEK) and not re.match(r"[A-Za-z]+[0-9]+_", name):
        return True
    is_differential = re.fullmatch("d[A-Za-z]", name) and "/" in before[-1:] + after[:1]
    is_declared = name in vocabulary.names and (is_joined or name != stem)
    return bool(is_declared or (is_differential and name != "dB") or name == "inf")


def _end_of_formula(tokens: list[str], fits: list[bool], start: int) -> int:
    """Where the longest formula ends that begins here and closes its brackets."""
    first, is_sign = tokens[start], tokens[start] == "-"
    is_hyphen = is_sign and start and tokens[start - 1] not in (" ", "(")
    if is_hyphen or not (first[0].isalnum() or first in _CLOSING or is_sign):
        return start
    end = start
    waiting: list[str] = []
    for at in range(start, len(tokens)):
        token = tokens[at]
        if not fits[at] or (token == "," and not waiting) or len(waiting) > LIMITS["brackets"]:
            break
        if token in _CLOSING:
            waiting.append(_CLOSING[token])
        elif token in ")]" and (not waiting or waiting.pop() != token):
            break
        if not waiting and token not in _SIGNS and token != " ":
            end = at + 1
    return end


def _latex(tokens: list[str]) -> str:
    """Consumes the tokens, which are in reverse order, up to a closing bracket."""
    latex, divides, is_raised = "", False, False
    while tokens and (token := tokens[-1]) not in ")]":
        if token in ("*", " ", "^"):
            tokens.pop()
            following = tokens[-1] if tokens else ""
            if token == "^":
                sign = tokens.pop() if following == "-" else ""
                power = _item(tokens) if tokens and tokens[-1] not in ")]" else ""
                power = power[1:-1] if following == "(" else power
                latex += "{}" * is_raised + f"^{{{sign}{power}}}"
                is_raised = True
            elif token == "*" and (divides or following[:1].isdigit()):
                latex += r" \cdot "  # a/b c would read as a/(b c)
            else:
                latex += " "
        else:
            divides = token == "/" or (divides and token not in (*_SIGNS, ","))
            latex += (item := _item(tokens))
            is_raised = token == "'" or ("^" in item and item.endswith("}"))
    return latex


def _item(tokens: list[str]) -> str:
    token = tokens.pop()
    if token in _CLOSING:
        inside = _latex(tokens)
        return token + inside + (tokens.pop() if tokens else "")
    if token in _CALLED:
        argument = _item(tokens) if tokens else ""
        if token in ("sqrt", "abs"):
            inside = argument[1:-1]
            return rf"\sqrt{{{inside}}}" if token == "sqrt" else rf"\left|{inside}\right|"
        return FUNCTION_LATEX.get(token, r"\operatorname{log}") + argument
    if token[0].isdigit():
        return number_latex(token)
    if token in _SPELT or not token[0].isalpha():
        return _SPELT.get(token, token)
    return symbol_latex(token)
