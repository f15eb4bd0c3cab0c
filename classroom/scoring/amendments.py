"""Applies the instructor's amendments to a part. The issued paper is never changed."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from dashpot.classroom.intake.attempts import squeezed
from dashpot.errors import InputError
from dashpot.grader.details import without_details
from dashpot.grader.judge import judge
from dashpot.grader.key import Key, per_key
from dashpot.grader.kinds.table import kind_of
from dashpot.grader.verdict import Verdict
from dashpot.notation.evaluation import evaluate
from dashpot.notation.names import Vocabulary, canonical_name
from dashpot.notation.reading import parse_expression
from dashpot.record.decisions import Decision
from dashpot.record.run import IssuedPart, IssuedProblem, Paper

WORDS = {
    "key": "key corrected to {value}",
    "accept": "{about} accepted for {value:.0%} of the credit",
    "points": "now worth {value:g} points",
    "rtol": "relative tolerance set to {value:g}",
    "atol": "absolute tolerance set to {value:g}",
    "everyone": "everyone gets at least {value:.0%} of the credit",
}
FORMULA = re.compile(r"\{\{(.+?)\}\}")


@dataclass(frozen=True)
class AmendedPart:
    part: IssuedPart
    accepted: tuple[tuple[str, float], ...] = ()  # other answers, each with its credit
    least: float = 0  # the credit that everyone gets
    basis: tuple[str, ...] = ()


def amended(
    part: IssuedPart, problem: IssuedProblem, amendments: Iterable[Decision]
) -> AmendedPart:
    result = AmendedPart(part)
    # One for a single paper is applied after one for the class, and so prevails.
    for amendment in sorted(amendments, key=lambda each: (bool(each.student), each.kind)):
        if (amendment.problem, amendment.part) == (problem.ref, part.name):
            result = applied(result, amendment, problem.parameters)
            result = replace(result, basis=(*result.basis, in_words(amendment)))
    return result


def amendments_among(standing: Iterable[Decision]) -> list[Decision]:
    return [each for each in standing if each.kind in WORDS]


def reaching(paper: Paper, amendments: Iterable[Decision]) -> list[Decision]:
    """The amendments that apply to a paper: those for the whole class, and its own."""
    return [each for each in amendments if each.student in ("", paper.id)]


def amended_paper(paper: Paper, amendments: Iterable[Decision]) -> Paper:
    own = reaching(paper, amendments)
    problems = (
        replace(problem, parts=tuple(amended(part, problem, own).part for part in problem.parts))
        for problem in paper.problems
    )
    return replace(paper, problems=tuple(problems))


def in_words(amendment: Decision) -> str:
    words = WORDS[amendment.kind].format(value=amendment.value, about=amendment.about)
    return f"{words} ({amendment.reason})" if amendment.reason else words


def applied(
    so_far: AmendedPart, amendment: Decision, parameters: Mapping[str, float]
) -> AmendedPart:
    part, value = so_far.part, amendment.value
    match amendment.kind:
        case "everyone":
            return replace(so_far, least=value)
        case "accept":
            other = (with_numbers(amendment.about, parameters), value)
            return replace(so_far, accepted=(*so_far.accepted, other))
        case "points":
            return replace(so_far, part=replace(part, points=value))
        case "key":
            key = rekeyed(part.key, with_numbers(value, parameters))
        case _:
            key = with_tolerance(part.key, amendment.kind, value)
    return replace(so_far, part=replace(part, key=key))


@per_key(64)
def rekeyed(key: Key, text: str) -> Key:
    """The key with a new answer. The old one's mistakes and follow-through are dropped."""
    details = {name: value for name, value in key.details.items() if name != "leaders"}
    return replace(key, text=text, details=details, mistakes=(), follows={})


@per_key()
def with_tolerance(key: Key, name: str, value: float) -> Key:
    """The key with a new tolerance, which also replaces that of each of its values."""
    details = dict(key.details)
    if "members" in details:
        members = details["members"].items()
        details["members"] = {member: {**rules, name: value} for member, rules in members}
    return replace(key, details=details, **{name: value})  # type: ignore[arg-type]


def with_numbers(text: str, parameters: Mapping[str, float]) -> str:
    """Each `{{formula}}` becomes its value on this paper, in SI units."""
    values = {canonical_name(name): value for name, value in parameters.items()}

    def number(found: re.Match[str]) -> str:
        try:
            return f"{evaluate(parse_expression(found[1], Vocabulary(tuple(values))), values):.8g}"
        except (ArithmeticError, KeyError):
            cause = "this formula has no value on some paper"
        except InputError as error:
            cause = error.cause
        raise InputError(found[0], cause, f"Write a formula in {', '.join(values)}.")

    return FORMULA.sub(number, text)


def with_accepted(verdict: Verdict, answer: str, amendment: AmendedPart) -> Verdict:
    """The verdict, raised if the instructor has accepted this answer for more credit."""
    for text, credit in amendment.accepted:
        if not answer or (verdict.credit or 0) >= credit:
            continue
        if squeezed(answer) == squeezed(text) or is_equal(answer, text, amendment.part.key):
            words = "This answer was accepted by the instructor."
            status = "correct" if credit == 1 else "incorrect"
            verdict = Verdict(status, credit, verdict.read_as, words, words)  # type: ignore[arg-type]
    return verdict


def is_equal(answer: str, other: str, key: Key) -> bool:
    # A stored model would overrule the other answer.
    alone = key if kind_of(key).takes_typed_key else without_details(key)
    try:
        return judge(answer, rekeyed(alone, other)).status == "correct"
    except ValueError:  # text that cannot serve as a key is accepted letter for letter
        return False
