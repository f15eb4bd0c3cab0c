"""Finds and opens the submitted files in folders and zips. Zips are read in place."""

import errno
import io
import os
import re
import stat
import unicodedata
import zipfile
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from dashpot.classroom import limits
from dashpot.classroom.intake.hand_in import Unreadable
from dashpot.errors import InputError

CLUTTER = re.compile(
    r"__MACOSX|\._.*|\.DS_Store|Thumbs\.db|desktop\.ini|~\$.*|\.~lock\..*|\.git(keep|ignore)?"
    r"|\.lock|\.staging|\..*\.unfinished"  # our own
)
OFFICE_PARTS = ("[Content_Types].xml", "word/document.xml", "mimetype")
UTF8_NAMES = 0x800
ENCRYPTED = 0x1
TOO_MANY = f"the zip is refused: it holds more than the limit of {limits.ZIP_FILES:,} files"
LINK = "it is a link, and links are refused"


@dataclass(frozen=True)
class FoundFile:
    name: str  # with `/`, from the folder or zip that was named
    path: Path
    member: int | None = None  # its place in the zip at `path`
    refusal: str = ""


def find_files(named: Sequence[Path], skipping: Collection[Path] = ()) -> list[FoundFile]:
    """Every file at or under the named paths, leaving out the subfolders in `skipping`."""
    for path in named:
        if not path.exists():
            raise InputError("", "there is no such file or folder", "Check its name.", str(path))
    found: dict[tuple[Path, int | None], FoundFile] = {}
    for path in named:
        name = path.absolute().name if path.name not in ("", "..") else path.resolve().name
        for file in files_at(
            path.resolve(), printable(name), [each.resolve() for each in skipping]
        ):
            found.setdefault((file.path, file.member), file)
    return list(found.values())


def printable(name: str) -> str:
    """A file's name as safe text. Under an ASCII locale, its UTF-8 arrives as escaped bytes."""
    try:
        text = name.encode("utf-8", "surrogateescape").decode("utf-8", "replace")
    except UnicodeError:
        text = name.encode("utf-8", "replace").decode()
    return unicodedata.normalize("NFC", re.sub(r"[\x00-\x1f]", "?", text))


def files_at(path: Path, name: str, skipping: Collection[Path]) -> Iterator[FoundFile]:
    try:
        if path.is_symlink():
            yield FoundFile(name, path, refusal=LINK)
        elif path.is_dir():
            for child in sorted(path.iterdir(), key=lambda child: child.name):
                if child not in skipping and not CLUTTER.fullmatch(child.name):
                    yield from files_at(child, f"{name}/{printable(child.name)}", skipping)
        elif not path.is_file():
            yield FoundFile(name, path, refusal="it is not an ordinary file")
        else:
            yield from zip_members(path, name) or [FoundFile(name, path)]
    except OSError as error:
        yield FoundFile(name, path, refusal=f"it cannot be opened ({error.strerror})")


class BoundedZipReader(io.BufferedReader):
    """`zipfile` reads a zip's list of files in one piece, so a vast one is refused unread."""

    def read(self, size: int | None = -1, /) -> bytes:
        if size and size > limits.ZIP_LIST_BYTES:
            raise Unreadable(TOO_MANY)
        return super().read(size)


def zip_members(path: Path, name: str) -> list[FoundFile]:
    """The files in a zip. Empty for any other file, including Word files and workbooks."""
    with path.open("rb") as file:
        if file.read(2) != b"PK":
            return []
    try:
        with BoundedZipReader(io.FileIO(path)) as listed, zipfile.ZipFile(listed) as archive:
            entries = archive.infolist()
    except Unreadable as refusal:
        return [FoundFile(name, path, refusal=str(refusal))]
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        return []
    if any(entry.filename in OFFICE_PARTS for entry in entries):
        return []
    if reason := zip_refusal(entries, path.stat().st_size):
        return [FoundFile(name, path, refusal=reason)]
    members = []
    for index, entry in enumerate(entries):
        inner = member_name(entry)
        if not inner.endswith("/") and not any(map(CLUTTER.fullmatch, inner.split("/"))):
            members.append(FoundFile(f"{name}/{inner}", path, index, member_refusal(entry, inner)))
    return members or [FoundFile(name, path, refusal="the zip holds no files")]


def zip_refusal(entries: Sequence[zipfile.ZipInfo], size: int) -> str:
    if len(entries) > limits.ZIP_FILES:
        return TOO_MANY
    # A member over this limit is unread, or is a scan with limits of its own, so
    # it does not condemn the rest.
    unpacked = sum(entry.file_size for entry in entries if entry.file_size <= limits.FILE_BYTES)
    allowed = min(limits.ZIP_BYTES, max(limits.LARGE_ZIP_BYTES, limits.ZIP_RATIO * size))
    if unpacked > allowed:
        return f"the zip is refused: it unpacks to more than {limits.megabytes(allowed)}"
    return ""


def member_name(entry: zipfile.ZipInfo) -> str:
    name = entry.filename
    if not entry.flag_bits & UTF8_NAMES:
        with suppress(UnicodeError):  # many programs write UTF-8 without saying so
            name = name.encode("cp437").decode("utf-8")
    return printable(name.replace("\\", "/"))


def member_refusal(entry: zipfile.ZipInfo, name: str) -> str:
    if ".." in name.split("/") or re.match(r"/|[A-Za-z]:/", name):
        return "its path leads out of the zip, so it is refused"
    if stat.S_ISLNK(entry.external_attr >> 16):
        return LINK
    if entry.flag_bits & ENCRYPTED:
        return "it is protected by a password"
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        return "it is compressed by an unusual method, whose size cannot be bounded"
    return ""


class FileOpener:
    """Reads files one after another, keeping the last zip open."""

    def __init__(self) -> None:
        self.archive: zipfile.ZipFile | None = None

    def read(self, found: FoundFile) -> bytes:
        with self.open(found) as (stream, size):
            check_size(size)
            return stream.read(size + 1)

    @contextmanager
    def open(self, found: FoundFile) -> Iterator[tuple[IO[bytes], int]]:
        """The file's content, and its size."""
        if found.refusal:
            raise Unreadable(found.refusal)
        try:
            if found.member is None:
                with found.path.open("rb") as file:
                    yield file, found.path.stat().st_size
                return
            if self.archive is None or self.archive.filename != os.fspath(found.path):
                self.close()
                self.archive = zipfile.ZipFile(found.path)
            entry = self.archive.infolist()[found.member]
            with self.archive.open(entry) as member:
                yield member, entry.file_size
        except Exception as error:  # zipfile and zlib have many ways to say "damaged"
            if isinstance(error, Unreadable) or getattr(error, "errno", 0) == errno.ENOSPC:
                raise
            raise Unreadable(
                f"it cannot be opened, or is damaged ({type(error).__name__})"
            ) from None

    def close(self) -> None:
        if self.archive:
            self.archive.close()
        self.archive = None


def check_size(size: int) -> None:
    if size > limits.FILE_BYTES:
        raise Unreadable(f"it is larger than the limit of {limits.megabytes(limits.FILE_BYTES)}")
