"""Ways in which students give an answer, on the textbook instances of the built-in problems."""

import pytest

from dashpot.grader import check
from dashpot.grader.judge import judge
from dashpot.notation.finding.text.decimals import decimals_of_the_sheet
from dashpot.problems.loading import load_problem
from tests.grader.models.marking import EXAMPLES, keys_of
from tests.grader.test_manual import DOCS, codes, rows

PERIOD = ("pendulum-wall", "period")
THRUST = ("variable-mass", "thrust_rocket")
SPEED = ("variable-mass", "effective_exhaust_speed")
ROCKET = ("variable-mass", "eom")
COUNT = ("constraints", "coordinates")
CHOICE = ("constraints", "holonomic")
SWING = ("sympathetic-pendulums", "eom")
FREQUENCIES = ("sympathetic-pendulums", "frequencies")
MODES = ("sympathetic-pendulums", "modes")
BEATS = ("sympathetic-pendulums", "beats")
CART = ("cart", "eom")
MODEL = ("cart", "state_space")
FORCES = ("cart", "fbd")
FIRST = "M1 x1'' = fa - K1 x1 - B1 x1' + K2(x2 - x1)"
SECOND = "M2 x2'' = -K2(x2 - x1) - B2 x2'"
RATES = "x1' = v1\nM1 v1' = fa - K1 x1 - B1 v1 + K2(x2-x1)\nx2' = v2\nM2 v2' = K2(x1-x2) - B2 v2"

