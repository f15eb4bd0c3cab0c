"""Coverage-guided fuzzing of the reader and of `check`. It needs `pip install atheris`.

python -m benchmarks.fuzz FOLDER [-max_total_time=SECONDS]

The folder keeps libFuzzer's inputs, and starts with the labelled answers. The first byte of an
input chooses the key. A finding is printed, and the search goes on.
"""

import sys
import time
import traceback
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["dashpot"]):
    from dashpot.grader import judge  # noqa: F401

from tests.grader.cases import AWKWARD, CORPUS

CASES = [*CORPUS, *AWKWARD]
BY_KEY = list({case.key: case for case in CASES}.values())
SLOW = 3.0  # CPU seconds, with the instruments on
REPORTED = set()


def report(finding, case, answer):
    if finding not in REPORTED:
        REPORTED.add(finding)
        print(f"FINDING {finding}: {answer!r} for {case.key.text!r}", flush=True)


def grade(data):
    if not data:
        return
    case, answer = BY_KEY[data[0] % len(BY_KEY)], data[1:].decode(errors="replace")
    start = time.process_time()
    try:
        verdict = case.verdict(answer)
        if time.process_time() - start > SLOW:
            report(f"slow {len(REPORTED)}", case, answer)
        if verdict.status in ("correct", "incorrect"):
            again = case.verdict(verdict.read_as).status
            if again != verdict.status:
                report(f"{verdict.status}, but {again} as read ({case.key.kind})", case, answer)
    except Exception as error:
        frame = traceback.extract_tb(error.__traceback__)[-1]
        report(f"{type(error).__name__} in {frame.name}, line {frame.lineno}", case, answer)


def seed(folder):
    places = {case.key: place for place, case in enumerate(BY_KEY)}
    folder.mkdir(parents=True)
    for number, case in enumerate(CASES):
        (folder / str(number)).write_bytes(bytes([places[case.key]]) + case.answer.encode())


if __name__ == "__main__":
    if not Path(sys.argv[1]).exists():
        seed(Path(sys.argv[1]))
    atheris.Setup([*sys.argv, "-max_len=300"], grade)
    atheris.Fuzz()
