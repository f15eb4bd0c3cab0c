"""The coefficients of a Fourier series as a key gives them, their mistakes and their integrals."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from sympy import Expr, S, Symbol, latex, pi

from dashpot.documents.tree import Equations
from dashpot.dynamics.fourier import ANGLE, N, Series
from dashpot.notation.names import Vocabulary
from dashpot.notation.printers.latex import to_latex
from dashpot.notation.printers.printing import to_text
from dashpot.notation.reading import parse_expression
from dashpot.notation.tree import Tree
from dashpot.notation.values.evaluation import evaluate
from dashpot.problems.asks.framework.subject import Step
from dashpot.problems.writing.numbers import cleaned, shown, typed


@dataclass(frozen=True)
class Coefficients:
    """Those of a wave of amplitude 1, ready for each student's amplitude."""

    of: Series

    @cached_property
    def _formulas(self) -> dict[str, tuple[float, Tree]]:
        """Each as its number and the rest, so that the amplitude joins that number."""
        found = {"a_n": self.of.cosine, "b_n": self.of.sine}
        return {name: _split(formula) for name, formula in found.items()}

    def at(self, n: int) -> tuple[float, float]:
        a, b = (size * evaluate(rest, {"n": n}) for size, rest in self._formulas.values())
        a, b, _ = cleaned([a, b, 1])
        return a, b

    def texts(self, amplitude: float, unit: str) -> dict[str, str]:
        mean = amplitude * float(self.of.mean)
        return {"a_0": typed(mean, unit * bool(mean))} | {
            name: _scaled(typed(amplitude * size), to_text(rest), "*") if size else "0"
            for name, (size, rest) in self._formulas.items()
        }

    def lines(self, amplitude: float, unit: str) -> list[str]:
        lines = [f"a_0 &= {shown(amplitude * float(self.of.mean), unit)}"]
        for name, (size, rest) in self._formulas.items():
            formula = _scaled(shown(amplitude * size), to_latex(rest), "\\,") if size else "0"
            lines.append(f"{name} &= {formula}")
        return lines

    def mistakes(self, amplitude: float, unit: str) -> Iterator[tuple[str, str, dict[str, str]]]:
        """Each id, explanation and wrong coefficients."""
        right = self.texts(amplitude, unit)
        say = "The factor before the integrals of a_n and b_n is 2/T. Only the mean has 1/T."
        yield "half-coefficients", say, self.texts(amplitude / 2, unit) | {"a_0": right["a_0"]}
        say = "The cosines and the sines have changed places: a_n goes with the cosines."
        yield "cosines-for-sines", say, {"a_n": right["b_n"], "b_n": right["a_n"]}
        if abs(amplitude - 1) > 0.05:
            yield "no-amplitude", "This is for a wave of amplitude 1.", self.texts(1, unit)
        if self.of.mean:
            say = "This is twice the mean. Here the series begins with a_0, and not with a_0/2."
            yield "twice-the-mean", say, {"a_0": self.texts(2 * amplitude, unit)["a_0"]}
        if (odd := self.of.sine.subs(S.NegativeOne**N, -1)) != self.of.sine and not odd.has(N * pi):
            size, rest = _split(odd)
            say = "This holds only for odd n. The even harmonics of this wave are zero."
            yield "even-harmonics", say, {"b_n": f"{typed(amplitude * size)}*{to_text(rest)}"}


def _split(formula: Expr) -> tuple[float, Tree]:
    size, rest = formula.as_coeff_Mul()
    return float(size), parse_expression(str(rest), Vocabulary(("n",)))


def _scaled(size: str, rest: str, times: str) -> str:
    """The number times the rest. It takes the place of a numerator that is 1."""
    for one in ("1/", "\\frac{1}"):
        if rest.startswith(one):
            return "-" * size.startswith("-") + rest.replace("1", size.lstrip("-"), 1)
    return f"{size}{times}{rest}"


def integral_steps(
    series: Series, name: str, height: Symbol, letter: Symbol, amplitude: str
) -> Iterator[Step]:
    """The steps of a key from the shape of the wave to its coefficients, in the angle `letter`."""
    angle = latex(letter)

    def written(formula: Expr) -> str:
        return str(latex(formula.subs(ANGLE, letter)))

    sides = tuple(
        f"{name} &= {written(height * f)} \\quad \\text{{for }} "
        f"{latex(low)} < {angle} < {latex(high)}"
        for low, high, f in series.pieces
    )
    prose = f"Call the amplitude ${latex(height)} = {amplitude}$. In the angle "
    yield (
        "One period",
        f"{prose}${angle} = \\omega t$, a period is $2\\pi$, and",
        [Equations(sides)],
    )

    def integrals(wave: str) -> str:
        terms = []
        for low, high, f in (each for each in series.pieces if each[2]):
            value = written(height * f)
            value = f"({value})" if value.startswith("-") else value
            terms.append(f"\\int_{{{latex(low)}}}^{{{latex(high)}}} {value}{wave}\\,d{angle}")
        return f"\\left[{' + '.join(terms)}\\right]" if terms[1:] else terms[0]

    mean = f"a_0 = \\frac{{1}}{{2\\pi}}{integrals('')} = {written(height * series.mean)}"
    yield "The mean", "Average the wave over one period.", [Equations((mean,))]
    lines = []
    for label, wave, result in (("a_n", "cos", series.cosine), ("b_n", "sin", series.sine)):
        if result:
            lines.append(f"{label} &= \\frac{{1}}{{\\pi}}" + integrals(f"\\{wave} n {angle}"))
            lines.append(f"&= {written(height * result)}")
    turned = f"n {angle}"
    if series.cosine:
        prose = f"Integrate each side against $\\cos {turned}$ and $\\sin {turned}$."
    else:
        prose = "About its mean the wave is odd, so it has no cosines, and $a_n = 0$. Integrate "
        prose += f"each side against $\\sin {turned}$."
    if any(f.has(ANGLE) for _, _, f in series.pieces):
        prose += f" By parts, ${angle}\\sin {turned}$ has the integral $(\\sin {turned})/n^2 - "
        prose += f"({angle}\\cos {turned})/n$."
    prose += " For whole $n$, $\\sin n\\pi = 0$ and $\\cos n\\pi = (-1)^n$."
    yield "The coefficients", prose, [Equations(tuple(lines))]
