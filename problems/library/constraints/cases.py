"""Each mechanism's statement, and the description of its unconstrained coordinates."""

from typing import NamedTuple

EULER = r"Euler's angles $\psi$, $\theta$, $\phi$"
LINKS = r"for each body $i$, the position $x_i$, $y_i$ of its first joint and its angle $\theta_i$"


class Case(NamedTuple):
    statement: str
    coordinates: str


CASES = {
    "particle_on_sphere": Case(
        "A particle P slides on the surface of a fixed sphere of radius $r$, and cannot leave it.",
        "the particle's position $x$, $y$, $z$",
    ),
    "dumbbell": Case(
        "Two particles are joined by a rigid, massless link of length $L$. They move in space.",
        "the position $x_i$, $y_i$, $z_i$ of each particle",
    ),
    "ball_joint": Case(
        "A rigid body moves in space. A ball joint holds one point of it, O, fixed.",
        f"the position $x$, $y$, $z$ of the body's point O, and {EULER}",
    ),
    "two_bearings": Case(
        "A rigid body in space is held by ball joints at two fixed points, A and B.",
        f"the position $x$, $y$, $z$ of the body's point A, and {EULER}",
    ),
    "double_pendulum": Case(
        "Two rigid links move in a plane. One is pinned to the ground at O, and the other to it "
        "at A.",
        LINKS,
    ),
    "triple_pendulum": Case(
        "Three rigid links move in a plane. They hang in a chain from the fixed pin O, joined by "
        "pins at A and B.",
        LINKS,
    ),
    "four_bar": Case(
        "Three rigid links move in a plane. They are pinned to one another at A and B, and to the "
        "ground at O and C.",
        LINKS,
    ),
    "five_bar": Case(
        "Four rigid links move in a plane. They are pinned to one another at A, B and C, and to "
        "the ground at O and D.",
        LINKS,
    ),
    "slider_crank": Case(
        "A crank OA, a rod AB and a block move in a plane, joined by pins at O, A and B. The "
        "block slides in a straight, fixed guide.",
        LINKS,
    ),
    "bead_on_driven_rod": Case(
        r"A bead P, a particle, slides along a straight rod in a plane. A motor turns the rod so "
        r"that its angle is $\Omega t$, whatever the bead does.",
        "the bead's position $x$, $y$",
    ),
    "wheel_on_line": Case(
        "A wheel of radius $r$ stays in one vertical plane, and rolls without slipping along a "
        "straight line.",
        r"the position $x$, $y$ of the centre, and the angle $\phi$",
    ),
    "skate": Case(
        "A skate, a rigid body, moves in the plane of the ice. It can glide along its blade and "
        "turn, but the middle of the blade cannot slip sideways.",
        r"the position $x$, $y$ of the middle of the blade, and the heading $\psi$",
    ),
    "upright_disk": Case(
        "A thin disk of radius $r$ rolls without slipping on a level plane. It can turn about the "
        "vertical, but it is kept from leaning.",
        r"the position $x$, $y$, $z$ of the centre, the heading $\psi$, the lean $\theta$ and the "
        r"angle rolled $\phi$",
    ),
    "rolling_sphere": Case(
        "A sphere of radius $r$ rolls without slipping on a level plane, and never leaves it. It "
        "is free to spin about the vertical.",
        f"the position $x$, $y$, $z$ of the centre, and {EULER}",
    ),
}
