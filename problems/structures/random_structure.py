"""A problem that draws a description, and then takes the path of any problem file."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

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
        """The problem of which `draw` gives one variant for this stream."""
        return self._problem(self.description(chance))

    def _problem(self, data: Data) -> SampledProblem:
        return _derived(json.dumps(data), self.id, self.files[0] if self.files else "")


@lru_cache(maxsize=STRUCTURES_KEPT)
def _derived(data: str, id: str, file: str) -> SampledProblem:
    problem = problem_from_data(json.loads(data), id, Path(file).parent)
    return problem.read_from(Path(file)) if file else problem
