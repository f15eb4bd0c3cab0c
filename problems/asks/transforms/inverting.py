"""The steps of a key that invert partial fractions, the mistakes in them, and the result's plot."""

from collections.abc import Callable, Iterable, Iterator
from math import factorial, tau

import numpy as np

from dashpot.documents.tree import Equations
from dashpot.drawing.plots import Panel, Plot, Series
from dashpot.dynamics.numeric.laplace import (
    PartialFraction,
    Shape,
    Transform,
    expanded,
    inverse,
    pole_of,
)
from dashpot.dynamics.numeric.laplace_formulas import (
    Inverse,
    factored,
    over,
    polynomial,
    product,
    raised,
    total,
)
from dashpot.notation import tree
from dashpot.notation.tree import LAPLACE
from dashpot.notation.values.placeholders import exact_number
from dashpot.problems.asks.framework.ask import Ask
from dashpot.problems.asks.framework.subject import Step
from dashpot.problems.asks.timed.plots import against_time, round_end, titled
from dashpot.problems.asks.transforms.output import Output
from dashpot.problems.asks.transforms.writing import latex, lines
from dashpot.problems.formulas.measures import read_measure
from dashpot.problems.writing.words import maths

SAMPLES = 500
PAIRS = {
    "impulse": (r"1", r"\delta(t)"),
    "step": (r"\frac{1}{s}", "1"),
    "ramp": (r"\frac{1}{s^2}", "t"),
    "power": (r"\frac{1}{s^{n + 1}}", r"\frac{t^n}{n!}"),
    "decay": (r"\frac{1}{s + a}", "e^{-at}"),
    "double": (r"\frac{1}{(s + a)^2}", r"t\,e^{-at}"),
    "repeated": (r"\frac{1}{(s + a)^{n + 1}}", r"\frac{t^n}{n!}\,e^{-at}"),
    "cos": (r"\frac{s}{s^2 + \omega^2}", r"\cos\omega t"),
    "sin": (r"\frac{\omega}{s^2 + \omega^2}", r"\sin\omega t"),
    "damped cos": (r"\frac{s + a}{(s + a)^2 + \omega^2}", r"e^{-at}\cos\omega t"),
    "damped sin": (r"\frac{\omega}{(s + a)^2 + \omega^2}", r"e^{-at}\sin\omega t"),
    "double cos": (r"\frac{s}{(s^2 + \omega^2)^2}", r"\frac{t\sin\omega t}{2\omega}"),
    "double sin": (
        r"\frac{\omega}{(s^2 + \omega^2)^2}",
        r"\frac{\sin\omega t - \omega t\cos\omega t}{2\omega^2}",
    ),
    "times t": (r"-\frac{dF}{ds}", r"t\,f(t)"),
    "shift": ("F(s + a)", "e^{-at}f(t)"),
    "delay": ("e^{-sT}F(s)", r"f(t - T)\,u_s(t - T)"),
}


def inverting(transform: Transform) -> Iterator[Step]:
    expansions = [expanded(each) for each in transform.values()]
    fractions = [each for _, own in expansions for each in own if not each.numerator.is_zero()]
    squares = [line for each in fractions if each.factor.degree() == 2 for line in _completed(each)]
    if squares:
        is_damped = any(each.factor.degree() == 2 and each.factor[1] for each in fractions)
        prose = "Complete the square in each quadratic, and write" if is_damped else "Write"
        prose += " each numerator as the table has it for the cosine and the sine."
        title = "Complete the square" if is_damped else "Sines and cosines"
        yield title, prose, [Equations(tuple(dict.fromkeys(squares)))]
    used = {name for each in fractions for name in _pairs(each)}
    used |= {"delay"} if any(transform) else set()
    prose = "Invert term by term, with these pairs."
    if any(not each.polynomial.is_zero() for each in expansions):
        used.add("impulse")
        if 0.0 in transform and not expansions[0].polynomial.is_zero():
            prose += " What the quotient gives at $t = 0$ is an impulse, which is over for $t > 0$."
    pairs = (" &\\;\\leftrightarrow\\; ".join(PAIRS[name]) for name in PAIRS if name in used)
    yield "From the table", prose, [Equations(tuple(pairs))]


def _waves(fraction: PartialFraction) -> tuple[float, float]:
    """The factors of (s + a) and of omega in its numerator."""
    top, factor, _ = fraction
    return float(top[1]), float(top(-factor[1] / 2)) / pole_of(factor).imag


