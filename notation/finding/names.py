"""The names that an answer brings in: its own definitions, and the usual ones such as v1."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

from dashpot.notation import parser
from dashpot.notation.engineering.named import name_of, put_in, usual_rates, widened
from dashpot.notation.finding.text import english
from dashpot.notation.finding.text.english import says
from dashpot.notation.finding.text.statements import Statement
from dashpot.notation.names import SPELT_OUT, Vocabulary, canonical_name, name_pattern
from dashpot.notation.source import Passage, UnreadableError
from dashpot.notation.tables.spellings import GREEK
from dashpot.notation.tree import Call, Matrix, Product, Symbol, Tree, symbols_in

MOST_DEFINITIONS = 30
_SHORT = {"theta": ("th", "thet"), "omega": ("w", "om"), "Omega": ("Om", "W"), "phi": ("ph",)}
_SHORTENED = ("i", "v", "h", "T")  # currents, voltages, levels and temperatures
_AT_REST = ("eq", "ss")
Meanings = dict[str, Tree | None]


def usual_names(vocabulary: Vocabulary, text: str, count: int = 1) -> dict[str, Tree]:
    """What the usual names in a text mean. A name that the problem declares keeps its meaning."""
    taken = {name.replace("_", "") for name in vocabulary.names}
    letters = re.sub(r"[_{}]", "", text).translate(SPELT_OUT)
    found: dict[str, Tree] = {}
    for name, meaning in _spellings(vocabulary, "dt" in letters):
        spelt = name.replace("_", "")
        if spelt not in taken and spelt in letters:
            found.setdefault(canonical_name(name), meaning)
    stem = vocabulary.varying[0].partition("_")[0] if vocabulary.varying else ""
    coordinates = [name for name in vocabulary.varying if name.startswith(f"{stem}_")][:count]
    if "[" in text and len(coordinates) == count > 1:  # M x'' + K x = f
        column = Matrix(tuple((Symbol(name),) for name in coordinates))
        found |= {name: column for name in (stem, "q") if name not in taken}
    return found


def short_names(vocabulary: Vocabulary, text: str, unknowns: Sequence[str]) -> dict[str, Symbol]:
    """A lone i or I for the model's only current, and likewise for its other unknowns."""
    stems = [name.partition("_")[0] for name in unknowns]
    found = {}
    for name, stem in zip(unknowns, stems, strict=True):
        for short in {stem, stem.upper()} if stem in _SHORTENED and stems.count(stem) == 1 else ():
            alone = rf"(?<![A-Za-z_{{])(?:d|[A-Z][0-9]?)?{short}(?:d?dot)?(?![A-Za-z0-9_])"
            is_taken = short in vocabulary.names or (name != stem and stem in vocabulary.names)
            if not is_taken and re.search(alone, text):
                found[short] = Symbol(name)
    return found


def _spellings(vocabulary: Vocabulary, has_leibniz: bool) -> Iterator[tuple[str, Tree]]:
    for name in vocabulary.names:
        stem, _, subscript = name.partition("_")
        below = f"_{subscript}" * bool(subscript)
        for short in (stem, *_SHORT.get(stem, ())):
            yield short + below, Symbol(name)
            if name not in vocabulary.varying or subscript.strip("0123456789"):
                continue
            yield from ((f"{short}{below}_{rest}", Symbol(name)) for rest in _AT_REST)
            for order in (1, 2):
                spellings = [f"{short}{below}_{mark * order}" for mark in "dp"]
                spellings += [short + "d" * order + below] * bool(below)
                before = ("d", "D") if order == 1 else ("dd", "DD")
                spellings += [] if has_leibniz else [mark + short + below for mark in before]
                yield from ((each, Symbol(name, order)) for each in spellings)
    if "Omega" in vocabulary.names:  # after the w of any omega
        yield "w", Symbol("Omega")
    yield from usual_rates(vocabulary).items()
    for name in vocabulary.varying:
        stem, mark, subscript = name.partition("_")
        if rate := {"v": "a", "omega": "alpha", "Omega": "alpha"}.get(stem):
            yield rate + mark + subscript, Symbol(name, 1)
    forces = [name for name in vocabulary.varying if re.fullmatch("[fF](_a)?", name)]
    yield from ((letter, Symbol(forces[0])) for letter in "Ff" if len(forces) == 1)
    masses = [name for name in vocabulary.symbols if re.fullmatch(r"[mM](_[0-9])?", name)]
    for mass in masses if "g" in vocabulary.symbols else ():
        weight = Product((Symbol(mass), Symbol("g")))
        yield from (
            (f"W{below}", weight)
            for below in {mass[1:], mass[1:] * bool(masses[1:])}
            if below or not masses[1:]
        )


