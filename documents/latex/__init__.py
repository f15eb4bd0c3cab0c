"""Writes a document as a complete LaTeX file."""

from pathlib import Path

from pylatex import Package

from dashpot.documents.latex.dialect import LatexDialect
from dashpot.documents.pages import write_document
from dashpot.documents.source import Source, file_bytes, template_files
from dashpot.documents.tree import Document

__all__ = ["Source", "file_bytes", "to_latex"]


# All are in a small installation of TeX.
PACKAGES = "\n".join(
    Package(name).dumps()
    for name in ("lmodern", "amsmath", "amssymb", "array", "booktabs", "graphicx", "xcolor", "tikz")
)


def to_latex(document: Document, templates: Path | None = None) -> Source:
    dialect = LatexDialect()
    extra = {"packages": PACKAGES, "preamble": document.preamble.strip()}
    text = write_document(document, dialect, templates, extra)
    files = dialect.files | template_files(templates, "latex")
    return Source(text, files, tuple(dict.fromkeys(dialect.warnings)), tuple(dialect.passages))
