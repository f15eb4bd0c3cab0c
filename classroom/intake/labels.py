"""Finds the lines of a typed sheet that begin with a part's label or a problem's heading.

`2a:` is always a label. Any other form could begin a formula's second line, so it counts only
for a part that the sheet does not label more plainly.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

WORD = r"(?:question|part|problem|exercise|task|answer(?: to)?|ans)"
PREFIX = rf"(?:(?:q|{WORD})\.? ?#?)?"
LABEL = rf"{PREFIX}\(?(?P<number>\d{{1,3}})[ .]?\(?(?P<letters>[a-z]{{1,2}})\)?"
WITH_COLON = re.compile(rf"\s*(?:[-*•]\s+)?\**{LABEL}\.?\s*[:：](?:\*\*)?", re.IGNORECASE)

MARKUP = re.compile(r"\s*(?P<hashes>#{0,6})\s*(?:[-*•>]\s+)?(?P<bold>\*{1,3}|_{1,2}|`|)")
POINTS = r"\([\d.,]{1,6} (?:points?|pts?|marks?)\)"
LETTERS = r"(?P<part>part )?\(?(?P<letters>[a-z]{1,2})(?![a-z])(?P<close>[)\]]{0,2})"
ENDING = (
    rf"(?: {POINTS})?(?:(?P<colon>\.?\s*[:：])|(?P<dot>\.(?=\s|$)|\t)"
    r"|\s*(?:(?P<dash>[-–—]{1,2}(?=\s|$)|—)|(?P<equals>=>|->|→|=))|(?=\s|$)|(?<=[)\]]))"
)
FULL = re.compile(
    rf"(?P<prefix>{PREFIX})(?P<open>[(\[]?)(?P<number>\d{{1,3}})"
    rf"(?P<gap>[.),:]? ?|[-_]| [-–] ){LETTERS}{ENDING}",
    re.IGNORECASE,
)
LETTER_ALONE = re.compile(LETTERS + ENDING, re.IGNORECASE)
PROBLEM = re.compile(
    rf"(?:(?P<word>{WORD})|(?P<q>q)|)\.? ?#?(?P<number>\d{{1,3}})(?: {POINTS})?"
    r"(?:(?P<colon> ?[:：])|(?P<dot>[.)](?=\s|$))| [-–—](?=\s)|(?=\s|$))",
    re.IGNORECASE,
)
OPERATOR = re.compile(r"\s*(?:[+/^)\]=·×]|\*(?!\*))")
DASH_OR_MINUS = "The dash after this label may be a minus sign, or may only follow the label."
WEAK = ("alone", "dash", "equals", "bare")  # as a formula may begin
PLAINNESS = {"colon": 3, "marked": 2, "bracket": 2, "alone": 2, "dash": 1, "equals": 1, "bare": 1}


@dataclass(frozen=True)
class Start:
    """The start of an answer or, with no label, of a problem."""

    label: str
    rest: str  # of the line
    style: str
    number: int
    has_hyphen: bool = False  # between label and answer, where it may be a minus sign
    doubt: str = ""
    may_be_formula: bool = False  # it is in a form that is weak, and unusual on this sheet


def label_of(found: re.Match[str]) -> str:
    return f"{int(found['number'])}{found['letters'].lower() or 'a'}"


def find_starts(lines: Sequence[str], labels: Collection[str]) -> dict[int, Start]:
    """By the index of its line, each label and each problem's heading."""
    full = full_labels(lines, labels)
    free = set(labels) - {start.label for start in full.values()}
    starts: dict[int, Start] = {}
    last, since = Start("", "", "", 0), list[str]()
    for index, line in enumerate(lines):
        start = full.get(index) or letter_label(line, last, since, free)
        if start := start or problem_heading(line, last, since, free, labels):
            starts[index], last, since = start, start, [start.rest] if start.rest else []
        elif line.strip() and not line.lstrip().startswith("#"):
            since.append(line)
    return with_signs(starts)


