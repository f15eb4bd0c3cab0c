"""The tokens of MATLAB, and the tree that a program is parsed into."""

import re
from dataclasses import dataclass

from dashpot.grader.programs.runtime import OutsideSubset, ProgramError

_BLOCK_COMMENT = re.compile(r"^[ \t]*%\{[ \t]*\n.*?^[ \t]*%\}[ \t]*$", re.MULTILINE | re.DOTALL)
_TOKEN = re.compile(
    r"""(?P<space>[ \t]+|\.\.\.[^\n]*\n?|[%#][^\n]*)
      | (?P<number>(?:[0-9]+(?:\.(?![*/\\^']|\.\.)[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)
      | (?P<name>[A-Za-z][A-Za-z0-9_]*)
      | (?P<mark>\.[*/\\^']|[<>=~!]=|&&|\|\||[-+*/]=|[-+*/\\^'<>=~!&|@:.,;()\[\]{}\n])""",
    re.VERBOSE,
)
_STRING = re.compile(r"""'((?:[^'\n]|'')*)'|"([^"\n]*)\"""")


@dataclass(frozen=True)
class Token:
    kind: str  # "number", "name", "text", "mark" or "stop"
    text: str
    line: int
    spaced: bool  # in brackets, a space before a token can start a new entry


@dataclass(frozen=True)
class Node:
    """An expression or a statement. `form` says which, and what `value` and `parts` hold."""

    form: str
    value: str = ""
    parts: tuple["Node", ...] = ()
    line: int = 0


@dataclass(frozen=True)
class Definition:
    name: str
    arguments: tuple[str, ...]
    results: tuple[str, ...]
    body: Node


def tokenize(source: str) -> list[Token]:
    source = _BLOCK_COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), source)
    tokens: list[Token] = []
    at, line, spaced = 0, 1, False
    while at < len(source):
        is_text = source[at] == '"' or (source[at] == "'" and (spaced or not _ends_value(tokens)))
        match = (is_text and _STRING.match(source, at)) or _TOKEN.match(source, at)
        if not match:
            fault = OutsideSubset if source[at] in '"?$' else ProgramError
            raise fault(f"line {line} has `{source[at]}`, which cannot be read as MATLAB")
        if match.lastgroup is None:
            tokens.append(Token("text", match[1] or match[2] or "", line, spaced))
        elif match.lastgroup != "space":
            tokens.append(Token(match.lastgroup, match[0], line, spaced))
        spaced = match.lastgroup == "space"
        line += match[0].count("\n")
        at = match.end()
    return [*tokens, Token("mark", "\n", line, False), Token("stop", "", line, False)]


def names_in(node: Node) -> set[str]:
    own = {node.value} if node.form in ("name", "handle") else set()
    return own.union(*map(names_in, node.parts))


def _ends_value(tokens: list[Token]) -> bool:
    return bool(tokens) and (
        tokens[-1].kind in ("name", "number") or tokens[-1].text in (")", "]", "}", "'", ".'")
    )
