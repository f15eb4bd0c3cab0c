"""Random choices that are the same on every machine and in every version of every library."""

from collections.abc import Sequence
from functools import lru_cache
from hashlib import sha256
from typing import TypeVar

T = TypeVar("T")


@lru_cache(maxsize=1024)
def _digest(word: str) -> bytes:
    return sha256(word.encode()).digest()


class Chance:
    """A reproducible random stream that is named by some words: SHA-256 in counter mode."""

    def __init__(self, *words: str) -> None:
        self._words = words
        self._state = sha256(b"".join(map(_digest, words))).digest()
        self._used = 0

    def fork(self, word: str) -> "Chance":
        """An independent stream, which does not depend on how much of this one has been used."""
        return Chance(*self._words, word)

    def below(self, count: int) -> int:
        self._used += 1
        block = sha256(self._state + self._used.to_bytes(8, "big")).digest()
        return int.from_bytes(block, "big") % count

    def choice(self, options: Sequence[T]) -> T:
        return options[self.below(len(options))]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        left = list(items)
        return [left.pop(self.below(len(left))) for _ in items]
