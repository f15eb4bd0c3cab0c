"""A pendulum that is released from rest and rebounds, again and again, from a wall."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from dashpot.documents.tree import Figure
from dashpot.drawing.wall_pendulum import wall_pendulum
from dashpot.grader.engineering.keys import Names
from dashpot.problems.calculation import read_calculation
from dashpot.problems.drawn import Drawn
from dashpot.problems.formula_problem import read_worksheet
from dashpot.problems.library.pendulum_wall.commentary import commentary
from dashpot.problems.library.pendulum_wall.inverse import inverse_problem
from dashpot.problems.library.pendulum_wall.options import Options
from dashpot.problems.library.pendulum_wall.swings import forward_problem, swing_integrals
from dashpot.problems.lottery import Lottery
from dashpot.problems.measures import Measure
from dashpot.problems.parameters import read_parameters
from dashpot.problems.rules import read_requirements
from dashpot.problems.toml_file import check_model
from dashpot.problems.values import Values
from dashpot.problems.variant import Variant


def build(table: Mapping[str, Any]) -> Drawn:
    options = check_model(table, Options, "options")
    written, limits = inverse_problem(options) if options.inverse else forward_problem(options)
    parameters = read_parameters(written.given, {"beta": "options.wall"})
    integrals = options.exact and not options.inverse
    extra = {f"K_{number}": Measure() for number in range(options.peak + 1) if integrals}
    calculation = read_calculation(parameters.measures | extra, written.steps, written.mistakes)
    names = Names(tuple(parameters), (), tuple(filter(parameters.is_positive, parameters)))
    sheet = read_worksheet(written, parameters, calculation, names)
    bounds = read_requirements(limits, parameters.measures)

    def known(values: Values) -> Values:
        return {**values, **swing_integrals(values, options)} if integrals else values

    def pose(values: Values) -> Variant:
        wall = values.get("beta", 0)
        figure = Figure((wall_pendulum((wall > 0) - (wall < 0)),))
        results = calculation.results(known(values))
        return replace(
            sheet.pose(known(values)),
            statement=sheet.wording.statement(values, figures=(figure,)),
            parameters=dict(values),
            commentary=lambda: commentary(results, options),
        )

    lottery = Lottery(
        parameters,
        (*bounds, *read_requirements(written.require, calculation.measures)),
        lambda values: calculation.unfair(known(values)),
        lambda values: calculation.results(known(values)),
    )
    textbook = parameters.read_amounts(written.nominal, "nominal.")
    return Drawn("pendulum-wall", written.title, written.ask, lottery, pose, textbook, bounds)
