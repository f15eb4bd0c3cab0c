"""A run's papers, ready for the printer or for a web host."""

from dataclasses import dataclass
from itertools import cycle, islice
from operator import itemgetter
from pathlib import Path
from random import SystemRandom

from dashpot.documents.binding import join_for_print
from dashpot.documents.stamps import stamp_name
from dashpot.errors import InputError
from dashpot.generator.papers.printing import stamper
from dashpot.generator.run.class_page import class_page
from dashpot.record.paths import COPIES_FILE, handout_place
from dashpot.record.printed import MOST_COPIES
from dashpot.record.run import Run, paper_id, version_paper
from dashpot.record.store import StoredRun, encode_data, read_data
from dashpot.record.transaction import LOCK, is_read_only, staged, write_atomically

UNRECORDED = 50_000  # copy numbers from here on are for a run that cannot be written to


@dataclass(frozen=True)
class Printout:
    handouts: int
    copies: range  # their numbers, if they are of lettered versions
    has_codes: bool


def print_class(stored: StoredRun, out: Path, count: int | None = None) -> Printout:
    """Write the handouts as one PDF, each beginning on a new sheet. The caller holds the lock."""
    paths = [stored.folder / handout_place(paper).pdf for paper in _stack(stored.run, count)]
    for path in paths:
        if not path.is_file():
            cure = "Run `dashpot generate` again, with an engine other than none."
            raise InputError("", "this handout is missing", cure, str(path))
    numbers = {path: stamp_name(path) for path in set(paths)}
    is_numbered = bool(stored.run.versions) and any(numbers.values())
    copies = _fresh_numbers(stored.folder, len(paths)) if is_numbered else range(0)
    stampers = (
        stamper(numbers[path], copy) if numbers[path] else None
        for path, copy in zip(paths, copies or [0] * len(paths), strict=True)
    )
    write_atomically(out, join_for_print(paths, stampers))
    return Printout(len(paths), copies, all(numbers.values()))


def _stack(run: Run, count: int | None) -> list[str]:
    """The papers, in the order in which they are printed."""
    if count and not run.versions:
        cause = "--copies is for lettered versions, and each student here has a paper of their own"
        raise InputError("", cause, "To replace a student's paper, print their file in handouts/.")
    if count or (run.mode == "exam" and run.versions):
        # These bear no names, and are dealt along the rows: neighbours must get different ones.
        return list(islice(cycle(map(version_paper, run.versions)), count or len(run.students)))
    return [paper_id(student) for student in run.students]


def _fresh_numbers(folder: Path, count: int) -> range:
    """Copy numbers that no earlier printing has. They are used up before any is printed."""
    path = folder / COPIES_FILE
    used = read_data(path, itemgetter("used")) if path.exists() else 0
    if used + count >= UNRECORDED:
        cause = f"this run has used up its {UNRECORDED:,} copy numbers"
        raise InputError("", cause, "Generate the assignment into a new folder.", str(folder))
    if is_read_only(folder):
        # Nothing can be noted, so only chance can keep two printings apart.
        used = SystemRandom().randrange(UNRECORDED, MOST_COPIES - count + 1)
    else:
        write_atomically(path, encode_data({"used": used + count}))
    return range(used + 1, used + count + 1)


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
