"""A design is measured again around the student's own plant or closed loop."""

from dataclasses import replace

from dashpot.dynamics.numeric.feedback import UNITY
from dashpot.dynamics.numeric.rational import RationalFunction
from dashpot.grader.key import Key
from dashpot.notation.printers.printing import to_text
from dashpot.notation.tree import Tree, symbols_in


def own_design(key: Key, plant: RationalFunction) -> Key:
    details = {**key.details, "plant": [plant.top, plant.bottom]}
    return replace(key, details=details, mistakes=(), follows={})


def design_of_closed_loop(key: Key, closed: Tree) -> Key:
    """The forward path that gives this closed loop stands in for the controller and the plant."""
    if not {*key.details["find"]} <= {each.name for each in symbols_in(closed)}:
        raise ValueError("the closed loop does not depend on the gains")
    loop, text = dict(key.details["loop"]), to_text(closed)
    loop["controller"] = f"({text})/(1 - ({text})*({loop['sensor']}))"
    loop["values"] = {**key.follows["values"], **loop["values"]}
    return own_design(replace(key, details={**key.details, "loop": loop}), UNITY)
