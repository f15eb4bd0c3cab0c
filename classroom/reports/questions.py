"""Each part's question and typeset answer, as the record stores them."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from dashpot.documents.stored import from_stored
from dashpot.documents.tree import Block
from dashpot.record.questions import FORMAT, picture_file, questions_file, unpacked
from dashpot.record.store import StoredRun

DAMAGED = (OSError, ValueError, KeyError, TypeError)


@dataclass(frozen=True)
class ShownPart:
    statement: tuple[Block, ...]  # the problem with its figure and data, then the section's intro
    prompt: tuple[Block, ...]
    answer: tuple[Block, ...]  # as it was issued: an amendment does not change it


@dataclass(frozen=True)
class ShownQuestion:
    lead_in: tuple[Block, ...]  # what the handout has between the part before and this one
    prompt: tuple[Block, ...]


def shown_parts(stored: StoredRun, paper_id: str) -> Mapping[str, ShownPart]:
    """By label. It is empty if the run stored none, or if one of their files cannot be read."""
    with suppress(*DAMAGED):
        return {
            part["label"]: ShownPart(
                (*problem["statement"], *section["intro"]), part["prompt"], part["answer"]
            )
            for problem in _problems(stored, paper_id)
            for section in problem["sections"]
            for part in section["parts"]
        }
    return {}


def questions_in_order(stored: StoredRun, paper_id: str) -> Mapping[str, ShownQuestion]:
    """Likewise, but with each statement once, and with no answer."""
    with suppress(*DAMAGED):
        questions = {}
        for problem in _problems(stored, paper_id):
            lead_in = problem["statement"]
            for section in problem["sections"]:
                lead_in += section["intro"]
                for part in section["parts"]:
                    questions[part["label"]], lead_in = ShownQuestion(lead_in, part["prompt"]), ()
        return questions
    return {}


def question_files(stored: StoredRun, paper_id: str) -> list[Path]:
    """The files that a paper's questions are read from. It loads no picture."""
    files = [stored.folder / questions_file(paper_id)]

    def note(name: str) -> bytes:
        files.append(stored.folder / picture_file(name))
        return b"null"

    with suppress(*DAMAGED):
        from_stored(unpacked(files[0]), note)
    return files


def _problems(stored: StoredRun, paper_id: str) -> tuple[Any, ...]:
    def picture(name: str) -> bytes:
        return unpacked(stored.folder / picture_file(name))

    data = from_stored(unpacked(stored.folder / questions_file(paper_id)), picture)
    return data["problems"] if data["format"] <= FORMAT else ()
