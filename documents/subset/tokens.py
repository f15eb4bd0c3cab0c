"""The tokenizer of LaTeX source, and the reading of text that prose and maths share."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager

from dashpot.documents.subset.symbols import COLORS, TEXT_ACCENTS, TEXT_SYMBOLS
from dashpot.errors import InputError, suggest

TOKEN = re.compile(r"\\[A-Za-z]+|\\.|\s+|-{2,3}|.", re.DOTALL)
LENGTH = re.compile(r"\s*(-?(?:\d+\.?\d*|\.\d+))\s*(em|ex|pt|mm|cm|in|mu)\s*")
EMS = {"em": 1, "ex": 0.43, "pt": 0.091, "mm": 0.26, "cm": 2.6, "in": 6.6, "mu": 1 / 18}
DASHES = {"--": "–", "---": "—"}
# Line ends and tabs apart, these print nothing, and some would reorder the text around them.
CONTROLS = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u00ad\u200b\u202a-\u202e\u2066-\u2069\ufeff\ud800-\udfff]"
)
DEEPEST = 40
NEEDS_TEX = "Reword it with the supported commands, or install TeX, which dashpot then uses."


class OutsideSubset(InputError):
    """LaTeX that only TeX can set. If it is `malformed`, then TeX cannot either."""

    malformed = False


class Malformed(OutsideSubset):
    malformed = True


def without_controls(text: str) -> str:
    return CONTROLS.sub("", text)


def quoted(source: str) -> str:
    """The start of an author's text, in quotes, for an error message."""
    words = " ".join(source.split())
    return f'the text "{words}"' if len(words) <= 90 else f'the text "{words[:87]}..."'


class Cursor:
    def __init__(self, source: str) -> None:
        self.source = source
        self.tokens = TOKEN.findall(unicodedata.normalize("NFC", source))[::-1]
        self.depth = 0

    def peek(self) -> str:
        """The next token, which is empty at the end."""
        return self.tokens[-1] if self.tokens else ""

    def take(self) -> str:
        return self.tokens.pop() if self.tokens else ""

    def put_back(self, tokens: str | list[str]) -> None:
        self.tokens.extend(reversed(tokens))

    def peek_past_spaces(self) -> str:
        if self.peek().isspace():
            self.take()
        return self.peek()

    def skip(self, token: str) -> bool:
        return self.peek() == token and bool(self.take())

    def expect(self, token: str, opened: str) -> None:
        if not self.skip(token):
            raise self.malformed(f"{opened} is never closed", f"Add the {token} that closes it.")

    def expect_end(self) -> None:
        if stray := self.peek():
            raise self.malformed(f"{stray} closes nothing", "Remove it, or add what it closes.")

    def open_argument(self, command: str, opening: str = "{") -> None:
        if self.peek_past_spaces() != opening:
            raise self.malformed(f"{command} lacks an argument", f"Write {command}{{...}}.")
        self.take()

    def verbatim(self, command: str, opening: str = "{", closing: str = "}") -> str:
        """Reads an argument without parsing it, such as a name or a length."""
        self.open_argument(command, opening)
        taken = []
        while self.peek() not in (closing, ""):
            taken.append(self.take())
        self.expect(closing, command + opening)
        return "".join(taken)

    def length(self, command: str, opening: str = "{", closing: str = "}") -> float:
        """Reads a length, and returns it in ems."""
        written = self.verbatim(command, opening, closing)
        if match := LENGTH.fullmatch(written):
            return float(match[1]) * EMS[match[2]]
        raise self.outside(f"the length {written}")

    def color(self, command: str) -> str:
        name = self.verbatim(command)
        if name not in COLORS:
            raise self.outside(f"the colour {name}", suggest(name, COLORS))
        return name

    def end_line(self) -> None:
        r"""Pass the optional [4pt] after \\. Rows are spaced to suit what they hold."""
        ahead = "".join(self.tokens[:-13:-1])
        if ahead.startswith("[") and LENGTH.fullmatch(ahead[1:].partition("]")[0]):
            self.length("\\\\", "[", "]")

    def end_environment(self, name: str) -> None:
        if not self.skip(r"\end") or self.verbatim(r"\end") != name:
            raise self.malformed(f"\\begin{{{name}}} is never closed", f"Add \\end{{{name}}}.")

    @contextmanager
    def nested(self) -> Iterator[None]:
        self.depth += 1
        if self.depth > DEEPEST:
            raise self.malformed(f"it is nested over {DEEPEST} deep", "Simplify it.")
        yield
        self.depth -= 1

    def outside(self, what: str, cure: str = NEEDS_TEX) -> OutsideSubset:
        cause = f"{what} is outside the LaTeX that dashpot sets by itself"
        return OutsideSubset(quoted(self.source), cause, cure)

    def malformed(self, cause: str, cure: str) -> OutsideSubset:
        return Malformed(quoted(self.source), cause, cure)


def read_characters(cursor: Cursor, token: str, code: bool = False) -> str:
    """The characters that a token, just taken, stands for in running text."""
    if token in TEXT_SYMBOLS:
        if token[1:].isalpha():
            cursor.peek_past_spaces()
        return TEXT_SYMBOLS[token]
    if token in TEXT_ACCENTS:
        letter = cursor.verbatim(token) if cursor.peek_past_spaces() == "{" else cursor.take()
        if not letter:
            return token[1:]
        return unicodedata.normalize("NFC", letter.replace(r"\i", "i") + TEXT_ACCENTS[token])
    if token.startswith("\\"):
        raise cursor.outside(token)
    if token.isspace():
        return token if token in "\u00a0\u202f" else " "
    if code:
        return token
    if token == "`":
        return "“" if cursor.skip("`") else "‘"
    if token == "'":
        return "”" if cursor.skip("'") else "’"
    return DASHES.get(token, token)
