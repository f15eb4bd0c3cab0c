"""Every ask, on systems that between them have every element."""

from functools import cache

import pytest

from dashpot.documents.html import to_html
from dashpot.documents.terminal import inline_text, to_text
from dashpot.documents.tree import Equations, Paragraph
from dashpot.dynamics.model import Role
from dashpot.errors import InputError
from dashpot.grader.judge import judge
from dashpot.grader.kinds.table import kind_of
from dashpot.problems.asks.framework.ask import as_blocks
from dashpot.problems.domains.lumped.domain import DOMAIN
from dashpot.problems.systems.commentary import commentary
from tests.mechanics import systems
from tests.problems.asks.posing import NEED_MORE, exercise, in_numbers, parts_of, some_values

NAMES = (
    "OSCILLATOR", "BASE_MOTION", "SERIES", "MAXWELL", "ATWOOD", "HEAVY_PULLEY", "MOVABLE_PULLEY",
    "GEARS", "ROLLING", "LEVER", "HALF_CAR", "DRIVEN_CART",
)  # fmt: skip
NO_INPUT = {"transfer_function", "driving_force", "step_response", "bode"}
SENSELESS = {
    "BASE_MOTION": set(),
    "DRIVEN_CART": {"damping"},
    "MAXWELL": {"driving_force", "equilibrium"},
    "ATWOOD": NO_INPUT | {"equilibrium", "modes", "damping"},
    "HEAVY_PULLEY": NO_INPUT,
    "MOVABLE_PULLEY": NO_INPUT,
    "ROLLING": NO_INPUT,
    "LEVER": NO_INPUT | {"equilibrium"},
    "HALF_CAR": NO_INPUT | {"equilibrium", "damping"},
}
NEVER_SETTLES = {"SERIES": {"step_response"}, "MAXWELL": {"step_response"}}
# The grader diagnoses a diagram, and a list of states, from the answer itself. The others
# have mistakes only if the system has an input, a damper or a spring to get wrong.
MAY_HAVE_NO_MISTAKES = {"fbd", "states", "response", "poles", "modes", "stability", "linearize"}


def senseless(name):
    return SENSELESS.get(name, {"driving_force"}) | {"equivalent"}  # that needs an option


@cache
def everything(name):
    system = getattr(systems, name)
    left_out = senseless(name) | NEED_MORE | NEVER_SETTLES.get(name, set())
    whole = exercise(system, *(kind for kind in DOMAIN.asks if kind not in left_out))
    values = some_values(system)
    return whole, in_numbers(whole, values), list(parts_of(whole, values).values())


@pytest.mark.parametrize("name", NAMES)
def test_every_key_is_plain_ascii_and_earns_full_marks(name):
    for part in everything(name)[2]:
        assert part.key.text.isascii()
        verdict = judge(part.key.text, part.key)
        assert (part.name, verdict.status, verdict.message) == (
            part.name,
            "correct",
            verdict.message,
        )


@pytest.mark.parametrize("name", NAMES)
def test_the_parts_have_mistakes_and_none_passes_for_its_key(name):
    excused = {"fbd", "states"} if name in ("OSCILLATOR", "GEARS") else MAY_HAVE_NO_MISTAKES
    for part in everything(name)[2]:
        assert part.key.mistakes or part.name in excused, part.name
        if not kind_of(part.key).is_realization:  # its mistakes are wrong equations
            for each in part.key.mistakes:
                assert judge(each.answer, part.key).status == "incorrect", (part.name, each.id)


@pytest.mark.parametrize("name", NAMES)
def test_an_ask_that_makes_no_sense_is_refused_with_a_cure(name):
    for kind in sorted(senseless(name)):
        with pytest.raises(InputError) as refusal:
            exercise(getattr(systems, name), kind)
        assert refusal.value.place == "ask"
        assert refusal.value.cure


@pytest.mark.parametrize("name", NAMES)
def test_all_that_is_written_lies_in_the_latex_subset(name):
    whole, numbers, parts = everything(name)
    notes, subject, ((situation, values),) = (
        commentary(whole.asks, numbers),
        whole.described,
        numbers.items(),
    )
    blocks = [*subject.description(), *subject.conventions(whole.kinds)]
    blocks += [*whole.intro(situation, values), *notes.approach, *notes.pitfall]
    blocks += [Paragraph(notes.find), Paragraph(notes.why), Equations(notes.relations)]
    for part in parts:
        blocks += [*part.prompt, *part.paper_prompt, *part.steps(), Paragraph(part.entry.how)]
    for ask in whole.asks:
        blocks += [*as_blocks(ask.check(values)), Paragraph(ask.pitfall())]
    assert "<math" in to_html(blocks)
    assert notes.check


@pytest.mark.parametrize("name", NAMES)
def test_the_steps_hold_the_answer(name):
    for part in everything(name)[2]:
        steps = part.steps()
        assert all(block in steps for block in part.answer), part.name


@pytest.mark.parametrize("name", NAMES)
def test_no_prompt_or_hint_shows_a_term_of_the_equations(name):
    whole, _, parts = everything(name)
    ask = whole.asks[0]
    terms = [term for each in ask.equations.balances for term in each.terms]
    laws = [term for term in terms if term.size.argument or term.role is Role.BIAS]
    secrets = {inline_text(f"${ask.write.latex(term.size.expr)}$") for term in laws}
    for part in parts:
        prose = [block for block in part.prompt if isinstance(block, Paragraph)]
        seen = to_text([*prose, Paragraph(part.hint), Paragraph(part.entry.how)], width=10_000)
        assert not [secret for secret in secrets if secret in seen], part.name
