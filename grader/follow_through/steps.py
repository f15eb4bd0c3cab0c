"""Work a formula problem's step again from the student's own earlier results."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from dashpot.grader.algebra.balls import without_rates
from dashpot.grader.algebra.budget import Budget
from dashpot.grader.algebra.domain import Domain
from dashpot.grader.algebra.linear import expression_of
from dashpot.grader.follow_through.follows import Use
from dashpot.grader.follow_through.own_keys import Earlier, OwnKey, UncheckedError
from dashpot.grader.follow_through.own_values import quantity_text, with_members
from dashpot.grader.follow_through.rules import NO_ANSWER
from dashpot.grader.graded_part import GradedPart, reading_of
from dashpot.grader.judge import judge
from dashpot.grader.key import Key, per_key, with_text
from dashpot.grader.kinds.table import has_members, kind_of
from dashpot.notation.answers import Chain
from dashpot.notation.evaluation import evaluate
from dashpot.notation.names import canonical_keys, canonical_name, vocabulary_of
from dashpot.notation.printing import to_text
from dashpot.notation.quantities import Quantity
from dashpot.notation.tree import TWO, Quotient, Tree, number, substitute, subtract, symbols_in
from dashpot.notation.units import conversion

Results = Mapping[str, Tree]  # by step
_TIME_STEPS = 100


def reworked_keys(key: Key, earlier: Earlier, any_answer: bool) -> Iterator[OwnKey]:
    """Keys from the student's results.

    They use the wrong results, then the right ones too (as they were rounded), and then each
    wrong one alone, since a student may go back to any of them.
    """
    results, wrong = _own_results(key, earlier)
    choices = [tuple(wrong), tuple(results)]
    if any_answer:
        choices += [tuple(s for s in wrong if wrong[s] == name) for name in wrong.values()]
    for steps in filter(None, dict.fromkeys(choices)):
        try:
            own = _key_from(key, {step: results[step] for step in steps})
            yield OwnKey(own, is_mistaken=bool(wrong))
        except NO_ANSWER:
            continue


def solved_keys(key: Key, part: GradedPart, earlier: Earlier) -> Iterator[OwnKey]:
    """The answer itself as a key, if it solves the equation that the student's results give."""
    results, wrong = _own_results(key, earlier)
    if not wrong:
        return
    known = spelt_out(key, results)
    unknown = canonical_name(key.follows["members"][""][0])
    del known[unknown]
    at = {name: substitute(_parsed(key, text), known) for name, text in key.follows["at"].items()}
    answer = substitute(_value(part.answer, part.key, ""), known)
    sides = [substitute(substitute(_parsed(key, x), known), at) for x in key.follows["sides"]]

    def status(root: Tree) -> str:
        left, right = (to_text(substitute(side, {unknown: root})) for side in sides)
        return judge(left, with_text(key, right)).status

    # An equation that any answer solves is no work to solve.
    if (found := status(answer)) == "correct" and status(Quotient(answer, TWO)) != "correct":
        yield OwnKey(with_text(key, to_text(answer)))
    elif found not in ("correct", "incorrect"):
        raise UncheckedError


def require_same_case(key: Key, earlier: Earlier) -> Iterator[OwnKey]:
    """Gives no key, but raises UncheckedError if the student's results point to another case."""
    results, wrong = _own_results(key, earlier)
    values = canonical_keys(key.follows["values"])
    sides = spelt_out(key), spelt_out(key, {step: results[step] for step in wrong})
    for text in key.follows["differences"]:
        if len({evaluate(substitute(_parsed(key, text), each), values) > 0 for each in sides}) > 1:
            raise UncheckedError
    return iter(())


def _own_results(key: Key, earlier: Earlier) -> tuple[Results, dict[str, str]]:
    """The student's result for each step, and the part of each that is wrong."""
    results, wrong = {}, {}
    for step, (name, member) in key.follows["asked"].items():
        source = earlier.get(name)
        if source and (source.is_wrong or (source.is_true and "uses" not in key.follows)):
            try:
                results[canonical_name(step)] = _result(source, member, key, step)
            except NO_ANSWER:
                continue
            if source.is_wrong:
                wrong[canonical_name(step)] = name
    return results, wrong


