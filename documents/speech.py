"""Spells maths out in words, as alt text for screen readers."""

from dashpot.documents.subset import nodes, symbols
from dashpot.documents.subset.nodes import Node, Row

WORDS = {
    "=": "equals", "+": "plus", "−": "minus", "⋅": "times", "×": "times", "/": "over",
    "<": "is less than", ">": "is greater than", "≤": "is at most", "≥": "is at least",
    "≈": "is about", "≠": "is not", "±": "plus or minus", "⟹": "implies", "⇒": "implies",
    "→": "to", "∞": "infinity", "°": "degrees", "∫": "integral", "(": "open bracket",
    ")": "close bracket", "[": "open bracket", "]": "close bracket", "|": "bar",
}  # fmt: skip
AFTER = {"ddot": "double dot", "dddot": "triple dot", "vec": "vector", "overline": "bar"}
POWERS = {"2": "squared", "3": "cubed", "prime": "prime", "prime prime": "double prime"}


def spoken(row: Row) -> str:
    return " ".join(filter(None, map(_say, row)))


def _say(node: Node) -> str:
    match node:
        case nodes.Atom(text, _, latex):
            return WORDS.get(text) or (text if text.isascii() else latex.lstrip("\\"))
        case nodes.Text(text):
            return text.strip()
        case nodes.Space():
            return ""
        case nodes.Group(body):
            return spoken(body)
        case nodes.Marked(command, body):
            return _marked(command, spoken(body))
        case nodes.Pair("frac" | "dfrac" | "tfrac", top, bottom):
            over = f"{spoken(top)} over {spoken(bottom)}"
            return over if len(top) == len(bottom) == 1 else f"fraction {over}, end fraction"
        case nodes.Pair(command, first, second):
            link = {"binom": "choose", "cancelto": "in place of", "overset": "above"}
            return f"{spoken(first)} {link.get(command, 'below')} {spoken(second)}"
        case nodes.Root(body, index):
            return f"{spoken(index) or 'square'} root of {spoken(body)}, end root"
        case nodes.Scripts(base, below, above):
            return " ".join(filter(None, (_say(base), _below(below), _above(above))))
        case nodes.Fenced(_, (nodes.Grid(),) as body, _):
            return spoken(body)
        case nodes.Fenced(opening, body, closing):
            return f"{WORDS.get(opening, opening)} {spoken(body)} {WORDS.get(closing, closing)}"
        case nodes.Big(fence):
            return WORDS.get(fence, fence)
        case nodes.Grid("matrix" | "array", rows):
            listed = (f"row {n}: " + ", ".join(map(spoken, row)) for n, row in enumerate(rows, 1))
            return f"matrix, {'; '.join(listed)}; end matrix"
        case nodes.Grid(_, rows):
            return "; ".join(" ".join(filter(None, map(spoken, row))) for row in rows)


def _marked(command: str, body: str) -> str:
    if command in symbols.PHANTOMS:
        return ""
    if command in symbols.STROKES:
        return f"crossed out {body}, end crossed out"
    if command in symbols.ACCENTS or command in AFTER:
        return f"{body} {AFTER.get(command, command)}"
    return body


def _below(row: Row) -> str:
    return f"sub {spoken(row)}" if row else ""


def _above(row: Row) -> str:
    said = spoken(row)
    if said == "circ":
        return "degrees"
    ending = ", end power" if len(row) > 1 else ""
    return POWERS.get(said, f"to the power {said}{ending}") if row else ""
