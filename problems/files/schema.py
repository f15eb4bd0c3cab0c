"""The JSON Schema of a problem file, made from the models that read it."""

from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import models_json_schema

from dashpot.mechanics.elements import KINDS, Node
from dashpot.problems.asks.table import ASKS
from dashpot.problems.domains.linkages.beats import ResponseOptions
from dashpot.problems.domains.linkages.domain import ASKS as LINKAGE_ASKS
from dashpot.problems.files.description import FormulaProblem
from dashpot.problems.files.problem_file import SystemFile
from dashpot.problems.files.system_table import line_model
from dashpot.problems.formulas.own_questions import Details
from dashpot.problems.planar.description import LinkageFile

DIALECT = "https://json-schema.org/draft/2020-12/schema"
Schema = dict[str, Any]


def problem_schema() -> Schema:
    elements: list[Any] = [*KINDS.values(), Node]
    lines = [line_model(element) for element in elements]
    options = {name: ask.Options for name, ask in ASKS.items()}
    models: list[Any] = [SystemFile, LinkageFile, FormulaProblem, Details, ResponseOptions]
    models += [*lines, *options.values()]
    references, shared = models_json_schema([(model, "validation") for model in models])
    definitions = shared["$defs"]

    def reference(model: type[BaseModel]) -> Schema:
        return references[model, "validation"]

    def keys(model: type[BaseModel]) -> Schema:
        return definitions[reference(model)["$ref"].rpartition("/")[2]]["properties"]

    properties = keys(FormulaProblem) | keys(LinkageFile) | keys(SystemFile)
    properties["from"] = {"type": "string", "description": "A problem to start from."}
    properties["system"] = {
        "type": "object",
        "description": "One line for each body, connector and input.",
        "additionalProperties": {"anyOf": [reference(line) for line in lines]},
    }
    definitions["Part"]["properties"] |= keys(Details) | keys(ResponseOptions)
    part = {"$ref": "#/$defs/Part"}
    by_ask = {name: part | {"properties": keys(model)} for name, model in options.items()}
    for table in (properties, definitions["Section"]["properties"]):
        table["parts"] = table["parts"] | {"properties": by_ask}
        name = {
            "anyOf": [{"enum": list(dict.fromkeys([*ASKS, *LINKAGE_ASKS]))}, {"type": "string"}]
        }
        table["ask"] = {"type": "array", "items": name, "description": "The parts, in order."}
    del definitions["SystemFile"], definitions["LinkageFile"], definitions["FormulaProblem"]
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
