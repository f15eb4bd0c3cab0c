"""Checks the built-in problems and a course: `python -m benchmarks.course [ASSIGNMENT]...`.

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
from dashpot.problems.starters import COURSES
from dashpot.problems.validation import validate

DEMO = Path(__file__).parents[1] / "examples/problem-set.toml"
WEEKS = sorted((COURSES / "system_dynamics").glob("week-*.toml"))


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
    homework = Counter()
    for path in options.assignments or [DEMO, *WEEKS]:
        earned, offered = copied_points(path, options.pairs)
        print(f"{path.stem}: a neighbour earns {earned.total():.1f} of {sum(offered.values()):g}")
        for part in offered if options.assignments else ():
            print(f"    {' '.join(part)}: {earned[part]:.1f} of {offered[part]:g}")
        if path != DEMO:
            homework.update(earned=earned.total(), offered=sum(offered.values()))
    if homework:
        print(f"all homework: {homework['earned'] / homework['offered']:.0%}")
    with ProcessPoolExecutor() as pool:
        ids = built_in_ids() if options.draws else []
        for line in pool.map(partial(validated, draws=options.draws), ids):
            print(line, flush=True)


if __name__ == "__main__":
    main()
