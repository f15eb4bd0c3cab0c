"""Keys in a student's own numbers: placeholders, zeros, and tolerances."""

import pytest

from dashpot.grader.judge import judge
from dashpot.problems.loading import load_problem
from dashpot.problems.validation import validate
from tests.problems.authored import draws, edited, keys, load, refusal

INVERSE = r"""
title = "An inverse transform"
text = 'Let $X(s) = \dfrac{ {{c}} }{s(s + {{a}})}$.'
ask = ["x"]
nominal = { a = "3", c = "10" }
[given]
a = "2 to 4"
c = "10 to 30"
m = "2 kg"
g = "9.81 m/s^2"
[parts.x]
prompt = 'Find $x(t)$.'
key = "{{c/a}}*(1 - exp(-{{a}}*t))"
mistakes = [{ answer = "{{c}}*(1 - exp(-{{a}}*t))", say = "Divide by a." }]
"""
KEY = 'key = "{{c/a}}*(1 - exp(-{{a}}*t))"'
PLAIN = INVERSE.partition("mistakes")[0]
COMPONENT = """
title = "A component"
text = "{{F}} at {{theta}}"
ask = ["H", "W", "V", "own"]
nominal = { F = "20 N", theta = "90 deg" }
[given]
F = "20 to 50 by 5 N"
theta = "30 to 120 by 30 deg"
d = "3 m"
[steps]
H = { formula = "F*cos(theta)", unit = "N" }
W = { formula = "H*d", unit = "J" }
V = { formula = "F*sin(theta)", unit = "N" }
[mistakes]
swapped = { step = "V", formula = "F*cos(theta)", say = "That is the other component." }
[parts.own]
prompt = "Find the moment."
key = "F*d*sin(2*theta)"
unit = "N*m"
"""


def is_right(answer, key):
    return judge(answer, key).status == "correct"


@pytest.mark.parametrize(
    ("answer", "right"),
    [
        ("10/3*(1 - exp(-3t))", True),
        ("3.33 - 3.33 exp(-3t)", True),
        ("3.333*(1 - exp(-3t))", True),
        ("(c/a)*(1 - exp(-a t))", True),
        ("3*(1 - exp(-3t))", False),
        ("3.33*(1 - exp(-4t))", False),
    ],
)
def test_a_key_is_worked_out_from_the_students_values(tmp_path, answer, right):
    key = keys(load(tmp_path, INVERSE).nominal({}))["x"]

    assert key.text == "(10/3)*(1 - exp(-3*t))"
    assert key.mistakes[0].answer == "10*(1 - exp(-3*t))"
    assert is_right(answer, key) == right


def test_every_draw_takes_its_own_numbers_rounded(tmp_path):
    problem = load(tmp_path, INVERSE)
    for variant in draws(problem, 20):
        a, c = variant.parameters["a"], variant.parameters["c"]
        assert is_right(f"{c / a:.3g}*(1 - exp(-{a:g}*t))", keys(variant)["x"])
    assert not validate(problem, 10).faults


@pytest.mark.parametrize(
    ("settings", "text"),
    [
        ('key = "{{c/a}} rad/s"', "3.3333333 rad/s"),
        ('key = "{{c/a}} cm"', "3.3333333 cm"),
        ('key = "{{c/a}}"\nunit = "cm"', "3.3333333 cm"),
        ('key = "{{m*g}}"\nunit = "kN"', "0.01962 kN"),
        ('key = "{{c/a}} m"', "(10/3)*m"),
        ('key = "{{c - a}}"\nkind = "count"', "7"),
        ('key = "-{{a}}; {{c/a}}"\nkind = "set"', "-3; 10/3"),
        ('key = "[[0, 1], [-{{c}}, {{-a}}]]"\nkind = "matrix"', "[[0, 1], [-10, -3]]"),
        ('key = "{{0, 1}, {c, a}}"\nkind = "matrix"', "[[0, 1], [c, a]]"),
    ],
)
def test_placeholders_work_in_a_key_of_any_kind(tmp_path, settings, text):
    assert keys(load(tmp_path, edited(PLAIN, KEY, settings)).nominal({}))["x"].text == text


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("{{c/a}} and {{m*g}}", r"$\frac{10}{3}$ and $19.62\,\mathrm{N}$"),
        (r"$\frac{{a}}{{c}}$", r"$\frac{3}{10}$"),
        ("${{a - c}}^2$", r"${\left(-7\right)}^2$"),
        *((x, x) for x in (r"$\frac{{m g}}{{2 a}}$", r"${{x^2}} e^{{-a t}}$", r"${{\rm d}}x$")),
    ],
)
def test_prose_takes_formulas_and_leaves_latex_alone(tmp_path, written, shown):
    variant = load(tmp_path, edited(INVERSE, "Find $x(t)$.", written)).nominal({})

    assert variant.parts[0].prompt[0].text == shown


@pytest.mark.parametrize(
    ("old", "new", "place", "said"),
    [
        ("{{c/a}}*", "{{c/z}}*", "parts.x.key", "z"),
        ("{{c/a}}*", "{{c/a}*", "parts.x.key", "do not match"),
        ("{{c/a}}*", "{{sqrt(a - c)}}*", "parts.x.key", "no real value where a = "),
        ('"{{c}}*', '"{{q}}*', "parts.x.mistakes[1].answer", "q"),
        ("Find $x(t)$.", "${{c/z}}$", "parts.x.prompt", "z"),
        ("Find $x(t)$.", "{{c/a} m", "parts.x.prompt", "do not match"),
        ("Find $x(t)$.", "{{c/(a - a)}}", "parts.x.prompt", "no real value"),
        ("Find $x(t)$.", "{{m + g}}", "parts.x.prompt", "same sum"),
    ],
)
def test_a_placeholder_that_cannot_be_worked_out_is_refused(tmp_path, old, new, place, said):
    error = refusal(tmp_path, edited(INVERSE, old, new))

    assert error.place == place
    assert said in error.cause


