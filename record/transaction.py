"""All-or-nothing writing: a command that is killed, or meets a full disk, spoils nothing.

New files are gathered in a hidden folder. A journal, written in one step, then commits them, and
they are moved into place. Whoever next takes the lock finishes a committed move that was cut
short, and throws away one that was never committed.
"""

import errno
import json
import os
import shutil
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from dataclasses import dataclass, field
from pathlib import Path

from filelock import FileLock, Timeout

from dashpot.errors import InputError

LOCK = ".lock"
BACKGROUND = ".background.lock"
STAGING = ".staging"
JOURNAL = "journal.json"
UNFINISHED = ".unfinished"  # the ending of every file that is not yet a result
SECONDS_TO_WAIT = 5
READ_ONLY = (errno.EACCES, errno.EPERM, errno.EROFS)


def write_atomically(path: Path, data: bytes) -> None:
    """Write a file so that it holds either all of the data, or what it held before."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}{UNFINISHED}")
    try:
        _write(draft, data, flush=True)
        _replace(draft, path)
    finally:
        draft.unlink(missing_ok=True)


@dataclass
class Stage:
    """Changes to a folder that take effect together. Paths are relative, with `/`."""

    area: Path
    written: dict[str, str] = field(default_factory=dict)  # path: its file in the staging area
    moved: list[tuple[str, str]] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)

    def write(self, path: str, data: bytes | str) -> None:
        name = self.written.setdefault(path, f"{len(self.written)}{UNFINISHED}")
        content = data.encode("utf-8") if isinstance(data, str) else data
        # Only the data files must outlive a power cut; documents can be made again.
        _write(self.area / name, content, flush=path.endswith(".json"))

    def move(self, path: str, destination: str) -> None:
        """Set a file or folder aside, before anything new is put in place."""
        self.moved.append((path, destination))

    def remove(self, path: str) -> None:
        """Delete a file, unless this stage writes it."""
        self.removed.append(path)


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Keep other commands out of an existing folder. One thread may nest this.

    A read-only folder needs no lock to be read, and cannot be given one.
    """
    lock = FileLock(folder.resolve() / LOCK, is_singleton=True)
    outermost = not lock.is_locked
    is_queued = outermost and (folder / BACKGROUND).exists()
    try:
        with in_the_background(folder) if is_queued else nullcontext():
            lock.acquire(timeout=SECONDS_TO_WAIT)
    except OSError as error:
        if not is_read_only(folder):
            if not isinstance(error, Timeout | FileNotFoundError):
                raise
            # The other command may have cleared its folder away.
            cause = "another dashpot command is working in this folder"
            cure = "Wait for it to end, then try again."
            raise InputError("", cause, cure, str(folder)) from None
    try:
        if outermost:
            _finish(folder / STAGING, folder)
        yield
    finally:
        lock.release()


def in_the_background(folder: Path) -> FileLock:
    """Held around work that the user did not start. A command waits for that to end."""
    return FileLock(folder.resolve() / BACKGROUND, is_singleton=True)


def is_read_only(folder: Path) -> bool:
    probe = folder / f".{os.getpid()}{UNFINISHED}"  # on Windows, `os.access` ignores permissions
    try:
        probe.touch()
        probe.unlink()
    except OSError as error:
        return error.errno in READ_ONLY
    return False


def _make_folder(path: Path, within: Path) -> None:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        if error.errno not in READ_ONLY:
            raise
        cure = "Give -o and a folder that you can write to, or work on a copy."
        raise InputError("", "this folder is read-only", cure, str(within)) from None


def settle(folder: Path) -> None:
    """Before reading a folder: finish the change that a killed command had committed."""
    if (folder / STAGING / JOURNAL).exists():
        with locked(folder):
            pass


def staged(folder: Path) -> AbstractContextManager[Stage]:
    """Change or make a folder. If the block raises, nothing is changed or made."""
    return _changing(folder) if folder.exists() else _making(folder)


@contextmanager
def _changing(folder: Path) -> Iterator[Stage]:
    with locked(folder):
        stage = Stage(folder / STAGING)
        _make_folder(stage.area, folder)
        try:
            yield stage
            _check_not_open_elsewhere(stage, folder)
            journal = {"moved": stage.moved, "removed": stage.removed, "written": stage.written}
            write_atomically(stage.area / JOURNAL, json.dumps(journal).encode())
        finally:
            _finish(stage.area, folder)


@contextmanager
def _making(folder: Path) -> Iterator[Stage]:
    """A new folder is built beside its place, and appears whole."""
    site = folder.with_name(f".{folder.name}{UNFINISHED}")
    building = site / "folder"
    _make_folder(site, folder.parent)
    with locked(site):
        try:
            shutil.rmtree(building, ignore_errors=True)
            building.mkdir()
            with _changing(building) as stage:
                yield stage
            if folder.exists():
                cause = "another command made this folder in the meantime"
                raise InputError("", cause, "Run this command again.", str(folder))
            building.rename(folder)
        finally:
            shutil.rmtree(site, ignore_errors=True)
    shutil.rmtree(site, ignore_errors=True)  # Windows keeps a lock file while it is held


def _finish(area: Path, folder: Path) -> None:
    """Carry out the journal if there is one, and clear the staging area. Safe to repeat."""
    if (area / JOURNAL).exists():
        journal = json.loads((area / JOURNAL).read_bytes())
        for path, destination in journal["moved"]:
            if not (folder / destination).exists():
                _replace(folder / path, folder / destination)
        for path in set(journal["removed"]).difference(journal["written"]):
            (folder / path).unlink(missing_ok=True)
        for path, name in journal["written"].items():
            if (area / name).exists():
                _replace(area / name, folder / path)
        (area / JOURNAL).unlink()
    shutil.rmtree(area, ignore_errors=True)


def _check_not_open_elsewhere(stage: Stage, folder: Path) -> None:
    """Windows cannot replace a file that Excel or a PDF viewer holds: say so before committing."""
    for path in stage.written:
        try:
            with suppress(FileNotFoundError), (folder / path).open("r+b"):
                pass
        except PermissionError:
            raise _held(folder / path) from None


def _replace(source: Path, destination: Path) -> None:
    destination.parent.mkdir(parents=True, exist_ok=True)
    try:
        source.replace(destination)
    except PermissionError:
        raise _held(destination) from None


def _held(path: Path) -> InputError:
    cause = "the file is open in another program, or is read-only"
    return InputError("", cause, "Close it, and run the same command again.", str(path))


def _write(path: Path, data: bytes, flush: bool) -> None:
    with path.open("wb") as file:
        file.write(data)
        if flush:
            file.flush()
            os.fsync(file.fileno())
