"""Commands that grade, record the instructor's decisions, and export the scores."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from dashpot.cli.messages import for_terminal, progress_bar, show_left_out, warn
from dashpot.cli.options import Encoding, Graded, Jobs, RunFolder, Scale, out_option
from dashpot.errors import InputError

if TYPE_CHECKING:
    from dashpot.classroom.decisions.context import DecisionContext
    from dashpot.record.decisions import Decision

commands = typer.Typer()

Level = Literal["verdict", "hint", "full"]
Student = Annotated[str, typer.Argument(help="The student's id, login or email.")]
Label = Annotated[str, typer.Argument(help="The part, such as 2c.")]
OptionalLabel = Annotated[
    str | None, typer.Option("--part", metavar="LABEL", help="A part, such as 2c; else the whole.")
]
Marker = Annotated[
    str | None,
    typer.Option(
        metavar="NAME", envvar="DASHPOT_MARKER", help="Who decides; your login by default."
    ),
]
Reason = Annotated[
    str, typer.Option(metavar="TEXT", help="Why, for the record. Students never see it.")
]
Undo = Annotated[bool, typer.Option("--undo", help="Withdraw what was decided.")]


@commands.command()
def grade(
    run: RunFolder,
    submissions: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="SUBMISSION...", help="Files, scans, folders, zips. None to regrade."
        ),
    ] = None,
    out: Annotated[Path | None, out_option("DIR", "RUN/graded by default.")] = None,
    feedback: Annotated[
        Level | None, typer.Option(help="How much students are told; else as the assignment says.")
    ] = None,
    no_feedback: Annotated[
        bool, typer.Option("--no-feedback", help="Skip the feedback documents.")
    ] = False,
    release_keys: Annotated[
        bool, typer.Option("--release-keys", help="Give full feedback before the last deadline.")
    ] = False,
    fresh: Annotated[
        bool, typer.Option("--fresh", help="Forget earlier submissions, and make all anew.")
    ] = False,
    jobs: Jobs = None,
    encoding: Encoding = "",
) -> None:
    """Grade what was handed in, and write the gradebook, feedback and a class report.

    Submissions add to those graded before, so a late file can be given alone. Decisions are kept.
    """
    from dashpot.classroom.grading import grade_run
    from dashpot.classroom.reports.summary import describe
    from dashpot.record.workers import usable_cores

    if encoding and not submissions:
        cure = "Name the files that are to be read again."
        raise InputError("--encoding", "no file is given, so none would be read", cure)
    with progress_bar("Grading") as progress:
        summary = grade_run(
            run,
            submissions or [],
            out,
            jobs=jobs or usable_cores(),
            feedback="none" if no_feedback else feedback,
            release_keys=release_keys,
            fresh=fresh,
            progress=progress,
            reading=lambda done, total: progress(done, total, "Reading pages"),
        )
    for warning in summary.warnings:
        warn(warning)
    typer.echo(for_terminal(describe(summary)))


def open_context(
    run: Path, graded: Path | None = None, marker: str | None = None
) -> "DecisionContext":
    from dashpot.classroom.decisions.context import DecisionContext

    return DecisionContext(run, graded, marker)


def record(context: "DecisionContext", decisions: "list[Decision]") -> None:
    context.decide(decisions)
    what = "Decision" if len(decisions) == 1 else f"{len(decisions)} decisions"
    typer.echo(f"{what} saved in {context.stored.folder / 'decisions'}.")
    typer.echo(f"To apply, and see whose score changes: {regrade_command(context)}")


def regrade_command(context: "DecisionContext") -> str:
    run = context.stored.folder
    elsewhere = "" if context.graded == run / "graded" else f" -o {context.graded}"
    return f"dashpot grade {run}{elsewhere}"


def need_either(given: bool, name: str, undo: bool) -> None:
    if given == undo:
        raise InputError("", f"this needs either {name} or --undo", "Give one of them. See --help.")


@commands.command()
def review(
    run: RunFolder,
    port: Annotated[
        int, typer.Option(min=0, max=65535, metavar="N", help="Any free one by default.")
    ] = 0,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Only print the address.")
    ] = False,
    graded: Graded = None,
    marker: Marker = None,
) -> None:
    """Mark work on paper, and decide doubtful answers, on a local web page."""
    import webbrowser
    from contextlib import suppress
    from threading import Thread

    from dashpot.classroom.desk.server import DeskServer

    context = open_context(run, graded, marker)
    with DeskServer(context, port) as server:
        typer.echo(f"Reviewing as {context.marker} at {server.address}")
        typer.echo("Each decision is saved at once. Press Finish there, or Ctrl-C here, to stop.")
        if not no_browser:
            Thread(target=webbrowser.open, args=(server.address,), daemon=True).start()
        with suppress(KeyboardInterrupt):
            server.serve_forever()
        typer.echo(for_terminal(server.desk.finish()))


@commands.command()
def accept(
    run: RunFolder,
    students: Annotated[
        list[str] | None, typer.Argument(metavar="STUDENT...", help="Everyone by default.")
    ] = None,
    undo: Undo = False,
    reason: Reason = "",
    graded: Graded = None,
    marker: Marker = None,
) -> None:
    """Let the scores stand despite unreadable answers and all else that the last grading showed."""
    from dashpot.classroom.decisions.accepting import accept_leftovers

    context = open_context(run, graded, marker)
    decisions, lines = accept_leftovers(context, students or (), undo, reason)
    typer.echo(for_terminal("\n".join(lines)))
    if decisions:
        record(context, decisions)


@commands.command()
def explain(run: RunFolder, student: Student, label: Label, graded: Graded = None) -> None:
    """Answer an appeal: what was typed, how it was read, the key, the witness and the credit."""
    from dashpot.classroom.reports.explanation import explanation

    typer.echo(for_terminal(explanation(open_context(run, graded), student, label)))


@commands.command()
def amend(
    run: RunFolder,
    label: Label,
    key: Annotated[
        str | None,
        typer.Option(
            metavar="ANSWER", help="The right key. {{sqrt(k/m)}} is worked out per paper."
        ),
    ] = None,
    key_file: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A long key, such as a function.")
    ] = None,
    accept: Annotated[
        list[str] | None, typer.Option(metavar="ANSWER", help="Another answer to accept.")
    ] = None,
    credit: Annotated[
        float, typer.Option(metavar="SHARE", help="What --accept earns, 0 to 1.")
    ] = 1,
    points: Annotated[float | None, typer.Option(metavar="N", help="The part's points.")] = None,
    rtol: Annotated[
        float | None, typer.Option(metavar="X", help="Relative tolerance: 0.02.")
    ] = None,
    atol: Annotated[
        float | None, typer.Option(metavar="X", help="Absolute tolerance, in the key's unit.")
    ] = None,
    everyone: Annotated[bool, typer.Option("--everyone", help="Full credit for all.")] = False,
    student: Annotated[
        str | None, typer.Option(metavar="ID", help="Amend only this student's paper.")
    ] = None,
    undo: Undo = False,
    reason: Reason = "",
    graded: Graded = None,
    marker: Marker = None,
) -> None:
    """Correct a key, accept another answer, change points or tolerance, or give everyone credit."""
    from dashpot.classroom.decisions.amending import amendments, key_in_file, withdrawals
    from dashpot.classroom.decisions.consequences import consequences

    if key_file and key is not None:
        raise InputError("", "--key and --key-file both give the key", "Give one of them.")
    given = {
        "key": key_in_file(key_file) if key_file else key,
        "points": points,
        "rtol": rtol,
        "atol": atol,
        "everyone": int(everyone) or None,
    }
    changes = {kind: value for kind, value in given.items() if value is not None}
    flags = "a change (--key, --accept, --points, --rtol, --atol, --everyone)"
    need_either(bool(changes or accept), flags, undo)
    context = open_context(run, graded, marker)
    if undo:
        made = withdrawals(context, label, student)
    else:
        accepted = dict.fromkeys(accept or (), credit)
        made = amendments(context, label, changes, accepted, student, reason)
    record(context, made)
    for remark in consequences(context, label, made):
        warn(remark)


@commands.command()
def override(
    run: RunFolder,
    student: Student,
    score: Annotated[float | None, typer.Option(metavar="N", help="In points.")] = None,
    label: OptionalLabel = None,
    bonus: Annotated[bool, typer.Option("--bonus", help="Allow more than full marks.")] = False,
    undo: Undo = False,
    reason: Reason = "",
    graded: Graded = None,
    marker: Marker = None,
) -> None:
    """Set a student's score for one part, or their total."""
    from dashpot.classroom.decisions import rulings

    need_either(score is not None, "--score", undo)
    context = open_context(run, graded, marker)
    record(context, [rulings.override(context, student, label, score, bonus, reason)])


