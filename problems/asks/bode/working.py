"""The worked key of a Bode plot: the Bode form, each factor's asymptote, and their sum."""

from collections.abc import Iterator

from dashpot.documents.tree import Equations, Figure, Table
from dashpot.dynamics.numeric.asymptotes import Factor, StraightLines, factors_of, straight_lines
from dashpot.dynamics.numeric.frequency import decibels, low_frequency_term
from dashpot.dynamics.numeric.rational import RationalFunction
from dashpot.problems.asks.bode.plots import asymptotes_apart, asymptotes_summed
from dashpot.problems.asks.framework.subject import Step
from dashpot.problems.variant import Blocks
from dashpot.problems.writing.numbers import shown, shown_power

_HEADER = ("", "Factor", "Corner (rad/s)", "Slope (dB/decade)", "Phase")


def level(decibels: float) -> str:
    return f"{shown(round(float(decibels), 6) + 0)}\\,\\mathrm{{dB}}"


def working(transfer: RationalFunction, answer: Blocks) -> Iterator[Step]:
    (gain, power), factors = low_frequency_term(transfer), factors_of(transfer)
    lines = straight_lines(transfer)
    first = shown(gain) + (("\\," if power > 0 else "/") + shown_power("s", abs(power))) * bool(
        power
    )
    if factors:
        prose = "Factor it, and scale each factor so that it is 1 at $s = 0$."
        form = Equations((f"G(s) = ({first}) \\cdot {_product(factors)}",))
        yield "Bode form", prose + _pairs(factors), [form]
    prose = "At low frequency only" if factors else "There is no corner: at every frequency, only"
    prose += f" ${first}$ is left, which gives a "
    prose += f"line of slope ${20 * power}$ dB a decade." if power else "level line."
    prose += " The minus sign changes only the phase." * (gain < 0)
    height = f"20\\log_{{10}}({shown(abs(gain))}) = {level(decibels(gain))}"
    yield "First line", f"{prose} At $1$ rad/s its gain is", [Equations((height,))]
    if factors:
        start = 90 * power - 180 * (gain < 0)
        rows = [("1", f"${first}$", "none", f"${20 * power}$ throughout", f"${start}^\\circ$")]
        rows += [_row(number, each) for number, each in enumerate(factors, 2)]
        prose = "Each other factor stays at 0 dB up to its corner, and has its slope from there on."
        table = Table(_HEADER, tuple(rows), align="lllll")
        shows = (table, Figure((asymptotes_apart(transfer),)))
        yield "Factor by factor", prose + _remarks(factors, lines), shows
    prose = _walk(lines) + _peaks(factors) + " The lower plot is the exact phase."
    yield "The plot", prose, [Figure((asymptotes_summed(transfer),))]
    yield "Result", "", answer


def _bracket(factor: Factor) -> str:
    ratio, sign = f"s/{shown(factor.corner)}", "-" if factor.root.real > 0 else "+"
    ratio = f"s/({shown(factor.corner)})" if "10^" in ratio else ratio
    if not factor.root.imag:
        return f"(1 {sign} {ratio})"
    middle = f" {sign} {shown(2 * abs(_damping(factor)))}\\,({ratio})" * bool(factor.root.real)
    return f"(1{middle} + ({ratio})^2)"


def _damping(factor: Factor) -> float:
    return (0.0 - factor.root.real) / factor.corner


def _product(factors: list[Factor]) -> str:
    above, below = (
        "".join(shown_power(_bracket(x), abs(x.power)) for x in factors if x.power * sign > 0)
        for sign in (1, -1)
    )
    return f"\\frac{{{above or 1}}}{{{below}}}" if below else above


def _pairs(factors: list[Factor]) -> str:
    pairs = " and ".join(
        f"$\\omega_n = {shown(each.corner, 'rad/s')}$ with $\\zeta = {shown(_damping(each))}$"
        for each in factors
        if each.root.imag
    )
    form = "$1 + 2\\zeta s/\\omega_n + (s/\\omega_n)^2$"
    return f" A complex pair stays together as {form}: here {pairs}." * bool(pairs)


def _row(number: int, factor: Factor) -> tuple[str, str, str, str, str]:
    turn = 90 * factor.order * (-1 if factor.root.real > 0 else 1)
    return (
        str(number),
        f"${shown_power(_bracket(factor), factor.power)}$",
        f"${shown(factor.corner)}$",
        f"${20 * factor.order:+}$",
        f"$0$ to ${turn:+}^\\circ$",
    )


def _remarks(factors: list[Factor], lines: StraightLines) -> str:
    said = ""
    if any(each.root.real > 0 for each in factors):
        said += (
            " A root in the right half-plane has the gain of its mirror image in the left one, "
            "and the opposite phase."
        )
    if len(lines.corners) < len(factors):
        said += " Factors that share a corner add their slopes there."
    return said


def _walk(lines: StraightLines) -> str:
    turns = [
        f"At ${shown(corner, 'rad/s')}$, where the plot is at ${level(lines.level(corner))}$, the "
        f"slope {'becomes' if change else 'stays'} ${slope:g}$ dB a decade."
        for (corner, change), slope in zip(lines.bends, lines.slopes[1:], strict=True)
    ]
    return " ".join(["Add the asymptotes.", *turns] if turns else ["The straight line is exact."])


def _peaks(factors: list[Factor]) -> str:
    """What the straight lines miss at each lightly damped pair."""
    said = ""
    for each in (x for x in factors if x.root.imag and abs(_damping(x)) < 0.35):
        shape, side = ("peak", "above") if each.power < 0 else ("notch", "below")
        said += f" The straight lines miss the {shape} near ${shown(each.corner, 'rad/s')}$"
        if zeta := _damping(each):
            size = level(-abs(each.power) * decibels(2 * zeta))
            said += f", where that factor is ${size}$ {side} its asymptote."
        else:
            said += ", which has no limit, since that pair is undamped."
    return said
