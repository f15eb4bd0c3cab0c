"""The grader's messages, cut into words, code and maths."""

import random
import re

import pytest

from dashpot.documents.subset.maths import parse_maths
from dashpot.grader.kinds.table import kind_of
from dashpot.notation.names import Vocabulary
from dashpot.notation.printers.messages import message_pieces
from tests.grader.models.marking import keys_of

NAMES = Vocabulary(["a", "I", "J", "m", "s", "k_1", "rate", "KE_1"], ["x_1", "x_2", "i", "dx"])
MARKS = {"text": "{}", "code": "`{}`", "maths": "${}$"}


def marked(text, vocabulary=NAMES):
    return "".join(MARKS[kind].format(each) for kind, each in message_pieces(text, vocabulary))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("A force is missing from M_1.", "A force is missing from $M_1$."),
        ("It is k_1*(x_2 - x_1) left.", "It is $k_1 (x_2 - x_1)$ left."),
        ("Not theta_2'' but x_1'^2.", r"Not $\ddot{\theta}_2$ but $\dot{x}_1^{2}$."),
        ("The spring needs a twice, as a lever.", "The spring needs $a$ twice, as a lever."),
        ("The area A is missing from I.", "The area $A$ is missing from $I$."),
        ("Use omega_n sqrt(1 - zeta^2).", r"Use $\omega_n \sqrt{1 - \zeta^{2}}$."),
        ("It becomes s X(s) - x(0).", "It becomes $s X(s) - x(0)$."),
        ("It gives exp(-a t), not e^(-2*t).", r"It gives $\exp(-a t)$, not $e^{-2 t}$."),
        ("It is k_1/m*x_1*2.", r"It is $k_1/m \cdot x_1 \cdot 2$."),
        ("It is 2.5e-05 (not m).", r"It is $2.5 \times 10^{-5}$ (not $m$)."),
        ("It is 2 m v, or rate*KE_1.", r"It is $2 m v$, or $\mathrm{rate} \mathrm{KE}_1$."),
        ("It is 2 m/s^2.", r"It is 2 $\mathrm{m/s^{2}}$."),
        ("`M_1*x` is not in x1_peak.", "`M_1*x` is not in `x1_peak`."),
        ("Type it as m/s^2, say.", "Type it as `m/s^2`, say."),
    ],
)  # fmt: skip
def test_symbols_and_formulas_are_maths_and_what_is_typed_is_code(text, expected):
    assert marked(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "A sine is a wave, as I said: it is in rad/s, at a rate of 10%.",
        "Newton's law holds, e.g. in part (b) and in 2c, and/or for an action-reaction pair.",
        "The value is 2 J, and the key is 2.2 m.",
        "Use a usual symbol, such as m, kg, s, N, rad or deg.",
        "It is 20 log of the gain, in dB/decade, for 1/2 of a cycle.",
    ],
)
def test_english_and_units_are_never_taken_for_symbols(text):
    assert message_pieces(text, NAMES) == [("text", text)]


@pytest.mark.parametrize("problem", ["cart-force", "incline-pulley", "pendulum-wall"])
def test_no_typical_mistake_is_explained_with_a_raw_name(problem):
    for key in keys_of(problem).values():
        for mistake in kind_of(key).typical_mistakes(key):
            for kind, piece in message_pieces(
                f"{mistake.say} {mistake.hint}", key.names.vocabulary
            ):
                assert kind != "text" or not re.search(r"[_*^]|\b(theta|omega)\b", piece)


def test_any_text_gives_maths_that_can_be_typeset():
    bits = [*"a '^()[]*/-2$\\`,=_é{%", "x_1", "1e5", "sqrt", "abs(", "i'", "x''''", "<=", "inf"]
    chance = random.Random(1)
    texts = ["(" * 2000 + "x" + ")" * 2000, "x^" * 2000]
    texts += ["".join(chance.choices(bits, k=chance.randint(1, 9))) for _ in range(3000)]

    for text in texts:
        assert all(parse_maths(x) for kind, x in message_pieces(text, NAMES) if kind == "maths")
