"""Find the arrows of a free-body diagram: each force, its body and its direction."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from dashpot.notation.answers import Reading
from dashpot.notation.engineering import table
from dashpot.notation.finding.claim import IN_WORDS, UNCLEAR, Asked, Claim, Finder, Working
from dashpot.notation.finding.text.english import says
from dashpot.notation.finding.text.statements import Statement, span_of
from dashpot.notation.finding.text.tables import headings_at
from dashpot.notation.pieces import is_label, split
from dashpot.notation.source import Passage
from dashpot.notation.tree import Symbol

_BODY = r"(?i)\b(?:mass|block|body|cart|disk|link|bar|rod|pendulum) ?([0-9])\b"
_SOURCE = r"\b(?:from|by|to|of|with|weight)\W*(?:the )?(?:\w+ )?\W*$"  # what follows is no heading
_ADJECTIVE = r"(?i)[ -](?:hand )?(?:spring|damper|dashpot|block|mass|body|pin|end|wall)\b"
_WAY = r"(up|down|left|right)\w*((?: the slope)?)"
_CONVENTION = (
    rf"(?i)\b{_WAY} ?(?:is |as |= ?|taken as )?(?:\+(?! ?[\w(])|positive)"
    rf"|positive (?:= |is |to the )?{_WAY}"
)
_SENTENCE_END = r";|\.(?!\S)"
_LEFT_OUT = r"\bno\W*$|neglect|ignor"
_AXIS = r"(?<=[ (])[-+][xyz](?= ?(?:[),;]|$))"


@dataclass(frozen=True)
class _Arrow:
    size: Passage
    direction: Passage | str = ""
    is_guessed: bool = False  # its direction does not stand beside it


_Sentence = tuple[str, list[_Arrow]]  # the body that it names, if any, and its arrows


def _find_forces(working: Working, asked: Asked) -> Claim | None:
    positive = _way(re.search(_CONVENTION, working.typed))
    lines: list[list[_Sentence]] = []
    is_hedged = is_mixed = False
    for line in split(working.passage, "\n"):
        lines.append([])
        is_row = headings_at(working.typed, span_of(line)[0])
        for sentence in [line] if is_row else split(line, re.compile(_SENTENCE_END)):
            inside = [each for each in working.statements if _is_within(each.passage, sentence)]
            positive = _way(re.search(_CONVENTION, sentence.text)) or positive
            sizes = [each for each in inside if _is_a_size(each, working, asked)]
            is_hedged |= any(each.is_hedged or says(_LEFT_OUT, each.lead) for each in sizes)
            body = _body_in(sentence, inside, asked)
            is_mixed |= any(
                _body_named(each.passage.text, asked) not in ("", body) for each in inside
            )
            arrows = _arrows(sentence, sizes, positive, working)
            is_hedged |= any(says(r"^ *not\b", each.tail) for each in sizes)
            is_hedged |= bool(arrows) and _has_a_force_in_words(sentence, arrows)
            lines[-1] += [(body, arrows)] * bool(body or arrows)
    sentences = [each for line in lines for each in line]
    if not any(arrows for _, arrows in sentences):
        return None
    if not any(body for body, _ in sentences):
        sentences, is_mixed = _in_order(list(filter(None, lines)), asked), True
    pieces: list[Passage | str] = []
    for body, arrows in sentences:
        pieces += [f"\n{body}: "] * bool(body)
        pieces += [piece for each in arrows for piece in (each.size, " ", each.direction, ", ")]
    lacks_a_body = not {body for body, _ in sentences} >= set(asked.names) and not sentences[-1][0]
    is_guessed = any(each.is_guessed for _, arrows in sentences for each in arrows)
    is_unsure = is_mixed or lacks_a_body or is_guessed
    return Claim(tuple(pieces), doubt=UNCLEAR * is_hedged, doubt_if_wrong=IN_WORDS * is_unsure)


def _in_order(lines: list[list[_Sentence]], asked: Asked) -> list[_Sentence]:
    """A line or a sentence for each body. A body's name before its first force is no factor."""
    sentences = [each for line in lines for each in line]
    for groups in (lines, [[each] for each in sentences]):
        if len(groups) == len(asked.names):
            found = [[arrow for _, arrows in group for arrow in arrows] for group in groups]
            for body, arrows in zip(asked.names, found, strict=True):
                name, _, rest = arrows[0].size.text.partition(" ")
                if _body_named(name, asked) == body and not rest.startswith("g"):
                    arrows[0] = replace(arrows[0], size=arrows[0].size.part(len(name)))
            return list(zip(asked.names, found, strict=True))
    return sentences


def _has_a_force_in_words(sentence: Passage, arrows: list[_Arrow]) -> bool:
    """Whether a clause adds a force with a direction but no size: "plus friction to the left"."""
    return any(
        says(r"^(?:plus|also|an?) .*(?:friction|tension|force|spring|damp|drag)", clause.text)
        and next(_directions(clause), None)
        and not any(_is_within(each.size, clause) for each in arrows)
        for clause in split(sentence, re.compile(table.FORCE_SEPARATOR.replace("|with", "")))
    )


def _way(convention: re.Match[str] | None) -> str:
    return "".join(convention.groups("")) if convention else ""


def _is_within(piece: Passage, whole: Passage) -> bool:
    return whole.start <= piece.start < whole.end


