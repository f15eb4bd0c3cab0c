"""The variants that practice shows: drawn from a public stream, as HTML and the grader's data."""

from collections.abc import Iterator, Sequence
from copy import copy
from functools import partial

from dashpot.documents.html import to_html
from dashpot.generator.assignment.file import Assignment
from dashpot.generator.papers.drafting import AssignedProblem, Drafter
from dashpot.generator.papers.pool import fingerprint, pool
from dashpot.generator.papers.worked_key import remarks, solution
from dashpot.generator.practice.exposure import is_among
from dashpot.generator.sheets.editors import part_data, problem_html
from dashpot.grader.credit import Policy
from dashpot.record.run import IssuedProblem
from dashpot.record.store import to_json

STREAM = "practice"


def practice_drafter(graded: Drafter) -> Drafter:
    """Draws the same problems without the seed. All that can be typed is typed, and is varied."""
    entries = tuple(
        entry.model_copy(update={"manual": (), "nominal": False})
        for entry in graded.assignment.problem
    )
    public = copy(graded)
    changes = {"seed": STREAM, "mode": "homework", "problem": entries}
    public.assignment = graded.assignment.model_copy(update=changes)
    return public


def practice_variants(
    drafter: Drafter, number: int, count: int, graded: Sequence[IssuedProblem]
) -> Iterator[AssignedProblem]:
    """None is a graded one, unless the problem has no other variant."""
    others = pool(drafter, number, STREAM, count, partial(is_among, graded))
    yield next(others, None) or next(pool(drafter, number, STREAM, 1))
    yield from others


def variant_id(problem: AssignedProblem, record: IssuedProblem) -> str:
    """Names a student's work on the variant. It stays when other parts are chosen."""
    return fingerprint(record.parameters, (part.key for part in problem.variant.parts))


def question_data(
    assignment: Assignment, problem: AssignedProblem, record: IssuedProblem
) -> dict[str, object]:
    grading = {
        "keys": [(part.name, part.key.to_data()) for part in record.parts if not part.manual],
        "policy": Policy.from_data(assignment.credit).to_data(),
        "values": record.parameters,
    }
    parts = [part_data(x) | {"points": x.points, "manual": x.manual} for x in problem.parts]
    return {"html": problem_html(assignment, problem), "parts": parts, "grading": to_json(grading)}


def solutions_data(problem: AssignedProblem) -> dict[str, object]:
    solutions = {each.part.name: to_html(solution(each)) for each in problem.parts}
    return {"parts": solutions, "remarks": to_html(remarks(problem))}
