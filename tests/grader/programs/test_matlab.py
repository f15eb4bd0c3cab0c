"""The MATLAB interpreter gives what GNU Octave gives."""

import random
import re
import subprocess

import numpy as np
import pytest

from dashpot.grader.programs.program import Program
from dashpot.grader.programs.runtime import Budget, OutsideSubset, Parameters, ProgramError

STATE = [0.5, -1.25, 2.0, 3.5]
TIMES = (1.0, 3.0, 11.0, 25.0)
VALUES = {"k_1": 3.0, "m_1": 2.0}

BODIES = [
    "d = [y(2); -p.k1/p.m1*y(1)];",
    "d = [1 -y(1) - 2 +3, 4 - 1 (2)]';",
    "d = [y(1) -y(2)\n y(3) - y(4) 1]*[1; t];",
    "d = [y(2); ... the velocity\n -y(1) + ...\n t]; % done",
    "%{\nd = 5;\n%}\nd = -2^2 + 2^-1 + 2^3^2 - -y(1)^2;",
    "d = y'*y + y.'*y.^2 + 1./y'*y;",
    "d = [y' y']';",
    "d = zeros(4,1); d(1) = y(2); d(end) = y(end-1); d(2:3) = [t 2];",
    "d(1) = 1; d(3) = y(3); d = d(:);",
    "d(1,1) = y(2); d(2,1) = t;",
    "A = [0 1; -p.k1/p.m1 -1]; d = A*y(1:2) + A\\y([3 4]) + inv(A)*A(:,2) + A^2*A(1,:)';",
    "M = diag([1 2]); A = [zeros(2) eye(2); -M\\[3 -1; -1 2] -M/M]; d = A*y;",
    "if t < 2, f = 0; elseif t < 4, f = 5*(t-2); "
    "elseif t >= 4 && t < 12, f = 10; else f = 0; end\nd = f;",
    "switch true\n case t < 2\n d = 1;\n case t < 4, d = 2;\n otherwise\n d = t;\nend",
    "d = 0; switch floor(t), case 3, d = y(1); case 11, d = y(2); end",
    "if 2 < t < 4\n d = 1;\nelse\n d = 0;\nend",
    "d = (t>2 & t<=4)*5*(t-2) + ~(t>10 | t<2) + (t ~= 3) + (t == 1 || t == 11);",
    "d = interp1([0 2 4 10 12 20], [0 0 10 10 0 0], t);",
    "d = interp1([2 4 10 12], [0 10 10 0], t, 'linear', 0);",
    "d = interp1([2 4 10 12], [0 10 10 0], t, 'linear', 'extrap');",
    "d = max(0, min([5*(t-2), 10, 5*(12-t)])) + sum(y) + min(y, 1);",
    "ramp = @(s) s.*(s > 0); c = 2; g = @(s) c*ramp(s - 2); c = 7; d = g(t);",
    "d = 0; for n = 1:2:7, if n == 5, continue, end, d = d + n*t; end",
    "d = 1; while d < 100, d = d*3; if d > t, break; end; end",
    "d = 1; if t > 2, return, end, d = 2;",
    "[a, b] = deal(y(1), y(2)); s.c = a; d = s.c - b;",
    "d = [sind(30) cosd(t) mod(-t, 4) rem(-t, 4) round(-2.5) sign(y(2)) abs(y(2)) exp(1)];",
    "d = [numel(y) length(y) size(y, 2) size(y) dot(y, y)] + zeros(size(y(1)));",
    "A = reshape(y, 2, 2); A(2, :) = [t 1]; A(3, 3) = 1; d = A(:) + A(4);",
    "d = y; d(y > 1) = 0; d = d + sum(y(y < 1));",
    "d = [1:3]'.*y(2:end) + (3:-1:1)' + 1e-1 + .5 + 2.*3;",
    "k = 1;\nk = p.k1; d = k (1);",
]


def function(body, name="rhs"):
    return f"function d = {name}(t, y, p)\n{body}\nend\n"


def rates(source, time=1.0):
    return Program(source).rates(STATE, Parameters(VALUES, time=time), Budget())


def random_formula(chance, depth):
    if depth == 0:
        return chance.choice(["t", "y(1)", "y(end)", "p.k1", "2", "0.5", "y(3)'"])
    left, right = random_formula(chance, depth - 1), random_formula(chance, depth - 1)
    mark = chance.choice(["+", "-", "*", "/", ".*", "./", "<", ">=", "*-", "^2*", "^-1-"])
    spaced = chance.choice([mark, f" {mark} ", f" {mark}"])
    formula = chance.choice(["{}", "({})", "-{}", "abs({})"]).format(left + spaced + right)
    return re.sub("--+", "-", formula)  # Octave has an operator --, which MATLAB lacks


