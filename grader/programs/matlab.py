"""Interprets a MATLAB program."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from dashpot.grader.programs import matlab_arrays as arrays
from dashpot.grader.programs.matlab_library import CONSTANTS, FUNCTIONS, SILENT, call_library
from dashpot.grader.programs.matlab_parser import parse_matlab
from dashpot.grader.programs.matlab_syntax import Definition, Node, names_in
from dashpot.grader.programs.runtime import (
    Budget,
    Input,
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

Scope = dict[str, Any]


@dataclass(frozen=True)
class _Anonymous:
    node: Node
    scope: Scope  # a copy: MATLAB captures values when the function is made


@dataclass(frozen=True)
class _Handle:
    name: str


class MatlabProgram:
    language = "MATLAB"

    def __init__(self, source: str) -> None:
        statements, definitions = parse_matlab(source)
        self.definitions = {definition.name: definition for definition in definitions}
        self.statements = list(_before_the_solver(statements))
        self.entry = choose_entry(list(self._signatures()))
        if not self.entry and not self.statements:
            raise ProgramError("it has no function of the time and the state")

    def call(self, state: Sequence[float], parameters: Parameters, budget: Budget) -> Any:
        column = arrays.settled(np.array(state, dtype=float).reshape(-1, 1))
        machine = _Machine(self.definitions, parameters, budget)
        if not self.entry:
            return self._run_body(machine, column)
        for statement in self.statements:
            machine.prepare(statement)
        name = self.entry.name
        function = _Handle(name) if name in self.definitions else machine.read(name, machine.script)
        return machine.apply(function, bind(self.entry, column, parameters, machine.script))[0]

    def _run_body(self, machine: "_Machine", state: Any) -> Any:
        scope = implied_variables(state, machine.parameters)
        machine.run(Node("block", parts=tuple(self.statements)), scope)
        assigned = [name for statement in self.statements for name in _assigned(statement)]
        return machine.read(result_name(assigned), scope)

    def _signatures(self) -> Iterator[Signature]:
        for definition in self.definitions.values():
            yield Signature(definition.name, definition.arguments, names_in(definition.body))
        for statement in self.statements:
            value = statement.parts[-1] if statement.form in ("assign", "show") else statement
            if value.form == "anonymous":
                arguments = tuple(part.value for part in value.parts[:-1])
                # A wrapper that only passes the script's numbers on is not the answer.
                if not (names_in(value) & set(self.definitions) and _is_wrapper(value)):
                    yield Signature(_assigned(statement)[0], arguments, names_in(value))


def _is_wrapper(anonymous: Node) -> bool:
    body = anonymous.parts[-1]
    return body.form == "call" and all(part.form == "name" for part in body.parts)


def _before_the_solver(statements: list[Node]) -> Iterator[Node]:
    """The statements before the solver's call. Later ones may set up another case."""
    for statement in statements:
        if names_in(statement) & SOLVERS:
            return
        yield statement


def _assigned(node: Node) -> list[str]:
    if node.form == "show":
        return ["ans"]
    if node.form != "assign":
        return [name for part in node.parts for name in _assigned(part)]
    target = node.parts[0]
    while target.form in ("call", "field"):
        target = target.parts[0]
    return sorted(names_in(target))


