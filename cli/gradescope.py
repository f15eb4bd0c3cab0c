"""The command that packs a Gradescope autograder."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from dashpot.cli.options import RunFolder, out_option

commands = typer.Typer()

Show = Literal["readings", "verdict", "hint"]


@commands.command()
def gradescope(
    run: RunFolder,
    show: Annotated[Show, typer.Option(help="What students see before the deadline.")] = "readings",
    out: Annotated[Path | None, out_option("FILE", "RUN/autograder.zip by default.")] = None,
) -> None:
    """Make a Gradescope autograder. It holds the keys, so keep it from students."""
    from dashpot.classroom.platforms.autograder.packing import autograder_zip
    from dashpot.record.store import open_run
    from dashpot.record.transaction import locked, write_atomically

    stored, out = open_run(run), out or run / "autograder.zip"
    with locked(run):
        write_atomically(out, autograder_zip(stored, show))
    typer.echo(f"Upload {out} under Configure Autograder, in a programming assignment.")
    if show == "readings":
        typer.echo("Scores appear after the late due date if you set one, or else the due date.")
