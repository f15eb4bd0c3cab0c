"""Commands for writing problems and assignments."""

from functools import partial
from pathlib import Path
from typing import Annotated, Literal

import typer

from dashpot.cli.messages import deliver, progress_bar
from dashpot.cli.options import Encoding, Options, out_option, read_options

commands = typer.Typer()

Starter = Literal["assignment", "problem", "formula", "course"]


@commands.command()
def new(
    kind: Annotated[
        Starter, typer.Argument(help="A problem is a system; a formula problem is a calculation.")
    ] = "problem",
    path: Annotated[Path | None, typer.Argument(help="The file, or a course's folder.")] = None,
    copied: Annotated[
        str | None,
        typer.Option(
            "--from",
            metavar="ID",
            help="Copy this built-in problem, or the course dynamics or system-dynamics.",
        ),
    ] = None,
    out: Annotated[Path | None, out_option("PATH", "The same as PATH.")] = None,
) -> None:
    """Write a commented assignment, problem or course to start from."""
    from dashpot.generator.assignment.starter_files import write_starter

    typer.echo(write_starter(kind, path or out, copied))


@commands.command()
def validate(
    problem: Annotated[str, typer.Argument(help="A built-in id, or a problem file.")],
    draws: Annotated[int, typer.Option(min=1, max=100_000, metavar="N")] = 100,
    options: Options = None,
    encoding: Encoding = "",
) -> None:
    """Try many draws of a problem, and report whatever would go wrong in a class."""
    from dashpot.generator.papers.streams import specimen_chance
    from dashpot.problems import validation
    from dashpot.problems.loading import load_problem

    chosen = read_options(options)
    loaded = load_problem(problem, chosen)
    seeded = partial(specimen_chance, loaded.id, chosen)
    with progress_bar("Drawing") as progress:
        findings = validation.validate(loaded, draws, seeded, progress)
    typer.echo(validation.summary(findings))
    if findings.faults:
        raise typer.Exit(1)


@commands.command()
def schema(
    kind: Literal["problem", "assignment"],
    out: Annotated[Path | None, out_option("FILE", "Write to this file.")] = None,
) -> None:
    """Print the JSON Schema of a problem or assignment file, for completion in an editor."""
    from dashpot.generator.assignment.starter_files import schema_text

    deliver(schema_text(kind).encode(), {}, out)
