"""Joins the pages that were placed with one student to their typed answers."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from dashpot.classroom.intake.attempts import Attempt, gather_answers, versions_named
from dashpot.classroom.intake.hand_in import HandIn, Origin, Sheet
from dashpot.classroom.paper.boxes import boxes_by_label, part_on_paper, written_in
from dashpot.classroom.paper.pages import Page
from dashpot.classroom.paper.placing import Entry, caption
from dashpot.classroom.paper.work import PaperWork
from dashpot.classroom.scoring.lateness import Deadlines
from dashpot.classroom.scoring.leftovers import Leftover, identity
from dashpot.record.run import IssuedPart, Student, paper_id

MATCH = "Look at the names in `dashpot review`. If all of it is theirs, accept it."
SCAN = "Find and scan the page, and give it to `dashpot grade`. Or mark those parts."
NO_VERSION = (
    "These pages name no version, so the key is that of version {}. "
    "If they answer another, say which with `dashpot assign --version`."
)
JOIN = "To use one of its pages too, give that page to them under Pages in `dashpot review`."


def set_earlier_aside(
    entries: Sequence[Entry], attempt: Attempt, calendar: Deadlines
) -> list[Entry]:
    """Set aside, and return, the pages of a student's own uploads that a later one replaces."""
    own = [entry for entry in entries if entry.upload.student == entry.student]
    files = {id(entry.upload): entry.upload.match.hand_in for entry in own}
    times = {key: time_of(each.origin, calendar) for key, each in files.items()}
    current = [key for key, each in files.items() if not each.replaced] or list(files)
    latest = max((times[key] for key in current), default="")

    def is_earlier(key: int) -> bool:
        if not files[key].is_scan:  # it has typed answers, and counts if they do
            return files[key] not in attempt.used
        return key not in current or "" < times[key] < latest

    earlier = {key for key in files if is_earlier(key)}
    aside = [entry for entry in own if id(entry.upload) in earlier and not entry.decided_at]
    for entry in aside:
        entry.close("set aside", "it is of an earlier attempt", entry.student)
    return aside


def time_of(origin: Origin, calendar: Deadlines) -> str:
    return calendar.local(origin.time).isoformat() if origin.time else ""


