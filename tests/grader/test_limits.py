"""Answers that are too large, or are code, get a verdict. benchmarks/grader.py times them."""

import pytest

from dashpot.grader import check
from dashpot.notation.tables.spellings import LIMITS
from tests.grader.hostile import FORMULAS, HOSTILE, KEYS


@pytest.mark.parametrize("place, name", list(enumerate(FORMULAS)))
def test_a_hostile_answer_gets_a_verdict(place, name):
    for kind in {"expression", list(KEYS)[place % len(KEYS)]}:
        case = HOSTILE[f"{name}, as {kind}"]
        verdict = case.verdict()

        assert verdict.status in case.expect
        assert 0 < len(verdict.message) < 2_000


def nested(depth):
    return "(" * depth + "x" + ")" * depth


@pytest.mark.parametrize(
    "within, beyond, cause",
    [
        ("x".ljust(LIMITS["characters"]), "x".ljust(LIMITS["characters"] + 1), "longer than 20000"),
        (nested(LIMITS["brackets"]), nested(LIMITS["brackets"] + 1), "nested too deeply"),
        ("x" + "/1" * 50, "x" + "/1" * 70, "nested too deeply"),
        ("x^1000/x^999", "x^1001/x^1000", "exponent above 1000"),
        ("1e300*1e-300*x", "1e301*1e-301*x", "not a number that can be read"),
        ("1." + "0" * 58 + "x", "1." + "0" * 59 + "x", "not a number that can be read"),
        ("x + 0x''''''", "x + 0x'''''''", "too many primes"),
    ],
    ids=["length", "brackets", "height", "exponent", "decades", "digits", "primes"],
)
def test_each_limit_is_where_the_manual_says(within, beyond, cause):
    refused = check(beyond, "x", varying="x")

    assert check(within, "x", varying="x").status == "correct"
    assert refused.status == "invalid" and cause in refused.message


def test_a_power_too_wide_to_expand_is_still_decided():
    names, key = "a b c d e f", "(a + b + c + d + e + f)^200"
    same = check("((f + e + d + c + b + a)^100)^2", key, symbols=names)

    assert (same.status, same.sampled) == ("correct", True)
    assert check("(a + b + c + d + e - f)^200", key, symbols=names).status == "incorrect"


def test_a_chain_of_thirty_masses_is_within_the_limits():
    def system(last):
        ends = ["0", *(f"x_{n}" for n in range(1, 31)), last]
        return "; ".join(
            f"m_{n}*x_{n}'' = k_{n}*({ends[n - 1]} - x_{n}) + k_{n + 1}*({ends[n + 1]} - x_{n})"
            for n in range(1, 31)
        )

    symbols = [f"{letter}_{n}" for letter in "mk" for n in range(1, 32)]
    names = symbols, [f"x_{n}" for n in range(1, 31)], symbols
    backwards = "\n".join(reversed(system("0").split("; ")))

    assert check(backwards, system("0"), "system", *names).status == "correct"
    assert check(system("x_1"), system("0"), "system", *names).credit == pytest.approx(29 / 30)


def test_typed_code_is_not_run(tmp_path):
    mark = tmp_path / "ran"
    for key in KEYS.values():
        verdict = check(f"open({str(mark)!r}, 'w')", key.text, key.kind, key.symbols, key.varying)

        assert verdict.credit == 0
    assert not mark.exists()


def test_a_verdict_does_not_depend_on_earlier_answers():
    def verdict():
        return check("sqrt(k)/m + sin(2x)", "sqrt(k/m)*sin(x/3)", symbols="k m", varying="x")

    before = verdict()
    for n in range(2, 60):
        check(f"sqrt(k + {n}m) sin(x/{n})", "sqrt(k/m)*sin(x/3)", symbols="k m", varying="x")

    assert verdict() == before
