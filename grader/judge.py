"""Grade one answer of any kind.

A doubtful form such as `1/2 m` has one fixed reading. If another reading would change whether the
answer is correct, the student is asked to retype it.
"""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from dashpot.grader.algebra.budget import Budget, OverBudgetError, UndefinedError
from dashpot.grader.claims import LONGEST_SEARCHED, claim_in
from dashpot.grader.details import ModelDetails, NameDetails, renamed, without_details
from dashpot.grader.dimensions import by_dimension
from dashpot.grader.key import Key, per_key, with_text
from dashpot.grader.kinds.kind import Kind, form_of
from dashpot.grader.kinds.letters import refusal_of_spare, refusal_of_transform, twins_in
from dashpot.grader.kinds.table import has_members, kind_named, kind_of
from dashpot.grader.kinds.unrounded import unrounded_verdict
from dashpot.grader.kinds.verdicts import REVIEW, invalid, undecided
from dashpot.grader.kinds.written_forms import ONLY_THE_FORM
from dashpot.grader.verdict import Verdict
from dashpot.notation.answers import Form, Reader, Reading, rephrased
from dashpot.notation.finding.claim import REFERS_ELSEWHERE, UNCLEAR
from dashpot.notation.finding.search import Found
from dashpot.notation.finding.text.english import ELSEWHERE, says
from dashpot.notation.grammar import TOSS_UP
from dashpot.notation.reading import authors_passage
from dashpot.notation.source import Doubt, Passage, UnreadableError
from dashpot.notation.spelling import passage_of

MOST_RIVALS = 40
CHARACTERS_REREAD = 4_000  # in all the rivals of one answer together
_SHOWN = 200  # characters of a reading, in a message
_PASSED_OVER = "It is not clear which line is the result, and the lines do not agree."


@per_key()
def prepare(key: Key) -> tuple[Kind, Form]:
    """Do the work that all answers to this key share. Raises ValueError for a bad key."""
    kind_named(key.kind)
    try:
        kind = kind_of(key)
        form = form_of(key, kind)
        kind.check_key(key)
    except UnreadableError as error:
        raise ValueError(f"The key cannot be read. {error.message}") from None
    except (ValueError, UndefinedError) as error:
        raise ValueError(f"The key cannot be used: {error}.") from None
    except OverBudgetError:
        raise ValueError("The key cannot be used: it is too large to work out.") from None
    return kind, form


def require_case(key: Key) -> None:
    """Raises ValueError for a newly written key with a letter in the wrong case."""
    kind, form = prepare(key)
    try:
        faults = kind.read(authors_passage(key.text), form).faults
    except UnreadableError as error:
        faults = (error,)
    if faults:
        raise ValueError(f"The key cannot be read. {faults[0].message}")


def public_spec(key: Key) -> dict[str, Any] | None:
    """What `dashpotReader.read` must know of a part, or None if a browser does not read it."""
    if not kind_of(key).is_read_in_browser:
        return None
    form = form_of(key, kind_of(key))
    names: dict[str, Any] = {"symbols": form.vocabulary.symbols, "varying": form.vocabulary.varying}
    names |= {"imaginary": True} if form.vocabulary.imaginary else {}
    names |= {"raised_orders": True} if form.vocabulary.raised_orders else {}
    return {"kind": "values" if has_members(key) else key.kind, **names, **form.extra}


def read_as(answer: str, key: Key) -> Verdict:
    """The strict reading, as on the answer sheet. The status is `invalid` or `review`."""
    kind = kind_of(key)
    try:
        passage = passage_of(rephrased(answer, form_of(key, kind)))
        if not passage.text and not kind.is_manual:
            raise passage.refusal("empty")
        reading = kind.read(passage, form_of(key, kind))
    except UnreadableError as error:
        return invalid(error.message)
    if reading.faults:
        return replace(invalid(reading.faults[0].message), read_as=reading.text)
    return Verdict("review", None, read_as=reading.text)


