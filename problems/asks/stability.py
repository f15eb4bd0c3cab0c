"""`stability`."""

from dashpot.problems.asks.framework.ask import Ask


class Stability(Ask):
    pass
