"""Writes maths as MathML Core, which every browser shows."""

import unicodedata
from html import escape

from dashpot.documents.layout.measure import has_fractions
from dashpot.documents.subset import nodes, symbols
from dashpot.documents.subset.nodes import Node, Row, role_of

ACCENTS = {
    "dot": ".", "ddot": "..", "dddot": "...", "hat": "^", "widehat": "^", "bar": "¯", "tilde": "~",
    "widetilde": "~", "vec": "→", "overrightarrow": "→", "check": "ˇ", "breve": "˘",
}  # fmt: skip
ALPHABETS = {
    "mathbf": "BOLD", "boldsymbol": "BOLD ITALIC", "mathcal": "SCRIPT", "mathbb": "DOUBLE-STRUCK",
    "mathsf": "SANS-SERIF", "mathtt": "MONOSPACE",
}  # fmt: skip
WRAPPERS = {
    "phantom": "<mphantom>%</mphantom>",
    "hphantom": "<mphantom>%</mphantom>",
    "vphantom": '<mpadded width="0"><mphantom>%</mphantom></mpadded>',
    "displaystyle": '<mstyle displaystyle="true">%</mstyle>',
    "textstyle": '<mstyle displaystyle="false">%</mstyle>',
    "scriptstyle": '<mstyle scriptlevel="1">%</mstyle>',
    "underbrace": "<munder>%<mo>⏟</mo></munder>",
    "overbrace": "<mover>%<mo>⏞</mo></mover>",
} | {name: f'<mstyle mathcolor="{color}">%</mstyle>' for name, color in symbols.COLORS.items()}
PAIRS = {
    "frac": "<mfrac>{0}{1}</mfrac>",
    "dfrac": '<mfrac displaystyle="true">{0}{1}</mfrac>',
    "tfrac": '<mfrac displaystyle="false">{0}{1}</mfrac>',
    "binom": '<mrow><mo>(</mo><mfrac linethickness="0">{0}{1}</mfrac><mo>)</mo></mrow>',
    "overset": "<mover>{1}{0}</mover>",
    "underset": "<munder>{1}{0}</munder>",
    "cancelto": '<msup><mrow class="cancel">{1}</mrow>{0}</msup>',
}
# Drawn with borders: a browser stretches a bracket only where a maths font is installed.
FRAMES = {"[]": "bracketed", "()": "rounded", "||": "barred"}
THIN = '<mspace width="0.167em"/>'
BIG_SIZES = (0, 1.2, 1.8, 2.4, 3.0)


def mathml(row: Row, display: bool = False) -> str:
    mode = ' display="block"' if display else ""
    return f"<math{mode}>{_row(row, '')}</math>"


def _row(row: Row, face: str) -> str:
    parts = []
    for before, node in zip((None, *row), row, strict=False):
        roles = role_of(before) if before else "start", role_of(node)
        if _wants_thin_space(*roles, node) and before is not None:
            parts.append(THIN)
        is_sign = roles[1] == "binary" and roles[0] in ("start", "relation", "open", "punctuation")
        written = _node(node, face)
        parts.append(written.replace("<mo>", '<mo form="prefix">', 1) if is_sign else written)
    return parts[0] if len(parts) == 1 else f"<mrow>{''.join(parts)}</mrow>"


def _wants_thin_space(before: str, role: str, node: Node) -> bool:
    if before in ("function", "limit"):
        return role in ("letter", "number", "ordinary", "") and not isinstance(node, nodes.Fenced)
    return role in ("function", "limit") and before in ("letter", "number", "close", "")


