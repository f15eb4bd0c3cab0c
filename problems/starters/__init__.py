"""The commented files that an author starts from."""

import json
import re
from pathlib import Path

from dashpot.errors import InputError, suggest
from dashpot.problems import catalog
from dashpot.problems.files.toml_file import read_toml

FOLDER = Path(__file__).parent


def starter(name: str) -> str:
    return (FOLDER / name).read_text(encoding="utf-8")


def assignment(seed: str, with_own_problems: bool) -> str:
    text = starter("assignment.toml").replace("SEED", seed)
    return text + starter("own-problems.txt") if with_own_problems else text


def copy_of(id: str) -> str:
    """The text of a built-in problem's file, with whatever it takes `from` another merged in."""
    files = catalog.file_ids()
    if id in catalog.PYTHON:
        cause = f"{id} is written in Python, so there is no file to copy"
        raise InputError("--from", cause, f"Use its options, or copy one of {', '.join(files)}.")
    if id not in files:
        raise InputError("--from", f"there is no built-in problem named {id!r}", suggest(id, files))
    path = catalog.LIBRARY / f"{id}.toml"
    data = read_toml(path)
    if "from" not in data:
        return path.read_text(encoding="utf-8")
    return _with_top_keys(copy_of(data.pop("from")), data)


def _with_top_keys(text: str, keys: dict[str, object]) -> str:
    for key in keys:
        text = re.sub(rf"(?m)^{key} = .*\n", "", text, count=1)
    return "".join(f"{key} = {json.dumps(value)}\n" for key, value in keys.items()) + text
