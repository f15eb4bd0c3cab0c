"""Short ways to describe a network, and to grade an answer about it."""

import tomllib

import pytest

from dashpot.errors import InputError
from dashpot.grader.credit import Policy
from dashpot.grader.problem import grade_problem
from dashpot.problems.files.problem_file import problem_from_data


def line(name, kind, value, first, second, more=""):
    return f'{name} = {{ {kind} = "{value}", ends = ["{first}", "{second}"]{more} }}\n'


def source(node="a", name="v_s"):
    return line(name, "voltage_source", "6 V", node, "ground")


def resistor(name, first, second, more=""):
    return line(name, "resistor", "2 kohm", first, second, more)


def capacitor(name, first, second, more=""):
    return line(name, "capacitor", "3 uF", first, second, more)


def inductor(name, first, second, more=""):
    return line(name, "inductor", "50 mH", first, second, more)


def opamp(plus, minus, out, name="U"):
    return f'{name} = {{ opamp = true, plus = "{plus}", minus = "{minus}", out = "{out}" }}\n'


def posed(system, *asks, top="", **options):
    """The textbook instance. The options are those of the last ask."""
    data = tomllib.loads(f'title = "A network"\n{top}\n[system]\n{system}')
    data |= {"ask": list(asks), "parts": {asks[-1]: options}}
    return problem_from_data(data, "network").nominal({})


def graded(variant, **answers):
    keys = {part.name: variant.issued(part.key) for part in variant.parts}
    return grade_problem(keys, answers, Policy.from_data({}), variant.parameters)


def is_right(variant, answer):
    name = variant.parts[-1].name
    return graded(variant, **{name: answer})[name].status == "correct"


def refusal(system, ask="eom", **options):
    with pytest.raises(InputError) as caught:
        posed(system, ask, **options)
    return caught.value


def step_titles(variant):
    leads = (getattr(block, "lead", "") for block in variant.parts[-1].steps())
    return [lead.split(". ")[-1].rstrip(".") for lead in leads if lead]
