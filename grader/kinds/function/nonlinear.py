"""Compare a right-hand-side function with equations that are not linear.

There are no coefficients to read off, so it is tried at states in which one term or another stands
alone, and in time at a fixed state, where only the terms of the inputs change.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from random import Random

import numpy as np

from dashpot.grader.algebra.budget import Budget
from dashpot.grader.algebra.differential import IllPosedError
from dashpot.grader.algebra.linear import Algebra, expression_of
from dashpot.grader.algebra.numeric import Inputs, Values
from dashpot.grader.key import ModelText, Names
from dashpot.grader.kinds.function.probes import ROUND_OFF, Rates, Trials, lost_term
from dashpot.grader.programs.runtime import OutsideSubset
from dashpot.notation.tree import (
    Derivative,
    Negative,
    Product,
    Quotient,
    Sum,
    Tree,
    symbols_in,
    terms_of,
    walk,
)
from dashpot.notation.values.evaluation import evaluate

Probe = tuple[float, np.ndarray]  # a time and a state

_LEVELS = (math.pi, 0.83, -0.011, 31.0)  # at pi a sine vanishes, and a cosine changes its sign
_MIXED_STATES = 24
_FEWEST_PROBES = 3


@dataclass(frozen=True)
class NonlinearModel:
    """Equations that are linear in their highest derivatives, and so can be solved for those."""

    residuals: Sequence[Tree]
    states: Sequence[str]
    highest: Sequence[str]
    given: Sequence[str]  # the inputs and their rates
    inputs: Inputs
    probes: tuple[np.ndarray, ...] = ()  # the states at which to try it, if the key gives any
    defined: Sequence[Tree] = ()  # it is tried only where these are above zero

    @staticmethod
    def of(
        names: Names, model: ModelText, states: Sequence[str], inputs: Inputs, trials: Trials
    ) -> "NonlinearModel":
        algebra = Algebra(names, Budget())
        residuals = [  # a student's own equations may hold d/dt(...)
            algebra.form(tree).tree() if Derivative in map(type, walk(tree)) else tree
            for tree in algebra.residuals(model.equations)
        ]
        highest = [f"{name}'" for name in states if f"{name}'" not in states]
        symbols = symbols_in(*residuals)
        given = {str(s) for s in symbols if s.name in algebra.varying} - {*states, *highest}
        if trials.until:  # variables that store nothing are solved for with the rest
            highest += sorted(
                name for name in given if "'" not in name and name not in model.inputs
            )
            given -= {*highest}
        if len(residuals) != len(highest) or {name.rstrip("'") for name in given} - {*model.inputs}:
            raise IllPosedError
        defined = [expression_of(text, names.vocabulary) for text in trials.defined]
        given |= {str(each) for each in symbols_in(*defined) if each.name in model.inputs}
        probes = tuple(np.array(each, float) for each in trials.states)
        return NonlinearModel(residuals, states, highest, sorted(given), inputs, probes, defined)

    @property
    def typical(self) -> Sequence[np.ndarray]:
        """Two states, at which the function is tried at every time."""
        return self.probes[:1] + self.probes[-1:] or generic_states(len(self.states))

    def scattered(self, times: Sequence[float]) -> list[Probe]:
        if not self.probes:
            return list(_scattered(len(self.states), times))
        random = Random(len(self.states))
        return [(random.choice(times), state) for state in self.probes]

    def wrong_rows(
        self, typed: Rates, values: Values, times: Sequence[float], rtol: float
    ) -> list[int]:
        """The entries in which the function differs by more than rounding its terms would give."""
        wrong = self.differs(typed, values, self.scattered(times), rtol)
        for state in self.typical:
            errors, true, reach = self._tried(typed, values, [(time, state) for time in times])
            if len(errors):
                swing = np.maximum(np.ptp(true, axis=0), np.ptp(reach, axis=0))
                wrong |= ~(np.ptp(errors, axis=0) <= rtol * swing + ROUND_OFF * reach.max(axis=0))
                wrong |= ~(abs(errors) <= rtol * reach).all(axis=0)
        return np.flatnonzero(wrong).tolist()

    def differs(
        self, typed: Rates, values: Values, probes: Iterable[Probe], rtol: float
    ) -> np.ndarray:
        """For each entry, whether the function is wrong at one of these probes."""
        errors, _, reach = self._tried(typed, values, list(probes))
        # Where the key gives the states, one of them may dwarf the others, as under an exponential.
        noise = ROUND_OFF * (reach if self.probes else reach.max(axis=0, initial=0.0))
        return ~(abs(errors) <= rtol * reach + noise).all(axis=0)

    def has_lost_term(self, typed: Rates, values: Values, times: Sequence[float]) -> bool | None:
        """As `lost_term`, for a function that is within the tolerance at the key's states."""
        if not self.probes:
            return False
        probes = self.scattered(times)
        errors, true, reach = self._tried(typed, values, probes)
        if len(errors) < _FEWEST_PROBES:
            raise OutsideSubset("the equations hold at too few of the states at which it is tried")
        if (abs(errors) <= ROUND_OFF * reach).all():
            return False
        reach, effects = reach + (reach == 0), []
        for row, residual in enumerate(self.residuals):
            for term in terms_of(residual):
                if not {*map(str, symbols_in(term))} & {*self.highest}:
                    less = list(self.residuals)
                    less[row] = Sum((residual, Negative(term)))
                    without = replace(self, residuals=less)._tried(typed, values, probes)[1]
                    effects += [(true - without) / reach] if without.shape == true.shape else []
        return lost_term(errors / reach, effects)

    def _tried(self, typed: Rates, values: Values, probes: Sequence[Probe]) -> np.ndarray:
        """The function's errors, the true rates and their reach, at the probes that count."""
        # A rounded input is wrong by a share of its height, also where it passes through zero.
        floor = {n: max(abs(self.inputs.at(n, time)) for time, _ in probes) / 5 for n in self.given}
        table_end = 1.15 * max(self.inputs.corners, default=0.0) or math.inf  # as for interp1
        found = []
        for time, state in probes:
            try:
                true, reach = self._rates(values, time, state, floor)
            except (ArithmeticError, np.linalg.LinAlgError):
                continue  # this state lies outside the model
            errors = typed(time, state) - true
            if time < table_end or not np.isnan(errors).any():
                found.append((errors, true, reach))
        return np.reshape(found, (-1, 3, len(self.states))).transpose(1, 0, 2)

    def _rates(
        self, values: Values, time: float, state: np.ndarray, floor: Values
    ) -> tuple[np.ndarray, np.ndarray]:
        """The rates, and their reach: what they would be if no term cancelled another."""
        point = {**values, **{name: self.inputs.at(name, time) for name in self.given}, "t": time}
        point |= dict(zip(self.states, state, strict=True)) | dict.fromkeys(self.highest, 0.0)
        if any(evaluate(each, point) <= 0 for each in self.defined):
            raise ArithmeticError
        level = np.array([evaluate(each, point) for each in self.residuals])
        # A step of one would be lost beside the other terms, where the storage is in picofarads.
        step = 1e6 * (1 + abs(level).max()) if self.probes else 1.0
        moved = [[evaluate(x, point | {n: step}) for n in self.highest] for x in self.residuals]
        slopes = (np.array(moved) - level[:, None]) / step
        inverse = np.linalg.inv(slopes)
        point |= dict(zip(self.highest, inverse @ -level, strict=True))
        padded = point | {name: abs(point[name]) + floor[name] for name in floor}
        sizes = [max(_size(each, point), _size(each, padded)) / 2 for each in self.residuals]
        reach = point | dict(zip(self.highest, abs(inverse) @ sizes, strict=True))
        rates = [f"{name}'" for name in self.states]
        return np.array([point[n] for n in rates]), np.abs([reach[n] for n in rates])


