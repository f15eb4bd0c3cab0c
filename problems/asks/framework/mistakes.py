"""Carries a subject's typical mistakes into the answers of the asks."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from typing import TypeVar

from sympy import Expr, S

from dashpot.dynamics.algebra import Form, variable
from dashpot.dynamics.mistakes import WrongModel
from dashpot.dynamics.model import Model
from dashpot.dynamics.symbols import base_name
from dashpot.errors import InputError
from dashpot.grader.key import Mistake
from dashpot.notation.printers.printing import to_text
from dashpot.problems.asks.framework.ask import Ask
from dashpot.problems.asks.framework.subject import WrongRest
from dashpot.problems.writing.bridge import tidy

MOST_COORDINATES = 4  # in a system whose wrong models are all solved again
Answer = TypeVar("Answer")


def solved(
    mistakes: Iterable[WrongModel], answer_of: Callable[[Model], Answer]
) -> Iterator[tuple[WrongModel, Answer]]:
    """Pairs each wrong model with its answer, and skips those that have none."""
    for mistake in mistakes:
        try:
            yield mistake, answer_of(mistake.model)
        except (InputError, ArithmeticError, ValueError):
            continue


def carried(ask: Ask, answer_of: Callable[[Model], str]) -> list[Mistake]:
    """The answer in symbols that each wrong model leads to."""
    few = len(ask.coordinates) <= MOST_COORDINATES
    wrong = (each for each in (ask.view.mistakes if few else ()) if each.in_formulas)
    found = solved(wrong, answer_of)
    return [Mistake(each.id, answer, each.say, each.hint) for each, answer in found]


def plausible(ask: Ask) -> list[WrongModel]:
    """The few wrong models that are worth solving in each student's numbers.

    After the equations there are none: the grader carries that part's mistakes forward.
    """
    if ask.has_equations or len(ask.coordinates) > MOST_COORDINATES:
        return list(ask.view.tangent.wrong_slopes) if ask.view.tangent else []
    return [each for each in ask.view.mistakes if each.in_numbers]


def distinct(found: Iterable[Mistake], right: str) -> tuple[Mistake, ...]:
    """Drops each mistake that repeats an earlier one, or whose answer is the key."""
    kept = {(each.id, each.answer): each for each in found if each.answer != right}
    return tuple(kept.values())


def wrong_rests(ask: Ask, rest: Mapping[str, Expr], off: Collection[str] = ()) -> list[WrongRest]:
    """The subject's typical wrong steady states, each with only the values that it gets wrong."""
    found = (
        each._replace(wrong={n: at for n, at in each.wrong.items() if _differ(at, rest[n])})
        for each in ask.subject.rest_mistakes(rest, off)
    )
    return [each for each in found if each.wrong]


def _differ(one: Expr, other: Expr) -> bool:
    """Whether two formulas differ. Exact numbers nearly always show it, far faster than algebra."""
    gap = one - other
    probe = gap.xreplace({x: S(n * n + 2) for n, x in enumerate(sorted(gap.free_symbols, key=str))})
    return bool(probe.is_Rational and probe) or tidy(gap) != 0


def forcing_of(row: Form, ask: Ask) -> list[tuple[Expr, Expr]]:
    """The right side of an equation, as (coefficient, variable) pairs: constants and inputs."""
    given = (name for name in row if base_name(name) not in ask.coordinates)
    return [(ask.model.field.expr(-row[name]), variable(name)) for name in given]


def undivided(ask: Ask) -> Iterator[Mistake]:
    """The mistakes in dividing by the leading coefficient, as the equations that they imply."""
    write, words, balances = ask.write, ask.words, ask.equations.balances
    if not ask.view.is_linear or any(len(balance.storage) != 1 for balance in balances):
        return
    right = [write.equations_text([balance]) for balance in balances]
    bare, forced, times = list(right), list(right), list(right)
    for index, (balance, row) in enumerate(zip(balances, ask.equations.rows, strict=True)):
        ((storage, highest),) = balance.storage
        bare[index] = write.equations_text([replace(balance, storage=((S.One, highest),))])
        times[index] = write.equations_text([replace(balance, storage=((1 / storage, highest),))])
        if forcing := forcing_of(row, ask):
            forced[index] += f" + ({write.text(storage)} - 1)*({to_text(write.members(forcing))})"
    hint = "Check the units of each entry."
    if forced != right:
        say = f"The forcing is not divided by the {words.storage}: it must be {words.highest}."
        yield Mistake("undivided-input", "; ".join(forced), say, hint)
    if bare == right:
        return
    say = f"The {words.terms} are not divided by the {words.storage}."
    yield Mistake("undivided", "; ".join(bare), say, hint)
    say = (
        f"The {words.terms} are multiplied by the {words.storage}, where they must be divided by "
        "it."
    )
    yield Mistake("times-inertia", "; ".join(times), say, hint)
    for index, balance in enumerate(balances if len(right) > 1 else ()):
        name = ask.subject.plain_name(balance.element)
        text = "; ".join([*right[:index], bare[index], *right[index + 1 :]])
        say = f"The row for {name} is not divided by its {words.storage}."
        yield Mistake(f"undivided:{balance.coordinate}", text, say, hint)
