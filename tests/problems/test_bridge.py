import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st

from dashpot.dynamics.reading import from_text
from dashpot.errors import InputError
from dashpot.notation.printers import printing
from dashpot.problems.writing.bridge import tidy, to_latex, to_text, to_tree

VARYING = ("x", "x_1", "x_2", "x_10", "f")


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("(-x_1 + x_2)*k", "k*(x_2 - x_1)"),
        ("sin(theta)*g*m_1", "m_1*g*sin(theta)"),
        ("L*g*m", "m*g*L"),
        ("cos(theta)*f", "f*cos(theta)"),
        ("x*k + x''*m + x'*b", "m*x'' + b*x' + k*x"),
        ("k + s*b + s^2*m", "m*s^2 + b*s + k"),
        ("x_10 + x_2", "x_2 + x_10"),
        ("J/r^2 + m", "m + J/r^2"),
        ("(-k_1 - k_2)/m", "-(k_1 + k_2)/m"),
        ("sqrt(g/L)*pi*2", "2*pi*sqrt(g/L)"),
    ],
)
def test_formulas_are_written_in_physical_order(typed, written):
    assert to_text(from_text(typed), VARYING) == written


def test_a_tidy_result_is_one_factored_fraction():
    sag = from_text("-m*g*sin(theta)/k_1 - m*g*sin(theta)/k_2")
    assert to_text(tidy(sag)) == "-(k_1 + k_2)*m*g*sin(theta)/(k_1*k_2)"


def test_rates_are_typeset_with_dots():
    assert r"\ddot{x}" in to_latex(from_text("m*x''"))


@pytest.mark.parametrize("name", ["E", "I", "N", "S", "beta", "gamma", "lambda"])
def test_names_that_sympy_reserves_are_plain_symbols(name):
    assert from_text(name) == sympy.Symbol(name)


def test_python_is_not_a_formula():
    with pytest.raises(InputError):
        from_text("__import__('os').getcwd()")


leaves = st.sampled_from([*sympy.symbols("m k_1 x x' theta"), sympy.pi, *map(sympy.S, (2, -3))])
formulas = st.recursive(
    leaves,
    lambda inner: st.one_of(
        st.builds(lambda a, b: a + b, inner, inner),
        st.builds(lambda a, b: a - b, inner, inner),
        st.builds(lambda a, b: a * b, inner, inner),
        st.builds(lambda a, b: a / b if b != 0 else a, inner, inner),
        st.builds(lambda a, n: a**n if a != 0 else a, inner, st.sampled_from([-2, 2, 3])),
        st.builds(sympy.sin, inner),
    ),
    max_leaves=8,
)


@given(formulas)
def test_what_is_written_reads_back_with_the_same_value(formula):
    point = {
        symbol: 0.37 + len(symbol.name) * ord(symbol.name[0]) / 97
        for symbol in formula.free_symbols
    }
    there, back = (complex(each.subs(point)) for each in (formula, from_text(to_text(formula))))
    assert back == pytest.approx(there, rel=1e-6, abs=1e-9)


def test_constants_are_ordered_by_what_they_measure():
    units = {"b": "m", "c": "N*s/m"}
    assert printing.to_text(to_tree(from_text("b^2*c*x'"), VARYING, units)) == "c*b^2*x'"
