"""A run's papers, ready for the printer or for a web host."""

from itertools import cycle, islice
from pathlib import Path

from dashpot.documents.binding import join_for_print
from dashpot.errors import InputError
from dashpot.generator.run.class_page import class_page
from dashpot.record.paths import handout_place
from dashpot.record.run import paper_id, version_paper
from dashpot.record.store import StoredRun
from dashpot.record.transaction import LOCK, staged


def class_pdf(stored: StoredRun) -> bytes:
    """Every student's handout in the roster's order, each beginning on a new sheet."""
    run = stored.run
    papers = [paper_id(student) for student in run.students]
    if run.mode == "exam" and run.versions:
        # These bear no names, and are dealt along the rows: neighbours must get different ones.
        papers = list(islice(cycle(map(version_paper, run.versions)), len(papers)))
    paths = [stored.folder / handout_place(paper).pdf for paper in papers]
    for path in paths:
        if not path.is_file():
            cure = "Run `dashpot generate` again, with an engine other than none."
            raise InputError("", "this handout is missing", cure, str(path))
    return join_for_print(paths)


def write_site(stored: StoredRun, folder: Path, password: str) -> None:
    """Write the site. Earlier papers are removed, or an old password would still open them."""
    if (folder / "index.html").exists() and not (folder / "papers").is_dir():
        cause = "this folder holds another site, whose index.html would be written over"
        raise InputError("", cause, "Choose a new folder.", str(folder))
    with staged(folder) as stage:
        for path in folder.glob("papers/*.js"):
            stage.remove(f"papers/{path.name}")
        for name, data in class_page(stored, password):
            stage.write(name, data)
    (folder / LOCK).unlink(missing_ok=True)
