"""The browser's reader beside the grader's: do they agree, and what does a sheet cost?

python -m benchmarks.readers [RANDOM_ANSWERS] [SEED]
"""

import shutil
import sys
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from dashpot.generator.assignment.file import read_assignment
from dashpot.generator.papers.drafting import Drafter
from dashpot.generator.papers.job import Addressee
from dashpot.generator.sheets.html_sheet import html_sheet
from dashpot.notation.browser import script
from tests.grader.two_readers import built_in_answers, disagreements, labelled, random_answers

SAMPLE = Path(__file__).parent.parent / "examples" / "problem-set.toml"
AT_ONCE = 2000
STUDENTS = 30


def compare(count: int, seed: int) -> int:
    sets = {"labelled": labelled(), "built-in keys and mistakes": built_in_answers()}
    sets["random"] = list(
        random_answers([case for each in sets.values() for case in each], count, seed)
    )
    total = 0
    with sync_playwright() as playwright:
        path = shutil.which("chromium") or shutil.which("google-chrome")
        page = playwright.chromium.launch(executable_path=path).new_page()
        page.add_script_tag(content=script())
        for name, cases in sets.items():
            batches = (cases[start : start + AT_ONCE] for start in range(0, len(cases), AT_ONCE))
            found = [each for batch in batches for each in disagreements(page, batch)]
            print(f"{name}: {len(cases)} answers, {len(found)} read differently")
            for each in sorted(found, key=lambda each: len(each["answer"]))[:5]:
                print(f"  {each}")
            total += len(found)
    return total


def time_sheets() -> None:
    assignment = read_assignment(SAMPLE)
    drafter = Drafter(assignment, SAMPLE)
    drafts = [drafter.draft(f"{number:03}") for number in range(STUDENTS)]
    before = time.process_time()
    sheets = [html_sheet(assignment, draft, Addressee(draft.id, draft.id)) for draft in drafts]
    each = 1000 * (time.process_time() - before) / STUDENTS
    size, reader = sum(map(len, sheets)) // STUDENTS // 1000, len(script()) // 1000
    print(f"a sheet of the sample set: {each:.0f} ms of CPU, {size} kB ({reader} kB of reader)")


if __name__ == "__main__":
    count, seed = (*map(int, sys.argv[1:]), *(50_000, 1)[len(sys.argv) - 1 :])
    time_sheets()
    sys.exit(bool(compare(count, seed)))
