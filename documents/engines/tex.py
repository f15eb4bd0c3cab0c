"""Runs TeX once, with limits on its time and its files, since the text may be untrusted."""

import os
import re
import subprocess
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

JOB = "document"
SECONDS = 60  # and as long again for each 200 kB of source
LARGEST_LOG = 5_000_000
SETTINGS = {
    "openin_any": "p",  # neither an absolute path, nor .., nor a hidden file
    "openout_any": "p",
    "shell_escape": "f",
    "MKTEXPK": "0",
    "MKTEXTFM": "0",
    "max_print_line": "2000",
    "SOURCE_DATE_EPOCH": "0",
    "FORCE_SOURCE_DATE": "1",
}
ERROR = re.compile(r"^(?:! |(?P<file>[^\s:]+):(?P<line>\d+): )(?P<message>.+)", re.MULTILINE)
CONTEXT = re.compile(r"(\\[A-Za-z@]+) ?$", re.MULTILINE)


class TexError(Exception):
    def __init__(self, message: str, line: int = 0, command: str = "") -> None:
        super().__init__(message)
        self.line = line  # 0 if unknown
        self.command = command  # what the message is about


@dataclass(frozen=True)
class Output:
    pdf: bytes
    log: str


def run_tex(program: str, text: str, files: Mapping[str, bytes]) -> Output:
    with TemporaryDirectory(prefix="dashpot-") as temporary:
        folder = Path(temporary)
        for name, data in {**files, f"{JOB}.tex": text.encode()}.items():
            (folder / name).parent.mkdir(exist_ok=True)
            (folder / name).write_bytes(data)
        seconds = SECONDS * (1 + len(text) / 200_000)
        log = _run(program, folder, seconds)
        if "Rerun to get" in log:
            log = _run(program, folder, seconds)
        if not (folder / f"{JOB}.pdf").exists():
            raise TexError("it makes no pages")
        return Output((folder / f"{JOB}.pdf").read_bytes(), log)


def _run(program: str, folder: Path, seconds: float) -> str:
    options = ["-no-shell-escape", "-interaction=batchmode", "-halt-on-error", "-file-line-error"]
    environment = os.environ | SETTINGS
    environment.pop("TEXMFOUTPUT", None)
    try:
        finished = subprocess.run(
            [program, *options, "-recorder", f"{JOB}.tex"],
            cwd=folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=seconds,
            check=False,
        )
    except subprocess.TimeoutExpired:
        raise TexError(f"it is still running after {seconds:.0f} seconds") from None
    log = _read(folder / f"{JOB}.log") or finished.stderr.decode(errors="replace")
    # First, because an error message may quote what was read.
    _refuse_foreign_files(folder)
    if finished.returncode:
        raise _first_error(log)
    return log


def _read(path: Path) -> str:
    if not path.exists():
        return ""
    with path.open(encoding="utf-8", errors="replace") as file:
        return file.read(LARGEST_LOG)


def _refuse_foreign_files(folder: Path) -> None:
    """Raises if TeX read a file outside its folders. Not every TeX obeys openin_any."""
    allowed = (folder.resolve(), *_installation())
    opened = re.findall(r"^INPUT (.+)", _read(folder / f"{JOB}.fls"), re.MULTILINE)
    for name in dict.fromkeys(opened):
        path = Path(os.path.normpath(folder.resolve() / name))
        is_font = path.suffix.lower() in (".otf", ".ttf", ".ttc", ".pfb")
        is_font |= path.suffix == ".conf" and not {"fonts", "fontconfig"}.isdisjoint(path.parts)
        if len(allowed) > 1 and not is_font and not any(map(path.is_relative_to, allowed)):
            raise TexError(f"it reads {name}, which is outside its folder", command=path.stem)


@cache
def _installation() -> tuple[Path, ...]:
    """The folders that hold TeX's own files and the user's packages."""
    variables = os.pathsep.join(("$TEXMF", "$TEXMFCNF", "$TEXMFCACHE", "$TEXMFSYSVAR"))
    try:
        listed = subprocess.run(
            ["kpsewhich", f"-expand-braces={variables}"],
            capture_output=True,
            check=True,
            timeout=30,
        )
    except (OSError, subprocess.SubprocessError):
        return ()
    entries = os.fsdecode(listed.stdout).strip().split(os.pathsep)
    entries += os.environ.get("TEXINPUTS", "").split(os.pathsep)
    folders = [Path(entry.removeprefix("!!")) for entry in entries]
    # The search path for texmf.cnf also names the program's folder and those above it.
    own = [folder for folder in folders if folder.is_absolute() and len(folder.parts) > 2]
    configuration = subprocess.run(["kpsewhich", "-all", "texmf.cnf"], capture_output=True)
    return (*own, *map(Path, os.fsdecode(configuration.stdout).splitlines()))


def _first_error(log: str) -> TexError:
    found = ERROR.search(log)
    if not found:
        return TexError("it stops without saying why")
    message = found["message"].removeprefix("LaTeX Error: ").rstrip(". ")
    after = log[found.end() : found.end() + 3000]
    line = re.search(rf"{JOB}\.tex:(\d+): |^l\.(\d+)", log[found.start() :], re.MULTILINE)
    command = ""
    if message == "Undefined control sequence" and (context := CONTEXT.search(after)):
        command = context[1]
        message = f"{command} is not defined"
    elif named := re.search(r"`([^']+?)(?:\.\w+)?'|Environment (\S+) undefined", message):
        command = named[1] or named[2]
    return TexError(message, int(line[1] or line[2]) if line else 0, command)
