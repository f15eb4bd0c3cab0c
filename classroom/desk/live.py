"""The class's grades in memory, kept up with every decision and with what other commands write."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from dashpot.classroom.decisions.context import DecisionContext
from dashpot.classroom.intake.hand_in import Received
from dashpot.classroom.intake.kept import KEPT_FILE, read_received
from dashpot.classroom.scoring.amendments import amended_paper
from dashpot.classroom.scoring.items import OWN, Rubric
from dashpot.classroom.scoring.jobs import sort_work
from dashpot.classroom.scoring.marks import Marks, mistakes_in
from dashpot.classroom.scoring.results import PartResult, StudentResult
from dashpot.classroom.scoring.reuse import Fingerprints, content_of, digest
from dashpot.classroom.scoring.scorer import GIVEN_UP, Scorer
from dashpot.classroom.scoring.verdicts import Unmarked
from dashpot.errors import InputError
from dashpot.record.decisions import (
    Decision,
    Decisions,
    Parsed,
    add_decisions,
    decision_files,
    read_decisions,
)
from dashpot.record.paths import BUILD_FILE
from dashpot.record.store import RUN_FILE

OF_OWNERS = ("owner", "version", "page", "copy")  # the decisions that move work between students
OF_MARKERS = ("mark", "override", "comment")  # those that are applied after the grader has judged


class LiveGrades:
    """Only the problems that a change reaches are scored again, and only when `catch_up` asks."""

    def __init__(self, context: DecisionContext, on_decision: Callable[[], None]) -> None:
        self._on_decision = on_decision  # anyone's
        self.folder, self.graded, self.marker = (
            context.stored.folder,
            context.graded,
            context.marker,
        )
        self._sources = (self.folder / RUN_FILE, self.folder / BUILD_FILE, self.graded / KEPT_FILE)
        self._parsed: Parsed = {}
        self._source_times: object = None
        self._decision_times: object = None
        self._content = ""
        self.changes = 0  # grows whenever a grade or a decision may have changed
        self.refresh()

    def refresh(self) -> None:
        sources, decisions = _times(self._sources), _times(decision_files(self.folder))
        self.changes += (sources, decisions) != (self._source_times, self._decision_times)
        if sources != self._source_times:
            if (content := digest(*map(content_of, self._sources))) != self._content:
                self._load()
            self._source_times, self._content = sources, content
        if decisions != self._decision_times:
            self._take_in(read_decisions(self.folder, self._parsed))
            self._decision_times = decisions

    def catch_up(self, seconds: float = float("inf")) -> None:
        end = time.monotonic() + seconds
        while self._outdated and time.monotonic() < end:
            student = next(iter(self._outdated))
            self.results[student] = self._scored(self.scorer, student, self._outdated[student])
            del self._outdated[student]
            self.changes += 1

    def decide(self, decisions: Sequence[Decision]) -> None:
        """The caller holds `deciding`, and has refreshed."""
        add_decisions(self.folder, self.marker, decisions, self.decisions)
        self.refresh()

    def tried(self, marks: Sequence[Decision]) -> list[PartResult]:
        """What each of these marks would make of its part. Nothing is saved."""
        students, now = {each.student for each in marks}, datetime.now(UTC).isoformat()
        replaced = {(kind, *each.subject[1:]) for each in marks for kind in ("mark", "override")}
        others = [x for x in self.decisions if x.student in students or x.kind != "mark"]
        others = [each for each in others if each.subject not in replaced]
        scorer = Scorer(self.stored, Decisions([*others, *(replace(x, at=now) for x in marks)]))
        return [
            part
            for mark in marks
            for part in self._scored(scorer, mark.student, {mark.problem}).parts
            if (part.problem, part.name) == (mark.problem, mark.part)
        ]

    @property
    def is_behind(self) -> bool:
        return bool(self._outdated)

    @property
    def students(self) -> list[StudentResult]:
        return [self.results[id] for id in self.jobs if id in self.results]

    def marks(self, student: StudentResult) -> Marks:
        own = [each for each in self.scorer.amendments if each.student in ("", student.paper)]
        return Marks(student.id, self.decisions, own)

    def rubric(self, student: StudentResult, part: PartResult) -> Rubric:
        paper = amended_paper(self.stored.paper(student.paper), self.scorer.amendments)
        key = paper.parts[part.label].key
        return Rubric(part.problem, part.name, key, self.scorer.policy, self.decisions)

    def history(self, part: PartResult) -> list[Decision]:
        """All that was ever decided on this part, for anyone, oldest first."""
        own = (
            x for x in self._parsed.values() if x.part == part.name and x.problem == part.problem
        )
        return sorted(own, key=lambda each: each.at)

    def holders(self, problem: str, name: str) -> dict[str, list[str]]:
        """The students who have each item of a part, from a marker or from the grader."""
        found = defaultdict(list)
        for student in self.results.values():
            for part in student.parts:
                if part.name == name and part.problem == problem:
                    for id in mistakes_in([part]):
                        found[id].append(student.id)
        return found

    def _load(self) -> None:
        context = DecisionContext(self.folder, self.graded, self.marker)
        before = context.results
        if not (self.graded / KEPT_FILE).is_file():
            cure = "Run `dashpot grade` again with all the submissions. Your decisions are kept."
            raise InputError("", "this file is missing", cure, str(self.graded / KEPT_FILE))
        self.received = read_received(self.graded, before.assignment) or Received()
        self.stored, self.class_list = context.stored, context.students
        self.decisions = read_decisions(self.folder, self._parsed)
        self.scorer = Scorer(self.stored, self.decisions)
        self.work = sort_work(self.scorer, self.received)
        self.jobs = {job.student.id: job for job in self.work.jobs}
        self.results = {id: each for id, each in before.by_id.items() if id in self.jobs}
        reuse = Fingerprints(self.scorer, self.graded, before)
        # The problems to score again, by student. None is all of them.
        self._outdated: dict[str, set[str] | None] = {
            id: None for id, job in self.jobs.items() if not reuse.grades(job)
        }
        self._unmarked: dict[str, Unmarked] = defaultdict(dict)  # by student
        marked = {(x.student, x.problem) for x in self.decisions if x.kind in OF_MARKERS}
        for id in self.results.keys() - self._outdated.keys():
            for part in self.results[id].parts:
                if (id, part.problem) not in marked:
                    self._unmarked[id].setdefault(part.problem, []).append(part)
        self.catch_up()

    def _take_in(self, decisions: Decisions) -> None:
        old, new = ({each.id: each for each in them} for them in (self.decisions, decisions))
        changed = [old.get(id) or new[id] for id in old.keys() ^ new.keys()]
        reached = [(each.problem, self._reached(each, decisions)) for each in changed]
        self.decisions, self.scorer = decisions, Scorer(self.stored, decisions)
        if changed:
            self._on_decision()
        for problem, students in reached:
            self._outdate(students, problem)
        for problem in {each.problem for each in changed if _may_change_a_verdict(each)}:
            for unmarked in self._unmarked.values():
                unmarked.pop(problem, None)
        if any(each.kind in OF_OWNERS for each in changed):
            self.work = sort_work(self.scorer, self.received)
            for job in self.work.jobs:
                id, before = job.student.id, self.jobs[job.student.id].attempt
                if replace(job.attempt, leftovers=before.leftovers) != before:
                    self._outdated[id], self._unmarked[id] = None, {}
                elif job.attempt != before:
                    self._outdate([id], "")
                self.jobs[id] = job

    def _reached(self, decision: Decision, decisions: Decisions) -> Iterable[str]:
        if decision.student in self.jobs:
            return [decision.student]
        if any(each.is_disputed(decision.subject) for each in (self.decisions, decisions)):
            return self.jobs
        if decision.kind == "item":
            marked = (x.student for x in decisions if decision.about in x.items)
            typed = (s.id for s in self.students for x in s.parts if x.mistake == decision.about)
            return {*marked, *typed} & self.jobs.keys()
        return () if decision.kind in OF_OWNERS else self.jobs

    def _outdate(self, students: Iterable[str], problem: str) -> None:
        for student in students:
            if (problems := self._outdated.setdefault(student, set())) is not None:
                problems.add(problem)

    def _scored(self, scorer: Scorer, student: str, problems: set[str] | None) -> StudentResult:
        parts = self.results[student].parts if student in self.results else ()
        kept = [part for part in parts if problems is not None and part.problem not in problems]
        # An answer that stalled the grader would stall the page.
        given_up = {
            part.label: part.doubt.removeprefix(f"{GIVEN_UP}: ").removesuffix(".")
            for part in parts
            if part.doubt.startswith(GIVEN_UP)
        }
        return scorer(replace(self.jobs[student], given_up=given_up), kept, self._unmarked[student])


def _may_change_a_verdict(decision: Decision) -> bool:
    is_own_item = decision.kind == "item" and decision.about.startswith(OWN)
    return not (is_own_item or decision.kind in OF_MARKERS)


def _times(paths: Iterable[Path]) -> list[object]:
    found = ((path, path.stat()) for path in paths if path.exists())
    return [(path, stat.st_mtime_ns, stat.st_size) for path, stat in found]
