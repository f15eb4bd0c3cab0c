"""What general diagnosis finds wrong with one value or one equation."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Cause:
    id: str  # the same for all who are told the same: "two-pi", or with its place "term-sign:k*x"
    say: str
    hint: str  # gives nothing away
    is_recognised: bool = True  # if not it earns nothing, since a guess could have given it
