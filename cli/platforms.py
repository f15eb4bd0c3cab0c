"""Commands that carry papers and grades to and from learning platforms."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from dashpot.cli.generating import RunFolder
from dashpot.cli.grading import Graded, open_context
from dashpot.cli.progress import progress_bar
from dashpot.errors import InputError

if TYPE_CHECKING:
    from dashpot.classroom.platforms.canvas import Plan
    from dashpot.classroom.platforms.canvas_session import Connection

commands = typer.Typer()
canvas = typer.Typer(
    help="Use Canvas's API, with the token in CANVAS_TOKEN. Nothing is sent without --send.",
    no_args_is_help=True,
)
commands.add_typer(canvas, name="canvas")

Address = Annotated[str, typer.Argument(metavar="URL", help="The assignment's address in Canvas.")]
Send = Annotated[bool, typer.Option("--send", help="Really send. Without it, this is a dry run.")]
Scale = Annotated[bool, typer.Option("--scale", help="Scale the scores to the platform's points.")]


class Show(StrEnum):
    readings = "readings"
    verdict = "verdict"
    hint = "hint"


@commands.command()
def export(
    run: RunFolder,
    file: Annotated[
        Path, typer.Argument(metavar="EXPORT", help="Your platform's gradebook export.")
    ],
    column: Annotated[
        str | None,
        typer.Option(metavar="TITLE", help="The assignment, if its title there differs."),
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option("--out", "-o", metavar="FILE", help="Beside the grades by default."),
    ] = None,
    scale: Scale = False,
    graded: Graded = None,
) -> None:
    """Fill in a Canvas, Moodle, Blackboard or Brightspace export with the final scores."""
    from dashpot.classroom.platforms.imports import fill_export, moodle_feedback
    from dashpot.classroom.reports.gradebook import zip_bytes
    from dashpot.record.transaction import locked, write_atomically

    context = open_context(run, graded)
    with locked(run):
        made = fill_export(context, file, column, scale)
        out = out or context.graded / f"{made.platform.split()[0]}-import.csv"
        if out.resolve() == file.resolve():
            raise InputError(
                "-o", "this would overwrite the export", "Give another name.", str(out)
            )
        write_atomically(out, made.data)
        typer.echo(f"Upload {out}: {len(made.filled)} scores in {made.heading!r}.")
        if feedback := moodle_feedback(context, made):
            archive = out.with_name("moodle-feedback.zip")
            write_atomically(
                archive, zip_bytes({name: pdf.read_bytes() for name, pdf in feedback.items()})
            )
            typer.echo(f"Upload {archive} as feedback files. Check afterwards that zeros arrived.")
    show_left_out(made.left_out)


@commands.command()
def gradescope(
    run: RunFolder,
    show: Annotated[
        Show, typer.Option(help="What students see before the deadline.")
    ] = Show.readings,
    out: Annotated[
        Path | None,
        typer.Option("--out", "-o", metavar="FILE", help="RUN/autograder.zip by default."),
    ] = None,
) -> None:
    """Make a Gradescope autograder. It holds the keys, so keep it from students."""
    from dashpot.classroom.platforms.gradescope import autograder_zip
    from dashpot.record.store import open_run
    from dashpot.record.transaction import locked, write_atomically

    stored, out = open_run(run), out or run / "autograder.zip"
    with locked(run):
        write_atomically(out, autograder_zip(stored, show.value))
    typer.echo(f"Upload {out} under Configure Autograder, in a programming assignment.")


@canvas.command()
def handouts(run: RunFolder, url: Address, send: Send = False) -> None:
    """Send each student their handout and answer sheets, as a comment."""
    from dashpot.classroom.platforms.canvas import plan_handouts

    context = open_context(run)
    with connected(run, url) as connection:
        follow(plan_handouts(context, connection), connection, send)


@canvas.command()
def fetch(run: RunFolder, url: Address) -> None:
    """Download the submissions, with their times, into RUN/canvas. Canvas is not changed."""
    from dashpot.classroom.platforms.canvas import plan_fetch

    folder = open_context(run).stored.folder / "canvas"
    with connected(run, url) as connection:
        follow(plan_fetch(connection, folder), connection, really=True)
    typer.echo(f"Next: dashpot grade {run} {folder}")


@canvas.command()
def feedback(run: RunFolder, url: Address, send: Send = False, graded: Graded = None) -> None:
    """Send each student whose total is final their feedback, as a comment."""
    from dashpot.classroom.platforms.canvas import plan_feedback

    context = open_context(run, graded)
    with connected(run, url) as connection:
        follow(plan_feedback(context, connection), connection, send)


@canvas.command()
def grades(
    run: RunFolder, url: Address, send: Send = False, scale: Scale = False, graded: Graded = None
) -> None:
    """Post the final totals that Canvas does not have yet."""
    from dashpot.classroom.platforms.canvas import plan_grades

    context = open_context(run, graded)
    with connected(run, url) as connection:
        follow(plan_grades(context, connection, scale), connection, send)


@contextmanager
def connected(run: Path, url: str) -> "Iterator[Connection]":
    from dashpot.classroom.platforms.canvas_session import CanvasFailed, Connection
    from dashpot.record.transaction import locked

    try:
        with locked(run):
            yield Connection(url)
    except CanvasFailed as failure:
        typer.echo(f"{failure}.\nCheck the address and the token, and try again.", err=True)
        raise typer.Exit(1) from None


def follow(plan: "Plan", connection: "Connection", really: bool) -> None:
    from dashpot.classroom.platforms.canvas import carry_out

    show_left_out(plan.left_out)
    if not really:
        for step in plan.steps:
            typer.echo(f"Would {step.words} for {step.student}")
        typer.echo(
            f"Dry run: {len(plan.steps)} to send, {plan.done_before} sent before. Add --send."
        )
        return
    done = 0
    with progress_bar("Canvas") as progress:
        for step, failure in carry_out(plan, connection):
            done += not failure
            progress(done, len(plan.steps))
            if failure:
                typer.echo(f"Could not {step.words} for {step.student}. {failure}.", err=True)
    typer.echo(f"{done} done now, {plan.done_before} before, {len(plan.steps) - done} left.")
    if done < len(plan.steps):
        typer.echo("Run the same command again to finish. Nothing is done twice.", err=True)
        raise typer.Exit(1)


def show_left_out(reasons: Sequence[str]) -> None:
    from dashpot.classroom.reports.summary import for_terminal

    for reason in reasons:
        typer.echo(f"Left out {for_terminal(reason)}.")
