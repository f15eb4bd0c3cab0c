"""Every speed target beside its baseline, on examples/problem-set.toml.

python -m benchmarks.speed [ROWS ...]    of start-up, handouts, keys and grading; all by default

It needs pdflatex, two idle cores and about a quarter of an hour.
"""

import shutil
import subprocess
import sys
from collections.abc import Generator, Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.usage import DASHPOT, Usage, usage_of

ASSIGNMENT = Path(__file__).parents[1] / "examples" / "problem-set.toml"
CLASS = 1000
SMALL_CLASS = 200
CLASS_FOR_TEX = 50
START_UPS = 15


def row(job: str, ours: float, baseline: float, target: float) -> str:
    gain = baseline / ours
    verdict = "met" if gain >= target else "missed"
    return f"| {job} | {_shown(ours)} | {_shown(baseline)} | {gain:.1f}× | {target:g}×, {verdict} |"


def _shown(seconds: float) -> str:
    return f"{seconds * 1000:.0f} ms" if seconds < 1 else f"{seconds:.1f} s"


def generate(run: Path, students: int, jobs: int, *flags: str) -> Usage:
    return usage_of(
        *DASHPOT, "generate", ASSIGNMENT, "-o", run, "--count", students, "--jobs", jobs, *flags
    )


def generate_afresh(students: int, jobs: int, *flags: str) -> Usage:
    with TemporaryDirectory() as folder:
        return generate(Path(folder) / "run", students, jobs, *flags)


def start_up() -> Iterator[str]:
    def typical(*command: str) -> float:
        return median(usage_of(*command).elapsed for _ in range(START_UPS))

    sympy = typical(sys.executable, "-c", "import sympy")
    for argument in ("--help", "list"):
        yield row(f"`dashpot {argument}`", typical(*DASHPOT, argument), sympy, 2)


def regenerating(what: str, *flags: str) -> Generator[str, None, Usage]:
    with TemporaryDirectory() as folder:
        sizes = (CLASS, CLASS, CLASS + 1)
        first, again, late = (generate(Path(folder) / "run", size, 2, *flags) for size in sizes)
    yield _growth(f"{CLASS} {what}, two workers", first)
    yield row("again, with nothing changed", again.elapsed, first.elapsed, 20)
    yield row("again, with one more student", late.elapsed, first.elapsed, 20)
    return first


def handouts() -> Iterator[str]:
    for students in (SMALL_CLASS, 2 * CLASS):
        used = generate_afresh(students, 2, "--no-keys")
        yield _growth(f"{students} handouts, two workers", used)
    together = yield from regenerating("handouts", "--no-keys")
    alone = generate_afresh(CLASS, 1, "--no-keys")
    yield row(f"two workers on {CLASS} handouts", together.elapsed, alone.elapsed, 1.7)
    yield row("CPU time for a handout", alone.cpu / CLASS, baseline(keys=False), 15)


def keys() -> Iterator[str]:
    embedded = yield from regenerating("handouts and keys")
    by_tex = generate_afresh(CLASS_FOR_TEX, 1, "--engine", "pdflatex")
    each = baseline(keys=True)
    yield row("CPU time for a handout and its key", embedded.cpu / CLASS, each, 8)
    yield row("the same by `--engine pdflatex`", by_tex.cpu / CLASS_FOR_TEX, each, 3)


def baseline(keys: bool) -> float:
    """In a process of its own, because this one's memory would count as the commands'."""
    command = [sys.executable, "-m", "benchmarks.one_run_each", ASSIGNMENT, *["keys"] * keys]
    return float(subprocess.run(command, capture_output=True, check=True).stdout)


def _growth(job: str, used: Usage) -> str:
    return f"| {job} | {_shown(used.elapsed)}, {used.megabytes:.0f} MB a process | | | |"


def grading() -> Iterator[str]:
    from benchmarks.grading import compare_grading

    found = compare_grading(SMALL_CLASS)
    yield row("grading distinct answers", found.ours / 1000, found.baseline / 1000, 30)


ROWS = {"start-up": start_up, "handouts": handouts, "keys": keys, "grading": grading}


def main(names: list[str]) -> None:
    if not ROWS.keys() >= set(names) or not shutil.which("pdflatex"):
        sys.exit(__doc__)
    print("| job | dashpot | baseline | gain | target |\n|---|---|---|---|---|")
    for name in filter((names or ROWS).__contains__, ROWS):
        for line in ROWS[name]():
            print(line, flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
