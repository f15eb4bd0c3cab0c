"""By each platform's own rules, the key earns full marks and no listed mistake does."""

import re
from collections import Counter

import pytest

from dashpot.generator.quizzes.export import export_quiz
from dashpot.generator.quizzes.merging import merged
from dashpot.generator.quizzes.numbers import number_fields
from dashpot.generator.quizzes.tidying import tidied
from dashpot.grader.key import Key
from tests.commands import assignment_file
from tests.quizzes import canvas, moodle
from tests.quizzes.checking import CHECKS

EVERY_KIND = (
    "car-suspension",  # forces, equations, a transfer function, complex poles
    'incline-pulley\nparts = ["blocks", "equilibrium"]',
    'spindle-motor\nparts = ["state_space"]\npoints = 3',
    'phono-stage\nparts = ["bode"]',
    "antenna-pointing\npoints = 7",  # an inequality, decibels and a phase
    "magnetic-levitation",  # deviations, real poles, a choice of its own
    'feed-pump\nparts = ["fourier"]',  # numbers and formulas in one part
    "constraints",  # counts
)


def exported(folder, format, *entries, variants=2, top=""):
    out = folder / f"quiz.{format}"
    return export_quiz(assignment_file(folder, *entries, top=top), format, variants, out).quiz, out


@pytest.mark.parametrize("format", CHECKS)
def test_the_platform_and_the_grader_agree_on_every_kind_of_answer(tmp_path, format):
    quiz, out = exported(tmp_path, format, *EVERY_KIND)

    assert quiz.left_out == ()
    assert [len(pool.variants) for pool in quiz.pools] == [2] * len(EVERY_KIND)
    CHECKS[format](quiz, out)


def test_options_vary_and_neither_place_nor_length_marks_the_right_one(tmp_path):
    _, out = exported(tmp_path, "canvas", 'hanging-masses\nparts = ["eom"]', variants=24)
    (group,) = canvas.read(out).groups
    keys = [(item.options, *item.right) for item in group.items]

    assert len({frozenset(options) for options, _ in keys}) > 12
    assert max(Counter(place for _, place in keys).values()) <= 12
    for extreme in (min, max):
        assert sum(extreme(options, key=len) == options[at] for options, at in keys) <= 14
    for item in group.items:
        assert [not each for each in item.comments] == [n in item.right for n in range(4)]


@pytest.mark.parametrize(
    ("credit", "most"),
    [
        ("", 0),
        ("reward_guessable = true", 0.5),
        ("reward_guessable = 1\nrecognised_mistake = 1", 0.9),
    ],
)
def test_a_wrong_option_earns_only_what_the_policy_gives_to_guesses(tmp_path, credit, most):
    entry = 'car-suspension\nparts = ["transfer_function"]'
    _, out = exported(tmp_path, "moodle", entry, variants=1, top=f"[credit]\n{credit}")
    ((field,),) = (question.fields for question in moodle.read(out))

    assert sorted(each.fraction for each in field.answers)[-2:] == [most, 1]


def boxes(kind, text, **details):
    fields = number_fields(Key(kind, text, details=details), []).get("", [])
    return [[(each.value, each.tolerance) for each in field.right] for field in fields], fields


def test_a_tiny_number_is_entered_in_a_power_of_ten():
    targets, (field,) = boxes("quantity", "-4.7e-05 F")

    assert targets == [[(-47, 0.47)]]
    assert field.unit == r"\times 10^{-6}\,\mathrm{F}"


def test_a_phase_may_be_a_whole_turn_off():
    assert boxes("quantity", "-120 deg", is_phase=True)[0] == [[(-120, 1), (-480, 1), (240, 1)]]


@pytest.mark.parametrize("margin", ["inf dB", "12 dB"])
def test_the_way_to_enter_infinity_is_printed_whether_or_not_it_is_right(margin):
    targets, (field,) = boxes("quantity", margin, may_be_infinite=True, gain_unit="")

    assert field.note == "If it is infinite, enter 999999."
    assert targets[0][0][0] == (999_999 if "inf" in margin else 12)


def test_a_level_that_three_figures_would_miss_asks_for_four():
    assert boxes("quantity", "120.4 dB", gain_unit="")[1][0].figures == 4


def test_poles_are_asked_in_an_order_unless_that_is_in_doubt():
    targets, _ = boxes("set", "-9; -1 - 2*i; -3; -1 + 2*i", unit="1/s")

    assert [value for ((value, _),) in targets] == [-3, -9, -1, 2]
    assert boxes("set", "-1 + 2*i; -1 - 2*i; -5 + 2*i; -5 - 2*i")[0] == []
    assert boxes("set", "-1 + 2*i; 3")[0] == []


@pytest.mark.parametrize(
    ("kind", "one", "other"),
    [
        ("expression", "R/(L*s + R + R*L/C)", "C*R/(R*C + L*(R + s*C))"),
        ("expression", "(L*s + R)/1", "R + s*L"),
        ("matrix", "[[0, -(1/R + 1/L)/C]]", "[[0, -1/(C*L) - 1/(R*C)]]"),
    ],
)
def test_equal_formulas_are_written_alike(kind, one, other):
    key = Key(kind, one, ("R", "L", "C", "s"))

    assert tidied(key, one, 4) == tidied(key, other, 4)


def test_in_numbers_the_right_option_is_written_as_the_mistakes_are(tmp_path):
    (tmp_path / "own.toml").write_text(
        """title = "A block"
        ask = ["eom", "state_space"]
        parts = { eom = { numbers = true }, state_space = { numbers = true } }
        [system]
        m = { mass = "4 kg", moves = "x" }
        k = { spring = "100 to 400 by 50 N/m", ends = ["wall", "m"] }
        b = { damper = "1 to 4 N*s/m", ends = ["wall", "m"] }
        f = { force = "10 to 30 by 5 N", on = "m" }"""
    )
    (pool,) = exported(tmp_path, "moodle", "own.toml", variants=1)[0].pools
    (equations,), (matrices,) = pool.variants[0].fields.values()

    assert not any("/" in each.text for each in (*equations.options, *matrices.options))
    for each in equations.options:  # the highest rate alone on the left
        assert not any(re.search(" [-+] .* = ", line) for line in each.text.split("; "))


def test_each_accepted_estimate_of_a_settling_time_is_accepted():
    assert boxes("quantity", "9.4 s", also=["10 s"])[0] == [[(9.4, 0.094), (10, 0.1)]]


def test_two_mistakes_are_made_together_only_where_they_do_not_meet():
    key = Key("system", "m*x'' = -k*x - b*x' + f", ("m", "k", "b"), ("x", "f"))
    spring, no_force = "m*x'' = k*x - b*x' + f", "m*x'' = -k*x - b*x'"

    assert merged(key.text, spring, no_force, key) == "m*x'' = k*x - b*x'"
    assert merged(key.text, no_force, "m*x'' = -k*x - b*x' - f", key) == ""


def test_a_canvas_item_shows_what_its_part_leans_on(tmp_path):
    _, out = exported(tmp_path, "canvas", "thermocouple", "door-closer", variants=1)
    texts = {each.title[:2]: each.items[0].text for each in canvas.read(out).groups}

    assert "that you identify" in texts["1b"]
    assert set(re.findall("<img.*?>", texts["1a"])) == set(re.findall("<img.*?>", texts["1b"]))
    assert texts["2b"].count("the Laplace transform of") == 1
