"""Compare one equation with another when it cannot simply be solved for a leader."""

from flint import arb

from dashpot.grader.algebra.balls import Point, is_nonzero, precision
from dashpot.grader.algebra.budget import UndefinedError
from dashpot.grader.algebra.closeness import Closeness
from dashpot.grader.algebra.leaders import solve_for_leader
from dashpot.grader.algebra.ratio import Ratio
from dashpot.grader.algebra.ring import Polynomial
from dashpot.grader.algebra.rounding import ROUNDING, long_decimals, rounded
from dashpot.grader.algebra.sampling import UNDECIDED, Comparison, straddle, values_at
from dashpot.grader.algebra.scaling import Scales
from dashpot.grader.algebra.signs import sign_of
from dashpot.grader.algebra.space import Space
from dashpot.grader.kinds.equations.solved import numerator
from dashpot.notation.tree import ZERO, Call, Equation, Symbol, Tree, subtract, symbols_in

_TRIES = 80
_ROOTS = 8


def same_curve(space: Space, answer: Equation, key: Equation) -> Comparison:
    wanted, given = (_without_roots(space, numerator(space, pair)) for pair in (key, answer))
    if given.is_zero():
        return Comparison(False, "it holds for all values")
    scales = _scales(space, key)
    common = space.ring.gcd(given, wanted)
    extras = [scales.judge(line / common) for line in (given, wanted)]
    if not common.is_constant() and all(extra.harmless for extra in extras):
        return Comparison(True)
    if not (scales.is_constant(common) or extras[0].harmless is not False) and extras[1].harmless:
        return Comparison(False, f"it has the factor {extras[0].factor}, which can be zero")
    answer_tree, key_tree = subtract(*answer), subtract(*key)
    forward, by_rounding = _implies(space, wanted, answer_tree, scales)
    if by_rounding:  # then the converse cannot hold exactly
        alike = forward.equal and _degrees_match(given, wanted, scales)
        return Comparison(True, sampled=True) if alike else UNDECIDED
    if forward.equal is None:
        if long_decimals(answer_tree) and is_near_curve(space, answer, key, ROUNDING):
            return UNDECIDED
        forward = _root_apart(space, key_tree, answer_tree)
    if forward.equal is False:
        return Comparison(False, f"where the key holds it does not: {forward.witness}")
    backward, _ = _implies(space, given, key_tree, scales)
    if backward.equal is None:
        backward = _root_apart(space, answer_tree, key_tree)
    if backward.equal is False:
        return Comparison(False, f"it also holds where the key does not: {backward.witness}")
    return Comparison(True, sampled=True) if forward.equal and backward.equal else UNDECIDED


def _without_roots(space: Space, line: Polynomial) -> Polynomial:
    """The line times any conjugate that is never zero: sqrt(x^2 + y^2) = L is x^2 + y^2 = L^2."""
    ring = space.ring
    for atom in reversed(ring.atoms_of(line)):
        if isinstance(atom.tree, Call) and atom.tree.function == "sqrt":
            conjugate = 2 * line.subs({atom.variable: 0}) - line
            if sign_of(ring, conjugate):
                line = ring.multiply(line, conjugate)
    return line


def _scales(space: Space, key: Equation) -> Scales:
    """Which factors are harmless. If nothing varies, any symbol may be an unknown."""
    domain, symbols = space.domain, symbols_in(*key)
    if any(symbol.name in domain.varying for symbol in symbols):
        return Scales(space, domain.moves, space.ring.one)
    parameters = space.ring.one
    if not domain.positive:  # then a lone factor in which the key is linear is a parameter
        line = numerator(space, key)
        for atom in space.ring.atoms_of(line):
            if line.degrees()[atom.variable] == 1:
                parameters = parameters * space.ring.variables[atom.variable]
    return Scales(space, lambda symbol: symbol in symbols or domain.moves(symbol), parameters)


def _degrees_match(given: Polynomial, wanted: Polynomial, scales: Scales) -> bool:
    atoms = scales.space.ring.atoms_of(given * wanted)
    lines = [line / line.term_content() for line in (given, wanted)]
    moving = [atom.variable for atom in atoms if any(map(scales.moves, atom.symbols))]
    harmless = scales.judge(given.term_content()).harmless
    return bool(harmless) and all(lines[0].degrees()[n] == lines[1].degrees()[n] for n in moving)


def is_near_curve(space: Space, answer: Equation, key: Equation, rtol: float) -> bool:
    """Whether, with their first terms made equal, the others are within the tolerance."""
    closeness = Closeness(space, rtol)
    wanted, given = (
        numerator(space, (closeness.plain(left), closeness.plain(right)))
        for left, right in (key, answer)
    )
    return not closeness.term_out_of_tolerance(given, wanted)


def _implies(
    space: Space, line: Polynomial, other: Tree, scales: Scales
) -> tuple[Comparison, bool]:
    """Whether `other` is zero wherever the line is, and whether that rests on rounding."""
    ring = space.ring
    for atom in ring.atoms_of(line):
        if not isinstance(atom.tree, Symbol) or not scales.moves(atom.tree):
            continue
        found = solve_for_leader(Ratio(ring, line), [atom.tree])
        if found is None:
            continue
        solved = space.defining(*found, derivatives=False)
        try:
            truth = solved.same(other, ZERO)
        except UndefinedError:
            continue
        if truth.equal is False:
            near = rounded(solved, other, ZERO)
            return near or truth, near is not None
        # A factor of the slope that the whole line shares would make more solutions.
        shared = ring.gcd(line, line.derivative(atom.variable))
        if truth.equal and scales.judge(shared).harmless:
            return truth, False
    return UNDECIDED, False


def _root_apart(space: Space, zero: Tree, other: Tree) -> Comparison:
    """Look for a root of one side at which the other is not zero."""
    with precision():
        points = [Point(space.domain, space.budget, n, 2 + n // 8) for n in range(_TRIES)]
        points = [point for point in points if is_nonzero(point.real(zero))]
        above = [point for point in points if point.real(zero) > 0]
        below = [point for point in points if point.real(zero) < 0]
        for pair in list(zip(above, below, strict=False))[:_ROOTS]:
            pair[0].real(other)  # so that its symbols move along with the others
            first, second = straddle(zero, *pair)
            around = first.moved(
                {name: arb.union(value, second.symbol(name)) for name, value in first.free.items()}
            )
            if abs(around.real(zero)) < 1e-9 and is_nonzero(around.real(other)):
                return Comparison(False, f"at {values_at(first)}")
    return UNDECIDED
