"""Formulas in t, s and n, gains, phases and infinite values, as students type them."""

from dataclasses import replace

import pytest

from dashpot.grader.credit import Policy
from dashpot.grader.judge import judge
from dashpot.grader.key import Key, Mistake
from dashpot.grader.problem import grade_problem
from dashpot.notation.browser import script
from tests.grader.responses.rounding import key_of, misjudged
from tests.grader.two_readers import disagreements, random_answers


def gain_and_phase(text, unit="", **details):
    gain, phase = (line.partition(" =")[0] for line in text.split("; "))
    members = {
        gain: {"kind": "quantity", "gain_unit": unit, **details},
        phase: {"kind": "quantity", "is_phase": True, **details},
    }
    return Key("values", text, ("m", "k"), details={"members": members})


SINE, WARMING = key_of("4.4685*sin(200*t - 155.72*deg)"), key_of("21.534 - 1.534*exp(-t/1000)")
MOTOR = key_of("100 - 100.503*exp(-t) + 0.503*exp(-200*t)")
STIFF = key_of("10000*exp(-10000*t) + 0.01*exp(-0.001*t)")
# Poles at -1.104 and -1.196, after a unit step.
CLOSE = key_of("1 - 13*exp(-1.104*t) + 12*exp(-1.196*t)")
PULSE = key_of("1 - exp(-1000*t) - (1 - exp(-1000*(t - 2)))*heaviside(t - 2)")
TRANSFORM = key_of("1/(s*(s + 1)*(s + 7))", "s")
_TERM = {"kind": "expression", "function_of": "n", "numeric": True, "atol": 1e-8}
SQUARE = Key("values", "b_n = 10*(1 - (-1)^n)/(pi*n)", ("n",), details={"members": {"b_n": _TERM}})
TRIANGLE = Key("values", "b_n = 8*sin(pi*n/2)/(pi*n)^2", ("n",), details=SQUARE.details)
POINT = gain_and_phase("gain = -41.18 dB; phase = -226.4 deg", "m/N")
FAINT = gain_and_phase("gain = -104.4 dB; phase = -0.4 deg")
MARGINS = gain_and_phase("gain_margin = inf dB; phase_margin = 45.3 deg", may_be_infinite=True)
ERROR = Key("quantity", "inf", details={"may_be_infinite": True})
ERROR_IN_K = Key("expression", "4/K", ("K",), details={"may_be_infinite": True})

RIGHT = [
    (SINE, "-4.07 sin(200t) - 1.84 cos(200t)"),
    (SINE, "y_ss(t) = 4.47 sin(200t + 204°) V"),
    (SINE, "4.47 cos(200t - 4.29 rad), t ≥ 0"),
    (SINE, "4470 sin(200t - 2.72) mV"),
    (WARMING, "21.5 - 1.53 e^(-t/1000) °C"),
    (WARMING, "[20 + 1.53(1 - e^(-0.001t))] 1(t)"),
    (MOTOR, "100 (1 - e^(-t)) u(t)"),
    (CLOSE, "1 - 12.0 e^(-1.10t) + 11.0 e^(-1.20t)"),
    (PULSE, "(1 - e^(-1000t)) u(t) - (1 - e^(-1000(t - 2))) u(t - 2)"),
    (key_of("exp(-t) - exp(-2*t)"), "2 e^(-1.5t) sinh(0.5t) for t > 0"),
    (TRANSFORM, "0.143/s - 0.167/(s + 1) + 0.0238/(s + 7)"),
    (SQUARE, "b_n = 20/(n pi) for odd n, 0 for even n"),
    (SQUARE, "b_n = 0 (n even); b_n = 6.37/n (n odd)"),
    (SQUARE, "b_n = 20/(nπ), n = 1, 3, 5, ..."),
    (SQUARE, "b_n = 20/(n pi) if n is odd, else 0"),
    (
        SQUARE,
        r"b_n = \begin{cases} \frac{20}{n\pi} & n \text{ odd} \\ 0 & n \text{ even} \end{cases}",
    ),
    (SQUARE, "b_n = (10/(nπ))(1 - cos nπ) V"),
    (SQUARE, "b_n = 20 sin^2(n pi/2)/(n pi)"),
    (TRIANGLE, "b_n = 8 (-1)^((n - 1)/2)/(n pi)^2 for odd n"),
    (POINT, "gain = -41.2 dB; phase = 133.6°"),
    (POINT, "gain = 8.73 mm/N; phase = 2.33 rad"),
    (POINT, "|G(jω)| = 0.00873, ∠G(jω) = -226 deg"),
    (POINT, "gain = 0.00873 or -41.2 dB; phase = -226.4 deg or 133.6 deg"),
    (POINT, "gain = 0.00873; phase = 226.4° lag"),
    (FAINT, "gain = -104 dB; phase = 359.6 deg"),
    (FAINT, "gain = 6.03e-6 V/V; phase = -0.007 rad"),
    (MARGINS, "GM = none, PM = 45°"),
    (MARGINS, "Gain margin: ∞\nPhase margin: 45.3 deg"),
    (ERROR, "e_ss = infinite"),
]
WRONG = [
    (SINE, "4.47 sin(200t + 24.3 deg)"),
    (SINE, "4.47 sin(200t - 153 deg)"),
    (SINE, "4.47 sin(200t - 155.7 deg) + 0.001 t"),
    (WARMING, "21.7 - 1.53 e^(-t/1000)"),
    (WARMING, "21.5"),
    (STIFF, "10000 e^(-10000t)"),
    (STIFF, "0.01 e^(-0.001t)"),
    (CLOSE, "1 - 13.12 e^(-1.104t) + 11.9 e^(-1.196t)"),
    (MOTOR, "(1.01e9 - 1.01e9) (1 - e^(-t))"),
    (PULSE, "1 - e^(-1000t)"),
    (TRANSFORM, "0.143/s - 0.167/(s + 1) + 0.03/(s + 7)"),
    (TRANSFORM, "(1.01e9 - 1.01e9)/(s (s + 1)(s + 7))"),
    (SQUARE, "b_n = 20/(n pi)"),
    (SQUARE, "b_n = 20/(n pi) for even n, 0 for odd n"),
    (SQUARE, "b_n = 20/(n pi) for odd n, 1/n for even n"),
    (POINT, "gain = -41.5 dB; phase = 133.6 deg"),
    (POINT, "gain = 8.73 m/N; phase = 133.6 deg"),
    (POINT, "gain = 0.00873 V; phase = 133.6 deg"),
    (POINT, "gain = -41.2 dB; phase = -46.4 deg"),
    (FAINT, "gain = -104 dB; phase = 0.4 deg"),
    (MARGINS, "gain_margin = 300 dB; phase_margin = 45.3 deg"),
    (ERROR, "0"),
    (POINT, "gain = 1e300 dB; phase = 1e300 rad"),
    (SINE, "1e300 dB"),
    (ERROR_IN_K, "∞"),
]


