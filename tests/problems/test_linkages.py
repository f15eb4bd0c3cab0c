from functools import cache
from pathlib import Path

import pytest

from dashpot.documents.scene import Scene
from dashpot.documents.tree import Figure
from dashpot.drawing.canvas.overlaps import overlaps
from dashpot.errors import InputError
from dashpot.grader.credit import Policy
from dashpot.grader.judge import judge
from dashpot.grader.kinds.table import kind_of
from dashpot.grader.problem import grade_problem
from dashpot.problems.files.problem_file import problem_from_data
from dashpot.problems.loading import load_problem
from dashpot.problems.sampling.chance import Chance
from dashpot.problems.validation import validate
from tests.reference import REFERENCE

EXAMPLES = sorted((Path(__file__).parents[2] / "examples/linkages").glob("*.toml"))
PROBLEMS = ["double-pendulum", "sympathetic-pendulums", *(each.stem for each in EXAMPLES)]
DOUBLE, BEATS = (
    {name: each["key"] for name, each in REFERENCE[family]["answers"].items()}
    for family in PROBLEMS[:2]
)
WRONG = {
    name: each["key"]
    for family in PROBLEMS[:2]
    for name, each in REFERENCE[family]["mistakes"].items()
}
J_1, J_2, C = "(M_1*(l_1^2 + i_1^2) + M_2*l^2)", "(M_2*(l_2^2 + i_2^2))", "(M_2*l*l_2)"
COS, SIN = "cos(theta_2 - theta_1)", "sin(theta_2 - theta_1)"
F_1 = f"({C}*theta_2'^2*{SIN} - (M_1*l_1 + M_2*l)*g*sin(theta_1))"
F_2 = f"(-{C}*theta_1'^2*{SIN} - M_2*l_2*g*sin(theta_2))"
DETERMINANT = f"({J_1}*{J_2} - {C}^2*{COS}^2)"


@cache
def problem(name):
    return load_problem(next((str(each) for each in EXAMPLES if each.stem == name), name))


@cache
def keys(name):
    return {part.name: part.key for part in problem(name).nominal({}).parts}


def grade(name, **answers):
    return grade_problem(keys(name), {part: answers.get(part, "") for part in keys(name)}, Policy())


def named(answers, *names):
    return "; ".join(f"{name} = {answers[name]}" for name in names)


def without_reactions(equations):
    for name in ("R_2x", "R_2y"):
        equations = equations.replace(name, f"({DOUBLE[name]})")
    return equations


