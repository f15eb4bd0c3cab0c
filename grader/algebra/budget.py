"""Limits on the grader's work. They count steps, so that no verdict depends on the machine."""

from dataclasses import dataclass

LARGEST_EXPONENT = 1_000
MOST_TERMS = 40_000  # of one product, before like terms are collected
MOST_BITS = 40_000  # of all the long numbers in one answer


class OverBudgetError(Exception):
    """The work allowed for one answer is used up."""


class UndefinedError(Exception):
    """A formula has no value. The argument says why."""


class ModelError(Exception):
    """An answer or a key is not the sort of model that is asked for."""


@dataclass
class Budget:
    """The work that is left for one verdict."""

    exact: int = 3_000_000  # products of two terms, or work of that size
    sampled: int = 250_000  # operations on balls
    bits: int = MOST_BITS
    strained: bool = False  # some step was refused

    def spend(self, work: int) -> None:
        self.exact -= work
        if self.exact < 0:
            self.require(False)

    def sample(self, work: int) -> None:
        self.sampled -= work
        if self.sampled < 0:
            self.require(False)

    def lengthen(self, bits: int) -> None:
        self.bits -= bits
        self.require(self.bits >= 0)

    def require(self, allowed: bool) -> None:
        if not allowed:
            self.strained = True
            raise OverBudgetError
