"""A vertical take-off aircraft, derived from the list of its ports, and a spinning rocket."""

from collections.abc import Mapping
from typing import Any

from dashpot.errors import InputError
from dashpot.problems.files.description import FormulaProblem
from dashpot.problems.files.toml_file import check_model
from dashpot.problems.formulas.formula_problem import prepare_formulas
from dashpot.problems.library.variable_mass.sections import in_sections
from dashpot.problems.library.variable_mass.spatial import data, wording
from dashpot.problems.library.variable_mass.spatial.commentary import commentary_of
from dashpot.problems.library.variable_mass.spatial.options import (
    Layout,
    Options,
    names_in,
    read_layout,
)
from dashpot.problems.library.variable_mass.spatial.parts import Derivation
from dashpot.problems.sampling.sampled_problem import SampledProblem
from dashpot.problems.writing.bridge import to_text


def build(options: Mapping[str, Any]) -> SampledProblem:
    chosen = check_model(options, Options, "options")
    layout = read_layout(chosen)
    derived = Derivation.of(layout)
    steps, asked = derived.steps(), derived.step_parts()
    for name in {*layout.own} & {*steps, "M", "t"}:
        cause = f"{name} has another meaning in this problem"
        raise InputError(f"options.given.{name}", cause, "Give the value another name.")
    used = _used(layout, bool(derived.aircraft.trim))
    sizes = (to_text(size) for each in layout.openings for size in each.sizes)
    hover = (steps[name].formula for name, _ in derived.aircraft.trim)
    limits = [f"{formula} > 0" for formula in hover] + [f"{x} >= 0" for x in dict.fromkeys(sizes)]
    is_standard = not (chosen.model_fields_set & {"ports", "given"})
    written = FormulaProblem(
        title=wording.TITLE,
        text=wording.TEXT,
        given={name: each for name, each in layout.given.items() if name in used},
        nominal={name: value for name, _, value, _ in data.VALUES if is_standard and name != "Q_a"},
        require=(*chosen.require, *data.REQUIRE, *data.REQUIRE_OF_STANDARD * is_standard, *limits),
        steps=steps,
        mistakes=derived.mistakes(),
        ask=tuple(asked),
        parts=asked,
    )
    prepared = prepare_formulas(written)
    equations = derived.euler_equations(prepared), derived.rocket_equations(prepared)
    of_rocket = [name for name in asked if name.removesuffix("_value") in wording.BURNOUT]
    of_aircraft = [name for name in asked if name not in of_rocket]
    sections = (
        ("An aircraft", wording.aircraft_opening(layout), (*of_aircraft, "euler_equations")),
        ("A spinning rocket", wording.rocket_opening(), ("rocket_equations", *of_rocket)),
    )
    return in_sections(
        prepared,
        "variable-mass-3d",
        (*data.LIMITS, *limits),
        sections,
        commentary_of(layout),
        equations,
    )


def _used(layout: Layout, hovers: bool) -> set[str]:
    """The values that the problem gives."""
    of_ports = (x for each in layout.openings for x in vars(each.port).values())
    always = (name for name, *_ in (*data.OF_HOVER * hovers, *data.OTHERS, *data.OF_ROCKET))
    return layout.parameters.with_sources({*names_in(*of_ports), *always, *layout.own})
