"""`response` of models that are not linear, against solutions in closed form."""

from math import copysign, cosh, exp, log, pi, sin, sqrt, tanh
from random import Random

import pytest
from pytest import approx
from scipy.optimize import brentq

from dashpot.errors import InputError
from dashpot.problems.sampling.chance import Chance
from tests.problems.asks import timed_systems as systems
from tests.problems.asks.posing import graded
from tests.problems.asks.timed_systems import parts, problem, read

DEAD_BAND = 0.2 * 2 * 9.81 / 200  # the slider's friction over its stiffness; omega_n is 10


@pytest.mark.parametrize("halves", [1, 2, 3, 4])
def test_dry_friction_takes_the_same_amplitude_off_each_half_cycle(halves):
    found = read(systems.SLIDER, start={"x": 0.21}, until=halves * pi / 10, read=["final"])
    assert found["x_final"] == approx((-1) ** halves * (0.21 - 2 * halves * DEAD_BAND), rel=1e-5)


def test_a_slider_stops_for_good_within_the_dead_band():
    found = read(systems.SLIDER, start={"x": 0.21}, until=50, read=["final"], outputs=["x", "x'"])
    assert found["x_final"] == approx(10 * DEAD_BAND - 0.21, rel=1e-4)
    assert found["x_rate_final"] == 0


def test_a_block_that_friction_can_hold_never_starts():
    posed = parts(systems.PUSHED)
    assert set(systems.in_si(posed["response"].key).values()) == {0}
    assert graded(posed, response="x_peak = 2e-6 m; x_final = 0")["response"].status == "correct"


def test_a_block_breaks_away_when_a_rising_force_reaches_the_limit():
    ramp, since = {"f": {"shape": "ramp"}}, 1.5 - 200 * DEAD_BAND / 3
    found = read(systems.PUSHED, ramp, until=1.5, read=["final"])
    assert found["x_final"] == approx(3 / 200 * (since - sin(10 * since) / 10), rel=1e-5)


def test_a_peak_at_which_the_block_sticks_has_no_time():
    pulse = {"f": {"shape": "pulse", "amplitude": "7 N", "times": [0, 2]}}
    found = read(systems.PUSHED, pulse, read=["peak", "peak_time"])
    assert found == {"x_peak": approx(2 * (7 / 200 - DEAD_BAND), rel=1e-5)}


def test_one_block_slides_while_the_other_is_held():
    """The spring's greatest pull, 2 (8 - 4) N, is less than the first block's friction."""
    found = read(systems.TWO_SLIDERS, read=["final"])
    assert found == {"x1_final": 0, "x2_final": approx(8 / 200, rel=1e-5)}


def test_geared_disks_are_held_by_the_sum_of_their_frictions():
    gears = """
    J_1 = { disk = "0.1 kg*m^2", turns = "theta_1", radius = "r_1" }
    J_2 = { disk = "0.8 kg*m^2", turns = "theta_2", radius = "r_2", sense = "clockwise" }
    F = { link = "mesh", ends = ["J_1.bottom", "J_2.top"] }
    B_1 = { dry_friction = "1 N*m", on = "J_1" }
    B_2 = { dry_friction = "4 N*m", on = "J_2" }
    tau = { torque = "6 N*m", on = "J_1" }
    [given]
    r_1 = "0.1 m"
    r_2 = "0.2 m"
    """
    pulse = {"tau": {"shape": "pulse", "times": [0, 1]}}
    # At the first disk, the inertia is 0.3 and the friction 3: it gains for 1 s, and slows for 1.
    found = read(gears, pulse, until=5, read=["final"], outputs=["theta_1", "theta_2"])
    assert found == approx({"theta1_final": 10, "theta2_final": 5}, rel=1e-5)


def test_a_car_nears_its_top_speed_as_a_hyperbolic_tangent():
    found = read(systems.CAR, outputs=["x", "x'"], until=200, read=["final", "static"])
    lag = 1200 / (0.4 * 25)
    assert found == approx(
        {
            "x_final": 25 * lag * log(cosh(200 / lag)),
            "x_rate_final": 25 * tanh(200 / lag),
            "x_rate_static": 25,
        },
        rel=1e-6,
    )


def test_an_undamped_cubic_spring_swings_to_where_the_work_is_all_stored():
    system = "\n".join(x for x in systems.HANGING.splitlines() if "damper" not in x)
    found = read(system, read=["peak", "static"])
    top = brentq(lambda x: 100 * x + 4620 * x**3 / 4 - 24.62, 0.01, 1)
    assert found == approx({"x_peak": top, "x_static": 0.1}, rel=1e-4)


def test_an_impulse_gives_a_mass_its_speed_at_once():
    blow = {"f": {"shape": "impulse", "amplitude": "2400 N*s"}}
    found = read(systems.CAR, blow, outputs=["x'"], until=600, read=["peak", "final"])
    assert found == approx({"x_rate_peak": 2, "x_rate_final": 2 / (1 + 0.4 * 2 * 600 / 1200)})


def test_a_tank_drains_by_torricellis_law_and_stays_empty():
    posed = parts(systems.TANK, start={"h": "4 m"})["response"]
    assert r"t = 8\,\mathrm{min}" in posed.prompt[0].text  # it is empty at 400 s
    assert systems.in_si(posed.key) == approx(
        {"h_early": (2 - 96 / 200) ** 2, "h_final": 0}, rel=1e-5
    )


