from functools import cache

import numpy as np
import pytest
from sympy import Symbol

from dashpot.errors import InputError
from dashpot.grader.credit import Policy
from dashpot.grader.judge import judge
from dashpot.grader.problem import grade_problem
from dashpot.notation.values.evaluation import evaluate
from dashpot.problems.library.variable_mass.momentum import (
    MASS,
    OMEGA,
    VELOCITY,
    ZERO,
    Port,
    Vehicle,
    vector,
)
from dashpot.problems.library.variable_mass.spatial.aircraft import trimmed
from dashpot.problems.library.variable_mass.spatial.options import Options, read_layout
from dashpot.problems.loading import load_problem
from dashpot.problems.sampling.chance import Chance
from dashpot.problems.validation import validate
from dashpot.problems.writing.bridge import reread
from tests.problems.authored import keys
from tests.problems.library.parcels import Hole, burn, external_loads

DOWN, REAR = [0, 0, 1], ["-sin(beta)", 0, "cos(beta)"]
STANDARD = [
    {"position": ["a", 0, "h"], "blows": [0, "-sin(delta)", "cos(delta)"], "flow": "Q_1"},
    {"position": ["-b", "c", "h"], "blows": REAR, "flow": "Q_2"},
    {"position": ["-b", "-c", "h"], "blows": REAR, "flow": "Q_3"},
    {"position": ["l_in", "c_in", "-h_in"], "faces": [1, 0, 0], "flow": "Q_a", "pair": True},
]
LAYOUTS = {
    "standard": {},
    "four nozzles": {
        "ports": [
            {"position": ["a", "c", "h"], "blows": REAR, "flow": "Q_1"},
            {"position": ["a", "-c", "h"], "blows": REAR, "flow": "Q_2"},
            {"position": ["-b", "d", "h/2"], "blows": DOWN, "flow": "Q_3", "speed": "w_r"},
            {"position": ["-b", "-d", "h/2"], "blows": DOWN, "flow": "Q_3/2", "speed": "w_r"},
            {"position": ["l_in", 0, "-h_in"], "faces": [1, 0, 0], "flow": "Q_a"},
        ],
        "given": {"d": "0.7 to 0.9 m", "w_r": "700 to 800 by 20 m/s"},
        "require": ["d <= 0.65*c"],
    },
    "on the axis": {"ports": [{"position": ["-b", 0, 0], "blows": [-1, 0, 0], "flow": "Q_1"}]},
    "at C": {"ports": [{"position": [0, 0, 0], "blows": DOWN, "flow": "Q_a + Q_f"}]},
    "numbers": {
        "ports": [
            {"position": [3, 0, 0.5], "blows": [0, 1, 4], "flow": 40},
            {"position": [-2, 1.5, 0.6], "blows": [-1, 0, 1], "flow": 30, "speed": 600},
            {"position": [-2.4, -1.2, 0.6], "blows": DOWN, "flow": 20, "area": 0.1},
            {"position": [1, 0, -0.8], "faces": [0, 0, -1], "flow": 30, "pressure": 90000},
            {"position": [2, 0.5, 0], "faces": [1, 1, 0], "flow": 50, "pair": True},
        ]
    },
}
HOVER = {  # the flow of each nozzle
    "standard": ("Q_front", "Q_rear", "Q_rear"),
    "four nozzles": ("Q_front", "Q_front", "Q_rear", "Q_rear"),
    "numbers": ("Q_h1", "Q_h2", "Q_h3"),
}


@cache
def problem(layout="standard"):
    return load_problem("variable-mass-3d", LAYOUTS[layout])


@cache
def drawn(layout):
    return problem(layout).draw(Chance("parcels"), {})


@cache
def textbook():
    return keys(problem().nominal({}))


def numbers(key):
    """The numbers of a key, by name."""
    lines = (line.rpartition(" = ") for line in key.text.split("; "))
    return {name: float(value.split()[0]) for name, _, value in lines}


