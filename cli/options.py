"""Options that several commands share."""

import tomllib
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Annotated, Any

import typer

from dashpot.cli.messages import warn
from dashpot.decoding import assuming
from dashpot.errors import InputError


def _assume_encoding(context: typer.Context, encoding: str) -> str:
    """Put the encoding in force for every file that the command reads."""
    try:
        "".encode(encoding or "utf-8")
    except LookupError:
        cure = "Give a name such as cp1252, cp1250, mac_roman, shift_jis or gbk."
        raise InputError("--encoding", f"there is no encoding {encoding!r}", cure) from None
    context.with_resource(assuming(encoding, cache(warn)))  # each warning once
    return encoding


Encoding = Annotated[
    str,
    typer.Option(
        metavar="NAME", callback=_assume_encoding, help="Of files that are not Unicode: cp1250."
    ),
]
RunFolder = Annotated[Path, typer.Argument(metavar="RUN", help="The folder that generate made.")]
Graded = Annotated[
    Path | None, typer.Option(metavar="DIR", help="The grades, if grade was given -o.")
]
Jobs = Annotated[
    int | None, typer.Option(min=1, metavar="N", help="Processes; by default, one a core.")
]
Scale = Annotated[bool, typer.Option("--scale", help="Scale the scores to the platform's points.")]
Seed = Annotated[int | None, typer.Option(metavar="N", help="The random variant with this number.")]
Overrides = Annotated[
    list[str] | None,
    typer.Option(
        "--set", metavar="NAME=VALUE", help='Fix a parameter: k=200 (in SI), or theta_0="8 deg".'
    ),
]
Options = Annotated[
    list[str] | None,
    typer.Option("--option", metavar="NAME=VALUE", help="An option of the problem: bodies=3."),
]


def out_option(metavar: str, help: str | None = None) -> Any:
    return typer.Option("--out", "-o", metavar=metavar, help=help)


def read_overrides(pairs: Sequence[str] | None) -> dict[str, str]:
    return dict(_split(pair, "--set") for pair in pairs or ())


def read_options(pairs: Sequence[str] | None) -> dict[str, Any]:
    """The values of `--option`, in TOML syntax. Words need no quotes, and lists no brackets."""
    named = (_split(pair, "--option") for pair in pairs or ())
    return {name: _value(text) for name, text in named}


def _split(pair: str, flag: str) -> tuple[str, str]:
    name, _, value = (piece.strip() for piece in pair.partition("="))
    if not name or not value:
        raise InputError(flag, f"{pair!r} is not a name and a value", f"Write {flag} NAME=VALUE.")
    return name, value


def _value(text: str) -> Any:
    try:
        return tomllib.loads(f"value = {text}")["value"]
    except tomllib.TOMLDecodeError:
        is_list = "," in text or text.startswith("[")
        return [word.strip() for word in text.strip("[]").split(",")] if is_list else text
