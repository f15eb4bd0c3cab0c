"""Loads a problem file with the options that an assignment gives it."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from dashpot.errors import InputError, blaming
from dashpot.problems import catalog
from dashpot.problems.files.description import Part
from dashpot.problems.files.problem_file import problem_from_data, read_data
from dashpot.problems.files.toml_file import Strict, check_model
from dashpot.problems.variant import Problem


class PartsOption(Strict):
    parts: dict[str, Part]


def load_file(path: Path, options: Mapping[str, Any]) -> Problem:
    with blaming(path.stem if catalog.LIBRARY in path.parents else path):
        data, paths = read_data(path)
        options = dict(options)
        _lay_settings_over(data, options.pop("parts", {}))
        if not options:
            return problem_from_data(data, path.stem, path.parent).read_from(*paths)
        if "system" not in data:
            raise InputError("options", "this problem's only option is parts", "Remove the others.")
        from dashpot.problems.structures.varied import varied_problem

        return varied_problem(data, path.stem, options, *paths)


def _lay_settings_over(data: dict[str, Any], settings: object) -> None:
    """Merges the option `parts` into the settings of the file's parts, in every section."""
    chosen = check_model({"parts": settings}, PartsOption, "options").parts
    sections = data.get("section")
    for table in (data, *(sections if isinstance(sections, list) else ())):
        parts = table.get("parts", {}) if isinstance(table, dict) else None
        if not isinstance(parts, dict):
            continue  # reported when the file is checked
        for name, part in chosen.items():
            if (table is data or name in parts) and isinstance(parts.get(name, {}), dict):
                parts[name] = parts.get(name, {}) | part.model_dump(exclude_unset=True)
                table["parts"] = parts