def test_a_force_at_right_angles_has_no_component(tmp_path):
    found = keys(load(tmp_path, COMPONENT).nominal({}))

    assert [key.text for key in found.values()] == ["0 N", "0 J", "20 N", "0 N*m"]
    assert found["V"].mistakes[0].answer == "0 N"
    for answer in ("0", "0 N", "0.0 N", "-0 kN", "1.2e-15 N", "-0.004 N"):
        assert is_right(answer, found["H"]), answer
    assert not any(is_right(answer, found["H"]) for answer in ("0.1 N", "0 m", "20 N"))
    assert is_right("0.01 J", found["W"])
    assert not is_right("0", found["V"])


def test_a_truly_tiny_key_does_not_accept_zero(tmp_path):
    text = edited(COMPONENT, "F*d*sin(2*theta)", "F*d*5e-17")
    key = keys(load(tmp_path, text).nominal({}))["own"]

    assert is_right("3e-15 N*m", key)
    assert not is_right("0 N*m", key)


def test_a_pole_at_zero_may_be_typed_as_a_computer_prints_it(tmp_path):
    text = """title = "A free block"
    ask = ["poles"]
    [system]
    m = { mass = "2 kg", moves = "x" }
    b = { damper = "6 N*s/m", ends = ["ground", "m"] }"""
    key = keys(load(tmp_path, text).nominal({}))["poles"]

    assert is_right("-3; 1.1e-16", key)
    assert not is_right("-3; 0.1", key)


def test_loads_that_balance_move_nothing(tmp_path):
    text = """title = "Held up"
    ask = ["response"]
    [system]
    m = { mass = "0.7 kg", moves = "x", along = "down" }
    k = { spring = "50 N/m", ends = ["ground", "m"] }
    b = { damper = "3 N*s/m", ends = ["ground", "m"] }
    f = { force = "6.867 N", on = "m", along = "up" }"""
    key = keys(load(tmp_path, text).nominal({}))["response"]

    assert key.text == "x_peak = 0 m; x_static = 0 m"


@pytest.mark.parametrize(
    ("part", "right", "wrong"),
    [
        ("t_peak_1", ["1.01 s", "1.013 s"], ["1.00 s", "1.003 s"]),
        ("t_peak_2", ["2.03 s", "2.026 s"], ["2.016 s", "2.02 s", "2.006 s"]),
        ("period", ["2.0 s"], ["2.1 s"]),
        ("impact_rate", [".44 rad/s"], [".45 rad/s"]),
        ("peak_2", ["6.5 deg"], ["6.4 deg"]),
    ],
)
def test_leaving_out_the_contact_time_is_wrong_though_it_is_short(part, right, wrong):
    [posed] = [
        each for each in load_problem("pendulum-wall").nominal({}).parts if each.name == part
    ]

    assert [x for x in right + wrong if is_right(x, posed.key)] == right
    assert ("four significant figures" in posed.entry.figures) == part.startswith("t_")


@pytest.mark.parametrize("contact", ["0.02 s", "0.005 s", "0.002 s", "0.0005 s"])
def test_no_mistake_passes_whatever_is_set_and_the_figures_asked_for_suffice(contact):
    for part in load_problem("pendulum-wall").nominal({"t_c": contact}).parts[3:]:
        number, unit = part.key.text.split()
        words = {"four": 4, "five": 5, "six": 6}
        figures = next((n for word, n in words.items() if word in part.entry.figures), 3)
        assert is_right(f"{float(number):.{figures}g} {unit}", part.key)
        others = [each.answer for each in part.key.mistakes if each.answer != part.key.text]
        assert not [answer for answer in others if is_right(answer, part.key)]


def test_only_the_value_that_a_mistake_moves_is_held_more_closely(tmp_path):
    text = """title = "Lightly damped"
    ask = ["damping"]
    [system]
    m = { mass = "2 kg", moves = "x" }
    k = { spring = "200 N/m", ends = ["ground", "m"] }
    b = { damper = "4.8 N*s/m", ends = ["ground", "m"] }"""
    key = keys(load(tmp_path, text).nominal({}))["damping"]

    assert is_right("omega_n = 10 rad/s; zeta = 0.121", key)
    assert not is_right("omega_n = 9.928 rad/s; zeta = 0.12", key)  # the damped frequency


@pytest.mark.parametrize(
    ("x1_peak", "x1_time", "x1_static", "right"),
    [
        (1.097, 6.295, 1, True),
        (1.1, 6.4, 1, True),
        (1.08, 4.8, 1, True),  # the first crest is nearly as high
        (1.1, 5.6, 1, False),  # the trough between them
        (1.05, 6.3, 1, False),
        (1.1, 6.3, 1.015, False),  # a static value is calculated
    ],
)
def test_a_plot_is_read_to_the_tolerance_of_a_plot(x1_peak, x1_time, x1_static, right):
    key = keys(load_problem("cart").nominal({}))["response.stiffer"]
    answer = f"x1_peak = {x1_peak} m; x1_peak_time = {x1_time} s; x1_static = {x1_static} m; "

    assert (
        is_right(f"{answer}x2_peak = 1.45 m; x2_peak_time = 5.5 s; x2_static = 1 m", key) == right
    )
