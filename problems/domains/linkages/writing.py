"""A linkage's equations as a textbook arranges them: accelerations, rates, weights, the rest."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from sympy import Add, Expr, Function, Mul, Symbol, collect, factor

from dashpot.dynamics.symbols import base_name, order_of
from dashpot.mechanics.linkages.linkage import Linkage
from dashpot.mechanics.linkages.terms import OF_BODIES, Term, Terms, summed
from dashpot.notation import tree
from dashpot.notation.latex import to_latex
from dashpot.notation.printing import to_text
from dashpot.notation.tree import Tree
from dashpot.problems.writing import bridge
from dashpot.problems.writing.bridge import negated, product_of, sum_of

LOADS = ("force", "torque")
Sides = tuple[Tree, Tree]


@dataclass(frozen=True, eq=False)
class Writer:
    linkage: Linkage
    _trees: dict[Expr, Tree] = field(default_factory=dict)
    _products: dict[Expr, Tree] = field(default_factory=dict)

    def tree(self, expr: Expr) -> Tree:
        if expr not in self._trees:
            units = {name: each.unit for name, each in self.linkage.parameters.items()}
            self._trees[expr] = bridge.to_tree(expr, tuple(self.linkage.variables), units)
        return self._trees[expr]

    def text(self, expr: Expr) -> str:
        return to_text(self.tree(expr))

    def latex(self, expr: Expr) -> str:
        return to_latex(self.tree(expr))

    def gathered(self, expr: Expr) -> Tree:
        """A sum with one term for each kind of motion."""
        return sum_of(self._motions(expr))

    def terms(self, terms: Iterable[Term], sign: int = 1) -> Tree:
        """The bodies' terms are gathered; each connector and load keeps a term of its own."""
        terms = list(terms)
        bodies = sign * summed(each for each in terms if each.kind in OF_BODIES)
        others = (each.expr for each in terms if each.kind not in OF_BODIES and each.expr != 0)
        return sum_of([*self._motions(bodies), *(self._product(sign * each) for each in others)])

    def equation(self, terms: Terms) -> Sides:
        left = self.terms(each for each in terms if each.kind not in LOADS)
        return left, self.terms((each for each in terms if each.kind in LOADS), sign=-1)

    def equations(self, equations: Mapping[str, Terms]) -> list[Sides]:
        return [self.equation(terms) for terms in equations.values()]

    def equation_lines(self, equations: Mapping[str, Terms]) -> tuple[str, ...]:
        """Aligned at the left, as the long side is there."""
        return tuple("& " + " = ".join(map(to_latex, pair)) for pair in self.equations(equations))

    def named(self, results: Mapping[str, Terms]) -> list[Sides]:
        return [(tree.Symbol(name), self.terms(terms)) for name, terms in results.items()]

    def _motions(self, expr: Expr) -> Iterator[Tree]:
        sums: dict[Expr, Expr] = {}
        for piece in Add.make_args(expr.expand()):
            motion = Mul(*(each for each in Mul.make_args(piece) if self._is_motion(each)))
            sums[motion] = sums.get(motion, 0) + piece / motion
        for motion in sorted(sums, key=self._rank):
            if sums[motion] != 0:
                yield product_of([self._product(sums[motion]), self.tree(motion)])

    def _is_motion(self, factor: Expr) -> bool:
        """A rate, an angle, or a function of one. A slider's position may be part of a length."""
        variables = self.linkage.variables
        names = [each.name for each in factor.free_symbols if base_name(each.name) in variables]
        return any(order_of(name) or variables[name].unit != "m" for name in names)

    def _rank(self, motion: Expr) -> tuple[object, ...]:
        names = [each.name for each in motion.free_symbols]
        order = max(map(order_of, names), default=0)
        listed = list(self.linkage.variables)
        leading = (base_name(name) for name in names if order_of(name) == order)
        places = sorted(listed.index(name) for name in leading if name in listed)
        return -order, places[::-1][:1], len(places) == 1, str(motion)

    def _product(self, expr: Expr) -> Tree:
        """In factors, with a sum of masses' shares written mass by mass."""
        if expr not in self._products:
            functions = {
                each: Symbol(f"function {n}")
                for n, each in enumerate(sorted(expr.atoms(Function), key=str))
            }
            back = {symbol: each for each, symbol in functions.items()}
            number, rest = factor(expr.xreplace(functions)).as_coeff_Mul()
            if rest.is_Add and all(term.could_extract_minus_sign() for term in rest.args):
                number, rest = -number, -rest
            masses = [each.mass for each in self.linkage.members.values() if each.mass != 0]
            factors = (
                collect(each, masses, factor) if each.is_Add else each
                for each in Mul.make_args(rest)
            )
            body = Mul(*factors).xreplace(back)
            size = product_of([self.tree(abs(number)), self.tree(body)])
            self._products[expr] = negated(size) if number < 0 else size
        return self._products[expr]


def as_text(sides: Iterable[Sides]) -> str:
    return "; ".join(" = ".join(map(to_text, pair)) for pair in sides)


def as_lines(sides: Iterable[Sides]) -> tuple[str, ...]:
    return tuple(" &= ".join(map(to_latex, pair)) for pair in sides)
