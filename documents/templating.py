"""Loads Jinja templates: from an instructor's folder first, then the built-in ones."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from importlib.resources import files
from pathlib import Path
from traceback import extract_tb

from jinja2 import Environment, FunctionLoader, StrictUndefined, Template, TemplateError
from jinja2.sandbox import ImmutableSandboxedEnvironment

from dashpot.errors import InputError, suggest

SUFFIXES = {"latex": ".tex.j2", "typst": ".typ.j2"}
SUFFIXES |= dict.fromkeys(("html", "sheet", "practice"), ".html.j2")
Sources = tuple[tuple[str, str], ...]


@lru_cache(maxsize=32)
def asset(folder: str, name: str) -> str:
    return files("dashpot.templates").joinpath(folder, name).read_text(encoding="utf-8")


def built_in(kind: str) -> dict[str, str]:
    names = sorted(item.name for item in files("dashpot.templates").joinpath(kind).iterdir())
    return {name: asset(kind, name) for name in names if name.endswith(SUFFIXES[kind])}


def overrides(folder: Path | None, kind: str) -> Sources:
    """The instructor's templates of one kind, read afresh so that an edit always shows."""
    if folder is None:
        return ()
    if not folder.is_dir():
        raise InputError("", "there is no such folder of templates", "Check its path.", str(folder))
    known = [*built_in("latex"), *built_in("typst")]
    paths = sorted(path for path in folder.glob("*.j2") if not path.name.startswith("."))
    found = {path.name: _read(path) for path in paths}
    for name in found:
        if name not in known and not any(name in text for text in found.values()):
            cause = "no template has this name, and none includes it"
            raise InputError("", cause, suggest(name, known), str(folder / name))
    return tuple((name, text) for name, text in found.items() if name.endswith(SUFFIXES[kind]))


def _read(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except (OSError, UnicodeError) as error:
        cause = "the template cannot be read as text"
        raise InputError("", cause, "Save it as UTF-8.", str(path)) from error


@lru_cache(maxsize=16)
def environment(kind: str, own: Sources = ()) -> Environment:
    originals = {f"dashpot/{name}": text for name, text in built_in(kind).items()}
    texts = built_in(kind) | originals | dict(own)
    # Only the built-in templates are trusted: the sandbox costs time on every call.
    factory = ImmutableSandboxedEnvironment if own else Environment
    return factory(
        # The name is also the file name, so that a traceback says which template failed.
        loader=FunctionLoader(lambda name: (texts[name], name, None) if name in texts else None),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        # Jinja's usual braces and # mean too much in LaTeX and Typst.
        block_start_string="<%",
        block_end_string="%>",
        variable_start_string="<<",
        variable_end_string=">>",
        comment_start_string="<#",
        comment_end_string="#>",
    )


def template(kind: str, name: str, own: Sources = ()) -> Template:
    return environment(kind, own).get_template(name + SUFFIXES[kind])


@contextmanager
def locating_faults(folder: Path | None, own: Sources) -> Iterator[None]:
    """Report a fault in an instructor's template by its file and line."""
    try:
        yield
    except (TemplateError, ArithmeticError, AttributeError, TypeError, RecursionError) as error:
        if folder is None or not own:
            raise
        frames = [frame for frame in extract_tb(error.__traceback__) if frame.filename in dict(own)]
        name, place = (frames[-1].filename, f"line {frames[-1].lineno}") if frames else ("", "")
        cure = "Compare it with the built-in template of that name."
        raise InputError(place, f"the template fails: {error}", cure, str(folder / name)) from error
