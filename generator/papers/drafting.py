"""Draws one paper: a variant of each problem, with its chosen parts labelled and given points."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from dashpot.errors import InputError, suggest
from dashpot.generator.assignment.file import Assignment, ProblemEntry
from dashpot.generator.papers.points import part_label, share_points
from dashpot.generator.papers.streams import identity_of
from dashpot.grader.kinds.table import kind_named
from dashpot.problems.loading import load_problem
from dashpot.problems.sampling.chance import Chance
from dashpot.problems.sampling.sampled_problem import SampledProblem
from dashpot.problems.tolerances import fair_part, is_narrowed, with_stated
from dashpot.problems.variant import Given, Part, Problem, Variant
from dashpot.record.run import IssuedPart, IssuedProblem, Paper


@dataclass(frozen=True)
class AssignedPart:
    label: str
    points: float
    manual: bool
    part: Part
    is_narrowed: bool = False  # its tolerance is narrower than the assignment's `rtol`


@dataclass(frozen=True)
class AssignedProblem:
    number: int
    ref: str
    title: str  # plain text, for the record
    points: float
    variant: Variant
    parts: tuple[AssignedPart, ...]

    @property
    def givens(self) -> list[Given]:
        """The data, less those of sections that are left out."""
        names = {each.part.name for each in self.parts}
        unset = (x for x in self.variant.sections if names.isdisjoint(y.name for y in x.parts))
        spare = {symbol for section in unset for symbol in section.givens}
        return [each for each in self.variant.givens if each.latex not in spare]


@dataclass(frozen=True)
class Draft:
    """A paper before it is typeset."""

    id: str
    problems: tuple[AssignedProblem, ...]

    @property
    def parts(self) -> tuple[AssignedPart, ...]:
        return tuple(part for problem in self.problems for part in problem.parts)

    @property
    def points(self) -> float:
        return sum(problem.points for problem in self.problems)

    @property
    def warnings(self) -> list[str]:
        return [
            f"Part {each.label}: the assignment's rtol would let a known mistake pass on some "
            "papers. There the tolerance ends half way to the mistake."
            for each in self.parts
            if each.is_narrowed
        ]

    def issue(self) -> Paper:
        return Paper(self.id, tuple(map(issued, self.problems)))


class Drafter:
    """Holds an assignment's problems, so that each is derived once for the whole class."""

    def __init__(self, assignment: Assignment, file: Path | None) -> None:
        """`file` is the assignment's file, or None for a preview."""
        self.assignment = assignment
        self.file = file
        self.problems: list[Problem] = []
        folder = file.parent if file else Path()
        for number, entry in enumerate(assignment.problem, start=1):
            with self._blaming(number):
                self.problems.append(load_problem(entry.use, entry.options, folder))
                _check_part_names(entry, self.problems[-1])

    def draft(self, paper_id: str) -> Draft:
        numbers = range(1, len(self.problems) + 1)
        return Draft(paper_id, tuple(self.drawn(number, paper_id) for number in numbers))

    def drawn(self, number: int, paper_id: str) -> AssignedProblem:
        """One problem of a paper. It does not depend on the draws of the others."""
        assignment, problems = self.assignment, self.problems[:number]
        *earlier, identity = (
            identity_of(problem.id, entry.options)
            for problem, entry in zip(problems, assignment.problem, strict=False)
        )
        occurrence = str(earlier.count(identity))
        chance = Chance(assignment.seed, assignment.id, paper_id, identity, occurrence)
        entry, problem = assignment.problem[number - 1], problems[-1]
        with self._blaming(number):
            if entry.nominal and isinstance(problem, SampledProblem):
                variant = problem.nominal(entry.set, chance)  # its choices are still shuffled
            elif entry.nominal:
                variant = problem.nominal(entry.set)
            else:
                variant = problem.draw(chance, entry.set)
            parts = _assigned_parts(number, entry, variant)
        uses = [each.id for each in problems].count(problem.id)
        ref = problem.id if uses == 1 else f"{problem.id}#{uses}"
        return AssignedProblem(number, ref, problem.title, entry.points, variant, parts)

    @contextmanager
    def _blaming(self, number: int) -> Iterator[None]:
        """Place an error that names no file at this problem's entry in the assignment."""
        try:
            yield
        except InputError as error:
            if error.file or not self.file:
                raise
            place = f"problem[{number}].{error.place or 'use'}"
            raise InputError(place, error.cause, error.cure, str(self.file)) from None


def _is_named(name: str, wanted: Iterable[str]) -> bool:
    """Whether a part is among those wanted. `eom` also names repeats such as `eom.displacement`."""
    return any(word in (name, name.partition(".")[0]) for word in wanted)


def _check_part_names(entry: ProblemEntry, problem: Problem) -> None:
    chosen = [name for name in problem.part_names if _is_named(name, entry.parts or [name])]
    settings = {"parts": entry.parts or (), "manual": entry.manual, "weights": entry.weights}
    for setting, words in settings.items():
        for word in words:
            if word not in problem.part_names:
                cause = f"{problem.id} has no part named {word!r}"
                raise InputError(setting, cause, suggest(word, problem.part_names))
            if word not in chosen:
                cause = f"the part {word!r} is not among those that are set"
                raise InputError(setting, cause, "Add it to parts, or remove it here.")


def _assigned_parts(number: int, entry: ProblemEntry, variant: Variant) -> tuple[AssignedPart, ...]:
    parts = [part for part in variant.parts if _is_named(part.name, entry.parts or [part.name])]
    parts = [part.among([chosen.name for chosen in parts]) for part in parts]
    parts = [fair_part(replace(part, key=with_stated(part.key, entry.rtol))) for part in parts]
    shares = share_points(entry.points, tuple(_weight(part, entry) for part in parts))
    return tuple(
        AssignedPart(
            part_label(number, index), points, _is_manual(part, entry), part,
            is_narrowed(part.key, entry.rtol),
        )
        for index, (part, points) in enumerate(zip(parts, shares, strict=True))
    )  # fmt: skip


def _weight(part: Part, entry: ProblemEntry) -> float:
    general = entry.weights.get(part.name.partition(".")[0], part.weight)
    return entry.weights.get(part.name, general)


def _is_manual(part: Part, entry: ProblemEntry) -> bool:
    """Whether a part is marked by hand. The record keeps this, and grading goes by the record."""
    return kind_named(part.key.kind).is_manual or _is_named(part.name, entry.manual)


def issued(problem: AssignedProblem) -> IssuedProblem:
    parts = tuple(
        IssuedPart(
            each.label, each.part.name, each.points, problem.variant.issued(each.part.key),
            each.manual, "" if each.manual else each.part.entry.blank,
        )
        for each in problem.parts
    )  # fmt: skip
    parameters = {name: float(value) for name, value in problem.variant.parameters.items()}
    return IssuedProblem(problem.ref, problem.variant.id, problem.title, parameters, parts)
