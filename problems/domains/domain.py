"""What a domain declares, as DOMAIN in its folder's `domain.py`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from dashpot.problems.asks.framework.ask import Ask
from dashpot.problems.asks.framework.subject import Subject
from dashpot.problems.asks.table import ASKS
from dashpot.problems.files.description import Given, ModelledProblem
from dashpot.problems.sampling.sampler import Sampler


@dataclass(frozen=True)
class Domain:
    """A kind of system: how a file describes one, and what can be asked of it."""

    System: Any  # the class of its systems, each of which has a `model`
    build: Callable[[Sequence[Any], Any], Any]  # a system from a file's elements and its settings
    subject: Callable[[Any, Sampler], Subject]  # from a problem, and what draws its values
    elements: Mapping[str, Any] = field(default_factory=dict)  # by the key that names each kind
    others: tuple[Any, ...] = ()  # the classes of other elements that `build` may be given
    own_asks: Mapping[str, type[Ask]] = field(default_factory=dict)  # added, or replaced
    File: type[ModelledProblem] = ModelledProblem  # the keys at the top of its files
    usual: Mapping[str, Given] = field(default_factory=dict)  # values that a file may leave out

    @property
    def asks(self) -> dict[str, type[Ask]]:
        return {**self.own_asks, **ASKS, **self.own_asks}