class OwnNames:
    """The usual names and the student's definitions, and the vocabulary that has them all."""

    def __init__(
        self,
        statements: Sequence[Statement],
        declared: Vocabulary,
        usual: Mapping[str, Tree],
        eliminated: Collection[str] = (),
    ) -> None:
        self.declared, self.usual, self.eliminated = declared, usual, eliminated
        stated: dict[str, list[Statement]] = {}
        for statement in statements:
            for member in statement.members[:-1]:
                rest = Passage(member.source, member.start, statement.passage.end)
                link = replace(statement, passage=rest) if rest != statement.passage else statement
                if name := self._defined_by(link):
                    stated.setdefault(name, []).append(link)
        stated = dict(list(stated.items())[:MOST_DEFINITIONS])
        self.usual = {name: tree for name, tree in usual.items() if name not in stated}
        self.definitions: dict[str, tuple[Statement, Passage]] = {}
        self.meanings: Meanings = dict(self.usual)
        self.vocabulary = widened(declared, self.meanings)
        # A definition may use one that comes later, so each round takes those that can be read.
        while found := [
            (name, definition)
            for name in stated
            if name not in self.definitions
            and (definition := self._readable(name, stated[name], statements))
        ]:
            for name, (statement, member, tree) in found:
                self.definitions[name] = statement, member
                self.meanings[name] = _meant(statement, tree)
            self.vocabulary = widened(declared, self.meanings)
        # A name whose definition cannot be read must not pass for a symbol of the problem.
        self.unread = dict.fromkeys(stated.keys() - self.definitions.keys())
        self.meanings |= self.unread
        self.vocabulary = widened(declared, self.meanings)

    def tree(self, passage: Passage) -> Tree | None:
        """The formula or matrix in a passage, in the problem's own symbols, if it can be read."""
        try:
            return parser.formula_or_matrix(with_meanings(passage, self.meanings), self.vocabulary)
        except UnreadableError:
            return None

    def used_in(self, texts: Sequence[str]) -> dict[str, tuple[Statement, Passage]]:
        """The definitions that these texts need, each after those that it needs."""
        needed, texts = {}, list(texts)
        for name, definition in reversed(self.definitions.items()):
            if any(is_used(name, text) for text in texts):
                needed[name] = definition
                texts.append(definition[1].text)
        return dict(reversed(needed.items()))

    def _defined_by(self, statement: Statement) -> str:
        first, *others = statement.members
        name = name_of(re.sub(r"\^\{?2\}?$", "", first.text)) if others else ""
        if spare := [each for each in self.eliminated if _letters(each) == _letters(name)]:
            return "" if is_used(spare[0], others[-1].text) else spare[0]
        if not name or name == "t" or name in self.declared.names:
            return ""
        try:
            known = parser.expression(first, widened(self.declared, self.usual))
        except UnreadableError:
            return name
        # It can be read as it stands, so it may be one side of an equation.
        last, varying = others[-1], (*self.declared.varying, *self.usual)
        if name in self.usual:
            is_plain = says(english.DEFINING, statement.lead[-40:]) or _renames(last, self.declared)
        else:
            is_constant = not any(each.name in varying for each in symbols_in(known))
            is_plain = is_constant and bool(varying or isinstance(known, Symbol))
        is_matrix = last.text.startswith(("[", "([")) and says("[,;\n]", last.text)
        return name if is_plain or is_matrix else ""

    def _readable(
        self, name: str, stated: list[Statement], statements: Sequence[Statement]
    ) -> tuple[Statement, Passage, Tree] | None:
        """The last definition of a name, unless the name was used with an earlier meaning."""
        found = []
        for statement in stated:
            trees = ((member, self.tree(member)) for member in statement.members[1:])
            readable = [(statement, member, tree) for member, tree in trees if tree]
            symbolic = [each for each in readable if symbols_in(each[2])]
            found += (symbolic or readable)[-1:]
        if len({tree for _, _, tree in found}) > 1:
            first, last = found[0][0].passage.end, found[-1][0].passage.start
            between = [
                each
                for each in statements
                if first < each.passage.start and each.passage.end < last
            ]
            between = [each for each in between if each not in stated]
            if any(each.members[1:] and is_used(name, each.passage.text) for each in between):
                return None
        return found[-1] if found else None


def _letters(name: str) -> str:
    return name.replace("_", "")


def _renames(passage: Passage, declared: Vocabulary) -> bool:
    try:
        return isinstance(parser.expression(passage, declared), Symbol)
    except UnreadableError:
        return False


def _meant(statement: Statement, tree: Tree) -> Tree:
    is_square = "^" in statement.members[0].text and not isinstance(tree, Matrix)
    return Call("sqrt", tree) if is_square else tree


def is_used(name: str, text: str) -> bool:
    without_words = re.sub(f"(?!{name}){'|'.join(GREEK)}|sin|cos|tan|sqrt", " ", text)
    return bool(
        re.search(
            rf"(?<!_){name_pattern(name)}(?![0-9_])", text if len(name) > 1 else without_words
        )
    )


def with_meanings(passage: Passage, meanings: Meanings) -> Passage:
    """The passage, in which the parser replaces these names. It refuses one with no meaning."""
    known = {name: tree for name, tree in meanings.items() if tree}

    def mean(tree: Tree) -> Tree:
        for each in symbols_in(tree):
            if each.name in meanings and each.name not in known:
                raise passage.refusal("undefined", each.name)
        return put_in(tree, known, passage)

    source = replace(passage.source, mean=mean, own=meanings) if meanings else passage.source
    return Passage(source, passage.start, passage.end)


def meanings_of(definitions: Mapping[str, tuple[Statement, Passage]], names: OwnNames) -> Meanings:
    """The definitions read afresh, so that a doubtful form in one can be read the other way."""
    meanings: Meanings = {**names.usual, **names.unread}
    for name, (statement, member) in definitions.items():
        tree = parser.formula_or_matrix(with_meanings(member, meanings), names.vocabulary)
        meanings[name] = _meant(statement, tree)
    return meanings
