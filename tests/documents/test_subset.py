import re
from xml.etree import ElementTree

import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st

from dashpot.documents.html.mathml import mathml
from dashpot.documents.latex.maths import MathsWriter
from dashpot.documents.speech import spoken
from dashpot.documents.subset import symbols
from dashpot.documents.subset.maths import parse_maths
from dashpot.documents.subset.prose import parse_prose
from dashpot.documents.subset.tokens import OutsideSubset
from dashpot.documents.terminal import inline_text, maths_text
from dashpot.documents.tree import Equations, Paragraph
from tests.documents.reading import pdf_of, text_of
from tests.documents.sampler import FORMULAS

EVERY_COMMAND = (
    *(f"a {command} b" for command in symbols.COMMANDS),
    *(f"a {character} b" for character in symbols.CHARACTERS),
    *(f"\\{command}{{A}}_1^2" for command in sorted(symbols.MARKS)),
    *(f"\\{command}{{a}}{{b}}" for command in sorted(symbols.PAIRS)),
    *(f"a{space}{{b}}" for space in symbols.SPACES),
    *(f"{command}{{a b}}" for command in symbols.TEXT_IN_MATHS),
    *(rf"\left{fence} a \right{fence} \Big{fence}" for fence in symbols.FENCES.values()),
    *(rf"\begin{{{name}}} 1 & 2 \\ [3] \end{{{name}}}" for name in symbols.MATRICES),
)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (r"A \SI{3}{kg} block", r"\SI"),
        (r"$a + \mystery{b}$", r"\mystery"),
        (r"$\text{a \footnote{b}}$", r"\footnote"),
        (r"\begin{tabular}{l} a \end{tabular}", r"\begin{tabular}"),
        (r"\input{secrets}", r"\input"),
        (r"$\begin{array}{p{1cm}} a \end{array}$", "array"),
    ],
)
def test_latex_outside_the_subset_is_refused_by_name(text, name):
    with pytest.raises(OutsideSubset, match=re.escape(name)) as refusal:
        parse_prose(text)
    assert not refusal.value.malformed
    assert text in str(refusal.value)


@pytest.mark.parametrize(
    "text",
    [
        "It costs $5.", "a } b", "{a", r"$\frac{a}$", r"$x^a^b$", r"$x_1_2$", r"$\left( a$",
        r"$a \right)$", r"\theta is small", r"$\begin{bmatrix} a \end{pmatrix}$", r"\item a",
        "{" * 500, "$" + r"\dot" * 500 + " x$", r"$\begin{cases} a & b & c \end{cases}$",
    ],
)  # fmt: skip
def test_what_tex_could_not_set_either_is_malformed(text):
    with pytest.raises(OutsideSubset) as refusal:
        parse_prose(text)
    assert refusal.value.malformed


def test_a_percent_sign_does_not_swallow_the_line(engine):
    pdf = pdf_of([Paragraph("It loses 5% of m_1 & #2 on each bounce.")], engine)
    assert "It loses 5% of m_1 & #2 on each bounce." in text_of(pdf.data)


def test_every_command_is_set_by_both_engines(engine):
    prose = [f"a{command}{{}}b" for command in symbols.TEXT_SYMBOLS]
    prose += [f"{command}{{a}}" for command in (*symbols.TEXT_ACCENTS, *symbols.TEXT_STYLES)]
    blocks = [Paragraph(text) for text in (*prose, *(f"${each}$" for each in EVERY_COMMAND))]
    assert pdf_of(blocks, engine).warnings == ()


@pytest.mark.parametrize("latex", FORMULAS)
def test_maths_written_as_latex_again_means_the_same(latex):
    again = MathsWriter(str).row(parse_maths(latex)).replace("[HTML]{B3261E}", "{red}")
    assert maths_text(again).replace(" ", "") == maths_text(latex).replace(" ", "")


def test_mathml_is_well_formed():
    for latex in (*EVERY_COMMAND, *FORMULAS):
        math = ElementTree.fromstring(mathml(parse_maths(latex)).replace("&nbsp;", " "))
        for name, count in (("mfrac", 2), ("msub", 2), ("msup", 2), ("msubsup", 3), ("mover", 2)):
            assert all(len(node) == count for node in math.iter(name)), latex


def test_sympys_latex_is_inside_the_subset():
    x, k, m, t = sympy.symbols("x_1 k m t")
    theta = sympy.Function("theta")(t)
    expressions = [
        sympy.Matrix([[0, 1], [-k / m, sympy.sqrt(k / m)]]),
        theta.diff(t, 2) + sympy.sin(theta) ** 2 * sympy.asin(x),
        sympy.Piecewise((t, t < 2), (0, True)),
        sympy.Abs(x) * sympy.exp(-k * t) + sympy.Integral(x, (t, 0, sympy.oo)) + 1.5e-20 * m,
    ]
    blocks = [Equations((sympy.latex(each),)) for each in expressions]
    assert "otherwise" in text_of(pdf_of(blocks).data)


LEAVES = st.sampled_from(["7", "7.", "7'", "-7", "(7", "7]", "7, ", "7;", "|7|", "7/", r"\text{7}"])
FORMS = (
    r"\frac{%}{%}", r"{%}_{%}", r"{%}^{%}", r"\left(%\right]%", r"\sqrt[{%}]{%}", "% = %", "% + %",
    r"\begin{bmatrix}% & %\end{bmatrix}", r"\boxed{%}%", r"\cancel{%}\mathrm{%}", r"\dot{%}\,%",
    r"\underbrace{%}_{%}", r"\begin{cases}% \\ %\end{cases}", r"\begin{aligned}% &= %\end{aligned}",
)  # fmt: skip
NESTED = st.recursive(
    LEAVES,
    lambda inner: st.builds(
        lambda form, first, second: form.replace("%", first, 1).replace("%", second, 1),
        st.sampled_from(FORMS), inner, inner,
    ),
    max_leaves=8,
)  # fmt: skip


@settings(max_examples=60)
@given(NESTED)
def test_no_format_drops_a_term(latex):
    row = parse_maths(latex)
    shown = [
        text_of(pdf_of([Equations((latex,))]).data),
        "".join(ElementTree.fromstring(mathml(parse_maths(latex))).itertext()),
        maths_text(latex).replace("₇", "7").replace("⁷", "7"),
        MathsWriter(str).row(row),
        spoken(row),
    ]
    assert [text.count("7") for text in shown] == [latex.count("7")] * len(shown)


def test_quotes_dashes_and_accents_are_typographic():
    assert inline_text(r"""``a'' "b" it's 1--2 caf\'e""") == "“a” “b” it’s 1–2 café"


def test_maths_is_spoken_in_words():
    said = spoken(parse_maths(r"m_1 \ddot{x} = -\frac{k}{m} \theta^2"))
    assert said == "m sub 1 x double dot equals minus k over m theta squared"
