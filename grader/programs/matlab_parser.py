"""Parses MATLAB into statements and function definitions."""

from dashpot.grader.programs.matlab_syntax import Definition, Node, Token, tokenize
from dashpot.grader.programs.runtime import MAX_NESTING, OutsideSubset, ProgramError

_STRENGTH = {
    **{"||": 1, "&&": 2, "|": 3, "&": 4},
    **dict.fromkeys(("<", "<=", ">", ">=", "==", "~=", "!="), 5),
    **{":": 6, "+": 7, "-": 7},
    **dict.fromkeys(("*", "/", "\\", ".*", "./", ".\\"), 8),
}
_UNARY_STRENGTH = 9
_UNARY = ("-", "+", "~", "!")
_ENDS = ("end", "endif", "endfor", "endwhile", "endswitch", "endfunction")
_COMMANDS = ("clc", "clear", "clearvars", "close", "format", "grid", "hold", "axis", "pkg", "box")
_NOT_INTERPRETED = ("try", "persistent", "arguments", "syms", "classdef", "parfor", "do")


def parse_matlab(source: str) -> tuple[list[Node], list[Definition]]:
    """The statements outside any function, and the functions."""
    parser = _Parser(tokenize(source))
    statements: list[Node] = []
    definitions: list[Definition] = []
    while True:
        statements += parser.block(("function", *_ENDS)).parts
        if parser.next.kind == "stop":
            return statements, definitions
        if parser.at("function"):
            definitions.append(parser.definition())
        elif len(definitions) > 1:
            raise OutsideSubset("it has a function inside another")
        else:
            raise parser.unexpected()


