"""Warnings, progress and other output that several commands share."""

import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import typer

CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")


def for_terminal(text: str) -> str:
    """Text without control characters, so that what a student typed cannot change the screen."""
    return CONTROL.sub("?", text.expandtabs(4))


def warn(warning: str) -> None:
    typer.echo(f"Warning: {for_terminal(warning)}", err=True)


def show_left_out(reasons: Iterable[str]) -> None:
    for reason in reasons:
        typer.echo(f"Left out {for_terminal(reason)}.")


def deliver(data: bytes, beside: dict[str, bytes], out: Path | None) -> None:
    """Print a result, or write it to `out` with the figures that go beside it."""
    from dashpot.record.transaction import write_atomically

    if out is None:
        sys.stdout.write(data.decode())
        if beside:
            typer.echo("This LaTeX includes plots: add -o FILE to get them too.", err=True)
        return
    for name, figure in beside.items():
        write_atomically(out.parent / name, figure)
    write_atomically(out, data)
    typer.echo(f"Wrote {out}", err=True)


@contextmanager
def progress_bar(activity: str) -> Iterator[Callable[..., None]]:
    """Show a progress bar. Yields a function that takes the items done, and their total.

    Another activity, as its third argument, gets a bar of its own.
    """
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=Console(stderr=True), redirect_stdout=False) as progress:
        tasks = {}

        def show(done: int, total: int, activity: str = activity) -> None:
            if activity not in tasks:
                tasks[activity] = progress.add_task(activity, total=total)
            progress.update(tasks[activity], completed=done, total=total)

        yield show
