"""The `check` command, which grades one answer."""

import json
import sys
from dataclasses import asdict
from typing import Annotated

import typer

from dashpot.cli.options import Encoding
from dashpot.decoding import decode
from dashpot.errors import InputError

commands = typer.Typer()

_KIND = (
    "expression, equation, system, values, matrix, quantity, choice, count, set, vector or energy. "
    "By default, whichever of the first six the key looks like."
)


# Unknown options are taken as the answer, which may begin with a minus sign.
@commands.command(context_settings={"ignore_unknown_options": True})
def check(
    answer: Annotated[str, typer.Argument(help="As a student would type it; - reads the input.")],
    key: Annotated[str, typer.Option(help="The right answer.")],
    kind: Annotated[str, typer.Option(help=_KIND)] = "",
    symbols: Annotated[str, typer.Option(help="Constants: m,k,g. By default, the key's.")] = "",
    varying: Annotated[str, typer.Option(help="Functions of time: x_1,x_2.")] = "",
    positive: Annotated[str, typer.Option(help="The names that are positive.")] = "",
    rtol: Annotated[float, typer.Option(help="Relative tolerance of numbers.")] = 0.01,
    atol: Annotated[
        float | None, typer.Option(help="Absolute tolerance, in the key's unit.")
    ] = None,
    form: Annotated[
        str, typer.Option(help="partial_fractions, factored, polar or cartesian.")
    ] = "",
    as_json: Annotated[bool, typer.Option("--json", help="Print the verdict as JSON.")] = False,
    encoding: Encoding = "",
) -> None:
    """Grade one answer against a key. Exits with 0 if it is correct, and 1 if not."""
    from dashpot.grader import checking, guessing

    try:
        if answer == "-":
            answer = decode(sys.stdin.buffer.read(), "The answer", "symbols")
        kind = kind or guessing.kind_of(key, declared=bool(symbols or varying))
        constants, moving = guessing.names_of(key, kind, symbols, varying)
        verdict = checking.check(answer, key, kind, constants, moving, positive, rtol, atol, form)
    except ValueError as error:
        raise InputError("", str(error), "See `dashpot check --help`.") from None
    if as_json:
        print(json.dumps(asdict(verdict)))
    else:
        credit = f" (credit {verdict.credit:.2g})" if verdict.credit not in (0, 1, None) else ""
        print(verdict.status + credit + " (sampled)" * verdict.sampled)
        if verdict.read_as:
            print(f"Read as: {verdict.read_as}")
        if verdict.status != "correct":
            print(verdict.message)
    raise typer.Exit(0 if verdict.status == "correct" else 1)
