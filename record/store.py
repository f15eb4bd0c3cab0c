"""The record on disk: `record/run.json`, and one `record/papers/<id>.json` for each paper."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from datetime import date, datetime
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, TypeVar

from dashpot.errors import InputError
from dashpot.grader.credit import FORMAT_1_POLICY, Policy
from dashpot.grader.key import Key
from dashpot.record.run import IssuedPart, IssuedProblem, Paper, Run, Student, paper_id
from dashpot.record.transaction import settle

FORMAT = 2
RUN_FILE = "record/run.json"
LONGEST_ID = 80
PARTS_KEPT = 256
_PART = b'{"label": '
_ID = re.compile(r"[^\W_](?:[\w.@+' -]*\w)?")
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)

T = TypeVar("T")


def check_student_id(student_id: str, place: str) -> None:
    """Refuse an id that is not a safe file name on every system, since ids name files."""
    if len(student_id) > LONGEST_ID:
        cause = f"the id {student_id[:20]!r}... has more than {LONGEST_ID} characters"
    elif not _ID.fullmatch(student_id) or ".." in student_id:
        cause = f"the id {student_id!r} cannot be a file name"
    elif _WINDOWS_DEVICE.fullmatch(student_id):
        cause = f"Windows allows no file to be named {student_id!r}"
    else:
        return
    cure = "Use the student's number or user name: letters and digits, with . _ - or @ inside."
    raise InputError(place, cause, cure)


def paper_file(id: str) -> str:
    return f"record/papers/{id}.json"


@dataclass(frozen=True)
class StoredRun:
    """A run on disk, whose papers are read when they are needed."""

    folder: Path
    run: Run

    def paper(self, id: str) -> Paper:
        """One paper, read at each call so that a large class is never in memory at once."""
        return read_data(self.folder / paper_file(id), self._paper_from, _paper_data)

    def parts(self) -> dict[str, IssuedPart]:
        """Those of the first paper. Every paper has the same labels."""
        return self.paper(paper_id(self.run.students[0])).parts

    def _paper_from(self, data: dict[str, Any]) -> Paper:
        def part_from(part: Any) -> IssuedPart:
            return self._part_on(data["lines"][part]) if isinstance(part, int) else _part_from(part)

        problems = (p | {"parts": tuple(map(part_from, p["parts"]))} for p in data["problems"])
        return Paper(data["id"], tuple(IssuedProblem(**problem) for problem in problems))

    @cached_property
    def _part_on(self) -> Callable[[bytes], IssuedPart]:
        """Most parts are the same on every paper, and so are parsed and prepared once."""
        return lru_cache(PARTS_KEPT)(lambda line: _part_from(json.loads(line)))

    def __reduce__(self) -> tuple[Any, ...]:
        return StoredRun, (self.folder, self.run)  # a worker parses its own parts


def is_run(folder: Path) -> bool:
    settle(folder)
    return (folder / RUN_FILE).is_file()


def open_run(folder: Path) -> StoredRun:
    if not is_run(folder):
        cause = f"this is not a run: it has no {RUN_FILE}"
        if not folder.exists():
            cause = "there is no such folder"
        raise InputError("", cause, "Give the folder that `dashpot generate` made.", str(folder))
    return StoredRun(folder, read_data(folder / RUN_FILE, _run_from, _run_data))


def encode_run(run: Run) -> bytes:
    return encode_data(vars(run) | {"due": run.due and run.due.isoformat()}, indent=1)


def part_line(part: IssuedPart) -> str:
    return to_json(vars(part) | {"key": part.key.to_data()})


def encode_paper(paper: Paper, line_of: Callable[[IssuedPart], str] = part_line) -> bytes:
    """A paper's record as JSON, with each part on a line to itself."""
    problems = []
    for problem in paper.problems:
        facts = vars(problem) | {"parameters": dict(problem.parameters)}
        del facts["parts"]
        parts = map(line_of, problem.parts)
        problems.append(f'{to_json(facts)[:-1]}, "parts": [\n' + "\n,\n".join(parts) + "\n]}")
    head = to_json({"format": FORMAT, "id": paper.id})
    return f'{head[:-1]}, "problems": [{", ".join(problems)}]}}\n'.encode()


def encode_data(data: Mapping[str, Any], indent: int | None = None) -> bytes:
    return f"{to_json({'format': FORMAT, **data}, indent)}\n".encode()


def to_json(data: Any, indent: int | None = None) -> str:
    return json.dumps(data, indent=indent, ensure_ascii=False, allow_nan=False, default=vars)


def to_csv(rows: Iterable[Iterable[str]], quote_all: bool = False) -> str:
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_ALL if quote_all else csv.QUOTE_MINIMAL).writerows(rows)
    return text.getvalue()


def read_data(
    path: Path, build: Callable[[dict[str, Any]], T], parse: Callable[[bytes], Any] = json.loads
) -> T:
    """Read a JSON file of the record, check its format, and pass its data to `build`."""
    try:
        data = parse(path.read_bytes())
        version = data.pop("format")
        if version <= FORMAT:
            return build(data)
    except FileNotFoundError:
        raise _damaged(path, "this file of the record is missing") from None
    except (ValueError, KeyError, TypeError, AttributeError) as fault:
        raise _damaged(path, f"this file of the record is damaged ({fault})") from None
    cause = f"it has format {version}, and this dashpot reads formats up to {FORMAT}"
    raise InputError("", cause, "Upgrade dashpot.", str(path))


def _damaged(path: Path, cause: str) -> InputError:
    cure = "Restore it from a backup, or generate the same assignment into a new folder."
    return InputError("", cause, cure, str(path))


def _run_data(content: bytes) -> Any:
    """Parse a run's JSON. Format 1 stored only the settings that differ from its defaults."""
    data = json.loads(content)
    if data["format"] == 1:
        defaults = FORMAT_1_POLICY.to_data()
        # A squared frequency was one of its recognised mistakes.
        stored = {"squared": data["credit"].get("recognised_mistake", 0), **data["credit"]}
        data.update(credit=Policy.from_data(stored, defaults).to_data(), credit_defaults=defaults)
    return data


def _run_from(data: dict[str, Any]) -> Run:
    due = data["due"]
    if due is not None:
        due = datetime.fromisoformat(due) if "T" in due else date.fromisoformat(due)
    students = tuple(Student(**student) for student in data["students"])
    for student in students:
        check_student_id(student.id, "students")
    data.update(due=due, students=students, versions=tuple(data["versions"]))
    return Run(**data)


def _paper_data(content: bytes) -> Any:
    """Parse a paper's JSON, leaving each part as an index into the unparsed `lines`."""
    lines = content.split(b"\n")
    numbered = (b"%d" % n if line.startswith(_PART) else line for n, line in enumerate(lines))
    return json.loads(b"".join(numbered)) | {"lines": lines}


def _part_from(data: dict[str, Any]) -> IssuedPart:
    data["key"] = Key.from_data(data["key"])
    return IssuedPart(**data)
