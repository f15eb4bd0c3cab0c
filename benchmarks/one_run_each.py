"""The baseline for making papers: a pdflatex run for each document, a new figure for each plot."""

import os
import sys
from io import BytesIO
from pathlib import Path

from matplotlib.figure import Figure

from dashpot.documents.engines.tex import run_tex
from dashpot.documents.latex import file_bytes, to_latex
from dashpot.drawing.plots import Plot
from dashpot.generator.assignment.file import read_assignment
from dashpot.generator.papers.drafting import Drafter
from dashpot.generator.papers.handout import handout
from dashpot.generator.papers.job import Addressee
from dashpot.generator.papers.worked_key import worked_key

STUDENTS = 6


def cpu_per_student(file: Path, keys: bool) -> float:
    """In seconds. The first student, who pays for imports and derivations, is not counted."""
    assignment = read_assignment(file)
    drafter = Drafter(assignment, file)
    clock = []
    for number in range(1 + STUDENTS):
        to = Addressee(f"{number:03}", f"{number:03}")
        draft = drafter.draft(to.paper)
        for compose in (handout, worked_key) if keys else (handout,):
            source = to_latex(compose(assignment, draft, to))
            figures = {
                path: new_figure(each) if isinstance(each, Plot) else file_bytes(path, each)
                for path, each in source.files.items()
            }
            run_tex("pdflatex", source.text, figures)
        clock.append(sum(os.times()[:4]))
    return (clock[-1] - clock[0]) / STUDENTS


def new_figure(plot: Plot) -> bytes:
    height = sum(panel.height + 0.8 for panel in plot.panels) + 0.8
    figure, out = Figure((plot.width / 2.54, height / 2.54)), BytesIO()
    stack = figure.subplots(len(plot.panels), sharex=True, squeeze=False)[:, 0]
    for axes, panel in zip(stack, plot.panels, strict=True):
        for series in panel.series:
            axes.plot(series.x, series.y, label=series.label)
        for mark in panel.marks:
            axes.plot(mark.x, mark.y, "k.")
            axes.annotate(mark.text, (mark.x, mark.y))
        for level in panel.levels:
            axes.axhline(level.at, linestyle=":")
        if any(series.label for series in panel.series):
            axes.legend(loc="upper right")
        axes.set_ylabel(panel.y_label)
        axes.grid()
    stack[-1].set_xlabel(plot.x_label)
    figure.savefig(out, format="pdf")
    return out.getvalue()


if __name__ == "__main__":
    print(cpu_per_student(Path(sys.argv[1]), keys="keys" in sys.argv[2:]))