def _size(tree: Tree, point: Values) -> float:
    """The value that a formula would have if all its terms were positive."""
    match tree:
        case Sum(terms):
            return sum(_size(term, point) for term in terms)
        case Product(factors):
            return math.prod(_size(factor, point) for factor in factors)
        case Negative(operand):
            return _size(operand, point)
        case Quotient(numerator, denominator):
            return _size(numerator, point) / abs(evaluate(denominator, point))
    return abs(evaluate(tree, point))


def generic_states(size: int) -> list[np.ndarray]:
    """Two positive states whose entries stand in no simple relation."""
    random = Random(size)
    return [np.array([random.uniform(0.4, 2.6) for _ in range(size)]) for _ in range(2)]


def _scattered(size: int, times: Sequence[float]) -> Iterator[Probe]:
    """The state at zero, each entry alone at each level, and mixtures of the levels."""
    random = Random(size)
    alone = [level * unit for unit in np.eye(size) for level in _LEVELS]
    levels = (0.0, 0.0, *_LEVELS, -1.9)
    mixed = [[random.choice(levels) for _ in range(size)] for _ in range(_MIXED_STATES)]
    for state in (np.zeros(size), *alone, *mixed):
        yield times[int(random.random() * len(times))], np.array(state)


def is_affine(typed: Rates, model: NonlinearModel, time: float) -> bool:
    """Whether the function is a matrix times the state plus a forcing, as a linearised one is."""
    return all(
        np.allclose(typed(time, first) + typed(time, last), 2 * typed(time, (first + last) / 2))
        for first, last in pairwise(model.probes or model.typical)
    )
