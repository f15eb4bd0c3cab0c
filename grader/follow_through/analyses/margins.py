"""The margins that follow from the student's own plant."""

from dataclasses import replace
from math import radians

from dashpot.dynamics.numeric.frequency import phase_in_degrees
from dashpot.dynamics.numeric.margins import margins
from dashpot.dynamics.numeric.rational import RationalFunction
from dashpot.grader.follow_through.analyses.feedback import loop_around
from dashpot.grader.follow_through.own_values import unbounded_text, with_members
from dashpot.grader.key import Key

UNITS = {"gain_margin": "dB", "phase_margin": "deg"}


def defensible_margins(loop: RationalFunction) -> dict[str, list[float]]:
    """The margin that is nearest to zero, and then those that other conventions give.

    Books also take the first crossover or the least margin, and may not look at 0 or infinity.
    """
    found, inf = margins(loop), float("inf")
    inner = [each for each in found.phase_crossovers if 0 < each.frequency < inf]
    others = {}
    for name, crossovers in (("gain_margin", inner), ("phase_margin", found.gain_crossovers)):
        values = [each.margin for each in crossovers]
        others[name] = [values[0], min(crossovers).margin, min(values)] if values else [inf]
    return {
        "gain_margin": list(dict.fromkeys([found.gain, *others["gain_margin"]])),
        "phase_margin": list(dict.fromkeys([found.phase, *others["phase_margin"]])),
    }


def own_margins(key: Key, plant: RationalFunction) -> Key:
    found = defensible_margins(loop_around(plant, key.follows["settings"]).open)
    texts = {name: [unbounded_text(x, UNITS[name]) for x in found[name]] for name in found}
    members = {
        name: {**rules, "also": texts[name][1:]} for name, rules in key.details["members"].items()
    }
    key = replace(key, details={**key.details, "members": members})
    # An infinite margin needs no work, so it does not take the place of a finite one.
    return with_members(key, {name: x[0] for name, x in texts.items() if "inf" not in x[0]})