def judge(answer: str, key: Key, can_retype: bool = False) -> Verdict:
    """The verdict on an answer. Never raises because of the answer; a bad key raises ValueError.

    A hedge goes to the instructor, unless its author is there to retype it.
    """
    prepare(key)
    try:
        found, reading = fixed_reading(key, answer)
    except UnreadableError as error:
        is_elsewhere = not can_retype and says(ELSEWHERE, answer[:LONGEST_SEARCHED])
        return undecided(REFERS_ELSEWHERE) if is_elsewhere else invalid(error.message)
    verdict = _judge_claim(found, key, Budget(), reading)
    doubt = _doubt(found, verdict, key)
    # Nothing need be chosen from an answer in which every line is true.
    is_settled = verdict.status == "correct" and not doubt
    whole = None if is_settled or not found.whole else _judge_claim(found.whole, key, Budget())
    if whole and whole.credit == 1:
        return whole
    if doubt:
        if can_retype:
            return replace(invalid(f"{doubt} Give the one that you mean."), read_as=verdict.read_as)
        verdict = replace(undecided(doubt), read_as=verdict.read_as)
    return replace(verdict, set_aside=found.aside) if found.aside else verdict


def _doubt(found: Found, verdict: Verdict, key: Key) -> str:
    """Why the claim may not be the answer. The key can raise a doubt, but it settles none."""
    if found.doubt or (verdict.status == "correct" and found.doubt_if_right):
        return found.doubt or found.doubt_if_right
    budget = Budget()  # for all the other lines together
    if not all(_is_the_same(each, verdict, key, budget) for each in found.offered):
        return UNCLEAR
    if verdict.status == "incorrect":
        for other in (_judge_claim(each, key, budget) for each in found.earlier):
            if other.status == "correct" or other.message == REVIEW.message:
                return _PASSED_OVER
        return found.doubt_if_wrong
    return ""


def _is_the_same(other: Found, verdict: Verdict, key: Key, budget: Budget) -> bool:
    """Whether another result that is offered only restates the one that was judged."""
    if verdict.status != "correct":
        second = _judge_claim(other, key, budget)
        if second.status == "correct" or not second.read_as:
            return False
        try:
            key = with_text(without_details(key), verdict.read_as)
            prepare(key)
        except ValueError:
            return second.read_as == verdict.read_as
    restated = _judge_claim(other, key, budget)
    return restated.status == "correct" or restated.mistake == ONLY_THE_FORM


def _judge_claim(found: Found, key: Key, budget: Budget, reading: Reading | None = None) -> Verdict:
    kind, form = prepare(key)
    passage = found.passage
    comparer = _Comparer(kind, found.read, form, key, budget)
    fixed = comparer.verdict(passage, reading)
    doubts = list(passage.source.doubts)
    if not doubts or fixed.status == "review" or not fixed.read_as:
        return fixed
    if fixed.status == "correct":
        doubts = [doubt for doubt in doubts if doubt[1] == TOSS_UP]
    elif len(passage.text) > CHARACTERS_REREAD:
        return fixed
    for rival in comparer.rivals(passage, doubts, only_toss_ups=fixed.status == "correct"):
        if (rival.status == "correct") != (fixed.status == "correct"):
            return _ambiguous(fixed, rival)
    return fixed


@per_key(2)
def fixed_reading(key: Key, answer: str) -> tuple[Found, Reading]:
    """The answer's claim and its reading, with each doubtful form read the usual way."""
    prepare(key)
    found, reading = by_dimension(*claim_in(answer, key), key)
    reading = _in_keys_names(reading, key)
    for fault in reading.faults:  # their frames refer to the key
        fault.__traceback__ = fault.__context__ = None
    return found, reading


def _in_keys_names(reading: Reading, key: Key) -> Reading:
    """The reading, with the key's own name for what may also be written another way."""
    same = renamed(reading.text, NameDetails.of(key).also_written or {})
    if same == reading.text or reading.faults:
        return reading
    kind, form = prepare(key)
    return kind.read(passage_of(same), form)


