"""A key's equations, solved once for their leaders."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from dashpot.grader.algebra.leaders import solve_for_leader
from dashpot.grader.algebra.rank import determinant
from dashpot.grader.algebra.ring import Polynomial, Ring
from dashpot.grader.algebra.scaling import Scales
from dashpot.grader.algebra.space import Space
from dashpot.notation.tree import Call, Equation, Sum, Symbol, Tree, subtract, symbols_in, walk


@dataclass(frozen=True)
class SolvedSystem:
    free: Space  # with the constraints' derivatives put in
    solved: Space  # and the leaders too; on the same ring
    lines: Sequence[Polynomial]  # each equation's numerator, made monic
    kinematic: int  # how many of them only name a rate: x' = v
    determinant: Polynomial

    @property
    def leaders(self) -> tuple[Symbol, ...]:
        return self.solved.leaders

    @property
    def scales(self) -> Scales:
        return Scales(self.free, self.free.domain.moves, self.determinant)

    def on(self, ring: Ring) -> "SolvedSystem":
        free, solved = self.free.on(ring), self.solved.on(ring)
        return SolvedSystem(free, solved, self.lines, self.kinematic, self.determinant)

    def slopes(self, line: Polynomial) -> dict[int, Polynomial]:
        """The line's derivatives by those leaders that are in it, by the leader's place."""
        atoms = self.free.ring.atoms
        slopes = (line.derivative(atoms[leader].variable) for leader in self.leaders)
        return {place: slope for place, slope in enumerate(slopes) if slope}


def numerator(space: Space, equation: Equation) -> Polynomial:
    return monic(space.form(subtract(*equation)).cancelled().numerator)


def monic(line: Polynomial) -> Polynomial:
    return line if line.is_zero() else line / line.leading_coefficient()


def solve(
    space: Space, equations: Sequence[Equation], named: Sequence[Symbol]
) -> SolvedSystem | None:
    """The solved system, or None if some equation is linear in no symbol that varies."""
    varying = space.domain.varying
    moving = [[s for s in symbols_in(*pair) if s.name in varying] for pair in equations]
    highest: dict[str, int] = {}
    for symbol in (symbol for symbols in moving for symbol in symbols):
        highest[symbol.name] = max(symbol.order, highest.get(symbol.name, 0))
    calls = [node for pair in equations for node in walk(*pair) if isinstance(node, Call)]
    enclosed = set(symbols_in(*calls))

    def is_constraint(symbols: list[Symbol]) -> bool:
        lower = all(symbol.order < highest[symbol.name] for symbol in symbols)
        return lower or not any(symbol.order for symbol in symbols)

    def preference(symbol: Symbol) -> tuple[bool, bool, int, bool]:
        top = symbol.order >= highest.get(symbol.name, 0)
        return symbol not in named, symbol in enclosed, -symbol.order, not top

    free, solved = Space(space.ring, space.domain), Space(space.ring, space.domain)
    kept = []
    for symbols, equation in sorted(
        zip(moving, equations, strict=True), key=lambda pair: not is_constraint(pair[0])
    ):
        residual = solved.form(subtract(*equation))
        if residual.is_zero:
            continue
        others = [symbol for symbol in residual.symbols if symbol.name in varying]
        found = solve_for_leader(residual, sorted([*symbols, *others], key=preference))
        if found is None:
            return None
        kept.append(equation)
        solved = solved.defining(*found, derivatives=is_constraint(symbols))
        if is_constraint(symbols):
            free = Space(space.ring, free.domain.differentiating(*found))
    if not kept:
        raise ValueError("its equations say nothing")
    for leader in solved.leaders:
        solved.form(leader)
    lines = [numerator(free, equation) for equation in kept]
    model = SolvedSystem(free, solved, lines, sum(map(names_a_rate, kept)), space.ring.one)
    rows = [model.slopes(line) for line in lines]
    if all(model.scales.is_constant(entry) for row in rows for entry in row.values()):
        return model
    return replace(model, determinant=determinant(space.ring, rows) or space.ring.one)


def names_a_rate(equation: Equation) -> bool:
    """Whether it is kinematic, as x' = v and q' = v_1 - v_3 are: it has no parameter in it."""
    left, right = equation
    terms: Sequence[Tree] = right.terms if isinstance(right, Sum) else (right,)
    bare = [getattr(term, "operand", term) for term in terms]
    plain = all(isinstance(term, Symbol) and not term.order for term in bare)
    return isinstance(left, Symbol) and left.order == 1 and plain
