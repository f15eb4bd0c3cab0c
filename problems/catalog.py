"""The built-in problems, listed without loading any of them."""

import tomllib
from pathlib import Path
from typing import Any, NamedTuple

LIBRARY = Path(__file__).parent / "library"


class Listed(NamedTuple):
    """A built-in problem as `dashpot list` shows it."""

    id: str
    title: str
    parts: tuple[str, ...]


class Coded(NamedTuple):
    """A built-in written in Python: its builder has `build(options) -> Problem`."""

    builder: str  # a module, or "module:object"
    title: str
    parts: tuple[str, ...]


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
    "random-circuit": Coded("dashpot.problems.structures.circuits", "A circuit", CIRCUIT_PARTS),
    "random-thermal": Coded(f"{LUMPS}:THERMAL", "Bodies that exchange heat", LUMP_PARTS),
    "random-tanks": Coded(f"{LUMPS}:TANKS", "Connected tanks", LUMP_PARTS),
    "constraints": Coded(
        "dashpot.problems.library.constraints",
        "Constraints and degrees of freedom",
        ("dof", "coordinates", "holonomic"),
    ),
    "variable-mass": Coded(
        "dashpot.problems.library.variable_mass",
        "Jets and rockets",
        (
            *("thrust_general", "thrust_jet", "hover_flow", "thrust_rocket"),
            *("effective_exhaust_speed", "eom", "delta_v", "burnout_speed", "hover_time"),
            *("jet_damping_eom", "pitch_rate_burnout"),
        ),
    ),
    "pendulum-wall": Coded(
        "dashpot.problems.library.pendulum_wall",
        "A pendulum that strikes a wall",
        ("omega_n", "period", "impact_rate", "peak_1", "t_peak_1", "peak_2", "t_peak_2"),
    ),
}


def built_in_ids() -> list[str]:
    return sorted({*PYTHON, *file_ids()})


def file_ids() -> list[str]:
    """The built-ins that are TOML files."""
    return sorted(path.stem for path in LIBRARY.glob("*.toml"))


def built_in() -> list[Listed]:
    return [_listed(id) for id in built_in_ids()]


def part_name(asked: str, section: str, taken: list[str]) -> str:
    """The name of a part. If an earlier section has used it, this section's id is appended."""
    return f"{asked}.{section}" if asked in taken else asked


def _listed(id: str) -> Listed:
    if id in PYTHON:
        return Listed(id, PYTHON[id].title, PYTHON[id].parts)
    data = _read(id)
    whole = _read(data["from"]) | data if "from" in data else data
    names: list[str] = []
    for number, section in enumerate(whole.get("section") or [whole], start=1):
        section_id = section.get("id", str(number))
        if section_id in data.get("sections", [section_id]):
            names += [part_name(asked, section_id, names) for asked in section["ask"]]
    return Listed(id, whole["title"], tuple(names))


def _read(id: str) -> dict[str, Any]:
    return tomllib.loads((LIBRARY / f"{id}.toml").read_text(encoding="utf-8"))
