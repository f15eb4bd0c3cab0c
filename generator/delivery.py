"""A run's handouts as one PDF for the printer."""

from dashpot.documents.binding import join_for_print
from dashpot.errors import InputError
from dashpot.generator.folder import handout_place
from dashpot.record.run import paper_id
from dashpot.record.store import StoredRun


def class_pdf(stored: StoredRun) -> bytes:
    """Every student's handout in the roster's order, each beginning on a new sheet."""
    paths = [stored.folder / handout_place(paper_id(each)).pdf for each in stored.run.students]
    for path in paths:
        if not path.is_file():
            cure = "Run `dashpot generate` again, with an engine other than none."
            raise InputError("", "this handout is missing", cure, str(path))
    return join_for_print(paths)
