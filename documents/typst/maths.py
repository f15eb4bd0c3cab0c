"""Writes maths as Typst. The helpers that it calls are in the style template."""

from collections.abc import Callable
from dataclasses import dataclass

from dashpot.documents.layout.measure import has_fractions
from dashpot.documents.speech import spoken
from dashpot.documents.subset import nodes, symbols
from dashpot.documents.subset.nodes import Node, Row

MARKS = {
    "dot": "dot(%)", "ddot": "dot.double(%)", "dddot": "dot.triple(%)", "hat": "hat(%)",
    "widehat": "hat(%)", "bar": "macron(%)", "tilde": "tilde(%)", "widetilde": "tilde(%)",
    "vec": "arrow(%)", "overrightarrow": "arrow(%)", "check": "caron(%)", "breve": "breve(%)",
    "mathrm": "upright(%)", "mathbf": "bold(upright(%))", "mathit": "italic(%)",
    "mathsf": "sans(upright(%))", "mathtt": "mono(%)", "mathcal": "cal(%)", "mathbb": "bb(%)",
    "boldsymbol": "bold(%)", "mathord": 'class("normal", %)', "mathbin": 'class("binary", %)',
    "mathrel": 'class("relation", %)', "mathop": "op(%)", "displaystyle": "display(%)",
    "textstyle": "inline(%)", "scriptstyle": "script(%)", "phantom": "phantom(%)",
    "hphantom": "phantom(%)", "vphantom": "vphantom(%)", "cancel": "cancel(%)",
    "bcancel": "cancel(%, inverted: #true)", "xcancel": "cancel(%, cross: #true)",
    "overline": "overline(%)", "underline": "underline(%)", "underbrace": "underbrace(%)",
    "overbrace": "overbrace(%)",
} | {name: f'tinted("{color}", %)' for name, color in symbols.COLORS.items()}  # fmt: skip
PAIRS = {
    "frac": "frac({0}, {1})", "dfrac": "display(frac({0}, {1}))", "binom": "binom({0}, {1})",
    "tfrac": "inline(frac({0}, {1}))", "overset": "attach(limits({1}), t: {0})",
    "underset": "attach(limits({1}), b: {0})", "cancelto": "attach(cancel({1}), tr: {0})",
}  # fmt: skip
TEXT_STYLES = {"": "upright(%)", "bold": "bold(%)", "italic": "italic(%)", "code": "mono(%)"}
BIG_SIZES = (100, 120, 180, 240, 300)
NOTHING = "nothing"
# Typst keeps a space that stands beside text or a bar, where TeX has none. A comment is no space.
JOINT = "/**/"


