"""Builders of `Key.follows`: how a part's answer follows from the student's earlier answers.

Two things give follow-through. A `Mistake` that has the same id in an earlier and a later part
needs nothing more. The rules here derive a new key, while grading, from whatever the student
answered before. They also carry the earlier part's mistakes forward, so a numerical part is
diagnosed without storing the numbers of each mistake.

`sources` are the names of earlier parts of kind `system`, `equation`, `forces` or `state_space`
that describe the same model, nearest first. Parts that were not set are passed over.
`members` are the names in a `values` key; a key with one unnamed answer has the member "".
Numbers in `values` are SI.
"""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any, Literal

from dashpot.grader.key import ModelText, Signal, signal_data

Follows = dict[str, Any]


@dataclass(frozen=True)
class Measure:
    """A number, or several, that is read off a linear model."""

    what: Literal[
        "poles",  # the set of them
        "frequency",  # undamped natural frequency number `mode`, lowest first
        "shape",  # the vector of `coordinates` in that mode
        "damping_ratio",  # of a system with one degree of freedom
        "peak",  # the value of `of` that is furthest from zero
        "maximum",
        "peak_time",
        "maximum_time",
        "minimum",
        "minimum_time",
        "value",  # of `of` at `time`
        "static",  # where `of` would rest if the inputs stayed as they are at `time`
    ]
    unit: str = ""  # as the key writes it
    of: str = ""  # a linear formula in coordinates, their rates and inputs: "x_1"
    time: float = 0.0
    mode: int = 1
    coordinates: tuple[str, ...] = ()


@dataclass(frozen=True)
class Use:
    """How a number is got from an earlier formula, or from a first-order differential equation."""

    at: Mapping[str, str] = field(default_factory=dict)  # formulas for some of its symbols
    solve: str = ""  # the variable of the equation, whose value at the time `until` is wanted
    start: str = "0"  # its value at t = 0
    until: str = ""


@dataclass(frozen=True)
class Steady:
    """How the operating point of a model is found. A rate that is not named here is zero."""

    values: Mapping[str, float]  # of the constants and the inputs
    start: Mapping[str, float]  # the unknowns, coordinates or speeds, at their true values
    tied: Mapping[str, str]  # the speeds that follow from those: {"x_2'": "x_1'"}


def same_model(sources: Sequence[str]) -> Follows:
    """A part that restates the model: equations, `state_space`, `blocks` or `function`."""
    return {"rule": "model", "sources": list(sources)}


def small_motion(sources: Sequence[str], exact: ModelText) -> Follows:
    """The equations of small motion about zero, after the `exact` ones."""
    return _rule("linearised", sources, exact)


def at_rest(
    sources: Sequence[str], model: ModelText, members: Mapping[str, str], inputs: Mapping[str, str]
) -> Follows:
    """A rest position in symbols. members: {"x_1": "x_1"}; inputs: {"f_a": "0", "f": "f"}."""
    return _rule("rest", sources, model) | {"members": dict(members), "inputs": dict(inputs)}


def settled(
    sources: Sequence[str], model: ModelText, steady: Steady, members: Mapping[str, str]
) -> Follows:
    """A steady state in numbers, of any model. members: the unit of each: {"h_1": "m"}."""
    return _rule("steady", sources, model) | {"steady": asdict(steady), "members": dict(members)}


def near_steady(sources: Sequence[str], exact: ModelText, steady: Steady, then: Follows) -> Follows:
    """A part that follows by the rule `then` from the linear model of the `exact` equations."""
    return _rule("tangent", sources, exact) | {"steady": asdict(steady), "then": then}


def near_given(sources: Sequence[str], exact: ModelText, steady: Steady, then: Follows) -> Follows:
    """The same, with the true equations, about the operating point that a source gives."""
    return near_steady(sources, exact, steady, then) | {"rule": "point"}


def transfer(sources: Sequence[str], model: ModelText, cause: str, effect: str) -> Follows:
    """The transfer function in `s` from the input `cause` to the linear formula `effect`."""
    return _rule("transfer", sources, model) | {"cause": cause, "effect": effect}


def analysed(
    sources: Sequence[str],
    model: ModelText,
    cause: str,
    effect: str,
    values: Mapping[str, float],
    analysis: str,
    settings: Mapping[str, Any],
) -> Follows:
    """An answer that one of `ANALYSES` gets from that transfer function, in these numbers."""
    rule = transfer(sources, model, cause, effect) | {"rule": "analysed", "values": dict(values)}
    return rule | {"analysis": analysis, "settings": dict(settings)}


def from_poles(
    sources: Sequence[str], top: Sequence[float], bottom: Sequence[float], then: Follows
) -> Follows:
    """The rule `analysed`, with the denominator that the student's poles or damping give."""
    rule = {"rule": "poles", "sources": list(sources), "top": list(top), "bottom": list(bottom)}
    return rule | {name: then[name] for name in ("analysis", "settings")} if sources else {}


