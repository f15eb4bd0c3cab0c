"""A block diagram as data: a chain of integrators for each coordinate, and gains that feed them."""

from dataclasses import dataclass

from sympy import Add, Expr, S, Symbol

from dashpot.dynamics.algebra import variable
from dashpot.dynamics.equations import equations
from dashpot.dynamics.model import Balance, Members, Modelled, Size, Term, positive_first
from dashpot.dynamics.states import motion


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
    order: int  # 2 for a mass; 1 or 0 for a junction
    gain: Expr
    feeds: tuple[tuple[int, str], ...]  # a sign, and the name of a branch or an input


@dataclass(frozen=True)
class Diagram:
    chains: tuple[Chain, ...]
    branches: tuple[Branch, ...]
    inputs: dict[str, Expr]  # what each stands for; the rate of a displacement is one of its own


def block_diagram(system: Modelled, merge: bool = True) -> Diagram:
    """With `merge`, the weight and the loads on one body are a single input."""
    model = system.model
    taken = {*model.constants, *model.coordinates, *model.inputs, *model.tensions}
    kept = equations(model).balances
    branches: dict[tuple[Expr, Members], Branch] = {}
    inputs: dict[str, Expr] = {}

    def branch(gain: Expr, sources: Members, element: str = "") -> str:
        for _, source in sources:
            if source.name.rstrip("'") in model.inputs:
                inputs.setdefault(source.name, source)
        new = Branch(f"branch {len(branches) + 1}", gain, sources, element)
        return branches.setdefault((gain, sources), new).name

    def load(terms: list[Term]) -> tuple[int, str]:
        sign = -1 if all(term.sign < 0 for term in terms) else 1
        expr = Add(*(sign * term.expr for term in terms))
        if len(terms) == 1 and terms[0].kind != "weight":
            source = terms[0].size.coefficient
            inputs[source.name] = source
            return sign, source.name if expr == source else branch(terms[0].arm, ((S.One, source),))
        names = (name for name in ("u", *(f"u_{n}" for n in range(1, 200))) if name not in taken)
        name = next(name for name in names if name not in inputs)
        inputs[name] = expr
        return sign, name

    def physical(balance: Balance) -> Chain:
        feeds = [
            (term.sign, branch(term.arm * term.size.coefficient, term.size.stretch, term.element))
            for term in balance.terms
            if term.size.stretch
        ]
        loads = [term for term in balance.terms if not term.size.stretch]
        feeds += map(load, [loads] if merge and loads else [[term] for term in loads])
        return Chain(balance.coordinate, 2, 1 / balance.inertia[0][0], tuple(feeds))

    def solved(name: str) -> Chain:
        """From the solved equations, where the balance as written would make an algebraic loop."""
        order = next(order for order in range(3) if name + "'" * order in motion(model))
        feeds = []
        for source, factor in motion(model)[name + "'" * order].items():
            sign, ((gain, signal),) = positive_first(
                ((model.field.expr(factor), variable(source)),)
            )
            if signal == 1:
                feeds.append(load([Term("", "weight", sign, Size(gain))]))
            else:
                feeds.append((sign, branch(gain, ((S.One, signal),))))
        return Chain(name, order, S.One, tuple(feeds))

    chains = [
        physical(each) if _stands_alone(each, kept) else solved(each.coordinate) for each in kept
    ]
    return Diagram(tuple(chains), tuple(branches.values()), inputs)


def _stands_alone(balance: Balance, kept: tuple[Balance, ...]) -> bool:
    """Whether its own acceleration is the only one in it, and it needs no junction's rate."""
    rates = {Symbol(each.coordinate + "'") for each in kept if not each.inertia}
    sources = {source for term in balance.terms for _, source in term.size.stretch}
    own = [Symbol(balance.coordinate + "''")]
    return [acceleration for _, acceleration in balance.inertia] == own and not sources & rates
