"""Lays an author's own words and settings over what was derived."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from pydantic import BaseModel

from dashpot.documents.tree import Figure, Paragraph
from dashpot.errors import InputError
from dashpot.grader.key import Mistake
from dashpot.notation.values.placeholders import check_braces, with_values
from dashpot.problems.files import description
from dashpot.problems.files.figure_table import AuthorFigure, read_figure
from dashpot.problems.files.pictures import Picture, read_picture
from dashpot.problems.files.toml_file import key_path
from dashpot.problems.sampling.parameters import Parameters
from dashpot.problems.sampling.prose import check_prose, filled_prose, formulas_in
from dashpot.problems.sampling.values import Values
from dashpot.problems.tolerances import with_stated
from dashpot.problems.variant import Blocks, Commentary, Part

# The keys whose text is printed with the values filled in.
PROSE = ("text", "hint", "prompt", "solution", "find", "approach", "check", "why", "pitfall")


@dataclass(frozen=True, eq=False)
class AuthorText:
    """The author's own prose, picture and settings, to be filled in with a student's values."""

    written: description.Description
    parameters: Parameters
    picture: Picture | None
    figure: AuthorFigure | None

    @property
    def files(self) -> tuple[str, ...]:
        return (str(self.picture.path),) if self.picture else ()

    def _filled(self, text: str, values: Values) -> str:
        return filled_prose(text, self.parameters, values, self._places.get(text.strip(), "text"))

    @cached_property
    def _places(self) -> dict[str, str]:
        return {text.strip(): place for place, text in prose_in(self.written)}

    def prose(self, text: str, values: Values) -> Blocks:
        return (Paragraph(self._filled(text.strip(), values)),) if text.strip() else ()

    def statement(self, values: Values, derived: Blocks = (), figures: Blocks = ()) -> Blocks:
        """The statement: the author's text, the derived text, then the picture or the figure."""
        if self.picture:
            figures = (Figure((self.picture,)),)
        elif self.figure:
            figures = (Figure((self.figure.scene(values),)),)
        return (*self.prose(self.written.text, values), *derived, *figures)

    def part(self, part: Part, settings: description.Part | None, values: Values) -> Part:
        if settings is None:
            return part
        if settings.prompt:
            # Only the wording is replaced; the operating point, tables and listings stay.
            before, rest = part.prompt[: part.wording], part.prompt[part.wording :]
            kept = rest[1:] if isinstance(rest[0], Paragraph) else rest
            part = replace(part, prompt=(*before, *self.prose(settings.prompt, values), *kept))
            if part.key.kind == "states":  # a larger set loses credit only if the words say so
                asked = any(word in settings.prompt for word in ("smallest", "minim", "fewest"))
                details = {**part.key.details, "smallest": asked}
                part = replace(part, key=replace(part.key, details=details))
        if settings.hint:
            part = replace(part, hint=self._filled(settings.hint, values))
        if settings.solution:
            steps = part.steps
            part = replace(part, steps=lambda: (*self.prose(settings.solution, values), *steps()))
        if settings.mistakes and not (settings.key or settings.choices):
            added = _listed_mistakes(part.name, settings, values)
            part = replace(part, key=replace(part.key, mistakes=(*added, *part.key.mistakes)))
        part = replace(part, key=with_stated(part.key, settings.rtol, settings.atol))
        return replace(part, **settings.model_dump(include={"weight", "room"}, exclude_none=True))

    def commentary(self, derived: Commentary, values: Values) -> Commentary:
        own = self.written.commentary
        return Commentary(
            find=self._filled(own.find, values) or derived.find,
            approach=self.prose(own.approach, values) or derived.approach,
            check=(*derived.check, *self.prose(own.check, values)),
            topic=own.topic or derived.topic,
            relations=own.relations or derived.relations,
            why=self._filled(own.why, values) or derived.why,
            pitfall=self.prose(own.pitfall, values) or derived.pitfall,
            source=own.source or self.written.source or derived.source,
        )


def _listed_mistakes(name: str, settings: description.Part, values: Values) -> Iterator[Mistake]:
    """The author's wrong answers to a part whose key is derived."""
    for number, each in enumerate(settings.mistakes, start=1):
        place = f"parts.{name}.mistakes[{number}].answer"
        check_braces(each.answer, place)
        answer = with_values(each.answer, values, place)
        yield Mistake(each.id or f"{name}-{number}", answer, each.say, each.hint)


def read_author_text(
    written: description.Description, parameters: Parameters, folder: Path
) -> AuthorText:
    for place, text in prose_in(written):
        check_prose(text, parameters, place)
    if written.picture and written.figure:
        raise InputError("figure", "there is a `picture` too", "Keep one of the two.")
    figure = read_figure(written.figure, parameters) if written.figure else None
    picture = None
    if written.picture:
        alt = written.picture_alt or f"A picture for the problem {written.title}."
        picture = read_picture(written.picture, folder, alt, written.picture_width)
    return AuthorText(written, parameters, picture, figure)


def names_in_prose(written: BaseModel, parameters: Parameters) -> list[str]:
    found = (formulas_in(text, parameters, place) for place, text in prose_in(written))
    return [name for formulas in found for formula in formulas for name in formula.names]


def prose_in(table: object, path: tuple[str | int, ...] = ()) -> Iterator[tuple[str, str]]:
    if isinstance(table, str) and path[-1] in PROSE:
        yield key_path(path), table
    elif isinstance(table, BaseModel | dict | tuple):
        members = enumerate(table) if isinstance(table, tuple) else dict(table).items()
        for key, member in members:
            if key not in ("steps", "mistakes", "system", "figure"):
                yield from prose_in(member, (*path, key))
