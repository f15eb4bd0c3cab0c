"""What markers decided, kept apart from computed grades so that it survives every regrade.

Each marker has a file, `decisions/<marker>.jsonl`, to which lines are only ever added. Files merge
by being put side by side. A decision names those that it replaces, so two markers who disagree
without having seen each other's work are told apart from one who changed their mind.
"""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import cached_property
from hashlib import sha256
from math import isfinite
from pathlib import Path
from typing import Any

from dashpot.errors import InputError
from dashpot.record.store import to_json
from dashpot.record.transaction import locked, write_atomically

FORMAT = 2  # a line says 1 unless it needs more, so that earlier releases go on reading it
FOLDER = "decisions"
NUMBER = (int, float)
VALUES: Mapping[str, tuple[type, ...]] = {
    "mark": NUMBER,  # the credit, from 0 to 1, of the answer that was judged
    "item": NUMBER,  # the credit of the rubric's item in `about`
    "override": NUMBER,  # the score of a part or, with no part, the total
    "comment": (str,),
    "extension": (str,),  # the student's own deadline
    "penalty": NUMBER,  # a percentage, in place of the late policy's
    "owner": (str,),  # of the file in `about`: a student's id, or "" for nobody
    "version": (str,),  # the letter of the paper that the file in `about` answers
    "page": (str,),  # whose the scanned page in `about` is: a student's id, or "" for nobody's
    "copy": (str,),  # likewise, of the printed copy in `about`
    "acceptance": (bool,),  # of the leftover whose id is in `about`
    "key": (str,),
    "accept": NUMBER,  # the credit of the answer in `about`
    "points": NUMBER,
    "rtol": NUMBER,
    "atol": NUMBER,
    "everyone": NUMBER,  # the credit that nobody gets less than
}
NEW_KINDS = ("version", "acceptance", "page", "copy", "item")  # in format 2

Subject = tuple[str, str, str, str, str]


@dataclass(frozen=True)
class Decision:
    kind: str
    value: Any  # None withdraws what was decided
    student: str = ""  # empty for the whole class
    problem: str = ""  # the problem's ref
    part: str = ""  # the part's name: labels change when an assignment is rearranged
    about: str = ""
    judged: str | None = None  # the answer that the marker saw, or a file's digest
    reason: str = ""
    by: str = ""
    at: str = ""
    id: str = ""
    replaces: tuple[str, ...] = ()
    out_of: float | None = None  # of an override: the points that were possible then
    # Of an owner: the digests of the student's other files. Of a mark: the pictures and files.
    seen: tuple[str, ...] | None = None
    items: tuple[str, ...] = ()  # of a mark: the ids of the rubric's items, which give its credit
    base: float | None = None  # of a mark: the credit that its items are taken off, if not 1
    text: str = ""  # of a mark: the answer as the marker read it. Of a marker's own item: its words

    @property
    def format(self) -> int:
        is_new = self.kind in NEW_KINDS or (self.out_of, self.seen) != (None, None)
        return FORMAT if is_new else 1

    @cached_property
    def subject(self) -> Subject:
        # Two files may have one name, so a file's digest tells the decisions on them apart.
        part = self.judged or "" if self.kind in ("owner", "version") else self.part
        return (self.kind, self.student, self.problem, part, self.about)


Parsed = dict[bytes, Decision]  # by line
_UNSET = vars(Decision("", ...))


