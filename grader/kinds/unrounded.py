"""Rounded coefficients in the kinds that are judged against a model, whose algebra is exact.

The answer is tried again with simple numbers that round to its decimals: 3/16 for 0.188.
"""

import math
import re
from fractions import Fraction
from itertools import islice, product

from dashpot.grader.algebra.budget import Budget, ModelError, OverBudgetError, UndefinedError
from dashpot.grader.algebra.rounding import half_unit, is_long
from dashpot.grader.key import Key
from dashpot.grader.kinds.kind import Kind, form_of
from dashpot.grader.verdict import Verdict
from dashpot.notation.answers import Reading, read_whole
from dashpot.notation.source import UnreadableError

_DECIMAL = re.compile(r"(?<![\w.])([0-9]*\.[0-9]+)(?![\w.])")
# Each irrational factor, its value, and the largest denominator that goes with it.
_FACTORS = [("", 1.0, 100), ("*sqrt(2)", 2**0.5, 8), ("*sqrt(3)", 3**0.5, 8), ("*pi", math.pi, 8)]
_MOST_DECIMALS, _MOST_TRIES = 12, 8


def unrounded_verdict(reading: Reading, kind: Kind, key: Key) -> Verdict | None:
    """The verdict, if the answer is right with some such numbers."""
    decimals = [text for text in dict.fromkeys(_DECIMAL.findall(reading.text)) if is_long(text)]
    if not decimals or len(decimals) > _MOST_DECIMALS or reading.faults:
        return None
    options = [_exact_numbers(text) for text in decimals]
    places = islice(product(*(range(len(each)) for each in options)), 4096)
    for chosen in sorted(places, key=sum)[:_MOST_TRIES]:
        exact = {text: each[n] for text, each, n in zip(decimals, options, chosen, strict=True)}
        text = "".join(exact.get(piece, piece) for piece in _DECIMAL.split(reading.text))
        try:
            again = read_whole(text, kind.read, form_of(key, kind))
            verdict = kind.compare(again, key, Budget())
        except (UnreadableError, UndefinedError, OverBudgetError, ModelError):
            continue
        if verdict.status == "correct":
            return Verdict(**{**vars(verdict), "read_as": ""})
    return None


def _exact_numbers(text: str) -> list[str]:
    """The numbers that round or are cut to this decimal, the simplest first."""
    typed, half = Fraction(text), half_unit(text)
    found = [(typed.denominator, text)]
    for name, size, largest in _FACTORS if typed < 1e6 else ():
        for below in range(1, largest + 1):
            above = math.ceil((typed - half) * below / Fraction(size))
            fits = Fraction(above, below) * Fraction(size) < typed + 2 * half
            if fits and math.gcd(above, below) == 1 and (name or Fraction(above, below) != typed):
                found.append((below * (4 if name else 1), f"({above}{name}/{below})"))
    return [number for _, number in sorted(found)[:4]]
