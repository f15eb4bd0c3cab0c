"""Makes PDFs from documents, with the embedded Typst or an installed TeX."""

import re
import shutil
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from dashpot.documents import templating
from dashpot.documents.engines.embedded import run_typst
from dashpot.documents.source import Pdf, Source
from dashpot.documents.subset.tokens import OutsideSubset
from dashpot.documents.tree import Document
from dashpot.documents.typst import TypstSource, to_typst
from dashpot.errors import InputError, suggest

__all__ = ["Pdf", "make_pdfs"]

ENGINES = ("auto", "typst", "pdflatex", "lualatex")
NEEDS_LUA = re.compile(r"fontspec|unicode-math|polyglossia|\\directlua|\\setmainfont")


def make_pdfs(
    documents: Sequence[Document], engine: str = "auto", templates: Path | None = None
) -> list[Pdf]:
    """One PDF for each document. Its bytes do not depend on the other documents."""
    plans = [plan_of(document, engine, templates) for document in documents]
    made: dict[int, Pdf] = {}
    for_tex: dict[str, list[int]] = {}
    for at, (name, source) in enumerate(plans):
        if isinstance(source, TypstSource):
            made[at] = run_typst(documents[at], source, templates)
        else:
            for_tex.setdefault(name, []).append(at)
    for name, places in for_tex.items():
        from dashpot.documents.engines.batches import run_batches

        jobs = [(documents[at], plans[at][1]) for at in places]
        for at, data in zip(places, run_batches(name, jobs, templates), strict=True):
            made[at] = Pdf(data, plans[at][1].warnings)
    return [made[at] for at in range(len(plans))]


def plan_of(document: Document, engine: str, templates: Path | None) -> tuple[str, Source]:
    """The engine that a document gets, and its source for that engine."""
    if engine not in ENGINES:
        raise InputError("engine", f"there is no engine {engine!r}", suggest(engine, ENGINES))
    own_templates = "".join(dict(templating.overrides(templates, "latex")).values())
    own_latex = document.preamble + own_templates
    # LuaTeX runs programs, so a problem from a colleague cannot choose it.
    tex = "lualatex" if NEEDS_LUA.search(own_templates) else "pdflatex"
    if engine == "auto" and own_latex.strip() and shutil.which(tex):
        engine = tex
    if engine in ("auto", "typst"):
        try:
            return "typst", _without_tex(document, templates, bool(own_latex.strip()))
        except OutsideSubset as fault:
            if fault.malformed or not shutil.which(tex):
                raise
            if engine == "typst":
                cure = "Reword it with the supported commands, or leave out --engine typst."
                raise OutsideSubset(fault.place, fault.cause, cure) from None
            engine = tex
    if not shutil.which(engine):
        cure = "Install TeX Live or MiKTeX, or use --engine typst, which is built in."
        raise InputError("", f"{engine} is not installed", cure)
    from dashpot.documents.latex import to_latex

    return engine, to_latex(document, templates)


def _without_tex(document: Document, templates: Path | None, has_own_latex: bool) -> Source:
    source = to_typst(document, templates)
    if not has_own_latex or templating.overrides(templates, "typst"):
        return source
    unused = "The LaTeX preamble or template has no effect on PDFs that are made without TeX."
    return replace(source, warnings=(*source.warnings, unused))
