"""A quick numerical test that rules out most of a part's typical mistakes.

A part has dozens of them, and comparing an answer with one exactly costs as much as grading it.
A mistake that cannot be ruled out here is passed on to that exact comparison.
"""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache

import numpy as np

from dashpot.grader.algebra.balls import seeded, without_rates
from dashpot.grader.algebra.budget import Budget, OverBudgetError
from dashpot.grader.algebra.domain import Domain
from dashpot.grader.algebra.linear import expression_of, residuals_in
from dashpot.grader.algebra.space import space_of
from dashpot.grader.details import FormulaDetails
from dashpot.grader.diagnosis.members import is_overlong
from dashpot.grader.key import Key, per_key
from dashpot.grader.kinds.equations import prepare_equations
from dashpot.grader.kinds.table import has_members, kind_of
from dashpot.grader.kinds.values import members_of
from dashpot.notation.answers import Chain, Reading
from dashpot.notation.quantities import Quantity
from dashpot.notation.source import UnreadableError
from dashpot.notation.tree import Tree, symbol, symbols_in
from dashpot.notation.units import conversion, parse_unit
from dashpot.notation.values.evaluation import evaluate

_EXACT, _ROUNDED = 1e-7, 0.08  # how near counts, without decimals and with them
_NO_VALUE = (ArithmeticError, OverBudgetError, UnreadableError, RecursionError)
_QUANTITY = re.compile(r"(-?[0-9.]+(?:e[-+]?[0-9]+)?) ?([^-+*/^( ].*)?")


class _Point(dict[str, float]):
    """A value for any symbol. Those that the domain defines follow from the others."""

    def __init__(self, domain: Domain, fixed: Mapping[str, float]) -> None:
        super().__init__(fixed)
        self.domain = domain

    def __missing__(self, name: str) -> float:
        definition = self.domain.definition(symbol(name))
        value = evaluate(definition, self) if definition else 0.35 + 0.6 * seeded(name, 0)[0]
        self[name] = value
        return value


class EquationScreen:
    """Compares sets of equations by their highest derivatives at one sample point."""

    def __init__(self, key: Key, others: Sequence[str]) -> None:
        """`key` is of the true equations, and `others` are texts of mistaken ones."""
        model, self.domain = prepare_equations(key).model, space_of(key).domain
        self.leaders = model.leaders if model else ()
        self.orders = {leader.name: leader.order for leader in self.leaders}
        self.tied = {each.name for each in self.domain.definitions}
        rest = dict.fromkeys(map(str, self.leaders), 0.0)
        self.rest = _Point(self.domain, rest)
        self.moved = [_Point(self.domain, rest | {name: 1.0}) for name in rest]
        details = FormulaDetails.of(key)
        self.is_rounded = "." in key.text or (details.numeric, details.numbers) != (None, None)
        vocabulary = key.names.vocabulary

        @lru_cache(maxsize=1024)
        def rows(line: str) -> list[list[float]]:
            return list(map(self._row, residuals_in(line, vocabulary)))

        self.solutions = np.full((len(others), len(self.leaders)), np.nan)
        for place, text in enumerate(others):
            try:
                self.solutions[place] = self._solved(
                    [r for line in text.split("; ") for r in rows(line)]
                )
            except _NO_VALUE:
                continue

    def places(self, residuals: Sequence[Tree], is_rounded: bool) -> list[int]:
        """The indices of the mistaken equations that may be the same as these residuals."""
        try:
            own = self._solved(list(map(self._row, residuals)))
        except _NO_VALUE:
            return list(range(len(self.solutions)))
        slack = (_ROUNDED if is_rounded or self.is_rounded else _EXACT) * np.abs(own).max(initial=1)
        near = (np.abs(self.solutions - own) <= slack).all(axis=1)
        return np.flatnonzero(near | np.isnan(self.solutions).any(axis=1)).tolist()

    def _row(self, residual: Tree) -> list[float]:
        """The residual's slope by each leader, and last its value with the leaders at zero."""
        residual = without_rates(residual, self.domain, Budget())
        found = symbols_in(residual)
        if not self.leaders or any(each.order > self.orders.get(each.name, 9) for each in found):
            raise ArithmeticError
        tied = any(each.name in self.tied for each in found)
        rest = evaluate(residual, self.rest)
        slopes = [
            evaluate(residual, point) - rest if tied or leader in found else 0.0
            for leader, point in zip(self.leaders, self.moved, strict=True)
        ]
        return [*slopes, rest]

    def _solved(self, rows: list[list[float]]) -> np.ndarray:
        """The values of the leaders, or NaNs if the equations do not determine them."""
        table = np.array(rows)
        if table.ndim != 2 or not np.abs(table).max() < 1e100:
            raise ArithmeticError
        solution, _, rank, _ = np.linalg.lstsq(table[:, :-1], -table[:, -1], rcond=1e-9)
        return solution if rank == len(self.leaders) else solution * np.nan


class ValueScreen:
    """Compares a student's values with those of another answer at one sample point."""

    def __init__(self, reading: Reading, key: Key, names: Sequence[str] = ()) -> None:
        """`names` are the members that matter, if the key has members."""
        self.is_named = has_members(key)
        self.members = members_of(key) if self.is_named else {"": key}
        given = dict(reading.value) if self.is_named else {"": reading.value}
        self.given = {name: given[name] for name in names or given if name in given}
        self.is_rounded = "." in reading.text or FormulaDetails.of(key).numeric is not None
        self._own: dict[str, float] = {}

    def may_share(self, text: str) -> bool:
        pairs = (line.partition(" = ")[::2] for line in text.split("; "))
        other = dict(pairs) if self.is_named else {"": text}
        return any(name not in other or self._may_be(name, other[name]) for name in self.given)

    def _own_value(self, name: str) -> float:
        if name not in self._own:
            value, member = self.given[name], self.members[name]
            is_quantity = isinstance(value, Quantity)
            self._own[name] = value.value if is_quantity else _value(value.last, member)
        return self._own[name]

    def _may_be(self, name: str, text: str) -> bool:
        value, member = self.given[name], self.members[name]
        if member.details.keys() & {"function_of", "gain_unit", "is_phase"}:
            return not is_overlong(value, member)  # equal answers may be far apart at one point
        try:
            if isinstance(value, Quantity) and (other := _QUANTITY.fullmatch(text)):
                unit = parse_unit(other[2] or "")
                if not (unit.is_proportional and value.unit.is_proportional):
                    return True
                factor = conversion(value.unit, unit)
                given, wanted = self._own_value(name) * (factor or 1), float(other[1])
                return abs(given - wanted) <= 1.1 * max(member.rtol * abs(wanted), member.atol or 0)
            if isinstance(value, Chain) and kind_of(member).is_one_formula and not member.atol:
                given, wanted = self._own_value(name), _value_of_text(member, text)
                slack = _ROUNDED if self.is_rounded or "." in text else _EXACT
                return abs(given - wanted) <= slack * abs(wanted) + _EXACT**2
        except (*_NO_VALUE, KeyError, ValueError):
            pass
        return True


def _value(tree: Tree, key: Key) -> float:
    point = _point_of(key)
    return evaluate(without_rates(tree, point.domain, Budget()), point)


@per_key(256)
def _value_of_text(key: Key, text: str) -> float:
    return _value(expression_of(text, key.names.vocabulary), key)


@per_key()
def _point_of(key: Key) -> _Point:
    return _Point(space_of(key).domain, {})