def with_signs(starts: Mapping[int, Start]) -> dict[int, Start]:
    """Decides from the sheet's other labels whether the hyphen in `2a - x` is a minus sign."""

    def family(start: Start) -> str:
        return "bare" if start.style == "dash" else start.style

    hyphens = Counter(family(each) for each in starts.values() if each.label and each.has_hyphen)
    plain = {family(x) for x in starts.values() if x.label and x.rest and not x.has_hyphen}

    def signed(start: Start) -> Start:
        if not (start.label and start.rest) or (start.has_hyphen and start.rest[0] in "-−"):
            return start
        if not start.has_hyphen:
            is_unclear = start.style == "bare" and start.rest[0] == "-" and hyphens["bare"] > 0
        elif family(start) in plain and start.style != "dash":
            return replace(start, rest=f"- {start.rest}")
        elif start.style in ("bracket", "letter"):  # these need no dash
            is_unclear = hyphens[start.style] < 3
        else:
            is_lone = hyphens[family(start)] == 1 and not start.rest[0].isdigit()
            is_unclear = is_lone or family(start) in plain
        return replace(start, doubt=DASH_OR_MINUS) if is_unclear else start

    return {index: signed(start) for index, start in starts.items()}


def colon_starts(lines: Sequence[str]) -> dict[int, Start]:
    """Only the labels with a colon, which are all that the web sheet writes."""
    found = enumerate(map(WITH_COLON.match, lines))
    return {
        index: Start(label_of(each), each.string[each.end() :], "colon", int(each["number"]))
        for index, each in found
        if each
    }


def without_markup(line: str) -> tuple[str, int, bool]:
    """The line without the Markdown that begins it, its number of `#`, and whether it was bold."""
    found = MARKUP.match(line)
    assert found
    text, bold = line[found.end() :], re.escape(found["bold"])
    if bold:
        text = re.sub(rf"(?<=\S){bold}(?=[\s:.)]|$)|(?<=:){bold}", "", text, count=1)
    return text.rstrip(" "), len(found["hashes"]), bool(bold)


def full_label(line: str, labels: Collection[str]) -> Start | None:
    text, hashes, is_bold = without_markup(line)
    found = FULL.match(text)
    if found is None:
        plain = WITH_COLON.match(line)
        return plain and Start(label_of(plain), line[plain.end() :], "colon", int(plain["number"]))
    label, rest = label_of(found), text[found.end() :].strip()
    has_word = len(found["prefix"]) > 1 or bool(found["part"])
    if hashes == 1 and rest:  # a comment
        return None
    if found["colon"] and not hashes and (label in labels or WITH_COLON.match(line)):
        style = "colon"
    elif label not in labels:
        is_plain = found["close"] and not (found["open"] or found["gap"] or "(" in found[0])
        is_marked = (hashes or has_word) and not found["gap"]
        if len(found["letters"]) > 1 or not (is_plain or is_marked):
            return None
        style = "marked"
    elif hashes or is_bold or has_word or found["prefix"] == "Q":
        style = "marked"
    elif OPERATOR.match(rest):
        return None
    elif found["close"] or found["dot"]:
        style = "bracket"
    elif found["gap"] not in ("", ".") or found["open"] or "(" in found[0]:  # `2 g`, `2(a + b)`
        return None
    else:
        style = "dash" if found["dash"] else "equals" if found["equals"] else "bare"
        style = style if rest else "alone"
    return Start(label, rest, style, int(found["number"]), found["dash"] == "-")


