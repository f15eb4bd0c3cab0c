"""Decides whose each scanned page is: by the instructor's word, its code, or who handed it in."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from dashpot.classroom.paper.accounts import CopyAccount, PageAccount
from dashpot.classroom.paper.pages import Page
from dashpot.classroom.paper.uploads import Upload
from dashpot.record.decisions import Decision, Decisions

GONE = "{} is no longer in the run"


@dataclass(eq=False)
class Entry:
    """A page's line in the ledger, which is filled in as more is learned of it."""

    id: str
    page: Page
    upload: Upload
    status: str = "unknown"
    why: str = ""
    student: str = ""
    is_open: bool = False
    likely: str = ""
    twin: str = ""
    decided_at: str = ""  # when the instructor placed it or set it aside
    concerns: tuple[str, ...] = ()  # those whose it may be, if it cannot be just anyone's

    @property
    def where(self) -> str:
        pages, name = self.upload.match.hand_in.pages, self.upload.name
        if len(pages) == 1:
            return name
        noun = "picture" if self.upload.match.hand_in.holds == "pictures" else "page"
        return f"{name}, {noun} {self.page.place}"

    def close(self, status: str, why: str = "", student: str = "") -> None:
        self.status, self.why, self.student, self.is_open = status, why, student, False

    def ask(self, why: str, likely: str = "", concerns: Sequence[str] = ()) -> None:
        self.status, self.why, self.student, self.is_open = "unknown", why, "", True
        self.likely, self.concerns = likely, tuple(concerns)

    def account(self) -> PageAccount:
        page = self.page
        facts = (self.id, self.status, self.where, self.why, self.student, page.number)
        return PageAccount(
            *facts, page.picture, self.is_open, page.looks_blank, self.likely, self.twin
        )


def entries_of(uploads: Sequence[Upload]) -> list[Entry]:
    """An entry for each page. Two students may upload equal pages, which need different ids."""
    entries, first = [], dict[str, tuple[str, ...]]()
    for upload in uploads:
        for page in upload.match.hand_in.pages:
            is_others = upload.named and first.setdefault(page.id, upload.named) != upload.named
            id = f"{page.id}-{upload.named[0]}" if is_others else page.id
            entries.append(Entry(id, page, upload))
    return entries


