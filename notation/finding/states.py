"""Find a list of states, and a state-space model in matrices or in scalar equations."""

import re
from collections.abc import Sequence
from dataclasses import replace

from dashpot.notation import parser
from dashpot.notation.answers import Form, Reading
from dashpot.notation.calculus import partial_derivative
from dashpot.notation.engineering import table
from dashpot.notation.engineering.named import definition, name_of, put_in, usual_rates, widened
from dashpot.notation.engineering.states import TypedModel
from dashpot.notation.finding.claim import DENIED, UNCLEAR, Asked, Claim, Finder, Working
from dashpot.notation.finding.english import says
from dashpot.notation.finding.names import is_used
from dashpot.notation.finding.statements import Statement
from dashpot.notation.pieces import is_label, lines, split
from dashpot.notation.source import Passage
from dashpot.notation.tree import (
    ZERO,
    Matrix,
    Negative,
    Product,
    Quotient,
    Sum,
    Symbol,
    Tree,
    add,
    rebuild,
    substitute,
    symbols_in,
)

_A_LIST = r"(?s)[^=]*?[\[({].*[,;\n].*|\(?\[.*"


def _joined(pieces: Sequence[Passage]) -> tuple[Passage | str, ...]:
    return tuple(each for piece in pieces for each in (piece, "\n"))


def _is_list(statement: Statement) -> bool:
    return bool(re.fullmatch(_A_LIST, statement.members[-1].text))


def _is_own_definition(statement: Statement, working: Working) -> bool:
    name = definition(statement.passage)[0]
    return bool(name) and name not in working.names.declared.names and not _is_list(statement)


def _varies(passage: Passage, working: Working) -> bool:
    """Whether it holds a varying name, or one that cannot be read."""
    tree, varying = working.names.tree(passage), working.names.declared.varying
    return tree is None or any(each.name in varying for each in symbols_in(tree))


def _find_states(working: Working, asked: Asked) -> Claim | None:
    stated = [each for each in working.statements if _varies(each.members[-1], working)]
    defining = [each for each in stated if _is_own_definition(each, working)]
    lists = [each for each in stated if _is_list(each)]
    if lists := [each for each in lists if not each.is_remark] or lists:
        claims = [
            Claim(_joined([each.members[-1], *(d.passage for d in defining)])) for each in lists
        ]
        is_plain = lists[-1].is_conclusion or lists[-1].is_final
        hedged = [
            claim
            for claim, each in zip(claims[:-1], lists, strict=False)
            if each.is_hedged or lists[-1].is_hedged or not is_plain and not lists[-1].has_words
        ]
        return replace(
            claims[-1],
            offered=tuple(hedged),
            earlier=tuple(claims[:-1]),
            doubt=DENIED * lists[-1].is_denied,
        )
    if len(defining) > 1 and not any(each.stands_alone for each in stated):
        listing = defining
    else:
        # The list ends with its sentence, or where a reason begins.
        listing = []
        for each in (each for each in stated if not each.in_brackets):
            words = "".join(
                other.lead
                for other in working.statements
                if listing and listing[-1].passage.end < other.passage.start <= each.passage.start
            )
            if says(r"\b(?:because|since|as|which|so|but|not)\b|[.!]\s+[A-Za-z]{2}", words):
                break
            listing.append(each)
    hedges = any(each.is_hedged for each in listing[1:])
    return (
        Claim(_joined([each.passage for each in listing]), doubt=UNCLEAR * hedges)
        if listing
        else None
    )


def _find_model(working: Working, asked: Asked) -> Claim | None:
    statements = working.statements
    named: dict[str, list[list[Passage]]] = {}  # each version of each matrix, whole or in rows
    rates, name = list[Statement](), ""
    for before, statement in zip([None, *statements], statements, strict=False):
        first, last = statement.members[0], statement.members[-1]
        if label := _matrix_name(statement, before):
            name = label
            named.setdefault(name, []).append([last])
        elif (
            name
            and len(statement.members) == 1
            and first.text.startswith("[")
            and not statement.has_words
        ):
            named[name][-1].append(last)
        elif statement.members[1:] and re.fullmatch(
            table.RATE_LABEL + r"|d_?\w+(?:\([0-9]\))?|\w+d", first.text
        ):
            rates.append(statement)
    defining = [
        each.passage
        for each in statements
        if _is_own_definition(each, working)
        and each not in rates
        and not _matrix_name(each, None)
        and not _is_law(each)
    ]
    lists = [
        piece
        for each in statements
        for piece in split(each.passage, re.compile(r"(?<=[\]']) +(?=\[)"))
    ]
    lists = [each for each in lists if each.text.startswith(("[", "([")) and "=" not in each.text]
    if len(lists) == 3 and not named and not rates:  # in the order asked
        named = {label: [[each]] for label, each in zip("xAb", lists, strict=True)}
    wanted = " ".join(each.members[-1].text for each in statements)
    defining = [
        each
        for each in defining
        if is_used(definition(each)[0], wanted)
        or not any(label not in table.MATRIX_NAMES for label in named)
    ]
    written_out = [
        each.passage for each in rates if "[" in each.members[-1].text and _is_list(each)
    ]
    if "A" not in named and not written_out:
        lists = [
            versions[-1][0] for label, versions in named.items() if label not in table.MATRIX_NAMES
        ]
        scalar = [
            each.passage for each in rates if "''" not in each.members[0].text and not _is_law(each)
        ]
        pieces = [*lists[-1:], *defining, *scalar]
        return Claim(_joined(pieces), read=read_state_equations) if scalar else None

    # The reader refuses a matrix that has no name, rather than do without it.
    taken = [row for versions in named.values() for rows in versions for row in rows]
    unnamed = [each for each in lists if each not in taken and len(named) < 3 and not written_out]

    def claim_of(chosen: dict[str, list[Passage]]) -> Claim:
        pieces = [
            piece for label, rows in chosen.items() for piece in (f"{label} = ", *_joined(rows))
        ]
        return Claim((*pieces, *_joined([*defining, *written_out[-1:], *unnamed])))

    last = {label: versions[-1] for label, versions in named.items()}
    offered = [claim_of(last | {label: rows}) for label in named for rows in named[label][:-1]]
    is_hedged = any(
        each.is_alternative and _is_list(each) and not each.members[1:] for each in statements
    )
    return replace(claim_of(last), offered=tuple(offered), doubt=UNCLEAR * is_hedged)


