"""A vertical take-off aircraft, derived from the list of its ports, and a spinning rocket."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from dashpot.errors import InputError
from dashpot.grader.key import Names
from dashpot.problems.files.description import FormulaProblem, Given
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
from dashpot.problems.library.variable_mass.spatial.parts import ALSO_WRITTEN, Derivation, finished
from dashpot.problems.sampling.sampled_problem import SampledProblem
from dashpot.problems.writing.bridge import to_text


def build(options: Mapping[str, Any]) -> SampledProblem:
    chosen = check_model(options, Options, "options")
    layout = read_layout(chosen)
    derived = Derivation.of(layout)
    steps, asked = derived.steps(), derived.step_parts()
    for name in sorted({*layout.own} & {*steps, *ALSO_WRITTEN, "M", "t"}):
        cause = f"{name} has another meaning in this problem"
        raise InputError(f"options.given.{name}", cause, "Give the value another name.")
    given = _given(layout, bool(derived.aircraft.trim))
    sizes = dict.fromkeys(to_text(size) for each in layout.openings for size in each.sizes)
    limits = [f"{steps[name].formula} > 0" for name, _ in derived.aircraft.trim]
    limits += [f"{size} >= 0" for size in sizes]
    is_standard = not (chosen.model_fields_set & {"ports", "given"})
    written = FormulaProblem(
        title=wording.TITLE,
        text=wording.TEXT,
        given=given,
        nominal={name: value for name, _, value in data.VALUES if is_standard and name != "Q_a"},
        require=(*chosen.require, *data.REQUIRE, *data.REQUIRE_OF_STANDARD * is_standard, *limits),
        steps=steps,
        mistakes=derived.mistakes(),
        ask=tuple(asked),
        parts=asked,
    )
    shown = tuple(name for name, each in given.items() if not each.hidden)
    names = Names(shown, (), tuple(filter(layout.parameters.is_positive, shown)))
    prepared = prepare_formulas(written, names=names)
    equations = [
        finished(derived.euler_equations(prepared, shown)),
        derived.rocket_equations(prepared),
    ]
    of_rocket = [name for name in asked if name.removesuffix("_value") in wording.BURNOUT]
    of_aircraft = [name for name in asked if name not in of_rocket]
    rocket_data = [name for name, *_ in data.OF_ROCKET]
    problem = in_sections(
        prepared,
        "variable-mass-3d",
        (*data.LIMITS, *limits),
        (
            ("An aircraft", wording.aircraft_opening(layout), (*of_aircraft, "euler_equations")),
            ("A spinning rocket", wording.rocket_opening(), ("rocket_equations", *of_rocket)),
        ),
        commentary_of(layout),
        lambda parts: (*equations, *map(finished, parts)),
        ([name for name in shown if name not in (*rocket_data, "p_a")], rocket_data),
    )
    return replace(problem, sampler=replace(problem.sampler, exempt=data.MAY_BE_ALIKE))


def _given(layout: Layout, hovers: bool) -> dict[str, Given]:
    """The values that the problem uses. Any that a student needs is shown."""
    of_ports = names_in(*(x for each in layout.openings for x in vars(each.port).values()))
    always = (name for name, *_ in (*data.OF_HOVER * hovers, *data.OTHERS, *data.OF_ROCKET))
    needed = {*of_ports, *always}
    used = layout.parameters.with_sources({*needed, *layout.own})
    return {
        name: each.model_copy(update={"hidden": each.hidden and name not in needed})
        for name, each in layout.given.items()
        if name in used
    }
