"""Elements between nodes, and their reduction by series and parallel steps."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import combinations

from sympy import Add, Expr, S

from dashpot.dynamics.model import LINEAR, Members, Model
from dashpot.dynamics.symbols import base_name

FIXED = ""  # the node of the ground


@dataclass(frozen=True)
class Connection:
    """An element between two nodes. One with no `kind` only marks them as having something else."""

    name: str
    ends: tuple[str, str]
    kind: str = ""  # "resistance", "stiffness"
    value: Expr = S.One
    adds_in_series: bool = False
    stretch: Members = ()  # of a mechanical one, in the coordinates


@dataclass(frozen=True)
class Group:
    """One named element, or several groups in series or in parallel."""

    ends: tuple[str, str]
    name: str = ""
    in_series: bool = False
    members: tuple["Group", ...] = ()

    def walk(self) -> Iterator["Group"]:
        """The groups within it, innermost first, and then itself."""
        for each in self.members:
            yield from each.walk()
        yield self

    @property
    def names(self) -> list[str]:
        return [each.name for each in self.walk() if each.name]

    def value(
        self, values: Mapping[str, Expr], adds_in_series: bool, confused: Collection["Group"] = ()
    ) -> Expr:
        """Its equivalent value. In the `confused` groups, series is taken for parallel."""
        if self.name:
            return values[self.name]
        parts = [each.value(values, adds_in_series, confused) for each in self.members]
        adds = (self.in_series == adds_in_series) != (self in confused)
        return Add(*parts) if adds else (1 / Add(*(1 / each for each in parts))).factor()


def reduced(groups: Iterable[Group], terminals: Collection[str]) -> list[Group]:
    """Joins groups for as long as it can. A terminal is never hidden inside a series."""
    left = list(groups)
    while found := next(_joins(left, terminals), None):
        first, second, ends, in_series = found
        pair = (first, second)
        members = (g.members if g.members and g.in_series == in_series else (g,) for g in pair)
        left[left.index(first)] = Group(ends, "", in_series, sum(members, ()))
        left.remove(second)
    return left


def _joins(
    groups: list[Group], terminals: Collection[str]
) -> Iterator[tuple[Group, Group, tuple[str, str], bool]]:
    for first, second in combinations(groups, 2):
        if {*first.ends} == {*second.ends}:
            yield first, second, first.ends, False
    for first, second in combinations(groups, 2):
        for node in {*first.ends} & {*second.ends} - {*terminals}:
            if sum(node in each.ends for each in groups) == 2:
                start, end = (each.ends[each.ends[0] == node] for each in (first, second))
                yield first, second, (start, end), True


def connections(model: Model) -> Iterator[Connection]:
    """Those of a model whose coordinates are its nodes, as a mechanical one's are."""
    for balance in (*model.balances, *model.driven):
        own = (balance.coordinate, FIXED)
        for inertia, rate in balance.storage:
            yield Connection(balance.element, own, "inertia", inertia, stretch=((S.One, rate),))
        if balance in model.driven:
            yield Connection("", own)
        for term in balance.terms:
            size, constant = term.size, model.constants.get(str(term.size.coefficient))
            if constant and size.argument and size.law == LINEAR:
                first, second, *_ = [*(base_name(each.name) for _, each in size.argument), FIXED]
                kind = "damping coefficient" if "'" in size.argument[0][1].name else "stiffness"
                yield Connection(
                    term.element, (first, second), kind, size.coefficient, False, size.argument
                )
            else:
                yield Connection(term.element, own)
