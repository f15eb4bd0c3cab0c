"""Seeded random linear models up to fourth order, as the data of `[model]` problems.

They have repeated, complex and zero poles, zeros in either half-plane, and initial values.
"""

import random
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

HIGHEST_ORDER = 4


class RandomModel(NamedTuple):
    """The equation `denominator(d/dt) y = numerator(d/dt) u`, highest powers first."""

    numerator: tuple[float, ...]
    denominator: tuple[float, ...]
    start: tuple[float, ...]  # y, y', ... just before t = 0

    @property
    def equation(self) -> str:
        return f"{_applied(self.denominator, 'y')} = {_applied(self.numerator, 'u')}"

    @property
    def initial_values(self) -> dict[str, float]:
        """The option `start`."""
        return {"y" + "'" * order: value for order, value in enumerate(self.start) if value}

    def data(self, *asks: str) -> dict[str, Any]:
        """The contents of a problem file, to which `parts`, `inputs` or `loop` can be added."""
        model = {"equations": [self.equation], "inputs": ["u"], "output": "y"}
        return {"title": "A random model", "ask": list(asks), "model": model}


def _applied(polynomial: tuple[float, ...], name: str) -> str:
    terms = [(each, name + "'" * order) for order, each in enumerate(polynomial[::-1]) if each]
    return " + ".join(f"({each:.12g})*{signal}" for each, signal in reversed(terms))


def _factors(chance: random.Random, degree: int) -> np.ndarray:
    """A monic polynomial with no root in the right half-plane, unless it is drawn whole."""
    if degree and chance.random() < 0.15:  # its roots are then seldom rational
        return np.array([1.0, *(chance.randint(1, 12) for _ in range(degree))])
    product, last = np.ones(1), [1.0] * 9
    while room := degree + 1 - len(product):
        rate, luck = chance.choice((0.5, 1, 1, 2, 2, 3, 4, 5, 8)), chance.random()
        if luck < 0.25 and len(last) - 1 <= room:
            factor = last
        elif luck < 0.55 and room > 1:
            decay = rate * (chance.random() < 0.85)
            factor = [1.0, 2 * decay, decay**2 + chance.choice((1, 2, 4, 4, 9, 16))]
        else:
            factor = [1.0, rate * (chance.random() < 0.85)]
        product, last = np.polymul(product, factor), factor
    return product


def random_model(chance: random.Random) -> RandomModel:
    order = chance.randint(1, HIGHEST_ORDER)
    denominator = _factors(chance, order)
    while True:
        degree = chance.choice((0, chance.randint(0, order - 1), chance.randint(0, order)))
        zeros = [chance.choice((-9, -7, -6, -3, -1.5, -1, 0, 1, 2, 4)) for _ in range(degree)]
        if all(np.polyval(denominator, zero) for zero in zeros):  # so no pole cancels
            break
    numerator = chance.choice((0.5, 1, 2, 3, 4, 6, 10)) * np.atleast_1d(np.poly(zeros))
    is_at_rest = chance.random() < 0.3
    start = [0 if is_at_rest else chance.choice((-2, -1, 0, 0, 0.5, 1, 3)) for _ in range(order)]
    scale = chance.choice((1, 1, 1, 2, 4))
    return RandomModel(tuple(numerator.tolist()), tuple((scale * denominator).tolist()), (*start,))


def random_models(count: int, seed: int = 0) -> Iterator[RandomModel]:
    return (random_model(random.Random(f"{seed} {number}")) for number in range(count))
