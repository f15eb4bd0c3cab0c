"""Checks the built-in problems and courses: `python -m benchmarks.course [ASSIGNMENT]...`.

It validates every built-in problem, and measures what a student earns by handing in the right
answers of the next student's paper, with follow-through and partial credit as they are by default.
"""

import argparse
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import pairwise
from pathlib import Path
from time import process_time

from dashpot.generator.assignment.file import read_assignment
from dashpot.generator.papers.drafting import Drafter
from dashpot.generator.papers.streams import specimen_chance
from dashpot.grader.credit import Policy
from dashpot.grader.problem import grade_problem
from dashpot.problems.catalog import built_in_ids
from dashpot.problems.loading import load_problem
from dashpot.problems.starters import courses
from dashpot.problems.validation import validate

DEMO = Path(__file__).parents[1] / "examples/problem-set.toml"
WEEKS = {name: sorted(folder.glob("week-*.toml")) for name, folder in courses().items()}


def copied_points(path, pairs):
    """The mean points that a neighbour's answers earn, and those on offer, by problem and part.

    A part that goes to the instructor counts as earned.
    """
    assignment = read_assignment(path)
    drafter, policy = Drafter(assignment, path), Policy.from_data(assignment.credit)
    papers = [drafter.draft(f"student {number}").issue() for number in range(pairs + 1)]
    earned, offered = Counter(), {}
    for own, other in pairwise(papers):
        for problem, copied in zip(own.problems, other.problems, strict=True):
            keys = {part.name: part.key for part in problem.parts}
            answers = {part.name: part.key.text for part in copied.parts}
            verdicts = grade_problem(keys, answers, policy, problem.parameters)
            for part in problem.parts:
                verdict = verdicts[part.name]
                credit = 1 if verdict.status == "review" else verdict.credit or 0
                earned[problem.ref, part.name] += credit * part.points / pairs
                offered[problem.ref, part.name] = part.points
    return earned, offered


def copied_share(paths, pairs, by_part=False):
    """The share of these assignments' points that a neighbour's answers earn. It prints each."""
    total = Counter()
    for path in paths:
        earned, offered = copied_points(path, pairs)
        print(f"{path.stem}: a neighbour earns {earned.total():.1f} of {sum(offered.values()):g}")
        for part in offered if by_part else ():
            print(f"    {' '.join(part)}: {earned[part]:.1f} of {offered[part]:g}")
        total.update(earned=earned.total(), offered=sum(offered.values()))
    return total["earned"] / total["offered"]


def validated(id, draws):
    start = process_time()
    findings = validate(load_problem(id), draws, partial(specimen_chance, id, {}))
    cost = 1000 * (process_time() - start) / draws
    remarks = [f"FAULT {each}" for each in findings.faults] + [f"note {n}" for n in findings.notes]
    return "\n    ".join([f"{id}: {findings.distinct} distinct, {cost:.0f} ms a draw", *remarks])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("assignments", nargs="*", type=Path)
    parser.add_argument("--draws", type=int, default=200, help="of each built-in problem")
    parser.add_argument("--pairs", type=int, default=10, help="of neighbours")
    options = parser.parse_args()
    groups = {"these": options.assignments} if options.assignments else {"demo": [DEMO], **WEEKS}
    for name, paths in groups.items():
        share = copied_share(paths, options.pairs, by_part=bool(options.assignments))
        print(f"{name}, in all: {share:.0%}")
    with ProcessPoolExecutor() as pool:
        ids = built_in_ids() if options.draws else []
        for line in pool.map(partial(validated, draws=options.draws), ids):
            print(line, flush=True)


if __name__ == "__main__":
    main()
