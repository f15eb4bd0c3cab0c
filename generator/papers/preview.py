"""One variant of one problem, with no assignment and no run."""

import time
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from dashpot.documents.tree import Document
from dashpot.generator.assignment.file import Assignment, ProblemEntry
from dashpot.generator.papers.drafting import Draft, Drafter
from dashpot.generator.papers.handout import handout
from dashpot.generator.papers.job import Addressee
from dashpot.generator.papers.streams import PREVIEW_ID
from dashpot.generator.papers.worked_key import worked_key

SECONDS_BETWEEN_LOOKS = 0.3


@dataclass(frozen=True)
class Preview:
    assignment: Assignment
    draft: Draft
    files: tuple[str, ...]

    @property
    def id(self) -> str:
        return self.draft.problems[0].variant.id

    def handout(self) -> Document:
        return handout(self.assignment, self.draft, Addressee("", student="sample"))

    def key(self) -> Document:
        return worked_key(self.assignment, self.draft, Addressee(""))


def specimen(
    use: str, seed: int | None, overrides: Mapping[str, str], options: Mapping[str, Any]
) -> Preview:
    """Draw one variant of a problem. With no seed, it is the textbook instance."""
    entry = ProblemEntry(use=use, nominal=seed is None, set=dict(overrides), options=dict(options))
    title = "Textbook instance" if seed is None else f"Variant {seed}"
    assignment = Assignment(title=title, seed=str(seed), id=PREVIEW_ID, problem=(entry,))
    drafter = Drafter(assignment, None)
    return Preview(assignment, drafter.draft(""), drafter.problems[0].files)


def saved_times(files: Iterable[str]) -> dict[str, int | None]:
    times: dict[str, int | None] = {}
    for file in files:
        try:
            times[file] = Path(file).stat().st_mtime_ns
        except OSError:  # editors remove a file for a moment while they save it
            times[file] = None
    return times


def wait_for_a_save(before: Mapping[str, int | None]) -> None:
    while saved_times(before) == before:
        time.sleep(SECONDS_BETWEEN_LOOKS)
    time.sleep(SECONDS_BETWEEN_LOOKS)  # let the editor finish
