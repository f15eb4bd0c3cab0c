"""The package's source as syntax trees, and the graph of its imports."""

import ast
import graphlib
import tomllib
from functools import cache
from itertools import accumulate
from pathlib import Path

ROOT = Path(__file__).parent.parent


def packages(root=ROOT):
    """The top-level folders that install as `dashpot.*`."""
    settings = tomllib.loads((root / "pyproject.toml").read_text(encoding="utf-8"))
    return sorted(settings["tool"]["setuptools"]["package-dir"].values())


@cache
def modules(root=ROOT):
    """Each module's syntax tree, by its dotted name."""
    return {
        ".".join(("dashpot", *path.relative_to(root).with_suffix("").parts)).removesuffix(
            ".__init__"
        ): ast.parse(path.read_bytes())
        for package in packages(root)
        for path in sorted((root / package).rglob("*.py"))
    }


def imported_names(tree):
    """The dotted names in a module's import statements, wherever they stand."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"line {node.lineno} has a relative import"
            yield from (node.module, *(f"{node.module}.{alias.name}" for alias in node.names))


def needed_names(tree, trees):
    """Also the modules that it may load by name.

    Those are any that this module, or one it imports, spells. If it searches a folder, they are
    all that define the constant which it takes from each.
    """
    names = list(imported_names(tree))
    nodes = list(ast.walk(tree))
    used = {getattr(node, "id", getattr(node, "attr", "")) for node in nodes}
    if "iter_modules" in used:
        taken = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
        names += [name for name, other in trees.items() if taken & constants_of(other)]
    if used & {"import_module", "resolve_name"}:
        nodes += [node for name in names if name in trees for node in ast.walk(trees[name])]
        names += [n.value for n in nodes if isinstance(n, ast.Constant) and n.value in trees]
    return names


def constants_of(tree):
    targets = (each for node in tree.body for each in getattr(node, "targets", ()))
    return {name for each in targets if (name := getattr(each, "id", "")).isupper()}


def import_graph(trees):
    """The modules that each one needs.

    Importing `a.b.c` also runs the `__init__` of `a` and of `a.b`. That counts, except for a
    package that the importer lies in and does not name: Python has begun that one already.
    """
    graph = {}
    for module, tree in trees.items():
        needed = set()
        for name in needed_names(tree, trees):
            parents = accumulate(name.split("."), "{}.{}".format)
            needed |= {name, *(each for each in parents if not module.startswith(f"{each}."))}
        graph[module] = (needed & trees.keys()) - {module}
    return graph


def import_cycles(trees):
    """Cycles of imports, each in the order of importing. None is left once all these are cut."""
    graph = {module: sorted(needed) for module, needed in import_graph(trees).items()}
    cycles = []
    while True:
        try:
            graphlib.TopologicalSorter(graph).prepare()
        except graphlib.CycleError as error:
            cycles.append(error.args[1][::-1])
            graph[cycles[-1][0]].remove(cycles[-1][1])
        else:
            return cycles


def global_caches(tree):
    """The name of each global `cache` or `lru_cache`, with the function that it decorates."""

    def is_cache(node):
        while isinstance(node, ast.Call):
            node = node.func
        return getattr(node, "id", getattr(node, "attr", "")) in ("cache", "lru_cache")

    def outside_functions(node):
        yield node
        if not isinstance(node, ast.FunctionDef):
            for child in ast.iter_child_nodes(node):
                yield from outside_functions(child)

    for node in outside_functions(tree):
        if isinstance(node, ast.FunctionDef) and any(map(is_cache, node.decorator_list)):
            yield node.name, node
        elif isinstance(node, ast.Assign) and isinstance(node.value, ast.Call):
            yield from [(ast.unparse(node.targets[0]), None)] * is_cache(node.value)
