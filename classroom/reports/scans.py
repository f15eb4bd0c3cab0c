"""The account of scanned pages, in words."""

from collections import Counter

from dashpot.classroom.reports.pages import counted
from dashpot.classroom.scoring.results import Results

NAMELESS = "in copies that await their names"
PAGE_WORDS = {
    "placed": "placed",
    "duplicate": "duplicate",
    "missing": "missing",
    "foreign": "of another assignment",
    "unknown": "unknown",
    "set aside": "set aside",
}


def page_counts(results: Results) -> str:
    nameless = {picture for copy in results.copies if copy.is_open for picture in copy.pages}
    counts = Counter(
        NAMELESS if page.status == "unknown" and page.picture in nameless else page.status
        for page in results.pages
    )
    statuses = [status for status in dict.fromkeys((*PAGE_WORDS, *counts)) if counts[status]]
    return ", ".join(f"{counts[each]:,} {PAGE_WORDS.get(each, each)}" for each in statuses)


def awaiting_owners(results: Results) -> str:
    """Such as "2 pages and 30 numbered copies". Empty if there are none."""
    copies = [copy for copy in results.copies if copy.is_open]
    within = {picture for copy in copies for picture in copy.pages}
    pages = sum(page.is_open and page.picture not in within for page in results.pages)
    words = [counted(pages, "page")] if pages else []
    if copies:
        words.append(f"{len(copies):,} numbered {'copies' if copies[1:] else 'copy'}")
    return " and ".join(words)
