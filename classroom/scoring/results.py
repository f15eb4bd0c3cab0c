"""The grades, as `results.json` holds them."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from dashpot.classroom.paper.accounts import CopyAccount, PageAccount
from dashpot.classroom.scoring.leftovers import OF_A_PART, Leftover
from dashpot.errors import InputError
from dashpot.record.store import FORMAT, read_data, to_json
from dashpot.record.transaction import settle

RESULTS_FILE = "results.json"
NOTHING = "nothing"  # was handed in
READING = "reading"  # a wrong answer with no known cause is like those that are read the same


@dataclass(frozen=True)
class AppliedItem:
    """An item of the rubric that a marker gave to an answer."""

    id: str
    cause: str  # may give the key away
    hint: str  # gives nothing away
    credit: float  # the share that an answer with this item alone earns
    is_own: bool = False  # a marker wrote it for the student to read
    follow_through: bool = False  # it was made in an earlier part, and is not charged again


@dataclass(frozen=True)
class PartResult:
    label: str
    status: str
    score: float | None  # None while it awaits a decision
    points: float
    answer: str = ""
    read_as: str = ""
    message: str = ""  # may give the key away
    follow_through: bool = False
    problem: str = ""
    name: str = ""
    key: str = ""
    hint: str = ""
    witness: str = ""
    mistake: str = ""
    sampled: bool = False
    set_aside: tuple[str, ...] = ()  # the words and working around the answer
    manual: bool = False
    doubt: str = ""  # why the answer was not given to the grader
    computed: float | None = None  # the score before any mark or override
    basis: tuple[str, ...] = ()  # the amendments and decisions that bear on the score
    decided: bool = False
    comment: str = ""
    order: tuple[int, ...] = ()  # of shuffled choices: each letter's number in the author's list
    chosen: tuple[int, ...] = ()  # and those that the answer names
    crop: str = ""  # the picture of its printed box, by its path from this file
    page: str = ""  # the whole page that the box is on
    pictures: tuple[str, ...] = ()  # all else that its marker is shown: working, and loose pages
    rivals: tuple[str, ...] = ()  # its box on scans that differ, which may be someone else's
    transcribed: str = ""  # what a marker read on the paper, and gave to the grader
    items: tuple[AppliedItem, ...] = ()
    is_empty: bool = False  # nothing is typed, and no ink was found in its box
    fault: str = ""  # what a typed answer shares with others: a mistake's id, "right" or READING
    unread: tuple[str, ...] = ()  # the digests of files that may answer it, or NOTHING
    version: str = ""  # "version-A", if work on a lettered version was handed in

    @property
    def seen(self) -> tuple[str, ...]:
        """What a mark is given to, besides the typed text."""
        return tuple(filter(None, (self.crop, *self.pictures, *self.unread, self.version)))

    @property
    def has_unread_files(self) -> bool:
        return self.unread not in ((), (NOTHING,))

    @property
    def looks_empty(self) -> bool:
        """Whether its zero waits for a person to see the box."""
        return self.is_empty and self.status == "blank" and not self.decided

    @property
    def needs_a_look(self) -> bool:
        return self.status in ("invalid", "review")


@dataclass(frozen=True)
class StudentResult:
    id: str
    score: float
    out_of: float
    pending: int
    parts: tuple[PartResult, ...]
    final: bool = True
    name: str = ""
    email: str = ""
    paper: str = ""
    files: tuple[str, ...] = ()
    submitted: str = ""
    late: bool = False
    penalty: float = 0  # in points
    overridden: bool = False  # the total was set by hand
    basis: tuple[str, ...] = ()  # what bears on the total, apart from the parts
    notes: tuple[str, ...] = ()  # for the instructor; with the open leftovers that no part shows
    comment: str = ""
    leftovers: tuple[Leftover, ...] = ()
    pages: tuple[str, ...] = ()  # the pictures of all their pages

    @property
    def open(self) -> list[Leftover]:
        """Why the total is not final."""
        return [leftover for leftover in self.leftovers if leftover.is_open]

    @property
    def open_parts(self) -> list[str]:
        """The parts among them, in words."""
        lines = []
        for kind, words in OF_A_PART.items():
            if labels := [leftover.where for leftover in self.open if leftover.kind == kind]:
                lines.append(f"{words}: {', '.join(labels)}")
        return lines

    @property
    def reasons(self) -> list[str]:
        """All of them, in words."""
        return self.open_parts + [each.in_words for each in self.open if not each.is_of_a_part]

    @property
    def waiting(self) -> list[PartResult]:
        """The parts that need a look, and whose score has not been accepted."""
        done = {each.where for each in self.leftovers if each.is_of_a_part and each.settled}
        return [x for x in self.parts if (x.needs_a_look or x.looks_empty) and x.label not in done]

    @property
    def plain_notes(self) -> list[str]:
        """The notes that leave no doubt."""
        reasons = self.reasons
        return [note for note in self.notes if note not in reasons]

    @property
    def is_graded(self) -> bool:
        return bool(self.files) or any(part.decided for part in self.parts)

    @property
    def is_missing(self) -> bool:
        return not self.files and all(part.status == "blank" or part.manual for part in self.parts)


@dataclass(frozen=True)
class UnusedFile:
    file: str
    reason: str
    student: str | None = None  # if it is known whose it is


@dataclass(frozen=True)
class Results:
    assignment: str
    students: tuple[StudentResult, ...]
    unmatched: tuple[UnusedFile, ...] = ()
    decisions: str = ""  # a digest of those that these grades take in
    pages: tuple[PageAccount, ...] = ()
    copies: tuple[CopyAccount, ...] = ()
    feedback: str = ""  # the level that was written, or "none"

    @cached_property
    def by_id(self) -> dict[str, StudentResult]:
        return {student.id: student for student in self.students}


def rounded(score: float) -> float:
    """A score to four decimals, which removes float noise and keeps the parts' sum the total."""
    return round(score, 4) + 0.0