@pytest.mark.parametrize(
    ("name", "part", "answer"),
    [
        ("double-pendulum", "dof", DOUBLE["dof"]),
        (
            "double-pendulum",
            "fbd",
            "M1: R1x down, R1y right, R2x down, R2y right, M1 g down\nM2: M2 g down, -R2x down, "
            "-R2y right",
        ),
        ("double-pendulum", "reactions", named(DOUBLE, "R_1x", "R_1y", "R_2x", "R_2y")),
        ("double-pendulum", "moments", DOUBLE["moment_equations"]),
        ("double-pendulum", "eom_small", DOUBLE["eom_small"]),
        (
            "double-pendulum",
            "modes",
            "omega_1 = 2.955 rad/s; shape_1 = [1, 1.586]; omega_2 = 6.577 rad/s; shape_2 = "
            "[-0.366, 1]",
        ),
        ("sympathetic-pendulums", "eom", BEATS["eom"]),
        ("sympathetic-pendulums", "frequencies", named(BEATS, "omega_1", "omega_2")),
        (
            "sympathetic-pendulums",
            "modes",
            "omega_1 = 3.5018 rad/s; shape_1 = [1, 1]; omega_2 = 3.7876 rad/s; shape_2 = [-1, 1]",
        ),
        (
            "sympathetic-pendulums",
            "response",
            f"theta_1 = {BEATS['theta_1_response']}; theta_2 = {BEATS['theta_2_response']}",
        ),
        (
            "sympathetic-pendulums",
            "response",
            "theta_1 = theta_0 cos((omega_2 - omega_1) t/2) cos((omega_2 + omega_1) t/2)\n"
            "theta_2 = theta_0 (cos(omega_1 t) - cos(omega_2 t))/2",
        ),
        ("sympathetic-pendulums", "beats", "t_transfer = 10.992118 s; T_beat = 21.984236 s"),
        ("physical-pendulum", "eom", "(J + m l^2) theta'' + b theta' + m g l sin(theta) = tau"),
        ("physical-pendulum", "energy", "T = (J + m l^2) theta'^2/2; V = m g l (1 - cos(theta))"),
        ("physical-pendulum", "equilibrium", "theta_a = 0; theta_b = 180 deg"),
        ("physical-pendulum", "stability", "a"),
        ("upright-pendulum", "stability", "b"),
        (
            "upright-pendulum",
            "eom",
            "(M + m) x'' + m L theta'' cos(theta) - m L theta'^2 sin(theta) = f; L theta'' + x'' "
            "cos(theta) = g sin(theta)",
        ),
        (
            "upright-pendulum",
            "state_space",
            "A = [0 1 0 0; 0 0 -m*g/M 0; 0 0 0 1; 0 0 (M+m)*g/(M*L) 0]\nB = [0; 1/M; 0; -1/(M*L)]",
        ),
        (
            "spring-pendulum",
            "eom",
            "(L + u) theta'' + 2 u' theta' + g sin(theta) = 0; u'' = (L + u) theta'^2 + g "
            "cos(theta) - k u/m",
        ),
        ("spring-pendulum", "reactions", "R_x = -k u sin(theta); R_y = k u cos(theta)"),
        ("spring-pendulum", "equilibrium", "theta_a = 0; u_a = m g/k; theta_b = pi; u_b = -m g/k"),
    ],
)
def test_the_textbooks_answers_are_correct(name, part, answer):
    verdict = judge(answer, keys(name)[part])
    assert verdict.status == "correct", verdict.message


@pytest.mark.parametrize(
    "answer",
    [
        DOUBLE["eom"],
        without_reactions(DOUBLE["moment_equations"]),
        f"{J_1}/{C}*theta_1'' + theta_2''*{COS} = {F_1}/{C}; {J_2}/{C}*theta_2'' + "
        f"theta_1''*{COS} = {F_2}/{C}",
        f"theta_1'' = ({J_2}*{F_1} - {C}*{COS}*{F_2})/{DETERMINANT}; theta_2'' = ({J_1}*{F_2} - "
        f"{C}*{COS}*{F_1})/{DETERMINANT}",
    ],
    ids=["lagrange", "newton-euler", "divided", "solved"],
)
def test_the_double_pendulums_equations_are_accepted_in_every_usual_form(answer):
    assert judge(answer, keys("double-pendulum")["eom"]).status == "correct"


@pytest.mark.parametrize(
    ("name", "part", "answer", "mistake"),
    [
        ("double-pendulum", "dof", "3", "joint-as-one"),
        ("double-pendulum", "eom", WRONG["centripetal-sign"], "centripetal-sign"),
        ("double-pendulum", "eom_small", DOUBLE["eom"], "not-linear"),
        (
            "double-pendulum",
            "reactions",
            named(
                DOUBLE
                | {
                    "R_1x": WRONG["no-weight-in-reaction"],
                    "R_2x": DOUBLE["R_2x"].replace(" + g", ""),
                },
                "R_1x",
                "R_1y",
                "R_2x",
                "R_2y",
            ),
            "no-gravity",
        ),
        (
            "double-pendulum",
            "reactions",
            named(
                DOUBLE | {"R_1x": WRONG["no-weight-in-reaction"]}, "R_1x", "R_1y", "R_2x", "R_2y"
            ),
            "no-weights:M_1",
        ),
        (
            "sympathetic-pendulums",
            "frequencies",
            f"omega_1 = sqrt(g/L); omega_2 = {WRONG['no-factor-2']}",
            "one-end:k",
        ),
        (
            "sympathetic-pendulums",
            "frequencies",
            f"omega_1 = sqrt(g/L); omega_2 = {WRONG['spring-at-bobs']}",
            "at-the-bob:k",
        ),
        (
            "sympathetic-pendulums",
            "modes",
            "omega_1 = 3.502 rad/s; shape_1 = [1, 1]; omega_2 = 3.949 rad/s; shape_2 = [1, -1]",
            "one-lever-arm:k",
        ),
        (
            "sympathetic-pendulums",
            "beats",
            "t_transfer = 10.99 s; T_beat = 43.97 s",
            "envelope-period",
        ),
        (
            "sympathetic-pendulums",
            "beats",
            "t_transfer = 21.98 s; T_beat = 21.98 s",
            "beat-for-transfer",
        ),
    ],
)
def test_the_references_mistakes_are_refused_with_their_cause(name, part, answer, mistake):
    verdict = grade(name, **{part: answer})[part]
    assert verdict.status == "incorrect"
    assert mistake in verdict.mistake.split(" or ")


