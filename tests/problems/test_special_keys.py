"""An author's complex keys, inequalities, and electrical and thermal units."""

import tomllib

import pytest

from dashpot.errors import InputError
from dashpot.grader.judge import judge
from dashpot.problems.files.problem_file import problem_from_data

GIVEN = """
title = "A filter and a heater"
text = "The air is at {{T_a}}."
ask = ["it"]
[given]
R = "300 ohm"
L = "400 mH"
C = "2 uF"
J = "2 kg*m^2"
w = "1000 rad/s"
T_a = "20 degC"
T_b = "86 degF"
q = "100 W"
R_t = "0.2 degC/W"
G = "-20 dB"
[parts.it]
prompt = "Find it."
"""


def key_of(part):
    return problem_from_data(tomllib.loads(GIVEN + part), "own").nominal({}).parts[0].key


@pytest.mark.parametrize(
    "part, right, wrong",
    [
        ('kind = "set"\nkey = "-1 + 7j; -1 - 7j"', "-1 ± 7j", "-1 ± 7"),
        ('kind = "set"\nkey = "-1 + 7*i; -1 - 7*i"', "-1 ± 7j", "1 ± 7j"),
        ('key = "1/(R + 1j*w*L)"', "1/(R + jwL)", "1/(R + J w L)"),
        ('kind = "quantity"\nkey = "5∠30° V"', "4.33 + 2.5j V", "5∠-30° V"),
        ('key = "R + i*w*L"\nunit = "kohm"', "500∠53.1° ohm", "500 ohm"),
        ('key = "abs(R + i*w*L + 1/(i*w*C))"\nunit = "ohm"', "316 Ω", "500 Ω"),
        ('key = "R^2 <= 4*L/C"', "R ≤ 2 sqrt(L/C)", "R < 2 sqrt(L/C)"),
        ('key = "T_a + q*R_t"\nunit = "degC"', "313 K", "313 °C"),
        ('key = "T_b - T_a"\nunit = "K"', "10 °C", "66 °C"),
        ('key = "40"\nunit = "degC"', "104 °F", "40 K"),
        ('key = "G/2"\nunit = "dB"', "0.05", "-10 dB"),
        ('key = "atan2(w*L, -R)"\nunit = "deg"', "126.9°", "-53.1°"),
        ('key = "delta(t) - R*exp(-R*t/L)*u(t)/L"', "δ(t) - R/L*e^(-tR/L)u(t)", "δ(t)"),
    ],
)
def test_the_key_of_an_own_question(part, right, wrong):
    key = key_of(part)

    assert [judge(answer, key).status for answer in (right, wrong)] == ["correct", "incorrect"]


@pytest.mark.parametrize(
    "part, told",
    [
        ('key = "r*C"', "Write `R`"),
        ('key = "j*w^2/2"', "Write `J` for the symbol, or else `1j`"),
        ('key = "r*C"\nunit = "s"', "Write `R`"),
        ('key = "T_b - T_a"\nunit = "degC"', 'Write unit = "K", or "delta_degC"'),
    ],
)
def test_a_doubtful_key_is_refused_with_its_place_and_cure(part, told):
    with pytest.raises(InputError) as refusal:
        key_of(part)

    assert "parts.it" in refusal.value.place and told in refusal.value.cure
