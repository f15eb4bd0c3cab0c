"""Compiles many documents in one run of TeX, because starting TeX is most of a short run."""

import re
from collections.abc import Sequence
from io import BytesIO
from itertools import accumulate, pairwise
from pathlib import Path

import pikepdf

from dashpot.documents import fonts, templating
from dashpot.documents.binding import saved
from dashpot.documents.engines.splitting import Splitter
from dashpot.documents.engines.tex import TexError, run_tex
from dashpot.documents.fields import with_fields
from dashpot.documents.source import Source, file_bytes
from dashpot.documents.subset.tokens import quoted
from dashpot.documents.tree import Document
from dashpot.errors import InputError

Job = tuple[Document, Source]

BATCH = 50
SPARE = r"\thispagestyle{empty}\null"
BEGIN, END = r"\begin{document}", r"\end{document}"
# These look across the whole run, or make objects that outlive the cutting up of its pages.
WHOLE_RUN = re.compile(r"\\label|\\gdef|\\global|\\At(Begin|End)Document|lastpage|hyperref|\\cite")
REACHES_LUA = re.compile(
    r"(?i:\\\w*lua\w*|lua(code|textra))|\^\^|\\(csname|catcode|scan\w*tokens|makeatletter|Expl\w+)"
    r"|\\(UseName|ExpandArgs|cs(use|let|def)|letcs|lowercase|uppercase|\w*write|begincsname)"
)
BETWEEN = r"""
\clearpage\typeout{dashpot: \the\numexpr\value{page}-1\relax\space pages}
\makeatletter{\def\@elt#1{\global\csname c@#1\endcsname=0 }\cl@@ckpt}\makeatother
\setcounter{page}{1}
"""
PAGES = re.compile(r"^dashpot: (\d+) pages", re.MULTILINE)


def run_batches(program: str, jobs: Sequence[Job], templates: Path | None) -> list[bytes]:
    own_text = "".join(dict(templating.overrides(templates, "latex")).values())
    together: dict[str, list[int]] = {}
    made: dict[int, bytes] = {}
    for at, (document, source) in enumerate(jobs):
        authors = own_text + document.preamble + "".join(source.passages)
        if program == "pdflatex" and not WHOLE_RUN.search(authors) and BEGIN in source.text:
            together.setdefault(source.text.partition(BEGIN)[0], []).append(at)
        else:
            made[at] = _alone(program, jobs[at], templates)
    for places in together.values():
        for start in range(0, len(places), BATCH):
            some = places[start : start + BATCH]
            pdfs = _batch(program, [jobs[at] for at in some], templates)
            made.update(zip(some, pdfs, strict=True))
    return [made[at] for at in range(len(jobs))]


def _files(jobs: Sequence[Job]) -> dict[str, bytes]:
    graphics = {path: graphic for _, source in jobs for path, graphic in source.files.items()}
    return {path: file_bytes(path, graphic) for path, graphic in graphics.items()}


def _alone(program: str, job: Job, templates: Path | None) -> bytes:
    document, source = job
    for text in (document.preamble, *source.passages) if program == "lualatex" else ():
        if found := REACHES_LUA.search(text):
            cause = f"with {found[0]}, a problem could run a Lua program"
            raise InputError(quoted(text), cause, "Remove it, or use --engine pdflatex.")
    try:
        output = run_tex(program, source.text, _files([job]))
    except TexError as error:
        raise _explained(error, job, templates) from None
    with pikepdf.open(BytesIO(output.pdf)) as pdf:
        return _finished(pdf, document)


def _batch(program: str, jobs: Sequence[Job], templates: Path | None) -> list[bytes]:
    preamble = jobs[0][1].text.partition(BEGIN)[0]
    bodies = [source.text.partition(BEGIN)[2].rpartition(END)[0] for _, source in jobs]
    # A spare page comes first, to take what packages put on a run's first page.
    text = "".join(f"\\begingroup{body}\\clearpage\\endgroup{BETWEEN}" for body in (SPARE, *bodies))
    try:
        output = run_tex(program, f"{preamble}{BEGIN}{text}{END}", _files(jobs))
    except TexError:
        # Set alone, the document at fault fails on a line of its own source.
        return [_alone(program, job, templates) for job in jobs]
    counts = [int(count) for count in PAGES.findall(output.log)]
    with pikepdf.open(BytesIO(output.pdf)) as whole:
        if len(counts) != 1 + len(jobs) or sum(counts) != len(whole.pages):
            return [_alone(program, job, templates) for job in jobs]
        splitter = Splitter(whole)
        spans = pairwise(accumulate(counts))
        return [
            _finished(splitter.pages(*span), document)
            for span, (document, _) in zip(spans, jobs, strict=True)
        ]


def _finished(pdf: pikepdf.Pdf, document: Document) -> bytes:
    title = fonts.cleaned(f"{document.title} {document.subtitle}").strip()
    pdf.trailer.Info = pdf.make_indirect(pikepdf.Dictionary(Title=title))
    pdf.Root.Lang = document.language
    if "/ID" in pdf.trailer:
        del pdf.trailer["/ID"]  # TeX derives it from the name of its temporary folder
    return with_fields(saved(pdf), document.hidden_fields)


def _explained(error: TexError, job: Job, templates: Path | None) -> InputError:
    """An error that names the author's text on which TeX failed."""
    document, source = job
    cause = f"TeX cannot set it: {error}"
    cure = "Mend it, or load the package that it needs in the problem's preamble."
    preamble = document.preamble.strip()
    read = "\n".join(source.text.split("\n")[: error.line + 1]) if error.line else source.text
    passages = [*filter(None, [preamble]), *source.passages]
    naming = [text for text in passages if error.command and error.command in text]
    begun = [text for text in passages if text.partition("\n")[0] in read]
    has_templates = bool(templating.overrides(templates, "latex"))
    suspects = naming[:1] or ([] if has_templates and error.command else begun[-1:])
    for text in suspects:
        if text != preamble:
            return InputError(quoted(text), cause, cure)
        return InputError(f"the preamble, {quoted(text)}", cause, "Mend the preamble.")
    if has_templates:
        lines = source.text.split("\n")[error.line - 1 : error.line]
        place = quoted(lines[0]) if error.line and lines else ""
        return InputError(place, cause, "Mend the LaTeX template.", str(templates))
    cure = "Install what TeX lacks, or use --engine typst, which needs nothing."
    return InputError(document.title, cause, cure)
