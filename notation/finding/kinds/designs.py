"""Find a design. A range beside a chosen value is working."""

import re
from dataclasses import replace

from dashpot.notation.answers import Form, Reading, read_quantity
from dashpot.notation.finding.claim import IN_WORDS, Asked, Claim, Finder, Working
from dashpot.notation.finding.kinds.formulas import FORMULA
from dashpot.notation.finding.kinds.numbers import QUANTITY
from dashpot.notation.finding.kinds.values import VALUES
from dashpot.notation.source import Passage
from dashpot.notation.special.inequalities import Region
from dashpot.notation.units import Unit


def _as_values(asked: Asked) -> Asked:
    forms = {n: Form(asked.form.vocabulary, x) for n, x in asked.form.extra["members"].items()}
    members = {n: Asked(QUANTITY, read_quantity, form, unit=Unit()) for n, form in forms.items()}
    return replace(asked, members=members)


def _find_design(working: Working, asked: Asked) -> Claim | None:
    bounds = [each for each in working.statements if re.search("[<>≤≥∈]", each.passage.text)]
    others = [each for each in working.statements if each not in bounds]
    names = asked.form.extra["members"]
    named = [each for each in others if each.label]
    if claim := VALUES.find(working.only(named if bounds else others), _as_values(asked)):
        return claim
    own = [each for each in bounds if any(name[0] in each.passage.text for name in names)]
    form = replace(asked.form, extra={"inequality": True})
    claim = FORMULA.find(working.only(own), replace(asked, form=form)) if len(names) == 1 else None
    # Bounds that stand apart, as working gives them, hold together.
    return claim and replace(claim.earlier[-1], earlier=(claim,), doubt_if_wrong=IN_WORDS)


def _is_plain(passage: Passage, reading: Reading, asked: Asked) -> bool:
    return isinstance(reading.value, Region) or VALUES.is_plain(passage, reading, _as_values(asked))


DESIGN = Finder(_find_design, _is_plain)