@pytest.mark.parametrize(("key", "answer"), RIGHT)
def test_an_equal_form_is_right(key, answer):
    assert judge(answer, key).status == "correct"


@pytest.mark.parametrize(("key", "answer"), WRONG)
def test_a_real_difference_is_wrong(key, answer):
    assert judge(answer, key).status == "incorrect"


def test_a_phase_that_is_right_only_in_unmarked_degrees_goes_to_the_instructor():
    assert judge("4.47 sin(200t - 155.7)", SINE).status == "review"


@pytest.mark.parametrize(("ones", "is_named"), [(10, True), (500, False)])
def test_no_cause_is_looked_for_in_an_overlong_response(ones, is_named):
    listed = Mistake("no-lag", "4.4685*sin(200*t)", "The phase is left out.")
    keys = {"p": replace(SINE, mistakes=(listed,))}

    for answer, cause in (("4.47 sin(200t)", "no-lag"), ("8.94 sin(200t - 155.7 deg)", "twice")):
        verdict = grade_problem(keys, {"p": answer + " * 1" * ones}, Policy.from_data({}))["p"]

        assert (verdict.status, verdict.mistake) == ("incorrect", cause * is_named)


def test_an_overlong_response_may_still_be_right():
    assert judge("4.47 sin(200t - 155.7 deg)" + " * 1" * 500, SINE).status == "correct"


def test_an_overlong_value_needs_its_name():
    members = {name: {"kind": "quantity"} for name in ("final", "peak_time")}
    key = Key("values", "final = 3 m; peak_time = 2 s", details={"members": members})
    short, long = (f"3{' * 1' * ones} m" for ones in (10, 300))

    assert judge(f"{short}; 2 s", key).status == "correct"
    assert judge(f"{long}; 2 s", key).status == "invalid"
    assert judge(f"final = {long}; peak_time = 2 s", key).status == "correct"


def test_an_error_of_none_is_not_taken_for_an_infinite_one():
    assert judge("none", ERROR).status == "invalid"


@pytest.mark.parametrize("answer", ["gain = -41.2; phase = 134°", "gain = 0.00873; phase = 2.33"])
def test_a_bare_level_or_phase_lacks_only_its_unit(answer):
    verdict = grade_problem({"p": POINT}, {"p": answer}, Policy.from_data({}))["p"]

    assert verdict.mistake == "missing-unit"
    assert 0.5 < verdict.credit < 1


def test_rounded_answers_are_right_and_those_a_few_per_cent_off_are_not():
    assert misjudged(100, seed=1) == ([], [])


def test_the_sheet_reads_these_answers_as_the_grader_does(browser):
    page = browser.new_page()
    page.add_script_tag(content=script())
    cases = [(answer, key) for key, answer in (*RIGHT, *WRONG)]

    assert disagreements(page, [*cases, *random_answers(cases, 600, seed=3)]) == []
