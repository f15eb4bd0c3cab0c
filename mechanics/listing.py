"""Checks of a list of elements that need no geometry."""

from collections.abc import Sequence
from dataclasses import replace

from dashpot.dynamics.symbols import checked_name
from dashpot.errors import InputError
from dashpot.mechanics.bodies import GROUND
from dashpot.mechanics.elements import BodyElement, Element, Swinging

MOST_ELEMENTS = 150


def frozen(element: Element) -> Element:
    """The element with its lists as tuples, so that systems can be compared and hashed."""
    lists = {key: tuple(value) for key, value in vars(element).items() if isinstance(value, list)}
    return replace(element, **lists) if lists else element  # type: ignore[arg-type]


def check_listing(elements: Sequence[Element], most_bodies: int) -> None:
    count = sum(isinstance(each, BodyElement | Swinging) for each in elements)
    if count == 0:
        cure = 'Add one, such as m = { mass = "2 kg", moves = "x" }.'
        raise InputError("system", "there is no body", cure)
    if count > most_bodies or len(elements) > MOST_ELEMENTS:
        cause = f"{count} bodies and {len(elements)} elements are too many"
        raise InputError("system", cause, f"The limits are {most_bodies} and {MOST_ELEMENTS}.")
    seen = {GROUND}
    for element in elements:
        place = f"system.{element.name}"
        name = checked_name(element.name, place)
        if name in seen:
            cure = "Rename it. m1 is the same as m_1."
            raise InputError(place, f"the name {name} is taken", cure)
        seen.add(name)
        ends = getattr(element, "ends", None)
        if ends is not None and (isinstance(ends, str) or len(ends) != 2):
            cure = 'Write ends = ["ground", "m_1"].'
            raise InputError(f"{place}.ends", f"{name} needs two ends", cure)
