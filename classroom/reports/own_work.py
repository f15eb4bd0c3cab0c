"""A student's work on paper, as pictures in their feedback."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from hashlib import sha256
from io import BytesIO
from pathlib import Path

from dashpot.classroom.scoring.results import StudentResult
from dashpot.documents.stored import StoredGraphic
from dashpot.documents.tree import Block, Figure, Paragraph
from dashpot.record.transaction import Stage

WIDEST = 14.5  # centimetres
TALLEST = 17.0
PIXELS_PER_CM = 50  # about 125 dpi, at which handwriting is still clear
QUALITY = 55


def picture_paths(student: StudentResult) -> list[str]:
    paths = (path for part in student.parts for path in (part.crop, *part.pictures) if path)
    return list(dict.fromkeys(paths))


@dataclass(frozen=True)
class PictureFiles:
    """Finds the pictures of a graded folder. Those of new scans are still in its staging area."""

    out: Path
    staged: Mapping[str, Path] = field(default_factory=dict)

    @classmethod
    def of(cls, out: Path, stage: Stage) -> "PictureFiles":
        pictures = (path for path in stage.written if path.endswith(".jpg"))
        return cls(out, {path: stage.area / stage.written[path] for path in pictures})

    def file(self, path: str) -> Path:
        return self.staged.get(path) or self.out / path

    def size(self, path: str) -> int:
        """In bytes, or 0 if it is missing. A picture's path already stands for its content."""
        return file.stat().st_size if (file := self.file(path)).is_file() else 0

    def shown(self, path: str, what: str) -> Block:
        """The picture, made small, or else a sentence that says that it is missing."""
        from PIL import Image

        box = round(WIDEST * PIXELS_PER_CM), round(TALLEST * PIXELS_PER_CM)
        small = BytesIO()
        try:
            with Image.open(self.file(path), formats=["JPEG"]) as image:
                image.thumbnail(box)
                image.save(small, "JPEG", quality=QUALITY, optimize=True)
                width = image.width / PIXELS_PER_CM
        except (OSError, Image.DecompressionBombError):
            return Paragraph(f"The picture of {what} cannot be shown.")
        name = f"work-{sha256(path.encode()).hexdigest()[:16]}"
        alt = f"A scan of {what}."
        return Figure((StoredGraphic(name, alt, width, ("jpg",), small.getvalue()),))
