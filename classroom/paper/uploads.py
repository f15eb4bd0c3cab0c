"""Tells one student's own upload from a scan of the class, whatever the file is called."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from dashpot.classroom.intake.hand_in import HandIn
from dashpot.classroom.intake.matching import Match, Matcher, known
from dashpot.classroom.paper.pages import Page
from dashpot.classroom.platforms import platform_named

PAPERS_OF_A_CLASS = 3  # two in one file may be a mistake, and are asked about
MOST_OWN_PAGES = 40


@dataclass(frozen=True)
class Upload:
    """A file that has pages, and what is known of whose it is."""

    match: Match
    name: str
    student: str = ""  # if it is plainly their own upload
    named: tuple[str, ...] = ()  # the students whom its account, its name or its sheet points to
    is_certain: bool = False  # an account or the instructor says whose it is, and not just a name
    is_of_class: bool = False
    papers: int = 0  # how many printed papers it has pages of, with the files that came beside it

    @property
    def is_of_one(self) -> bool:
        """Whether it came from one person, even if it is not known from whom."""
        hand_in = self.match.hand_in
        is_personal = self.named or hand_in.origin.platform or hand_in.holds == "pictures"
        return bool(is_personal) and not self.is_of_class


def uploads_among(matches: Iterable[Match], matcher: Matcher) -> list[Upload]:
    """The files that have pages, in the order in which they came."""
    scans = sorted((m for m in matches if m.hand_in.pages), key=lambda m: arrival(m.hand_in))
    folders = defaultdict(list)
    together: dict[object, list[Page]] = defaultdict(list)
    for match in scans:
        folders[folder_of(match.hand_in)].append(match)
        together[group_of(match)] += match.hand_in.pages
    papers = {group: count_papers(pages) for group, pages in together.items()}
    misleading = {folder for folder, files in folders.items() if names_mislead(files)}

    uploads = []
    for match, name in zip(scans, distinct_names([m.hand_in for m in scans]), strict=True):
        hand_in, group = match.hand_in, group_of(match)
        origin, count = hand_in.origin, papers[group]
        is_account = matcher.uploader(origin) or platform_named(origin.platform).gives_only_names
        is_many = count >= PAPERS_OF_A_CLASS
        is_certain = bool(match.student and (is_account or match.decided) and not is_many)
        is_long = len(together[group]) > MOST_OWN_PAGES and not origin.platform
        is_doubted = (is_long or folder_of(hand_in) in misleading) and hand_in.is_scan
        if not (is_account or is_certain) and (is_many or is_doubted):
            uploads.append(Upload(match, name, is_of_class=True, papers=count))
            continue
        is_own = is_certain or (count < 2 and not match.suspects)
        named = known(match.student, *match.suspects)
        student = match.student if is_own else ""
        uploads.append(Upload(match, name, student, named, is_certain, papers=count))
    return uploads


def arrival(hand_in: HandIn) -> tuple[int, str, str]:
    return hand_in.batch, hand_in.file, hand_in.digest


def folder_of(hand_in: HandIn) -> tuple[int, str]:
    return hand_in.batch, hand_in.file.rpartition("/")[0]


def group_of(match: Match) -> tuple[object, ...]:
    """What the files of one upload have in common, such as a student's photos of each page."""
    hand_in = match.hand_in
    whose = match.student or hand_in.origin.user or hand_in.file
    return *folder_of(hand_in), whose, hand_in.origin.time, match.decided and hand_in.file


def count_papers(pages: Iterable[Page]) -> int:
    """Unnumbered copies of a version share a code, so they are counted by their repeated pages."""
    copies, repeats = set(), Counter[tuple[str, int]]()
    for page in pages:
        if page.is_aligned and page.is_shared and not page.copy:
            repeats[page.code, page.number] += 1
        elif page.is_aligned:
            copies.add(page.code if page.copy else page.paper)
    return len(copies) + max(repeats.values(), default=0)


def names_mislead(files: Sequence[Match]) -> bool:
    """Whether a folder's files are numbered by a copier or a camera, and not named for students."""
    coded = [
        (match.student, page)
        for match in files
        if not match.hand_in.origin.platform and count_papers(match.hand_in.pages) == 1
        for page in [next(page for page in match.hand_in.pages if page.is_aligned)]
    ]
    names = defaultdict(set)
    for student, page in coded:
        names[page.code].add(student)

    def agrees(student: str, page: Page) -> bool:
        if not page.is_shared:
            return student == page.paper
        return bool(student) and (not page.copy or names[page.code] == {student})

    against = sum(not agrees(student, page) for student, page in coded)
    return against >= PAPERS_OF_A_CLASS and 2 * against > len(coded)


def distinct_names(scans: Sequence[HandIn]) -> list[str]:
    """Copiers reuse a name, so such files are called `scan.pdf (1)` and `scan.pdf (2)`."""
    total, seen, names = Counter(each.file for each in scans), Counter[str](), []
    for each in scans:
        seen[each.file] += 1
        names.append(f"{each.file} ({seen[each.file]})" if total[each.file] > 1 else each.file)
    return names