@dataclass(frozen=True)
class _Comparer:
    kind: Kind
    read: Reader
    form: Form
    key: Key
    budget: Budget

    def verdict(self, passage: Passage, reading: Reading | None = None) -> Verdict:
        try:
            reading = reading or _in_keys_names(self.read(passage, self.form), self.key)
        except UnreadableError as error:
            return invalid(error.message)
        try:
            verdict = self.kind.compare(reading, self.key, self.budget)
        except UnreadableError as error:
            verdict = invalid(error.message)
        except UndefinedError as error:
            verdict = invalid(f"The answer cannot be graded, because {error}. Retype it.")
        except OverBudgetError:
            verdict = REVIEW
        if verdict.status in ("incorrect", "review") and passage.source.doubts:
            verdict = refusal_of_spare(passage.source, reading.text, self.key, verdict) or verdict
        if verdict.status == "incorrect":
            refusal = refusal_of_transform(passage.source, reading.text, self.key, verdict)
            verdict = self._with_twins(reading) or refusal or verdict
        if verdict.status == "incorrect" and issubclass(self.kind.details, ModelDetails):
            verdict = unrounded_verdict(reading, self.kind, self.key) or verdict
        if reading.faults and verdict.status in ("correct", "incorrect"):
            message = " ".join(fault.message for fault in reading.faults[:3])
            verdict = replace(invalid(message), credit=verdict.credit)
        return Verdict(**{**vars(verdict), "read_as": verdict.read_as or reading.text})

    def _with_twins(self, reading: Reading) -> Verdict | None:
        """The verdict on an answer that is right but for the case of a subscript."""
        if not (twins := twins_in(reading.text, self.key)):
            return None
        plain = replace(self, read=self.kind.read)
        verdict = plain.verdict(passage_of(renamed(reading.text, twins)))
        return verdict if verdict.status == "correct" else None

    def rivals(
        self, passage: Passage, doubts: list[Doubt], only_toss_ups: bool
    ) -> Iterator[Verdict]:
        """The verdicts on the other readings, first those that read all doubts the same way."""
        source = passage.source
        forms = dict.fromkeys(form for _, form in doubts)
        waiting = deque([frozenset(doubts)] if doubts else [])
        waiting += [frozenset(doubt for doubt in doubts if doubt[1] == form) for form in forms]
        waiting += [frozenset([doubt]) for doubt in doubts[:MOST_RIVALS]]
        tried: set[frozenset[Doubt]] = set()
        most = max(2, min(MOST_RIVALS, CHARACTERS_REREAD // len(source.text)))
        while waiting and len(tried) < most and not (tried and self.budget.strained):
            chosen = waiting.popleft()
            if chosen in tried:
                continue
            tried.add(chosen)
            other = replace(source, rivals=source.rivals | chosen, doubts={})
            verdict = self.verdict(Passage(other, passage.start, passage.end))
            if verdict.read_as:
                yield verdict
            if only_toss_ups:
                continue
            further = [doubt for doubt in other.doubts if doubt not in other.rivals][:MOST_RIVALS]
            if fresh := [doubt for doubt in further if doubt not in source.doubts]:
                waiting.appendleft(chosen.union(fresh))
            waiting += [chosen | {doubt} for doubt in further]


def _ambiguous(fixed: Verdict, rival: Verdict) -> Verdict:
    first, second = _differing(fixed.read_as, rival.read_as)
    cure = "Retype it with brackets, or with `*`."
    if first.replace(".", "") == second.replace(".", ""):
        cure = "Retype it with a point for decimals, and no comma between thousands."
    message = f"This can be read as {first} or as {second}. {cure}"
    credit = min(fixed.credit or 0.0, rival.credit or 0.0)
    return replace(invalid(message), read_as=fixed.read_as, credit=credit)


def _differing(first: str, second: str) -> tuple[str, str]:
    """The first line in which two readings differ."""
    pairs = zip(first.split("; "), second.split("; "), strict=False)
    lines = next((pair for pair in pairs if pair[0] != pair[1]), (first, second))
    shown = [f"`{line[:_SHOWN]}{'...' * (len(line) > _SHOWN)}`" for line in lines]
    return shown[0], shown[1]
