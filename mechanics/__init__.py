"""Mechanical systems, and what follows from them. Importing this package loads SymPy."""

from dashpot.dynamics.symbols import parameters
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
from dashpot.mechanics.linkages.linkage import Linkage
from dashpot.mechanics.lumped.system import System
from dashpot.mechanics.statics import equilibrium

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
