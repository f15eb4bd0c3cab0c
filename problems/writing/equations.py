"""Forces, balances and numbers as a textbook writes them."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from sympy import Expr, Symbol, fraction

from dashpot.documents.tree import Block, Paragraph
from dashpot.dynamics.model import Balance, Members, Size, Term
from dashpot.notation import tree
from dashpot.notation.latex import to_latex
from dashpot.notation.names import Vocabulary
from dashpot.notation.printing import to_text
from dashpot.notation.reading import parse_expression
from dashpot.notation.tree import Tree
from dashpot.problems.formulas.measures import read_measure
from dashpot.problems.variant import Blocks
from dashpot.problems.writing import bridge
from dashpot.problems.writing.bridge import negated, product_of, sum_of

ROUNDING = 1e-10  # what is smaller than this share of its neighbours is zero

Step = tuple[str, str, Sequence[Block]]  # its title, its prose, and what it displays


@dataclass(frozen=True, eq=False)
class Writer:
    """Keeps the physical order of terms. Each is arranged once, however many mistakes hold it."""

    varying: Collection[str]
    units: Mapping[str, str]  # of the constants
    _trees: dict[object, Tree] = field(default_factory=dict)
    _texts: dict[Balance, str] = field(default_factory=dict)

    def tree(self, expression: Expr) -> Tree:
        if expression not in self._trees:
            self._trees[expression] = bridge.to_tree(expression, self.varying, self.units)
        return self._trees[expression]

    def text(self, expression: Expr) -> str:
        return to_text(self.tree(expression))

    def latex(self, expression: Expr) -> str:
        return to_latex(self.tree(expression))

    def name(self, name: str) -> Tree:
        return self.tree(Symbol(name))

    def factor(self, expression: Expr) -> str:
        """As text that may be multiplied."""
        return f"({self.text(expression)})" if expression.is_Add else self.text(expression)

    def members(self, members: Iterable[tuple[Expr, Expr]]) -> Tree:
        """A sum of factor times variable."""
        return sum_of(self._member(factor, variable) for factor, variable in members)

    def _member(self, factor: Expr, variable: Expr) -> Tree:
        above, below = fraction(factor)
        if below != 1 and above in (1, -1):
            return self.tree(factor * variable)  # x/r, not (1/r) x
        return product_of([self.tree(factor), self.tree(variable)])

    def size(self, size: Size) -> Tree:
        return self._times(size.coefficient, size.stretch)

    def moment(self, term: Term) -> Tree:
        """A term without its sign."""
        if term not in self._trees:
            self._trees[term] = self._times(term.size.coefficient * term.arm, term.size.stretch)
        return self._trees[term]

    def term(self, term: Term) -> Tree:
        return self.moment(term) if term.sign > 0 else negated(self.moment(term))

    def sides(self, balance: Balance) -> tuple[Tree, Tree]:
        return self.members(balance.inertia), sum_of(map(self.term, balance.terms))

    def equations_text(self, balances: Iterable[Balance]) -> str:
        return "; ".join(map(self._equation_text, balances))

    def _equation_text(self, balance: Balance) -> str:
        if balance not in self._texts:
            self._texts[balance] = " = ".join(map(to_text, self.sides(balance)))
        return self._texts[balance]

    def equation_lines(self, balances: Iterable[Balance]) -> tuple[str, ...]:
        return tuple(" &= ".join(map(to_latex, self.sides(each))) for each in balances)

    def struck(self, balance: Balance, vanishes: Callable[[str], bool]) -> str:
        """A balance with the terms struck out all of whose variables vanish."""

        def side(terms: Sequence[tuple[Tree, Expr]]) -> str:
            pieces = []
            for node, expression in terms:
                names = [each.name for each in expression.free_symbols]
                moving = [name for name in names if name.rstrip("'") in self.varying]
                negative = isinstance(node, tree.Negative)
                size = to_latex(negated(node) if negative else node)
                if moving and all(map(vanishes, moving)):
                    size = f"\\cancel{{{size}}}"
                pieces.append(f"{'-' if negative else '+'} {size}")
            return " ".join(pieces).removeprefix("+ ") or "0"

        left = [(self.members([member]), member[1]) for member in balance.inertia]
        right = [(self.term(term), term.size.expr) for term in balance.terms]
        return f"{side(left)} &= {side(right)}"

    def matrix(self, rows: Iterable[Iterable[Expr]]) -> str:
        return matrix_latex([[self.latex(entry) for entry in row] for row in rows])

    def column(self, entries: Iterable[Expr]) -> str:
        return self.matrix([entry] for entry in entries)

    def _times(self, coefficient: Expr, stretch: Members) -> Tree:
        if len(stretch) == 1:
            return self._member(coefficient * stretch[0][0], stretch[0][1])
        factors = [self.tree(coefficient)]
        return product_of([*factors, self.members(stretch)] if stretch else factors)


@lru_cache(maxsize=256)
def reread(text: str) -> Tree:
    """One of our own formulas, in the syntax of keys."""
    return parse_expression(text, Vocabulary.found_in(text))


def matrix_latex(rows: Sequence[Sequence[str]]) -> str:
    """With fractions at full size."""
    lines = [" & ".join(row).replace("\\frac", "\\dfrac") for row in rows]
    gap = " \\\\[2ex] " if any("\\dfrac" in line for line in lines) else " \\\\ "
    return f"\\begin{{bmatrix}} {gap.join(lines)} \\end{{bmatrix}}"


@lru_cache(maxsize=1024)
def name_latex(name: str) -> str:
    """A name, which may have primes."""
    return bridge.to_latex(Symbol(name))


def maths(name: str) -> str:
    return f"${name_latex(name)}$"


def listed(items: Iterable[str], last: str = "and") -> str:
    *most, final = [*items] or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def listed_names(names: Iterable[str]) -> str:
    return listed(map(maths, names))


def plural(items: Collection[object], one: str, several: str = "") -> str:
    return one if len(items) == 1 else several or one + "s"


def in_words(count: int) -> str:
    words = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
    return words[count] if count < len(words) else str(count)


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:] + "."


def shown(value: float, unit: str = "") -> str:
    """To four figures, as LaTeX maths."""
    # A tie such as 1.4715 rounds up, whichever way the last bit of the arithmetic fell.
    return read_measure(unit, "").result(value * (1 + ROUNDING))


def typed(value: float, unit: str = "") -> str:
    """To eight figures, in the syntax of keys."""
    return read_measure(unit, "").typed(value)


def cleaned(values: Sequence[float]) -> list[float]:
    """With the dust of rounding set to zero, since it differs from machine to machine."""
    largest = max(map(abs, values), default=0.0)
    return [float(value) if abs(value) > ROUNDING * largest else 0.0 for value in values]


def shown_sum(values: Sequence[float]) -> str:
    terms = (f"{'-' if value < 0 else '+'} {shown(abs(value))}" for value in values)
    return " ".join(terms).removeprefix("+ ")


def worked(steps: Sequence[Step]) -> Blocks:
    blocks: list[Block] = []
    for number, (title, prose, displays) in enumerate(steps, 1):
        lead = f"Step {number}. {title}." if len(steps) > 1 else f"{title}."
        blocks += [Paragraph(prose, lead), *displays]
    return tuple(blocks)
