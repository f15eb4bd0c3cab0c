"""The built-in `random-translational`."""

from dashpot.problems.structures.families import TRANSLATIONAL

build = TRANSLATIONAL.build
