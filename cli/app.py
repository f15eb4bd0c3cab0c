"""Gathers the commands, and turns a failure into a message and an exit code."""

import io
import sys

import typer

from dashpot.cli import authoring, checking, generating, grading, platforms
from dashpot.errors import InputError

app = typer.Typer(
    help="Problem sets in dynamics: a different paper for every student, worked keys, and "
    "symbolic grading. Start with `dashpot demo`.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,  # Rich would double the time that --help takes
    pretty_exceptions_enable=False,
)
for module in (generating, grading, checking, authoring, platforms):
    app.add_typer(module.commands)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        app(prog_name="dashpot")
    except InputError as error:
        print(error, file=sys.stderr)
        sys.exit(2)
