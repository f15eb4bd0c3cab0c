"""A pool of variants of one problem, drawn from a stream that is no student's."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from hashlib import sha256

from dashpot.generator.papers.drafting import AssignedProblem, Drafter, issued
from dashpot.grader.key import Key
from dashpot.record.run import IssuedProblem
from dashpot.record.store import to_json

MOST_REPEATS = 30  # in a row, after which the problem is taken to have no further variant


def pool(
    drafter: Drafter,
    number: int,
    stream: str,
    count: int,
    is_avoided: Callable[[IssuedProblem], bool] = lambda problem: False,
) -> Iterator[AssignedProblem]:
    """Up to `count` different variants. A larger pool begins with those of a smaller one."""
    seen, draws, repeats = set(), 0, 0
    while count and repeats < MOST_REPEATS:
        draws, repeats = draws + 1, repeats + 1
        problem = drafter.drawn(number, f"{stream}/{draws}")  # no student's id has a slash
        record = issued(problem)
        mark = fingerprint(record.parameters, (part.key for part in record.parts))
        if mark not in seen and not is_avoided(record):
            seen.add(mark)
            count, repeats = count - 1, 0
            yield problem


def fingerprint(values: Mapping[str, float], keys: Iterable[Key]) -> str:
    """The same for two variants that have the same values and the same answers."""
    return sha256(to_json([values, [key.text for key in keys]]).encode()).hexdigest()[:8]
