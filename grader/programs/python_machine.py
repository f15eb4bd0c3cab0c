"""Interprets Python's statements and expressions. Anything not listed here is refused."""

import ast
from collections import ChainMap
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from dashpot.grader.programs import python_library as library
from dashpot.grader.programs.runtime import (
    Budget,
    Input,
    OutsideSubset,
    Parameters,
    ProgramError,
    Unknown,
)

Scope = ChainMap[str, Any]
_MODULES = ("np", "numpy", "math")
_SPECIAL = ("piecewise", "interp1d")


@dataclass(frozen=True)
class Function:
    node: ast.FunctionDef | ast.Lambda
    defaults: list[Any]
    scope: Scope


@dataclass(frozen=True)
class _Library:
    """A function of the library, with the array whose method it is."""

    function: Callable[..., Any]
    owner: tuple[Any, ...] = ()


@dataclass(frozen=True)
class _Special:
    """A function of the library that takes or gives a function."""

    name: str


class _Module:
    """numpy, numpy.linalg or math."""


class Leave(Exception):
    """A `return`."""

    def __init__(self, value: Any) -> None:
        self.value = value


class Machine:
    def __init__(self, parameters: Parameters, budget: Budget) -> None:
        self.parameters = parameters
        self.budget = budget

    def run(self, statements: Sequence[ast.stmt], scope: Scope) -> None:
        for statement in statements:
            self.budget.spend()
            place = f"line {statement.lineno}"
            try:
                self.statement(statement, scope)
            except LookupError:
                raise ProgramError(f"{place} has an index or key that does not exist") from None
            except ValueError:
                raise ProgramError(f"the sizes of the arrays in {place} disagree") from None
            except ArithmeticError:
                raise ProgramError(f"{place} divides by zero or overflows") from None
            except TypeError:
                raise OutsideSubset(f"{place} mixes values of different types") from None

    def statement(self, node: ast.stmt, scope: Scope) -> None:
        match node:
            case ast.Assign(targets, source):
                value = self.value(source, scope)
                for target in targets:
                    self.assign(target, value, scope)
            case ast.AnnAssign(target, _, source) if source:
                self.assign(target, self.value(source, scope), scope)
            case ast.AugAssign(target, operator, source):
                old = self.value(target, scope)
                new = library.binary(type(operator), old, self.value(source, scope), self.budget)
                if isinstance(old, np.ndarray | list):  # these change in place
                    old[:] = new
                    new = old
                self.assign(target, new, scope)
            case ast.Return(source):
                raise Leave(source and self.value(source, scope))
            case ast.If(condition, body, otherwise):
                self.run(body if self.is_true(condition, scope) else otherwise, scope)
            case ast.For(target, source, body, []):
                for entry in self.entries(self.value(source, scope)):
                    self.assign(target, entry, scope)
                    self.run(body, scope)
            case ast.FunctionDef(name=name, decorator_list=[]):
                scope[name] = self.function(node, scope)
            case ast.Import() | ast.ImportFrom():
                scope.update(_imported(node))
            case ast.Pass() | ast.Expr(ast.Constant() | ast.Call(ast.Name("print"))):
                pass
            case ast.Global(names) if not any(name in scope for name in names):
                pass
            case ast.Expr(source):
                self.value(source, scope)
            case _:
                raise OutsideSubset(f"line {node.lineno} uses `{type(node).__name__.lower()}`")

    def assign(self, target: ast.expr, value: Any, scope: Scope) -> None:
        match target:
            case ast.Name(name):
                scope[name] = value
            case ast.Tuple(targets) | ast.List(targets):
                for inner, entry in zip(targets, self.entries(value), strict=True):
                    self.assign(inner, entry, scope)
            case ast.Subscript(owner, index):
                container = self.value(owner, scope)
                if not isinstance(container, list | dict | np.ndarray):
                    raise OutsideSubset("it changes something other than a list or an array")
                if not isinstance(container, dict):
                    self.budget.allocate(library.size_of(value, self.budget) + len(container))
                container[self.index(index, scope)] = value
            case _:
                raise OutsideSubset("it assigns to something other than a variable or its entries")

    def read(self, name: str, scope: Scope) -> Any:
        if name in scope:
            if isinstance(scope[name], Unknown):
                raise OutsideSubset(f"`{name}` has no value here, because {scope[name].reason}")
            return scope[name]
        if name in _MODULES:
            return _Module()
        if name in library.BUILT_INS:
            return _Library(library.BUILT_INS[name])
        if self.parameters.declared(name):
            return self.parameters.get(name)
        if name in library.MODULE_FUNCTIONS or name in library.CONSTANTS or name in _SPECIAL:
            return _member(name)
        if name in ("params", "p"):
            return self.parameters
        raise ProgramError(f"`{name}` is used before it has a value")

    def value(self, node: ast.expr, scope: Scope) -> Any:
        self.budget.spend()
        match node:
            case ast.Name(name):
                return self.read(name, scope)
            case ast.BinOp(left, operator, right):
                operands = self.value(left, scope), self.value(right, scope)
                return library.binary(type(operator), *operands, self.budget)
            case ast.Constant(value) if isinstance(value, int | float | str | None):
                return value
            case ast.Subscript(owner, index):
                return _entry(self.value(owner, scope), self.index(index, scope), self.budget)
            case ast.UnaryOp(ast.Not(), operand):
                return not self.is_true(operand, scope)
            case ast.UnaryOp(ast.USub(), operand):
                return library.negated(self.value(operand, scope), self.budget)
            case ast.UnaryOp(ast.UAdd(), operand):
                return self.value(operand, scope)
            case ast.Compare():
                return self.compare(node, scope)
            case ast.BoolOp(operator, operands):
                for operand in operands:
                    value = self.value(operand, scope)
                    if bool(value) == isinstance(operator, ast.Or):
                        break
                return value
            case ast.IfExp(condition, then, otherwise):
                return self.value(then if self.is_true(condition, scope) else otherwise, scope)
            case ast.List(entries):
                return [self.value(entry, scope) for entry in entries]
            case ast.Tuple(entries):
                return tuple(self.value(entry, scope) for entry in entries)
            case ast.Dict(names, entries) if all(names):
                pairs = zip(filter(None, names), entries, strict=True)
                return {self.index(name, scope): self.value(entry, scope) for name, entry in pairs}
            case ast.ListComp(entry, [loop]) | ast.GeneratorExp(entry, [loop]) if not loop.ifs:
                return list(self.comprehension(entry, loop, scope.new_child()))
            case ast.Lambda():
                return self.function(node, scope)
            case ast.Attribute(owner, name):
                return _attribute(self.value(owner, scope), name)
            case ast.Call():
                return self.call_node(node, scope)
        raise OutsideSubset(
            f"line {node.lineno} uses an expression of the kind {type(node).__name__}"
        )

    def is_true(self, node: ast.expr, scope: Scope) -> bool:
        return bool(self.value(node, scope))

    def compare(self, node: ast.Compare, scope: Scope) -> Any:
        left = self.value(node.left, scope)
        for operator, operand in zip(node.ops, node.comparators, strict=True):
            right = self.value(operand, scope)
            result = library.binary(type(operator), left, right, self.budget)
            if len(node.ops) > 1 and not result:
                break
            left = right
        return result

    def index(self, node: ast.expr, scope: Scope) -> Any:
        if isinstance(node, ast.Slice):
            limits = (node.lower, node.upper, node.step)
            return slice(*(limit and self.index(limit, scope) for limit in limits))
        if isinstance(node, ast.Tuple) and len(node.elts) == 2:
            return tuple(self.index(part, scope) for part in node.elts)
        value = self.value(node, scope)
        if not isinstance(value, int | np.integer | str):
            raise OutsideSubset(f"line {node.lineno} has an index that is not an integer")
        return value

    def entries(self, value: Any) -> list[Any]:
        if isinstance(value, Parameters):
            raise OutsideSubset("it reads the parameters by position, not by name")
        if not isinstance(value, list | tuple | range | np.ndarray):
            raise TypeError
        self.budget.spend(len(value))
        return list(value)

    def comprehension(
        self, entry: ast.expr, loop: ast.comprehension, scope: Scope
    ) -> Iterator[Any]:
        for value in self.entries(self.value(loop.iter, scope)):
            self.assign(loop.target, value, scope)
            yield self.value(entry, scope)

    def function(self, node: ast.FunctionDef | ast.Lambda, scope: Scope) -> Function:
        arguments = node.args
        if arguments.vararg or arguments.kwarg or arguments.kwonlyargs or arguments.posonlyargs:
            raise OutsideSubset(f"the function in line {node.lineno} has * or / in its arguments")
        return Function(node, [self.value(entry, scope) for entry in arguments.defaults], scope)

    def call_node(self, node: ast.Call, scope: Scope) -> Any:
        arguments = [self.value(argument, scope) for argument in node.args]
        options = {option.arg or "**": self.value(option.value, scope) for option in node.keywords}
        match node.func:
            case ast.Name("dict") if not arguments:
                return options
            case ast.Attribute(owner, "append") if len(arguments) == 1:
                target = self.value(owner, scope)
                if isinstance(target, list):
                    return target.append(arguments[0])
        try:
            function = self.value(node.func, scope)
        except ProgramError:
            if isinstance(node.func, ast.Name):
                raise OutsideSubset(f"it calls `{node.func.id}`") from None
            raise
        return self.call(function, arguments, options)

    def call(self, function: Any, arguments: list[Any], options: dict[str, Any]) -> Any:
        match function:
            case Function():
                return self.call_function(function, arguments, options)
            case _Special("piecewise") if len(arguments) == 3 and not options:
                return self.piecewise(*arguments)
            case _Special("interp1d"):
                return _Library(library.interpolator(self.budget, *arguments, **options))
            case _Special(name):
                raise OutsideSubset(f"it gives `{name}` further arguments")
            case Input() if arguments:
                return function.signal(float(arguments[0]))
            case _Library(call, owner) if all(name in library.KEYWORDS for name in options):
                if "dtype" in options:
                    options = options | {"dtype": _number_type(options["dtype"])}
                self.budget.allocate(library.size_of([*owner, *arguments], self.budget))
                return call(self.budget, *owner, *arguments, **options)
            case _Library():
                raise OutsideSubset(f"it uses the option `{next(iter(options))}`")
        raise ProgramError(
            "it calls a number or an array (an entry is y[0], and a product needs *)"
        )

    def piecewise(self, at: Any, conditions: Any, pieces: Any) -> Any:
        """NumPy's, at one time: the last condition that holds wins, and a spare piece is `else`."""
        conditions, pieces = self.entries(conditions), self.entries(pieces)
        if not isinstance(at, float) or any(
            library.size_of(c, self.budget) != 1 for c in conditions
        ):
            raise OutsideSubset("it uses `piecewise` on something other than one float")
        if len(pieces) - len(conditions) not in (0, 1):
            raise ProgramError("`piecewise` needs one piece for each condition")
        holding = [piece for holds, piece in zip(conditions, pieces, strict=False) if holds]
        piece = [0.0, *pieces[len(conditions) :], *holding][-1]
        value = self.call(piece, [at], {}) if isinstance(piece, Function | _Library) else piece
        return np.float64(float(value))

    def call_function(
        self, function: Function, arguments: list[Any], options: dict[str, Any]
    ) -> Any:
        node = function.node
        names = [argument.arg for argument in node.args.args]
        given = dict(zip(reversed(names), reversed(function.defaults), strict=False))
        given |= dict(zip(names, arguments, strict=False)) | options
        if len(arguments) > len(names) or set(given) != set(names):
            raise ProgramError(f"the function in line {node.lineno} gets the wrong arguments")
        body = node.body
        if isinstance(body, ast.expr):
            body = [ast.Return(body, lineno=node.lineno)]
        with self.budget.call():
            try:
                self.run(body, function.scope.new_child(given))
            except Leave as leaving:
                return leaving.value
        return None


