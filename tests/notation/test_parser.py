"""The parser, the printers, values and time derivatives, with SymPy as the oracle."""

from random import Random

import pytest

from dashpot.grader.key import Key
from dashpot.notation.calculus import time_derivative
from dashpot.notation.names import Vocabulary, canonical_name
from dashpot.notation.printers.latex import symbol_latex, to_latex
from dashpot.notation.printers.printing import equation_text, to_text
from dashpot.notation.reading import parse_equations, parse_expression, parse_matrix
from dashpot.notation.source import UnreadableError
from dashpot.notation.tables.spellings import FUNCTIONS
from dashpot.notation.values.evaluation import evaluate
from tests.grader.oracle import sympy_form, sympy_names
from tests.grader.rewriting import POSITIVE, SPELLINGS, SYMBOLS, VARYING, formula, rewritten

NAMES = Vocabulary(SYMBOLS, VARYING)
SYMPY_NAMES = sympy_names(Key("expression", "", SYMBOLS, VARYING, POSITIVE))
VALUES = {name.name: Random(name.name).uniform(0.2, 0.9) for name in SYMPY_NAMES.values()}
TREES = [rewritten(formula(Random(seed)), Random(seed)) for seed in range(60)]


def parsed(text):
    return parse_expression(text, NAMES)


def sympy_value(form):
    return complex(form.xreplace({name: VALUES[name.name] for name in form.free_symbols}))


@pytest.mark.parametrize(
    "typed, read",
    [
        ("m1gsinθ", "m_1*g*sin(theta)"),
        ("k/m1(x2-x1)", "(k/m_1)*(x_2 - x_1)"),
        ("-k^2^L", "-k^(2^L)"),
        ("k - -g", "k - (-g)"),
        ("x1'^2/2", "x_1'^2/2"),
        ("d^2x1/dt^2", "x_1''"),
        ("d/dt(m1 x1')", "(m_1*x_1')'"),
        ("e^-k t", "exp(-k)*t"),
        ("sin^2 theta cos^-1 beta", "sin(theta)^2*acos(beta)"),
        ("||x1| - |x2||", "abs(abs(x_1) - abs(x_2))"),
        (r"\frac12m_1\dot{x}_1^2", "(1/2)*m_1*x_1'^2"),
        (r"\sqrt[3]{g}", "g^(1/3)"),
        ("sin 30°", "sin(30*deg)"),
    ],
)
def test_the_fixed_reading(typed, read):
    assert to_text(parsed(typed)) == read


def test_plain_text_is_read_back_as_it_was_printed():
    texts = [to_text(parsed(to_text(tree))) for tree in TREES]

    assert [to_text(parsed(text)) for text in texts] == texts


def test_plain_text_means_to_sympy_what_the_tree_is_worth():
    for tree in TREES:
        theirs = sympy_value(sympy_form(to_text(tree), SYMPY_NAMES))

        assert evaluate(tree, VALUES) == pytest.approx(theirs), to_text(tree)


@pytest.mark.parametrize("spell", SPELLINGS)
def test_every_spelling_is_read_back_with_its_value(spell):
    for tree in TREES:
        assert evaluate(parsed(spell(tree)), VALUES) == pytest.approx(evaluate(tree, VALUES))


@pytest.mark.parametrize("function", sorted(set(FUNCTIONS.values())))
def test_each_function_has_sympys_value_and_slope(function):
    beyond_one = function in ("asec", "acsc", "acosh", "acoth")
    text = f"{function}({'2 + ' * beyond_one}x_1*t)"
    form, names = sympy_form(text, SYMPY_NAMES), SYMPY_NAMES
    rate = form.diff(names["v_t"]) + form.diff(names["v_x_1"]) * names["v_x_1_d"]
    ours = time_derivative(parsed(text), VARYING)

    assert evaluate(parsed(text), VALUES) == pytest.approx(sympy_value(form))
    assert evaluate(ours, VALUES) == pytest.approx(sympy_value(rate))


@pytest.mark.parametrize("text", ["1/0", "sqrt(-1)", "ln(0)", "10^400", "asin(2)"])
def test_a_value_must_be_real_and_finite(text):
    with pytest.raises(ArithmeticError):
        evaluate(parsed(text), {})


@pytest.mark.parametrize(
    "text, latex",
    [
        ("m_1*x_1''", r"m_1 \ddot{x}_1"),
        ("k*(x_2 - x_1)/2", r"\frac{k(x_2 - x_1)}{2}"),
        ("sin(theta)^2*L", r"\sin^{2} \theta\,L"),
        ("2*3", r"2 \cdot 3"),
        ("(k/m_1)^2", r"\left(\frac{k}{m_1}\right)^{2}"),
        ("2.5e-3", r"2.5 \times 10^{-3}"),
        ("30 deg", r"30^{\circ}"),
    ],
)
def test_latex(text, latex):
    assert to_latex(parsed(text)) == latex


def test_latex_can_show_values_for_symbols():
    assert to_latex(parsed("k*L^2"), {"k": "3", "L": "-2"}) == "(3)(-2)^{2}"


def test_a_name_has_one_canonical_spelling():
    assert {canonical_name(name) for name in ("theta1", "θ_1", r"\theta_{1}")} == {"theta_1"}
    assert symbol_latex("omega_max'") == r"\dot{\omega}_{\mathrm{max}}"


def test_products_of_matrices_are_worked_out():
    stated = parse_equations("[m1 0; 0 m2][x1''; x2''] = -k[x1; x2]", NAMES)

    assert list(map(equation_text, stated)) == ["m_1*x_1'' = -k*x_1", "m_2*x_2'' = -k*x_2"]
    assert to_text(parse_matrix("[1 k; g 0]'", NAMES)) == "[[1, g], [k, 0]]"


@pytest.mark.parametrize("text, position", [("k g #", 4), ("k₁ + )", 0), (r"\frac{k}{g}\bad", 11)])
def test_the_parser_takes_the_whole_text_or_says_where_it_stopped(text, position):
    with pytest.raises(UnreadableError) as raised:
        parsed(text)

    assert raised.value.position == position
