"""The built-in systems against the textbook's answers, ranges and typical mistakes."""

from functools import cache

import pytest
import sympy

from dashpot.documents.terminal import to_text as plain
from dashpot.dynamics.reading import from_text
from dashpot.notation.values.evaluation import evaluate
from dashpot.problems.loading import load_problem
from dashpot.problems.sampling.chance import Chance
from dashpot.problems.writing.bridge import reread
from tests.problems.asks.posing import by_name, graded, members, numbers, same, verdict
from tests.reference import REFERENCE

FAMILIES = ("hanging-masses", "cart-force", "cart-displacement", "incline-pulley")
HELD_STATES = "y = [x_1, x_1', x_2, x_2']"
problem = cache(load_problem)


@cache
def nominal(family):
    return by_name(problem(family).nominal({}))


def answer(family, name):
    return REFERENCE[family]["answers"][name]["key"]


def number(family, name):
    return float(answer(family, name).split()[0])


def rest(family):
    names = [name for name in REFERENCE[family]["answers"] if name.endswith("_eq")]
    return {name.removesuffix("_eq"): answer(family, name) for name in names}


def as_values(named):
    return "; ".join(f"{name} = {value}" for name, value in named.items())


@pytest.mark.parametrize("family", FAMILIES)
def test_the_nominal_numbers_are_the_textbooks(family):
    ours, theirs = problem(family).nominal({}).parameters, REFERENCE[family]["parameters"]
    assert {name: ours[name] for name in theirs} == pytest.approx(theirs)


@pytest.mark.parametrize("family", FAMILIES)
def test_the_equations_of_motion_are_the_textbooks_side_for_side(family):
    ours, theirs = members(nominal(family)["eom"].key.text), members(answer(family, "eom"))
    assert list(ours) == list(theirs)
    assert all(same(ours[side], theirs[side]) for side in ours)


@pytest.mark.parametrize("family", ["hanging-masses", "cart-force", "incline-pulley"])
def test_the_arrows_on_each_body_add_up_to_the_textbooks_net_force(family):
    for index, body in enumerate(nominal(family)["fbd"].key.details["bodies"], 1):
        (positive,) = body["moves"].values()
        slanting = {"down": -sympy.sin(sympy.Symbol("theta"))} if body["slope"] else {}
        shares = {positive: 1, **slanting}
        net = sum(from_text(a["size"]) * shares.get(a["direction"], -1) for a in body["arrows"])
        assert sympy.expand(net - from_text(answer(family, f"fbd_{index}"))) == 0


@pytest.mark.parametrize("family", ["hanging-masses", "incline-pulley"])
def test_the_rest_position_is_the_textbooks(family):
    ours = members(nominal(family)["equilibrium"].key.text)
    assert ours.keys() == rest(family).keys()
    assert all(same(ours[name], formula) for name, formula in rest(family).items())


@pytest.mark.parametrize("family", ["cart-force", "cart-displacement"])
def test_the_carts_matrices_are_the_textbooks(family):
    ours = members(nominal(family)["state_space"].key.text)
    assert f"y = {ours['y']}" == HELD_STATES
    for name in ("A", "b"):
        assert (from_text(ours[name]) - from_text(answer(family, name))).expand().is_zero_matrix


def test_the_free_cart_has_five_states_with_positions_relative_to_the_cart():
    parts = nominal("cart-force")
    assert parts["state_count"].key.text == answer("cart-force", "state_count")
    assert parts["states"].key.text == "[x_1 - x_3, x_1', x_2 - x_3, x_2', x_3']"


@pytest.mark.parametrize(("part", "suffix"), [("response", ""), ("response.stiffer", "_stiff")])
def test_the_carts_peaks_are_the_textbooks(part, suffix):
    ours = numbers(nominal("cart-force")[part].key.text)
    for index in "12":
        for what in ("peak", "peak_time"):
            theirs = number("cart-force", f"x_{index}_{what}{suffix}")
            assert ours[f"x{index}_{what}"] == pytest.approx(theirs, rel=2e-6)
        assert ours[f"x{index}_static"] == number("cart-force", f"x_static{suffix or '_value'}")


def test_the_force_on_the_cart_has_the_sign_of_its_acceleration_in_either_form():
    parts = nominal("cart-displacement")
    assert same(parts["driving_force"].key.text, answer("cart-displacement", "required_force"))
    momentum = answer("cart-displacement", "required_force_momentum_form")
    assert verdict(parts, "driving_force", f"f = {momentum}").status == "correct"


def test_the_keys_show_the_textbooks_numbers():
    def text(family, part):
        return " ".join(plain(nominal(family)[part].steps()).replace("−", "-").split())

    transient = text("incline-pulley", "equilibrium")
    for shown in ("-1.472 m", "-1.748 m at 2.845 s 5.4 s", "-0.7292 m at 2.284 s 7.5 s"):
        assert shown in transient
    assert "27% 10%" in text("cart-force", "response.stiffer")
    assert "0.874, 2.288 1.271, 3.519" in text("cart-force", "response.stiffer")
    assert "4.591 N" in plain(problem("cart-displacement").nominal({}).commentary().check)


