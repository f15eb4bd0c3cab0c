"""The public names in TOML files: keys and their choices, asks, built-in problems, answer kinds.

No line names a class or a module, so the code may move while the lines stay.
"""

from dataclasses import fields

from dashpot.generator.assignment.file import Assignment
from dashpot.grader.credit import Policy
from dashpot.grader.kinds.table import KINDS
from dashpot.mechanics.elements import Node
from dashpot.problems.catalog import built_in
from dashpot.problems.domains.table import all_domains, all_elements
from dashpot.problems.files.description import FormulaProblem
from dashpot.problems.files.system_table import line_model
from dashpot.problems.formulas.own_questions import Details
from dashpot.problems.library import constraints
from dashpot.problems.library.pendulum_wall import options as pendulum_wall
from dashpot.problems.structures import circuits, families, lumps, varied
from dashpot.record.late import LatePolicy

DOMAINS = {name.removesuffix("s"): domain for name, domain in all_domains().items()}
PROBLEM_FILES = {"formulas": FormulaProblem} | {name: each.File for name, each in DOMAINS.items()}
OPTIONS = {
    "constraints": constraints.Options,
    "pendulum-wall": pendulum_wall.Options,
    "random-circuit": circuits.Options,
    "random-mixed": families.Options,
    "random-rotational": families.Options,
    "random-tanks": lumps.Options,
    "random-thermal": lumps.Options,
    "random-translational": families.Options,
}


def key_lines(model, prefix=""):
    """Every key that a pydantic model reads, nested ones too, and the choices that each has."""
    whole = model.model_json_schema()

    def walk(schema, path):
        if "$ref" in schema:
            schema = whole["$defs"][schema["$ref"].rpartition("/")[2]]
        for choice in schema.get("enum", ()):
            yield f"{path}={str(choice).lower() if isinstance(choice, bool) else choice}"
        for inner in (*schema.get("anyOf", ()), schema.get("items")):
            yield from walk(inner, path) if inner else ()
        if isinstance(schema.get("additionalProperties"), dict):
            yield from walk(schema["additionalProperties"], f"{path}.*")
        for key, inner in schema.get("properties", {}).items():
            place = f"{path}.{key}".lstrip(".")
            yield place + " required" * (key in schema.get("required", ()))
            yield from walk(inner, place)

    return list(walk(whole, prefix))


def assignment_lines():
    yield from (f"assignment {line}" for line in key_lines(Assignment))
    for table, policy in {"credit": Policy, "late": LatePolicy}.items():
        yield from (f"assignment {table}.{each.name}" for each in fields(policy))


def problem_lines():
    keys = {name: key_lines(model) for name, model in PROBLEM_FILES.items()}
    common = [line for line in keys["formulas"] if all(line in each for each in keys.values())]
    yield from (f"problem {line}" for line in ["from", *common, *key_lines(Details, "parts.*")])
    for name, lines in keys.items():
        yield from (f"problem ({name}) {line}" for line in lines if line not in common)
    for name, element in {**all_elements(), "node": Node}.items():
        yield from (f"problem [system] {line}" for line in key_lines(line_model(element), name))


def ask_lines():
    for system, domain in DOMAINS.items():
        for name, ask in domain.asks.items():
            yield from (f"ask ({system}) {line}" for line in [name, *key_lines(ask.Options, name)])


def built_in_lines():
    for problem in built_in():
        yield f"built-in {problem.id}"
        yield from (f"built-in {problem.id} part {name}" for name in problem.parts)
    for id, model in OPTIONS.items():
        yield from (f"built-in {id} {line}" for line in key_lines(model, "options"))
    yield from (f"problem (lumped) {line}" for line in key_lines(varied.Options, "options"))


def file_lines():
    kinds = [f"kind {name}" for name in KINDS]
    return [*assignment_lines(), *problem_lines(), *ask_lines(), *built_in_lines(), *kinds]
