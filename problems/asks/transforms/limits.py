"""The check of a transform by the initial-value and final-value theorems."""

from dashpot.dynamics.numeric.laplace import expanded, inverse
from dashpot.dynamics.numeric.rational import RationalFunction, S
from dashpot.problems.asks.transforms.output import Output
from dashpot.problems.asks.transforms.writing import figure
from dashpot.problems.sampling.values import Values
from dashpot.problems.writing.numbers import ROUNDING
from dashpot.problems.writing.words import name_latex


def limits_check(output: Output, values: Values, with_solution: bool = False) -> str:
    transform, name = output.transform(values), name_latex(output.name)
    first, said = transform.get(0.0, S - S), []
    if first.numerator.degree() < first.order:
        value = float(((first * S).numerator // (first * S).denominator)[0])
        said.append(
            f"By the initial-value theorem, ${name}(0^+) = \\lim_{{s \\to \\infty}} s{output.label}"
            f" = {figure(value)}${_against_start(output, values, value)}."
        )
        if with_solution:
            terms = inverse(expanded(first).fractions).items()
            sizes = [size for shape, size in terms if not shape.power and shape.wave != "sin"]
            found = sum(sizes) if abs(sum(sizes)) > ROUNDING * max(map(abs, [0, *sizes])) else 0
            said.append(f"At $t = 0^+$ the solution gives ${figure(found)}$ too.")
    if len(transform) == 1 and (steps := next(iter(transform.values())) * S).is_stable:
        said.append(
            f"Every pole of $s{output.label}$ is in the left half-plane, so by the final-value "
            f"theorem ${name}$ tends to $\\lim_{{s \\to 0}} s{output.label} = {_at_zero(steps)}$"
            + (", as the solution does." if with_solution else ".")
        )
    elif len(transform) == 1:
        said.append(
            f"The final-value theorem does not apply: $s{output.label}$ has a pole that is not "
            f"in the left half-plane, so ${name}$ never settles."
        )
    return " ".join(said)


def _at_zero(function: RationalFunction) -> str:
    return figure(float(function.numerator[0] / function.denominator[0]))


def _against_start(output: Output, values: Values, value: float) -> str:
    if (before := output.start(values).get(output.name)) is None:
        return ""
    if abs(value - before) <= ROUNDING * abs(before):
        return ", which is the initial value"
    return f", so the input makes it jump from ${figure(before)}$"
