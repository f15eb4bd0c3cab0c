"""The model of a system in any domain: balances of terms, each of which keeps its structure.

A model need not be true: a typical mistake is a model too. Its coordinates are the variables
that have a balance, be they positions, voltages, temperatures or levels.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cached_property, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from sympy import Add, Expr, S, Symbol, sign

from dashpot.dynamics.algebra import Field
from dashpot.dynamics.symbols import base_name, order_of
from dashpot.errors import InputError

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")
Members = tuple[tuple[Expr, Symbol], ...]  # a sum of factor times variable, in the order written

ARGUMENT = Symbol("argument of the law")
LINEAR = ARGUMENT
DRY = sign(ARGUMENT)  # the law of dry friction, which at rest can take any value from -1 to 1

# The cause and the cure of each fault that an analysis can find. A domain has its own wording.
FAULTS = {
    "contradiction": ("{} contradicts the inputs", "Remove a constraint or an input."),
    "repetition": ("{0} repeats what other constraints say", "Remove {0}."),
    "locked": ("the constraints {} fix every variable", "Remove one of them."),
    "unnamed": ("no constraint fixes the unnamed variable of {}", "Give it a name."),
    "undetermined": ("nothing determines the variable of {}", "Connect it to another element."),
    "drifting": ("there is no unique steady state: nothing fixes {}", "Leave out this part."),
    "unsteady": (
        "with these values, no steady {} balances the inputs",
        "Check the values and the way in which each element is joined, or ask only for parts that "
        "need no operating point.",
    ),
    "limit": ("{} at the operating point", "Change the values of the inputs."),
    "sticking": (
        "the dry friction {} can stick, so it has no one rest position and no linear model there",
        'Ask for "eom", "rhs" or "response", or let a steady force keep it sliding.',
    ),
    "not sliding": (
        "with these values there is no steady speed: the dry friction {} sticks, or it speeds up",
        "It needs a force that overcomes the friction, and a damper or drag to limit the speed.",
    ),
    "corner": (
        "the law of {} has no slope at the operating point, so there is no linear model there",
        "Give the inputs values that keep it away from zero.",
    ),
}


def total(members: Members) -> Expr:
    return Add(*(factor * variable for factor, variable in members))


def gathered(members: Iterable[tuple[Expr, Symbol]]) -> Members:
    """Adds up like terms, in the order in which their variables first appear."""
    factors: dict[Symbol, Expr] = {}
    for factor, variable in members:
        factors[variable] = factors[variable] + factor if variable in factors else factor
    return tuple((factor, variable) for variable, factor in factors.items() if factor != 0)


def positive_first(members: Members) -> tuple[int, Members]:
    """Draws a sign out of a sum so that it opens with a positive term: `x_2 - x_1`, `-(x_1)`."""
    ordered = sorted(members, key=lambda member: member[0].could_extract_minus_sign())
    if ordered and ordered[0][0].could_extract_minus_sign():
        return -1, tuple((-factor, variable) for factor, variable in ordered)
    return 1, tuple(ordered)


@dataclass(frozen=True)
class Quantity:
    """What a constant or a variable measures."""

    name: str
    noun: str  # "stiffness"
    unit: str  # SI
    element: str = ""  # the first that has it
    usual: float = 1.0  # the size of an input that is given no value
    may_be_zero: bool = False  # other constants are positive
    any_sign: bool = False  # unless they may have either sign
    any_unit: bool = False  # the author's value decides it, as for the constants of a law
    scale: str = ""  # the unit in which its values are shown, if that is not `unit`: "degC"
    ambient: bool = False  # an input that has its value before t = 0 too, as the air's temperature


class Role(Enum):
    """What an element does in a balance."""

    STORAGE = auto()
    RESTORING = auto()
    DISSIPATION = auto()
    COUPLING = auto()
    SOURCE = auto()
    BIAS = auto()


@dataclass(frozen=True)
class Size:
    """The unsigned part of a term: a coefficient times a law of an argument, as `c sqrt(h)`.

    With no argument it is the coefficient alone, which may then be any formula: `f`, or `m g`.
    """

    coefficient: Expr
    argument: Members = ()
    law: Expr = LINEAR  # a formula in ARGUMENT

    @property
    def expr(self) -> Expr:
        if not self.argument:
            return self.coefficient
        return self.coefficient * self.law.xreplace({ARGUMENT: total(self.argument)})

    def of(self, members: Members) -> tuple[int, "Size"]:
        """The same law of another argument, with a sign drawn out of that if the law is odd."""
        sign, ordered = positive_first(members)
        if sign < 0 and not is_odd(self.law):
            sign, ordered = 1, members
        return sign, replace(self, argument=ordered)


def is_odd(law: Expr) -> bool:
    """Whether a law reverses with its argument, so that it is the same from either end."""
    return law == LINEAR or (law + law.xreplace({ARGUMENT: -ARGUMENT})).expand() == 0


@dataclass(frozen=True)
class Term:
    """What one element adds to one balance: sign times arm times size."""

    element: str
    role: Role
    sign: int
    size: Size
    arm: Expr = S.One  # a lever arm, a gear ratio or a turns ratio

    @property
    def expr(self) -> Expr:
        return self.sign * self.arm * self.size.expr


@dataclass(frozen=True)
class Balance:
    """A balance law (Newton, Kirchhoff, heat or volume): storage equals the sum of the terms."""

    element: str
    coordinate: str
    storage: Members  # `m x''`, `C v'`, or none
    terms: tuple[Term, ...]
    unit: str = ""  # of each term

    @property
    def left(self) -> Expr:
        return total(self.storage)

    @property
    def right(self) -> Expr:
        return Add(*(term.expr for term in self.terms))


@dataclass(frozen=True)
class Store:
    """A store of energy or material. The independent levels of the stores are the states."""

    element: str
    kind: str  # "spring", "capacitor"
    coefficient: Expr
    level: Members
    energy: str = ""  # the kind, such as "kinetic", if it holds coefficient * level^2 / 2
    law: Expr = LINEAR  # with any other, it holds the coefficient times the integral of the law


@dataclass(frozen=True, eq=False)
class Model:
    """All that an analysis needs to know of a system."""

    constants: Mapping[str, Quantity]
    variables: Mapping[str, Quantity]  # all that varies in time and has a name
    inputs: tuple[str, ...]
    balances: tuple[Balance, ...]  # one for each coordinate
    stores: tuple[Store, ...]
    # Sums that are zero, each by the name of its multiplier: a rope's tension, a source's current.
    constraints: Mapping[str, Members] = field(default_factory=dict)
    outputs: Mapping[str, Expr] = field(default_factory=dict)  # variables that a formula gives
    bias: tuple[str, ...] = ()  # the constants that act as steady inputs, such as gravity
    # Formulas that must not become negative, each by what would then go wrong.
    limits: Mapping[str, Expr] = field(default_factory=dict)
    preferred: tuple[str, ...] = ()  # all coordinates, those first that constraints should keep
    driven: tuple[Balance, ...] = ()  # of the inputs that would otherwise be coordinates
    held: tuple[str, ...] = ()  # the variables that are zero throughout
    faults: Mapping[str, tuple[str, str]] = field(default_factory=dict)  # rewords FAULTS
    original: "Model | None" = None  # that of which this is a variation; they share their algebra
    results: dict[Any, Any] = field(default_factory=dict, init=False, repr=False)

    def changed(self, **changes: Any) -> "Model":
        """A copy with some fields replaced. Its constants and variables must stay the same."""
        return replace(self, original=self.original or self, **changes)

    def fault(self, fault: str, place: str, name: str) -> InputError:
        cause, cure = self.faults.get(fault, FAULTS[fault])
        return InputError(place, cause.format(name), cure.format(name))

    def unit(self, name: str) -> str:
        """The SI unit of a constant, a variable or a rate."""
        unit = (self.variables.get(base_name(name)) or self.constants[name]).unit
        per_time = {0: "", 1: "/s"}.get(order_of(name), f"/s^{order_of(name)}")
        return (unit or "1" * bool(per_time)) + per_time

    def scale(self, name: str) -> str:
        """The unit in which a value of it is shown. A change of it is shown in `unit`."""
        return (name in self.variables and self.variables[name].scale) or self.unit(name)

    @cached_property
    def coordinates(self) -> tuple[str, ...]:
        return tuple(balance.coordinate for balance in self.balances)

    @cached_property
    def order(self) -> int:
        """The highest derivative that the analyses solve for, which is at least the second."""
        stored = (each.name for balance in self.balances for _, each in balance.storage)
        return max(2, max(map(order_of, stored), default=0))

    @cached_property
    def has_first_order(self) -> bool:
        """Whether a balance stores a first derivative, as a capacitor's or a tank's does."""
        return any(order_of(v.name) == 1 for each in self.balances for _, v in each.storage)

    @cached_property
    def angles(self) -> tuple[str, ...]:
        return tuple(name for name, each in self.constants.items() if each.unit == "rad")

    @cached_property
    def field(self) -> Field:
        return self.original.field if self.original else Field.over(self.constants, self.angles)


def kept_on_model(
    analysis: Callable[Concatenate[Model, Arguments], Result],
) -> Callable[Concatenate[Model, Arguments], Result]:
    """Decorator: caches an analysis on its model. Callers must not mutate the result."""

    @wraps(analysis)
    def once(model: Model, /, *arguments: Arguments.args, **named: Arguments.kwargs) -> Result:
        key = (analysis, arguments, *named.items())
        if key not in model.results:
            model.results[key] = analysis(model, *arguments, **named)
        return model.results[key]

    return once
