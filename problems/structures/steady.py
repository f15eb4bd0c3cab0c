"""Keeps the steady temperatures or levels of a random system within realistic bounds."""

from dataclasses import replace

from dashpot.dynamics.analysis import rest
from dashpot.dynamics.equations import is_linear
from dashpot.dynamics.steady.motion import steady_motion
from dashpot.problems.files.system_table import read_system_table
from dashpot.problems.formulas.measures import read_measure
from dashpot.problems.sampling.requirements import read_requirements
from dashpot.problems.sampling.sampled_problem import SampledProblem
from dashpot.problems.sampling.values import Values
from dashpot.problems.structures.random_structure import Data


def kept_between(low: float, high: float, data: Data, problem: SampledProblem) -> SampledProblem:
    """The problem, drawing only values whose steady potentials lie between these bounds, in SI."""
    sampler, table = problem.sampler, read_system_table(data["system"])
    model = table.domain.System(table.elements).model

    def with_extremes(values: Values) -> Values:
        point = (
            rest(model, values) if is_linear(model) else steady_motion(model).point(values).values
        )
        # Rounded, so that a level on a bound is judged alike on every machine.
        steady = [round(point[name], 6) for name in model.coordinates]
        return {**sampler.extend(values), "lowest": min(steady), "highest": max(steady)}

    measures = dict.fromkeys(("lowest", "highest"), read_measure("", ""))
    bounds = read_requirements([f"lowest >= {low}", f"highest <= {high}"], measures)
    rules = (*sampler.requirements, *bounds)
    return replace(problem, sampler=replace(sampler, requirements=rules, extend=with_extremes))
