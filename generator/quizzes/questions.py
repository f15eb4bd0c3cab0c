"""A quiz as any platform could hold it: variants whose parts are numbers and choices."""

from dataclasses import dataclass

from dashpot.documents.tree import Inline
from dashpot.generator.papers.drafting import AssignedPart, AssignedProblem

USUAL_FIGURES = 3
INFINITE = 999_999.0  # what a student enters for infinity
MOST_FOR_A_MISTAKE = 0.9  # of the credit, whatever the policy gives


class UnfitError(Exception):
    """A part cannot be exported. The message says why."""


@dataclass(frozen=True)
class Target:
    """A number that may be entered, and what it earns."""

    value: float
    tolerance: float  # absolute
    credit: float = 1.0
    feedback: str = ""

    def holds(self, number: float) -> bool:
        return abs(number - self.value) <= self.tolerance


@dataclass(frozen=True)
class NumberField:
    name: str  # the same in each variant that asks for this number
    label: str  # prose; empty if it is the part's whole answer
    unit: str  # LaTeX maths, with any power of ten
    right: tuple[Target, ...]
    wrong: tuple[Target, ...] = ()
    note: str = ""  # prose on how to enter it
    weight: int = 1  # its share of the part

    @property
    def figures(self) -> int:
        """How many significant figures keep the right number within its tolerance."""
        value, tolerance = self.right[0].value, self.right[0].tolerance
        fits = (
            n for n in range(USUAL_FIGURES, 12) if abs(float(f"{value:.{n}g}") - value) <= tolerance
        )
        return USUAL_FIGURES if value == INFINITE or not tolerance else next(fits, 12)


@dataclass(frozen=True)
class Option:
    lines: tuple[Inline, ...]
    credit: float = 0.0
    feedback: str = ""
    text: str = ""  # as an answer that dashpot can grade

    @property
    def is_right(self) -> bool:
        return self.credit == 1


@dataclass(frozen=True)
class ChoiceField:
    name: str
    label: str
    options: tuple[Option, ...]
    is_lettered: bool = False  # the options are an author's, and keep their order
    takes_several: bool = False
    weight: int = 1


Field = NumberField | ChoiceField


@dataclass(frozen=True)
class QuizVariant:
    problem: AssignedProblem
    fields: dict[str, tuple[Field, ...]]  # by the name of each exported part

    @property
    def parts(self) -> list[AssignedPart]:
        return [each for each in self.problem.parts if each.part.name in self.fields]


@dataclass(frozen=True)
class Pool:
    """The variants of one problem. They all have the same parts."""

    variants: tuple[QuizVariant, ...]

    @property
    def number(self) -> int:
        return self.variants[0].problem.number

    @property
    def title(self) -> str:
        return self.variants[0].problem.title

    @property
    def shares(self) -> dict[str, float]:
        """The points of each part. Random systems vary in these, so the first one decides."""
        return {each.part.name: each.points for each in self.variants[0].parts}

    @property
    def points(self) -> float:
        return sum(self.shares.values())


@dataclass(frozen=True)
class Quiz:
    title: str
    pools: tuple[Pool, ...]
    shows_hints: bool
    left_out: tuple[str, ...]  # a part and the reason, for each that is in no pool
