"""A pendulum that is released from rest and rebounds, again and again, from a wall."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from dashpot.documents.tree import Figure
from dashpot.errors import InputError
from dashpot.problems.files.toml_file import check_model
from dashpot.problems.formulas.formula_problem import prepare_formulas
from dashpot.problems.library.pendulum_wall.commentary import commentary
from dashpot.problems.library.pendulum_wall.figure import wall_pendulum
from dashpot.problems.library.pendulum_wall.forward import forward_problem, routes, swing_integrals
from dashpot.problems.library.pendulum_wall.inverse import inverse_problem
from dashpot.problems.library.pendulum_wall.mistakes import other_mistakes
from dashpot.problems.library.pendulum_wall.options import TITLE, Options
from dashpot.problems.sampling.chance import Chance
from dashpot.problems.sampling.sampled_problem import SampledProblem
from dashpot.problems.sampling.sampler import Sampler
from dashpot.problems.sampling.values import Values
from dashpot.problems.variant import Part, Problem, Section, Variant

ID = "pendulum-wall"


@dataclass(frozen=True, eq=False)
class VariedWall:
    """The `vary` option: draws which side of the vertical the wall is on, and then the numbers."""

    textbook: SampledProblem
    sides: tuple[SampledProblem, ...]
    id: str = ID
    title: str = TITLE
    files: tuple[str, ...] = ()

    @property
    def part_names(self) -> tuple[str, ...]:
        return self.textbook.part_names

    def draw(self, chance: Chance, overrides: Mapping[str, str]) -> Variant:
        return chance.fork("structure").choice(self.sides).draw(chance.fork("numbers"), overrides)

    def nominal(self, overrides: Mapping[str, str]) -> Variant:
        return self.textbook.nominal(overrides)


def build(table: Mapping[str, Any]) -> Problem:
    options = check_model(table, Options, "options")
    if not options.vary:
        return _problem(options)
    if isinstance(options.wall, str):
        raise InputError("options.vary", "`wall` already places the wall", "Keep one of the two.")
    sides = (options.model_copy(update={"wall": wall}) for wall in options.usual_walls)
    return VariedWall(_problem(options), tuple(map(_problem, sides)))


def _with_either_sign(part: Part) -> Part:
    """The speed at the wall may be given as an angular velocity, with its sign."""
    if part.name != "impact_rate":
        return part
    details = {**part.key.details, "also": [f"-{part.key.text}"]}
    return replace(part, key=replace(part.key, details=details))


def _problem(options: Options) -> SampledProblem:
    written, limits = inverse_problem(options) if options.inverse else forward_problem(options)
    integrals = options.exact and not options.inverse
    supplied = [f"K_{number}" for number in range(options.peak + 1) if integrals]
    prepared = prepare_formulas(
        written,
        places={"beta": "options.wall"},
        supplied=supplied,
        routes=() if options.inverse else routes(options),
        other_mistakes=() if options.inverse else other_mistakes(options),
    )
    scene = cache(wall_pendulum)  # there is one figure for each side of the vertical

    def known(values: Values) -> Values:
        return {**values, **swing_integrals(values, options)} if integrals else values

    def pose(values: Values, chance: Chance | None = None) -> Variant:
        wall = values.get("beta", 0)
        figure = Figure((scene((wall > 0) - (wall < 0)),))
        results = prepared.calculation.results(known(values))
        variant = prepared.pose(known(values), chance)
        return replace(
            variant,
            sections=(Section(tuple(map(_with_either_sign, variant.parts))),),
            statement=prepared.author.statement(values, figures=(figure,)),
            parameters=dict(values),
            commentary=lambda: commentary(results, options),
        )

    problem = prepared.problem(ID, limits)
    sampler = Sampler(
        prepared.author.parameters,
        (*problem.limits, *problem.sampler.requirements),
        lambda values: prepared.unfair(known(values)),
        lambda values: prepared.usable(known(values)),
    )
    return replace(problem, sampler=sampler, pose=pose)
