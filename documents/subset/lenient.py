"""Parses for HTML and the terminal, where LaTeX outside the subset is shown as its source."""

import re

from dashpot.documents.subset.maths import parse_maths
from dashpot.documents.subset.nodes import Prose, Row, Span, Text
from dashpot.documents.subset.prose import parse_prose
from dashpot.documents.subset.tokens import OutsideSubset

FORMULA = re.compile(r"(\$\$.+?\$\$|(?<!\\)\$.+?(?<!\\)\$|\\\[.+?\\\])", re.DOTALL)


def prose_or_source(text: str) -> Prose:
    try:
        return parse_prose(text)
    except OutsideSubset:
        stretches = [stretch for stretch in FORMULA.split(text) if stretch]
    if len(stretches) == 1:
        return (Span("code", (text,)),)
    return tuple(piece for stretch in stretches for piece in prose_or_source(stretch))


def maths_or_source(latex: str) -> Row:
    try:
        return parse_maths(latex)
    except OutsideSubset:
        return (Text(latex, "code"),)
