"""Right-hand-side functions."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict

from dashpot.grader.key import Key, ModelText, Names, Signal, signal_data


def function_key(
    names: Names,
    model: ModelText,
    states: Sequence[str],
    listing: str,
    values: Mapping[str, float],
    signals: Mapping[str, Signal],
) -> Key:
    """A right-hand-side function f(t, y, params), with y in the order of `states`.

    `listing` is the filled-in MATLAB function. `values` are this student's numbers in SI, and
    `signals` gives each input of the model.
    """
    details = {
        "model": asdict(model),
        "states": list(states),
        "values": dict(values),
        "signals": signal_data(signals),
    }
    return names.key("function", listing, details)
