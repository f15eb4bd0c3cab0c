"""Python for the browser: Pyodide and the grader's libraries, pinned, checked and kept."""

import re
import tarfile
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from hashlib import sha256
from io import BytesIO
from pathlib import Path

import requests
from platformdirs import user_cache_path

from dashpot.errors import InputError
from dashpot.record.archives import own_source, zip_bytes
from dashpot.record.transaction import write_atomically

SECONDS_TO_ANSWER = 20
GRADER_PACKAGES = ("errors", "notation", "grader", "dynamics")
PYODIDE_FILES = (
    *("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm"),
    *("pyodide-lock.json", "python_stdlib.zip"),
)
# Half of NumPy's wheel is for developers. Its modules all stay, since they import each other late.
UNUSED = re.compile(r"numpy/(.*/)?(tests|f2py|include)/|.*\.(pyi|pxd|a)$")


@dataclass(frozen=True)
class Download:
    address: str
    sha256: str

    @property
    def name(self) -> str:
        return self.address.rpartition("/")[2]


_WHEELS = "https://files.pythonhosted.org/packages"
_PLATFORM = "cp314-cp314-pyemscripten_2026_0_wasm32"  # it must be that of this Pyodide
PYODIDE = Download(
    "https://registry.npmjs.org/pyodide/-/pyodide-314.0.8.tgz",
    "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb",
)
FLINT = Download(
    f"{_WHEELS}/2f/6b/660e6982354b07080fc23459b0e30e02b84076dc7876c48de07e30e1da4b/"
    f"python_flint-0.9.0-{_PLATFORM}.whl",
    "b31f5c00e0e36040ab58d00b3025156e20869b990d776e4bf90f870b1ee11ad3",
)
NUMPY = Download(
    f"{_WHEELS}/03/bb/0b255999cbec85fd50dbfcbc231f2a4c2ad074e5684621e172ecb3740c42/"
    f"numpy-2.6.0-{_PLATFORM}.whl",
    "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc",
)
DOWNLOADS = (PYODIDE, FLINT, NUMPY)


def kept_folder() -> Path:
    return user_cache_path("dashpot", appauthor=False) / "runtime"


def runtime_files(copy: Path | None, tell: Callable[[str], None]) -> dict[str, bytes]:
    """The files that the page's worker needs, by name. `copy` is the instructor's own folder."""
    pyodide, flint, numpy = (
        _from_copy(each, copy) if copy else obtained(each, tell) for each in DOWNLOADS
    )
    with tarfile.open(fileobj=BytesIO(pyodide)) as archive:
        members = {name: archive.extractfile(f"package/{name}") for name in PYODIDE_FILES}
        files = {name: member.read() for name, member in members.items() if member}
    grader = {name: data for name, data in own_source(GRADER_PACKAGES) if name.endswith(".py")}
    libraries = {"flint.zip": _used(flint), "numpy.zip": _used(numpy), "dashpot.zip": grader}
    # Each file is compressed as a whole later, which is smaller and quicker to undo.
    return files | {name: zip_bytes(each, zipfile.ZIP_STORED) for name, each in libraries.items()}


def obtained(wanted: Download, tell: Callable[[str], None]) -> bytes:
    """The kept file. It is downloaded if it is missing or damaged."""
    path = kept_folder() / wanted.name
    if path.is_file() and _is_intact(content := path.read_bytes(), wanted):
        return content
    tell(f"Downloading {wanted.name}, which is kept in {path.parent}")
    try:
        response = requests.get(wanted.address, timeout=SECONDS_TO_ANSWER)
        response.raise_for_status()
    except requests.RequestException as error:
        cause = f"practice needs {wanted.name}, whose download failed ({type(error).__name__})"
        cure = f"Connect to the internet and try again. {_by_hand()}"
        raise InputError("", cause, cure) from None
    if not _is_intact(response.content, wanted):
        cause = f"the download of {wanted.name} is not the file that dashpot expects"
        raise InputError("", cause, f"Try again on another network. {_by_hand()}")
    write_atomically(path, response.content)
    return response.content


def _from_copy(wanted: Download, folder: Path) -> bytes:
    path = folder / wanted.name
    if not path.is_file():
        raise InputError("--runtime", f"there is no file {path}", _by_hand())
    if not _is_intact(content := path.read_bytes(), wanted):
        raise InputError("", "this file is damaged, or is another one", _by_hand(), str(path))
    return content


def _is_intact(content: bytes, wanted: Download) -> bool:
    return sha256(content).hexdigest() == wanted.sha256


def _by_hand() -> str:
    addresses = "".join(f"\n  {each.address}" for each in DOWNLOADS)
    return f"You can save these files in a folder, unopened, and give --runtime FOLDER:{addresses}"


def _used(wheel: bytes) -> dict[str, bytes]:
    with zipfile.ZipFile(BytesIO(wheel)) as archive:
        names = (name for name in archive.namelist() if not name.endswith("/"))
        return {name: archive.read(name) for name in names if not UNUSED.match(name)}
