"""The built-in `random-rotational`."""

from dashpot.problems.structures.families import ROTATIONAL

build = ROTATIONAL.build
