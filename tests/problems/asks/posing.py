"""Short ways to pose a problem and to answer it."""

import sympy

from dashpot.dynamics.reading import from_text
from dashpot.grader.credit import Policy
from dashpot.grader.problem import grade_problem
from dashpot.problems.asks.framework.situation import Request, Situation
from dashpot.problems.domains.lumped.domain import DOMAIN
from dashpot.problems.domains.lumped.subject import LumpedSubject
from dashpot.problems.systems.exercise import Exercise

# These asks need an option, a wave or a loop, and are refused without.
NEED_MORE = {
    *("equivalent", "identify", "frequency_response", "steady_sine", "fourier"),
    *("closed_loop", "stable_gain", "steady_error", "margins", "design"),
}


def by_name(variant):
    return {part.name: part for part in variant.parts}


def exercise(system, *kinds, inputs=None, symbols=(), **options):
    """Of a lumped system, in one section. The options are those of the last ask."""
    last = Request(kinds[-1], options=options, place=f"parts.{kinds[-1]}")
    subject = LumpedSubject(system)
    situation = Situation(subject, (*map(Request, kinds[:-1]), last), inputs or {})
    return Exercise(subject, [situation], DOMAIN.asks, dict.fromkeys(symbols, True))


def in_numbers(exercise, values):
    return {exercise.asks[0].situation: {"g": 9.81, **values}}


def parts_of(exercise, values):
    return exercise.parts(exercise.asks[0].situation, in_numbers(exercise, values))


def posed(system, values, *kinds, **options):
    return parts_of(exercise(system, *kinds, **options), values)


def unfair(exercise, values):
    return list(exercise.unfair(in_numbers(exercise, values)))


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
