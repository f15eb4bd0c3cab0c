"""How long the marking page's server takes to answer a key, in a class of 30 and in one of 500.

The exam is on paper, and all but its last two parts are marked already. The pages are made from
the printed layouts and have no pictures, since the server only passes pictures on. The baseline is
the second command that a decision would otherwise need: `dashpot grade RUN --no-feedback`.

A typed problem set follows, where one decision is on the largest group of right answers.
"""

import tempfile
import time
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path
from statistics import median
from typing import Any

from benchmarks.grading import answer_sheets, generate, hand_in
from benchmarks.usage import DASHPOT, usage_of
from dashpot.classroom.decisions.context import DecisionContext
from dashpot.classroom.desk.cards import Cards
from dashpot.classroom.desk.desk import Desk
from dashpot.classroom.grading import grade_run
from dashpot.classroom.intake.hand_in import HandIn, Received, Sheet
from dashpot.classroom.intake.kept import KEPT_FILE, encode_received
from dashpot.classroom.paper.pages import Crop, Page
from dashpot.classroom.scoring.marks import judgement
from dashpot.record.decisions import Decision, add_decisions
from dashpot.record.paths import PRINTED
from dashpot.record.printed import Layout, copy_code, layout_from
from dashpot.record.store import open_run, read_data

EXAM = files("dashpot.problems") / "starters/courses/system_dynamics/exam-2-final.toml"
CARDS = 25


def pages_of(layout: Layout, copy: int) -> Iterator[Page]:
    code = copy_code(layout.number, copy)
    for number in range(1, len(layout.pages) + 1):
        id, boxes = f"{code}-{number}", enumerate(layout.boxes_on(number))
        crops = tuple(Crop(x.kind, x.label, f"paper/{id}-{n}.jpg", bool(x.label)) for n, x in boxes)
        place = copy * len(layout.pages) + number
        yield Page(
            id, place, f"paper/{id}.jpg", code, number, True, crops, paper=layout.paper, copy=copy
        )


def scanned_exam(run: Path, students: int) -> None:
    usage_of(*DASHPOT, "generate", EXAM, "--count", students, "--no-keys", "-o", run)
    stored = open_run(run)
    layouts = [read_data(path, layout_from) for path in sorted((run / PRINTED).glob("[0-9]*.json"))]
    copies = [tuple(pages_of(layouts[n % len(layouts)], n + 1)) for n in range(students)]
    pages = tuple(page for copy in copies for page in copy)
    labels = {x[0].code: [[crop.label for crop in page.crops] for page in x] for x in copies}
    scan = HandIn("scan.pdf", "scan", sheet=Sheet(()), pages=pages, holds="pages", batch=1)
    (run / "graded").mkdir()
    received = Received((scan,), layouts=labels)
    (run / "graded" / KEPT_FILE).write_bytes(encode_received(received, stored.run.id))
    owners = zip(stored.run.students, copies, strict=True)
    add_decisions(run, "first", [Decision("copy", s.id, about=x[0].code) for s, x in owners])
    graded = grade_run(run, [], feedback="none").results.students
    marks = [judgement("mark", 1, s.id, part) for s in graded for part in s.parts[:-2]]
    add_decisions(run, "first", marks)


def typed_set(run: Path, students: int) -> None:
    files = hand_in(answer_sheets(generate(run, students)), run.parent / "in")
    usage_of(*DASHPOT, "grade", run, files, "--no-feedback")


class TimedDesk:
    def __init__(self, run: Path) -> None:
        baseline = usage_of(*DASHPOT, "grade", run, "--no-feedback").cpu
        began = time.process_time()
        self.desk = Desk(DecisionContext(run, marker="second"), "token")
        self.desk.regrader.stop()
        self.times = {"dashpot grade (baseline)": [baseline]}
        self.times["opening the page"] = [time.process_time() - began]
        self.at: dict[str, Any] = {"section": "", "id": ""}

    def press(self, name: str, action: str, **fields: str) -> None:
        began = time.process_time()
        answer = self.desk.answer({**self.at, "do": action, "fields": fields})
        self.times.setdefault(name, []).append(time.process_time() - began)
        assert not answer.get("refusal"), answer["refusal"]
        self.at.update({name: answer[name] for name in ("section", "id", "stamp")})


def mark_copies(timed: TimedDesk) -> None:
    for _ in range(CARDS):
        timed.press("going to the next card", "next")
        timed.press("giving an item", "item", id="right")
    for copy in timed.desk.live.work.copies[:5]:
        timed.at["section"] = "names"
        timed.press("going to the next card", "section", to=f"names/{copy.id}")
        timed.press("matching a name", "unplace")
        timed.press("matching a name", "owner", student=copy.student)


def mark_a_group(timed: TimedDesk) -> None:
    cards = Cards(timed.desk.live, False, None).in_order
    right = (x for x in cards if x.kind == "part" and x.members[0][1].status == "correct")
    group = max(right, key=lambda card: len(card.members))
    timed.press("going to a group", "section", to=f"{group.section}/{group.id}")
    for id in ("wrong", "right", "wrong"):
        timed.press(f"giving {len(group.members)} an item", "item", id=id)


def main() -> None:
    for prepare, mark in ((scanned_exam, mark_copies), (typed_set, mark_a_group)):
        for students in (30, 500):
            with tempfile.TemporaryDirectory() as folder:
                prepare(run := Path(folder) / "run", students)
                mark(timed := TimedDesk(run))
                size = f"{students} students, {len(open_run(run).parts())} parts"
                print(f"{prepare.__name__}, {size}: CPU ms, median and worst")
                for name, times in timed.times.items():
                    print(f"  {name:26}{1000 * median(times):8.0f}{1000 * max(times):8.0f}")


if __name__ == "__main__":
    main()
