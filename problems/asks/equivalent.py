"""`equivalent`."""

from dashpot.problems.asks.framework.ask import Ask


class Equivalent(Ask):
    pass
