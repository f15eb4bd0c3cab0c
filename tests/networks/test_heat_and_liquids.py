import random
import tomllib
from itertools import pairwise

import numpy as np
import pytest
from scipy.integrate import solve_ivp
from sympy import Symbol, lambdify

from dashpot.networks import elements as parts
from dashpot.networks.system import HeatNetwork, TankNetwork
from dashpot.problems.files.problem_file import problem_from_data
from tests.networks.posing import graded, is_right, line, posed, refusal

BODY = 'C = { heat_capacity = "500 J/K", temperature = "T" }\n'
AIR = 'air = { temperature = "T_a", driven = true }\n'
HEATER = 'q = { heat = "40 W", on = "C" }\n'
WARM = 'given = { T_a = "20 degC" }'
TANK = 'A = { tank = "2 m^2", level = "h" }\n'
INFLOW = 'q = { flow = "0.03 m^3/s", on = "A" }\n'


def wall(name, first, second):
    return line(name, "thermal_resistance", "0.5 K/W", first, second)


def orifice(first, second, name="c"):
    return line(name, "orifice", "0.02 m^2.5/s", first, second)


def random_network(chance, is_heat):
    """Stores and bare nodes in a row that ends outside, with some paths that skip along it."""
    store, node = (parts.HeatCapacity, parts.Surface) if is_heat else (parts.Tank, parts.Junction)
    kinds = [store, *(chance.choice((store, store, node)) for _ in range(chance.randint(1, 4)))]
    found = [kind(f"P_{n}", f"p_{n}") for n, kind in enumerate(kinds)]
    stores = [each.name for each in found if isinstance(each, store)]
    row = [*(each.name for each in found), "air" if is_heat else "drain"]
    pairs = [*pairwise(row), (row[0], chance.choice(row[1:]))]
    for n, ends in enumerate(pairs):
        drains = ends[0] in stores and ends[1] == "drain"
        kind = parts.ThermalResistance if is_heat else parts.Orifice if drains else parts.Valve
        found.append(kind(f"R_{n}", ends, through=f"w_{n}"))
    found.append((parts.Heater if is_heat else parts.Inflow)("q", chance.choice(row[:-1])))
    if is_heat:
        return HeatNetwork([*found, parts.Surface("air", "T_a", driven=True)])
    return TankNetwork(found)


@pytest.mark.parametrize("is_heat", [True, False])
@pytest.mark.parametrize("seed", range(12))
def test_what_is_stored_is_what_came_in_less_what_went_out(is_heat, seed):
    chance = random.Random(seed)
    system = random_network(chance, is_heat)
    model = system.model
    values = {Symbol(name): chance.uniform(1, 3) for name in (*model.constants, *model.inputs)}
    outlets = [b.through for b in system.network.branches if b.ends[1] in ("air", "ground")]
    lost = sum(model.outputs[name] for name in outlets if name)
    rates = [*(each.right / each.storage[0][0] for each in model.balances), lost]
    states = [*map(Symbol, model.coordinates), Symbol("lost")]
    function = lambdify([states], [each.xreplace(values) for each in rates])
    start = [chance.uniform(2, 5) for _ in model.coordinates]

    run = solve_ivp(lambda t, y: function(y), (0, 2), [*start, 0], rtol=1e-10, atol=1e-12)

    sizes = [values[Symbol(each.element)] for each in model.balances]
    stored = np.dot(sizes, run.y[:-1, -1] - start)
    assert stored == pytest.approx(2 * values[Symbol("q")] - run.y[-1, -1], abs=1e-7)
    assert abs(run.y[-1, -1]) > 0.01


def test_a_heated_surface_shares_its_heat_between_its_two_sides():
    skin = (
        'skin = { temperature = "T_s" }\n' + wall("R_1", "C", "skin") + wall("R_2", "skin", "air")
    )
    variant = posed(BODY + AIR + skin + HEATER.replace('"C"', '"skin"'), "eom", top=WARM)

    assert is_right(variant, "C T' = (T_a + R_2 q - T)/(R_1 + R_2)")


def test_surroundings_with_no_value_are_at_room_temperature_and_the_data_says_so():
    variant = posed(BODY + AIR + HEATER + wall("R", "C", "air"), "equilibrium", numbers=True)

    assert variant.parts[0].key.text == "T = 40 degC"
    assert variant.parameters["T_a"] == 293.15


