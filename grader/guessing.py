"""Guess a key's kind and symbols from its text, when `dashpot check` is not told them."""

import re

from dashpot.grader.checking import name_list
from dashpot.grader.kinds.table import kind_named
from dashpot.notation.names import Vocabulary
from dashpot.notation.pieces import lines
from dashpot.notation.quantities import as_quantity
from dashpot.notation.special.inequalities import is_inequality
from dashpot.notation.spelling import passage_of

_NO_NAMES = re.compile(r"\b(?:j(?!['^])|(?:u|delta)(?=\(t *-)|angle|cis)\b")
_WORDS = re.compile(r"\b(?:and|or|in|inf|infinity|oo|U(?= *[(\[\]]))\b")


def kind_of(key: str, declared: bool) -> str:
    passage = passage_of(key)
    is_row = re.fullmatch(r"(?:\w+ *= *)?\[.*\]", passage.text)
    if is_inequality(passage) and not is_row and ";" not in passage.text:
        return "expression"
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
    text = _NO_NAMES.sub(" ", key) if not is_inequality(passage_of(key)) else _WORDS.sub(" ", key)
    found = Vocabulary.found_in(text)
    reserved = kind_named(kind).constants
    return [name for name in found.symbols if name not in reserved], moving or list(found.varying)
