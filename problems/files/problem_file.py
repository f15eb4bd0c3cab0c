"""Reads a problem's TOML file into its description, and prepares it. No code in it is run."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from dashpot.errors import InputError, suggest
from dashpot.problems import catalog
from dashpot.problems.files.description import Description, FormulaProblem, ModelledProblem
from dashpot.problems.files.pictures import file_within
from dashpot.problems.files.toml_file import check_model, read_toml
from dashpot.problems.sampling.sampled_problem import SampledProblem

MERGED_TABLES = (
    *("system", "model", "loop", "given", "nominal", "inputs"),
    *("parts", "commentary", "steps", "mistakes", "figure"),
)
MODEL_FORMS = {"equations", "transfer_function"}


def read_data(path: Path, through: tuple[Path, ...] = ()) -> tuple[dict[str, Any], list[Path]]:
    """The file's tables merged over those of its `from` problem, and the paths that were read."""
    data = read_toml(path)
    data.pop("$schema", None)
    if "from" not in data:
        return data, [path]
    base_path = _base_file(str(data.pop("from")), path.parent)
    if base_path.resolve() in (through := (*through, path.resolve())):
        raise InputError("from", "the files are taken from each other", "Remove one `from`.")
    base, paths = read_data(base_path, through)
    for own_key, other in (("figure", "picture"), ("picture", "figure")):
        if data.get(own_key):  # either takes the place of the other
            base.pop(other, None)
    merged = base | data
    for key in MERGED_TABLES:
        if isinstance(base.get(key), dict) and isinstance(data.get(key), dict):
            merged[key] = base[key] | data[key]
    if isinstance(own := data.get("model"), dict) and isinstance(base.get("model"), dict):
        # A model in the other form replaces the old one, with its inputs and its output.
        is_other = MODEL_FORMS & own.keys() and not MODEL_FORMS & own.keys() & base["model"].keys()
        merged["model"] = own if is_other else merged["model"]
    return merged, [path, *paths]


def _base_file(name: str, folder: Path) -> Path:
    if name.lower().endswith(".toml"):
        return file_within(name, folder, "from")
    if name not in (paths := catalog.files()):
        cause = f"there is no built-in problem file {name!r}"
        raise InputError("from", cause, suggest(name, list(paths)))
    return paths[name]


def problem_from_data(data: Mapping[str, Any], id: str, folder: Path = Path()) -> SampledProblem:
    if "problem" in data and "system" not in data:
        cure = "Give it to `dashpot generate`, or name one of the problems that it uses."
        raise InputError("", "this is an assignment, not a problem", cure)
    if "model" in data:
        return prepare(_given_model(data), id, folder)
    if "system" not in data:
        _refuse_system_keys(data)
        return prepare(check_model(data, FormulaProblem), id, folder)
    from dashpot.problems.files.system_table import read_system_table

    table = read_system_table(data["system"])
    written = check_model(data, table.domain.File)
    for name in sorted(written.given.keys() & table.given.keys()):
        cause = f"{name} already has a value, at {table.places[name]}"
        raise InputError(f"given.{name}", cause, "Keep one of the two.")
    written = written.model_copy(update={"given": table.given | written.given})
    written = written.model_copy(update={"system": table.domain.build(table.elements, written)})
    return prepare(written, id, folder, table.places)


def _given_model(data: Mapping[str, Any]) -> ModelledProblem:
    from dashpot.problems.domains.given.domain import DOMAIN

    if "system" in data:
        raise InputError("model", "there is a [system] too", "Keep one of the two.")
    written = check_model(data, DOMAIN.File)
    return written.model_copy(update={"system": DOMAIN.build((), written)})


def prepare(
    written: Description, id: str, folder: Path = Path(), places: Mapping[str, str] | None = None
) -> SampledProblem:
    """Checks a problem, and derives all that is the same for every student."""
    if isinstance(written, ModelledProblem):
        from dashpot.problems.systems.system_problem import system_problem

        return system_problem(written, id, folder, places)
    from dashpot.problems.formulas.formula_problem import formula_problem

    assert isinstance(written, FormulaProblem)
    return formula_problem(written, id, folder)


def _refuse_system_keys(data: Mapping[str, Any]) -> None:
    for key in (key for key in data if key not in FormulaProblem.model_fields):
        if key in (*ModelledProblem.model_fields, "zero", "keep"):
            cause = "this belongs to a problem with a [system] or a [model], and there is none"
            raise InputError(key, cause, "Add the [system] table, or remove this.")
        cure = suggest(key, [*FormulaProblem.model_fields, "system", "model"])
        raise InputError(key, f"there is no setting named {key!r} here", cure)