def _node(node: Node, face: str) -> str:
    match node:
        case nodes.Atom():
            return _atom(node, face)
        case nodes.Text(text, style):
            kind = f' class="{style}"' if style else ""
            return f"<mtext{kind}>{escape(text).replace(' ', '&nbsp;')}</mtext>"
        case nodes.Space(ems):
            return f'<mspace width="{max(ems, 0):.3g}em"/>'
        case nodes.Group((nodes.Atom(text, "punctuation" | "binary" | "relation"),)):
            return f"<mtext>{escape(text)}</mtext>"
        case nodes.Group(body):
            return _row(body, face) if body else "<mi></mi>"
        case nodes.Marked():
            return _marked(node, face)
        case nodes.Pair(command, first, second):
            return PAIRS[command].format(_row(first, face), _row(second, face))
        case nodes.Root(body, ()):
            return f"<msqrt>{_row(body, face)}</msqrt>"
        case nodes.Root(body, index):
            return f"<mroot>{_row(body, face)}{_row(index, face)}</mroot>"
        case nodes.Scripts():
            return _scripts(node, face)
        case nodes.Fenced(opening, (nodes.Grid() as grid,), closing) if opening + closing in FRAMES:
            return f'<mrow class="{FRAMES[opening + closing]}">{_grid(grid, face)}</mrow>'
        case nodes.Fenced(opening, body, closing):
            # Chromium leaves a gap beside a stretchy bracket, so only those that must grow are.
            left, right = (_fence(fence, has_fractions(body)) for fence in (opening, closing))
            return f"<mrow>{left}{_row(body, face)}{right}</mrow>"
        case nodes.Big(fence, size):
            return _fence(fence, not size, f' mathsize="{BIG_SIZES[size]}em"' if size else "")
        case nodes.Grid():
            return _grid(node, face)


def _fence(fence: str, grows: bool, size: str = "") -> str:
    stretchy = str(grows).lower()
    return f'<mo stretchy="{stretchy}" lspace="0" rspace="0"{size}>{fence}</mo>' if fence else ""


def _atom(atom: nodes.Atom, face: str) -> str:
    text = escape(atom.text)
    match atom.role:
        case "letter" | "number" if face in ALPHABETS:
            return f'<mi mathvariant="normal">{_in_alphabet(atom.text, ALPHABETS[face])}</mi>'
        case "number":
            return f"<mn>{text}</mn>"
        case "letter" if face != "mathrm":
            return f"<mi>{text}</mi>"
        case "letter" | "ordinary" | "function" | "limit":
            return f'<mi mathvariant="normal">{text}</mi>'
        case "open" | "close":
            return f'<mo stretchy="false" lspace="0" rspace="0">{text}</mo>'
    return f"<mo>{text}</mo>"


def _in_alphabet(text: str, alphabet: str) -> str:
    letters = []
    for letter in text:
        name = unicodedata.name(letter).removeprefix("LATIN ").removeprefix("GREEK ")
        name = f"{alphabet} {name.replace('LETTER ', '')}"
        for candidate in (f"MATHEMATICAL {name}", name, unicodedata.name(letter)):
            try:
                letters.append(unicodedata.lookup(candidate))
                break
            except KeyError:
                continue
    return "".join(letters)


def _marked(node: nodes.Marked, face: str) -> str:
    command = node.command
    body = _row(node.body, command if command in symbols.FACES else face)
    if command in ACCENTS:
        return (
            f'<mover accent="true">{body}<mtext class="accent">{ACCENTS[command]}</mtext></mover>'
        )
    if command in WRAPPERS:
        return WRAPPERS[command].replace("%", body)
    if command in symbols.FACES or command in symbols.CLASSES:
        return body
    return f'<mrow class="{command}">{body}</mrow>'


def _scripts(node: nodes.Scripts, face: str) -> str:
    base = _node(node.base, face)
    primes = sum(item == symbols.PRIME for item in node.above)
    above = node.above[primes:]
    if primes and not above:
        # The glyph is raised already, in every font but a maths font.
        lowered = _scripts(nodes.Scripts(node.base, node.below), face)
        return f"<mrow>{lowered}<mtext>{symbols.PRIME.text * primes}</mtext></mrow>"
    over = (
        node.limits or role_of(node.base) == "limit" or getattr(node.base, "text", "") in ("∑", "∏")
    )
    names = ("munder", "mover", "munderover") if over else ("msub", "msup", "msubsup")
    scripts = [_row(script, face) for script in (node.below, node.above) if script]
    if not scripts:
        return base
    name = names[2] if len(scripts) == 2 else names[bool(node.above)]
    return f"<{name}>{base}{''.join(scripts)}</{name}>"


def _grid(grid: nodes.Grid, face: str) -> str:
    rows = []
    for line in grid.rows:
        cells = []
        for index, cell in enumerate(line):
            continues = grid.kind == "aligned" and index % 2
            cells.append(
                f"<mtd>{_row((nodes.Group(()), *cell) if continues else cell, face)}</mtd>"
            )
        rows.append(f"<mtr>{''.join(cells)}</mtr>")
    style = ' displaystyle="true"' if grid.kind in ("aligned", "gathered") else ""
    return f'<mtable class="{grid.kind}"{style}>{"".join(rows)}</mtable>'
