"""What is found out when pages arrive, so that sorting them needs no picture and no layout."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from dashpot.classroom.intake.hand_in import HandIn
from dashpot.classroom.intake.matching import Match
from dashpot.classroom.paper.album import Album
from dashpot.classroom.paper.pages import Page
from dashpot.classroom.paper.uploads import arrival
from dashpot.record.printed import printed_layout
from dashpot.record.workers import Progress, work_through

SECONDS_PER_PAGE = 60
MOST_COMPARED = 4  # earlier scans of one page; a page that is like none of them is asked about


def find_rescans(
    matches: Iterable[Match], known: Mapping[str, str], album: Album, jobs: int, progress: Progress
) -> dict[str, str]:
    """For each page that was compared with earlier scans of it, the first with the same writing."""
    slots: dict[object, dict[str, Page]] = defaultdict(dict)
    for match in sorted(matches, key=lambda match: arrival(match.hand_in)):
        for page in match.hand_in.pages:
            # Many students share the code of an unnumbered copy.
            whose = match.student if page.is_shared and not page.copy else page.code
            if page.is_aligned and whose:
                slots[whose, page.code, page.number].setdefault(page.id, page)

    ids = {id for scans in slots.values() for id in scans}
    rescans = {id: first for id, first in known.items() if id in ids}
    pairs = {}
    for scans in slots.values():
        pages = [page for page in scans.values() if album.has(page)]
        for index, page in enumerate(pages):
            if index and page.id not in rescans:
                rivals = pages[: min(index, MOST_COMPARED)]
                pairs[tuple(album.file_of(x.picture) for x in (page, *rivals))] = page, rivals
    found = {}
    for files, result in work_through(first_alike, list(pairs), jobs, SECONDS_PER_PAGE):
        found[files] = result
        progress(len(found), len(pairs))
    for files, (page, rivals) in pairs.items():
        result = found[files]
        first = rivals[result].id if isinstance(result, int) else page.id
        rescans[page.id] = rescans.get(first, first)
    return dict(sorted(rescans.items()))


def first_alike(files: Sequence[Path]) -> int | None:
    """Which of the later pictures shows the same writing as the first."""
    from dashpot.classroom.paper.scanning.comparing import same_writing

    picture, *others = (path.read_bytes() for path in files)
    return next((index for index, each in enumerate(others) if same_writing(each, picture)), None)


def find_layouts(
    hand_ins: Iterable[HandIn], known: Mapping[str, Sequence[Sequence[str]]], run: Path
) -> dict[str, Sequence[Sequence[str]]]:
    """For each printed copy, the labels of the parts that have room on each of its pages."""
    layouts = {}
    for code in sorted({page.code for each in hand_ins for page in each.pages if page.is_aligned}):
        if code in known:
            layouts[code] = known[code]
        elif layout := printed_layout(run, code):
            numbers = range(1, len(layout.pages) + 1)
            layouts[code] = [sorted({x.label for x in layout.boxes_on(n)} - {""}) for n in numbers]
    return layouts
