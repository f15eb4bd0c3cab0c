"""Parses LaTeX maths."""

import re
import unicodedata
from dataclasses import replace
from functools import lru_cache

from dashpot.documents.subset import symbols
from dashpot.documents.subset.nodes import (
    Atom,
    Big,
    Fenced,
    Grid,
    Group,
    Marked,
    Node,
    Pair,
    Root,
    Row,
    Scripts,
    Space,
    Text,
)  # fmt: skip
from dashpot.documents.subset.tokens import Cursor, read_characters

ENDS = frozenset(("", "}", "&", "\\\\", "$", r"\)", r"\]", r"\right", r"\end"))
BIG = re.compile(r"\\(middle|[bB]igg?)[lrm]?")
ALIGNED = ("aligned", "split", "align", "align*", "alignedat", "alignat", "alignat*")
GATHERED = ("gathered", "gather", "gather*", "equation", "equation*", "displaymath")
RAISED = {small: plain for plain, small in symbols.SUPERSCRIPTS.items()}
LOWERED = {small: plain for plain, small in symbols.SUBSCRIPTS.items()}
PRIMES = {"'": 1, "’": 1, "′": 1, "″": 2}
UNSEEN = (r"\nonumber", r"\notag", r"\allowbreak", r"\nolimits")


@lru_cache(maxsize=4096)
def parse_maths(latex: str) -> Row:
    """Parses maths, given without dollars. Raises OutsideSubset if it needs TeX."""
    cursor = Cursor(latex)
    row = read_lines(cursor)
    cursor.expect_end()
    return row


def read_lines(cursor: Cursor) -> Row:
    r"""A whole formula. With & or \\ in it, it is a grid."""
    rows, _ = _read_cells(cursor)
    if len(rows) == 1 and len(rows[0]) == 1:
        return rows[0][0]
    return (Grid("aligned" if any(len(row) > 1 for row in rows) else "gathered", rows),)


def _read_cells(
    cursor: Cursor, ruled: bool = False
) -> tuple[tuple[tuple[Row, ...], ...], tuple[int, ...]]:
    rows: list[tuple[Row, ...]] = []
    rules = []
    while True:
        if ruled and cursor.peek_past_spaces() == r"\hline":
            cursor.take()
            rules.append(len(rows))
        cells = [_read_row(cursor)]
        while cursor.skip("&"):
            cells.append(_read_row(cursor))
        more = cursor.skip("\\\\")
        if more or cells != [()] or not rows:
            rows.append(tuple(cells))
        if not more:
            return tuple(rows), tuple(rules)
        cursor.end_line()


def _read_row(cursor: Cursor, until: str = "") -> Row:
    row: list[Node] = []
    with cursor.nested():
        while (token := cursor.peek_past_spaces()) not in ENDS and token != until:
            if token in ("^", "_", r"\limits", *PRIMES) or token in RAISED or token in LOWERED:
                row.append(_read_script(cursor, row.pop() if row else Group(())))
            elif token.isdigit() and token.isascii():
                row.append(_read_number(cursor))
            else:
                row.extend(_read_item(cursor))
    return tuple(row)


def _read_number(cursor: Cursor) -> Atom:
    digits = ""
    while "0" <= cursor.peek() <= "9" or (cursor.peek() == "." and "." not in digits):
        digits += cursor.take()
    if digits.endswith("."):
        cursor.put_back(".")
    return Atom(digits.rstrip("."), "number", digits.rstrip("."))


def _read_script(cursor: Cursor, base: Node) -> Node:
    brace = isinstance(base, Marked) and base.command in symbols.BRACES
    node = base if isinstance(base, Scripts) else Scripts(base, limits=brace)
    token = cursor.take()
    if token == r"\limits":
        return replace(node, limits=True)
    if token in ("^", "_"):
        script = read_argument(cursor, token)
    elif token in PRIMES:
        script = (symbols.PRIME,) * PRIMES[token]
    else:
        small = RAISED if token in RAISED else LOWERED
        plain = small[token]
        while cursor.peek() in small:
            plain += small[cursor.take()]
        script = parse_maths(plain)
    lowered = token == "_" or token in LOWERED
    present = node.below if lowered else node.above
    if any(item != symbols.PRIME for item in present):
        which = "subscripts" if lowered else "superscripts"
        raise cursor.malformed(f"a symbol has two {which}", "Group them with braces: {x^a}^b.")
    return replace(node, below=script) if lowered else replace(node, above=present + script)


def read_argument(cursor: Cursor, command: str) -> Row:
    token = cursor.peek_past_spaces()
    if token in ENDS or token in ("^", "_"):
        raise cursor.malformed(f"{command} lacks an argument", f"Write {command}{{...}}.")
    if not cursor.skip("{"):
        with cursor.nested():
            return _read_item(cursor)
    row = _read_row(cursor)
    cursor.expect("}", "a {")
    return row


