"""Interprets a Python program. The standard library parses it; nothing is compiled or run."""

import ast
import textwrap
from collections import ChainMap
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from dashpot.grader.programs.python_machine import Function, Leave, Machine
from dashpot.grader.programs.runtime import (
    Budget,
    OutsideSubset,
    OverBudget,
    Parameters,
    ProgramError,
    Unknown,
)
from dashpot.grader.programs.signature import (
    SOLVERS,
    Signature,
    bind,
    choose_entry,
    implied_variables,
    result_name,
)


class PythonProgram:
    language = "Python"

    def __init__(self, source: str) -> None:
        self.statements = list(_before_the_solver(_parse(source)))
        self.entry = choose_entry(list(_signatures(self.statements)))

    def call(self, state: Sequence[float], parameters: Parameters, budget: Budget) -> Any:
        vector = np.array(state, dtype=float)
        machine = Machine(parameters, budget)
        if not self.entry:
            return self._run_body(machine, vector)
        scope: ChainMap[str, Any] = ChainMap()
        for statement in self.statements:
            _prepare(machine, statement, scope)
        function = machine.read(self.entry.name, scope)
        if not isinstance(function, Function):
            raise ProgramError(f"`{self.entry.name}` is not a function in the end")
        return machine.call(function, bind(self.entry, vector, parameters, scope), {})

    def _run_body(self, machine: Machine, state: np.ndarray) -> Any:
        scope = ChainMap(implied_variables(state, machine.parameters))
        try:
            machine.run(self.statements, scope)
        except Leave as leaving:
            return leaving.value
        assigned = [name for statement in self.statements for name in _changed(statement)]
        return machine.read(result_name(assigned), scope)


def _parse(source: str) -> list[ast.stmt]:
    # On an answer sheet the first line follows the label, and so has lost its indentation.
    first, _, rest = source.strip().partition("\n")
    layouts = (textwrap.dedent(source), f"{first}\n{textwrap.dedent(rest)}")
    faults = []
    for layout in layouts:
        try:
            return ast.parse(layout, feature_version=(3, 11)).body
        except (SyntaxError, ValueError) as fault:
            faults.append(fault)
        except MemoryError:
            raise OutsideSubset("it is nested too deeply") from None
    what = "is indented wrongly" if isinstance(faults[0], IndentationError) else "is not Python"
    raise ProgramError(f"line {getattr(faults[0], 'lineno', None) or 1} {what}")


def _before_the_solver(statements: list[ast.stmt]) -> Iterator[ast.stmt]:
    """The statements before the solver's call. Later ones may set up another case."""
    solved = False
    for statement in statements:
        is_main = isinstance(statement, ast.If) and "__name__" in _names(statement.test)
        for inner in statement.body if isinstance(statement, ast.If) and is_main else [statement]:
            if isinstance(inner, ast.FunctionDef):
                yield inner
            elif _names(inner) & SOLVERS:
                solved = True
            elif not solved:
                yield _named(inner)


def _named(statement: ast.stmt) -> ast.stmt:
    """The statement, with a bare lambda or list assigned to `ans`, since it is the answer."""
    if isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Lambda | ast.List):
        target = ast.Name("ans", ast.Store())
        return ast.Assign([target], statement.value, lineno=statement.lineno)
    return statement


def _signatures(statements: list[ast.stmt]) -> Iterator[Signature]:
    for statement in statements:
        match statement:
            case (
                ast.FunctionDef(name=name, args=arguments)
                | ast.Assign(targets=[ast.Name(id=name)], value=ast.Lambda(args=arguments))
            ):
                names = tuple(argument.arg for argument in arguments.args)
                yield Signature(name, names, _names(statement), len(arguments.defaults))


def _prepare(machine: Machine, statement: ast.stmt, scope: ChainMap[str, Any]) -> None:
    """Run a line of the script around the function. It may fail, unless the function needs it."""
    try:
        machine.run([statement], scope)
    except OverBudget:
        raise
    except Leave:
        raise ProgramError(f"line {statement.lineno} is not indented under its function") from None
    except (ProgramError, OutsideSubset) as fault:
        scope.update(dict.fromkeys(_changed(statement), Unknown(str(fault))))


def _changed(statement: ast.stmt) -> Iterator[str]:
    for node in ast.walk(statement):
        match node:
            case (
                ast.Name(id=name, ctx=ast.Store())
                | ast.FunctionDef(name=name)
                | ast.ClassDef(name=name)
                | ast.Subscript(value=ast.Name(id=name), ctx=ast.Store())
                | ast.Attribute(value=ast.Name(id=name), ctx=ast.Store())
            ):
                yield name
            case ast.Expr(value=ast.Call(func=ast.Attribute(value=ast.Name(id=name)))):
                if name not in ("np", "numpy"):
                    yield name


def _names(tree: ast.AST) -> set[str]:
    nodes = list(ast.walk(tree))
    names = {node.id for node in nodes if isinstance(node, ast.Name)}
    return names | {node.attr for node in nodes if isinstance(node, ast.Attribute)}
