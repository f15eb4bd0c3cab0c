"""The zip that Gradescope builds an autograder from: the run's record, and dashpot's own source."""

import json
from importlib import metadata, resources

from dashpot.classroom.scoring.reuse import PACKAGES
from dashpot.record.archives import own_source, zip_bytes
from dashpot.record.decisions import FOLDER, read_decisions
from dashpot.record.store import StoredRun

LIBRARIES = (
    "chardet", "filelock", "jinja2", "numpy", "odfdo", "openpyxl", "pikepdf", "python-flint",
    "pyyaml", "scipy", "tzdata", "xlrd",
)  # fmt: skip


def autograder_zip(stored: StoredRun, show: str) -> bytes:
    read_decisions(stored.folder)  # a damaged file is better found here than on Gradescope
    scripts = resources.files("dashpot.templates") / "classroom"
    members = {
        name: (scripts / f"{name.removesuffix('.sh')}.sh").read_bytes().replace(b"\r\n", b"\n")
        for name in ("setup.sh", "run_autograder")
    }
    members["requirements.txt"] = "".join(map(pinned, LIBRARIES)).encode()
    members["settings.json"] = json.dumps({"show": show}).encode()
    for pattern in ("record/run.json", "record/papers/*.json", f"{FOLDER}/*.jsonl"):
        for path in sorted(stored.folder.glob(pattern)):
            members[f"run/{path.relative_to(stored.folder).as_posix()}"] = path.read_bytes()
    return zip_bytes(members | dict(own_source(PACKAGES)))


def pinned(library: str) -> str:
    return f"{library}=={metadata.version(library)}\n"
