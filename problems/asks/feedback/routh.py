"""The steps of a key that build Routh's array, read it, and find where the poles cross over."""

from collections.abc import Iterator
from math import inf

import numpy as np
from flint import fmpq_poly

from dashpot.documents.tree import Equations, Table
from dashpot.dynamics.numeric.feedback import UNITY, of_one_sign, routh_rows, stable_gains
from dashpot.dynamics.numeric.rational import Polynomial, RationalFunction, coefficients
from dashpot.grader.algebra.ratio import Ratio
from dashpot.grader.algebra.signs import sign_of
from dashpot.grader.follow_through.analyses.feedback import intervals_text
from dashpot.grader.follow_through.analyses.loop_algebra import (
    by_power,
    has_common_factor,
    in_gain,
    routh_array,
    space_with,
)
from dashpot.grader.key import Names
from dashpot.notation.special.inequalities import region_of
from dashpot.notation.spelling import passage_of
from dashpot.notation.tree import Symbol
from dashpot.notation.values.substitution import rounded
from dashpot.problems.asks.feedback.locus import gain_label, root_locus
from dashpot.problems.asks.feedback.writing import LoopWriter
from dashpot.problems.asks.framework.subject import Step
from dashpot.problems.variant import Blocks
from dashpot.problems.writing.numbers import cleaned, shown, shown_polynomial
from dashpot.problems.writing.words import listed, maths, name_latex, plural

ON_AXIS = 1e-6  # the real part of a pole at a bound, as a share of its size


def inequality_latex(text: str, names: Names) -> str:
    return region_of(passage_of(text), names.vocabulary).changed(rounded).latex


def routh_steps(
    closed: Ratio, around: str, gain: str, write: LoopWriter, letter: str, answer: Blocks
) -> Iterator[Step]:
    """In symbols, the array is written in the coefficients' names, which start with `letter`."""
    ring, polynomial = closed.ring, write.characteristic(closed)
    prose = f"The poles are the roots of $1 + {around} = 0$. Clear the fractions"
    if has_common_factor(closed):
        prose += ", but cancel nothing: a cancelled pole is still inside the loop"
    lines = [f"{write.latex(polynomial)} = 0"]
    rows = plain = routh_array(ring, polynomial.numerator)
    if len(rows) > 3 and not write.in_numbers:
        names = [f"{letter}_{power}" for power in reversed(range(len(rows)))]
        space = space_with(Names(tuple(names), ()), {})
        plain = routh_rows([space.form(Symbol(name)) for name in names], lambda at: at.is_zero)
        pairs = zip(names, by_power(ring, polynomial.numerator), strict=True)
        lines = [f"{name_latex(name)} &= {write.latex(each)}" for name, each in pairs]
        prose += f". Call the coefficient of each power $s^n$ by the name ${letter}_n$"
    yield "Characteristic equation", f"{prose}.", [Equations(tuple(lines))]
    yield _array_step(plain, write)
    prose = "The loop is stable if, and only if, the whole first column has one sign."
    column = [(shown[0], row[0]) for shown, row in zip(plain, rows, strict=True)]
    doubtful = [each for each, full in column if not all(sign_of(ring, at) for at in full.pair)]
    if not doubtful:
        yield "First column", f"{prose} It has, for every positive {maths(gain)}.", answer
        return
    prose += f" Only {plural(doubtful, 'this entry', 'these entries')} can change sign."
    yield "First column", prose, [Equations(tuple(_condition(at, gain, write) for at in doubtful))]
    prose = "Put in the coefficients, and solve. " * (plain is not rows)
    yield "Result", f"{prose}For a positive gain, the signs all agree if", answer


def _array_step(rows: list[list[Ratio]], write: LoopWriter) -> Step:
    width, cells = len(rows[0]), []
    for power, row in zip(reversed(range(len(rows))), rows, strict=True):
        entries = [f"$\\displaystyle {write.latex(each)}$" for each in row]
        cells.append((f"$s^{{{power}}}$", *entries, *[""] * (width - len(row))))
    prose = "The first two rows take the coefficients in turn."
    if rows[2:]:
        prose += (
            " A further entry in column $n$ is $(q_1 p_{n+1} - p_1 q_{n+1})/q_1$, where $q$ is the "
            "row above it and $p$ is the row above that. A missing entry is zero."
        )
    header = ("Row", *(f"Column {n + 1}" for n in range(width)))
    return "Routh's array", prose, [Table(header, tuple(cells), align="l" + "c" * width)]


def _condition(entry: Ratio, gain: str, write: LoopWriter) -> str:
    """Where an entry is positive."""
    line = f"{write.latex(entry)} &> 0"
    if entry.symbols != (Symbol(gain),):
        return line
    ratio = RationalFunction(*(in_gain(entry.ring, side, gain)[0] for side in entry.pair))
    if not (positive := of_one_sign([UNITY, ratio])):
        return f"{write.latex(entry)} &< 0"
    text = inequality_latex(intervals_text(positive, gain), Names((gain,), ()))
    return f"{line} \\quad\\text{{for}}\\quad {text}"


def crossing_steps(characteristic: Ratio, gain: str, with_data: bool) -> Iterator[Step]:
    """What the poles do at each bound, in one student's numbers."""
    powers = in_gain(characteristic.ring, characteristic.numerator, gain)
    bounds = sorted({at for each in stable_gains(powers) for at in each} - {0.0, inf})
    latex, figures = name_latex(gain), []
    if max(each.degree() for each in powers) == 1:
        fixed, scaled = (fmpq_poly([each[n] for each in reversed(powers)]) for n in (0, 1))
        if fixed.degree() >= max(scaled.degree(), 1):
            seen = (at for at in bounds if _value(powers[0], at))  # or a pole is at infinity
            marked = {at: gain_label(latex, at) for at in seen}
            figures.append(root_locus(RationalFunction.reduced(scaled, fixed), latex, marked))
    prose = " ".join(_crossing(powers, at, latex) for at in bounds)
    title = "The poles" + ", with the data" * with_data
    yield title, prose or "No gain takes a pole across the imaginary axis.", figures


def _value(coefficient: Polynomial, gain: float) -> float:
    terms = [each * gain**n for n, each in enumerate(reversed(coefficients(coefficient)))]
    return cleaned([sum(terms), *terms])[0]


def _crossing(powers: list[Polynomial], bound: float, gain: str) -> str:
    numbers, opening = [_value(each, bound) for each in powers], f"At ${gain} = {shown(bound)}$"
    if not numbers[0]:
        return f"{opening} the highest power vanishes, and a pole changes sides through infinity."
    if not numbers[-1]:
        return f"{opening} the constant term vanishes, and a pole crosses at the origin."
    upper = (each for each in np.roots(numbers) if abs(each.real) < ON_AXIS * each.imag)
    frequencies = [f"${shown(each.imag, 'rad/s')}$" for each in upper]
    rows = routh_rows(numbers)[len(numbers) - 3 :]
    if len(frequencies) == 1 and len(rows) > 1:
        auxiliary = shown_polynomial([rows[0][0], 0, rows[0][1]])
        opening += " the row $s^1$ is zero. The row above it gives the auxiliary equation "
        opening += f"${auxiliary} = 0$, so"
    oscillation = f"the loop oscillates at {listed(frequencies)}"
    return f"{opening} poles lie on the imaginary axis, and {oscillation}."
