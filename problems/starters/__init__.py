"""The commented files that an author starts from."""

import json
import re
from pathlib import Path

from dashpot.errors import InputError, suggest
from dashpot.problems import catalog
from dashpot.problems.files.toml_file import read_toml

FOLDER = Path(__file__).parent
COURSES = FOLDER / "courses"


def starter(name: str) -> str:
    return (FOLDER / name).read_text(encoding="utf-8")


def assignment(seed: str, with_own_problems: bool) -> str:
    text = starter("assignment.toml").replace("SEED", seed)
    return text + starter("own-problems.txt") if with_own_problems else text


def courses() -> dict[str, Path]:
    """The folders of the built-in courses, by the courses' names."""
    folders = sorted({each.parent for each in COURSES.glob("*/*.toml")})
    return {folder.name.replace("_", "-"): folder for folder in folders}


def course(name: str) -> dict[str, str]:
    """The assignments of a built-in course, by their files' names, with SEED for each seed."""
    folders = courses()
    if name not in folders:
        cause = f"there is no built-in course named {name!r}"
        raise InputError("--from", cause, suggest(name, list(folders)))
    paths = sorted(folders[name].glob("*.toml"))
    return {path.name: path.read_text(encoding="utf-8") for path in paths}


def copy_of(id: str) -> str:
    """The text of a built-in problem's file, with whatever it takes `from` another merged in."""
    files = catalog.files()
    if id in catalog.PYTHON:
        cause = f"{id} is written in Python, so there is no file to copy"
        raise InputError("--from", cause, "Use its options, or copy another from `dashpot list`.")
    if id not in files:
        cause = f"there is no built-in problem named {id!r}"
        raise InputError("--from", cause, suggest(id, list(files)))
    path = files[id]
    data = read_toml(path)
    if "from" not in data:
        return path.read_text(encoding="utf-8")
    return _with_top_keys(copy_of(data.pop("from")), data)


def _with_top_keys(text: str, keys: dict[str, object]) -> str:
    for key in keys:
        text = re.sub(rf"(?m)^{key} = .*\n", "", text, count=1)
    return "".join(f"{key} = {json.dumps(value)}\n" for key, value in keys.items()) + text
