"""A pool of variants of one problem, drawn from a stream that is no student's."""

from collections.abc import Collection, Iterator
from hashlib import sha256

from dashpot.generator.papers.drafting import AssignedProblem, Drafter
from dashpot.record.store import to_json

MOST_REPEATS = 12  # in a row, after which the problem is taken to have no further variant


def pool(
    drafter: Drafter, number: int, stream: str, count: int, avoided: Collection[str] = ()
) -> Iterator[AssignedProblem]:
    """Up to `count` different variants, none with an avoided fingerprint.

    A larger pool begins with the variants of a smaller one.
    """
    seen, draws, repeats = set(avoided), 0, 0
    while count and repeats < MOST_REPEATS:
        draws, repeats = draws + 1, repeats + 1
        problem = drafter.drawn(number, f"{stream}/{draws}")  # no student's id has a slash
        if (mark := fingerprint(problem)) not in seen:
            seen.add(mark)
            count, repeats = count - 1, 0
            yield problem


def fingerprint(problem: AssignedProblem) -> str:
    """The same for two variants that have the same values and the same answers."""
    values = {name: float(value) for name, value in problem.variant.parameters.items()}
    keys = [each.part.key.text for each in problem.parts]
    return sha256(to_json([problem.ref, values, keys]).encode()).hexdigest()[:8]
