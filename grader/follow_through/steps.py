"""Work a formula problem's step again from the student's own earlier results."""

from collections.abc import Iterator, Mapping

from dashpot.grader.algebra.linear import expression_of
from dashpot.grader.follow_through.rules import NO_ANSWER, quantity_text, with_members
from dashpot.grader.graded_part import GradedPart, reading_of
from dashpot.grader.key import Key
from dashpot.grader.kinds.table import has_members
from dashpot.notation.answers import Chain
from dashpot.notation.evaluation import evaluate
from dashpot.notation.names import canonical_keys, canonical_name, vocabulary_of
from dashpot.notation.printing import to_text
from dashpot.notation.quantities import Quantity
from dashpot.notation.tree import Tree, number, substitute


def reworked_keys(key: Key, earlier: Mapping[str, GradedPart]) -> Iterator[Key]:
    """Keys from the student's results: first the wrong ones alone, then the right ones too."""
    usable = {
        canonical_name(step): (earlier[part], member)
        for step, (part, member) in key.follows["asked"].items()
        if part in earlier and earlier[part].can_be_built_on
    }
    mistaken = {step: source for step, source in usable.items() if not source[0].is_true}
    for sources in [mistaken, usable] if mistaken != usable else [usable]:
        try:
            results = {step: _result(*source) for step, source in sources.items()}
            own = {step: result for step, result in results.items() if result}
            if own:
                yield with_members(key, _worked(key, own))
        except NO_ANSWER:
            continue


def _result(part: GradedPart, member: str) -> Tree | None:
    value = reading_of(part.answer, part.key).value
    if has_members(part.key):
        value = dict(value).get(member)
    if isinstance(value, Quantity):
        return number(value.si)
    return value.last if isinstance(value, Chain) else None


def _worked(key: Key, own: Mapping[str, Tree]) -> dict[str, str]:
    rule = key.follows
    values = canonical_keys(rule["values"])
    steps = [(canonical_name(step), formula) for step, formula in rule["steps"]]
    names = (*key.symbols, *values, *(step for step, _ in steps), *rule["asked"])
    vocabulary = vocabulary_of(names, key.varying)
    targets = {name: canonical_name(step) for name, (step, _) in rule["members"].items()}
    known = {step: tree for step, tree in own.items() if step not in targets.values()}
    for step, formula in steps:
        if step not in known:
            tree = substitute(expression_of(formula, vocabulary), known)
            known[step] = number(evaluate(tree, values)) if values else tree
    if not values:
        return {name: to_text(known[step]) for name, step in targets.items()}
    units = {name: unit for name, (_, unit) in rule["members"].items()}
    return {
        name: quantity_text(evaluate(known[step], values), units[name])
        for name, step in targets.items()
    }
