import math

import pytest

from dashpot.errors import InputError
from dashpot.problems.formulas.measures import read_measure
from dashpot.problems.sampling.chance import Chance
from dashpot.problems.sampling.parameters import read_parameters
from dashpot.problems.sampling.prose import filled_prose
from dashpot.problems.sampling.values import read_range
from tests.problems.authored import CARTS, REBOUND, draws, edited, load


@pytest.mark.parametrize(
    ("text", "members"),
    [
        ("3 kg", [3]),
        ("2 to 5 kg", [2, 3, 4, 5]),
        ("2 kg to 3 kg by 0.5 kg", [2, 2.5, 3]),
        ("0.1 to 0.4 m", [0.1, 0.2, 0.3, 0.4]),
        ("0.50 to 0.53", [0.5, 0.51, 0.52, 0.53]),
        ("10 to 35 by 10 cm", [0.1, 0.2, 0.3]),
        ("1e3 to 3e3 N/m", [1000, 2000, 3000]),
        ("−1 to 1 kN", [-1000, 0, 1000]),
    ],
)
def test_a_range_holds_exactly_its_round_values(text, members):
    found = read_range(text, "")
    assert [found.at(index) for index in range(found.count)] == members


def test_formulas_may_come_in_any_order_and_keep_the_unit_of_their_source():
    parameters = read_parameters({"c": "= 2*b", "b": "= a/3", "a": "30 cm", "s": "= sin(a/b)"})
    values = parameters.draw(Chance())
    assert values["c"] == pytest.approx(0.2)
    assert [given.value for given in parameters.givens(values, "c")] == [r"20\,\mathrm{cm}"]


def test_a_placeholder_is_filled_in_maths_and_out_of_it():
    parameters = read_parameters({"m1": "2 kg"})
    filled = filled_prose(r"{{m_1}}, \$5, $2\cdot{{ m1 }}$ {{7*7}}", parameters, {"m_1": 2})
    assert filled == r"$2\,\mathrm{kg}$, \$5, $2\cdot{2\,\mathrm{kg}}$ {{7*7}}"


def test_draws_hide_no_swapped_subscript_and_no_missing_mass(tmp_path):
    for variant in draws(load(tmp_path, CARTS), 60):
        values = variant.parameters
        assert abs(values["m_1"] / values["m_2"] - 1) >= 0.1
        assert abs(values["k_1"] / values["k_2"] - 1) >= 0.1
        assert values["m_2"] in (1.5, 2, 2.5, 3, 3.5, 4)


def test_a_fairness_rule_that_the_ranges_cannot_meet_gives_way(tmp_path):
    text = edited(REBOUND, '"0.5 to 1.5 m"', '"0.98 to 1.02 m"')
    lengths = {variant.parameters["L"] for variant in draws(load(tmp_path, text), 40)}
    assert lengths == {0.98, 0.99, 1, 1.01, 1.02}


def test_a_mistake_never_lands_near_the_key_where_that_can_be_avoided(tmp_path):
    text = edited(REBOUND, '"0.50 to 0.85 by 0.05"', '"0.90 to 0.99"')
    for variant in draws(load(tmp_path, text), 40):
        assert 1 / math.sqrt(variant.parameters["e"]) > 1.02


def test_requirements_may_name_steps_and_quantities(tmp_path):
    text = 'require = ["20 deg <= theta_1 < 25 deg", "L > 60 cm"]\n' + REBOUND
    for variant in draws(load(tmp_path, text), 20):
        assert 20 <= float(variant.parts[1].key.text.split()[0]) < 25
        assert variant.parameters["L"] > 0.6


def test_a_unit_in_a_requirement_is_told_from_a_symbol_by_its_dimension(tmp_path):
    text = 'title = "A"\nask = ["w"]\nrequire = ["h <= 3 m"]\n[given]\nh = "2 to 9 m"\n'
    text += 'm = "5 kg"\n[steps]\nw = { formula = "m*h", unit = "kg*m" }'
    assert {variant.parameters["h"] for variant in draws(load(tmp_path, text), 20)} == {2, 3}


def test_wording_tolerance_and_the_order_of_lines_leave_the_numbers_alone(tmp_path):
    reordered = edited(REBOUND, 'L = "0.5 to 1.5 m"\n', "").replace(
        "[steps]", 'L = "0.5 to 1.5 m"\n[steps]'
    )
    other = edited(reordered, '["v_2", "theta_1"]', '["v_2"]') + "[parts.v_2]\nrtol = 0.2"
    first, second = (draws(load(tmp_path, text), 20) for text in (REBOUND, other))
    assert [each.parameters for each in first] == [each.parameters for each in second]


def test_an_override_changes_its_own_value_and_what_follows_from_it(tmp_path):
    problem = load(tmp_path, edited(CARTS, '"50 to 200 by 25 N/m"', '"= 2*k_1"'))
    before = problem.draw(Chance("a"), {}).parameters
    after = problem.draw(Chance("a"), {"k1": "0.7 kN/m", "b": "3"}).parameters
    assert after == {**before, "k_1": 700, "k_2": 1400, "b": 3}


@pytest.mark.parametrize(
    ("overrides", "words"),
    [
        ({"k_3": "1"}, "Did you mean"),
        ({"m_1": "2 m"}, "Give it in kg"),
        ({"m_1": "-2"}, "m_1 > 0"),
        ({"m_1": "nan"}, "cannot be read"),
        ({"m_1": "2 to 3 kg"}, "one value"),
    ],
)
def test_a_senseless_override_is_refused(tmp_path, overrides, words):
    with pytest.raises(InputError, match=words):
        load(tmp_path, CARTS).nominal(overrides)


@pytest.mark.parametrize(("unit", "si"), [("mg/h", "kg/s"), ("kN*s/m", "N*s/m")])
def test_a_flow_of_mass_is_not_shown_as_a_damping_coefficient(unit, si):
    assert read_measure(unit, "").in_si.text == si
