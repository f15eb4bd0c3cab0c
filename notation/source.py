"""A passage of typed text in its plain spelling, which remembers where each character was."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field

from dashpot.errors import InputError
from dashpot.notation.tables.messages import MESSAGES
from dashpot.notation.tables.spellings import BREAK
from dashpot.notation.tree import Tree

Doubt = tuple[int, str]  # where a doubtful form stands, and which form it is
BLANKS = f" \n{BREAK}"


class UnreadableError(InputError):
    """A text that cannot be read. Its position counts the characters as they were typed."""

    position = 0

    @property
    def message(self) -> str:
        stop = "" if self.cause.endswith("?") else "."
        return f"{self.place.capitalize()}: {self.cause}{stop} {self.cure}"


@dataclass(frozen=True)
class Source:
    """A typed text and its plain spelling."""

    typed: str
    text: str
    positions: Sequence[int]  # in the typed text, of each character of the plain one
    faults: dict[int, tuple[str, str]]  # by typed position: a message's name, and its word
    latex: bool = False
    rivals: frozenset[Doubt] = frozenset()  # the doubtful forms to read the other way
    doubts: dict[Doubt, None] = field(default_factory=dict)  # those met so far, in order
    own: Collection[str] = ()  # the names that the answer brings in
    mean: Callable[[Tree], Tree] | None = None  # puts in what they stand for
    exact: bool = False  # an author wrote it, so letter case is not forgiven

    def takes_rival(self, index: int, form: str) -> bool:
        """Note a doubtful form, and say whether it is to be read the less usual way this time."""
        self.doubts[index, form] = None
        return (index, form) in self.rivals

    def position(self, index: int) -> int:
        return self.positions[index] if index < len(self.positions) else len(self.typed.rstrip())

    def error(self, index: int, cause: str, cure: str) -> UnreadableError:
        position = self.position(index)
        before = self.typed[:position]
        column = position - before.rfind("\n")
        place = f"character {column}"
        if "\n" in self.typed.rstrip():
            line = before.count("\n") + 1
            place = f"line {line}, {place}"
        error = UnreadableError(place, cause, cure)
        error.position = position
        return error

    def refusal(self, index: int, message: str, *words: object) -> UnreadableError:
        """An error in the words of the table of messages."""
        cause, cure = MESSAGES[message]
        for slot, word in reversed(list(enumerate(words))):
            cause, cure = (part.replace(f"{{{slot}}}", str(word)) for part in (cause, cure))
        return self.error(index, cause, cure)


@dataclass(frozen=True, slots=True)
class Passage:
    """A slice of a source's plain spelling."""

    source: Source
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.source.text[self.start : self.end]

    def part(self, start: int, end: int | None = None) -> "Passage":
        """A slice of this passage's text, without the blanks at its ends."""
        text = self.text[start:end]
        first = self.start + start + len(text) - len(text.lstrip(BLANKS))
        return Passage(self.source, first, first + len(text.strip(BLANKS)))

    def fault(self, cause: str, cure: str) -> UnreadableError:
        return self.source.error(self.start, cause, cure)

    def refusal(self, message: str, *words: object) -> UnreadableError:
        return self.source.refusal(self.start, message, *words)
