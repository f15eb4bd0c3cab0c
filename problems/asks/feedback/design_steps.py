"""The worked key of a design: from requirements to bounds, to a choice, and to its check."""

from collections.abc import Iterator
from math import inf, isclose, isnan, pi

import numpy as np

from dashpot.documents.tree import Bullets, Equations, Figure, Paragraph, Table
from dashpot.drawing.plots import Panel, Plot, Rule, Series
from dashpot.dynamics.numeric.feedback import REFERENCES
from dashpot.dynamics.numeric.margins import margins
from dashpot.dynamics.numeric.rational import RationalFunction, coefficients
from dashpot.dynamics.numeric.specification import MEASURES, Performance, Requirement
from dashpot.problems.asks.feedback.designed import Designed
from dashpot.problems.asks.feedback.gain_terms import GainTerms, Terms, degree
from dashpot.problems.asks.feedback.locus import gain_label, root_locus
from dashpot.problems.asks.feedback.loop import LoopAsk
from dashpot.problems.asks.feedback.search import Ranges, is_determined
from dashpot.problems.asks.feedback.spec import SIGNS, amount, bound_on_poles
from dashpot.problems.asks.framework.subject import Step
from dashpot.problems.formulas.measures import read_measure
from dashpot.problems.sampling.values import Values
from dashpot.problems.variant import Blocks
from dashpot.problems.writing.numbers import listed_roots, shown, shown_ratio
from dashpot.problems.writing.words import listed, name_latex

OF_THE_STEP = ("overshoot", "settling_time", "rise_time", "peak_time")
OF_ONE_POLE = {
    "time_constant": "the time constant $1/\\sigma$",
    "settling_time": "a settling time of about $4/\\sigma$",
    "rise_time": "the rise time $2.2/\\sigma$",
}
STANDARD = "$s^2 + 2\\zeta\\omega_n s + \\omega_n^2$"


def result(terms: GainTerms, found: Designed) -> Blocks:
    """With several gains an example is not enough to mark by, so the test comes with it."""
    gains = terms.gains
    values = zip(map(name_latex, gains), found.point, strict=True)
    example = ", \\quad ".join(f"{name} = {read_measure('', '').given(x)}" for name, x in values)
    whole = f"{_ranges(found.ranges(), gains[0])}; \\quad " if found.is_single else ""
    boxed = Equations((f"{whole}\\text{{for example }} {example}",), boxed=True)
    if found.is_single:
        return (boxed,)
    limits = Bullets(tuple(f"{_noun(each, each.measure)} {_limit(each)}" for each in found.spec))
    poles = Paragraph("Its poles solve"), Equations((f"{terms.latex(found.terms)} = 0",))
    return boxed, Paragraph("Any stable loop is right that has:"), limits, *poles


def _ranges(ranges: Ranges, gain: str) -> str:
    name = name_latex(gain)
    pieces = (
        f"{name} > {shown(low)}" if high == inf else f"{shown(low)} < {name} < {shown(high)}"
        for low, high in ranges[:2]
    )
    more = ["\\text{some more}"] * (len(ranges) > 2)  # a settling time jumps at every crest
    return " \\text{ or } ".join([*pieces, *more]) or "\\text{none}"


