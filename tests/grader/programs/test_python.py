"""The Python interpreter gives what Python gives, and can do nothing else."""

import math
import textwrap

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dashpot.grader.programs.program import Program
from dashpot.grader.programs.runtime import Budget, OutsideSubset, Parameters, ProgramError

STATE = [0.5, -1.25, 2.0, 3.5]


def function(body):
    return "def rhs(t, y, p):\n" + textwrap.indent(body, "    ")


def rates(source, time=1.0):
    parameters = Parameters({"k_1": 3.0, "m_1": 2.0}, time=time)
    return Program(source).rates(STATE, parameters, Budget())


@pytest.mark.parametrize(
    "body",
    [
        "x1, v1, x2, v2 = y\nreturn [v1, -p['k1']/p['m1']*x1, -v2**2, 2**-1]",
        '"""Rates."""\nd = np.zeros(4)\nd[0] = y[-1]\nd[1:3] = y[:2]\nd[3] -= t\nreturn d',
        "d = np.array([0, 0])\nd[0] = y[3]\nreturn d",
        "d = [0]*2\nd[1] = t\nd.append(3)\nreturn d + [1]",
        "A = np.array([[0, 1], [-3, -1]], dtype=float)\n"
        "return A @ y[:2] + A.T.dot(y[2:]) + A[1, 0]",
        "A = np.block([[np.zeros((2, 2)), np.eye(2)], [-np.diag([1, 2]), np.ones((2, 2))]])\n"
        "return np.linalg.solve(A, y) + np.dot(np.linalg.inv(A), y)",
        "if t < 2:\n    f = 0\nelif 2 <= t < 4:\n    f = 5*(t - 2)\nelse:\n    f = 10\nreturn [f]",
        "return [1 if t > 2 and not t > 9 or t == 1 else 0, (t > 2)*(t < 4), 7 // 2, -t % 4]",
        "return [np.interp(t, [2, 4, 10, 12], [0, 10, 10, 0]), "
        "np.interp(t, [2, 4], [1, 2], right=0)]",
        "return [max(0, min(t, 2)), np.clip(t, 2, 4), np.heaviside(t - 3, 1), "
        "np.where(t > 2, 1, 2)]",
        "return [np.select([t < 2, t < 4], [1, 2*t], default=-1), np.select([t > 9], [t])]",
        "ramp = lambda s, c=2: c*max(s, 0)\nreturn ramp(t - 2), ramp(t, c=1)",
        "def f(s):\n    return s*t\nreturn np.array([f(y[i]) for i in range(len(y))])",
        "d = np.zeros_like(y)\nfor i in range(1, 4):\n    d[i] = d[i - 1] + y[i]\nreturn d",
        "a = y.copy()\nb = a\nb += 1\nreturn a - y",
        "return np.concatenate([y[2:], [math.sin(np.radians(30)), abs(y[1]), math.pi]])",
        "return (y.reshape(4, 1)*2).flatten()",
    ],
)
def test_functions_return_what_python_returns(body):
    scope = {"np": np, "math": math}
    exec(function(body), scope)
    for time in (1.0, 3.0, 11.0):
        expected = scope["rhs"](time, np.array(STATE), {"k1": 3.0, "m1": 2.0})
        np.testing.assert_allclose(rates(function(body), time), np.array(expected, dtype=float))


@pytest.mark.parametrize(
    "source",
    [
        "lambda t, y: [y[1], -k1/m1*y[0]]",
        "return [y[1], -params.k1/params.m1*y[0]]",
        "[y[1], -k1/m1*y[0]]",
        "def rhs(y, t, k1, m1):\n    return [y[1], -k1/m1*y[0]]",
        "def rhs(t, y, c=1.5):\n        return [y[1], -c*y[0]]",
        "import numpy as N\n    def rhs(t, y):\n        return N.array([y[1], -1.5*y[0]])",
        "from scipy.integrate import solve_ivp\nimport matplotlib.pyplot as plt\nk = 1.5\n"
        "def pull(t, params):\n    return -k\ndef rhs(t, y, params):\n"
        "    return [y[1], pull(t, params)*y[0]]\nif __name__ == '__main__':\n"
        "    plt.figure()\n    s = solve_ivp(rhs, (0, 9), [0, 0])\n    k = 9",
    ],
)
def test_the_function_is_found_however_it_is_pasted(source):
    assert list(rates(source)) == [-1.25, -0.75]


@pytest.mark.parametrize(
    "body", ["return [y[4]]", "return [y(1)]", "a, b = y", "d = 1", "return [1/0]", "return [q]"]
)
def test_what_python_would_stop_at_is_a_fault(body):
    with pytest.raises(ProgramError):
        rates(function(body))


@pytest.mark.parametrize(
    "body",
    [
        "return y.__class__",
        "return eval('1')",
        "while True:\n    pass",
        "return rhs(t, y, p)",
        "return [0]*10**9",
        "return [[]]*999999999",
        "return 'a'*999999999",
        "return np.zeros((99999, 99999))",
        "return np.ones((9999, 1))*np.ones(9999)",
        "a = 9\nfor i in range(99):\n    a = a*a\nreturn [a]",
        "a = [1]\nfor i in range(99):\n    a = [a, a]\nreturn a",
        "for i in range(9999):\n    for j in range(9999):\n        pass",
        "return " + "-" * 5000 + "1",
        "k1, m1 = p",
    ],
)
def test_what_is_not_interpreted_or_never_ends_is_outside_the_subset(body):
    with pytest.raises(OutsideSubset):
        rates(function(body))


def test_a_function_cannot_touch_a_file(tmp_path):
    target = tmp_path / "made.txt"
    for body in (f"open({str(target)!r}, 'w')", f"y.tofile({str(target)!r})"):
        with pytest.raises(OutsideSubset):
            rates(function(body))
    assert not target.exists()


WORDS = "y t p p.k1 1 0 2.5 [ ] ( ) , ; : + - * / ^ ** ' = == @ . end if for d np.array zeros max"


@settings(max_examples=400)
@given(st.lists(st.sampled_from([*WORDS.split(), " ", "\n"]), max_size=12), st.booleans())
def test_any_text_gives_numbers_or_one_of_the_two_faults(words, python):
    text = "".join(words)
    source = function(f"return {text}") if python else f"function d = f(t, y, p)\nd = {text}\nend"
    try:
        result = rates(source)
    except (ProgramError, OutsideSubset) as fault:
        assert str(fault)
    else:
        assert result.dtype == float
