"""Merges the submissions that a command names with those that earlier commands read."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from dashpot.classroom.intake.attempts import gather_answers
from dashpot.classroom.intake.files import FoundFile, find_files, printable
from dashpot.classroom.intake.hand_in import HandIn, Received
from dashpot.classroom.intake.kept import has_own_time, still_counting
from dashpot.classroom.intake.matching import Match, Matcher
from dashpot.classroom.intake.reading import receive
from dashpot.classroom.intake.scans import ScanReader
from dashpot.classroom.paper.album import Album
from dashpot.classroom.paper.rescans import find_layouts, find_rescans
from dashpot.errors import InputError
from dashpot.record.decisions import Decisions
from dashpot.record.run import paper_id
from dashpot.record.store import StoredRun
from dashpot.record.workers import Progress


def gather(
    stored: StoredRun,
    decisions: Decisions,
    submissions: Sequence[Path],
    album: Album,
    earlier: Received,
    jobs: int,
    progress: Progress,
) -> tuple[Received, int]:
    """The new submissions merged with earlier ones, and how many students have no new one."""
    files = list(named_apart(find_files(submissions, skipping=(album.out, stored.folder))))
    if submissions and not files:
        cure = "Name the folder or zip that holds what was handed in."
        raise InputError("", "there are no files in it", cure, str(submissions[0]))
    due = stored.run.due
    day = due.date() if isinstance(due, datetime) else due
    scans = ScanReader(stored.folder, album, earlier.hand_ins, jobs, progress)
    new = receive(files, set(stored.parts()), day, jobs, earlier.encodings, scans)
    directory = {**earlier.directory, **new.directory}
    matcher = Matcher(stored.run, directory, decisions)
    hand_ins, kept = list(new.hand_ins), set()
    if earlier.hand_ins:
        old, fresh = matcher.match_all(earlier.hand_ins), matcher.match_all(new.hand_ins)
        named = {file.name.partition("/")[0] for file in files}
        pairs = list(zip(earlier.hand_ins, old, strict=True))
        hand_ins += kept_files(stored, [x for x in pairs if not x[0].is_scan], fresh, named)
        hand_ins += kept_scans([x for x in pairs if x[0].is_scan], fresh)
        kept = {match.student for match in old} - {"", *(match.student for match in fresh)}
    hand_ins.sort(key=lambda hand_in: (hand_in.file, hand_in.digest))
    paged = matcher.match_all(each for each in hand_ins if each.pages)
    rescans = find_rescans(paged, earlier.rescans, album, jobs, progress)
    layouts = find_layouts(hand_ins, earlier.layouts, stored.folder)
    received = Received(tuple(hand_ins), directory, new.encodings, rescans, layouts)
    return received, len(kept) if new.hand_ins else 0


def kept_files(
    stored: StoredRun,
    old: Sequence[tuple[HandIn, Match]],
    fresh: Sequence[Match],
    named: Collection[str],
) -> Iterator[HandIn]:
    """The earlier files that are not scans, and that the new ones leave standing."""
    scans = [match.hand_in for match in fresh if match.hand_in.is_scan]
    typed = [match for match in fresh if not match.hand_in.is_scan]
    stands = still_counting([match for _, match in old], typed, named)
    new, digests = [match.hand_in for match in typed], {match.hand_in.digest for match in fresh}
    rescanned = {*(scan.file for scan in scans), *(scan.digest for scan in scans)}
    successors = defaultdict(list)
    for match in typed:
        successors[match.student].append(match.hand_in)
    for (hand_in, match), keep in zip(old, stands, strict=True):
        if hand_in.fault and rescanned & {hand_in.file, hand_in.digest}:
            continue  # it could not be read before, and now it can
        if keep or (not match.student and is_namesake(hand_in, new)):
            yield hand_in
        elif hand_in.pages and hand_in.digest not in digests:
            yield replace(hand_in, replaced=bool(match.student))
        elif match.student and holds_more(stored, match, successors[match.student]):
            yield replace(hand_in, replaced=True)


def kept_scans(old: Sequence[tuple[HandIn, Match]], fresh: Sequence[Match]) -> Iterator[HandIn]:
    """Scans add up. Only a student's own next upload through a platform takes one's place."""
    again, uploads = defaultdict(list), defaultdict(list)
    for match in fresh:
        again[match.hand_in.digest].append(match)
        if match.student and match.hand_in.pages and match.hand_in.origin.platform:
            uploads[match.student].append(match.hand_in)
    for hand_in, match in old:
        if any(
            each.hand_in.pages and (each.hand_in.file == hand_in.file or is_renamed(match, each))
            for each in again[hand_in.digest]
        ):
            continue
        later = uploads[match.student] if hand_in.origin.platform else []
        is_replaced = later and not all(map(has_own_time, (match.hand_in, *later)))
        yield replace(hand_in, replaced=True) if is_replaced else hand_in


def is_renamed(old: Match, new: Match) -> bool:
    """Whether a scan that is given again has only a new name, and loses no decision or time."""
    is_same_account = new.hand_in.origin.platform or not old.hand_in.origin.platform
    return not old.decided and bool(is_same_account) and old.student in ("", new.student)


def named_apart(files: Sequence[FoundFile]) -> Iterator[FoundFile]:
    """Files of one name, such as A/answers.txt and B/answers.txt, get their folders in front."""
    paths = defaultdict(set)
    for file in files:
        paths[file.name].add(file.path.parts)
    for file in files:
        if len(paths[file.name]) == 1:
            yield file
            continue
        levels = enumerate(zip(*paths[file.name], strict=False))
        fork = next((depth for depth, names in levels if len(set(names)) > 1), -1)
        *folders, last = file.path.parts[fork:]
        inner = file.name.rpartition(printable(last))[2] if file.member is not None else ""
        yield replace(file, name=printable("/".join((*folders, last))) + inner)


def is_namesake(old: HandIn, new: Sequence[HandIn]) -> bool:
    """Whether a file that was given alone shares only its name with a new one."""
    if "/" in old.file or old.is_row or old.fault or old.sheet is None:
        return False
    return all(each.sheet is None or each.sheet.answers != old.sheet.answers for each in new)


def holds_more(stored: StoredRun, old: Match, new: Sequence[HandIn]) -> bool:
    """Whether a student's new files, which have other names, lack an answer that this one has."""
    hand_in = old.hand_in
    if not new or any(hand_in.file == each.file or hand_in.digest == each.digest for each in new):
        return False
    student = next(each for each in stored.run.students if each.id == old.student)
    parts = stored.paper(paper_id(student)).parts
    typed = {label for label, part in parts.items() if not part.manual}
    held = typed if hand_in.fault else typed & set(gather_answers([hand_in], parts))
    return bool(held - set(gather_answers(new, parts)))