def _body_named(text: str, asked: Asked) -> str:
    typed = re.sub(r"[_{}]|^\(|\)$", "", text).lower()
    return next((name for name in asked.names if name.replace("_", "").lower() == typed), "")


def _body_in(sentence: Passage, inside: list[Statement], asked: Asked) -> str:
    """The body that a sentence names before any force."""
    first = inside[0].passage if inside else sentence.part(len(sentence.text))
    words = sentence.text[: first.start - sentence.start]
    is_heading = not says(_SOURCE, words) or says(r"(?:diagram|fbd) of", words)
    if is_heading and (
        name := _body_named(first.text, asked) or _body_named(words.strip(" :"), asked)
    ):
        return name
    numbered = re.search(_BODY, words)
    matching = [name for name in asked.names if numbered and name.endswith(numbered[1])]
    return matching[0] if len(matching) == 1 else ""


def _is_a_size(statement: Statement, working: Working, asked: Asked) -> bool:
    """Whether it is a force, and not the name of a body or a spring that the words mention."""
    text = statement.passage.text
    if re.fullmatch(r"[-+=<> 0-9]*", text) or _body_named(text, asked):
        return False
    if (
        statement.label
        and working.names.tree(statement.label)
        and statement.members[-1].text == "0"
    ):
        return False  # x3 = 0
    if statement.in_brackets:
        return bool(statement.label)
    tree = working.names.tree(statement.passage)
    if isinstance(tree, Symbol) and tree.name in working.names.declared.symbols:
        return not re.match(r"(?i)[mkbcji](_|$)", tree.name)
    return bool(tree) or not (statement.is_heading and is_label(statement.passage))


def _directions(sentence: Passage) -> Iterator[Passage]:
    conventions = [each.span() for each in re.finditer(_CONVENTION, sentence.text)]
    for found in re.finditer(table.NEXT_DIRECTION, sentence.text, re.IGNORECASE):
        is_convention = any(start <= found.start(1) < end for start, end in conventions)
        if not is_convention and not re.match(_ADJECTIVE, sentence.text[found.end(1) :]):
            yield sentence.part(*found.span(1))
    yield from (sentence.part(*found.span()) for found in re.finditer(_AXIS, sentence.text))


def _arrows(
    sentence: Passage, sizes: list[Statement], positive: str, working: Working
) -> list[_Arrow]:
    """Each force of a sentence, with the direction of its own clause or else the nearest one."""
    directions = sorted(
        {each.start: each for each in _directions(sentence)}.values(), key=lambda each: each.start
    )
    stated = [each.passage if each.label else each.members[-1] for each in sizes]
    formulas = [each for size in stated for each in _without(size, directions) if each.text]
    clauses = split(sentence, re.compile(table.FORCE_SEPARATOR.replace("|with", "")))
    for clause in clauses:  # "the weight, down" has no formula
        word = re.search(rf"(?i)\b(?:{'|'.join(table.UNSIZED.values())})\b", clause.text)
        has = [any(_is_within(each, clause) for each in found) for found in (formulas, directions)]
        is_new = word and not any(
            _is_within(clause.part(*word.span()), each) for each in directions
        )
        if word and is_new and has == [False, True] and (formulas or len(clause.text.split()) < 6):
            formulas.append(clause.part(*word.span()))
    formulas.sort(key=lambda each: each.start)
    leads = bool(directions and formulas) and directions[0].start < formulas[0].start
    arrows = []
    for formula in formulas:
        clause = next((each for each in clauses if _is_within(formula, each)), sentence)
        own = [each for each in directions if _is_within(each, clause)]
        heading = re.search(
            table.NEXT_DIRECTION, headings_at(working.typed, span_of(formula)[0]), re.I
        )
        if own:
            forces = sum(_is_within(each, clause) for each in formulas)
            arrows.append(_Arrow(formula, _nearest(formula, own, leads), forces != len(own)))
        elif "=" in formula.text and (len(formulas) > 1 or not directions):
            arrows.append(_Arrow(formula))
        elif directions and not heading:
            is_guessed = len(formulas) != len(directions)
            arrows.append(_Arrow(formula, _nearest(formula, directions, leads), is_guessed))
        else:
            arrows.append(_Arrow(formula, heading[1] if heading else positive))
    return arrows


def _nearest(formula: Passage, directions: list[Passage], leads: bool) -> Passage:
    """The direction before a force, if directions lead in this sentence; or else the one after."""
    before = [each for each in directions if each.start < formula.start][-1:]
    after = [each for each in directions if each.start >= formula.start][:1]
    return (before + after if leads else after + before)[0]


def _without(formula: Passage, directions: list[Passage]) -> list[Passage]:
    """The formula less any direction that is written in signs, such as `->` or `+x`."""
    for each in directions:
        if max(formula.start, each.start) < min(formula.end, each.end):
            before = formula.text[: max(0, each.start - formula.start)].rstrip("([")
            after = Passage(formula.source, min(each.end, formula.end), formula.end).part(0)
            return [formula.part(0, len(before)), *_without(after, directions)]
    return [formula] if formula.text.strip(")]") else []


def _is_plain(passage: Passage, reading: Reading, asked: Asked) -> bool:
    """Whether every force has its body, its size and its direction."""
    has_bodies = all(arrow.body for arrow in reading.value) or len(asked.names) < 2
    has_directions = all(arrow.direction for arrow in reading.value)
    return has_bodies and has_directions and "W" not in reading.text


FORCES = Finder(_find_forces, _is_plain, arrows_point=True, brings_names=True)
