"""Find the small change by which a formula, or an equation, differs from the key."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import chain

import numpy as np

from dashpot.grader.algebra.balls import without_rates
from dashpot.grader.algebra.budget import Budget
from dashpot.grader.algebra.domain import Domain
from dashpot.grader.algebra.space import space_of
from dashpot.grader.diagnosis.cause import Cause
from dashpot.grader.diagnosis.coefficients import (
    CHECK_COEFFICIENTS,
    CHECK_SIGNS,
    CHECK_TERMS,
    term_name,
    wrong_terms,
)
from dashpot.grader.diagnosis.edits import Edit, global_edits, local_edits
from dashpot.grader.diagnosis.members import LARGEST_SEARCHED
from dashpot.grader.diagnosis.numbers import wrong_factor
from dashpot.grader.diagnosis.samples import Samples, gap
from dashpot.grader.key import Key
from dashpot.grader.kinds.equations import prepare_equations
from dashpot.notation.printers.printing import to_text
from dashpot.notation.tree import (
    Equation,
    Number,
    Symbol,
    Tree,
    add,
    subtract,
    symbols_in,
    terms_of,
    walk,
)

_EXACT, _ROUNDED = 1e-8, 0.01  # how near counts, without decimals and with them
_FEWEST_SYMBOLS = 4  # in a formula that cannot be guessed
_ORDER = ("sign", "drop", "function", "reverse", "linear", "power", "symbol", "swap", "double")
_CHECK_SYMBOLS = "Check each symbol."


def formula_causes(given: Tree, right: Tree, key: Key) -> list[Cause]:
    """Each mistake that would alone give this formula, the likeliest first."""
    domain = space_of(key).domain
    given, right = _plain(given, domain), _plain(right, domain)
    samples, tolerance = Samples(domain, False), _tolerance(key, given, right)
    own, true = samples.of(given), samples.of(right)
    if not np.nan_to_num(own).any():
        return []
    factors = wrong_factor(lambda change: gap(own, change(true)) < tolerance)
    causes = [replace(cause, is_recognised=_length(right) >= _FEWEST_SYMBOLS) for cause in factors]
    near = tolerance * min(1, 5 * gap(own, true))
    coordinates = list(dict.fromkeys(s.name for s in symbols_in(right) if s.name in domain.varying))
    causes += _causes(
        _edits_of_key(right, given, coordinates, lambda tree: gap(samples.of(tree), own) < near),
        _edits_of_answer(given, right, lambda tree: gap(samples.of(tree), true) < near),
        right,
    )
    if causes:
        return causes
    cause = wrong_terms(right, given, Samples(domain, bool(coordinates)), False, tolerance)
    return [cause] if cause else []


def equation_causes(answer: Sequence[Equation], key: Key) -> dict[int, list[Cause]]:
    """The same for each equation that does not hold, by its number."""
    prepared = prepare_equations(key)
    if not (model := prepared.model):
        return {}
    free, moving = Samples(model.free.domain, True), Samples(model.solved.domain, True)
    wanted = [_plain(subtract(*each), free.domain) for each in prepared.equations]
    lines = [_plain(subtract(*each), free.domain) for each in answer]
    tolerance = _tolerance(key, *lines, *wanted)
    coordinates = list(dict.fromkeys(leader.name for leader in model.leaders))

    def error(line: Tree) -> float:
        """How far a line is from holding, where the key's equations do."""
        size = sum(np.abs(moving.of(term)).max() for term in terms_of(line))
        return float(np.abs(moving.of(line)).max() / size) if size else np.inf

    def causes_of(line: Tree) -> list[Cause]:
        own, names = free.of(line), set(symbols_in(line))

        def likeness(other: Tree) -> tuple[int, int]:
            differing = names ^ set(symbols_in(other))
            return len(differing.intersection(model.leaders)), len(differing)

        def holds(tree: Tree) -> bool:
            says_something = np.abs(free.of(tree)).max() > _EXACT * np.abs(own).max()
            return says_something and error(tree) < tolerance * min(1, 5 * error(line))

        right = min(wanted, key=likeness)
        # One of the two may have been divided by a coordinate, such as a radius.
        for name in _in_every_term(right) ^ _in_every_term(line):
            if name.name in free.domain.varying:
                own = own * free.of(name) ** (1 if name in _in_every_term(right) else -1)
        near = tolerance * min(1, 5 * gap(free.of(right), own, True))
        made = _edits_of_key(right, line, coordinates, lambda t: gap(free.of(t), own, True) < near)
        if causes := _causes(made, _edits_of_answer(line, right, holds), right):
            return causes
        cause = wrong_terms(right, line, free, True, tolerance)
        return [cause] if cause else []

    return {n: causes_of(line) for n, line in enumerate(lines, 1) if not error(line) < tolerance}


