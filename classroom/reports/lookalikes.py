"""Wrong answers that would be right on somebody else's paper.

Judging each answer against every paper would grow with the square of the class. So an index of the
keys proposes a few papers, and the grader checks only those.
"""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from math import inf

from dashpot.classroom.intake.attempts import squeezed
from dashpot.classroom.scoring.results import PartResult, StudentResult
from dashpot.grader.judge import judge
from dashpot.record.store import StoredRun

NUMBER = re.compile(r"(?<![\w.^])\d*\.?\d+(?:e[-+]?\d{1,3})?")
NEAR = 0.01
MOST_TRIED = 3  # papers, for each student
NEIGHBOURS = 8  # keys that one number proposes
PAPERS_PER_PART = 40  # with more papers than this, one number fits another's by chance

Papers = dict[str, dict[str, None]]  # those that have each key, by the key's text


@dataclass(frozen=True)
class Lookalike:
    student: StudentResult
    labels: tuple[str, ...]
    paper: str


class KeyIndex:
    """The different keys of one part."""

    def __init__(self, papers: Papers) -> None:
        self.papers = papers
        self.numbers_of = {key: numbers_in(key) for key in self.papers}
        found = sorted((number, key) for key in self.papers for number in self.numbers_of[key])
        uses = Counter(number for number, _ in found)
        self.numbers = [pair for pair in found if uses[pair[0]] <= NEIGHBOURS]

    def proposed(self, part: PartResult) -> Iterator[tuple[str, float]]:
        """Keys that the answer may fit, each with a weight that is higher for a closer one."""
        if len(self.papers) <= NEIGHBOURS:
            yield from ((key, 0.1) for key in self.papers)
        if (text := squeezed(part.read_as)) in self.papers:
            yield text, 3
        given = numbers_in(text)
        for number in given:
            middle = bisect_left(self.numbers, (number, ""))
            for other, key in self.numbers[max(0, middle - NEIGHBOURS) : middle + NEIGHBOURS]:
                if (gap := abs(other - number) / number) < NEAR and covers(
                    given, self.numbers_of[key]
                ):
                    yield key, 2 - gap / NEAR


def covers(given: Sequence[float], wanted: Sequence[float]) -> bool:
    """Whether the answer has most of a key's numbers. A single one could match by chance."""
    met = sum(any(abs(number - other) < NEAR * other for number in given) for other in wanted)
    return 2 * met > len(wanted)


def numbers_in(text: str) -> list[float]:
    return sorted({number for number in map(float, NUMBER.findall(text)) if 0 < number < inf})


def lookalikes(stored: StoredRun, students: Sequence[StudentResult]) -> list[Lookalike]:
    by_part: dict[tuple[str, str], Papers] = defaultdict(lambda: defaultdict(dict))
    for student in students:
        for part in student.parts:
            by_part[part.problem, part.name][squeezed(part.key)][student.paper] = None
    indexes = {part: KeyIndex(papers) for part, papers in by_part.items()}
    fewest = 1 if len({student.paper for student in students}) <= PAPERS_PER_PART else 2

    found = []
    for student in students:
        wrong = [
            part
            for part in student.parts
            if part.status == "incorrect" and len(indexes[part.problem, part.name].papers) > 1
        ]
        weights: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
        for part in wrong:
            index = indexes[part.problem, part.name]
            for key, weight in index.proposed(part):
                sharing = islice(index.papers[key], PAPERS_PER_PART)
                for paper in sharing if key != squeezed(part.key) else ():
                    weights[paper][part.label] += weight
        likely = [paper for paper in weights if len(weights[paper]) >= fewest]
        likely.sort(key=lambda paper: -sum(weights[paper].values()))
        fits = [
            (fitting(stored, paper, wrong, weights[paper]), paper) for paper in likely[:MOST_TRIED]
        ]
        labels, paper = max(fits, key=lambda fit: len(fit[0]), default=((), ""))
        if len(labels) >= fewest:
            found.append(Lookalike(student, labels, paper))
    return sorted(found, key=lambda lookalike: -len(lookalike.labels))


def fitting(
    stored: StoredRun, paper: str, wrong: Sequence[PartResult], labels: Iterable[str]
) -> tuple[str, ...]:
    problems = stored.paper(paper).problems
    keys = {(problem.ref, part.name): part.key for problem in problems for part in problem.parts}
    # Any wrong option of a choice is right on some other paper, and so is nearly any design.
    wrong = [
        part for part in wrong if keys[part.problem, part.name].kind not in ("choice", "design")
    ]
    tried = [part for part in wrong if part.label in labels]
    verdicts = [(part, judge(part.answer, keys[part.problem, part.name])) for part in tried]
    return tuple(part.label for part, verdict in verdicts if verdict.status == "correct")
