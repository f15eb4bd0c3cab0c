"""Has the pages of scans and photos read by worker processes, and keeps their pictures."""

import re
import shutil
import zipfile
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from hashlib import file_digest
from io import BytesIO
from itertools import count
from pathlib import Path

from dashpot.classroom import limits
from dashpot.classroom.intake.files import FileOpener, FoundFile
from dashpot.classroom.intake.hand_in import HandIn, Sheet, Unreadable
from dashpot.classroom.paper.album import Album
from dashpot.classroom.paper.pages import Page, Scanned, is_picture
from dashpot.classroom.scoring.leftovers import identity
from dashpot.errors import InputError
from dashpot.record.workers import Lost, Progress, work_through

SECONDS_PER_PAGE = 60
EMBEDDED = re.compile(r"(?:word/)?media/.+|Pictures/.+")
MOST_EMBEDDED = 100
HIDDEN = "The PDF was flattened, and may not show what its field holds: look at the page."


@dataclass(frozen=True)
class Source:
    """A file on disk that has pages: a submission, or a picture that was taken out of one."""

    path: Path
    name: str
    digest: str  # of the submission
    place: int = 0  # of a picture in its document, from 1; 0 for a whole file


class ScanReader:
    """Called with the files that were read, it gives those that have pages, with their pages."""

    def __init__(
        self, run: Path, album: Album, earlier: Sequence[HandIn], jobs: int, progress: Progress
    ) -> None:
        self.run, self.album, self.jobs, self.progress = run, album, jobs, progress
        self.batches = {each.digest: each.batch for each in earlier if each.pages}
        self.batch = max(self.batches.values(), default=0) + 1
        # By a file's digest and a place in it. What went wrong before is tried again.
        self.read: dict[str, dict[int, list[Page]]] = defaultdict(dict)
        for digest, pages in {each.digest: each.pages for each in earlier}.items():
            again = {page.place for page in pages if page.is_foreign or not album.has(page)}
            for page in pages:
                if page.place not in again:
                    self.read[digest].setdefault(page.place, []).append(page)
        self.faults: dict[str, str] = {}
        self.scratch = album.stage.area / "scans"
        self.names, self.room = count(), limits.ZIP_BYTES

    def __call__(self, files: Mapping[FoundFile, HandIn]) -> dict[FoundFile, HandIn]:
        opener, found, sources = FileOpener(), {}, dict[str, list[Source]]()
        for file, hand_in in files.items():
            try:
                if hand_in.holds or not (hand_in.digest or file.refusal):
                    found[file], own = self.opened(opener, file, hand_in)
                    sources.setdefault(found[file].digest, own)
            except Unreadable as reason:
                found[file] = replace(hand_in, fault=hand_in.fault and str(reason))
        opener.close()
        self.read_all([source for own in sources.values() for source in own])
        shutil.rmtree(self.scratch, ignore_errors=True)
        return {file: self.with_pages(hand_in) for file, hand_in in found.items()}

    def opened(
        self, opener: FileOpener, file: FoundFile, hand_in: HandIn
    ) -> tuple[HandIn, list[Source]]:
        if hand_in.holds == "pictures":
            return hand_in, list(self.embedded(opener.read(file), hand_in.digest))
        with opener.open(file) as (stream, size):
            head = stream.read(1024)
            if not (b"%PDF-" in head or is_picture(head)):
                return hand_in, []
            if size > limits.SCAN_BYTES:
                limit = limits.megabytes(limits.SCAN_BYTES)
                raise Unreadable(f"it is larger than the limit of {limit} for a scan: split it")
            path = file.path
            if file.member is not None:
                if size > max(limits.FILE_BYTES, limits.ZIP_RATIO * path.stat().st_size):
                    raise Unreadable("it unpacks to far more than its zip, and is refused")
                with (path := self.spare_file(size)).open("wb") as copy:
                    copy.write(head)
                    shutil.copyfileobj(stream, copy)
        with path.open("rb") as whole:
            digest = hand_in.digest or file_digest(whole, "sha256").hexdigest()[:16]
        return replace(hand_in, digest=digest, holds="pages"), [Source(path, file.name, digest)]

    def spare_file(self, size: int) -> Path:
        if size > self.room:
            limit = limits.megabytes(limits.ZIP_BYTES)
            raise Unreadable(f"one command unpacks at most {limit} of scans: give this one alone")
        self.room -= size
        self.scratch.mkdir(exist_ok=True)
        return self.scratch / str(next(self.names))

    def embedded(self, document: bytes, digest: str) -> Iterator[Source]:
        """The pictures in a Word or OpenDocument file. Its text already says where one stands."""
        allowed, places = 2 * limits.FILE_BYTES, count(1)
        with zipfile.ZipFile(BytesIO(document)) as archive:
            entries = [each for each in archive.infolist() if EMBEDDED.fullmatch(each.filename)]
            entries.sort(key=lambda entry: (len(entry.filename), entry.filename))  # 2 before 10
            for entry in entries[:MOST_EMBEDDED]:
                allowed -= entry.file_size
                try:
                    picture = archive.read(entry) if allowed > 0 else b""
                except Exception:  # zipfile and zlib have many ways to say "damaged"
                    continue
                if is_picture(picture[:32]):
                    (path := self.spare_file(len(picture))).write_bytes(picture)
                    yield Source(path, entry.filename, digest, next(places))

    def read_all(self, sources: Sequence[Source]) -> None:
        wanted = []
        for source, pages in work_through(counted, sources, self.jobs, SECONDS_PER_PAGE):
            if isinstance(pages, Lost):
                self.faults[source.digest] = pages.reason
            else:
                numbers = [1] if source.place else range(1, pages + 1)
                known = self.read[source.digest]
                wanted += [(source, n) for n in numbers if (source.place or n) not in known]
        results = work_through(partial(scanned, self.run), wanted, self.jobs, SECONDS_PER_PAGE)
        for done, ((source, number), result) in enumerate(results, 1):
            place = source.place or number
            if isinstance(result, Lost):
                lost = Page(identity(source.digest, place), place, fault=result.reason)
                result = Scanned((lost,), {})
            self.album.add(result.pictures)
            self.read[source.digest][place] = [replace(page, place=place) for page in result.pages]
            self.progress(done, len(wanted))

    def with_pages(self, hand_in: HandIn) -> HandIn:
        places = self.read[hand_in.digest]
        pages = tuple(page for place in sorted(places) for page in places[place])
        if not any(page.picture for page in pages):
            fault = self.faults.get(hand_in.digest) or next((page.fault for page in pages), "")
            is_unread = fault and hand_in.fault and hand_in.holds == "pages"
            return replace(hand_in, fault=fault) if is_unread else hand_in
        sheet = hand_in.sheet or Sheet(())
        if hand_in.fault and hand_in.holds == "pages":  # its empty fields are now seen as boxes
            hidden = (replace(each, doubt=HIDDEN) for each in sheet.answers if each.text)
            sheet = replace(sheet, answers=tuple(hidden))
        batch = self.batches.get(hand_in.digest, self.batch)
        return replace(hand_in, sheet=sheet, fault="", pages=pages, batch=batch)


def counted(source: Source) -> int | Lost:
    from dashpot.classroom.paper.scanning.files import count_pages

    try:
        return count_pages(source.path, source.name)
    except InputError as error:
        return Lost(f"{error.cause}. {error.cure}".rstrip(". "))


def scanned(run: Path, page: tuple[Source, int]) -> Scanned:
    from dashpot.classroom.paper.scanning.reading import read_page

    return read_page(page[0].path, page[1], run)
