"""Draws a quiz: for each problem, a pool of variants that all have the same parts."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache
from itertools import chain, islice

from dashpot.generator.papers.drafting import AssignedPart, AssignedProblem, Drafter, issued
from dashpot.generator.papers.pool import pool
from dashpot.generator.quizzes.fields import fields_of
from dashpot.generator.quizzes.questions import Field, Pool, Quiz, QuizVariant, UnfitError
from dashpot.grader.credit import Policy
from dashpot.problems.sampling.chance import Chance

STREAM = "quiz"
DRAWS = 3  # at most, for each variant that is wanted

# The fields of a part as one platform can hold them. Raises UnfitError if it cannot.
Fitting = Callable[[AssignedProblem, AssignedPart, tuple[Field, ...]], tuple[Field, ...]]


def draw_quiz(
    drafter: Drafter, count: int, fitted: Fitting, progress: Callable[[int, int], None]
) -> Quiz:
    assignment, total = drafter.assignment, len(drafter.problems)
    pools, left_out = [], []
    for number in range(1, total + 1):
        reasons: dict[str, str] = {}
        drawn = _variants(drafter, number, count * DRAWS, fitted, reasons)
        first = list(islice(drawn, count))
        # Whether a part has enough mistakes may depend on the draw. The usual outcome decides.
        outcomes = Counter(tuple(each.fields) for each in first)
        names = max(outcomes, key=lambda names: outcomes[names] * len(names))
        whole = (each for each in chain(first, drawn) if each.fields.keys() >= set(names))
        variants = tuple(
            QuizVariant(each.problem, {name: each.fields[name] for name in names})
            for each in islice(whole, count)
        )
        if names:
            pools.append(Pool(variants))
        left_out += [
            f"{each.label} ({each.part.name}): "
            + reasons.get(each.part.name, "not every variant has this part")
            for each in variants[0].problem.parts
            if each.part.name not in names
        ]
        progress(number, total)
    return Quiz(assignment.title, tuple(pools), assignment.shows_hints, tuple(left_out))


def _variants(
    drafter: Drafter, number: int, count: int, fitted: Fitting, reasons: dict[str, str]
) -> Iterator[QuizVariant]:
    """Each variant with the parts that can be exported. `reasons` gains those of the others."""
    assignment = drafter.assignment
    policy = Policy.from_data(assignment.credit)
    shared = cache(lambda key: key)  # equal keys become one object, which keeps what is derived
    for place, problem in enumerate(pool(drafter, number, STREAM, count)):
        chance = Chance(assignment.seed, assignment.id, STREAM, f"options of {number}/{place}")
        fields = {}
        for each, stored in zip(problem.parts, issued(problem).parts, strict=True):
            try:
                found = fields_of(each, shared(stored.key), policy, chance)
                fields[each.part.name] = fitted(problem, each, found)
            except UnfitError as reason:
                reasons.setdefault(each.part.name, str(reason))
        yield QuizVariant(problem, fields)
