"""The formula problems of dynamics, against simulations that use none of their formulas."""

from types import SimpleNamespace

import numpy as np
import pytest
from numpy import cos, pi, sin
from scipy.integrate import solve_ivp
from scipy.optimize import bisect, brentq

from dashpot.notation.names import Vocabulary
from dashpot.notation.reading import parse_expression
from dashpot.notation.values.evaluation import evaluate
from dashpot.problems.loading import load_problem
from tests.notation.quantities import parse_quantity
from tests.problems.authored import draws, keys

RTOL = 1e-4  # a hundredth of the tolerance of grading


def run(rates, start, until=None, duration=100.0, method="LSODA"):
    """The motion for `duration`, or until `until(t, state)` falls through zero."""
    if until:
        until.terminal, until.direction = True, -1
    settings = {"events": until, "dense_output": True, "rtol": 1e-10, "atol": 1e-13}
    motion = solve_ivp(rates, (0, duration), start, method, **settings)
    assert motion.success
    return SimpleNamespace(time=motion.t[-1], end=motion.y[:, -1], states=motion.y, at=motion.sol)


def collision(p):
    """The discs press on a stiff spring and a damper, which is tuned to give the restitution."""
    before = np.array([p.u_1 * cos(p.alpha), p.u_1 * sin(p.alpha), -p.u_2, 0])
    masses, tick = np.repeat([p.m_1, p.m_2], 2), 1e-8  # time is counted in ticks

    def overlap(_, state):
        # The centres are one unit apart, and `state` starts with the small change in that.
        return -state[0] - tick * state[1] ** 2 / 2

    def contact(damping):
        def rates(_, state):
            normal, apart = np.array([1, 0]) + tick * state[:2], state[4:6] - state[2:4]
            normal /= np.hypot(*normal)
            loss = damping * (apart @ normal) ** 2
            force = overlap(_, state) - damping * (apart @ normal)
            return [*apart, *(force * np.r_[-normal, normal] / masses), force, loss]

        return run(rates, [0, 0, *before, 0, 0], overlap, method="DOP853").end[2:]

    def restitution(after):
        return (after[2] - after[0]) / (before[0] - before[2])

    after = contact(brentq(lambda c: restitution(contact(c)) - p.e, 0, 1.2, xtol=1e-7))
    return {"impulse": after[4], "velocities": after[:3], "energy_lost": after[5]}


def ball(p):
    """Falls and rises follow one another, until the peaks are too low to matter."""

    def flight(_, state):
        return state[1], -p.g

    peaks, distance = [(0, p.h_0)], 0
    while peaks[-1][1] > 1e-10:
        time, height = peaks[-1]
        fall = run(flight, [height, 0], lambda _, state: state[0], method="RK45")
        rise = run(flight, [0, -p.e * fall.end[1]], lambda _, state: state[1], method="RK45")
        peaks.append((time + fall.time + rise.time, rise.end[0]))
        distance += height + rise.end[0]
    time, height = peaks[round(p.n)]
    return {
        "peak_height": height,
        "peak_time": time,
        "rest_time": peaks[-1][0],
        "distance": distance,
    }


def pendulum(p):
    """A great friction stops the projectile in the block. Its speed is tuned to give the swing."""

    def lodging(_, state):
        return -1e6 / p.m, 1e6 / p.M, 1e6 * (state[0] - state[1])

    def swinging(_, state):
        return state[1], -p.g / p.L * sin(state[0])

    def shot(v_0):
        _, speed, heat = run(lodging, [v_0, 0, 0], lambda _, state: state[0] - state[1]).end
        return speed, heat, run(swinging, [0, speed / p.L], lambda _, y: y[1], duration=2)

    v_0 = brentq(lambda v: shot(v)[2].end[0] - p.theta_m, 1, 400, xtol=1e-6)
    speed, heat, swing = shot(v_0)
    upward = 2 * p.L * (1 - cos(swing.at(1e-3)[0])) / 1e-3**2
    tension = (p.m + p.M) * (p.g + upward)
    return {"speed_after": speed, "projectile_speed": v_0, "energy_lost": heat, "tension": tension}


def bar(p):
    """A pulse of a millisecond strikes a free body. The pivot is a stiff damper that holds O."""

    def struck(depth, hold):
        def rates(t, state):
            v, omega, angle, _ = state
            blow = 2e3 * p.J * sin(1e3 * pi * t) ** 2
            pivot = -hold * (v - omega * p.d * cos(angle))
            moment = (blow * (depth - p.d) - pivot * p.d) * cos(angle)
            return (blow + pivot) / p.M, moment / (p.M * p.r_g**2), omega, pivot

        return run(rates, [0, 0, 0, 0], duration=1e-3).end

    _, rate, _, impulse = struck(p.b, hold=1e6)
    return {
        "angular_rate": rate,
        "pivot_impulse": impulse,
        "percussion_distance": brentq(lambda depth: struck(depth, 1e6)[3], 0, 3, xtol=1e-6),
        "free_rate": struck(p.b, hold=0)[1],
    }


def wheel(p):
    """The contact is a stiff damper until its force passes the static limit, and then it slides."""

    def released(slope):
        pull, normal = p.m * p.g * sin(slope), p.m * p.g * cos(slope)

        def grip(state):
            return 1e7 * (state[0] - p.R * state[1])

        def motion(friction, until=None):
            def rates(_, state):
                force = friction(state)
                return (pull - force) / p.m, force * p.R / (p.m * p.r_g**2), force

            return run(rates, [0, 0, 0], until, duration=1)

        # After one second, each speed is an acceleration and the impulse is a force.
        held = motion(grip, lambda _, state: p.mu_s * normal - abs(grip(state)))
        if held.time == 1:
            return True, held.end
        return False, motion(lambda state: p.mu_k * normal * np.tanh(grip(state))).end

    (rolls, first), (_, second) = released(p.theta_1), released(p.theta_2)
    assert rolls
    return {
        "rolling_acceleration": first[0],
        "friction": first[2],
        "critical_angle": bisect(lambda slope: released(slope)[0] - 0.5, 0.1, 1.5, xtol=1e-5),
        "slipping_acceleration": second[0],
        "slipping_angular_acceleration": second[1],
    }


