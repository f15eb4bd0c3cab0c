"""Matches each file to a student. A file with missing or conflicting evidence stays unmatched."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from dashpot.classroom.intake.hand_in import HandIn, Origin
from dashpot.classroom.intake.origins import group_origin
from dashpot.classroom.platforms import platform_named
from dashpot.classroom.roster.class_list import ClassList
from dashpot.classroom.roster.headings import fold
from dashpot.record.decisions import Decisions
from dashpot.record.run import Run


@dataclass(frozen=True)
class Match:
    hand_in: HandIn
    student: str = ""
    remark: str = ""  # why it is nobody's, or what is odd about it
    suspects: tuple[str, ...] = ()  # others whose work it may be
    decided: bool = False  # by the instructor
    outsider: bool = False  # known to come from nobody on the roster
    # The digests of the files that the instructor chose it from. Format 1 does not say: None.
    chosen_from: tuple[str, ...] | None = ()

    def prevails_over(self, other: HandIn) -> bool:
        """Whether the other file is a copy of this one, or the instructor chose between them."""
        is_copy = bool(other.digest) and other.digest == self.hand_in.digest
        return is_copy or self.chosen_from is None or other.digest in self.chosen_from


class Matcher:
    """Finds the student to whom each submission belongs."""

    def __init__(self, run: Run, directory: Mapping[str, Origin], decisions: Decisions) -> None:
        self.run = run
        self.students = ClassList(run.students)
        self.directory = directory
        self.decided = {
            (decision.kind, decision.about, decision.judged): decision
            for decision in decisions.standing()
        }

    def match_all(self, hand_ins: Iterable[HandIn]) -> list[Match]:
        matches = [self.match(hand_in) for hand_in in hand_ins]
        return with_siblings(without_rival_uploaders(matches, self.students))

    def match(self, hand_in: HandIn) -> Match:
        hand_in = replace(hand_in, origin=self.completed(hand_in.origin))
        version = self.decided.get(("version", hand_in.file, hand_in.digest))
        if version and hand_in.sheet:
            hand_in = replace(hand_in, sheet=replace(hand_in.sheet, version=version.value))
        owner = self.decided.get(("owner", hand_in.file, hand_in.digest))
        if owner and owner.value in self.students.students:
            return Match(hand_in, owner.value, decided=True, chosen_from=owner.seen)
        if owner and owner.value == "":
            return Match(hand_in, "", "it was set aside as nobody's", decided=True, outsider=True)

        match = self.by_evidence(hand_in)
        claimed = hand_in.sheet.assignment if hand_in.sheet else ""
        if claimed and fold(claimed) not in (fold(self.run.id), fold(self.run.title)):
            remark = f"it is for another assignment, {claimed[:60]!r}, not {self.run.id!r}"
            return Match(hand_in, "", remark, known(match.student, *match.suspects))
        return match

    def completed(self, origin: Origin) -> Origin:
        """The origin, filled in from what an export lists for that platform user."""
        if group := group_origin(origin, self.directory, self.students):
            return group
        logins = platform_named(origin.platform).logins(origin.user)
        keys = [f"{origin.platform}:{origin.user}", *(f"username:{x.casefold()}" for x in logins)]
        listed = next((self.directory[key] for key in keys if key in self.directory), Origin())
        given = {
            name: value for name, value in vars(origin).items() if value != getattr(Origin, name)
        }
        return replace(listed, **given)

    def uploader(self, origin: Origin) -> str:
        students = self.students
        found = [students.by(origin.platform, origin.user)]
        found += [students.identified(origin.number), students.identified(origin.email)]
        for login in platform_named(origin.platform).logins(origin.user):
            found.append(students.by("username", login) or students.by("id", login))
            found.append("" if students.knows("username") else students.by("mailbox", login))
        return next(filter(None, found), "")

    def by_evidence(self, hand_in: HandIn) -> Match:
        typed = hand_in.sheet.student if hand_in.sheet else ""
        named = self.students.mentioned(typed)
        if hand_in.is_row:
            named = named or self.students.without_zeros(typed)
        if uploader := self.uploader(hand_in.origin):
            if named and named != uploader:
                remark = f"{uploader} handed it in, but the sheet belongs to {named}"
                return Match(hand_in, "", remark, (uploader, named))
            odd = typed and not named and uploader not in self.resembling(typed)
            return Match(hand_in, uploader, f"its student line says {typed[:40]!r}" if odd else "")

        filed = "" if hand_in.is_row else self.by_file_name(hand_in.file)
        if hand_in.origin.platform and not (filed and filed == named):
            return self.from_unknown_uploader(hand_in, typed, named, filed)
        if named and filed and named != filed:
            remark = f"it is named for {filed}, but the sheet belongs to {named}"
            return Match(hand_in, named, remark, (filed,))
        if named or (filed and (not typed or filed in self.resembling(typed))):
            return Match(hand_in, named or filed)
        return self.unidentified(hand_in, typed, known(filed))

    def from_unknown_uploader(self, hand_in: HandIn, typed: str, named: str, filed: str) -> Match:
        origin = hand_in.origin
        namesakes = self.students.named(origin.name)
        platform = platform_named(origin.platform)
        is_test = origin.name == platform.test_student
        is_listed = origin.number or self.students.knows(platform.roster_alias)
        if is_test or (is_listed and not (namesakes or filed)):
            remark = f"it was handed in by {origin.name or origin.user}, who is not on the roster"
            return Match(hand_in, "", remark, () if is_test else known(named), outsider=True)
        if named and namesakes and named not in namesakes:
            remark = f"{origin.name} handed it in, but the sheet belongs to {named}"
            return Match(hand_in, "", remark, known(*namesakes, named))
        if named:
            return Match(hand_in, named)
        if filed and not typed and filed in (namesakes or (filed,)):
            return Match(hand_in, filed)
        if platform.gives_only_names and len(namesakes) == 1:
            return Match(hand_in, namesakes[0])
        return self.unidentified(hand_in, typed, known(*namesakes, filed))

    def unidentified(self, hand_in: HandIn, typed: str, suspects: tuple[str, ...]) -> Match:
        origin = hand_in.origin
        if typed:
            remark = f"its student, {typed[:60]!r}, is not on the roster"
        elif source := platform_named(origin.platform).id_source:
            remark = f"it holds no id: name {source} among the submissions"
        elif len(suspects) > 1:
            remark = f"it holds no id, and {' and '.join(suspects)} have the same name"
        elif hand_in.is_row:
            remark = f"the row has no id, and {origin.email or 'no email'} is on nobody's record"
        elif hand_in.sheet is None:
            remark = "its name is no student's id"
        else:
            remark = "it has no student line, and its name is no student's id"
        return Match(hand_in, "", remark, known(*suspects, *self.resembling(typed)))

    def resembling(self, typed: str) -> tuple[str, ...]:
        return known(self.students.without_zeros(typed), *self.students.named(typed))

    def by_file_name(self, file: str) -> str:
        *folders, name = file.split("/")
        stem = name.rpartition(".")[0] or name
        original = re.sub(r"(\.txt| ?\(\d+\)| - copy| copy)+$", "", stem, flags=re.IGNORECASE)
        found = self.students.identified(name) or self.students.identified(stem)
        found = found or self.students.mentioned(original)
        for folder in folders[-1:]:
            found = found or self.students.mentioned(folder.removesuffix(".zip"))
        return found


def known(*students: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, students)))


def without_rival_uploaders(matches: Sequence[Match], students: ClassList) -> list[Match]:
    """Unmatch the files of a student whose sheet was handed in from two different accounts."""
    accounts = defaultdict(set)
    for match in matches:
        origin = match.hand_in.origin
        if match.student and platform_named(origin.platform).user_is_account and not match.decided:
            accounts[origin.platform, match.student].add(origin.user)

    def checked(match: Match) -> Match:
        origin = match.hand_in.origin
        if match.decided or len(accounts.get((origin.platform, match.student), ())) < 2:
            return match
        remark = f"two different people handed in a sheet that belongs to {match.student}"
        return Match(match.hand_in, "", remark, known(match.student, *students.named(origin.name)))

    return [checked(match) for match in matches]


def with_siblings(matches: Sequence[Match]) -> list[Match]:
    """Match a file that names nobody to the owner of the other files from the same account."""
    owners = defaultdict(set)
    for match in matches:
        origin = match.hand_in.origin
        if match.student and origin.user:
            owners[origin.platform, origin.user].add(match.student)

    def adopted(match: Match) -> Match:
        origin, sheet = match.hand_in.origin, match.hand_in.sheet
        students = owners.get((origin.platform, origin.user), ())
        says_whose = sheet and (sheet.student or "assignment" in match.remark)
        if match.student or match.decided or says_whose or len(students) != 1:
            return match
        return Match(match.hand_in, min(students))

    return [adopted(match) for match in matches]
