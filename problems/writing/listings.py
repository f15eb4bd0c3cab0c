"""A right-hand-side function and the program that plots its solution, in MATLAB and in Python."""

import keyword
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from dashpot.notation import tree
from dashpot.notation.printers.printing import to_text
from dashpot.notation.tree import Tree
from dashpot.notation.values.evaluation import RECIPROCALS, evaluate
from dashpot.problems.writing.bridge import reread

Piece = tuple[str, str]  # of an input: when it starts, and its formula in t
INVERSES = ("sin", "cos", "tan", "sinh", "cosh", "tanh")
FUNCTIONS = (*INVERSES, "sqrt", "exp", "abs", "sign", "log", "max")
RESERVED = {"t", "y", "params", "dydt", "np", "rhs", "end", "solved", *FUNCTIONS, *keyword.kwlist}
CALL = re.compile(r"\b(?!max\()(\w+)\(")
IN_NUMPY = {f"a{name}": f"arc{name}" for name in INVERSES} | {"atan2": "arctan2"}
NAMES_ON_A_LINE = 3
STEPS = 400  # at least, over the whole run, so that no corner of an input is stepped over

STOPPED = 'print(f"Stopped at t = {run.t[-1]:.4g} s. Use tanh in place of sign.")'


@dataclass(frozen=True)
class Program:
    """All that a listing needs: the equations, the inputs and the run, in one student's numbers."""

    constants: Mapping[str, float]  # in SI
    inputs: Mapping[str, Sequence[Piece]]  # and their rates, where the equations need them
    states: Sequence[str]
    rates: Sequence[Tree]  # in the constants, the inputs and the states
    coupled: Mapping[str, Sequence[Tree]]  # derivatives to solve for: a row of factors, its sum
    start: Sequence[float]
    until: float
    plotted: Sequence[int]  # which states
    is_stiff: bool = False
    guards_roots: bool = False  # against an argument that a step takes just below zero
    creep: float = 0.0  # if it is above zero, sign(v) is written tanh(v/creep)


def field_name(name: str) -> str:
    """A constant's name as a field of `params`: `M_1` is `M1`, as people type it."""
    return re.sub(r"_(?=\d+$)", "", name)


def matlab_function(program: Program, filled: bool) -> str:
    lines = ["function dydt = rhs(t, y, params)", f"% y = [{'; '.join(program.states)}]"]
    for names in _rows(list(program.constants)):
        lines.append(" ".join(f"{_local(name)} = params.{field_name(name)};" for name in names))
    for name, pieces in program.inputs.items():
        if not filled:
            lines.append(f"{_local(name)} = 0;  % replace with {name} at time t")
            continue
        branches = list(_branches(pieces))
        if len(branches) == 1:
            lines.append(f"{_local(name)} = {_matlab(branches[0][1], program)};")
            continue
        for index, (limit, formula) in enumerate(branches):
            lines.append(f"{'elseif' if index else 'if'} t < {limit}" if limit else "else")
            lines.append(f"    {_local(name)} = {_matlab(formula, program)};")
        lines.append("end")
    if filled and program.coupled:
        factors, sums = _system(program, _matlab, ";\n          ", "{}")
        lines += [f"solved = [{factors}] \\ ...", f"         [{sums}];"]
    if filled:
        rows = ";\n        ".join(_matlab(rate, program) for rate in program.rates)
        lines.append(f"dydt = [{rows}];")
    else:
        lines.append(f"dydt = zeros({len(program.states)}, 1);  % replace with the rates of y")
    return "\n".join([*lines, "end"])


def matlab_script(program: Program) -> str:
    lines = [
        " ".join(f"params.{field_name(name)} = {program.constants[name]:.10g};" for name in names)
        for names in _rows(list(program.constants))
    ]
    solver = "ode15s" if program.is_stiff else "ode45"
    columns = " ".join(str(index + 1) for index in program.plotted)
    labels = ", ".join(f"'{program.states[index]}'" for index in program.plotted)
    return "\n".join([
        *lines,
        f"y0 = [{'; '.join(f'{value:.10g}' for value in program.start)}];",
        f"options = odeset('MaxStep', {program.until / STEPS:g}, 'RelTol', 1e-8, 'AbsTol', 1e-10);",
        *["options = odeset(options, 'InitialSlope', rhs(0, y0, params));"] * program.is_stiff,
        f"[t, y] = {solver}(@(t, y) rhs(t, y, params), [0 {program.until:g}], y0, options);",
        f"plot(t, y(:, [{columns}])); xlabel('t (s)'); legend({labels});",
    ])  # fmt: skip


def python_function(program: Program, filled: bool) -> str:
    lines = [f"# y = [{', '.join(program.states)}]"]
    for names in _rows(list(program.constants)):
        fields = ", ".join(f'params["{field_name(name)}"]' for name in names)
        lines.append(f"{', '.join(map(_local, names))} = {fields}")
    for name, pieces in program.inputs.items():
        if not filled:
            lines.append(f"{_local(name)} = 0  # replace with {name} at time t")
            continue
        branches = list(_branches(pieces))
        if len(branches) == 1:
            lines.append(f"{_local(name)} = {_python(branches[0][1], program)}")
            continue
        for index, (limit, formula) in enumerate(branches):
            lines.append(f"{'elif' if index else 'if'} t < {limit}:" if limit else "else:")
            lines.append(f"    {_local(name)} = {_python(formula, program)}")
    if filled and program.coupled:
        factors, sums = _system(program, _python, ",\n         ", "[{}]")
        lines += ["solved = np.linalg.solve(", f"    [{factors}],", f"    [{sums}],", ")"]
    if filled:
        lines += ["return [", *(f"    {_python(rate, program)}," for rate in program.rates), "]"]
    else:
        zeros = ", ".join("0" * len(program.states))
        lines.append(f"return [{zeros}]  # replace with the rates of y")
    return "\n    ".join(["def rhs(t, y, params):", *lines])


