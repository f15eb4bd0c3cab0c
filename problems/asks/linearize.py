"""`linearize`."""

from dashpot.problems.asks.framework.ask import Ask


class Linearization(Ask):
    pass
