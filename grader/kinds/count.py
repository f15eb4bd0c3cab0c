"""The kind `count`: a whole number, in figures or in words."""

from dashpot.grader.algebra.balls import Point, is_nonzero, precision
from dashpot.grader.algebra.budget import Budget
from dashpot.grader.algebra.domain import Domain
from dashpot.grader.key import Key
from dashpot.grader.kinds.kind import Kind, key_reading
from dashpot.grader.kinds.quantity import value_of
from dashpot.grader.kinds.verdicts import correct, incorrect
from dashpot.grader.verdict import Verdict
from dashpot.notation.answers import Reading, read_count
from dashpot.notation.finding.kinds.choices import COUNT


def _compare(reading: Reading, key: Key, budget: Budget) -> Verdict:
    wanted = key_reading(key, KIND)
    value_of(reading.value, budget)
    with precision():
        point = Point(Domain(), budget)
        differs = is_nonzero(point.complex(reading.value) - point.complex(wanted.value))
    return incorrect("The count is wrong.", f"the key is {wanted.text}") if differs else correct()


KIND = Kind(
    read_count,
    _compare,
    how_to_type="A whole number.",
    can_be_member=True,
    has_symbols=False,
    finder=COUNT,
)
