"""Accounts for every scanned page, and holds the totals that an undecided one could change."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from dashpot.classroom.intake.attempts import Attempt
from dashpot.classroom.intake.hand_in import Received
from dashpot.classroom.intake.matching import Match, Matcher
from dashpot.classroom.paper.accounts import CopyAccount, PageAccount
from dashpot.classroom.paper.boxes import written_in
from dashpot.classroom.paper.duplicates import Duplicates
from dashpot.classroom.paper.pages import Page
from dashpot.classroom.paper.placing import Entry, Placer, caption, entries_of
from dashpot.classroom.paper.stacks import Stack, set_earlier_aside
from dashpot.classroom.paper.uploads import uploads_among
from dashpot.classroom.scoring.lateness import Deadlines
from dashpot.classroom.scoring.leftovers import Leftover, identity
from dashpot.classroom.scoring.results import UnusedFile
from dashpot.record.decisions import Decisions
from dashpot.record.run import IssuedPart, Student

PLACE = "Say whose it is, or set it aside, in `dashpot review` or with `dashpot assign`."
FOREIGN = "If it is theirs, give it to them in `dashpot review` or with `dashpot assign`."


class Ledger:
    """Call `join` for every student first. What is in doubt is known only after that."""

    def __init__(
        self, matches: Iterable[Match], matcher: Matcher, received: Received, decisions: Decisions
    ) -> None:
        self.decisions, self.layouts = decisions, received.layouts
        self.versions = matcher.run.versions
        self.uploads = uploads_among(matches, matcher)
        self.entries = entries_of(self.uploads)
        placer = Placer(self.entries, matcher.students.students, decisions)
        placer.place_all()
        self.copies, self.numbered = placer.copies, placer.numbered
        self.duplicates = Duplicates(self.entries, received.rescans)
        self.by_student: dict[str, list[Entry]] = defaultdict(list)
        for entry in self.entries:
            self.by_student[entry.student].append(entry)
        self.missing: list[PageAccount] = []
        for code, copy in self.copies.items():
            if copy.is_open and all(entry.decided_at for entry in self.numbered[code]):
                self.copies[code] = replace(copy, is_open=False, why="its pages were placed singly")

    def join(
        self,
        student: Student,
        attempt: Attempt,
        parts: Mapping[str, IssuedPart],
        calendar: Deadlines,
    ) -> Attempt:
        """The student's attempt, with their pages."""
        entries = self.by_student[student.id]
        if not entries:
            return attempt
        earlier = set_earlier_aside(entries, attempt, calendar)
        self.duplicates.mark(entry for entry in entries if entry.status == "placed")
        counted = [entry for entry in entries if entry.status == "placed"]
        differing = [entry for entry in entries if entry.is_open]
        missing = list(self.missing_among([entry.page for entry in counted]))
        for page, number, _ in missing:
            where = f"{caption(page)}, page {number}"
            self.missing.append(PageAccount("", "missing", where, "", student.id, number))
        stack = Stack(student, counted, differing, earlier, missing, parts, self.versions)
        joined = stack.joined(attempt, calendar)
        for leftover in joined.leftovers:
            accepted = self.decisions.find("acceptance", student.id, about=leftover.id)
            if leftover.kind == "copies" and not accepted:
                self.question_copies(student.id, counted)
        return joined

    def missing_among(self, pages: Sequence[Page]) -> Iterator[tuple[Page, int, Collection[str]]]:
        """The pages that their copies lack, less the parts that another copy answers."""
        present = {(page.code, page.number) for page in pages}
        for code, page in {page.code: page for page in pages if page.is_aligned}.items():
            for number, labels in enumerate(self.layouts.get(code, ()), 1):
                if (code, number) not in present:
                    elsewhere = written_in(each for each in pages if each.code != code)
                    yield page, number, set(labels) - elsewhere

    def question_copies(self, student: str, counted: Iterable[Entry]) -> None:
        codes = {entry.page.code for entry in counted} & self.copies.keys()
        theirs = sorted(code for code in codes if self.copies[code].student == student)
        for code in theirs if theirs[1:] else ():
            why = f"{len(theirs)} copies are matched to {student}"
            self.copies[code] = replace(self.copies[code], why=why, is_open=True)

    def held(self, attempts: Mapping[str, Attempt]) -> Iterator[tuple[str, Leftover]]:
        """Each student with a leftover for the undecided pages and copies that may be theirs."""
        nothing = {id for id, attempt in attempts.items() if not attempt.used}
        on_paper = {id for id in attempts if self.by_student[id]}
        with_copy = {e.student for e in self.entries if e.status == "placed" and e.page.is_aligned}
        lacking = nothing | {account.student for account in self.missing}
        uncopied = attempts.keys() - with_copy

        anyones, foreign, twice = [], defaultdict(list), []
        for entry in self.entries:
            if entry.status == "foreign":
                foreign[entry.upload.student].append(entry)
            elif entry.is_open and (entry.student or entry.concerns):
                leftover = Leftover("page", entry.where, entry.why, cure=PLACE, id=entry.id)
                concerned = {entry.student, entry.likely, *entry.concerns} & attempts.keys()
                yield from ((id, leftover) for id in concerned)
                if entry.student and entry.page.is_shared and not entry.upload.is_certain:
                    twice.append(entry)
            elif entry.is_open:
                anyones.append(entry)

        # These are worded alike however many remain, so that placing one regrades few students.
        if anyones:
            leftover = undecided("a page is not placed yet, and may be theirs")
            yield from ((id, leftover) for id in nothing | on_paper)
        if open_copies := [copy for copy in self.copies.values() if copy.is_open]:
            owners = {copy.student for copy in open_copies}
            leftover = undecided("a copy is not matched to its student yet, and may be theirs")
            yield from ((id, leftover) for id in (nothing | uncopied if "" in owners else nothing))
        if twice:
            leftover = undecided("two scans of a page differ, and one may be theirs")
            yield from ((id, leftover) for id in lacking - {entry.student for entry in twice})
        for uploader, entries in foreign.items():
            more = f" and {len(entries) - 1} more" if entries[1:] else ""
            id = identity("foreign", *(entry.id for entry in entries))
            why = f"it was not graded, and may be theirs ({entries[0].why})"
            leftover = Leftover("file", entries[0].where + more, why, cure=FOREIGN, id=id)
            is_whole = any(e.upload.papers == 0 for e in entries)
            concerned = (
                lacking if not uploader else {uploader} if is_whole else {uploader} & lacking
            )
            yield from ((student, leftover) for student in concerned)

    def unused(self, attempts: Mapping[str, Attempt]) -> Iterator[UnusedFile]:
        """The scans that came from one person, and of which no page counts."""
        used = {(each.file, each.digest) for attempt in attempts.values() for each in attempt.used}
        reasons = {id(entry.upload): entry.why for entry in reversed(self.entries)}
        for upload in self.uploads:
            hand_in = upload.match.hand_in
            if hand_in.is_scan and upload.is_of_one and (hand_in.file, hand_in.digest) not in used:
                yield UnusedFile(hand_in.file, reasons[id(upload)], upload.student or None)

    def page_accounts(self) -> tuple[PageAccount, ...]:
        return (*(entry.account() for entry in self.entries), *self.missing)

    def copy_accounts(self) -> tuple[CopyAccount, ...]:
        order = sorted(self.copies, key=lambda code: (self.numbered[code][0].page.copy, code))
        return tuple(self.copies[code] for code in order)


def undecided(why: str) -> Leftover:
    return Leftover("page", "", why, cure=PLACE, id=identity("page", why))
