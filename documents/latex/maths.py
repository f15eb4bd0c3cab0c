"""Writes parsed maths back as LaTeX, which then holds only commands of the subset."""

from collections.abc import Callable
from dataclasses import dataclass

from dashpot.documents.layout.measure import has_fractions
from dashpot.documents.subset import nodes, symbols
from dashpot.documents.subset.nodes import Node, Row

TEXT_COMMANDS = {"": "text", "bold": "textbf", "italic": "textit", "code": "texttt"}
SPACES = {ems: command for command, ems in reversed(symbols.SPACES.items())}
MATRICES = {fences: name for name, fences in reversed(symbols.MATRICES.items())}


def color(name: str) -> str:
    return f"\\textcolor[HTML]{{{symbols.COLORS[name][1:]}}}"


@dataclass(frozen=True)
class MathsWriter:
    escape: Callable[[str], str]

    def row(self, row: Row) -> str:
        written = ""
        after_command = False
        for before, node in zip((None, *row), row, strict=False):
            latex = self.node(node)
            role = node.role if isinstance(node, nodes.Atom) else ""
            is_sign = before is None or getattr(before, "role", "") in ("relation", "open")
            if role == "relation" or (role == "binary" and not is_sign):
                latex = f" {latex} "
            elif after_command and latex[:1].isalnum():
                latex = f" {latex}"
            written += latex.lstrip() if written.endswith(" ") else latex
            after_command = latex.startswith("\\") and latex[-1].isalpha()
        return written.strip() if not written.endswith("\\ ") else written.lstrip()

    def node(self, node: Node) -> str:
        match node:
            case nodes.Atom(latex=latex):
                return latex
            case nodes.Text(text, style):
                return f"\\{TEXT_COMMANDS[style]}{{{self.escape(text)}}}"
            case nodes.Space(ems):
                return SPACES.get(ems, f"\\hspace{{{ems:.3f}em}}")
            case nodes.Group(body):
                return f"{{{self.row(body)}}}"
            case nodes.Marked(command, body) if command in symbols.SIZES:
                return f"{{\\{command} {self.row(body)}}}"
            case nodes.Marked(command, body) if command in symbols.COLORS:
                return f"{color(command)}{{{self.row(body)}}}"
            case nodes.Marked(command, body):
                return f"\\{command}{{{self.row(body)}}}"
            case nodes.Pair(command, first, second):
                return f"\\{command}{{{self.row(first)}}}{{{self.row(second)}}}"
            case nodes.Root(body, index):
                degree = f"[{{{self.row(index)}}}]" if index else ""
                return f"\\sqrt{degree}{{{self.row(body)}}}"
            case nodes.Scripts():
                return self.scripts(node)
            case nodes.Fenced():
                return self.fenced(node)
            case nodes.Big(fence, size):
                side = "l" if fence in "([{⟨" else "r" if fence in ")]}⟩" else ""
                return f"\\{symbols.BIG_SIZES[size or 1]}{side}{symbols.FENCES[fence]}"
            case nodes.Grid():
                return self.grid(node, node.kind)

    def scripts(self, node: nodes.Scripts) -> str:
        base = self.node(node.base)
        if node.limits and getattr(node.base, "command", "") not in symbols.BRACES:
            base = f"\\mathop{{{base}}}\\limits"
        below = f"_{self.script(node.below)}" if node.below else ""
        if all(item == symbols.PRIME for item in node.above):
            return base + below + "'" * len(node.above)
        return f"{base}{below}^{self.script(node.above)}"

    def script(self, row: Row) -> str:
        latex = self.row(row)
        return latex if len(latex) == 1 else f"{{{latex}}}"

    def fenced(self, node: nodes.Fenced) -> str:
        match node.body:
            case (nodes.Grid("matrix") as grid,) if (node.open, node.close) in MATRICES:
                return self.grid(grid, MATRICES[node.open, node.close])
            case (nodes.Grid("cases") as grid,):
                return self.grid(grid, "cases")
        opening, closing = symbols.FENCES[node.open], symbols.FENCES[node.close]
        gap = " " if opening[-1].isalpha() else ""
        return f"\\left{opening}{gap}{self.row(node.body)}\\right{closing}"

    def grid(self, grid: nodes.Grid, name: str) -> str:
        tall = any(has_fractions(cell) for line in grid.rows for cell in line)
        roomy = tall and grid.kind not in ("aligned", "gathered")
        lines = []
        for index, line in enumerate(grid.rows):
            cells = " & ".join(map(self.row, line)).replace("& = ", "&= ")
            guard = "{}" if cells.startswith(("[", "*")) else ""  # or it is \\'s argument
            lines.append((r"\hline " if index in grid.rules else "") + guard + cells)
        body = (" \\\\[1.9ex]\n" if roomy else " \\\\\n").join(lines)
        if len(grid.rows) in grid.rules:
            body += r" \\ \hline"
        columns = f"{{{grid.columns}}}" if grid.columns else ""
        return f"\\begin{{{name}}}{columns}\n{body}\n\\end{{{name}}}"
