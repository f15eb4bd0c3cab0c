"""The instructor's web pages, from templates that escape all that they are given."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from dashpot.classroom.reports.typesetting import one_a_line, with_code
from dashpot.classroom.scoring.results import shown


@cache
def environment() -> Environment:
    templates = Environment(
        loader=PackageLoader("dashpot.templates", "classroom"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    templates.filters |= {"shown": shown, "shortened": shortened, "counted": counted}
    templates.filters |= {"one_a_line": one_a_line, "with_code": with_code}
    return templates


def render(template: str, values: Mapping[str, Any]) -> bytes:
    return environment().get_template(template).render(values).encode("utf-8", "replace")


def shortened(text: str, length: int = 3000) -> str:
    return text if len(text) <= length else f"{text[:length]} [...]"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
