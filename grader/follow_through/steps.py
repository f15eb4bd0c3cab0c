"""Work a formula problem's step again from the student's own earlier results."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from dashpot.grader.algebra.balls import without_rates
from dashpot.grader.algebra.budget import Budget
from dashpot.grader.algebra.domain import Domain
from dashpot.grader.algebra.linear import expression_of
from dashpot.grader.dimensions import has_wrong_dimensions
from dashpot.grader.follow_through.follows import Use
from dashpot.grader.follow_through.own_keys import Earlier, OwnKey, UncheckedError
from dashpot.grader.follow_through.own_values import quantity_text, with_members
from dashpot.grader.follow_through.rules import NO_ANSWER
from dashpot.grader.graded_part import ENOUGH, GradedPart, reading_of
from dashpot.grader.judge import judge
from dashpot.grader.key import Key, per_key, with_text
from dashpot.grader.kinds.table import has_members, kind_of
from dashpot.notation.answers import Chain
from dashpot.notation.names import canonical_keys, canonical_name, vocabulary_of
from dashpot.notation.printers.printing import to_text
from dashpot.notation.quantities import Quantity
from dashpot.notation.tree import TWO, Quotient, Tree, number, substitute, subtract, symbols_in
from dashpot.notation.units import conversion
from dashpot.notation.values.evaluation import evaluate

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
    # A result that varies with time is none of a number's steps.
    known = {**results, **spelt_out(replace(key, follows={**key.follows, "values": {}}), results)}
    unknown = canonical_name(key.follows["members"][""][0])
    del known[unknown]
    at = {name: substitute(_parsed(key, text), known) for name, text in key.follows["at"].items()}
    sides = [substitute(substitute(_parsed(key, x), known), at) for x in key.follows["sides"]]
    if key.follows["values"]:
        yield from _root_nearby(key, subtract(*sides), unknown, _result(part, "", key, unknown))
        return
    answer = substitute(_value(part.answer, part.key, ""), known)

    def status(root: Tree) -> str:
        left, right = (to_text(substitute(side, {unknown: root})) for side in sides)
        return judge(left, with_text(key, right)).status

    # An equation that any answer solves is no work to solve.
    if (found := status(answer)) == "correct" and status(Quotient(answer, TWO)) != "correct":
        yield OwnKey(with_text(key, to_text(answer)))
    elif found not in ("correct", "incorrect"):
        raise UncheckedError


def _root_nearby(key: Key, residual: Tree, unknown: str, answer: Tree) -> Iterator[OwnKey]:
    """The number that solves the equation as a key, if there is one close to the answer."""
    values = canonical_keys(key.follows["values"])
    ends = [evaluate(answer, {}) * (1 + side * 2 * key.rtol) for side in (-1, 1)]
    low, high = (evaluate(residual, values | {unknown: each}) for each in ends)
    if low * high < 0:
        root = (ends[0] * high - ends[1] * low) / (high - low)
        yield OwnKey(with_text(key, quantity_text(root, key.follows["members"][""][1])))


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
    members = key.follows["members"]
    # One of several values may be zero, if that is the student's own formula for it.
    zeros = [name for name, (step, _) in members.items() if name and canonical_name(step) in own]
    other = with_members(key, worked(key, own), zeros) if members else with_text(key, key.text)
    if not key.follows["values"]:
        return _with_own_names(other, spelt_out(key, own))
    # It keeps the steps, so that a further mistake in one of them can be named.
    steps = [[step, to_text(own.get(step, tree))] for step, tree in steps_of(key).items()]
    return replace(other, follows={**key.follows, "steps": steps, "also": []})


def _with_own_names(key: Key, known: Results) -> Key:
    """The key in which the name of an earlier result stands for the student's own."""
    if not (relations := key.details.get("relations")):
        return key
    names = (canonical_name(x.partition(" = ")[0]) for x in relations)
    own = [
        f"{name} = {to_text(known[name])}" if name in known else relation
        for name, relation in zip(names, relations, strict=True)
    ]
    return replace(key, details={**key.details, "relations": own})


def _is_trivial(given: Quantity | Tree, right: Quantity | Tree, part: GradedPart) -> bool:
    """Whether a wrong answer may have been chosen to make the later parts easy."""
    if part.is_explained or (has_members(part.key) and (part.verdict.credit or 0) >= ENOUGH):
        return False
    if isinstance(given, Quantity) or isinstance(right, Quantity):
        return isinstance(given, Quantity) and given.value in (0, 1)
    is_sound = part.key.units and not has_wrong_dimensions(
        reading_of(part.answer, part.key), part.key
    )
    return len(symbols_in(given)) < min(2 if is_sound else 3, len(symbols_in(right)))


def _result(part: GradedPart, member: str, key: Key, step: str) -> Tree:
    """What a student's answer gives for a step. Raises ArithmeticError if it is trivial."""
    given, right = (_value(text, part.key, member) for text in (part.answer, part.key.text))
    if _is_trivial(given, right, part):
        raise ArithmeticError
    if isinstance(given, Quantity):
        factor = (
            conversion(given.unit, right.unit) if given.unit.angle != right.unit.angle else None
        )
        return number(given.value * factor * right.unit.factor if factor else given.si)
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
