import json

import pytest

from tests.commands import attempt, dashpot, in_new_process, refusal

PENDULUM = ["--key", "theta'' = -g/L*sin(theta)", "--kind", "equation"]
PENDULUM += ["--symbols", "m,g,L", "--varying", "theta", "--positive", "m,g,L"]


def test_a_correct_answer_exits_with_0_and_shows_its_reading():
    shown = dashpot("check", "mLθ̈ + mg sinθ = 0", *PENDULUM)

    assert shown == "correct\nRead as: m*L*theta'' + m*g*sin(theta) = 0\n"


@pytest.mark.parametrize(
    "answer, status, said",
    [
        ("L theta'' = g sin(theta)", "incorrect", "does not hold"),
        ("L theta'' = -g sin(phi)", "invalid", "Character 20: `phi` is not in this problem"),
        ("", "invalid", "nothing is typed"),
    ],
)
def test_any_other_verdict_exits_with_1(answer, status, said):
    ended = attempt("check", answer, *PENDULUM)

    assert (ended.code, ended.err) == (1, "")
    assert ended.out.startswith(status + "\n") and said in ended.out


@pytest.mark.parametrize("answer", ["-k/m", "-(k/m)", "-1*k/m", "-k/m + h - h", "-h k/(m h)"])
def test_an_answer_and_a_key_may_begin_with_a_minus_sign(answer):
    options = ["--key", "-k/m", "--symbols", "k,m,h"]

    assert dashpot("check", answer, *options).startswith("correct")
    assert dashpot("check", *options, answer).startswith("correct")


@pytest.mark.parametrize(
    "answer, key",
    [
        ("k/m x", "k*x/m"),
        ("m xddot = -kx", "m*x'' + k*x = 0"),
        ("v' = -x, x' = v", "x' = v; v' = -x"),
        ("y = 2a; x = a", "x = a; y = 2*a"),
        ("[0 1; -k 0]", "[[0, 1], [-k, 0]]"),
        ("-250 cm", "-2.5 m"),
    ],
)
def test_the_kind_and_the_names_are_taken_from_the_key(answer, key):
    assert dashpot("check", answer, "--key", key).startswith("correct")


def test_tolerances_are_options():
    options = ["check", "1.04 m", "--key", "1 m"]

    assert attempt(*options).code == 1
    assert attempt(*options, "--rtol", "0.05").code == 0
    assert attempt(*options, "--atol", "0.05").code == 0


def test_json_gives_the_whole_verdict():
    ended = attempt("check", "x = a; y = a", "--key", "x = a; y = 2*a", "--json")
    verdict = json.loads(ended.out)

    assert (ended.code, verdict["status"], verdict["credit"]) == (1, "incorrect", 0.5)
    assert verdict["witness"] == "the difference is -a"


@pytest.mark.parametrize(
    "options, said",
    [
        (["--key", "k/(m"], "The key cannot be read"),
        (["--key", "k", "--kind", "formula"], "There is no kind 'formula'"),
        (["--key", "k", "--symbols", "k,2m"], "'2m' is not a name"),
        (["--key", "k", "--rtol", "2"], "rtol must be"),
        (["--key", "k" * 30_000], "longer than"),
        (["--key", "k", "--kind", "forces"], "key"),
        ([], "--key"),
    ],
)
def test_a_bad_key_or_option_exits_with_2(options, said):
    assert said in refusal("check", "k", *options)


def test_a_dash_reads_the_answer_from_the_input():
    ended = in_new_process("check", "-", *PENDULUM, input="θ̈ = −g/L sinθ\r\n".encode())

    assert ended.code == 0 and ended.out.startswith("correct")
