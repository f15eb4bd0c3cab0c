"""A key's formulas, as the kinds `expression`, `matrix`, `vector` and `set` compare with them."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from dashpot.grader.algebra.budget import Budget, OverBudgetError
from dashpot.grader.algebra.closeness import Closeness
from dashpot.grader.algebra.impulses import sifted
from dashpot.grader.algebra.rounding import FIGURES, rounded
from dashpot.grader.algebra.sampling import UNDECIDED, Comparison
from dashpot.grader.algebra.space import Space, space_of
from dashpot.grader.details import FormulaDetails
from dashpot.grader.key import Key
from dashpot.notation.names import canonical_keys
from dashpot.notation.tree import Number, Power, Tree, is_complex, walk

_MEASURED = 1_000  # no law has a whole number this large in it


@dataclass(frozen=True)
class KeyFormulas:
    """A key's formulas, ready to be compared with."""

    space: Space
    trees: Sequence[Tree]
    numeric: bool
    rtol: float
    atol: float | None
    takes_factors: bool = False  # each rounded, though their product is then out of tolerance
    function_of: str | None = None
    values: Mapping[str, float] = field(default_factory=dict)  # of the constants
    any_level: bool = False  # a constant may be added to a function of t

    @classmethod
    def of(cls, key: Key, trees: Sequence[Tree]) -> "KeyFormulas":
        space = space_of(key)
        for tree in trees:
            space.keep(tree)
        takes_factors = key.is_put_in_numbers and key.rtol >= Key.rtol
        details, numeric = FormulaDetails.of(key), is_numeric(key, trees)
        variable, values = details.function_of, canonical_keys(details.numbers or {})
        return cls(space, trees, numeric, key.rtol, key.atol, takes_factors, variable, values)

    def fork(self, budget: Budget) -> "KeyFormulas":
        return replace(self, space=self.space.fork(budget))

    def compare(self, answer: Tree, wanted: Tree, complex_key: bool = False) -> Comparison:
        """Compare exactly, and failing that within the tolerance or rounding that is allowed."""
        if found := self.as_functions(answer, wanted):
            return found
        found = self._compare(answer, wanted, complex_key)
        if not found.equal and self.space.ring.has_called("dirac"):
            plain = sifted(self.space, answer), sifted(self.space, wanted)
            return self._compare(*plain, complex_key)
        return found

    def as_functions(self, answer: Tree, wanted: Tree, angle: float = 1) -> Comparison | None:
        """The comparison by the rules for a function of t, s or n, if they settle it."""
        if not self.function_of:
            return None
        # These are imported late, so that checking a plain formula starts quickly.
        from dashpot.grader.algebra.responses.modes import Expander
        from dashpot.grader.algebra.responses.ratios import is_rounded_ratio
        from dashpot.grader.algebra.responses.sequences import same_sequence

        values, budget = self.values, self.space.budget
        if self.function_of == "t":
            from dashpot.grader.algebra.responses.in_time import same_response  # loads NumPy

            expander = Expander(values, budget, angle=angle)
            return same_response(answer, wanted, expander, self.rtol, self.any_level)
        if self.function_of == "n":
            return same_sequence(answer, wanted, values, self.rtol, self.atol or 0, budget)
        if self.function_of == "s" and is_rounded_ratio(answer, wanted, values, self.rtol, budget):
            return Comparison(True)
        return None

    def _compare(self, answer: Tree, wanted: Tree, complex_key: bool) -> Comparison:
        exact = self.space.same(answer, wanted, complex_key)
        if exact.equal is not False:
            return exact
        try:
            if self.numeric:
                close = self._close(answer, wanted)
                return close if close.equal else self._in_rounded_factors(answer, wanted) or close
            return rounded(self.space, answer, wanted, complex_key) or exact
        except OverBudgetError:
            return UNDECIDED if self.numeric else exact

    def _in_rounded_factors(self, answer: Tree, wanted: Tree) -> Comparison | None:
        with suppress(OverBudgetError):
            return rounded(self.space, answer, wanted) if self.takes_factors else None
        return None

    def _close(self, answer: Tree, wanted: Tree) -> Comparison:
        closeness = Closeness(self.space, self.rtol)
        right = closeness.form(wanted)
        given = closeness.form(answer)
        gap = (given - right).rational
        if self.atol and gap is not None and abs(gap) <= self.atol:
            return Comparison(True)
        fault = closeness.difference(given, right)
        if fault:  # the normal forms know the identities, as that of sin(2 theta)
            forms = (self.space.form(tree).cancelled() for tree in (answer, wanted))
            fault = closeness.difference(*forms) and fault
        if fault and is_complex(answer, wanted):
            fault = closeness.difference(*map(closeness.over_real, (given, right))) and fault
        return Comparison(not fault, fault)


def is_numeric(key: Key, trees: Sequence[Tree]) -> bool:
    """Whether the part is posed in numbers: as its details say, or else as its key looks."""
    details = FormulaDetails.of(key)
    if details.numeric is not None or details.numbers is not None:
        return details.numeric is not False
    nodes = list(walk(*trees))
    exponents = [id(n) for node in nodes if isinstance(node, Power) for n in walk(node.exponent)]
    numbers = [node for node in nodes if isinstance(node, Number) and id(node) not in exponents]
    if any("." in n.text and len(n.text.strip("0.").replace(".", "")) >= FIGURES for n in numbers):
        return True
    if any(n.value >= _MEASURED for n in numbers):
        return True
    parameters = [name for name in key.symbols if name not in ("t", "s", *key.varying)]
    return not parameters and any(n.value > 2 or n.value.denominator > 1 for n in numbers)
