"""The error raised for unusable input. Every other package may import it."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches

__all__ = ["InputError"]


class InputError(ValueError):
    """Input that cannot be used: where it is, what is wrong, and how to mend it."""

    def __init__(self, place: str, cause: str, cure: str, file: str = "") -> None:
        super().__init__(place, cause, cure, file)
        self.place = place
        self.cause = cause
        self.cure = cure
        self.file = file

    def __str__(self) -> str:
        where = ", ".join(filter(None, (self.file, self.place)))
        fault = f"{where}: {self.cause}" if where else self.cause
        return f"{fault.rstrip('.')}.\n{self.cure}"

    def in_file(self, file: object) -> "InputError":
        """The same error, naming this file unless it names one already."""
        return InputError(self.place, self.cause, self.cure, self.file or str(file))


@contextmanager
def blaming(file: object) -> Iterator[None]:
    """Name this file in any error from the block that names none."""
    try:
        yield
    except InputError as error:
        raise error.in_file(file) from None


def suggest(word: str, known: Iterable[str]) -> str:
    """A cure for a misspelt word: the nearest known one, or else all of them."""
    known = list(dict.fromkeys(known))
    # Of M and m, the one that begins as the word does comes last, and so stays.
    by_folded = {name.casefold(): name for name in sorted(known, key=lambda n: n[:1] == word[:1])}
    for nearest in get_close_matches(word.casefold(), by_folded, n=1):
        return f"Did you mean {by_folded[nearest]!r}?"
    return f"Use one of {', '.join(known)}."
