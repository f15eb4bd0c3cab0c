"""Commands that make papers and deliver them."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from dashpot.cli.messages import progress_bar, warn
from dashpot.cli.options import Encoding, Jobs, RunFolder, out_option
from dashpot.errors import InputError

if TYPE_CHECKING:
    from dashpot.generator.run.generation import GenerationSummary

commands = typer.Typer()

Engine = Literal["auto", "pdflatex", "lualatex", "typst", "none"]


@commands.command()
def generate(
    assignment: Annotated[Path, typer.Argument(help="The assignment's TOML file.")],
    out: Annotated[Path, out_option("RUN", "The run's folder.")],
    roster: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="A CSV with id,name,email, or a platform's export."),
    ] = None,
    count: Annotated[
        int | None,
        typer.Option(min=1, max=20_000, metavar="N", help="Make papers 001, 002, ... instead."),
    ] = None,
    engine: Annotated[
        Engine, typer.Option(help="What makes the PDFs. auto needs no TeX; none makes no PDF.")
    ] = "auto",
    no_keys: Annotated[
        bool, typer.Option("--no-keys", help="Skip the worked keys. Grading does not need them.")
    ] = False,
    jobs: Jobs = None,
    replace: Annotated[
        bool,
        typer.Option(
            "--replace",
            help="Make every paper anew, even if keys change; the earlier run is then set aside.",
        ),
    ] = False,
    encoding: Encoding = "",
) -> None:
    """Make a handout, answer sheets and a worked key for every student.

    Run it again after an edit, or with late students on the roster: only what changed is made.
    """
    if (roster is None) == (count is None):
        cause = "generate needs one of --roster and --count"
        raise InputError("", cause, "Give either --roster FILE or --count N.")
    outcome = make_run(
        assignment, roster or count or 0, out, engine, not no_keys, jobs, replace, encoding
    )
    papers = f"{outcome.made} paper{'' if outcome.made == 1 else 's'} made"
    unchanged = f", {outcome.kept} unchanged" if outcome.kept else ""
    typer.echo(f"{papers}{unchanged}. Students in the run: {outcome.students}.")
    if outcome.replaced:
        typer.echo(f"The earlier run, with its grades, is now in {out / outcome.replaced}.")
    show_places(out, RUN_PLACES)
    typer.echo(f"When the answers are in: dashpot grade {out} SUBMISSIONS")
    if outcome.lost:
        for paper, reason in sorted(outcome.lost.items()):
            typer.echo(f"Paper {paper} was not made: {reason}.", err=True)
        typer.echo("Run the same command again to make what is missing.", err=True)
        raise typer.Exit(1)


RUN_PLACES = {
    "handouts": "give each student theirs",
    "sheets": "blank answer sheets, as text and as a web page",
    "versions.csv": "who takes which version",
    "template.pdf": "the blank answer pages",
    "keys": "worked keys, for you alone",
    "marking": "marking keys, with the rubric",
    "source": "the LaTeX",
}


def show_places(folder: Path, places: dict[str, str]) -> None:
    found = {str(folder / name): use for name, use in places.items() if (folder / name).exists()}
    for path, use in found.items():
        typer.echo(f"  {path:{max(map(len, found))}}  {use}")


def make_run(
    assignment: Path,
    roster: Path | int,
    out: Path,
    engine: Engine = "auto",
    keys: bool = True,
    jobs: int | None = None,
    replace: bool = False,
    encoding: str = "",
) -> "GenerationSummary":
    from dashpot.classroom.platforms import PLATFORMS
    from dashpot.classroom.roster.reading import Roster, read_roster
    from dashpot.generator.assignment.file import read_assignment
    from dashpot.generator.papers.job import PaperJob
    from dashpot.generator.run.enrolment import numbered
    from dashpot.generator.run.generation import generate_run
    from dashpot.record.store import is_run, open_run
    from dashpot.record.workers import usable_cores

    issued = open_run(out) if not replace and out.is_dir() and is_run(out) else None
    job = PaperJob(read_assignment(assignment), assignment, engine, keys, encoding, issued)
    listed = Roster(numbered(roster)) if isinstance(roster, int) else read_roster(roster)
    files = [name for platform in PLATFORMS for name in platform.run_files]
    workers = jobs or usable_cores()
    with progress_bar("Making papers") as progress:
        outcome = generate_run(job, listed.students, out, workers, replace, progress, files)
    for warning in (*listed.warnings, *outcome.warnings):
        warn(warning)
    return outcome


@commands.command("print")
def print_class(
    run: RunFolder,
    out: Annotated[Path | None, out_option("FILE", "RUN/class.pdf by default.")] = None,
    copies: Annotated[
        int | None,
        typer.Option(
            min=1,
            max=20_000,
            metavar="N",
            help="Print N copies of the lettered versions, such as spares, and not one a student.",
        ),
    ] = None,
) -> None:
    """Join all handouts into one PDF that is safe to print on both sides.

    Each copy of a lettered version gets a number of its own, which is new at every printing.
    """
    from dashpot.generator.run import delivery
    from dashpot.record.store import open_run
    from dashpot.record.transaction import locked

    stored, out = open_run(run), out or run / "class.pdf"
    with locked(run):
        made = delivery.print_class(stored, out, copies)
    handouts = f"{made.handouts} handout{'' if made.handouts == 1 else 's'}"
    typer.echo(f"Print {out}: {handouts}, each starting on a new sheet.")
    if made.copies:
        typer.echo(
            f"They are copies {made.copies[0]} to {made.copies[-1]}. Print this file only once, "
            "and photocopy none: for more, run this command with --copies N."
        )
    if not made.has_codes:
        warn(
            "Some handouts have no page codes, so their scans cannot be sorted. "
            "`dashpot generate` with --replace makes them anew, with codes."
        )


@commands.command()
def site(
    run: RunFolder,
    out: Annotated[Path | None, out_option("DIR", "RUN/site by default.")] = None,
    password: Annotated[
        str, typer.Option(metavar="WORD", help="A word for the whole class, asked with the id.")
    ] = "",
) -> None:
    """Make a static web page on which each student opens their own paper."""
    from dashpot.generator.run.delivery import write_site
    from dashpot.record.store import open_run
    from dashpot.record.transaction import locked

    stored, out = open_run(run), out or run / "site"
    with locked(run):
        write_site(stored, out, password)
    typer.echo(f"Put the folder {out} on any web host, and give students its address.")
