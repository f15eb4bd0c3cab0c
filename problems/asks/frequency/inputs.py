"""The wave that drives an ask, and a key in the numbers of that wave and of the system."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

from dashpot.grader.key import Key
from dashpot.problems.asks.framework.channel import ChannelAsk
from dashpot.problems.asks.framework.situation import Request
from dashpot.problems.asks.timed.inputs import Excitation, excitations
from dashpot.problems.sampling.values import Values


def with_wave_input(ask: ChannelAsk, request: Request, shapes: Collection[str]) -> dict[str, Any]:
    """The options, whose `input` is by default the first that has one of these shapes."""
    inputs = ask.situation.inputs
    waves = [x for x in ask.subject.model.inputs if x in inputs and inputs[x].shape in shapes]
    return ({"input": waves[0]} if waves else {}) | dict(request.options)


def excitation_of(ask: ChannelAsk) -> Excitation:
    return next(each for each in excitations(ask) if each.name == ask.cause)


def key_in_numbers(
    ask: ChannelAsk, values: Values, kind: str, text: str, details: Mapping[str, Any]
) -> Key:
    """A key in whose answer a name that is left standing has the student's value."""
    named = {name: values[name] for name in excitation_of(ask).names}
    numbers = {**ask.view.constants(values), **named}
    key = ask.view.key(kind, text)
    if kind == "values":  # n counts the harmonics, whatever else it may name
        numbers.pop("n", None)
        key = replace(key, symbols=tuple(dict.fromkeys([*key.symbols, "n"])))
    return replace(key, details={**details, "numeric": True, "numbers": numbers, "symbolic": text})
