"""Free-body diagrams."""

from collections.abc import Sequence
from dataclasses import asdict

from dashpot.grader.key import Key, Names
from dashpot.grader.kinds.forces.bodies import Arrow, FreeBody

__all__ = ["Arrow", "FreeBody", "forces_key"]


def forces_key(names: Names, bodies: Sequence[FreeBody], constraints: Sequence[str] = ()) -> Key:
    """Free-body diagrams. Unknown forces (T_1, R_1x) are among the varying names.

    Constraints tie the coordinates of linked bodies: "theta = x_1/r". Normal forces need no arrow:
    across the motion, students may write N or N_1.
    """
    text = "; ".join(_arrows_text(body) for body in bodies)
    details = {"bodies": [asdict(body) for body in bodies], "constraints": list(constraints)}
    return names.key("forces", text, details)


def _arrows_text(body: FreeBody) -> str:
    arrows = ", ".join(f"{arrow.size} {arrow.direction}" for arrow in body.arrows)
    return f"{body.name}: {arrows or 'none'}"
