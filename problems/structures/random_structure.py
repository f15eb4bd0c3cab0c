"""A problem that draws a description, and then takes the path of any problem file."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

from dashpot.errors import InputError, suggest
from dashpot.problems.files.problem_file import problem_from_data
from dashpot.problems.sampling.chance import Chance
from dashpot.problems.sampling.sampled_problem import SampledProblem
from dashpot.problems.variant import Variant

Data = dict[str, Any]  # the tables of a problem file
STRUCTURES_KEPT = 32


@dataclass(frozen=True, eq=False)
class RandomStructure:
    id: str
    textbook: Data
    describe: Callable[[Chance], Data]
    files: tuple[str, ...] = ()
    refine: Callable[[Data, SampledProblem], SampledProblem] | None = None  # adds rules to draws

    @property
    def title(self) -> str:
        return str(self.textbook["title"])

    @property
    def part_names(self) -> tuple[str, ...]:
        return self._problem(self.textbook).part_names

    def draw(self, chance: Chance, overrides: Mapping[str, str]) -> Variant:
        return self.structure(chance).draw(chance.fork("numbers"), overrides)

    def nominal(self, overrides: Mapping[str, str]) -> Variant:
        return self._problem(self.textbook).nominal(overrides)

    def description(self, chance: Chance) -> Data:
        return self.describe(chance.fork("structure"))

    def structure(self, chance: Chance) -> SampledProblem:
        """The problem whose structure this stream draws, before any numbers are drawn."""
        return self._problem(self.description(chance))

    def _problem(self, data: Data) -> SampledProblem:
        return self._recent(json.dumps(data))

    @cached_property
    def _recent(self) -> Callable[[str], SampledProblem]:
        """`_derive` with a cache: students often share a structure, and deriving it is slow."""
        return lru_cache(STRUCTURES_KEPT)(self._derive)

    def _derive(self, data: str) -> SampledProblem:
        paths = [Path(file) for file in self.files[:1]]
        folder = paths[0].parent if paths else Path()
        problem = problem_from_data(json.loads(data), self.id, folder).read_from(*paths)
        return self.refine(json.loads(data), problem) if self.refine else problem


def check_elements(family: str, elements: Iterable[str], known: Sequence[str]) -> None:
    for element in elements:
        if element not in known:
            cause = f"{family} has no element {element!r}"
            raise InputError("options.elements", cause, suggest(element, known))
