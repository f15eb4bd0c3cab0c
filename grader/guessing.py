"""Guess a key's kind and symbols from its text, when `dashpot check` is not told them."""

import re

from dashpot.grader.checking import name_list
from dashpot.grader.kinds.table import kind_named
from dashpot.notation.names import Vocabulary
from dashpot.notation.pieces import lines
from dashpot.notation.quantities import as_quantity
from dashpot.notation.spelling import passage_of


def kind_of(key: str, declared: bool) -> str:
    passage = passage_of(key)
    if "=" in passage.text:
        several = len(lines(passage)) > 1
        solved = all(re.match(r"\w+ *=[^']*$", line.text) for line in lines(passage))
        return ("values" if solved else "system") if several else "equation"
    if re.match(r"\[[^\]]*[;,\[]", passage.text):
        return "matrix"
    quantity = as_quantity(passage, "")
    return "quantity" if quantity and not declared else "expression"


def names_of(key: str, kind: str, symbols: str, varying: str) -> tuple[list[str], list[str]]:
    """The constants and the varying names: those given, or else those in the key."""
    constants, moving = list(name_list(symbols)), list(name_list(varying))
    if constants or not kind_named(kind).has_symbols:
        return constants, moving
    found = Vocabulary.found_in(key)
    reserved = kind_named(kind).constants
    return [name for name in found.symbols if name not in reserved], moving or list(found.varying)
