"""Keeps the steady temperatures or levels of a random system within realistic bounds."""

from dataclasses import replace

import numpy as np

from dashpot.problems.formulas.measures import read_measure
from dashpot.problems.sampling.requirements import read_requirements
from dashpot.problems.sampling.sampled_problem import SampledProblem
from dashpot.problems.sampling.values import Values
from dashpot.problems.structures.random_structure import Data

ROUNDS = 12  # each at least halves the error of an orifice's level, on a scale of logarithms


def kept_between(low: float, high: float, data: Data, problem: SampledProblem) -> SampledProblem:
    """The problem, drawing only values whose steady potentials lie between these bounds, in SI."""
    sampler = problem.sampler

    def with_extremes(values: Values) -> Values:
        # Rounded, so that a level on a bound is judged alike on every machine.
        steady = steady_potentials(data["system"], values).round(6)
        return {**sampler.extend(values), "lowest": steady.min(), "highest": steady.max()}

    measures = dict.fromkeys(("lowest", "highest"), read_measure("", ""))
    bounds = read_requirements([f"lowest >= {low}", f"highest <= {high}"], measures)
    rules = (*sampler.requirements, *bounds)
    return replace(problem, sampler=replace(sampler, requirements=rules, extend=with_extremes))


def steady_potentials(system: Data, values: Values) -> np.ndarray:
    """The steady temperature or level of each place that is not driven, as they are listed."""
    places = {name: line for name, line in system.items() if not {"ends", "on"} & line.keys()}
    free = [name for name, line in places.items() if "driven" not in line]
    known = {
        name: values[line.get("level") or line["temperature"]]
        for name, line in places.items()
        if name not in free
    }
    steady: np.ndarray = np.ones(len(free))
    for _ in range(ROUNDS if any("orifice" in line for line in system.values()) else 1):
        balance, supply = np.zeros((len(free), len(free))), np.zeros(len(free))
        for name, line in system.items():
            if "on" in line:
                supply[free.index(line["on"])] += values[name]
            elif ends := line.get("ends"):
                conductance = 1 / values[name]
                if "orifice" in line:  # which ends in the drain
                    conductance = values[name] / steady[free.index(ends[0])] ** 0.5
                for end, other in (ends, ends[::-1]):
                    if end in free:
                        row = free.index(end)
                        balance[row, row] += conductance
                        supply[row] += conductance * known.get(other, 0)
                        if other in free:
                            balance[row, free.index(other)] -= conductance
        steady = np.linalg.solve(balance, supply)
    return steady
