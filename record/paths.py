"""Where a run keeps its documents."""

from dataclasses import dataclass

VERSIONS_FILE = "versions.csv"
BUILD_FILE = "record/build.json"
PRINTED = "record/printed"
COPIES_FILE = f"{PRINTED}/copies.json"
REPLACED = "replaced"
# What dashpot writes at the top of a run, apart from the files of each platform.
OURS = (
    "record", "handouts", "sheets", "keys", "marking", "source", "template.pdf", VERSIONS_FILE,
    "class.pdf", "site", "graded", "decisions",
)  # fmt: skip


@dataclass(frozen=True)
class DocumentPaths:
    pdf: str
    tex: str


# An exam's blank answer pages.
TEMPLATE_PLACE = DocumentPaths("template.pdf", "source/template.tex")


def handout_place(paper: str) -> DocumentPaths:
    return DocumentPaths(f"handouts/{paper}.pdf", f"source/{paper}-handout.tex")


def key_place(paper: str) -> DocumentPaths:
    return DocumentPaths(f"keys/{paper}.pdf", f"source/{paper}-key.tex")


def marking_place(paper: str) -> DocumentPaths:
    return DocumentPaths(f"marking/{paper}.pdf", f"source/{paper}-marking.tex")


def sheet_file(paper: str, ending: str) -> str:
    return f"sheets/{paper}.{ending}"
