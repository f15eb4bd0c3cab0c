"""The reader of answers in JavaScript, so that a sheet shows what the grader will read.

Each script follows the module of `dashpot.notation` that its first line names, step for step.
The tables and compiled patterns are not copied: `shared.pieces.LABEL` in a script is the value of
`LABEL` or `_LABEL` in that module. A browser needs only the fixed reading of a doubtful form, so
the branches for rival readings are left out. tests/grader/test_browser.py compares the two.
"""

import json
import re
from functools import lru_cache
from importlib import import_module
from importlib.resources import files

# They share one scope, in this order.
_SCRIPTS = (
    *("patterns", "source", "tree", "printing", "latex"),
    *("formulas/commands", "formulas/spelling", "formulas/names", "formulas/words"),
    *("special/calls", "special/spare", "special/inequalities", "special/designs"),
    *("formulas/tokens", "formulas/brackets", "formulas/grammar", "formulas/matrices"),
    *("formulas/parser", "answers/pieces", "answers/units", "answers/quantities"),
    *("special/sets", "answers/basic", "answers/choices", "answers/values", "answers/named"),
    *("answers/forces", "answers/states", "answers/blocks", "answers/bode", "reader"),
)
_MODULES = {
    **{name: f"tables.{name}" for name in ("messages", "patterns", "phrases", "spellings")},
    **{name: f"engineering.{name}" for name in ("table", "named", "forces", "states", "blocks")},
    "bode": "engineering.bode",
    "inequalities": "special.inequalities",
    "designs": "special.designs",
    "latex": "printers.latex",
    "sets": "special.sets",
    "unitTable": "tables.units",
}


@lru_cache(maxsize=1)
def script() -> str:
    """Defines `dashpotReader`. Every sheet holds a copy, so comments and indents are dropped."""
    folder = files(__name__)
    sources = (folder.joinpath(f"{name}.js").read_text(encoding="utf-8") for name in _SCRIPTS)
    lines = (line.strip() for source in sources for line in source.split("\n"))
    code = "\n".join(line for line in lines if line and not line.startswith("//"))
    tables = json.dumps(_shared(code), separators=(",", ":"), default=_plain)
    tables = tables.replace("<", "\\u003c")
    body = f'"use strict";\n{code}\nreturn {{ read }};'
    return f"const dashpotReader = ((TABLES) => {{\n{body}\n}})({tables});\n"


def _shared(code: str) -> dict[str, dict[str, object]]:
    wanted = set(re.findall(r"\bshared\.(\w+)\.([A-Z_]+)", code))
    return {
        short: {
            name.lstrip("_"): value
            for name, value in vars(
                import_module(f"dashpot.notation.{_MODULES.get(short, short)}")
            ).items()
            if (short, name.lstrip("_")) in wanted
        }
        for short in sorted({short for short, _ in wanted})
    }


def _plain(value: re.Pattern[str] | frozenset[str]) -> object:
    if not isinstance(value, re.Pattern):
        return sorted(value)
    flags = "i" * bool(value.flags & re.IGNORECASE) + "a" * bool(value.flags & re.ASCII)
    return {"pattern": value.pattern, "flags": flags}
