"""All that a program can rely on, a line each: `python -m tests.interface` prints it."""

import inspect
from functools import cache
from importlib import import_module
from typing import Literal, get_args, get_origin, get_type_hints

import typer.main

from dashpot.cli.app import app
from tests.file_interface import file_lines

PACKAGES = ("errors", "grader", "mechanics", "problems")


@cache
def commands():
    def leaves(command, words):
        if not hasattr(command, "commands"):
            yield " ".join(words), command
        for name, each in getattr(command, "commands", {}).items():
            yield from leaves(each, [*words, name])

    return dict(leaves(typer.main.get_command(app), []))


def command_lines():
    for name, command in commands().items():
        hints = get_type_hints(inspect.unwrap(command.callback))
        for position, parameter in enumerate(command.params, start=1):
            is_flag = parameter.opts[0].startswith("-")
            for spelling in parameter.opts if is_flag else [f"<{position}: {parameter.name}>"]:
                yield f"dashpot {name} {spelling}{' required' * parameter.required}"
            for choice in choices_of(hints[parameter.name]):
                yield f"dashpot {name} {parameter.opts[0]}={choice}"


def choices_of(hint):
    if get_origin(hint) is Literal:
        return get_args(hint)
    return [choice for inner in get_args(hint) for choice in choices_of(inner)]


def python_lines():
    for package in (import_module(f"dashpot.{name}") for name in PACKAGES):
        for name in package.__all__:
            parameters = inspect.signature(getattr(package, name)).parameters.values()
            for position, each in enumerate(parameters, start=1):
                place = f"{position}: " if each.kind == each.POSITIONAL_OR_KEYWORD else ""
                stars = {each.VAR_POSITIONAL: "*", each.VAR_KEYWORD: "**"}.get(each.kind, "")
                required = " required" * (each.default is each.empty and not stars)
                yield f"{package.__name__}.{name}({place}{stars}{each.name}){required}"


def interface():
    return [*command_lines(), *python_lines(), *file_lines()]


if __name__ == "__main__":
    print("\n".join(interface()))
