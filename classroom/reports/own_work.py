"""A student's work on paper, as pictures in their feedback."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from hashlib import sha256
from io import BytesIO
from pathlib import Path

from dashpot.classroom.scoring.results import StudentResult
from dashpot.documents.stored import StoredGraphic
from dashpot.documents.tree import Block, Figure, Paragraph
from dashpot.record.transaction import Stage

TALLEST = 19.0  # centimetres
PIXELS = (900, 1300)  # about 120 dpi, at which handwriting is still clear
PIXELS_PER_CM = 62
QUALITY = 55


def own_pictures(student: StudentResult) -> dict[str, list[str]]:
    """The pictures of each part by label, its box last. Those of no one part have the label "".

    A part that two scans answer differently shows none while a page's owner is in doubt, since
    either may be in another student's hand.
    """
    in_doubt = any(each.kind in ("page", "copies") for each in student.open)
    shown: dict[str, dict[str, None]] = defaultdict(dict)
    for part in student.parts:
        for path in () if part.rivals and in_doubt else filter(None, (*part.pictures, part.crop)):
            shown["" if path in student.pages else part.label][path] = None
    return {label: list(paths) for label, paths in shown.items()}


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

        small = BytesIO()
        try:
            with Image.open(self.file(path), formats=["JPEG"]) as image:
                image.thumbnail(PIXELS)
                image.save(small, "JPEG", quality=QUALITY, optimize=True)
                width = min(image.width / PIXELS_PER_CM, TALLEST * image.width / image.height)
        except (OSError, Image.DecompressionBombError):
            return Paragraph(f"The picture of {what} cannot be shown.")
        name = f"work-{sha256(path.encode()).hexdigest()[:16]}"
        alt = f"A scan of {what}."
        return Figure((StoredGraphic(name, alt, width, ("jpg",), small.getvalue()),))
