"""The `term` command, which makes one gradebook from many runs."""

from pathlib import Path
from typing import Annotated

import typer

from dashpot.cli.messages import for_terminal, warn
from dashpot.cli.options import out_option

commands = typer.Typer()


@commands.command()
def term(
    folders: Annotated[
        list[Path],
        typer.Argument(metavar="RUN...", help="Graded runs, and any folders given to grade -o."),
    ],
    out: Annotated[
        Path, out_option("FILE", "Both a .csv and an .xlsx of this name are written.")
    ] = Path("term.csv"),
    drop: Annotated[
        list[str] | None,
        typer.Option(metavar="N", help='Drop the N lowest, but no exam. Or say which: "quiz*=1".'),
    ] = None,
    weight: Annotated[
        list[str] | None,
        typer.Option(
            metavar="RUNS=PERCENT", help='Such as midterm=25 or "ps*=40"; else by points.'
        ),
    ] = None,
    same: Annotated[
        list[str] | None, typer.Option(metavar="ID=ID", help="Two ids of one student; or all.")
    ] = None,
    different: Annotated[
        list[str] | None, typer.Option(metavar="ID=ID", help="Like ids of two students.")
    ] = None,
) -> None:
    """Make one gradebook for the term from many runs, with weights and the lowest dropped.

    For example: dashpot term ps1 ps2 ps3 exam --weight "ps*=40" --weight exam=60 --drop 1
    """
    from dashpot.classroom.term.people import people_of
    from dashpot.classroom.term.runs import read_runs
    from dashpot.classroom.term.syllabus import groups_of
    from dashpot.classroom.term.table import described, term_files, term_rows, write_term

    text, book = term_files(out)
    runs = read_runs(folders, warn)
    groups = groups_of(runs, weight or (), drop or ())
    rows = term_rows(runs, groups, people_of(runs, same or (), different or (), warn))
    write_term(rows, text, book)
    typer.echo(for_terminal("\n".join(described(runs, groups, rows))))
    typer.echo(f"Wrote {text} and {book}.")