def holes_of(ports, given):
    def value(text):
        return evaluate(reread(str(text)), given)

    for port in ports:
        sign, end = (1, "j") if "blows" in port else (-1, "in")
        usual = {"speed": f"w_{end}", "pressure": f"p_{end}", "area": f"A_{end}"}
        flow, speed, pressure, area = (value((usual | port)[key]) for key in ("flow", *usual))
        position = np.array([*map(value, port["position"])])
        way = np.array([*map(value, port.get("blows") or port["faces"])])
        mirrors = [(1, 1, 1), (1, -1, 1)][: 1 + ("pair" in port)]
        for mirror in mirrors:
            push = (pressure - given["p_a"]) * area / len(mirrors)
            normal = way * mirror / np.linalg.norm(way)
            yield Hole(position * mirror, normal, sign * flow / len(mirrors), sign * speed, push)


def accelerations(key, known):
    """Solves each of the key's equations for its one rate."""
    for axis, line in zip("xyz", key.text.split("; "), strict=True):
        residual = reread("{} - ({})".format(*line.split(" = ")))
        still, moving = (evaluate(residual, known | {f"omega_{axis}'": x}) for x in (0, 1))
        yield still / (still - moving)


def test_the_balances_do_not_depend_on_the_observers_velocity():
    port = Port(*map(Symbol, ("q", "w", "p", "A")), vector("n"), vector("r"))
    vehicle = Vehicle((port,), Symbol("p_a"), rotor=vector("K"))
    acceleration = VELOCITY.applyfunc(lambda each: Symbol(f"{each}'")) + OMEGA.cross(VELOCITY)
    force = MASS * acceleration - vehicle.momentum_balance(VELOCITY, OMEGA)
    assert (force - vehicle.force(OMEGA)).expand() == ZERO
    turning = vehicle.angular_balance(VELOCITY, OMEGA) - vehicle.angular_balance(ZERO, OMEGA)
    assert turning.expand() == ZERO


@pytest.mark.parametrize("layout", [*HOVER, "on the axis"])
def test_the_aircraft_agrees_with_parcels_of_gas(layout):
    given, every = dict(drawn(layout).parameters), keys(drawn(layout))
    found = {k: x for name in every if "_value" in name for k, x in numbers(every[name]).items()}
    holes = list(holes_of(LAYOUTS[layout].get("ports", STANDARD), given))

    def along(letter):
        return np.array([(given | found)[f"{letter}_{axis}"] for axis in "xyz"])

    still, turning = (-np.array(external_loads(holes, x * along("omega"))) for x in (0, 1))
    assert still == pytest.approx(np.array([along("T"), along("M")]), abs=0.02)
    assert turning - still == pytest.approx(np.array([along("F"), along("N")]), abs=0.02)
    for axis, rate in zip("xyz", np.eye(3), strict=True):
        force, moment = still + np.array(external_loads(holes, rate))
        column = [found["D_" + "".join(sorted(axis + other))] for other in "xyz"]
        assert moment == pytest.approx(column, abs=0.02)
        assert force == pytest.approx(2 * np.cross(rate, along("H")), abs=0.02)
    alpha = np.array([*accelerations(every["euler_equations"], given | found)])
    _, moment = external_loads(holes, along("omega"), alpha, along("I"), [given["K"], 0, 0])
    assert moment == pytest.approx([0, 0, 0], abs=0.05)


@pytest.mark.parametrize("layout", HOVER)
def test_the_hover_flows_carry_the_weight_with_no_moment(layout):
    given, flows = drawn(layout).parameters, numbers(keys(drawn(layout))["hover_flows_value"])
    nozzles = zip(LAYOUTS[layout].get("ports", STANDARD), HOVER[layout], strict=False)
    turned = [port | {"blows": DOWN, "flow": flows[name]} for port, name in nozzles]
    loads = np.concatenate(external_loads(list(holes_of(turned, given))))
    assert loads == pytest.approx([0, 0, given["M_h"] * given["g"], 0, 0, 0], abs=0.02)