class _Machine:
    def __init__(
        self, definitions: dict[str, Definition], parameters: Parameters, budget: Budget
    ) -> None:
        self.definitions = definitions
        self.parameters = parameters
        self.budget = budget
        self.script: Scope = {}
        self.ends: list[float] = []

    def prepare(self, statement: Node) -> None:
        """Run a line of the surrounding script. It may fail, unless the function needs it."""
        try:
            self.run(statement, self.script)
        except OverBudget:
            raise
        except (ProgramError, OutsideSubset) as fault:
            self.script.update(dict.fromkeys(_assigned(statement), Unknown(str(fault))))

    def run(self, node: Node, scope: Scope) -> str:
        """Returns "return", "break" or "continue" if the statement leaves its block."""
        self.budget.spend()
        try:
            return self._run(node, scope)
        except IndexError:
            raise ProgramError(f"line {node.line} has an index beyond its array") from None
        except ValueError:
            raise ProgramError(f"the sizes of the arrays in line {node.line} disagree") from None

    def _run(self, node: Node, scope: Scope) -> str:
        match node.form, node.parts:
            case "block", statements:
                for statement in statements:
                    if leaving := self.run(statement, scope):
                        return leaving
            case "assign", (Node("matrix", _, (row,)), source):
                results = self.results(source, scope)
                if len(results) < len(row.parts):
                    raise OutsideSubset(f"line {node.line} takes several results from one call")
                for target, result in zip(row.parts, results, strict=False):
                    self.assign(target, result, scope)
            case "assign", (target, source):
                self.assign(target, self.value(source, scope), scope)
            case "show", (Node("call", _, (Node("name", name), *_)),) if name in SILENT:
                pass
            case "show", (source,):
                scope["ans"] = self.value(source, scope)
            case "if", parts:
                for condition, block in zip(parts[::2], parts[1::2], strict=True):
                    if arrays.is_true(self.value(condition, scope)):
                        return self.run(block, scope)
            case "for" | "while", (_, body):
                for _ in self.turns(node, scope):
                    leaving = self.run(body, scope)
                    if leaving in ("break", "return"):
                        return "" if leaving == "break" else leaving
            case "global", names:
                shared = [name.value for name in names if name.value in self.script]
                scope.update({name: self.script[name] for name in shared})
            case "leave", _:
                return node.value
        return ""

    def turns(self, loop: Node, scope: Scope) -> Iterator[None]:
        if loop.form == "while":
            while arrays.is_true(self.value(loop.parts[0], scope)):
                yield
            return
        for column in arrays.grid(self.value(loop.parts[0], scope)).T:
            scope[loop.value] = arrays.settled(column.reshape(-1, 1))
            yield

    def assign(self, target: Node, value: Any, scope: Scope) -> None:
        match target:
            case Node("name", name):
                scope[name] = value
            case Node("field", field, (Node("name", name),)):
                record = self.read(name, scope) if name in scope else {}
                if isinstance(record, Parameters):
                    scope[name] = replace(record, own={**record.own, field: value})
                else:
                    scope[name] = {**(record if isinstance(record, dict) else {}), field: value}
            case Node("call", _, (Node("name", name), *indices)):
                old = self.read(name, scope) if name in scope else arrays.EMPTY
                places = self.arguments(indices, old, scope)
                scope[name] = arrays.with_entries(old, places, value, self.budget)
            case Node("number" | "binary"):
                raise ProgramError("what stands before `=` is no variable")
            case _:
                raise OutsideSubset("it assigns to something other than a variable or its entries")

    def read(self, name: str, scope: Scope) -> Any:
        if name in scope:
            if isinstance(scope[name], Unknown):
                raise OutsideSubset(f"`{name}` has no value here, because {scope[name].reason}")
            return scope[name]
        if name == "end" and self.ends:
            return self.ends[-1]
        if name in self.definitions:
            return self.apply(_Handle(name), [])[0]
        if name in CONSTANTS:
            return CONSTANTS[name]
        if self.parameters.declared(name):
            return self.parameters.get(name)
        if name in ("params", "p"):
            return self.parameters
        if name in ("nargin", "nargout", "rand", "randn", "struct", "i", "j", "e"):
            raise OutsideSubset(f"it uses `{name}`")
        raise ProgramError(f"`{name}` is used before it has a value")

    def value(self, node: Node, scope: Scope) -> Any:
        self.budget.spend()
        if node.form == "number":
            return float(node.value)
        if node.form == "name":
            return self.read(node.value, scope)
        match node.form, node.parts:
            case "binary", (left, right) if node.value in ("&&", "||"):
                first = arrays.is_true(self.value(left, scope))
                decided = first == (node.value == "||")
                return first if decided else arrays.is_true(self.value(right, scope))
            case "binary", (left, right):
                operands = self.value(left, scope), self.value(right, scope)
                return arrays.binary(node.value, *operands, self.budget)
            case "unary", (operand,):
                return self.unary(node.value, self.value(operand, scope))
            case "call", _:
                return self.results(node, scope)[0]
            case "field", (owner,):
                return _field(self.value(owner, scope), node.value)
            case "matrix", rows:
                table = [[self.value(entry, scope) for entry in row.parts] for row in rows]
                return arrays.concatenate(table, self.budget)
            case "range", limits:
                first, *step, last = (arrays.numbers(self.value(x, scope)).item() for x in limits)
                return arrays.steps(first, step[0] if step else 1.0, last, self.budget)
            case "anonymous", _:
                return _Anonymous(node, dict(scope))
            case "handle", _:
                return _Handle(node.value)
            case "all", _:
                return arrays.ALL
        return node.value

    def unary(self, mark: str, operand: Any) -> Any:
        if mark == "+":
            return operand
        if mark == "'":
            return arrays.settled(arrays.grid(operand).T)
        if mark == "-":
            return arrays.binary("*", -1.0, operand, self.budget)
        return arrays.binary("==", 0.0, operand, self.budget)

    def results(self, node: Node, scope: Scope) -> list[Any]:
        if node.form != "call":
            return [self.value(node, scope)]
        head, *rest = node.parts
        name = head.value
        is_function = name in self.definitions or not self.parameters.declared(name)
        if head.form == "name" and name not in scope and is_function:
            target: Any = _Handle(name)
        else:
            target = self.value(head, scope)
        return self.apply(target, self.arguments(rest, target, scope))

    def arguments(self, nodes: Sequence[Node], target: Any, scope: Scope) -> list[Any]:
        if not isinstance(target, float | np.ndarray):
            return [self.value(node, scope) for node in nodes]
        values = []
        for axis, node in enumerate(nodes):
            self.ends.append(arrays.extent(target, axis, len(nodes)))
            values.append(self.value(node, scope))
            self.ends.pop()
        return values

    def apply(self, target: Any, arguments: list[Any]) -> list[Any]:
        match target:
            case Input() if arguments:
                return [target.signal(arrays.numbers(arguments[0]).item())]
            case Parameters():
                raise OutsideSubset("it reads the parameters by position, not by name")
            case _Anonymous(Node(parts=(*names, body)), scope):
                given = _given([name.value for name in names], arguments)
                with self.budget.call():
                    return self.results(body, scope | given)
            case _Handle(name) if name in self.definitions:
                return self.call_definition(self.definitions[name], arguments)
            case _Handle("deal"):
                return arguments or [arrays.EMPTY]
            case _Handle("struct") if all(isinstance(name, str) for name in arguments[::2]):
                return [dict(zip(arguments[::2], arguments[1::2], strict=True))]
            case _Handle(name) if name in FUNCTIONS:
                return [call_library(name, arguments, self.budget)]
            case _Handle(name):
                raise OutsideSubset(f"it calls `{name}`")
        return [arrays.entries(target, arguments, self.budget)]

    def call_definition(self, definition: Definition, arguments: list[Any]) -> list[Any]:
        scope = _given(definition.arguments, arguments)
        with self.budget.call():
            self.run(definition.body, scope)
        if not definition.results or definition.results[0] not in scope:
            raise ProgramError(f"`{definition.name}` never gives its result a value")
        return [scope[name] for name in definition.results if name in scope]


def _given(names: Sequence[str], arguments: list[Any]) -> Scope:
    if len(arguments) > len(names):
        raise ProgramError("a function is called with too many arguments")
    return dict(zip(names, arguments, strict=False))


def _field(record: Any, name: str) -> Any:
    if isinstance(record, Parameters):
        return record.get(name)
    if not isinstance(record, dict) or name not in record:
        raise ProgramError(f"there is no field `{name}`")
    return record[name]
