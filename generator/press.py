"""Turns addressees into finished files: documents, answer sheets, and the record of each paper."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from dashpot.documents.engines import make_pdfs
from dashpot.documents.latex import file_bytes, to_latex
from dashpot.documents.tree import Document
from dashpot.errors import InputError
from dashpot.generator import folder as layout
from dashpot.generator.drafting import Draft, Drafter
from dashpot.generator.exam import blank_template, exam, marking_key
from dashpot.generator.handout import handout
from dashpot.generator.order import Addressee, Order, Printed, answers_of
from dashpot.generator.sheet import html_sheet
from dashpot.generator.typed_sheet import typed_sheet
from dashpot.generator.worked_key import worked_key
from dashpot.record.store import encode_paper, paper_file

Job = tuple[Printed, layout.Place, Document]


class Press:
    def __init__(self, order: Order) -> None:
        self.order = order
        self.assignment = order.assignment
        self.drafter = Drafter(order.assignment, order.file)
        self.delivered: set[str] = set()  # shared files that need not be made again

    def print(self, addressees: Sequence[Addressee]) -> list[Printed]:
        papers: list[Printed] = []
        jobs: list[Job] = []
        made = set(self.delivered)
        try:
            for to in addressees:
                draft = self.drafter.draft(to.paper)
                papers.append(printed := self._record_and_sheets(draft, to))
                jobs += [(printed, *placed) for placed in self._documents(draft, to)]
                jobs += self._template(printed, made)
            for job in jobs:
                self._write_source(job, made)
            self._write_pdfs(jobs)
        except InputError as error:
            raise error.in_file(self.order.file) from None
        self.delivered = made
        return papers

    def _record_and_sheets(self, draft: Draft, to: Addressee) -> Printed:
        paper = draft.issue()
        inputs = tuple(path for problem in self.drafter.problems for path in problem.files)
        files = {
            paper_file(to.paper): encode_paper(paper),
            layout.sheet_file(to.paper, "txt"): typed_sheet(self.assignment, draft, to).encode(),
            layout.sheet_file(to.paper, "html"): html_sheet(self.assignment, draft, to).encode(),
        }
        return Printed(to, answers_of(paper), inputs, files)

    def _documents(self, draft: Draft, to: Addressee) -> Iterator[tuple[layout.Place, Document]]:
        is_exam = self.assignment.mode == "exam"
        if is_exam:
            yield layout.handout_place(to.paper), exam(self.assignment, draft, to, self._pattern)
        else:
            yield layout.handout_place(to.paper), handout(self.assignment, draft, to)
        if self.order.keys:
            yield layout.key_place(to.paper), worked_key(self.assignment, draft, to)
        if self.order.keys and is_exam:
            yield layout.marking_place(to.paper), marking_key(self.assignment, draft, to)

    @cached_property
    def _pattern(self) -> Draft:
        return self.drafter.draft("")

    def _template(self, printed: Printed, made: set[str]) -> list[Job]:
        if self.assignment.mode != "exam":
            return []
        place = layout.TEMPLATE_PLACE
        printed.shared += [place.tex] if self.order.engine == "none" else [place.tex, place.pdf]
        if place.tex in made:
            return []
        made.add(place.tex)
        return [(printed, place, blank_template(self.assignment, self._pattern))]

    def _write_source(self, job: Job, made: set[str]) -> None:
        printed, place, document = job
        source = to_latex(document, self.order.templates)
        printed.files[place.tex] = source.text.encode()
        if self.order.engine == "none":
            printed.warn(source.warnings)
        for name, graphic in source.files.items():
            printed.shared.append(path := f"source/{name}")
            if path not in made:
                made.add(path)
                printed.files[path] = file_bytes(name, graphic)

    def _write_pdfs(self, jobs: Sequence[Job]) -> None:
        if self.order.engine == "none":
            return
        documents = [document for _, _, document in jobs]
        pdfs = make_pdfs(documents, self.order.engine, self.order.templates)
        for (printed, place, _), pdf in zip(jobs, pdfs, strict=True):
            printed.files[place.pdf] = pdf.data
            printed.warn(pdf.warnings)
