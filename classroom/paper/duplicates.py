"""Chooses the scan that counts, where a student has several of one page."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from dashpot.classroom.paper.placing import Entry

Slot = tuple[str, int]
DIFFERS = "it differs from {}, which counts: place the one that should count, or set this aside"
BOTH_PLACED = "it differs from {}, which was placed too: set one aside, or give it to its owner"


def slot_of(entry: Entry) -> Slot:
    """The printed page that it shows. A page that is not cropped is like no other."""
    page = entry.page
    return (page.code, page.number) if page.is_aligned else (page.id, 0)


class Duplicates:
    def __init__(self, entries: Iterable[Entry], rescans: Mapping[str, str]) -> None:
        self.rescans = rescans
        self.decided: dict[Slot, set[str]] = defaultdict(set)  # the writing that was decided on
        self.holders: dict[str, list[str]] = defaultdict(list)  # given pages of a numbered copy
        for entry in entries:
            if entry.decided_at:
                self.decided[slot_of(entry)].add(self.writing(entry))
            if entry.decided_at and entry.student and entry.page.copy:
                self.holders[entry.page.code].append(entry.student)

    def writing(self, entry: Entry) -> str:
        """An id that a page shares with its plain rescans."""
        return self.rescans.get(entry.page.id, entry.page.id)

    def mark(self, entries: Iterable[Entry]) -> None:
        """Leave one scan of each of a student's pages placed. They are in the order of arrival."""
        slots = defaultdict(list)
        for entry in entries:
            slots[slot_of(entry)].append(entry)
        for scans in slots.values():
            if scans[1:]:
                self.choose(scans)

    def choose(self, scans: Sequence[Entry]) -> None:
        chosen = max(scans, key=lambda entry: entry.decided_at)
        # Marks are tied to pictures, so among equal scans the first to be placed stays.
        equal = [entry for entry in scans if self.writing(entry) == self.writing(chosen)]
        kept = min(equal, key=lambda entry: entry.decided_at)
        seen = {self.writing(kept): kept}
        # A copy that was printed twice has a second owner, who may be owed the other scan.
        second = next((id for id in self.holders[kept.page.code] if id != kept.student), "")
        for index, entry in enumerate(scans):
            if entry is kept:
                continue
            entry.status, entry.twin = "duplicate", kept.page.picture
            same = seen.setdefault(self.writing(entry), entry)
            is_chosen_over = bool(chosen.decided_at) and (
                index < scans.index(chosen)
                or (
                    chosen.upload.match.prevails_over(entry.upload.match.hand_in)
                    and chosen.upload is not entry.upload
                )
            )
            if same is not entry:
                entry.why = f"it is the same as {same.where}"
            elif entry.decided_at:
                entry.why, entry.is_open = BOTH_PLACED.format(kept.where), True
            elif self.writing(entry) in self.decided[slot_of(entry)]:
                entry.why = "it is the same as a page that was decided on"
            elif is_chosen_over and not second:
                entry.why = f"{kept.where} was chosen in its place"
            else:
                entry.why, entry.is_open = DIFFERS.format(kept.where), True
            if entry.is_open:
                entry.likely = second or entry.student