def shown(score: float | None) -> str:
    """A score as text. It is rounded first, since float noise differs between Python versions."""
    return "pending" if score is None else f"{rounded(score):.2f}".rstrip("0").removesuffix(".")


def encode_results(results: Results) -> bytes:
    """`results.json`, with one part on each line so that it is readable in an editor."""
    return b"".join(line.encode("utf-8", "replace") for line in _lines(results))


def _lines(results: Results) -> Iterator[str]:
    head = {"format": FORMAT, "assignment": results.assignment, "decisions": results.decisions}
    head |= {"feedback": results.feedback}
    yield f'{to_json(head)[:-1]}, "students": ['
    for index, student in enumerate(results.students):
        facts = {name: value for name, value in vars(student).items() if name != "parts"}
        parts = ",\n  ".join(map(to_json, student.parts))
        yield f'{"," if index else ""}\n {to_json(facts)[:-1]}, "parts": [\n  {parts}]}}'
    for name in ("unmatched", "pages", "copies"):
        yield f'],\n"{name}": [' + ",".join(f"\n {to_json(x)}" for x in getattr(results, name))
    yield "]}\n"


def read_results(out: Path) -> Results:
    settle(out)
    if not (out / RESULTS_FILE).is_file():
        cure = "Run `dashpot grade` first. If you gave it -o, give that folder to --graded."
        raise InputError("", "there are no grades here", cure, str(out))
    return read_data(out / RESULTS_FILE, _results_from)


def _results_from(data: dict[str, Any]) -> Results:
    def frozen(fields: dict[str, Any]) -> dict[str, Any]:
        return {name: tuple(v) if isinstance(v, list) else v for name, v in fields.items()}

    def part_from(part: dict[str, Any]) -> PartResult:
        items = [AppliedItem(**each) for each in part.get("items", ())]
        return PartResult(**frozen(part | {"items": items}))

    students = []
    for student in data["students"]:
        parts = list(map(part_from, student["parts"]))
        leftovers = [Leftover(**frozen(each)) for each in student.get("leftovers", ())]
        students.append(StudentResult(**frozen(student | {"parts": parts, "leftovers": leftovers})))
    unmatched = tuple(UnusedFile(**unused) for unused in data["unmatched"])
    pages = tuple(PageAccount(**each) for each in data.get("pages", ()))
    copies = tuple(CopyAccount(**frozen(each)) for each in data.get("copies", ()))
    lists = {"students": students, "unmatched": unmatched, "pages": pages, "copies": copies}
    return Results(**frozen(data | lists))
