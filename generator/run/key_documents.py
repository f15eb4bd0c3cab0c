"""Keys as LaTeX and PDF, for `dashpot key`."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from dashpot.documents.binding import join_for_print
from dashpot.documents.engines import make_pdfs
from dashpot.documents.latex import file_bytes, to_latex
from dashpot.documents.tree import Block, Document, Heading, Listing, Plain, Question
from dashpot.generator.papers.key_listing import Holder, holders
from dashpot.generator.papers.points import show_points
from dashpot.generator.run.build_state import read_build
from dashpot.record.paths import key_place
from dashpot.record.run import Student, paper_id
from dashpot.record.store import StoredRun

Output = tuple[bytes, dict[str, bytes]]  # a file, and the figures that go beside it


def typeset(document: Document, format: str) -> Output:
    if format == "pdf":
        return make_pdfs([document], "auto")[0].data, {}
    source = to_latex(document)
    figures = {name: file_bytes(name, graphic) for name, graphic in source.files.items()}
    return source.text.encode(), figures


def stored_keys(stored: StoredRun, students: Sequence[Student], format: str) -> Output:
    """The worked keys that the run holds; failing those, the answers in its record."""
    papers = list(dict.fromkeys(map(paper_id, students)))
    places = [key_place(paper) for paper in papers]
    files = [stored.folder / (place.pdf if format == "pdf" else place.tex) for place in places]
    if all(path.is_file() for path in files):
        if format == "pdf":
            return files[0].read_bytes() if len(files) == 1 else join_for_print(files), {}
        if len(files) == 1:
            return files[0].read_bytes(), _figures(stored.folder, papers[0])
    blocks = tuple(_answers(holders(stored, students)))
    return typeset(Document(stored.run.title, blocks, stored.run.course, "Answers"), format)


def _figures(folder: Path, paper: str) -> dict[str, bytes]:
    made = read_build(folder).papers.get(paper)
    paths = [path for path in made.files if path.startswith("source/figures/")] if made else []
    return {path.removeprefix("source/"): (folder / path).read_bytes() for path in paths}


def _answers(papers: Iterable[Holder]) -> Iterable[Block]:
    for student, paper in papers:
        yield Heading(Plain(f"{student.id} {student.name}" if student else paper.id))
        for label, part in paper.parts.items():
            answer = Listing(part.key.text.replace("; ", ";\n"))
            yield Question(label, show_points(part.points), (answer,))
