"""Values are put into text as one number each, and a zero is a zero."""

import math
from random import Random

import pytest

from dashpot.errors import InputError
from dashpot.notation.names import Vocabulary
from dashpot.notation.printers.printing import to_text
from dashpot.notation.reading import parse_expression
from dashpot.notation.values.evaluation import evaluate
from dashpot.notation.values.folding import folded
from dashpot.notation.values.placeholders import check_braces, with_values
from dashpot.notation.values.round_off import sized_value

VALUES = {"u": -3.0, "a": 3.0, "c": 10.0, "m_1": 0.1, "theta": math.pi / 2}
NAMES = Vocabulary([*VALUES, "e", "s", "y"])


def tidy(text, values=VALUES):
    return to_text(folded(parse_expression(with_values(text, values, "key"), NAMES)))


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("{{u}}^2*e", "9*e"),
        ("{{c/a}}*(1 - exp(-{{a}}*t))", "(10/3)*(1 - exp(-3*t))"),
        ("{{c/a}}/s - {{c/a}}/(s + {{a}})", "10/(3*s) - 10/(3*(s + 3))"),
        ("y + {{u}}*s - {{u}}", "y - 3*s + 3"),
        ("s/{{c/a}}", "s/(10/3)"),
        ("2{{a}}y", "6*y"),
        ("{{ m1 + 0.2 }}*y + {{m_{1}}}", "0.3*y + 0.1"),
        ("{{cos(theta)}}*y + {{sin(theta/3)}}", "0.5"),
        ("{{sqrt(c)}}", "3.1622777"),
        (r"\frac{{c}}{{a}}", "10/3"),
        (r"\frac{{y}}{ {{a}} }", "y/3"),
    ],
)
def test_a_value_enters_as_one_number_and_exactly_where_it_is_exact(written, expected):
    assert tidy(written) == expected


def test_a_measurement_is_a_plain_decimal():
    text = with_values("p = {{u}} m; q = {{c/a}} rad/s; r = {{a}}e-3 s", VALUES, "", exact=False)

    assert text == "p = -3 m; q = 3.3333333 rad/s; r = 3e-3 s"


def test_putting_values_in_and_tidying_never_changes_a_formulas_value():
    random = Random(1)
    shapes = (
        "{}+{}",
        "{}-{}",
        "{}*{}",
        "({})/({})",
        "(-({}))*{}",
        "({})^2-{}",
        "({})({})",
        "{}/{}",
    )

    def formula(depth):
        if not depth:
            return random.choice(["<u>", "<a>", "<c/a>", "<u/c>", "<a-2>", "<a+u>", "y", "2"])
        return random.choice(shapes).format(formula(depth - 1), formula(random.randrange(depth)))

    checked = 0
    for text in (formula(3) for _ in range(400)):
        plain = parse_expression(text.replace("<", "(").replace(">", ")"), NAMES)
        try:
            expected = evaluate(plain, VALUES | {"y": 0.7})
        except ArithmeticError:
            continue
        result = parse_expression(tidy(text.replace("<", "{{").replace(">", "}}")), NAMES)
        assert evaluate(result, {"y": 0.7}) == pytest.approx(expected, abs=1e-9), text
        checked += 1
    assert checked > 200


@pytest.mark.parametrize(
    ("written", "said"),
    [("{{c/z}}", "z"), ("{{t}}", "t has no value"), ("{{1/(a + u)}}", "where a = 3, u = -3")],
)
def test_a_formula_that_has_no_value_is_refused(written, said):
    with pytest.raises(InputError, match=said):
        with_values(written, VALUES, "key")


@pytest.mark.parametrize("written", ["{{c/a}*t", "{c/a}}*t", "{{c/a"])
def test_braces_must_match(written):
    with pytest.raises(InputError, match="do not match"):
        check_braces(written, "key")


@pytest.mark.parametrize(
    ("formula", "value", "size"),
    [
        ("c*cos(theta)", 0, 10),
        ("c*sin(2*theta)^2/4", 0, 2.5),
        ("sqrt(a*m_1 - 0.3)", 0, math.sqrt(0.3)),
        ("c*ln(a*m_1/0.3)", 0, 10),
        ("a*1e-15", 3e-15, 3e-15),
        ("sin(a*1e-20)", 3e-20, 3e-20),
        ("(c + 1e-9) - c", 1e-9, 1e-9),
        ("atan(1/cos(theta))", math.pi / 2, math.pi / 2),
    ],
)
def test_round_off_of_a_zero_is_zero_and_a_tiny_value_is_not(formula, value, size):
    found = sized_value(parse_expression(formula, NAMES), VALUES)

    assert found == pytest.approx((value, size), rel=1e-5, abs=0)