@commands.command()
def comment(
    run: RunFolder,
    student: Student,
    text: Annotated[str, typer.Argument(help="What to say.")] = "",
    label: OptionalLabel = None,
    undo: Undo = False,
    marker: Marker = None,
) -> None:
    """Add a comment to a student's feedback."""
    from dashpot.classroom.decisions import rulings

    need_either(bool(text.strip()), "a text", undo)
    context = open_context(run, marker=marker)
    record(context, [rulings.comment(context, student, label, text)])


@commands.command()
def extend(
    run: RunFolder,
    student: Student,
    until: Annotated[str | None, typer.Argument(help="2027-02-15, or 2027-02-15T17:00.")] = None,
    undo: Undo = False,
    reason: Reason = "",
    marker: Marker = None,
) -> None:
    """Give a student a later deadline. Keys are held back from everyone until it has passed."""
    from dashpot.classroom.decisions import rulings

    need_either(until is not None, "a date", undo)
    context = open_context(run, marker=marker)
    record(context, [rulings.extension(context, student, until, reason)])


@commands.command()
def penalty(
    run: RunFolder,
    student: Student,
    percent: Annotated[
        float | None, typer.Argument(help="Of the points possible; 0 waives it.")
    ] = None,
    undo: Undo = False,
    reason: Reason = "",
    marker: Marker = None,
) -> None:
    """Set a student's late penalty, in place of the assignment's rule."""
    from dashpot.classroom.decisions import rulings

    need_either(percent is not None, "a percentage", undo)
    context = open_context(run, marker=marker)
    record(context, [rulings.penalty(context, student, percent, reason)])


