"""The rules that give a transform, its partial fractions or its inverse.

`transformed` starts from a model, and `inverted` from the student's own earlier transform.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import asdict
from typing import Any

from dashpot.dynamics.numeric.laplace import Transform, expanded, gains, gathered, superposed
from dashpot.dynamics.numeric.laplace_formulas import FORMULAS
from dashpot.dynamics.numeric.rational import RationalFunction, S
from dashpot.grader.algebra.budget import Budget
from dashpot.grader.algebra.linear import UNIT, Algebra, Span, expression_of
from dashpot.grader.algebra.numeric import first_order
from dashpot.grader.algebra.ratio import Ratio
from dashpot.grader.follow_through.analyses.rational import rational_of
from dashpot.grader.follow_through.follows import Follows
from dashpot.grader.follow_through.invented import is_invented
from dashpot.grader.follow_through.own_keys import Earlier, OwnKey, read_sources
from dashpot.grader.graded_part import GradedPart, reading_of
from dashpot.grader.key import Key, ModelText, Names, with_text
from dashpot.notation.names import canonical_keys, vocabulary_of
from dashpot.notation.printers.printing import to_text
from dashpot.notation.tree import (
    LAPLACE,
    Call,
    Negative,
    Product,
    Quotient,
    Sum,
    Tree,
    add,
    calls_in,
    is_complex,
    symbols_in,
)

MOST_DELAYS = 12


def transformed(
    sources: Sequence[str],
    model: ModelText,
    effect: str,
    start: Mapping[str, Tree],
    forcing: Mapping[str, Tree],
    values: Mapping[str, float],
    gives: str,
    factor: Tree,
) -> Follows:
    """The output `effect` of a model. `start` and `forcing` are the sources of its `gains`.

    `gives` is one of `FORMULAS`, or "symbols" for the transform in those. `factor` turns it
    from SI to its own unit. A rule may also have a transform `plus`, which is added to that.
    """
    rule = {"rule": "transformed", "sources": list(sources), "model": asdict(model)}
    rule |= {"start": _texts(start), "forcing": _texts(forcing), "factor": to_text(factor)}
    return rule | {"effect": effect, "values": dict(values), "gives": gives}


def inverted(sources: Sequence[str], values: Mapping[str, float], gives: str) -> Follows:
    """The same from earlier parts, whose answer is that output's transform."""
    rule = {"rule": "inverted", "sources": list(sources), "values": dict(values), "gives": gives}
    return rule if sources else {}


def _texts(formulas: Mapping[str, Tree]) -> dict[str, str]:
    return {name: to_text(formula) for name, formula in formulas.items()}


def transform_of(tree: Tree, values: Mapping[str, float]) -> Transform:
    """Raises ValueError if the formula is no sum of delayed rational functions of s."""
    if not any(LAPLACE in symbols_in(each) for each in calls_in([tree], "exp")):
        return gathered([(0.0, rational_of(tree, values))])
    match tree:
        case Call("exp", inner) if not (slope := rational_of(inner, values) / S).order:
            if len(slope.top) == 1 and slope.top[0] <= 0:
                return {abs(slope.top[0]): S**0}
        case Negative(operand):
            return {at: -piece for at, piece in transform_of(operand, values).items()}
        case Sum(terms):
            return gathered(pair for x in terms for pair in transform_of(x, values).items())
        case Quotient(above, below):
            divisor = rational_of(below, values)
            return {at: piece / divisor for at, piece in transform_of(above, values).items()}
        case Product(factors):
            found: Transform = {0.0: S**0}
            for other in (transform_of(each, values) for each in factors):
                found = gathered((a + b, found[a] * other[b]) for a in found for b in other)
                if len(found) > MOST_DELAYS or any(
                    x.order > MOST_DELAYS * 2 for x in found.values()
                ):
                    raise ValueError("it is too large")
            return found
    raise ValueError("it is no transform of a function of time")


def of_model(key: Key, equations: str) -> Key:
    rule, values = key.follows, canonical_keys(key.follows["values"])
    names = Names(key.symbols, key.varying, key.positive)  # the same for all students
    model = ModelText.from_data({**rule["model"], "equations": equations})
    states, rates, (output,) = first_order(names, model, tuple(rule["start"]), (rule["effect"],))
    called = {Span.tag(place): name for place, name in enumerate(states)} | {UNIT: "1"}
    vocabulary = vocabulary_of((*key.symbols, LAPLACE.name), key.varying)
    texts = {**rule["start"], **rule["forcing"]}
    sources = {name: expression_of(text, vocabulary) for name, text in texts.items()}
    factor = expression_of(rule["factor"], vocabulary)
    sources = {name: Product((factor, at)) for name, at in sources.items()}

    def gains_in(form: Callable[[Tree], Any], tidy: Callable[[Any], Any]) -> dict[str, Any]:
        *rows, last = (
            {called.get(x, str(x)): form(row[x]) for x in row} for row in (*rates, output)
        )
        return gains(dict(zip(states, rows, strict=True)), last, form(LAPLACE), tidy)

    if rule["gives"] == "symbols":
        found = gains_in(Algebra(names, Budget()).form, Ratio.cancelled)
        terms = (Product((found[n].tree(), at)) for n, at in sources.items() if n in found)
        return with_text(key, to_text(add(list(terms))))
    found = gains_in(lambda tree: rational_of(tree, values), lambda ratio: ratio)
    response = superposed(found, {name: transform_of(at, values) for name, at in sources.items()})
    plus = transform_of(expression_of(rule.get("plus", "0"), vocabulary), values)
    return _with_transform(key, gathered([*response.items(), *plus.items()]), rule["gives"])


def over_own_poles(key: Key, transfer: RationalFunction) -> Key:
    """The analysis whose transfer function is a constant over the characteristic polynomial."""
    settings = key.follows["settings"]
    above = transform_of(expression_of(settings["above"], vocabulary_of((LAPLACE.name,), ())), {})
    return _with_transform(key, {at: x * transfer for at, x in above.items()}, settings["gives"])


def _with_transform(key: Key, transform: Transform, gives: str) -> Key:
    if (text := to_text(FORMULAS[gives](transform))) == "0":
        raise ArithmeticError  # it needs no work
    return with_text(key, text)


def inverted_keys(key: Key, earlier: Earlier) -> Iterator[OwnKey]:
    """Keys from the student's own transforms, which may be wrong or only rounded."""
    for source in read_sources(key, earlier):
        try:
            own, true = (_read(text, source.key, key) for text in (source.answer, source.key.text))
            if _is_fair(own, true, source, key):
                other = _with_transform(key, own, key.follows["gives"])
                yield OwnKey(other, "transform", source.is_wrong)
        except (ValueError, ArithmeticError):
            pass
        if source.is_true:
            return


def _read(answer: str, source: Key, key: Key) -> Transform:
    tree = reading_of(answer, source).value.last
    if is_complex(tree):  # the terms of a pair add up to a real fraction
        tree = Algebra(source.names, Budget()).form(tree).cancelled().tree()
    return transform_of(tree, canonical_keys(key.follows["values"]))


def _is_fair(own: Transform, true: Transform, source: GradedPart, key: Key) -> bool:
    """Whether the student's transform leaves about as much work as the true one."""
    if key.follows["gives"] == "fractions" and all(expanded(x).terms < 2 for x in own.values()):
        return False
    if source.is_wrong and is_invented(source, key.follows["values"].values()):
        return False
    mine, wanted = (max((x.order for x in each.values()), default=0) for each in (own, true))
    return source.is_explained or mine >= min(wanted, max(2, wanted - 1))
