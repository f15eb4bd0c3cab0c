"""The built-in `random-mixed`."""

from dashpot.problems.structures.families import MIXED

build = MIXED.build