def steps(
    ask: LoopAsk, terms: GainTerms, found: Designed, values: Values, answer: Blocks
) -> Iterator[Step]:
    letters, chosen, product = ask.letters, found.chosen, ask.open_product
    prose = f"The closed loop's poles are the roots of $1 + {product} = 0$, which with the data is"
    lines = _characteristic(terms, found.terms, ask.data_scale(values))
    yield "Characteristic equation", prose, [Equations(lines)]
    if degree(found.terms) == 2:
        first, *others = (terms.coefficient(found.terms, power) for power in (2, 1, 0))
        rate, square = (x if first == "1" else f"\\frac{{{x}}}{{{first}}}" for x in others)
        line = f"2\\zeta\\omega_n = {rate}, \\qquad \\omega_n^2 = {square}"
        yield "Standard form", f"Compare it with {STANDARD}:", [Equations((line,))]
    yield from _on_poles(found)
    opened = terms.around(ask.transfer(values), values, opened=True) if ask.is_unity else {}
    yield from _on_error(found, terms, opened, product)
    if found.is_single:
        yield from _on_margins(found, name_latex(terms.gains[0]), letters.open)
        prose = (
            "Find the gain at which each measure reaches its limit. The loop must be stable too."
        )
        yield "Bounds on the gain", prose, [_bounds(found, terms.gains[0])]
        prose = "Any gain within all these bounds is right. One near an end has little to spare."
    elif is_determined(found.spec, len(terms.gains)):
        yield from _matched(found, terms)
        prose = "Solve for the gains."
    else:
        prose = "Start from gains that give suitable poles, and adjust them until the loop itself "
        prose += "meets every requirement. Any others that do so are right too."
    figures = []
    if locus := terms.locus(found.terms, found.point):
        name, gain = name_latex(terms.gains[locus[0]]), found.point[locus[0]]
        figures.append(root_locus(locus[1], name, {gain: gain_label(name, gain)}))
        prose += f" The root locus varies ${name}$ alone." * (not found.is_single)
    yield "A choice", prose, [answer[0], *figures]
    poles = listed_roots(chosen.feedback.poles)
    closed = Equations((f"{letters.closed}(s) = {shown_ratio(chosen.feedback.closed)}",))
    rows = [
        (_noun(each, reading), _limit(each), _achieved(chosen[reading], each))
        for each in found.spec
        for reading in each.readings
    ]
    table = Table(("Measure", "Required", "Achieved"), tuple(rows), align="lll")
    prose = f"With this choice the roots are {poles}, and the closed loop is"
    yield "Check it", prose, [closed, table, *_response(chosen, ask.write.latex(ask.effect))]


def _characteristic(terms: GainTerms, monic: Terms, scale: float) -> tuple[str, ...]:
    """First on the scale of the data, if its numbers are short there."""
    scaled = {powers: each * RationalFunction.of([scale]) for powers, each in monic.items()}
    sizes = (size for each in scaled.values() for size in each.top)
    if scale == 1 or not all(isclose(size, float(f"{size:.4g}")) for size in sizes):
        return (f"{terms.latex(monic)} = 0",)
    return f"{terms.latex(scaled)} &= 0", f"\\text{{or}} \\quad {terms.latex(monic)} &= 0"


def _on_poles(found: Designed) -> Iterator[Step]:
    closed = found.chosen.feedback.closed
    if closed.order < 2:
        asked = {each.measure for each in found.spec} - ({"rise_time"} if closed.zeros else set())
        if facts := [words for measure, words in OF_ONE_POLE.items() if measure in asked]:
            prose = f"A pole at $s = -\\sigma$ gives {listed(facts)}."
            yield "What the pole must do", prose, []
    elif lines := tuple(filter(None, map(bound_on_poles, found.spec))):
        prose = "While the loop is underdamped,"
        if closed.order > 2 or closed.zeros:
            extra = ["more than two poles"] * (closed.order > 2) + ["a zero"] * bool(closed.zeros)
            prose = (
                f"This loop has {listed(extra)}, so the formulas for {STANDARD} give only a first "
            )
            prose += "guess for its slowest pair of poles:"
        yield "What the poles must do", prose, [Equations(lines)]


def _on_error(found: Designed, terms: GainTerms, opened: Terms, product: str) -> Iterator[Step]:
    """`opened` is the open loop's denominator, if the output is fed back as it is."""
    reference = found.chosen.reference
    power = REFERENCES.index(reference)
    for each in (x for x in found.spec if x.measure == "steady_error"):
        prose = f"By the final value theorem, the error for a unit {reference} is"
        factor = ("", "s\\,", "s^2\\,")[power]
        limit = f"\\frac{{1}}{{{'1 + ' * (not power)}{factor}{product}}}"
        if not opened:
            limit = "\\left(1 - \\frac{Y(s)}{R(s)}\\right)" + ("", "/s", "/s^2")[power]
        line = f"\\lim_{{s \\to 0}} {limit}"
        *lower, above = (terms.coefficient(opened, n) for n in range(power + 1))
        below = terms.coefficient(found.terms, 0)
        if opened and {*lower} <= {"0"}:
            line += " = " + ("0" if above == "0" else f"\\frac{{{above}}}{{{below}}}")
        line += f", \\qquad \\text{{whose size must be}} {_limit(each)[1:-1]}"
        yield "The steady error", prose, [Equations((line,))]


