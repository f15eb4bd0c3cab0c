"""Mechanical systems, and what follows from them. Importing this package loads SymPy."""

from dashpot.mechanics.elements import (
    Bar,
    Bead,
    Damper,
    Disk,
    Force,
    Friction,
    Lever,
    Link,
    Mass,
    Node,
    Pendulum,
    Pulley,
    Rod,
    Spring,
    Torque,
)
from dashpot.mechanics.planar.linkage import Linkage
from dashpot.mechanics.statics import equilibrium
from dashpot.mechanics.symbols import parameters
from dashpot.mechanics.system import System

__all__ = [
    "Bar",
    "Bead",
    "Damper",
    "Disk",
    "Force",
    "Friction",
    "Lever",
    "Link",
    "Linkage",
    "Mass",
    "Node",
    "Pendulum",
    "Pulley",
    "Rod",
    "Spring",
    "System",
    "Torque",
    "equilibrium",
    "parameters",
]
