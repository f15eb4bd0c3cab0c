"""The constraint equations of each mechanism."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from math import atan2, dist

from sympy import Matrix, Symbol, cos, sin, symbols

from dashpot.dynamics.symbols import rate
from dashpot.problems.library.constraints.mobility import Constraint, Mechanism

x, y, z, psi, theta, phi, r, L, t, Omega = symbols("x y z psi theta phi r L t Omega")
BODY = (x, y, z, psi, theta, phi)  # a point of a rigid body, and Euler's angles (z, x, z)
ANGLES = {psi: 0.4, theta: 0.9, phi: 0.3}
Point = tuple[float, float]

# Where the joints are, in the position in which each linkage is drawn and its rank is taken.
JOINTS: dict[str, tuple[Point, ...]] = {
    "double_pendulum": ((0, 0), (0.9, -1.6), (2.6, -2.3)),
    "triple_pendulum": ((0, 0), (0.5, -1.3), (1.8, -2.0), (3.2, -1.7)),
    "four_bar": ((0, 0), (0.6, 1.5), (3.4, 2.2), (4.2, 0)),
    "five_bar": ((0, 0), (-0.3, 1.5), (1.7, 2.6), (3.9, 1.6), (3.4, 0)),
    "slider_crank": ((0, 0), (1.0, 1.3), (4.2, 0)),
}


def particle_on_sphere() -> Mechanism:
    surface = Constraint("the surface", (x**2 + y**2 + z**2 - r**2,))
    return Mechanism(0, 1, False, (x, y, z), (surface,), {x: 2, y: 3, z: 6, r: 7})


def dumbbell() -> Mechanism:
    first, second = symbols("x_1 y_1 z_1"), symbols("x_2 y_2 z_2")
    squares = sum((far - near) ** 2 for near, far in zip(first, second, strict=True))
    pose = dict(zip((*first, *second, L), (1, 1, 1, 3, 4, 7, 7), strict=True))
    link = Constraint("the link", (squares - L**2,))
    return Mechanism(0, 2, False, (*first, *second), (link,), pose)


def ball_joint() -> Mechanism:
    joint = Constraint("the joint at O", (x, y, z))
    return Mechanism(1, 0, False, BODY, (joint,), {x: 0, y: 0, z: 0, **ANGLES})


def two_bearings() -> Mechanism:
    axis = Matrix([sin(psi) * sin(theta), -cos(psi) * sin(theta), cos(theta)])
    bearing = Matrix(symbols("x_B y_B z_B"))
    pose = {x: 0, y: 0, z: 0, L: 2, **ANGLES}
    pose |= dict(zip(bearing, (L * axis).xreplace(pose), strict=True))
    constraints = (
        Constraint("the bearing at A", (x, y, z)),
        Constraint("the bearing at B", tuple(Matrix([x, y, z]) + L * axis - bearing)),
    )
    return Mechanism(1, 0, False, BODY, constraints, pose)


def bead_on_driven_rod() -> Mechanism:
    rod = Constraint("the rod", (x * sin(Omega * t) - y * cos(Omega * t),))
    pose = {x: 2 * cos(0.6), y: 2 * sin(0.6), Omega: 2, t: 0.3}
    return Mechanism(0, 1, True, (x, y), (rod,), pose)


def wheel_on_line() -> Mechanism:
    constraints = (
        Constraint("contact", (y - r,)),
        Constraint("no slip", (rate(x) - r * rate(phi),)),
    )
    return Mechanism(1, 0, True, (x, y, phi), constraints, {x: 1, y: 0.5, phi: 0.3, r: 0.5})


def skate() -> Mechanism:
    blade = Constraint("no sideways slip", (rate(x) * sin(psi) - rate(y) * cos(psi),))
    return Mechanism(1, 0, True, (x, y, psi), (blade,), {x: 1, y: 2, psi: 0.4})


def upright_disk() -> Mechanism:
    """Here theta is the lean, psi the heading and phi the angle rolled."""
    slip = (rate(x) - r * rate(phi) * cos(psi), rate(y) - r * rate(phi) * sin(psi))
    constraints = (
        Constraint("no lean", (theta,)),
        Constraint("contact", (z - r * cos(theta),)),
        Constraint("no slip", slip),
    )
    pose = {x: 1, y: 2, z: 0.5, r: 0.5, **ANGLES, theta: 0}
    return Mechanism(1, 0, False, BODY, constraints, pose)


def rolling_sphere() -> Mechanism:
    spin_x = rate(theta) * cos(psi) + rate(phi) * sin(theta) * sin(psi)
    spin_y = rate(theta) * sin(psi) - rate(phi) * sin(theta) * cos(psi)
    constraints = (
        Constraint("contact", (z - r,)),
        Constraint("no slip", (rate(x) - r * spin_y, rate(y) + r * spin_x)),
    )
    return Mechanism(1, 0, False, BODY, constraints, {x: 1, y: 2, z: 0.5, r: 0.5, **ANGLES})


def linkage(joints: Sequence[Point], end: str) -> Mechanism:
    """Links pinned in a chain from the origin. Its end is "free", "pinned" or on a "slider"."""
    coordinates: list[Symbol] = []
    constraints = []
    pose: dict[Symbol, float] = {}
    tip = Matrix([0, 0])
    for number, (start, finish) in enumerate(pairwise(joints), start=1):
        link_x, link_y, angle, length = _link_symbols(number)
        slope = atan2(finish[1] - start[1], finish[0] - start[0])
        pose |= {link_x: start[0], link_y: start[1], angle: slope, length: dist(start, finish)}
        coordinates += [link_x, link_y, angle]
        constraints.append(_pin(number - 1, Matrix([link_x, link_y]) - tip))
        tip = Matrix([link_x + length * cos(angle), link_y + length * sin(angle)])
    links = len(joints) - 1
    if end == "pinned":
        pose[Symbol("d")] = joints[-1][0]
        constraints.append(_pin(links, tip - Matrix([Symbol("d"), 0])))
    if end == "slider":
        block_x, block_y, angle, _ = _link_symbols(links + 1)
        pose |= {block_x: joints[-1][0], block_y: 0, angle: 0}
        coordinates += [block_x, block_y, angle]
        constraints.append(_pin(links, Matrix([block_x, block_y]) - tip))
        constraints.append(Constraint("the guide", (block_y, angle)))
    return Mechanism(len(coordinates) // 3, 0, True, tuple(coordinates), tuple(constraints), pose)


def _link_symbols(number: int) -> tuple[Symbol, ...]:
    return symbols(f"x_{number} y_{number} theta_{number} l_{number}")


def _pin(index: int, gap: Matrix) -> Constraint:
    return Constraint(f"the pin at {'OABCDE'[index]}", tuple(gap))


MECHANISMS: dict[str, Callable[[], Mechanism]] = {
    "particle_on_sphere": particle_on_sphere,
    "dumbbell": dumbbell,
    "ball_joint": ball_joint,
    "two_bearings": two_bearings,
    "double_pendulum": partial(linkage, JOINTS["double_pendulum"], "free"),
    "triple_pendulum": partial(linkage, JOINTS["triple_pendulum"], "free"),
    "four_bar": partial(linkage, JOINTS["four_bar"], "pinned"),
    "five_bar": partial(linkage, JOINTS["five_bar"], "pinned"),
    "slider_crank": partial(linkage, JOINTS["slider_crank"], "slider"),
    "bead_on_driven_rod": bead_on_driven_rod,
    "wheel_on_line": wheel_on_line,
    "skate": skate,
    "upright_disk": upright_disk,
    "rolling_sphere": rolling_sphere,
}
