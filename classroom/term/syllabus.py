"""The rules of a term's total: what each group of runs weighs, and which may be dropped."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase

from dashpot.classroom.term.runs import TermRun
from dashpot.errors import InputError

_WEIGHT = re.compile(r"(.+)=\s*(\d{1,6}(?:\.\d*)?|\.\d+)\s*%?\s*")
_DROP = re.compile(r"(?:(.+)=)?\s*(\d{1,6})\s*")


@dataclass(frozen=True)
class Drop:
    count: int
    among: tuple[str, ...]


@dataclass(frozen=True)
class Group:
    """Runs whose points are added up. With no weights, the whole term is one group."""

    name: str  # empty for the whole term
    weight: float
    runs: tuple[str, ...]
    drops: tuple[Drop, ...] = ()


def groups_of(runs: Sequence[TermRun], weights: Sequence[str], drops: Sequence[str]) -> list[Group]:
    groups = _weighted(runs, weights) if weights else [Group("", 100, _names(runs))]
    for text in drops:
        drop = _drop(text, runs, groups)
        if not drop.count:
            continue
        place = f"--drop {text}"
        homes = [group for group in groups if set(group.runs) & set(drop.among)]
        if homes[1:]:
            cure = f'Give each its own, as in --drop "{homes[0].name}={drop.count}".'
            raise InputError(place, "these runs belong to different weights", cure)
        if any(set(each.among) & set(drop.among) for each in homes[0].drops):
            raise InputError(place, "another --drop has some of these runs", "Name each run once.")
        groups[groups.index(homes[0])] = replace(homes[0], drops=(*homes[0].drops, drop))
    return groups


def _names(runs: Sequence[TermRun]) -> tuple[str, ...]:
    return tuple(run.name for run in runs)


def _matching(patterns: str, runs: Sequence[TermRun], place: str) -> list[TermRun]:
    """The runs that names such as "ps*" or "quiz1,quiz2" mean, by id or by folder."""
    found: set[str] = set()
    for pattern in (each.strip().rstrip("/\\").casefold() for each in patterns.split(",")):
        wanted = pattern.replace("\\", "/")
        meant = {
            run.name
            for run in runs
            for name in (run.id, run.folder.resolve().name, run.folder.as_posix())
            if wanted == name.casefold() or fnmatchcase(name.casefold(), wanted)
        }
        if not meant:
            cure = f"The runs are {', '.join(_names(runs))}. A * stands for any letters."
            raise InputError(place, f"no run is named {pattern!r}", cure)
        found |= meant
    return [run for run in runs if run.name in found]


def _weighted(runs: Sequence[TermRun], weights: Sequence[str]) -> list[Group]:
    groups: list[Group] = []
    for text in weights:
        place = f"--weight {text}"
        if not (given := _WEIGHT.fullmatch(text)):
            cure = 'Write --weight midterm=25, or --weight "ps*=40" for several runs together.'
            raise InputError(place, "this is not a name and a percentage", cure)
        members = _matching(given[1], runs, place)
        group = Group(given[1].strip(), float(given[2]), _names(members))
        for other in groups:
            if twice := [name for name in group.runs if name in other.runs]:
                cause = f"{twice[0]} has a weight already, as one of {other.name}"
                raise InputError(place, cause, "Name each run once.")
        if group.weight and not any(run.out_of for run in members):
            cure = "Put extra credit with the runs that it adds to, as in ps*,bonus=40."
            raise InputError(place, "these runs have no points", cure)
        groups.append(group)
    if left := [name for name in _names(runs) if all(name not in x.runs for x in groups)]:
        cure = f'Add --weight "{",".join(left)}=N". With 0, a run is shown and does not count.'
        raise InputError("--weight", f"no weight is given for {', '.join(left)}", cure)
    if not any(group.weight for group in groups):
        raise InputError("--weight", "every weight is 0", "Give the percentages of your syllabus.")
    return groups


def _drop(text: str, runs: Sequence[TermRun], groups: Sequence[Group]) -> Drop:
    place = f"--drop {text}"
    if not (given := _DROP.fullmatch(text)):
        cure = 'Write --drop 2, or --drop "ps*=2" to say from which runs.'
        raise InputError(place, "this is not a number of runs", cure)
    count = int(given[2])
    if given[1]:
        among = _matching(given[1], runs, place)
    else:
        # A run that has a weight to itself is an exam in all but name.
        shared = {name for x in groups if x.weight and x.runs[1:] for name in x.runs}
        exams_too = all(run.is_exam for run in runs)
        among = [run for run in runs if run.name in shared and (exams_too or not run.is_exam)]
    names = _names([run for run in among if run.out_of])
    if count and count >= len(names):
        cause = f"this would leave none of {', '.join(names)}" if names else "no run can be dropped"
        cure = (
            "Drop fewer. An exam, or a run with a weight of its own, is dropped only "
            'from a group that you name, as in --drop "quiz*=1".'
        )
        raise InputError(place, cause, "Drop fewer." if given[1] else cure)
    return Drop(count, names)