class Placer:
    def __init__(
        self, entries: Sequence[Entry], students: Collection[str], decisions: Decisions
    ) -> None:
        self.entries, self.students, self.decisions = entries, students, decisions
        self.numbered: dict[str, list[Entry]] = defaultdict(list)  # by the copy's code
        for entry in entries:
            if entry.page.is_aligned and entry.page.copy:
                self.numbered[entry.page.code].append(entry)
        self.copies = {code: self.copy(code, pages) for code, pages in self.numbered.items()}

    def place_all(self) -> None:
        for entry in self.entries:
            self.place(entry)

    def copy(self, code: str, entries: Sequence[Entry]) -> CopyAccount:
        """Whose a numbered copy is."""
        page, batch = entries[0].page, entries[0].upload.match.hand_in.batch
        first = {e.upload.student for e in entries if e.upload.match.hand_in.batch == batch}
        named = list(dict.fromkeys(id for entry in entries for id in entry.upload.named))
        # A file's name counts only if the whole copy came under it: a camera numbers files too.
        claims = {
            upload.student
            for upload in (entry.upload for entry in entries)
            if upload.papers == 1 and (upload.is_certain or first == {upload.student})
        }
        student, why = "", ""
        if decision := self.decisions.find("copy", about=code):
            student = decision.value if decision.value in self.students else ""
            why = GONE.format(decision.value) if decision.value else "it was set aside"
        elif claims == set(named) and len(named) == 1:
            student = named[0]
        elif named:
            why = f"it came in the files of {' and '.join(named)}"
        pages = sorted((entry.page for entry in entries), key=lambda page: page.number)
        names = (crop.picture for page in pages for crop in page.crops if crop.kind == "name")
        return CopyAccount(
            code,
            caption(page),
            tuple(dict.fromkeys(names)),
            tuple(dict.fromkeys(page.picture for page in pages)),
            student,
            "" if student else why,
            is_open=not (student or decision),
            likely=named[0] if len(named) == 1 else "",
        )

    def place(self, entry: Entry) -> None:
        page, upload = entry.page, entry.upload
        if decision := self.decision_on(entry):
            entry.decided_at = decision.at or "?"
            if decision.value in self.students:
                entry.close("placed", page.fault, decision.value)
            elif decision.value:
                entry.close("foreign", GONE.format(decision.value))
            else:
                entry.close("set aside", "it was set aside as nobody's")
        elif page.fault:
            entry.ask(page.fault, upload.student, upload.named if upload.student else ())
        elif is_blank_back(entry):
            entry.close("set aside", "it looks blank")
        elif page.is_foreign:
            entry.close("foreign", "its codes are of another assignment, or of another run")
        elif page.is_aligned and not page.is_shared:
            self.place_personal(entry)
        elif page.is_aligned and page.copy:
            self.place_numbered(entry, self.copies[page.code])
        else:
            self.place_by_upload(entry)

    def decision_on(self, entry: Entry) -> Decision | None:
        """That on the page itself, or else on its file, unless its copy was matched since."""
        match, find = entry.upload.match, self.decisions.find
        if (own := find("page", about=entry.id)) or not match.decided:
            return own
        of_file = find("owner", part=match.hand_in.digest, about=match.hand_in.file)
        if not (of_file and of_file.value):
            return of_file
        of_copy = find("copy", about=entry.page.code)
        is_overruled = of_copy and of_copy.at > of_file.at
        return None if is_overruled or not entry.upload.student or is_blank_back(entry) else of_file

    def place_personal(self, entry: Entry) -> None:
        owner, upload = entry.page.paper, entry.upload
        others = [id for id in upload.named if id != owner]
        if owner not in self.students and not others:
            entry.close("foreign", f"it is of the paper of {owner}, who is no longer in the run")
        elif others:
            why = f"it is of the paper of {owner}, but came in a file of {' and '.join(others)}"
            entry.ask(why, owner if owner in self.students else others[0], (owner, *others))
        elif upload.match.outsider and not upload.is_of_class:
            entry.ask(f"it is of the paper of {owner}, but {upload.match.remark}", owner, (owner,))
        else:
            entry.close("placed", student=owner)

    def place_numbered(self, entry: Entry, copy: CopyAccount) -> None:
        uploader = entry.upload.student
        # Two students who each upload one copy were given it twice, or shared it.
        is_rival = uploader not in ("", copy.student) and any(
            each.upload.student == copy.student for each in self.numbered[copy.id]
        )
        if copy.is_open:
            entry.close("unknown", f"it is of {copy.caption}, which is not matched to a student")
            entry.likely = copy.likely
        elif not copy.student:
            entry.close("set aside", f"it is of {copy.caption}, and {copy.why}")
        elif is_rival:
            why = f"{copy.caption} is matched to {copy.student}, but {uploader} handed this in"
            entry.ask(why, uploader, (uploader, copy.student))
        else:
            entry.close("placed", student=copy.student)

    def place_by_upload(self, entry: Entry) -> None:
        """A page whose codes do not say whose it is."""
        page, upload = entry.page, entry.upload
        hint = self.suggested(page)
        if upload.student and hint in ("", upload.student):
            entry.close("placed", student=upload.student)
        elif upload.match.outsider and not (upload.is_of_class or hint):
            entry.close("foreign", upload.match.remark)
        else:
            why = "too few of its codes could be read" if page.code else "it has no codes"
            if page.is_aligned:
                why = f"it is of {caption(page)}, and its copy has no number"
            likely = hint or next(iter(upload.named), "") or self.neighbour(entry)
            entry.ask(why, likely, (upload.student, hint) if upload.student else ())

    def suggested(self, page: Page) -> str:
        if page.code in self.copies:
            return self.copies[page.code].student
        return page.paper if page.paper in self.students else ""

    def neighbour(self, entry: Entry) -> str:
        """The owner of the last coded page before it. That is offered, and never assumed."""
        pages = entry.upload.match.hand_in.pages
        end = min(entry.page.place - 1, len(pages))
        before = (pages[index] for index in range(end - 1, max(end - 6, -1), -1))
        return next((self.suggested(page) for page in before if page.is_aligned), "")


def is_blank_back(entry: Entry) -> bool:
    """Faint pencil looks blank too, so one who used only their own paper keeps every page."""
    page, upload = entry.page, entry.upload
    return page.looks_blank and not page.is_aligned and (upload.papers > 0 or not upload.is_of_one)


def caption(page: Page) -> str:
    """What a page was printed as: "Version B, copy 12"."""
    if not page.is_shared:
        return f"the paper of {page.paper}"
    version = page.paper.replace("version-", "Version ")
    return f"{version}, copy {page.copy}" if page.copy else version
