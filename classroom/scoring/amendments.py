"""Applies the instructor's amendments to a part. The issued paper is never changed."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from dashpot.classroom.intake.attempts import squeezed
from dashpot.classroom.scoring.corrected_keys import corrected_key, filled, is_right
from dashpot.classroom.scoring.followed_keys import Source, Sources, followed_verdict, used_sources
from dashpot.classroom.scoring.round_off import doubted
from dashpot.grader.details import without_details
from dashpot.grader.key import Key, per_key
from dashpot.grader.kinds.table import kind_of
from dashpot.grader.verdict import Verdict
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


@dataclass(frozen=True)
class AmendedPart:
    part: IssuedPart
    accepted: tuple[tuple[str, float], ...] = ()  # other answers, each with its credit
    least: float = 0  # the credit that everyone gets
    basis: tuple[str, ...] = ()
    values: Mapping[str, float] = field(default_factory=dict)  # of its problem, on this paper
    sources: Sources = ()  # the earlier parts that were corrected
    is_corrected: bool = False


def amended(
    part: IssuedPart, problem: IssuedProblem, amendments: Iterable[Decision]
) -> AmendedPart:
    # One for a single paper is applied after one for the class, and so prevails.
    own = [each for each in amendments if each.problem == problem.ref]
    own.sort(key=lambda each: (bool(each.student), each.kind))
    sources: Sources = ()
    for earlier in problem.parts if own else ():
        if earlier.name == part.name:
            break
        result = _amended(earlier, problem, own, sources)
        if result.is_corrected and not is_unchanged(earlier.key, result.part.key):
            sources += (Source(earlier.name, earlier.label, earlier.key, result.part.key),)
    return _amended(part, problem, own, sources)


def _amended(
    part: IssuedPart, problem: IssuedProblem, amendments: Sequence[Decision], sources: Sources
) -> AmendedPart:
    result = AmendedPart(part, values=problem.parameters, sources=sources)
    own = [each for each in amendments if each.part == part.name]
    # Only the key that prevails is applied, so that it is fitted to the issued one.
    keys = [each for each in own if each.kind == "key"]
    for amendment in keys[-1:] + [each for each in own if each.kind != "key"]:
        result = applied(result, amendment)
    return replace(result, basis=tuple(map(in_words, own)))


@per_key(16)
def is_unchanged(issued: Key, corrected: Key) -> bool:
    """Whether a correction only respells the key."""
    return is_right(corrected.text, with_tolerance(issued, "rtol", 1e-6))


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
    first, *more = words.splitlines()  # a function has many lines
    words = first + " ..." * bool(more)
    return f"{words} ({amendment.reason})" if amendment.reason else words


def applied(so_far: AmendedPart, amendment: Decision) -> AmendedPart:
    part, value = so_far.part, amendment.value
    match amendment.kind:
        case "everyone":
            return replace(so_far, least=value)
        case "accept":
            other = (filled(amendment.about, part.key, so_far.values), value)
            return replace(so_far, accepted=(*so_far.accepted, other))
        case "points":
            return replace(so_far, part=replace(part, points=value))
        case "key":
            key = corrected_key(part.key, value, so_far.values, so_far.sources)
            return replace(so_far, part=replace(part, key=key), is_corrected=True)
    return replace(so_far, part=replace(part, key=with_tolerance(part.key, amendment.kind, value)))


@per_key()
def with_tolerance(key: Key, name: str, value: float) -> Key:
    """The key with a new tolerance, which also replaces that of each of its values."""
    details = dict(key.details)
    if "members" in details:
        members = details["members"].items()
        details["members"] = {member: {**rules, name: value} for member, rules in members}
    return replace(key, details=details, **{name: value})  # type: ignore[arg-type]


def with_accepted(verdict: Verdict, answer: str, amendment: AmendedPart) -> Verdict:
    """The verdict, raised if the answer was accepted, or follows from a corrected earlier key."""
    if answer and verdict.status != "correct" and not amendment.is_corrected:
        verdict = doubted(verdict, answer, amendment.part.key, amendment.values)
        verdict = with_followed(verdict, answer, amendment)
    for text, credit in amendment.accepted:
        if not answer or (verdict.credit or 0) >= credit:
            continue
        if squeezed(answer) == squeezed(text) or is_equal(answer, text, amendment.part.key):
            words = "This answer was accepted by the instructor."
            status = "correct" if credit == 1 else "incorrect"
            verdict = Verdict(status, credit, verdict.read_as, words, words)  # type: ignore[arg-type]
    return verdict


def with_followed(verdict: Verdict, answer: str, amendment: AmendedPart) -> Verdict:
    key, sources = amendment.part.key, amendment.sources
    if not (followed := followed_verdict(answer, key, sources)):
        return verdict
    labels = " and ".join(sorted(each.label for each in used_sources(key, sources)))
    words = f"This follows correctly from the corrected key of {labels}."
    return replace(followed, message=words, hint=words, follow_through=False)


def is_equal(answer: str, other: str, key: Key) -> bool:
    # A stored model would overrule the other answer.
    alone = key if kind_of(key).takes_typed_key else without_details(key)
    # Text that cannot serve as a key is accepted only letter for letter.
    return is_right(answer, _as_key(alone, other))


@per_key(64)
def _as_key(key: Key, text: str) -> Key:
    details = {name: value for name, value in key.details.items() if name != "leaders"}
    return replace(key, text=text, details=details, mistakes=(), follows={})