def _imported(node: ast.Import | ast.ImportFrom) -> dict[str, Any]:
    names: dict[str, Any] = {}
    for alias in node.names:
        module = node.module or "" if isinstance(node, ast.ImportFrom) else alias.name
        name = alias.asname or alias.name.partition(".")[0]
        known = alias.name in (*library.MODULE_FUNCTIONS, *library.CONSTANTS, "piecewise")
        if (module, alias.name) == ("scipy.interpolate", "interp1d"):
            names[name] = _member(alias.name)
        elif module.partition(".")[0] not in _MODULES:
            names[name] = Unknown(f"it comes from {module}")
        elif isinstance(node, ast.Import) or alias.name == "linalg":
            names[name] = _Module()
        else:
            names[name] = _member(alias.name) if known else Unknown(f"it comes from {module}")
    return names


def _member(name: str) -> Any:
    if name in library.MODULE_FUNCTIONS:
        return _Library(library.MODULE_FUNCTIONS[name])
    if name in library.CONSTANTS:
        return library.CONSTANTS[name]
    if name in _SPECIAL:
        return _Special(name)
    raise OutsideSubset(f"it uses `{name}`")


def _attribute(owner: Any, name: str) -> Any:
    match owner:
        case Parameters():
            return owner.get(name)
        case _Module() if name != "interp1d":  # which is SciPy's
            return owner if name == "linalg" else _member(name)
        case np.ndarray() if name in ("T", "size", "shape"):
            return {"T": owner.T, "size": owner.size, "shape": owner.shape}[name]
        case np.ndarray() if name in library.ARRAY_METHODS:
            return _Library(library.ARRAY_METHODS[name], (owner,))
    raise OutsideSubset(f"it uses `.{name}`")


def _entry(owner: Any, index: Any, budget: Budget) -> Any:
    if isinstance(owner, Parameters):
        if not isinstance(index, str):
            raise OutsideSubset("it reads the parameters by position, not by name")
        return owner.get(index)
    if not isinstance(owner, list | tuple | dict | np.ndarray):
        raise ProgramError("it takes an entry of something that is not a list or an array")
    if isinstance(index, slice):
        budget.allocate(len(owner))
    return owner[index]


def _number_type(dtype: Any) -> type:
    if dtype is float or dtype == _Library(library.BUILT_INS["float"]):
        return float
    raise OutsideSubset("it makes an array of a type other than float")
