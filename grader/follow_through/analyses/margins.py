"""The margins that follow from the student's own plant or closed loop."""

from collections.abc import Sequence
from dataclasses import replace
from math import inf

from dashpot.dynamics.numeric.feedback import UNITY
from dashpot.dynamics.numeric.margins import Crossover, crossover_polynomials, margins
from dashpot.dynamics.numeric.rational import RationalFunction
from dashpot.grader.follow_through.analyses.loop_algebra import loop_around
from dashpot.grader.follow_through.own_values import unbounded_text, with_members
from dashpot.grader.key import Key, with_text

UNITS = {"gain_margin": "dB", "phase_margin": "deg"}


def defensible_margins(loop: RationalFunction) -> dict[str, list[float]]:
    """The margin that is nearest to zero, and then those that other conventions give.

    Books also take the first crossover, the least margin or the room for the gain to rise. They
    may not look at a frequency of zero or infinity.
    """
    found = margins(loop)
    finite = [each for each in found.phase_crossovers if each.frequency < inf]
    if crossover_polynomials(loop)[1].is_zero():  # its phase stays on the line, and never crosses
        finite = []
    gains = _usual(finite) + _usual([each for each in finite if each.frequency])
    rises = [each.margin for each in finite if each.margin > 1][:1]
    return {
        "gain_margin": list(dict.fromkeys([found.gain, *gains, *rises])),
        "phase_margin": list(dict.fromkeys(_usual(found.gain_crossovers))),
    }


def _usual(crossovers: Sequence[Crossover]) -> list[float]:
    values = [each.margin for each in crossovers]
    return [values[0], min(crossovers).margin, min(values)] if values else [inf]


def own_margins(key: Key, plant: RationalFunction) -> Key:
    return _with_margins(key, loop_around(plant, key.follows["settings"]).open)


def margins_of_closed_loop(key: Key, closed: RationalFunction) -> Key:
    sensed = closed * loop_around(UNITY, key.follows["settings"]).sensor
    return _with_margins(key, sensed / (UNITY - sensed))


def _with_margins(key: Key, loop: RationalFunction) -> Key:
    found = defensible_margins(loop)
    if all(each == [inf] for each in found.values()):
        return with_text(key, key.text)  # with no crossover there is no work to give credit for
    texts = {name: [unbounded_text(x, UNITS[name]) for x in found[name]] for name in found}
    members = {
        name: {**rules, "also": texts[name][1:]} for name, rules in key.details["members"].items()
    }
    key = replace(key, details={**key.details, "members": members})
    return with_members(key, {name: each[0] for name, each in texts.items()})