def loop(p):
    """In x and y from the centre, with the force that keeps x^2 + y^2 constant."""

    def normal(state):
        x, y, u, v = state
        return p.m * (u**2 + v**2 - p.g * y) / np.hypot(x, y)

    def rates(_, state):
        x, y = -normal(state) / p.m * state[:2] / np.hypot(*state[:2])
        return *state[2:], x, y - p.g

    def angle(state):
        return np.arctan2(state[0], -state[1])

    def climb(v_0, until):
        return run(rates, [0, -p.R, v_0, 0], until)

    def least_force(v_0):
        return normal(climb(v_0, lambda _, state: state[3]).states).min()

    leaving = climb(p.v_0, lambda _, state: normal(state)).end
    return {
        "normal_force": normal(climb(p.v_0, lambda _, state: p.theta - angle(state)).end),
        "leaving_angle": angle(leaving),
        "leaving_speed": np.hypot(*leaving[2:]),
        "loop_speed": brentq(least_force, p.v_0, 2 * p.v_0, xtol=1e-6),
    }


def bead(p):
    """In the fixed frame. A stiff damper resists the bead's motion across the rod."""

    def push(t, state):
        x, y, u, v, _ = state
        across = np.array([-sin(p.Omega * t), cos(p.Omega * t)])
        return 1e7 * p.m * (across @ [-p.Omega * y - u, p.Omega * x - v]) * across

    def rates(t, state):
        force = push(t, state)
        torque = state[0] * force[1] - state[1] * force[0]
        return *state[2:4], *(force / p.m), torque * p.Omega

    motion = run(rates, [p.r_0, 0, 0, p.Omega * p.r_0, 0], lambda _, y: p.L - np.hypot(*y[:2]))
    t, step = 0.6 * motion.time, 3e-3 * motion.time
    before, r, after = np.hypot(*motion.at([t - step, t, t + step])[:2])
    rate, acceleration = (after - before) / (2 * step), (before - 2 * r + after) / step**2
    return {
        "instant": {"t": t, "r": r, "r'": rate, "r''": acceleration},
        "eom": 0,
        "position": r,
        "exit_time": motion.time,
        "exit_speed": np.hypot(*motion.end[2:4]),
        "side_force": np.hypot(*push(motion.time, motion.end)),
        "motor_work": motion.end[4],
    }


def chain(p, links=100_000):
    """The links land one by one. The scale stops each, and carries those that are down."""
    fall = run(lambda _, state: (state[1], p.g), [0, 0], lambda _, state: p.L - state[0])
    clock = np.linspace(0, fall.time, links)
    drops, link = (np.arange(links) + 0.5) * p.L / links, p.m / links
    fallen, speed = fall.at(clock)
    times, speeds = np.interp(drops, fallen, clock), np.interp(drops, fallen, speed)
    gaps = np.diff(times)
    impulses = link * speeds[1:] + link * np.arange(1, links) * p.g * gaps
    return {
        "scale_force": np.interp(p.x, drops[1:], impulses / gaps),
        "peak_force": max(impulses / gaps),
        "impulse": impulses.sum(),
        "energy_lost": (link * speeds**2 / 2).sum(),
    }


SIMULATIONS = {
    "oblique-collision": collision,
    "bouncing-ball": ball,
    "ballistic-pendulum": pendulum,
    "centre-of-percussion": bar,
    "incline-rolling": wheel,
    "leaving-track": loop,
    "bead-on-rod": bead,
    "falling-chain": chain,
}


def stated(name, key, values):
    """A key's values in SI. That of an equation is the difference of its sides."""

    def value(text):
        return evaluate(parse_expression(text, Vocabulary(key.symbols, key.varying)), values)

    if key.kind == "equation":
        left, right = key.text.split("=")
        return [value(left) - value(right)]
    texts = [member.split("=")[-1] for member in key.text.split(";")]
    return [parse_quantity(text).si if name.endswith("_value") else value(text) for text in texts]


def assert_agrees(variant, simulation):
    measured = simulation(SimpleNamespace(**variant.parameters))
    values = {**variant.parameters, **measured.pop("instant", {})}

    assert {name.removesuffix("_value") for name in keys(variant)} == measured.keys()
    for name, key in keys(variant).items():
        expected = np.atleast_1d(measured[name.removesuffix("_value")])
        close = pytest.approx(expected, rel=RTOL, abs=RTOL if key.kind == "equation" else 0)
        assert stated(name, key, values) == close, (name, values)


@pytest.mark.parametrize("id", SIMULATIONS)
def test_every_key_in_symbols_and_in_numbers_is_what_a_simulation_measures(id):
    problem = load_problem(id)

    for variant in [problem.nominal({}), *draws(problem, 3)]:
        assert_agrees(variant, SIMULATIONS[id])


@pytest.mark.parametrize("slope", ["30 deg", "41 deg", "42 deg"])
def test_the_wheel_rolls_on_a_second_slope_up_to_the_critical_one(slope):
    assert_agrees(load_problem("incline-rolling").nominal({"theta_2": slope}), wheel)
