"""Which stream of choices a problem is drawn from."""

import json
from collections.abc import Mapping
from typing import Any

from dashpot.problems.sampling.chance import Chance

PREVIEW_ID = "preview"


def identity_of(problem_id: str, options: Mapping[str, Any]) -> str:
    """The option `parts` holds only wording, tolerances and the choice of parts."""
    physical = {name: value for name, value in options.items() if name != "parts"}
    return json.dumps([problem_id, physical], sort_keys=True, default=str)


def specimen_chance(problem_id: str, options: Mapping[str, Any], seed: int) -> Chance:
    """That of `--seed`: the first use of the problem, on a paper of no student."""
    return Chance(str(seed), PREVIEW_ID, "", identity_of(problem_id, options), "0")
