"""Turns a formula, an equation or a diagram into a choice among its typical mistakes."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import combinations, islice

from dashpot.generator.quizzes.merging import merged
from dashpot.generator.quizzes.questions import MOST_FOR_A_MISTAKE, Option, UnfitError
from dashpot.generator.quizzes.tidying import as_typed, tidied, typeset
from dashpot.grader.credit import Policy
from dashpot.grader.diagnosis.members import NO_VALUE
from dashpot.grader.judge import judge
from dashpot.grader.key import Key, per_key, with_text
from dashpot.grader.kinds.table import kind_of
from dashpot.grader.problem import grade_problem
from dashpot.grader.rubric import Item, in_numbers
from dashpot.problems.sampling.chance import Chance

FEWEST_WRONG, MOST_WRONG = 2, 3
CONSIDERED = 8  # mistakes, among which two are sought that can be made together
FIGURES = (4, 6, 10)  # the first that keeps the key right


@dataclass(frozen=True)
class _Style:
    """How all the options of one question are written."""

    key: Key
    figures: int  # 0 if they are left as they stand
    given: Collection[str]  # the members that are asked as numbers, and are right in each option

    def text(self, answer: str) -> str:
        if self.given:
            lines = {line.partition(" = ")[0]: line for line in answer.split("; ")}
            true = {line.partition(" = ")[0]: line for line in self.key.text.split("; ")}
            answer = "; ".join(x if n in self.given else lines.get(n, x) for n, x in true.items())
        return tidied(self.key, answer, self.figures) if self.figures else answer

    def asked(self, text: str) -> str:
        return "; ".join(x for x in text.split("; ") if x.partition(" = ")[0] not in self.given)


def mistaken_options(
    key: Key, items: Sequence[Item], given: Collection[str], policy: Policy, chance: Chance
) -> tuple[Option, ...]:
    """The right option and some wrong ones, shuffled. A variant's parts share one `chance`."""
    # A key in numbers is written afresh from its symbols, as its mistakes are.
    keys = (in_numbers(key.exact_text, key), key.text)
    ways = ((_Style(key, figures, given), text) for text in keys for figures in (*FIGURES, 0))
    for style, text in ways:
        if _status(key, true := style.text(text)) == "correct":
            break
    else:
        raise UnfitError("its key is not an answer that could be shown")
    is_typeset = bool(typeset(style.asked(true), key))

    def option(text: str, credit: float, feedback: str = "") -> Option:
        asked = style.asked(text)
        return Option(
            typeset(asked, key) if is_typeset else as_typed(asked), credit, feedback, text
        )

    def wrong_options() -> Iterator[Option]:
        found: list[Option] = []
        for item in _in_order(items, chance):
            # A choice can be guessed, so the policy must say that its mistakes earn something.
            credit = min(item.credit, MOST_FOR_A_MISTAKE) * policy.reward_guessable
            if _is_new(new := option(style.text(item.answer), credit, item.cause), found, key):
                found.append(new)
                yield new

    wrong = list(islice(wrong_options(), CONSIDERED))
    if len(wrong) < FEWEST_WRONG:
        known = "only one typical mistake" if wrong else "no typical mistake"
        raise UnfitError(f"it has {known} to offer as a wrong option, and a choice needs two")
    misfit = partial(_misfit, true, chance.fork("place").below(MOST_WRONG + 1))
    # Where each option has one fault, the right one is what they have in common. With both faults
    # in a fourth option, nothing marks it out.
    squares = [
        (one, other, option(style.text(text), 0, _both(one.feedback, other.feedback)))
        for one, other in combinations(wrong, 2)
        if one.feedback != other.feedback and (text := merged(true, one.text, other.text, key))
    ]
    sound = (x for x in sorted(squares, key=misfit) if _is_new(x[-1], x[:-1], key))
    chosen = next(sound, None) or min(combinations(wrong, min(len(wrong), MOST_WRONG)), key=misfit)
    return tuple(chance.fork(true).shuffled([option(true, 1), *chosen]))


def _both(one: str, other: str) -> str:
    """Two causes, with any sentence that they share said once."""
    return " ".join(dict.fromkeys(re.split(r"(?<=\.) (?=[A-Z])", f"{one} {other}")))


def _misfit(true: str, place: int, others: Sequence[Option]) -> tuple[int, int]:
    """How much the right option stands out from these, by its length or as their average.

    `place` is drawn, so that it is the shortest, or the longest, or the average, only by chance.
    """
    texts = [each.text for each in others]
    odd = sum(not 0.5 <= (len(each) + 8) / (len(true) + 8) <= 2 for each in texts)
    shorter, no_longer = (sum(len(x) < len(true) + tie for x in texts) for tie in (0, 1))
    bags = [Counter(re.findall(r"[\w.]+|\S", each)) for each in (true, *texts)]
    own, *rest = (sum(((one - x) + (x - one)).total() for x in bags) for one in bags)
    is_average = own < min(rest) and place != 1
    return odd, max(shorter - place, place - no_longer, 0) + 2 * is_average


def _in_order(items: Sequence[Item], chance: Chance) -> list[Item]:
    """The mistakes at random, but alike in all parts, so that no part points to another's key."""

    def rank(item: Item) -> tuple[int, int]:
        family = ":".join(item.id.split(":")[:2])
        return chance.fork(family).below(2**32), chance.fork(item.id).below(2**32)

    return sorted(items, key=rank)


def _is_new(option: Option, others: Sequence[Option], key: Key) -> bool:
    """Whether an option can be shown, is wrong, and is none of the others in another form."""
    if not option.lines or any(option.lines == each.lines for each in others):
        return False
    if _status(key, option.text) != "incorrect":
        return False
    return not any(_is_same(key, option.text, each.text) for each in others)


@per_key(512)
def _status(key: Key, answer: str) -> str:
    return judge(answer, key).status


@per_key(512)
def _is_same(key: Key, one: str, other: str) -> bool:
    with suppress(*NO_VALUE, ValueError):  # a mistake need not be fit to be a key
        return kind_of(key).takes_typed_key and _status(with_text(key, other), one) == "correct"
    return False


@per_key()
def miswirings(key: Key, policy: Policy) -> tuple[Item, ...]:
    """Block diagrams with one sign or gain changed. Their listed mistakes are only equations."""
    lines, typical = key.text.split("; "), {each.id for each in key.mistakes}
    items = []
    for place, line in enumerate(lines):
        for changed in _changed(line):
            answer = "; ".join((*lines[:place], changed, *lines[place + 1 :]))
            verdict = grade_problem({"": key}, {"": answer}, policy)[""]
            if verdict.status == "incorrect":
                items.append(Item(verdict.mistake, verdict.message, verdict.credit or 0, answer))
    recognised = [each for each in items if each.id in typical]
    return tuple(recognised if len(recognised) >= FEWEST_WRONG else items)


def _changed(line: str) -> Iterator[str]:
    for sign in re.finditer(r"(?<= )[-+](?= |$)", line):
        yield line[: sign.start()] + "+-"[sign[0] == "+"] + line[sign.end() :]
    if (undivided := re.sub(r"= \(?1/(\w+)\)?(?=\*|$)", r"= \1", line)) != line:
        yield undivided
