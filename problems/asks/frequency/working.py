"""The steps of a key that find G(jω), factor by factor."""

from cmath import phase
from collections import Counter
from collections.abc import Iterator
from math import degrees
from typing import NamedTuple

from dashpot.documents.tree import Block, Equations, Table
from dashpot.dynamics.numeric.frequency import phase_in_degrees
from dashpot.dynamics.numeric.rational import RationalFunction
from dashpot.problems.asks.framework.subject import Step
from dashpot.problems.asks.frequency.ask import AtFrequency
from dashpot.problems.sampling.values import Values
from dashpot.problems.writing.numbers import cleaned, shown, shown_polynomial, shown_product


class Factor(NamedTuple):
    """A real factor of the first or the second degree, at s = jω."""

    formula: str
    value: complex
    power: int

    @property
    def angle(self) -> float:
        return degrees(phase(self.value))


def in_degrees(angle: float) -> str:
    return f"{round(angle, 1) + 0.0:g}^\\circ"


def complex_latex(value: complex) -> str:
    real, imaginary = cleaned([value.real, value.imag])
    if not imaginary:
        return shown(real)
    across = f"{'-' if imaginary < 0 else '+'} {shown(abs(imaginary))}\\,j"
    return f"{shown(real)} {across}" if real else across.removeprefix("+ ")


def _factors(roots: tuple[complex, ...], omega: float) -> list[Factor]:
    found = []
    for root, power in Counter(each for each in roots if each.imag >= 0).items():
        if root.imag:
            coefficients = [1, -2 * root.real, abs(root) ** 2]
            value = complex(
                cleaned([abs(root) ** 2 - omega**2, omega**2])[0], 0 - 2 * root.real * omega
            )
        else:
            coefficients, value = [1, -root.real], complex(0 - root.real, omega)
        found.append(Factor(shown_polynomial(coefficients), value, power))
    return found


def _raised(text: str, power: int) -> str:
    return f"({text})^{{{power}}}" if power > 1 else text


def _factored(gain: float, above: list[Factor], below: list[Factor]) -> str:
    top, bottom = (shown_product((x.formula, x.power) for x in side) for side in (above, below))
    if [each.power for each in below] == [1]:  # alone, it needs no brackets
        bottom = below[0].formula
    return f"G(s) = \\frac{{{shown(gain)}\\,{top}}}{{{bottom or 1}}}"


def phasor_steps(ask: AtFrequency, values: Values) -> Iterator[Step]:
    """From the transfer function to its magnitude and its angle."""
    yield from ask.transfer_steps(values)
    transfer, omega = ask.transfer(values), ask.frequency(values)
    above, below = _factors(transfer.zeros, omega), _factors(transfer.poles, omega)
    gain, speed = transfer.top[0], shown(omega, "rad/s")
    prose = "A sine goes through a linear system as a sine of the same frequency, scaled by the "
    prose += "magnitude of $G(j\\omega)$ and shifted by its angle. "
    if ask.is_angular:
        prose += f"Here $\\omega = {speed}$."
    else:
        prose += f"The frequency must be in rad/s: ${ask.stated(values)}$ is $\\omega = {speed}$."
    rows = tuple(
        (
            side,
            f"${x.formula}$",
            f"${complex_latex(x.value)}$",
            f"${shown(abs(x.value))}$",
            f"${in_degrees(x.angle)}$",
        )
        for side, factors in (("numerator", above), ("denominator", below))
        for x in factors
    )
    header = ("", "Factor", f"At $s = {shown(omega)}\\,j$", "Magnitude", "Angle")
    is_factored = len(above) > 1 or len(below) > 1 or any(x.power > 1 for x in above + below)
    is_factored = is_factored or bool(above and gain != 1)
    displays: list[Block] = [Equations((_factored(gain, above, below),))] if is_factored else []
    displays += [Table(header, rows, align="lllll")] if rows else []
    yield "Put $s = j\\omega$", f"{prose} Take $G$ factor by factor.", displays
    yield _combined(transfer, omega, above, below, abs(ask.phasor(values)))


def _combined(
    transfer: RationalFunction, omega: float, above: list[Factor], below: list[Factor], size: float
) -> Step:
    gain = transfer.top[0]
    top, bottom = ([_raised(shown(abs(x.value)), x.power) for x in side] for side in (above, below))
    ratio = "\\frac{{{}}}{{{}}}".format(
        " \\cdot ".join([*[shown(abs(gain))] * (abs(gain) != 1 or not top), *top]),
        " \\cdot ".join(bottom) or 1,
    )
    lines = [f"|G(j\\omega)| &= {ratio} = {shown(size)}"]
    if not size:
        return "Magnitude", "A factor of the numerator is zero here.", [Equations(tuple(lines))]
    angles = [(-1, 1, 180.0)] * (gain < 0) + [(1, x.power, x.angle) for x in above]
    angles += [(-1, x.power, x.angle) for x in below]
    terms = []
    for sign, power, angle in angles:
        text = in_degrees(angle) if angle >= 0 else f"({in_degrees(angle)})"
        terms.append(f"{'+' if sign > 0 else '-'} " + f"{power} \\cdot " * (power > 1) + text)
    total = sum(sign * power * angle for sign, power, angle in angles)
    sides = [" ".join(terms).removeprefix("+ ")] * (len(terms) > 1) + [in_degrees(total)]
    lines.append(f"\\angle G(j\\omega) &= {' = '.join(sides)}")
    prose = "Magnitudes multiply and divide. Angles add for the numerator, and subtract for the "
    prose += "denominator."
    if gain < 0:
        prose += " The minus sign in front is half a turn."
    if any(x.value.real < 0 for x in above + below):
        prose += " A factor whose real part is negative lies in the left half-plane, so its angle "
        prose += "is $180^\\circ$ away from the arctangent that a calculator gives."
    if abs((usual := float(phase_in_degrees(transfer, omega))) - total) > 1:
        prose += f" Whole turns do not count, so the sum is the same as ${in_degrees(usual)}$."
    return "Magnitude and angle", prose, [Equations(tuple(lines))]


def direct_check(ask: AtFrequency, values: Values) -> str:
    """G(jω) once more, without factors."""
    value, omega = ask.phasor(values), ask.frequency(values)
    text = (
        f"Putting $s = {shown(omega)}\\,j$ straight into $G(s)$ gives ${complex_latex(value)}$, "
        f"whose magnitude is ${shown(abs(value))}$"
    )
    if value:
        angle, usual = degrees(phase(value)), float(phase_in_degrees(ask.transfer(values), omega))
        text += f" and whose angle, within half a turn, is ${in_degrees(angle)}$"
        if abs(usual - angle) > 1:
            text += f". Whole turns do not count, so that is the same as ${in_degrees(usual)}$"
    return f"{text}."
