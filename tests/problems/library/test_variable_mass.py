import pytest
from scipy.integrate import solve_ivp

from dashpot.grader.credit import Policy
from dashpot.grader.judge import judge
from dashpot.grader.problem import grade_problem
from dashpot.problems.loading import load_problem
from tests.notation.quantities import parse_quantity
from tests.problems.authored import draws, keys
from tests.reference import REFERENCE

TEXTBOOK = REFERENCE["variable-mass"]


@pytest.fixture(scope="module")
def problem():
    return load_problem("variable-mass")


def test_the_textbook_instance_has_the_reference_answers(problem):
    variant = problem.nominal({})
    assert variant.parameters == TEXTBOOK["parameters"]
    for name, key in keys(variant).items():
        if key.kind == "quantity":
            assert key.text == TEXTBOOK["answers"][f"{name}_value"]["key"]
        else:
            assert judge(TEXTBOOK["answers"][name]["key"], key).status == "correct"


@pytest.mark.parametrize(
    ("name", "answer", "status"),
    [
        ("eom", "v' = (Q w + (p_x - p_a) A_x)/(M_0 - Q t) - g", "correct"),
        ("eom", "M_0 v' = Q w + (p_x - p_a) A_x - M_0 g", "incorrect"),
        ("jet_damping_eom", "Omega' = -Q (l_n^2/r_g^2 - 1) Omega/(M0 - Q t)", "correct"),
    ],
)
def test_an_equation_may_be_divided_by_the_mass(problem, name, answer, status):
    assert judge(answer, keys(problem.nominal({}))[name]).status == status


@pytest.mark.parametrize("id", TEXTBOOK["mistakes"])
def test_every_listed_mistake_is_recognised(problem, id):
    mistake, every = TEXTBOOK["mistakes"][id], keys(problem.nominal({}))
    answers = dict.fromkeys(every, "") | {mistake["part"]: mistake["value"]}
    verdict = grade_problem(every, answers, Policy())[mistake["part"]]
    assert (verdict.status, verdict.mistake) == ("incorrect", id)


def test_the_keys_agree_with_integrating_the_momenta(problem):
    for variant in draws(problem, 5):
        given = variant.parameters
        flow, gyration = given["Q"], given["r_g"]

        def rates(_, state, given=given, flow=flow, gyration=gyration):
            mass, momentum, spin = state
            force = (given["p_x"] - given["p_a"]) * given["A_x"] - mass * given["g"]
            carried = flow * given["l_n"] ** 2 * spin / (mass * gyration**2)
            return -flow, force - flow * (momentum / mass - given["w"]), -carried

        start = (given["M_0"], 0, given["M_0"] * gyration**2 * given["Omega_0"])
        burn = (given["M_0"] - given["M_f"]) / flow
        mass, momentum, spin = solve_ivp(rates, (0, burn), start, rtol=1e-10, atol=1e-10).y[:, -1]
        found = [keys(variant)[name].text for name in ("burnout_speed", "pitch_rate_burnout")]
        expected = [momentum / mass, spin / (mass * gyration**2)]
        assert [parse_quantity(text).si for text in found] == pytest.approx(expected)
        assert rates(0, start)[1] >= 0.2 * given["M_0"] * given["g"]
