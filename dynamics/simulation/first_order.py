"""A model's equations in first order, compiled to functions of numbers."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from math import copysign
from typing import Any

from sympy import (
    Abs,
    Add,
    Expr,
    Function,
    Heaviside,
    Matrix,
    Pow,
    S,
    Symbol,
    expand_mul,
    lambdify,
    sign,
)

from dashpot.dynamics.equations import equations
from dashpot.dynamics.model import Model, kept_on_model
from dashpot.dynamics.symbols import base_name, order_of, rate
from dashpot.errors import InputError

TIME = Symbol("t")
MOST_SWITCHES = 6
# A root has an infinite slope at zero, which stalls a solver. So it is straight within a share of
# the numbers under it. That share, a little over the solver's tolerance, is the last constant.
STRAIGHT, SMALL = Symbol("straight share"), 1e-4
_ROOT = Function("root")

# Takes the constants, and then the time, the states, the unknowns, the given and the signs.
Compiled = Callable[..., Any]


@dataclass(frozen=True, eq=False)
class FirstOrder:
    """The equations, as they fix each coordinate's highest derivative (the `unknowns`).

    Each `sign(...)` that makes a term jump, as in dry friction, is a switch. It stands in the
    formulas as a symbol of its own, which lies between -1 and 1 while its argument stays at zero.
    """

    model: Model
    _compiled: dict[Any, Compiled] = field(default_factory=dict, init=False, repr=False)

    @cached_property
    def _written(self) -> list[Expr]:
        sides = (each.left - each.right for each in equations(self.model).balances)
        return [each.replace(Heaviside, lambda at, *_: (1 + sign(at)) / 2) for each in sides]

    @cached_property
    def felt(self) -> set[str]:
        return _names(self._written)

    @cached_property
    def _orders(self) -> dict[str, int]:
        names = self.felt
        return {
            coordinate: max((order_of(n) for n in names if base_name(n) == coordinate), default=0)
            for coordinate in equations(self.model).coordinates
        }

    @cached_property
    def states(self) -> list[str]:
        return [name + "'" * n for name, order in self._orders.items() for n in range(order)]

    @cached_property
    def unknowns(self) -> list[str]:
        return [name + "'" * order for name, order in self._orders.items()]

    @cached_property
    def given(self) -> list[str]:
        """The inputs, and those of their rates that the equations or the outputs may need."""
        names = _names([*self._written, *self.model.outputs.values()])
        return [
            each + "'" * n
            for each in self.model.inputs
            for n in range(2 + max((order_of(x) for x in names if base_name(x) == each), default=0))
        ]

    @cached_property
    def switches(self) -> list[Expr]:
        """The argument of each switch. Bodies that move together share one."""
        return list(dict.fromkeys(argument for _, argument in self._jumps.values()))

    @cached_property
    def signs(self) -> list[str]:
        return [f"sign {index}" for index in range(len(self.switches))]

    @cached_property
    def _jumps(self) -> dict[Expr, tuple[Expr, Expr]]:
        """Each sign that makes a term jump, as a factor of 1 or -1 and a switch's argument."""
        found: dict[Expr, tuple[Expr, Expr]] = {}
        formulas = Matrix(self._written)
        for each in sorted(formulas.atoms(sign), key=str):
            (argument,) = each.args
            zeros = dict.fromkeys([Abs(argument), argument, -argument], S.Zero)
            jump = formulas.xreplace({each: S.One}) - formulas.xreplace({each: S.NegativeOne})
            if self._moving(argument) and any(jump.xreplace(zeros)):
                ratios = ((sign((argument / at).cancel()), at) for _, at in found.values())
                alike = (pair for pair in ratios if not self._moving(pair[0]))
                found[each] = next(alike, (S.One, argument))
        return found

    @cached_property
    def residuals(self) -> list[Expr]:
        return list(map(self._with_signs, self._written))

    def _with_signs(self, formula: Expr) -> Expr:
        symbols = dict(zip(self.switches, map(Symbol, self.signs), strict=True))
        return formula.xreplace({s: way * symbols[at] for s, (way, at) in self._jumps.items()})

    def _moving(self, formula: Expr) -> set[str]:
        return _names([formula]) - self.model.constants.keys()

    def slopes(self, names: Sequence[str]) -> Matrix:
        """The slope of each equation in each of these names."""
        rows = [derivative(each, Symbol(name)) for each in self.residuals for name in names]
        return Matrix(len(self.residuals), len(names), rows)

    @cached_property
    def is_explicit(self) -> bool:
        """Whether the equations are linear in the unknowns."""
        unknowns = set(map(Symbol, self.unknowns))
        signed = Matrix(self.residuals).atoms(sign, Abs)
        bent = any(each.free_symbols & unknowns for each in signed)
        return not (bent or self.slopes(self.unknowns).free_symbols & unknowns)

    def is_proportional_to(self, name: str) -> bool:
        """Whether an impulse in this input, or in this rate, makes the states jump in step."""
        slopes = self.slopes([name, *self.unknowns])
        return self.is_explicit and not any(map(self._moving, slopes))

    def roots(self, values: Mapping[str, float]) -> list[Expr]:
        """The formulas of which the equations take a root, and that could become negative."""
        powers = (each for each in self._powers if not isinstance(each.base, Abs))
        found = (
            (x.base, x.exp.subs({Symbol(n): values[n] for n in self.model.constants}))
            for x in powers
        )
        return list(
            dict.fromkeys(base for base, exp in found if not exp.is_number or float(exp) % 1)
        )

    @cached_property
    def _powers(self) -> list[Expr]:
        return sorted(filter(self._is_root, Matrix(self._written).atoms(Pow)), key=str)

    def _is_root(self, formula: Expr) -> bool:
        return bool(formula.is_Pow and not formula.exp.is_integer and self._moving(formula.base))

    def check(self) -> None:
        """Refuses the equations that cannot be integrated."""
        if len(self.switches) > MOST_SWITCHES:
            cause = f"{len(self.switches)} contacts can stick, which is too many to simulate"
            raise InputError("ask", cause, f"Keep to {MOST_SWITCHES}.")
        for argument in self.switches:
            if loose := self._moving(argument) & set(self.unknowns):
                cause = f"a term jumps with the sign of {min(loose)}, which is no state"
                raise InputError("ask", cause, "Give that point an inertia, or another store.")

    def resolved(self, formula: Expr) -> Expr:
        """A formula in any of the model's variables and their rates, in those of the equations."""
        derived, known = equations(self.model), {}
        formulas = {**derived.eliminated, **derived.multipliers}
        for name in _names([formula]):
            if base_name(name) in formulas:
                known[Symbol(name)] = self.resolved(formulas[base_name(name)])
                for _ in range(order_of(name)):
                    known[Symbol(name)] = self.rate_of(known[Symbol(name)])
        return self._with_signs(formula.xreplace(known))

    def rate_of(self, formula: Expr) -> Expr:
        moving = sorted(self._moving(formula) - {TIME.name})
        chain = (derivative(formula, Symbol(name)) * rate(name) for name in moving)
        return Add(derivative(formula, TIME), *chain)

    def lacks(self, formula: Expr) -> set[str]:
        """The names in a resolved formula that a simulation does not give."""
        return self._moving(formula) - {TIME.name, *(n for row in self._arguments for n in row)}

    @property
    def _arguments(self) -> list[list[str]]:
        return [
            [*self.model.constants, STRAIGHT.name],
            self.states,
            self.unknowns,
            self.given,
            self.signs,
        ]

    def compiled(self, formulas: Sequence[Expr]) -> Compiled:
        """A function that gives the list of these formulas' values."""
        if (key := tuple(formulas)) not in self._compiled:
            # SymPy writes the code from its own tree, and none of an author's names gets into it.
            names = [name for row in self._arguments for name in row]
            plain = {Symbol(name): Symbol(f"a{index}") for index, name in enumerate(names)}
            constants, *others = ([plain[Symbol(n)] for n in row] for row in self._arguments)
            written = [each.replace(self._is_root, _guarded).xreplace(plain) for each in formulas]
            modules = [{"root": _root}, "math"]
            arguments = [constants, TIME, *others]
            self._compiled[key] = lambdify(arguments, written, modules, docstring_limit=0)
        return self._compiled[key]

    @cached_property
    def solution(self) -> Compiled | None:
        """Gives the unknowns, if each is simply a ratio from its own equation."""
        slopes = self.slopes(self.unknowns)
        if not (self.is_explicit and slopes.is_diagonal() and all(slopes.diagonal())):
            return None
        zeros = {Symbol(name): S.Zero for name in self.unknowns}
        pairs = zip(self.residuals, slopes.diagonal(), strict=True)
        return self.compiled([-each.xreplace(zeros) / slope for each, slope in pairs])

    @cached_property
    def system(self) -> Compiled:
        """Gives the residuals, and then any constant slopes in the unknowns, row by row."""
        slopes = self.slopes(self.unknowns) if self.is_explicit else ()
        return self.compiled([*self.residuals, *slopes])

    @cached_property
    def gaps(self) -> Compiled:
        """Gives each switch's argument, and then the size of the numbers in each."""
        return self.compiled([*self.switches, *map(size_of, self.switches)])

    @cached_property
    def gap_rates(self) -> Compiled:
        return self.compiled(list(map(self.rate_of, self.switches)))


