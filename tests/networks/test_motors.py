import pytest

from tests.networks.posing import graded, inductor, is_right, posed, refusal, resistor, source

ARMATURE = source() + resistor("R", "a", "c")
MOTOR = 'K = { motor = "0.05 N*m/A", ends = ["c", "ground"], on = "J", through = "i" }\n'
ROTOR = 'J = { disk = "0.01 kg*m^2", turns = "theta", radius = "r" }\n'
RADIUS = 'given = { r = "0.1 m" }'
HOIST = """m = { mass = "2 kg", moves = "x", along = "down" }
T = { link = "rope", ends = ["J.left", "m"] }
"""


def test_a_free_motor_runs_up_to_the_speed_whose_back_emf_is_the_supply():
    variant = posed(ARMATURE + MOTOR + ROTOR, "transfer_function", top=RADIUS, output="theta'")

    assert is_right(variant, "(1/K)/(R J s/K^2 + 1)")


def test_reversing_its_terminals_reverses_the_motor():
    reversed_motor = MOTOR.replace('"c", "ground"', '"ground", "c"')
    variant = posed(ARMATURE + reversed_motor + ROTOR, "eom", top=RADIUS)

    assert is_right(variant, "J theta'' + K^2 theta'/R = -K v_s/R")


def test_a_hoist_feels_its_load_through_the_drum():
    variant = posed(ARMATURE + MOTOR + ROTOR + HOIST, "eom", top=RADIUS)

    assert is_right(variant, "(J + m r^2) theta'' = K (v_s - K theta')/R + m g r")


def test_with_an_inductor_the_states_are_the_current_and_the_speed():
    circuit = source() + resistor("R", "a", "b") + inductor("L", "b", "c", ', through = "i"')
    variant = posed(circuit + MOTOR + ROTOR, "states", top=RADIUS)

    assert variant.parts[0].key.text == "[i, theta']"


def test_a_motor_can_drive_a_pendulum():
    pendulum = 'J = { pendulum = "0.5 kg", turns = "theta", length = "r", symbol = "m" }\n'
    variant = posed(ARMATURE + MOTOR + pendulum, "eom", top=RADIUS)

    assert is_right(variant, "m r^2 theta'' + m g r sin(theta) = K (v_s - K theta')/R")


@pytest.mark.parametrize("torque", ["tau_m", "K i"])
def test_the_motors_torque_on_a_free_body_may_be_given_either_way(torque):
    variant = posed(ARMATURE + MOTOR + ROTOR, "fbd", top=RADIUS)

    assert is_right(variant, f"J: {torque} counterclockwise")


def test_a_missing_back_emf_is_named_even_after_the_right_equations():
    variant = posed(ARMATURE + MOTOR + ROTOR, "eom", "transfer_function", top=RADIUS)
    found = graded(variant, eom=variant.parts[0].key.text, transfer_function="K/(R J s^2)")

    assert found["transfer_function"].mistake == "no-back-emf:K"


@pytest.mark.parametrize(
    ("system", "cause"),
    [
        (source("c") + MOTOR + ROTOR, "v_s and K form a loop of voltage sources"),
        (ARMATURE + MOTOR, "there is no body named 'J'"),
        (ARMATURE + resistor("R_2", "c", "ground") + ROTOR, "no motor joins the disk J"),
    ],
)
def test_a_senseless_drive_is_refused(system, cause):
    assert cause in refusal(system, top=RADIUS).cause
