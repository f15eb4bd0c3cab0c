"""The command that writes a practice site."""

from pathlib import Path
from typing import Annotated

import typer

from dashpot.cli.messages import progress_bar, warn
from dashpot.cli.options import Encoding, out_option
from dashpot.errors import blaming

commands = typer.Typer()


@commands.command()
def practice(
    assignment: Annotated[Path, typer.Argument(help="The assignment's TOML file.")],
    out: Annotated[Path, out_option("DIR", "The site's folder.")],
    variants: Annotated[
        int, typer.Option(min=1, max=200, metavar="N", help="Variants of each problem.")
    ] = 10,
    scorm: Annotated[
        bool, typer.Option("--scorm", help="Also pack it for a learning platform.")
    ] = False,
    avoid: Annotated[
        Path | None, typer.Option(metavar="RUN", help="Show no variant that this run has.")
    ] = None,
    runtime: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="A copy of the three files that are else downloaded."),
    ] = None,
    encoding: Encoding = "",
) -> None:
    """Make a static web site on which students practise, and are graded at once."""
    from dashpot.generator.assignment.file import read_assignment
    from dashpot.generator.papers.drafting import Drafter
    from dashpot.generator.practice import site as sites
    from dashpot.generator.practice.runtime import runtime_files
    from dashpot.record.store import open_run

    drafter = Drafter(read_assignment(assignment), assignment)
    run = open_run(avoid) if avoid else None
    sites.check_destination(out, assignment, scorm)
    files = runtime_files(runtime, lambda words: typer.echo(words, err=True))
    with blaming(assignment), progress_bar("Making variants") as progress:
        site = sites.practice_site(drafter, variants, files, scorm, run, progress)
    sites.write_site(site, out)
    for warning in site.warnings:
        warn(warning)
    counts = ", ".join(map(str, site.counts))
    megabytes = sum(map(len, site.files.values())) / 1e6
    typer.echo(f"Variants of each problem: {counts}. The site takes {megabytes:.0f} MB.")
    if out.is_dir():
        typer.echo(f"To try it, open {out / sites.PAGE} in a browser.")
    if scorm:
        package = out / sites.PACKAGE if out.is_dir() else out
        typer.echo(f"Upload {package} to your platform as a SCORM package.")
        typer.echo("Its scores come from the student's browser: they suit practice, not exams.")
    else:
        typer.echo(f"Put the folder {out} on any web host, and give students its address.")