@pytest.mark.parametrize(
    "positions",
    [
        [["-b", 0, "h"]],  # it cannot balance
        [["-b", 0, "h"], ["-a - b", 0, "h"]],  # one flow would be negative
        [["a", 0, "h"], ["l_in", 0, "h"], ["-b", 0, "h"]],  # many flows would do
    ],
)
def test_a_hover_without_one_positive_trim_has_no_flows(positions):
    ports = [{"position": each, "blows": DOWN, "flow": "Q_1"} for each in positions]
    assert not trimmed(read_layout(Options(ports=ports))).hover_flows()


def test_an_aircraft_that_cannot_hover_keeps_its_other_parts():
    left_out = set(problem().part_names) - set(problem("on the axis").part_names)
    assert left_out == {"hover_flows", "hover_flows_value"}


def test_a_chosen_mass_that_needs_a_negative_flow_is_refused():
    with pytest.raises(InputError, match="not physical"):
        problem().nominal({"M_h": "500 kg"})


def test_the_rocket_agrees_with_parcels_of_gas():
    given, every = drawn("standard").parameters, keys(drawn("standard"))
    found = [numbers(every[f"{x}_burnout_value"])[""] for x in ("spin", "transverse_rate")]
    assert found == pytest.approx(burn(given), rel=1e-4)
    omega, mass = np.array([5, 0.3, -0.2]), 200
    known = {**given, "M": mass} | dict(zip(map(str, OMEGA), omega, strict=True))
    alpha = np.array([*accelerations(every["rocket_equations"], known)])
    ring = given["R_n"] * np.exp(2j * np.pi * np.arange(5) / 5)
    spots = (np.array([-given["l_n"], at.real, at.imag]) for at in ring)
    holes = [Hole(at, np.array([-1, 0, 0]), given["Q"] / 5, 2000, 0) for at in spots]
    shape = np.array([given["r_s"], given["r_g"], given["r_g"]]) ** 2
    _, moment = external_loads(holes, omega, alpha, mass * shape, growth=-given["Q"] * shape)
    assert moment == pytest.approx([0, 0, 0], abs=1e-3)


@pytest.mark.parametrize("layout", ["at C", "on the axis", "numbers"])
def test_other_ports_have_sound_keys_mistakes_and_figures(layout):
    assert not validate(problem(layout), 1).faults


NOZZLE = {"position": ["a", 0, "h"], "blows": DOWN, "flow": "Q_1"}


@pytest.mark.parametrize(
    ("change", "place", "cause"),
    [
        ({"faces": DOWN}, "", "one direction"),
        ({"position": ["a", 0]}, "", "three components"),
        ({"position": ["d", 0, 0]}, ".position", "not in this problem"),
        ({"position": ["Q_1", 0, 0]}, ".position", "is in m"),
        ({"position": ["a + 1", 0, 0]}, ".position", "in the same sum"),
        ({"position": ["a*9^9^9", 0, 0]}, ".position", "no power"),
        ({"position": ["l_n", 0, 0]}, ".position", "another meaning"),
        ({"position": ["a/0", 0, 0]}, ".position", ""),
        ({"blows": [0, 0, 0]}, ".blows", "no direction"),
        ({"flow": -40}, ".flow", "not above zero"),
        ({"pair": True}, ".pair", "only intakes"),
        ({"flo": 3}, ".flo", "no setting"),
    ],
)
def test_a_bad_port_is_refused_at_its_place(change, place, cause):
    with pytest.raises(InputError) as caught:
        load_problem("variable-mass-3d", {"ports": [NOZZLE, NOZZLE | change]})
    assert caught.value.place == f"options.ports[2]{place}"
    assert cause in caught.value.cause


