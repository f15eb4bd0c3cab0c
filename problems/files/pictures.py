"""An author's picture, and the rule that a problem file reads nothing outside its folder."""

from dataclasses import dataclass, field
from functools import cached_property
from hashlib import sha256
from pathlib import Path

from dashpot.errors import InputError, suggest

LARGEST_PICTURE = 10_000_000  # bytes
SIGNATURES = {b"\x89PNG\r\n\x1a\n": "png", b"\xff\xd8\xff": "jpg", b"%PDF-": "pdf"}


@dataclass(frozen=True)
class Picture:
    path: Path
    alt: str
    width: float
    formats: tuple[str, ...]
    data: bytes = field(repr=False)

    @cached_property
    def name(self) -> str:
        return f"picture-{sha256(self.data).hexdigest()[:16]}"

    def render(self, format: str) -> bytes:
        return self.data


def file_within(written: str, folder: Path, place: str) -> Path:
    """The path of a file that must lie in `folder`. Links are resolved, so none can lead out."""
    try:
        path = (folder / written.replace("\\", "/")).resolve()
        inside = path.is_relative_to(folder.resolve())
        exists = inside and path.is_file()
    except (OSError, ValueError, RuntimeError):
        raise InputError(place, f"{written!r:.80} is not a usable path", "Check it.") from None
    if not inside:
        cause = f"{written!r} lies outside the problem's folder"
        raise InputError(place, cause, "Copy the file into that folder, and name it from there.")
    if not exists:
        nearby = sorted(other.name for other in path.parent.glob("*.*"))[:30]
        cure = suggest(path.name, nearby) if nearby else "Put it in the problem's folder."
        raise InputError(place, f"there is no file {written!r}", cure)
    return path


def read_picture(written: str, folder: Path, alt: str, width: float) -> Picture:
    path = file_within(written, folder, "picture")
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_PICTURE + 1)
    except OSError as error:
        cause = f"{written!r} cannot be read ({error.strerror})"
        raise InputError("picture", cause, "Check the file's permissions.") from None
    if len(data) > LARGEST_PICTURE:
        raise InputError("picture", f"{written!r} is larger than 10 MB", "Save a smaller copy.")
    formats = tuple(format for start, format in SIGNATURES.items() if data.startswith(start))
    if not formats:
        cause = f"{written!r} is not a PNG, JPEG or PDF file"
        raise InputError("picture", cause, "Export it as one of those.")
    return Picture(path, alt, width, formats, data)
