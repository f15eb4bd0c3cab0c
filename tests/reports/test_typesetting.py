import pytest

from dashpot.classroom.reports.typesetting import typeset_blocks
from dashpot.documents.subset.maths import parse_maths
from dashpot.documents.tree import Equations, Listing
from dashpot.notation.printers.display import changed_entries


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("m*x_1'' = -k*x_1; y = 1/k", (r"m \ddot{x}_1 &= -k x_1", r"y &= \frac{1}{k}")),
        ("[x, -x']", (r"\left[x,\; -\dot{x}\right]",)),
        ("3 rad/s", (r"3\,\mathrm{rad/s}",)),
        ("(1 + 2*i) m", (r"\left(1 + 2 i\right)\,\mathrm{m}",)),
        ("time_constant = 2 s", (r"\text{time constant} &= 2\,\mathrm{s}",)),
        ("m: k*x up, f down", (r"m\text{: } k x\ \text{up},\quad f\ \text{down}",)),
        ("G1 = 1/m; S1 = +", (r"G_1 &= \frac{1}{m}", "S_1 &= {+}")),
        ("A = [[0, 1], [-k, 0]]", (r"A &= \begin{bmatrix} 0 & 1 \\ -k & 0 \end{bmatrix}",)),
        ("0 < K <= 48", (r"0 < K \le 48",)),
    ],
)
def test_an_answer_is_set_as_maths(text, lines):
    assert typeset_blocks(text) == (Equations(lines),)
    assert all(parse_maths(line.replace("&=", "=")) for line in lines)


@pytest.mark.parametrize(
    "text",
    ["unstable", "a, c", "the answer is 3", "50% & $x$", "x = ", "(" * 400 + "1" + ")" * 400],
)
def test_what_is_not_maths_stays_as_it_is(text):
    assert typeset_blocks(text) == (Listing(text),)


def test_a_program_is_listed_in_its_language():
    assert typeset_blocks("function y = f(x)\ny = x;")[0].language == "matlab"
    assert typeset_blocks("def f(x):\n    return x")[0].language == "python"


def test_a_matrix_with_one_wrong_entry_is_cut_down_to_it():
    key = "y = [x, v]; A = [[0, 1], [-k/m, -b/m]]"

    assert changed_entries("A = [[0, 1], [k/m, -b/m]]", key) == "A_2_1 = k/m"
    for whole in ("A = [[1, 0], [k, b]]", "A = [[0, 1]]", "B = [[0], [1]]", "3 m"):
        assert changed_entries(whole, key) == whole
