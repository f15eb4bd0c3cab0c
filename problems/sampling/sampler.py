"""Draws a problem's values until they meet its requirements and are fair."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

from dashpot.errors import InputError
from dashpot.problems.formulas.formula import UndefinedValueError
from dashpot.problems.sampling.chance import Chance
from dashpot.problems.sampling.parameters import Parameters
from dashpot.problems.sampling.requirements import Confusions, Requirement, confusions
from dashpot.problems.sampling.values import Values

MOST_DRAWS = 20_000
MOST_SOLUTIONS = 80  # draws for which the physics is solved, before the best of them is taken
TRIAL_DRAWS = 150
FEW_CONFUSIONS = 3
TRIAL_SOLUTIONS = 30
# This reason to draw again is only a wish. It is given up if it would leave few variants, or take
# long: unless FEWEST_KIND distinct draws among KIND_TRIALS are kind, or a third of all there are.
UNKIND = "the poles are not simple numbers"
FEWEST_KIND, KIND_TRIALS = 6, 240


@dataclass(frozen=True, eq=False)
class Sampler:
    """Draws values that meet the requirements, and are as fair as the author's ranges allow.

    How far that is comes from trial draws with a fixed seed, and so is the same for everyone.
    """

    parameters: Parameters
    requirements: tuple[Requirement, ...] = ()
    unfair: Callable[[Values], Iterable[str]] = lambda values: ()  # such as a mistake near the key
    extend: Callable[[Values], Values] = dict  # adds the results that requirements may name
    modelled: Collection[str] = ()  # the names of a model's own constants and variables
    exempt: Collection[str] = ()  # the values that may lie near others

    def draw(self, chance: Chance) -> dict[str, float]:
        tried = []
        for values, faults in islice(self._kindest(chance), MOST_SOLUTIONS):
            if not faults or faults <= self.unavoidable:
                return values
            tried.append((len(faults), values))
        return min(tried, key=lambda pair: pair[0])[1]

    def objections(self, chance: Chance) -> list[str]:
        """The reasons to reject the first draw of this stream; none, if it is kept."""
        values, broken = self._attempt(chance.fork("0"))
        if broken:
            return [broken.cause]
        if len(confused := list(self._confusions.found(values))) > self.tolerated:
            return confused
        return sorted(set(self.unfair(values)) - self.unavoidable - {UNKIND})

    def faults(self, values: Values) -> list[str]:
        found = (*self._confusions.found(values), *self.unfair(values))
        return [fault for fault in found if fault != UNKIND]

    @cached_property
    def tolerated(self) -> int:
        """How many confusions a draw may have: the fewest that trial draws reach, usually none."""
        trials = islice(self._admissible(Chance("trial")), TRIAL_DRAWS)
        counts = []
        for values in trials:
            counts.append(sum(1 for _ in self._confusions.found(values)))
            if counts.count(0) == 2:
                break
        fewest = sorted(counts)[:2][-1]
        # Among many like values, a long search would only spare a few of many coincidences.
        return fewest if fewest <= FEW_CONFUSIONS else sorted(counts)[len(counts) // 4]

    @cached_property
    def unavoidable(self) -> frozenset[str]:
        """The faults that every trial draw has, and that are therefore accepted."""
        trials = islice(self._distinguishable(Chance("trial")), TRIAL_SOLUTIONS)
        shared = frozenset(self.unfair(next(trials))) - {UNKIND}
        for values in trials:
            if not (shared := shared.intersection(self.unfair(values))):
                break
        return shared

    def _kindest(self, chance: Chance) -> Iterator[tuple[dict[str, float], set[str]]]:
        """The draws with their other faults. One that is unkind is dropped when that shows."""
        for count, values in enumerate(self._distinguishable(chance)):
            faults = set()
            for fault in self.unfair(values):
                if fault == UNKIND and count < KIND_TRIALS and self._can_be_kind:
                    break
                faults.add(fault)
            else:
                yield values, faults - {UNKIND}

    @cached_property
    def _can_be_kind(self) -> bool:
        is_kind: dict[tuple[float, ...], bool] = {}
        for values in islice(self._distinguishable(Chance("trial")), KIND_TRIALS):
            if (numbers := tuple(values.values())) not in is_kind:
                is_kind[numbers] = UNKIND not in self.unfair(values)
            if (kind := sum(is_kind.values())) == FEWEST_KIND:
                return True
            if not kind and len(is_kind) > KIND_TRIALS // 3:
                break
        return 3 * sum(is_kind.values()) >= len(is_kind)

    @cached_property
    def _confusions(self) -> Confusions:
        found = confusions(self.parameters, self.modelled)
        return replace(found, pairs=tuple(x for x in found.pairs if {*x}.isdisjoint(self.exempt)))

    def _distinguishable(self, chance: Chance) -> Iterator[dict[str, float]]:
        for values in self._admissible(chance):
            if sum(1 for _ in self._confusions.found(values)) <= self.tolerated:
                yield values
        yield from self._admissible(chance)

    def _admissible(self, chance: Chance) -> Iterator[dict[str, float]]:
        """The draws that meet the requirements. Raises InputError if there is none."""
        varies = any(parameter.varies for parameter in self.parameters.values())
        attempts = MOST_DRAWS if varies else 1
        failures: Counter[tuple[str, str]] = Counter()
        solved = 0
        for attempt in range(attempts):
            values, broken = self._attempt(chance.fork(str(attempt)))
            if broken:
                failures[broken.place, broken.cause] += 1
                solved += bool(broken.cure)
                # Solving the physics is slow, so ranges that never suit it are given up early.
                if failures.total() > attempt and solved == min(attempts, MOST_SOLUTIONS):
                    raise broken
            else:
                yield values
        if failures.total() == attempts:
            (place, cause), _ = failures.most_common(1)[0]
            raise InputError(
                place,
                f"no draw can be used: most often, {cause}" if varies else cause,
                "Change the ranges, or the formula or rule, so that they can be met together.",
            )

    def _attempt(self, chance: Chance) -> tuple[dict[str, float], InputError | None]:
        try:
            values = self.parameters.draw(chance)
            known = self.extend(values)
            broken = next((rule for rule in self.requirements if not rule.holds(known)), None)
        except UndefinedValueError as error:
            return {}, InputError(error.place, error.cause, error.cure)
        if broken:
            return values, InputError(broken.place, f"{broken.text!r} is not met", "")
        return values, None