def test_functions_return_what_octave_returns(octave, tmp_path):
    chance = random.Random(4)
    bodies = BODIES + [f"d = [{random_formula(chance, 3)} t];" for _ in range(150)]
    lines = ["1;", *(function(body, f"f{number}") for number, body in enumerate(bodies))]
    lines.append(f"p.k1 = 3; p.m1 = 2; y = {STATE}';")
    for number in range(len(bodies)):
        lines += [f"printf('%.17g ', f{number}({time}, y, p)); printf('\\n');" for time in TIMES]
    (tmp_path / "cases.m").write_text("\n".join(lines), encoding="utf-8")

    run = subprocess.run([octave, "-qf", "cases.m"], cwd=tmp_path, capture_output=True, text=True)

    printed = iter(run.stdout.replace("NA", "nan").splitlines())
    assert run.returncode == 0, run.stderr
    for body in bodies:
        for time in TIMES:
            expected = [float(number) for number in next(printed).split()]
            np.testing.assert_allclose(rates(function(body), time), expected, 1e-12, err_msg=body)


@pytest.mark.parametrize(
    "source",
    [
        "@(t, y) [y(2); -k1/m1*y(1)]",
        "f = @(t,x,params) [x(2); -params.K1/params.M_1*x(1)];",
        "dydt = [y(2); -params.k1/params.m1*y(1)];",
        "[y(2); -k1/m1*y(1)]",
        "function d = rhs(~, y, k1, m1)\nd = [y(2); -k1/m1*y(1)];",
        "function d = rhs(t, y)\nglobal k1 m1\nd = [y(2); -k1/m1*y(1)];\nend",
        "```matlab\nfunction d = rhs(t, y, p)\r\nd = [y(2); −p.k1/p.m1*y(1)];\r\nend\n```",
        "function d = rhs(t, y, p)\nd = [y(2); pull(y, p)];\n"
        "function a = pull(y, p)\na = -1.5*y(1);",
        "clear all; close all\nk = 1.5; f = @(t,y) [y(2); -k*y(1)];\n"
        "[t,y] = ode45(f, [0 9], [0 0]);"
        "\nk = 9; f = @(t,y) 0; plot(t, y(:,1), 'r'); xlabel('t (s)'); hold on",
        "p.k1 = 99; figure(1); g = @(t,y) rhs(t,y,p);\n" + function("d = [y(2); -p.k1/2*y(1)];"),
    ],
)
def test_the_function_is_found_however_it_is_pasted(source):
    assert list(rates(source)) == [-1.25, -0.75]


@pytest.mark.parametrize(
    ("body", "fault"),
    [
        ("d = y(5);", "line 2 has an index beyond"),
        ("d = y(0);", "whole number from 1 up"),
        ("d = [1 2; 3];", "sizes"),
        ("d = y*y;", "sizes"),
        ("d = q;", "`q` is used before"),
        ("d = p.k3;", "no parameter `k3`"),
        ("d = (1 + 2;", "line 2"),
        ("d = 2 t;", "operator"),
        ("d = [2t];", "operator"),
        ("e = 1;", "never gives its result"),
        ("d = eye(2);", "matrix"),
    ],
)
def test_what_matlab_would_stop_at_is_a_fault(body, fault):
    with pytest.raises(ProgramError, match=fault):
        rates(function(body))


@pytest.mark.parametrize(
    "body",
    [
        "d = system('echo');",
        "d = eval('1');",
        "switch t\ncase {1, 2}\nd = 1;\nend",
        "c = {1, 2}; d = c{1};",
        "d = p(1);",
        "while true, end",
        "d = rhs(t, y, p);",
        "d = zeros(1e5);",
        "d = 1:1e12;",
        "d(1e8) = 1;",
        "d = y; while 1, d = [d; d]; end",
        "d = (1:9999)' + (1:9999);",
        "d = (1:9999)' * (1:9999);",
        "d = " + "(" * 3000 + "1" + ")" * 3000 + ";",
        "d = 1" + "+1" * 4000 + ";",
    ],
)
def test_what_is_not_interpreted_or_never_ends_is_outside_the_subset(body):
    with pytest.raises(OutsideSubset):
        rates(function(body))
