"""One mistake costs once, under the credit that the assignment sets."""

import numpy as np
import pytest
from scipy.integrate import solve_ivp

from dashpot.errors import InputError
from dashpot.grader.credit import Policy
from tests.commands import assignment_file, dashpot, results_of
from tests.commands import keys_of as listed_keys
from tests.grader.models.marking import CART_A, CART_B, graded, keys_of, variant

# The spring k_2 is drawn the wrong way on m_2, and all else follows from that.
SLIPPED = {
    "fbd": "m1: k1(x2-x1) uphill, b1x1' downhill, fa downhill, m1 g down\n"
    "m2: k1(x2-x1) left, k2x2 right, b2x2' left",
    "eom": "m1 x1'' = k1(x2-x1) - b1x1' - fa - m1 g sinθ; m2 x2'' = -k1(x2-x1) + k2x2 - b2x2'",
    "equilibrium": "x1 = m1 g sinθ (1/k2 - 1/k1); x2 = m1 g sinθ/k2",
    "blocks": "G1 = 1/m1, G2 = 1/m2, G3 = k1, G4 = b1, G5 = k2, G6 = b2, "
    "S1 = +, S2 = -, S3 = -, S4 = -, S5 = +, S6 = -",
}


def credits(verdicts):
    return [each.credit for each in verdicts.values() if each.status != "blank"]


def test_a_sign_error_in_a_diagram_costs_once_and_the_feedback_says_so(tmp_path):
    path = assignment_file(tmp_path, "incline-pulley\npoints = 20", top='feedback = "full"')
    run = tmp_path / "run"
    dashpot("generate", path, "--count", 1, "--engine", "none", "--no-keys", "-o", run)
    ((student, (problem,)),) = listed_keys(run).items()
    sheet = "".join(f"{part['label']}: {SLIPPED[part['name']]}\n" for part in problem["parts"])
    (tmp_path / f"{student}.txt").write_text(sheet, encoding="utf-8")

    dashpot("grade", run, tmp_path / f"{student}.txt", "--no-feedback")

    diagrams, *later = results_of(run)[student]["parts"]
    assert diagrams["score"] == pytest.approx(diagrams["points"] * 6 / 7, abs=0.01)
    assert "spring k_2 on m_2 is reversed" in diagrams["message"]
    for part in later:
        assert (part["score"], part["follow_through"]) == (part["points"], True)
        assert "costs points only once" in part["message"]


def test_a_part_that_is_left_blank_does_not_break_the_chain():
    answers = {name: SLIPPED[name] for name in ("fbd", "equilibrium")}
    assert graded("incline-pulley", **answers)["equilibrium"].credit == 1


def test_a_second_mistake_costs_too():
    second = SLIPPED["eom"].replace("- b1x1'", "+ b1x1'")
    found = graded("incline-pulley", fbd=SLIPPED["fbd"], eom=second)["eom"]
    assert (found.credit, found.follow_through) == (0.5, True)
    assert "your own free-body diagrams" in found.message


def test_a_mistake_that_nobody_foresaw_is_followed_if_it_leaves_the_work():
    eom = SLIPPED["eom"].replace("+ k2x2", "- 3 k2x2")
    rest = "x1 = -m1 g sinθ (1/(3 k2) + 1/k1); x2 = -m1 g sinθ/(3 k2)"
    assert credits(graded("incline-pulley", eom=eom, equilibrium=rest)) == [0.5, 1]


def test_a_model_in_the_usual_states_is_followed_though_it_does_not_name_them():
    eom = keys_of("cart-force")["eom"].text.replace("- B_2", "+ B_2")
    model = f"A = {CART_A.replace('-B2', 'B2')}; {CART_B}"
    assert credits(graded("cart-force", eom=eom, state_space=model)) == [0.5, 1]


@pytest.mark.parametrize(("factor", "expected"), [("", [1, 1]), ("3", [0.5, 1])])
def test_equations_may_keep_the_coordinate_of_the_cart_that_is_held(factor, expected):
    eom = (
        "M1 x1'' = fa - K1(x1-x3) + K2(x2-x1) - B1(x1'-x3');"
        f"M2 x2'' = -K2(x2-x1) - {factor}B2(x2'-x3')"
    )
    model = f"A = {CART_A.replace('-B2', f'-{factor}B2')}; {CART_B}"
    assert credits(graded("cart-force", eom=eom, state_space=model)) == expected


def test_nonlinear_equations_give_no_diagram_to_follow():
    eom = SLIPPED["eom"].replace("+ k2x2", "- k2 sin(x2)")
    found = graded("incline-pulley", eom=eom, blocks=SLIPPED["blocks"].replace("S6 = -", "S6 = +"))
    assert (found["blocks"].status, found["blocks"].follow_through) == ("incorrect", False)


