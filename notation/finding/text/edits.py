"""Change a text so that each character keeps its place, or join pieces that remember theirs."""

import re
from collections.abc import Iterable, Iterator, Sequence

from dashpot.notation.source import Passage, Source

Change = tuple[int, str]  # a place, and the characters that replace those from there on
Piece = Passage | str  # of what was typed, or of the text that joins it


def changed(text: str, changes: Iterable[Change]) -> str:
    letters = list(text)
    for start, new in changes:
        letters[start : start + len(new)] = new
    return "".join(letters)


def blanks(pattern: str, text: str) -> Iterator[Change]:
    """Spaces for the groups of each match."""
    for found in re.finditer(pattern, text):
        for group, marks in enumerate(found.groups(""), 1):
            yield max(0, found.start(group)), " " * len(marks)


def joined(pieces: Sequence[Piece], whole: Source) -> tuple[Source, list[tuple[int, int]]]:
    """One source of all the pieces, and the place of each in it."""
    text, positions, spans = "", list[int](), []
    for piece in pieces:
        start = len(text)
        if isinstance(piece, str):
            text += piece
            positions += [positions[-1] if positions else 0] * len(piece)
        else:
            text += piece.text
            positions += piece.source.positions[piece.start : piece.end]
        spans.append((start, len(text)))
    return Source(whole.typed, text, positions, whole.faults, whole.latex), spans
