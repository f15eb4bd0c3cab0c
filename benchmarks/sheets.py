"""How whole answers, with their words and working, are graded beside their labels.

`python -m benchmarks.sheets [FILE...] [--misses]` reads tests/grader/data/sheets/ by default.
"""

import json
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from dashpot.grader.credit import Policy
from dashpot.grader.problem import grade_problem
from dashpot.grader.verdict import Verdict
from dashpot.notation.finding.text.decimals import decimals_of_the_sheet
from dashpot.problems.loading import load_problem
from dashpot.problems.variant import Variant

SETS = Path(__file__).parents[1] / "tests" / "grader" / "data" / "sheets"


@dataclass(frozen=True)
class Graded:
    label: dict[str, Any]
    verdict: Verdict

    @property
    def outcome(self) -> str:
        verdict, is_right = self.verdict, self.label["verdict"] == "right"
        is_accepted = verdict.status == "correct" and not verdict.follow_through
        if verdict.status in ("invalid", "review"):
            return "to the instructor"
        if is_right:
            return "full marks" if verdict.status == "correct" else "marked wrong"
        if is_accepted:
            return "accepted"
        return "cause named" if verdict.mistake or verdict.follow_through else "no cause"


@cache
def textbook_instance(problem: str) -> Variant:
    return load_problem(problem).nominal({})


def graded(path: Path) -> Iterator[Graded]:
    sheets = defaultdict(list)
    for line in path.read_text(encoding="utf-8").rstrip().split("\n"):
        label = json.loads(line)
        sheets[label["sheet"]].append(label)
    for labels in sheets.values():
        typed = decimals_of_the_sheet({str(n): each["answer"] for n, each in enumerate(labels)})
        for problem in dict.fromkeys(each["problem"] for each in labels):
            own = {each["part"]: n for n, each in enumerate(labels) if each["problem"] == problem}
            variant = textbook_instance(problem)
            keys = {part.name: variant.issued(part.key) for part in variant.parts}
            answers = {part: typed[str(n)] for part, n in own.items()}
            verdicts = grade_problem(keys, answers, Policy(), variant.parameters)
            yield from (Graded(labels[n], verdicts[part]) for part, n in own.items())


def tally(results: Sequence[Graded]) -> dict[str, dict[str, int]]:
    """How many answers of each label had each outcome."""
    counts: dict[str, dict[str, int]] = {"right": {}, "wrong": {}, "ask": {}}
    for each in results:
        row = counts[each.label["verdict"]]
        row[each.outcome] = row.get(each.outcome, 0) + 1
    return counts


def main(arguments: Sequence[str]) -> None:
    hoped = {"right": "full marks", "wrong": "cause named", "ask": "to the instructor"}
    paths = [Path(each) for each in arguments if each != "--misses"] or sorted(SETS.iterdir())
    for path in paths:
        results = list(graded(path))
        for each in results if "--misses" in arguments else ():
            label, verdict = each.label, each.verdict
            if each.outcome != hoped[label["verdict"]]:
                print(f"\n{label['sheet']} {label['part']}: {label['verdict']}, {each.outcome}")
                print(label["answer"], label["cause"], verdict.read_as, verdict.message, sep="\n> ")
        print(path.name)
        for label_name, row in tally(results).items():
            outcomes = ", ".join(f"{count} {outcome}" for outcome, count in sorted(row.items()))
            print(f"  {sum(row.values())} {label_name}: {outcomes}")


if __name__ == "__main__":
    main(sys.argv[1:])
