"""What a response's readings would be after each typical mistake."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from dashpot.dynamics.mistakes import WrongModel
from dashpot.dynamics.model import Model
from dashpot.dynamics.numeric.response import Response
from dashpot.dynamics.simulation.first_order import first_order
from dashpot.dynamics.simulation.integration import Sample
from dashpot.dynamics.simulation.rates import TangentRates
from dashpot.dynamics.simulation.settling import rest_near
from dashpot.dynamics.simulation.trajectory import Trajectory, trajectory
from dashpot.errors import InputError
from dashpot.problems.asks.framework.mistakes import MOST_COORDINATES, plausible, solved
from dashpot.problems.asks.framework.readings import Number, WrongNumbers, values_of
from dashpot.problems.asks.timed.measuring import Measuring
from dashpot.problems.sampling.values import Values

MOST_SIMULATED = 10  # wrong models, for each student


def of_inputs(ask: Measuring, values: Values) -> Iterator[WrongNumbers]:
    for name, signal in ask.signals(values).items():
        if signal.shape == "trapezoid":
            square = {name: replace(signal, shape="pulse", times=signal.times[::3])}
            say = f"These values are those of a square pulse, but {name} has sloping sides."
            with suppress(InputError):
                wrong = _read(ask, ask.model, values, ask.respond(ask.model, values, square))
                yield WrongNumbers(f"square-pulse:{name}", say, "Plot the input you used.", wrong)


def of_models(ask: Measuring, values: Values) -> Iterator[WrongNumbers]:
    def read(model: Model) -> dict[str, Number]:
        if ask.is_simulated and first_order(model).states != ask.states:
            raise ValueError
        return _read(ask, model, values, ask.respond(model, values))

    for each, found in solved(_simulated(ask) if ask.is_simulated else plausible(ask), read):
        yield WrongNumbers(each.id, each.say, each.hint, found)
    if ask.is_simulated and not first_order(ask.model).switches:
        yield from _of_linearising(ask, values)


def _simulated(ask: Measuring) -> Sequence[WrongModel]:
    """The grader cannot run a student's own equations, so their likeliest mistakes are listed."""
    if len(ask.coordinates) > MOST_COORDINATES:
        return ()
    made = (each for each in ask.view.mistakes if each.in_numbers or each.in_equations)
    return sorted(made, key=lambda each: not each.in_numbers)[:MOST_SIMULATED]


def _of_linearising(ask: Measuring, values: Values) -> Iterator[WrongNumbers]:
    """The response of the model that is linearised where the inputs would leave it."""
    if not (rest := ask.trial(values, True).rest):
        return
    say = "These are the values of the linearised model, which holds only near its operating point."
    with suppress(InputError, ArithmeticError, ValueError):
        state = np.nan_to_num(rest.state).tolist()
        rates = TangentRates(rest.interval.rates, state, rest.interval.given(rest.time))
        run = trajectory(rates, ask.signals(values), ask.until(values), ask.start(values))
        wrong = _read(ask, ask.model, values, run, rest)
        yield WrongNumbers("linearised", say, "Simulate the exact equations.", wrong)


def _read(
    ask: Measuring,
    model: Model,
    values: Values,
    run: Response | Trajectory,
    rest: Sample | None = None,
) -> dict[str, Number]:
    """The readings of a mistaken run. It is taken to rest near where the true model does."""
    true = ask.curves(values)
    is_sought = not rest and any(each.static is not None for each in true)
    if isinstance(run, Trajectory) and is_sought and (guess := ask.trial(values, True).rest):
        rest = rest_near(guess._replace(interval=replace(guess.interval, rates=run.rates)))
    curves = ask.curves_of(model, values, run, rest, true[0].early)
    return values_of(
        curve.for_key(what)
        for curve, right in zip(curves, true, strict=True)
        for what in ask.asked(right)
        if what != "static" or curve.static is not None or not ask.is_simulated
    )
