"""Reads the [inputs] table: how each input varies."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise

from dashpot.dynamics.model import Model, Quantity
from dashpot.dynamics.signals import PERIODIC
from dashpot.errors import InputError, suggest
from dashpot.problems.asks.framework.situation import Situation, Waveform
from dashpot.problems.files import description
from dashpot.problems.formulas.formula import read_name
from dashpot.problems.formulas.measures import Measure, read_measure
from dashpot.problems.sampling.parameters import Parameters
from dashpot.problems.sampling.values import is_formula, read_range

CORNERS = {"step": (0, 1), "impulse": (0, 1), "pulse": (2,), "ramp": (0, 2), "trapezoid": (4,)}
WAVES = ("sine", "one_minus_cosine", *PERIODIC)


def read_inputs(
    table: Mapping[str, description.Input], model: Model, parameters: Parameters, place: str
) -> dict[str, Waveform]:
    inputs = {}
    possible = [name for name in model.variables if name not in model.constraints]
    for written, entry in table.items():
        where = f"{place}.{written}"
        if (name := read_name(written, where)) not in possible:
            cause = f"{written} is not an input or a coordinate"
            raise InputError(where, cause, suggest(name, model.inputs or possible))
        times = tuple(read_seconds(each, f"{where}.times") for each in entry.times)
        _check_timing(entry, times, where)
        size = _amplitude_measure(entry, model.variables[name], parameters, f"{where}.amplitude")
        # A model that is given has no units, so its frequencies need none.
        is_bare = not model.variables[name].unit and not _unit_of(
            entry.frequency, parameters, where
        )
        rate = read_measure("" if is_bare else "rad/s", where)
        inputs[name] = Waveform(
            entry.shape,
            _name_or_number(entry.amplitude, size, parameters, f"{where}.amplitude"),
            times,
            _name_or_number(entry.frequency, rate, parameters, f"{where}.frequency") or 0.0,
            entry.duty or Waveform.duty,
        )
    return inputs


def _unit_of(text: str, parameters: Parameters, place: str) -> str:
    word, place = text.strip().lstrip("= "), f"{place}.frequency"
    if not word or (is_formula(text) and not word.isidentifier()):
        return ""
    return (parameters.find if word.isidentifier() else read_range)(word, place).measure.text


def _amplitude_measure(
    entry: description.Input, quantity: Quantity, parameters: Parameters, place: str
) -> Measure:
    """The input's own unit. An area may be in that times seconds, and a slope per second."""
    own, word = read_measure(quantity.unit, place), entry.amplitude.strip().lstrip("= ")
    if not word or (is_formula(entry.amplitude) and not word.isidentifier()):
        return own
    if entry.shape == "none":
        raise InputError(place, 'the shape "none" has no amplitude', "Leave it out.")
    found = (parameters.find if word.isidentifier() else read_range)(word, place).measure
    if quantity.ambient and not found.scale.is_proportional:
        cause = f"the amplitude is a change from the value of {quantity.name}, and no temperature"
        raise InputError(place, cause, f"Give the change in {quantity.unit}.")
    if entry.shape == "impulse":
        timed = read_measure(f"{quantity.unit}*s".lstrip("*"), place)
    else:
        timed = read_measure(f"{quantity.unit or 1}/s", place)
    is_timed = entry.shape == "impulse" or (entry.shape == "ramp" and not entry.times)
    return timed if is_timed and found.dimension != own.dimension else own


def _name_or_number(text: str, wanted: Measure, parameters: Parameters, place: str) -> str | float:
    role = f"the {place.rpartition('.')[2]}"
    word = text.strip().removeprefix("=").strip()
    if not word:
        return ""
    if word.isidentifier():
        parameter = parameters.find(word, place)
        parameter.measure.must_match(wanted, role, place)
        if parameter.measure.per(wanted) != 1:
            raise InputError(place, f"{word} is in hertz", "Give it in rad/s.")
        return parameter.name
    if is_formula(text):
        cure = "Give the formula a name under [given], and use that name here."
        raise InputError(place, "a formula cannot stand here", cure)
    return one_quantity(text, role, wanted, place)


def read_seconds(text: str, place: str) -> float:
    amount = read_range(text, place)
    is_bare = amount.count == 1 and not amount.measure.text
    return amount.at(0) if is_bare else one_quantity(text, "a time", read_measure("s", ""), place)


def _check_timing(entry: description.Input, times: Sequence[float], place: str) -> None:
    counts = CORNERS.get(entry.shape, (0,))
    called = {"impulse": "an impulse", "none": 'the shape "none"'}.get(
        entry.shape, f"a {entry.shape}"
    )
    if len(times) not in counts:
        example = [2, 4, 10, 12][: counts[-1]]
        cure = f"Write times = {example}, in seconds." if example else "Leave the times out."
        raise InputError(f"{place}.times", f"{called} takes {counts[-1]} times", cure)
    if min(times, default=0) < 0 or any(a >= b for a, b in pairwise(times)):
        cure = "List them from the earliest, which may be 0."
        raise InputError(f"{place}.times", "the times do not increase from zero", cure)
    if bool(entry.frequency) != (entry.shape in WAVES):
        cause = f"{called} {'needs a' if entry.shape in WAVES else 'has no'} frequency"
        cure = 'A wave, such as a sine or a square, takes one: frequency = "2 rad/s".'
        raise InputError(f"{place}.frequency", cause, cure)
    if entry.duty and entry.shape != "pulse_train":
        raise InputError(f"{place}.duty", f"{called} has no duty", "Only a pulse_train takes one.")


def one_quantity(text: str, name: str, wanted: Measure, place: str) -> float:
    amount = read_range(text, place)
    if amount.count > 1:
        cure = "Give the range a name under [given], and use that name here."
        raise InputError(place, "a range cannot stand here", cure)
    if amount.measure.text or amount.low:
        amount.measure.must_match(wanted, name, place)
    return amount.at(0) * amount.measure.per(wanted)


def check_inputs_act(names: Iterable[str], situations: Sequence[Situation], place: str) -> None:
    for name in names:
        if not any(read_name(name, place) in situation.inputs for situation in situations):
            cure = "Make its body driven, or remove this. A force that is set to zero is no input."
            raise InputError(f"{place}.{name}", f"{name} is not an input here", cure)