@pytest.mark.parametrize(("name", "value"), [("F_1", "3 N"), ("I_x", "3 m")])
def test_a_given_value_cannot_take_over_another_meaning(name, value):
    with pytest.raises(InputError) as caught:
        load_problem("variable-mass-3d", {"given": {name: value}})
    assert caught.value.place == f"options.given.{name}"


def graded(**answers):
    return grade_problem(textbook(), dict.fromkeys(textbook(), "") | answers, Policy())


def euler(roll="M_x + N_x", pitch="M_y + N_y - K omega_z", yaw="M_z + N_z + K omega_y"):
    return (
        f"I_x omega_x' + (I_z - I_y) omega_y omega_z = {roll}\n"
        f"omega_y' = ((I_z - I_x) omega_x omega_z + {pitch})/I_y\n"
        f"I_z d(omega_z)/dt - (I_x - I_y) omega_x omega_y = {yaw}"
    )


def rocket(mass="M", axial="R_n^2 - r_s^2", across="l_n^2 + R_n^2/2 - r_g^2"):
    return (
        f"omega_x' = -Q ({axial}) omega_x/({mass} r_s^2)\n"
        f"{mass} (r_g^2 omega_y' + (r_s^2 - r_g^2) omega_x omega_z) + Q ({across}) omega_y = 0\n"
        f"omega_z' = (r_s^2/r_g^2 - 1) omega_x omega_y - Q ({across}) omega_z/({mass} r_g^2)"
    )


ROLL = "-c (F_2 - F_3) cos(beta) - h F_1 sin(delta)"
IN_DATA = "c w_j (Q_3 - Q_2) cos(beta) - h (Q_1 w_j + (p_j - p_a) A_j) sin(delta)"


@pytest.mark.parametrize(
    ("part", "answer"),
    [
        ("euler_equations", euler()),
        ("euler_equations", euler(f"{ROLL} - D_xx omega_x - D_xy omega_y - D_xz omega_z")),
        (
            "euler_equations",
            euler(f"{IN_DATA} - D_xx omega_x - (Q_2 - Q_3) b c omega_y - D_xz omega_z"),
        ),
        ("euler_equations", euler().replace("I_x", "I_xx")),
        (
            "euler_equations",
            euler(yaw="M_z - D_zx omega_x - D_zy omega_y - D_zz omega_z + K omega_y"),
        ),
        ("rocket_equations", rocket()),
        ("rocket_equations", rocket("(M_0 - Q t)")),
    ],
)
def test_the_equations_may_take_any_form(part, answer):
    assert judge(answer, textbook()[part]).status == "correct"


def test_the_euler_equations_follow_from_a_students_own_moment():
    own = "-c (F_2 - F_3) cos(beta) + h F_1 sin(delta)"
    moment = f"M_x = {own}; " + textbook()["thrust_moment"].text.split("; ", 1)[1]
    answer = euler(f"{own} + N_x")
    assert graded(euler_equations=answer)["euler_equations"].status == "incorrect"
    assert graded(thrust_moment=moment, euler_equations=answer)["euler_equations"].credit == 1
    verdict = graded(thrust_moment=moment, euler_equations=euler(pitch="M_y + N_y"))
    assert verdict["euler_equations"].status == "incorrect"


@pytest.mark.parametrize(
    ("across", "power", "credit"),
    [
        ("l_n^2 - r_g^2", "l_n^2/r_g^2 - 1", 1),  # a listed mistake costs once
        ("l_n^2 + 3 R_n^2 - r_g^2", "(l_n^2 + 3 R_n^2)/r_g^2 - 1", None),  # any other is reviewed
    ],
)
def test_a_burnout_rate_after_wrong_equations_is_not_marked_wrong(across, power, credit):
    answer = f"Omega_0 (M_f/M_0)^({power})"
    verdicts = graded(rocket_equations=rocket(across=across), transverse_rate_burnout=answer)
    assert verdicts["transverse_rate_burnout"].credit == credit
