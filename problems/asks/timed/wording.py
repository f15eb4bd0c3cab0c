"""The words in which `response` asks for the readings of its curves."""

from collections.abc import Mapping, Sequence

from dashpot.problems.asks.timed.curves import Curve
from dashpot.problems.writing.numbers import shown
from dashpot.problems.writing.words import listed, listed_names, plural

Asked = Mapping[Curve, Sequence[str]]  # what is to be read off each curve


def readings_wanted(asked: Asked, inputs: Sequence[str], by_curve: bool) -> str:
    """What to give. With `by_curve`, curves that differ in that get a sentence each."""
    groups: dict[tuple[str, ...], dict[Curve, Sequence[str]]] = {}
    for curve, readings in asked.items():
        groups.setdefault(tuple(readings) * by_curve, {})[curve] = readings
    text = " ".join(_sentence(each, inputs) for each in groups.values())
    if rising := [curve for curve in asked if curve.on_rise]:
        text += f" Each value of {_names(rising)} must be right to 2\\% of its change in the run."
    return text


def _sentence(asked: Asked, inputs: Sequence[str]) -> str:
    """Such as "For x, give its peak and its value at t = 5 s."."""

    def having(what: str) -> list[Curve]:
        return [curve for curve in asked if what in asked[curve]]

    def whose(what: str, own: str, noun: str) -> str:
        some = having(what)
        return own if len(some) == len(asked) else f"the {noun} of {_names(some)}"

    first = next(iter(asked))
    early, end = (shown(time, first.time_unit) for time in (first.early, first.response.times[-1]))
    held = f" if {listed_names(inputs)} stayed at full height" if inputs else ""
    words = {
        "peak": f"{whose('peak', 'its peak', 'peak')} ({_peak(having('peak'))})",
        "peak_time": f"the time of {whose('peak_time', 'the peak', 'peak')}",
        "early": f"{whose('early', 'its early value', 'early value')} (at $t = {early}$)",
        "static": f"{whose('static', 'its static value', 'static value')} (where it would "
        f"rest{held})",
        "final": f"{whose('final', 'its value', 'value')} at $t = {end}$",
    }
    wanted = listed(words[what] for what in words if having(what))
    return f"{plural(asked, 'For', 'For each of')} {_names(list(asked))}, give {wanted}."


def _peak(curves: Sequence[Curve]) -> str:
    """What the peak is: first for the usual curves, and then for the exceptions."""
    meanings = {
        "the value farthest from zero, with its sign": [c for c in curves if not c.sense],
        "its greatest positive value": [c for c in curves if c.sense and not c.on_rise],
        "its highest value": [c for c in curves if c.sense > 0 and c.on_rise],
        "its lowest value": [c for c in curves if c.sense < 0],
    }
    first, *others = [meaning for meaning in meanings if meanings[meaning]] or [""]
    return "; but ".join([first, *(f"for {_names(meanings[x])}, {x}" for x in others)])


def _names(curves: Sequence[Curve]) -> str:
    return listed_names(curve.name for curve in curves)
