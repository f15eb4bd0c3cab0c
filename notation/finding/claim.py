"""What a finder is told of a part, and what it makes of an answer."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from dashpot.notation.answers import Form, Reader, Reading
from dashpot.notation.finding.names import OwnNames
from dashpot.notation.finding.text import english
from dashpot.notation.finding.text.english import says
from dashpot.notation.finding.text.statements import Statement
from dashpot.notation.source import Passage
from dashpot.notation.units import Unit

CHANGED = "The words beside the value may change what it means."
DENIED = "The answer says what the result is not, and not what it is."
ALTERED = "What stands before `=` is more than the name that is asked for."
IN_WORDS = "The answer is given in sentences, which may have been misread."
REFERS_ELSEWHERE = "The answer refers to work that is not in it."
UNCLEAR = "The answer offers more than one result."


@dataclass(frozen=True)
class Asked:
    """The shape of the answer that a part wants. The question shows as much."""

    finder: "Finder"
    read: Reader
    form: Form
    count: int = 1  # of equations, or of a vector's entries
    unit: Unit | None = None
    dimension: tuple[float, ...] | None = None  # of a formula, if the symbols' units are known
    positive: str = ""  # the direction in which a number counts as positive
    is_complex: bool = False
    in_numbers: bool = False
    names: tuple[str, ...] = ()  # of the bodies, or of the blanks
    members: Mapping[str, "Asked"] = field(default_factory=dict)
    unknowns: tuple[str, ...] = ()  # the variables of the model's equations
    eliminated: tuple[str, ...] = ()  # those that an answer may use only if it defines them


@dataclass(frozen=True)
class Claim:
    """An answer in the strict grammar: pieces of what was typed, and the text that joins them."""

    pieces: tuple[Passage | str, ...]
    offered: tuple["Claim", ...] = ()  # as final too. Unless they agree, the answer is a hedge
    earlier: tuple["Claim", ...] = ()  # passed over. If only one of these is right, it is in doubt
    doubt: str = ""  # why the instructor must decide
    doubt_if_right: str = ""
    doubt_if_wrong: str = ""
    read: Reader | None = None  # in place of the kind's own


@dataclass(frozen=True)
class Working:
    """A whole answer, cut into statements."""

    passage: Passage
    typed: str
    statements: Sequence[Statement]
    names: OwnNames

    def only(self, statements: Sequence[Statement]) -> "Working":
        return replace(self, statements=statements)


@dataclass(frozen=True)
class Finder:
    find: Callable[[Working, Asked], Claim | None]
    # Whether the strict reading of a passage needs no search.
    is_plain: Callable[[Passage, Reading, Asked], bool] = lambda passage, reading, asked: True
    may_stand_whole: bool = True  # whether an answer is right if its strict reading is
    arrows_point: bool = False  # whether → is a direction, and not "therefore"
    brings_names: bool = False  # whether the kind's reader takes definitions itself
    kept: tuple[str, ...] = ()  # words that are part of an answer


Candidate = tuple[Statement, Claim]


def final(candidates: Sequence[Candidate], statements: Sequence[Statement]) -> Claim | None:
    """The candidate that the student gives as the result, with the others as offered or earlier."""
    candidates = [each for each in candidates if not _is_a_term(each[0], statements)]
    main = [each for each in candidates if not each[0].is_remark] or list(candidates)
    said = [
        each for each in main if not _is_mention(each[0]) or says(english.PREDICATE, each[0].lead)
    ]
    main = said if len(said) == 1 and _is_mention(said[0][0]) else main
    if not main:
        return None
    statement, claim = chosen = _chosen(main, statements[0])
    others = [each for each in candidates if each is not chosen]
    offered = [
        each
        for each in others
        if (
            each[0].is_hedged
            and not (statement.is_final and each[0].passage.end < statement.passage.start)
        )
        or statement.is_hedged
        or (each in main and _competes(each[0], statement))
    ]
    doubts = [DENIED * statement.is_denied, CHANGED * statement.is_changed]
    doubts += [each.doubt for _, each in (chosen, *offered)]
    place = statements.index(statement)
    beside = [
        *statements[max(0, place - 1) : place * statement.is_alternative],
        *(each for each in statements[place + 1 : place + 2] if each.is_alternative),
    ]
    if any(each not in [other for other, _ in others] for each in beside):
        doubts.append(UNCLEAR)
    return replace(
        claim,
        offered=(*claim.offered, *(each for _, each in offered)),
        earlier=(*claim.earlier, *(each[1] for each in others if each not in offered)),
        doubt=next(filter(None, doubts), ""),
    )


def _is_a_term(statement: Statement, statements: Sequence[Statement]) -> bool:
    """Whether it is the 6 of `6 (a free body) - 1 (the plane) = 5`."""
    later = (each for each in statements if each.passage.start > statement.passage.start)
    total = next((each for each in later if not each.members[0].text), None)
    if total is None or statement.members[1:]:
        return False
    between = total.passage.source.text[statement.passage.start : total.passage.start]
    return not says(r"[\n;]|\. ", between) and says(r" [-+] ", between)


def _chosen(main: list[Candidate], opening: Statement) -> Candidate:
    """What is marked as final; or a value that opens the answer; or else the last."""
    if marked := [each for each in main if each[0].is_final]:
        return marked[-1]
    if main[0][0] == opening and opening.stands_alone and not opening.lead.strip("$\\([ *`\n"):
        is_whole = not says("^ *[a-z]", opening.tail)
        if is_whole or not any(each.is_conclusion for each, _ in main):
            return main[0]
    while len(main) > 1 and _is_mention(main[-1][0]):
        if not any(each.is_conclusion for each, _ in main[:-1]):
            break
        main = main[:-1]
    return main[-1]


def _is_mention(statement: Statement) -> bool:
    return len(statement.members) == 1 and statement.has_words and not statement.is_conclusion


def _competes(other: Statement, chosen: Statement) -> bool:
    """Whether another statement is put forward as the result, as much as the chosen one."""
    if other.is_final:
        return True
    if other.passage.start > chosen.passage.start:
        return (other.is_conclusion and not chosen.is_final) or not other.has_words
    if chosen.is_final or chosen.is_conclusion:
        return False
    if len(other.members) == 1:
        return other.stands_alone or len(chosen.members) == 1
    names = [each.label.text.lower() if each.label else "" for each in (other, chosen)]
    if len(chosen.members) == 1:
        return bool(names[0]) and len(other.members) == 2
    return bool(names[0]) and names[0] == names[1] and len(chosen.members) == 2
