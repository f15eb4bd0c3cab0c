"""The document tree. LaTeX, Typst and HTML are all written from it, so they cannot drift apart."""

from dataclasses import dataclass
from typing import Literal, Protocol

from dashpot.documents.scene import Scene


@dataclass(frozen=True)
class Plain:
    """Text that is never interpreted: names, titles, and whatever a student typed."""

    text: str
    code: bool = False  # set in a typewriter face


# A bare string is an author's prose: the documented LaTeX subset, with $maths$.
Inline = str | Plain | tuple[str | Plain, ...]


class Graphic(Protocol):
    """A picture that is rendered only when a document needs it: a plot, or an author's file."""

    @property
    def name(self) -> str:
        """A file stem that two pictures share only if they are the same."""

    @property
    def alt(self) -> str: ...

    @property
    def width(self) -> float:
        """In centimetres."""

    @property
    def formats(self) -> tuple[str, ...]:
        """The formats that `render` supports, out of pdf, svg, png and jpg."""

    def render(self, format: str) -> bytes: ...


@dataclass(frozen=True)
class Paragraph:
    text: Inline
    lead: str = ""  # a bold run-in title: "Given", "Step 1. Forces"


@dataclass(frozen=True)
class Equations:
    """Displayed maths, one LaTeX line each, aligned at `&`."""

    lines: tuple[str, ...]
    boxed: bool = False


@dataclass(frozen=True)
class Figure:
    """Pictures side by side, wrapped and scaled down as the page requires."""

    pictures: tuple[Scene | Graphic, ...]
    caption: Inline = ""
    area: str = ""  # as for a room


@dataclass(frozen=True)
class Table:
    header: tuple[Inline, ...]
    rows: tuple[tuple[Inline, ...], ...]
    caption: Inline = ""
    align: str = ""  # one of l, c, r for each column


@dataclass(frozen=True)
class Listing:
    code: str
    language: Literal["matlab", "python", "text"] = "text"
    filename: str = ""


@dataclass(frozen=True)
class Bullets:
    items: tuple[Inline, ...]


@dataclass(frozen=True)
class Callout:
    style: Literal["hint", "solution", "note", "right", "wrong"]
    title: Inline
    blocks: tuple["Block", ...]  # may run over several pages


@dataclass(frozen=True)
class Heading:
    text: Inline
    level: Literal[1, 2] = 1
    number: str = ""  # "2", "2.1"
    aside: str = ""  # at the right margin: "10 points"


@dataclass(frozen=True)
class Question:
    """A lettered part."""

    label: str  # "2c"
    aside: str  # "4 points"
    blocks: tuple["Block", ...]


@dataclass(frozen=True)
class AnswerBox:
    """A box to write in, which is a fillable field in a PDF."""

    field: str
    lines: int = 1
    caption: Inline = ""  # small, above the box: how to type this answer


@dataclass(frozen=True)
class Room:
    """Empty space to work or draw in."""

    height: float  # centimetres
    framed: bool = False
    area: str = ""  # a name under which the PDF notes where it is


@dataclass(frozen=True)
class PageBreak:
    pass


Block = (
    Paragraph | Equations | Figure | Table | Listing | Bullets | Callout
    | Heading | Question | AnswerBox | Room | PageBreak
)  # fmt: skip


@dataclass(frozen=True)
class Document:
    """A whole document. Its own strings are plain text, except for the preamble."""

    title: str
    blocks: tuple[Block, ...]
    course: str = ""
    subtitle: str = ""  # "Worked key"
    facts: tuple[tuple[str, str], ...] = ()  # under the title: ("Due", "12 February 2027")
    footer: str = ""
    hidden_fields: tuple[tuple[str, str], ...] = ()  # what a filled-in PDF carries: its student
    preamble: str = ""  # an author's LaTeX, which needs an installed TeX
    one_page: bool = False  # set in columns and scaled down as far as that takes
    paper: Literal["letter", "a4"] = "letter"
    language: str = "en"  # for hyphens and screen readers