def _matched(found: Designed, terms: GainTerms) -> Iterator[Step]:
    """Pole placement, for a loop with two poles."""
    wanted = coefficients(found.chosen.feedback.characteristic)
    if degree(found.terms) == len(wanted) - 1 == 2 and terms.coefficient(found.terms, 2) == "1":
        sides = ((terms.coefficient(found.terms, n), wanted[2 - n] / wanted[0]) for n in (1, 0))
        line = ", \\qquad ".join(f"{left} = {shown(right)}" for left, right in sides)
        prose = "The requirements fix the poles, and so both coefficients:"
        yield "Match coefficients", prose, [Equations((line,))]


def _on_margins(found: Designed, gain: str, loop: str) -> Iterator[Step]:
    """The gains at which a margin is at its limit, if the gain only scales the loop."""
    unit, double = (found.measured((each,)).feedback.open for each in (1.0, 2.0))
    lines = []
    for each in found.spec if double == unit + unit else ():
        ends = {x for ends in found.bounds[each][each.measure] for x in ends}
        ends -= {x for ends in found.sweep.stable for x in ends}
        for end in sorted(ends) if each.measure in ("phase_margin", "gain_margin") else ():
            at = margins(found.measured((end,)).feedback.open)
            is_phase = each.measure == "phase_margin"
            for omega, margin in (at.gain_crossovers if is_phase else at.phase_crossovers)[:1]:
                if omega < inf:
                    angle, size = (margin - pi, 1.0) if is_phase else (-pi, 1 / margin)
                    lines.append(
                        f"\\angle {loop} &= {shown(angle, 'deg')} \\text{{ at }} "
                        f"{shown(omega, 'rad/s')}: \\quad |{loop}| = {shown(size / end)}\\,{gain}"
                        f" = {shown(size)} \\Rightarrow {gain} = {shown(end)}"
                    )
    if lines:
        prose = (
            f"The gain scales the open loop ${loop}(j\\omega)$, and leaves its phase alone. "
            "Find where the phase is what a margin's limit needs, and set the size there."
        )
        yield "The margins", prose, [Equations(tuple(lines))]


def _bounds(found: Designed, gain: str) -> Table:
    rows = [("stability", "", f"${_ranges(found.sweep.stable, gain)}$")]
    for each, readings in found.bounds.items():
        rows += [
            (_noun(each, x), _limit(each), f"${_ranges(readings[x], gain)}$") for x in readings
        ]
    return Table(("Measure", "Required", "Met for"), tuple(rows), align="lll")


def _noun(requirement: Requirement, reading: str) -> str:
    is_own = reading == requirement.measure
    return MEASURES[reading][0] if is_own else "or four time constants"


def _limit(requirement: Requirement) -> str:
    return f"${SIGNS[requirement.relation]} {amount(requirement.limit, requirement.measure)}$"


def _achieved(value: float, requirement: Requirement) -> str:
    return "none" if isnan(value) else f"${amount(value, requirement.measure)}$"


def _response(chosen: Performance, output: str) -> Iterator[Figure]:
    if not (settled := chosen["settling_time"]) > 0:
        return
    times = np.linspace(0, float(f"{1.5 * settled:.2g}"), 400)
    curve = Series(times, chosen.step.at(times))
    panel = Panel((curve,), "output", levels=(Rule(1, "reference"),))
    plot = Plot((panel,), alt="The closed loop's response to a unit step of the reference.")
    yield Figure((plot,), f"The response of ${output}$ to a unit step of the reference.")
