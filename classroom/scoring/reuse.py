"""Finds the grades and feedback that a regrade can reuse.

Each student's grades and feedback have a fingerprint: a hash of their inputs, of dashpot's own
source, and of the result. If the fingerprint differs, the work is done again.
"""

from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from hashlib import sha256
from pathlib import Path

from dashpot.classroom.scoring.results import Results, StudentResult
from dashpot.classroom.scoring.scorer import GIVEN_UP, Scorer, ScoringJob
from dashpot.errors import InputError
from dashpot.record.archives import own_source
from dashpot.record.decisions import Decision
from dashpot.record.store import encode_data, paper_file, read_data

FINGERPRINTS_FILE = "fingerprints.json"
PACKAGES = (
    "classroom",
    "decoding",
    "documents",
    "dynamics",
    "errors",
    "grader",
    "notation",
    "record",
    "templates",
)


class Fingerprints:
    def __init__(self, scorer: Scorer, out: Path, before: Results | None) -> None:
        self.stored, self.out, self.blank = scorer.stored, out, scorer.blank
        self.amendments = scorer.amendments
        self.earlier = before.by_id if before else {}
        self.old: dict[str, str] = {}
        self.new: dict[str, str] = {}
        if before:
            with suppress(InputError):  # without them, everything is made again
                self.old = read_data(out / FINGERPRINTS_FILE, lambda data: dict(data["of"]))
        source = own_source(PACKAGES)
        code = (data for name, data in source if name.endswith((".py", ".j2", ".css")))
        self.source = digest(*code)
        self.settings = replace(self.stored.run, students=())
        self.decisions: dict[str, list[Decision]] = defaultdict(list)
        for decision in scorer.decisions:
            self.decisions[decision.student].append(decision)

    def grades(self, work: ScoringJob) -> StudentResult | None:
        name, result = f"grades/{work.student.id}", self.earlier.get(work.student.id)
        if result and name in self.old and self.old[name] == self.of_grades(work, result):
            self.new[name] = self.old[name]
            return result
        return None

    def note_grades(self, work: ScoringJob, result: StudentResult) -> None:
        if not any(part.doubt.startswith(GIVEN_UP) for part in result.parts):  # try those again
            self.new[f"grades/{result.id}"] = self.of_grades(work, result)

    def of_grades(self, work: ScoringJob, result: StudentResult) -> str:
        decisions = [self.decisions[whose] for whose in ("", work.student.id, work.paper)]
        paper = content_of(self.stored.folder / paper_file(work.paper))
        return digest(self.source, self.settings, paper, self.blank(work), work, decisions, result)

    def has_file(self, name: str, made_from: str) -> bool:
        found = self.old.get(name)
        if found and found == digest(self.source, made_from, content_of(self.out / name)):
            self.new[name] = found
            return True
        return False

    def note_file(self, name: str, made_from: str, content: bytes) -> None:
        self.new[name] = digest(self.source, made_from, content)

    def encode(self) -> bytes:
        return encode_data({"of": dict(sorted(self.new.items()))}, indent=0)


def digest(*things: object) -> str:
    pieces = (each if isinstance(each, bytes) else ascii(each).encode() for each in things)
    return sha256(b"".join(sha256(piece).digest() for piece in pieces)).hexdigest()[:24]


def content_of(path: Path) -> bytes:
    return path.read_bytes() if path.is_file() else b""
