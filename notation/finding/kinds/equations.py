"""Find the equations that an answer ends with: its last independent ones."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from dashpot.notation import parser
from dashpot.notation.answers import Reading
from dashpot.notation.finding.claim import DENIED, IN_WORDS, Asked, Claim, Finder, Working
from dashpot.notation.finding.kinds.independence import (
    Row,
    differentiated,
    leaders_of,
    rank,
    slopes,
)
from dashpot.notation.finding.names import with_meanings
from dashpot.notation.finding.text.english import says
from dashpot.notation.finding.text.statements import Statement
from dashpot.notation.pieces import is_label, split
from dashpot.notation.source import Passage, UnreadableError
from dashpot.notation.tree import (
    Call,
    Tree,
    subtract,
    symbols_in,
    walk,
)

_UNREAD = "A later equation cannot be read, so an earlier one is shown."
_LOOSE = "A formula stands apart from the equations, and may belong to one."
_NOT_ELIMINATED = "A variable is not eliminated, but a further equation may fix it."
Rows = dict["_Line", list[Row]]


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
    if not lines and says(r"= ?0(?![.0-9])|equals? (?:to )?zero", working.typed):
        zeros = [
            each.passage
            for each in working.statements
            if "'" in each.passage.text and "=" not in each.passage.text
        ]
        if zeros and working.names.tree(zeros[-1]):  # a program prints only the left sides
            return Claim((zeros[-1], " = 0"), doubt_if_wrong=IN_WORDS)
    varying = asked.form.vocabulary.varying
    leaders = leaders_of((each for line in lines for each in line.residuals), varying)
    rows = {line: [slopes(each, leaders, varying) for each in line.residuals] for line in lines}
    chosen = _last_independent(lines, rows, asked.count)
    read = {line.statement for line in lines}
    defining = {statement.passage.end for statement, _ in working.names.definitions.values()}
    others = [
        each for each in working.statements if each not in read and each.passage.end not in defining
    ]
    unread = [each for each in others if _moves(each)]
    if (lacking := asked.count - sum(len(line.residuals) for line in chosen)) > 0:
        # The reader says why the last of the others give no equation.
        unread = (unread or [each for each in others if each.members[1:]])[-lacking:]
        faults = [piece for each in unread for piece in (each.passage, "\n")]
        claim = _with_others(chosen, lines, rows)
        return replace(claim, pieces=(*claim.pieces, *faults)) if chosen or faults else None
    start = min(line.statement.passage.start for line in chosen)
    # What stands before the equations is working, unless the first goes on from it.
    goes_on = working.passage.source.text[start] in "+-"
    loose = [each for each in others if goes_on or each.passage.start > start]
    loose = [each for each in loose if _is_a_loose_piece(each, working)]
    doubts = (
        DENIED * any(line.statement.is_denied for line in chosen),
        _UNREAD * any(not _is_restated(each, chosen) for each in unread),
        _LOOSE * bool(loose),
    )
    claim = replace(_with_others(chosen, lines, rows), doubt=max(doubts))
    kept = {x.name for line in chosen for x in symbols_in(*line.residuals)} & {*asked.eliminated}
    rest = (x for line in lines if line not in chosen for x in symbols_in(*line.residuals))
    return replace(claim, doubt_if_wrong=_NOT_ELIMINATED * any(x.name in kept for x in rest))


def _last_independent(lines: list[_Line], rows: Rows, count: int) -> list[_Line]:
    """The last first; but equations of motion before conditions, and results before remarks."""
    orders = {line: max((s.order for row in rows[line] for s in row), default=-1) for line in lines}

    def priority(line: _Line) -> tuple[int, bool, bool, int]:
        statement = line.statement
        return orders[line], not statement.is_remark, statement.is_final, lines.index(line)

    chosen: list[_Line] = []
    for line in sorted(lines, key=priority, reverse=True):
        taken = [row for each in chosen for row in rows[each]]
        is_condition = (
            chosen
            and orders[line] < orders[chosen[0]]
            and not orders[line]
            and not line.statement.is_bare
        )
        if len(taken) < count and not is_condition and rank(taken + rows[line]) > rank(taken):
            chosen.append(line)
    return sorted(chosen, key=lines.index)


def _with_others(chosen: list[_Line], lines: list[_Line], rows: Rows) -> Claim:
    """The claim, with what each of the other equations means for it."""
    offered, earlier, added = list[Claim](), list[Claim](), list[_Line]()
    used = set(symbols_in(*(residual for line in chosen for residual in line.residuals)))
    for line in (each for each in lines if each not in chosen):
        versions = _versions(line, chosen, rows)
        for version in versions:
            other = _claim([line if each is version else each for each in chosen])
            first, later = line.statement, version.statement
            is_a_list = later.is_bare and not first.is_remark and line.contents == version.contents
            if first.is_hedged or later.is_hedged or is_a_list:
                offered.append(other)
            elif not later.is_conclusion or lines.index(line) > lines.index(version):
                earlier.append(other)
        # A further equation at the end is claimed too, unless it only says what was left out.
        is_last = all(lines.index(line) > lines.index(each) for each in chosen)
        if (
            is_last
            and not versions
            and line.statement.is_bare
            and line.statement not in (each.statement for each in chosen)
        ):
            added += [line] * (set(symbols_in(*line.residuals)) <= used)
    return Claim(_claim(chosen + added).pieces, tuple(offered), tuple(earlier))


def _is_a_loose_piece(statement: Statement, working: Working) -> bool:
    """Whether it is a formula that may belong to an equation, or may replace one of its sides."""
    if statement.members[1:] or statement.is_heading:
        return False
    if statement.is_alternative:
        return not is_label(statement.passage)
    tree = working.names.tree(statement.passage)
    is_formula = tree is not None and bool(symbols_in(tree)) and not is_label(statement.passage)
    return is_formula and statement.is_bare and not re.match(r"[ $]*[A-Za-z]", statement.tail)


def _on_one_line(side: Passage) -> Iterator[Passage | str]:
    return (piece for line in split(side, "\n") for piece in (line, " "))


def _claim(lines: Sequence[_Line]) -> Claim:
    return Claim(tuple(piece for line in lines for piece in (*line.pieces, "\n")))


def _lines(statement: Statement, working: Working) -> Iterator[_Line]:
    """The equations of a chain whose last member can be read: each other member equals that."""
    *others, last = statement.members
    names = working.names
    is_definition = any(statement.passage == each.passage for each, _ in names.definitions.values())
    if not others or not names.tree(last):
        return
    for member in others[is_definition:]:
        if not member.text or not names.tree(member):
            continue
        sides = [with_meanings(side, names.meanings) for side in (member, last)]
        try:
            stated = parser.equated(sides, names.vocabulary)
            varying = names.declared.varying
            residuals = tuple(differentiated(subtract(*each), varying) for each in stated)
        except UnreadableError:
            continue
        yield _Line(statement, (*_on_one_line(member), "= ", *_on_one_line(last)), residuals)


def _versions(line: _Line, chosen: list[_Line], rows: Rows) -> list[_Line]:
    """The chosen equations whose place this one could take."""
    full = rank([row for each in chosen for row in rows[each]])
    return [
        version
        for version in chosen
        if version.statement is not line.statement
        and rank([row for each in chosen for row in rows[line if each is version else each]])
        == full
        and set(rows[line][0]) & set(rows[version][0])
    ]


def _moves(statement: Statement) -> bool:
    """Whether it looks like an equation of motion, and not like a law or a remark."""
    text = statement.passage.text
    has_rate = re.search(r"[^\W\d][\w{}]*'|\)'|dot|dt", text)
    is_initial = re.match(r"[^-+=]*\( ?(?:t ?= ?)?0 ?\) ?=", text)  # r'(0) = 0
    return bool(statement.members[1:] and has_rate) and not (statement.is_remark or is_initial)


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
