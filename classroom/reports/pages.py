"""Renders the instructor's web pages from templates, with all values escaped."""

from collections.abc import Mapping
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from dashpot.classroom.reports.typesetting import one_a_line, with_code
from dashpot.classroom.scoring.results import shown


def render(template: str, values: Mapping[str, Any]) -> bytes:
    return environment().get_template(template).render(values).encode("utf-8", "replace")


def environment() -> Environment:
    templates = Environment(
        loader=PackageLoader("dashpot.templates", "classroom"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    filters = (shown, shortened, counted, one_a_line, with_code)
    templates.filters |= {function.__name__: function for function in filters}
    return templates


def shortened(text: str, length: int = 3000) -> str:
    return text if len(text) <= length else f"{text[:length]} [...]"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
