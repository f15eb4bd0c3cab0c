"""Read a design: a value for each gain, or for a single gain the range that it may have."""

import re

from dashpot.notation.answers import Form, Reading, read_quantity, read_values
from dashpot.notation.source import Passage
from dashpot.notation.special.inequalities import region_of

_RANGE = re.compile(r"[^=]*[<>≤≥∈][^=]*|[^=,]*=? ?[\[\](][^=,]*,[^=]*[\[\])]\.?")


def read_design(passage: Passage, form: Form) -> Reading:
    if len(form.extra["members"]) == 1 and _RANGE.fullmatch(passage.text):
        region = region_of(passage, form.vocabulary)
        return Reading(region, region.text)
    return read_values(passage, form, lambda kind: read_quantity)
