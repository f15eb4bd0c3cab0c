"""Writes the files that an instructor starts from. It never replaces one."""

import json
import secrets
from importlib.resources import files
from pathlib import Path

from dashpot.errors import InputError
from dashpot.problems import starters
from dashpot.record.transaction import write_atomically

ASSIGNMENT_POINTER = "#:schema ./schemas/assignment.json\n"
DEFAULT_NAMES = {
    "assignment": "assignment.toml",
    "problem": "problem.toml",
    "formula": "problem.toml",
    "course": "course",
}


def write_starter(kind: str, path: Path | None, copied: str | None) -> str:
    """Write the starter files of this kind, and return the message for the instructor."""
    if copied and kind not in ("problem", "course"):
        cure = "Use `dashpot new problem` or `dashpot new course`."
        raise InputError("--from", "only a problem or a course can be copied", cure)
    copy = starters.copy_of(copied) if copied and kind == "problem" else ""
    name = f"my-{copied}.toml" if copy else DEFAULT_NAMES[kind]
    path = path or Path(name)
    if kind == "course":
        own = _term(copied) if copied else _sample_course()
        contents = {path / name: text for name, text in (own | _course_files()).items()}
        first = next((name for name in own if name.startswith("week")), "assignment.toml")
        run = path / "runs" / Path(first).stem if copied else path / "run"
        roster = f"--roster {_shown(path / 'roster.csv')}"
        command = f"generate {_shown(path / first)} {roster} -o {_shown(run)}"
    else:
        path = path / name if path.is_dir() else path if path.suffix else Path(f"{path}.toml")
        if kind == "assignment":
            contents = {path: starters.assignment(_private_seed(), with_own_problems=False)}
            command = f"generate {_shown(path)} --count 3 -o run"
        else:
            template = "formula.toml" if kind == "formula" else "system.toml"
            contents = {path: copy or starters.starter(template)}
            command = f"preview {_shown(path)}"
    for target in contents:
        if target.exists():
            raise InputError("", "this file exists already", "Give another path.", str(target))
    for target, text in contents.items():
        write_atomically(target, text.replace("THIS_FILE", _shown(Path(target.name))).encode())
    return "".join(f"Wrote {target}\n" for target in contents) + f"Next: dashpot {command}"


def schema_text(kind: str) -> str:
    from dashpot.generator.assignment.file import Assignment
    from dashpot.problems.files.schema import problem_schema, schema_of

    schema = problem_schema() if kind == "problem" else schema_of(Assignment)
    return json.dumps(schema, indent=1) + "\n"


def _sample_course() -> dict[str, str]:
    assignment = starters.assignment(_private_seed(), with_own_problems=True)
    pointer = "#:schema ../schemas/problem.json\n"
    return {
        "assignment.toml": ASSIGNMENT_POINTER + assignment,
        "problems/two-carts.toml": pointer + starters.starter("system.toml"),
        "problems/launcher.toml": pointer + starters.starter("formula.toml"),
    }


def _term(name: str) -> dict[str, str]:
    """Each assignment has a seed of its own, so that one that leaks gives away no other."""
    return {
        file: ASSIGNMENT_POINTER + text.replace("SEED", _private_seed())
        for file, text in starters.course(name).items()
    }


def _course_files() -> dict[str, str]:
    return {
        "roster.csv": (files("dashpot.examples") / "sample-roster.csv").read_text(encoding="utf-8"),
        "schemas/assignment.json": schema_text("assignment"),
        "schemas/problem.json": schema_text("problem"),
    }


def _private_seed() -> str:
    """A random seed. With a fixed one in the template, students could generate the keys."""
    return "-".join(secrets.token_hex(3) for _ in range(4))


def _shown(path: Path) -> str:
    return f'"{path}"' if " " in str(path) else str(path)
