"""Search an answer for its claim, and put the claim together as a passage of its own."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from dashpot.notation.answers import Form, Reader, Reading
from dashpot.notation.engineering.named import definition, widened
from dashpot.notation.finding.claim import REFERS_ELSEWHERE, UNCLEAR, Asked, Claim, Working
from dashpot.notation.finding.names import (
    OwnNames,
    meanings_of,
    short_names,
    usual_names,
    with_meanings,
)
from dashpot.notation.finding.text import english
from dashpot.notation.finding.text.code import written_out
from dashpot.notation.finding.text.edits import joined
from dashpot.notation.finding.text.english import says
from dashpot.notation.finding.text.markup import for_the_grammar, without_markup
from dashpot.notation.finding.text.prose import Cutter
from dashpot.notation.finding.text.statements import span_of, with_words
from dashpot.notation.names import Vocabulary
from dashpot.notation.pieces import is_label
from dashpot.notation.source import Passage
from dashpot.notation.spelling import passage_of
from dashpot.notation.tree import Symbol, symbols_in

MOST_OTHERS = 24  # claims that are judged beside the chosen one
_LEFT_OUT = "Some of the mathematics was set aside, and may be a part of the answer."
_GUESSED = "A letter was taken for a variable of the problem, and may stand for another."
_MOST_SHOWN = 20  # pieces that were set aside


@dataclass(frozen=True)
class Found:
    """A claim, ready to be read."""

    passage: Passage
    read: Reader
    aside: tuple[str, ...] = ()
    offered: tuple["Found", ...] = ()
    earlier: tuple["Found", ...] = ()
    doubt: str = ""
    doubt_if_right: str = ""
    doubt_if_wrong: str = ""
    whole: "Found | None" = None  # the answer as it stands, if all of it can be read


def search(typed: str, asked: Asked) -> tuple[Working, Found | None]:
    finder, declared = asked.finder, asked.form.vocabulary
    units = [each.unit for each in (asked, *asked.members.values()) if each.unit]
    has_percent = any(not any(unit.dimension) and not unit.angle for unit in units)
    has_percent |= bool(asked.form.extra.get("infinite"))  # an error may be a share
    typed = without_markup(typed)
    bare = for_the_grammar(typed, finder.arrows_point, has_percent)
    passage = written_out(passage_of(bare))
    # A word that is defined, and is also a factor, is a name: keq.
    defined = {
        word
        for word in re.findall(r"\b([a-z]{3,}) ?=", bare)
        if re.search(f"[*/]{word}|{word}[*/]", bare)
    }
    kept = {*finder.kept, *map(str.lower, asked.members), *defined}
    statements = with_words(list(Cutter(declared, kept).runs(passage)), typed)
    mathematics = " ".join(each.passage.text for each in statements)
    usual = usual_names(declared, mathematics, asked.count)
    short = short_names(declared, mathematics, asked.unknowns).items()
    guessed = {name: meaning for name, meaning in short if name not in usual}
    own = {definition(each.passage)[0] for each in statements}
    # A line such as i = C v' defines the letter, unless its rate is taken too.
    guessed = {
        name: meaning
        for name, meaning in guessed.items()
        if name not in own or re.search(rf"\bd{name}\b|{name}(?:'|dot)", mathematics)
    }
    usual |= guessed
    if finder.brings_names:
        usual = {name: meaning for name, meaning in usual.items() if name not in own}
    names = OwnNames(() if finder.brings_names else statements, declared, usual, asked.eliminated)
    working = Working(passage, typed, statements, names)
    claim = finder.find(working, asked)
    if claim is None:
        return working, None
    found = _assembled(claim, working, asked)
    offered, earlier = (
        tuple(_assembled(other, working, asked) for other in others[:MOST_OTHERS])
        for others in (claim.offered, claim.earlier)
    )
    if says(english.ELSEWHERE, typed):
        found = replace(found, doubt_if_wrong=REFERS_ELSEWHERE)
    elif _leaves_out_mathematics(claim, working):
        found = replace(found, doubt_if_wrong=_LEFT_OUT)
    elif any(_has_rivals(meaning, declared) for meaning in guessed.values()):
        found = replace(found, doubt_if_wrong=_GUESSED)
    is_long = len(claim.offered) > MOST_OTHERS
    doubt = claim.doubt or UNCLEAR * (is_long or _hedges_in_a_comment(typed, bare))
    return working, replace(found, offered=offered, earlier=earlier, doubt=doubt)


def _has_rivals(meaning: Symbol, declared: Vocabulary) -> bool:
    return sum(name[0] == meaning.name[0] for name in declared.varying) > 1


def _leaves_out_mathematics(claim: Claim, working: Working) -> bool:
    """Whether a formula that is no working, and no remark, has no place in the claim."""
    names = working.names
    taken = [piece for piece in claim.pieces if isinstance(piece, Passage)]
    taken += [member for _, member in names.definitions.values()]
    first = min((piece.start for piece in taken), default=0)
    for statement in working.statements:
        whole = statement.passage
        if any(whole.start <= piece.start <= whole.end for piece in taken):
            # Two statements may have run together.
            if any(
                re.search(r"\S +[a-z]{3,} +\w+$", each.text) and not names.tree(each)
                for each in statement.members[1:-1]
            ):
                return True
        elif not statement.members[1:] and not statement.is_remark and not statement.is_heading:
            tree = names.tree(whole)
            is_formula = tree and symbols_in(tree) and not is_label(whole)
            if is_formula and (statement.has_words or whole.start > first):
                return True
    return False


def _hedges_in_a_comment(typed: str, bare: str) -> bool:
    blanked = "".join(old if new == " " else " " for old, new in zip(typed, bare, strict=True))
    return says(rf"(?:\bor\b|{english.HEDGE})[^\n]{{0,30}}?[0-9]", blanked)


def _assembled(claim: Claim, working: Working, asked: Asked) -> Found:
    """The claim, followed out of sight by the definitions that it uses."""
    names = working.names
    texts = [piece.text for piece in claim.pieces if isinstance(piece, Passage)]
    used = names.used_in(texts)
    hidden = [piece for _, member in used.values() for piece in ("\n", member)]
    source, spans = joined([*claim.pieces, *hidden], working.passage.source)
    places = dict(zip(used, spans[len(claim.pieces) + 1 :: 2], strict=True))
    strict = claim.read or asked.read

    def read(passage: Passage, form: Form) -> Reading:
        definitions = {
            name: (used[name][0], Passage(passage.source, *places[name])) for name in used
        }
        meanings = meanings_of(definitions, names)
        wide = replace(form, vocabulary=widened(form.vocabulary, meanings))
        return strict(with_meanings(passage, meanings), wide)

    taken = [piece for piece in claim.pieces if isinstance(piece, Passage)]
    taken += [statement.passage for statement, _ in used.values()]
    taken += [  # with their labels and units
        each.passage
        for each in working.statements
        if len(each.members) < 3
        and any(each.passage.start <= piece.start < each.passage.end for piece in taken)
    ]
    passage = Passage(source, 0, spans[len(claim.pieces) - 1][1]).part(0)
    aside = tuple(_set_aside(working.typed, map(span_of, taken)))[:_MOST_SHOWN]
    return Found(
        passage,
        read,
        aside,
        doubt_if_right=claim.doubt_if_right,
        doubt_if_wrong=claim.doubt_if_wrong,
    )


def _set_aside(typed: str, taken: Iterable[tuple[int, int]]) -> Iterator[str]:
    """The lines of text between the pieces that were taken, but for mere labels and markup."""
    done = 0
    for start, end in [*sorted(taken), (len(typed), 0)]:
        for line in typed[done:start].split("\n"):
            words = re.sub(
                r"\\(?:begin|end)\{\w+\*?\}|\\[A-Za-z]+|^[^ =:]* ?[=:≈] *$", "", line.strip()
            )
            if len(re.findall(r"[^\W_]", words)) > 1:
                yield line.strip(" \t\r,;=*$")
        done = max(done, end)
