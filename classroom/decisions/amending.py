"""Builds the decisions of `dashpot amend`, and checks that they work on every affected paper."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from dashpot.classroom.decisions.context import DecisionContext, find_part
from dashpot.classroom.decisions.rulings import check_range
from dashpot.classroom.scoring.amendments import FORMULA, WORDS, rekeyed, with_numbers
from dashpot.errors import InputError
from dashpot.grader.judge import judge
from dashpot.grader.key import Key
from dashpot.grader.kinds.table import kind_of
from dashpot.record.decisions import Decision, read_decisions
from dashpot.record.run import IssuedPart, IssuedProblem, paper_id, version_paper

LARGEST = {"points": 10_000, "rtol": 1, "atol": 1e12}

Issued = Sequence[tuple[IssuedProblem, IssuedPart]]


def amendments(
    context: DecisionContext,
    label: str,
    changes: Mapping[str, Any],
    accepted: Mapping[str, float],
    student: str | None,
    reason: str,
) -> list[Decision]:
    """The decisions to record. `changes` is by kind; `accepted` maps answers to their credit."""
    scope, issued = reach(context, label, student)
    problem, part = issued[0]
    blank = Decision("", None, scope, problem.ref, part.name, reason=reason)
    for kind, most in LARGEST.items():
        check_range(changes.get(kind), f"--{kind}", most)
    if "key" in changes:
        check_key(changes["key"], issued)
    for text, credit in accepted.items():
        check_range(credit, "--credit", 1)
        check_accepted(text, issued)
    made = [replace(blank, kind=kind, value=value) for kind, value in changes.items()]
    return made + [
        replace(blank, kind="accept", value=c, about=text) for text, c in accepted.items()
    ]


def withdrawals(context: DecisionContext, label: str, student: str | None) -> list[Decision]:
    scope, [(problem, part), *_] = reach(context, label, student)
    standing = [
        decision
        for decision in read_decisions(context.stored.folder).standing()
        if decision.kind in WORDS and decision.subject[1:4] == (scope, problem.ref, part.name)
    ]
    if not standing:
        cure = "Name the student too, if it was made for one paper."
        raise InputError("", f"part {part.label} has no amendment to withdraw", cure)
    return [replace(decision, value=None, reason="") for decision in standing]


def reach(context: DecisionContext, label: str, student: str | None) -> tuple[str, Issued]:
    """The id of the paper to amend ("" for all), and the part on each affected paper."""
    run = context.stored.run
    scope = paper_id(context.students.require(student)) if student else ""
    everyone = [*map(version_paper, run.versions)] or [each.id for each in run.students]
    papers = [scope] if scope else everyone
    return scope, [find_part(context.stored.paper(paper), label) for paper in papers]


def check_key(text: str, issued: Issued) -> None:
    part = issued[0][1]
    if not kind_of(part.key).takes_typed_key:
        cause = f"part {part.label} is judged against its model, which a typed key cannot replace"
        raise InputError("--key", cause, "Use --accept for another answer, or --everyone.")
    check_fits_all(text, issued, "--key")
    for problem, part in issued:
        filled = with_numbers(text, problem.parameters)
        if fault := fault_as_key(rekeyed(part.key, filled)):
            cure = f"Write it as an answer is typed. The key now is: {part.key.text}"
            raise InputError("--key", f"{filled!r} cannot be a key ({fault})", cure)


def check_accepted(text: str, issued: Issued) -> None:
    if not text.strip():
        raise InputError("--accept", "the answer is empty", "Use --everyone to give all credit.")
    check_fits_all(text, issued, "--accept")
    for problem, _ in issued:
        with_numbers(text, problem.parameters)


def check_fits_all(text: str, issued: Issued, flag: str) -> None:
    """Refuse one fixed answer for a part whose key differs from paper to paper."""
    problem, part = issued[0]
    if FORMULA.search(text) or len({other.key.text for _, other in issued}) == 1:
        return
    cure = (
        "Give --student to amend one paper, or write each number as a formula in double braces, "
        f"such as {{{{sqrt(k/m)}}}} rad/s. It may use {', '.join(problem.parameters)}, in SI units."
    )
    raise InputError(flag, f"the key of {part.label} differs from paper to paper", cure)


def fault_as_key(key: Key) -> str:
    try:
        verdict = judge(key.text, key)
    except ValueError as error:
        return str(error).splitlines()[0].rstrip(".")
    return "" if verdict.status == "correct" else verdict.message.rstrip(".")