@pytest.mark.parametrize(
    ("family", "part", "sample"),
    [
        ("cart-force", "response", "trapezoid"),
        ("cart-force", "response.stiffer", "trapezoid_stiff"),
        ("cart-displacement", "driving_force", "cosine"),
        ("incline-pulley", "equilibrium", "release"),
    ],
)
def test_the_plots_pass_through_the_textbooks_samples(family, part, sample):
    import numpy as np

    pictures = (
        each for block in nominal(family)[part].steps() for each in getattr(block, "pictures", ())
    )
    (plot,) = [each for each in pictures if hasattr(each, "panels")]
    curves = {
        (series.label or panel.y_label).split("$")[1].replace("{", "").replace("}", ""): series
        for panel in plot.panels
        for series in panel.series
    }
    table = REFERENCE[family]["samples"][sample]
    rows = np.array([row for row in table["rows"] if row[0] <= curves["x_1"].x[-1]])
    assert len(rows) >= 5
    for name, column in zip(table["columns"][1:], rows.T[1:], strict=True):
        drawn = np.interp(rows[:, 0], curves[name].x, curves[name].y)
        assert drawn == pytest.approx(column, abs=0.003 * abs(column).max())


@pytest.mark.parametrize("family", [*FAMILIES, "cart"])
def test_every_key_earns_full_marks(family):
    for variant in (problem(family).nominal({}), problem(family).draw(Chance("marks"), {})):
        parts = by_name(variant)
        verdicts = graded(parts, **{name: part.key.text for name, part in parts.items()})
        assert {(each.status, each.follow_through) for each in verdicts.values()} == {
            ("correct", False)
        }


@pytest.mark.parametrize("family", FAMILIES)
def test_draws_keep_to_the_textbooks_ranges_and_rules(family):
    reference = REFERENCE[family]
    for seed in range(40):
        values = problem(family).draw(Chance(str(seed)), {}).parameters
        for name, (low, high) in reference["ranges"].items():
            assert low - 1e-6 <= values[name] <= high + 1e-6
        for rule in reference["require"]:
            larger, smaller = rule.split(" >= ") if " >= " in rule else rule.split(" <= ")[::-1]
            assert evaluate(reread(larger), values) >= evaluate(reread(smaller), values) - 1e-9
        for mistake in (each for each in reference["mistakes"].values() if "value" in each):
            formulas = (mistake["key"], answer(family, mistake["part"]))
            wrong, right = (evaluate(reread(each), values) for each in formulas)
            assert abs(wrong / right - 1) > 0.02


def mistaken(family, mistake):
    """The part that a textbook's mistake belongs to, and the whole answer with it in."""
    where, wrong = mistake["part"], mistake["key"]
    if where == "eom":
        return "eom", wrong
    if where.startswith("eom_"):
        return "eom", answer(family, "eom").replace(answer(family, where), wrong)
    if where.endswith("_eq"):
        return "equilibrium", as_values(rest(family) | {where.removesuffix("_eq"): wrong})
    if where in ("A", "b"):
        matrices = {name: answer(family, name) for name in ("A", "b")} | {where: wrong}
        return "state_space", f"{HELD_STATES}; {as_values(matrices)}"
    assert where == "required_force"
    return "driving_force", wrong


@pytest.mark.parametrize(
    ("family", "name"),
    [
        (family, name)
        for family in FAMILIES
        for name, mistake in REFERENCE[family]["mistakes"].items()
        if mistake["part"] != "x_static"
    ],
)
def test_each_mistake_that_the_textbook_lists_is_recognised(family, name):
    found = verdict(nominal(family), *mistaken(family, REFERENCE[family]["mistakes"][name]))
    assert (found.status, bool(found.mistake)) == ("incorrect", True)


@pytest.mark.parametrize(
    ("name", "said"),
    [("parallel-springs", "parallel"), ("wrong-spring", "K_2"), ("series-springs", "series")],
)
def test_the_short_cuts_to_the_static_shift_are_recognised(name, said):
    variant = problem("cart-force").draw(Chance("static"), {})
    parts = by_name(variant)
    wrong = evaluate(reread(REFERENCE["cart-force"]["mistakes"][name]["key"]), variant.parameters)
    for changed in (["x1_static"], ["x1_static", "x2_static"]):
        typed = members(parts["response"].key.text) | dict.fromkeys(changed, f"{wrong:.4g} m")
        assert said in verdict(parts, "response", as_values(typed)).message


def test_the_peak_of_a_square_pulse_is_recognised():
    parts = nominal("cart-force")
    (square,) = [each for each in parts["response"].key.mistakes if "square" in each.id]
    assert numbers(square.answer)["x1_peak"] == pytest.approx(6.850, abs=5e-4)
    assert "square pulse" in verdict(parts, "response", square.answer).message


@pytest.mark.parametrize(("count", "said"), [("6", "not the smallest"), ("3", "Springs store")])
def test_the_wrong_counts_of_states_are_recognised(count, said):
    found = verdict(nominal("cart-force"), "state_count", count)
    assert found.status == "incorrect"
    assert said in found.message


def test_the_two_cart_problems_are_the_sections_of_the_whole():
    whole = [part.key.text for part in problem("cart").nominal({}).parts]
    halves = [*nominal("cart-force").values(), *nominal("cart-displacement").values()]
    assert [part.key.text for part in halves] == whole
