"""Maths as one line of Unicode text."""

import re
import unicodedata

from dashpot.documents.subset import nodes, symbols
from dashpot.documents.subset.nodes import Node, Row, role_of

DOTS = {"dot": 1, "ddot": 2, "dddot": 3}
SIMPLER = str.maketrans({"⋅": "·", "∗": "*", "⟹": "⇒", "⟺": "⇔", "⟶": "→", "⟂": "⊥"})
BRACKETS = re.compile(r"\([^()]*\)|\[[^][]*\]")


def line(row: Row) -> str:
    written = ""
    before: Node | None = None
    for node, following in zip(row, (*row[1:], None), strict=False):
        text = _node(node)
        if not text:
            continue
        if (
            isinstance(node, nodes.Pair)
            and "/" in text
            and text != "d/dt"
            and _is_factor(following)
        ):
            text = f"({text})"
        role = role_of(node)
        is_sign = before is None or role_of(before) in ("relation", "open", "binary", "punctuation")
        if role == "relation" or (role == "binary" and not is_sign and text != "·"):
            text = f" {text} "
        elif role == "punctuation":
            text += " "
        elif before is not None and _needs_gap(before, node, written, text):
            text = " " + text
        written += text.lstrip(" ") if written.endswith(" ") else text
        before = node
    return written


def _is_factor(node: Node | None) -> bool:
    if node is None or (isinstance(node, nodes.Space) and node.ems >= 1):
        return False
    return (
        role_of(node) not in ("binary", "relation", "close", "punctuation") and _node(node) != "."
    )


def _needs_gap(before: Node, node: Node, written: str, text: str) -> bool:
    """Whether two factors need a space between them to be read correctly."""
    if written[-1] in " ([{·−+/" or text[0] in " )]},;./·":
        return False
    if role_of(before) in ("function", "limit"):
        return not text.startswith("(")
    if role_of(node) in ("function", "limit", "large") or role_of(before) == "large":
        return True
    runs_on = isinstance(before, nodes.Scripts) and re.search("[_^]", _node(before))
    return (
        bool(runs_on) or isinstance(before, nodes.Pair | nodes.Root) or isinstance(node, nodes.Pair)
    )


def _node(node: Node) -> str:
    match node:
        case nodes.Atom(text):
            return text.translate(SIMPLER)
        case nodes.Text(text):
            return text
        case nodes.Space(ems):
            return "\u00a0" * 3 if ems >= 1 else " " * (ems > 0)
        case nodes.Group(body):
            return line(body).strip()
        case nodes.Marked(command, body):
            return _marked(command, line(body).strip())
        case nodes.Pair():
            return _pair(node)
        case nodes.Root(body, index):
            degree = _script(index, symbols.SUPERSCRIPTS, "") if index else ""
            return f"{degree}√{_grouped(body, single=True)}"
        case nodes.Scripts():
            return _scripts(node)
        case nodes.Fenced(opening, (nodes.Grid("matrix" | "array") as grid,), closing):
            return opening + _node(grid) + closing
        case nodes.Fenced("{", (nodes.Grid(),) as body, ""):
            return f"{{{line(body)}}}"
        case nodes.Fenced(opening, body, closing):
            return opening + line(body).strip() + closing
        case nodes.Big(fence):
            return fence
        case nodes.Grid(kind, rows):
            gap = " " if kind == "aligned" else ", "
            return "; ".join(gap.join(line(cell).strip() for cell in row) for row in rows)


def _marked(command: str, body: str) -> str:
    if command in symbols.PHANTOMS:
        return ""
    if command in symbols.STROKES:
        return "".join(letter + "\u0336" for letter in body)
    if command in symbols.ACCENTS or command == "overline":
        accent = symbols.ACCENTS.get(command, "\u0305")
        if body[1:2].isalpha() or " " in body:
            return f"({body})" + "′" * DOTS[command] if command in DOTS else f"{command}({body})"
        return unicodedata.normalize("NFC", body[:1] + accent + body[1:])
    return body


def _pair(pair: nodes.Pair) -> str:
    first, second = line(pair.first).strip(), line(pair.second).strip()
    match pair.command:
        case "binom":
            return f"C({first}, {second})"
        case "overset" | "underset":
            return f"{second}[{first}]"
        case "cancelto":
            return f"({second} → {first})"
    if (first, second) == ("1", "2"):
        return "½"
    return f"{_grouped(pair.first)}/{_grouped(pair.second, single=first != 'd')}"


def _grouped(row: Row, single: bool = False) -> str:
    """A row as text, in brackets if it is a sum, or with `single`, if it has several factors."""
    text = line(row).strip()
    outer = text
    while BRACKETS.search(outer):
        outer = BRACKETS.sub("x", outer)
    if len(row) == 1 and isinstance(row[0], nodes.Group):
        return _grouped(row[0].body, single)
    several = single and len(row) > 1 and outer != "x"
    return f"({text})" if several or re.search("[-−+±∓/=]", outer) else text


def _scripts(node: nodes.Scripts) -> str:
    base = _node(node.base)
    if node.limits or role_of(node.base) == "limit":
        notes = ", ".join(line(note).strip() for note in (node.below, node.above) if note)
        return f"{base}[{notes}]" if isinstance(node.base, nodes.Atom) else f"({base})[{notes}]"
    if (
        isinstance(node.base, nodes.Pair | nodes.Root | nodes.Group)
        and len(base) > 2
        and node.above
    ):
        base = f"({base})" if re.search("[ /√]", base) else base
    primes = sum(item == symbols.PRIME for item in node.above)
    above = tuple(item for item in node.above if item != symbols.PRIME)
    below = _script(node.below, symbols.SUBSCRIPTS, "_")
    return base + below + "′" * primes + _script(above, symbols.SUPERSCRIPTS, "^")


def _script(row: Row, small: dict[str, str], mark: str) -> str:
    text = line(row).replace(" ", "")
    if text == "∘":
        return "°"
    if all(letter in small for letter in text):
        return "".join(small[letter] for letter in text)
    return mark + (text if text.isalnum() and (mark == "_" or len(text) == 1) else f"({text})")
