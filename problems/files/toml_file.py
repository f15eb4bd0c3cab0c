"""Reads a TOML file into a Pydantic model, and explains whatever is wrong with it."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ConfigDict, ValidationError

from dashpot.decoding import decode
from dashpot.errors import InputError, blaming, suggest
from dashpot.problems.files.toml_syntax import explain_syntax

LARGEST_FILE = 1_000_000  # bytes
Model = TypeVar("Model", bound=BaseModel)

# What "\theta", "\beta", "\frac" and "\rho" begin with, once TOML has read them as escapes.
SWALLOWED = re.compile(r"[\t\b\f\r](?=[a-z])")
SWALLOWED_NEWLINE = re.compile(r"\$[^$]*\n(u|eq?|abla|ot)\b[^$]*\$")
ESCAPE_LETTERS = {"\t": "t", "\b": "b", "\f": "f", "\r": "r", "\n": "n"}
EXPECTED = {
    "string": 'text in quotes, such as "3 kg"',
    "list": 'a list in square brackets, such as ["a", "b"]',
    "tuple": 'a list in square brackets, such as ["a", "b"]',
    "dict": "a table, such as { name = ... }",
    "model": "a table, such as { name = ... }",
    "bool": "true or false, without quotes",
    "int": "a whole number",
    "float": "a number",
    "finite": "a finite number",
    "date": "a date, such as 2027-02-12",
    "datetime": "a date, such as 2027-02-12",
}


class Strict(BaseModel):
    """The base of every TOML table's model. It refuses unknown keys."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


def read_model(path: Path, model: type[Model]) -> Model:
    with blaming(path):
        return check_model(read_toml(path), model)


def read_toml(path: Path) -> dict[str, Any]:
    with blaming(path):
        return parse_toml(read_text(path))


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        cause = "this is a folder" if path.is_dir() else f"it cannot be read ({reason})"
        raise InputError("", cause, "Check the path of the .toml file.") from None
    if len(data) > LARGEST_FILE:
        raise InputError("", "the file is larger than 1 MB", "Check that it is the right file.")
    try:
        text = decode(data, str(path), "symbols").lstrip("\ufeff").rstrip("\x1a")
    except UnicodeError:
        text = None
    if text is None or "\0" in text or text.startswith("{\\rtf"):
        raise InputError("", "this is not a plain text file", "Save it as plain text, in UTF-8.")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def parse_toml(text: str) -> dict[str, Any]:
    try:
        data = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise explain_syntax(text, error) from None
    except (RecursionError, ValueError):
        cause = "the brackets are nested too deeply, or a number is far too long"
        raise InputError("", cause, "Check that it is the right file.") from None
    for place, string in _strings(data, ()):
        _refuse_swallowed_backslash(string, place, text)
    return data


def _strings(value: object, path: tuple[str | int, ...]) -> Iterator[tuple[str, str]]:
    if isinstance(value, str):
        yield key_path(path), value
    elif isinstance(value, dict | list):
        members = value.items() if isinstance(value, dict) else enumerate(value)
        for key, member in members:
            yield from _strings(member, (*path, key))


def _refuse_swallowed_backslash(string: str, place: str, source: str) -> None:
    starts = [found.start() for found in SWALLOWED.finditer(string)]
    starts += [found.start(1) - 1 for found in SWALLOWED_NEWLINE.finditer(string)]
    for start in starts:
        rest = re.split("[^A-Za-z]", string[start + 1 :], maxsplit=1)[0]
        command = f"\\{ESCAPE_LETTERS[string[start]]}{rest}"
        if command in source:  # and so it was typed as an escape, not as a real tab
            raise InputError(
                place,
                f"between double quotes, TOML reads the {command[:2]} of {command} as a "
                "control character",
                f"Put text that holds LaTeX between single quotes: '${command}$', or '''...'''.",
            )


