"""`io_equation`."""

from dashpot.problems.asks.framework.ask import Ask


class InputOutputEquation(Ask):
    pass