def full_labels(lines: Sequence[str], labels: Collection[str]) -> dict[int, Start]:
    """The labels that give both number and letter, each in its plainest form on the sheet."""
    found = {at: start for at, line in enumerate(lines) if (start := full_label(line, labels))}
    plainest: dict[str, int] = defaultdict(int)
    for start in found.values():
        plainest[start.label] = max(plainest[start.label], PLAINNESS[start.style])
    found = {at: s for at, s in found.items() if PLAINNESS[s.style] == plainest[s.label]}
    habits = defaultdict(set)
    for start in found.values():
        habits[start.style].add(start.label)
    weak = sum(len(habits[style]) for style in WEAK)

    kept: dict[int, Start] = {}
    for index, start in found.items():
        is_odd = len(habits[start.style]) == 1 and start.style not in ("colon", "marked")
        above = lines[index - 1] if index else ""
        is_equation = start.style == "dash" and "=" in start.rest  # `2a - b = c`
        if not (is_odd and kept and (is_unfinished(above) or is_equation)):
            is_unusual = start.style in WEAK and 2 * weak <= len(found)
            kept[index] = replace(start, may_be_formula=is_unusual)
    return kept


def is_unfinished(line: str) -> bool:
    if line.lstrip().startswith("#") or line.rstrip().endswith(("**", "--", "==")):
        return False
    is_open = line.count("(") > line.count(")") or line.count("[") > line.count("]")
    return is_open or line.rstrip().endswith(("+", "-", "*", "/", "=", "^", "..."))


def letter_label(
    line: str, last: Start, since: Sequence[str], free: Collection[str]
) -> Start | None:
    """A label such as `(b)`, which takes its number from the heading or the label above it."""
    text, hashes, is_bold = without_markup(line)
    found = LETTER_ALONE.match(text)
    if found is None or (label := f"{last.number}{found['letters'].lower()}") not in free:
        return None
    rest = text[found.end() :].strip()
    if hashes == 1 and rest:
        return None
    if not (hashes or found["part"]):
        is_under_heading = last.style in ("heading", "letter")
        has_ending = found["close"] or found["dot"] or (found["colon"] and is_under_heading)
        if not (has_ending or (is_bold and is_under_heading)) or OPERATOR.match(rest):
            return None
        # `(b)` may be the answer to a choice, or one of several that are chosen.
        if last.style != "heading" and (not since or label <= last.label):
            return None
        if since and is_unfinished(since[-1]) and not is_under_heading:
            return None
        if last.style != "heading" and LETTER_ALONE.fullmatch(since[0].strip()) and not rest:
            return None
    return Start(label, rest, "letter", last.number, found["dash"] == "-")


def problem_heading(
    line: str, last: Start, since: Sequence[str], free: Collection[str], labels: Collection[str]
) -> Start | None:
    """A problem's heading, which is also the label of its only part if that has no other."""
    text, hashes, is_bold = without_markup(line)
    found = PROBLEM.match(text)
    if found is None:
        return None
    number, rest = int(found["number"]), text[found.end() :].strip()
    is_free = f"{number}a" in free
    is_sole = is_free and f"{number}b" not in labels
    is_next = number > last.number and f"{number}a" in labels
    if found["word"]:
        is_heading = is_next or not rest or bool(found["colon"] or found["dot"] or hashes)
    elif found["colon"] and is_sole:
        is_heading = True
    elif found["q"]:  # it may be a coordinate or a flow
        is_begun = bool(since) or last.style in ("", "heading")
        is_heading = is_next and is_begun and not OPERATOR.match(rest) and (is_free or not rest)
    elif hashes > 1 and is_next:
        is_heading = True
    else:
        step_before = (f"{number - 1}. ", f"{number - 1}) ")  # of numbered working
        is_step = any(each.lstrip().startswith(step_before) for each in since[-30:])
        is_answer = last.style not in ("", "heading") and not since
        has_ending = bool(found["colon"] or found["dot"]) and (is_free or is_bold or not rest)
        is_heading = is_next and has_ending and not (is_step or is_answer)
    if not is_heading:
        return None
    is_label = is_sole and not (hashes == 1 and rest)
    return Start(f"{number}a" if is_label else "", rest, "heading", number, found[0][-1] == "-")
