"""Finds a problem by its built-in id or its path."""

import runpy
import traceback
from collections.abc import Mapping
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from dashpot.errors import InputError, blaming, suggest
from dashpot.problems import catalog
from dashpot.problems.variant import Problem


def load_problem(
    use: str, options: Mapping[str, Any] | None = None, folder: Path = Path()
) -> Problem:
    """Loads a problem by its built-in id, or its path from `folder`. A .py file is run."""
    options = options or {}
    if use in catalog.PYTHON:
        return resolve_name(catalog.PYTHON[use].builder).build(options)
    path = find_file(use, folder)
    if path.suffix.lower() == ".py":
        return _run_python(path, options)
    from dashpot.problems.files.options import load_file

    return load_file(path, options)


def find_file(use: str, folder: Path) -> Path:
    # An instructor's own file may be older than a built-in of its name, and so comes first.
    # Only the built-ins of the first release, at the top of the library, have always won.
    built_in = catalog.files().get(use)
    if use in catalog.PYTHON or (built_in and built_in.parent == catalog.LIBRARY):
        return catalog.LIBRARY / f"{use}.toml"
    path = folder / use.replace("\\", "/")
    for candidate in (path, Path(f"{path}.toml")):
        try:
            if candidate.is_file():
                return candidate
        except OSError:  # a name too long for the file system
            break
    if built_in:
        return built_in
    if path.suffix or "/" in use:
        nearby = sorted(other.name for other in path.parent.glob("*.toml"))
        cure = suggest(path.name, nearby) if nearby else "Check its path."
        raise InputError("", f"there is no problem file {str(path)!r}", cure)
    cure = suggest(use, catalog.built_in_ids())
    raise InputError("", f"there is no built-in problem named {use!r}", cure)


def _run_python(path: Path, options: Mapping[str, Any]) -> Problem:
    from dashpot.problems.files.description import Description
    from dashpot.problems.files.problem_file import prepare

    try:
        names = runpy.run_path(str(path), run_name="dashpot_problem")
        written = names["build"](options) if "build" in names else names.get("problem")
    except InputError as error:
        raise error.in_file(path) from None
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == str(path)]
        place = f"line {lines[-1]}" if lines else ""
        cause = f"{type(error).__name__}: {error}"
        raise InputError(place, cause, "Run the file with Python to see more.", str(path)) from None
    if not isinstance(written, Description):
        cure = "Set problem = SystemProblem(...), or define build(options) to return one."
        raise InputError("", "the file defines no problem", cure, str(path))
    if options and "build" not in names:
        cure = "Remove the options, or define build(options) in the file."
        raise InputError("options", "this problem has no options", cure, str(path))
    with blaming(path):
        return prepare(written, path.stem, path.parent).read_from(path)
