"""Tries many draws of a problem, and gathers what an author should know before setting it."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from dashpot.errors import InputError
from dashpot.grader.follow_through.trust import untrusted_reason
from dashpot.grader.judge import judge
from dashpot.grader.key import Key
from dashpot.grader.kinds.table import kind_of
from dashpot.problems.proofreading import Proofreader
from dashpot.problems.sampling.chance import Chance
from dashpot.problems.sampling.sampled_problem import SampledProblem
from dashpot.problems.structures.random_structure import RandomStructure
from dashpot.problems.tolerances import USUAL
from dashpot.problems.variant import Problem, Variant

UNTRUSTED = (
    "follow-through cannot be trusted here, because the right answers to the earlier parts do not "
    "lead to this key. A wrong answer after a wrong earlier one will come to you for review."
)


@dataclass
class Findings:
    """The results of a validation. Each remark maps to its seeds; None is the textbook instance."""

    draws: int
    distinct: int = 0
    distinct_in_symbols: int = 0
    rejected: int = 0  # of as many first attempts as there are draws
    reasons: Counter[str] = field(default_factory=Counter)
    faults: dict[str, list[int | None]] = field(default_factory=dict)
    notes: dict[str, list[int | None]] = field(default_factory=dict)


def validate(
    problem: Problem,
    draws: int,
    seeded: Callable[[int], Chance] = lambda seed: Chance(str(seed)),
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> Findings:
    findings, reader = Findings(draws), Proofreader()
    judged: dict[tuple[str, str], list[str]] = {}
    papers, formulas = set(), set()
    for seed in (*range(1, draws + 1), None):
        try:
            variant = problem.draw(seeded(seed), {}) if seed else problem.nominal({})
            faults, notes = reader.read(variant)
        except InputError as error:
            if seed == 1:
                raise
            findings.faults.setdefault(str(error), []).append(seed)
            continue
        for part in variant.parts:
            if seed is None:  # textbook numbers often hide a mistake, and are no one's paper
                faults += _key_faults(part.name, part.key)
                continue
            if (memo := (part.name, part.key.digest)) not in judged:
                judged[memo] = [*_key_faults(part.name, part.key), *_passing(part.name, part.key)]
            faults += judged[memo]
            faults += [
                f"{part.name}: the mistake {mistake} would pass within rtol = {rtol:g}, so such a "
                "paper gets a narrower tolerance. Change the ranges, or rtol."
                for mistake, rtol in part.narrowed.items()
                if rtol > USUAL  # only a tolerance that the author widened is theirs to mend
            ]
            notes = [*notes, f"{part.name}: {part.note}"] if part.note else notes
            if not judged[memo] and untrusted_reason(part.key):
                notes = [*notes, f"{part.name}: {UNTRUSTED}"]
        if seed:
            papers.add(hash((variant.statement, variant.givens, _keys(variant, ()))))
            formulas.add(hash(_keys(variant, ("system", "equation", "expression"))))
            notes += _count_rejections(problem, seeded(seed), findings)
            progress(seed, draws)
        for remarks, kept in ((faults, findings.faults), (notes, findings.notes)):
            for remark in dict.fromkeys(remarks):
                kept.setdefault(remark, []).append(seed)
    findings.distinct, findings.distinct_in_symbols = len(papers), len(formulas)
    return findings


def _keys(variant: Variant, kinds: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(part.key.text for part in variant.parts if not kinds or part.key.kind in kinds)


def _key_faults(name: str, key: Key) -> Iterator[str]:
    if kind_of(key).is_manual:
        return
    try:
        verdict = judge(key.text, key)
    except ValueError as error:
        yield f"{name}: the key cannot be read: {error}"
        return
    if verdict.status != "correct":
        yield f"{name}: the key does not earn full marks ({verdict.status}): {verdict.message}"


def _passing(name: str, key: Key) -> Iterator[str]:
    kind = kind_of(key)
    if kind.is_realization or kind.is_manual:
        return  # its mistakes are wrong equations of motion, which are tried on that part
    for mistake in key.mistakes:
        try:
            status = judge(mistake.answer, key).status
        except ValueError:
            return  # the key is at fault, and that is reported
        if status == "correct":
            yield f"{name}: the mistake {mistake.id} would pass. Change the ranges, or rtol."
        elif status == "invalid":
            yield f"{name}: the answer of the mistake {mistake.id} cannot be read."


def _count_rejections(problem: Problem, chance: Chance, findings: Findings) -> list[str]:
    """Counts whether this stream's first attempt was rejected; returns what stayed unfair."""
    if isinstance(problem, RandomStructure):
        problem, chance = problem.structure(chance), chance.fork("numbers")
    if not isinstance(problem, SampledProblem):
        return []
    reasons = problem.sampler.objections(chance)
    findings.rejected += bool(reasons)
    findings.reasons.update(reasons)
    if not (problem.sampler.tolerated or reasons or problem.sampler.unavoidable):
        return []
    faults = problem.sampler.faults(problem.sampler.draw(chance))
    return [f"The ranges hardly allow a fairer draw than one in which {fault}." for fault in faults]


def summary(findings: Findings) -> str:
    share = findings.rejected / findings.draws
    lines = [
        f"Draws tried: {findings.draws}",
        f"Distinct variants: {findings.distinct} ({findings.distinct_in_symbols} in symbols)",
        f"Rejected share: {share:.0%} of first attempts",
    ]
    for why, count in findings.reasons.most_common(5):
        lines.append(f"  {count / findings.draws:4.0%}  {why}")
    for heading, remarks in (("Note", findings.notes), ("Fault", findings.faults)):
        lines += [f"{heading}: {remark} {_where(seeds)}" for remark, seeds in remarks.items()]
    if not findings.faults:
        lines.append(
            "No faults: the units agree, every key earns full marks, no known mistake passes, "
            "and no labels overlap."
        )
    return "\n".join(lines)


def _where(seeds: list[int | None]) -> str:
    flag = f"--seed {seeds[0]}" if seeds[0] else "--nominal"
    return f"(See {flag}{f', and {len(seeds) - 1} more' if seeds[1:] else ''}.)"
