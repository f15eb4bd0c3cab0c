"""Checks the figures and the LaTeX of a variant, without making a document."""

from collections.abc import Iterator
from dataclasses import dataclass, field, fields, is_dataclass

from dashpot.documents.scene import Scene
from dashpot.documents.subset.maths import parse_maths
from dashpot.documents.subset.prose import parse_prose
from dashpot.documents.subset.tokens import OutsideSubset
from dashpot.documents.tree import Equations, Figure, Listing, Plain
from dashpot.drawing.canvas.overlaps import overlaps
from dashpot.problems.variant import Variant

READINGS = 3  # of the variants that share a figure; their wording differs only in its numbers


@dataclass
class Proofreader:
    readings: dict[tuple[Scene, ...], int] = field(default_factory=dict)

    def read(self, variant: Variant) -> tuple[list[str], list[str]]:
        """Proofreads a variant. Returns faults (overlapping labels) and notes (a need for TeX)."""
        figures = tuple(each for each in _leaves(variant.statement) if isinstance(each, Scene))
        self.readings[figures] = self.readings.get(figures, 0) + 1
        if self.readings[figures] > READINGS:
            return [], []
        faults, notes = [], []
        for place, content in _contents(variant):
            for leaf in _leaves(content):
                if isinstance(leaf, Scene):
                    faults += [f"{place}: in a figure, {fault}." for fault in overlaps(leaf)]
                elif cause := _outside_subset(leaf):
                    notes.append(f"{place}: {cause}, so the PDFs need an installed TeX.")
        return faults, notes


def _contents(variant: Variant) -> Iterator[tuple[str, object]]:
    meanings = tuple(given.meaning for given in variant.givens)
    yield "The statement", (variant.title, variant.statement, meanings)
    for section in variant.sections:
        yield "A section's text", (section.title, section.intro)
    for part in variant.parts:
        yield part.name, (part.prompt, part.paper_prompt, part.hint, part.answer, part.steps())
    commentary = variant.commentary()
    prose = tuple(value for name, value in vars(commentary).items() if name != "relations")
    yield "The commentary", (prose, Equations(commentary.relations))


def _leaves(content: object) -> Iterator[str | Equations | Scene]:
    if isinstance(content, str | Equations | Scene):
        yield content
    elif isinstance(content, Figure):
        yield from (picture for picture in content.pictures if isinstance(picture, Scene))
        yield from _leaves(content.caption)
    elif isinstance(content, tuple):
        for member in content:
            yield from _leaves(member)
    elif is_dataclass(content) and not isinstance(content, Plain | Listing):
        yield from _leaves(tuple(getattr(content, each.name) for each in fields(content)))


def _outside_subset(leaf: str | Equations) -> str:
    try:
        if isinstance(leaf, str):
            parse_prose(leaf)
        else:
            for line in leaf.lines:
                parse_maths(line.replace("&", "", 1))
    except OutsideSubset as error:
        return error.cause
    return ""
