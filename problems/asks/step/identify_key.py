"""The worked key of `identify`: read the plot, find the standard form, match the coefficients."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from math import log, pi

from sympy import Expr, Poly, Rational, Symbol, factor, fraction

from dashpot.documents.tree import Equations, Figure
from dashpot.dynamics.numeric.frequency import decibels, low_frequency_term
from dashpot.notation.printers.latex import to_latex
from dashpot.problems.asks.framework.subject import Step
from dashpot.problems.asks.step.accuracy import Plan
from dashpot.problems.asks.step.features import FINAL, Corner, Lag, Method, Ringing
from dashpot.problems.asks.step.stepped import Stepped
from dashpot.problems.sampling.values import Values
from dashpot.problems.writing.numbers import shown, shown_ratio
from dashpot.problems.writing.words import listed_names, name_latex

MEASURED = Symbol("measured")
STANDARD = ("tau", "omega_n**2", "2*omega_n*zeta")  # a model may use these very names
LABELS = {
    "gain": "G_0",
    "jump": "G_\\infty",
    "time_constant": "\\tau",
    "frequency": "\\omega_n^2",
    "decay": "2\\zeta\\omega_n",
}


def _numbers(method: Method) -> dict[str, float]:
    kinds = (feature[0] for feature in method.features)
    return dict(zip(kinds, method.worked(method.read).tolist(), strict=True))


def reading_steps(ask: Stepped, plan: Plan, figure: Sequence[Figure]) -> Iterator[Step]:
    method, lines = plan.method, list[str]()
    if FINAL in method.read:
        final, gain = method.read[FINAL], shown(_numbers(method)["gain"])
        ratio = f"\\frac{{{shown(final)}}}{{{shown(method.size)}}}"
        prose = f"The response ends at $y_\\infty = {shown(final, ask.effect_unit)}$. Divide by "
        prose += "the size $A$ of the step to get the static gain."
        yield (
            "Final value",
            prose,
            [Equations((f"G_0 = \\frac{{y_\\infty}}{{A}} = {ratio} = {gain}",))],
        )
    if isinstance(method, Lag | Ringing | Corner):
        how = {Lag: _of_lag, Ringing: _of_ringing, Corner: _of_corner}[type(method)]
        prose, lines = how(ask, method)
        yield "Read the plot", prose, [*figure, Equations(tuple(lines))]


def _of_lag(ask: Stepped, method: Method) -> tuple[str, list[str]]:
    read, found, unit = method.read, _numbers(method), ask.effect_unit
    prose, lines = "", [f"\\tau &= {ask.time(found['time_constant'])}"]
    if "y_0" in read:
        prose = f"It jumps to $y_0 = {shown(read['y_0'], unit)}$, by the gain at high frequency. "
        lines.insert(0, f"G_\\infty &= \\frac{{y_0}}{{A}} = {shown(found['jump'])}")
    if method.transfer.order > 1:
        prose += "The faster poles hardly show, so the curve is that of a first-order system. Its "
        prose += "time constant is the denominator's factor of $s$ over its constant term. "
    prose += "In one time constant, a first-order response goes $1 - e^{-1} = 63.2\\%$ of the way "
    return f"{prose}to its final value. Here that is to ${shown(read['y_1'], unit)}$.", lines


def _of_ringing(ask: Stepped, method: Method) -> tuple[str, list[str]]:
    read, found = method.read, _numbers(method)
    final, half = read.get(FINAL, 0.0), read["t_1"] - read.get("t_0", 0.0)
    ratio = (read["y_1"] - final) / (final - read.get("y_0", 0.0))

    def turn(index: int) -> str:
        return f"${shown(read[f'y_{index}'], ask.effect_unit)}$ at ${ask.time(read[f't_{index}'])}$"

    if "t_0" in read:
        prose = f"The response turns at {turn(0)}, and again at {turn(1)}. A zero changes the "
        prose += "overshoot, but not the time $T$ between two turns, nor the ratio $r$ of their "
        prose += "distances from the final value."
        size, time, formula = "r", "T", "\\left|\\frac{y_2 - y_\\infty}{y_1 - y_\\infty}\\right|"
    else:
        prose = f"The first peak is {turn(1)}. The overshoot gives $\\zeta$, and the peak time is "
        prose += "half a period of the damped frequency."
        size, time, formula = "M_p", "t_p", "\\frac{y_p - y_\\infty}{y_\\infty}"
    decrement, zeta, damped = shown(-log(ratio)), shown(found["damping"]), shown(pi / half, "rad/s")
    natural = shown(found["frequency"], "rad/s")
    return prose, [
        f"{size} &= {formula} = {shown(ratio)}",
        f"\\zeta &= \\frac{{-\\ln {size}}}{{\\sqrt{{\\pi^2 + (\\ln {size})^2}}}} = "
        f"\\frac{{{decrement}}}{{\\sqrt{{\\pi^2 + {decrement}^2}}}} = {zeta}",
        f"\\omega_d &= \\frac{{\\pi}}{{{time}}} = \\frac{{\\pi}}{{{shown(half, 's')}}} = {damped}",
        f"\\omega_n &= \\frac{{\\omega_d}}{{\\sqrt{{1 - \\zeta^2}}}} = {natural}",
    ]


def _of_corner(ask: Stepped, method: Method) -> tuple[str, list[str]]:
    read, found, (first, last, _) = method.read, _numbers(method), method.marks
    power = low_frequency_term(method.transfer)[1]
    factor = {0: "", 1: "\\,s"}.get(power, f"\\,s^{{{power}}}")
    slope = f"has a slope of ${20 * power}$ dB per decade" if power else "is level"
    prose = f"At low frequency the gain {slope}, so there $G(s) \\approx G_0{factor}$. That line "
    prose += f"has ${first.y:.2f}$ dB at ${shown(first.x, 'rad/s')}$. "
    prose += "The phase there shows that $G_0$ is negative. " * (found["gain"] < 0)
    gain = f"{'-' * (found['gain'] < 0)}10^{{{first.y:.2f}/20}}"
    gain += f"/({shown(first.x)})^{{{power}}}" * bool(power)
    lines, corner = [f"G_0 &= {gain} = {shown(found['gain'])}"], shown(read["\\omega_1"], "rad/s")
    prose += f"The last line passes through ${last.y:.2f}$ dB at ${shown(last.x, 'rad/s')}$, and "
    prose += f"the two meet at the corner, ${corner}$. "
    if "time_constant" in found:
        prose += "At the corner the phase has fallen by $45^\\circ$, and the gain is 3 dB below it."
        return prose, [
            *lines,
            f"\\tau &= \\frac{{1}}{{{corner}}} = {ask.time(found['time_constant'])}",
        ]
    excess = -decibels(2 * found["damping"])
    prose += (
        "At $\\omega_n$ the phase has fallen by $90^\\circ$, and the gain is $1/(2\\zeta)$ times "
    )
    prose += f"that line's: here ${abs(excess):.2f}$ dB {'above' if excess > 0 else 'below'} it."
    zeta = f"\\zeta &= \\frac{{1}}{{2}} \\cdot 10^{{{-excess:.2f}/20}} = {shown(found['damping'])}"
    return prose, [*lines, f"\\omega_n &= {corner}", zeta]


class Matching:
    """The equations between the model's coefficients and the numbers of the standard form."""

    def __init__(self, ask: Stepped, units: Mapping[str, str]) -> None:
        self.ask, self.units = ask, units
        self._solutions: dict[tuple[str, str], Expr | None] = {}

    @cached_property
    def formulas(self) -> dict[str, Expr]:
        ask = self.ask
        top, bottom = (
            each[: max(n for n, at in enumerate(each) if at != 0) + 1]
            for each in (ask.numerator, ask.denominator)
        )
        found = {"gain": top[-1] / bottom[-1], "jump": top[0] / bottom[0]}
        if bottom[1:]:
            found["time_constant"] = bottom[-2] / bottom[-1]
        if len(bottom) == 3:
            found |= {"frequency": bottom[2] / bottom[0], "decay": bottom[1] / bottom[0]}
        return {kind: factor(each) for kind, each in found.items()}

    def _kinds(self, plan: Plan) -> list[str]:
        """The features of the key's route that are ratios of coefficients."""
        is_generic = len(plan.method.transfer.bottom) == len(self.ask.denominator)
        kinds = (plan.method.features[n][0] for n in plan.routes[0])
        return [kind for kind in kinds if kind in self.formulas and is_generic]

    def _solution(self, kind: str, name: str) -> Expr | None:
        """The constant from this one equation, if that holds only one power of it."""
        if (kind, name) not in self._solutions:
            above, below = fraction(self.formulas[kind])
            equation, found = above - MEASURED * below, None
            if equation.is_polynomial(Symbol(name)):
                match Poly(equation, Symbol(name)).terms():
                    case [((high,), leading), ((low,), last)]:
                        found = factor(-last / leading) ** Rational(1, high - low)
            self._solutions[kind, name] = found
        return self._solutions[kind, name]

    def order(self, plan: Plan) -> list[tuple[str, str]] | None:
        """The equation that gives each constant in turn, if they can be solved one by one."""
        found: list[tuple[str, str]] = []
        left = set(self.ask.hides)
        for kind in self._kinds(plan) * len(left) if not self.ask.view.tangent else ():
            unknown = [*left & {each.name for each in self.formulas[kind].free_symbols}]
            if len(unknown) == 1 and self._solution(kind, unknown[0]) is not None:
                found.append((kind, unknown[0]))
                left -= {*unknown}
        return None if left else found

    def _model(self) -> Iterator[Step]:
        ask = self.ask
        if not ask.subject.in_numbers or ask.view.is_linearized:  # else the model is printed
            yield from [*ask.subject.transfer_steps(ask.cause, ask.effect)] or ask.recalled
        line = f"G(s) = {ask.transfer_latex}"
        yield "The model", f"The transfer function {ask.channel} is", [Equations((line,))]

    def steps(self, plan: Plan, values: Values) -> Iterator[Step]:
        ask, write, numbers = self.ask, self.ask.write, _numbers(plan.method)
        numbers["frequency"] = numbers.get("frequency", 0.0) ** 2
        yield from ask.lag_steps() if ask.is_lag else self._model()
        lines = tuple(
            f"{LABELS[kind]} &= "
            + f"{write.latex(self.formulas[kind])} = " * (str(self.formulas[kind]) not in STANDARD)
            + shown(numbers[kind])
            for kind in self._kinds(plan)
        )
        if lines:
            prose = "Its coefficients must give what the plot shows" + " (in SI)" * bool(
                ask.effect_unit
            )
            yield "Match the coefficients", f"{prose}.", [Equations(lines)]
        if order := self.order(plan):
            lines = tuple(self._solved(kind, name, numbers[kind], values) for kind, name in order)
            yield (
                "Solve",
                "Put in the known values, and take one unknown at a time.",
                [Equations(lines)],
            )
        elif type(plan.method) is Method:
            prose = "No simple formula reads this plot. Compute the model's response at the marked "
            prose += (
                f"points, and adjust {listed_names(ask.hides)} until it agrees with the table, "
            )
            yield (
                "Fit the model",
                f"{prose}by least squares or by trial. That gives",
                [Equations((f"G(s) = {shown_ratio(plan.method.transfer)}",))],
            )
        else:
            prose = f"Put in the known values, and solve for {listed_names(ask.hides)}"
            tied = ", on which the operating point and the slopes depend too"
            yield "Solve", prose + tied * bool(ask.view.tangent) + ".", []

    def _solved(self, kind: str, name: str, number: float, values: Values) -> str:
        ask, formula = self.ask, self._solution(kind, name)
        assert formula is not None
        known = {x.name: values.get(x.name, number) for x in formula.free_symbols}
        texts = {n: shown(at) if at > 0 else f"({shown(at)})" for n, at in known.items()}
        working = to_latex(ask.write.tree(formula), replace=texts)
        result = shown(values[name], self.units[name])
        return f"{name_latex(name)} &= " + f"{working} = " * (not formula.is_Atom) + result
