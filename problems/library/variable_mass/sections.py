"""Lays a formula problem's parts out in sections, each under its own text and figure."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace

from dashpot.problems.formulas.formula_problem import PreparedFormulas
from dashpot.problems.sampling.chance import Chance
from dashpot.problems.sampling.sampled_problem import SampledProblem
from dashpot.problems.sampling.values import Values
from dashpot.problems.variant import Blocks, Commentary, Part, Section, Variant
from dashpot.problems.writing.words import name_latex


def in_sections(
    prepared: PreparedFormulas,
    id: str,
    limits: Iterable[str],
    sections: Sequence[tuple[str, Blocks, Collection[str]]],
    commentary: Callable[[Values], Commentary],
    completed: Callable[[Sequence[Part]], Iterable[Part]] = tuple,
    data: Sequence[Iterable[str]] = (),
) -> SampledProblem:
    """The whole problem. Each section is a title, an opening and the names of its parts.

    `completed` may change the parts that the formulas give, and add others. `data` has for each
    section the values that only it needs.
    """
    own = [tuple(map(name_latex, names)) for names in data] or [()] * len(sections)

    def pose(values: Values, chance: Chance | None = None) -> Variant:
        whole = prepared.pose(values, chance)
        parts = {part.name: part for part in completed(whole.parts)}
        posed = tuple(
            Section(tuple(parts[name] for name in group), title, opening, givens)
            for (title, opening, group), givens in zip(sections, own, strict=True)
        )
        results = prepared.calculation.results(values)
        return replace(whole, sections=posed, commentary=lambda: commentary(results))

    names = tuple(name for *_, group in sections for name in group)
    return replace(prepared.problem(id, limits), pose=pose, part_names=names)
