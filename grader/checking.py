"""Check one answer against a key that is given as text."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from typing import Any

from dashpot.grader.key import Key
from dashpot.grader.verdict import Verdict

NameList = Iterable[str] | str


def check(
    answer: str,
    key: str,
    kind: str = "expression",
    symbols: NameList = (),
    varying: NameList = (),
    positive: NameList = (),
    rtol: float = 0.01,
    atol: float | None = None,
    form: str = "",
) -> Verdict:
    """The verdict on a typed answer.

    `symbols` are constants and `varying` are functions of time; `positive` may name either.
    `atol` is in the unit of the key. `form` is one that the answer must have, such as "polar".
    No answer makes this raise, and a bad key raises ValueError.
    """
    if not (0 <= rtol < 1 and 0 <= (atol or 0) < float("inf")):
        raise ValueError("rtol must be from 0 to 1, and atol must not be negative.")
    from dashpot.grader.judge import judge  # late, so that reading a record loads no algebra

    names = name_list(symbols), name_list(varying), name_list(positive)
    return judge(answer, _key(form, kind, key, *names, rtol, atol), can_retype=True)


def name_list(names: NameList) -> tuple[str, ...]:
    return tuple(names.replace(",", " ").split() if isinstance(names, str) else names)


@lru_cache(maxsize=256)
def _key(form: str, *fields: Any) -> Key:
    """Callers give a key as text and cannot hold on to it, so equal keys are made one object."""
    from dashpot.grader.judge import require_case

    key = Key(*fields)
    if form:
        if key.kind not in ("expression", "quantity"):
            raise ValueError("Only an expression or a quantity has a form.")
        variable = key.symbols[0] if key.symbols and "s" not in key.symbols else "s"
        key = replace(key, details={"written_form": form, "variable": variable})
    require_case(key)
    return key