def test_point_masses_cost_once():
    wrong = {
        part: next(
            each.answer
            for each in keys("double-pendulum")[part].mistakes
            if each.id == "point-masses"
        )
        for part in ("eom", "eom_small", "modes")
    }
    verdicts = grade("double-pendulum", **wrong)
    assert verdicts["eom"].credit < 1
    assert [
        (verdicts[part].credit, verdicts[part].follow_through) for part in ("eom_small", "modes")
    ] == [(1, True)] * 2


def test_beats_follow_from_a_students_own_frequencies():
    verdicts = grade(
        "sympathetic-pendulums",
        modes="omega_1 = 3.5018 rad/s; shape_1 = [1, 1]; omega_2 = 3.9 rad/s; shape_2 = [1, -1]",
        beats="t_transfer = 7.889 s; T_beat = 15.78 s",
    )
    assert (verdicts["beats"].credit, verdicts["beats"].follow_through) == (1, True)


@pytest.mark.parametrize("name", PROBLEMS)
def test_a_students_key_earns_full_marks_and_no_mistake_does(name):
    for part in problem(name).draw(Chance("a student"), {}).parts:
        assert judge(part.key.text, part.key).status == "correct", part.name
        for mistake in () if kind_of(part.key).is_realization else part.key.mistakes:
            assert judge(mistake.answer, part.key).status == "incorrect", (part.name, mistake.id)


@pytest.mark.parametrize("name", PROBLEMS)
def test_no_figure_of_a_handout_or_a_key_has_an_overlap(name):
    variant = problem(name).nominal({})
    blocks = [
        *variant.statement,
        *(each for part in variant.parts for each in (*part.prompt, *part.steps())),
    ]
    scenes = [
        each
        for block in blocks
        if isinstance(block, Figure)
        for each in block.pictures
        if isinstance(each, Scene)
    ]
    assert scenes
    assert [fault for scene in scenes for fault in overlaps(scene)] == []
    assert variant.commentary().check


def test_draws_keep_the_coupling_in_its_band():
    for student in range(25):
        values = problem("sympathetic-pendulums").draw(Chance(str(student)), {}).parameters
        m, k, a, length = (values[name] for name in ("m", "k", "a", "L"))
        assert 0.1 <= 2 * k * a**2 / (m * 9.81 * length) <= 0.5
        assert abs(length - 1) > 0.1


@pytest.mark.parametrize(
    ("ask", "upright", "words"),
    [
        ("mode", False, "Did you mean 'modes'"),
        ("modes", True, "unstable"),
        ("beats", False, "two undamped modes"),
    ],
)
def test_an_ask_that_makes_no_sense_is_refused(ask, upright, words):
    bob = {"pendulum": "2 kg", "turns": "theta", "length": "L", "upright": upright}
    with pytest.raises(InputError, match=words):
        problem_from_data(
            {"title": "A", "ask": [ask], "system": {"m": bob}, "given": {"L": "2 m"}}, "a"
        )


def on_a_support(along, *ask):
    system = {
        "base": {"moves": "u", "driven": True, "along": along},
        "m": {"pendulum": "2 kg", "turns": "theta", "length": "L", "on": "base"},
    }
    data = {"title": "A", "ask": list(ask), "system": system, "given": {"L": "2 m"}}
    return problem_from_data(data, "a")


