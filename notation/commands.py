"""Rewrite LaTeX's commands and environments in the plain spelling."""

import re
from collections.abc import Sequence

from dashpot.notation.tables import spellings
from dashpot.notation.tables.spellings import COMMANDS, FAULT, LIMITS, MACROS

Letters = list[tuple[str, int]]  # characters, each with its position in the typed text
Faults = dict[int, tuple[str, str]]

_COMMAND = re.compile(r"\\([A-Za-z]+|[\s\S]?)")
_ENVIRONMENT = re.compile(r" *\{([A-Za-z]+)\*?\}")
_SLOT = re.compile(r"#([0-2])|[\s\S]")
_ONE_NAME = re.compile(r"[A-Za-zΑ-ω]+'*(?:_\{?[A-Za-zΑ-ω0-9,]+\}?|[0-9]+)?'*")
_CELL, _ROW = "&", "\\"  # stand for themselves until an environment gives them a meaning


def fill(template: str, arguments: list[Letters], position: int) -> Letters:
    """The template with its arguments in their slots. #0 is an argument that is dropped."""
    letters: Letters = []
    for match in _SLOT.finditer(template):
        if match[1] is None:
            letters.append((match[0], position))
        elif match[1] != "0":
            letters += arguments[int(match[1]) - 1]
    return letters


def without_latex(text: str, positions: Sequence[int], faults: Faults) -> Letters:
    scanner = _Scanner(text, positions, faults)
    letters: Letters = []
    while scanner.index < len(text):
        letters += scanner.unit()
    return _as_lines(letters)


def _text(letters: Letters) -> str:
    return "".join([letter for letter, _ in letters])


def _as_lines(letters: Letters) -> Letters:
    changes = {_CELL: " ", _ROW: "\n"}
    return [(changes.get(letter, letter), position) for letter, position in letters]


def _as_matrix(letters: Letters, position: int) -> Letters:
    while letters and letters[-1][0] in (" ", "\n", _ROW):
        letters.pop()
    changes = {_CELL: "},{", _ROW: "};{", "\n": " "}
    inside = [(new, place) for old, place in letters for new in changes.get(old, old)]
    return fill("[{#1}]", [inside], position)


class _Scanner:
    def __init__(self, text: str, positions: Sequence[int], faults: Faults) -> None:
        self.text, self.positions, self.faults = text, positions, faults
        self.index = 0
        self.depth = 0

    def unit(self) -> Letters:
        """One character, or one command with its arguments."""
        letter, position = self.text[self.index], self.positions[self.index]
        if letter not in "\\_$~":
            self.index += 1
            return [(letter, position)]
        command = _COMMAND.match(self.text, self.index) if letter == "\\" else None
        if command:
            self.index = command.end()
            if self.depth >= LIMITS["brackets"]:
                return self.fault(position, "deep")
            self.depth += 1
            letters = self.command(command[1], position)
            self.depth -= 1
            return letters
        self.index += 1
        if letter == "_" and self.text[self.index : self.index + 1] in ("{", "\\"):
            subscript = self.argument()
            if subscript is None:
                return self.fault(position, "argument", "_")
            return fill("_{#1}", [[pair for pair in subscript if pair[0] != " "]], position)
        if letter == "$":
            return []
        return [(" " if letter == "~" else letter, position)]

    def fault(self, position: int, message: str, word: str = "") -> Letters:
        self.faults[position] = message, word
        return [(FAULT, position)]

    def command(self, name: str, position: int) -> Letters:
        if name in MACROS:
            return self.macro(name, position)
        if name in COMMANDS:
            if self.text.startswith((" _", " ^"), self.index):
                self.index += 1
            return fill(COMMANDS[name], [], position)
        if name == "\\":
            return [(_ROW, position)]
        if name in ("quad", "qquad"):
            parts_equations = "=" in self.text[: self.index] and "=" in self.text[self.index :]
            return [("\n" if parts_equations else " ", position)]
        if name == "begin":
            return self.environment(position)
        if name == "placeholder":
            return self.fault(position, "placeholder")
        return self.fault(position, "command", "\\" + name[:20])

    def macro(self, name: str, position: int) -> Letters:
        template, arguments = MACROS[name], []
        if name == "sqrt" and self.text.startswith("[", self.index):
            template = spellings.ROOT
            arguments.append(self.group("[", "]") or [])
        while len(arguments) < (2 if "#2" in template else 1):
            argument = self.argument()
            if argument is None:
                return self.fault(position, "argument", "\\" + name)
            arguments.append(argument)
        first = _text(arguments[0]).strip(" ")
        if template == "{#1}" and "=" in first:
            template = "#1"  # a box around equations groups nothing
        if template.endswith("'"):
            arguments = [[pair for pair in arguments[0] if pair[0] != " "]]
            if not _ONE_NAME.fullmatch(first):
                template = template.replace("#1", "{#1}")
        return fill(template, arguments, position)

    def argument(self) -> Letters | None:
        while self.text.startswith(" ", self.index):
            self.index += 1
        following = self.text[self.index : self.index + 1]
        if following == "{":
            return self.group("{", "}")
        if following in ("", "}", "\n", "_", "^", "$", "&", ";", "="):
            return None
        if following == "(":
            group = self.group("(", ")")
            return group and fill("(#1)", [group], group[0][1])
        return self.unit()

    def group(self, opening: str, closing: str) -> Letters | None:
        """What stands between a pair of brackets, or None if they are never closed."""
        self.index += 1
        if self.depth >= 2 * LIMITS["brackets"]:
            return None
        self.depth += 1
        letters: Letters = []
        level = 1
        while self.index < len(self.text):
            letter = self.text[self.index]
            level += (letter == opening) - (letter == closing)
            if level == 0:
                self.index += 1
                break
            letters += self.unit()
        self.depth -= 1
        return None if level else letters

    def environment(self, position: int) -> Letters:
        opening = _ENVIRONMENT.match(self.text, self.index)
        if not opening:
            return self.fault(position, "environment")
        self.index = opening.end()
        letters: Letters = []
        while self.index < len(self.text) and not self.text.startswith("\\end", self.index):
            letters += self.unit()
        closing = _ENVIRONMENT.match(self.text, self.index + len("\\end"))
        if not closing or closing[1] != opening[1]:
            return self.fault(position, "environment")
        self.index = closing.end()
        if opening[1] in spellings.MATRIX_ENVIRONMENTS and "=" not in _text(letters):
            return _as_matrix(letters, position)
        if opening[1] in spellings.MATRIX_ENVIRONMENTS + spellings.LINE_ENVIRONMENTS:
            return _as_lines(letters)
        return self.fault(position, "environment")
