"""The kind `set`: members in any order, such as poles. A repeated member counts each time."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from dashpot.grader.algebra.budget import Budget
from dashpot.grader.algebra.sampling import Comparison
from dashpot.grader.algebra.space import Space
from dashpot.grader.details import FormulaDetails
from dashpot.grader.key import Key, per_key
from dashpot.grader.kinds.formulas import KeyFormulas
from dashpot.grader.kinds.kind import Kind, form_of, key_reading
from dashpot.grader.kinds.quantity import QuantityDetails, mismatch, value_of
from dashpot.grader.kinds.verdicts import REVIEW, correct, incorrect, out_of_terms
from dashpot.grader.verdict import Verdict
from dashpot.notation.answers import Reading, read_set
from dashpot.notation.finding.kinds.formulas import SET
from dashpot.notation.pieces import last_member, listed, unwrapped
from dashpot.notation.printers.printing import to_text
from dashpot.notation.quantities import Quantity, as_quantity
from dashpot.notation.spelling import passage_of
from dashpot.notation.tree import Number, Power, Sum, Tree
from dashpot.notation.units import Unit


@dataclass(frozen=True)
class SetDetails(FormulaDetails, QuantityDetails):
    """The members are all formulas, or all quantities."""


def _form(key: Key) -> dict[str, Any]:
    pieces = listed(unwrapped(passage_of(key.text), "{["))
    # A current called i varies, so it is not the i of a pole.
    constants = () if SetDetails.of(key).unit else key.names.vocabulary.symbols
    found = [as_quantity(last_member(piece), "+", constants) for piece in pieces]
    numbers = None not in found
    needs_unit = numbers and any(each and each.unit.powers for each in found)
    return SetDetails.of(key).form | {"numbers": numbers, "needs_unit": needs_unit}


@per_key()
def _formulas(key: Key) -> KeyFormulas | None:
    """The key's members as formulas, or None if they are quantities."""
    members = key_reading(key, KIND).value
    if not form_of(key, KIND).extra["numbers"]:
        return KeyFormulas.of(key, members)
    for member in members:
        value_of(member.number, Budget())
    return None


def _compare(reading: Reading, key: Key, budget: Budget) -> Verdict:
    """Credit is the share of matched members, less any beyond the key's number."""
    given, wanted = reading.value, key_reading(key, KIND).value
    if len(given) >= 2 * len(wanted) + 2:
        return incorrect("There are too many members.", f"the key has {len(wanted)}")
    formulas = _formulas(key)
    if not formulas:
        given = [_as_the_key(member, wanted) for member in given]
        faults = [[mismatch(one, goal, key, budget) for goal in wanted] for one in given]
        for row in faults:
            if all(row) and (unsure := [f for f in row if f and f.status != "incorrect"]):
                return unsure[0]
        table = [[Comparison(not fault) for fault in row] for row in faults]
        names = [member.text for member in given]
    elif refusal := out_of_terms(given, key):
        return refusal
    else:
        formulas = formulas.fork(budget)
        table = [[formulas.compare(one, goal, True) for goal in formulas.trees] for one in given]
        names = [to_text(member) for member in given]
    matched = _matching(table)
    if len(matched) == len(given) == len(wanted):
        return correct(any(table[row][column].sampled for column, row in matched.items()))
    left = [member for row, member in enumerate(given) if row not in matched.values()]
    if formulas and len(given) == len(wanted) and 1 < len(left) <= 4:
        goals = [goal for column, goal in enumerate(formulas.trees) if column not in matched]
        if _same_power_sums(left, goals, formulas.space):
            return correct(sampled=True)
    if any(found.equal is None for row in table for found in row):
        return REVIEW
    credit = max(0, len(matched) - max(0, len(given) - len(wanted))) / len(wanted)
    strays = [name for row, name in enumerate(names) if row not in matched.values()]
    if not strays:
        return incorrect("Something is missing.", f"the key has {len(wanted)} members", credit)
    hint = f"{strays[0][:80]} does not belong, or is given too often."
    return incorrect(hint, f"the key is {key_reading(key, KIND).text}", credit)


def _as_the_key(member: Quantity, wanted: Sequence[Quantity]) -> Quantity:
    """Poles are rates, whether or not the key says so."""
    unsaid = not any(goal.unit.powers for goal in wanted) and member.unit.text in ("1/s", "rad/s")
    return Quantity(member.number, Unit()) if unsaid else member


def _same_power_sums(given: Sequence[Tree], wanted: Sequence[Tree], space: Space) -> bool:
    """Whether the sets are equal though members trade places, as ±sqrt(d) and ±i sqrt(-d) do."""

    def total(members: Sequence[Tree], power: int) -> Tree:
        return Sum(tuple(Power(member, Number(str(power))) for member in members))

    powers = range(1, len(given) + 1)
    return all(space.same(total(given, n), total(wanted, n), True).equal for n in powers)


def _matching(table: Sequence[Sequence[Comparison]]) -> dict[int, int]:
    """The row for each column, in a largest one-to-one matching."""
    matched: dict[int, int] = {}

    def place(row: int, tried: set[int]) -> bool:
        for column, found in enumerate(table[row]):
            if found.equal and column not in tried:
                tried.add(column)
                if column not in matched or place(matched[column], tried):
                    matched[column] = row
                    return True
        return False

    for row in range(len(table)):
        place(row, set())
    return matched


KIND = Kind(
    read_set,
    _compare,
    SetDetails,
    _form,
    _formulas,
    finder=SET,
    how_to_type="All of them, in any order, with ; between them.",
    can_be_member=True,
    constants=("i", "j"),
)