def test_a_tank_fills_from_empty():
    time = 200 * (2 * log(2) - 1)  # to a quarter of its steady level
    found = read(systems.FED_TANK, until=time, read=["final", "static"])
    assert found == approx({"h_final": 1, "h_static": 4}, rel=1e-5)


def test_joined_tanks_come_to_one_level_and_keep_their_volume():
    found = read(systems.JOINED_TANKS, start={"h_1": 3})
    difference = (sqrt(3) - 0.03 * 1.5 / 2 * 20) ** 2
    assert found["h1_early"] - found["h2_early"] == approx(difference, rel=1e-5)
    assert 2 * found["h1_early"] + found["h2_early"] == approx(6)
    assert (found["h1_static"], found["h2_static"]) == approx((2, 2))


def test_a_junction_between_orifices_is_solved_for_at_each_step():
    """Two orifices in series are one, with 1/c^2 = 1/c_1^2 + 1/c_2^2."""
    system = """
    A = { tank = "2 m^2", level = "h" }
    J = { level = "h_J" }
    c_1 = { orifice = "0.03 m^2.5/s", ends = ["A", "J"] }
    c_2 = { orifice = "0.04 m^2.5/s", ends = ["J", "drain"] }
    """
    options = {"start": {"h": 4}, "until": 100, "read": ["final"], "outputs": ["h", "h_J"]}
    found = read(system, top={"keep": ["h", "h_J"]}, **options)
    level = (2 - 0.024 * 100 / 4) ** 2
    assert found == approx({"h_final": level, "hJ_final": 0.36 * level}, rel=1e-5)


def test_the_linearised_tank_is_named_as_a_mistake():
    posed = parts(systems.FED_TANK, until=400, read=["early", "final"])
    early = float(posed["response"].prompt[0].text.split("(at $t = ")[1].split("\\")[0])
    linear = [4 * (1 - exp(-time / 400)) for time in (early, 400)]
    answer = f"h_early = {linear[0]:.3f} m; h_final = {linear[1]:.3f} m"
    assert graded(posed, response=answer)["response"].mistake == "linearised"


def test_a_listed_mistake_costs_once_and_no_other_follows_through():
    posed = parts(systems.CAR, ("eom", "response"), outputs=["x'"], until=60, read=["final"])
    speed = f"x_rate_final = {625 * (1 - exp(-0.02)):.4g} m/s"
    verdicts = graded(posed, eom="m x'' + b x' = f", response=speed)
    assert (verdicts["response"].credit, verdicts["response"].follow_through) == (1, True)
    for other in ("m x'' + b x' abs(x') = f", "m x'' + 2 b x' abs(x') = f"):
        assert not graded(posed, eom=other, response=speed)["response"].follow_through


@pytest.mark.parametrize(
    ("system", "options", "cause"),
    [
        (systems.JOINED_TANKS, {"start": {"h_2": 3}}, "c_1 runs backwards"),
        (systems.FED_TANK.replace('"0.04', '"-0.04'), {"start": {"h": 1}}, "tank A runs dry"),
        (systems.HANGING.replace("+ k_3", "- k_3"), {"until": 5}, "grows without bound"),
        (systems.SLIDER, {"start": {"x": 0.2}, "read": ["static"]}, 'Read "final" instead'),
        (systems.HANGING.replace("6 N*s", "1e-9 N*s"), {"until": 1e5}, "steps to simulate"),
    ],
)
def test_what_cannot_be_simulated_is_refused_with_its_cause(system, options, cause):
    with pytest.raises(InputError, match=cause):
        parts(system, **options)


def test_a_draw_that_breaks_a_limit_is_drawn_again():
    system = systems.JOINED_TANKS + '[given]\na = "1 to 4 m"\nb = "1.5 to 3.5 m"'
    drawn = problem(system, start={"h_1": "a", "h_2": "b"})
    draws = [drawn.draw(Chance(str(seed)), {}).parameters for seed in range(6)]
    assert all(each["a"] > each["b"] for each in draws)


@pytest.mark.parametrize("seed", range(3))
def test_stick_and_slip_agree_with_time_stepping_by_impulses(seed):
    """Moreau's scheme needs no events: in each step, friction takes what speed it can."""
    random = Random(seed)
    first, second, push = (random.randint(*each) for each in ((2, 8), (2, 8), (12, 25)))
    system = systems.TWO_SLIDERS.replace('"4 N"', f'"{second}.0 N"').replace("10 N", f"{first}.0 N")
    wave = {"f": {"shape": "sine", "amplitude": f"{push} N", "frequency": "4 rad/s"}}
    places, speeds, step = [0.0, 0.0], [0.0, 0.0], 4e-5
    for count in range(50_000):
        pull = 200 * (places[1] - places[0])
        forces = (pull, push * sin(4 * (count + 0.5) * step) - pull)
        for n, (mass, limit) in enumerate(((2, first), (3, second))):
            free = speeds[n] + forces[n] / mass * step
            speeds[n] = copysign(max(abs(free) - limit / mass * step, 0.0), free)
            places[n] += speeds[n] * step
    found = read(system, wave, until=2, read=["final"])
    assert list(found.values()) == approx(places, rel=1e-3, abs=1e-4)
