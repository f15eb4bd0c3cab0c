"""Commands that carry papers, submissions and grades through Canvas's API."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from dashpot.cli.grading import open_context
from dashpot.cli.messages import for_terminal, progress_bar, show_left_out
from dashpot.cli.options import Graded, RunFolder, Scale

if TYPE_CHECKING:
    from dashpot.classroom.platforms.canvas_api.plans import Plan
    from dashpot.classroom.platforms.canvas_api.session import Connection

commands = typer.Typer()
canvas = typer.Typer(
    help="Use Canvas's API, with the token in CANVAS_TOKEN. Nothing is sent without --send.",
    no_args_is_help=True,
)
commands.add_typer(canvas, name="canvas")

RUN_AGAIN = "Run the same command again to finish. Nothing is done twice."
Address = Annotated[str, typer.Argument(metavar="URL", help="The assignment's address in Canvas.")]
Send = Annotated[bool, typer.Option("--send", help="Really send. Without it, this is a dry run.")]


@canvas.command()
def handouts(run: RunFolder, url: Address, send: Send = False) -> None:
    """Send each student their handout and answer sheets, as a comment."""
    from dashpot.classroom.platforms.canvas_api.comments import plan_handouts

    follow(partial(plan_handouts, open_context(run)), run, url, send)


@canvas.command()
def fetch(run: RunFolder, url: Address) -> None:
    """Download the submissions, with their times, into RUN/canvas. Canvas is not changed."""
    from dashpot.classroom.platforms.canvas_api.fetching import plan_fetch

    folder = open_context(run).stored.folder / "canvas"
    follow(partial(plan_fetch, folder=folder), run, url, really=True)
    typer.echo(f"Next: dashpot grade {run} {folder}")


@canvas.command()
def feedback(run: RunFolder, url: Address, send: Send = False, graded: Graded = None) -> None:
    """Send each student whose total is final their feedback, as a comment."""
    from dashpot.classroom.platforms.canvas_api.comments import plan_feedback

    follow(partial(plan_feedback, open_context(run, graded)), run, url, send)


@canvas.command()
def grades(
    run: RunFolder, url: Address, send: Send = False, scale: Scale = False, graded: Graded = None
) -> None:
    """Post the final totals that Canvas does not have yet."""
    from dashpot.classroom.platforms.canvas_api.grades import plan_grades

    follow(partial(plan_grades, open_context(run, graded), scale=scale), run, url, send)


def follow(make_plan: "Callable[[Connection], Plan]", run: Path, url: str, really: bool) -> None:
    """Connect to Canvas, and show the plan or carry it out."""
    from dashpot.classroom.platforms.canvas_api.session import CanvasFailed, Connection
    from dashpot.record.transaction import locked

    try:
        with locked(run):
            connection = Connection(url)
            show_or_send(make_plan(connection), connection, really)
    except CanvasFailed as failure:
        cure = failure.cure or "Check the address and the token, and try again."
        typer.echo(for_terminal(f"{failure}.\n{cure}"), err=True)
        raise typer.Exit(1) from None


def show_or_send(plan: "Plan", connection: "Connection", really: bool) -> None:
    from dashpot.classroom.platforms.canvas_api.checks import FETCH_AGAIN

    show_left_out(plan.left_out)
    for advice in plan.advice:
        typer.echo(advice)
    if really:
        cures = send_all(plan, connection)
    else:
        cures = []
        for step in plan.steps:
            typer.echo(f"Would {step.words} for {step.student}")
        typer.echo(
            f"Dry run: {len(plan.steps)} to send, {plan.done_before} sent before. Add --send."
        )
    for reason in plan.withheld:
        typer.echo(f"Held back {reason}.", err=True)
        cures.append(FETCH_AGAIN)
    for cure in dict.fromkeys(cures):
        typer.echo(cure, err=True)
    if cures and really:
        raise typer.Exit(1)


def send_all(plan: "Plan", connection: "Connection") -> list[str]:
    """Carry out the plan. Returns what to do about each step that failed."""
    from dashpot.classroom.platforms.canvas_api.plans import carry_out

    done, cures = 0, []
    with progress_bar("Canvas") as progress:
        for step, failure in carry_out(plan, connection):
            done += not failure
            progress(done, len(plan.steps))
            if failure:
                words = f"Could not {step.words} for {step.student}. {failure}."
                typer.echo(for_terminal(words), err=True)
                cures.append(failure.cure or RUN_AGAIN)
    left = len(plan.steps) - done + len(plan.withheld)
    typer.echo(f"{done} done now, {plan.done_before} before, {left} left.")
    return cures
