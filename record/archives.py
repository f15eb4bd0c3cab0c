"""Zip files, and dashpot's own source to put in them."""

import io
import zipfile
from collections.abc import Iterable, Iterator, Mapping
from importlib import resources
from pathlib import Path

MANIFEST = "imsmanifest.xml"
ZIP_EPOCH = (1980, 1, 1, 0, 0, 0)


def zip_bytes(members: Mapping[str, bytes], compression: int = zipfile.ZIP_DEFLATED) -> bytes:
    """A zip that is identical at any time and on any system. Scripts are marked executable."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, data in members.items():
            entry = zipfile.ZipInfo(name, ZIP_EPOCH)
            entry.create_system = 3  # Unix, whose permissions these are
            entry.external_attr = (0o100755 if data.startswith(b"#!") else 0o100644) << 16
            archive.writestr(entry, data, compression)
    return packed.getvalue()


def is_course_package(path: Path) -> bool:
    """Whether a file is a zip with the manifest that SCORM packages and QTI quizzes have."""
    return zipfile.is_zipfile(path) and zipfile.Path(path, MANIFEST).exists()


def own_source(packages: Iterable[str]) -> Iterator[tuple[str, bytes]]:
    """Each file of these packages of dashpot, with its path as it is installed."""
    for package in packages:
        folder = Path(str(resources.files(f"dashpot.{package}")))
        for path in sorted(path.relative_to(folder) for path in folder.rglob("*")):
            if (folder / path).is_file() and "__pycache__" not in path.parts:
                yield f"dashpot/{package}/{path.as_posix()}", (folder / path).read_bytes()
