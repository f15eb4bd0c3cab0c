"""The `vary` option: another arrangement of a system's own elements, and other sign conventions."""

from collections.abc import Mapping
from copy import deepcopy
from functools import partial
from pathlib import Path
from typing import Any, Literal

from dashpot.dynamics.symbols import canonical
from dashpot.errors import InputError
from dashpot.mechanics.bodies import GROUND, Body
from dashpot.mechanics.directions import Direction, sense_words
from dashpot.mechanics.elements import Swinging
from dashpot.mechanics.lumped.orientation import connected
from dashpot.mechanics.lumped.spans import CONTACTS, Span
from dashpot.mechanics.lumped.system import System
from dashpot.problems.files.problem_file import problem_from_data
from dashpot.problems.files.system_table import read_system_table
from dashpot.problems.files.toml_file import Strict, check_model
from dashpot.problems.sampling.chance import Chance
from dashpot.problems.structures.random_structure import Data, RandomStructure
from dashpot.problems.variant import Problem


class Options(Strict):
    vary: Literal[True, False, "signs", "structure"] = False


def varied_problem(
    data: Mapping[str, Any], id: str, options: Mapping[str, Any], *paths: Path
) -> Problem:
    vary = check_model(options, Options, "options").vary
    as_written = problem_from_data(data, id, paths[0].parent).read_from(*paths)
    if not vary:
        return as_written
    lines = {canonical(name): line for name, line in data["system"].items()}
    elements = read_system_table(lines).elements
    if any(isinstance(each, Swinging) for each in elements):
        raise InputError("options.vary", "a linkage cannot be rearranged", "Remove the option.")
    _refuse_fixed_wording(data)
    system = System(*elements)
    # An author's remarks speak of one arrangement; the derived ones follow each draw.
    pinned = {**data, "system": _pinned(lines, system), "commentary": {}}
    describe = partial(_vary, pinned, system, vary != "signs", vary != "structure")
    return RandomStructure(id, dict(data), describe, as_written.files)


def _refuse_fixed_wording(data: Mapping[str, Any]) -> None:
    tables = [data, *data.get("section", ())]
    parts = [part for table in tables for part in table.get("parts", {}).values()]
    fixed = [key for key in ("text", "picture", "figure") if data.get(key)]
    fixed += [key for key in ("key", "mistakes") if any(key in part for part in parts)]
    if fixed:
        cause = (
            f"the problem's own `{fixed[0]}` fits one arrangement, and would be wrong for others"
        )
        raise InputError("options.vary", cause, f"Remove the option, or the `{fixed[0]}`.")


def _pinned(lines: Data, system: System) -> Data:
    """The lines with every direction written out, so that reversing one moves nothing else."""
    pinned = deepcopy(lines)
    for body in system.bodies.values():
        if body.along:
            pinned[body.name]["along"] = _spelt(body.along)
    for span in system.spans:
        if span.direction and span.kind not in CONTACTS:
            pinned[span.name]["along"] = _spelt(span.direction)
    for load in system.loads:
        way = {"along": _spelt(load.direction)} if load.direction else {}
        pinned[load.name] |= way or {"sense": sense_words(load.sense)}
    return pinned


def _vary(data: Data, system: System, structure: bool, signs: bool, chance: Chance) -> Data:
    varied = deepcopy(data)
    if structure:
        _move_connectors(varied["system"], system, chance)
        _move_loads(varied["system"], system, _always_free(data, system), chance)
    if signs:
        _turn_coordinates(varied["system"], system, chance)
    return varied


def _move_connectors(lines: Data, system: System, chance: Chance) -> None:
    """Moves one anchored spring to another body, and puts each damper beside a random spring."""
    straight = [span for span in system.spans if _is_plain(span)]
    springs = [span for span in straight if span.kind == "spring"]
    if anchored := [span for span in springs if _support(span, system) is not None]:
        _reanchor(lines, chance.choice(anchored), springs, system, chance)
    for damper in (span for span in straight if span.kind == "damper"):
        parallel = [spring for spring in springs if _line(spring) == _line(damper)]
        beside = lines[chance.choice(parallel or [damper]).name]
        lines[damper.name] |= {key: beside[key] for key in ("ends", "along") if key in beside}


def _reanchor(
    lines: Data, spring: Span, springs: list[Span], system: System, chance: Chance
) -> None:
    """Moves a spring's free end to a body that springs tie to the old one, so all stay held."""
    end = 1 - (_support(spring, system) or 0)
    couplings = (span for span in springs if _support(span, system) is None)
    pairs = [{port.body for port in span.ports} for span in couplings]
    group = connected({spring.ports[end].body}, pairs)
    ends = list(lines[spring.name]["ends"])
    taken = [lines[span.name]["ends"] for span in springs if span is not spring]
    options = [[*ends[:end], body, *ends[end + 1 :]] for body in sorted(group)]
    lines[spring.name]["ends"] = chance.choice([e for e in options if e not in taken] or [ends])


def _move_loads(lines: Data, system: System, free: list[Body], chance: Chance) -> None:
    blocks = [body for body in free if body.kind == "mass"]
    disks = [body for body in free if body.kind == "disk"]
    for load in system.loads:
        source = system.bodies[load.port.body]
        if load.direction and source in blocks:
            target = chance.choice(blocks)
            assert target.along
            way = target.along.times(chance.choice((1, -1)))
            lines[load.name] |= {"on": target.name, "along": _spelt(way)}
        elif not load.direction and source in disks:
            sense = sense_words(chance.choice((1, -1)))
            lines[load.name] |= {"on": chance.choice(disks).name, "sense": sense}


def _turn_coordinates(lines: Data, system: System, chance: Chance) -> None:
    for body in system.bodies.values():
        if body.along:
            lines[body.name]["along"] = _spelt(body.along.times(chance.choice((1, -1))))
        if body.turns and not body.hidden_angle:
            lines[body.name]["sense"] = sense_words(chance.choice((1, -1)))


def _always_free(data: Data, system: System) -> list[Body]:
    sections = data.get("section", ())
    named = [section.get(key, ()) for section in sections for key in ("hold", "drive")]
    tied = {
        canonical(name) for each in named for name in ([each] if isinstance(each, str) else each)
    }
    bodies = system.bodies.values()
    return [body for body in bodies if body.status == "free" and body.name not in tied]


def _is_plain(span: Span) -> bool:
    """Whether a span runs straight between centres. A torsional one does not, and never moves."""
    ports = {port.kind for port in span.ports}
    return span.direction is not None and not span.over and ports <= {"ground", "center"}


def _line(span: Span) -> Direction | None:
    return span.direction and span.direction.axis


def _support(span: Span, system: System) -> int | None:
    """The index of a span's end on the ground, or on the cart that carries its other end."""
    for end, (port, other) in enumerate(zip(span.ports, span.ports[::-1], strict=True)):
        carrier = system.bodies[other.body].on if other.body != GROUND else ""
        if port.body in (GROUND, carrier):
            return end
    return None


def _spelt(way: Direction) -> str:
    if not way.angle:
        return way.words
    return f"{'up' if way == way.axis else 'down'} {'-' if way.tilt < 0 else ''}{way.angle}"
