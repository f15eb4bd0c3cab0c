"""Sets out text that is not an author's prose: the grader's messages, and answers as typed."""

import re

from dashpot.documents.tree import Listing, Plain

SHORT_PIECE = 20  # characters: such pieces share a line


def with_code(message: str) -> tuple[Plain, ...]:
    """A message in pieces, with what stands between backticks set as code."""
    pieces = re.split("`([^`]+)`", message)
    return tuple(Plain(piece, code=bool(index % 2)) for index, piece in enumerate(pieces) if piece)


def one_a_line(text: str) -> str:
    """A key or a reading with each long equation or value on a line of its own."""
    pieces = text.split("; ")
    return text if "\n" in text or max(map(len, pieces)) <= SHORT_PIECE else "\n".join(pieces)


def as_listing(text: str) -> Listing:
    """A key or a reading as it is typed. A program is highlighted."""
    if re.search(r"^def \w+\(", text, re.MULTILINE):
        return Listing(text, "python")
    if re.search(r"^function .*\(", text, re.MULTILINE):
        return Listing(text, "matlab")
    return Listing(one_a_line(text))
