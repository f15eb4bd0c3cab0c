"""Operating points and slopes, against the roots of polynomials and textbook formulas."""

from math import asin, cos, pi, sqrt
from random import Random

import numpy as np
import pytest
from sympy import Abs, S, Symbol, exp, sin, symbols, tanh

from dashpot.dynamics.analysis import poles
from dashpot.dynamics.model import ARGUMENT, Balance, Model, Quantity, Role, Size, Store, Term
from dashpot.dynamics.steady.formulas import integral
from dashpot.dynamics.steady.motion import steady_motion
from dashpot.dynamics.steady.slopes import Tangent
from dashpot.errors import InputError
from dashpot.mechanics import Damper, Force, Mass, Spring, System
from dashpot.mechanics.elements import DryFriction

CUBIC = System(
    Mass("m", moves="x"),
    Spring("k", ("wall", "m"), law="k*stretch + k_2*stretch^2 + k_3*stretch^3"),
    Force("f", on="m"),
).model
DRAG = Damper("b", ("ground", "m"), law="b*rate*abs(rate)")


def written(constants, inputs, **rates):
    """A model of first-order equations, each with its right side as one formula."""
    return Model(
        {name: Quantity(name, "constant", "") for name in constants},
        {name: Quantity(name, "variable", "") for name in (*rates, *inputs)},
        tuple(inputs),
        tuple(
            Balance(n, n, ((S.One, Symbol(f"{n}'")),), (Term(n, Role.COUPLING, 1, Size(at)),))
            for n, at in rates.items()
        ),
        tuple(Store(name, "state", S.One, ((S.One, Symbol(name)),)) for name in rates),
    )


def linear_poles(model, values):
    tangent = Tangent(model, "S")
    slopes = tangent.values(tangent.motion.point(values).values)
    return poles(tangent.model, values | slopes)


@pytest.mark.parametrize("seed", range(40))
def test_a_cubic_spring_rests_at_the_root_nearest_zero_and_rings_by_its_slope(seed):
    chance = Random(seed)
    size = 10 ** chance.uniform(-3, 1)  # of the stretch
    k, k_2, k_3 = (chance.uniform(-1, 1) * 100 / size**power for power in range(3))
    f = chance.uniform(-40, 40) * size
    values = {"m": 2.0, "k": k, "k_2": k_2, "k_3": k_3, "f": f}
    real = [root.real for root in np.roots([k_3, k_2, k, -f]) if not root.imag]
    x = min(real, key=abs)

    point = steady_motion(CUBIC).point(values)

    assert point.values["x"] == pytest.approx(x, rel=1e-8)
    assert point.chosen_by == "x" * (len(real) > 1)
    squares = [(pole**2).real for pole in linear_poles(CUBIC, values)]
    assert squares == pytest.approx([-(k + 2 * k_2 * x + 3 * k_3 * x**2) / 2] * 2, rel=1e-6)


@pytest.mark.parametrize("force", [250.0, -250.0])
def test_drag_gives_a_terminal_speed_in_the_direction_of_the_force(force):
    model = System(Mass("m", moves="x"), DRAG, Force("f", on="m")).model
    values = {"m": 1200.0, "b": 0.4, "f": force}

    assert steady_motion(model).point(values).values["x'"] == pytest.approx(force / 10)
    assert linear_poles(model, values) == pytest.approx([-20 / 1200])


def test_a_towed_car_stretches_its_coupling_by_its_own_drag():
    model = System(
        Mass("m", moves="x"),
        Mass("M", moves="z"),
        Spring("k", ("m", "M"), law="k*stretch^3"),
        DRAG,
        Force("f", on="M"),
    ).model

    point = steady_motion(model).point({"m": 1.0, "M": 2.0, "k": 1000.0, "b": 2.0, "f": 8.0}).values

    assert (point["x'"], point["z'"], point["z"] - point["x"]) == pytest.approx((2, 2, 0.2))


def test_dry_friction_has_a_steady_speed_only_if_it_is_overcome():
    model = System(Mass("m", moves="x"), DRAG, DryFriction("mu", on="m"), Force("f", on="m")).model
    motion, values = steady_motion(model), {"m": 10.0, "g": 10.0, "mu": 0.2, "b": 5.0}

    assert motion.point(values | {"f": -65.0}).values["x'"] == pytest.approx(-3)
    with pytest.raises(InputError, match="mu sticks"):
        motion.point(values | {"f": 19.0})


def test_a_pendulum_under_a_torque_is_stable_below_and_a_saddle_above():
    x, w, a, u = symbols("x w a u")
    model = written("a", "u", x=w, w=u - a * sin(x))
    values, angle = {"a": 4.0, "u": 2.0}, asin(0.5)

    below, above = (linear_poles(model, values | near) for near in ({}, {"x_near": pi}))

    assert sorted(pole.imag for pole in below) == pytest.approx(
        np.array([-2, 2]) * sqrt(cos(angle))
    )
    assert sorted(pole.real for pole in above) == pytest.approx(
        np.array([-2, 2]) * sqrt(cos(angle))
    )


def test_predators_and_prey_circle_their_balance_at_the_root_of_their_rates():
    x, y, a, c = symbols("x y a c")
    model = written("ac", "", x=a * x - x * y, y=x * y - c * y)

    found = linear_poles(model, {"a": 2.0, "c": 8.0, "x_near": 7.0})

    assert found == pytest.approx([4j, -4j])


def test_a_corner_has_no_slope_but_a_signed_square_has():
    x, u = symbols("x u")

    assert linear_poles(written("", "u", x=u - x - x * Abs(x)), {}) == pytest.approx([-1])
    with pytest.raises(InputError, match="no slope"):
        linear_poles(written("", "u", x=u - 2 * x - Abs(x)), {})


@pytest.mark.parametrize(
    "law", [ARGUMENT**3 + 2, ARGUMENT * Abs(ARGUMENT), tanh(ARGUMENT / 3), exp(ARGUMENT) - 1]
)
@pytest.mark.parametrize("end", [1.5, -1.5])
def test_the_integral_of_a_law_is_the_area_under_it(law, end):
    places = np.linspace(0, end, 201)
    area = np.trapezoid([float(law.subs(ARGUMENT, at)) for at in places], places)

    assert float(integral(law).subs(ARGUMENT, end)) == pytest.approx(area, rel=1e-3)
