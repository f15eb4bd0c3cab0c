"""Older runs may hold a key such as 1.2e-15 N, where the answer is zero."""

import re
from collections.abc import Mapping

from dashpot.grader.judge import judge
from dashpot.grader.key import Key, with_text
from dashpot.grader.verdict import Verdict

SUSPECT = 1e-9  # of the problem's smallest value
_TINY = re.compile(r"(?<![\w.])\d(?:\.\d+)?e-\d+")
DOUBT = "The key may be round-off of a zero, so this answer awaits the instructor."


def doubted(verdict: Verdict, answer: str, key: Key, values: Mapping[str, float]) -> Verdict:
    """The verdict; or `review`, if the answer would earn more were the key's tiny numbers zero.

    The record cannot tell round-off from a quantity that is truly tiny, so it is never accepted.
    """
    if verdict.status != "incorrect" or "e-" not in key.text:
        return verdict
    limit = SUSPECT * min((abs(value) for value in values.values() if value), default=0.0)
    text = _TINY.sub(lambda tiny: "0" if float(tiny[0]) < limit else tiny[0], key.text)
    try:
        credit = judge(answer, with_text(key, text)).credit if text != key.text else 0
    except ValueError:
        return verdict
    if (credit or 0) <= (verdict.credit or 0):
        return verdict
    message = f"{DOUBT} If it is, correct it with `dashpot amend --key`: {text}"
    return Verdict("review", None, verdict.read_as, message, "This answer awaits the instructor.")
