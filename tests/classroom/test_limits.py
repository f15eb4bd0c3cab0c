"""Whatever is past a stated limit is refused by name, within a cap on memory and CPU time."""

import io
import json
import struct
import sys
import zipfile

import pytest
from openpyxl import Workbook

from dashpot.classroom import limits
from tests.classroom.course import ONE, TWO, folder_of, right, unmatched, zip_of
from tests.commands import assignment_file, in_new_process

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the caps are Linux's")


def capped(*arguments):
    import resource

    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (500 * 2**20,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (30, 30))

    return in_new_process(*arguments, preexec_fn=cap)


def zipped(files):
    return zip_of(io.BytesIO(), files).getvalue()


def zip_of_a_million_files():
    """Its list repeats one entry, which is far quicker to make."""
    data = zipped({"a": ""})
    start, end = data.index(b"PK\x01\x02"), data.index(b"PK\x05\x06")
    listed = data[start:end] * 1_000_000
    return data[:start] + listed + data[end : end + 12] + struct.pack("<IIH", len(listed), start, 0)


def workbook(old, new):
    book, saved = Workbook(), io.BytesIO()
    book.active.append(["id", "1a"])
    book.active.append([ONE, "x"])
    book.save(saved)
    with zipfile.ZipFile(saved) as archive:
        return zipped({name: archive.read(name).replace(old, new) for name in archive.namelist()})


def test_each_file_past_a_limit_is_listed_and_the_others_are_graded(run, tmp_path):
    refused = {
        "text.txt": ("1a: " + "x+" * limits.TEXT_BYTES, "1 MB"),
        "file.txt": ("", "50 MB"),
        "word.docx": (zipped({"word/document.xml": "<a/>" * 5_000_000}), "5 MB"),
        "many.zip": (zip_of_a_million_files(), "50,000 files"),
        "swelling.zip": (zipped(dict.fromkeys("abc", bytes(40_000_000))), "unpacks to more"),
        "rows.csv": ("id,1a\n" + "1,2\n" * 60_000, "50,000 rows"),
        "cells.csv": ("id,1a" + ",x" * 5_000_000, "2,000,000 cells"),
        "lines.csv": ("\n" * 10_000_000 + "id,1a", "2,000,000 cells"),
        "swelling.xlsx": (workbook(b"<sheetData>", b"<sheetData>" + b" " * 40_000_000), "30 MB"),
        "gap.xlsx": (workbook(b'<row r="2"', b'<row r="2000000000"'), "2,000,000 cells"),
    }
    files = {name: content for name, (content, _) in refused.items()}
    files |= {ONE: right(0), TWO: f"1a: {'k+' * 400_000}k\n2a: 9^9^9^9 rad/s"}
    folder = folder_of(tmp_path / "in", files)
    with (folder / "file.txt").open("wb") as file:
        file.truncate(1000 * limits.MEGABYTE)

    ended = capped("grade", run, folder, "--no-feedback", "--jobs", 1)

    assert ended.code == 0, ended.err
    reasons = unmatched(run)
    for name, (_, limit) in refused.items():
        assert limit in reasons[f"in/{name}"]
    first, second, _ = json.loads((run / "graded/results.json").read_bytes())["students"]
    assert first["score"] == 20
    assert [part["status"] for part in second["parts"]] == ["invalid", "invalid"]


@pytest.mark.parametrize(
    ("rows", "name", "limit"),
    [(11_000, "A", "10,000 students"), (300, "A" * 100_000, "20 MB")],
    ids=["students", "bytes"],
)
def test_a_roster_past_a_limit_is_refused(tmp_path, rows, name, limit):
    roster = tmp_path / "roster.csv"
    roster.write_text("id,name\n" + "".join(f"s{row},{name}\n" for row in range(rows)))
    assignment = assignment_file(tmp_path, "pendulum-wall")

    ended = capped("generate", assignment, "--roster", roster, "-o", tmp_path / "run")

    assert ended.code == 2 and limit in ended.err
