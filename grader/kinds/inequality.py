"""An `expression` whose key is an inequality or an interval: it must allow the same values."""

from functools import partial

from dashpot.grader.algebra.regions import Regions
from dashpot.grader.key import Key
from dashpot.grader.kinds.formulas import KeyFormulas
from dashpot.grader.kinds.verdicts import correct, incorrect, invalid, out_of_terms
from dashpot.grader.verdict import Verdict
from dashpot.notation.special.inequalities import UNKNOWN, Bound, Region
from dashpot.notation.tree import Symbol, Tree, is_complex, substitute, symbols_in

_STRICTNESS = "The bounds are right, but a strict one (`<`) and a weak one (`<=`) are mixed up."


def key_formulas(region: Region, key: Key) -> KeyFormulas:
    if is_complex(*region.trees) or not symbols_in(*region.trees):
        raise ValueError("an inequality must bound a real symbol")
    return KeyFormulas.of(key, region.trees)


def compare(answer: Region, wanted: Region, formulas: KeyFormulas, key: Key) -> Verdict:
    if refusal := out_of_terms([tree for tree in answer.trees if tree != UNKNOWN], key):
        return refusal
    unnamed = [UNKNOWN in region.trees for region in (answer, wanted)]
    if any(unnamed):
        named, bare = (wanted, answer) if unnamed[0] else (answer, wanted)
        subject = _subject(named, bare, key)
        if subject is None:
            return invalid("It is not clear what the interval bounds. Type it as 0 < x < 2.")
        name = partial(substitute, replacements={UNKNOWN: subject})
        answer, wanted = answer.changed(name), wanted.changed(name)
    rtol = key.rtol if formulas.numeric else 0
    found = Regions(formulas.space, answer, wanted, rtol).difference()
    if found is None:
        return correct(sampled=answer != wanted)
    hint = _STRICTNESS if found.only_ends else "This does not allow the same values as the key."
    return incorrect(hint, found.witness)


def as_list(answer: Region) -> Region:
    """The union that "0 < K < 2 and 5 < K < 9" means in words: each upper bound ends a case."""
    cases: list[list[Bound]] = []
    for case in answer.cases:
        cases.append([])
        for bound in case:
            if cases[-1] and isinstance(cases[-1][-1].low, Symbol):
                cases.append([])
            cases[-1].append(bound)
    return Region(tuple(map(tuple, cases)))


def _subject(named: Region, bare: Region, key: Key) -> Tree | None:
    """The symbol that an interval without a name is about: the one that its ends do not use."""
    ends = symbols_in(*bare.trees)
    if UNKNOWN in named.trees:
        others = [Symbol(name) for name in key.names.vocabulary.names]
        others = [each for each in others if each not in (*ends, *symbols_in(*named.trees))]
        return others[0] if len(others) == 1 else UNKNOWN
    alone = [tree for tree in named.trees if isinstance(tree, Symbol)]
    everywhere = [s for s in alone if all(s in (b.low, b.high) for b in named.bounds)]
    for symbols in (everywhere, alone, symbols_in(*named.trees)):
        candidates = {symbol for symbol in symbols if symbol not in ends}
        if len(candidates) == 1:
            return candidates.pop()
    return None
