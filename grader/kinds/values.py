"""Several named values in one answer, each of any simple kind."""

from collections.abc import Mapping
from dataclasses import replace

from dashpot.grader.algebra.budget import Budget, UndefinedError
from dashpot.grader.forms import key_reading, members_of
from dashpot.grader.key import Key
from dashpot.grader.kinds.kind import Kind
from dashpot.grader.kinds.verdicts import REVIEW, correct, incorrect, invalid
from dashpot.grader.verdict import Verdict
from dashpot.notation.answers import Reading


def member_verdicts(
    reading: Reading, key: Key, budget: Budget, kinds: Mapping[str, Kind]
) -> dict[str, Verdict]:
    """A name that is given twice must be right both times."""
    verdicts: dict[str, Verdict] = {}
    members = members_of(key)
    for name, value in reading.value:
        if name and (name not in verdicts or verdicts[name].status == "correct"):
            member = members[name]
            try:
                verdicts[name] = kinds[member.kind].compare(Reading(value, ""), member, budget)
            except UndefinedError as error:
                verdicts[name] = invalid(f"It cannot be graded, because {error}. Retype it.")
    missing = incorrect("It is not given as `name = value`.")
    return {name: verdicts.get(name, missing) for name in members}


def compare_values(
    reading: Reading, key: Key, budget: Budget, kinds: Mapping[str, Kind]
) -> Verdict:
    """Earns the share of its values that are right. A zero can lose credit, but earns none."""
    verdicts = member_verdicts(reading, key, budget, kinds)
    if any(verdict.status == "review" for verdict in verdicts.values()):
        return REVIEW
    wrong = {name: verdict for name, verdict in verdicts.items() if verdict.status != "correct"}
    unsolved = sum(1 for name, _ in reading.value if not name)
    if not wrong and not unsolved and not reading.faults:
        return correct(any(verdict.sampled for verdict in verdicts.values()))
    earning = sum(key_reading(member).text != "0" for member in members_of(key).values())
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
