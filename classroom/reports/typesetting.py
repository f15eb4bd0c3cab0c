"""Keys, readings and the grader's messages, set out for a person to read."""

import re

from dashpot.documents.tree import Block, Equations, Listing, Plain
from dashpot.notation.latex import to_latex
from dashpot.notation.names import Vocabulary
from dashpot.notation.reading import parse_expression, parse_matrix
from dashpot.notation.source import UnreadableError

LONGEST_TYPESET = 1500  # characters
SHORT_PIECE = 20  # characters: such pieces share a line
WORDS_OR_UNITS = re.compile(r"[\w)'] [\w%°]|\n")


def one_a_line(text: str) -> str:
    """A key or a reading with each long equation or value on a line of its own."""
    pieces = text.split("; ")
    return text if "\n" in text or max(map(len, pieces)) <= SHORT_PIECE else "\n".join(pieces)


def as_maths(text: str) -> tuple[str, ...]:
    """A line of LaTeX for each formula of a key or a reading. Nothing, unless all are formulas."""
    if len(text) > LONGEST_TYPESET or WORDS_OR_UNITS.search(text):
        return ()
    if not re.search(r"[=*/^'\[]", text):  # a number, a name or an option
        return ()
    vocabulary = Vocabulary.found_in(text)

    def side(formula: str) -> str:
        if not formula.startswith("["):
            return to_latex(parse_expression(formula, vocabulary))
        matrix = parse_matrix(formula, vocabulary)
        if formula.startswith("[["):
            return to_latex(matrix)
        members = r",\; ".join(to_latex(member) for row in matrix.rows for member in row)
        return rf"\left[{members}\right]"

    lines = [line.split(" = ") for line in text.split("; ")]
    try:
        return tuple(" = ".join(map(side, line)).replace("=", "&=", 1) for line in lines)
    except UnreadableError:
        return ()


def typeset_blocks(text: str) -> tuple[Block, ...]:
    """A key, a reading or a mistake's answer: as maths where it can be, or else as a listing."""
    if maths := as_maths(text):
        return (Equations(maths),)
    return (Listing(one_a_line(text)),) if text else ()


def with_code(message: str) -> tuple[Plain, ...]:
    """A message in pieces, with what stands between backticks set as code."""
    pieces = re.split("`([^`]+)`", message)
    return tuple(Plain(piece, code=bool(index % 2)) for index, piece in enumerate(pieces) if piece)
