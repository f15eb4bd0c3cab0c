"""A platform is one file in `classroom/platforms/`."""

import os
import re
import shutil
from pathlib import Path

from dashpot.classroom import platforms
from tests.classroom.course import ONE, folder_of, right, rows_of
from tests.commands import in_new_process, results_of

CLASSROOM = Path(platforms.__file__).parents[1]
ACME = """
from dashpot.classroom.platform import Export, Platform
from dashpot.classroom.roster.headings import column_named, has_column


class Gradebook(Export):
    platform = "acme"
    title = "Acme's gradebook"
    grade_heading = r"Task: (.*) / (?P<most>\\d+)"

    def fits(self, table):
        return has_column(table.header, "Acme key")

    def columns(self, header):
        return {"acme": column_named(header, "Acme key")}


class Acme(Platform):
    name = "acme"
    exports = (Gradebook(),)
    file_name = r"(?:^|/)upload-(\\w+)/"


PLATFORM = Acme()
"""


def test_one_new_file_teaches_the_commands_a_platform(run, tmp_path):
    copy = shutil.copytree(CLASSROOM, tmp_path / "site/dashpot/classroom")
    (copy / "platforms/acme.py").write_text(ACME, encoding="utf-8")
    path = os.pathsep.join(filter(None, (str(tmp_path / "site"), os.environ.get("PYTHONPATH"))))
    export = f"Acme key,Student ID,Task: PS3 / 20\nk7,{ONE},\n"
    files = folder_of(tmp_path / "in", {"upload-k7/mine.txt": right(0), "acme.csv": export})

    for command in (("grade", run, files, "--no-feedback"), ("export", run, files / "acme.csv")):
        ended = in_new_process(*command, env={"PYTHONPATH": path}, cwd=tmp_path)
        assert ended.code == 0, ended.err

    assert results_of(run)[ONE]["files"] == ["in/upload-k7/mine.txt"]
    assert rows_of(run / "graded/acme-import.csv") == [{"Student ID": ONE, "Task: PS3 / 20": "20"}]


def test_shared_code_names_no_platform():
    names = re.compile("|".join(each.name.partition("_")[0] for each in platforms.PLATFORMS), re.I)
    shared = [
        path
        for package in ("classroom", "generator", "record")
        for path in (CLASSROOM.parent / package).rglob("*.py")
        if path.relative_to(CLASSROOM.parent).parts[1] != "platforms"
    ]

    assert len(shared) > 50
    assert [path for path in shared if names.search(path.read_text(encoding="utf-8"))] == []