RIGHT = [
    (PERIOD, "With L = 1 m and g = 9.81 m/s^2 the period is 2.006 s"),
    (PERIOD, "omega = 3.132 rad/s, f = 0.498 Hz, T = 2.006 s"),
    (PERIOD, "T =\n\n    2.0061\n\n% seconds"),
    (PERIOD, "2.006 s or 2006 ms"),
    (PERIOD, "2.006 s per cycle"),
    (PERIOD, "<Quantity(2.00607, 'second')>"),
    (THRUST, "21 494 N, which is less than 24000 N"),
    (THRUST, "21494n"),
    (THRUST, "21494 N, so about 21 kN"),
    (SPEED, "2149 ms-1"),
    (ROCKET, "m(t) dv/dt = T - m(t) g, with m(t) = M0 - Qt and T = Qw + (px-pa)Ax"),
    (ROCKET, "a = (Qw + (px-pa)Ax)/(M0-Qt) - g"),
    (COUNT, "5 (2 position + 3 orientation)"),
    (COUNT, "You need five coordinates, two for the position and three for the orientation."),
    (COUNT, "x, y, phi, theta, psi so 5"),
    (CHOICE, "The rolling constraint is not integrable, so the system is non-holonomic."),
    (CHOICE, "It is not holonomic."),
    (CHOICE, "It is nonholonomic rather than holonomic"),
    (SWING, "th1''+g/L th1+ka²/mL²(th1-th2)=0\nth2''+g/L th2+ka²/mL²(th2-th1)=0"),
    (SWING, "I = mL^2\nI alpha1 = -mgL th1 + ka^2(th2-th1)\nI alpha2 = -mgL th2 - ka^2(th2-th1)"),
    (
        SWING,
        "M = m*L^2*eye(2); K = [m*g*L+k*a^2, -k*a^2; -k*a^2, m*g*L+k*a^2]\nM*theta'' + K*theta = 0",
    ),
    (
        SWING,
        "mL^2 θ1'' = -mgL sin θ1 + k a^2 (sin θ2 - sin θ1) cos θ1\nsmall angles: sin θ ≈ θ\n"
        "mL^2 θ1'' + mgL θ1 + ka^2(θ1-θ2) = 0\nlikewise mL^2 θ2'' + mgL θ2 + ka^2(θ2-θ1) = 0",
    ),
    (FREQUENCIES, "sqrt(g/L), sqrt((mgL + 2ka²)/mL²)"),
    (FREQUENCIES, "w1 = sqrt(g/L) = 3.50 rad/s\nw2 = sqrt(g/L + 2k a^2/(m L^2)) = 3.79 rad/s"),
    (MODES, "w1=3.5rad/s v1=[1 1] w2=3.79rad/s v2=[1 -1]"),
    (MODES, "w1 = 3.502 rad/s, theta2/theta1 = 1\nw2 = 3.788 rad/s, theta2/theta1 = -1"),
    (BEATS, "t_transfer = π/Δω = 10.99 s\nT_beat = 2 t_transfer = 21.98 s"),
    (BEATS, "The beat period is 21.98 s, and the transfer takes 10.99 s."),
    (CART, f"{FIRST}\n{SECOND}\nCheck: at rest K1 x1 = fa"),
    (
        MODEL,
        RATES,
    ),
    (
        MODEL,
        "y = [x1 x1dot x2 x2dot]';\ndy(1) = y(2);\n"
        "dy(2) = (fa - K1*y(1) - B1*y(2) + K2*(y(3)-y(1)))/M1;\ndy(3) = y(4);\n"
        "dy(4) = (-K2*(y(3)-y(1)) - B2*y(4))/M2;",
    ),
    (FORCES, "M1: fa, -K1 x1, -B1 v1, K2(x2-x1) (right is +)\nM2: -K2(x2-x1), -B2 v2"),
]
TO_THE_INSTRUCTOR = [
    (PERIOD, "2.006 s or 2.1 s"),
    (PERIOD, "2.006 or 2.1 s"),
    (PERIOD, "2.006 s % or maybe 2.1 s"),
    (PERIOD, "It is not 2.006 s"),
    (PERIOD, "less than 2.006 s"),
    (PERIOD, "The half period is 2.006 s"),
    (PERIOD, "2.006 s, doubled"),
    (PERIOD, "My first guess was 2.006 s but that is wrong"),
    (PERIOD, "see the attached photo"),
    (PERIOD, "Kindly refer to page 2 of my handwritten sheet."),
    (COUNT, "at most 5"),
    (COUNT, "twenty five"),
    (PERIOD, "2.006 s = 2.5 s"),
    (PERIOD, "T = 2.006 s\nT4 = 0.5015 s"),
    (COUNT, "5 or 6 idk"),
    (COUNT, "5, not 6"),
    (CHOICE, "maybe not holonomic"),
    (CHOICE, "(a) nonholonomic"),
    (FREQUENCIES, "w1^2 = sqrt(g/L)\nw2 = sqrt(g/L + 2ka^2/(mL^2))"),
    (CART, f"{FIRST}\n{SECOND}\nM2 x2'' = K2(x2 - x1) - B2 x2'"),
    (CART, f"{FIRST}\n{SECOND}\nso M2 x2'' + B2 x2' + K2(x2 - x1 = 0"),
    (CART, f"{FIRST}\n{SECOND}, K1 x3"),
]
UNREADABLE = [
    (PERIOD, "T != 2.006 s"),
    (PERIOD, "2.006 s times two"),
    (CART, f"{FIRST} - friction\n{SECOND}"),
    (CART, f"{FIRST} thta\n{SECOND}"),
    (CART, "T = K2(x2 - x1)\nM1 x1'' = fa - K1 x1 - B1 x1' + T\nT = K2 x2\nM2 x2'' = -T - B2 x2'"),
    (
        SWING,
        "M = f(2)\nM L^2 θ1'' = -mgL θ1 + ka^2(θ2-θ1)\nM L^2 θ2'' = -mgL θ2 - ka^2(θ2-θ1)",
    ),
]
WRONG = [
    (PERIOD, "T = 2pi/w = 2.35 s, since w = 2.67 rad/s"),
    (PERIOD, "minus 2.006 s"),
    (PERIOD, "12.6 s per cycle"),
    (SPEED, "2149 ms"),
    (CART, f"{FIRST}\n{SECOND}\n=> M2 x2'' + B2 x2' + K2 x2 + K2 x1 = 0"),
    (CART, f"{FIRST}\n{SECOND}\nx1 = x2"),
    (
        MODEL,
        RATES.replace("K1 x1", "K1 x1^2"),
    ),
    (FORCES, "M1: fa, -K1 x1, -B1 v1, K2(x2-x1) (left is +)\nM2: -K2(x2-x1), -B2 v2"),
    (FREQUENCIES, "w1 = sqrt(g/L) = sqrt(L/g)\nw2 = sqrt(g/L + 2ka^2/(mL^2))"),
]
STATUSES = {
    "correct": RIGHT,
    "review": TO_THE_INSTRUCTOR,
    "invalid": UNREADABLE,
    "incorrect": WRONG,
}


def verdict(where, answer):
    problem, part = where
    return judge(answer, keys_of(problem, seed=None)[part])


@pytest.mark.parametrize("status", STATUSES)
def test_each_answer_gets_its_verdict(status):
    found = [(answer, verdict(where, answer).status) for where, answer in STATUSES[status]]

    assert [pair for pair in found if pair[1] != status] == []


@pytest.mark.parametrize("row", list(rows(DOCS / "reading.md", "verdict")), ids=str)
def test_the_manuals_examples(row):
    (answer,), (key,) = codes(row["the student writes"]), codes(row["key"])
    found = check(answer.replace("⏎", "\n"), key, row["kind"], "m k b g L", "x v", "m k b g L")

    assert found.status == row["verdict"]