def _key_from(key: Key, own: Results) -> Key:
    if not key.follows["members"]:  # equations that name the steps, which its relations define
        relations = [f"{step} = {to_text(tree)}" for step, tree in spelt_out(key, own).items()]
        details = {**key.details, "relations": relations}
        return replace(key, details=details, mistakes=(), follows={})
    other = with_members(key, worked(key, own))
    if not key.follows["values"]:
        return other
    # It keeps the steps, so that a further mistake in one of them can be named.
    steps = [[step, to_text(own.get(step, tree))] for step, tree in steps_of(key).items()]
    return replace(other, follows={**key.follows, "steps": steps, "also": []})


def _result(part: GradedPart, member: str, key: Key, step: str) -> Tree:
    """What a student's answer gives for a step. Raises ArithmeticError if it is trivial."""
    given, right = (_value(text, part.key, member) for text in (part.answer, part.key.text))
    if isinstance(given, Quantity):
        if given.value in (0, 1) and not part.is_explained:
            raise ArithmeticError
        factor = (
            conversion(given.unit, right.unit) if given.unit.angle != right.unit.angle else None
        )
        return number(given.value * factor * right.unit.factor if factor else given.si)
    if not part.is_explained and len(symbols_in(given)) < min(3, len(symbols_in(right))):
        raise ArithmeticError
    if step not in key.follows.get("uses", {}):
        return given
    use, values = Use(**key.follows["uses"][step]), canonical_keys(key.follows["values"])
    if not values:
        moved = {canonical_name(name): _parsed(key, formula) for name, formula in use.at.items()}
        return substitute(substitute(given, spelt_out(key)), moved)

    def value_of(formula: str) -> float:
        return evaluate(substitute(_parsed(key, formula), spelt_out(key)), values)

    at = values | {canonical_name(name): value_of(formula) for name, formula in use.at.items()}
    if not use.solve:
        return number(evaluate(given, at))
    residual = without_rates(given, Domain(frozenset(part.key.varying)), Budget())
    return number(_integrated(residual, use.solve, value_of(use.start), value_of(use.until), at))


def _value(text: str, key: Key, member: str) -> Any:
    """A quantity, a formula, or the expression that an equation says is zero."""
    value = reading_of(text, key).value
    if kind_of(key).is_equations:
        (equation,) = value
        return subtract(*equation)
    value = dict(value)[member] if has_members(key) else value
    if not isinstance(value, Quantity | Chain):
        raise ArithmeticError
    return value.last if isinstance(value, Chain) else value


def _integrated(
    residual: Tree, name: str, value: float, until: float, values: Mapping[str, float]
) -> float:
    """The solution of a first-order equation, by the classical Runge-Kutta method."""

    def rate(time: float, value: float) -> float:
        point = {**values, "t": time, name: value}
        still, moving = (evaluate(residual, point | {f"{name}'": speed}) for speed in (0, 1))
        return still / (still - moving)

    step = until / _TIME_STEPS
    for time in (step * n for n in range(_TIME_STEPS)):
        first = rate(time, value)
        second = rate(time + step / 2, value + first * step / 2)
        third = rate(time + step / 2, value + second * step / 2)
        fourth = rate(time + step, value + third * step)
        value += (first + 2 * second + 2 * third + fourth) * step / 6
    return value


def _parsed(key: Key, formula: str) -> Tree:
    rule = key.follows
    names = (*key.symbols, *rule["values"], *(step for step, _ in rule["steps"]), *rule["asked"])
    return expression_of(formula, vocabulary_of(names, key.varying))


@per_key()
def steps_of(key: Key) -> Results:
    return {canonical_name(step): _parsed(key, formula) for step, formula in key.follows["steps"]}


def spelt_out(key: Key, own: Results | None = None) -> dict[str, Tree]:
    """Each step in the given symbols alone, or as a number. `own` replaces some of the formulas."""
    values, known = canonical_keys(key.follows["values"]), dict[str, Tree]()
    for step, formula in steps_of(key).items():
        tree = substitute((own or {}).get(step, formula), known)
        known[step] = number(evaluate(tree, values)) if values else tree
    return known


def worked(key: Key, own: Results) -> dict[str, str]:
    """The text of each of the part's values."""
    known, in_numbers = spelt_out(key, own), bool(key.follows["values"])
    texts = {}
    for name, (step, unit) in key.follows["members"].items():
        tree = known[canonical_name(step)]
        texts[name] = quantity_text(evaluate(tree, {}), unit) if in_numbers else to_text(tree)
    return texts
