"""The options of a multiple-choice question, lettered from a."""

import re
from dataclasses import dataclass
from string import ascii_lowercase

from dashpot.errors import InputError, suggest

# Words that can be typed as they stand, and that cannot be taken for another option's letter.
PLAIN_WORDS = re.compile(r"[A-Za-z]{2,}( [A-Za-z]+)*")


@dataclass(frozen=True)
class Choices:
    options: tuple[str, ...]

    @property
    def listed(self) -> tuple[str, ...]:
        lettered = zip(ascii_lowercase, self.options, strict=False)
        return tuple(f"({letter}) {option}" for letter, option in lettered)

    @property
    def typed(self) -> tuple[str, ...]:
        """The options as the grader knows them: their words if all are plain, else letters."""
        folded = {each.lower().replace(" ", "") for each in self.options}
        if len(folded) == len(self.options) and all(map(PLAIN_WORDS.fullmatch, self.options)):
            return self.options
        return tuple(ascii_lowercase[: len(self.options)])

    def require_enough(self, place: str) -> None:
        if not 2 <= len(self.options) <= len(ascii_lowercase):
            cure = 'Add choices = ["...", "..."].'
            raise InputError(place, "a choice needs 2 to 26 options", cure)

    def picked(self, answer: str, place: str) -> list[int]:
        """The indices of the options that an author's answer names, by text or by letter."""
        pieces = [answer] if answer in self.options else answer.split(";")
        return sorted({self._index(piece.strip(), place) for piece in pieces})

    def _index(self, answer: str, place: str) -> int:
        if answer in self.options:
            return self.options.index(answer)
        if answer.lower() in list(ascii_lowercase[: len(self.options)]):
            return ascii_lowercase.index(answer.lower())
        cause = f"{answer!r} is not one of the choices"
        raise InputError(place, cause, suggest(answer, self.options))
