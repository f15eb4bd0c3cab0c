"""Keys, readings and the grader's messages, set out for a person to read."""

from dashpot.documents.plain import SHORT_PIECE, as_listing, one_a_line, with_code
from dashpot.documents.tree import Block, Equations, Inline, Plain
from dashpot.notation.names import Vocabulary
from dashpot.notation.printers.display import latex_lines
from dashpot.notation.printers.messages import message_pieces

__all__ = ["as_maths", "one_a_line", "typeset_blocks", "typeset_message", "with_code"]

IN_A_ROW = 4
BETWEEN = r",\quad "


def typeset_blocks(text: str) -> tuple[Block, ...]:
    """A key, a reading or a mistake's answer: as maths where it can be, or else as a listing."""
    if maths := as_maths(text):
        return (Equations(maths),)
    return (as_listing(text),) if text else ()


def typeset_message(text: str, vocabulary: Vocabulary) -> Inline:
    """A message of the grader, with its symbols and formulas as maths."""
    return tuple(
        f"${content}$" if kind == "maths" else Plain(content, code=kind == "code")
        for kind, content in message_pieces(text, vocabulary)
    )


def as_maths(text: str) -> tuple[str, ...]:
    """The lines of a display. Nothing, unless all of the text is maths."""
    lines = [BETWEEN.join(pieces) for pieces in latex_lines(text)]
    if len(lines) > IN_A_ROW and max(map(len, text.split("; "))) <= SHORT_PIECE:
        lines = [BETWEEN.join(lines[at : at + IN_A_ROW]) for at in range(0, len(lines), IN_A_ROW)]
    elif all(" = " in line for line in lines):
        return tuple(line.replace(" = ", " &= ", 1) for line in lines)
    return tuple(f"& {line}" for line in lines) if lines[1:] else tuple(lines)
