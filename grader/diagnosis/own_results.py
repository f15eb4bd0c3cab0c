"""Formulas that use the name of an earlier result, as `x_3 = x_2 + m_3*g/k` does."""

from dataclasses import replace

from dashpot.grader.diagnosis.members import given_values, is_read_whole, with_values
from dashpot.grader.follow_through.steps import spelt_out
from dashpot.grader.graded_part import reading_of
from dashpot.grader.key import Key, per_key
from dashpot.grader.kinds.table import has_members, kind_of
from dashpot.notation.answers import Chain
from dashpot.notation.names import canonical_name
from dashpot.notation.printers.printing import to_text
from dashpot.notation.tree import Tree, substitute, symbols_in, walk

_LARGEST = 1_000  # nodes in a formula with the others put in


def with_own_results(key: Key, answer: str) -> str | None:
    """The answer with each such name replaced by what it stands for, or None if it has none."""
    if has_members(key):
        return _with_other_lines(key, answer) if is_read_whole(key, answer) else None
    wider = _with_earlier_steps(key)
    if not wider or is_read_whole(key, answer) or not is_read_whole(wider, answer):
        return None
    return to_text(substitute(reading_of(answer, wider).value.last, spelt_out(key)))


@per_key()
def _with_earlier_steps(key: Key) -> Key | None:
    """The key of a step in symbols, with the steps that earlier parts ask for as symbols too."""
    if key.follows.get("rule") != "formula" or not kind_of(key).is_one_formula:
        return None
    asked = tuple(map(canonical_name, key.follows["asked"]))
    return replace(key, symbols=key.symbols + asked, mistakes=(), follows={}) if asked else None


def _with_other_lines(key: Key, answer: str) -> str | None:
    given = given_values(key, answer)
    waiting = {name: value.last for name, value in given.items() if isinstance(value, Chain)}
    typed = dict(waiting)
    solved: dict[str, Tree] = {}
    while ready := [name for name, tree in waiting.items() if not _uses(tree, waiting)]:
        for name in ready:
            solved[name] = substitute(waiting.pop(name), solved)
            if sum(1 for _ in walk(solved[name])) > _LARGEST:
                return None
    texts = {name: to_text(tree) for name, tree in solved.items() if tree != typed[name]}
    return with_values(key, answer, texts) if texts else None


def _uses(tree: Tree, names: dict[str, Tree]) -> bool:
    return any(str(symbol) in names for symbol in symbols_in(tree))
