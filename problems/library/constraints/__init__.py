"""A drawn mechanism: its degrees of freedom, its coordinates, and whether it is holonomic."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from dashpot.errors import InputError, suggest
from dashpot.problems.files.description import Words
from dashpot.problems.files.toml_file import Strict, check_model
from dashpot.problems.formulas.formula_problem import prepare_formulas
from dashpot.problems.library.constraints.cases import CASES
from dashpot.problems.library.constraints.counting import COUNTING
from dashpot.problems.library.constraints.questions import TITLE, mechanism_variant
from dashpot.problems.sampling.chance import Chance
from dashpot.problems.sampling.sampled_problem import SampledProblem
from dashpot.problems.variant import Section, Variant

TEXTBOOK = "rolling_sphere"


class Options(Strict):
    mechanism: Words = ()  # those to draw from; all by default
    counting: bool = False


@dataclass(frozen=True)
class ConstraintsProblem:
    """Draws one of the mechanisms, and optionally numbers for the counting rule."""

    mechanisms: tuple[str, ...]
    variant_of: Callable[[str], Variant]  # a mechanism has no numbers, so each is derived once
    counting: SampledProblem | None
    id: str = "constraints"
    title: str = TITLE
    files: tuple[str, ...] = ()

    @property
    def part_names(self) -> tuple[str, ...]:
        return ("dof", "coordinates", "holonomic", *(COUNTING.ask if self.counting else ()))

    def draw(self, chance: Chance, overrides: Mapping[str, str]) -> Variant:
        mechanism = self.variant_of(chance.fork("mechanism").choice(self.mechanisms))
        if self.counting:
            return _with_counting(mechanism, self.counting.draw(chance.fork("counting"), overrides))
        return _without_counting(mechanism, overrides)

    def nominal(self, overrides: Mapping[str, str]) -> Variant:
        mechanism = self.variant_of(TEXTBOOK if TEXTBOOK in self.mechanisms else self.mechanisms[0])
        if self.counting:
            return _with_counting(mechanism, self.counting.nominal(overrides))
        return _without_counting(mechanism, overrides)


def build(table: Mapping[str, Any]) -> ConstraintsProblem:
    options = check_model(table, Options, "options")
    for name in options.mechanism:
        if name not in CASES:
            cause = f"there is no mechanism named {name!r}"
            raise InputError("options.mechanism", cause, suggest(name, CASES))
    counting = prepare_formulas(COUNTING).problem("constraints") if options.counting else None
    return ConstraintsProblem(options.mechanism or tuple(CASES), cache(mechanism_variant), counting)


def _without_counting(mechanism: Variant, overrides: Mapping[str, str]) -> Variant:
    if overrides:
        cure = "Choose the mechanism with --option mechanism=skate, or add --option counting=true."
        raise InputError("--set", "a mechanism has no numbers to set", cure)
    return mechanism


def _with_counting(mechanism: Variant, counting: Variant) -> Variant:
    sections = (
        Section(mechanism.parts, "The mechanism"),
        Section(counting.parts, counting.title, counting.statement),
    )
    return replace(mechanism, sections=sections, parameters=counting.parameters)
