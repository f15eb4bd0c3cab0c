"""Find the equations that an answer ends with: its last independent ones."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

from dashpot.notation import parser
from dashpot.notation.answers import Reading
from dashpot.notation.calculus import time_derivative
from dashpot.notation.evaluation import evaluate
from dashpot.notation.finding.claim import DENIED, Asked, Claim, Finder, Working
from dashpot.notation.finding.names import with_meanings
from dashpot.notation.finding.statements import Statement
from dashpot.notation.source import Passage, UnreadableError
from dashpot.notation.tree import (
    Call,
    Derivative,
    Symbol,
    Tree,
    rebuild,
    subtract,
    symbols_in,
    walk,
)

_AT_REST = 1e-7  # equations that agree for small motions are versions of one another
_DEPENDENT = 1e-4
_UNREAD = "A later equation cannot be read, so an earlier one is shown."
Row = dict[Symbol, float]


@dataclass(frozen=True, eq=False)
class _Line:
    statement: Statement
    pieces: tuple[Passage | str, ...]
    residuals: tuple[Tree, ...]  # more than one for an equation of matrices

    @property
    def contents(self) -> set[object]:
        nodes = list(walk(*self.residuals))
        return {*symbols_in(*self.residuals), *(n.function for n in nodes if isinstance(n, Call))}


def _find_equations(working: Working, asked: Asked) -> Claim | None:
    lines = [line for statement in working.statements for line in _lines(statement, working)]
    leaders = _leaders(lines, asked)
    rows = {line: [_slopes(each, leaders, asked) for each in line.residuals] for line in lines}
    orders = {line: max((s.order for row in rows[line] for s in row), default=-1) for line in lines}
    # The last first; but equations of motion before conditions, and results before remarks.
    ranked = sorted(
        (line for line in reversed(lines) if orders[line] >= 0),
        key=lambda line: (-orders[line], line.statement.is_remark, not line.statement.is_final),
    )
    chosen: list[_Line] = []
    for line in ranked:
        taken = [row for each in chosen for row in rows[each]]
        is_condition = (
            chosen and not orders[line] and (line.statement.is_remark or line.statement.has_words)
        )
        if (
            len(taken) < asked.count
            and not is_condition
            and _rank(taken + rows[line]) > _rank(taken)
        ):
            chosen.append(line)
    chosen.sort(key=lines.index)
    read = {line.statement for line in lines}
    defining = {statement for statement, _ in working.names.definitions.values()}
    others = [
        each for each in working.statements if each.members[1:] and each not in read | defining
    ]
    is_short = sum(len(line.residuals) for line in chosen) < asked.count
    if is_short:  # the reader says why the last of them gives no equation
        unread = [each for each in others if _moves(each)] or others
        unread = unread[len(chosen) - asked.count :]
    else:
        unread = [each for each in others if _moves(each) and not _is_restated(each, chosen)]
    if not chosen and not unread:
        return None
    offered, earlier = list[Claim](), list[Claim]()
    for line in (each for each in ranked if each not in chosen):
        for version in _versions(line, chosen, rows):
            other = _claim([line if each is version else each for each in chosen])
            later, first = version.statement, line.statement
            is_bare = not later.is_conclusion and not later.has_words and not first.is_remark
            if (
                first.is_hedged
                or later.is_hedged
                or (is_bare and line.contents == version.contents)
            ):
                offered.append(other)
            elif not later.is_conclusion or lines.index(line) > lines.index(version):
                earlier.append(other)
    faults = [piece for each in unread if is_short for piece in ("\n", each.passage)]
    return Claim(
        (*_claim(chosen).pieces, *faults),
        tuple(offered),
        tuple(earlier),
        doubt=DENIED * any(line.statement.is_denied for line in chosen)
        or _UNREAD * bool(unread and not is_short),
    )


def _claim(lines: Sequence[_Line]) -> Claim:
    return Claim(tuple(piece for line in lines for piece in (*line.pieces, "\n")))


def _lines(statement: Statement, working: Working) -> Iterator[_Line]:
    """The equations of a chain whose last member can be read: each other member equals that."""
    *others, last = statement.members
    names = working.names
    is_definition = any(statement is each for each, _ in names.definitions.values())
    if not others or not names.tree(last):
        return
    for member in others[is_definition:]:
        if not member.text or not names.tree(member):
            continue
        sides = [with_meanings(side, names.meanings) for side in (member, last)]
        try:
            stated = parser.equated(sides, names.vocabulary)
            varying = names.declared.varying
            residuals = tuple(_differentiated(subtract(*each), varying) for each in stated)
        except UnreadableError:
            continue
        yield _Line(statement, (member, " = ", last), residuals)


def _differentiated(tree: Tree, varying: Sequence[str], depth: int = 0) -> Tree:
    if isinstance(tree, Derivative) and depth < 2:
        return time_derivative(_differentiated(tree.operand, varying, depth + 1), varying)
    return rebuild(tree, lambda child: _differentiated(child, varying, depth))


def _leaders(lines: Sequence[_Line], asked: Asked) -> list[Symbol]:
    """The highest derivative of each varying name; or every symbol, if nothing varies."""
    found = symbols_in(*(each for line in lines for each in line.residuals))
    moving = [each for each in found if each.name in asked.form.vocabulary.varying]
    highest = {each.name: each for each in sorted(moving, key=lambda each: each.order)}
    return list(highest.values()) or list(found)


def _slopes(residual: Tree, leaders: Sequence[Symbol], asked: Asked) -> Row:
    """How an equation depends on its leaders of the highest order, at a fixed point near rest."""
    present = symbols_in(residual)
    own = [each for each in leaders if each in present]
    own = [each for each in own if each.order == max(leader.order for leader in own)]
    varying = asked.form.vocabulary.varying
    point = {
        str(each): (1 + Random(str(each)).random()) * (_AT_REST if each.name in varying else 1)
        for each in present
    }
    try:
        value = evaluate(residual, point)
        row = {each: evaluate(residual, point | {str(each): 1.37}) - value for each in own}
    except ArithmeticError:
        row = dict.fromkeys(own, 1.0)
    return {each: slope for each, slope in row.items() if abs(slope) > 1e-9}


def _rank(rows: Sequence[Row]) -> int:
    basis: list[tuple[Symbol, Row]] = []
    for row in filter(None, rows):
        size = max(map(abs, row.values()))
        for pivot, other in basis:
            share = row.get(pivot, 0) / other[pivot]
            row = {each: row.get(each, 0) - share * other.get(each, 0) for each in {**row, **other}}
        pivot = max(row, key=lambda each: abs(row[each]))
        if abs(row[pivot]) > _DEPENDENT * size:
            basis.append((pivot, row))
    return len(basis)


def _versions(line: _Line, chosen: list[_Line], rows: dict[_Line, list[Row]]) -> list[_Line]:
    """The chosen equations whose place this one could take."""
    full = _rank([row for each in chosen for row in rows[each]])
    return [
        version
        for version in chosen
        if version.statement is not line.statement
        and _rank([row for each in chosen for row in rows[line if each is version else each]])
        == full
        and set(rows[line][0]) & set(rows[version][0])
    ]


def _moves(statement: Statement) -> bool:
    """Whether it looks like an equation of motion, and not like a law or a remark."""
    text = statement.passage.text
    return "=" in text and not statement.is_remark and bool(re.search("'|dot|dt", text))


def _is_restated(statement: Statement, chosen: Sequence[_Line]) -> bool:
    """Whether a chosen equation follows that may be its final form."""
    later = [line for line in chosen if line.statement.passage.start > statement.passage.start]
    rates = set(re.findall(r"([0-9])\}?''", statement.passage.text))
    return any(
        not rates or any(s.order and s.name[-1] in rates for s in symbols_in(*line.residuals))
        for line in later
    )


def _is_plain(passage: Passage, reading: Reading, asked: Asked) -> bool:
    return len(reading.value) <= asked.count and not re.search(r"(?m)^- .*\n- ", passage.text)


EQUATIONS = Finder(_find_equations, _is_plain)
