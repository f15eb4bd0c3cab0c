"""Equations that are posed in numbers hold if each coefficient is within the tolerance."""

from collections.abc import Sequence

from dashpot.grader.algebra.budget import UndefinedError
from dashpot.grader.algebra.closeness import Closeness
from dashpot.grader.algebra.ring import Polynomial
from dashpot.grader.kinds.equations.lines import LineResult, true_line
from dashpot.grader.kinds.equations.solved import SolvedSystem, numerator, solve
from dashpot.notation.tree import Equation


def near_lines(
    lines: list[LineResult],
    answer: Sequence[Equation],
    key: Sequence[Equation],
    model: SolvedSystem,
    rtol: float,
) -> list[LineResult]:
    """The lines again, with those that are near enough now true."""
    closeness = Closeness(model.free, rtol)
    plain = [(closeness.plain(left), closeness.plain(right)) for left, right in key]
    near = solve(model.free, plain, model.leaders)
    if near is None or near.leaders != model.leaders:
        return lines

    def again(equation: Equation) -> LineResult:
        plain = closeness.plain(equation[0]), closeness.plain(equation[1])
        line = _near_line(plain, near, closeness)
        if line.state == "false" and plain != equation:
            # The normal forms know the identities, as that of sin(2 theta).
            exact = _near_line(equation, model, closeness)
            return exact if exact.state == "true" else line
        return line

    def best(line: LineResult, equation: Equation) -> LineResult:
        if line.state not in ("true", "false", "unsure"):
            return line
        # A true line is taken again too, since all must name their functions alike.
        other = again(equation)
        return line if line.state == "true" and other.state != "true" else other

    return [best(line, equation) for line, equation in zip(lines, answer, strict=True)]


def _near_line(equation: Equation, model: SolvedSystem, closeness: Closeness) -> LineResult:
    ring = model.free.ring
    line = numerator(model.free, equation)
    if not model.slopes(line):
        return LineResult("false", "it has none of the unknowns")
    for twin, wanted in enumerate(model.lines):
        scaled = _scaled_like(line, wanted, model)
        if scaled is not None and not closeness.term_out_of_tolerance(scaled, wanted):
            return LineResult("true", slopes=model.slopes(wanted), twin=twin)
    # Otherwise it is compared with the combination of the key's equations that has its leaders.
    try:
        remainder = model.solved.form(ring.tree(line)).cancelled()
    except UndefinedError:
        return LineResult("false", "it has no value where the key's equations hold")
    whole = ring.multiply(line, remainder.denominator)
    fault = closeness.term_out_of_tolerance(whole, whole - remainder.numerator)
    return LineResult("false", fault) if fault else true_line(line, model, False, inexact=True)


def _scaled_like(line: Polynomial, wanted: Polynomial, model: SolvedSystem) -> Polynomial | None:
    mine, theirs = model.slopes(line), model.slopes(wanted)
    if list(mine) != list(theirs) or not mine:
        return None
    first = next(iter(mine))
    return line * (theirs[first].leading_coefficient() / mine[first].leading_coefficient())
