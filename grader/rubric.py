"""A part's rubric: its typical mistakes, each with its cause, its credit and its answer.

An item's credit is what the grader gives to that answer, so paper and typed work are marked alike.
"""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from string import ascii_uppercase

from dashpot.grader.credit import Policy
from dashpot.grader.details import ModelDetails
from dashpot.grader.diagnosis.members import NO_VALUE, member_keys
from dashpot.grader.diagnosis.mistakes import share_of_zeros, wrong_models
from dashpot.grader.diagnosis.units import taking_bare_numbers
from dashpot.grader.key import Key, Mistake, per_key
from dashpot.grader.kinds.table import kind_of
from dashpot.grader.problem import grade_problem
from dashpot.notation.engineering.named import widened
from dashpot.notation.printers.printing import to_text
from dashpot.notation.reading import parse_expression, parse_matrix
from dashpot.notation.values.substitution import rounded, substituted

# The other small letters are the marking page's commands, and the keys of markers' own items.
SHORTCUTS = f"123456789adeghijlm{ascii_uppercase}"
MISSING_UNIT = "missing-unit"
_LONG_NUMBER = re.compile(r"(?<![\w.])\d+\.\d{4,}(?:e[-+]?\d+)?")


@dataclass(frozen=True)
class Item:
    id: str
    cause: str  # may give the key away; what stands between backticks is code
    credit: float  # of an answer that has this fault alone
    answer: str = ""  # what it leads to, in this paper's numbers
    hint: str = ""  # gives nothing away
    is_model: bool = False  # `answer` is the wrong model's equations, which an answer restates
    shown: str = ""  # the lines of `answer` that differ from the key, to four figures
    can_follow: bool = False  # it is not charged again, if an earlier part was charged for it
    shortcut: str = ""


def rubric(key: Key, policy: Policy) -> tuple[Item, ...]:
    """The items of a part, each with its key on the keyboard while those last."""
    typical = filter(None, (item_of(key, policy, id) for id in _typical(key)))
    items = [replace(each, shortcut=SHORTCUTS[n : n + 1]) for n, each in enumerate(typical)]
    return (*items, *filter(None, [item_of(key, policy, MISSING_UNIT)]))


@per_key(256)
def item_of(key: Key, policy: Policy, id: str) -> Item | None:
    """None if the part has no such mistake, or if it gives the right answer here."""
    if id == MISSING_UNIT and taking_bare_numbers(key):
        say = "The unit is missing."
        return Item(id, say, policy.missing_unit, hint=say, shortcut="u")
    if not (mistake := _typical(key).get(id)):
        return None
    answer, true = in_numbers(mistake.answer, key), key.exact_text
    model = ModelDetails.of(key).model
    is_model = bool(model) and mistake in wrong_models(key)
    if model and is_model:
        true, credit = model.equations, policy.recognised_mistake
    else:
        verdict = grade_problem({"": key}, {"": answer}, policy)[""]
        if verdict.status == "correct":
            return None
        is_graded = verdict.status == "incorrect"
        credit = (verdict.credit or 0) if is_graded else policy.recognised_mistake
    shown = _shown(answer, in_numbers(true, key))
    shown = _LONG_NUMBER.sub(lambda found: f"{float(f'{float(found[0]):.4g}'):g}", shown)
    can_follow = not share_of_zeros(key, [id])
    return Item(id, mistake.say, credit, answer, mistake.hint, is_model, shown, can_follow)


@per_key()
def _typical(key: Key) -> Mapping[str, Mistake]:
    found: dict[str, Mistake] = {}
    for mistake in kind_of(key).typical_mistakes(key):
        id = mistake.id
        while id in found:  # one mistake may be listed with several answers
            id += "'"
        found[id] = mistake
    return found


def _shown(answer: str, true: str) -> str:
    lines = [line for line in answer.split("; ") if line not in true.split("; ")]
    is_named = all(re.search(" = |: ", line) for line in lines)  # a set is shown whole
    return "; ".join(lines) if lines and is_named else answer


def in_numbers(text: str, key: Key) -> str:
    """A key that is posed in numbers keeps its mistakes in symbols."""
    if not key.is_put_in_numbers or "\n" in text:
        return text
    values = dict(key.names.numbers)
    vocabulary = widened(key.names.vocabulary, re.findall(r"(?:^|; )(\w+) = ", text))
    with_units = {name for name, each in member_keys(key).items() if each.kind == "quantity"}

    def filled(side: str) -> str:
        if not values.keys().isdisjoint(re.findall(r"\w+", side)):
            with suppress(*NO_VALUE):
                parse = parse_matrix if side.startswith("[") else parse_expression
                done = to_text(rounded(substituted(parse(side, vocabulary), values)))
                return done[1:-1] if re.match(r"\[(?!\[)", side) else done
        return side

    def line_of(line: str) -> str:
        first, *others = line.split(" = ")
        if others and first in with_units:
            return line
        is_name = others and re.fullmatch(r"\w+", first)
        return " = ".join((first if is_name else filled(first), *map(filled, others)))

    return "; ".join(map(line_of, text.split("; ")))