@pytest.mark.parametrize(
    ("along", "equation"),
    [
        ("right", "L theta'' + u'' cos(theta) + g sin(theta) = 0"),
        ("up", "L theta'' + (g + u'') sin(theta) = 0"),
    ],
)
def test_a_pendulum_may_hang_from_a_support_that_is_shaken(along, equation):
    shaken = on_a_support(along, "fbd", "eom", "reactions")
    bodies, motion, reactions = shaken.nominal({}).parts
    assert judge(equation, motion.key).status == "correct"
    assert bodies.key.text == "m: m*g down, R_x right, R_y up"
    assert reactions.entry.names == ("R_x", "R_y")
    assert validate(shaken, draws=1).faults == {}


def test_the_states_of_small_motion_do_not_give_the_rest_position_away():
    (part,) = (
        each for each in problem("spring-pendulum").nominal({}).parts if each.name == "state_space"
    )
    assert r"u - \bar{u}" in part.prompt[0].text
    assert "m g" not in part.prompt[0].text


def on_a_slope(*sections):
    system = {
        "M": {"mass": "4 kg", "moves": "x", "along": "down alpha"},
        "m": {"pendulum": "2 kg", "turns": "phi", "length": "d", "on": "M"},
        "k": {"spring": "200 N/m", "ends": ["ground", "M"]},
        "F": {"force": "5 N", "on": "M"},
        "b": {"friction": "0.5 N*m*s/rad", "on": "m"},
    }
    given = {"d": "0.4 m", "alpha": "30 deg"}
    data = {"title": "A", "system": system, "given": given, "section": list(sections)}
    return problem_from_data(data, "a")


def test_outputs_that_are_measured_from_rest_are_bracketed_once():
    settings = {"state_space": {"form": "ABCD", "outputs": ["x", "k*x", "d*phi - x"]}}
    (part,) = on_a_slope({"ask": ["state_space"], "parts": settings}).nominal({}).parts

    assert r"[x - \bar{x},\; k(x - \bar{x}),\; d \phi - (x - \bar{x})]" in part.prompt[0].text


def test_a_weight_that_gives_stiffness_is_not_said_to_be_left_out():
    (part,) = on_a_slope({"ask": ["transfer_function"]}).nominal({}).parts

    assert "g" in part.key.text
    assert "Leave out the constant terms" in part.prompt[-1].text


def test_an_ask_that_fails_in_one_section_names_it():
    with pytest.raises(InputError) as refused:
        on_a_slope({"ask": ["eom"]}, {"hold": ["M"], "ask": ["transfer_function"]})

    assert refused.value.cause == "F has no effect on phi, in section[2]"


def linear_asks(upright, *ask):
    system = {
        "m": {"pendulum": "2 kg", "turns": "theta", "length": "L", "upright": upright},
        "b": {"friction": "0.5 N*m*s/rad", "on": "m"},
        "tau": {"torque": True, "on": "m"},
    }
    data = {"title": "A", "ask": list(ask), "system": system, "given": {"L": "0.5 m"}}
    return problem_from_data(data, "a")


@pytest.mark.parametrize(
    ("upright", "ask", "answer"),
    [
        (False, "transfer_function", "1/(m L^2 s^2 + b s + m g L)"),
        (True, "transfer_function", "1/(m L^2 s^2 + b s - m g L)"),
        (False, "damping", "omega_n = 4.429 rad/s; zeta = 0.1129"),
        (True, "poles", "3.958; -4.958"),
    ],
)
def test_the_asks_of_linear_systems_apply_to_small_motion(upright, ask, answer):
    pendulum = linear_asks(upright, ask)
    (part,) = pendulum.nominal({}).parts
    assert judge(answer, part.key).status == "correct"
    assert validate(pendulum, draws=1).faults == {}


def test_poles_follow_from_a_students_own_small_motion():
    parts = linear_asks(True, "eom_small", "poles").nominal({}).parts
    answers = {
        "eom_small": "m L^2 theta'' + b theta' + m g L theta = tau",
        "poles": "-0.5 + 4.401i; -0.5 - 4.401i",
    }
    verdict = grade_problem({part.name: part.key for part in parts}, answers, Policy())["poles"]
    assert (verdict.credit, verdict.follow_through) == (1, True)


def test_an_upright_pendulum_has_no_damping_ratio():
    with pytest.raises(InputError, match="unstable"):
        linear_asks(True, "damping")
