"""A key into which a student's own values were put, by an author or by an amendment."""

from collections.abc import Mapping
from dataclasses import replace

from dashpot.grader.details import FormulaDetails
from dashpot.grader.key import Key
from dashpot.grader.kinds.table import kind_of
from dashpot.notation.names import canonical_keys
from dashpot.notation.values.placeholders import names_in


def posed_in_numbers(key: Key, written: str, values: Mapping[str, float]) -> Key:
    """The key, made to take rounded coefficients, and the symbols that its numbers came from.

    `written` is its text with the placeholders still in it.
    """
    used = names_in(written, values, "")
    if not used or not issubclass(kind_of(key).details, FormulaDetails):
        return key
    values, symbols = canonical_keys(values), key.names.vocabulary.symbols
    numbers = {**key.details.get("numbers", {}), **{n: values[n] for n in used if n in symbols}}
    return replace(key, details={**key.details, "numbers": numbers})