def test_parallel_paths_taken_as_series_cost_only_once():
    system = BODY + AIR + HEATER + wall("R_1", "C", "air") + wall("R_2", "C", "air")
    data = tomllib.loads(f'title = "Walls"\nask = ["equivalent", "eom"]\n[system]\n{system}')
    data["parts"] = {"equivalent": {"of": ["R_1", "R_2"]}}
    variant = problem_from_data(data, "walls").nominal({})

    found = graded(variant, equivalent="R_1 + R_2", eom="C T' = q - (T - T_a)/(R_1 + R_2)")

    assert found["equivalent"].mistake == "series-for-parallel"
    assert found["eom"].credit == 1


def test_a_steady_temperature_is_in_the_files_own_scale():
    system = BODY + AIR + HEATER + wall("R", "C", "air")

    assert posed(system, "equilibrium", top=WARM, numbers=True).parts[0].key.text == "T = 40 degC"
    in_kelvin = posed(system, "equilibrium", top='given = { T_a = "300 K" }', numbers=True)
    assert in_kelvin.parts[0].key.text == "T = 320 K"


@pytest.mark.parametrize("flow", ["sqrt(h - h_2)", "sign(h - h_2) sqrt(abs(h - h_2))"])
def test_an_orifice_between_tanks_passes_the_root_of_the_difference(flow):
    second = 'A_2 = { tank = "1 m^2", level = "h_2" }\n' + orifice("A_2", "drain", "d")
    variant = posed(TANK + INFLOW + orifice("A", "A_2") + second, "eom")

    assert is_right(variant, f"A h' = q - c {flow}; A_2 h_2' = c {flow} - d sqrt(h_2)")


@pytest.mark.parametrize(
    ("system", "ask", "cause"),
    [
        (TANK + INFLOW, "equilibrium", "there is no steady level"),
        (TANK + orifice("A", "drain"), "linearize", "the tank before it runs dry"),
        (TANK + INFLOW.replace("0.03", "-0.03") + orifice("A", "drain"), "equilibrium", "runs dry"),
        (
            TANK + INFLOW.replace("0.03", "-0.03") + line("R", "valve", "50 s/m^2", "A", "drain"),
            "equilibrium",
            "tank A runs dry",
        ),
        (TANK + INFLOW + orifice("drain", "A"), "eom", "runs from the drain"),
        (
            TANK
            + 'B = { tank = "1 m^2", level = "h_2" }\n'
            + orifice("A", "B")
            + orifice("B", "A", "d"),
            "eom",
            "in a circle, through the orifices c and d",
        ),
        (TANK + INFLOW + orifice("A", "A"), "eom", "c is shorted"),
        (TANK + INFLOW + orifice("A", "drian"), "eom", "nothing named 'drian'"),
        (BODY + HEATER, "equilibrium", "there is no steady temperature"),
        (BODY + HEATER + AIR, "eom", "air is joined to nothing"),
        (
            BODY + HEATER + 'air = { temperature = "T_a" }\n' + wall("R", "C", "air"),
            "eom",
            "floating",
        ),
        (BODY.replace('"T"', '"20 degC"') + HEATER, "eom", "must be a name"),
        (BODY + HEATER + TANK, "eom", "cannot be in one system"),
    ],
)
def test_a_senseless_network_is_refused(system, ask, cause):
    error = refusal(system, ask)

    assert (cause in error.cause, bool(error.cure)) == (True, True), error


def test_a_tank_may_have_the_name_of_the_state_matrix():
    variant = posed(TANK + INFLOW + line("R", "valve", "50 s/m^2", "A", "drain"), "state_space")

    assert is_right(variant, "y = [h]; A = [-1/(R*A)]; b = [q/A]")


def test_a_draw_is_unfair_if_one_level_would_pass_for_another():
    second = 'B = { tank = "1 m^2", level = "h_2" }\n' + line(
        "R", "valve", "50 s/m^2", "B", "drain"
    )
    system = TANK + INFLOW + second + line("r", "valve", "0.2 to 20 by 0.2 s/m^2", "A", "B")
    data = tomllib.loads(f'title = "Two"\nask = ["equilibrium"]\n[system]\n{system}')
    sampler = problem_from_data(data | {"parts": {"equilibrium": {"numbers": True}}}, "two").sampler
    values = {"A": 2, "B": 1, "q": 0.03, "R": 50}

    assert any("pass for the other" in each for each in sampler.faults(values | {"r": 0.2}))
    assert sampler.faults(values | {"r": 20}) == []
