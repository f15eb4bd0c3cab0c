"""Practice in a browser: its download, its speed, and its verdicts beside the command's.

python -m benchmarks.practice [chromium|firefox]
"""

import gzip
import shutil
import sys
import tempfile
import time
from pathlib import Path
from statistics import median, quantiles

from playwright.sync_api import sync_playwright

from benchmarks.usage import DASHPOT, usage_of
from dashpot.problems.catalog import built_in_ids
from tests.grader.cases import AWKWARD, CORPUS, DATA, DOUBTFUL, SPECIAL
from tests.grader.hostile import HOSTILE
from tests.hosting import hosted
from tests.practice import two_graders
from tests.practice.practising import checked, practice_keys

SAMPLE = Path(__file__).parent.parent / "examples" / "problem-set.toml"
AT_ONCE = 200
VISITS = 3


def first_visits(browser, folder: Path) -> None:
    answer = practice_keys(folder)["1b"].text
    shown, graded, paths = [], [], set()
    with hosted(folder) as address:
        for _ in range(VISITS):
            with browser.new_context() as context:
                page = context.new_page()
                page.on("request", lambda request: paths.add(request.url.removeprefix(address)))
                started = time.perf_counter()
                page.goto(f"{address}index.html", wait_until="commit")
                page.locator("#part-1b textarea").wait_for()
                shown.append(time.perf_counter() - started)
                checked(page, "1b", answer, "")
                page.locator("#check-1b .callout.right").wait_for()
                graded.append(time.perf_counter() - started)
    files = [(folder / path).read_bytes() for path in paths if ":" not in path]
    plain, packed = (sum(map(len, each)) / 1e6 for each in (files, map(gzip.compress, files)))
    print(f"first visit: {plain:.1f} MB, or {packed:.1f} MB from a host that compresses")
    print(f"question after {median(shown):.2f} s, first verdict after {median(graded):.1f} s")


def compare(browser, folder: Path) -> int:
    sheets = sorted(path.name for path in (DATA / "sheets").iterdir())
    sets = {
        "the corpus": two_graders.of_cases(CORPUS),
        "other labelled answers": two_graders.of_cases([*AWKWARD, *DOUBTFUL, *SPECIAL]),
        "whole sheets": [each for name in sheets for each in two_graders.of_sheets(name)],
        "built-in problems": [each for id in built_in_ids() for each in two_graders.of_problem(id)],
        "hostile answers": two_graders.of_cases(HOSTILE.values()),
    }
    page, total = browser.new_page(), 0
    page.goto(two_graders.bare_page(folder))
    two_graders.in_browser(page, sets["the corpus"][:1])
    for name, attempts in sets.items():
        batches = (attempts[start : start + AT_ONCE] for start in range(0, len(attempts), AT_ONCE))
        results = [each for batch in batches for each in two_graders.in_browser(page, batch)]
        started = time.perf_counter()
        found = list(two_graders.disagreements(attempts, results))
        baseline = time.perf_counter() - started
        times = [ms for timed in results for verdict, ms in timed if verdict["status"] != "blank"]
        print(
            f"{name}: {len(times)} verdicts, {len(found)} differ; median {median(times):.0f} ms, "
            f"95% within {quantiles(times, n=20)[-1]:.0f} ms, longest {max(times):.0f} ms; "
            f"in all {sum(times) / 1000:.1f} s, and {baseline:.1f} s outside the browser"
        )
        for answer, fields in found[:8]:
            print(f"  {answer!r:.100}: {fields!r:.500}")
        # A browser's stack is small, so it may give a hostile answer up, but no other.
        excused = sum("stopped" in fields.get("status", ()) for _, fields in found)
        total += len(found) - excused * name.startswith("hostile")
    return total


def main(name: str = "chromium") -> int:
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        folder = Path(scratch) / "site"
        used = usage_of(*DASHPOT, "practice", SAMPLE, "-o", folder)
        print(f"making the sample set's site: {used.elapsed:.1f} s")
        if name == "firefox":
            path = shutil.which("firefox-esr") or shutil.which("firefox")
            browser = playwright.firefox.launch(channel="moz-firefox", executable_path=path)
        else:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        first_visits(browser, folder)
        return compare(browser, folder)


if __name__ == "__main__":
    sys.exit(bool(main(*sys.argv[1:])))
