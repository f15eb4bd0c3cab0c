"""What drives an output: the initial values, and the transforms of the inputs."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from dashpot.dynamics.algebra import ONE
from dashpot.dynamics.numeric.laplace import level_of
from dashpot.dynamics.numeric.laplace_formulas import delayed, over, product, raised, total
from dashpot.notation import tree
from dashpot.notation.tree import LAPLACE, Tree
from dashpot.notation.values.placeholders import exact_number


@dataclass(frozen=True)
class Drive:
    """One input, in numbers or in symbols. Its shape is a change from its level."""

    shape: str
    amplitude: Tree
    times: tuple[float, ...] = ()
    frequency: Tree = tree.ZERO
    level: Tree = tree.ZERO
    square: Tree | None = None  # of a frequency in numbers: it is exact where that is a root

    @property
    def change(self) -> Tree:
        return total(delayed(piece, delay) for delay, piece in self._pieces())

    @property
    def whole(self) -> Tree:
        return total([over(self.level, LAPLACE), self.change])

    def _pieces(self) -> Iterator[tuple[float, Tree]]:
        size, times, speed = self.amplitude, self.times or (0.0,), self.frequency
        if self.shape == "pulse":
            yield times[0], over(size, LAPLACE)
            yield times[1], over(tree.negated(size), LAPLACE)
        elif len(times) > 1:  # a ramp starts at each corner
            for sign, early, late in zip((1, -1), times[::2], times[1::2], strict=False):
                below = product(exact_number(late - early), raised(LAPLACE, 2))
                yield early, over(product(tree.number(sign), size), below)
                yield late, over(product(tree.number(-sign), size), below)
        elif self.shape in ("sine", "one_minus_cosine"):
            square = raised(speed, 2) if self.square is None else self.square
            below = tree.Sum((raised(LAPLACE, 2), square))
            if self.shape == "sine":
                yield 0.0, over(product(size, speed), below)
            else:
                yield 0.0, over(product(size, square), product(LAPLACE, below))
        elif self.shape != "none":
            power = ("impulse", "step", "ramp").index(self.shape)
            yield times[0], over(size, raised(LAPLACE, power))


@dataclass(frozen=True)
class Sources:
    """Temperatures are in the file's own scale. A mistake is a change to some of these."""

    start: Mapping[str, Tree]  # of every state
    drives: Mapping[str, Drive]
    constant: Tree  # what the constant terms are multiplied by

    @property
    def forcing(self) -> dict[str, Tree]:
        """By the names that `gains` gives them."""
        found = {name: each.change for name, each in self.drives.items()}
        found |= {level_of(n): over(each.level, LAPLACE) for n, each in self.drives.items()}
        return {name: at for name, at in (found | {ONE: self.constant}).items() if at != tree.ZERO}

    def with_drive(self, name: str, drive: Drive) -> "Sources":
        return replace(self, drives={**self.drives, name: drive})

    def with_start(self, changes: Mapping[str, Tree]) -> "Sources":
        return replace(self, start={**self.start, **changes})
