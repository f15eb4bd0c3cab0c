"""Builds the decisions of `dashpot amend`, and checks that they work on every affected paper."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from dashpot.classroom.decisions.context import DecisionContext, find_part
from dashpot.classroom.decisions.rulings import check_range
from dashpot.classroom.scoring.amendments import amendments_among
from dashpot.classroom.scoring.corrected_keys import corrected_key, filled
from dashpot.classroom.scoring.results import RESULTS_FILE
from dashpot.decoding import decode
from dashpot.errors import InputError
from dashpot.grader.claims import asked_by
from dashpot.grader.judge import judge, read_as, require_case
from dashpot.grader.key import Key
from dashpot.grader.kinds.choice import NUMBERED, ChoiceDetails, lettered, numbers_of
from dashpot.grader.kinds.state_space.true_rows import key_model
from dashpot.grader.kinds.table import kind_of
from dashpot.notation.values.placeholders import PLACEHOLDER, check_braces
from dashpot.record.decisions import Decision, read_decisions
from dashpot.record.run import IssuedPart, IssuedProblem, Student, paper_id, version_paper

LONGEST_KEY_FILE = 100_000  # bytes
LARGEST = {"points": 10_000, "rtol": 1, "atol": 1e12}
_BY_NUMBER = (
    "Give --student to amend one paper, or name the option by its place in the problem's file, "
    'as "#2" for the second.'
)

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
    standing = standing_on(context, problem.ref, part.name)
    if own := [decision for decision in standing if decision.student == scope]:
        return [replace(decision, value=None, reason="") for decision in own]
    cause, cure = f"part {part.label} has no amendment to withdraw", "Check the label."
    if papers := sorted({decision.student for decision in standing}):
        cause += f" for {scope or 'the class'}"
        cure = f"It has one for {', '.join(each or 'the class' for each in papers)}. "
        cure += "Give --student for one paper, and leave it out for the class."
    raise InputError("", cause, cure)


def standing_on(context: DecisionContext, problem: str, part: str) -> list[Decision]:
    standing = amendments_among(read_decisions(context.stored.folder).standing())
    return [each for each in standing if (each.problem, each.part) == (problem, part)]


def reach(context: DecisionContext, label: str, student: str | None) -> tuple[str, Issued]:
    """The id of the paper to amend ("" for all), and the part on each affected paper."""
    run = context.stored.run
    versions = {name: version_paper(x) for x in run.versions for name in (x, version_paper(x))}
    scope = ""
    if student in versions and all(each.id != student for each in run.students):
        scope = versions[str(student)]
    elif student:
        scope = paper_id(as_answered(context, context.students.require(student)))
    return scope, [find_part(context.stored.paper(id), label) for id in papers_in(context, scope)]


def papers_in(context: DecisionContext, scope: str) -> list[str]:
    run = context.stored.run
    everyone = [*map(version_paper, run.versions)] or [each.id for each in run.students]
    return [scope] if scope else everyone


def as_answered(context: DecisionContext, student: Student) -> Student:
    """The student, with the version that they were graded on in place of the listed one."""
    if not student.version or not (context.graded / RESULTS_FILE).is_file():
        return student
    result = context.results.by_id.get(student.id)
    letters = {version_paper(letter): letter for letter in context.stored.run.versions}
    return replace(student, version=letters.get(result.paper if result else "", student.version))


def key_in_file(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(LONGEST_KEY_FILE + 1)
        text = decode(data[:LONGEST_KEY_FILE], path.name, "symbols")
    except OSError as error:
        cause = f"it cannot be read ({error.strerror})"
        raise InputError("", cause, "Give the file that holds the key.", str(path)) from None
    except UnicodeError:
        text = "\0"
    if len(data) > LONGEST_KEY_FILE or "\0" in text or text.startswith("{\\rtf"):
        cause = f"this is not plain text of up to {LONGEST_KEY_FILE // 1000} kB"
        raise InputError("", cause, "Save the key alone, as a .txt, .m or .py file.", str(path))
    return "\n".join(text.removeprefix("\ufeff").strip().splitlines())


def check_key(text: str, issued: Issued) -> None:
    if not text.strip():
        raise InputError("--key", "the key is empty", "Write it as an answer is typed.")
    check_braces(text, "--key")
    check_fits_all(text, issued, "--key")
    for problem, part in issued:
        typed = filled(text, part.key, problem.parameters)
        if fault := fault_as_key(text, problem, part):
            cure = f"Write it as an answer is typed. The key now is: {part.key.text}"
            raise InputError("--key", f"{typed!r:.200} cannot be a key ({fault})", cure)


def check_accepted(text: str, issued: Issued) -> None:
    if not text.strip():
        raise InputError("--accept", "the answer is empty", "Use --everyone to give all credit.")
    check_fits_all(text, issued, "--accept")
    for problem, part in issued:
        filled(text, part.key, problem.parameters)


def check_fits_all(text: str, issued: Issued, flag: str) -> None:
    """Refuse one fixed answer for a part whose key differs from paper to paper."""
    problem, part = issued[0]
    if ChoiceDetails.of(part.key).order:
        _check_names_one_option(text, [each.key for _, each in issued], flag)
        if NUMBERED.search(text):
            return
    if PLACEHOLDER.search(text) or len({other.key.text for _, other in issued}) == 1:
        return
    cure = (
        "Give --student to amend one paper, or write each number as a formula in double braces, "
        f"such as {{{{sqrt(k/m)}}}} rad/s. It may use {', '.join(problem.parameters)}, in SI units."
    )
    cure = _BY_NUMBER if ChoiceDetails.of(part.key).order else cure
    raise InputError(flag, f"the key of {part.label} differs from paper to paper", cure)


def _check_names_one_option(text: str, keys: Sequence[Key], flag: str) -> None:
    """Refuse a letter for shuffled choices: it is another option on each paper."""
    if len({numbers_of(read_as(lettered(text, key), key).read_as, key) for key in keys}) > 1:
        cause = f"the choices are shuffled, so {text!r:.60} is not the same one on every paper"
        raise InputError(flag, cause, _BY_NUMBER)


def _unit_left_out(old: Key, new: Key) -> str:
    """The unit of an issued value that the new key gives as a bare number."""

    def units(key: Key) -> dict[str, str]:
        asked = asked_by(key)
        members = (asked.members or {"": asked}) if asked else {}
        return {name: each.unit.text for name, each in members.items() if each.unit is not None}

    before, bare = units(old), [name for name, unit in units(new).items() if not unit]
    return next((before[name] for name in bare if before.get(name, "") not in ("", "%", "dB")), "")


def fault_as_key(text: str, problem: IssuedProblem, part: IssuedPart) -> str:
    if kind_of(part.key).is_manual:
        return ""
    try:
        key = corrected_key(part.key, text, problem.parameters, ())
        require_case(key)
        if unit := _unit_left_out(part.key, key):
            return f"it has no unit, and the issued key is in {unit}"
        verdict = judge(key.text, key)
        if key.kind == "state_space" and not key_model(key).model.states:
            return "it must name its states, as in x = [x_1, x_1']"
    except ValueError as error:
        return str(error).splitlines()[0].rstrip(".")
    return "" if verdict.status == "correct" else verdict.message.rstrip(".")
