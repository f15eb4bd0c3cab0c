"""Names the random stream from which a problem is drawn."""

import json
from collections.abc import Mapping
from typing import Any

from dashpot.problems.sampling.chance import Chance

PREVIEW_ID = "preview"


def identity_of(problem_id: str, options: Mapping[str, Any]) -> str:
    """A problem's id and options as text. `parts` is left out: it must not change the draw."""
    physical = {name: value for name, value in options.items() if name != "parts"}
    return json.dumps([problem_id, physical], sort_keys=True, default=str)


def specimen_chance(problem_id: str, options: Mapping[str, Any], seed: int) -> Chance:
    """The random stream for `--seed`, which is the same as a preview's."""
    return Chance(str(seed), PREVIEW_ID, "", identity_of(problem_id, options), "0")
