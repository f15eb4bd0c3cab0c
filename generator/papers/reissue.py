"""Compares a paper that is made again with the one that was issued.

A newer dashpot may know more mistakes, or store more with a key. That is taken over. But the right
answer must stay, and a tolerance is narrowed only by the instructor.
"""

from dataclasses import replace
from typing import NamedTuple

from dashpot.grader.judge import judge
from dashpot.grader.key import Key
from dashpot.problems.tolerances import fair_key, tolerances_of, with_tolerances
from dashpot.record.run import IssuedPart, IssuedProblem, Paper

ALIKE = 1e-6  # keys that differ by less are the same to every student
ROUND_OFF = 1e-12


class Reissue(NamedTuple):
    paper: Paper
    has_same_answers: bool
    warnings: list[str]


def reissued(issued: Paper, made: Paper) -> Reissue:
    if _outline(issued) != _outline(made):
        return Reissue(made, False, [])
    problems, warnings = [], list[str]()
    for before, problem in zip(issued.problems, made.problems, strict=True):
        pairs = list(zip(before.parts, problem.parts, strict=True))
        if not _same_values(before, problem) or not all(_same_answer(*pair) for pair in pairs):
            return Reissue(made, False, [])
        parts = [_settled(old, new, warnings) for old, new in pairs]
        problems.append(replace(problem, parts=tuple(parts)))
    return Reissue(replace(made, problems=tuple(problems)), True, warnings)


def _outline(paper: Paper) -> list[object]:
    return [
        (
            problem.ref,
            set(problem.parameters),
            [(x.label, x.name, x.key.kind) for x in problem.parts],
        )
        for problem in paper.problems
    ]


def _same_values(before: IssuedProblem, after: IssuedProblem) -> bool:
    """Whether the values are those that were issued, but for round-off."""
    noise = ROUND_OFF * max(map(abs, before.parameters.values()), default=0.0)
    return all(
        abs(value - before.parameters[name]) <= (ROUND_OFF * abs(value) or noise)
        for name, value in after.parameters.items()
    )


def _same_answer(old: IssuedPart, new: IssuedPart) -> bool:
    """Whether the issued key is the new one, but for round-off or numbers in place of symbols."""
    if old.key.text == new.key.text:
        return True
    tolerances = tolerances_of(new.key).items()
    strict = {name: (ALIKE, atol and atol * ALIKE) for name, (_, atol) in tolerances}
    try:
        return judge(old.key.text, with_tolerances(new.key, strict)).status == "correct"
    except ValueError:
        return False


def _settled(old: IssuedPart, new: IssuedPart, warnings: list[str]) -> IssuedPart:
    """The part as it goes into the record. Whatever changes its verdicts is added to `warnings`."""
    about = f"Part {new.label}"
    if old.key.text != new.key.text:
        warnings.append(f"{about}: the key has the same value, but is now stored in another form.")
    issued, wanted = tolerances_of(old.key), tolerances_of(new.key)
    if issued == wanted or issued.keys() != wanted.keys():
        return new
    narrower = {name: issued[name] for name in wanted if wanted[name][0] < issued[name][0]}
    as_issued = with_tolerances(new.key, narrower)
    if narrower and _is_narrowed_for_a_mistake(as_issued, new.key):
        warnings.append(
            f"{about} keeps the tolerance with which it was issued, though a known mistake passes "
            f"within it. To narrow it: dashpot amend RUN {new.label} --rtol SHARE"
        )
        new, wanted = replace(new, key=as_issued), tolerances_of(as_issued)
    if issued != wanted:
        wider = all(
            rtol >= issued[name][0] and (atol or 0) >= (issued[name][1] or 0)
            for name, (rtol, atol) in wanted.items()
        )
        change = "is now wider than" if wider else "now differs from"
        warnings.append(f"{about}: the tolerance {change} the one with which it was issued.")
    return new


def _is_narrowed_for_a_mistake(as_issued: Key, new: Key) -> bool:
    """Whether dashpot would narrow the issued tolerance to about the new one, unasked."""
    ours, wanted = tolerances_of(fair_key(as_issued)), tolerances_of(new)
    return all(ours[name][0] <= 1.02 * rtol for name, (rtol, _) in wanted.items())
