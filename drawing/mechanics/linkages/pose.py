"""Where the members of a linkage lie in a figure."""

from cmath import exp
from collections.abc import Mapping
from dataclasses import dataclass, replace
from math import radians

from sympy import Expr, Symbol

from dashpot.mechanics.bodies import GROUND
from dashpot.mechanics.linkages.linkage import Linkage
from dashpot.mechanics.linkages.members import Member, Place

LONGEST_ROD = 3.0  # centimetres
BETWEEN_CHAINS = 3.6
SLOPE = 20  # degrees
LARGE_ANGLES, SMALL_ANGLES = (30, 52, 24, 46, 34), (17, 23, 19, 25, 21)


@dataclass(frozen=True)
class Pose:
    linkage: Linkage
    numbers: Mapping[Symbol, float]  # lengths in centimetres, and angles

    def number(self, expr: Expr) -> float:
        return float(expr.xreplace(self.numbers))

    def way(self, heading: Expr) -> complex:
        return exp(1j * self.number(heading))

    def start(self, member: Member) -> complex:
        """The position of a member's pin, or of the start of the line that it slides along."""
        if member.mount.body != GROUND:
            return self.at(member.mount)
        roots = [each for each in self.linkage.members.values() if each.mount.body == GROUND]
        upright_track = member.along is not None and member.along.vector[1] != 0
        onward = self.way(member.heading) if upright_track else 1
        return BETWEEN_CHAINS * roots.index(member) * onward

    def at(self, place: Place) -> complex:
        member = self.linkage.members[place.body]
        return self.start(member) + self.number(place.distance) * self.way(member.heading)

    def reach(self, member: Member) -> tuple[float, float]:
        """The distances along a pendulum at which its drawn rod starts and ends."""
        beads = [each for each in self.linkage.members.values() if each.mount == Place(member.name)]
        center = self.number(member.center)
        marks = [0.0, center, *map(self.number, member.points.values())]
        marks += [1.25 * self.number(bead.center) for bead in beads]
        if member.inertia != 0 and center >= max(marks):
            marks.append(1.8 * center)
        return min(marks), max(marks)

    def moved(self, coordinates: Mapping[str, float]) -> "Pose":
        changes = {Symbol(name): value for name, value in coordinates.items()}
        return replace(self, numbers={**self.numbers, **changes})


def pose_of(linkage: Linkage, values: Mapping[str, float], small: bool = False) -> Pose:
    """A pose in the proportions of these values, displaced so that every coordinate shows."""
    lengths = {name: values[name] for name, each in linkage.parameters.items() if each.unit == "m"}
    slopes = [name for name, each in linkage.parameters.items() if each.unit == "rad"]
    angles = iter(SMALL_ANGLES if small else LARGE_ANGLES)
    turned = dict.fromkeys(slopes, radians(SLOPE))
    for member in linkage.members.values():
        if member.swings:
            turned[member.coordinate] = radians(next(angles))
        else:
            slid = 0.4 * max(lengths.values(), default=1.0) if member.kind == "bead" else 0.0
            lengths[member.coordinate] = slid
    true = Pose(linkage, {}).moved(lengths | turned)
    reaches = [true.reach(each) for each in linkage.members.values() if each.swings]
    scale = LONGEST_ROD / (max((high - low for low, high in reaches), default=0) or 1)
    if any(member.kind == "bead" for member in linkage.members.values()):
        scale *= 1.4
    return true.moved({name: scale * each for name, each in lengths.items()})