def identified(sources: Sequence[str], then: Follows) -> Follows:
    """A part that needs constants which the student has read off a plot.

    `then` is the rule that derives it, or {"rule": "numbers"} for a key that is put in numbers.
    With none, a wrong answer after inexact readings goes to the instructor.
    """
    return {"rule": "identified", "sources": list(sources), "then": then}


def measured(
    sources: Sequence[str],
    model: ModelText,
    members: Mapping[str, Measure],
    values: Mapping[str, float],
    signals: Mapping[str, Signal] | None = None,
    until: float = 0.0,
    start: Mapping[str, float] | None = None,
) -> Follows:
    """Poles, modes, damping, or values of the response to `signals` from t = 0 to `until`.

    The motion starts from zero, except as `start` says: {"x_1": 0.1, "x_1'": 0}.
    """
    return _rule("measured", sources, model) | {
        "members": {name: asdict(measure) for name, measure in members.items()},
        "values": dict(values),
        "signals": signal_data(signals or {}),
        "until": until,
        "start": dict(start or {}),
    }


def by_formula(
    members: Mapping[str, tuple[str, str]],
    steps: Mapping[str, str],
    asked: Mapping[str, str | tuple[str, str]],
    values: Mapping[str, float] | None = None,
    uses: Mapping[str, Use] | None = None,
) -> Follows:
    """A step of a formula problem. Without `values` the answer is in symbols.

    members: the step and unit of each: {"": ("T", "s")}. Equations that name steps have none.
    steps: formulas in order, up to those: {"omega_n": "sqrt(g/L)", "T": "2*pi/omega_n"}.
    asked: the earlier part, or (part, member), that asks for a step: {"omega_n": "frequency"}.
    uses: for a step that is not the earlier answer itself, how it is got from that.
    """
    places = {step: [at, ""] if isinstance(at, str) else list(at) for step, at in asked.items()}
    return {
        "rule": "formula",
        "sources": list(dict.fromkeys(part for part, _ in places.values())),
        "members": {name: list(member) for name, member in members.items()},
        "steps": [list(step) for step in steps.items()],
        "asked": places,
        "values": dict(values or {}),
    } | ({"uses": {step: asdict(use) for step, use in uses.items()}} if uses else {})


def as_root(formulas: Follows, sides: Sequence[str], at: Mapping[str, str]) -> Follows:
    """A formula that solves an equation in the steps of `by_formula`, taken `at` other values."""
    return formulas | {"rule": "root", "sides": list(sides), "at": dict(at)}


def in_case(formulas: Follows, differences: Sequence[str]) -> Follows:
    """A part whose case the signs of these differences decide, in the steps of `by_formula`.

    If the student's own results change a sign, a wrong answer goes to the instructor.
    """
    return formulas | {"rule": "case", "differences": list(differences)}


def driven(sources: Sequence[str], model: ModelText, formula: str) -> Follows:
    """A driving force, given as a `formula` that holds whatever the equations of motion are."""
    return _rule("driven", sources, model) | {"formula": formula}


def natural_frequencies(
    sources: Sequence[str], model: ModelText, members: Sequence[str], values: Mapping[str, float]
) -> Follows:
    """The natural frequencies in symbols, lowest first for these values."""
    return _rule("frequencies", sources, model) | {"members": list(members), "values": dict(values)}


def eliminated(moments: tuple[str, str], reactions: tuple[str, str]) -> Follows:
    """Equations of motion, from moment equations and the joint forces. Each is (part, key)."""
    texts = {"moments": moments[1], "reactions": reactions[1]}
    return {"rule": "eliminated", "sources": [moments[0], reactions[0]], **texts}


def by_comparing(counts: tuple[str, str], equal: str, less: str) -> Follows:
    """A choice that is `equal` if two earlier counts are, and `less` if the first is smaller."""
    return {"rule": "compared", "sources": list(counts), "equal": equal, "less": less}


def from_phasor(sources: Sequence[str], settings: Mapping[str, Any]) -> Follows:
    """A steady sine, from an earlier gain and phase at the same frequency."""
    return (
        {"rule": "phasor", "sources": list(sources), "settings": dict(settings)} if sources else {}
    )


def from_series(gains: Mapping[str, tuple[int, float]], unit: str) -> Follows:
    """Amplitudes of harmonics, from the same answer's coefficients. gains: {"Y_3": (3, 0.32)}."""
    return {"rule": "series", "gains": {name: list(at) for name, at in gains.items()}, "unit": unit}


def unchecked(sources: Sequence[str]) -> Follows:
    """A part that follows from these, though only their listed mistakes can be carried into it.

    After any other mistake there, a wrong answer goes to the instructor.
    """
    return {"rule": "unchecked", "sources": list(sources)} if sources else {}


def either(*rules: Follows) -> Follows:
    """Several rules for one part. Each is tried, and those that are empty are left out."""
    first, *others = [rule for rule in rules if rule] or [{}]
    also = [*first.get("also", ()), *others]
    return first | {"also": also} if also else first


def _rule(rule: str, sources: Sequence[str], model: ModelText) -> Follows:
    return {"rule": rule, "sources": list(sources), "model": asdict(model)}