def _matrix_name(statement: Statement, before: Statement | None) -> str:
    """The name of the matrix or of the state vector that a statement gives."""
    first = statement.members[0]
    if not _is_list(statement) and not (
        statement.members[1:] and first.text in ("b", "B", "D", "u")
    ):
        return ""
    if statement.members[1:] and first.text:
        name = name_of(first.text.strip("{}[]"))
        return "" if not name or re.fullmatch(table.RATE_LABEL, first.text) else name
    if (
        before
        and is_label(before.passage)
        and says(r"^\W*(?:matrix|vector|T)?\W*(?:is)?\W*$", statement.lead)
    ):
        return name_of(before.passage.text)
    return "x" if says(r"\bstates?\b", statement.lead[-60:]) else ""


def _is_law(statement: Statement) -> bool:
    """Whether it is the y' = A y + b of the question."""
    return bool(re.match(r"\{?[AC]\}?[ *@]*\{?[a-z]\b", statement.members[-1].text))


def read_state_equations(passage: Passage, form: Form) -> Reading:
    """Read `y1 = x; y2 = x'; y1' = y2; y2' = -k/m y1 + f/m` as the matrices that they are."""
    found = [split(line, "=") for line in lines(passage, commas=False, continued=False)]
    order = [line[0] for line in found if len(line) == 1]
    defined = {
        _state_name(line[0]): line[-1] for line in found if line[1:] and not _rate_of(line[0])
    }
    rates = {_rate_of(line[0]): line[-1] for line in found if line[1:] and _rate_of(line[0])}
    declared, usual = form.vocabulary, usual_rates(form.vocabulary)
    wide = widened(declared, [*defined, *rates, *usual])
    meanings = dict(usual) | {name: parser.expression(each, wide) for name, each in defined.items()}
    if order:  # y1, y2, ... are the entries of a list
        entries = parser.matrix(order[0], wide, column=True).entries
        for name in rates.keys() - {*meanings, *declared.names}:
            place = name.partition("_")[2]
            if place.isdigit() and 0 < int(place) <= len(entries):
                meanings[name] = entries[int(place) - 1]
    for name in rates.keys() - {*meanings, *declared.names}:
        raise rates[name].refusal("no states")

    def meant(tree: Tree) -> Tree:
        return put_in(put_in(tree, meanings, passage), meanings, passage)

    states = [meant(Symbol(name)) for name in rates]
    # A state may be written by its own name, or by what it stands for.
    own = {
        state: Symbol(name)
        for name, state in zip(rates, states, strict=True)
        if isinstance(state, Symbol)
    }
    others = {name: tree for name, tree in meanings.items() if name not in rates}
    gains, forcing = [], []
    for formula in rates.values():
        tree = put_in(parser.expression(_with_indices(formula), wide), others, passage)
        tree = substitute(tree, own)
        gains.append(tuple(meant(partial_derivative(tree, Symbol(name))) for name in rates))
        forcing.append((meant(_less(tree, [Symbol(name) for name in rates])),))
    model = TypedModel(tuple(states), {"A": Matrix(tuple(gains)), "b": Matrix(tuple(forcing))})
    return Reading(model, model.text)


def _state_name(label: Passage) -> str:
    return name_of(re.sub(table.INDEXED, r"\1_\2", label.text))


def _rate_of(label: Passage) -> str:
    """The name whose rate a label is: y1', dy1/dt, y1dot or dy(1)."""
    text = re.sub(r"[{}⟦⟧ \x01]|\(t\)", "", label.text)
    text = re.sub(r"\(([0-9]{1,2})\)", r"\1", text)
    for pattern in (
        r"d(\w+?)/dt(\w*)",
        r"(\w+?)(?:'|_?dot)(_?[0-9]*)",
        r"d([a-z])(?:dt)?(_?[0-9]+)",
        r"(\w+[0-9])_?d()",
    ):
        if found := re.fullmatch(pattern, text):
            return name_of(found[1] + found[2])
    return ""


def _with_indices(formula: Passage) -> Passage:
    """y(2) as y2, with each character in its place."""
    source = formula.source
    text = re.sub(r"\b([xyzq])\(([0-9])\)", r"\1_\2 ", source.text)
    return Passage(replace(source, text=text), formula.start, formula.end)


def _less(tree: Tree, states: Sequence[Symbol]) -> Tree:
    """What is left of a linear formula when the states are zero."""
    if not set(symbols_in(tree)) & set(states):
        return tree
    match tree:
        case Sum(terms):
            return add([rest for term in terms if (rest := _less(term, states)) != ZERO])
        case Negative(operand):
            return ZERO if (rest := _less(operand, states)) == ZERO else Negative(rest)
    rest = rebuild(tree, lambda child: _less(child, states))
    is_zero = (
        tree in states
        or (isinstance(rest, Product) and ZERO in rest.factors)
        or (isinstance(rest, Quotient) and rest.numerator == ZERO)
    )
    return ZERO if is_zero else rest


STATES = Finder(_find_states, brings_names=True)
MODEL = Finder(_find_model, brings_names=True, kept=("eye", "zeros"))
