"""Remembers what each paper was made from, so that generating again makes only what changed.

The version of dashpot is left out on purpose: an upgrade must not touch papers already issued.
"""

import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path
from typing import Any

from dashpot.decoding import UNICODE, detected
from dashpot.generator.papers.job import Addressee, PaperJob, WrittenPaper
from dashpot.problems.catalog import LIBRARY
from dashpot.record.paths import BUILD_FILE, PRINTED, key_place, marking_place
from dashpot.record.store import encode_data, read_data

ONLY_FOR_GRADING = {"feedback", "credit", "late"}


@dataclass(frozen=True)
class BuiltPaper:
    stamp: str
    engine: str
    files: list[str]
    policy: dict[str, Any] = field(default_factory=dict)  # that its marking key shows, if any


@dataclass(frozen=True)
class BuildState:
    inputs: list[str] = field(default_factory=list)  # relative to the assignment file
    papers: dict[str, BuiltPaper] = field(default_factory=dict)

    @property
    def files(self) -> set[str]:
        return {path for made in self.papers.values() for path in made.files}

    def left_over(self, later: "BuildState") -> list[str]:
        """The files that a later state does not need. A layout may have been printed: it stays."""
        return sorted(path for path in self.files - later.files if not path.startswith(PRINTED))

    def encode(self) -> bytes:
        return encode_data({"inputs": self.inputs, "papers": dict(sorted(self.papers.items()))})


def read_build(folder: Path) -> BuildState:
    def build_from(data: dict[str, Any]) -> BuildState:
        papers = {paper: BuiltPaper(**made) for paper, made in data["papers"].items()}
        return BuildState(data["inputs"], papers)

    path = folder / BUILD_FILE
    return read_data(path, build_from) if path.exists() else BuildState()


def outdated(
    build: BuildState, job: PaperJob, addressees: Iterable[Addressee], folder: Path
) -> list[Addressee]:
    recipe, policy = _recipe(job, build.inputs), job.policy.to_data()

    def is_fresh(to: Addressee) -> bool:
        made = build.papers.get(to.paper)
        return (
            made is not None
            and made.stamp == _stamp(recipe, to)
            and made.policy in ({}, policy)
            and job.engine in ("none", made.engine)
            and (not job.keys or key_place(to.paper).tex in made.files)
            and all((folder / path).is_file() for path in made.files)
        )

    return [to for to in addressees if not is_fresh(to)]


class BuildLog:
    """Builds the new state from the earlier one, as papers are written."""

    def __init__(self, earlier: BuildState, job: PaperJob) -> None:
        self.job = job
        self.inputs = earlier.inputs
        self.papers = dict(earlier.papers)
        self._recipe = ""

    def note(self, written: WrittenPaper) -> None:
        if not self._recipe:
            self.inputs = _relative(written.inputs, self.job.file.parent)
            self._recipe = _recipe(self.job, self.inputs)
        files = sorted({*written.files, *written.shared})
        stamp = _stamp(self._recipe, written.to)
        policy = self.job.policy.to_data() if marking_place(written.to.paper).tex in files else {}
        self.papers[written.to.paper] = BuiltPaper(stamp, self.job.engine, files, dict(policy))

    def build(self, papers: Iterable[str]) -> BuildState:
        return BuildState(self.inputs, {id: self.papers[id] for id in papers if id in self.papers})


def _relative(inputs: Iterable[str], folder: Path) -> list[str]:
    own = [Path(path) for path in inputs if LIBRARY not in Path(path).parents]
    same_drive = [path for path in own if path.resolve().drive == folder.resolve().drive]
    paths = [Path(os.path.relpath(path, folder)) if path in same_drive else path for path in own]
    return sorted({path.as_posix() for path in paths})


def _recipe(job: PaperJob, inputs: Iterable[str]) -> str:
    digest = sha256(job.assignment.model_dump_json(exclude=ONLY_FOR_GRADING).encode())
    paths = [job.file.parent / path for path in inputs]
    paths += sorted(job.templates.rglob("*")) if job.templates else []
    for path in filter(Path.is_file, paths):
        data = path.read_bytes()
        digest.update(sha256(path.name.encode() + data).digest())
        if job.encoding and path.suffix == ".toml" and detected(data, "symbols") not in UNICODE:
            digest.update(job.encoding.encode())
    return digest.hexdigest()


def _stamp(recipe: str, to: Addressee) -> str:
    return sha256(ascii((recipe, to.paper, to.student, to.name, to.version)).encode()).hexdigest()