def _plain(tree: Tree, domain: Domain) -> Tree:
    plain = add(terms_of(without_rates(tree, domain, Budget())))
    if sum(1 for _ in walk(plain)) > LARGEST_SEARCHED:
        raise OverflowError
    return plain


def _in_every_term(tree: Tree) -> set[Symbol]:
    found = [{s for s in symbols_in(term) if not s.order} for term in terms_of(tree)]
    return set.intersection(*found) if found[1:] else set()


def _tolerance(key: Key, *trees: Tree) -> float:
    numbers = [node.text for node in walk(*trees) if isinstance(node, Number)]
    is_rounded = any("." in text and len(text.strip("0.")) > 1 for text in numbers)
    return _ROUNDED if is_rounded or key.details.get("numbers") else _EXACT


def _length(tree: Tree) -> int:
    return sum(isinstance(node, Symbol) for node in walk(tree))


def _edits_of_key(
    right: Tree, given: Tree, coordinates: Sequence[str], fits: Callable[[Tree], bool]
) -> Iterator[Edit]:
    symbols = symbols_in(given)
    edits = chain(local_edits(right, symbols), global_edits(right, symbols, coordinates))
    return (edit for edit in edits if fits(edit.tree))


def _edits_of_answer(given: Tree, right: Tree, fits: Callable[[Tree], bool]) -> Iterator[Edit]:
    lacking = [each for each in symbols_in(right) if each not in symbols_in(given)]
    return (edit for edit in local_edits(given, lacking) if fits(edit.tree))


def _causes(made: Iterator[Edit], undone: Iterator[Edit], right: Tree) -> list[Cause]:
    """`made` turn the key into the answer, and `undone` turn the answer into the key."""
    edits = [*((edit, True) for edit in made), *((edit, False) for edit in undone)]
    edits.sort(key=lambda pair: (*_ORDER, pair[0].kind).index(pair[0].kind))
    causes = []
    for edit, is_made in edits:
        left = _length(edit.tree) if is_made else _length(right)
        is_work = left >= _FEWEST_SYMBOLS and 2 * left >= _length(right)
        causes.append(replace(cause_of(edit, is_made), is_recognised=is_work))
    return causes


def cause_of(edit: Edit, is_made: bool) -> Cause:
    """The edit in words. It was made in the key, or else it mends the answer."""
    old, new = to_text(edit.old), to_text(edit.new)
    place = f" in {to_text(edit.within)}" if edit.within else ""
    term, where = f"{term_name(edit.old)} {old}{place}", f"{old}{place.replace(' in ', ':', 1)}"
    match edit.kind:
        case "sign":
            return Cause(f"term-sign:{where}", f"{term} has the wrong sign.", CHECK_SIGNS)
        case "drop" if is_made:
            return Cause(f"missing-term:{where}", f"{term} is missing.", CHECK_TERMS)
        case "drop":
            return Cause(f"extra-term:{where}", f"{term} does not belong.", CHECK_TERMS)
        case "double":
            size = "twice" if (new == "2") == is_made else "half"
            say = f"{term} is {size} what it should be."
            return Cause(f"{size}:{where}", say, CHECK_COEFFICIENTS)
        case "factor":
            id, fault = ("missing", "is missing") if is_made else ("extra", "does not belong")
            return Cause(
                f"{id}-factor:{where}", f"The factor {old}{place} {fault}.", _CHECK_SYMBOLS
            )
        case "reverse":
            say = f"The signs are those for {old} measured the other way."
            return Cause(f"reversed:{old}", say, "Check which direction is positive.")
        case "linear":
            say = "The angles are taken to be small, but the answer must hold for any angle."
            return Cause("small-angles", say, "Keep the sines and cosines.")
        case "swap" | "function" if isinstance(edit.old, Symbol):
            say = f"{old} and {new} have changed places."
            return Cause(f"swapped:{old}:{new}", say, _CHECK_SYMBOLS)
    typed, true = (new, old) if is_made else (old, new)
    say = f"{typed} stands where {true} belongs{place and ','}{place}."
    return Cause(f"{edit.kind}:{typed}:{true}", say, _CHECK_SYMBOLS)