def _read_item(cursor: Cursor) -> Row:
    if cursor.peek() == "{":
        return (Group(read_argument(cursor, "{")),)
    token = cursor.take()
    if token.isascii() and token.isalnum():
        return (Atom(token, "number" if token.isdigit() else "letter", token),)
    if token in symbols.CHARACTERS:
        return (symbols.CHARACTERS[token],)
    if token in symbols.SPACES:
        return (Space(symbols.SPACES[token]),)
    if token.startswith("\\"):
        return _read_command(cursor, symbols.SYNONYMS.get(token, token))
    if token.startswith("--"):
        return (symbols.CHARACTERS["-"],) * len(token)
    letter, *marks = list(unicodedata.normalize("NFD", token))
    for command in ("dot", "ddot"):
        if marks == [symbols.ACCENTS[command]] and letter.isascii():
            return (Marked(command, parse_maths(letter)),)
    if unicodedata.combining(token):
        raise cursor.outside("a combining accent", r"Write it as a command, such as \dot{x}.")
    return (Text(token),)


def _read_command(cursor: Cursor, token: str) -> Row:
    name = token[1:]
    if token in symbols.COMMANDS:
        return (symbols.COMMANDS[token],)
    if name in symbols.MARKS:
        return (Marked(name, read_argument(cursor, token)),)
    if name in symbols.PAIRS:
        return (Pair(name, read_argument(cursor, token), read_argument(cursor, token)),)
    if name in symbols.SIZES:
        return (Marked(name, _read_row(cursor)),)
    if token in symbols.TEXT_IN_MATHS:
        return _read_text(cursor, token)
    if big := BIG.fullmatch(token):
        return (Big(_read_fence(cursor, token), symbols.BIG_SIZES.index(big[1])),)
    if token in UNSEEN:
        return ()
    return (_read_structure(cursor, token),)


def _read_structure(cursor: Cursor, token: str) -> Node:
    match token[1:]:
        case "left":
            opening, body = _read_fence(cursor, token), _read_row(cursor)
            cursor.expect(r"\right", r"\left")
            return Fenced(opening, body, _read_fence(cursor, r"\right"))
        case "sqrt":
            index: Row = ()
            if cursor.peek_past_spaces() == "[" and cursor.take():
                index = _read_row(cursor, until="]")
                cursor.expect("]", r"\sqrt[")
            return Root(read_argument(cursor, token), index)
        case "begin":
            return read_environment(cursor, cursor.verbatim(token))
        case "operatorname":
            cursor.skip("*")
            word = cursor.verbatim(token).strip()
            if not (word.isascii() and word.isalnum()):
                raise cursor.outside(f"the operator name {word}")
            return Atom(word, "function", f"\\operatorname{{{word}}}")
        case "textcolor":
            return Marked(cursor.color(token), read_argument(cursor, token))
        case "color":
            return Marked(cursor.color(token), _read_row(cursor))
        case "hspace":
            cursor.skip("*")
            return Space(cursor.length(token))
        case "xrightarrow" if cursor.peek_past_spaces() != "[":
            arrow = symbols.COMMANDS[r"\longrightarrow"]
            return Pair("overset", read_argument(cursor, token), (arrow,))
    raise cursor.outside(token)


def _read_fence(cursor: Cursor, command: str) -> str:
    cursor.peek_past_spaces()
    token = cursor.take()
    atom = symbols.COMMANDS.get(token) or symbols.CHARACTERS.get(token)
    fence = {".": "", "<": "⟨", ">": "⟩"}.get(token, atom.text if atom else None)
    if fence is None or fence not in symbols.FENCES:
        raise cursor.outside(command + token)
    return fence


def _read_text(cursor: Cursor, command: str) -> Row:
    style = symbols.TEXT_IN_MATHS[command]
    cursor.open_argument(command)
    row: list[Node] = []
    with cursor.nested():
        while (token := cursor.peek()) not in ("}", ""):
            if token == "{":
                row.extend(_read_text(cursor, command))
            elif cursor.take() == "$":
                row.append(Group(_read_row(cursor)))
                cursor.expect("$", "a $")
            elif token in symbols.TEXT_IN_MATHS:
                row.extend(_read_text(cursor, token))
            else:
                words = read_characters(cursor, token, code=style == "code")
                if row and isinstance(last := row[-1], Text) and last.style == style:
                    words = last.text + words
                    row.pop()
                row.append(Text(words, style))
    cursor.expect("}", command + "{")
    return tuple(row)


def read_environment(cursor: Cursor, name: str) -> Node:
    """Reads the body of an environment, and its end."""
    if name not in (*ALIGNED, *GATHERED, *symbols.MATRICES, "cases", "dcases", "array"):
        raise cursor.outside(f"\\begin{{{name}}}")
    columns = ""
    if name == "array" or name.rstrip("*").endswith("at"):
        columns = cursor.verbatim(f"\\begin{{{name}}}").replace(" ", "")
    if name == "array" and not re.fullmatch(r"\|?([lcr]\|?)+", columns):
        raise cursor.outside(f"the array with columns {columns}")
    rows, rules = _read_cells(cursor, ruled=name == "array")
    cursor.end_environment(name)
    widest = max(map(len, rows))
    if name in ALIGNED or name in GATHERED:
        return Grid("aligned" if widest > 1 else "gathered", rows)
    if name in symbols.MATRICES:
        opening, closing = symbols.MATRICES[name]
        grid = Grid("matrix", rows)
        return Fenced(opening, (grid,), closing) if opening else grid
    allowed = len(columns.replace("|", "")) or 2
    if widest > allowed:
        cause = f"a row of {name} has {widest} columns, but {allowed} are allowed"
        raise cursor.malformed(cause, "Remove an &, or start a new row with \\\\.")
    if name == "array":
        return Grid("array", rows, columns, rules)
    return Fenced("{", (Grid("cases", rows),), "")
