"""Writes an assignment's quiz to a file, in the format of one platform."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from dashpot.documents.subset.tokens import quoted
from dashpot.errors import InputError
from dashpot.generator.assignment.file import read_assignment
from dashpot.generator.papers.drafting import Drafter
from dashpot.generator.quizzes.drawing import draw_quiz
from dashpot.generator.quizzes.platforms.table import PLATFORMS
from dashpot.generator.quizzes.questions import Quiz
from dashpot.record.archives import is_course_package
from dashpot.record.transaction import write_atomically


@dataclass(frozen=True)
class Export:
    quiz: Quiz
    warnings: tuple[str, ...]
    next_steps: tuple[str, ...]


def export_quiz(
    file: Path,
    format: str,
    variants: int,
    out: Path,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> Export:
    platform = PLATFORMS[format]
    drafter = Drafter(read_assignment(file), file)
    _check_destination(out, platform.SUFFIX)
    quiz = draw_quiz(drafter, variants, platform.fitted, progress)
    if not quiz.pools:
        reasons = "".join(f"\n  {each}" for each in quiz.left_out)
        cure = "Set a part that asks for a number, or for a formula that has typical mistakes."
        raise InputError("", f"no part can become a quiz question:{reasons}", cure, str(file))
    html = platform.writer()
    write_atomically(out, platform.write(quiz, html))
    warnings = [
        f"Only an installed TeX can set {quoted(latex)}, so the quiz shows its source."
        for latex in html.unread
    ]
    if out.suffix.lower() != platform.SUFFIX:
        warnings.append(f"{format.title()} expects a file whose name ends in {platform.SUFFIX}.")
    return Export(quiz, tuple(dict.fromkeys(warnings)), platform.NEXT_STEPS)


def _check_destination(out: Path, suffix: str) -> None:
    """Only an earlier quiz is written over."""
    cure = f"Give -o the name of a new file, such as quiz{suffix}."
    if out.is_dir():
        raise InputError("-o", f"{out} is a folder", cure)
    if out.is_file() and out.stat().st_size and not is_course_package(out):
        with out.open("rb") as file:
            if b"<quiz" not in file.read(100):
                raise InputError("-o", f"{out} exists, and is not a quiz", cure)
