"""Short ways to pose a problem and to answer it."""

import sympy

from dashpot.grader.credit import Policy
from dashpot.grader.problem import grade_problem
from dashpot.problems.asks.framework.situation import Ask, Situation
from dashpot.problems.systems.exercise import Exercise
from dashpot.problems.writing.bridge import from_text


def by_name(variant):
    return {part.name: part for part in variant.parts}


def exercise(system, *kinds, inputs=None, symbols=(), **options):
    """The options are those of the last ask."""
    asks = (*map(Ask, kinds[:-1]), Ask(kinds[-1], options=options, place=f"parts.{kinds[-1]}"))
    return Exercise(system, [Situation(system, asks, inputs or {})], symbols)


def posed(system, values, *kinds, **options):
    parts = exercise(system, *kinds, **options).parts(0, [{"g": 9.81, **values}])
    return {part.name: part for part in parts}


def some_values(system):
    """All different, and none near 1."""
    values = {name: 1.3 + 0.7 * index for index, name in enumerate(system.parameters)}
    angles = {name: 0.3 + 0.2 * index for index, name in enumerate(system.model.angles)}
    return values | angles | {"g": 9.81}


def members(text):
    return dict(each.split(" = ") for each in text.split("; "))


def numbers(text):
    return {name: float(value.split()[0]) for name, value in members(text).items()}


def same(first, second):
    return sympy.simplify(from_text(first) - from_text(second)) == 0


def graded(parts, **answers):
    keys = {name: part.key for name, part in parts.items()}
    return grade_problem(keys, dict.fromkeys(keys, "") | answers, Policy.from_data({}))


def verdict(parts, name, answer):
    return graded(parts, **{name: answer})[name]
