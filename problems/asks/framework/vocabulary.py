"""The words that the asks take from a domain. The defaults suit any model."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Lesson:
    """What an ask adds to the commentary of a key."""

    topic: str
    approach: str
    relation: str  # LaTeX maths
    why: str
    pitfall: str


@dataclass(frozen=True)
class Vocabulary:
    """Nouns and clauses for prompts, steps, mistakes and refusals."""

    equation: str = "governing equation"
    equations: str = "governing equations"
    element: str = "element"  # that has a balance
    coordinate: str = "variable"
    motion: str = "response"
    terms: str = "terms"
    storage: str = "leading coefficient"
    stiffness: str = "constant coefficient"
    highest: str = "a rate"  # the derivative that a balance gives
    bias: str = "the constant terms"
    passive: str = "Passive elements"
    rest: str = "steady state"
    at_rest: str = "in the steady state"
    from_zero: str = "from zero"
    still: str = "In the steady state every rate is zero"
    predicted: str = "every variable of the system"
    stores: str = "Each store carries something over from one moment to the next."
    add_store: str = "Add an element that stores something."
    add_input: str = "Add a source."
    state_letters: str = "yqzwxpv"  # for the state vector, the first that is free
    axes: Mapping[str, str] = field(default_factory=dict)  # for several curves, by their unit
    lessons: Mapping[str, Mapping[str, str]] = field(default_factory=dict)  # changes, by topic
