"""The JSON Schema of a problem file, made from the models that read it."""

from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import models_json_schema

from dashpot.mechanics.elements import Node
from dashpot.problems.domains.table import all_domains, all_elements
from dashpot.problems.files.description import FormulaProblem
from dashpot.problems.files.system_table import line_model
from dashpot.problems.formulas.own_questions import Details

DIALECT = "https://json-schema.org/draft/2020-12/schema"
Schema = dict[str, Any]


def problem_schema() -> Schema:
    domains = all_domains().values()
    lines = [line_model(element) for element in (*all_elements().values(), Node)]
    options = [(name, ask.Options) for domain in domains for name, ask in domain.asks.items()]
    files: list[Any] = [FormulaProblem, *(domain.File for domain in domains)]
    models: list[Any] = [*files, Details, *lines, *(model for _, model in options)]
    references, shared = models_json_schema([(model, "validation") for model in models])
    definitions = shared["$defs"]

    def reference(model: type[BaseModel]) -> Schema:
        return references[model, "validation"]

    def keys(model: type[BaseModel]) -> Schema:
        return definitions[reference(model)["$ref"].rpartition("/")[2]]["properties"]

    properties = {name: schema for file in files for name, schema in keys(file).items()}
    properties["from"] = {"type": "string", "description": "A problem to start from."}
    properties["system"] = {
        "type": "object",
        "description": "One line for each element.",
        "additionalProperties": {"anyOf": [reference(line) for line in lines]},
    }
    # An ask's option may have the name of an own question's, as `form` does.
    own = {"$ref": "#/$defs/Part", "properties": keys(Details)}
    by_ask: Schema = {name: own | {"properties": dict(keys(Details))} for name, _ in options}
    for name, model in options:
        by_ask[name]["properties"] |= keys(model)
    for table in (properties, definitions["Section"]["properties"]):
        table["parts"] = table["parts"] | {"properties": by_ask, "additionalProperties": own}
        part = {"anyOf": [{"enum": list(by_ask)}, {"type": "string"}]}
        table["ask"] = {"type": "array", "items": part, "description": "The parts, in order."}
    for file in files:
        definitions.pop(file.__name__, None)
    return {
        "$schema": DIALECT,
        "title": "A dashpot problem",
        "type": "object",
        "properties": properties,
        "additionalProperties": False,
        "anyOf": [{"required": ["title"]}, {"required": ["from"]}],
        "$defs": definitions,
    }


def schema_of(model: type[BaseModel]) -> Schema:
    return {"$schema": DIALECT, **model.model_json_schema()}
