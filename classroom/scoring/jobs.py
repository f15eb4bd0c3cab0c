"""Sorts all that was handed in into a scoring job for each student."""

from collections import defaultdict
from dataclasses import dataclass, replace

from dashpot.classroom.intake.attempts import (
    OwnerlessFile,
    choose_attempt,
    gather_answers,
    why_unused,
)
from dashpot.classroom.intake.hand_in import HandIn, Received
from dashpot.classroom.intake.matching import Match, Matcher
from dashpot.classroom.intake.origins import submitters
from dashpot.classroom.paper.accounts import CopyAccount, PageAccount
from dashpot.classroom.paper.ledger import Ledger
from dashpot.classroom.scoring.leftovers import Leftover, identity
from dashpot.classroom.scoring.results import UnusedFile
from dashpot.classroom.scoring.scorer import Scorer, ScoringJob


@dataclass(frozen=True)
class SortedWork:
    jobs: tuple[ScoringJob, ...]  # in the roster's order
    unused: tuple[UnusedFile, ...]
    pages: tuple[PageAccount, ...] = ()
    copies: tuple[CopyAccount, ...] = ()


def sort_work(scorer: Scorer, received: Received) -> SortedWork:
    run = scorer.stored.run
    matcher = Matcher(run, received.directory, scorer.decisions)
    matches = matcher.match_all(received.hand_ins)
    listed = {matcher.uploader(origin): origin.time for origin in submitters(received.directory)}
    by_student: dict[str, list[Match]] = defaultdict(list)
    for match in matches:
        for student_id in () if match.hand_in.is_scan else (match.student, *match.suspects):
            by_student[student_id].append(match)
    ledger = Ledger(matches, matcher, received, scorer.decisions)
    uploaders = {id for upload in ledger.uploads for id in upload.named}
    nobodys = by_student[""]
    unused = [UnusedFile(match.hand_in.file, why_unused(match)) for match in nobodys]
    anyones = [match.hand_in for match in nobodys if not (match.suspects or match.outsider)]
    parts = scorer.stored.parts()
    ownerless = tuple(
        OwnerlessFile(each.file, each.digest, tuple(gather_answers([each], parts)), is_unread(each))
        for each in anyones
    )

    attempts = {}
    for student in run.students:
        attempt = choose_attempt(student, by_student[student.id], run.versions, scorer.calendar)
        if student.id in listed and not (by_student[student.id] or student.id in uploaders):
            why = "the platform lists a submission, but no file of theirs is here"
            cure = "Download the submissions again. For a group's member, use `dashpot override`."
            missing = Leftover(
                "file", "", why, cure=cure, id=identity("listed", listed[student.id])
            )
            attempt = replace(attempt, leftovers=(missing,))
        unused += attempt.unused
        attempts[student.id] = ledger.join(student, attempt, parts, scorer.calendar)
    unused += ledger.unused(attempts)
    held = defaultdict(list)
    for student_id, leftover in ledger.held(attempts):
        held[student_id].append(leftover)

    jobs = []
    for student in run.students:
        attempt = attempts[student.id]
        leftovers = (*attempt.leftovers, *held[student.id])
        jobs.append(ScoringJob(student, replace(attempt, ownerless=ownerless, leftovers=leftovers)))
    unused.sort(key=lambda each: each.file)
    return SortedWork(tuple(jobs), tuple(unused), ledger.page_accounts(), ledger.copy_accounts())


def is_unread(hand_in: HandIn) -> bool:
    return hand_in.holds == "pages" and not hand_in.pages
