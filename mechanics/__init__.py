"""Mechanical systems, and what follows from them. Importing this package loads SymPy."""

from dashpot.mechanics.elements import (
    Bar,
    Damper,
    Disk,
    Force,
    Friction,
    Lever,
    Link,
    Mass,
    Node,
    Pulley,
    Spring,
    Torque,
)
from dashpot.mechanics.statics import equilibrium
from dashpot.mechanics.symbols import parameters
from dashpot.mechanics.system import System

__all__ = [
    "Bar",
    "Damper",
    "Disk",
    "Force",
    "Friction",
    "Lever",
    "Link",
    "Mass",
    "Node",
    "Pulley",
    "Spring",
    "System",
    "Torque",
    "equilibrium",
    "parameters",
]
