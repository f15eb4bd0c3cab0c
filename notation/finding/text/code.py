"""What MATLAB and Python wrap around a formula. Nothing is run."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from dashpot.notation.finding.text.edits import Change, Piece, joined
from dashpot.notation.pieces import split
from dashpot.notation.source import Passage

_NUMBER = r"[-+]?[0-9.]+(?:e[-+]?[0-9]+)?[ij]?"
_IN_PARALLEL = r" ?\(?(?:s?[A-Za-z]_?\{?[0-9]|s?[RLZ]\b|[RLZ]_|1/)"  # as in R1 // R2
_COMMENT = rf"(?m)(?:^|(?<=[\s;]));?[ \t]?(%+|#+|//(?!{_IN_PARALLEL}))(.*)$"
_CALL = r"\b(?:(?:sp\.|sympy\.|sym\.)?(Eq|diff|Derivative)|(?:\w{1,30} ?= ?)?dict)\("
_DICTIONARY = r"(\b\w{1,30} ?= ?)?(\[?)\{(?=\s{0,9}[\w()]{1,30} {0,2}:)"
_ROW = rf"[ \t]{{1,40}}{_NUMBER}(?:[ \t]{{1,40}}{_NUMBER}){{0,20}}"
_PRINTED = rf"(?m)=[ \t\n]{{0,9}}(\n{_ROW}(?:[ \t]{{0,9}}\n{_ROW}){{0,20}}) *$"
_DIAGONAL = r"\b(?:np\.)?diag\(\[?([^][\n;]{1,200}?)\]?\)(?= ?(?:[;*,\n]|$))|\beye\(([2-6])\)"
_UNPACKED = r"(?m)^ *(\w{1,20}(?:, ?\w{1,20}){1,9}) ?= ?([^=\n]+)$"
_MOST_CALLS = 100


def without_comments(text: str, has_percent: bool) -> str:
    """A comment that holds only a value stays, as the result of its line."""

    def blanked(found: re.Match[str]) -> str:
        follows_number = text[max(0, found.start() - 9) : found.start()].strip()[-1:].isdigit()
        if follows_number and has_percent and found[1] == "%":
            return found[0]
        if re.fullmatch(rf" *(?:= *)?{_NUMBER} ?[^\s0-9]{{1,9}} *", found[2]):
            return found[2].replace("=", " ").rjust(len(found[0])).replace(" ", "=", 1)
        return " " * len(found[0])

    return re.sub(_COMMENT, blanked, text)


def _marks_within(text: str, opening: int) -> dict[int, str]:
    """The commas and colons just inside a bracket, and the bracket that closes it, by place."""
    depth, marks = 0, {}
    for mark in re.compile(r"[][(){},:]").finditer(text, opening):
        depth += (mark[0] in "([{") - (mark[0] in ")]}")
        if not depth or (depth == 1 and mark[0] in ",:"):
            marks[mark.start()] = mark[0]
        if not depth:
            return marks
    return {}


def calls(text: str) -> Iterator[Change]:
    """Eq(left, right), dict(a=1, b=2), and diff(x1 - x2, t)."""
    for found in islice(re.finditer(_CALL, text), _MOST_CALLS):
        *commas, end = [*_marks_within(text, found.end() - 1)] or [0]
        if not commas or text[found.start() - 1 : found.start()] == ".":
            continue
        if found[1] in ("diff", "Derivative"):
            by = re.sub(r"[() ]", "", text[commas[0] : end])
            if order := {",t": 1, ",t,2": 2, ",t,t": 2}.get(by):
                yield found.start(), "(".rjust(len(found[0]))
                yield commas[0], (")" + "'" * order).ljust(end + 1 - commas[0])
        elif len(commas) == 1 or not found[1]:
            yield from ((found.start(), " " * len(found[0])), (end, " "))
            yield from ((place, "=" if found[1] else ";") for place in commas)


def dictionaries(text: str) -> Iterator[Change]:
    """{x1: a, x2: b}."""
    for found in islice(re.finditer(_DICTIONARY, text), _MOST_CALLS):
        marks = _marks_within(text, found.end() - 1)
        if "}" in marks.values():
            yield found.start(), " " * len(found[0])
            yield from (
                (place, {":": "=", ",": ";"}.get(mark, " ")) for place, mark in marks.items()
            )
            if found[2] and text.startswith("]", max(marks) + 1):
                yield max(marks) + 1, " "


def columns_of_products(text: str) -> Iterator[Change]:
    """NumPy takes the list in `K @ [x1, x2]` for a column."""
    for found in islice(re.finditer(r"@ ?(?:np\.array\()?\[(?!\[)", text), _MOST_CALLS):
        marks = _marks_within(text, found.end() - 1)
        yield from ((place, ";") for place, mark in marks.items() if mark == ",")


def printed_rows(text: str) -> Iterator[Change]:
    """MATLAB prints a matrix of numbers without brackets. Its indent makes room for them."""
    for found in re.finditer(_PRINTED, text):
        if len(found[1].split()) > 1:
            yield found.start(1), f"[{found[1].strip()}]".rjust(len(found[1]))


def written_out(passage: Passage) -> Passage:
    """The passage with diag([a, b]) and eye(2) as matrices, and `a, b = 1, 2` as two statements."""
    for pattern, write in ((_DIAGONAL, _diagonal), (_UNPACKED, _unpacked)):
        pieces: list[Piece] = []
        done = passage.start
        for found in re.finditer(pattern, passage.text):
            if new := write(found, passage):
                pieces += [Passage(passage.source, done, passage.start + found.start()), *new]
                done = passage.start + found.end()
        if pieces:
            source, _ = joined(
                [*pieces, Passage(passage.source, done, passage.end)], passage.source
            )
            passage = Passage(source, 0, len(source.text))
    return passage


def _diagonal(found: re.Match[str], passage: Passage) -> list[Piece]:
    entries: Sequence[Piece] = ["1"] * int(found[2] or 0)
    if found[1]:
        gap = "," if "," in found[1] else re.compile(r"(?<=[\w)]) +(?=[\w(])")
        entries = split(passage.part(*found.span(1)), gap)
    rows = (
        ("; " * bool(row) + "0, " * row, entry, ", 0" * (len(entries) - row - 1))
        for row, entry in enumerate(entries)
    )
    return ["[", *(piece for row in rows for piece in row), "]"] if 1 < len(entries) < 7 else []


def _unpacked(found: re.Match[str], passage: Passage) -> list[Piece]:
    names, values = (split(passage.part(*found.span(group)), ",") for group in (1, 2))
    pairs = zip(names, values, strict=True) if len(names) == len(values) else ()
    return [piece for name, value in pairs for piece in (f"{name.text} = ", value, "; ")]
