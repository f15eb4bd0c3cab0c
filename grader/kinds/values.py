"""The kind `values`: several named values in one answer, each of a kind of its own."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from dashpot.grader.algebra.budget import Budget, UndefinedError
from dashpot.grader.details import FormulaDetails
from dashpot.grader.key import Key, per_key
from dashpot.grader.kinds.kind import Kind, form_of, key_reading
from dashpot.grader.kinds.verdicts import REVIEW, correct, incorrect, invalid
from dashpot.grader.verdict import Verdict
from dashpot.notation.answers import Reading, read_values
from dashpot.notation.finding.kinds.values import VALUES
from dashpot.notation.pieces import is_label, lines, listed, split, unwrapped
from dashpot.notation.quantities import as_quantity
from dashpot.notation.source import Passage
from dashpot.notation.spelling import passage_of

KindNamed = Callable[[str], Kind]
_OF_A_STEP = {"time_constant", "final", "overshoot", "peak_time", "rise_time", "settling_time"}


@dataclass(frozen=True)
class ValuesDetails(FormulaDetails):
    # By name: the member's `kind`, `rtol` and `atol`, and the details that its kind has.
    members: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)


def kind(kind_named: KindNamed) -> Kind:
    """The kind itself. Its members are of other kinds, which `kind_named` looks up."""

    def form(key: Key) -> dict[str, Any]:
        members = {
            name: {"kind": each.kind, **form_of(each, _member_kind(each, kind_named)).extra}
            for name, each in members_of(key).items()
        }
        phrases = sorted({group for each in members.values() for group in each.get("phrases", ())})
        phrases += ["step"] * (members.keys() <= _OF_A_STEP)
        return {"members": members} | ({"phrases": phrases} if phrases else {})

    def prepare(key: Key) -> None:
        for member in members_of(key).values():
            kind_named(member.kind).check_key(member)

    read = partial(read_values, reader_for=lambda name: kind_named(name).read)
    return Kind(
        read,
        partial(_compare, kind_named=kind_named),
        ValuesDetails,
        form,
        prepare,
        finder=VALUES,
        how_to_type="One line for each unknown: its name, =, and its value.",
        answer_lines=3,
    )


def _member_kind(member: Key, kind_named: KindNamed) -> Kind:
    with suppress(ValueError):
        if (found := kind_named(member.kind)).can_be_member:
            return found
    raise ValueError(f"a named value cannot be of the kind {member.kind!r}")


@per_key()
def members_of(key: Key) -> dict[str, Key]:
    """A key of its own for each named value."""
    members = {}
    shared = FormulaDetails.__dataclass_fields__
    inherited = {name: key.details[name] for name in shared if name in key.details}
    for line in lines(passage_of(key.text)):
        label, *rest = split(line, "=")
        if not rest or not is_label(label):
            raise ValueError(f"{line.text!r} is not of the form name = value")
        name = label.text.removesuffix("(t)")
        details = {**inherited, **ValuesDetails.of(key).members.get(name, {})}
        members[name] = replace(
            key,
            kind=details.pop("kind", "") or _guessed_kind(rest[-1], key),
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


def _guessed_kind(value: Passage, key: Key) -> str:
    if key.kind != "values":  # a kind that may list its members
        return key.kind
    if value.text.startswith("[["):
        return "matrix"
    if len(listed(unwrapped(value, "{["))) > 1:
        return "vector" if value.text.startswith("[") else "set"
    quantity = as_quantity(value, "", key.names.vocabulary.names)
    # A bare 0 or 1/2 beside symbols is exact, and may be reached by way of symbols.
    exact = quantity and not quantity.unit.powers and "." not in value.text
    return "quantity" if quantity and not exact else "expression"


def member_verdicts(
    reading: Reading, key: Key, budget: Budget, kind_named: KindNamed
) -> dict[str, Verdict]:
    """The verdict on each member. A name that is given twice must be right both times."""
    verdicts: dict[str, Verdict] = {}
    members = members_of(key)
    for name, value in reading.value:
        if name and (name not in verdicts or verdicts[name].status == "correct"):
            member = members[name]
            try:
                verdicts[name] = kind_named(member.kind).compare(Reading(value, ""), member, budget)
            except UndefinedError as error:
                verdicts[name] = invalid(f"It cannot be graded, because {error}. Retype it.")
    missing = incorrect("It is not given as `name = value`.")
    return {name: verdicts.get(name, missing) for name in members}


def _compare(reading: Reading, key: Key, budget: Budget, kind_named: KindNamed) -> Verdict:
    """Credit is the share of right values. A zero can lose credit, but earns none."""
    verdicts = member_verdicts(reading, key, budget, kind_named)
    if any(verdict.status == "review" for verdict in verdicts.values()):
        return REVIEW
    wrong = {name: verdict for name, verdict in verdicts.items() if verdict.status != "correct"}
    unsolved = sum(1 for name, _ in reading.value if not name)
    if not wrong and not unsolved and not reading.faults:
        return correct(any(verdict.sampled for verdict in verdicts.values()))
    members = members_of(key).values()
    earning = sum(key_reading(each, kind_named(each.kind)).text != "0" for each in members)
    surplus = max(0, unsolved + len(reading.faults) - len(wrong))
    credit = max(0.0, 1 - (len(wrong) + surplus) / (earning or len(verdicts)))
    if not wrong:
        return incorrect("Give only the values that are asked for, each solved.", credit=credit)
    undefined = [verdict for verdict in wrong.values() if verdict.status == "invalid"]
    return replace(
        (undefined or list(wrong.values()))[0],
        credit=credit,
        message=" ".join(f"{name}: {verdict.message}" for name, verdict in wrong.items()),
        hint=" ".join(f"{name}: {verdict.hint}" for name, verdict in wrong.items()),
    )