def _completed(fraction: PartialFraction) -> tuple[str, ...]:
    pole, (cosine, sine) = pole_of(fraction.factor), _waves(fraction)
    shifted, speed = total([LAPLACE, exact_number(-pole.real)]), exact_number(pole.imag)
    below = raised(tree.Sum((raised(shifted, 2), raised(speed, 2))), fraction.power)
    terms = (
        product(exact_number(size), tree.Quotient(top, below))
        for size, top in ((cosine, shifted), (sine, speed))
    )
    return lines(
        latex(over(polynomial(fraction.numerator), factored([fraction[1:]]))), total(terms)
    )


def _pairs(fraction: PartialFraction) -> list[str]:
    pole, power = pole_of(fraction.factor), fraction.power
    if not pole.imag:
        names = ("decay", "double", "repeated") if pole else ("step", "ramp", "power")
        return [names[min(power, 3) - 1]]
    waves = [wave for wave, size in zip(("cos", "sin"), _waves(fraction), strict=True) if size]
    if power == 1:
        return ["damped " * bool(pole.real) + wave for wave in waves]
    return [f"double {x}" for x in waves] + ["shift"] * bool(pole.real) + ["times t"] * (power > 2)


def wrong_inverses() -> Iterator[tuple[str, str, Inverse]]:
    def changed(change: Callable[[Shape, float], tuple[Shape, float]]) -> Inverse:
        def invert(fractions: Iterable[PartialFraction]) -> dict[Shape, float]:
            found: dict[Shape, float] = {}
            for shape, size in (change(*term) for term in inverse(fractions).items()):
                found[shape] = found.get(shape, 0.0) + size
            return found

        return invert

    def unshifted(fractions: Iterable[PartialFraction]) -> dict[Shape, float]:
        """As if s stood for s + a in each numerator."""
        moved = (
            x._replace(numerator=x.numerator + x.numerator[1] * x.factor[1] / 2) for x in fractions
        )
        return inverse(moved)

    say = "The factor t is lost: a repeated pole gives t times its exponential."
    lost = changed(lambda x, size: (x._replace(power=0) if x.rate or x.wave else x, size))
    yield "no-factor-t", say, lost
    say = "The factorial is missing: 1/s^(n + 1) gives t^n/n!."
    yield "no-factorial", say, changed(lambda x, size: (x, size * factorial(x.power)))
    say = "The sine's coefficient is not divided by its frequency."
    undivided = changed(lambda x, size: (x, size * (x.frequency if x.wave == "sin" else 1)))
    yield "sine-undivided", say, undivided
    say = "The exponents have the wrong sign: 1/(s + a) gives exp(-a t)."
    yield "exponent-sign", say, changed(lambda x, size: (x._replace(rate=-x.rate), size))
    say = "The numerator is not rewritten in s + a to match the completed square."
    yield "numerator-unshifted", say, unshifted


def plot(ask: Ask, output: Output, transform: Transform) -> Plot:
    poles = {pole for piece in transform.values() for pole in piece.poles if pole}
    spans = [
        min(5 / abs(p.real or 1e-30), (8 if p.real else 4) * tau / abs(p.imag or 1e-30))
        for p in poles
    ]
    growing = [3 / pole.real for pole in poles if pole.real > 0]
    last = max(transform)
    span = min(growing or [max(spans, default=last or 5.0)])
    end = round_end([last + span], (), by_clock=ask.subject.has_own_time_unit)
    early = np.append(0, np.geomspace(1e-5, 1e-2, 30) * end)  # for a fast pole, after each corner
    times = np.union1d(np.linspace(0, end, SAMPLES), np.add.outer([*transform], early))
    curve = np.zeros_like(times)
    for delay, piece in transform.items():
        since = np.maximum(times - delay, 0)
        for (power, rate, speed, wave), size in inverse(expanded(piece).fractions).items():
            swing = (np.sin if wave == "sin" else np.cos)(speed * since)
            curve += (times >= delay) * size * since**power * np.exp(rate * since) * swing
    is_named = str(output.effect).rstrip("'") in ask.model.variables
    unit = read_measure(ask.model.unit(str(output.effect)) if is_named else "", "")
    unit = output.scale if output.is_temperature else unit
    panel = Panel((Series(times, curve),), titled(maths(output.name), unit), height=3.2)
    return against_time(ask, [panel], "The solution against time.")