def test_the_verdict_shows_what_was_taken_and_what_was_set_aside():
    found = verdict(PERIOD, "Using the small-angle formula,\nT = 2.006 s\nThanks!")

    assert found.read_as == "2.006 s"
    assert found.set_aside == ("Using the small-angle formula", "Thanks!")


@pytest.mark.parametrize("answer", ["so it is what it was", "I ran out of time"])
def test_a_message_about_words_blames_no_fragment(answer):
    for where in (PERIOD, CART, FREQUENCIES, COUNT, MODEL, FORCES):
        assert "among these words" in verdict(where, answer).message


def test_a_message_lists_only_the_symbols_of_the_problem():
    message = verdict(ROCKET, "so M a = Q w + c, where M = M0 - Q t").message

    assert "`c` is not in this problem" in message and ", M," not in message


@pytest.mark.parametrize("at_rest", ["ū", r"\bar{u}", "ubar"])
def test_states_may_be_copied_from_the_question_with_their_operating_point(at_rest):
    parts = load_problem(str(EXAMPLES / "linkages" / "spring-pendulum.toml")).nominal({}).parts
    (key,) = (part.key for part in parts if part.key.kind == "state_space")
    answer = key.text.replace("u - m*g/k", f"u - {at_rest}")

    assert answer != key.text and judge(answer, key).status == "correct"


@pytest.mark.parametrize(
    ("kind", "key", "answer"),
    [
        ("expression", "0 < K < 48", "Routh: 6*8 > K and K > 0\nso it is stable for 0 < K < 48."),
        ("set", "-1 + 2*i; -1 - 2*i", "s^2 + 2s + 5 = 0 so s = -1 + 2j or s = -1 - 2j"),
        ("set", "-1; -2", "(s+1)(s+2) = 0\ns = -1, -2"),
        ("expression", "2*K", "y = 2K since y' = 0"),
        ("expression", "0", "zero, since it is type 1"),
        ("quantity", "4.7 uF", "use a 4.7 uF capacitor rated 50 V"),
        ("quantity", "45 degC", "T = 20 + 25 = 45 °C (318 K)"),
        ("quantity", "6.48 deg", "6.48 [deg]"),
    ],
)
def test_every_kind_of_value_is_found_among_words(kind, key, answer):
    assert check(answer, key, kind, symbols="K").status == "correct"


@pytest.mark.parametrize(
    ("key", "answer"), [("1 s", "57.3 degrees"), ("2 s", "2 rads"), ("5 N*s/m", "5 newtons/m")]
)
def test_the_s_of_a_plural_is_no_second(key, answer):
    assert check(answer, key, "quantity").status == "incorrect"


@pytest.mark.parametrize(
    ("key", "answer", "status"),
    [
        ("2 kg", "2 kgs", "correct"),
        ("2 kg", "2 Kgs", "correct"),
        ("2 kg/s", "2 kgs/s", "correct"),
        ("0.02 m", "2 cms", "correct"),
        ("2000 m", "2 kms", "correct"),
        ("2 kg/s", "2 kgs-1", "correct"),
        ("2 kg", "2 kgs-1", "incorrect"),
        ("2 m", "2 ms", "incorrect"),
        ("2 N", "2 Ns", "incorrect"),
        ("2 N*m", "2 Nms", "incorrect"),
        ("2 Pa", "2 Pas", "incorrect"),
        ("2 kN/m", "2 kNs/m", "incorrect"),
    ],
)
def test_only_a_mass_or_a_length_is_abbreviated_in_the_plural(key, answer, status):
    assert check(answer, key, "quantity").status == status


def test_whoever_checks_a_hedge_is_asked_to_retype_it():
    assert check("2.006 s or 2.1 s", "2.006 s", "quantity").status == "invalid"


def test_without_the_symbols_units_a_doubtful_form_stays_doubtful():
    assert check("k a^2/m L^2", "k*a^2/(m*L^2)", symbols="k a m L").status == "invalid"


@pytest.mark.parametrize(
    ("other", "meant"),
    [
        ("7,2°", "2.006 s"),
        ("0.437 rad/s", "2006 s"),
        ("[1,2]", "2,006 s"),
        ("7,2° 0.4 m", "2,006 s"),
    ],
)
def test_the_rest_of_the_sheet_says_what_a_comma_is(other, meant):
    assert decimals_of_the_sheet({"1a": "2,006 s", "1b": other})["1a"] == meant
