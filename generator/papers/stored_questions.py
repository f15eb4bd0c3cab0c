"""Stores a paper's questions and typeset answers in the record, for whoever marks it."""

from functools import lru_cache

from dashpot.documents.scene import Scene
from dashpot.documents.stored import picture_bytes, picture_name, to_stored
from dashpot.documents.tree import Graphic
from dashpot.generator.papers.drafting import AssignedPart, AssignedProblem, Draft
from dashpot.generator.papers.job import WrittenPaper
from dashpot.generator.papers.outline import givens_table, printed_prompt, sections
from dashpot.record.questions import FORMAT, packed, picture_file, questions_file

SCENES_KEPT = 256


class QuestionStore:
    """Writes the questions of one job's papers, and each of their pictures once."""

    def __init__(self) -> None:
        self._scene_name = lru_cache(SCENES_KEPT)(picture_name)  # most are on every paper

    def add(self, draft: Draft, written: WrittenPaper, made: set[str]) -> None:
        def keep(picture: Scene | Graphic) -> str:
            name = (
                self._scene_name(picture) if isinstance(picture, Scene) else picture_name(picture)
            )
            written.shared.append(path := picture_file(name))
            if path not in made:
                made.add(path)
                written.files[path] = packed(picture_bytes(picture))
            return name

        data = {"format": FORMAT, "problems": list(map(_problem_data, draft.problems))}
        written.files[questions_file(written.to.paper)] = packed(to_stored(data, keep))


def _problem_data(problem: AssignedProblem) -> dict[str, object]:
    return {
        "statement": (*problem.variant.statement, *givens_table(problem.givens, narrow=True)),
        "sections": [
            {"intro": intro, "parts": list(map(_part_data, parts))}
            for intro, parts in sections(problem)
        ],
    }


def _part_data(each: AssignedPart) -> dict[str, object]:
    answer = (*each.part.drawn(), *each.part.answer)
    return {"label": each.label, "prompt": printed_prompt(each), "answer": answer}
