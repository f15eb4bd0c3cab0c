"""Read inequalities and intervals: `0 < K < 48`, `K > 0 and K < 48`, `K ∈ ]0, 48[ ∪ (60, ∞)`."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import accumulate, pairwise, product

from dashpot.notation import parser
from dashpot.notation.names import Vocabulary
from dashpot.notation.pieces import split, unwrapped
from dashpot.notation.printers.latex import to_latex
from dashpot.notation.printers.printing import to_text
from dashpot.notation.source import Passage
from dashpot.notation.tables.spellings import LIMITS
from dashpot.notation.tree import Symbol, Tree

UNKNOWN = Symbol("?")  # what an interval bounds, if it does not say

_OR = re.compile(r"(?<![A-Za-z_])or(?![A-Za-z_])| \|\| ")
_AND = re.compile(r"(?<![A-Za-z_])and(?![A-Za-z_])")
_LIST = re.compile(r"[;\n]|(?<![0-9]),|,(?![0-9])")
_COMMA = re.compile("[,;]")
_SIGN = re.compile("[<>≤≥≠]")
_MEMBER = re.compile(r"([^\[\](){}<>≤≥≠]{1,40}?)(?:∈|=|:| in\b)[ \x01]*(?=[\[\](])")
_UNION = re.compile(r"(?<=[\[\])])[ \x01]*(?:∪|[Uu]|or)[ \x01]*(?=[\[\](])")
_BUILDER = re.compile(r"\{[^{}<>≤≥|:]{1,20}[|:]")  # {K | 0 < K < 48}
_INFINITY = re.compile(r"([-+]?) ?\x01?(?:∞|[Ii]nf(?:inity|ty)?|oo)")
_FORMS = {
    "text": {"<": " < ", "≤": " <= ", "and": " and ", "or": " or ", "∞": "inf", "∪": " U "},
    "latex": {
        **{"<": " < ", "≤": r" \le ", "∞": r"\infty", "∪": r" \cup "},
        **{word: rf" \quad\text{{{word}}}\quad " for word in ("and", "or")},
    },
}
_TURNED = {" < ": " > ", " <= ": " >= ", r" \le ": r" \ge "}


@dataclass(frozen=True)
class Bound:
    """`low < high`, or `low <= high`."""

    low: Tree
    high: Tree
    strict: bool


@dataclass(frozen=True)
class Region:
    """The values at which all the bounds of at least one case hold."""

    cases: tuple[tuple[Bound, ...], ...]

    @property
    def bounds(self) -> list[Bound]:
        return list(dict.fromkeys(bound for case in self.cases for bound in case))

    @property
    def trees(self) -> list[Tree]:
        return [side for bound in self.bounds for side in (bound.low, bound.high)]

    def changed(self, change: Callable[[Tree], Tree]) -> "Region":
        """The region with both sides of each bound changed."""
        return Region(
            tuple(
                tuple(Bound(change(each.low), change(each.high), each.strict) for each in case)
                for case in self.cases
            )
        )

    @property
    def text(self) -> str:
        return self._printed(to_text, _FORMS["text"])

    @property
    def latex(self) -> str:
        return self._printed(to_latex, _FORMS["latex"])

    def _printed(self, show: Callable[[Tree], str], signs: dict[str, str]) -> str:
        if UNKNOWN in self.trees or not all(self.cases):
            return signs["∪"].join(_as_interval(case, show, signs) for case in self.cases)
        return signs["or"].join(signs["and"].join(_chains(c, show, signs)) for c in self.cases)


def _as_interval(
    case: tuple[Bound, ...], show: Callable[[Tree], str], signs: dict[str, str]
) -> str:
    low, high = f"(-{signs['∞']}", f"{signs['∞']})"
    for bound in case:
        if bound.high == UNKNOWN:
            low = "[("[bound.strict] + show(bound.low)
        else:
            high = show(bound.high) + "])"[bound.strict]
    return f"{low}, {high}"


def _chains(
    case: tuple[Bound, ...], show: Callable[[Tree], str], signs: dict[str, str]
) -> Iterator[str]:
    """Bounds that share a side are one chain. One that stands alone begins with its symbol."""
    chains: list[list[Bound]] = []
    for bound in case:
        if chains and chains[-1][-1].high == bound.low:
            chains[-1].append(bound)
        else:
            chains.append([bound])
    for first, *others in chains:
        links = [signs["≤<"[each.strict]] + show(each.high) for each in (first, *others)]
        if not others and isinstance(first.high, Symbol) and not isinstance(first.low, Symbol):
            yield show(first.high) + _TURNED[signs["≤<"[first.strict]]] + show(first.low)
        else:
            yield show(first.low) + "".join(links)


def is_inequality(passage: Passage) -> bool:
    """Whether a key is an inequality or an interval, rather than a formula."""
    if _SIGN.search(passage.text):
        return True
    member = _MEMBER.match(passage.text)
    first = _intervals_in(passage.part(member.end() if member else 0))[0]
    return "," in passage.text and _ends(first) is not None


def region_of(passage: Passage, vocabulary: Vocabulary) -> Region:
    body = passage.part(0, len(passage.text.rstrip(".;")))
    if (builder := _BUILDER.match(body.text)) and body.text.endswith("}"):
        body = body.part(builder.end(), len(body.text) - 1)
    cases = _cases(body, vocabulary)
    region = Region(tuple(cases) if all(cases) else ((),))
    if UNKNOWN in region.trees and any(UNKNOWN not in (b.low, b.high) for b in region.bounds):
        raise passage.refusal("no inequality")
    return region


def _cases(passage: Passage, vocabulary: Vocabulary, depth: int = 0) -> list[tuple[Bound, ...]]:
    if depth > LIMITS["bounds"]:
        raise passage.refusal("deep")
    if not _SIGN.search(passage.text) and (cases := _intervals(passage, vocabulary)):
        return cases
    passage = unwrapped(passage, "{[(")
    for separator in (_OR, _AND, _LIST):
        pieces = split(passage, separator)
        if len(pieces) == 1:
            continue
        pieces = [piece for piece in pieces if piece.text] if separator is _LIST else pieces
        # A list of bounds usually means all of them, but may mean any.
        any_of = separator is _OR or (
            separator is _LIST and passage.source.takes_rival(passage.start, "list of bounds")
        )
        parts = [_cases(piece, vocabulary, depth + 1) for piece in pieces]
        if sum(len(case) or 1 for part in parts for case in part) > LIMITS["bounds"]:
            raise passage.refusal("many", LIMITS["bounds"])
        if not parts:
            raise passage.refusal("no inequality")
        return [c for part in parts for c in part] if any_of else _all_of(parts, passage)
    return _chain(passage, vocabulary)


def _all_of(parts: list[list[tuple[Bound, ...]]], passage: Passage) -> list[tuple[Bound, ...]]:
    cases = [tuple(bound for case in chosen for bound in case) for chosen in product(*parts)]
    if len(cases) > LIMITS["bounds"] or sum(UNKNOWN in Region(tuple(p)).trees for p in parts) > 1:
        raise passage.refusal("no inequality")
    return cases


def _chain(passage: Passage, vocabulary: Vocabulary) -> list[tuple[Bound, ...]]:
    members = split(passage, _SIGN)
    if len(members) == 1:
        raise passage.refusal("no inequality")
    if len(members) > LIMITS["bounds"]:
        raise passage.refusal("many", LIMITS["bounds"])
    text, parts = passage.source.text, list[list[tuple[Bound, ...]]]()
    for left, right in pairwise(members):
        sign = text[left.end : right.start].strip(" \n\x01")
        low, high = (right, left) if sign in ">≥" else (left, right)
        lower, higher = _side(low, "-", vocabulary), _side(high, "+", vocabulary)
        if lower and higher:
            ways = [(lower, higher), (higher, lower)][: 1 + (sign == "≠")]
            parts.append([(Bound(*way, sign in "<>≠"),) for way in ways])
    falling = text[members[0].end : members[1].start].strip(" \n\x01") in ">≥"
    return _all_of(parts[::-1] if falling else parts, passage)


def _side(passage: Passage, sign: str, vocabulary: Vocabulary) -> Tree | None:
    """A side of a bound, or None if it is the infinity of this sign, which bounds nothing."""
    infinity = _INFINITY.fullmatch(passage.text)
    if not infinity or passage.text in vocabulary.names:
        return parser.expression(passage, vocabulary)
    if (infinity[1] or "+") != sign:
        raise passage.refusal("infinite")
    return None


def _intervals(passage: Passage, vocabulary: Vocabulary) -> list[tuple[Bound, ...]]:
    """The cases of a union of intervals, or nothing if the passage is not one."""
    member = _MEMBER.match(passage.text)
    pieces = _intervals_in(passage.part(member.end() if member else 0))
    found = [ends for piece in pieces if (ends := _ends(piece))]
    if len(found) < len(pieces):
        return []
    if len(pieces) > LIMITS["bounds"] // 2:
        raise passage.refusal("many", LIMITS["bounds"])
    name = parser.expression(passage.part(0, member.end(1)), vocabulary) if member else UNKNOWN
    cases = []
    for piece, ends in zip(pieces, found, strict=True):
        low, high = _side(ends[0], "-", vocabulary), _side(ends[1], "+", vocabulary)
        above = [Bound(low, name, piece.text[0] != "[")] if low else []
        below = [Bound(name, high, piece.text[-1] != "]")] if high else []
        cases.append((*above, *below))
    return cases


def _intervals_in(passage: Passage) -> list[Passage]:
    cuts = [(0, 0), *(cut.span() for cut in _UNION.finditer(passage.text)), (len(passage.text), 0)]
    return [passage.part(left[1], right[0]) for left, right in pairwise(cuts)]


def _ends(interval: Passage) -> list[Passage] | None:
    text = interval.text
    if len(text) < 5 or text[0] not in "([]" or text[-1] not in ")][":
        return None
    ends = split(interval.part(1, len(text) - 1), _COMMA)
    return ends if len(ends) == 2 and all(map(_is_balanced, ends)) else None


def _is_balanced(end: Passage) -> bool:
    """Tells an interval from a formula such as (k + 1)*pow(x, 2)."""
    depths = list(accumulate((letter in "([{") - (letter in ")]}") for letter in end.text))
    return bool(depths) and min(depths) >= 0 == depths[-1]
