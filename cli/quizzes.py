"""The command that exports quizzes for a learning platform."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from dashpot.cli.messages import for_terminal, progress_bar, show_left_out, warn
from dashpot.cli.options import Encoding, out_option

commands = typer.Typer()


@commands.command()
def quiz(
    assignment: Annotated[Path, typer.Argument(help="The assignment's TOML file.")],
    format: Annotated[Literal["moodle", "canvas"], typer.Option(help="The learning platform.")],
    out: Annotated[Path, out_option("FILE", "A .xml file for Moodle, or a .zip for Canvas.")],
    variants: Annotated[
        int, typer.Option(min=1, max=500, metavar="N", help="How many of each problem.")
    ] = 10,
    encoding: Encoding = "",
) -> None:
    """Export a pool of variants as quiz questions for Moodle or Canvas.

    Numbers become numerical questions. Formulas, equations and diagrams become choices, whose
    wrong options are typical mistakes.
    """
    from dashpot.generator.papers.points import show_points
    from dashpot.generator.quizzes.export import export_quiz

    with progress_bar("Drawing variants") as progress:
        made = export_quiz(assignment, format, variants, out, progress)
    typer.echo(f"Wrote {out}.")
    for pool in made.quiz.pools:
        first, count = pool.variants[0], len(pool.variants)
        found = f"{count} variant{'s' * (count > 1)}" + " (no more were found)" * (count < variants)
        parts = f"{len(first.parts)} of {len(first.problem.parts)} parts"
        line = f"Problem {pool.number}, {pool.title}: {found}, {parts}, {show_points(pool.points)}"
        typer.echo(f"  {for_terminal(line)}")
    show_left_out(made.quiz.left_out)
    for warning in made.warnings:
        warn(warning)
    for step in made.next_steps:
        typer.echo(step)