def python_script(program: Program, filled: bool) -> str:
    values = ",\n              ".join(
        ", ".join(f"{field_name(name)}={program.constants[name]:.10g}" for name in names)
        for names in _rows(list(program.constants), 2 * NAMES_ON_A_LINE + 1)
    )
    if any(keyword.iskeyword(name) for name in program.constants):
        pairs = (f'"{field_name(name)}": {at:.10g}' for name, at in program.constants.items())
        values = f"{{{', '.join(pairs)}}}"
    labels = ", ".join(f'"{program.states[index]}"' for index in program.plotted)
    start = ", ".join(f"{value:.10g}" for value in program.start)
    function, method = python_function(program, filled), ' method="Radau",' * program.is_stiff
    return "\n".join([
        "import matplotlib.pyplot as plt",
        *["import numpy as np"] * _needs_numpy(program),
        "from scipy.integrate import solve_ivp",
        "",
        function,
        "",
        f"params = dict({values})",
        f"run = solve_ivp(rhs, (0, {program.until:g}), [{start}], args=(params,),{method}",
        f"                max_step={program.until / STEPS / 4:g}, rtol=1e-8, atol=1e-10)",
        *["if not run.success:", f"    {STOPPED}"] * bool(program.creep),
        f"plt.plot(run.t, run.y[{list(program.plotted)}].T)",
        f'plt.xlabel("t (s)"); plt.legend([{labels}]); plt.show()',
    ])  # fmt: skip


def _needs_numpy(program: Program) -> bool:
    formulas = [text for pieces in program.inputs.values() for _, text in pieces]
    calls = any(
        re.search(r"\w\(|\bpi\b", text) for text in (*formulas, *map(to_text, program.rates))
    )
    return calls or bool(program.coupled)


def _system(
    program: Program, code: Callable[[Tree, Program], str], between: str, row: str
) -> tuple[str, str]:
    """The rows of the matrix and of the right side of the coupled equations."""
    rows = [[code(each, program) for each in row] for row in program.coupled.values()]
    factors = (row.format(", ".join(each[:-1])) for each in rows)
    return between.join(factors), between.join(each[-1] for each in rows)


def _rows(names: Sequence[str], width: int = NAMES_ON_A_LINE) -> list[Sequence[str]]:
    return [names[index : index + width] for index in range(0, len(names), width)]


def _local(name: str) -> str:
    local = field_name(name.rstrip("'")) + ("", "_dot", "_ddot", "_dddot")[name.count("'")]
    return f"{local}_" if local in RESERVED else local


def _branches(pieces: Sequence[Piece]) -> Iterator[tuple[str, Tree]]:
    """Each formula, with the time before which it holds; the last has none."""
    starts = [start for start, _ in pieces]
    formulas = [reread(text) for _, text in pieces]
    if starts[0] != "0":
        yield starts[0], tree.number(0)
    yield from zip([*starts[1:], ""], formulas, strict=True)


def _code(formula: Tree, program: Program, entry: str, first: int) -> str:
    names = {name: _local(name) for name in (*program.constants, *program.inputs)}
    for vector, members in (("y", program.states), ("solved", program.coupled)):
        names |= {name: vector + entry.format(index) for index, name in enumerate(members, first)}
    names |= {"ln": "log"} if "ln" not in names else {}
    text = to_text(_for_a_solver(formula, program))
    text = re.sub(r"(?<![\d.])[A-Za-z]\w*'*", lambda found: names.get(found[0], found[0]), text)
    return text.replace("max(", "max(0, ")


def _for_a_solver(formula: Tree, program: Program) -> Tree:
    """The formula in functions that both languages have, and with its guards. `max` is with 0."""
    node = tree.rebuild(formula, lambda child: _for_a_solver(child, program))
    moves = _has_state(node, program)
    match node:
        case tree.Call("heaviside", argument):
            sign = _for_a_solver(tree.Call("sign", argument), program)
            return tree.Quotient(tree.Sum((tree.number(1), sign)), tree.number(2))
        case tree.Call(function, argument) if function in RECIPROCALS:
            return tree.Quotient(tree.number(1), tree.Call(RECIPROCALS[function], argument))
        case tree.Call("sign", argument) if moves and program.creep:
            return tree.Call("tanh", tree.Quotient(argument, tree.Number(f"{program.creep:g}")))
        case tree.Call("sqrt", base) if moves and program.guards_roots:
            return tree.Call("sqrt", _not_negative(base))
        case tree.Power(base, power) if program.guards_roots and _has_state(base, program):
            is_fixed = {*map(str, tree.symbols_in(power))} <= program.constants.keys()
            is_whole = is_fixed and evaluate(power, program.constants) % 1 == 0
            return node if is_whole else tree.Power(_not_negative(base), power)
    return node


def _has_state(formula: Tree, program: Program) -> bool:
    return any(str(each) in program.states for each in tree.symbols_in(formula))


def _not_negative(base: Tree) -> Tree:
    return (
        base if isinstance(base, tree.Call) and base.function == "abs" else tree.Call("max", base)
    )


def _matlab(formula: Tree, program: Program) -> str:
    return _code(formula, program, "({})", 1)


def _python(formula: Tree, program: Program) -> str:
    code = _code(formula, program, "[{}]", 0).replace("^", "**")
    code = re.sub(r"\bpi\b", "np.pi", code)
    return CALL.sub(lambda found: f"np.{IN_NUMPY.get(found[1], found[1])}(", code)
