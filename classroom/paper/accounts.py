"""What became of every scanned page and every printed copy, as `results.json` holds it."""

from dataclasses import dataclass


@dataclass(frozen=True)
class PageAccount:
    id: str  # what a decision of the kind "page" is about; empty for a missing page
    status: str  # placed, duplicate, missing, foreign, unknown, or set aside
    where: str = ""  # "scans.pdf, page 12"
    why: str = ""
    student: str = ""
    number: int = 0  # in its printed copy
    picture: str = ""
    is_open: bool = False  # it waits for the instructor to say whose it is
    looks_blank: bool = False
    likely: str = ""  # the student whom its codes or its file suggest
    twin: str = ""  # the picture of the page that it duplicates


@dataclass(frozen=True)
class CopyAccount:
    """A printed copy that bears no student's id, and is known by the name written on it."""

    id: str  # what a decision of the kind "copy" is about
    caption: str  # "Version B, copy 12"
    names: tuple[str, ...]  # the pictures of its name boxes
    pages: tuple[str, ...]
    student: str = ""
    why: str = ""  # what is odd about it
    is_open: bool = False
    likely: str = ""  # the student whom its file suggests
