"""What every ask is: symbolic work done once, which then gives each student a part."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from dashpot.documents.tree import Inline, Plain
from dashpot.errors import InputError
from dashpot.problems.asks.framework.situation import Ask, Situation, Values
from dashpot.problems.asks.framework.view import Setting
from dashpot.problems.files.toml_file import Strict, check_model
from dashpot.problems.variant import Blocks, Part

LONGEST_ANSWER = 2000  # characters of a solved formula
NEAR = 0.02  # twice the tolerance: a mistake this close to the key could pass for it
MODELS = ("fbd", "eom", "state_space")  # the asks whose answer is the student's own model


class NoOptions(Strict):
    pass


@dataclass(frozen=True)
class Lesson:
    """What an ask adds to the commentary of a key."""

    topic: str
    approach: str
    relation: str  # LaTeX maths
    why: str
    pitfall: str


class Question:
    Options: ClassVar[type[Strict]] = NoOptions
    lesson: ClassVar[Lesson]
    find: str  # "the equations of motion"

    def __init__(
        self,
        ask: Ask,
        section: int,
        situation: Situation,
        setting: Setting,
        earlier: Sequence["Question"],
    ) -> None:
        self.kind = ask.kind
        self.name = ask.name or ask.kind
        self.place = ask.place
        self.section = section
        self.situation = situation
        self.setting = setting
        self.system = setting.system
        self.write = setting.write
        self.earlier = tuple(each for each in earlier if each.setting is setting)
        self.options: Any = check_model(self.written_options(ask), self.Options, ask.place)
        self.derive()

    def written_options(self, ask: Ask) -> dict[str, Any]:
        return dict(ask.options)

    def derive(self) -> None:
        """All that is the same for every student. It refuses an ask that makes no sense."""

    def part(self, values: Values) -> Part:
        raise NotImplementedError

    def compared(self, part: Part, numbers: Sequence[Values]) -> Part:
        """The part, with what its steps have to say of the earlier sections' numbers."""
        return part

    @property
    def needs(self) -> Sequence[str]:
        """The names of the values that its options refer to."""
        return ()

    def unfair(self, values: Values) -> Iterator[str]:
        """The reasons, if any, to draw other numbers."""
        return iter(())

    def check(self, values: Values) -> Blocks:
        """A cross-check of the answer in numbers."""
        return ()

    def pitfall(self) -> Blocks:
        """A wrong move and its correction, in this system's own symbols."""
        return ()

    @property
    def sources(self) -> list[str]:
        """The earlier parts in which the student modelled this system, nearest first."""
        return [each.name for each in reversed(self.earlier) if each.kind in MODELS]

    def follows(self, kind: str) -> bool:
        """Whether an earlier part has worked this out, so that the steps need not repeat it."""
        return any(each.kind == kind for each in self.earlier)

    def typable(self, answer: str) -> str:
        """The same answer, if it is short enough to ask for."""
        if len(answer) > LONGEST_ANSWER:
            cure = "Ask for it in a system with fewer bodies, or let more elements share a symbol."
            raise self.refuse(f"the answer would be {len(answer)} characters long", cure)
        return answer

    def refuse(self, cause: str, cure: str, option: str = "") -> InputError:
        if option:
            return InputError(f"{self.place}.{option}", cause, cure)
        return InputError("ask", f"{self.kind} cannot be asked: {cause}", cure)


def is_near(wrong: float, right: float) -> bool:
    return abs(wrong - right) <= NEAR * abs(right)


def typing_guide(words: str, example: str) -> Inline:
    """The example must be in symbols, or of a shape, that tell nothing of the key."""
    return (f"{words} ", Plain(example, code=True))
