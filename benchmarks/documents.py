"""The CPU time of making PDFs from documents, beside one pdflatex run for each.

python -m benchmarks.documents [STUDENTS]
"""

import os
import shutil
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from dashpot.documents.engines import make_pdfs
from dashpot.documents.engines.tex import run_tex
from dashpot.documents.latex import file_bytes, to_latex
from dashpot.documents.tree import Document
from dashpot.generator.assignment import read_assignment
from dashpot.generator.drafting import Drafter
from dashpot.generator.handout import handout
from dashpot.generator.order import Addressee
from dashpot.generator.worked_key import worked_key

BASELINE_RUNS = 3


def milliseconds_each(
    work: Callable[[Sequence[Document]], object], documents: Sequence[Document]
) -> float:
    """Of this process and its children."""
    before = sum(os.times()[:4])
    work(documents)
    return 1000 * (sum(os.times()[:4]) - before) / len(documents)


def one_run_each(documents: Sequence[Document]) -> None:
    for source in map(to_latex, documents):
        figures = {path: file_bytes(path, graphic) for path, graphic in source.files.items()}
        run_tex("pdflatex", source.text, figures)


def main(students: int) -> None:
    path = Path(__file__).parents[1] / "examples" / "problem-set.toml"
    assignment = read_assignment(path)
    drafter = Drafter(assignment, path)
    papers = [Addressee(f"{n:05}", f"{n:05}", f"Sample Student {n}") for n in range(students)]
    for kind, compose in (("handout", handout), ("worked key", worked_key)):
        documents = [compose(assignment, drafter.draft(to.paper), to) for to in papers]
        times = {"Typst": milliseconds_each(lambda some: make_pdfs(some, "typst"), documents)}
        if shutil.which("pdflatex"):
            batched = milliseconds_each(lambda some: make_pdfs(some, "pdflatex"), documents)
            times["pdflatex, batched"] = batched
            times["pdflatex, a run each"] = milliseconds_each(
                one_run_each, documents[:BASELINE_RUNS]
            )
        baseline = times.get("pdflatex, a run each")
        for method, taken in times.items():
            gain = f"{baseline / taken:5.1f}x" if baseline else ""
            print(f"{kind:11} {method:21} {taken:7.0f} ms  {gain}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 50)
