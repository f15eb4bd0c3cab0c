"""What is asked of a subject in one section. It is the same for every student."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from dashpot.notation.tree import Tree
from dashpot.problems.asks.framework.subject import Subject
from dashpot.problems.formulas.measures import Measure


@dataclass(frozen=True)
class Request:
    """One name in an author's `ask` list."""

    kind: str  # "eom"
    name: str = ""  # of its part, if that is not the kind: "eom.displacement"
    options: Mapping[str, Any] = field(default_factory=dict)  # as the author wrote them
    place: str = "ask"  # of the options in the author's file: "parts.eom"
    numbers: bool | None = None  # whether the author wants it in numbers, if they have said


@dataclass(frozen=True)
class Waveform:
    """How an input varies in time. An amplitude or frequency that is a string names a value."""

    shape: str = "step"
    amplitude: str | float = ""  # by default, the value that has the input's own name
    times: tuple[float, ...] = ()
    frequency: str | float = 0.0
    duty: float = 0.5  # the share of its period for which a pulse train is on


@dataclass(frozen=True)
class Loop:
    """Negative feedback around the subject. Its blocks are ratios of polynomials in s."""

    controller: Tree
    sensor: Tree
    names: tuple[str, ...]  # of the constants in them
    free: tuple[str, ...]  # those that have no value: the gains to find
    positive: tuple[str, ...]  # those, and the ones whose values are
    input: str = ""  # of the plant, as the author wrote it
    output: str = ""


@dataclass(frozen=True, eq=False)
class Situation:
    """One section as its asks see it: the subject, the requests and the inputs."""

    subject: Subject  # as the section changes it
    requests: tuple[Request, ...]
    inputs: Mapping[str, Waveform] = field(default_factory=dict)  # a step, for any that is left out
    changed: tuple[str, ...] = ()  # the names that have other values here than in the data
    place: str = "ask"  # of its list of asks in the author's file
    measures: Mapping[str, Measure] = field(default_factory=dict)  # of the author's values
    loop: Loop | None = None
