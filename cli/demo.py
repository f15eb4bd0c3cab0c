"""The `demo` command, which generates and grades a sample class."""

from pathlib import Path
from typing import Annotated

import typer

from dashpot.cli.generating import make_run, show_places
from dashpot.cli.messages import progress_bar
from dashpot.cli.options import out_option

commands = typer.Typer()


@commands.command()
def demo(
    out: Annotated[Path, out_option("DIR", "Where to leave the files.")] = Path("dashpot-demo"),
) -> None:
    """Make a problem set for a sample class, and grade sample answers to it."""
    from dashpot.classroom.grading import grade_run
    from dashpot.generator.run import sample_course as samples
    from dashpot.record.store import open_run

    samples.copy_course(out)
    run = out / samples.RUN
    make_run(out / samples.ASSIGNMENT, out / samples.ROSTER, run, replace=True)
    habits = samples.write_submissions(open_run(run), out / samples.SUBMISSIONS)
    with progress_bar("Grading") as progress:
        grade_run(run, [out / samples.SUBMISSIONS], progress=progress)

    typer.echo("Each sample student got a different problem set, and was graded on it:")
    for student, habit in habits.items():
        typer.echo(f"  {student}  {habit}")
    first, _, mistaken, *_ = habits
    typer.echo("Open these:")
    places = {
        f"{samples.RUN}/handouts/{first}.pdf": "a handout",
        f"{samples.RUN}/sheets/{first}.html": "its answer sheet",
        f"{samples.RUN}/keys/{first}.pdf": "its worked key",
        f"{samples.RUN}/graded/feedback/{mistaken}.pdf": "feedback on typical mistakes",
        f"{samples.RUN}/graded/gradebook.csv": "the scores",
        f"{samples.RUN}/graded/report.html": "how the class did",
        samples.ASSIGNMENT: "the file that it all came from",
    }
    show_places(out, places)
