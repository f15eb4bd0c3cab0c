"""The syntax trees of prose and maths."""

from dataclasses import dataclass
from typing import Literal

Role = Literal[
    "letter", "number", "ordinary", "binary", "relation", "open", "close", "punctuation",
    "large", "function", "limit",
]  # fmt: skip


@dataclass(frozen=True, slots=True)
class Atom:
    text: str  # Unicode
    role: Role
    latex: str


@dataclass(frozen=True, slots=True)
class Text:
    text: str
    style: str = ""  # bold, italic or code


@dataclass(frozen=True, slots=True)
class Space:
    ems: float


@dataclass(frozen=True, slots=True)
class Group:
    body: "Row"


@dataclass(frozen=True, slots=True)
class Marked:
    """A command with one argument: a face, an accent, a box, a stroke, a colour."""

    command: str
    body: "Row"


@dataclass(frozen=True, slots=True)
class Pair:
    """A command with two arguments: frac, dfrac, tfrac, binom, overset, underset, cancelto."""

    command: str
    first: "Row"
    second: "Row"


@dataclass(frozen=True, slots=True)
class Root:
    body: "Row"
    index: "Row" = ()


@dataclass(frozen=True, slots=True)
class Scripts:
    base: "Node"
    below: "Row" = ()
    above: "Row" = ()
    limits: bool = False  # straight under and over, as on a brace


@dataclass(frozen=True, slots=True)
class Fenced:
    open: str  # empty for none
    body: "Row"
    close: str


@dataclass(frozen=True, slots=True)
class Big:
    fence: str
    size: int  # 1 to 4; 0 is \middle


@dataclass(frozen=True, slots=True)
class Grid:
    kind: Literal["aligned", "gathered", "matrix", "cases", "array"]
    rows: tuple[tuple["Row", ...], ...]
    columns: str = ""  # of an array: "cc|r"
    rules: tuple[int, ...] = ()  # the rows of an array that have a line above them


Node = Atom | Text | Space | Group | Marked | Pair | Root | Scripts | Fenced | Big | Grid
Row = tuple[Node, ...]


def role_of(node: Node | None) -> str:
    """The role of an atom, with or without scripts; empty for any other node."""
    node = node.base if isinstance(node, Scripts) else node
    return node.role if isinstance(node, Atom) else ""


@dataclass(frozen=True, slots=True)
class Formula:
    body: Row
    display: bool = False


@dataclass(frozen=True, slots=True)
class Span:
    style: str  # a value of symbols.TEXT_STYLES, or a colour
    body: "Prose"


@dataclass(frozen=True, slots=True)
class Break:
    paragraph: bool


@dataclass(frozen=True, slots=True)
class Items:
    numbered: bool
    items: tuple["Prose", ...]


Piece = str | Formula | Span | Break | Items
Prose = tuple[Piece, ...]
