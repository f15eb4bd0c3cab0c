"""The rates of a model in one student's numbers, with the contacts that stick."""

from collections.abc import Callable, Mapping, Sequence
from itertools import product
from math import copysign
from typing import NamedTuple

import numpy as np

from dashpot.dynamics.simulation.first_order import FirstOrder

Numbers = Sequence[float]
Signs = tuple[int, ...]  # of each switch's argument; 0 while that is at zero
CANCELLED = 1e-12  # what is left of a sum that is truly zero, as a share of its terms
# An argument is at zero within this share of the numbers in it, or within the absolute band.
AT_ZERO, BAND = 1e-6, 1e-10


class Accuracy(NamedTuple):
    rtol: float  # of each step
    fewest: int  # steps
    most: int


# For a key, for a typical mistake, and for finding how long a run should be.
FINE, ROUGH, TRIAL = Accuracy(1e-8, 300, 30_000), Accuracy(3e-5, 40, 700), Accuracy(1e-5, 1, 1200)


class Rates:
    """Solves the equations at any time and state. It raises ArithmeticError where it cannot."""

    def __init__(self, form: FirstOrder, values: Mapping[str, float], accuracy: Accuracy) -> None:
        self.form, self.accuracy = form, accuracy
        self.constants = [*(values[name] for name in form.model.constants), 10 * accuracy.rtol]
        both = [*form.states, *form.unknowns]
        self._places = [both.index(f"{name}'") for name in form.states]
        self._guess = [0.0] * len(form.unknowns)
        self._held: dict[tuple[int, ...], Signs] = {}  # what the resting contacts last did

    def of_states(self, time: float, state: Numbers, given: Numbers, signs: Signs) -> list[float]:
        both = [*state, *self.solved(time, state, given, signs)[0]]
        return [both[place] for place in self._places]

    def solved(
        self, time: float, state: Numbers, given: Numbers, signs: Signs
    ) -> tuple[Numbers, Numbers]:
        """The unknowns and the switches. One that rests takes the value that keeps it so."""
        if 0 not in signs:
            return self.unknowns(time, state, given, signs), signs

        def tried(switches: Numbers) -> tuple[Numbers, list[float]]:
            found = self.unknowns(time, state, given, switches)
            slips = self.form.gap_rates(self.constants, time, state, found, given, switches)
            return found, [slips[index] for index in resting]

        resting = tuple(index for index, each in enumerate(signs) if not each)
        loose, slips = tried(signs)
        pushed = [tried([*signs[:index], 1, *signs[index + 1 :]])[1] for index in resting]
        if len(resting) == 1:
            shares: Numbers = [_share(slips[0], slips[0] - pushed[0][0])]
        else:
            shares = self._shares(resting, np.array(slips), (np.array(slips) - pushed).T)
        switches: list[float] = list(signs)
        for index, share in zip(resting, shares, strict=True):
            switches[index] = share
        pairs = zip(self.unknowns(time, state, given, switches), loose, strict=True)
        return [x if abs(x) > CANCELLED * abs(size) else 0.0 for x, size in pairs], switches

    def _shares(self, resting: tuple[int, ...], slips: np.ndarray, grips: np.ndarray) -> Numbers:
        """Coulomb's law for several contacts: each holds, or slips against its full force."""
        noise = 1e3 * CANCELLED * (abs(slips) + abs(grips).sum(axis=1))
        last = self._held.get(resting, (0,) * len(resting))
        for ways in (last, *product((0, 1, -1), repeat=len(resting))):
            shares, holds = np.array(ways, float), np.equal(ways, 0)
            if holds.any():
                wanted = (slips - grips @ shares)[holds]
                shares[holds] = np.linalg.lstsq(grips[np.ix_(holds, holds)], wanted, 1e-10)[0]
            left = slips - grips @ shares
            if (np.where(holds, abs(left), -left * ways) <= noise).all() and max(abs(shares)) <= 1:
                self._held[resting] = ways
                return list(map(float, shares))
        return list(map(float, np.sign(slips)))

    def gaps(self, time: float, state: Numbers, given: Numbers) -> list[tuple[float, float]]:
        """Each switch's argument, and the band within which that counts as zero."""
        count = len(self.form.switches)
        found = self.form.gaps(self.constants, time, state, self._guess, given, (0,) * count)
        return [(found[index], AT_ZERO * found[count + index] + BAND) for index in range(count)]

    def unknowns(self, time: float, state: Numbers, given: Numbers, switches: Numbers) -> Numbers:
        form, count = self.form, len(self._guess)
        if form.solution:
            return list(form.solution(self.constants, time, state, self._guess, given, switches))

        def residuals(trial: Numbers) -> Numbers:
            return list(form.system(self.constants, time, state, trial, given, switches))

        if form.is_explicit:
            rest, slopes = np.split(np.array(residuals([0.0] * count), float), [count])
            try:
                return list(np.linalg.solve(slopes.reshape(count, count), -rest).tolist())
            except np.linalg.LinAlgError as error:
                raise ArithmeticError from error
        self._guess = _zero_of(residuals, self._guess)
        return self._guess


class TangentRates(Rates):
    """The rates of the model that is linearised about a steady state."""

    def __init__(self, true: Rates, state: Numbers, given: Numbers) -> None:
        vars(self).update(vars(true), accuracy=ROUGH)
        count, self._about = len(state), np.array([*state, *given])

        def at(point: np.ndarray) -> np.ndarray:
            return np.array(true.unknowns(0.0, point[:count].tolist(), point[count:].tolist(), ()))

        steps = 1e-6 * abs(self._about) + 1e-9
        changes = [at(self._about + each) - at(self._about - each) for each in np.diag(steps)]
        self._level, self._slopes = at(self._about), np.array(changes).T / (2 * steps)

    def unknowns(self, time: float, state: Numbers, given: Numbers, switches: Numbers) -> Numbers:
        return list((self._level + self._slopes @ ([*state, *given] - self._about)).tolist())


def _share(slip: float, grip: float) -> float:
    """The part of its full force with which one contact answers an urge to slip."""
    return slip / grip if abs(slip) < grip else copysign(bool(slip), slip)


def _zero_of(residuals: Callable[[Numbers], Numbers], guess: Numbers) -> list[float]:
    from scipy.optimize import brentq, root

    if len(guess) > 1:
        for method, start in (("hybr", guess), ("lm", np.add(guess, 1e-3))):
            found = root(lambda x: residuals(x.tolist()), start, method=method, tol=1e-12)
            nearby = np.abs(residuals((found.x * (1 + 1e-7) + 1e-12).tolist())).max()
            if np.abs(found.fun).max() <= 0.1 * nearby:
                return list(found.x.tolist())
        raise ArithmeticError
    (middle,), reach = guess, 1e-3 * abs(guess[0]) + 1e-9
    while residuals([middle - reach])[0] * residuals([middle + reach])[0] > 0:
        if (reach := 4 * reach) > 1e12:
            raise ArithmeticError
    return [brentq(lambda x: residuals([x])[0], middle - reach, middle + reach, xtol=1e-16)]
