"""The data of a submission, which is a file or a row of a spreadsheet."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from dashpot.classroom.paper.pages import Page


class Unreadable(Exception):
    """A submitted file cannot be read. The message says why."""


@dataclass(frozen=True)
class Origin:
    """Who handed a file in and when, according to the platform or form, not to the student."""

    platform: str = ""
    user: str = ""  # the platform's own id for the student, or for their submission
    name: str = ""
    number: str = ""  # the institution's
    email: str = ""
    time: str = ""  # ISO 8601, with a zone if the platform gave one
    late: bool = False
    seconds_late: float | None = None
    unclear_time: str = ""  # as it was written, if it is unreadable or `time` is only a guess
    doubt: str = ""  # what the instructor must look at, such as a draft that was never submitted


@dataclass(frozen=True)
class Answer:
    label: str
    text: str
    reading: str | None = None  # as the HTML sheet showed it to the student
    doubt: str = ""  # why the text may not be what the student wrote
    unit: str = ""  # as a form printed it beside the box


@dataclass(frozen=True)
class Stray:
    """Typed text that is in no answer. Scoring decides whether it matters."""

    kind: str  # where it stood: one of `scoring.strays.PLACES`
    text: str
    place: str = ""  # the label of the part beside it, or its column's heading


@dataclass(frozen=True)
class Sheet:
    answers: tuple[Answer, ...]
    student: str = ""
    assignment: str = ""
    version: str = ""
    remarks: tuple[str, ...] = ()  # what in it could not be read; each is a leftover
    strays: tuple[Stray, ...] = ()


@dataclass(frozen=True)
class HandIn:
    file: str  # its path, from the folder or zip that the instructor named
    digest: str = ""
    origin: Origin = Origin()
    sheet: Sheet | None = None
    fault: str = ""  # why there is no sheet
    is_row: bool = False
    replaced: bool = False  # by a later command's file, which lacks some of its answers
    pages: tuple[Page, ...] = ()
    holds: str = ""  # what it has besides typed text: "pages", or in a document "pictures"
    batch: int = 0  # of a file with pages: which command first read it, from 1

    @property
    def is_scan(self) -> bool:
        """Whether it has pages, and no typed answers."""
        return bool(self.pages) and not (self.sheet and self.sheet.answers)


@dataclass(frozen=True)
class Received:
    hand_ins: tuple[HandIn, ...] = ()
    # By "platform:user", from the exports and metadata that came with the files.
    directory: Mapping[str, Origin] = field(default_factory=dict)
    # By a file's digest, what --encoding said of it, so that it reads alike when given again.
    encodings: Mapping[str, str] = field(default_factory=dict)
    # By a page's id, that of the first scan that shows the same writing.
    rescans: Mapping[str, str] = field(default_factory=dict)
    # By a printed copy's code, the labels of the parts that have room on each of its pages.
    layouts: Mapping[str, Sequence[Sequence[str]]] = field(default_factory=dict)