def key_path(path: tuple[str | int, ...]) -> str:
    """A place in a file, counted from 1: the second [[problem]] table is problem[2]."""
    words = (f"[{step + 1}]" if isinstance(step, int) else f".{step}" for step in path)
    return "".join(words).lstrip(".")


def check_model(data: Mapping[str, Any], model: type[Model], place: str = "") -> Model:
    try:
        return model.model_validate(data)
    except ValidationError as failure:
        # A misspelt key also makes the right one missing; the misspelling is the cause.
        faults = sorted(
            failure.errors(), key=lambda fault: (fault["type"] != "extra_forbidden", -_depth(fault))
        )
        fault = faults[0]
        path = _path_in(data, fault["loc"], missing=fault["type"] == "missing")
        where = ".".join(filter(None, (place, key_path(path))))
        raise _explain(fault, where, _keys_at(model, path[:-1])) from None


def _depth(fault: Mapping[str, Any]) -> int:
    """How far validation got. In a union, the member that got furthest is the one meant."""
    return len(fault["loc"]) + (not fault["type"].endswith("_type"))


def _path_in(data: Any, location: tuple[str | int, ...], missing: bool) -> tuple[str | int, ...]:
    """Pydantic's location, without the names that it gives to the members of a union."""
    path = []
    for step in location[:-1] if missing else location:
        in_list = isinstance(data, list | tuple) and isinstance(step, int)
        if in_list or (isinstance(data, Mapping) and step in data):
            path.append(step)
            data = data[step]
    return (*path, location[-1]) if missing else tuple(path)


def _keys_at(model: type[BaseModel], path: tuple[str | int, ...]) -> list[str]:
    fields = {field.alias or name: field for name, field in model.model_fields.items()}
    for index, step in enumerate(path):
        if step in fields and (inner := _model_in(fields[str(step)].annotation)):
            return _keys_at(inner, path[index + 1 :])
    return list(fields)


def _model_in(annotation: Any) -> type[BaseModel] | None:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return annotation
    return next(filter(None, map(_model_in, get_args(annotation))), None)


def _explain(fault: Mapping[str, Any], place: str, known: list[str]) -> InputError:
    kind, found, context = fault["type"], fault["input"], fault.get("ctx", {})
    key = str(fault["loc"][-1]) if fault["loc"] else ""
    shown = "a table" if isinstance(found, Mapping) else f"{found!r:.60}"
    if kind == "extra_forbidden":
        cure = suggest(key, known) if known else "Remove it: there are no settings here."
        return InputError(place, f"there is no setting named {key!r} here", cure)
    if kind == "missing" and key.isdigit():
        return InputError(place, "the list is too short", 'It needs two members: ["a", "b"].')
    if kind == "missing":
        return InputError(place, "this is missing", f"Add {key} = ...")
    if isinstance(own := context.get("error"), InputError):
        return InputError(".".join(filter(None, (place, own.place))), own.cause, own.cure)
    if kind.endswith("too_short") and not found:
        return InputError(place, "this is empty", "Fill it in.")
    if kind == "value_error":
        return InputError(place, f"{shown} cannot be used", str(own))
    if kind == "literal_error" and (choices := re.findall("'([^']*)'", context["expected"])):
        return InputError(place, f"{shown} is not one of the choices", suggest(str(found), choices))
    if kind in ("list_type", "tuple_type") and isinstance(found, Mapping):
        return InputError(place, "this is one table", f"Write [[{key}]], in double brackets.")
    if kind in ("list_type", "tuple_type") and re.fullmatch(r"-?\d[\d., ]*", str(found)):
        cure = f"Write a list in square brackets, such as [{found!s:.60}], with any text in quotes."
        return InputError(place, f"{shown} is the wrong kind of value", cure)
    if expected := EXPECTED.get(kind.split("_")[0]) if "_too_" not in kind else None:
        return InputError(place, f"{shown} is the wrong kind of value", f"Write {expected}.")
    advice = fault["msg"].replace("Input should", "It should").replace(" after validation", "")
    return InputError(place, f"{shown} cannot be used", f"{advice}.")
