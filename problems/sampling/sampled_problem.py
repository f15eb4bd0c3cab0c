"""A problem whose variants differ in their numbers."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Protocol

from dashpot.errors import InputError
from dashpot.problems.formulas.formula import UndefinedValueError
from dashpot.problems.sampling.chance import Chance
from dashpot.problems.sampling.requirements import Requirement
from dashpot.problems.sampling.sampler import Sampler
from dashpot.problems.sampling.values import Values
from dashpot.problems.tolerances import with_fair_tolerances
from dashpot.problems.variant import Variant


class Pose(Protocol):
    def __call__(self, values: Values, chance: Chance | None = None) -> Variant:
        """The variant with these values. `chance` is the paper's stream, for what is shuffled."""


@dataclass(frozen=True, eq=False)
class SampledProblem:
    id: str
    title: str
    part_names: tuple[str, ...]
    sampler: Sampler
    pose: Pose
    textbook: Values = field(default_factory=dict)
    limits: tuple[Requirement, ...] = ()  # physical bounds, which even chosen values must keep
    files: tuple[str, ...] = ()

    def draw(self, chance: Chance, overrides: Mapping[str, str]) -> Variant:
        with self._reporting():
            drawn = self.sampler.draw(chance)
        return self._variant(drawn, {}, overrides, chance)

    def nominal(self, overrides: Mapping[str, str], chance: Chance | None = None) -> Variant:
        """The textbook instance. One fixed fair draw supplies any number that the author omits."""
        parameters = self.sampler.parameters
        complete = all(name in self.textbook for name in parameters if parameters[name].varies)
        with self._reporting():
            drawn = (parameters if complete else self.sampler).draw(Chance("nominal"))
        return self._variant(drawn, self.textbook, overrides, chance)

    def read_from(self, *paths: Path) -> "SampledProblem":
        return replace(self, files=(*map(str, paths), *self.files))

    def _variant(
        self, drawn: Values, fixed: Values, overrides: Mapping[str, str], chance: Chance | None
    ) -> Variant:
        """Poses the drawn values. Overrides apply after the draw, so the others do not change."""
        parameters = self.sampler.parameters
        chosen = parameters.read_amounts(overrides, "set.")
        with self._reporting():
            values = parameters.changed(drawn, {**fixed, **chosen})
            for limit in self.limits:
                if not limit.holds(values):
                    cause = f"the values are not physical: they break {limit.text}"
                    place = "set" if chosen else "nominal"
                    raise InputError(place, cause, "Choose values that keep it.")
            variant = self.pose(parameters.without_round_off(values, {*fixed, *chosen}), chance)
            return replace(with_fair_tolerances(variant), id=self.id)

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        file = self.files[0] if self.files else self.id
        try:
            yield
        except UndefinedValueError as error:
            cause = f"at these numbers, {error.cause}"
            raise InputError(
                error.place, cause, error.cure or "Choose other values.", file
            ) from None
        except InputError as error:
            raise (error if error.place == "set" else error.in_file(file)) from None
