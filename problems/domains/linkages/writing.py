"""A linkage's equations as a textbook arranges them: accelerations, rates, weights, the rest."""

from collections.abc import Iterable, Iterator

from sympy import Add, Expr, Function, Mul, S, Symbol, collect, factor

from dashpot.dynamics.model import Balance, Model, Role
from dashpot.dynamics.symbols import base_name, order_of
from dashpot.mechanics.linkages.contributions import OF_BODIES, Contribution, Results, summed
from dashpot.notation.printers.latex import to_latex
from dashpot.notation.tree import Tree, negated
from dashpot.problems.writing.bridge import product_of, sum_of
from dashpot.problems.writing.equations import Writer, named_text


class LinkageWriter(Writer):
    """Writes a linkage's equations. Bodies' terms are gathered; connectors and loads stay apart."""

    def __init__(self, model: Model) -> None:
        super().__init__(model)
        self._products: dict[Expr, Tree] = {}

    def gathered(self, expr: Expr) -> Tree:
        """An expression as a sum, collected by its accelerations, rates and angles."""
        return sum_of(self._motions(expr))

    def terms(self, terms: Iterable[Contribution]) -> Tree:
        terms = list(terms)
        bodies = summed(each for each in terms if each.kind in OF_BODIES)
        return self._sum(bodies, (each.expr for each in terms if each.kind not in OF_BODIES))

    def named(self, results: Results) -> dict[str, Tree]:
        return {name: self.terms(terms) for name, terms in results.items()}

    def results_text(self, results: Results) -> str:
        return named_text(self.named(results))

    def sides(self, balance: Balance) -> tuple[Tree, Tree]:
        """The two sides of an equation, with only the loads on the right."""
        bodies, connectors, loads = _by_cause(balance)
        left = self._sum(balance.left - bodies, (-each for each in connectors))
        return left, self._sum(S.Zero, loads)

    def right_side(self, balance: Balance) -> Tree:
        bodies, connectors, loads = _by_cause(balance)
        return self._sum(bodies, [*connectors, *loads])

    def equation_lines(self, balances: Iterable[Balance]) -> tuple[str, ...]:
        """The equations as LaTeX, aligned at the left margin because the left side is long."""
        return tuple("& " + " = ".join(map(to_latex, self.sides(each))) for each in balances)

    def _sum(self, bodies: Expr, others: Iterable[Expr]) -> Tree:
        return sum_of([*self._motions(bodies), *(self._product(each) for each in others if each)])

    def _motions(self, expr: Expr) -> Iterator[Tree]:
        sums: dict[Expr, Expr] = {}
        for piece in Add.make_args(expr.expand()):
            motion = Mul(*(each for each in Mul.make_args(piece) if self._is_motion(each)))
            sums[motion] = sums.get(motion, 0) + piece / motion
        for motion in sorted(sums, key=self._rank):
            if sums[motion] != 0:
                yield product_of([self._product(sums[motion]), self.tree(motion)])

    def _is_motion(self, factor: Expr) -> bool:
        """Whether a factor holds a rate or an angle. A slider's position counts as a length."""
        variables = self.model.variables
        names = [each.name for each in factor.free_symbols if base_name(each.name) in variables]
        return any(order_of(name) or variables[name].unit != "m" for name in names)

    def _rank(self, motion: Expr) -> tuple[object, ...]:
        names = [each.name for each in motion.free_symbols]
        order = max(map(order_of, names), default=0)
        listed = list(self.model.variables)
        leading = (base_name(name) for name in names if order_of(name) == order)
        places = sorted(listed.index(name) for name in leading if name in listed)
        return -order, places[::-1][:1], len(places) == 1, str(motion)

    def _product(self, expr: Expr) -> Tree:
        """An expression in factors, with any sum in it collected by mass."""
        if expr not in self._products:
            calls = sorted(expr.atoms(Function), key=str)
            functions = {each: Symbol(f"function {n}") for n, each in enumerate(calls)}
            back = {symbol: each for each, symbol in functions.items()}
            number, rest = factor(expr.xreplace(functions)).as_coeff_Mul()
            if rest.is_Add and all(term.could_extract_minus_sign() for term in rest.args):
                number, rest = -number, -rest
            masses = [Symbol(name) for name, unit in self._units.items() if unit == "kg"]
            factors = (
                collect(each, masses, factor) if each.is_Add else each
                for each in Mul.make_args(rest)
            )
            body = Mul(*factors).xreplace(back)
            size = product_of([self.tree(abs(number)), self.tree(body)])
            self._products[expr] = negated(size) if number < 0 else size
        return self._products[expr]


def _by_cause(balance: Balance) -> tuple[Expr, list[Expr], list[Expr]]:
    """A balance's terms summed by cause: all the bodies', each connector's and each load's."""
    bodies, connectors, loads = S.Zero, dict[str, Expr](), dict[str, Expr]()
    for term in balance.terms:
        if term.role in (Role.STORAGE, Role.BIAS):
            bodies += term.expr
        else:
            sums = loads if term.role is Role.SOURCE else connectors
            sums[term.element] = sums.get(term.element, S.Zero) + term.expr
    return bodies, list(connectors.values()), list(loads.values())
