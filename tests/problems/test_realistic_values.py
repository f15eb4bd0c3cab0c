"""Electrical and thermal values: their prefixes, preferred numbers and fair draws."""

import pytest

from dashpot.errors import InputError
from dashpot.problems.sampling.chance import Chance
from dashpot.problems.sampling.parameters import read_parameters
from dashpot.problems.sampling.prose import filled_prose
from dashpot.problems.sampling.requirements import confusions
from dashpot.problems.sampling.values import read_range
from dashpot.problems.writing.numbers import shown


@pytest.mark.parametrize(
    ("written", "number", "unit"),
    [
        ("4700 ohm", "4.7", r"k\Omega"),
        ("0.47 kohm", "470", r"\Omega"),
        ("2200 kohm", "2.2", r"M\Omega"),
        ("1e-5 F", "10", r"\mu F"),
        ("0.047 uF", "47", "nF"),
        ("-0.02 A", "-20", "mA"),
        ("0.5 H", "0.5", "H"),
        ("500 mH", "500", "mH"),
        ("0 V", "0", "V"),
        ("4700 N/m", "4700", "N/m"),
        ("0.002 m", "0.002", "m"),
    ],
)
def test_an_electrical_value_is_shown_with_its_natural_prefix(written, number, unit):
    parameters = read_parameters({"x": written})
    values, wanted = parameters.draw(Chance()), rf"{number}\,\mathrm{{{unit}}}"
    assert parameters.givens(values)[0].value == wanted
    assert filled_prose("{{x}}", parameters, values) == f"${wanted}$"


def test_a_result_takes_its_prefix_after_it_is_rounded():
    assert shown(999.97, "ohm") == r"1\,\mathrm{k\Omega}"


def test_a_formula_gets_the_named_unit_of_its_dimension():
    given = {"v": "12 V", "i": "3 mA", "q": "10 W", "T": "5 K", "d": "2 s"}
    given |= {"R": "= v/i", "L": "= R*d", "u": "= q/i", "R_t": "= T/q", "C_t": "= d/R_t"}
    measures = read_parameters(given).measures
    units = [measures[name].text for name in ("R", "L", "u", "R_t", "C_t")]
    assert units == ["ohm", "H", "V", "K/W", "J/K"]


@pytest.mark.parametrize(
    ("text", "members"),
    [
        ("1 to 10 kohm by E6", [1000, 1500, 2200, 3300, 4700, 6800, 10000]),
        ("470 ohm to 1.2 kohm by E12", [470, 560, 680, 820, 1000, 1200]),
        ("2 to 30 by E3 uF", [2.2e-6, 4.7e-6, 1e-5, 2.2e-5]),
        ("0.8 to 1.3 H by E24", [0.82, 0.91, 1, 1.1, 1.2, 1.3]),
        ("500 ohm to 2 kohm by 0.5 kohm", [500, 1000, 1500, 2000]),
        ("1 to 2 kohm by 500 ohm", [1000, 1500, 2000]),
    ],
)
def test_a_range_may_hold_preferred_numbers_and_mix_prefixes(text, members):
    found = read_range(text, "")
    assert [found.at(index) for index in range(found.count)] == members


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("1 to 10 kohm by E7", "E3, E6, E12 or E24"),
        ("0 to 10 kohm by E12", "above zero"),
        ("5 to 9 ohm by E3", "no number of E3"),
        ("1 kohm to 470 ohm by E12", "reversed"),
        ("1 ohm to 5 V", "mixes the units"),
        ("20 degC to 350 K", "mixes the units"),
        ("1 ft to 2 m", "mixes the units"),
    ],
)
def test_a_senseless_range_is_refused(text, words):
    with pytest.raises(InputError, match=words):
        read_range(text, "")


def test_temperatures_are_alike_by_their_degrees_celsius():
    parameters = read_parameters({"T_a": "10 to 30 degC", "T_b": "280 to 310 K"})
    found = confusions(parameters, ["T_a", "T_b"]).found
    assert not list(found({"T_a": 293.15, "T_b": 298.15}))
    assert list(found({"T_a": 293.15, "T_b": 294.15})) == ["T_a is within 10% of T_b"]


def test_only_a_models_own_resistance_is_kept_away_from_one():
    parameters = read_parameters({"R": "1 to 8 ohm"})
    assert list(confusions(parameters, ["R"]).found({"R": 1})) == ["R is within 10% of 1"]
    assert not list(confusions(parameters).found({"R": 1}))