@commands.command()
def assign(
    run: RunFolder,
    file: Annotated[str, typer.Argument(help="The file, page or copy, as it is listed.")],
    student: Annotated[str | None, typer.Argument(help="Whose it is.")] = None,
    version: Annotated[
        str, typer.Option(metavar="LETTER", help="The version of the paper that it answers.")
    ] = "",
    nobody: Annotated[bool, typer.Option("--nobody", help="Set it aside.")] = False,
    undo: Undo = False,
    graded: Graded = None,
    marker: Marker = None,
) -> None:
    """Say whose a file, a scanned page or a printed copy is. It then counts, before any other.

    Name a page as "scans.pdf, page 12", and a copy as "Version B, copy 7".
    """
    from dashpot.classroom.decisions import rulings

    if sum((bool(student), nobody, undo)) != 1:
        raise InputError("", "this needs a student, --nobody or --undo", "Give one of them.")
    if version and not student:
        raise InputError("--version", "this needs the student too", "Name them after the file.")
    context = open_context(run, graded, marker)
    record(context, rulings.owner(context, file, "" if nobody else student, version))


@commands.command()
def remove(run: RunFolder, student: Student) -> None:
    """Take a student out of a run. Generating from a roster that lists them brings them back."""
    from dashpot.generator.run.enrolment import remove_student

    context = open_context(run)
    id = context.students.require(student).id
    remove_student(run, id)
    typer.echo(f"{id} is no longer in the run. Any work of theirs will be listed as nobody's.")
    if context.graded.exists():
        typer.echo(f"To take them out of the grades: {regrade_command(context)}")


@commands.command()
def marks(
    run: RunFolder,
    file: Annotated[Path, typer.Argument(help="A CSV or workbook: id,1a,2a or id,part,score.")],
    graded: Graded = None,
    marker: Marker = None,
    encoding: Encoding = "",
) -> None:
    """Take in marks given elsewhere, such as those for diagrams drawn on paper."""
    from dashpot.classroom.decisions.imported_marks import read_marks

    context = open_context(run, graded, marker)
    record(context, read_marks(context, file))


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
    out: Annotated[Path | None, out_option("FILE", "Beside the grades by default.")] = None,
    scale: Scale = False,
    graded: Graded = None,
    encoding: Encoding = "",
) -> None:
    """Fill in your learning platform's gradebook export with the final scores."""
    from dashpot.classroom.reports.import_file import feedback_members, fill_export
    from dashpot.record.archives import zip_bytes
    from dashpot.record.transaction import locked, write_atomically

    context = open_context(run, graded)
    with locked(run):
        made = fill_export(context, file, column, scale)
        out = out or context.graded / f"{made.export.platform}-import.csv"
        if out.resolve() == file.resolve():
            raise InputError(
                "-o", "this would overwrite the export", "Give another name.", str(out)
            )
        write_atomically(out, made.data)
        typer.echo(f"Upload {out}: {len(made.filled)} scores in {made.heading!r}.")
        for advice in made.advice:
            typer.echo(advice)
        if feedback := feedback_members(context, made):
            archive = out.with_name(made.export.feedback_zip)
            write_atomically(archive, zip_bytes(feedback))
            typer.echo(f"Then upload {archive} as feedback files.")
    show_left_out(made.left_out)