@kept_on_model
def first_order(model: Model) -> FirstOrder:
    return FirstOrder(model)


def derivative(formula: Expr, by: Symbol) -> Expr:
    """The slope among real numbers, in which a sign has none."""
    if by not in formula.free_symbols:
        return S.Zero
    real = {each: Symbol(each.name, real=True) for each in formula.free_symbols}
    slope = formula.xreplace(real).diff(real[by]).replace(_is_spike, lambda _: S.Zero)
    return slope.xreplace({new: old for old, new in real.items()})


def size_of(formula: Expr) -> Expr:
    """The value of a sum if none of its terms cancelled another."""
    inside = formula.args[0] if isinstance(formula, Abs) else formula
    return Add(*(Abs(each, evaluate=False) for each in Add.make_args(expand_mul(inside))))


def _names(formulas: Iterable[Expr]) -> set[str]:
    return {each.name for formula in formulas for each in formula.free_symbols}


def _is_spike(formula: Expr) -> bool:
    return bool(formula.is_Derivative) or formula.func.__name__ == "DiracDelta"


def _guarded(power: Expr) -> Expr:
    return _ROOT(power.base, power.exp, STRAIGHT * (size_of(power.base) + SMALL))


def _root(base: float, exponent: float, band: float) -> float:
    """A power that goes on as an odd function where it has no real value."""
    if 0 < exponent < 1 and abs(base) < band:
        return float(base * band ** (exponent - 1))
    return copysign(abs(base) ** exponent, base) if exponent % 1 else float(base**exponent)
