"""How a part is to be answered: all that reading needs, and nothing that gives its key away."""

import re
from dataclasses import replace
from functools import lru_cache
from typing import Any

from dashpot.grader.key import Key
from dashpot.notation.answers import READERS, Form, Reading
from dashpot.notation.names import Vocabulary
from dashpot.notation.pieces import is_label, last_member, lines, listed, split, unwrapped
from dashpot.notation.quantities import Quantity, quantity_of
from dashpot.notation.reading import parse_matrix
from dashpot.notation.source import Passage, UnreadableError
from dashpot.notation.spelling import passage_of

_INHERITED = ("in_terms_of", "ranges", "relations", "numeric", "numbers")


def has_members(key: Key) -> bool:
    """An `energy` key may name several energies: T = ...; V = ..."""
    return key.kind == "values" or (key.kind == "energy" and len(lines(passage_of(key.text))) > 1)


@lru_cache(maxsize=1024)
def form_of(key: Key) -> Form:
    vocabulary = Vocabulary(key.symbols, key.varying)
    extra: dict[str, Any] = dict(key.details.get("form", {}))
    if key.kind not in READERS:
        return Form(key.kind, vocabulary, extra)
    if has_members(key):
        forms = {name: form_of(member) for name, member in members_of(key).items()}
        members = {name: {"kind": form.kind, **form.extra} for name, form in forms.items()}
        return Form("values", vocabulary, {"members": members})
    extra |= {name: key.details[name] for name in ("unit", "choices") if key.details.get(name)}
    passage = passage_of(key.text)
    if key.kind == "matrix":
        column = parse_matrix(last_member(passage).text, vocabulary).shape[1] == 1
        extra["column"] = column
    elif key.kind == "quantity":
        unit = quantity_of(last_member(passage)).unit
        extra["needs_unit"] = any(symbol != "%" for symbol, _ in unit.powers)
    elif key.kind == "set":
        pieces = listed(unwrapped(passage, "{["))
        found = [as_quantity(last_member(piece), "+") for piece in pieces]
        extra["numbers"] = None not in found
        extra["needs_unit"] = None not in found and any(q and q.unit.powers for q in found)
    return Form(key.kind, vocabulary, extra)


@lru_cache(maxsize=1024)
def key_reading(key: Key) -> Reading:
    form = form_of(key)
    reading = READERS[form.kind](passage_of(key.text), form)
    if reading.faults:
        raise reading.faults[0]
    return reading


@lru_cache(maxsize=256)
def members_of(key: Key) -> dict[str, Key]:
    """A key of its own for each named value."""
    members = {}
    inherited = {name: key.details[name] for name in _INHERITED if name in key.details}
    for line in lines(passage_of(key.text)):
        label, *rest = split(line, "=")
        if not rest or not is_label(label):
            raise ValueError(f"{line.text!r} is not of the form name = value")
        name = label.text.removesuffix("(t)")
        details = {**inherited, **key.details.get("members", {}).get(name, {})}
        members[name] = replace(
            key,
            kind=details.pop("kind", "") or _kind_of(rest[-1], key),
            text=rest[-1].text,
            rtol=details.pop("rtol", key.rtol),
            atol=details.pop("atol", key.atol),
            details=details,
            mistakes=(),
            follows={},
        )
    if not members:
        raise ValueError("it names no value")
    return members


def _kind_of(value: Passage, key: Key) -> str:
    if key.kind == "energy":
        return "energy"
    if value.text.startswith("[["):
        return "matrix"
    if len(listed(unwrapped(value, "{["))) > 1:
        return "vector" if value.text.startswith("[") else "set"
    quantity = as_quantity(value, "")
    # A bare 0 or 1/2 beside symbols is exact, and may be reached by way of symbols.
    exact = quantity and not quantity.unit.powers and "." not in value.text
    return "quantity" if quantity and not exact else "expression"


def as_quantity(passage: Passage, sign: str) -> Quantity | None:
    """In a key a unit follows a space, as in `2 m`, where a symbol follows a sign, as in `2*m`."""
    try:
        quantity = quantity_of(passage, sign)
    except UnreadableError:
        return None
    spaced = re.search(r"[0-9)ij](?: [A-Za-z1(]|[ ]?[%°])", passage.text)
    return quantity if spaced or not quantity.unit.powers else None


def public_spec(key: Key) -> dict[str, Any] | None:
    """What `dashpotReader.read` must know of a part, or None if a browser does not read it."""
    if key.kind in ("function", "manual"):
        return None
    form = form_of(key)
    names = form.vocabulary
    return {"kind": form.kind, "symbols": names.symbols, "varying": names.varying, **form.extra}
