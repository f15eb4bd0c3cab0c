"""Turns a model's names into LaTeX labels, and its directions into vectors in the figure."""

import re
from collections.abc import Mapping
from functools import lru_cache, partial

from sympy import Expr, Symbol, latex
from sympy.printing.latex import greek_letters_set

from dashpot.drawing.canvas.geometry import heading
from dashpot.mechanics.bodies import Body
from dashpot.mechanics.directions import Direction
from dashpot.mechanics.lumped.system import System

# Different angles are drawn differently, but none to scale: all variants share one figure.
_SLOPES = (30, 42, 22, 50)


@lru_cache(maxsize=1024)
def tex(quantity: Expr | str) -> str:
    if isinstance(quantity, str):
        stem, _, subscript = quantity.partition("_")
        return _upright_if_a_word(stem) + f"_{{{_upright_if_a_word(subscript)}}}" * bool(subscript)
    written = partial(latex, symbol_names={each: tex(each.name) for each in quantity.free_symbols})
    top, bottom = quantity.as_numer_denom()
    return written(quantity) if bottom == 1 or top.is_Add else f"{written(top)}/{written(bottom)}"


def _upright_if_a_word(letters: str) -> str:
    is_greek = letters.lower().removeprefix("var") in greek_letters_set
    is_word = len(letters) > 1 and letters.isalpha() and not is_greek
    return rf"\mathrm{{{letters}}}" if is_word else latex(Symbol(letters))


def has_inertia(body: Body) -> bool:
    return body.mass != 0 or body.inertia != 0


def body_label(body: Body) -> str:
    """A body's mass and moment of inertia, or its name if it has neither."""
    amounts = r",\,".join(tex(amount) for amount in (body.mass, body.inertia) if amount != 0)
    return amounts or name_label(body.name)


def name_label(name: str) -> str:
    """A name as LaTeX: `P_1` is set as a symbol, and `road` as a word."""
    is_symbol = not tex(name).startswith(r"\mathrm")
    return tex(name) if is_symbol else rf"\text{{{re.sub('[^A-Za-z0-9]', ' ', name)}}}"


def coordinate_label(body: Body, coordinate: str) -> str:
    """A coordinate as LaTeX, or an empty string if the figure hides it."""
    if not coordinate or body.status == "held" or (body.hidden_angle and coordinate == body.turns):
        return ""
    return tex(coordinate) + ("(t)" if coordinate == body.driven_coordinate else "")


def slopes_of(system: System) -> dict[str, float]:
    directions = [body.along for body in system.bodies.values()]
    directions += [way for span in system.spans for way in (span.direction, span.arrival)]
    directions += [load.direction for load in system.loads]
    names = dict.fromkeys(way.angle for way in directions if way and way.angle)
    return {name: _SLOPES[index % len(_SLOPES)] for index, name in enumerate(names)}


def vector(direction: Direction | None, slopes: Mapping[str, float]) -> complex:
    """The direction as a unit vector, or 0 if there is none."""
    if direction is None:
        return 0
    if not direction.angle:
        return 1j**direction.quarter
    return heading(direction.degrees(slopes[direction.angle]))
