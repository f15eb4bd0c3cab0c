"""Rewrites a Markdown table of answers as labelled lines. Any other table is left as it is."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import groupby

from dashpot.classroom.intake.labels import WITH_COLON, full_label

RULE = re.compile(r"[|\s:]*-[-|\s:]*")


def without_tables(lines: Sequence[str], labels: Collection[str]) -> list[str]:
    rewritten: list[str] = []
    for is_table, group in groupby(lines, is_row):
        block = list(group)
        rewritten += labelled(block, labels) if is_table else block
    return rewritten


def is_row(line: str) -> bool:
    has_bars = line.lstrip().startswith("|") or (" | " in line and not WITH_COLON.match(line))
    return has_bars or ("|" in line and bool(RULE.fullmatch(line)))


def cells_of(line: str) -> list[str]:
    """Where the bars between cells have spaces around them, any other is an absolute value's."""
    inner = line.strip().removeprefix("|").removesuffix("|")
    cells = re.split(r"(?<=\s)\|(?=\s)" if " | " in inner else r"(?<!\\)\|", inner)
    return [cell.strip().replace("\\|", "|") for cell in cells]


def label_in(cell: str, labels: Collection[str]) -> str:
    """The label that is all of a cell. A number alone is that of a problem's only part."""
    if f"{cell}a" in labels and f"{cell}b" not in labels:
        return f"{cell}a"
    start = full_label(f"{cell.rstrip(':')}:", labels)
    return start.label if start and not start.rest else ""


def labelled(lines: Sequence[str], labels: Collection[str]) -> Iterator[str]:
    rows = [cells_of(line) for line in lines if not RULE.fullmatch(line)]
    has_header = len(lines) > 1 and bool(RULE.fullmatch(lines[1]))
    is_across = len(rows) == 2 and len(rows[0]) == len(rows[1])
    if is_across and sum(label_in(cell, labels) in labels for cell in rows[0]) > 1:
        rows = [list(column) for column in zip(*rows, strict=True)]
    rows = [
        [row[0] + row[1], *row[2:]] if row[2:] and "".join(row[:2]) in labels else row
        for row in rows
    ]
    # A column of plain numbers may be an answer's own table.
    if not any(label_in(row[0], labels) in labels and not row[0].isdigit() for row in rows):
        yield from lines
        return
    for index, (first, *cells) in enumerate(rows):
        label = label_in(first, labels)
        text = " ".join(filter(None, cells if label else (first, *cells)))
        text = re.sub(r"<br ?/?>", "\n", text)
        if label:
            yield from f"{label}: {text}".split("\n")
        else:
            yield from [f"# {text}"] if has_header and index == 0 else text.split("\n")
