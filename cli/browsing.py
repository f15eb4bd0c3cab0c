"""Commands that show problems and their keys."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from dashpot.cli.messages import deliver, warn
from dashpot.cli.options import (
    Encoding,
    Graded,
    Options,
    Overrides,
    Seed,
    out_option,
    read_options,
    read_overrides,
)
from dashpot.errors import InputError

if TYPE_CHECKING:
    from dashpot.generator.papers.preview import Preview
    from dashpot.generator.run.key_documents import Output

commands = typer.Typer()

Nominal = Annotated[bool, typer.Option("--nominal", help="The textbook instance.")]
Format = Literal["text", "json", "latex", "pdf"]


@commands.command("list")
def list_problems(
    words: Annotated[
        list[str] | None, typer.Argument(help="Only problems with all of these words.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="As JSON, for a program.")] = False,
) -> None:
    """List the built-in problems and their parts by topic, or search them."""
    from dashpot.problems.catalog import by_topic, search

    problems = search(words or ())
    if as_json:
        typer.echo(json.dumps([problem._asdict() for problem in problems], indent=1))
        return
    if not problems:
        typer.echo("No built-in problem has all of these words. `dashpot list` shows them all.")
        return
    width = max(len(problem.id) for problem in problems)
    for topic, listed in by_topic(problems).items():
        typer.secho(topic, bold=True)
        for problem in listed:
            typer.echo(f"  {problem.id:{width}}  {problem.title}")
            typer.echo(f"  {'':{width}}    parts: {', '.join(problem.parts)}")
        typer.echo()
    typer.echo("To see one: dashpot preview ID\nTo search: dashpot list WORD...")


@commands.command()
def key(
    source: Annotated[
        str, typer.Argument(metavar="PROBLEM|RUN", help="A built-in id, a problem file or a run.")
    ],
    nominal: Nominal = False,
    seed: Seed = None,
    overrides: Overrides = None,
    options: Options = None,
    student: Annotated[
        str | None, typer.Option(metavar="ID", help="One student (or version) of a run.")
    ] = None,
    format: Format = "text",
    out: Annotated[Path | None, out_option("FILE", "Write to this file.")] = None,
    graded: Graded = None,
    encoding: Encoding = "",
) -> None:
    """Show the answer key of a problem, or of the papers in a run.

    Without --seed, a problem's key is that of its textbook instance.
    """
    if _is_meant_as_run(source, student):
        if nominal or seed is not None or overrides or options:
            cause = "--nominal, --seed, --set and --option are for a problem, and this is a run"
            raise InputError("", cause, "Leave them out; --student picks one paper.", source)
        name, output = student or "class", _run_key(Path(source), student, format, graded)
    else:
        from dashpot.generator.papers.preview import specimen

        seed = _one_of(nominal, seed, default=None)
        sample = specimen(source, seed, read_overrides(overrides), read_options(options))
        name, output = sample.id, _problem_key(sample, format)
    if out is None and format == "pdf":
        out = Path(f"{name}-key.pdf")
    deliver(*output, out)


@commands.command()
def preview(
    problem: Annotated[str, typer.Argument(help="A built-in id, or a problem file.")],
    nominal: Nominal = False,
    seed: Seed = None,
    overrides: Overrides = None,
    options: Options = None,
    out: Annotated[Path, out_option("DIR")] = Path("preview"),
    watch: Annotated[
        bool, typer.Option("--watch", help="Build again at every save, until Ctrl-C.")
    ] = False,
    encoding: Encoding = "",
) -> None:
    """Make the handout and the key of one variant of a problem."""
    from dashpot.documents.engines import make_pdfs
    from dashpot.generator.papers.preview import saved_times, specimen, wait_for_a_save
    from dashpot.problems.loading import find_file
    from dashpot.record.transaction import write_atomically

    seed = _one_of(nominal, seed, default=1)
    watched = {str(find_file(problem, Path()))} if watch else set()
    while True:
        before = saved_times(watched)
        try:
            sample = specimen(problem, seed, read_overrides(overrides), read_options(options))
            watched.update(sample.files)
            for name, document in (("handout", sample.handout()), ("key", sample.key())):
                path = out / f"{sample.id}-{name}.pdf"
                write_atomically(path, make_pdfs([document])[0].data)
                typer.echo(f"Wrote {path}")
        except InputError as error:
            if not watch:
                raise
            typer.echo(error, err=True)
        if not watch:
            return
        typer.echo("Waiting for a save. Ctrl-C ends this.", err=True)
        wait_for_a_save(saved_times(watched) | before)


def _one_of(nominal: bool, seed: int | None, default: int | None) -> int | None:
    """The seed that the flags ask for; None stands for the textbook instance."""
    if nominal and seed is not None:
        raise InputError("", "--nominal and --seed ask for different variants", "Give only one.")
    return None if nominal else default if seed is None else seed


def _is_meant_as_run(source: str, student: str | None) -> bool:
    from dashpot.problems.catalog import built_in_ids

    if student is not None or (Path(source) / "record").is_dir():
        return True
    is_problem = source in built_in_ids() or Path(f"{source}.toml").is_file()
    return Path(source).is_dir() and not is_problem


def _run_key(folder: Path, student: str | None, format: Format, graded: Path | None) -> "Output":
    from dashpot.classroom.decisions.amending import as_answered
    from dashpot.classroom.decisions.context import DecisionContext
    from dashpot.classroom.scoring.amendments import amended_paper, amendments_among
    from dashpot.generator.papers.key_listing import (
        chosen_students,
        holders,
        keys_as_json,
        keys_as_text,
    )
    from dashpot.record.decisions import read_decisions

    context = DecisionContext(folder, graded)
    stored = context.stored
    students = [as_answered(context, each) for each in chosen_students(stored, student)]
    changes = amendments_among(read_decisions(folder).standing())
    if format in ("text", "json"):
        listing = keys_as_json if format == "json" else keys_as_text
        papers = ((who, amended_paper(paper, changes)) for who, paper in holders(stored, students))
        return listing(papers).encode(), {}
    from dashpot.generator.run.key_documents import stored_keys

    if any(change.kind == "key" for change in changes):
        warn("these keys are as they were issued; --format text has your amendments.")
    return stored_keys(stored, students, format)


def _problem_key(sample: "Preview", format: Format) -> "Output":
    from dashpot.documents.terminal import to_text
    from dashpot.generator.papers.key_listing import keys_as_json, keys_as_text
    from dashpot.generator.run.key_documents import typeset

    papers = [(None, sample.draft.issue())]
    if format == "json":
        return keys_as_json(papers).encode(), {}
    if format == "text":
        worked = to_text(sample.key().blocks).rstrip()
        return f"{worked}\n\n# The answers, as they are typed\n{keys_as_text(papers)}".encode(), {}
    return typeset(sample.key(), format)
