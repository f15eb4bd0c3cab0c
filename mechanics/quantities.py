"""What each symbol of a mechanical system measures, and what its faults are called."""

import re
from collections.abc import Iterable, Mapping

from sympy import Expr, Rational, S, Symbol

from dashpot.dynamics.model import Quantity, Role
from dashpot.dynamics.symbols import NAME, parameter
from dashpot.errors import InputError
from dashpot.mechanics.elements import Passive

GRAVITY = Symbol("g")
_NUMBER = r"\d{1,6}(?:\.\d{1,6})?"
_LENGTH = re.compile(rf"([+-]?)(?:({_NUMBER})\*?)?({NAME.pattern})(?:/([1-9]\d{{0,5}}))?")

UNITS = {
    "mass": "kg",
    "moment of inertia": "kg*m^2",
    "radius": "m",
    "length": "m",
    "radius of gyration": "m",
    "position": "m",
    "angle": "rad",
    "force": "N",
    "torque": "N*m",
    "acceleration of gravity": "m/s^2",
}
FAULTS = {
    "contradiction": (
        "{} contradicts the motion that is given",
        "Remove a link, or drive fewer bodies.",
    ),
    "repetition": (
        "{0} repeats what other links say, so the forces in them cannot be found",
        "Remove {0}.",
    ),
    "locked": (
        "nothing is free to move: the links {} fix every coordinate",
        "Remove a link or make it a spring, and check the sides of the rims that they join.",
    ),
    "unnamed": (
        "no rope fixes how far {} turns",
        'Tie a rope to its rim, or give it turns = "phi" and radius = "r".',
    ),
    "undetermined": (
        "nothing determines the motion of {}",
        "Give it a mass, or tie it to a spring or a damper.",
    ),
    "drifting": (
        "the system has no unique equilibrium: no spring fixes {}",
        "Tie it to the ground by a spring, hold a body, or leave out this part.",
    ),
}


def quantity(name: object, noun: str, element: str = "") -> Quantity:
    usual = 0.1 if noun in ("position", "angle") else 1.0
    return Quantity(str(name), noun, UNITS[noun], element, usual)


def coefficient(name: object, law: Passive, element: str, torsional: bool) -> Quantity:
    noun, unit = "torsional " * torsional + law.noun, law.units[torsional]
    return Quantity(str(name), noun, unit, element, may_be_zero=law.role is Role.DISSIPATION)


def by_name(found: Iterable[Quantity]) -> dict[str, Quantity]:
    """Indexes quantities by name. Elements may share a symbol only if it has the same unit."""
    known: dict[str, Quantity] = {}
    for each in found:
        first = known.setdefault(each.name, each)
        if first.unit != each.unit:
            raise clash(first, each)
    return known


def check_distinct(
    constants: Mapping[str, Quantity], variables: Iterable[Quantity], loads: set[str]
) -> None:
    """Refuses a variable whose symbol is already taken. Only loads may share one."""
    seen = dict(constants)
    for each in variables:
        first = seen.setdefault(each.name, each)
        if first is not each and not {first.element, each.element} <= loads:
            raise clash(first, each)
    if "t" in seen:
        raise InputError(f"system.{seen['t'].element}", "t is always time", "Rename it.")


def clash(first: Quantity, second: Quantity) -> InputError:
    uses = [
        f"the {each.noun}" + (f" of {each.element}" if each.element else "")
        for each in (first, second)
    ]
    cause = f"{first.name} stands for both {uses[0]} and {uses[1]}"
    return InputError(f"system.{second.element or first.element}", cause, "Rename one of them.")


def length(text: str, place: str) -> Expr:
    """Parses a signed distance in named lengths: `-a`, `a + b`, `2*L/3` or `0`."""
    packed = str(text).replace(" ", "")
    if packed == "0":
        return S.Zero
    total = S.Zero
    for piece in re.split(r"(?<=.)(?=[+-])", packed):
        match = _LENGTH.fullmatch(piece)
        if not match:
            raise InputError(
                place,
                f"{text!r} is not a distance in named lengths",
                'Write it as "a", "-a", "a + b" or "L/2", and give the lengths under [given].',
            )
        sign, times, name, over = match.groups()
        share = Rational(times or 1) / int(over or 1)
        total += (-share if sign == "-" else share) * parameter(name)
    return total