class _Parser:
    def __init__(self, tokens: list[Token]) -> None:
        self.tokens = tokens
        self.place = 0
        self.depth = 0
        self.in_matrix = False

    @property
    def next(self) -> Token:
        return self.tokens[self.place]

    def at(self, *texts: str) -> bool:
        return self.next.text in texts and self.next.kind != "text"

    def take(self) -> Token:
        if self.next.kind == "stop":
            raise self.unexpected()
        self.place += 1
        return self.tokens[self.place - 1]

    def skip(self, *texts: str) -> bool:
        found = self.at(*texts)
        self.place += found
        return found

    def expect(self, *texts: str) -> None:
        if not self.skip(*texts):
            raise self.unexpected(f" where `{texts[0]}` should be")

    def name(self) -> str:
        if self.next.kind != "name" and not self.at("~"):
            raise self.unexpected(" where a name should be")
        return self.take().text

    def unexpected(self, wanted: str = "") -> Exception:
        token = self.next
        if self.at("{", "}"):
            return OutsideSubset(f"line {token.line} uses a cell array")
        found = "ends" if token.text in ("", "\n") else f"has `{token.text}`"
        return ProgramError(f"line {token.line} {found}{wanted or ' unexpectedly'}")

    def deeper(self, levels: int) -> None:
        self.depth += levels
        if self.depth > MAX_NESTING:
            raise OutsideSubset("it is nested too deeply")

    def definition(self) -> Definition:
        self.expect("function")
        results = self.names("]") if self.skip("[") else (self.name(),)
        if self.skip("="):
            name = self.name()
        elif len(results) == 1:
            name, results = results[0], ()
        else:
            raise self.unexpected(" where `=` should be")
        arguments = self.names(")") if self.skip("(") else ()
        body = self.block(("function", *_ENDS))
        self.skip(*_ENDS)
        return Definition(name, arguments, results, body)

    def names(self, closer: str) -> tuple[str, ...]:
        names = []
        while not self.skip(closer):
            names.append(self.name())
            self.skip(",")
        return tuple(names)

    def block(self, closers: tuple[str, ...]) -> Node:
        self.deeper(1)
        statements = []
        while self.next.kind != "stop" and not self.at(*closers):
            if not self.skip(";", ",", "\n"):
                statements.append(self.statement())
        self.deeper(-1)
        return Node("block", parts=tuple(statements))

    def statement(self) -> Node:
        word, line = self.next.text, self.next.line
        if self.at(*_NOT_INTERPRETED):
            raise OutsideSubset(f"line {line} uses `{word}`")
        if self.skip("if"):
            return self.choice(line)
        if self.skip("switch"):
            return self.cases(line)
        if self.skip("for", "while"):
            return self.loop(word, line)
        if self.skip("return", "break", "continue"):
            return Node("leave", word, line=line)
        if self.at("global", *_COMMANDS) and self.tokens[self.place + 1].text != "=":
            words = []
            while not self.at(";", "\n"):
                words.append(Node("name", self.take().text))
            return Node("global" if word == "global" else "nothing", parts=tuple(words), line=line)
        left = self.expression()
        if self.skip("="):
            statement = Node("assign", parts=(left, self.expression()), line=line)
        elif self.at("+=", "-=", "*=", "/="):
            changed = Node("binary", self.take().text[0], (left, self.expression()))
            statement = Node("assign", parts=(left, changed), line=line)
        else:
            statement = Node("show", parts=(left,), line=line)
        if not self.at(";", ",", "\n", "else", "elseif", *_ENDS):
            raise self.unexpected(" where an operator or `;` should be")
        return statement

    def choice(self, line: int) -> Node:
        """An `if`, whose parts are conditions and blocks by turns; `else` has the condition 1."""
        parts = [self.expression(), self.block(("elseif", "else", *_ENDS))]
        while self.skip("elseif"):
            parts += [self.expression(), self.block(("elseif", "else", *_ENDS))]
        if self.skip("else"):
            parts += [Node("number", "1"), self.block(_ENDS)]
        self.expect(*_ENDS)
        return Node("if", parts=tuple(parts), line=line)

    def cases(self, line: int) -> Node:
        """A `switch` on a number, as the `if` that it amounts to."""
        subject, closers = self.expression(), ("case", "otherwise", *_ENDS)
        if self.block(closers).parts:
            raise ProgramError(f"the `switch` in line {line} has a statement before its first case")
        parts: list[Node] = []
        while self.skip("case"):
            parts += [Node("binary", "==", (subject, self.expression())), self.block(closers)]
        if self.skip("otherwise"):
            parts += [Node("number", "1"), self.block(_ENDS)]
        self.expect(*_ENDS)
        return Node("if", parts=tuple(parts), line=line)

    def loop(self, word: str, line: int) -> Node:
        variable = ""
        bracketed = word == "for" and self.skip("(")
        if word == "for":
            variable = self.name()
            self.expect("=")
        control = self.expression()
        if bracketed:
            self.expect(")")
        body = self.block(_ENDS)
        self.expect(*_ENDS)
        return Node(word, variable, (control, body), line)

    def expression(self, weakest: int = 0) -> Node:
        outer_depth = self.depth
        self.deeper(1)
        if self.at(*_UNARY):
            left = Node("unary", self.take().text, (self.expression(_UNARY_STRENGTH),))
        else:
            left = self.power()
        open_range = False
        while self.at(*_STRENGTH) and _STRENGTH[self.next.text] > weakest and not self.new_entry():
            operator = self.take().text
            right = self.expression(_STRENGTH[operator])
            if operator != ":":
                left = Node("binary", operator, (left, right))
            else:
                left = Node("range", parts=(*left.parts, right) if open_range else (left, right))
            open_range = left.form == "range" and len(left.parts) == 2
        self.depth = outer_depth
        return left

    def new_entry(self) -> bool:
        """Whether a sign starts a new entry: in brackets `a -b` is two, and `a - b` is one."""
        glued = not self.tokens[self.place + 1].spaced
        return self.in_matrix and self.at("+", "-") and self.next.spaced and glued

    def power(self) -> Node:
        base = self.indexed()
        while self.at("^", ".^", "'", ".'"):
            operator = self.take().text
            if operator.endswith("'"):
                base = Node("unary", "'", (base,))
                continue
            signs = []
            while self.at(*_UNARY):
                signs.append(self.take().text)
            exponent = self.indexed()
            for sign in reversed(signs):
                exponent = Node("unary", sign, (exponent,))
            base = Node("binary", operator, (base, exponent))
        return base

    def indexed(self) -> Node:
        value = self.atom()
        while self.at("(", ".") and not (self.in_matrix and self.next.spaced):
            if value.form not in ("name", "field", "call"):
                raise self.unexpected(" where an operator should be")
            if not self.skip("."):
                value = Node("call", parts=(value, *self.arguments()))
            elif self.at("("):
                raise OutsideSubset(f"line {self.next.line} computes the name of a field")
            else:
                value = Node("field", self.name(), (value,))
        return value

    def arguments(self) -> list[Node]:
        self.expect("(")
        outer, self.in_matrix = self.in_matrix, False
        arguments: list[Node] = []
        while not self.skip(")"):
            if arguments and not self.skip(","):
                raise self.unexpected(" where `)` or an operator should be")
            arguments.append(Node("all") if self.skip(":") else self.expression())
        self.in_matrix = outer
        return arguments

    def atom(self) -> Node:
        if self.next.kind in ("number", "text", "name"):
            token = self.take()
            return Node(token.kind, token.text)
        if self.at("("):
            inner = self.arguments()
            if len(inner) != 1:
                raise ProgramError(f"line {self.next.line} needs [ ] for a vector, not ( )")
            return Node("unary", "+", (inner[0],))
        if self.skip("["):
            return self.matrix()
        if not self.skip("@"):
            raise self.unexpected()
        if not self.skip("("):
            return Node("handle", self.name())
        arguments = [Node("argument", name) for name in self.names(")")]
        return Node("anonymous", parts=(*arguments, self.expression()))

    def matrix(self) -> Node:
        outer, self.in_matrix = self.in_matrix, True
        rows: list[list[Node]] = [[]]
        while not self.skip("]"):
            if self.skip(";", "\n"):
                rows.append([])
            elif self.at("~") and self.tokens[self.place + 1].text in (",", "]"):
                rows[-1].append(Node("name", self.take().text))
            elif not self.skip(","):
                if self.at("end") or self.next.kind == "stop":
                    raise self.unexpected(" where `]` should be")
                rows[-1].append(self.expression())
                if not (self.next.spaced or self.at(",", ";", "\n", "]")):
                    raise self.unexpected(" where an operator should be")
        self.in_matrix = outer
        return Node("matrix", parts=tuple(Node("row", parts=tuple(row)) for row in rows if row))
