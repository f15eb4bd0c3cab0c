"""Merges the submissions that a command names with those that earlier commands read."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from dashpot.classroom.intake.attempts import gather_answers
from dashpot.classroom.intake.files import FoundFile, find_files, printable
from dashpot.classroom.intake.hand_in import HandIn, Received
from dashpot.classroom.intake.kept import still_counting
from dashpot.classroom.intake.matching import Match, Matcher
from dashpot.classroom.intake.reading import receive
from dashpot.errors import InputError
from dashpot.record.decisions import Decisions
from dashpot.record.run import paper_id
from dashpot.record.store import StoredRun


def gather(
    stored: StoredRun,
    decisions: Decisions,
    submissions: Sequence[Path],
    out: Path,
    earlier: Received,
    jobs: int,
) -> tuple[Received, int]:
    """The new submissions merged with earlier ones, and how many students have no new one."""
    files = list(named_apart(find_files(submissions, skipping=(out, stored.folder))))
    if submissions and not files:
        cure = "Name the folder or zip that holds what was handed in."
        raise InputError("", "there are no files in it", cure, str(submissions[0]))
    due = stored.run.due
    day = due.date() if isinstance(due, datetime) else due
    new = receive(files, set(stored.parts()), day, jobs, earlier.encodings)
    directory = {**earlier.directory, **new.directory}
    hand_ins, kept = list(new.hand_ins), set()
    if earlier.hand_ins:
        matcher = Matcher(stored.run, directory, decisions)
        old, fresh = matcher.match_all(earlier.hand_ins), matcher.match_all(new.hand_ins)
        stands = still_counting(old, fresh, {file.name.partition("/")[0] for file in files})
        successors = defaultdict(list)
        for match in fresh:
            successors[match.student].append(match.hand_in)
        for hand_in, match, keep in zip(earlier.hand_ins, old, stands, strict=True):
            if keep or (not match.student and is_namesake(hand_in, new.hand_ins)):
                hand_ins.append(hand_in)
            elif match.student and holds_more(stored, match, successors[match.student]):
                hand_ins.append(replace(hand_in, replaced=True))
        kept = {match.student for match in old} - {"", *(match.student for match in fresh)}
    hand_ins.sort(key=lambda hand_in: (hand_in.file, hand_in.digest))
    return Received(tuple(hand_ins), directory, new.encodings), len(kept) if new.hand_ins else 0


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
