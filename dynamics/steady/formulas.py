"""Formulas of laws: their slopes, the powers in them, and their values in floating point."""

import math
from collections.abc import Callable, Mapping

from sympy import Abs, Add, DiracDelta, Dummy, Expr, Heaviside, Integral, Piecewise, S, Symbol, sign
from sympy import Function as SympyFunction
from sympy.integrals.manualintegrate import manualintegrate

from dashpot.dynamics.model import ARGUMENT
from dashpot.notation.tree import Call
from dashpot.notation.tree import Symbol as Name
from dashpot.notation.values.evaluation import evaluate

Function = Callable[[Mapping[str, float]], float]
NO_VALUE = (ArithmeticError, ValueError)
MOST_OPERATIONS = 8  # in a shape that is integrated by rule
_PLAIN = ("exp", "log", "sin", "cos", "tan", "sinh", "cosh", "tanh", "atan", "asinh")
_SPELT = {"log": "ln", "Abs": "abs", "Heaviside": "heaviside"}
_QUICK: Mapping[str, Callable[[float], float]] = {"Abs": abs, "exp": math.exp}


def compiled(formula: Expr) -> Function:
    """The formula as a function of its symbols' values. It raises NO_VALUE where it has none."""
    if formula.is_Symbol:
        name = formula.name
        return lambda values: values[name]
    if not formula.free_symbols:
        number = float(formula) if formula.is_real else None
        return lambda values: math.sqrt(-1) if number is None else number
    first, *others = parts = [compiled(each) for each in formula.args]
    if formula.is_Add:
        return lambda values: sum([part(values) for part in parts])
    if formula.is_Mul:
        return lambda values: math.prod([part(values) for part in parts])
    if formula.is_Pow:
        return lambda values: math.pow(first(values), others[0](values))
    if (called := formula.func.__name__) == "atan2":
        return lambda values: math.atan2(first(values), others[0](values))
    call = Call(_SPELT.get(called, called), Name("u"))
    function = _QUICK.get(called, lambda value: evaluate(call, {"u": value}))
    return lambda values: function(first(values))


def slope(formula: Expr, variable: Symbol) -> Expr:
    """The derivative of a real formula, away from its corners."""
    real = {each: Dummy(each.name, real=True) for each in formula.free_symbols}
    found = formula.xreplace(real).diff(real.get(variable, variable))
    found = found.replace(DiracDelta, lambda *_: S.Zero)
    for each in found.atoms(sign):
        found = found.subs(each**2, 1).subs(each * each.args[0], Abs(each.args[0]))
    return found.xreplace({dummy: symbol for symbol, dummy in real.items()})


def shapes(law: Expr) -> list[tuple[Expr, Expr]]:
    """Each term of a law, as a factor and the shape that it multiplies."""
    return [each.as_independent(ARGUMENT, as_Add=False) for each in Add.make_args(law)]


def power(shape: Expr, side: int = 1) -> Expr | None:
    """The n for which, on one side of zero, a shape is that side's sign times |argument|^n."""
    size = Dummy(positive=True)
    base, exponent = (side * shape.xreplace({ARGUMENT: side * size})).as_base_exp()
    return exponent if base == size and exponent.is_Rational and exponent > 0 else None


def integral(law: Expr) -> Expr | None:
    """The integral of a law from zero, or None if it has no plain formula."""
    size, parts = Dummy(positive=True), []
    for factor, shape in shapes(law):
        exponent = S.Zero if shape == 1 else power(shape)
        behind = shape.xreplace({ARGUMENT: -size})
        if exponent is not None and (behind / size**exponent).is_number:
            parts.append(factor * shape * ARGUMENT / (exponent + 1))
            continue
        if shape.count_ops() > MOST_OPERATIONS or shape.has(Abs, sign, Heaviside):
            return None
        stand_ins = {each: Dummy(positive=True) for each in shape.free_symbols} | {ARGUMENT: size}
        found = manualintegrate(shape.xreplace(stand_ins), size)
        found -= found.subs(size, 0)
        if found.has(Integral, Piecewise, S.NaN, S.ComplexInfinity, S.ImaginaryUnit):
            return None
        if any(type(each).__name__ not in _PLAIN for each in found.atoms(SympyFunction)):
            return None
        parts.append(factor * found.xreplace({new: old for old, new in stand_ins.items()}))
    return Add(*parts)
