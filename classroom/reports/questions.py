"""Each part's question and typeset answer, as the record stores them."""

from collections.abc import Mapping
from dataclasses import dataclass

from dashpot.documents.stored import from_stored
from dashpot.documents.tree import Block
from dashpot.record.questions import FORMAT, picture_file, questions_file, unpacked
from dashpot.record.store import StoredRun


@dataclass(frozen=True)
class ShownPart:
    statement: tuple[Block, ...]  # the problem with its figure and data, then the section's intro
    prompt: tuple[Block, ...]
    answer: tuple[Block, ...]  # as it was issued: an amendment does not change it


def shown_parts(stored: StoredRun, paper_id: str) -> Mapping[str, ShownPart]:
    """By label. It is empty if the run stored none, or if one of their files cannot be read."""

    def picture(name: str) -> bytes:
        return unpacked(stored.folder / picture_file(name))

    try:
        data = from_stored(unpacked(stored.folder / questions_file(paper_id)), picture)
        if data["format"] > FORMAT:
            return {}
        return {
            part["label"]: ShownPart(
                (*problem["statement"], *section["intro"]), part["prompt"], part["answer"]
            )
            for problem in data["problems"]
            for section in problem["sections"]
            for part in section["parts"]
        }
    except (OSError, ValueError, KeyError, TypeError):
        return {}
