"""The forms of a rational function: its partial fractions, and its factors.

In both, a polynomial may stay only if it is linear, or is a quadratic with complex roots. A delay
such as exp(-2 s) counts as a coefficient.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from dashpot.grader.algebra.balls import Point, precision
from dashpot.grader.algebra.domain import Domain
from dashpot.grader.algebra.ratio import Ratio
from dashpot.grader.algebra.sampling import UNDECIDED, Comparison
from dashpot.grader.algebra.signs import sign_of
from dashpot.grader.algebra.space import Space
from dashpot.grader.kinds.formulas import KeyFormulas
from dashpot.grader.kinds.written_forms.terms import (
    Factors,
    WrongFormError,
    factors_of,
    product_of,
    quoted,
    terms_of,
)
from dashpot.notation.printers.printing import to_text
from dashpot.notation.tree import (
    ONE,
    Call,
    Negative,
    Power,
    Product,
    Symbol,
    Tree,
    add,
    calls_in,
    children,
    is_complex,
    is_imaginary,
    rebuild,
    substitute,
    subtract,
    symbols_in,
    walk,
)


@dataclass(frozen=True)
class Term:
    """One partial fraction, or one term of the polynomial part."""

    tree: Tree
    factor: Tree = ONE  # monic and real: a complex pole has the quadratic of its pair
    power: int = 0
    centre: Tree | None = None  # the real part of a complex pair
    written: Tree = ONE  # the factor as it stands in the formula


def partial_fractions(tree: Tree, variable: Symbol, space: Space) -> list[Term]:
    """The terms of an expansion. Raises WrongFormError if the formula is not one."""
    _require_rational(tree, variable)
    terms = terms_of(tree, partial(_varies, variable=variable))
    return [_term(factors, variable, space) for factors in terms]


def factored(tree: Tree, variable: Symbol, space: Space) -> tuple[Tree, Factors]:
    """The gain and the monic factors. Raises WrongFormError if the formula is not so written."""
    _require_rational(tree, variable)
    gain: Factors = []
    factors: Factors = []
    for base, power in factors_of(tree):
        lead, monic, degree = _monic(base, variable, space)
        if degree and not _is_prime(monic, degree, variable):
            raise WrongFormError(f"{quoted(base)} can be factored")
        gain.append((lead.tree() if degree else base, power))
        factors += [(monic.tree(), power)] if degree else []
    return product_of(gain), factors


def _varies(tree: Tree, variable: Symbol) -> bool:
    """Whether it has the variable, other than in a delay."""
    inside = () if isinstance(tree, Call) else children(tree)
    return tree == variable or any(_varies(each, variable) for each in inside)


def _require_rational(tree: Tree, variable: Symbol) -> None:
    for node in walk(tree):
        match node:
            case Call("exp", inner) if not calls_in([inner], "ln", "log10"):
                continue
            case Call() | Power() if variable in symbols_in(node):
                if factors_of(node) == [(node, 1)]:
                    raise WrongFormError(f"{quoted(node)} is no ratio of polynomials")


def _monic(tree: Tree, variable: Symbol, space: Space) -> tuple[Ratio, Ratio, int]:
    """A polynomial's leading coefficient, the polynomial divided by that, and its degree."""
    whole = lead = space.form(tree)
    if not Ratio(whole.ring, whole.denominator).derivative(variable).is_zero:
        raise WrongFormError(f"{quoted(tree)} is no polynomial in {variable}")
    degree = 0
    while not (slope := lead.derivative(variable)).is_zero:
        degree += 1
        lead = (slope / Ratio.of(whole.ring, degree)).cancelled()
    return lead, (whole / lead).cancelled() if degree else whole, degree


def _is_prime(monic: Ratio, degree: int, variable: Symbol) -> bool:
    """Whether it is linear, or a real quadratic that is not known to have real roots."""
    if degree != 2 or is_complex(monic.tree()):
        return degree == 1
    ring = monic.ring
    discriminant = (monic.derivative(variable) ** 2 - Ratio.of(ring, 4) * monic).cancelled()
    if not discriminant.symbols:
        with precision():
            return bool(Point(Domain(), ring.budget).real(discriminant.tree()) < 0)
    factors = (Ratio(ring, each) for each, n in ring.factors(monic.numerator)[1] for _ in range(n))
    if sum(not each.derivative(variable).is_zero for each in factors) > 1:
        return False
    return sign_of(ring, ring.multiply(*discriminant.pair), strictly=False) <= 0


