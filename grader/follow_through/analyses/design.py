"""A design is measured again around the student's own plant."""

from dataclasses import replace

from dashpot.dynamics.numeric.rational import RationalFunction
from dashpot.grader.key import Key


def own_design(key: Key, plant: RationalFunction) -> Key:
    details = {**key.details, "plant": [plant.top, plant.bottom]}
    return replace(key, details=details, mistakes=(), follows={})