class Decisions:
    """A run's decisions, oldest first, without those that later ones have replaced."""

    def __init__(self, decisions: Iterable[Decision] = ()) -> None:
        unique = {decision.id or repr(decision): decision for decision in decisions}
        replaced = {old for decision in unique.values() for old in decision.replaces}
        self.by_subject: dict[Subject, list[Decision]] = {}
        for decision in sorted(unique.values(), key=lambda decision: (decision.at, decision.id)):
            if decision.id not in replaced:
                self.by_subject.setdefault(decision.subject, []).append(decision)

    def __iter__(self) -> Iterator[Decision]:
        return (decision for rivals in self.by_subject.values() for decision in rivals)

    def standing(self) -> Iterator[Decision]:
        """The latest on each subject, unless it is a withdrawal."""
        latest = (rivals[-1] for rivals in self.by_subject.values())
        return (decision for decision in latest if decision.value is not None)

    def find(
        self, kind: str, student: str = "", problem: str = "", part: str = "", about: str = ""
    ) -> Decision | None:
        rivals = self.by_subject.get((kind, student, problem, part, about))
        return rivals[-1] if rivals and rivals[-1].value is not None else None

    def digest(self) -> str:
        """A hash of the decisions, stored with grades to show whether they are up to date."""
        return sha256(b"".join(map(_encode, self))).hexdigest()[:12]

    def is_disputed(self, subject: Subject) -> bool:
        return len({rival.value for rival in self.by_subject.get(subject, ())}) > 1

    def disputes(self) -> list[list[Decision]]:
        return [
            rivals
            for subject, rivals in self.by_subject.items()
            if rivals[1:] and self.is_disputed(subject)
        ]


def decision_files(run: Path) -> list[Path]:
    return sorted((run / FOLDER).glob("[!.]*.jsonl"))


def read_decisions(run: Path, parsed: Parsed | None = None) -> Decisions:
    """One who reads them often keeps `parsed`, so that each line is parsed once."""
    lines = {} if parsed is None else parsed
    return Decisions(decision for path in decision_files(run) for decision in _read(path, lines))


def deciding(run: Path) -> AbstractContextManager[None]:
    """Keep other markers out. Grading is not waited for: its grades say which decisions it saw."""
    (run / FOLDER).mkdir(exist_ok=True)
    return locked(run / FOLDER)


def add_decisions(
    run: Path, marker: str, decisions: Sequence[Decision], standing: Decisions | None = None
) -> None:
    """One who has just read the decisions, within `deciding`, gives them as `standing`."""
    name = re.sub(r"[^\w@-]+", "-", marker).strip("-").lower()[:60]
    if not name:
        raise InputError(
            "--marker", f"{marker!r} cannot name a file", "Give your name or initials."
        )
    path = run / FOLDER / f"{name}.jsonl"
    with deciding(run):
        earlier = dict((standing or read_decisions(run)).by_subject)
        now = datetime.now(UTC).isoformat(timespec="milliseconds")
        lines = path.read_bytes().splitlines() if path.exists() else []
        for decision in decisions:
            replaces = tuple(old.id for old in earlier.get(decision.subject, ()))
            signed = replace(decision, by=marker, at=now, replaces=replaces)
            signed = replace(signed, id=sha256(_encode(signed)).hexdigest()[:12])
            earlier[decision.subject] = [signed]
            lines.append(_encode(signed))
        write_atomically(path, b"".join(line + b"\n" for line in lines))


def _encode(decision: Decision) -> bytes:
    data = {name: value for name, x in _UNSET.items() if (value := getattr(decision, name)) != x}
    return to_json({"format": decision.format, **data}).encode()


def _read(path: Path, parsed: Parsed) -> Iterator[Decision]:
    for number, line in enumerate(path.read_bytes().splitlines(), 1):
        if line not in parsed and line.strip():
            parsed[line] = _parse(line, number, path)
        if line in parsed:
            yield parsed[line]


def _parse(line: bytes, number: int, path: Path) -> Decision:
    try:
        data = json.loads(line)
        version = data.pop("format")
        if version <= FORMAT:
            lists = {name: tuple(v) for name, v in data.items() if isinstance(v, list)}
            return _checked(Decision(**data | lists))
        cause, cure = f"it has the newer format {version}", "Upgrade dashpot."
    except (ValueError, KeyError, TypeError, AttributeError):
        cause = "this is not a decision"
        cure = "Mend or remove the line. After a merge, keep the lines of both sides."
    raise InputError(f"line {number}", cause, cure, str(path))


def _checked(decision: Decision) -> Decision:
    value, types = decision.value, VALUES[decision.kind]
    if value is None:
        return decision
    if type(value) not in types or (types is NUMBER and not (isfinite(value) and value >= 0)):
        raise ValueError(value)
    if decision.out_of is not None and not (isfinite(decision.out_of) and decision.out_of >= 0):
        raise ValueError(decision.out_of)
    if decision.kind == "extension":
        datetime.fromisoformat(value)
    return decision
