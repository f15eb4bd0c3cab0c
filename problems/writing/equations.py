"""A model's terms and balances, as a textbook writes them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from math import isclose

from sympy import Add, Expr, Mul, S, Symbol, fraction

from dashpot.dynamics.model import ARGUMENT, DRY, LINEAR, Balance, Model, Size, Term
from dashpot.dynamics.symbols import LAPLACE, base_name, rate
from dashpot.notation import tree
from dashpot.notation.printers.latex import to_latex
from dashpot.notation.printers.printing import to_text
from dashpot.notation.tree import Tree, negated
from dashpot.notation.values.evaluation import evaluate
from dashpot.notation.values.round_off import sized_value
from dashpot.problems.formulas.measures import read_measure
from dashpot.problems.sampling.values import Values
from dashpot.problems.writing.bridge import product_of, sum_of, to_tree
from dashpot.problems.writing.numbers import shown
from dashpot.problems.writing.words import name_latex


class Writer:
    """Prints a model's terms in their physical order. It caches each, as mistakes repeat them."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self._units = {name: each.unit for name, each in model.constants.items()}
        self._trees: dict[object, Tree] = {}
        self._texts: dict[Balance, str] = {}

    def tree(self, expression: Expr) -> Tree:
        if expression not in self._trees:
            self._trees[expression] = to_tree(expression, self.model.variables, self._units)
        return self._trees[expression]

    def text(self, expression: Expr) -> str:
        return to_text(self.tree(expression))

    def latex(self, expression: Expr) -> str:
        return to_latex(self.tree(expression))

    def value(self, expression: Expr, values: Values) -> float:
        return evaluate(self.tree(expression), values)

    def result(self, expression: Expr, values: Values) -> float:
        """The value for a key, in which round-off of a zero is zero. Draws go by `value`."""
        return sized_value(self.tree(expression), values).value

    def factor(self, expression: Expr) -> str:
        """The expression as text, in brackets if it is a sum, so that it can be multiplied."""
        return f"({self.text(expression)})" if expression.is_Add else self.text(expression)

    def members(self, members: Iterable[tuple[Expr, Expr]]) -> Tree:
        """A sum of factor times variable."""
        return sum_of(self._member(factor, variable) for factor, variable in members)

    def _member(self, factor: Expr, variable: Expr) -> Tree:
        above, below = fraction(factor)
        if below != 1 and above in (1, -1):
            return self.tree(factor * variable)  # x/r, not (1/r) x
        return product_of([self.tree(factor), self.tree(variable)])

    def polynomial(self, coefficients: Sequence[Expr]) -> Tree:
        """A polynomial in s, from its coefficients with the highest power first."""
        pairs = zip(coefficients, reversed(range(len(coefficients))), strict=True)
        return self.members((each, LAPLACE**power) for each, power in pairs if each != 0)

    def size(self, size: Size, arm: Expr = S.One) -> Tree:
        if not size.argument:
            return self.tree(size.expr * arm)
        if size.law != LINEAR:
            return self._of_law(size, arm)
        if len(size.argument) == 1:
            ((factor, variable),) = size.argument
            return self._member(size.coefficient * arm * factor, variable)
        return product_of([self.tree(size.coefficient * arm), self.members(size.argument)])

    def _of_law(self, size: Size, arm: Expr) -> Tree:
        (factor, variable), *others = size.argument
        if size.law == DRY and not others and _is_positive(factor):
            size = replace(size, argument=((S.One, variable),))
        law = self.law(size.law, self.members(size.argument))
        # A coefficient of friction comes first, as in "mu m g".
        pure = (
            each for each in Mul.make_args(size.coefficient) if self._units.get(str(each)) == ""
        )
        lead = Mul(*pure)
        return product_of([*map(self.tree, (arm, lead, size.coefficient / lead)), law])

    def law(self, law: Expr, argument: Tree) -> Tree:
        """A formula in ARGUMENT, whose argument stays as it is written."""
        stand_in = rate(ARGUMENT)  # which is ordered as something that varies
        written = self.tree(law.xreplace({ARGUMENT: stand_in}))
        return tree.substitute(written, {str(stand_in): argument})

    def unsigned(self, term: Term) -> Tree:
        if term not in self._trees:
            self._trees[term] = self.size(term.size, term.arm)
        return self._trees[term]

    def term(self, term: Term) -> Tree:
        return self.unsigned(term) if term.sign > 0 else negated(self.unsigned(term))

    def right_side(self, balance: Balance) -> Tree:
        return sum_of(map(self.term, balance.terms))

    def sides(self, balance: Balance) -> tuple[Tree, Tree]:
        return self.members(balance.storage), self.right_side(balance)

    def equations_text(self, balances: Iterable[Balance]) -> str:
        return "; ".join(map(self._equation_text, balances))

    def _equation_text(self, balance: Balance) -> str:
        if balance not in self._texts:
            self._texts[balance] = " = ".join(map(to_text, self.sides(balance)))
        return self._texts[balance]

    def equation_lines(self, balances: Iterable[Balance]) -> tuple[str, ...]:
        return tuple(" &= ".join(map(to_latex, self.sides(each))) for each in balances)

    def trees(self, formulas: Mapping[str, Expr]) -> dict[str, Tree]:
        return {name: self.tree(formula) for name, formula in formulas.items()}

    def equalities(self, formulas: Mapping[str, Expr]) -> list[str]:
        """Each name set equal to its formula, as LaTeX."""
        return [f"{name_latex(name)} = {self.latex(each)}" for name, each in formulas.items()]

    def struck(self, balance: Balance, vanishes: Callable[[str], bool]) -> str:
        """A balance as LaTeX, with each term struck out whose variables all vanish."""

        def side(terms: Sequence[tuple[Tree, Expr]]) -> str:
            pieces = []
            for node, expression in terms:
                names = [each.name for each in expression.free_symbols]
                moving = [name for name in names if base_name(name) in self.model.variables]
                negative = isinstance(node, tree.Negative)
                size = to_latex(negated(node) if negative else node)
                if moving and all(map(vanishes, moving)):
                    size = f"\\cancel{{{size}}}"
                pieces.append(f"{'-' if negative else '+'} {size}")
            return " ".join(pieces).removeprefix("+ ") or "0"

        left = [(self.members([member]), member[1]) for member in balance.storage]
        right = [(self.term(term), term.size.expr) for term in balance.terms]
        return f"{side(left)} &= {side(right)}"

    def matrix(self, rows: Iterable[Iterable[Expr]]) -> str:
        return matrix_latex([[self.latex(entry) for entry in row] for row in rows])

    def column(self, entries: Iterable[Expr]) -> str:
        return self.matrix([entry] for entry in entries)

    def working(
        self, name: str, expression: Expr, values: Values, unit: str, formula: bool = False
    ) -> str:
        """A line that runs from the formula, if wanted, through its numbers to the result."""
        members = [self.latex(expression)] if formula and expression.free_symbols else []
        if not expression.is_Atom:
            data = self._in_scale(expression, values, unit)
            numbers = {each.name: self._datum(each, data) for each in expression.free_symbols}
            members.append(to_latex(self.tree(expression), replace=numbers))
        members.append(shown(self.result(expression, values), unit))
        return f"{name} &= {' = '.join(members)}"

    def _in_scale(self, expression: Expr, values: Values, unit: str) -> Values:
        """The values, with temperatures in the result's degrees if the formula holds in those."""
        scaled = [n for n, each in self.model.variables.items() if each.scale == unit != ""]
        if not scaled:
            return values
        measure = read_measure(unit, "")
        data = {**values, **{n: measure.from_si(values[n]) for n in scaled if n in values}}
        right = measure.from_si(self.value(expression, values))
        return data if isclose(self.value(expression, data), right, abs_tol=1e-6) else values

    def _datum(self, symbol: Symbol, values: Values) -> str:
        value = values[symbol.name]
        if symbol.name in self.model.angles:
            return shown(value, "deg")
        return f"{value:.6g}" if 1e-4 <= abs(value) < 1e6 else shown(value)


def _is_positive(factor: Expr) -> bool:
    """Whether it is a plain product of constants, such as a ratio of radii."""
    return not factor.has(Add) and not factor.could_extract_minus_sign()


def named_text(formulas: Mapping[str, Tree]) -> str:
    """Each name and its formula, in the syntax of keys."""
    return "; ".join(f"{name} = {to_text(each)}" for name, each in formulas.items())


def named_lines(formulas: Mapping[str, Tree]) -> tuple[str, ...]:
    return tuple(f"{name_latex(name)} &= {to_latex(each)}" for name, each in formulas.items())


def matrix_latex(rows: Sequence[Sequence[str]]) -> str:
    """A matrix of LaTeX entries, with fractions at full size."""
    lines = [" & ".join(row).replace("\\frac", "\\dfrac") for row in rows]
    gap = " \\\\[2ex] " if any("\\dfrac" in line for line in lines) else " \\\\ "
    return f"\\begin{{bmatrix}} {gap.join(lines)} \\end{{bmatrix}}"
