"""The built-in problems, listed without loading any of them."""

import re
import tomllib
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

LIBRARY = Path(__file__).parent / "library"
# In the order of a course. A topic's files are in the library's folder of that name.
TOPICS = {
    "first_order": "First-order systems",
    "laplace": "Laplace transforms",
    "mechanical": "Mechanical models",
    "electrical": "Electrical models",
    "electromechanical": "Electromechanical models",
    "thermal_fluid": "Thermal and fluid models",
    "state_space": "State space",
    "linearisation": "Linearisation",
    "second_order": "Second-order response",
    "frequency_response": "Frequency response",
    "fourier": "Fourier series",
    "feedback": "Feedback",
    "dynamics": "Dynamics of particles and rigid bodies",
}
# What else an instructor may call a part or an element, when searching.
ALSO_CALLED = {
    "fbd": "free body diagram",
    "eom": "equations of motion",
    "io_equation": "input output equation",
    "blocks": "block diagram",
    "linearize": "linearization operating point",
    "solution": "inverse Laplace transform",
    "step_response": "overshoot settling rise peak time constant",
    "identify": "identification",
    "frequency_response": "gain phase",
    "bode": "plot",
    "stable_gain": "Routh Hurwitz stability root locus",
    "steady_error": "steady state error",
    "margins": "gain phase margin",
    "design": "controller root locus",
    "resistor": "circuit",
    "inductor": "RL RLC",
    "capacitor": "RC",
}


class Listed(NamedTuple):
    """A built-in problem as `dashpot list` shows it."""

    id: str
    title: str
    parts: tuple[str, ...]
    topic: str


class Coded(NamedTuple):
    """A built-in written in Python: its builder has `build(options) -> Problem`."""

    builder: str  # a module, or "module:object"
    title: str
    parts: tuple[str, ...]
    topic: str = "mechanical"


def _paired(*parts: str) -> list[str]:
    """Each part in symbols, and then in numbers."""
    return [name for part in parts for name in (part, f"{part}_value")]


FAMILIES = "dashpot.problems.structures.families"
RANDOM_PARTS = ("fbd", "eom", "state_space")
LUMPS = "dashpot.problems.structures.lumps"
LUMP_PARTS = ("eom", "state_space", "equilibrium")
CIRCUIT_PARTS = ("eom", "state_space", "transfer_function")

# Every TOML file in the library is a built-in too. A test holds these lines to the problems.
PYTHON = {
    "random-translational": Coded(f"{FAMILIES}:TRANSLATIONAL", "A row of blocks", RANDOM_PARTS),
    "random-rotational": Coded(f"{FAMILIES}:ROTATIONAL", "Disks on a shaft", RANDOM_PARTS),
    "random-mixed": Coded(f"{FAMILIES}:MIXED", "Blocks and a body that turns", RANDOM_PARTS),
    "random-circuit": Coded(
        "dashpot.problems.structures.circuits", "A circuit", CIRCUIT_PARTS, "electrical"
    ),
    "random-thermal": Coded(
        f"{LUMPS}:THERMAL", "Bodies that exchange heat", LUMP_PARTS, "thermal_fluid"
    ),
    "random-tanks": Coded(f"{LUMPS}:TANKS", "Connected tanks", LUMP_PARTS, "thermal_fluid"),
    "constraints": Coded(
        "dashpot.problems.library.constraints",
        "Constraints and degrees of freedom",
        ("dof", "coordinates", "holonomic"),
        "dynamics",
    ),
    "variable-mass": Coded(
        "dashpot.problems.library.variable_mass",
        "Jets and rockets",
        (
            *("thrust_general", "thrust_jet", "hover_flow", "thrust_rocket"),
            *("effective_exhaust_speed", "eom", "delta_v", "burnout_speed", "hover_time"),
            *("jet_damping_eom", "pitch_rate_burnout"),
        ),
        "dynamics",
    ),
    "variable-mass-3d": Coded(
        "dashpot.problems.library.variable_mass.spatial.problem",
        "Variable mass in three dimensions",
        (
            *_paired("port_forces", "thrust", "thrust_moment", "hover_flows", "through_flow"),
            *_paired("coriolis_force", "damping_matrix", "damping_moment"),
            *("euler_equations", "rocket_equations"),
            *_paired("transverse_rate_burnout", "spin_burnout"),
        ),
        "dynamics",
    ),
    "pendulum-wall": Coded(
        "dashpot.problems.library.pendulum_wall",
        "A pendulum that strikes a wall",
        ("omega_n", "period", "impact_rate", "peak_1", "t_peak_1", "peak_2", "t_peak_2"),
        "dynamics",
    ),
}


def built_in_ids() -> list[str]:
    return sorted({*PYTHON, *files()})


def files() -> dict[str, Path]:
    """The built-ins that are TOML files, by id."""
    return {path.stem: path for path in sorted(LIBRARY.rglob("*.toml"), key=lambda at: at.stem)}


def built_in() -> list[Listed]:
    return search(())


def by_topic(problems: Iterable[Listed]) -> dict[str, list[Listed]]:
    found: dict[str, list[Listed]] = {topic: [] for topic in TOPICS.values()}
    for problem in problems:
        found[problem.topic].append(problem)
    return {topic: listed for topic, listed in found.items() if listed}


def search(words: Iterable[str]) -> list[Listed]:
    """The problems that have every word in their id, title, topic, parts, statement or elements."""
    paths, wanted = files(), _plain(" ".join(words)).split()
    found = []
    for id in sorted({*PYTHON, *paths}):
        data = _whole(id, paths) if id in paths else {}
        problem = _listed(id, data, paths[id].parent.name) if data else _coded(id)
        text = _searched(problem, data) if wanted else ""
        if all(f" {word.removesuffix('s')}" in text for word in wanted):
            found.append(problem)
    return found


def _searched(problem: Listed, data: Mapping[str, Any]) -> str:
    elements = (next(iter(each)) for each in data.get("system", {}).values())
    labels = (problem.id, problem.title, problem.topic, *problem.parts, *elements)
    others = (ALSO_CALLED.get(label, "") for label in labels)
    return " " + _plain(" ".join([*labels, *others, data.get("text", "")]))


def _plain(text: str) -> str:
    """Words in one case and one spelling, so that "Op-Amp" and "linearization" are found."""
    return re.sub(r"[\W_]+", " ", text.casefold()).replace("iz", "is").replace("opamp", "op amp")


def part_name(asked: str, section: str, taken: list[str]) -> str:
    """The name of a part. If an earlier section has used it, this section's id is appended."""
    return f"{asked}.{section}" if asked in taken else asked


def _coded(id: str) -> Listed:
    return Listed(id, PYTHON[id].title, PYTHON[id].parts, TOPICS[PYTHON[id].topic])


def _listed(id: str, data: Mapping[str, Any], folder: str) -> Listed:
    names: list[str] = []
    for number, section in enumerate(data.get("section") or [data], start=1):
        section_id = section.get("id", str(number))
        if section_id in data.get("sections", [section_id]):
            names += [part_name(asked, section_id, names) for asked in section["ask"]]
    return Listed(id, data["title"], tuple(names), TOPICS.get(folder, TOPICS["mechanical"]))


def _whole(id: str, paths: Mapping[str, Path]) -> dict[str, Any]:
    data = tomllib.loads(paths[id].read_text(encoding="utf-8"))
    return _whole(data["from"], paths) | data if "from" in data else data
