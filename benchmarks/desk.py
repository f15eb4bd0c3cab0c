"""How long the marking page's server takes to answer a key, in a class of 30 and in one of 500.

The exam is on paper, and all but its last two parts are marked already. The pages are made from
the printed layouts and have no pictures, since the server only passes pictures on. The baseline is
the second command that a decision would otherwise need: `dashpot grade RUN --no-feedback`.
"""

import tempfile
import time
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path
from statistics import median
from typing import Any

from benchmarks.usage import DASHPOT, usage_of
from dashpot.classroom.decisions.context import DecisionContext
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


def measure(run: Path) -> dict[str, list[float]]:
    times: dict[str, list[float]] = {}
    at: dict[str, Any] = {"section": "", "id": ""}

    def press(name: str, action: str, **fields: str) -> None:
        began = time.process_time()
        answer = desk.answer({**at, "do": action, "fields": fields})
        times.setdefault(name, []).append(time.process_time() - began)
        assert not answer.get("refusal"), answer["refusal"]
        at.update({name: answer[name] for name in ("section", "id", "stamp")})

    times["dashpot grade (baseline)"] = [usage_of(*DASHPOT, "grade", run, "--no-feedback").cpu]
    began = time.process_time()
    desk = Desk(DecisionContext(run, marker="second"), "token")
    desk.regrader.stop()
    times["opening the page"] = [time.process_time() - began]
    for _ in range(CARDS):
        press("going to the next card", "next")
        press("giving an item", "item", id="right")
    for copy in desk.live.work.copies[:5]:
        at["section"] = "names"
        press("going to the next card", "section", to=f"names/{copy.id}")
        press("matching a name", "unplace")
        press("matching a name", "owner", student=copy.student)
    return times


def main() -> None:
    for students in (30, 500):
        with tempfile.TemporaryDirectory() as folder:
            scanned_exam(run := Path(folder) / "run", students)
            print(
                f"{students} students, {len(open_run(run).parts())} parts: CPU ms, median and worst"
            )
            for name, times in measure(run).items():
                print(f"  {name:26}{1000 * median(times):8.0f}{1000 * max(times):8.0f}")


if __name__ == "__main__":
    main()
