"""Read a design: a value for each gain, or for a single gain the range that it may have."""

import re

from dashpot.notation import parser
from dashpot.notation.answers import Form, Reading, read_quantity, read_values
from dashpot.notation.source import Passage
from dashpot.notation.special.inequalities import UNKNOWN, Bound, Region, region_of
from dashpot.notation.tables.patterns import NUMBER

_RANGE = re.compile(r"[^=]*[<>≤≥∈][^=]*|[^=,]*=? ?[\[\](][^=,]*,[^=]*[\[\])]\.?")
# K = 4 to 5.6, 4-5.6, or between 4 and 5.6
_SPAN = re.compile(
    r"(?:[A-Za-zΑ-ω][\w{}]{0,20}(?: ?= ?| is | ))?(?:between (?=.* and )|(?:from )?(?!.* and ))"
    rf"({NUMBER})(?: to | and | ?- ?)({NUMBER})\.?"
)


def read_design(passage: Passage, form: Form) -> Reading:
    is_single = len(form.extra["members"]) == 1
    if is_single and (span := _SPAN.fullmatch(passage.text)):
        low, high = (
            parser.expression(passage.part(*span.span(n)), form.vocabulary) for n in (1, 2)
        )
        region = Region(((Bound(low, UNKNOWN, False), Bound(UNKNOWN, high, False)),))
    elif is_single and _RANGE.fullmatch(passage.text):
        region = region_of(passage, form.vocabulary)
    else:
        return read_values(passage, form, lambda kind: read_quantity)
    return Reading(region, region.text)
