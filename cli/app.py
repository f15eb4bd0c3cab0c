"""Gathers the commands, and turns a failure into a message and an exit code."""

import gc
import io
import os
import signal
import sys
from typing import NoReturn

import typer

from dashpot.cli.authoring import commands as authoring
from dashpot.cli.browsing import commands as browsing
from dashpot.cli.browsing import list_problems
from dashpot.cli.canvas import commands as canvas
from dashpot.cli.checking import commands as checking
from dashpot.cli.demo import commands as demo
from dashpot.cli.generating import commands as generating
from dashpot.cli.gradescope import commands as gradescope
from dashpot.cli.grading import commands as grading
from dashpot.cli.practice import commands as practice
from dashpot.cli.quizzes import commands as quizzes
from dashpot.cli.term import commands as term
from dashpot.errors import InputError

FAILED = 1
UNUSABLE_INPUT = 2
INTERRUPTED = 130
OBJECTS_BETWEEN_COLLECTIONS = 50_000  # at Python's 700, it keeps rereading SymPy and our caches

app = typer.Typer(
    help="Problem sets in dynamics: a different paper for every student, worked keys, and "
    "symbolic grading. Start with `dashpot demo`.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,  # Rich would double the time that --help takes
    pretty_exceptions_enable=False,
)
for group in (
    *(demo, generating, browsing, grading, term, checking, authoring),
    *(practice, quizzes, gradescope, canvas),
):
    app.add_typer(group)
    for command in group.registered_commands:
        # A summary that is given is wrapped; one taken from the docstring would be cut short.
        command.short_help = (command.callback.__doc__ or "").split("\n\n")[0]


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    # Our matrices are tiny: more threads only spin, on cores that the workers need.
    for name in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "RAYON_NUM_THREADS"):
        os.environ.setdefault(name, "1")
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # clean up as for Ctrl-C
    try:
        if sys.argv[1:] in (["list"], ["list", "--json"]):
            # Typer's parser loads Pydantic, which would triple the time that this takes.
            list_problems(as_json="--json" in sys.argv)
            sys.exit(0)
        app(prog_name="dashpot")
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except InputError as error:
        _fail(str(error), UNUSABLE_INPUT)
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        cure = "Check the path, its permissions and the free space, then run the command again."
        _fail(f"{place}{error.strerror or error}.\n{cure}", FAILED)
    except Exception as fault:
        if os.environ.get("DASHPOT_DEBUG"):
            raise
        cure = "This is a fault in dashpot. To see where it lies, set DASHPOT_DEBUG=1."
        _fail(f"{type(fault).__name__}: {fault}\n{cure}", FAILED)


def _fail(message: str, code: int) -> NoReturn:
    print(message, file=sys.stderr)
    sys.exit(code)
