"""What every part about a linkage is: symbolic work done once, then a part for each student."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar

from dashpot.documents.tree import Inline
from dashpot.errors import InputError
from dashpot.problems.asks.framework.ask import Lesson, NoOptions
from dashpot.problems.domains.linkages.subject import Setting
from dashpot.problems.files.toml_file import Strict, check_model
from dashpot.problems.sampling.values import Values
from dashpot.problems.variant import Blocks, Entry, Part


def named_entry(names: Iterable[str], how: Inline = "One on each line.", lines: int = 0) -> Entry:
    """For an answer that gives a value to each of these names."""
    names = tuple(names)
    blank = "\n".join(f"{name} = " for name in names)
    return Entry(how, blank, lines or len(names), names=names)


class Question:
    Options: ClassVar[type[Strict]] = NoOptions
    lesson: ClassVar[Lesson | None] = None
    find: ClassVar[str]

    def __init__(
        self, name: str, options: Mapping[str, Any], setting: Setting, earlier: Sequence["Question"]
    ) -> None:
        self.name = name
        self.options: Any = check_model(dict(options), self.Options, f"parts.{name}")
        self.setting = setting
        self.linkage = setting.linkage
        self.write = setting.write
        self.earlier = tuple(earlier)
        self.derive()

    def derive(self) -> None:
        """Refuses an ask that makes no sense for this linkage."""

    def part(self, values: Values) -> Part:
        return self._fixed

    def fixed_part(self) -> Part:
        """The part, where it is the same for every student."""
        raise NotImplementedError

    @cached_property
    def _fixed(self) -> Part:
        return self.fixed_part()

    def unfair(self, values: Values) -> Iterator[str]:
        return iter(())

    def check(self, values: Values) -> Blocks:
        """A cross-check of the answer in numbers."""
        return ()

    def after(self, kind: type["Question"]) -> list[str]:
        """The names of the earlier parts of this kind, nearest first."""
        return [each.name for each in reversed(self.earlier) if type(each) is kind]

    def refuse(self, cause: str, cure: str) -> InputError:
        return InputError("ask", f"{self.name} cannot be asked: {cause}", cure)
