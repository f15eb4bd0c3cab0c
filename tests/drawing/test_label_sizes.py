import json
import re
import subprocess

import pytest
import typst

from dashpot.documents.subset.maths import parse_maths
from dashpot.documents.typst.maths import MathsWriter
from dashpot.drawing.canvas.label_sizes import CM_PER_POINT, label_size

LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
FORMULAS = [
    r"M_{12}",
    r"m_{w},\,J_{m}",
    r"\theta_{L}",
    r"\Omega",
    r"\omega_{\max}",
    r"x_{3}(t)",
    r"-\ddot{\theta}_{1}",
    r"K_{2}(x_{2} - x_{1})",
    r"b\left(\dot{y} + c\dot{\theta}\right)",
    r"m_{1} g \sin\theta",
    r"\frac{k_{1} + k_{2}}{J + m r^{2}}",
    r"\sqrt{2 g L}",
    r"\text{Main wheel}",
    r"\mathrm{S10}",
    r"30^{\circ}",
    r"v'",
    r"\int",
]
LABELS = [*LETTERS, *(f"k_{letter}" for letter in LETTERS), *FORMULAS]


def too_small(measured, size):
    """`measured` holds a width and a height in points for each label."""
    assert len(measured) == len(LABELS)
    estimates = [label_size(label, size) / CM_PER_POINT for label in LABELS]
    return [
        (label, estimate, width, height)
        for label, estimate, (width, height) in zip(LABELS, estimates, measured, strict=True)
        if estimate.real < width or estimate.imag < height
    ]


@pytest.mark.parametrize("size", [8, 10])
def test_no_label_is_larger_in_tex_than_its_estimate(pdflatex, tmp_path, size):
    lines = [rf"\sbox0{{${label}$}}\typeout{{BOX \the\wd0\the\ht0\the\dp0}}" for label in LABELS]
    (tmp_path / "a.tex").write_text(
        r"\documentclass{article}\usepackage{amsmath,lmodern}\begin{document}"
        rf"\fontsize{{{size}}}{{12}}\selectfont" + "\n".join(lines) + r"x\end{document}",
        encoding="utf-8",
    )
    command = [pdflatex, "-interaction=nonstopmode", "a.tex"]
    log = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True).stdout
    boxes = [list(map(float, box)) for box in re.findall(r"BOX (.*)pt(.*)pt(.*)pt", log)]

    assert too_small([(width, height + depth) for width, height, depth in boxes], size) == []


def test_no_label_is_larger_in_typst_than_its_estimate(tmp_path):
    writer = MathsWriter(json.dumps)
    lines = [
        '#set text(10pt, font: "New Computer Modern", top-edge: "bounds", bottom-edge: "bounds")'
    ]
    for label in LABELS:
        size = f"measure(${writer.row(parse_maths(label))}$)"
        lines.append(f"#context [#metadata({size}.values().map(length => length.pt()))<size>]")
    (tmp_path / "a.typ").write_text("\n".join(lines), encoding="utf-8")

    sizes = typst.query(str(tmp_path / "a.typ"), "<size>", field="value", ignore_system_fonts=True)

    assert too_small(json.loads(sizes), 10) == []