@dataclass(frozen=True)
class MathsWriter:
    string: Callable[[str], str]  # makes a Typst string of text

    def formula(self, row: Row, function: str) -> str:
        """A call of one of the style's functions, with the alternative text."""
        match row:
            case (nodes.Grid("aligned" | "gathered", rows),) if function != "maths":
                body = " \\\n".join(JOINT.join(self.cells(line, "&")) for line in rows)
            case _:
                body = self.row(row)
        return f"{function}({self.string(spoken(row) or 'blank')}, ${body}$)"

    def row(self, row: Row) -> str:
        return JOINT.join(map(self.node, row)) or NOTHING

    def node(self, node: Node) -> str:
        match node:
            case nodes.Atom():
                return _atom(node)
            case nodes.Text(text, style):
                return TEXT_STYLES[style].replace("%", self.string(text))
            case nodes.Space(ems):
                return f"#h({ems:.3f}em);"
            case nodes.Group(body):
                return f'class("normal", {self.row(body)})'
            case nodes.Marked("boxed", body):
                return "#" + self.formula(body, "boxed") + ";"
            case nodes.Marked(command, body):
                return MARKS[command].replace("%", self.row(body))
            case nodes.Pair(command, first, second):
                return PAIRS[command].format(self.row(first), self.row(second))
            case nodes.Root(body, ()):
                return f"sqrt({self.row(body)})"
            case nodes.Root(body, index):
                return f"root({self.row(index)}, {self.row(body)})"
            case nodes.Scripts():
                return self.scripts(node)
            case nodes.Fenced():
                return self.fenced(node)
            case nodes.Big(fence, size):
                sized = (
                    f"stretch(\\{fence}, size: #{BIG_SIZES[size]}%)" if size else f"mid(\\{fence})"
                )
                return sized if fence else NOTHING
            case nodes.Grid():
                return self.grid(node, "", "")

    def scripts(self, node: nodes.Scripts) -> str:
        match node:
            case nodes.Scripts(nodes.Marked("underbrace", body), note, ()) if note:
                return f"underbrace({self.row(body)}, {self.row(note)})"
            case nodes.Scripts(nodes.Marked("overbrace", body), (), note) if note:
                return f"overbrace({self.row(body)}, {self.row(note)})"
        base = self.node(node.base)
        below = f", b: {self.row(node.below)}" if node.below else ""
        above = f", t: {self.row(node.above)}" if node.above else ""
        return f"attach({f'limits({base})' if node.limits else base}{below}{above})"

    def fenced(self, node: nodes.Fenced) -> str:
        match node.body:
            case (nodes.Grid("matrix" | "cases" | "array") as grid,) if "/" not in (
                node.open,
                node.close,
            ):
                return self.grid(grid, node.open, node.close)
        opening, closing = (f"\\{fence}" if fence else NOTHING for fence in (node.open, node.close))
        return f"lr({opening}{JOINT}{self.row(node.body)}{JOINT}{closing})"

    def cells(self, line: tuple[Row, ...], separator: str, form: str = "%") -> list[str]:
        """The cells of an aligned line. As in TeX, a right cell's first sign is binary."""
        written = []
        for index, cell in enumerate(line):
            if index:
                written.append(separator if index % 2 else f"{separator}#h(1em);")
            opening = [NOTHING] if index % 2 else []
            written.append(form.replace("%", JOINT.join([*opening, self.row(cell)])))
        return written

    def grid(self, grid: nodes.Grid, opening: str, closing: str) -> str:
        if grid.kind in ("aligned", "gathered"):
            lines = [JOINT.join(self.cells(line, "&", "display(%)")) for line in grid.rows]
        else:
            count = max(map(len, grid.rows))
            sides = "ll" if grid.kind == "cases" else grid.columns.replace("|", "") or "c" * count
            lines = [
                ", ".join(map(self.entry, (*line, *[()] * count), sides)) for line in grid.rows
            ]
        tall = any(has_fractions(cell) for line in grid.rows for cell in line)
        fences = ", ".join(f'"{fence}"' if fence else "none" for fence in (opening, closing))
        options = f"delim: #({fences}), row-gap: #{0.55 if tall else 0.35}em, column-gap: #1em"
        return f"display(mat({options}{_rules(grid)}, {' ; '.join(lines)} ;))"

    def entry(self, cell: Row, side: str) -> str:
        return {"l": "& %", "c": "%", "r": "% &"}[side].replace("%", self.row(cell))


def _atom(atom: nodes.Atom) -> str:
    if atom.role in ("function", "limit"):
        return f'op("{atom.text}", limits: #{str(atom.role == "limit").lower()})'
    if atom.text.isalnum() or atom.role == "number":
        return f"upright({atom.text})" if atom.role == "ordinary" else atom.text
    if atom.role == "ordinary" and atom.text in "./|‖!?%#&$_\\@°":
        return f'class("normal", \\{atom.text})'
    if atom.latex in (r"\implies", r"\impliedby", r"\iff"):
        return f'class("relation", thick {atom.text} thick)'
    return "\\" + atom.text


def _rules(grid: nodes.Grid) -> str:
    pieces = grid.columns.split("|")
    across = [len("".join(pieces[:count])) for count in range(1, len(pieces))]
    if not across and not grid.rules:
        return ""
    vertical, horizontal = ("".join(f"{at}," for at in places) for places in (across, grid.rules))
    return f", augment: #(vline: ({vertical}), hline: ({horizontal}), stroke: 0.4pt)"
