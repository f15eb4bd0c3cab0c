"""The steps of a key that expand a transform in partial fractions, and the mistakes in them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import count

from flint import fmpq_poly

from dashpot.documents.tree import Block, Equations
from dashpot.dynamics.numeric.laplace import (
    Expansion,
    PartialFraction,
    Transform,
    expanded,
    expansions_of,
    pole_of,
    real_factors,
)
from dashpot.dynamics.numeric.laplace_formulas import (
    factored,
    over,
    polynomial,
    product,
    raised,
    total,
)
from dashpot.dynamics.numeric.rational import RationalFunction
from dashpot.notation.printers.printing import to_text
from dashpot.notation.tree import LAPLACE, Symbol, Tree
from dashpot.notation.values.placeholders import exact_number
from dashpot.problems.asks.framework.subject import Step
from dashpot.problems.asks.framework.view import unused_letter
from dashpot.problems.asks.transforms.output import Output
from dashpot.problems.asks.transforms.writing import figure, latex, lines
from dashpot.problems.sampling.values import Values
from dashpot.problems.writing.numbers import shown_pole
from dashpot.problems.writing.words import listed, listed_names

MOST_SIGNS = 4  # residues, for which each one's sign is a mistake of its own
NONE = fmpq_poly([])


def expanding(output: Output, values: Values, result: Sequence[Block]) -> Iterator[Step]:
    transform, letter = output.transform(values), unused_letter(output.view.names, "cArKd", "Z")
    unknowns = (Symbol(f"{letter}_{number}") for number in count(1))
    done: list[RationalFunction] = []
    for delay, piece in transform.items():
        label = f"F_{{{len(done) + 1}}}(s)" if any(transform) else output.label
        if any(not (piece / each).order and len((piece / each).top) == 1 for each in done):
            continue
        done.append(piece)
        which = f"the factor of $e^{{-{figure(delay)}s}}$" if delay else "the part with no delay"
        lead = f"Let ${label}$ be {which}. " * any(transform)
        yield from _steps(piece, label, lead, unknowns)
    prose = "Put the coefficients in."
    if all(expanded(each).terms < 2 for each in done):
        prose = "It cannot be split any further."
    prose += " The other delays have multiples of these fractions." * (len(done) < len(transform))
    yield "Partial fractions", prose, result


def _steps(
    function: RationalFunction, label: str, lead: str, unknowns: Iterator[Symbol]
) -> Iterator[Step]:
    whole, fractions = expanded(function)
    rest, factors = function.numerator % function.denominator, real_factors(function.denominator)
    proper = over(polynomial(rest), factored(factors))
    if not whole.is_zero() and factors:
        prose = f"{lead}The numerator's degree is not below the denominator's, so divide first."
        yield "Divide", prose, [Equations(lines(label, total([polynomial(whole), proper])))]
        lead = ""
    if sum(not each.numerator.is_zero() for each in fractions) < 2:
        return
    letters = [[next(unknowns) for _ in range(each.factor.degree())] for each in fractions]
    tops = [
        total(product(x, raised(LAPLACE, len(own) - 1 - n)) for n, x in enumerate(own))
        for own in letters
    ]
    form = (over(top, factored([each[1:]])) for top, each in zip(tops, fractions, strict=True))
    poles = listed(f"${shown_pole(pole_of(factor), figure)}$" for factor, _ in factors)
    prose = f"{lead}The denominator is zero at {poles}. Write a fraction for each factor"
    prose += ", and for each of its lower powers" * any(power > 1 for _, power in factors) + "."
    if any(factor.degree() == 2 for factor, _ in factors):
        prose += " A quadratic with complex roots stays whole, under a numerator of first degree."
    sides = (total([polynomial(whole), each]) for each in (proper, total(form)))
    yield "Factor", prose, [Equations(lines(label, *sides))]
    covered, repeated, unknown = list[str](), list[str](), list[Symbol]()
    for each, own in zip(fractions, letters, strict=True):
        if each.factor.degree() == 2:
            unknown += own
            continue
        others = [pair for pair in factors if pair[0] != each.factor]
        order = next(power for factor, power in factors if factor == each.factor) - each.power
        inside = latex(over(polynomial(rest), factored(others)))
        rate = f"\\frac{{1}}{{{order}!}}\\frac{{d^{order}}}{{ds^{order}}}"
        rate = "\\frac{d}{ds}" if order == 1 else rate
        left = f"{rate}\\left({inside}\\right)" if order else inside
        root, value = figure(float(-each.factor[0])), figure(float(each.numerator[0]))
        line = f"{latex(own[0])} &= \\left.{left}\\right|_{{s = {root}}} = {value}"
        (repeated if order else covered).append(line)
    if covered:
        prose = "Cover up a linear factor, and put its root into what is left."
        prose += " This gives the coefficient over its highest power." * bool(repeated)
        yield "Cover up", prose, [Equations(tuple(covered))]
    if repeated:
        prose = "For each lower power, differentiate once more before the root goes in."
        yield "Repeated factors", prose, [Equations(tuple(repeated))]
    if unknown:
        yield _matching(rest, fractions, letters, unknown)


def _matching(
    rest: fmpq_poly,
    fractions: Sequence[PartialFraction],
    letters: Sequence[Sequence[Symbol]],
    unknown: Sequence[Symbol],
) -> Step:
    whole = fmpq_poly([1])
    for each in fractions:
        whole *= each.factor
    shares, found = {}, {}
    for (top, factor, power), own in zip(fractions, letters, strict=True):
        for order, letter in enumerate(reversed(own)):
            shares[letter] = (whole // factor**power).left_shift(order)
            found[letter] = float(top[order])
    ranked = [letter for own in letters for letter in own]
    # The highest and the lowest powers have the fewest terms, and two of them fix one quadratic.
    powers = [n for n in reversed(range(whole.degree())) if any(shares[x][n] for x in unknown)]
    powers = [powers[0], powers[-1]] if len(unknown) == 2 else powers
    rows = []
    for power in powers:
        left: Tree = total(product(exact_number(float(shares[x][power])), x) for x in ranked)
        rows.append(f"s^{{{power}}}: \\quad {latex(left)} &= {figure(float(rest[power]))}")
    solved = [f"{latex(letter)} = {figure(found[letter])}" for letter in unknown]
    pairs = zip(solved[::2], solved[1::2], strict=True)
    prose = "Multiply both sides by the whole denominator, and match the coefficients of powers of "
    prose += f"$s$. These equations give {listed_names(map(str, unknown))}."
    results = tuple(f"&{one}, \\qquad {other}" for one, other in pairs)
    return "Match coefficients", prose, [Equations(tuple(rows)), Equations(results)]


def _turned_if(one: PartialFraction, fraction: PartialFraction) -> fmpq_poly:
    return -fraction.numerator if fraction is one else fraction.numerator


def wrong_expansions(
    transform: Transform,
) -> Iterator[tuple[str, str, str, Mapping[float, Expansion]]]:
    right = expansions_of(transform)
    every = [each for expansion in right.values() for each in expansion.fractions]

    def changed(top: Callable[[PartialFraction], fmpq_poly]) -> dict[float, Expansion]:
        return {
            delay: Expansion(whole, tuple(each._replace(numerator=top(each)) for each in fractions))
            for delay, (whole, fractions) in right.items()
        }

    def is_highest(fraction: PartialFraction) -> bool:
        return all(x.power <= fraction.power for x in every if x.factor == fraction.factor)

    hint = "Put your fractions over one denominator again, and compare."
    say = "The lower powers of a repeated factor are left out: each power needs its own fraction."
    yield "lower-powers", say, hint, changed(lambda x: x.numerator if is_highest(x) else NONE)
    say = "Only a constant stands over the quadratic, which needs a term in s too."
    yield "constant-over-quadratic", say, hint, changed(lambda x: fmpq_poly([x.numerator[0]]))
    say = "The quotient is missing: the numerator's degree is not the lower one, so divide first."
    yield "no-quotient", say, hint, {at: x._replace(polynomial=NONE) for at, x in right.items()}
    for place, one in enumerate(every if 1 < len(every) <= MOST_SIGNS and len(right) == 1 else ()):
        say = f"The coefficient over {to_text(factored([one[1:]]))} has the wrong sign."
        wrong = changed(partial(_turned_if, one))
        yield f"residue-sign:{place + 1}", say, hint, wrong