@dataclass(frozen=True)
class Stack:
    """One student's pages."""

    student: Student
    counted: Sequence[Entry]
    differing: Sequence[Entry]  # other scans of the same pages, which are not yet decided on
    earlier: Sequence[Entry]
    missing: Sequence[tuple[Page, int, Collection[str]]]  # a page of its copy, number and labels
    parts: Mapping[str, IssuedPart]
    versions: Sequence[str]

    def joined(self, attempt: Attempt, calendar: Deadlines) -> Attempt:
        printed = [entry.page for entry in self.counted if entry.page.is_aligned]
        letters = Counter(x.paper.removeprefix("version-") for x in printed if x.is_shared)
        letter = max(letters, key=letters.__getitem__, default="")
        files = {id(entry.upload): entry for entry in self.counted}.values()
        scans = [as_used(x, letter) for x in files if x.upload.match.hand_in not in attempt.used]
        used = [*(replace(each, pages=()) for each in attempt.used), *scans]
        origins = (attempt.origin, *(each.origin for each in scans))
        origin = max(origins, key=lambda each: (time_of(each, calendar), each.late))

        named = letter or next(iter(versions_named(attempt.used) or versions_named(scans)), "")
        version = named if self.student.version and named in self.versions else attempt.version
        paper = paper_id(replace(self.student, version=version))
        answers = gather_answers(attempt.used, self.parts)
        typed = {label for label, answer in answers.items() if not answer.doubt}
        is_unsure = len(self.versions) > 1 and named not in self.versions and bool(self.counted)
        work = self.work(paper, typed, NO_VERSION.format(version) if is_unsure else "")
        leftovers = (
            *self.of_missing(typed),
            *self.of_copies(printed, paper),
            *self.of_earlier(typed),
            *self.of_unread(),
        )
        return replace(
            attempt,
            used=tuple(used),
            version=version,
            origin=origin,
            leftovers=(*attempt.leftovers, *leftovers),
            paper=work,
        )

    def work(self, paper: str, typed: Collection[str], doubt: str) -> PaperWork:
        order = sorted(self.counted, key=lambda each: (each.page.paper != paper, each.page.number))
        boxes = boxes_by_label(order, self.parts)
        rivals = boxes_by_label(self.differing, self.parts)
        doubts = dict.fromkeys(self.unanswered(self.parts, typed) if doubt else (), doubt)
        doubts |= {
            label: f"Page {number}, which has room for this part, is missing."
            for _, number, labels in self.missing
            for label in self.unanswered(labels, typed)
        }
        parts = {
            label: part_on_paper(boxes[label], rivals[label], paper, doubts.get(label, ""))
            for label in self.parts
            if boxes[label] or label in doubts
        }
        # Spare room may hold any part's work, so a page with writing there is shown whole.
        printed = [
            page.picture
            for page in (entry.page for entry in order)
            if page.is_aligned and written_in([page]) <= self.parts.keys()
        ]
        pictures = (entry.page.picture for entry in self.counted)
        loose = tuple(picture for picture in pictures if picture not in ("", *printed))
        return PaperWork(parts, tuple(printed), loose)

    def unanswered(self, labels: Collection[str], typed: Collection[str]) -> list[str]:
        return [label for label in self.parts if label in labels and label not in typed]

    def of_missing(self, typed: Collection[str]) -> Iterator[Leftover]:
        for page, number, labels in self.missing:
            if held := self.unanswered(labels, typed):
                why = f"page {number} is missing, with the room for {', '.join(held)}"
                if not all(entry.page.is_aligned for entry in self.counted):
                    why += ", unless it is among their loose pages"
                id = identity("missing", page.code, number)
                yield Leftover("missing", "", why, cure=SCAN, id=id, parts=tuple(held))

    def of_copies(self, printed: Sequence[Page], paper: str) -> Iterator[Leftover]:
        """Pages of several copies, or of another student's paper, may have been misplaced."""
        captions = sorted({caption(page) for page in printed})
        if captions[1:] or any(page.paper != paper for page in printed):
            why = f"their pages are of {' and '.join(captions)}"
            yield Leftover("copies", "", why, cure=MATCH, id=identity("copies", *captions))

    def of_earlier(self, typed: Collection[str]) -> Iterator[Leftover]:
        later = [entry.page for entry in self.counted]
        ids, answered = {page.id for page in later}, {*written_in(later), *typed}
        files: dict[str, list[Page]] = defaultdict(list)
        for entry in self.earlier:
            files[entry.upload.name] += [] if entry.page.id in ids else [entry.page]
        for file, pages in files.items():
            missed = sorted(written_in(pages) - answered - {""})
            if missed or not all(
                page.is_aligned and "" not in written_in([page]) for page in pages
            ):
                has = f"it answers {', '.join(missed)}" if missed else "it has pages"
                why = f"it is an earlier attempt, but {has}, which the later one may lack"
                id = identity("earlier", *(page.id for page in pages))
                yield Leftover("file", file, why, cure=JOIN, id=id)

    def of_unread(self) -> Iterator[Leftover]:
        for entry in self.counted:
            if entry.page.fault:
                id = identity("unread", entry.id)
                yield Leftover("file", entry.where, entry.page.fault, cure=SCAN, id=id)


def as_used(entry: Entry, version: str) -> HandIn:
    """A file as one of a student's. A class's scan, or another's file, gives them no time."""
    upload, hand_in = entry.upload, entry.upload.match.hand_in
    is_theirs = not upload.is_of_class and (entry.student in upload.named or not upload.named)
    sheet = hand_in.sheet if hand_in.is_scan and hand_in.sheet else Sheet(())
    sheet = replace(sheet, version=version or sheet.version)
    return HandIn(hand_in.file, hand_in.digest, hand_in.origin if is_theirs else Origin(), sheet)
