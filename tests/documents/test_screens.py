"""Terminal text and HTML."""

import re

import pytest

from dashpot.documents import tree
from dashpot.documents.html import inline_html, scene_svg, to_page
from dashpot.documents.terminal import inline_text, maths_text, to_text
from tests.documents.sampler import SCENE, sampler


@pytest.mark.parametrize(
    ("latex", "text"),
    [
        (r"m_1\ddot{x}_1 = -k(x_2 - x_1)", "m₁ẍ₁ = −k(x₂ − x₁)"),
        (r"\frac{a + b}{2m}", "(a + b)/(2m)"),
        (r"\frac{a}{\frac{b}{c}}", "a/(b/c)"),
        (r"\frac{k}{m} x", "(k/m) x"),
        (r"-\frac{-a}{b}", "−(−a)/b"),
        (r"\frac{1}{2} m v^2", "½ mv²"),
        (r"\sqrt{g/L}\, e^{-\zeta t}", "√(g/L) e^(−ζt)"),
        (r"\omega_n t + m g \sin\theta", "ω_n t + mg sin θ"),
        (r"\left(\frac{a}{b}\right)^2 = 8^\circ", "(a/b)² = 8°"),
        (r"\frac{d}{dt}", "d/dt"),
    ],
)
def test_maths_on_one_line_cannot_be_misread(latex, text):
    assert maths_text(latex) == text


def test_a_matrix_is_drawn_out():
    matrix = tree.Equations((r"A = \begin{bmatrix} 0 & 1 \\ -k & -b \end{bmatrix}",))
    assert to_text([matrix]).splitlines() == ["    A = ⎡ 0   1⎤", "        ⎣−k  −b⎦"]


def test_terminal_text_keeps_to_its_width():
    blocks = [block for block in sampler().blocks if not isinstance(block, tree.Callout)]
    lines = to_text(blocks, width=80).splitlines()
    assert [line for line in lines if len(line) > 80 and "dy" not in line and "%" not in line] == []


def test_typed_text_cannot_command_the_terminal():
    assert inline_text(tree.Plain("a\x1b[2Jb")) == "a[2Jb"


def test_latex_outside_the_subset_is_shown_as_its_source():
    assert inline_text(r"Take $x_1$ and $\vx_2$.") == r"Take x₁ and $\vx_2$."
    assert r"<code>$\vx_2$</code>" in inline_html(r"Take $\vx_2$.")


def test_text_stays_text_in_html():
    attack = "<script>alert(1)</script>"
    blocks = (
        tree.Heading(attack, 1, attack, attack),
        tree.Paragraph((attack, tree.Plain(attack), f"$\\text{{{attack}}}$"), attack),
        tree.Listing(attack, "python", attack),
    )
    page = to_page(tree.Document(attack, blocks, attack, attack, ((attack, attack),), attack))
    assert "<script" not in page


def test_a_page_names_no_other_file():
    assert re.findall(r'(?:src|href)="(?!data:|#)|url\(|https?:', to_page(sampler())) == []


def test_a_scene_has_its_alternative_text_and_every_glyph_that_it_uses():
    svg = scene_svg(SCENE)
    assert 'aria-label="A cart on a spring"' in svg
    assert set(re.findall(r'href="#(\w+)"', svg)) == set(re.findall(r' id="(\w+)"', svg)) != set()
