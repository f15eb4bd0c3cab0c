"""What one student has on paper, as scoring needs it."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class PartOnPaper:
    crop: str = ""  # the picture of its answer box
    is_written: bool = False
    page: str = ""  # the whole page that the box is on
    working: tuple[str, ...] = ()  # its room for working, where that is written in
    others: tuple[str, ...] = ()  # the same box, on other scans that differ
    doubt: str = ""  # a sentence for the marker, such as that a page with its box is missing


@dataclass(frozen=True)
class PaperWork:
    parts: Mapping[str, PartOnPaper] = field(default_factory=dict)  # by label
    pages: tuple[str, ...] = ()  # the printed pages, in order
    loose: tuple[str, ...] = ()  # pages that could not be cropped, such as the student's own paper
