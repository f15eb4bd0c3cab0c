"""An author's quantity that is complex: `5∠30° V`, or `R + j*w*L` with `unit = "ohm"`."""

import cmath
import re
from collections.abc import Collection
from contextlib import suppress

from dashpot.notation.printers.latex import to_latex
from dashpot.notation.printers.printing import to_text
from dashpot.notation.quantities import Quantity, quantity_of
from dashpot.notation.source import UnreadableError
from dashpot.notation.spelling import passage_of
from dashpot.notation.tree import (
    Constant,
    Negative,
    Product,
    Sum,
    Tree,
    is_complex,
    is_imaginary,
    number,
    rebuild,
)
from dashpot.notation.values.evaluation import evaluate_complex
from dashpot.problems.formulas.formula import Formula, UndefinedValueError
from dashpot.problems.formulas.measures import Measure
from dashpot.problems.sampling.values import Values

_ROUND_OFF = 1e-12  # of the whole number's size


def complex_quantity(text: str, names: Collection[str]) -> Quantity | None:
    """The text as a complex number and its unit, unless it is a formula of these names."""
    words = re.findall(r"\* *([A-Za-z]+)|(?<![A-Za-z])([ij])(?![A-Za-z])", text)
    if any(factor in names or letter in names for factor, letter in words):
        return None
    with suppress(UnreadableError):
        if is_complex((quantity := quantity_of(passage_of(text))).number):
            return quantity
    return None


def typed_complex(formula: Formula, values: Values, measure: Measure, polar: bool = False) -> str:
    """The formula's value as the text of a key."""
    value = _value(formula, values, measure)
    if polar:
        size, angle = map(to_text, _polar(value, 8))
        return f"{size}∠{angle}° {measure.text}".strip()
    parts = to_text(_cartesian(value, 8))
    return f"({parts}) {measure.text}" if measure.text else parts


def complex_latex(formula: Formula, values: Values, measure: Measure, letter: str = "") -> str:
    """The formula, and its value in Cartesian and in polar form. `letter` replaces the i."""

    def lettered(tree: Tree) -> Tree:
        return Constant(letter) if letter and is_imaginary(tree) else rebuild(tree, lettered)

    value = _value(formula, values, measure)
    parts, unit = (
        to_latex(lettered(_cartesian(value, 4))),
        rf"\,{measure.latex}" * bool(measure.text),
    )
    size, angle = map(to_latex, _polar(value, 4))
    sides = [f"({parts}){unit}" if unit else parts, rf"{size} \angle {{{angle}}}^\circ{unit}"]
    return " = ".join([to_latex(lettered(formula.tree)), *sides] if formula.names else sides)


def _value(formula: Formula, values: Values, measure: Measure) -> complex:
    try:
        return evaluate_complex(formula.tree, values) / measure.factor
    except ArithmeticError:
        raise UndefinedValueError(formula.place, "this formula has no value") from None


def _figures(value: float, figures: int) -> Tree:
    return number(float(f"{value:.{figures}g}"))


def _polar(value: complex, figures: int) -> tuple[Tree, Tree]:
    """The size, and the angle in degrees."""
    angle = round(cmath.phase(value) * 180 / cmath.pi, 10)
    return _figures(abs(value), figures), _figures(angle + 0.0, figures)


def _cartesian(value: complex, figures: int) -> Tree:
    real, imaginary = (x * (abs(x) > _ROUND_OFF * abs(value)) for x in (value.real, value.imag))
    term = Product((_figures(abs(imaginary), figures), Constant("i")))
    return Sum((_figures(real, figures), Negative(term) if imaginary < 0 else term))
