"""Read an answer of each basic kind. No reader sees the key, so a browser can do the same."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain
from typing import Any, TypeVar

from dashpot.notation import parser
from dashpot.notation.names import SPELT_OUT, Vocabulary
from dashpot.notation.pieces import (
    is_label,
    last_member,
    lines,
    listed,
    only_line,
    split,
    stated_lines,
    unwrapped,
    without_heading,
)
from dashpot.notation.printers.printing import equation_text, to_text
from dashpot.notation.quantities import Quantity, quantity_of
from dashpot.notation.source import Passage, UnreadableError
from dashpot.notation.special.sets import signed_members
from dashpot.notation.spelling import passage_of
from dashpot.notation.tables import patterns
from dashpot.notation.tables.spellings import FAULT
from dashpot.notation.tables.units import COUNTED, NUMBER_WORDS
from dashpot.notation.tokens import stray_character
from dashpot.notation.tree import INFINITY, Equation, Matrix, Negative, Number, Product, Tree
from dashpot.notation.units import Unit, parse_unit, unit_of

Members = Mapping[str, Mapping[str, Any]]  # by name: its kind, and the extras of its form
Item = TypeVar("Item")
Result = TypeVar("Result")

_LONGEST_REPHRASED = 3_000  # characters
_NAMED = re.compile(patterns.NAMED)
_ALTERED_LABEL = re.compile(patterns.ALTERED_LABEL)
_COUNTED = re.compile(COUNTED, re.IGNORECASE)
_HEDGE = re.compile(patterns.HEDGE)
_INFINITE = re.compile(patterns.INFINITE)
_NO_MARGIN = re.compile(patterns.NO_MARGIN)
_LETTERED = re.compile(patterns.LETTERED)


@dataclass(frozen=True)
class Form:
    """What a reader may know of a part. It gives nothing of the key away."""

    vocabulary: Vocabulary
    extra: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Reading:
    """What a reader made of an answer."""

    value: Any
    text: str  # in the syntax of keys
    faults: tuple[UnreadableError, ...] = ()  # of the lines that were left out


Reader = Callable[[Passage, Form], Reading]


def rephrased(typed: str, form: Form) -> str:
    """The answer with the phrases that are customary in this part put in the plain syntax."""
    if not form.extra.get("phrases") or len(typed) > _LONGEST_REPHRASED:
        return typed
    from dashpot.notation.tables.phrases import PHRASES  # a plain formula needs none

    for group in form.extra["phrases"]:
        for pattern, plain in PHRASES[group]:
            typed = re.sub(pattern, plain.replace("$", "\\"), typed, flags=re.ASCII)
    return typed


def read_whole(text: str, read: Reader, form: Form) -> Reading:
    """Read a key, in which no line may be left out."""
    reading = read(passage_of(text), form)
    if reading.faults:
        raise reading.faults[0]
    return reading


def read_each(
    items: Iterable[Item], read: Callable[[Item], Iterable[Result]]
) -> tuple[list[Result], tuple[UnreadableError, ...]]:
    """All that the items give, and the faults of those that cannot be read."""
    results: list[Result] = []
    faults = []
    for item in items:
        try:
            results += read(item)
        except UnreadableError as fault:
            faults.append(fault)
    return results, tuple(faults)


@dataclass(frozen=True)
class Chain:
    """An expression that may be typed as a chain of equalities: a = b = c."""

    last: Tree
    first: Tree | None = None  # if it is a formula, which must then equal the last
    altered: bool = False  # the first is a name of the student's own, scaled or squared


def read_expression(passage: Passage, form: Form) -> Reading:
    line = only_line(passage)
    if infinite := infinity_in(last_member(line), form):
        return Reading(Chain(infinite.number), to_text(infinite.number))
    last = parser.expression(last_member(line), form.vocabulary)
    first, *others = split(line, "=")
    head = None
    if others and first.text and not is_label(first):
        try:
            head = parser.expression(first, form.vocabulary)
        except UnreadableError:
            head = None  # it may use names of the student's own
    altered = bool(others) and head is None and bool(_ALTERED_LABEL.fullmatch(first.text))
    return Reading(Chain(last, head, altered), to_text(last))


def read_equations(passage: Passage, form: Form) -> Reading:
    found = stated_lines(passage)
    stated, faults = read_each(found, lambda line: parser.equations(line, form.vocabulary))
    if not stated:
        raise faults[0] if faults else passage.refusal("empty")
    return Reading(stated, "; ".join(map(equation_text, stated)), faults)


def read_matrix(passage: Passage, form: Form) -> Reading:
    column = bool(form.extra.get("column"))
    matrix = parser.matrix(last_member(only_line(passage)), form.vocabulary, column)
    return Reading(matrix, to_text(matrix))


def read_vector(passage: Passage, form: Form) -> Reading:
    body = last_member(passage.part(0, len(passage.text.rstrip(";."))))
    pieces = split(body, ":") if ":" in body.text else listed(body)
    if len(pieces) > 1:
        entries = tuple(parser.expression(piece, form.vocabulary) for piece in pieces)
    else:
        matrix = parser.matrix(body, form.vocabulary, column=True)
        if 1 not in matrix.shape:
            raise body.refusal("no vector")
        entries = matrix.entries
    return Reading(entries, to_text(Matrix((entries,)))[1:-1])


def infinity_in(body: Passage, form: Form) -> Quantity | None:
    """The infinite value that is typed, if the part may have one."""
    if form.extra.get("margin") and _NO_MARGIN.fullmatch(body.text):
        return Quantity(INFINITY, Unit())
    if not (found := form.extra.get("infinite") and _INFINITE.match(body.text)):
        return None
    number = Negative(INFINITY) if found[1] == "-" else INFINITY
    return Quantity(number, unit_of(body.part(found.end())))


def read_quantity(passage: Passage, form: Form) -> Reading:
    body = last_member(only_line(passage))
    if infinite := infinity_in(body, form):
        return Reading(infinite, infinite.text)
    for factor in re.finditer(r"[0-9] ?\* ?([A-Za-z]+)", body.text):
        if factor[1] in form.vocabulary.names and " " not in body.text[: factor.start()]:
            raise body.part(factor.start(1)).refusal("symbol", factor[1])
    quantity = _with_unit(quantity_of(body), body, form)
    return Reading(quantity, quantity.text)


def _with_unit(quantity: Quantity, passage: Passage, form: Form) -> Quantity:
    if quantity.unit.powers:
        return quantity
    if form.extra.get("unit"):
        return Quantity(quantity.number, parse_unit(form.extra["unit"]))
    if form.extra.get("needs_unit") and quantity.text.strip("-0."):  # a zero needs none
        raise passage.source.refusal(passage.end, "no unit")
    return quantity


def read_set(passage: Passage, form: Form) -> Reading:
    signed = signed_members(passage)
    if not form.extra.get("numbers"):
        names = Vocabulary(form.vocabulary.symbols, form.vocabulary.varying, imaginary=True)
        trees = [parser.expression(body, names, sign) for body, sign in signed]
        return Reading(trees, "; ".join(map(to_text, trees)))
    given = [quantity_of(body, sign) for body, sign in signed]
    shared = given[-1].unit  # as in "1.2, 3.4 rad/s"
    members = [
        _with_unit(
            Quantity(member.number, member.unit if member.unit.powers else shared), body, form
        )
        for member, (body, _) in zip(given, signed, strict=True)
    ]
    return Reading(members, "; ".join(member.text for member in members))


def read_count(passage: Passage, form: Form) -> Reading:
    body = unwrapped(last_member(only_line(passage)))
    noun = _COUNTED.search(body.text)
    body = body.part(0, noun.start()) if noun else body
    word = body.text.lower().replace("none", "zero")
    if word in NUMBER_WORDS:
        count: Tree = Number(str(NUMBER_WORDS.index(word)))
    elif re.search("[A-Za-zΑ-ω]", word):
        raise body.refusal("no count")
    else:
        count = parser.expression(body, Vocabulary())
    return Reading(count, to_text(count))


def read_choice(passage: Passage, form: Form) -> Reading:
    options: list[str] = form.extra.get("choices", [])
    known = {_bare(option): option for option in options}
    letters = {chr(ord("a") + place): option for place, option in enumerate(options[:26])}
    whole = _bare(passage.text) in known
    chosen = []
    for piece in [passage] if whole else _options_in(passage, known):
        text = _bare(piece.text)
        lettered = _LETTERED.match(piece.text)
        if text in known:
            chosen.append(known[text])
        elif FAULT in piece.text:
            raise stray_character(piece.source, piece.start + piece.text.index(FAULT))
        elif hedge := _HEDGE.search(piece.text):
            raise piece.part(hedge.start()).refusal("hedge", hedge[0])
        elif re.fullmatch(r"\(?[A-Za-z]\)?(?: +\(?[A-Za-z]\)?)*\.?", piece.text):
            if options and any(letter not in letters for letter in text):
                raise piece.refusal("no choice", piece.text[:30], ", ".join(options))
            chosen += [letters.get(letter, letter) for letter in text]
        elif lettered and letters.get(lettered[1].lower()) == known.get(_bare(lettered[2]), ""):
            chosen.append(letters[lettered[1].lower()])
        elif options:
            raise piece.refusal("no choice", piece.text[:30], ", ".join(options))
        elif text:
            chosen.append(text)
    if not chosen:
        raise passage.refusal("empty")
    chosen = sorted(set(chosen))
    return Reading(chosen, "; ".join(chosen))


def _options_in(passage: Passage, known: Mapping[str, str]) -> list[Passage]:
    """The options that are listed. One may itself hold a comma or an "and"."""
    found = []
    for line in lines(passage, commas=False, continued=False):
        found += [line] if _bare(line.text) in known else listed(line)
    return found


def _bare(text: str) -> str:
    return re.sub(patterns.NOT_OF_A_CHOICE, "", text.lower())


def read_values(passage: Passage, form: Form, reader_for: Callable[[str], Reader]) -> Reading:
    """Read lines of `name = value`. A line such as `k x = m g` is read, but is unsolved."""
    members: Members = form.extra["members"]
    found = _value_lines(passage, members)
    named, faults = read_each(found, lambda line: _named_values(line, form, reader_for))
    if not named:
        raise faults[0] if faults else passage.refusal("empty")
    texts = []
    for name, reading in named:
        shown = f"{{{reading.text}}}" if name and members[name]["kind"] == "set" else None
        texts.append(f"{name} = {shown or reading.text}" if name else reading.text)
    return Reading([(name, reading.value) for name, reading in named], "; ".join(texts), faults)


def _value_lines(passage: Passage, members: Members) -> list[Passage]:
    """The line of each value. A set or a vector runs on to the next name."""
    found: list[Passage] = []
    runs_on = False
    for line in lines(passage):
        if runs_on and "=" not in line.text:
            found[-1] = Passage(line.source, found[-1].start, line.end)
            continue
        found.append(line)
        name = member_named(split(line, "=")[0], members)
        runs_on = bool(name) and members[name]["kind"] in ("set", "vector")
    return found


def _named_values(
    line: Passage, form: Form, reader_for: Callable[[str], Reader]
) -> list[tuple[str, Reading]]:
    members: Members = form.extra["members"]
    line = without_heading(line) if "=" in line.text else line
    *heads, body = split(line, "=" if "=" in line.text else ":")
    asked = list(members)
    names = [name for head in heads if (name := member_named(head, members))]
    if not heads and len(asked) == 1:
        names = asked
    elif not heads:
        raise line.refusal("no name", ", ".join(asked))
    elif not member_named(heads[0], members):
        if is_label(heads[0]) and not _is_product(heads[0], form.vocabulary):
            raise heads[0].refusal("not asked", heads[0].text[:30], ", ".join(asked))
        return [_as_value(pair, members) for pair in parser.equations(line, form.vocabulary)]
    last_member(line)  # refuses a hedge among the earlier members
    forms = [(name, Form(form.vocabulary, members[name])) for name in names]
    return [(name, reader_for(member.extra["kind"])(body, member)) for name, member in forms]


def _is_product(label: Passage, vocabulary: Vocabulary) -> bool:
    """Whether a label is really a product, like the kx of `kx = mg`."""
    try:
        return isinstance(parser.expression(label, vocabulary), Product)
    except UnreadableError:
        return False


def _as_value(equation: Equation, members: Members) -> tuple[str, Reading]:
    """The equation as a named value, if one side is a name that is asked for: `mg/k = x`."""
    for side, value in (equation, equation[::-1]):
        if members.get(to_text(side), {}).get("kind") in ("expression", "energy"):
            return to_text(side), Reading(Chain(value), to_text(value))
    return "", Reading([equation], equation_text(equation))


def member_named(label: Passage, names: Members) -> str:
    """The name that a label stands for, however it is spelt; or nothing."""
    match = _NAMED.fullmatch(label.text)
    if not match or re.search(r"\( ?[0-9.]+ ?\)", label.text[match.end(1) :]):
        return ""
    typed = _letters(match[1])
    usual = (re.sub(old, new, typed) for old, new in patterns.USUAL_LABELS)
    for wanted in chain([typed], usual):
        exact = [name for name in names if _letters(name) == wanted]
        loose = [name for name in names if _letters(name).lower() == wanted.lower()]
        if exact or len(loose) == 1:
            return (exact or loose)[0]
    return ""


@lru_cache(maxsize=1024)
def _letters(name: str) -> str:
    return re.sub(r"[_{},^ \x01]", "", name).translate(SPELT_OUT)
