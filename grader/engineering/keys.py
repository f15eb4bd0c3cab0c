"""Builders of the keys of the engineering kinds. Every formula is text in the syntax of keys.

The builders only arrange data, so they cost nothing per student. `Key.mistakes` and `Key.follows`
are added with `dataclasses.replace`. In a `state_space`, `blocks` or `function` key, a mistake's
`answer` may be the equations of motion of the broken model: it then covers any choice of states.
"""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from dashpot.grader.key import Key

Rows = Sequence[Sequence[str]]

# A function of time, as pieces (start, formula in t) in order. It is zero before the first.
# A pulse: (("t_1", "F_0"), ("t_2", "0")). A constant: (("0", "f"),).
Signal = Sequence[tuple[str, str]]


@dataclass(frozen=True)
class Names:
    """The names of the whole problem."""

    symbols: tuple[str, ...]
    varying: tuple[str, ...]
    positive: tuple[str, ...] = ()


@dataclass(frozen=True)
class Model:
    """The true equations of a linear system."""

    equations: str  # the key of its `eom` part
    inputs: tuple[str, ...] = ()  # the varying names that are given: forces, driven coordinates
    constraints: tuple[str, ...] = ()  # for coordinates that the equations leave out: "x = r*phi"


@dataclass(frozen=True)
class Arrow:
    """One force or torque of a free-body diagram."""

    size: str  # "k*(x_2 - x_1)"
    direction: str  # see `FreeBody`
    element: str = ""  # its source, the same on both bodies of an action-reaction pair: "k_2"
    label: str = ""  # how a message names it, with no body: "the force of spring k_2"


@dataclass(frozen=True)
class FreeBody:
    """A body and the arrows on it.

    Directions are "right", "left", "up", "down", "clockwise" and "counterclockwise"; on a slope
    also "up the slope", "down the slope", "out of the slope" and "into the slope"; and
    "along +q" and "along -q" for each q of `moves` and `axes`; and "toward the p" and
    "away from the p" for each p of `toward`.
    What acts along no direction of `moves` is optional.
    """

    name: str
    moves: Mapping[str, str]  # each way it can move, and its positive direction: {"x_1": "down"}
    arrows: tuple[Arrow, ...]  # these make the key's text
    inertia: Mapping[str, str] = field(default_factory=dict)  # by `moves`: {"x_1": "m_1*x_1''"}
    across: tuple[Arrow, ...] = ()  # optional ones that the text leaves out: a cart's weight
    slope: str = ""  # the angle to the horizontal of the slope that it lies on
    rises: str = "right"  # the side to which that slope rises
    axes: Mapping[str, str] = field(default_factory=dict)  # more named directions: {"y": "right"}
    aliases: tuple[str, ...] = ()  # what else students may call it: "cart", "body 1"
    toward: Mapping[str, str] = field(default_factory=dict)  # where things lie: {"wall": "left"}


def forces_key(names: Names, bodies: Sequence[FreeBody], constraints: Sequence[str] = ()) -> Key:
    """Free-body diagrams. Unknown forces (T_1, R_1x) are among the varying names.

    Constraints tie the coordinates of linked bodies: "theta = x_1/r". Normal forces need no arrow:
    across the motion, students may write N or N_1.
    """
    text = "; ".join(_arrows_text(body) for body in bodies)
    details = {"bodies": [asdict(body) for body in bodies], "constraints": list(constraints)}
    return _key("forces", text, names, details)


def states_key(names: Names, model: Model, states: Sequence[str]) -> Key:
    """A choice of states, given a minimal one: ("x_1 - x_3", "x_1'", ...)."""
    return _key("states", _row(states), names, {"model": asdict(model)})


def state_space_key(
    names: Names,
    model: Model,
    states: Sequence[str],
    matrices: Mapping[str, Rows],
    inputs: Sequence[str] = (),
    outputs: Sequence[str] = (),
    fixed_states: bool = False,
    letter: str = "x",
) -> Key:
    """A state-space model: `matrices` holds A and b, or A and B, or A, B, C and D.

    `inputs` is the vector that B multiplies, and `outputs` the one that C and D give. With
    `fixed_states` the statement has named the states, so an answer need not repeat them.
    """
    lines = [f"{letter} = {_row(states)}"]
    if inputs:
        lines.append(f"u = {_row(inputs)}")
    lines += [f"{name} = {_row([_row(row) for row in rows])}" for name, rows in matrices.items()]
    details = {"model": asdict(model), "outputs": list(outputs), "fixed_states": fixed_states}
    return _key("state_space", "; ".join(lines), names, details)


def blocks_key(
    names: Names,
    model: Model,
    signals: Mapping[str, str],
    blanks: Mapping[str, str] | None = None,
    given: Mapping[str, str] | None = None,
) -> Key:
    """A block diagram, one signal an entry. Coordinates keep their names; others are free.

    signals: {"a_1": "G1*(S1*T + S2*u)", "v_1": "int(a_1)", "x_1": "int(v_1)", "T": "G2*x_1"}
    blanks: {"G1": "1/m_1", "G2": "k", "S1": "-", "S2": "+"}; none if students type the diagram.
    given: inputs that the statement defines: {"u": "m_1*g*sin(theta) + f_a"}.
    """
    lines = blanks or {**(given or {}), **signals}
    text = "; ".join(f"{name} = {formula}" for name, formula in lines.items())
    details = {
        "model": asdict(model),
        "given": dict(given or {}),
        "diagram": dict(signals) if blanks else {},
        "form": {"signals": list(given or {})},
    }
    return _key("blocks", text, names, details)


def function_key(
    names: Names,
    model: Model,
    states: Sequence[str],
    listing: str,
    values: Mapping[str, float],
    signals: Mapping[str, Signal],
) -> Key:
    """A right-hand-side function f(t, y, params), with y in the order of `states`.

    `listing` is the filled-in MATLAB function. `values` are this student's numbers in SI, and
    `signals` gives each input of the model.
    """
    details = {
        "model": asdict(model),
        "states": list(states),
        "values": dict(values),
        "signals": signal_data(signals),
    }
    return _key("function", listing, names, details)


def signal_data(signals: Mapping[str, Signal]) -> dict[str, list[list[str]]]:
    return {name: [list(piece) for piece in pieces] for name, pieces in signals.items()}


def _arrows_text(body: FreeBody) -> str:
    arrows = ", ".join(f"{arrow.size} {arrow.direction}" for arrow in body.arrows)
    return f"{body.name}: {arrows or 'none'}"


def _row(entries: Sequence[str]) -> str:
    return f"[{', '.join(entries)}]"


def _key(kind: str, text: str, names: Names, details: Mapping[str, Any]) -> Key:
    return Key(kind, text, names.symbols, names.varying, names.positive, details=details)