def read_off_the_plot(values, damping):
    def rates(time, state):
        x1, v1, x2, v2 = state
        push = np.interp(time, [2, 4, 10, 12], [0, values["F_0"], values["F_0"], 0])
        pull = values["K_2"] * (x2 - x1)
        first = (push - values["K_1"] * x1 + pull - values["B_1"] * v1) / values["M_1"]
        return [v1, first, v2, (-pull - damping(v1, v2)) / values["M_2"]]

    times = np.arange(0, 20, 0.01)
    motion = solve_ivp(rates, (0, 20), [0] * 4, t_eval=times, max_step=0.05, rtol=1e-7).y
    return "; ".join(
        f"x{n}_peak = {x[abs(x).argmax()]:.4g} m; x{n}_peak_time = {times[abs(x).argmax()]:.3g} s; "
        f"x{n}_static = {values['F_0'] / values['K_1']:.4g} m"
        for n, x in ((1, motion[0]), (2, motion[2]))
    )


def test_a_plot_is_graded_by_the_values_read_off_it():
    values = variant("cart-force").parameters
    true = read_off_the_plot(values, lambda v1, v2: values["B_2"] * v2)
    own = read_off_the_plot(values, lambda v1, v2: values["B_2"] * (v2 - v1))
    eom = keys_of("cart-force")["eom"].text.replace("B_2*x_2'", "B_2*(x_2' - x_1')")

    alone = graded("cart-force", response=own)["response"]
    after = graded("cart-force", eom=eom, response=own)["response"]

    assert graded("cart-force", response=true)["response"].status == "correct"
    assert alone.status == "incorrect" and "neighbour:B_2:M_2:M_1" in alone.mistake.split(" or ")
    assert (after.credit, after.follow_through) == (1, True)


def test_small_motion_follows_from_a_students_own_nonlinear_equations():
    keys = keys_of("double-pendulum")
    own = {name: keys[name].text.replace("i_2^2 +", "2*i_2^2 +") for name in ("eom", "eom_small")}
    assert credits(graded(keys, **own)) == [0.5, 1]


def test_times_follow_from_a_students_own_frequency():
    given = variant("pendulum-wall").parameters
    upside_down = (given["L"] / 9.81) ** 0.5
    peak = np.pi / upside_down + given["t_c"]
    verdicts = graded("pendulum-wall", omega_n=f"{upside_down:.4} rad/s", t_peak_1=f"{peak:.4} s")
    assert credits(verdicts) == [0.5, 1]


@pytest.mark.parametrize(
    ("credit", "expected"),
    [
        ({}, [6 / 7, 1, 1, 1]),
        ({"follow_through": False}, [6 / 7, 0.5, 0.5, 5 / 6]),
        ({"follow_through": 0.75}, [6 / 7, 0.75, 0.75, 5 / 6]),
        ({"partial": 0}, [0, 1, 1, 1]),
        ({"partial": 0, "follow_through": 0, "recognised_mistake": 0.25}, [0.25] * 4),
    ],
)
def test_an_assignment_may_change_the_credit(credit, expected):
    verdicts = graded("incline-pulley", credit, **SLIPPED)
    assert credits(verdicts) == pytest.approx(expected)
    assert all((each.status == "correct") == (each.credit == 1) for each in verdicts.values())


@pytest.mark.parametrize("credit", [{"partial": 2}, {"partial": "half"}, {"partal": 1}])
def test_a_bad_credit_setting_is_refused(credit):
    with pytest.raises(InputError) as refusal:
        Policy.from_data(credit)
    assert refusal.value.place == f"credit.{next(iter(credit))}"


def test_a_part_drawn_on_paper_waits_for_a_mark_and_the_others_are_graded(tmp_path):
    path = assignment_file(tmp_path, 'incline-pulley\npoints = 20\nmanual = ["fbd", "blocks"]')
    run = tmp_path / "run"
    dashpot("generate", path, "--count", 1, "--engine", "none", "--no-keys", "-o", run)
    ((student, (problem,)),) = listed_keys(run).items()
    typed = [part for part in problem["parts"] if part["kind"] != "manual"]
    sheet = "".join(f"{part['label']}: {part['key']}\n" for part in typed)
    (tmp_path / f"{student}.txt").write_text(sheet, encoding="utf-8")

    dashpot("grade", run, tmp_path / f"{student}.txt", "--no-feedback")

    result = results_of(run)[student]
    assert [part["status"] for part in result["parts"]] == ["review", *["correct"] * 2, "review"]
    assert (result["pending"], result["parts"][0]["score"]) == (2, None)
