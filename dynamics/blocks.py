"""A block diagram as data: a chain of integrators for each coordinate, and gains that feed them."""

from dataclasses import dataclass

from sympy import Add, Expr, S

from dashpot.dynamics.algebra import variable
from dashpot.dynamics.equations import equations
from dashpot.dynamics.model import Balance, Members, Model, Role, Size, Term, positive_first
from dashpot.dynamics.states import solved_rates
from dashpot.dynamics.symbols import base_name, order_of


@dataclass(frozen=True)
class Branch:
    """A gain on a signal, or on a sum of signals such as `x_2 - x_1`."""

    name: str
    gain: Expr
    sources: Members  # coordinates, their rates, or the diagram's inputs
    element: str = ""


@dataclass(frozen=True)
class Chain:
    """A summing junction, a gain, then `order` integrators that end in the coordinate."""

    coordinate: str
    order: int
    gain: Expr
    feeds: tuple[tuple[int, str], ...]  # a sign, and the name of a branch or an input


@dataclass(frozen=True)
class Diagram:
    chains: tuple[Chain, ...]
    branches: tuple[Branch, ...]
    inputs: dict[str, Expr]  # what each stands for; an input's rate is an input of its own


def block_diagram(model: Model, merge: bool = True) -> Diagram:
    """The model's block diagram. With `merge`, a balance's bias and sources are one input."""
    taken = {*model.constants, *model.variables}
    branches: dict[tuple[Expr, Members], Branch] = {}
    inputs: dict[str, Expr] = {}

    def branch(gain: Expr, sources: Members, element: str = "") -> str:
        for _, source in sources:
            if base_name(source.name) in model.inputs:
                inputs.setdefault(source.name, source)
        new = Branch(f"branch {len(branches) + 1}", gain, sources, element)
        return branches.setdefault((gain, sources), new).name

    def load(terms: list[Term]) -> tuple[int, str]:
        sign = -1 if all(term.sign < 0 for term in terms) else 1
        expr = Add(*(sign * term.expr for term in terms))
        if len(terms) == 1 and str(terms[0].size.coefficient) in model.inputs:
            source = terms[0].size.coefficient
            inputs[source.name] = source
            return sign, source.name if expr == source else branch(terms[0].arm, ((S.One, source),))
        names = (name for name in ("u", *(f"u_{n}" for n in range(1, 200))) if name not in taken)
        name = next(name for name in names if name not in inputs)
        inputs[name] = expr
        return sign, name

    def physical(balance: Balance) -> Chain:
        feeds = [
            (term.sign, branch(term.arm * term.size.coefficient, term.size.argument, term.element))
            for term in balance.terms
            if term.size.argument
        ]
        loads = [term for term in balance.terms if not term.size.argument]
        feeds += map(load, [loads] if merge and loads else [[term] for term in loads])
        ((storage, highest),) = balance.storage
        return Chain(balance.coordinate, order_of(highest.name), 1 / storage, tuple(feeds))

    def solved(name: str) -> Chain:
        """A chain from the solved equations, where the balance would make an algebraic loop."""
        order = next(n for n in range(model.order + 1) if name + "'" * n in solved_rates(model))
        feeds = []
        for source, factor in solved_rates(model)[name + "'" * order].items():
            member = (model.field.expr(factor), variable(source))
            sign, ((gain, signal),) = positive_first((member,))
            if signal == 1:
                feeds.append(load([Term("", Role.BIAS, sign, Size(gain))]))
            else:
                feeds.append((sign, branch(gain, ((S.One, signal),))))
        return Chain(name, order, S.One, tuple(feeds))

    chains = [
        physical(each) if stands_alone(each, model) else solved(each.coordinate)
        for each in equations(model).balances
    ]
    return Diagram(tuple(chains), tuple(branches.values()), inputs)


def stands_alone(balance: Balance, model: Model) -> bool:
    """Whether a balance gives its coordinate's highest derivative from states and inputs alone."""
    sources = {source.name for term in balance.terms for _, source in term.size.argument}
    stored = [base_name(each.name) for _, each in balance.storage]
    rates = {name for name in solved_rates(model) if order_of(name)}
    return stored == [balance.coordinate] and not sources & rates
