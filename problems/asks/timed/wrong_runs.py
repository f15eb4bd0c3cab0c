"""What a response's readings would be after each typical mistake."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

import numpy as np

from dashpot.dynamics.model import Model
from dashpot.dynamics.numeric.response import Response
from dashpot.dynamics.simulation.first_order import first_order
from dashpot.dynamics.simulation.integration import Sample
from dashpot.dynamics.simulation.rates import ROUGH, TangentRates
from dashpot.dynamics.simulation.settling import rest_near
from dashpot.dynamics.simulation.trajectory import Trajectory, trajectory
from dashpot.errors import InputError
from dashpot.problems.asks.framework.mistakes import MOST_COORDINATES
from dashpot.problems.asks.framework.readings import (
    Reading,
    WrongNumbers,
    of_wrong_models,
    values_of,
)
from dashpot.problems.asks.timed.measuring import Measuring
from dashpot.problems.sampling.values import Values

MOST_SIMULATED, MOST_STEPS = 12, 2500  # for the wrong models of one student, all together


def of_inputs(ask: Measuring, values: Values) -> Iterator[WrongNumbers]:
    for name, signal in ask.signals(values).items():
        if signal.shape == "trapezoid":
            square = {name: replace(signal, shape="pulse", times=signal.times[::3])}
            say = f"These values are those of a square pulse, but {name} has sloping sides."
            with suppress(InputError):
                run = ask.respond(ask.model, values, square)
                wrong = values_of(_read(ask, ask.model, values, run))
                yield WrongNumbers(f"square-pulse:{name}", say, "Plot the input you used.", wrong)


def of_models(ask: Measuring, values: Values) -> Iterator[WrongNumbers]:
    def read(model: Model) -> list[Reading]:
        return _read(ask, model, values, ask.respond(model, values))

    if ask.is_simulated:
        yield from (*_of_simulated(ask, values), *_of_linearising(ask, values))
    else:
        yield from of_wrong_models(ask, read)


def _of_simulated(ask: Measuring, values: Values) -> Iterator[WrongNumbers]:
    """The grader cannot run a student's own equations, so their likeliest mistakes are listed."""
    mistakes = ask.view.mistakes if len(ask.coordinates) <= MOST_COORDINATES else ()
    made = (each for each in mistakes if each.in_numbers or each.in_equations)
    # A wrong sign often runs away, which costs many steps, and which a student would notice.
    ranked = sorted(made, key=lambda each: (each.kind.endswith("sign"), not each.in_numbers))
    spent = 0
    for each in ranked[:MOST_SIMULATED]:
        if spent > MOST_STEPS or first_order(each.model).states != ask.states:
            continue
        try:
            run = ask.respond(each.model, values)
            spent += len(run.times)
            wrong = values_of(_read(ask, each.model, values, run))
            yield WrongNumbers(each.id, each.say, each.hint, wrong)
        except (InputError, ArithmeticError, ValueError):
            spent += ROUGH.most


def _of_linearising(ask: Measuring, values: Values) -> Iterator[WrongNumbers]:
    """The response of the model that is linearised where the inputs would leave it."""
    if ask.can_stick or not (rest := ask.trial(values, True).rest):
        return
    say = "These are the values of the linearised model, which holds only near its operating point."
    with suppress(InputError, ArithmeticError, ValueError):
        state = np.nan_to_num(rest.state).tolist()
        rates = TangentRates(rest.interval.rates, state, rest.interval.given(rest.time))
        run = trajectory(rates, ask.signals(values), ask.until(values), ask.start(values))
        wrong = values_of(_read(ask, ask.model, values, run, rest))
        yield WrongNumbers("linearised", say, "Simulate the exact equations.", wrong)


def _read(
    ask: Measuring,
    model: Model,
    values: Values,
    run: Response | Trajectory,
    rest: Sample | None = None,
) -> list[Reading]:
    """The readings of a mistaken run. It is taken to rest near where the true model does."""
    true = ask.curves(values)
    is_sought = not rest and any(each.static is not None for each in true)
    if isinstance(run, Trajectory) and is_sought and (guess := ask.trial(values, True).rest):
        rest = rest_near(guess._replace(interval=replace(guess.interval, rates=run.rates)))
    curves = ask.curves_of(model, values, run, rest, true[0].early)
    return [
        curve.for_key(what)
        for curve, right in zip(curves, true, strict=True)
        for what in ask.asked(right)
        if what != "static" or curve.static is not None or not ask.is_simulated
    ]
