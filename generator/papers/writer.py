"""Writes each paper's files: its documents, its answer sheets and its record."""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache

from dashpot.decoding import assuming
from dashpot.documents.engines import make_pdfs
from dashpot.documents.latex import file_bytes, to_latex
from dashpot.documents.tree import Document
from dashpot.errors import blaming
from dashpot.generator.papers.drafting import Draft, Drafter
from dashpot.generator.papers.exam import blank_template, exam
from dashpot.generator.papers.handout import handout
from dashpot.generator.papers.job import Addressee, PaperJob, WrittenPaper, answers_of
from dashpot.generator.papers.marking_key import marking_key
from dashpot.generator.papers.printed_rubric import PrintedRubric
from dashpot.generator.papers.printing import add_codes
from dashpot.generator.papers.reissue import reissued
from dashpot.generator.papers.stored_questions import QuestionStore
from dashpot.generator.papers.worked_key import worked_key
from dashpot.generator.sheets.html_sheet import html_sheet
from dashpot.generator.sheets.typed_sheet import typed_sheet
from dashpot.record import paths as layout
from dashpot.record.run import Paper
from dashpot.record.store import PARTS_KEPT, encode_paper, paper_file, part_line

Placed = tuple[WrittenPaper, layout.DocumentPaths, Document]


class PaperWriter:
    """Writes the papers of one job, loading its problems once."""

    def __init__(self, job: PaperJob) -> None:
        self.job = job
        self.assignment = job.assignment
        self.file_warnings: list[str] = []
        with assuming(job.encoding, self.file_warnings.append):
            self.drafter = Drafter(job.assignment, job.file)
        self.delivered: set[str] = set()  # shared files that need not be made again
        self._part_line = lru_cache(PARTS_KEPT)(part_line)  # most parts are on every paper
        self._rubric = PrintedRubric(job.policy)
        self._questions = QuestionStore()

    def write(self, addressees: Sequence[Addressee]) -> list[WrittenPaper]:
        papers: list[WrittenPaper] = []
        documents: list[Placed] = []
        made = set(self.delivered)
        with blaming(self.job.file):
            for to in addressees:
                draft = self.drafter.draft(to.paper)
                paper, written = self._record_and_sheets(draft, to)
                papers.append(written)
                self._questions.add(draft, written, made)
                documents += [(written, *placed) for placed in self._documents(draft, paper, to)]
                documents += self._template(written, made)
            for placed in documents:
                self._write_source(placed, made)
            self._write_pdfs(documents)
        self.delivered = made
        return papers

    def _record_and_sheets(self, draft: Draft, to: Addressee) -> tuple[Paper, WrittenPaper]:
        paper, warnings = draft.issue(), [*self.file_warnings, *draft.warnings]
        answers = answers_of(paper)
        if (run := self.job.issued) and (run.folder / paper_file(to.paper)).exists():
            issued = run.paper(to.paper)
            paper, has_same_answers, changes = reissued(issued, paper)
            answers = answers_of(issued) if has_same_answers else answers
            warnings += changes
        inputs = tuple(path for problem in self.drafter.problems for path in problem.files)
        files = {
            paper_file(to.paper): encode_paper(paper, self._part_line),
            layout.sheet_file(to.paper, "txt"): typed_sheet(self.assignment, draft, to).encode(),
            layout.sheet_file(to.paper, "html"): html_sheet(self.assignment, draft, to).encode(),
        }
        return paper, WrittenPaper(to, answers, inputs, files, warnings=warnings)

    def _documents(
        self, draft: Draft, paper: Paper, to: Addressee
    ) -> Iterator[tuple[layout.DocumentPaths, Document]]:
        is_exam = self.assignment.mode == "exam"
        if is_exam:
            yield layout.handout_place(to.paper), exam(self.assignment, draft, to, self._pattern)
        else:
            yield layout.handout_place(to.paper), handout(self.assignment, draft, to)
        if self.job.keys:
            yield layout.key_place(to.paper), worked_key(self.assignment, draft, to)
        if self.job.keys and is_exam:
            rubric = self._rubric.blocks(draft, paper)
            yield layout.marking_place(to.paper), marking_key(self.assignment, draft, to, rubric)

    @cached_property
    def _pattern(self) -> Draft:
        return self.drafter.draft("")

    def _template(self, written: WrittenPaper, made: set[str]) -> list[Placed]:
        if self.assignment.mode != "exam":
            return []
        place = layout.TEMPLATE_PLACE
        written.shared += [place.tex] if self.job.engine == "none" else [place.tex, place.pdf]
        if place.tex in made:
            return []
        made.add(place.tex)
        return [(written, place, blank_template(self.assignment, self._pattern))]

    def _write_source(self, placed: Placed, made: set[str]) -> None:
        written, place, document = placed
        source = to_latex(document, self.job.templates)
        written.files[place.tex] = source.text.encode()
        if self.job.engine == "none":
            written.warn(source.warnings)
        for name, graphic in source.files.items():
            written.shared.append(path := f"source/{name}")
            if path not in made:
                made.add(path)
                written.files[path] = file_bytes(name, graphic)

    def _write_pdfs(self, documents: Sequence[Placed]) -> None:
        if self.job.engine == "none":
            return
        trees = [document for _, _, document in documents]
        pdfs = make_pdfs(trees, self.job.engine, self.job.templates)
        for (written, place, _), pdf in zip(documents, pdfs, strict=True):
            written.files[place.pdf] = pdf.data
            written.warn(pdf.warnings)
            if place == layout.handout_place(written.to.paper):
                add_codes(written)