def _term(factors: Factors, variable: Symbol, space: Space) -> Term:
    tree = product_of(factors)
    degree_above, below = 0, dict[Tree, int]()
    for base, power in factors:
        _, monic, degree = _monic(base, variable, space)
        if power > 0:
            degree_above += degree * power
        elif degree:
            below[monic.tree()] = below.get(monic.tree(), 0) - power
    if not below:
        return Term(tree)
    _, factor, degree = _monic(Product(tuple(below)), variable, space)
    power, *others = set(below.values())
    if others or degree_above >= degree or not _is_prime(factor, degree, variable):
        raise WrongFormError(f"{quoted(tree)} can be split")
    if is_complex(factor.tree()):
        factor, degree = (factor * space.form(_conjugate(factor.tree()))).cancelled(), 2
    centre = space.form(variable) - factor.derivative(variable) / Ratio.of(factor.ring, 2)
    written = product_of([(x, 1) for x, n in factors if n < 0 and _varies(x, variable)])
    return Term(tree, factor.tree(), power, centre.tree() if degree == 2 else None, written)


def _conjugate(tree: Tree) -> Tree:
    return Negative(tree) if is_imaginary(tree) else rebuild(tree, _conjugate)


def same_fractions(answer: Tree, key: Tree, variable: Symbol, formulas: KeyFormulas) -> Comparison:
    """Compares pole by pole. Over one denominator, rounded residues would fail to cancel."""
    wanted, given = (partial_fractions(tree, variable, formulas.space) for tree in (key, answer))
    factors = [term.factor for term in wanted]
    poles: dict[Tree, tuple[list[Term], list[Term]]] = {}
    for side, terms in enumerate((given, wanted)):
        for term in terms:
            poles.setdefault(_alike(term.factor, factors, formulas), ([], []))[side].append(term)
    for factor, sides in poles.items():
        outcomes = set()
        for pairs in _ways_to_compare(*sides, variable):
            outcomes.add(_all_equal(pairs, formulas))
            if True in outcomes:
                break
        else:
            written = (sides[1] or sides[0])[0].written
            over = "polynomial parts" if factor == ONE else f"terms over {to_text(written)}"
            return UNDECIDED if None in outcomes else Comparison(False, f"the {over} differ")
    return Comparison(True)


def _ways_to_compare(
    given: Sequence[Term], wanted: Sequence[Term], variable: Symbol
) -> Iterator[list[tuple[Tree, Tree]]]:
    """The sums to compare at one pole. A complex pair has several forms that may be rounded."""

    def total(terms: Sequence[Term], powers: set[int], is_completed: bool) -> Tree:
        return add(
            [
                substitute(each.tree, {variable: subtract(variable, Negative(each.centre))})
                if is_completed and each.centre
                else each.tree
                for each in terms
                if each.power in powers
            ]
        )

    powers = {term.power for term in (*given, *wanted)}
    apart = [{power} for power in sorted(powers)]
    is_pair = any(term.centre for term in wanted)
    # The powers of a repeated pair mix when it is split into complex terms.
    for groups in (apart, [powers])[: 1 + (is_pair and len(powers) > 1)]:
        for is_completed in (False, True)[: 1 + is_pair]:
            yield [(total(given, x, is_completed), total(wanted, x, is_completed)) for x in groups]


def same_factors(answer: Tree, key: Tree, variable: Symbol, formulas: KeyFormulas) -> Comparison:
    """Compares the gains, and then factor by factor."""
    if is_complex(answer, key):
        return formulas.compare(answer, key)
    (gain, given), (right, wanted) = (factored(x, variable, formulas.space) for x in (answer, key))
    factors = [factor for factor, _ in wanted]
    surplus: dict[Tree, int] = {}
    for factor, power in (*((factor, -power) for factor, power in wanted), *given):
        factor = _alike(factor, factors, formulas)
        surplus[factor] = surplus.get(factor, 0) + power
    if odd := [factor for factor, power in surplus.items() if power]:
        return Comparison(False, f"they differ by the factor {to_text(odd[0])}")
    return formulas.compare(gain, right)


def _alike(factor: Tree, factors: Sequence[Tree], formulas: KeyFormulas) -> Tree:
    """The first of the key's factors that this one stands for, or else itself."""
    if factor in factors:
        return factor
    return next((each for each in factors if formulas.compare(factor, each).equal), factor)


def _all_equal(pairs: Sequence[tuple[Tree, Tree]], formulas: KeyFormulas) -> bool | None:
    found = {formulas.compare(answer, key, complex_key=True).equal for answer, key in pairs}
    return False if False in found else None if None in found else True
