"""How a transform follows from the student's model, transfer function or earlier transform."""

from collections.abc import Iterable, Sequence

from flint import fmpq_poly

from dashpot.dynamics.numeric.laplace_formulas import over, transform_formula
from dashpot.dynamics.numeric.rational import RationalFunction, S
from dashpot.dynamics.transfer import in_numbers
from dashpot.grader.follow_through.follows import Follows, either, from_poles
from dashpot.grader.follow_through.transforms import inverted, transformed
from dashpot.notation.printers.printing import to_text
from dashpot.notation.tree import LAPLACE
from dashpot.notation.values.placeholders import exact_number
from dashpot.problems.asks.framework.ask import Ask
from dashpot.problems.asks.framework.one_output import OneOutput, can_be_written, turned
from dashpot.problems.asks.transforms.output import Output
from dashpot.problems.sampling.values import Values


def rules(
    ask: Ask,
    output: Output,
    values: Values,
    gives: str,
    one_outputs: Iterable[OneOutput],
    transforms: Sequence[str],
) -> Follows:
    view, sources = ask.view, output.sources(values, in_symbols=gives == "symbols")
    start, forcing = output.in_si(sources.start), output.in_si(sources.forcing)
    effect, constants = ask.write.text(output.effect), view.constants(values)
    rule = transformed(
        ask.sources, view.text, effect, start, forcing, constants, gives, output.factor
    )
    others = (_from_one_output(rule, output, each, values) for each in one_outputs)
    named = {n: values[n] for each in output.inputs for n in each.names}
    for name, at in output.initial.given.items():
        named |= {at: output.start(values).get(name, values[at])} if isinstance(at, str) else {}
    own_transform = inverted(transforms, constants | named, gives)
    return either(rule, *others, own_transform, _from_poles(ask, output, values, gives))


def _from_poles(ask: Ask, output: Output, values: Values, gives: str) -> Follows:
    """The rule for a student who factors the denominator by the poles that they found before."""
    if gives == "symbols" or not (parts := ask.pole_sources):
        return {}
    below = one = fmpq_poly([1])
    for gain in output.gains(values).values():
        below *= gain.denominator // below.gcd(gain.denominator)
    whole = RationalFunction(below, one)
    above = transform_formula({at: x * whole for at, x in output.transform(values).items()})
    settings = {"above": to_text(above), "gives": gives}
    return from_poles(parts, [1.0], whole.top, {"analysis": "transform", "settings": settings})


def _from_one_output(rule: Follows, output: Output, source: OneOutput, values: Values) -> Follows:
    """The rule for one equation in the output, if that and a constant give the whole response."""
    view, equation, sources = output.view, source.equation, output.sources(values)
    name, field = view.equations.coordinates[0], output.model.field
    effect = {source.output: name, f"{source.output}'": f"{name}'"}.get(rule["effect"])
    acting = [n for n in sources.drives if n in sources.forcing and output.gains(values).get(n)]
    if not (effect and can_be_written(equation) and equation.right.keys() >= {*acting}):
        return {}
    # What the start, the ambient levels and the constant terms give is a level and a free motion.
    others = {n: at for n, at in sources.forcing.items() if n not in sources.drives}
    free = output.response({**sources.start, **others}, values).get(0.0, S - S)
    left = [in_numbers(field.ratio(each), field, values).numerator[0] for each in equation.left]
    step = free * S
    level = step.numerator[0] / step.denominator[0] if left[-1] and step.denominator[0] else 0
    free -= RationalFunction.reduced(fmpq_poly([level]), S.numerator)
    is_known = fmpq_poly(left[::-1]) % free.denominator == 0 and effect == name
    if not (level == 0 and not free) and (rule["gives"] == "symbols" or (free and not is_known)):
        return {}
    start, size = {}, output.scale.factor if output.is_temperature else 1.0
    for order in range(len(left) - 1):  # the initial-value theorem, for each derivative in turn
        value = (free * S).numerator // (free * S).denominator
        start[name + "'" * order] = to_text(exact_number(float(value[0]) * size))
        free = free * S - RationalFunction.reduced(value, fmpq_poly([1]))
    forcing = {n: at for n, at in rule["forcing"].items() if n in acting}
    plus = to_text(over(exact_number(float(level)), LAPLACE))
    own = {"effect": effect, "start": start, "forcing": forcing, "plus": plus}
    return rule | turned(view, source) | own
