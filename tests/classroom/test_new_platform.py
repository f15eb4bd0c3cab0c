"""A platform is one file in `classroom/platforms/`."""

import os
import re
import shutil
from pathlib import Path

from dashpot.classroom import platforms
from tests.classroom.course import ONE, folder_of, right, rows_of
from tests.commands import in_new_process, results_of
from tests.test_docs import FENCED
from tests.test_extending import SECTIONS

CLASSROOM = Path(platforms.__file__).parents[1]
(_, ACME), _ = FENCED.findall(SECTIONS["A platform"])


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
        if "platforms" not in path.relative_to(CLASSROOM.parent).parts
    ]

    assert len(shared) > 50
    assert [path for path in shared if names.search(path.read_text(encoding="utf-8"))] == []
